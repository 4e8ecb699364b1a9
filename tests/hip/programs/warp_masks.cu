// A *_sync call waits for the lanes of its mask, and only for them, wherever they make the call.
// flags: -x cuda -Wno-sometimes-uninitialized
#include <cooperative_groups.h>

#include "check.h"
namespace cg = cooperative_groups;

constexpr int blocks = 3, threads = 96;

__device__ int lane() { return threadIdx.x % 32; }
__device__ int &own(int *out) { return out[blockIdx.x * blockDim.x + threadIdx.x]; }

__device__ int warp_sum(int x) {
    for (int step = 16; step; step /= 2) x += __shfl_xor_sync(~0u, x, step);
    return x;
}

__global__ void shuffle_across_sides(int *out) {
    if (lane() < 16)
        own(out) = __shfl_xor_sync(~0u, lane() + 100, 16);
    else
        own(out) = 2 * __shfl_xor_sync(~0u, lane() + 200, 16);
}

__global__ void idle_lanes_help(int *out) {
    if (lane() < 20)
        own(out) = warp_sum(lane() + 1);
    else
        warp_sum(0);
}

__global__ void votes_in_a_switch(int *out) {
    switch (lane() % 3) {
    case 0: own(out) = __ballot_sync(~0u, 1); break;
    case 1: own(out) = ~__ballot_sync(~0u, 0); break;
    default: own(out) = __popc(__ballot_sync(~0u, lane() > 15));
    }
}

__global__ void exchange_through_memory(int *out) {
    __shared__ int box[threads];
    box[threadIdx.x] = 0;
    __syncthreads();
    if (lane() % 2) {
        box[threadIdx.x] = 10;
        __syncwarp();
        own(out) = box[threadIdx.x ^ 1];
    } else {
        box[threadIdx.x] = 20;
        __syncwarp();
        own(out) = -box[threadIdx.x ^ 1];
    }
    __syncthreads();
    own(out) += box[(threadIdx.x + 33) % threads];
}

// Every lane makes four calls, but leaves the first loop at its own time.
__global__ void loops_of_different_lengths(int *out) {
    int sum = 0, n = 0;
    for (; n < lane() % 5; n++) sum += __shfl_sync(~0u, 100 * n + lane(), 31 - lane());
    for (; n < 4; n++) sum += __shfl_sync(~0u, 100 * n + lane(), 31 - lane());
    own(out) = sum;
}

__global__ void halves_at_one_call(int *out) {
    unsigned mask = lane() < 16 ? 0xFFFF : 0xFFFF0000;
    own(out) = __reduce_add_sync(mask, lane()) + 1000 * __popc(__ballot_sync(mask, lane() % 16 < 3 + lane() / 16));
}

// Lane 1 must meet lane 2 before it can meet lane 0, which is already waiting.
__global__ void overlapping_pairs(int *out) {
    int value = lane() + 1;
    if (lane() == 0) value += __shfl_sync(3, value, 1);
    if (lane() == 1 || lane() == 2) value += __shfl_sync(6, value, 3 - lane());
    if (lane() == 1) value += __shfl_sync(3, value, 0);
    own(out) = value;
}

__global__ void reductions_and_matches_across_sides(int *out) {
    if (lane() & 4) {
        own(out) = __reduce_max_sync(~0u, -lane());
        own(out) += __match_any_sync(~0u, 1ll << 40 | lane() % 2) & 15;
    } else {
        own(out) = -__reduce_max_sync(~0u, lane());
        own(out) -= __match_any_sync(~0u, 1ll << 40 | lane() % 2) & 15;
    }
}

__global__ void after_others_have_returned(int *out) {
    if (lane() >= 20) return;
    if (lane() % 2)
        own(out) = __ballot_sync(~0u, 1);
    else
        own(out) = __ballot_sync(~0u, 1) + 1;
}

__global__ void private_array_survives(int *out) {
    int kept[8];
    for (int n = 0; n < 8; n++) kept[(n + lane()) % 8] = n;
    int at = lane() < 7 ? __shfl_sync(~0u, lane(), 9) : __shfl_sync(~0u, lane() + 1, 3);
    own(out) = kept[at % 8];
}

