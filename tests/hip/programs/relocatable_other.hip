#include "check.h"

__device__ int shared_count = 7;
static __device__ int own = 30;

__device__ int other_scaled(int x) { return x * own; }
static __global__ void report(int *out) { *out = own + shared_count; }

int other_own() {
    int *out = upload<int>({0});
    report<<<1, 1>>>(out);
    return download(out, 1)[0];
}
