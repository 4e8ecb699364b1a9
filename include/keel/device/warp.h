/* Functions among the threads of a warp.
 *
 * One whose name ends in _sync waits for the threads of its mask, wherever they make the call. The others, which are
 * HIP's, act among the threads that reach the same call together.
 */
#pragma once

#include "../qualifiers.h"

typedef unsigned __keel_ballot __attribute__((ext_vector_type(4)));
KEEL_BUILTIN(unsigned, get_sub_group_local_id, none, void);
KEEL_BUILTIN(unsigned, sub_group_shuffle, i32, unsigned, unsigned);
KEEL_BUILTIN(__keel_ballot, sub_group_ballot, i32, int);

/* These are operations of the portable module. */
__device__ unsigned __keel_active_mask() __asm("keel.sub_group.active_mask");
__device__ void __keel_masked_barrier(unsigned) __asm("keel.masked.barrier");
__device__ unsigned __keel_masked_ballot(unsigned, bool) __asm("keel.masked.ballot");
__device__ unsigned __keel_masked_match(unsigned, unsigned) __asm("keel.masked.match.i32");
__device__ unsigned __keel_masked_match(unsigned, unsigned long long) __asm("keel.masked.match.i64");

static constexpr int warpSize = 32;

KEEL_DEVICE unsigned __lane_id() { return __keel_get_sub_group_local_id(); }
KEEL_DEVICE unsigned __activemask() { return __keel_active_mask(); }
KEEL_DEVICE void __syncwarp(unsigned long long mask = ~0ull) { __keel_masked_barrier(mask); }

KEEL_DEVICE unsigned long long __ballot(int truth) { return __keel_sub_group_ballot(truth).x; }
KEEL_DEVICE int __any(int truth) { return __ballot(truth) != 0; }
KEEL_DEVICE int __all(int truth) { return __ballot(!truth) == 0; }
KEEL_DEVICE unsigned __ballot_sync(unsigned long long mask, int truth) { return __keel_masked_ballot(mask, truth); }
KEEL_DEVICE int __any_sync(unsigned long long mask, int truth) { return __ballot_sync(mask, truth) != 0; }
KEEL_DEVICE int __all_sync(unsigned long long mask, int truth) { return __ballot_sync(mask, !truth) == 0; }

KEEL_DEVICE int __uni_sync(unsigned long long mask, int truth) {
    unsigned yes = __ballot_sync(mask, truth), no = __ballot_sync(mask, !truth);
    return !yes || !no;
}

namespace keel {
/* A value of any type, as the words that a shuffle moves. */
template <class T> struct Words {
    unsigned all[(sizeof(T) + 3) / 4] = {};
    KEEL_DEVICE explicit Words(const T &value) { __builtin_memcpy(all, (const void *)&value, sizeof value); }
    KEEL_DEVICE void copy_to(T &value) const { __builtin_memcpy((void *)&value, all, sizeof value); }
};

template <class T> KEEL_DEVICE T value_of_lane(T value, unsigned lane) {
    Words<T> words(value);
    for (unsigned &word : words.all) word = __keel_sub_group_shuffle(word, lane);
    words.copy_to(value);
    return value;
}

template <bool IsWide> struct MatchKey {
    typedef unsigned Type;
};
template <> struct MatchKey<true> {
    typedef unsigned long long Type;
};

/* The bits that a match compares. */
template <class T> KEEL_DEVICE typename MatchKey<(sizeof(T) > 4)>::Type match_key(T value) {
    static_assert(sizeof value <= 8, "a match takes a value of up to 64 bits");
    typename MatchKey<(sizeof(T) > 4)>::Type key = 0;
    __builtin_memcpy(&key, &value, sizeof value);
    return key;
}
}

/* `width` cuts the warp into parts. A thread whose source would lie beyond its part keeps its own value. */
template <class T> KEEL_DEVICE T __shfl(T value, int lane, int width = warpSize) {
    return keel::value_of_lane(value, (__lane_id() & -width) | (lane & (width - 1)));
}