template <class T> __global__ void match_narrow(int *out) { own(out) = __match_any_sync(~0u, T(lane() % 2)); }

__global__ void only_the_source_has_a_value(int *out) {
    int first;
    if (lane() == 0) first = own(out) + 1001;
    own(out) = __shfl_sync(~0u, first, 0) + lane();
}

__global__ void widths(int *out) {
    own(out) = __shfl_xor_sync(~0u, lane(), 8, 8) | __shfl_up_sync(~0u, lane(), 3, 8) << 5 |
               __shfl_down_sync(~0u, lane(), 3, 8) << 10 | __shfl_sync(~0u, lane(), -1, 4) << 15;
}

__global__ void tiles_across_sides(int *out) {
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    if (lane() % 2)
        own(out) = tile.shfl(lane(), 0);
    else
        own(out) = -tile.shfl(lane(), 7);
}

__global__ void ranks_of_partitions(int *out) {
    auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    auto eighth = cg::tiled_partition(cg::coalesced_threads(), 8);
    auto half = cg::binary_partition(warp, lane() % 4 == 1);
    auto third = cg::labeled_partition(warp, 2 - lane() % 3);
    own(out) = eighth.meta_group_rank() | eighth.meta_group_size() << 4 | half.meta_group_rank() << 8 |
               half.meta_group_size() << 12 | third.meta_group_rank() << 16 | third.meta_group_size() << 20;
}

#define CHECK(kernel, value) check(#kernel, kernel, [](int l) { return int(value); })

template <class Wanted> void check(const char *name, void (*kernel)(int *), Wanted wanted) {
    int *out = upload(std::vector<int>(blocks * threads, -1));
    kernel<<<blocks, threads>>>(out);
    std::vector<int> got = download(out, blocks * threads);
    for (int n = 0; n < blocks * threads; n++) {
        if (got[n] != wanted(n % 32)) fprintf(stderr, "%s: %#x for %#x at %d\n", name, got[n], wanted(n % 32), n);
        EXPECT(got[n] == wanted(n % 32));
    }
}

int main() {
    CHECK(shuffle_across_sides, l < 16 ? l + 216 : 2 * (l + 84));
    CHECK(idle_lanes_help, l < 20 ? 210 : -1);
    constexpr unsigned votes = 0x49249249 | 0x24920000;
    CHECK(votes_in_a_switch, l % 3 == 0 ? votes : l % 3 == 1 ? ~votes : 16);
    CHECK(exchange_through_memory, l % 2 ? 20 + 20 : -10 + 10);
    CHECK(loops_of_different_lengths, 600 + 4 * (31 - l));
    CHECK(halves_at_one_call, l < 16 ? 3120 : 4376);
    CHECK(overlapping_pairs, l < 2 ? 6 : l == 2 ? 5 : l + 1);
    CHECK(reductions_and_matches_across_sides, (l & 4 ? 1 : -1) * (27 + (l % 2 ? 10 : 5)));
    CHECK(after_others_have_returned, l >= 20 ? -1 : 0xFFFFF + 1 - l % 2);
    CHECK(private_array_survives, ((l < 7 ? 10 : 3) + 32 - l) % 8);
    CHECK(match_narrow<bool>, 0x55555555u << l % 2);
    CHECK(match_narrow<short>, 0x55555555u << l % 2);
    CHECK(match_narrow<double>, 0x55555555u << l % 2);
    CHECK(only_the_source_has_a_value, 1000 + l);
    CHECK(widths, (l & ~8) | (l % 8 < 3 ? l : l - 3) << 5 | (l % 8 > 4 ? l : l + 3) << 10 | (l | 3) << 15);
    CHECK(tiles_across_sides, l % 2 ? l & ~7 : -(l | 7));
    CHECK(ranks_of_partitions, l / 8 | 4 << 4 | (l % 4 == 1) << 8 | 2 << 12 | l % 3 << 16 | 3 << 20);
}
