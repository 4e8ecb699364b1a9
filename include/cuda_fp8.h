/* Floats of 8 bits. They can be converted, and have no arithmetic. */
#pragma once

#include "cuda_bf16.h"

#define __CUDA_FP8_TYPES_EXIST__

typedef unsigned char __nv_fp8_storage_t;
typedef unsigned short __nv_fp8x2_storage_t;
typedef unsigned __nv_fp8x4_storage_t;

typedef enum __nv_saturation_t { __NV_NOSAT, __NV_SATFINITE } __nv_saturation_t;
typedef enum __nv_fp8_interpretation_t { __NV_E4M3, __NV_E5M2 } __nv_fp8_interpretation_t;

/* It rounds to nearest even. E4M3 has no infinity, so without saturation an overflow is a NaN. */
KEEL_ANYWHERE __nv_fp8_storage_t __nv_cvt_float_to_fp8(float x, __nv_saturation_t saturation,
                                                       __nv_fp8_interpretation_t kind) {
    const unsigned nan = 0x7F, digits = kind == __NV_E4M3 ? 3 : 2, bias = kind == __NV_E4M3 ? 7 : 15,
                   largest = kind == __NV_E4M3 ? 0x7E : 0x7B, dropped = 23 - digits;
    if (x != x) return nan;
    unsigned bits = __builtin_bit_cast(unsigned, x), size = bits & 0x7FFFFFFF, smallest_normal = (128 - bias) << 23;
    unsigned code = size < smallest_normal ? unsigned(__builtin_rintf(__builtin_fabsf(x) * (1 << (bias - 1 + digits))))
                                           : ((size + (1 << (dropped - 1)) - 1 + (size >> dropped & 1)) >> dropped) -
                                                 ((127 - bias) << digits);
    if (code > largest && saturation == __NV_NOSAT && kind == __NV_E4M3) return nan | (bits >> 31 << 7);
    return (code <= largest ? code : largest + (saturation == __NV_NOSAT)) | bits >> 31 << 7;
}

KEEL_ANYWHERE __half_raw __nv_cvt_fp8_to_halfraw(__nv_fp8_storage_t x, __nv_fp8_interpretation_t kind) {
    if ((x & 0x7F) > (kind == __NV_E4M3 ? 0x7E : 0x7C)) return {keel::canonical_nan};
    if (kind == __NV_E5M2) return {(unsigned short)(x << 8)};
    /* As a half, these bits have a bias that is larger by 8. */
    return __half(256 * float(__ushort_as_half((x & 0x80) << 8 | (x & 0x7F) << 7)));
}

KEEL_ANYWHERE __half2_raw __nv_cvt_fp8x2_to_halfraw2(__nv_fp8x2_storage_t both, __nv_fp8_interpretation_t kind) {
    return {__nv_cvt_fp8_to_halfraw(both, kind).x, __nv_cvt_fp8_to_halfraw(both >> 8, kind).x};
}

#define KEEL_TO_FP8(name, From, value)                                                              \
    KEEL_ANYWHERE __nv_fp8_storage_t __nv_cvt_##name##_to_fp8(From x, __nv_saturation_t saturation, \
                                                              __nv_fp8_interpretation_t kind) {     \
        return __nv_cvt_float_to_fp8(value, saturation, kind);                                      \
    }
#define KEEL_TO_FP8X2(name, From)                                                                           \
    KEEL_ANYWHERE __nv_fp8x2_storage_t __nv_cvt_##name##2_to_fp8x2(From both, __nv_saturation_t saturation, \
                                                                   __nv_fp8_interpretation_t kind) {        \
        return __nv_cvt_##name##_to_fp8({both.x}, saturation, kind) |                                       \
               __nv_cvt_##name##_to_fp8({both.y}, saturation, kind) << 8;                                   \
    }

