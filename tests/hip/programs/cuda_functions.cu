// A kernel's attributes are true: its launch bounds hold, and as many blocks as occupancy promises do run at once.
#include "runtime.h"

template <int Threads> __global__ void __launch_bounds__(Threads, 2) bounded(int *out) {
    __shared__ int tile[Threads];
    tile[threadIdx.x] = 1;
    __syncthreads();
    *out = tile[0];
}

// It gives up where a real barrier over the grid would wait for ever.
__global__ void meet(int *arrived, int *gave_up) {
    if (threadIdx.x) return;
    long long start = clock64();
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < gridDim.x && !atomicAdd(gave_up, 0))
        if (clock64() - start > 8000000000) atomicExch(gave_up, 1);
}

__global__ void ask(int *architecture) {
    extern __shared__ int dynamic[];
#ifdef __CUDA_ARCH__
    *architecture = __CUDA_ARCH__;
#endif
}

void launch_bounds() {
    int blocks, threads, *cell = new_cells();
    cudaFuncAttributes attributes;
    OK(cudaOccupancyMaxPotentialBlockSize(&blocks, &threads, bounded<64>));
    EQUAL(threads, 64);
    OK(cudaFuncGetAttributes(&attributes, bounded<64>));
    EQUAL(attributes.maxThreadsPerBlock, 64);
    EQUAL(attributes.sharedSizeBytes, 256);
#ifndef __NVCC__ // NVIDIA's runtime ignores the bounds here, although it refuses the launch.
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, bounded<64>, 128, 0));
    EQUAL(blocks, 0);
#endif
    bounded<64><<<1, 65>>>(cell);
    FAILS(cudaGetLastError(), cudaErrorInvalidValue);
    bounded<96><<<1, 65>>>(cell);
    OK(cudaDeviceSynchronize());
    EQUAL(*cell, 1);
}

void residency(int threads, size_t shared_bytes) {
    int blocks, units, *cells = new_cells(2);
    OK(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, meet, threads, shared_bytes));
    meet<<<blocks * units, threads, shared_bytes>>>(cells, cells + 1);
    OK(cudaDeviceSynchronize());
    EXPECT(blocks > 0 && cells[0] == blocks * units && !cells[1]);
}

void attributes() {
    int *architecture = new_cells(), blocks, threads;
    cudaFuncAttributes known;
    ask<<<1, 1, 64 << 10>>>(architecture);
    FAILS(cudaGetLastError(), cudaErrorInvalidValue);
    OK(cudaFuncGetAttributes(&known, ask));
    EQUAL(known.maxDynamicSharedSizeBytes, 48 << 10);
    OK(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&blocks, &threads, ask, [](int n) { return n * 512; }));
    EXPECT(threads >= 32 && threads <= 96);
    OK(cudaFuncSetAttribute(ask, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 << 10));
    FAILS(cudaFuncSetAttribute(ask, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20), cudaErrorInvalidValue);
    ask<<<1, 1, 64 << 10>>>(architecture);
    OK(cudaDeviceSynchronize());
    OK(cudaFuncGetAttributes(&known, ask));
    EQUAL(known.ptxVersion * 10, *architecture);
    EQUAL(known.binaryVersion * 10, *architecture);
    EXPECT(known.numRegs > 0 && known.maxDynamicSharedSizeBytes == 64 << 10);
}

int main() {
    launch_bounds();
    residency(256, 0), residency(32, 0), residency(1024, 0), residency(64, 40 << 10);
    attributes();
    return failures != 0;
}
