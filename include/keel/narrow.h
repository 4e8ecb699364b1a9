/* What half and bfloat16 share. A format has `nearest` and `widened`, between its bits and a float, `fma`, and
 * `computed`, which is `nearest` for a result of arithmetic. Each makes every NaN into CUDA's canonical one.
 * A float has more than twice their bits, so rounding one of its results again does no harm.
 */
#pragma once

#ifndef KEEL_FREESTANDING
#include <math.h>
#endif

#include "runtime.h"

namespace keel {
/* Cuts a double to a float whose last bit says whether anything was lost. That can be rounded again. */
KEEL_ANYWHERE float sticky(double x) {
    float near = x;
    unsigned bits = __builtin_bit_cast(unsigned, near);
    return near == x || x != x ? near
                               : __builtin_bit_cast(float, (bits - (__builtin_fabs(near) > __builtin_fabs(x))) | 1);
}

KEEL_ANYWHERE float sticky(float x) { return x; }

template <class Integer, class = typename keel::enable_if<keel::is_integral<Integer>::value>::type>
KEEL_ANYWHERE float sticky(Integer x) {
    bool is_negative = double(x) < 0;
    unsigned long long size = is_negative ? -(unsigned long long)x : x;
    if (sizeof x == 8 && size >> 53) size = (size & -2048) | (size & 2047 ? 2048 : 0);
    return sizeof x < 4 ? x : sticky(is_negative ? -(double)size : (double)size);
}

constexpr unsigned short canonical_nan = 0x7FFF;

enum class rounding { _rn, _rz, _ru, _rd };

template <class Narrow> KEEL_ANYWHERE Narrow with_bits(unsigned short bits) { return __builtin_bit_cast(Narrow, bits); }

template <class Narrow> KEEL_ANYWHERE Narrow rounded(float x, rounding how) {
    Narrow near = x;
    float size = __builtin_fabsf(x), got = __builtin_fabsf(near);
    bool goes_out = how == (x < 0 ? rounding::_rd : rounding::_ru);
    return how == rounding::_rn ? near : with_bits<Narrow>(near.__x + (goes_out ? got < size : -(got > size)));
}

/* It saturates. A NaN gives zero, or in 64 bits the top bit alone. */
template <class Integer> KEEL_ANYWHERE Integer to_integer(float x, rounding how) {
    constexpr int digits = 8 * sizeof(Integer) - (Integer(-1) < 0);
    constexpr Integer most = ~0ull >> (64 - digits), least = Integer(~most);
    if (x != x) return sizeof(Integer) == 8 ? Integer(1ull << 63) : 0;
    x = how == rounding::_rn   ? __builtin_rintf(x)
        : how == rounding::_ru ? __builtin_ceilf(x)
        : how == rounding::_rd ? __builtin_floorf(x)
                               : x;
    return x <= float(least) ? least : x >= float(most) ? most : Integer(x);
}

template <class Type>
using if_counting = typename keel::enable_if<keel::is_integral<Type>::value && !keel::is_same<Type, bool>::value>::type;

template <class Narrow> KEEL_ANYWHERE Narrow computed(float x) {
    return with_bits<Narrow>(Narrow::__format::computed(x));
}

/* A NaN and a negative zero become zero. */
KEEL_ANYWHERE float within_unit(float x) { return x > 0 ? (x < 1 ? x : 1) : 0; }

/* Bits as an integer with the numbers' order, in which a negative zero is below a positive one. */
template <class Narrow> KEEL_ANYWHERE short rank(Narrow x) { return x.__x & 0x8000 ? x.__x ^ 0x7FFF : x.__x; }

/* `a` if it wins, or else `b`. A NaN loses to a number, unless `keeps_nan`. */
template <class Narrow> KEEL_ANYWHERE Narrow winner(Narrow a, Narrow b, bool a_wins, bool keeps_nan) {
    bool a_is_nan = a != a;
    bool b_is_nan = b != b;
    bool gives_nan = keeps_nan ? a_is_nan || b_is_nan : a_is_nan && b_is_nan;
    return with_bits<Narrow>(gives_nan ? canonical_nan : b_is_nan || (a_wins && !a_is_nan) ? a.__x : b.__x);
}

/* The functions of floats that --use_fast_math would make too coarse even for these types. */
#ifdef __KEEL_FAST_MATH__
#define KEEL_EXACT(name)                                                      \
    static __host__ inline float exact_##name(float x) { return name##f(x); } \
    static KEEL_DEVICE float exact_##name(float x) { return __keel_cuda_##name(x); }
#else
#define KEEL_EXACT(name) \
    KEEL_ANYWHERE float exact_##name(float x) { return name##f(x); }
#endif
KEEL_EXACT(cos)
KEEL_EXACT(log)
KEEL_EXACT(log10)
KEEL_EXACT(log2)
KEEL_EXACT(sin)

/* Operators are templates, so that a program's own win, and a mix with a float is done in float. */
template <class Narrow> struct narrow_scalar {};
template <class Pair> struct narrow_pair {};
template <class Narrow> using scalar_of = typename narrow_scalar<Narrow>::type;
template <class Pair> using pair_of = typename narrow_pair<Pair>::type;
}