KEEL_TO_FP8(double, double, keel::sticky(x))
KEEL_TO_FP8(halfraw, __half_raw, __half(x))
KEEL_TO_FP8(bfloat16raw, __nv_bfloat16_raw, __nv_bfloat16(x))
KEEL_TO_FP8X2(float, float2)
KEEL_TO_FP8X2(double, double2)
KEEL_TO_FP8X2(halfraw, __half2_raw)
KEEL_TO_FP8X2(bfloat16raw, __nv_bfloat162_raw)

#define KEEL_FP8(One, Two, Four, kind)                                                                          \
    struct One {                                                                                                \
        __nv_fp8_storage_t __x;                                                                                 \
        One() = default;                                                                                        \
        template <class Type, class = keel::if_scalar<Type>>                                                    \
        KEEL_MEMBER explicit One(Type x) : __x(__nv_cvt_float_to_fp8(keel::sticky(x), __NV_SATFINITE, kind)) {} \
        KEEL_MEMBER explicit One(__half x) : One(float(x)) {}                                                   \
        KEEL_MEMBER explicit One(__nv_bfloat16 x) : One(float(x)) {}                                            \
        KEEL_MEMBER explicit operator __half() const { return __nv_cvt_fp8_to_halfraw(__x, kind); }             \
        KEEL_MEMBER explicit operator float() const { return operator __half(); }                               \
        KEEL_MEMBER explicit operator double() const { return operator float(); }                               \
        KEEL_MEMBER explicit operator __nv_bfloat16() const { return operator float(); }                        \
        KEEL_MEMBER explicit operator bool() const { return __x & 0x7F; }                                       \
        template <class Type, class = keel::if_counting<Type>> KEEL_MEMBER explicit operator Type() const {     \
            return keel::to_integer<Type>(operator float(), keel::rounding::_rz);                               \
        }                                                                                                       \
    };                                                                                                          \
    struct Two {                                                                                                \
        __nv_fp8x2_storage_t __x;                                                                               \
        Two() = default;                                                                                        \
        KEEL_MEMBER explicit Two(float2 v) : __x(One(v.x).__x | One(v.y).__x << 8) {}                           \
        KEEL_MEMBER explicit Two(double2 v) : __x(One(v.x).__x | One(v.y).__x << 8) {}                          \
        KEEL_MEMBER explicit Two(__half2 v) : Two(__half22float2(v)) {}                                         \
        KEEL_MEMBER explicit Two(__nv_bfloat162 v) : Two(__bfloat1622float2(v)) {}                              \
        KEEL_MEMBER explicit operator __half2() const { return __nv_cvt_fp8x2_to_halfraw2(__x, kind); }         \
        KEEL_MEMBER explicit operator float2() const { return __half22float2(operator __half2()); }             \
    };                                                                                                          \
    struct Four {                                                                                               \
        __nv_fp8x4_storage_t __x;                                                                               \
        Four() = default;                                                                                       \
        template <class Pair>                                                                                   \
        KEEL_MEMBER explicit Four(Pair low, Pair high) : __x(Two(low).__x | unsigned(Two(high).__x) << 16) {}   \
        KEEL_MEMBER explicit Four(float4 v) : Four(float2{v.x, v.y}, float2{v.z, v.w}) {}                       \
        KEEL_MEMBER explicit Four(double4 v) : Four(double2{v.x, v.y}, double2{v.z, v.w}) {}                    \
        KEEL_MEMBER explicit operator float4() const {                                                          \
            auto part = [&](int n) { return float(__half(__nv_cvt_fp8_to_halfraw(__x >> 8 * n, kind))); };      \
            return {part(0), part(1), part(2), part(3)};                                                        \
        }                                                                                                       \
    };

KEEL_FP8(__nv_fp8_e4m3, __nv_fp8x2_e4m3, __nv_fp8x4_e4m3, __NV_E4M3)
KEEL_FP8(__nv_fp8_e5m2, __nv_fp8x2_e5m2, __nv_fp8x4_e5m2, __NV_E5M2)
