// A warp reconverges after a loop on atomics or volatiles, and after a branch that LLVM would thread.
// flags: -x cuda
#include "check.h"

__device__ int count_in_step(volatile int *count) {
    int lane = threadIdx.x % 32;
    count[lane] = 1;
    for (int half = 16; half > 0; half /= 2)
        if (lane < half) count[lane] = count[lane] + count[lane + half];
    return count[0];
}

__global__ void after_probing(int *table, int *out) {
    __shared__ int count[64];
    int slot = threadIdx.x % 8;
    while (atomicCAS(&table[slot], 0, threadIdx.x + 1) != 0) slot++;
    out[threadIdx.x] = count_in_step(count + threadIdx.x / 32 * 32);
}

__global__ void after_a_lock(int *lock, int *out) {
    __shared__ int count[64];
    for (bool is_done = false; !is_done;) {
        if (atomicCAS(lock, 0, 1) == 0) is_done = true, atomicExch(lock, 0);
    }
    out[threadIdx.x] = count_in_step(count + threadIdx.x / 32 * 32);
}

__global__ void after_waiting_for_another_warp(int *flags, int *out) {
    __shared__ int count[64];
    if (threadIdx.x >= 32)
        atomicExch(&flags[threadIdx.x - 32], 1);
    else if (threadIdx.x % 3 == 0)
        while (!((volatile int *)flags)[threadIdx.x]) {
        }
    out[threadIdx.x] = count_in_step(count + threadIdx.x / 32 * 32);
}

__global__ void after_a_long_loop(int *counter, int *out) {
    __shared__ int count[64];
    if (threadIdx.x == 5)
        while (atomicAdd(counter, 1) < 100000) {
        }
    out[threadIdx.x] = count_in_step(count + threadIdx.x / 32 * 32);
}

__global__ void after_a_long_watch(int *stop, int *out) {
    __shared__ int count[64];
    for (int n = threadIdx.x == 5 ? 100000 : 0; n > 0 && !*(volatile int *)stop;) n--;
    out[threadIdx.x] = count_in_step(count + threadIdx.x / 32 * 32);
}

__global__ void in_global_memory(int *count, int *out) {
    out[threadIdx.x] = count_in_step(count + threadIdx.x / 32 * 32);
}

// Both branches have one condition, so jump threading would copy the accesses between them into each side.
__global__ void between_like_branches(int *tally, int *out) {
    __shared__ volatile int box[64];
    bool is_odd = threadIdx.x % 2;
    box[threadIdx.x] = 0;
    __syncthreads();
    if (is_odd) atomicAdd(tally, 1);
    box[threadIdx.x] = 32;
    int seen = box[threadIdx.x ^ 1];
    if (is_odd) atomicAdd(tally + 1, 1);
    out[threadIdx.x] = seen;
}

#define CHECK(kernel)                                          \
    do {                                                       \
        int *out = upload(std::vector<int>(64));               \
        kernel<<<1, 64>>>(upload(std::vector<int>(128)), out); \
        EXPECT(download(out, 64) == std::vector<int>(64, 32)); \
    } while (0)

int main() {
    CHECK(after_probing);
    CHECK(after_a_lock);
    CHECK(after_waiting_for_another_warp);
    CHECK(after_a_long_loop);
    CHECK(after_a_long_watch);
    CHECK(in_global_memory);
    CHECK(between_like_branches);
}
