/* The groups: a grid, a block, its tiles, and any lanes of a warp. */
#pragma once

#include "warps.h"

/* These are operations of the portable module. */
__device__ unsigned __keel_is_cooperative() __asm("keel.is_cooperative");
__device__ void __keel_grid_barrier() __asm("keel.grid_barrier");

namespace cooperative_groups {
class thread_group {
  protected:
    enum kind { of_lanes, of_warps, of_block } members;
    /* Zero unless the members are lanes of one warp. */
    unsigned lanes;
    unsigned count, rank;
    KEEL_DEVICE thread_group(unsigned lanes, unsigned count, unsigned rank, kind members = of_lanes)
        : members(members), lanes(lanes), count(count), rank(rank) {}

  public:
    KEEL_DEVICE unsigned size() const { return count; }
    KEEL_DEVICE unsigned num_threads() const { return count; }
    KEEL_DEVICE unsigned thread_rank() const { return rank; }
    KEEL_DEVICE void sync() const {
        if (members == of_lanes)
            __syncwarp(lanes);
        else if (members == of_block)
            __syncthreads();
        else
            keel::sync_warps(count);
    }
    KEEL_DEVICE unsigned __lanes() const { return lanes ? lanes : ~0u; }
};

/* Tiles of several warps need no memory from the program. */
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

struct thread_block : thread_group {
    struct arrival_token {};
    static constexpr int thread_scope = 2;

    KEEL_DEVICE thread_block() : thread_group(0, size(), thread_rank(), of_block) {}
    static KEEL_DEVICE unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
    static KEEL_DEVICE unsigned num_threads() { return size(); }
    static KEEL_DEVICE unsigned thread_rank() { return keel::rank_in_block(); }
    static KEEL_DEVICE dim3 group_index() { return blockIdx; }
    static KEEL_DEVICE dim3 thread_index() { return threadIdx; }
    static KEEL_DEVICE dim3 group_dim() { return blockDim; }
    static KEEL_DEVICE dim3 dim_threads() { return blockDim; }
    static KEEL_DEVICE void sync() { __syncthreads(); }
    static KEEL_DEVICE arrival_token barrier_arrive() { return {}; }
    static KEEL_DEVICE void barrier_wait(arrival_token &&) { sync(); }
};

struct grid_group {
    struct arrival_token {};
    static constexpr int thread_scope = 1;

    static KEEL_DEVICE unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
    static KEEL_DEVICE unsigned long long block_rank() {
        return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    }
    static KEEL_DEVICE unsigned long long size() { return num_blocks() * thread_block::size(); }
    static KEEL_DEVICE unsigned long long num_threads() { return size(); }
    static KEEL_DEVICE unsigned long long thread_rank() {
        return block_rank() * thread_block::size() + thread_block::thread_rank();
    }
    static KEEL_DEVICE dim3 dim_blocks() { return gridDim; }
    static KEEL_DEVICE dim3 group_dim() { return gridDim; }
    static KEEL_DEVICE dim3 block_index() { return blockIdx; }
    static KEEL_DEVICE dim3 dim_threads() {
        return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
    }
    static KEEL_DEVICE dim3 thread_index() {
        return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z};
    }
    static KEEL_DEVICE bool is_valid() { return __keel_is_cooperative(); }
    static KEEL_DEVICE void sync() {
        if (!is_valid()) __assert_fail("the launch is a cooperative one", __FILE_NAME__, __LINE__, "grid_group::sync");
        __keel_grid_barrier();
    }
    static KEEL_DEVICE arrival_token barrier_arrive() { return {}; }
    static KEEL_DEVICE void barrier_wait(arrival_token &&) { sync(); }
};

/* Any lanes of a warp. */
class coalesced_group : public thread_group {
    unsigned part, parts;

    KEEL_DEVICE unsigned lane_of(unsigned wanted) const {
        unsigned rest = lanes;
        for (; wanted > 0; wanted--) rest &= rest - 1;
        return __ffs(rest) - 1;
    }

    /* From a bit for each lane to one for each rank. */
    KEEL_DEVICE unsigned by_rank(unsigned bits) const {
        unsigned packed = 0;
        for (bits &= lanes; bits; bits &= bits - 1) packed |= 1u << __popc(lanes & ((bits & -bits) - 1));
        return packed;
    }

  public:
    static constexpr int thread_scope = 2;

