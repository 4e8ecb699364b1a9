/* One dimension of Sobol's sequence, in Gray-code order. Its direction vectors come from the host. */
#pragma once

#include "state.h"

namespace keel {
namespace random {

template <class Word> struct sobol {
    static constexpr int bits = 8 * sizeof(Word);
    /* The index of the next point, that point, and the digital shift. */
    Word i, x, c, direction_vectors[bits];

    KEEL_MEMBER void start(const Word *vectors, Word shift, Word index) {
        for (int bit = 0; bit < bits; bit++) direction_vectors[bit] = vectors[bit];
        c = shift, move_to(index);
    }

    KEEL_MEMBER void move_to(Word index) { i = index, x = c ^ point(direction_vectors, index); }

    KEEL_ANYWHERE Word point(const Word *vectors, Word index) {
        Word sum = 0;
        for (Word gray = index ^ index >> 1; gray; gray >>= 1, vectors++) sum ^= *vectors & -(gray & 1);
        return sum;
    }
};

} // namespace random
} // namespace keel

struct curandStateSobol32 : keel::random::sobol<unsigned> {};
struct curandStateScrambledSobol32 : keel::random::sobol<unsigned> {};
struct curandStateSobol64 : keel::random::sobol<unsigned long long> {};
struct curandStateScrambledSobol64 : keel::random::sobol<unsigned long long> {};
typedef curandStateSobol32 curandStateSobol32_t;
typedef curandStateScrambledSobol32 curandStateScrambledSobol32_t;
typedef curandStateSobol64 curandStateSobol64_t;
typedef curandStateScrambledSobol64 curandStateScrambledSobol64_t;

template <class Word> KEEL_ANYWHERE Word curand(keel::random::sobol<Word> *state) {
    Word point = state->x;
    state->x ^= state->direction_vectors[__builtin_ctzll(Word(~state->i) | 1ull << (state->bits - 1))];
    state->i++;
    return point;
}

template <class Word> KEEL_ANYWHERE void skipahead(unsigned long long count, keel::random::sobol<Word> *state) {
    state->move_to(state->i + Word(count));
}

#define KEEL_SOBOL(Word, bits)                                                                        \
    KEEL_ANYWHERE void curand_init(const Word *vectors, Word offset, curandStateSobol##bits *state) { \
        state->start(vectors, 0, offset);                                                             \
    }                                                                                                 \
    KEEL_ANYWHERE void curand_init(const Word *vectors, Word shift, Word offset,                      \
                                   curandStateScrambledSobol##bits *state) {                          \
        state->start(vectors, shift, offset);                                                         \
    }
KEEL_SOBOL(unsigned, 32)
KEEL_SOBOL(unsigned long long, 64)
#undef KEEL_SOBOL