#define KEEL_NARROW_OPERATOR(op)                                                                            \
    template <class Narrow> KEEL_ANYWHERE keel::scalar_of<Narrow> operator op(Narrow a, Narrow b) {         \
        return keel::computed<Narrow>(float(a) op float(b));                                                \
    }                                                                                                       \
    template <class Pair> KEEL_ANYWHERE keel::pair_of<Pair> operator op(Pair a, Pair b) {                   \
        return {a.x op b.x, a.y op b.y};                                                                    \
    }                                                                                                       \
    template <class Narrow> KEEL_ANYWHERE Narrow &operator op## = (Narrow & a, keel::scalar_of<Narrow> b) { \
        return a = a op b;                                                                                  \
    }                                                                                                       \
    template <class Pair> KEEL_ANYWHERE Pair &operator op## = (Pair & a, keel::pair_of<Pair> b) { return a = a op b; }

KEEL_NARROW_OPERATOR(+)
KEEL_NARROW_OPERATOR(-)
KEEL_NARROW_OPERATOR(*)
KEEL_NARROW_OPERATOR(/)

template <class Narrow> KEEL_ANYWHERE keel::scalar_of<Narrow> operator-(Narrow a) {
    return keel::with_bits<Narrow>(a.__x ^ 0x8000);
}
template <class Pair> KEEL_ANYWHERE keel::pair_of<Pair> operator-(Pair a) { return {-a.x, -a.y}; }
template <class Narrow> KEEL_ANYWHERE keel::scalar_of<Narrow> &operator++(Narrow &a) { return a += 1; }
template <class Narrow> KEEL_ANYWHERE keel::scalar_of<Narrow> &operator--(Narrow &a) { return a -= 1; }
template <class Narrow> KEEL_ANYWHERE keel::scalar_of<Narrow> operator++(Narrow &a, int) {
    Narrow old = a;
    return ++a, old;
}
template <class Narrow> KEEL_ANYWHERE keel::scalar_of<Narrow> operator--(Narrow &a, int) {
    Narrow old = a;
    return --a, old;
}

/* A comparison of pairs holds if it does for both halves. */
#define KEEL_PAIR_COMPARISON(op)                                                                            \
    template <class Pair, keel::pair_of<Pair> * = nullptr> KEEL_ANYWHERE bool operator op(Pair a, Pair b) { \
        return a.x op b.x && a.y op b.y;                                                                    \
    }

KEEL_PAIR_COMPARISON(==)
KEEL_PAIR_COMPARISON(<)
KEEL_PAIR_COMPARISON(<=)
KEEL_PAIR_COMPARISON(>)
KEEL_PAIR_COMPARISON(>=)
#ifdef __KEEL_CUDA__
KEEL_PAIR_COMPARISON(!=)
#else
/* In HIP, one half that differs is enough. */
template <class Pair, keel::pair_of<Pair> * = nullptr> KEEL_ANYWHERE bool operator!=(Pair a, Pair b) {
    return !(a == b);
}
#endif

