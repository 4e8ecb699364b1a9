// Every lock, semaphore and retry loop ends if it waits for its own block, or for one that has started.
// flags: -x cuda
#include <cstring>

#include "check.h"

constexpr int blocks = 6, threads = 96;

struct Words {
    int lock, slots, count, flags[blocks * threads];
};

__device__ void add_under_lock(volatile int *count, int amount) {
    __threadfence();
    *count = *count + amount;
    __threadfence();
}

__device__ void acquire(int *slots) {
    int seen;
    do seen = *(volatile int *)slots;
    while (seen == 0 || atomicCAS(slots, seen, seen - 1) != seen);
}

__global__ void half_warps_take_turns(Words *w) {
    unsigned half = threadIdx.x % 32 < 16 ? 0xFFFF : 0xFFFF0000;
    bool leads = threadIdx.x % 16 == 0;
    if (leads)
        while (atomicCAS(&w->lock, 0, 1)) {
        }
    __syncwarp(half);
    if (threadIdx.x % 16 == 5) add_under_lock(&w->count, 1);
    __syncwarp(half);
    if (leads) atomicExch(&w->lock, 0);
}

__global__ void first_warp_waits_for_last(Words *w) {
    if (threadIdx.x == 0) acquire(&w->slots), atomicAdd(&w->count, 1);
    if (threadIdx.x == threads - 1) atomicAdd(&w->slots, 1);
}

__global__ void all_share_two_slots(Words *w) {
    __shared__ int slots;
    if (threadIdx.x == 0) slots = 2;
    __syncthreads();
    acquire(&slots);
    atomicAdd(&w->count, 1);
    atomicAdd(&slots, 1);
}

// It looks like a retry loop, but stores nothing new while another thread has the lock.
__global__ void lock_that_looks_like_a_retry(Words *w) {
    int seen = 0, expected;
    do {
        expected = seen;
        seen = atomicCAS(&w->lock, expected, expected | 1);
    } while (seen != expected || expected & 1);
    add_under_lock(&w->count, 1);
    atomicAnd(&w->lock, 0);
}

__global__ void back_off(Words *w) {
    for (unsigned pause = 8; atomicExch(&w->lock, 1); pause = min(2 * pause, 64u))
        for (volatile unsigned n = 0; n < pause;) n = n + 1;
    add_under_lock(&w->count, 1);
    atomicExch(&w->lock, 0);
}

__global__ void polls_two_flags_in_turn(Words *w) {
    volatile int *flags = w->flags + blockIdx.x * threads;
    if (threadIdx.x == 0) {
        int side = 0;
        while (!flags[side]) side ^= 1;
        atomicAdd(&w->count, flags[side]);
    }
    if (threadIdx.x == 64) flags[1] = 7;
}

__global__ void scans_flags_of_own_warp(Words *w) {
    volatile int *flags = w->flags + blockIdx.x * threads;
    if (threadIdx.x == 0) {
        for (int n = 1; n < 32;)
            for (n = 1; n < 32 && flags[n];) n++;
        atomicAdd(&w->count, 1);
    }
    flags[threadIdx.x] = 1;
}

__global__ void gives_up_late(Words *w) {
    volatile int *flags = w->flags + blockIdx.x;
    int tries = 0;
    if (threadIdx.x == 0)
        while (tries < 1 << 30 && !*flags) tries++;
    if (threadIdx.x == 1) *flags = 1;
    atomicAdd(&w->count, tries < 1 << 30);
}

// A block takes its number when it starts, so it waits only for blocks that have.
__global__ void chained_scan(Words *w) {
    __shared__ int number, before;
    if (threadIdx.x == 0) {
        number = atomicAdd(&w->slots, 1);
        int sum = 0;
        while (number > 0 && !(sum = atomicAdd(&w->flags[number - 1], 0))) {
        }
        atomicExch(&w->flags[number], (before = sum) + number + 1);
    }
    __syncthreads();
    if (number == blocks - 1) atomicAdd(&w->count, before);
}

