// Cooperative groups, and warp functions whose masks name a part of the warp.
#include <hip/hip_cooperative_groups.h>

#include "check.h"

namespace cg = cooperative_groups;
constexpr int BLOCK = 96, BLOCKS = 2, N = BLOCK * BLOCKS;

__host__ __device__ int value_of(int thread) { return thread * 37 % 101 - 20; }

struct Seen {
    int sum, most, before, next, tile, tiles;
    unsigned odd;
};

template <int SIZE> __global__ void in_tiles(Seen *seen) {
    auto tile = cg::tiled_partition<SIZE>(cg::this_thread_block());
    int thread = cg::this_grid().thread_rank(), value = value_of(thread);
    // Tiles of one warp take different paths.
    if (tile.meta_group_rank() % 3 == 1) return;
    seen[thread] = {cg::reduce(tile, value, cg::plus<int>()),
                    cg::reduce(tile, value, cg::greater<int>()),
                    cg::exclusive_scan(tile, value),
                    tile.shfl_down(value, 1),
                    int(tile.meta_group_rank()),
                    int(tile.meta_group_size()),
                    tile.ballot(value & 1)};
}

template <int SIZE> void check_tiles() {
    Seen *out = upload(std::vector<Seen>(N));
    in_tiles<SIZE><<<BLOCKS, dim3(BLOCK / 4, 2, 2)>>>(out);
    auto seen = download(out, N);
    for (int thread = 0; thread < N; thread++) {
        int first = thread / SIZE * SIZE, next = value_of(std::min(thread + 1, first + SIZE - 1));
        Seen want = {0, -99, 0, next, thread % BLOCK / SIZE, BLOCK / SIZE, 0};
        for (int other = first; other < first + SIZE; other++) {
            int value = value_of(other);
            want.sum += value, want.most = std::max(want.most, value), want.before += other < thread ? value : 0;
            want.odd |= unsigned(value & 1) << (other - first);
        }
        if (want.tile % 3 == 1) want = {};
        EXPECT(memcmp(&seen[thread], &want, sizeof want) == 0);
    }
}

__device__ int block_sum(cg::thread_group group, int *room, int value) {
    room[group.thread_rank()] = value;
    group.sync();
    int sum = 0;
    for (unsigned n = 0; n < group.size(); n++) sum += room[n];
    return sum;
}

__global__ void scattered(int4 *seen, int *sums) {
    __shared__ int room[BLOCK];
    int thread = cg::this_grid().thread_rank(), value = value_of(thread);
    sums[thread] = block_sum(cg::this_thread_block(), room, value) * 1000 + __syncthreads_count(value > 0);
    unsigned mask = __ballot_sync(~0u, value % 3 == 0);
    if (value % 3 == 0) {
        auto group = cg::coalesced_threads();
        seen[thread] = {int(group.thread_rank()), cg::reduce(group, value, cg::plus<int>()),
                        __reduce_min_sync(mask, value), int(__match_any_sync(mask, value & 4))};
    }
}

void check_scattered() {
    int4 *out = upload(std::vector<int4>(N));
    int *out_sums = upload(std::vector<int>(N));
    scattered<<<BLOCKS, BLOCK>>>(out, out_sums);
    auto seen = download(out, N);
    auto sums = download(out_sums, N);
    for (int thread = 0; thread < N; thread++) {
        int4 want = {0, 0, 99, 0};
        int sum = 0;
        for (int other = 0; other < N; other++) {
            int value = value_of(other);
            if (other / BLOCK == thread / BLOCK) sum += value * 1000 + (value > 0);
            if (other / 32 != thread / 32 || value % 3) continue;
            want.x += other < thread, want.y += value, want.z = std::min(want.z, value);
            want.w |= unsigned((value & 4) == (value_of(thread) & 4)) << other % 32;
        }
        EXPECT(sums[thread] == sum && seen[thread] == (value_of(thread) % 3 ? int4{} : want));
    }
}

int main() {
    check_tiles<1>(), check_tiles<4>(), check_tiles<16>(), check_tiles<32>();
    check_scattered();
}
