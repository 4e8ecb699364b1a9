/* Arithmetic with a chosen rounding. No option fuses, reorders or approximates it. */
#pragma once

#include "maths.h"

#define KEEL_ROUNDED(T, tag, letter, fma_name, how)                                     \
    KEEL_OPERATION(T, add##how, tag, T, T);                                             \
    KEEL_OPERATION(T, div##how, tag, T, T);                                             \
    KEEL_OPERATION(T, fma##how, tag, T, T, T);                                          \
    KEEL_OPERATION(T, mul##how, tag, T, T);                                             \
    KEEL_OPERATION(T, sqrt##how, tag, T);                                               \
    KEEL_MATHS T __##letter##add##how(T x, T y) { return __keel_cuda_add##how(x, y); }  \
    KEEL_MATHS T __##letter##sub##how(T x, T y) { return __keel_cuda_add##how(x, -y); } \
    KEEL_MATHS T __##letter##mul##how(T x, T y) { return __keel_cuda_mul##how(x, y); }  \
    KEEL_MATHS T __##letter##div##how(T x, T y) { return __keel_cuda_div##how(x, y); }  \
    KEEL_MATHS T __##letter##rcp##how(T x) { return __keel_cuda_div##how(T(1), x); }    \
    KEEL_MATHS T __##letter##sqrt##how(T x) { return __keel_cuda_sqrt##how(x); }        \
    KEEL_MATHS T fma_name##how(T x, T y, T z) { return __keel_cuda_fma##how(x, y, z); }
#define KEEL_ALL_ROUNDED(how)                \
    KEEL_ROUNDED(float, f32, f, __fmaf, how) \
    KEEL_ROUNDED(double, f64, d, __fma, how)

KEEL_ALL_ROUNDED(_rn)
KEEL_ALL_ROUNDED(_rz)
KEEL_ALL_ROUNDED(_ru)
KEEL_ALL_ROUNDED(_rd)

/* No float's result lies so near a tie that rounding the double would miss it. */
KEEL_MATHS float __frsqrt_rn(float x) { return __drcp_rn(__dsqrt_rn(x)); }
