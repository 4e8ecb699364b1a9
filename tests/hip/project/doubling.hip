#include <hip/hip_runtime.h>

static __global__ void kernel(int *values) { values[threadIdx.x] *= 2; }

void double_each(int *values, int count) { kernel<<<1, count>>>(values); }
