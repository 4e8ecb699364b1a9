// The source of module-1.co, which `keel hipcc --genco` of the first release made.
#include <hip/hip_runtime.h>

__device__ int factor = 1;

extern "C" __global__ void scale(hipTextureObject_t texture, int *out) {
    int *volatile cell = new int(tex1Dfetch<int>(texture, threadIdx.x));
    out[threadIdx.x] = factor * *cell;
    delete cell;
}
