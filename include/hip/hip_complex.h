/* Complex numbers, as pairs. */
#pragma once

#ifndef KEEL_FREESTANDING
#include <math.h>
#endif

#include "hip_vector_types.h"

#define KEEL_COMPLEX(C, Pair, T, f)                                                                         \
    typedef Pair C;                                                                                         \
    KEEL_ANYWHERE C make_##C(T real, T imaginary) { return make_##Pair(real, imaginary); }                  \
    KEEL_ANYWHERE T hipCreal##f(C z) { return z.x; }                                                        \
    KEEL_ANYWHERE T hipCimag##f(C z) { return z.y; }                                                        \
    KEEL_ANYWHERE T hipCabs##f(C z) { return hypot##f(z.x, z.y); }                                          \
    KEEL_ANYWHERE T hipCsqabs##f(C z) { return z.x * z.x + z.y * z.y; }                                     \
    KEEL_ANYWHERE C hipConj##f(C z) { return make_##C(z.x, -z.y); }                                         \
    KEEL_ANYWHERE C hipCadd##f(C a, C b) { return make_##C(a.x + b.x, a.y + b.y); }                         \
    KEEL_ANYWHERE C hipCsub##f(C a, C b) { return make_##C(a.x - b.x, a.y - b.y); }                         \
    KEEL_ANYWHERE C hipCmul##f(C a, C b) { return make_##C(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); } \
    KEEL_ANYWHERE C hipCfma##f(C a, C b, C c) { return hipCadd##f(hipCmul##f(a, b), c); }                   \
    KEEL_ANYWHERE C hipCdiv##f(C a, C b) {                                                                  \
        T scale = fabs##f(b.x) + fabs##f(b.y), x = b.x / scale, y = b.y / scale, size = b.x * x + b.y * y;  \
        return make_##C((a.x * x + a.y * y) / size, (a.y * x - a.x * y) / size);                            \
    }

KEEL_COMPLEX(hipFloatComplex, float2, float, f)
KEEL_COMPLEX(hipDoubleComplex, double2, double, )

typedef hipFloatComplex hipComplex;
KEEL_ANYWHERE hipComplex make_hipComplex(float real, float imaginary) { return make_float2(real, imaginary); }
KEEL_ANYWHERE hipFloatComplex hipComplexDoubleToFloat(hipDoubleComplex z) { return make_float2(z.x, z.y); }
KEEL_ANYWHERE hipDoubleComplex hipComplexFloatToDouble(hipFloatComplex z) { return make_double2(z.x, z.y); }
