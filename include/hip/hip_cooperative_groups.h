/* Blocks, their tiles, and the threads of a warp that run together. A grid can be counted, but cannot wait. */
#pragma once

#include "../keel/runtime.h"

namespace cooperative_groups {
/* A whole block, or some lanes of a warp. */
class thread_group {
  protected:
    unsigned lanes, count, rank;
    KEEL_DEVICE thread_group(unsigned lanes, unsigned count, unsigned rank) : lanes(lanes), count(count), rank(rank) {}

  public:
    KEEL_DEVICE unsigned size() const { return count; }
    KEEL_DEVICE unsigned num_threads() const { return count; }
    KEEL_DEVICE unsigned thread_rank() const { return rank; }
    KEEL_DEVICE void sync() const { lanes ? __syncwarp(lanes) : __syncthreads(); }
    KEEL_DEVICE unsigned __lanes() const { return lanes ? lanes : ~0u; }
};

struct thread_block : thread_group {
    KEEL_DEVICE thread_block() : thread_group(0, size(), thread_rank()) {}
    static KEEL_DEVICE unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
    static KEEL_DEVICE unsigned num_threads() { return size(); }
    static KEEL_DEVICE unsigned thread_rank() {
        return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    }
    static KEEL_DEVICE dim3 group_index() { return blockIdx; }
    static KEEL_DEVICE dim3 thread_index() { return threadIdx; }
    static KEEL_DEVICE dim3 group_dim() { return blockDim; }
    static KEEL_DEVICE dim3 dim_threads() { return blockDim; }
    static KEEL_DEVICE void sync() { __syncthreads(); }
};

struct grid_group {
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
    static KEEL_DEVICE dim3 block_index() { return blockIdx; }
    static __device__ void sync()
        __attribute__((unavailable("Keel has no cooperative launch: end the kernel, and launch another")));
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
    KEEL_DEVICE explicit coalesced_group(unsigned lanes, unsigned part = 0, unsigned parts = 1)
        : thread_group(lanes, __popc(lanes), __popc(lanes & ((1u << __lane_id()) - 1))), part(part), parts(parts) {}
    template <class T> KEEL_DEVICE T shfl(T value, unsigned from) const {
        return __shfl_sync(lanes, value, lane_of(from % count));
    }
    template <class T> KEEL_DEVICE T shfl_up(T value, unsigned by) const {
        return shfl(value, by <= rank ? rank - by : rank);
    }
    template <class T> KEEL_DEVICE T shfl_down(T value, unsigned by) const {
        return shfl(value, by < count - rank ? rank + by : rank);
    }
    KEEL_DEVICE unsigned ballot(int truth) const { return by_rank(__ballot_sync(lanes, truth)); }
    KEEL_DEVICE int any(int truth) const { return __any_sync(lanes, truth); }
    KEEL_DEVICE int all(int truth) const { return __all_sync(lanes, truth); }
    template <class T> KEEL_DEVICE unsigned match_any(T value) const { return by_rank(__match_any_sync(lanes, value)); }
    template <class T> KEEL_DEVICE unsigned match_all(T value, int &are_equal) const {
        return by_rank(__match_all_sync(lanes, value, &are_equal));
    }
    KEEL_DEVICE unsigned meta_group_rank() const { return part; }
    KEEL_DEVICE unsigned meta_group_size() const { return parts; }
};

template <unsigned Size, class Parent = void> class thread_block_tile : public thread_group {
    static_assert(Size && Size <= warpSize && (Size & (Size - 1)) == 0, "a tile has 1, 2, 4, 8, 16 or 32 threads");
    template <unsigned, class> friend class thread_block_tile;
    unsigned tile, tiles;
    static KEEL_DEVICE unsigned first_lane() { return __lane_id() & -Size; }
    static KEEL_DEVICE unsigned mask() { return ~0u >> (32 - Size) << first_lane(); }

  public:
    KEEL_DEVICE thread_block_tile(unsigned tile, unsigned tiles)
        : thread_group(mask(), Size, thread_rank()), tile(tile), tiles(tiles) {}
    template <class Other>
    KEEL_DEVICE thread_block_tile(const thread_block_tile<Size, Other> &other)
        : thread_block_tile(other.tile, other.tiles) {}
    static constexpr KEEL_DEVICE unsigned size() { return Size; }
    static constexpr KEEL_DEVICE unsigned num_threads() { return Size; }
    static KEEL_DEVICE unsigned thread_rank() { return __lane_id() % Size; }
    static KEEL_DEVICE void sync() { __syncwarp(mask()); }
    KEEL_DEVICE unsigned meta_group_rank() const { return tile; }
    KEEL_DEVICE unsigned meta_group_size() const { return tiles; }
    template <class T> KEEL_DEVICE T shfl(T value, int from) const { return __shfl_sync(mask(), value, from, Size); }
    template <class T> KEEL_DEVICE T shfl_up(T value, unsigned by) const {
        return __shfl_up_sync(mask(), value, by, Size);
    }
    template <class T> KEEL_DEVICE T shfl_down(T value, unsigned by) const {
        return __shfl_down_sync(mask(), value, by, Size);
    }
    template <class T> KEEL_DEVICE T shfl_xor(T value, unsigned bits) const {
        return __shfl_xor_sync(mask(), value, bits, Size);
    }
    KEEL_DEVICE unsigned ballot(int truth) const { return __ballot_sync(mask(), truth) >> first_lane(); }
    KEEL_DEVICE int any(int truth) const { return __any_sync(mask(), truth); }
    KEEL_DEVICE int all(int truth) const { return __all_sync(mask(), truth); }
    template <class T> KEEL_DEVICE unsigned match_any(T value) const {
        return __match_any_sync(mask(), value) >> first_lane();
    }
    template <class T> KEEL_DEVICE unsigned match_all(T value, int &are_equal) const {
        return __match_all_sync(mask(), value, &are_equal) >> first_lane();
    }
};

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

template <unsigned Size, class Parent>
KEEL_DEVICE thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
    return {parent.thread_rank() / Size, (parent.size() + Size - 1) / Size};
}

