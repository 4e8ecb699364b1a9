// Second file of two_modules.hip.
#include "check.h"

static __device__ int value = 2;
__device__ int scaled() { return value * 100; }
static __global__ void report(int *out) { *out = scaled(); }

int other_module(int new_value) {
    int *out = upload<int>({-1});
    OK(hipMemcpyToSymbol(HIP_SYMBOL(value), &new_value, sizeof new_value));
    report<<<1, 1>>>(out);
    return download(out, 1)[0];
}