#define KEEL_NARROW_TYPES(Narrow, Pair, Format)                                                             \
    struct Narrow##_raw {                                                                                   \
        unsigned short x;                                                                                   \
    };                                                                                                      \
    struct Pair##_raw {                                                                                     \
        unsigned short x, y;                                                                                \
    };                                                                                                      \
    struct Narrow;                                                                                          \
    template <> struct keel::narrow_scalar<Narrow> {                                                        \
        using type = Narrow;                                                                                \
    };                                                                                                      \
    struct Narrow {                                                                                         \
        using __format = Format;                                                                            \
        unsigned short __x;                                                                                 \
        Narrow() = default;                                                                                 \
        KEEL_MEMBER constexpr Narrow(Narrow##_raw raw) : __x(raw.x) {}                                      \
        template <class Type, class = keel::if_scalar<Type>>                                                \
        KEEL_MEMBER Narrow(Type x) : __x(Format::nearest(keel::sticky(x))) {}                               \
        template <class Type, class = typename keel::narrow_scalar<Type>::type, class = void>               \
        KEEL_MEMBER explicit Narrow(Type other) : Narrow(float(other)) {}                                   \
        template <class Type, class = keel::if_scalar<Type>> KEEL_MEMBER void operator=(Type x) volatile {  \
            __x = Narrow(x).__x;                                                                            \
        }                                                                                                   \
        template <class = void> KEEL_MEMBER void operator=(Narrow other) volatile { __x = other.__x; }      \
        template <class Type, class = keel::if_scalar<Type>> KEEL_MEMBER Narrow &operator=(Type x) {        \
            return *this = Narrow(x);                                                                       \
        }                                                                                                   \
        KEEL_MEMBER operator float() const { return Format::widened(__x); }                                 \
        KEEL_MEMBER operator float() const volatile { return Format::widened(__x); }                        \
        KEEL_MEMBER operator Narrow##_raw() const volatile { return {__x}; }                                \
        KEEL_MEMBER operator Narrow##_raw() const { return {__x}; }                                         \
        template <class Type, class = keel::if_counting<Type>> KEEL_MEMBER explicit operator Type() const { \
            return keel::to_integer<Type>(Format::widened(__x), keel::rounding::_rz);                       \
        }                                                                                                   \
    };                                                                                                      \
    struct __align__(4) Pair {                                                                              \
        Narrow x, y;                                                                                        \
        Pair() = default;                                                                                   \
        KEEL_MEMBER constexpr Pair(Narrow x, Narrow y) : x(x), y(y) {}                                      \
        KEEL_MEMBER constexpr explicit Pair(Narrow both) : x(both), y(both) {}                              \
        KEEL_MEMBER constexpr Pair(Pair##_raw raw) : x(Narrow##_raw{raw.x}), y(Narrow##_raw{raw.y}) {}      \
        KEEL_MEMBER operator Pair##_raw() const { return {x.__x, y.__x}; }                                  \
    };                                                                                                      \
    template <> struct keel::narrow_pair<Pair> {                                                            \
        using type = Pair;                                                                                  \
    };

#define KEEL_NARROW_INTEGER(Narrow, stem, how, name, Integer)               \
    KEEL_ANYWHERE Integer __##stem##2##name##how(Narrow x) {                \
        return keel::to_integer<Integer>(x, keel::rounding::how);           \
    }                                                                       \
    KEEL_ANYWHERE Narrow __##name##2##stem##how(Integer x) {                \
        return keel::rounded<Narrow>(keel::sticky(x), keel::rounding::how); \
    }