__global__ void all_blocks_meet(Words *w) {
    for (int meeting = 1; meeting <= 3; meeting++) {
        ((volatile int *)w->flags)[blockIdx.x * threads + threadIdx.x] = meeting;
        __threadfence(), __syncthreads();
        if (threadIdx.x == 0) {
            atomicAdd(&w->slots, 1);
            while (atomicAdd(&w->slots, 0) < meeting * blocks) {
            }
        }
        __syncthreads();
        atomicAdd(&w->count, ((volatile int *)w->flags)[(blocks - 1 - blockIdx.x) * threads + threadIdx.x] >= meeting);
    }
}

__global__ void pollers_count_in_shared_memory(Words *w) {
    __shared__ int ready;
    volatile int *flags = w->flags;
    if (threadIdx.x == 0) flags[blockIdx.x] = 1;
    for (int seen = 0; seen < blocks;) {
        if (threadIdx.x == 0) ready = 0;
        __syncthreads();
        if (threadIdx.x < blocks && flags[threadIdx.x]) atomicAdd(&ready, 1);
        __syncthreads();
        seen = ready;
        __syncthreads();
    }
    atomicAdd(&w->count, 1);
}

__global__ void pollers_vote(Words *w) {
    volatile int *flags = w->flags;
    if (threadIdx.x == 0) flags[blockIdx.x] = 1;
    while (!__syncthreads_and(flags[threadIdx.x % blocks])) {
    }
    atomicAdd(&w->count, 1);
}

// The counter stands still while the loop waits.
__global__ void each_row_needs_three_before(Words *w) {
    volatile int *depths = w->flags;
    int row = blockIdx.x * threads + threadIdx.x, deepest = 0;
    for (int other = max(0, row - 3); other < row;)
        if (int depth = depths[other]) deepest = max(deepest, depth), other++;
    depths[row] = deepest + 1;
    atomicMax(&w->count, deepest + 1);
}

// The result is used after the second call, so the recursion cannot become a loop.
__device__ int wait_at_leaves(volatile int *flag, int depth) {
    if (depth > 0) return wait_at_leaves(flag, depth - 1) ^ 2 * wait_at_leaves(flag, depth - 1);
    while (!*flag) {
    }
    return *flag;
}

__global__ void waits_in_recursion(Words *w) {
    volatile int *flag = w->flags + blockIdx.x;
    if (threadIdx.x == threads - 1) *flag = 1;
    if (threadIdx.x < 40) atomicAdd(&w->count, wait_at_leaves(flag, threadIdx.x % 4));
}

#define CHECK(kernel, wanted)                               \
    do {                                                    \
        Words *words = upload(std::vector<Words>(1));       \
        kernel<<<blocks, threads>>>(words);                 \
        EXPECT(download(words, 1)[0].count == int(wanted)); \
    } while (0)

int main() {
    CHECK(half_warps_take_turns, blocks * threads / 16);
    CHECK(first_warp_waits_for_last, blocks);
    CHECK(all_share_two_slots, blocks * threads);
    CHECK(lock_that_looks_like_a_retry, blocks * threads);
    CHECK(back_off, blocks * threads);
    CHECK(polls_two_flags_in_turn, 7 * blocks);
    CHECK(scans_flags_of_own_warp, blocks);
    // NVIDIA's GPUs need not switch to another lane of the warp during a loop that ends by itself.
    hipDeviceProp_t device;
    OK(hipGetDeviceProperties(&device, 0));
    if (!std::strstr(device.name, "NVIDIA")) CHECK(gives_up_late, blocks * threads);
    CHECK(chained_scan, threads * blocks * (blocks - 1) / 2);
    CHECK(all_blocks_meet, 3 * blocks * threads);
    CHECK(pollers_count_in_shared_memory, blocks * threads);
    CHECK(pollers_vote, blocks * threads);
    CHECK(each_row_needs_three_before, blocks * threads);
    CHECK(waits_in_recursion, blocks * 10 * (1 + 3 + 5 + 15));
}
