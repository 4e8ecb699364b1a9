/* See stockham.rs. REAL is the real type. */
#include "library.h"

using C = Complex<REAL>;

enum { complex, from_real, to_real };

/* The lines of an array along one axis. The three other axes have these sizes and steps. */
struct Lines {
    char *address;
    long step, sizes[3], steps[3];

    template <class E> INLINE E &at(long line, long index) const {
        long slower = line / sizes[2];
        return ((E *)address)[index * step + line % sizes[2] * steps[2] + slower % sizes[1] * steps[1] + slower / sizes[1] * steps[0]];
    }
};

/* The root of unity whose angle is -2 pi times this fraction. */
INLINE C root(long numerator, long denominator) {
    C z;
    sincospi(REAL(-2 * numerator) / REAL(denominator), &z.im, &z.re);
    return z;
}

INLINE C chirp(unsigned long index, long length) {
    return root(index * index % (2 * length), 2 * length);
}

/* An inverse transform is the conjugate of that of the conjugate. Bluestein's algorithm pads each line. */
KERNEL gather(Lines from, long kind, long is_inverse, long length, long padded, long total, C *to) {
    FOR_THREADS(n, total) {
        long line = n / padded, index = n % padded;
        C value = 0;
        if (index < length) {
            bool mirrors = kind == to_real && 2 * index > length;
            value = kind == from_real ? C(from.at<REAL>(line, index)) : from.at<C>(line, mirrors ? length - index : index);
            if (kind == to_real && (index == 0 || 2 * index == length)) value.im = 0;
            value = conjugate(value, is_inverse != mirrors);
            if (padded != length) value = value * chirp(index, length);
        }
        to[n] = value;
    }
}

KERNEL scatter(const C *from, long kind, long is_inverse, long length, long padded, long kept, long total, Lines to) {
    FOR_THREADS(n, total) {
        long line = n / kept, index = n % kept;
        C value = from[line * padded + index];
        if (padded != length) value = (1 / REAL(padded)) * conjugate(value) * chirp(index, length);
        if (kind == to_real) to.at<REAL>(line, index) = value.re;
        else to.at<C>(line, index) = conjugate(value, is_inverse);
    }
}

KERNEL make_filter(long length, long padded, C *filter) {
    FOR_THREADS(n, padded) filter[n] = min(n, padded - n) < length ? conjugate(chirp(min(n, padded - n), length)) : C(0);
}

/* The conjugate makes the next transform an inverse one. */
KERNEL apply_filter(const C *filter, long padded, long total, C *values) {
    FOR_THREADS(n, total) values[n] = conjugate(values[n] * filter[n & (padded - 1)]);
}

/* Joins `radix` transforms of length `done` into one. */
template <int radix, class Index> INLINE void butterfly(const C *from, C *to, Index part, Index done, Index n) {
    Index line = n / part, index = n % part, frequency = index % done;
    from += long(line) * part * radix + index;
    to += long(line) * part * radix + long(index - frequency) * radix + frequency;
    C values[radix];
#pragma unroll
    for (int k = 0; k < radix; k++) values[k] = k == 0 ? from[0] : from[long(k) * part] * root(long(k) * frequency, long(done) * radix);
#pragma unroll
    for (int k = 0; k < radix; k++) {
        C sum = values[0];
#pragma unroll
        for (int term = 1; term < radix; term++) {
            int turn = k * term % radix;
            C value = values[term];
            sum = sum + (turn == 0 ? value : 2 * turn == radix ? -value : 4 * turn == radix ? C(value.im, -value.re) : value * root(turn, radix));
        }
        to[long(k) * done] = sum;
    }
}

#define STAGE(radix)                                                                                  \
    KERNEL stage##radix(const C *from, C *to, long length, long done, long total) {                   \
        FOR_THREADS(n, total / radix) {                                                               \
            if (total <= __INT_MAX__) butterfly<radix, unsigned>(from, to, length / radix, done, n); \
            else butterfly<radix, long>(from, to, length / radix, done, n);                           \
        }                                                                                             \
    }

STAGE(2)
STAGE(3)
STAGE(4)
STAGE(5)
STAGE(7)
STAGE(8)
