// expm1 and log1p, and the hyperbolic functions and their inverses, which rest on those two.

// (e^x - 1) / 4. It is always finite, and wherever sinh x is infinite, so is twice this.
HELPER real quarter_expm1(real x)
{
    x = confine(x, -(FRACTION_BITS + 4) * LN2, (BIAS + 2.25f) * LN2);
    real rounder = ROUNDER + BIAS - 2, rounded = mad(x, LOG2_E, rounder), n = rounded - rounder;
    real power = from_bits(bits_of(rounded) << FRACTION_BITS);
    wide r = ordered_sum(mad(n, -LN2_HEAD, x), n * -LN2_TAIL);
    return mad(power, mad(r.high * r.high, exp_curve(r.high, FULL), r.low), mad(power, r.high, power - 0.25f));
}

// Returns x itself if it is tiny, for a function that is close to x near zero. This keeps the sign of a zero
// and every bit of a denormal.
HELPER real unless_tiny(real x, real value) { return pick(fabs(x) < two_to_the(-FRACTION_BITS - 2), x, value); }

MATH(real, expm1, real x) { return unless_tiny(x, 4 * quarter_expm1(x)); }

MATH(real, sinh, real x)
{
    real q = quarter_expm1(fabs(x));
    return unless_tiny(x, copysign(2 * (q + q / mad(4, q, 1)), x));
}

MATH(real, cosh, real x)
{
    real quarter = quarter_expm1(fabs(x)) + 0.25f;
    return mad(2, quarter, 0.125f / quarter);
}

MATH(real, tanh, real x)
{
    real q = quarter_expm1(2 * fabs(x));
    return unless_tiny(x, copysign(q / (q + 0.5f), x));
}

MATH(real, log1p, real x)
{
    real sum = 1 + x, lost = (x - (sum - 1)) / sum;
    binade b = binade_of(sum, NATIVE);
    real small = log_excess(b.f, FULL) + mad(b.exponent, LN2_TAIL, lost);
    return unless_tiny(x, with_log_edges(sum, mad(b.exponent, LN2_HEAD, b.f + small), FULL));
}

// log(1 + t + root) for a root that nears t as it grows, and whose square may have overflowed.
HELPER real area(real t, real root)
{
    bool is_huge = t > two_to_the(FRACTION_BITS + 1);
    return keel_log1p(pick(is_huge, t, t + root)) + pick(is_huge, LN2, 0);
}

MATH(real, asinh, real x) { return copysign(area(fabs(x), x * x / (1 + sqrt(mad(x, x, 1)))), x); }
MATH(real, acosh, real x) { return pick(x < 1, NAN, area(x - 1, sqrt((x - 1) * (x + 1)))); }
MATH(real, atanh, real x) { return copysign(keel_log1p(2 * fabs(x) / (1 - fabs(x))) / 2, x); }
