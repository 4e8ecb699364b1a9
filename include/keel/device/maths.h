/* What clang's maths header calls, or leaves out, and OpenCL C has no function for. */
#pragma once

#include "../qualifiers.h"

KEEL_BUILTIN(float, native_log, f32, float);
KEEL_BUILTIN(float, native_log10, f32, float);
KEEL_BUILTIN(float, native_powr, f32, float, float);
KEEL_BUILTIN(float, native_divide, f32, float, float);

KEEL_DEVICE float __frsqrt_rn(float x) { return 1 / __builtin_sqrt(x); }
KEEL_DEVICE float __saturatef(float x) { return __builtin_fminf(1, __builtin_fmaxf(0, x)); }
KEEL_DEVICE float __logf(float x) { return __keel_native_log(x); }
KEEL_DEVICE float __log10f(float x) { return __keel_native_log10(x); }
KEEL_DEVICE float __powf(float x, float y) { return __keel_native_powr(x, y); }
KEEL_DEVICE float __fdividef(float x, float y) { return __keel_native_divide(x, y); }

namespace keel {
constexpr double root_pi = 1.772453850905516, root_two = 1.4142135623730951;

/* exp(x^2) erfc(x). From 26 on, where erfc would underflow, by its continued fraction. */
KEEL_DEVICE double erfcx(double x) {
    if (x >= 26) return 1 / (root_pi * (x + 0.5 / (x + 1 / (x + 1.5 / (x + 2 / (x + 2.5 / (x + 3 / x)))))));
    double square = x * x, power = ::exp(square);
    return power * ::erfc(x) * (x > -26 ? 1 + ::fma(x, x, -square) : 1);
}

/* For |y| up to a half, by Newton's method from the series' first terms. */
KEEL_DEVICE double small_erfinv(double y) {
    double x = root_pi / 2 * y * (1 + 0.2618 * y * y);
    for (int n = 0; n < 3; n++) x -= (::erf(x) - y) * (root_pi / 2) * ::exp(x * x);
    return x;
}

/* In the tails, by Newton's method on the logarithm, which is concave and so converges from above. */
KEEL_DEVICE double erfcinv(double y) {
    if (y > 0.5 && y < 1.5) return small_erfinv(1 - y);
    double tail = y < 1 ? y : 2 - y, logarithm = ::log(tail), x = ::sqrt(-logarithm);
    for (int n = 0; n < 6 && tail > 0; n++) {
        double scaled = erfcx(x);
        x += (::log(scaled) - x * x - logarithm) * (root_pi / 2) * scaled;
    }
    return y < 1 ? x : -x;
}

KEEL_DEVICE double erfinv(double y) {
    return ::fabs(y) <= 0.5 ? small_erfinv(y) : ::copysign(erfcinv(1 - ::fabs(y)), y);
}
}

#define KEEL_LIBRARY(T, tag)                                                                                          \
    extern "C" {                                                                                                      \
    KEEL_DEVICE T __ocml_erfcx_##tag(T x) { return keel::erfcx(x); }                                                  \
    KEEL_DEVICE T __ocml_erfinv_##tag(T x) { return keel::erfinv(x); }                                                \
    KEEL_DEVICE T __ocml_erfcinv_##tag(T x) { return keel::erfcinv(x); }                                              \
    KEEL_DEVICE T __ocml_ncdf_##tag(T x) { return __ocml_erfc_##tag(x * T(-1 / keel::root_two)) / 2; }                \
    KEEL_DEVICE T __ocml_ncdfinv_##tag(T x) { return -keel::root_two * keel::erfcinv(2.0 * x); }                      \
    KEEL_DEVICE T __ocml_rcbrt_##tag(T x) { return 1 / __ocml_cbrt_##tag(x); }                                        \
    KEEL_DEVICE T __ocml_rhypot_##tag(T x, T y) { return 1 / __ocml_hypot_##tag(x, y); }                              \
    KEEL_DEVICE T __ocml_len3_##tag(T x, T y, T z) { return __ocml_hypot_##tag(__ocml_hypot_##tag(x, y), z); }        \
    KEEL_DEVICE T __ocml_len4_##tag(T x, T y, T z, T w) { return __ocml_hypot_##tag(__ocml_len3_##tag(x, y, z), w); } \
    KEEL_DEVICE T __ocml_rlen3_##tag(T x, T y, T z) { return 1 / __ocml_len3_##tag(x, y, z); }                        \
    KEEL_DEVICE T __ocml_rlen4_##tag(T x, T y, T z, T w) { return 1 / __ocml_len4_##tag(x, y, z, w); }                \
    KEEL_DEVICE T __ocml_sincospi_##tag(T x, __attribute__((opencl_private)) T *cosine) {                             \
        *cosine = __ocml_cospi_##tag(x);                                                                              \
        return __ocml_sinpi_##tag(x);                                                                                 \
    }                                                                                                                 \
    }

KEEL_LIBRARY(float, f32)
KEEL_LIBRARY(double, f64)
