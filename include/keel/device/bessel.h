/* Bessel functions. Single precision is computed in double, and rounded. */
#pragma once

#include "maths.h"

#define KEEL_BESSEL(name, operation)                                        \
    KEEL_OPERATION(double, operation, f64, double);                         \
    KEEL_MATHS double name(double x) { return __keel_cuda_##operation(x); } \
    KEEL_MATHS float name##f(float x) { return __keel_cuda_##operation(x); }

KEEL_BESSEL(j0, j0)
KEEL_BESSEL(j1, j1)
KEEL_BESSEL(y0, y0)
KEEL_BESSEL(y1, y1)
KEEL_BESSEL(cyl_bessel_i0, i0)
KEEL_BESSEL(cyl_bessel_i1, i1)

#define KEEL_BESSEL_OF_ORDER(name)                                                       \
    KEEL_OPERATION(double, name, f64, int, double);                                      \
    KEEL_MATHS double name(int order, double x) { return __keel_cuda_##name(order, x); } \
    KEEL_MATHS float name##f(int order, float x) { return __keel_cuda_##name(order, x); }

KEEL_BESSEL_OF_ORDER(jn)
KEEL_BESSEL_OF_ORDER(yn)
