// Grid barriers, tiles of several warps, and the collectives on them.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>

#include "check.h"

namespace cg = cooperative_groups;

__global__ void reverse(int *values, int *is_valid) {
    cg::grid_group grid = cg::this_grid();
    *is_valid = grid.is_valid();
    if (!grid.is_valid()) return;
    int n = grid.thread_rank();
    values[n] = n;
    for (int turn = 0; turn < 3; turn++) {
        grid.sync();
        int opposite = values[grid.size() - 1 - n];
        cg::sync(grid);
        values[n] = opposite + 1;
    }
}

void grid_barriers() {
    int on_each, units, supported;
    OK(cudaDeviceGetAttribute(&supported, cudaDevAttrCooperativeLaunch, 0));
    OK(cudaDeviceGetAttribute(&units, cudaDevAttrMultiProcessorCount, 0));
    OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&on_each, reverse, 96, 0));
    int blocks = on_each * units, count = 96 * blocks, *values = new_cells(count), *is_valid = new_cells();
    void *arguments[] = {&values, &is_valid};
    auto check = [&] {
        FINISH();
        int wrong = 0;
        for (int n = 0; n < count; n++) wrong += values[n] != count + 2 - n, values[n] = 0;
        EXPECT(supported && *is_valid && wrong == 0);
    };
    OK(cudaLaunchCooperativeKernel((void *)reverse, blocks, 96, arguments));
    check();

    cudaLaunchAttribute attribute = {cudaLaunchAttributeCooperative};
    attribute.val.cooperative = 1;
    cudaLaunchConfig_t configuration = {dim3(blocks), dim3(96), 0, new_stream(), &attribute, 1};
    cudaGraphExec_t graph = instantiate(
        capture(configuration.stream, [&] { OK(cudaLaunchKernelEx(&configuration, reverse, values, is_valid)); }));
    for (int replay = 0; replay < 2; replay++) {
        OK(cudaGraphLaunch(graph, 0));
        check();
    }

    FAILS(cudaLaunchCooperativeKernel((void *)reverse, blocks + 1, 96, arguments), cudaErrorCooperativeLaunchTooLarge);
    reverse<<<1, 96>>>(values, is_valid);
    FINISH();
    EQUAL(*is_valid, 0);
}

struct Results {
    long long sum, inclusive, exclusive, picked;
    int any, all, updated;
};

__host__ __device__ long long value_of(unsigned thread) { return (thread * 2654435761ull) % 100003 << 20; }

template <unsigned Size> __global__ void collect(Results *results, int *totals) {
    __shared__ cg::block_tile_memory<512> memory;
    auto tile = cg::tiled_partition<Size>(cg::this_thread_block(memory));
    long long value = value_of(threadIdx.x);
    Results &own = results[threadIdx.x];
    own.sum = cg::reduce(tile, value, cg::plus<long long>());
    own.inclusive = cg::inclusive_scan(tile, value);
    own.exclusive = cg::exclusive_scan(tile, value);
    own.picked = tile.shfl(value, Size - 3);
    own.any = tile.any(threadIdx.x == 300);
    own.all = tile.all(threadIdx.x != 37);
    cuda::atomic_ref<int, cuda::thread_scope_device> total(totals[tile.meta_group_rank()]);
    own.updated = cg::exclusive_scan_update(tile, total, 2);
}

template <unsigned Size> void tiles() {
    Results *results = new_cells<Results>(512);
    int *totals = new_cells(512 / Size);
    for (unsigned n = 0; n < 512 / Size; n++) totals[n] = 5;
    collect<Size><<<1, 512>>>(results, totals);
    FINISH();
    for (unsigned n = 0; n < 512 && !failures; n++) {
        unsigned first = n / Size * Size;
        long long sum = 0, before = 0;
        for (unsigned other = first; other < first + Size; other++)
            sum += value_of(other), before += other < n ? value_of(other) : 0;
        EQUAL(results[n].sum, sum);
        EQUAL(results[n].exclusive, before);
        EQUAL(results[n].inclusive, before + value_of(n));
        EQUAL(results[n].picked, value_of(first + Size - 3));
        EQUAL(results[n].any != 0, n / Size == 300 / Size);
        EQUAL(results[n].all != 0, n / Size != 37 / Size);
        EQUAL(results[n].updated, 5 + 2 * (n - first));
        EQUAL(totals[n / Size], 5 + 2 * Size);
    }
}

__global__ void stage(const short *from, short *to) {
    __shared__ short staged[301];
    cg::thread_block block = cg::this_thread_block();
    cg::memcpy_async(block, staged, from, sizeof staged);
    cg::wait(block);
    for (int n = threadIdx.x; n < 301; n += blockDim.x) to[n] = staged[300 - n];
}

int main() {
    grid_barriers();
    tiles<8>(), tiles<32>(), tiles<64>(), tiles<256>();
    short *from = new_cells<short>(301), *to = new_cells<short>(301);
    for (int n = 0; n < 301; n++) from[n] = n;
    stage<<<1, 64>>>(from, to);
    FINISH();
    for (int n = 0; n < 301; n++) EQUAL(to[n], 300 - n);
    return failures != 0;
}
