/* min and max, on the host and in kernels. They are templates, so that a program may define its own.
 * The first parameter of each is no type, which leaves max<T>(a, b) to std::max.
 */
#pragma once

#include "standard.h"

#include "qualifiers.h"

namespace keel {
template <class T> KEEL_MEMBER constexpr T smaller(T a, T b) { return b < a ? b : a; }
template <class T> KEEL_MEMBER constexpr T larger(T a, T b) { return a < b ? b : a; }

/* A NaN loses to a number. */
template <> KEEL_MEMBER constexpr float smaller(float a, float b) { return __builtin_fminf(a, b); }
template <> KEEL_MEMBER constexpr float larger(float a, float b) { return __builtin_fmaxf(a, b); }
template <> KEEL_MEMBER constexpr double smaller(double a, double b) { return __builtin_fmin(a, b); }
template <> KEEL_MEMBER constexpr double larger(double a, double b) { return __builtin_fmax(a, b); }

template <class T>
using if_number = typename keel::enable_if<keel::is_arithmetic<T>::value || keel::is_enum<T>::value>::type;

/* The type of the sum of two numbers. */
template <class Void, class... Operands> struct sum_of {};
template <class First, class Second>
struct sum_of<decltype(if_number<First>(), if_number<Second>(), void(First() + Second())), First, Second> {
    using type = decltype(First() + Second());
};
template <class... Operands> using sum_type = typename sum_of<void, Operands...>::type;
}

#define KEEL_EXTREMES(min, max, First, Second)                                                      \
    template <int = 0> KEEL_MEMBER constexpr keel::sum_type<First, Second> min(First a, Second b) { \
        return keel::smaller<keel::sum_type<First, Second>>(a, b);                                  \
    }                                                                                               \
    template <int = 0> KEEL_MEMBER constexpr keel::sum_type<First, Second> max(First a, Second b) { \
        return keel::larger<keel::sum_type<First, Second>>(a, b);                                   \
    }
#define KEEL_EXTREMES_AMONG(First, Second) \
    KEEL_EXTREMES(min, max, First, First)  \
    KEEL_EXTREMES(min, max, First, Second) \
    KEEL_EXTREMES(min, max, Second, First) \
    KEEL_EXTREMES(min, max, Second, Second)

/* CUDA's overloads. They win over std::max, and take what converts to a number. */
KEEL_EXTREMES_AMONG(int, unsigned)
KEEL_EXTREMES_AMONG(long, unsigned long)
KEEL_EXTREMES_AMONG(long long, unsigned long long)
KEEL_EXTREMES_AMONG(float, double)

/* Any other two numbers. The pack makes these lose to every other template. */
template <int = 0, class... Two> KEEL_MEMBER constexpr keel::sum_type<Two...> min(Two... both) {
    return keel::smaller<keel::sum_type<Two...>>(both...);
}
template <int = 0, class... Two> KEEL_MEMBER constexpr keel::sum_type<Two...> max(Two... both) {
    return keel::larger<keel::sum_type<Two...>>(both...);
}

#ifdef __KEEL_CUDA__
/* HIP lacks these names, and its programs have variables called umin. */
KEEL_EXTREMES(umin, umax, unsigned, unsigned)
KEEL_EXTREMES(llmin, llmax, long long, long long)
KEEL_EXTREMES(ullmin, ullmax, unsigned long long, unsigned long long)
#else
/* HIP's kernels may compare any type that has an order. */
template <class T> static KEEL_DEVICE T min(T a, T b) { return a < b ? a : b; }
template <class T> static KEEL_DEVICE T max(T a, T b) { return a > b ? a : b; }

#endif