    KEEL_DEVICE explicit coalesced_group(unsigned lanes, unsigned part = 0, unsigned parts = 1)
        : thread_group(lanes, __popc(lanes), __popc(lanes & ((1u << __lane_id()) - 1))), part(part), parts(parts) {}
    template <class Type> KEEL_DEVICE Type shfl(Type value, unsigned from) const {
        return __shfl_sync(lanes, value, lane_of(from % count));
    }
    template <class Type> KEEL_DEVICE Type shfl_up(Type value, unsigned by) const {
        return shfl(value, by <= rank ? rank - by : rank);
    }
    template <class Type> KEEL_DEVICE Type shfl_down(Type value, unsigned by) const {
        return shfl(value, by < count - rank ? rank + by : rank);
    }
    KEEL_DEVICE unsigned ballot(int truth) const { return by_rank(__ballot_sync(lanes, truth)); }
    KEEL_DEVICE int any(int truth) const { return __any_sync(lanes, truth); }
    KEEL_DEVICE int all(int truth) const { return __all_sync(lanes, truth); }
    template <class Type> KEEL_DEVICE unsigned match_any(Type value) const {
        return by_rank(__match_any_sync(lanes, value));
    }
    template <class Type> KEEL_DEVICE unsigned match_all(Type value, int &are_equal) const {
        return by_rank(__match_all_sync(lanes, value, &are_equal));
    }
    KEEL_DEVICE unsigned meta_group_rank() const { return part; }
    KEEL_DEVICE unsigned meta_group_size() const { return parts; }
};

/* A tile of at most one warp. */
template <unsigned Size, bool HasSeveralWarps = (Size > warpSize)> class __tile : public thread_group {
    static KEEL_DEVICE unsigned first_lane() { return __lane_id() & -Size; }
    static KEEL_DEVICE unsigned mask() { return ~0u >> (32 - Size) << first_lane(); }

  public:
    KEEL_DEVICE __tile() : thread_group(mask(), Size, thread_rank()) {}
    static KEEL_DEVICE unsigned thread_rank() { return __lane_id() % Size; }
    static KEEL_DEVICE void sync() { __syncwarp(mask()); }
    template <class Type> KEEL_DEVICE Type shfl(Type value, int from) const {
        return __shfl_sync(mask(), value, from, Size);
    }
    template <class Type> KEEL_DEVICE Type shfl_up(Type value, unsigned by) const {
        return __shfl_up_sync(mask(), value, by, Size);
    }
    template <class Type> KEEL_DEVICE Type shfl_down(Type value, unsigned by) const {
        return __shfl_down_sync(mask(), value, by, Size);
    }
    template <class Type> KEEL_DEVICE Type shfl_xor(Type value, unsigned bits) const {
        return __shfl_xor_sync(mask(), value, bits, Size);
    }
    KEEL_DEVICE unsigned ballot(int truth) const { return __ballot_sync(mask(), truth) >> first_lane(); }
    KEEL_DEVICE int any(int truth) const { return __any_sync(mask(), truth); }
    KEEL_DEVICE int all(int truth) const { return __all_sync(mask(), truth); }
    template <class Type> KEEL_DEVICE unsigned match_any(Type value) const {
        return __match_any_sync(mask(), value) >> first_lane();
    }
    template <class Type> KEEL_DEVICE unsigned match_all(Type value, int &are_equal) const {
        return __match_all_sync(mask(), value, &are_equal) >> first_lane();
    }
};

template <unsigned Size> class __tile<Size, true> : public thread_group {
  public:
    KEEL_DEVICE __tile() : thread_group(0, Size, thread_rank(), of_warps) {}
    static KEEL_DEVICE unsigned thread_rank() { return keel::rank_in_block() % Size; }
    static KEEL_DEVICE void sync() { keel::sync_warps(Size); }
    /* All threads must name the same source. */
    template <class Type> KEEL_DEVICE Type shfl(Type value, unsigned from) const {
        return keel::value_of_warp(Size, __shfl_sync(~0u, value, from), from % Size / warpSize);
    }
    KEEL_DEVICE int any(int truth) const {
        return __any_sync(~0u, keel::value_of_warp(Size, __any_sync(~0u, truth), __lane_id() % (Size / warpSize)));
    }
    KEEL_DEVICE int all(int truth) const { return !any(!truth); }
};

template <unsigned Size, class Parent = void> class thread_block_tile : public __tile<Size> {
    static_assert(Size && Size <= 1024 && (Size & (Size - 1)) == 0, "a tile's size is a power of two, up to 1024");
    unsigned tile, tiles;

  public:
    static constexpr int thread_scope = 2;

    KEEL_DEVICE thread_block_tile(unsigned tile, unsigned tiles) : tile(tile), tiles(tiles) {}
    template <class Other>
    KEEL_DEVICE thread_block_tile(const thread_block_tile<Size, Other> &other)
        : thread_block_tile(other.meta_group_rank(), other.meta_group_size()) {}
    static constexpr KEEL_DEVICE unsigned size() { return Size; }
    static constexpr KEEL_DEVICE unsigned num_threads() { return Size; }
    KEEL_DEVICE unsigned meta_group_rank() const { return tile; }
    KEEL_DEVICE unsigned meta_group_size() const { return tiles; }
};

template <unsigned MaxBlockSize> KEEL_DEVICE thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
    return {};
}
KEEL_DEVICE thread_block this_thread_block() { return {}; }
KEEL_DEVICE grid_group this_grid() { return {}; }
KEEL_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }
KEEL_DEVICE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
template <class Group> KEEL_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> KEEL_DEVICE auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
    return group.thread_rank();
}
template <class Group> KEEL_DEVICE auto group_size(const Group &group) -> decltype(group.size()) {
    return group.size();
}

template <class Group> KEEL_DEVICE void synchronize(const Group &group) { group.sync(); }
}
