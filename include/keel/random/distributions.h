/* The distributions of cuRAND's and hipRAND's device APIs.
 *
 * A pseudorandom generator gives normal values by the Box-Muller transform. A quasirandom one inverts the distribution
 * function, so that each value takes one point. */
#pragma once

#ifndef KEEL_FREESTANDING
#include <math.h>

#include "../host/maths.h"
#endif

#include "mrg32k3a.h"
#include "philox.h"
#include "sobol.h"
#include "xorwow.h"

/* It lies on the device. */
struct curandDiscreteDistribution_st {
    double lambda;
};

namespace keel {
namespace random {

/* Each is in (0, 1]. */
KEEL_ANYWHERE float to_float(unsigned bits) { return bits * 2.3283064365386963e-10f + 1.1641532182693481e-10f; }
KEEL_ANYWHERE float to_float(unsigned long long bits) { return to_float(unsigned(bits >> 32)); }
KEEL_ANYWHERE double to_double(unsigned bits) { return (bits + 0.5) * 2.3283064365386963e-10; }
KEEL_ANYWHERE double to_double(unsigned long long bits) { return (double(bits >> 11) + 0.5) * 1.1102230246251565e-16; }
KEEL_ANYWHERE double to_double(unsigned high, unsigned low) { return to_double((unsigned long long)high << 32 | low); }

KEEL_ANYWHERE float2 box_muller(float u, float v) {
    float radius = sqrtf(-2 * logf(u));
    return make_float2(radius * sinpif(2 * v), radius * cospif(2 * v));
}

KEEL_ANYWHERE double2 box_muller(double u, double v) {
    double radius = sqrt(-2 * log(u));
    return make_double2(radius * sinpi(2 * v), radius * cospi(2 * v));
}

/* The upper half mirrors the lower one, where probabilities are precise and none rounds to 1. */
template <class Word> KEEL_ANYWHERE bool is_upper(Word bits) { return bits > Word(~bits); }
template <class Word> KEEL_ANYWHERE float normal_float(Word bits) {
    return is_upper(bits) ? -normcdfinvf(to_float(Word(~bits))) : normcdfinvf(to_float(bits));
}
template <class Word> KEEL_ANYWHERE double normal_double(Word bits) {
    return is_upper(bits) ? -normcdfinv(to_double(Word(~bits))) : normcdfinv(to_double(bits));
}

/* The least count whose cumulative probability reaches `u`. The sum leaves out what is over 9 deviations from the mean.
 */
static __host__ __device__ inline unsigned poisson_by_inversion(double u, double lambda) {
    double reach = 9 * sqrt(lambda), count = floor(fmax(lambda - reach, 0.0));
    double term = count == 0 ? exp(-lambda) : exp(count * log(lambda) - lambda - lgamma(count + 1));
    while ((u -= term) > 0 && count < lambda + reach + 30) count += 1, term *= lambda / count;
    return unsigned(count);
}

} // namespace random
} // namespace keel

/* What is declared with this is for the pseudorandom generators. */
#define KEEL_PSEUDORANDOM template <class State, class = decltype(State::spare)> KEEL_ANYWHERE
#define KEEL_QUASIRANDOM template <class Word> KEEL_ANYWHERE

template <class State> KEEL_ANYWHERE float curand_uniform(State *state) {
    return keel::random::to_float(curand(state));
}

KEEL_PSEUDORANDOM double curand_uniform_double(State *state) {
    unsigned high = curand(state);
    return keel::random::to_double(high, curand(state));
}
KEEL_ANYWHERE double curand_uniform_double(curandStateMRG32k3a *state) {
    return keel::random::next_combined(state) * (1.0 / (keel::random::m1 + 1));
}
KEEL_QUASIRANDOM double curand_uniform_double(keel::random::sobol<Word> *state) {
    return keel::random::to_double(curand(state));
}

#define KEEL_NORMALS(Real, suffix, exponential)                                                                    \
    KEEL_PSEUDORANDOM Real##2 curand_normal2##suffix(State *state) {                                               \
        Real first = curand_uniform##suffix(state);                                                                \
        return keel::random::box_muller(first, curand_uniform##suffix(state));                                     \
    }                                                                                                              \
    KEEL_PSEUDORANDOM Real curand_normal##suffix(State *state) {                                                   \
        if (!(state->spare.has_##Real ^= 1)) return state->spare.as_##Real;                                        \
        Real##2 pair = curand_normal2##suffix(state);                                                              \
        state->spare.as_##Real = pair.y;                                                                           \
        return pair.x;                                                                                             \
    }                                                                                                              \
    KEEL_QUASIRANDOM Real curand_normal##suffix(keel::random::sobol<Word> *state) {                                \
        return keel::random::normal_##Real(curand(state));                                                         \
    }                                                                                                              \
    template <class State> KEEL_ANYWHERE Real curand_log_normal##suffix(State *state, Real mean, Real deviation) { \
        return exponential(mean + deviation * curand_normal##suffix(state));                                       \
    }                                                                                                              \
    KEEL_PSEUDORANDOM Real##2 curand_log_normal2##suffix(State *state, Real mean, Real deviation) {                \
        Real##2 pair = curand_normal2##suffix(state);                                                              \
        return make_##Real##2(exponential(mean + deviation * pair.x), exponential(mean + deviation * pair.y));     \
    }
