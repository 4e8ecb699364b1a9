// Without -fgpu-rdc, device symbols of the same name in two files stay apart.
// Link with two_modules_other.hip.
#include "check.h"

static __device__ int value = 1;
__device__ int scaled() { return value * 10; }
static __global__ void report(int *out) { *out = scaled(); }

int other_module(int new_value);

int main() {
    int *out = upload<int>({-1});
    EXPECT(other_module(3) == 300);
    report<<<1, 1>>>(out);
    EXPECT(download(out, 1)[0] == 10);
}
