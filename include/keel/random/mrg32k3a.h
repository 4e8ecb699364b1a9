/* MRG32k3a, from L'Ecuyer, "Good parameters and implementations for combined multiple recursive random number
 * generators", 1999. Subsequences are 2^76 values apart, and sequences 2^127. */
#pragma once

#include "state.h"

struct curandStateMRG32k3a {
    /* The oldest value comes first. */
    unsigned s1[3], s2[3];
    keel::random::spare_normals spare;
};
typedef curandStateMRG32k3a curandStateMRG32k3a_t;

namespace keel {
namespace random {

constexpr unsigned long long m1 = 4294967087, m2 = 4294944443;

struct transition {
    unsigned at[3][3];
};

/* Applies `step` to `values` as often as `count` says. */
template <unsigned long long modulus>
static __host__ __device__ inline void apply(transition step, unsigned long long count, unsigned (&values)[3]) {
    auto dot = [](const unsigned (&row)[3], unsigned long long x, unsigned long long y, unsigned long long z) {
        return unsigned((row[0] * x % modulus + row[1] * y % modulus + row[2] * z % modulus) % modulus);
    };
    for (; count; count >>= 1) {
        unsigned x = values[0], y = values[1], z = values[2];
        transition old = step;
        for (int row = 0; row < 3; row++) {
            if (count & 1) values[row] = dot(old.at[row], x, y, z);
            for (int column = 0; column < 3; column++)
                step.at[row][column] = dot(old.at[row], old.at[0][column], old.at[1][column], old.at[2][column]);
        }
    }
}

/* From 1 to m1. */
KEEL_ANYWHERE unsigned next_combined(curandStateMRG32k3a *state) {
    unsigned *a = state->s1, *b = state->s2;
    unsigned first = (1403580ull * a[1] + 810728 * (m1 - a[0])) % m1,
             second = (527612ull * b[2] + 1370589 * (m2 - b[0])) % m2;
    a[0] = a[1], a[1] = a[2], a[2] = first;
    b[0] = b[1], b[1] = b[2], b[2] = second;
    return first > second ? first - second : unsigned(first + m1 - second);
}

} // namespace random
} // namespace keel

/* Scaled to 32 bits. */
KEEL_ANYWHERE unsigned curand(curandStateMRG32k3a *state) {
    return unsigned(keel::random::next_combined(state) * (4294967296.0 / (keel::random::m1 + 1)));
}

KEEL_ANYWHERE void skipahead(unsigned long long count, curandStateMRG32k3a *state) {
    using namespace keel::random;
    apply<m1>({{{0, 1, 0}, {0, 0, 1}, {4294156359, 1403580, 0}}}, count, state->s1);
    apply<m2>({{{0, 1, 0}, {0, 0, 1}, {4293573854, 0, 527612}}}, count, state->s2);
}

KEEL_ANYWHERE void skipahead_subsequence(unsigned long long count, curandStateMRG32k3a *state) {
    using namespace keel::random;
    apply<m1>(
        {{{82758667, 1871391091, 4127413238}, {3672831523, 69195019, 1871391091}, {3672091415, 3528743235, 69195019}}},
        count, state->s1);
    apply<m2>({{{1511326704, 3759209742, 1610795712},
                {4292754251, 1511326704, 3889917532},
                {3859662829, 4292754251, 3708466080}}},
              count, state->s2);
}

KEEL_ANYWHERE void skipahead_sequence(unsigned long long count, curandStateMRG32k3a *state) {
    using namespace keel::random;
    apply<m1>({{{2427906178, 3580155704, 949770784},
                {226153695, 1230515664, 3580155704},
                {1988835001, 986791581, 1230515664}}},
              count, state->s1);
    apply<m2>(
        {{{1464411153, 277697599, 1610723613}, {32183930, 1464411153, 1022607788}, {2824425944, 32183930, 2093834863}}},
        count, state->s2);
}

/* Seed 0 gives the state of L'Ecuyer's RngStreams. One word of each half is kept, so that neither is all zeros. */
KEEL_ANYWHERE void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                               curandStateMRG32k3a *state) {
    using namespace keel::random;
    unsigned long long a = mixed(seed), b = mixed(a);
    auto word = [](unsigned long long bits, unsigned long long modulus) {
        return unsigned((12345 + (bits & 0xFFFFFFFF)) % modulus);
    };
    curandStateMRG32k3a own = {{word(a, m1), word(b, m1), 12345}, {word(a >> 32, m2), word(b >> 32, m2), 12345}, {}};
    skipahead_subsequence(subsequence, &own);
    skipahead(offset, &own);
    *state = own;
}
