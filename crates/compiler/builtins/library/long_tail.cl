// The operations that libclc implements, for each REAL_BITS. build.rs takes from it what is declared here.

#include "math/real.h"

#define FROM_LIBCLC __attribute__((overloadable))

#define UNARY(name)              \
    FROM_LIBCLC real name(real); \
    MATH(real, name, real x) { return name(x); }

#define BINARY(name)                   \
    FROM_LIBCLC real name(real, real); \
    MATH(real, name, real x, real y) { return name(x, y); }

UNARY(acosh)
UNARY(asinh)
UNARY(atanh)
UNARY(cbrt)
UNARY(cosh)
UNARY(erf)
UNARY(erfc)
UNARY(expm1)
UNARY(lgamma)
UNARY(log1p)
UNARY(sinh)
UNARY(tanh)
BINARY(fmod)
BINARY(remainder)

// libclc is built for a target whose private pointers are mangled without an address space.
real lgamma_r(real, int *) __asm("_Z8lgamma_r" PER_TYPE("f", "d") "Pi");
real remquo(real, real, int *) __asm("_Z6remquo" PER_TYPE("ff", "dd") "Pi");

MATH(real2, lgamma_r, real x)
{
    int sign;
    real logarithm = lgamma_r(x, &sign);
    return (real2)(logarithm, pick(x <= 0 & trunc(x) == x, 0, sign));
}

MATH(real2, remquo, real x, real y)
{
    int quotient;
    real rest = remquo(x, y, &quotient);
    return (real2)(rest, quotient % 128);
}
