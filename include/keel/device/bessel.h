/* Bessel functions of orders 0 and 1. Clang's header makes the other orders from them. */
#pragma once

#include "maths.h"

namespace keel {
constexpr double pi = 3.141592653589793, euler = 0.5772156649015329;

/* From here on, the asymptotic series reach full precision. */
constexpr double large_argument = 20;

struct cylinder {
    double j, y;
};

KEEL_DEVICE double asymptotic_ratio(int order, int k, double x) {
    return (4 * order - (2 * k - 1) * (2 * k - 1)) / (8 * k * x);
}

/* Hankel's expansion. The phase is turned exactly, since x may be huge. */
KEEL_DEVICE cylinder far_bessel(int order, double x) {
    if (::isinf(x)) return {0, 0};
    double p = 1, q = 0, term = 1, sine = ::sin(x), cosine = ::cos(x), scale = 1 / (root_pi * ::sqrt(x));
    for (int k = 1; k < 36; k += 2) {
        q += term *= asymptotic_ratio(order, k, x);
        p += term *= -asymptotic_ratio(order, k + 1, x);
    }
    double c = order ? sine - cosine : sine + cosine, s = order ? -sine - cosine : sine - cosine;
    return {scale * (p * c - q * s), scale * (p * s + q * c)};
}

/* For x from 0 on. Miller's recurrence gives every J, and Neumann's series give Y from those. */
KEEL_DEVICE cylinder bessel(int order, double x) {
    if (x >= large_argument) return far_bessel(order, x);
    double logarithm = ::log(x) + (euler - 0.6931471805599453);
    if (x < 1e-9) return order ? cylinder{x / 2, x < 0 ? NAN : -2 / pi / ::fabs(x)} : cylinder{1, 2 / pi * logarithm};
    double even = 1e-150, odd = 0, norm = 0, even_sum = 0, odd_sum = 0;
    for (int k = x < 0.1 ? 8 : 30; k > 0; k--) {
        double sign = k & 1 ? -1 : 1;
        norm += 2 * even, even_sum += sign * even / k, odd_sum += sign * (2 * k + 1) * odd / (k * (k + 1));
        odd = 4 * k / x * even - odd;
        even = (4 * k - 2) / x * odd - even;
    }
    norm += even;
    double y = order ? (logarithm - 1) * odd - even / x - odd_sum : logarithm * even - 2 * even_sum;
    return {(order ? odd : even) / norm, 2 / pi * y / norm};
}

KEEL_DEVICE double modified_bessel(int order, double x) {
    double sum = 1, term = 1;
    if (x < large_argument) {
        for (int k = 1; k < 40; k++) sum += term *= x * x / (4 * k * (k + order));
        return order ? sum * x / 2 : sum;
    }
    for (int k = 1; k < 36; k++) sum += term *= -asymptotic_ratio(order, k, x);
    return ::isinf(x) ? x : ::exp(x / 2) * sum / (root_pi * root_two * ::sqrt(x)) * ::exp(x / 2);
}
}

#define KEEL_BESSEL(T, tag)                                                                           \
    KEEL_DEVICE T __ocml_j0_##tag(T x) { return keel::bessel(0, ::fabs(x)).j; }                       \
    KEEL_DEVICE T __ocml_j1_##tag(T x) { return ::copysign(T(1), x) * keel::bessel(1, ::fabs(x)).j; } \
    KEEL_DEVICE T __ocml_y0_##tag(T x) { return keel::bessel(0, x).y; }                               \
    KEEL_DEVICE T __ocml_y1_##tag(T x) { return keel::bessel(1, x).y; }                               \
    KEEL_DEVICE T __ocml_i0_##tag(T x) { return keel::modified_bessel(0, ::fabs(x)); }                \
    KEEL_DEVICE T __ocml_i1_##tag(T x) { return ::copysign(T(1), x) * keel::modified_bessel(1, ::fabs(x)); }

extern "C" {
KEEL_BESSEL(float, f32)
KEEL_BESSEL(double, f64)
}
