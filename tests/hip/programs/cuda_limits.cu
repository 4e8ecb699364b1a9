// The kernels' heap and stack take the sizes that are asked for, and the heap uses freed memory again for any size.
#include "runtime.h"

__global__ void once(size_t bytes, int *granted) {
    void *volatile block = malloc(bytes);
    *granted = block != nullptr;
    free(block);
}

__global__ void phase(size_t bytes, int count, void **blocks, int *refused) {
    for (int n = 0; n < count; n++) *refused += !(blocks[n] = malloc(bytes));
    for (int n = 0; n < count; n++) free(blocks[n]);
}

__device__ int length_for(int thread, int turn) { return 1 + (thread * 37 + turn * 101) % 300; }

// Each thread checks the block of its last turn, which another's would have overwritten, and replaces it.
__global__ void churn(int **blocks, int turn, int *wrong) {
    int thread = blockIdx.x * blockDim.x + threadIdx.x;
    for (int n = 0; turn && n < length_for(thread, turn - 1); n++)
        if (blocks[thread][n] != thread) atomicAdd(wrong, 1);
    if (turn) free(blocks[thread]);
    blocks[thread] = (int *)malloc(length_for(thread, turn) * sizeof(int));
    if (size_t(blocks[thread]) % 16) atomicAdd(wrong, 1);
    for (int n = 0; n < length_for(thread, turn); n++) blocks[thread][n] = thread;
}

__device__ __noinline__ int descend(int depth) {
    volatile int frame[64];
    frame[depth % 64] = depth;
    return depth ? descend(depth - 1) + frame[depth % 64] : 0;
}

__global__ void recurse(int depth, int *sum) { *sum = descend(depth); }

size_t limit(cudaLimit which) {
    size_t value;
    OK(cudaDeviceGetLimit(&value, which));
    return value;
}

int main() {
    int *cell = new_cells();
    void **blocks;
    OK(cudaMalloc(&blocks, 4096 * sizeof *blocks));
    OK(cudaDeviceSetLimit(cudaLimitStackSize, 32 << 10));
    recurse<<<1, 1>>>(90, cell);
    OK(cudaDeviceSynchronize());
    EQUAL(*cell, 90 * 91 / 2);

    OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 128 << 20));
    OK(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 8 << 20));
    EQUAL(limit(cudaLimitMallocHeapSize), 128 << 20);
    EQUAL(limit(cudaLimitPrintfFifoSize), 8 << 20);
    EQUAL(limit(cudaLimitStackSize), 32 << 10);
    auto is_granted = [&](size_t bytes) {
        once<<<1, 1>>>(bytes, cell);
        OK(cudaDeviceSynchronize());
        return *cell;
    };
    EXPECT(is_granted(80 << 20) && !is_granted(200 << 20) && !is_granted(size_t(1) << 62));
    FAILS(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 256 << 20), cudaErrorInvalidValue);

    *cell = 0;
    for (size_t bytes = 4096; bytes <= 2 << 20; bytes *= 2) phase<<<1, 1>>>(bytes, (8 << 20) / bytes, blocks, cell);
    OK(cudaDeviceSynchronize());
    EQUAL(*cell, 0);
    EXPECT(is_granted(80 << 20));

    *cell = 0;
    for (int turn = 0; turn < 8; turn++) churn<<<32, 128>>>((int **)blocks, turn, cell);
    OK(cudaDeviceSynchronize());
    EQUAL(*cell, 0);
    return failures != 0;
}