#define KEEL_NARROW_ROUNDING(Narrow, stem, how)                                                                 \
    KEEL_ANYWHERE Narrow __float2##stem##how(float x) { return keel::rounded<Narrow>(x, keel::rounding::how); } \
    KEEL_NARROW_INTEGER(Narrow, stem, how, short, short)                                                        \
    KEEL_NARROW_INTEGER(Narrow, stem, how, ushort, unsigned short)                                              \
    KEEL_NARROW_INTEGER(Narrow, stem, how, int, int)                                                            \
    KEEL_NARROW_INTEGER(Narrow, stem, how, uint, unsigned)                                                      \
    KEEL_NARROW_INTEGER(Narrow, stem, how, ll, long long)                                                       \
    KEEL_NARROW_INTEGER(Narrow, stem, how, ull, unsigned long long)

#define KEEL_NARROW_CONVERSIONS(Narrow, Pair, stem)                                                        \
    KEEL_NARROW_ROUNDING(Narrow, stem, _rn)                                                                \
    KEEL_NARROW_ROUNDING(Narrow, stem, _rz)                                                                \
    KEEL_NARROW_ROUNDING(Narrow, stem, _ru)                                                                \
    KEEL_NARROW_ROUNDING(Narrow, stem, _rd)                                                                \
    KEEL_ANYWHERE Narrow __float2##stem(float x) { return x; }                                             \
    KEEL_ANYWHERE Narrow __double2##stem(double x) { return x; }                                           \
    KEEL_ANYWHERE float __##stem##2float(Narrow x) { return x; }                                           \
    KEEL_ANYWHERE short __##stem##_as_short(Narrow x) { return x.__x; }                                    \
    KEEL_ANYWHERE unsigned short __##stem##_as_ushort(Narrow x) { return x.__x; }                          \
    KEEL_ANYWHERE Narrow __short_as_##stem(short bits) { return keel::with_bits<Narrow>(bits); }           \
    KEEL_ANYWHERE Narrow __ushort_as_##stem(unsigned short bits) { return keel::with_bits<Narrow>(bits); } \
    KEEL_ANYWHERE Pair make_##stem##2(Narrow x, Narrow y) { return {x, y}; }                               \
    KEEL_ANYWHERE Pair __halves2##stem##2(Narrow x, Narrow y) { return {x, y}; }                           \
    KEEL_ANYWHERE Pair __##stem##2##stem##2(Narrow x) { return {x, x}; }                                   \
    KEEL_ANYWHERE Pair __float2##stem##2_rn(float x) { return {x, x}; }                                    \
    KEEL_ANYWHERE Pair __floats2##stem##2_rn(float x, float y) { return {x, y}; }                          \
    KEEL_ANYWHERE Pair __float22##stem##2_rn(float2 v) { return {v.x, v.y}; }                              \
    KEEL_ANYWHERE float2 __##stem##22float2(Pair v) { return {v.x, v.y}; }                                 \
    KEEL_ANYWHERE float __low2float(Pair v) { return v.x; }                                                \
    KEEL_ANYWHERE float __high2float(Pair v) { return v.y; }                                               \
    KEEL_ANYWHERE Narrow __low2##stem(Pair v) { return v.x; }                                              \
    KEEL_ANYWHERE Narrow __high2##stem(Pair v) { return v.y; }                                             \
    KEEL_ANYWHERE Pair __low2##stem##2(Pair v) { return {v.x, v.x}; }                                      \
    KEEL_ANYWHERE Pair __high2##stem##2(Pair v) { return {v.y, v.y}; }                                     \
    KEEL_ANYWHERE Pair __lows2##stem##2(Pair a, Pair b) { return {a.x, b.x}; }                             \
    KEEL_ANYWHERE Pair __highs2##stem##2(Pair a, Pair b) { return {a.y, b.y}; }                            \
    KEEL_ANYWHERE Pair __lowhigh2highlow(Pair v) { return {v.y, v.x}; }

#define KEEL_NARROW_1(Narrow, Pair, name, pair_name, value) \
    KEEL_ANYWHERE Narrow name(Narrow a) { return value; }   \
    KEEL_ANYWHERE Pair pair_name(Pair a) { return {name(a.x), name(a.y)}; }
