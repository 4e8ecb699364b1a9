// Asynchronous copies and split barriers, by the primitives and by libcu++.
// flags: -diag-suppress 20054
#include <cooperative_groups.h>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda_awbarrier_primitives.h>
#include <cuda_pipeline.h>

#include "check.h"

namespace cg = cooperative_groups;

constexpr int threads = 96, batches = 5;

__global__ void by_primitives(const int *from, int *to) {
    __shared__ int staged[threads];
    __shared__ __mbarrier_t barrier;
    if (threadIdx.x == 0) __mbarrier_init(&barrier, threads);
    __syncthreads();
    auto wait = [&] {
        for (auto token = __mbarrier_arrive(&barrier); !__mbarrier_test_wait(&barrier, token);) {
        }
    };
    for (int start = 0; start < batches * threads; start += threads) {
        __pipeline_memcpy_async(staged + threadIdx.x, from + start + threadIdx.x, sizeof(int));
        __pipeline_commit();
        __pipeline_wait_prior(0);
        wait();
        to[start + threadIdx.x] = staged[threads - 1 - threadIdx.x];
        wait();
    }
}

__global__ void by_barrier(const int *from, int *to) {
    __shared__ alignas(16) int staged[threads];
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    cg::thread_block block = cg::this_thread_block();
    if (threadIdx.x == 0) init(&barrier, threads);
    block.sync();
    for (int start = 0; start < batches * threads; start += threads) {
        cuda::memcpy_async(block, staged, from + start, cuda::aligned_size_t<16>(sizeof staged), barrier);
        barrier.arrive_and_wait();
        to[start + threadIdx.x] = staged[threads - 1 - threadIdx.x];
        barrier.arrive_and_wait();
    }
}

__global__ void by_pipeline(const int *from, int *to) {
    __shared__ int staged[2][threads];
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
    cg::thread_block block = cg::this_thread_block();
    auto pipeline = cuda::make_pipeline(block, &state);
    for (int batch = 0, fetched = 0; batch < batches; batch++) {
        for (; fetched < batches && fetched < batch + 2; fetched++) {
            pipeline.producer_acquire();
            cuda::memcpy_async(block, staged[fetched % 2], from + fetched * threads, sizeof staged[0], pipeline);
            pipeline.producer_commit();
        }
        pipeline.consumer_wait();
        to[batch * threads + threadIdx.x] = staged[batch % 2][threads - 1 - threadIdx.x];
        pipeline.consumer_release();
    }
}

int main() {
    int *from = new_cells(batches * threads);
    for (int n = 0; n < batches * threads; n++) from[n] = n;
    for (auto kernel : {by_primitives, by_barrier, by_pipeline}) {
        int *to = new_cells(batches * threads), wrong = 0;
        kernel<<<1, threads>>>(from, to);
        FINISH();
        for (int n = 0; n < batches * threads; n++) wrong += to[n] != n / threads * threads + threads - 1 - n % threads;
        EQUAL(wrong, 0);
    }
    return failures != 0;
}
