/* The functions that CUDA adds to the host's maths library, computed in long double.
 * They are templates, so that those of a program or of a newer C library win.
 */
#pragma once

#include <cmath>

namespace keel {
namespace on_host {
constexpr long double pi = 3.14159265358979323846264338327950288L;

inline long double rsqrt(long double x) { return 1 / sqrtl(x); }
inline long double rcbrt(long double x) { return 1 / cbrtl(x); }
inline long double cospi(long double x) { return sinl(pi * (0.5L - fabsl(remainderl(x, 2)))); }

inline long double sinpi(long double x) {
    long double turn = remainderl(x, 2);
    long double folded = fabsl(turn) > 0.5L ? copysignl(1, turn) - turn : turn;
    return folded == 0 ? copysignl(0, x) : sinl(pi * folded);
}

/* Where erfc would underflow, by its continued fraction. */
inline long double erfcx(long double x) {
    if (x < -30) return HUGE_VALL;
    if (x < 30) return expl(x * x) * erfcl(x) * (1 + fmal(x, x, -(x * x)));
    long double fraction = x;
    for (int k = 12; k > 0; k--) fraction = x + k / (2 * fraction);
    return 1 / (sqrtl(pi) * fraction);
}

inline long double normcdf(long double x) {
    if (x > -1 || x < -40) return erfcl(-x / sqrtl(2)) / 2;
    return erfcx(-x / sqrtl(2)) * expl(-x * x / 2) * (1 - fmal(x, x, -(x * x)) / 2) / 2;
}

/* For |y| up to a half, by Newton's method from the series' first terms. */
inline long double small_erfinv(long double y) {
    long double x = sqrtl(pi) / 2 * y * (1 + pi / 12 * y * y);
    for (int n = 0; n < 3; n++) x -= (erfl(x) - y) * sqrtl(pi) / 2 * expl(x * x);
    return copysignl(x, y);
}

/* In the tails, by Newton's method on the logarithm, which is concave and so converges from above. */
inline long double erfcinv(long double y) {
    if (y > 0.5L && y < 1.5L) return small_erfinv(1 - y);
    long double tail = y < 1 ? y : 2 - y;
    long double logarithm = logl(tail);
    long double x = sqrtl(-logarithm);
    for (int n = 0; n < 6 && tail > 0; n++) {
        long double scaled = erfcx(x);
        x += (logl(scaled) - x * x - logarithm) * sqrtl(pi) / 2 * scaled;
    }
    return y < 1 ? x : -x;
}

inline long double erfinv(long double y) {
    return fabsl(y) <= 0.5L ? small_erfinv(y) : copysignl(erfcinv(1 - fabsl(y)), y);
}

inline long double normcdfinv(long double p) { return 0 - sqrtl(2) * erfcinv(2 * p); }
}
}

#define KEEL_ON_HOST(name)                                                       \
    template <int = 0> float name##f(float x) { return keel::on_host::name(x); } \
    template <int = 0> double name(double x) { return keel::on_host::name(x); }

KEEL_ON_HOST(cospi)
KEEL_ON_HOST(erfcinv)
KEEL_ON_HOST(erfcx)
KEEL_ON_HOST(erfinv)
KEEL_ON_HOST(normcdf)
KEEL_ON_HOST(normcdfinv)
KEEL_ON_HOST(rcbrt)
KEEL_ON_HOST(rsqrt)
KEEL_ON_HOST(sinpi)

template <int = 0> void sincospif(float x, float *sine, float *cosine) {
    *sine = keel::on_host::sinpi(x);
    *cosine = keel::on_host::cospi(x);
}

template <int = 0> void sincospi(double x, double *sine, double *cosine) {
    *sine = keel::on_host::sinpi(x);
    *cosine = keel::on_host::cospi(x);
}
