// A .cu file does not look like HIP, so portable code takes its branch for CUDA, and its vectors have no operators.
#include <cuComplex.h>
#include <cuda_fp16.h>

#if defined(__HIP__) || defined(__HIPCC__) || defined(__HIP_DEVICE_COMPILE__) || defined(__HIP_PLATFORM_SPIRV__) || \
    defined(HIP_VERSION)
#include <hip/hip_runtime.h>
#error "this file is CUDA's"
#endif

template <class T> auto can_add(T v) -> decltype(v + v, true) { return true; }
bool can_add(...) { return false; }

__host__ __device__ cuDoubleComplex operator+(cuDoubleComplex z, double real) { return {z.x + real, z.y}; }

__host__ __device__ int side() {
#ifdef __CUDA_ARCH__
    return 1;
#else
    return 0;
#endif
}

__global__ void ask(double *out) {
    out[0] = side();
    out[1] = (make_cuDoubleComplex(2, 3) + 1).y;
    out[2] = __half2float(__shfl_sync(1, __hfma(__float2half(2), __float2half(3), __float2half(1)), 0));
}

int main() {
    double *out;
    if (cudaMallocManaged(&out, 3 * sizeof *out)) return 1;
    ask<<<1, 1>>>(out);
    if (cudaDeviceSynchronize()) return 2;
    return !(out[0] == 1 && out[1] == 3 && out[2] == 7 && side() == 0 && !can_add(float4()));
}
