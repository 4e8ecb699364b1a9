/* See lib.rs. A pseudorandom generator has the type STATE, and a quasirandom one words of the type WORD. */
#include <keel/random/distributions.h>

#include "library.h"

#ifndef DISTRIBUTION

KERNEL start(STATE *states, unsigned long count, unsigned long seed, unsigned long items, unsigned long words_in_item) {
    static_assert(sizeof(STATE) <= 80);
    FOR_THREADS(index, count) curand_init(seed, index, words_in_item * (items / count + (index < items % count)), states + index);
}

#else

enum Distribution { bits, uniform, normal, log_normal, poisson };
constexpr bool is_float = __is_same(OUT, float), is_normal = DISTRIBUTION == normal || DISTRIBUTION == log_normal;

template <class E> INLINE E from_standard(E x, double mean, double deviation) {
    E value = E(mean) + E(deviation) * x;
    if constexpr (DISTRIBUTION == log_normal) return exp(value);
    return value;
}

#ifdef STATE

KERNEL generate(const unsigned long *position, STATE *states, long count, Matrix<OUT> output, long items, double mean,
                double deviation) {
    OUT *values = output.address;
    FOR_THREADS(first, min(count, items)) {
        STATE &stored = states[(*position + first) & (count - 1)], state = stored;
        for (long item = first; item < items; item += count) {
            auto store_pair = [&](auto pair) {
                values[2 * item] = from_standard(pair.x, mean, deviation);
                values[2 * item + 1] = from_standard(pair.y, mean, deviation);
            };
            if (DISTRIBUTION == bits) values[item] = curand(&state);
            else if (DISTRIBUTION == poisson) values[item] = curand_poisson(&state, mean);
            else if (!is_normal) values[item] = is_float ? curand_uniform(&state) : curand_uniform_double(&state);
            else is_float ? store_pair(curand_normal2(&state)) : store_pair(curand_normal2_double(&state));
        }
        stored = state;
    }
}

#else

KERNEL generate(const unsigned long *position, const WORD *vectors, long dimensions, Matrix<OUT> output, long items, double mean,
                double deviation) {
    using namespace keel::random;
    const WORD *shifts = vectors + dimensions * sobol<WORD>::bits;
    FOR_BLOCKS(y, dimension, dimensions) FOR_THREADS(item, items) {
        WORD point = shifts[dimension] ^ sobol<WORD>::point(vectors + dimension * sobol<WORD>::bits, *position + item);
        OUT &value = output.address[dimension * items + item];
        if (DISTRIBUTION == bits) value = point;
        else if (DISTRIBUTION == poisson) value = poisson_by_inversion(to_double(point), mean);
        else if (!is_normal) value = is_float ? to_float(point) : to_double(point);
        else value = is_float ? from_standard(normal_float(point), mean, deviation) : from_standard(normal_double(point), mean, deviation);
    }
}

#endif

KERNEL advance(unsigned long *position, long items) { *position += items; }

#endif