#define KEEL_NARROW_2(Narrow, Pair, name, suffix, value)                    \
    KEEL_ANYWHERE Narrow name##suffix(Narrow a, Narrow b) { return value; } \
    KEEL_ANYWHERE Pair name##2##suffix(Pair a, Pair b) { return {name##suffix(a.x, b.x), name##suffix(a.y, b.y)}; }
#define KEEL_NARROW_3(Narrow, Pair, name, suffix, value)                              \
    KEEL_ANYWHERE Narrow name##suffix(Narrow a, Narrow b, Narrow c) { return value; } \
    KEEL_ANYWHERE Pair name##2##suffix(Pair a, Pair b, Pair c) {                      \
        return {name##suffix(a.x, b.x, c.x), name##suffix(a.y, b.y, c.y)};            \
    }
#define KEEL_NARROW_BASIC(Narrow, Pair, name, op)  \
    KEEL_NARROW_2(Narrow, Pair, name, , a op b)    \
    KEEL_NARROW_2(Narrow, Pair, name, _rn, a op b) \
    KEEL_NARROW_2(Narrow, Pair, name, _sat, keel::within_unit(a op b))
#define KEEL_NARROW_TEST(Narrow, Pair, name, truth)                                                        \
    KEEL_ANYWHERE bool __h##name(Narrow a, Narrow b) { return truth; }                                     \
    KEEL_ANYWHERE Pair __h##name##2(Pair a, Pair b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; } \
    KEEL_ANYWHERE unsigned __h##name##2_mask(Pair a, Pair b) {                                             \
        return (__h##name(a.x, b.x) ? 0xFFFFu : 0) | (__h##name(a.y, b.y) ? 0xFFFF0000 : 0);               \
    }                                                                                                      \
    KEEL_ANYWHERE bool __hb##name##2(Pair a, Pair b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }
