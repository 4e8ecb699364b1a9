/* C's maths library in kernels, with CUDA's additions, special values and error bounds. */
#pragma once

#ifndef KEEL_FREESTANDING
#include <cmath>
#include <cstdlib>
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#endif

#include "../qualifiers.h"

/* Declares __keel_cuda_NAME, which is the operation NAME of the built-in library, in CUDA's form if it has one. */
#define KEEL_OPERATION(result, name, tag, ...) \
    __device__ result __keel_cuda_##name(__VA_ARGS__) __asm("__keel.cuda-" #name "." #tag)

/* The host's functions of the same names have external linkage. */
#define KEEL_MATHS static KEEL_DEVICE

/* Under --use_fast_math, some single-precision functions are their intrinsics. */
#ifdef __KEEL_FAST_MATH__
#define KEEL_FAST_OR(intrinsic, exact) intrinsic
#else
#define KEEL_FAST_OR(intrinsic, exact) exact
#endif

namespace keel {
template <class T, int count> using operands = T __attribute__((ext_vector_type(count)));
}

#define KEEL_UNARY(name)                                                \
    KEEL_OPERATION(float, name, f32, float);                            \
    KEEL_OPERATION(double, name, f64, double);                          \
    KEEL_MATHS float name##f(float x) { return __keel_cuda_##name(x); } \
    KEEL_MATHS double name(double x) { return __keel_cuda_##name(x); }

KEEL_UNARY(acos)
KEEL_UNARY(acosh)
KEEL_UNARY(asin)
KEEL_UNARY(asinh)
KEEL_UNARY(atan)
KEEL_UNARY(atanh)
KEEL_UNARY(cbrt)
KEEL_UNARY(cosh)
KEEL_UNARY(cospi)
KEEL_UNARY(erf)
KEEL_UNARY(erfc)
KEEL_UNARY(erfcinv)
KEEL_UNARY(erfcx)
KEEL_UNARY(erfinv)
KEEL_UNARY(exp2)
KEEL_UNARY(expm1)
KEEL_UNARY(lgamma)
KEEL_UNARY(log1p)
KEEL_UNARY(logb)
KEEL_UNARY(normcdf)
KEEL_UNARY(normcdfinv)
KEEL_UNARY(rcbrt)
KEEL_UNARY(rsqrt)
KEEL_UNARY(sinh)
KEEL_UNARY(sinpi)
KEEL_UNARY(tgamma)

#define KEEL_BINARY(name)                                                           \
    KEEL_OPERATION(float, name, f32, float, float);                                 \
    KEEL_OPERATION(double, name, f64, double, double);                              \
    KEEL_MATHS float name##f(float x, float y) { return __keel_cuda_##name(x, y); } \
    KEEL_MATHS double name(double x, double y) { return __keel_cuda_##name(x, y); }

KEEL_BINARY(atan2)
KEEL_BINARY(fmod)
KEEL_BINARY(hypot)
KEEL_BINARY(remainder)

KEEL_OPERATION(float, quick_cos, f32, float);
KEEL_OPERATION(float, quick_divide, f32, float, float);
KEEL_OPERATION(float, quick_exp, f32, float);
KEEL_OPERATION(float, quick_exp10, f32, float);
KEEL_OPERATION(float, quick_log, f32, float);
KEEL_OPERATION(float, quick_log10, f32, float);
KEEL_OPERATION(float, quick_log2, f32, float);
KEEL_OPERATION(float, quick_pow, f32, float, float);
KEEL_OPERATION(float, quick_sin, f32, float);

KEEL_MATHS float __fdividef(float x, float y) { return __keel_cuda_quick_divide(x, y); }
KEEL_MATHS float __powf(float x, float y) { return __keel_cuda_quick_pow(x, y); }
KEEL_MATHS float __saturatef(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }

#define KEEL_WITH_INTRINSIC(name, quick)                                                           \
    KEEL_OPERATION(float, name, f32, float);                                                       \
    KEEL_OPERATION(double, name, f64, double);                                                     \
    KEEL_MATHS float __##name##f(float x) { return quick; }                                        \
    KEEL_MATHS float name##f(float x) { return KEEL_FAST_OR(__##name##f, __keel_cuda_##name)(x); } \
    KEEL_MATHS double name(double x) { return __keel_cuda_##name(x); }

KEEL_WITH_INTRINSIC(cos, __keel_cuda_quick_cos(x))
KEEL_WITH_INTRINSIC(exp, __keel_cuda_quick_exp(x))
KEEL_WITH_INTRINSIC(exp10, __keel_cuda_quick_exp10(x))
KEEL_WITH_INTRINSIC(log, __keel_cuda_quick_log(x))
KEEL_WITH_INTRINSIC(log10, __keel_cuda_quick_log10(x))
KEEL_WITH_INTRINSIC(log2, __keel_cuda_quick_log2(x))
KEEL_WITH_INTRINSIC(sin, __keel_cuda_quick_sin(x))
KEEL_WITH_INTRINSIC(tan, __fdividef(__sinf(x), __cosf(x)))
KEEL_WITH_INTRINSIC(tanh, __keel_cuda_tanh(x))

KEEL_MATHS void __sincosf(float x, float *sine, float *cosine) {
    *sine = __sinf(x);
    *cosine = __cosf(x);
}

namespace keel {
/* The digits of a NaN's tag, in the base that C's prefixes give, or zero if it is no number. */
KEEL_DEVICE unsigned long long nan_payload(const char *tag) {
    unsigned base = 10;
    if (tag[0] == '0') base = (tag[1] | ' ') == 'x' ? 16 : 8;
    unsigned long long payload = 0;
    for (tag += base == 16 ? 2 : 0; *tag; tag++) {
        unsigned digit = *tag <= '9' ? *tag - '0' : (*tag | ' ') - 'a' + 10;
        if (digit >= base) return 0;
        payload = payload * base + digit;
    }
    return payload;
}

/* The length of a vector, as `root / scale`, so that no square overflows or underflows. */
template <class T> struct scaled_length {
    T root;
    T scale;
};

template <class T> KEEL_DEVICE scaled_length<T> length_of(int count, const T *elements, T safe) {
    T sum = 0;
    for (int n = 0; n < count; n++) sum += elements[n] * elements[n];
    if (sum >= 1 / safe && sum <= safe) return {__builtin_elementwise_sqrt(sum), 1};
    T largest = 0;
    for (int n = 0; n < count; n++)
        largest = __builtin_elementwise_maxnum(largest, __builtin_elementwise_abs(elements[n]));
    if (__builtin_isinf(largest)) return {largest, 1};
    T scale = largest < 1 ? safe : 1 / safe;
    sum = 0;
    for (int n = 0; n < count; n++) sum += (elements[n] * scale) * (elements[n] * scale);
    return {__builtin_elementwise_sqrt(sum), scale};
}
}

/* The rest, for one type. `f` is the suffix of its names, and `safe` a power of two with room to spare. */
#define KEEL_LIBRARY(T, f, tag, safe)                                                                           \
    KEEL_BUILTIN(T, fdim, tag, T, T);                                                                           \
    KEEL_BUILTIN(T, nextafter, tag, T, T);                                                                      \
    KEEL_OPERATION(int, ilogb, tag, T);                                                                         \
    KEEL_OPERATION(T, ldexp, tag, T, int);                                                                      \
    KEEL_OPERATION(T, norm, tag, keel::operands<T, 4>);                                                         \
    KEEL_OPERATION(T, pow, tag, T, T);                                                                          \
    KEEL_OPERATION(T, pown, tag, T, int);                                                                       \
    KEEL_OPERATION(T, rnorm, tag, keel::operands<T, 4>);                                                        \
    KEEL_OPERATION(keel::two_##T##s, remquo, tag, T, T);                                                        \
    KEEL_OPERATION(keel::two_##T##s, sincos, tag, T);                                                           \
    KEEL_OPERATION(keel::two_##T##s, sincospi, tag, T);                                                         \
    KEEL_MATHS T ceil##f(T x) { return __builtin_ceil##f(x); }                                                  \
    KEEL_MATHS T copysign##f(T x, T y) { return __builtin_copysign##f(x, y); }                                  \
    KEEL_MATHS T fabs##f(T x) { return __builtin_fabs##f(x); }                                                  \
    KEEL_MATHS T fdim##f(T x, T y) { return __keel_fdim(x, y); }                                                \
    KEEL_MATHS T floor##f(T x) { return __builtin_floor##f(x); }                                                \
    KEEL_MATHS T fma##f(T x, T y, T z) { return __builtin_fma##f(x, y, z); }                                    \
    KEEL_MATHS T fmax##f(T x, T y) { return __builtin_fmax##f(x, y); }                                          \
    KEEL_MATHS T fmin##f(T x, T y) { return __builtin_fmin##f(x, y); }                                          \
    KEEL_MATHS T frexp##f(T x, int *power) { return __builtin_frexp##f(x, power); }                             \
    KEEL_MATHS int ilogb##f(T x) { return x != x ? ~__INT_MAX__ : __keel_cuda_ilogb(x); }                       \
    KEEL_MATHS T ldexp##f(T x, int power) { return __keel_cuda_ldexp(x, power); }                               \
    KEEL_MATHS long long llrint##f(T x) { return __builtin_rint##f(x); }                                        \
    KEEL_MATHS long long llround##f(T x) { return __builtin_round##f(x); }                                      \
    KEEL_MATHS long lrint##f(T x) { return llrint##f(x); }                                                      \
    KEEL_MATHS long lround##f(T x) { return llround##f(x); }                                                    \
    KEEL_MATHS T nearbyint##f(T x) { return __builtin_rint##f(x); }                                             \
    KEEL_MATHS T nextafter##f(T x, T y) { return __keel_nextafter(x, y); }                                      \
    KEEL_MATHS T norm4d##f(T x, T y, T z, T w) { return __keel_cuda_norm(keel::operands<T, 4>{x, y, z, w}); }   \
    KEEL_MATHS T norm3d##f(T x, T y, T z) { return norm4d##f(x, y, z, 0); }                                     \
    KEEL_MATHS T powi##f(T x, int n) { return n == 2 ? x * x : __keel_cuda_pown(x, n); }                        \
    KEEL_MATHS T rint##f(T x) { return __builtin_rint##f(x); }                                                  \
    KEEL_MATHS T rnorm4d##f(T x, T y, T z, T w) { return __keel_cuda_rnorm(keel::operands<T, 4>{x, y, z, w}); } \
    KEEL_MATHS T rnorm3d##f(T x, T y, T z) { return rnorm4d##f(x, y, z, 0); }                                   \
    KEEL_MATHS T rhypot##f(T x, T y) { return rnorm4d##f(x, y, 0, 0); }                                         \
    KEEL_MATHS T round##f(T x) { return __builtin_round##f(x); }                                                \
    KEEL_MATHS T scalbn##f(T x, int power) { return ldexp##f(x, power); }                                       \
    KEEL_MATHS T sqrt##f(T x) { return __builtin_sqrt##f(x); }                                                  \
    KEEL_MATHS T trunc##f(T x) { return __builtin_trunc##f(x); }                                                \
    KEEL_MATHS bool __finite##f(T x) { return __builtin_isfinite(x); }                                          \
    KEEL_MATHS bool __isinf##f(T x) { return __builtin_isinf(x); }                                              \
    KEEL_MATHS bool __isnan##f(T x) { return __builtin_isnan(x); }                                              \
    KEEL_MATHS bool __signbit##f(T x) { return __builtin_signbit(x); }                                          \
    KEEL_MATHS T modf##f(T x, T *whole) {                                                                       \
        *whole = trunc##f(x);                                                                                   \
        return copysign##f(__builtin_isinf(x) ? 0 : x - *whole, x);                                             \
    }                                                                                                           \
    KEEL_MATHS T norm##f(int count, const T *elements) {                                                        \
        auto length = keel::length_of<T>(count, elements, safe);                                                \
        return length.root / length.scale;                                                                      \
    }                                                                                                           \
    KEEL_MATHS T remquo##f(T x, T y, int *quotient) {                                                           \
        auto both = __keel_cuda_remquo(x, y);                                                                   \
        *quotient = both.y;                                                                                     \
        return both.x;                                                                                          \
    }                                                                                                           \
    KEEL_MATHS T rnorm##f(int count, const T *elements) {                                                       \
        auto length = keel::length_of<T>(count, elements, safe);                                                \
        return length.scale / length.root;                                                                      \
    }                                                                                                           \
    KEEL_MATHS T scalbln##f(T x, long power) {                                                                  \
        return ldexp##f(x, power < -65536 ? -65536 : power > 65536 ? 65536 : power);                            \
    }                                                                                                           \
    KEEL_MATHS void sincospi##f(T x, T *sine, T *cosine) { keel::store_both(__keel_cuda_sincospi(x), sine, cosine); }

namespace keel {
using two_floats = operands<float, 2>;
using two_doubles = operands<double, 2>;

template <class Both, class T> KEEL_DEVICE void store_both(Both both, T *first, T *second) {
    *first = both.x;
    *second = both.y;
}
}

KEEL_LIBRARY(float, f, f32, 0x1p100f)
KEEL_LIBRARY(double, , f64, 0x1p600)

KEEL_MATHS float fdividef(float x, float y) { return KEEL_FAST_OR(__fdividef(x, y), x / y); }
KEEL_MATHS float powf(float x, float y) { return KEEL_FAST_OR(__powf, __keel_cuda_pow)(x, y); }
KEEL_MATHS double pow(double x, double y) { return __keel_cuda_pow(x, y); }

KEEL_MATHS void sincosf(float x, float *sine, float *cosine) {
    KEEL_FAST_OR(__sincosf(x, sine, cosine), keel::store_both(__keel_cuda_sincos(x), sine, cosine));
}
KEEL_MATHS void sincos(double x, double *sine, double *cosine) {
    keel::store_both(__keel_cuda_sincos(x), sine, cosine);
}

KEEL_MATHS float nanf(const char *tag) {
    return __builtin_bit_cast(float, unsigned(keel::nan_payload(tag) & 0x3FFFFF) | 0x7FC00000);
}
KEEL_MATHS double nan(const char *tag) {
    return __builtin_bit_cast(double, (keel::nan_payload(tag) & 0x7FFFFFFFFFFFF) | 0x7FF8000000000000);
}

/* The least integer is its own absolute value, as on a GPU. */
KEEL_MATHS int abs(int n) { return __builtin_elementwise_abs(n); }
KEEL_MATHS long labs(long n) { return __builtin_elementwise_abs(n); }
KEEL_MATHS long long llabs(long long n) { return __builtin_elementwise_abs(n); }
