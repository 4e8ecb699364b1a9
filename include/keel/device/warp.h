/* Functions among the threads of a warp that reach them together. */
#pragma once

#include "../qualifiers.h"

typedef unsigned __keel_ballot __attribute__((ext_vector_type(4)));
KEEL_BUILTIN(unsigned, get_sub_group_local_id, none, void);
KEEL_BUILTIN(unsigned, sub_group_shuffle, i32, unsigned, unsigned);
KEEL_BUILTIN(__keel_ballot, sub_group_ballot, i32, int);
KEEL_BUILTIN(void, sub_group_barrier, flags, unsigned);

static constexpr int warpSize = 32;

KEEL_DEVICE unsigned __lane_id() { return __keel_get_sub_group_local_id(); }
KEEL_DEVICE void __syncwarp(unsigned long long = ~0ull) { __keel_sub_group_barrier(3); }

KEEL_DEVICE unsigned long long __ballot(int truth) { return __keel_sub_group_ballot(truth).x; }
KEEL_DEVICE unsigned __activemask() { return __ballot(1); }
KEEL_DEVICE int __any(int truth) { return __ballot(truth) != 0; }
KEEL_DEVICE int __all(int truth) { return __ballot(!truth) == 0; }
KEEL_DEVICE unsigned __ballot_sync(unsigned long long mask, int truth) { return __ballot(truth) & mask; }
KEEL_DEVICE int __any_sync(unsigned long long mask, int truth) { return __ballot_sync(mask, truth) != 0; }
KEEL_DEVICE int __all_sync(unsigned long long mask, int truth) { return __ballot_sync(mask, !truth) == 0; }

namespace keel {
template <class T> KEEL_DEVICE T value_of_lane(T value, unsigned lane) {
    unsigned words[(sizeof value + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof value);
    for (unsigned &word : words) word = __keel_sub_group_shuffle(word, lane);
    __builtin_memcpy((void *)&value, words, sizeof value);
    return value;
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

#define KEEL_WITH_MASK(name)                                                                                 \
    template <class T> KEEL_DEVICE T name##_sync(unsigned long long, T value, int n, int width = warpSize) { \
        return name(value, n, width);                                                                        \
    }
KEEL_WITH_MASK(__shfl)
KEEL_WITH_MASK(__shfl_up)
KEEL_WITH_MASK(__shfl_down)
KEEL_WITH_MASK(__shfl_xor)

template <class T> KEEL_DEVICE unsigned __match_any_sync(unsigned long long mask, T value) {
    unsigned alike = 0;
    for (unsigned lane = 0; lane < warpSize; lane++) {
        T theirs = keel::value_of_lane(value, lane);
        alike |= unsigned(sizeof value == 4 ? *(unsigned *)&theirs == *(unsigned *)&value
                                            : *(unsigned long *)&theirs == *(unsigned long *)&value)
                 << lane;
    }
    return alike & __ballot_sync(mask, 1);
}

template <class T> KEEL_DEVICE unsigned __match_all_sync(unsigned long long mask, T value, int *are_equal) {
    unsigned members = __ballot_sync(mask, 1);
    return (*are_equal = __match_any_sync(mask, value) == members) ? members : 0;
}

#define KEEL_REDUCTION(name, T, combined)                                      \
    KEEL_DEVICE T __reduce_##name##_sync(unsigned long long mask, T value) {   \
        unsigned members = __ballot_sync(mask, 1);                             \
        T a = keel::value_of_lane(value, __builtin_ctz(members));              \
        for (members &= members - 1; __any(members); members &= members - 1) { \
            T b = keel::value_of_lane(value, __builtin_ctzg(members, 0));      \
            a = members ? T(combined) : a;                                     \
        }                                                                      \
        return a;                                                              \
    }
KEEL_REDUCTION(add, int, unsigned(a) + b)
KEEL_REDUCTION(min, int, a < b ? a : b)
KEEL_REDUCTION(max, int, a > b ? a : b)
KEEL_REDUCTION(add, unsigned, a + b)
KEEL_REDUCTION(min, unsigned, a < b ? a : b)
KEEL_REDUCTION(max, unsigned, a > b ? a : b)
KEEL_REDUCTION(and, unsigned, a &b)
KEEL_REDUCTION(or, unsigned, a | b)
KEEL_REDUCTION(xor, unsigned, a ^ b)

template <class T> KEEL_DEVICE unsigned long long __match_any(T value) { return __match_any_sync(~0ull, value); }