KEEL_NORMALS(float, , expf)
KEEL_NORMALS(double, _double, exp)
#undef KEEL_NORMALS

/* From a mean of 10 on, it is algorithm PTRS of Hörmann, "The transformed rejection method for generating Poisson
 * random variables", 1993. */
KEEL_PSEUDORANDOM unsigned curand_poisson(State *state, double lambda) {
    if (!(lambda >= 10)) return keel::random::poisson_by_inversion(curand_uniform_double(state), lambda);
    double b = 0.931 + 2.53 * sqrt(lambda), a = 0.02483 * b - 0.059;
    for (;;) {
        double u = curand_uniform_double(state) - 0.5, v = curand_uniform_double(state), margin = 0.5 - fabs(u);
        double count = floor((2 * a / margin + b) * u + lambda + 0.43);
        if (margin >= 0.07 && v <= 0.9277 - 3.6224 / (b - 2)) return unsigned(count);
        if (count < 0 || (margin < 0.013 && v > margin)) continue;
        double height = v * (1.1239 + 1.1328 / (b - 3.4)) / (a / (margin * margin) + b);
        if (log(height) <= count * log(lambda) - lambda - lgamma(count + 1)) return unsigned(count);
    }
}
KEEL_QUASIRANDOM unsigned curand_poisson(keel::random::sobol<Word> *state, double lambda) {
    return keel::random::poisson_by_inversion(curand_uniform_double(state), lambda);
}
template <class State>
KEEL_ANYWHERE unsigned curand_discrete(State *state, const curandDiscreteDistribution_st *distribution) {
    return curand_poisson(state, distribution->lambda);
}
#undef KEEL_PSEUDORANDOM
#undef KEEL_QUASIRANDOM

/* Philox also gives several values at once. Braces evaluate their calls in order. */

KEEL_ANYWHERE float4 curand_uniform4(curandStatePhilox4_32_10 *state) {
    using keel::random::to_float;
    uint4 bits = curand4(state);
    return {to_float(bits.x), to_float(bits.y), to_float(bits.z), to_float(bits.w)};
}
KEEL_ANYWHERE double2 curand_uniform2_double(curandStatePhilox4_32_10 *state) {
    uint4 bits = curand4(state);
    return {keel::random::to_double(bits.x, bits.y), keel::random::to_double(bits.z, bits.w)};
}
KEEL_ANYWHERE double4 curand_uniform4_double(curandStatePhilox4_32_10 *state) {
    double2 a = curand_uniform2_double(state), b = curand_uniform2_double(state);
    return {a.x, a.y, b.x, b.y};
}
KEEL_ANYWHERE float4 curand_normal4(curandStatePhilox4_32_10 *state) {
    float4 u = curand_uniform4(state);
    float2 a = keel::random::box_muller(u.x, u.y), b = keel::random::box_muller(u.z, u.w);
    return {a.x, a.y, b.x, b.y};
}
KEEL_ANYWHERE double4 curand_normal4_double(curandStatePhilox4_32_10 *state) {
    double2 a = curand_normal2_double(state), b = curand_normal2_double(state);
    return {a.x, a.y, b.x, b.y};
}
KEEL_ANYWHERE float4 curand_log_normal4(curandStatePhilox4_32_10 *state, float mean, float deviation) {
    float2 a = curand_log_normal2(state, mean, deviation), b = curand_log_normal2(state, mean, deviation);
    return {a.x, a.y, b.x, b.y};
}
KEEL_ANYWHERE double4 curand_log_normal4_double(curandStatePhilox4_32_10 *state, double mean, double deviation) {
    double2 a = curand_log_normal2_double(state, mean, deviation),
            b = curand_log_normal2_double(state, mean, deviation);
    return {a.x, a.y, b.x, b.y};
}
KEEL_ANYWHERE uint4 curand_poisson4(curandStatePhilox4_32_10 *state, double lambda) {
    return {curand_poisson(state, lambda), curand_poisson(state, lambda), curand_poisson(state, lambda),
            curand_poisson(state, lambda)};
}
KEEL_ANYWHERE uint4 curand_discrete4(curandStatePhilox4_32_10 *state,
                                     const curandDiscreteDistribution_st *distribution) {
    return curand_poisson4(state, distribution->lambda);
}