#define KEEL_NARROW_ORDER(Narrow, Pair, name, op)                    \
    KEEL_NARROW_TEST(Narrow, Pair, name, a == a && b == b && a op b) \
    KEEL_NARROW_TEST(Narrow, Pair, name##u, a != a || b != b || a op b)
#define KEEL_NARROW_MATHS(Narrow, Pair, name) KEEL_NARROW_1(Narrow, Pair, h##name, h2##name, name##f(a))

#define KEEL_NARROW_ARITHMETIC(Narrow, Pair, Format)                                                   \
    KEEL_NARROW_BASIC(Narrow, Pair, __hadd, +)                                                         \
    KEEL_NARROW_BASIC(Narrow, Pair, __hsub, -)                                                         \
    KEEL_NARROW_BASIC(Narrow, Pair, __hmul, *)                                                         \
    KEEL_NARROW_2(Narrow, Pair, __hdiv, , a / b)                                                       \
    KEEL_ANYWHERE Pair __h2div(Pair a, Pair b) { return a / b; }                                       \
    KEEL_NARROW_2(Narrow, Pair, __hmax, , keel::winner(a, b, keel::rank(a) > keel::rank(b), false))    \
    KEEL_NARROW_2(Narrow, Pair, __hmin, , keel::winner(a, b, keel::rank(a) < keel::rank(b), false))    \
    KEEL_NARROW_2(Narrow, Pair, __hmax, _nan, keel::winner(a, b, keel::rank(a) > keel::rank(b), true)) \
    KEEL_NARROW_2(Narrow, Pair, __hmin, _nan, keel::winner(a, b, keel::rank(a) < keel::rank(b), true)) \
    KEEL_NARROW_3(Narrow, Pair, __hfma, , keel::with_bits<Narrow>(Format::fma(a.__x, b.__x, c.__x)))   \
    KEEL_NARROW_3(Narrow, Pair, __hfma, _sat, keel::within_unit(__hfma(a, b, c)))                      \
    KEEL_NARROW_3(Narrow, Pair, __hfma, _relu, __hmax_nan(__hfma(a, b, c), Narrow(0)))                 \
    KEEL_NARROW_1(Narrow, Pair, __hneg, __hneg2, -a)                                                   \
    KEEL_NARROW_1(Narrow, Pair, __habs, __habs2, keel::with_bits<Narrow>(a.__x & 0x7FFF))              \
    KEEL_NARROW_ORDER(Narrow, Pair, eq, ==)                                                            \
    KEEL_NARROW_ORDER(Narrow, Pair, ne, !=)                                                            \
    KEEL_NARROW_ORDER(Narrow, Pair, lt, <)                                                             \
    KEEL_NARROW_ORDER(Narrow, Pair, le, <=)                                                            \
    KEEL_NARROW_ORDER(Narrow, Pair, gt, >)                                                             \
    KEEL_NARROW_ORDER(Narrow, Pair, ge, >=)                                                            \
    KEEL_ANYWHERE bool __hisnan(Narrow a) { return a != a; }                                           \
    KEEL_ANYWHERE Pair __hisnan2(Pair a) { return {__hisnan(a.x), __hisnan(a.y)}; }                    \
    KEEL_ANYWHERE int __hisinf(Narrow a) { return __builtin_isinf(float(a)) ? (a < 0 ? -1 : 1) : 0; }  \
    KEEL_NARROW_MATHS(Narrow, Pair, ceil)                                                              \
    KEEL_NARROW_MATHS(Narrow, Pair, floor)                                                             \
    KEEL_NARROW_MATHS(Narrow, Pair, rint)                                                              \
    KEEL_NARROW_MATHS(Narrow, Pair, trunc)                                                             \
    KEEL_NARROW_1(Narrow, Pair, hsin, h2sin, keel::exact_sin(a))                                       \
    KEEL_NARROW_1(Narrow, Pair, hcos, h2cos, keel::exact_cos(a))                                       \
    KEEL_NARROW_MATHS(Narrow, Pair, tanh)                                                              \
    KEEL_NARROW_MATHS(Narrow, Pair, sqrt)                                                              \
    KEEL_NARROW_MATHS(Narrow, Pair, exp)                                                               \
    KEEL_NARROW_MATHS(Narrow, Pair, exp2)                                                              \
    KEEL_NARROW_MATHS(Narrow, Pair, exp10)                                                             \
    KEEL_NARROW_1(Narrow, Pair, hlog, h2log, keel::exact_log(a))                                       \
    KEEL_NARROW_1(Narrow, Pair, hlog2, h2log2, keel::exact_log2(a))                                    \
    KEEL_NARROW_1(Narrow, Pair, hlog10, h2log10, keel::exact_log10(a))                                 \
    KEEL_NARROW_1(Narrow, Pair, hrcp, h2rcp, 1 / float(a))                                             \
    KEEL_NARROW_1(Narrow, Pair, hrsqrt, h2rsqrt, 1 / sqrtf(a))

#ifdef KEEL_KERNEL_LANGUAGE
#define KEEL_NARROW_ATOMIC(Type, Bits)                                                                          \
    template <class = void> KEEL_DEVICE Type atomicAdd(Type *at, Type value) {                                  \
        for (Bits old = __atomic_load_n((Bits *)at, __ATOMIC_RELAXED), seen;; old = seen) {                     \
            seen = atomicCAS((Bits *)at, old, __builtin_bit_cast(Bits, __builtin_bit_cast(Type, old) + value)); \
            if (seen == old) return __builtin_bit_cast(Type, old);                                              \
        }                                                                                                       \
    }
#else
#define KEEL_NARROW_ATOMIC(Type, Bits)
#endif

#define KEEL_NARROW(Narrow, Pair, stem, Format)  \
    KEEL_NARROW_TYPES(Narrow, Pair, Format)      \
    KEEL_NARROW_CONVERSIONS(Narrow, Pair, stem)  \
    KEEL_NARROW_ARITHMETIC(Narrow, Pair, Format) \
    KEEL_NARROW_ATOMIC(Narrow, unsigned short)   \
    KEEL_NARROW_ATOMIC(Pair, unsigned)