template <class T> KEEL_DEVICE T __shfl_up(T value, unsigned distance, int width = warpSize) {
    return keel::value_of_lane(value, __lane_id() - ((__lane_id() & (width - 1)) >= distance ? distance : 0));
}

template <class T> KEEL_DEVICE T __shfl_down(T value, unsigned distance, int width = warpSize) {
    return keel::value_of_lane(value, __lane_id() + (distance < width - (__lane_id() & (width - 1)) ? distance : 0));
}

template <class T> KEEL_DEVICE T __shfl_xor(T value, int bits, int width = warpSize) {
    unsigned lane = __lane_id() ^ bits;
    return keel::value_of_lane(value, lane <= (__lane_id() | (width - 1)) ? lane : __lane_id());
}

#define KEEL_SHUFFLE(name, mode)                                                                           \
    __device__ unsigned __keel_shuffle_##mode(unsigned, unsigned, int,                                     \
                                              int) __asm("keel.masked.shuffle." #mode ".i32");             \
    template <class T> KEEL_DEVICE T name(unsigned long long mask, T value, int n, int width = warpSize) { \
        keel::Words<T> words(value);                                                                       \
        for (unsigned &word : words.all) word = __keel_shuffle_##mode(mask, word, n, width);               \
        words.copy_to(value);                                                                              \
        return value;                                                                                      \
    }
KEEL_SHUFFLE(__shfl_sync, index)
KEEL_SHUFFLE(__shfl_up_sync, up)
KEEL_SHUFFLE(__shfl_down_sync, down)
KEEL_SHUFFLE(__shfl_xor_sync, xor)

template <class T> KEEL_DEVICE unsigned __match_any_sync(unsigned long long mask, T value) {
    return __keel_masked_match(mask, keel::match_key(value));
}

template <class T> KEEL_DEVICE unsigned __match_all_sync(unsigned long long mask, T value, int *are_equal) {
    unsigned alike = __match_any_sync(mask, value);
    unsigned members = __ballot_sync(mask, 1);
    *are_equal = alike == members;
    return alike == members ? members : 0;
}

template <class T> KEEL_DEVICE unsigned long long __match_any(T value) { return __match_any_sync(__ballot(1), value); }

template <class T> KEEL_DEVICE unsigned long long __match_all(T value, int *are_equal) {
    return __match_all_sync(__ballot(1), value, are_equal);
}

#define KEEL_REDUCTION(how) \
    __device__ unsigned __keel_reduce_##how(unsigned, unsigned) __asm("keel.masked.reduce." #how ".i32");
KEEL_REDUCTION(add)
KEEL_REDUCTION(smin)
KEEL_REDUCTION(smax)
KEEL_REDUCTION(umin)
KEEL_REDUCTION(umax)
KEEL_REDUCTION(and)
KEEL_REDUCTION(or)
KEEL_REDUCTION(xor)

KEEL_DEVICE int __reduce_add_sync(unsigned long long mask, int x) { return __keel_reduce_add(mask, x); }
KEEL_DEVICE int __reduce_min_sync(unsigned long long mask, int x) { return __keel_reduce_smin(mask, x); }
KEEL_DEVICE int __reduce_max_sync(unsigned long long mask, int x) { return __keel_reduce_smax(mask, x); }
KEEL_DEVICE unsigned __reduce_add_sync(unsigned long long mask, unsigned x) { return __keel_reduce_add(mask, x); }
KEEL_DEVICE unsigned __reduce_min_sync(unsigned long long mask, unsigned x) { return __keel_reduce_umin(mask, x); }
KEEL_DEVICE unsigned __reduce_max_sync(unsigned long long mask, unsigned x) { return __keel_reduce_umax(mask, x); }
KEEL_DEVICE unsigned __reduce_and_sync(unsigned long long mask, unsigned x) { return __keel_reduce_and(mask, x); }
KEEL_DEVICE unsigned __reduce_or_sync(unsigned long long mask, unsigned x) { return __keel_reduce_or(mask, x); }
KEEL_DEVICE unsigned __reduce_xor_sync(unsigned long long mask, unsigned x) { return __keel_reduce_xor(mask, x); }
