/* Philox4x32-10, from Salmon and others, "Parallel random numbers: as easy as 1, 2, 3", 2011.
 * The seed is the key, and the subsequence is the counter's upper half. */
#pragma once

#include "state.h"

struct curandStatePhilox4_32_10 {
    uint4 ctr, output;
    uint2 key;
    /* How many of the outputs have been used. */
    unsigned used;
    keel::random::spare_normals spare;
};
typedef curandStatePhilox4_32_10 curandStatePhilox4_32_10_t;

KEEL_ANYWHERE uint4 curand_Philox4x32_10(uint4 counter, uint2 key) {
    for (int round = 0; round < 10; round++, key.x += 0x9E3779B9, key.y += 0xBB67AE85) {
        unsigned long long a = 0xD2511F53ull * counter.x, b = 0xCD9E8D57ull * counter.z;
        counter = make_uint4(unsigned(b >> 32) ^ counter.y ^ key.x, unsigned(b), unsigned(a >> 32) ^ counter.w ^ key.y,
                             unsigned(a));
    }
    return counter;
}

namespace keel {
namespace random {

KEEL_ANYWHERE void advance_counter(curandStatePhilox4_32_10 *state, unsigned long long low, unsigned long long high) {
    uint4 counter = state->ctr;
    unsigned long long first = ((unsigned long long)counter.y << 32 | counter.x) + low;
    unsigned long long second = ((unsigned long long)counter.w << 32 | counter.z) + high + (first < low);
    state->ctr = make_uint4(unsigned(first), unsigned(first >> 32), unsigned(second), unsigned(second >> 32));
    state->output = curand_Philox4x32_10(state->ctr, state->key);
}

} // namespace random
} // namespace keel

KEEL_ANYWHERE unsigned curand(curandStatePhilox4_32_10 *state) {
    uint4 all = state->output;
    unsigned index = state->used, value = index == 0 ? all.x : index == 1 ? all.y : index == 2 ? all.z : all.w;
    state->used = (index + 1) % 4;
    if (index == 3) keel::random::advance_counter(state, 1, 0);
    return value;
}

KEEL_ANYWHERE uint4 curand4(curandStatePhilox4_32_10 *state) {
    uint4 a = state->output;
    keel::random::advance_counter(state, 1, 0);
    uint4 b = state->output;
    switch (state->used) {
    case 0: return a;
    case 1: return make_uint4(a.y, a.z, a.w, b.x);
    case 2: return make_uint4(a.z, a.w, b.x, b.y);
    default: return make_uint4(a.w, b.x, b.y, b.z);
    }
}

KEEL_ANYWHERE void skipahead(unsigned long long count, curandStatePhilox4_32_10 *state) {
    unsigned used = state->used + count % 4;
    state->used = used % 4;
    keel::random::advance_counter(state, count / 4 + used / 4, 0);
}

KEEL_ANYWHERE void skipahead_sequence(unsigned long long count, curandStatePhilox4_32_10 *state) {
    keel::random::advance_counter(state, 0, count);
}

KEEL_ANYWHERE void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                               curandStatePhilox4_32_10 *state) {
    curandStatePhilox4_32_10 own = {};
    own.key = make_uint2(unsigned(seed), unsigned(seed >> 32));
    own.used = offset % 4;
    keel::random::advance_counter(&own, offset / 4, subsequence);
    *state = own;
}
