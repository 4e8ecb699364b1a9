// Functions that take a number's exponent apart or put it back.

HELPER bool has_exponent(real x) { return x != 0 & fabs(x) < INFINITY; }

// The fraction, and the exponent as a real number.
MATH(real2, frexp, real x)
{
    bool is_denormal = fabs(x) < SMALLEST_NORMAL;
    word bits = bits_of(pick(is_denormal, x * two_to_the(FRACTION_BITS), x));
    int exponent = (int)((bits & ~SIGN_BIT) >> FRACTION_BITS) - (BIAS - 1) - is_denormal * FRACTION_BITS;
    real fraction = from_bits(bits & (SIGN_BIT | FRACTION_MASK) | bits_of(0.5f));
    return (real2)(pick(has_exponent(x), fraction, x), pick(has_exponent(x), exponent, 0));
}

MATH(real, logb, real x) { return pick(has_exponent(x), keel_frexp(x).y - 1, pick(x == 0, -INFINITY, fabs(x))); }

// OpenCL C's FP_ILOGB0 is the least int, and its FP_ILOGBNAN the greatest.
MATH(int, ilogb, real x)
{
    int exponent = (int)keel_frexp(x).y - 1;
    return has_exponent(x) ? exponent : x == 0 ? -0x7FFFFFFF - 1 : 0x7FFFFFFF;
}

MATH(real, ldexp, real x, int n)
{
    if (RARELY(n <= -BIAS | n > BIAS)) {
        real2 parts = keel_frexp(x);
        return scale(parts.x, confine(parts.y + n, -BIAS - FRACTION_BITS - 2, BIAS + 2) + BIASED_ROUNDER);
    }
    return x * two_to_the(n);
}
