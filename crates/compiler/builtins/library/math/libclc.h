// The functions that come from libclc. build.rs takes from it whatever is declared here.

#define MANGLED(name) "_Z" name PER_TYPE("f", "d")

real libclc_lgamma_r(real, int *) __asm(MANGLED("8lgamma_r") "Pi");

// The logarithm, and the sign as a real number.
MATH(real2, lgamma_r, real x)
{
    int sign;
    real logarithm = libclc_lgamma_r(x, &sign);
    // Near zero, libclc's reflection underflows.
    if (RARELY(fabs(x) < 0x1p-60f | x == -INFINITY))
        logarithm = fabs(keel_log(fabs(x)));
    return (real2)(logarithm, pick(x <= 0 && trunc(x) == x, 0, sign));
}

MATH(real, lgamma, real x) { return keel_lgamma_r(x).x; }
