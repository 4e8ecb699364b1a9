/* In CUDA, the functions beyond C's library keep a float in single precision too. */
#pragma once

#include "../device/bessel.h"
#include "../device/maths.h"
#ifndef KEEL_FREESTANDING
#include "../host/maths.h"
#endif

namespace keel {
/* Nothing converts to this parameter, so every other type still gets the function in double precision. */
template <class T> using if_float = typename keel::enable_if<keel::is_same<T, float>::value, float>::type;
}

#define KEEL_FOR_FLOAT(name) \
    template <int = 0, class T> KEEL_MEMBER keel::if_float<T> name(T x) { return name##f(x); }

KEEL_FOR_FLOAT(cospi)
KEEL_FOR_FLOAT(erfcinv)
KEEL_FOR_FLOAT(erfcx)
KEEL_FOR_FLOAT(erfinv)
KEEL_FOR_FLOAT(exp10)
KEEL_FOR_FLOAT(j0)
KEEL_FOR_FLOAT(j1)
KEEL_FOR_FLOAT(normcdf)
KEEL_FOR_FLOAT(normcdfinv)
KEEL_FOR_FLOAT(rcbrt)
KEEL_FOR_FLOAT(rsqrt)
KEEL_FOR_FLOAT(sinpi)
KEEL_FOR_FLOAT(y0)
KEEL_FOR_FLOAT(y1)

template <int = 0, class T> KEEL_DEVICE keel::if_float<T> cyl_bessel_i0(T x) { return cyl_bessel_i0f(x); }
template <int = 0, class T> KEEL_DEVICE keel::if_float<T> cyl_bessel_i1(T x) { return cyl_bessel_i1f(x); }
template <int = 0, class T> KEEL_MEMBER keel::if_float<T> jn(int order, T x) { return jnf(order, x); }
template <int = 0, class T> KEEL_MEMBER keel::if_float<T> yn(int order, T x) { return ynf(order, x); }
template <int = 0> KEEL_MEMBER void sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
template <int = 0> KEEL_MEMBER void sincospi(float x, float *sine, float *cosine) { sincospif(x, sine, cosine); }
