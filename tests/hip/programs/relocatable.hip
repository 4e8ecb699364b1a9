// With -fgpu-rdc, a kernel uses the functions and variables of another file, and static names stay apart.
// flags: -fgpu-rdc
#include "check.h"

extern __device__ int shared_count;
__device__ int other_scaled(int x);
int other_own();

static __device__ int own = 1;

__global__ void combine(int *out) { out[threadIdx.x] = other_scaled(threadIdx.x) + shared_count + own; }

int main() {
    int count = 500, two = 2, *out = upload<int>({0, 0});
    OK(hipMemcpyToSymbol(HIP_SYMBOL(shared_count), &count, sizeof count));
    OK(hipMemcpyToSymbol(HIP_SYMBOL(own), &two, sizeof two));
    combine<<<1, 2>>>(out);
    EXPECT((download(out, 2) == std::vector<int>{502, 532}) && other_own() == 530);
}
