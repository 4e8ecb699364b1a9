/* Reductions, scans, and calls by one thread for its group. */
#pragma once

#include "types.h"

namespace cooperative_groups {
#define KEEL_COMBINER(name, value)                                          \
    template <class Type> struct name {                                     \
        KEEL_DEVICE Type operator()(Type a, Type b) const { return value; } \
    };
KEEL_COMBINER(plus, a + b)
KEEL_COMBINER(less, b < a ? b : a)
KEEL_COMBINER(greater, a < b ? b : a)
KEEL_COMBINER(bit_and, a &b)
KEEL_COMBINER(bit_or, a | b)
KEEL_COMBINER(bit_xor, a ^ b)

template <class Group, class Type, class Op> KEEL_DEVICE Type __scan_lanes(const Group &group, Type value, Op combine) {
    for (unsigned by = 1; by < group.size(); by *= 2) {
        Type before = group.shfl_up(value, by);
        value = group.thread_rank() >= by ? Type(combine(before, value)) : value;
    }
    return value;
}

/* A thread's scans. The first thread's exclusive one is `T{}`. */
template <class Type> struct __scans {
    Type exclusive, inclusive;
};

template <class Group, class Type, class Op>
KEEL_DEVICE __scans<Type> __scan_warp(const Group &group, Type value, Op combine) {
    Type inclusive = __scan_lanes(group, value, combine), before = group.shfl_up(inclusive, 1);
    return {group.thread_rank() ? before : Type{}, inclusive};
}

template <class Type, class Op> KEEL_DEVICE __scans<Type> __scan(const coalesced_group &group, Type value, Op combine) {
    return __scan_warp(group, value, combine);
}

template <unsigned Size, class Type, class Op>
KEEL_DEVICE __scans<Type> __scan(const __tile<Size, false> &tile, Type value, Op combine) {
    return __scan_warp(thread_block_tile<Size>(0, 1), value, combine);
}

template <unsigned Size, class Type, class Op>
KEEL_DEVICE __scans<Type> __scan(const __tile<Size, true> &tile, Type value, Op combine) {
    constexpr unsigned warps = Size / warpSize;
    thread_block_tile<warpSize> warp(0, 1);
    __scans<Type> own = __scan_warp(warp, value, combine);
    Type totals = keel::value_of_warp(Size, warp.shfl(own.inclusive, warpSize - 1), __lane_id() % warps);
    unsigned index = tile.thread_rank() / warpSize;
    Type before = warp.shfl(__scan_lanes(thread_block_tile<warps>(0, 1), totals, combine), index ? index - 1 : 0);
    if (index == 0) return own;
    return {__lane_id() ? Type(combine(before, own.exclusive)) : before, combine(before, own.inclusive)};
}

template <class Group, class Type, class Op = plus<Type>>
KEEL_DEVICE Type inclusive_scan(const Group &group, Type value, Op combine = {}) {
    return __scan(group, value, combine).inclusive;
}

template <class Group, class Type, class Op = plus<Type>>
KEEL_DEVICE Type exclusive_scan(const Group &group, Type value, Op combine = {}) {
    return __scan(group, value, combine).exclusive;
}

template <class Type, class Op> KEEL_DEVICE Type reduce(const coalesced_group &group, Type value, Op combine) {
    return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

template <unsigned Size, class Type, class Op>
KEEL_DEVICE Type reduce(const __tile<Size, false> &tile, Type value, Op combine) {
    for (unsigned bit = Size / 2; bit > 0; bit /= 2) value = combine(value, tile.shfl_xor(value, bit));
    return value;
}

template <unsigned Size, class Type, class Op>
KEEL_DEVICE Type reduce(const __tile<Size, true> &, Type value, Op combine) {
    constexpr unsigned warps = Size / warpSize;
    Type totals = keel::value_of_warp(Size, reduce(__tile<warpSize>(), value, combine), __lane_id() % warps);
    return reduce(__tile<warps>(), totals, combine);
}

/* `Atomic` is `cuda::atomic` or `cuda::atomic_ref`. Returns its earlier value. */
template <class Atomic, class Type, class Op> KEEL_DEVICE Type __update(Atomic &atomic, Type value, Op combine) {
    auto old = atomic.load();
    while (!atomic.compare_exchange_weak(old, combine(old, value))) {
    }
    return old;
}

template <class Group, class Atomic, class Type, class Op>
KEEL_DEVICE void reduce_update_async(const Group &group, Atomic &&atomic, Type value, Op combine) {
    Type total = reduce(group, value, combine);
    if (group.thread_rank() == 0) __update(atomic, total, combine);
}

template <class Group, class Atomic, class Type, class Op>
KEEL_DEVICE auto reduce_store_async(const Group &group, Atomic &&atomic, Type value, Op combine)
    -> decltype(atomic.store(value)) {
    Type total = reduce(group, value, combine);
    if (group.thread_rank() == 0) atomic.store(total);
}

template <class Group, class Result, class Type, class Op>
KEEL_DEVICE void reduce_store_async(const Group &group, Result *result, Type value, Op combine) {
    Type total = reduce(group, value, combine);
    if (group.thread_rank() == 0) *result = total;
}

template <class Group, class Atomic, class Type, class Op>
KEEL_DEVICE __scans<Type> __scan_update(const Group &group, Atomic &atomic, Type value, Op combine) {
    __scans<Type> own = __scan(group, value, combine);
    unsigned last = group.size() - 1;
    Type old = group.shfl(group.thread_rank() == last ? __update(atomic, own.inclusive, combine) : value, last);
    return {group.thread_rank() ? Type(combine(old, own.exclusive)) : old, combine(old, own.inclusive)};
}

template <class Group, class Atomic, class Type, class Op = plus<Type>>
KEEL_DEVICE Type inclusive_scan_update(const Group &group, Atomic &&atomic, Type value, Op combine = {}) {
    return __scan_update(group, atomic, value, combine).inclusive;
}

template <class Group, class Atomic, class Type, class Op = plus<Type>>
KEEL_DEVICE Type exclusive_scan_update(const Group &group, Atomic &&atomic, Type value, Op combine = {}) {
    return __scan_update(group, atomic, value, combine).exclusive;
}

template <class Group, class Function, class... Arguments>
KEEL_DEVICE void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
    if (group.thread_rank() == 0) function((Arguments &&)arguments...);
}

template <class Group, class Function, class... Arguments>
KEEL_DEVICE auto invoke_one_broadcast(const Group &group, Function &&function, Arguments &&...arguments) ->
    typename keel::decay<decltype(function((Arguments &&)arguments...))>::type {
    typename keel::decay<decltype(function((Arguments &&)arguments...))>::type result{};
    if (group.thread_rank() == 0) result = function((Arguments &&)arguments...);
    return group.shfl(result, 0);
}
}
