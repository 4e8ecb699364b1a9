/* The overloads that <cmath> gives C's maths, for kernels. An integer counts as a double, as it does there. */
#pragma once

#ifndef KEEL_FREESTANDING
#include <limits>
#include <utility>
#endif
#include "../standard.h"

#include "maths.h"

namespace keel {
template <class Result, class First, class Second = First, class Third = First>
using if_numbers = typename keel::enable_if<keel::is_arithmetic<First>::value && keel::is_arithmetic<Second>::value &&
                                                keel::is_arithmetic<Third>::value,
                                            Result>::type;
template <class Result, class T> using if_integer = typename keel::enable_if<keel::is_integral<T>::value, Result>::type;
}

#define KEEL_IN_STD(name) \
    namespace std {       \
    using ::name;         \
    }
#define KEEL_BOTH_IN_STD(name) KEEL_IN_STD(name) KEEL_IN_STD(name##f)

#define KEEL_OF_ONE(name)                                                                                        \
    KEEL_MATHS auto name(float x) -> decltype(name##f(x)) { return name##f(x); }                                 \
    template <class T> KEEL_MATHS keel::if_integer<decltype(name(0.0)), T> name(T x) { return name(double(x)); } \
    KEEL_BOTH_IN_STD(name)

KEEL_OF_ONE(acos)
KEEL_OF_ONE(acosh)
KEEL_OF_ONE(asin)
KEEL_OF_ONE(asinh)
KEEL_OF_ONE(atan)
KEEL_OF_ONE(atanh)
KEEL_OF_ONE(cbrt)
KEEL_OF_ONE(ceil)
KEEL_OF_ONE(cos)
KEEL_OF_ONE(cosh)
KEEL_OF_ONE(erf)
KEEL_OF_ONE(erfc)
KEEL_OF_ONE(exp)
KEEL_OF_ONE(exp2)
KEEL_OF_ONE(expm1)
KEEL_OF_ONE(fabs)
KEEL_OF_ONE(floor)
KEEL_OF_ONE(ilogb)
KEEL_OF_ONE(lgamma)
KEEL_OF_ONE(llrint)
KEEL_OF_ONE(llround)
KEEL_OF_ONE(log)
KEEL_OF_ONE(log10)
KEEL_OF_ONE(log1p)
KEEL_OF_ONE(log2)
KEEL_OF_ONE(logb)
KEEL_OF_ONE(lrint)
KEEL_OF_ONE(lround)
KEEL_OF_ONE(nearbyint)
KEEL_OF_ONE(rint)
KEEL_OF_ONE(round)
KEEL_OF_ONE(sin)
KEEL_OF_ONE(sinh)
KEEL_OF_ONE(sqrt)
KEEL_OF_ONE(tan)
KEEL_OF_ONE(tanh)
KEEL_OF_ONE(tgamma)
KEEL_OF_ONE(trunc)

/* CUDA's pow(float, int) is C++11's, in double precision. HIP's is the older one. */
#ifdef __KEEL_CUDA__
KEEL_MATHS double pow(float x, int n) { return powi(x, n); }
#else
KEEL_MATHS float pow(float x, int n) { return powif(x, n); }
#endif
KEEL_MATHS double pow(double x, int n) { return powi(x, n); }
KEEL_MATHS _Float16 pow(_Float16 x, int n) { return powif(x, n); }

#define KEEL_OF_TWO(name)                                                                                             \
    KEEL_MATHS float name(float x, float y) { return name##f(x, y); }                                                 \
    template <class First, class Second> KEEL_MATHS keel::if_numbers<double, First, Second> name(First x, Second y) { \
        return name(double(x), double(y));                                                                            \
    }                                                                                                                 \
    KEEL_BOTH_IN_STD(name)

KEEL_OF_TWO(atan2)
KEEL_OF_TWO(copysign)
KEEL_OF_TWO(fdim)
KEEL_OF_TWO(fmax)
KEEL_OF_TWO(fmin)
KEEL_OF_TWO(fmod)
KEEL_OF_TWO(hypot)
KEEL_OF_TWO(nextafter)
KEEL_OF_TWO(pow)
KEEL_OF_TWO(remainder)

#define KEEL_WITH_SECOND(name, ForFloat, ForDouble)                                         \
    KEEL_MATHS float name(float x, ForFloat second) { return name##f(x, second); }          \
    template <class T> KEEL_MATHS keel::if_integer<double, T> name(T x, ForDouble second) { \
        return name(double(x), second);                                                     \
    }                                                                                       \
    KEEL_BOTH_IN_STD(name)

KEEL_WITH_SECOND(frexp, int *, int *)
KEEL_WITH_SECOND(ldexp, int, int)
KEEL_WITH_SECOND(modf, float *, double *)
KEEL_WITH_SECOND(scalbln, long, long)
KEEL_WITH_SECOND(scalbn, int, int)

KEEL_MATHS float fma(float x, float y, float z) { return fmaf(x, y, z); }
KEEL_MATHS _Float16 fma(_Float16 x, _Float16 y, _Float16 z) { return __builtin_fmaf16(x, y, z); }
template <class First, class Second, class Third>
KEEL_MATHS keel::if_numbers<double, First, Second, Third> fma(First x, Second y, Third z) {
    return fma(double(x), double(y), double(z));
}
KEEL_BOTH_IN_STD(fma)

KEEL_MATHS float remquo(float x, float y, int *quotient) { return remquof(x, y, quotient); }
template <class First, class Second>
KEEL_MATHS keel::if_numbers<double, First, Second> remquo(First x, Second y, int *quotient) {
    return remquo(double(x), double(y), quotient);
}
KEEL_BOTH_IN_STD(remquo)

KEEL_MATHS float abs(float x) { return fabsf(x); }
KEEL_MATHS double abs(double x) { return fabs(x); }
KEEL_MATHS long abs(long n) { return labs(n); }
KEEL_MATHS long long abs(long long n) { return llabs(n); }
KEEL_IN_STD(abs)
KEEL_IN_STD(labs)
KEEL_IN_STD(llabs)
KEEL_BOTH_IN_STD(nan)

#define KEEL_CLASSIFYING(Result, name, value)                                                       \
    KEEL_MATHS Result name(float x) { return value; }                                               \
    KEEL_MATHS Result name(double x) { return value; }                                              \
    template <class T> KEEL_MATHS keel::if_integer<Result, T> name(T x) { return name(double(x)); } \
    KEEL_IN_STD(name)

#ifdef FP_NAN
KEEL_CLASSIFYING(int, fpclassify, __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x))
#endif
KEEL_CLASSIFYING(bool, isfinite, __builtin_isfinite(x))
KEEL_CLASSIFYING(bool, isinf, __builtin_isinf(x))
KEEL_CLASSIFYING(bool, isnan, __builtin_isnan(x))
KEEL_CLASSIFYING(bool, isnormal, __builtin_isnormal(x))
KEEL_CLASSIFYING(bool, signbit, __builtin_signbit(x))

#define KEEL_COMPARING(name)                                                                                        \
    KEEL_MATHS bool name(float x, float y) { return __builtin_##name(x, y); }                                       \
    KEEL_MATHS bool name(double x, double y) { return __builtin_##name(x, y); }                                     \
    template <class First, class Second> KEEL_MATHS keel::if_numbers<bool, First, Second> name(First x, Second y) { \
        return name(double(x), double(y));                                                                          \
    }                                                                                                               \
    KEEL_IN_STD(name)

KEEL_COMPARING(isgreater)
KEEL_COMPARING(isgreaterequal)
KEEL_COMPARING(isless)
KEEL_COMPARING(islessequal)
KEEL_COMPARING(islessgreater)
KEEL_COMPARING(isunordered)
