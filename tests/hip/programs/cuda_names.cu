// A CUDA program as nvcc takes it: no header for the runtime, and CUDA's own names and macros.
#include <cooperative_groups/reduce.h>
#include <cublas_v2.h>
#include <cuda_bf16.h>
#include <math_constants.h>

#ifndef __CUDACC__
#error "this file is CUDA's"
#endif

__constant__ float factor;

// Old programs bring their own.
__device__ double atomicAdd(double *at, double value) { return *at += 2 * value; }

__host__ __device__ int side() {
#if __CUDA_ARCH__ >= 600
    return 1;
#else
    return 0;
#endif
}

__global__ void __launch_bounds__(64) scale(float *__restrict__ values, double *doubled) {
    float sum = values[threadIdx.x] * factor;
    for (int by = 16; by > 0; by /= 2) sum += __shfl_xor_sync(0xFFFFFFFF, sum, by);
    values[threadIdx.x] = fminf(CUDART_INF_F, sum + __bfloat162float(__float2bfloat16(side())));
    if (threadIdx.x == 0) atomicAdd(doubled, 4.0);
}

int main() {
    float values[64], two = 2, *on_device, dot = 0;
    double *doubled;
    cudaDeviceProp properties;
    cublasHandle_t handle;
    int warp;
    for (int n = 0; n < 64; n++) values[n] = n;
    cudaGetDeviceProperties(&properties, 0);
    cudaDeviceGetAttribute(&warp, cudaDevAttrWarpSize, 0);
    cudaMalloc(&on_device, sizeof values);
    cudaMallocManaged(&doubled, sizeof *doubled);
    cudaMemset(doubled, 0, sizeof *doubled);
    cudaMemcpy(on_device, values, sizeof values, cudaMemcpyHostToDevice);
    cudaMemcpyToSymbol(factor, &two, sizeof two);
    scale<<<1, min(2 * warp, properties.maxThreadsPerBlock)>>>(on_device, doubled);
    cublasCreate(&handle);
    cublasSdot(handle, 2, on_device, 32, on_device + 1, 1, &dot);
    bool is_right = cudaGetLastError() == cudaSuccess && dot == 993 * 993 + 3041 * 993 && *doubled == 8 && side() == 0;
    return !is_right || strcmp(cudaGetErrorName(cudaMalloc(&doubled, size_t(-1))), "cudaErrorMemoryAllocation");
}
