// The functions that come from libclc. build.rs takes from it whatever is declared here.

#define MANGLED(name) "_Z" name PER_TYPE("f", "d")

real libclc_erf(real) __asm(MANGLED("3erf"));
real libclc_erfc(real) __asm(MANGLED("4erfc"));
real libclc_lgamma_r(real, int *) __asm(MANGLED("8lgamma_r") "Pi");

// libclc loses the sign of a zero.
MATH(real, erf, real x) { return copysign(libclc_erf(x), x); }

MATH(real, erfc, real x)
{
    // In single precision libclc flushes denormal results. There the asymptotic series is short.
    if (REAL_BITS == 32 && RARELY(x > 9 && x < 11)) {
        real series = POLYNOMIAL(1 / (x * x), 1, -0.5f, 0.75f, -1.875f, 6.5625f);
        return exp_wide(exact_product(-x, x), series * 0x1.20dd76p-1f / x);
    }
    return libclc_erfc(x);
}

// The logarithm, and the sign as a real number.
MATH(real2, lgamma_r, real x)
{
    int sign;
    real logarithm = libclc_lgamma_r(x, &sign);
    return (real2)(logarithm, pick(x <= 0 && trunc(x) == x, 0, sign));
}

MATH(real, lgamma, real x) { return keel_lgamma_r(x).x; }