template <class Label> KEEL_DEVICE coalesced_group labeled_partition(const thread_group &parent, Label label) {
    unsigned lanes = __match_any_sync(parent.__lanes(), label), first = lanes & -lanes;
    unsigned firsts = __ballot_sync(parent.__lanes(), first >> __lane_id() == 1);
    return coalesced_group(lanes, __popc(firsts & (first - 1)), __popc(firsts));
}

KEEL_DEVICE coalesced_group binary_partition(const thread_group &parent, bool truth) {
    unsigned yes = __ballot_sync(parent.__lanes(), truth), no = __ballot_sync(parent.__lanes(), !truth);
    return coalesced_group(truth ? yes : no, truth, 2);
}

KEEL_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned size) {
    assert(size && size <= warpSize && (size & (size - 1)) == 0);
    unsigned tile = parent.thread_rank() / size;
    return coalesced_group(__match_any_sync(parent.__lanes(), tile), tile, (parent.size() + size - 1) / size);
}

#define KEEL_COMBINER(name, value)                                 \
    template <class T> struct name {                               \
        KEEL_DEVICE T operator()(T a, T b) const { return value; } \
    };
KEEL_COMBINER(plus, a + b)
KEEL_COMBINER(less, b < a ? b : a)
KEEL_COMBINER(greater, a < b ? b : a)
KEEL_COMBINER(bit_and, a &b)
KEEL_COMBINER(bit_or, a | b)
KEEL_COMBINER(bit_xor, a ^ b)

template <class Group, class T, class Op = plus<T>>
KEEL_DEVICE T inclusive_scan(const Group &group, T value, Op combine = {}) {
    for (unsigned by = 1; by < group.size(); by *= 2) {
        T before = group.shfl_up(value, by);
        value = group.thread_rank() >= by ? T(combine(before, value)) : value;
    }
    return value;
}

template <class Group, class T, class Op = plus<T>>
KEEL_DEVICE T exclusive_scan(const Group &group, T value, Op combine = {}) {
    T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() ? before : T{};
}

template <class T, class Op> KEEL_DEVICE T reduce(const coalesced_group &group, T value, Op combine) {
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

template <unsigned Size, class Parent, class T, class Op>
KEEL_DEVICE T reduce(const thread_block_tile<Size, Parent> &tile, T value, Op combine) {
    for (unsigned bit = Size / 2; bit > 0; bit /= 2) value = combine(value, tile.shfl_xor(value, bit));
    return value;
}
}
