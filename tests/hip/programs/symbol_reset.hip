// hipDeviceReset restores every device variable, and kernels still launch afterwards.
#include "check.h"

__device__ int counter = 40;
__device__ int zeroed;
__constant__ int step = 2;

__global__ void advance(int *out) {
    out[0] = counter += step;
    out[1] = ++zeroed;
}

int main() {
    for (int round = 0; round < 3; round++) {
        int *out = upload<int>({-1, -1});
        advance<<<1, 1>>>(out);
        EXPECT(download(out, 2) == std::vector<int>({42, 1}));

        int wide_step = 100;
        OK(hipMemcpyToSymbol(HIP_SYMBOL(step), &wide_step, sizeof wide_step));
        advance<<<1, 1>>>(out);
        EXPECT(download(out, 2) == std::vector<int>({142, 2}));
        OK(hipDeviceReset());
    }
}
