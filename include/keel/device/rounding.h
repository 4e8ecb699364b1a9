/* Arithmetic with a chosen rounding. It rounds to nearest, finds the sign of what was lost, and steps. */
#pragma once

#include "../qualifiers.h"

namespace keel {
template <class T> KEEL_DEVICE T lost_in_sum(T x, T y, T sum) {
    bool is_x_larger = ::fabs(x) >= ::fabs(y);
    return (is_x_larger ? y : x) - (sum - (is_x_larger ? x : y));
}

/* These work on fractions, with the result scaled to match, so that nothing underflows. */
template <class T> KEEL_DEVICE T lost_in_quotient(T x, T y, T quotient) {
    int x_power, y_power;
    T a = ::frexp(x, &x_power), b = ::frexp(y, &y_power);
    return ::fma(-::ldexp(quotient, y_power - x_power), b, a) * b;
}

template <class T> KEEL_DEVICE T lost_in_root(T x, T root) {
    int power;
    T fraction = ::frexp(root, &power);
    return ::fma(-fraction, fraction, ::ldexp(x, -2 * power));
}

/* By Boldo and Muller's exact error of a fused multiply-add. An addend that is far away counts only by its sign. */
template <class T> KEEL_DEVICE T lost_in_fma(T x, T y, T z, T result) {
    constexpr int far_away = sizeof(T) == 4 ? 60 : 120;
    int x_power, y_power, z_power;
    T a = ::frexp(x, &x_power), b = ::frexp(y, &y_power), c = ::frexp(z, &z_power), high = a * b,
      low = ::fma(a, b, -high);
    int distance = z_power - x_power - y_power;
    if (!::isfinite(high + c) || high == 0) return 0;
    if (::isinf(result)) return -result;
    if (c != 0 && distance > far_away) return high;
    c = ::ldexp(c, distance < -far_away ? -far_away : distance);
    T small = c + low, large = high + small;
    return large - ::ldexp(result, -x_power - y_power) + lost_in_sum(high, small, large) + lost_in_sum(c, low, small);
}

template <class T> KEEL_DEVICE T upward(T nearest, T lost) {
    return lost > 0 ? ::nextafter(nearest, T(INFINITY)) : nearest;
}
template <class T> KEEL_DEVICE T add_up(T x, T y) { return upward(x + y, lost_in_sum(x, y, x + y)); }
template <class T> KEEL_DEVICE T mul_up(T x, T y) { return upward(x * y, lost_in_fma(x, y, T(0), x * y)); }
template <class T> KEEL_DEVICE T div_up(T x, T y) { return upward(x / y, lost_in_quotient(x, y, x / y)); }
template <class T> KEEL_DEVICE T fma_up(T x, T y, T z) {
    return upward(::fma(x, y, z), lost_in_fma(x, y, z, ::fma(x, y, z)));
}
}

/* Rounding down is rounding the negated result up. */
#define KEEL_ROUNDED(T, name, tag, parameters, nearest, up, down)          \
    KEEL_DEVICE T __ocml_##name##_rte_##tag parameters { return nearest; } \
    KEEL_DEVICE T __ocml_##name##_rtp_##tag parameters { return up; }      \
    KEEL_DEVICE T __ocml_##name##_rtn_##tag parameters { return down; }    \
    KEEL_DEVICE T __ocml_##name##_rtz_##tag parameters { return (nearest) == 0 ? nearest : (nearest) < 0 ? up : down; }
#define KEEL_ALL_ROUNDED(T, tag)                                                                                \
    KEEL_ROUNDED(T, add, tag, (T x, T y), x + y, keel::add_up(x, y), -keel::add_up(-x, -y))                     \
    KEEL_ROUNDED(T, sub, tag, (T x, T y), x - y, keel::add_up(x, -y), -keel::add_up(-x, y))                     \
    KEEL_ROUNDED(T, mul, tag, (T x, T y), x *y, keel::mul_up(x, y), -keel::mul_up(-x, y))                       \
    KEEL_ROUNDED(T, div, tag, (T x, T y), x / y, keel::div_up(x, y), -keel::div_up(-x, y))                      \
    KEEL_ROUNDED(T, fma, tag, (T x, T y, T z), ::fma(x, y, z), keel::fma_up(x, y, z), -keel::fma_up(-x, y, -z)) \
    KEEL_ROUNDED(T, sqrt, tag, (T x), ::sqrt(x), keel::upward(::sqrt(x), keel::lost_in_root(x, ::sqrt(x))),     \
                 -keel::upward(-::sqrt(x), -keel::lost_in_root(x, ::sqrt(x))))

extern "C" {
KEEL_ALL_ROUNDED(float, f32)
KEEL_ALL_ROUNDED(double, f64)
}
