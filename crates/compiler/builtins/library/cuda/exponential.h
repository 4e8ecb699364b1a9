// Exponentials, logarithms and hyperbolic functions.

// Like quarter_expm1, in twice the precision.
HELPER wide wide_quarter_expm1(real x)
{
    x = confine(x, -(FRACTION_BITS + 4) * LN2, (BIAS + 2.25f) * LN2);
    real rounder = ROUNDER + BIAS - 2;
    real rounded = mad(x, LOG2_E, rounder);
    real n = rounded - rounder;
    real power = from_bits(bits_of(rounded) << FRACTION_BITS);
    wide r = ordered_sum(mad(n, -LN2_HEAD, x), n * -LN2_TAIL);
    wide whole = exact_sum(power, -0.25f);
    wide sum = ordered_sum(whole.high, power * r.high);
    real curved = mad(r.high * r.high, exp_curve(r.high, FULL), mad(r.low, r.high, r.low));
    return ordered_sum(sum.high, mad(power, curved, sum.low + whole.low));
}

CUDA(real, expm1, real x) { return unless_tiny(x, 4 * wide_quarter_expm1(x).high); }

#if REAL_BITS == 32
// The polynomial fits (tanh x - x) / x^3 in x^2, up to 5/8. From there on, 1 - 2 / (e^2x + 1) cancels little.
CUDA(real, tanh, real x)
{
    real size = pick(fabs(x) > 10, 10, fabs(x));
    real z = size * size;
    real near = mad(size * z, POLYNOMIAL(z, -0x1.555552p-2f, 0x1.110e2ep-3f, -0x1.b928ep-5f, 0x1.581fa8p-6f,
                                         -0x1.901808p-8f), size);
    real rounded = mad(size, 2 * LOG2_E, ROUNDER + BIAS);
    real r = mad(rounded - (ROUNDER + BIAS), -LN2, 2 * size);
    real sum = mad(mad(mad(exp_curve(r, FULL), r, 1), r, 1), from_bits(bits_of(rounded) << FRACTION_BITS), 1);
    return copysign(pick(size < 0.625f, near, 1 - 2 / sum), x);
}
#else
CUDA(real, tanh, real x)
{
    wide q = wide_quarter_expm1(confine(2 * fabs(x), 0, FRACTION_BITS));
    return unless_tiny(x, copysign(quotient_of_wides(q, wide_sum(q, 0.5)), x));
}
#endif

// The product of the natural logarithm and `log_e`, rounded nearly once.
HELPER real scaled_logarithm(real x, wide log_e)
{
    return with_log_edges(x, narrowed(product_of_wides(log_wide(x), log_e)), FULL);
}

CUDA(real, log2, real x) { return HAS_FMA ? keel_log2(x) : scaled_logarithm(x, WIDE_LOG2_E); }
CUDA(real, log10, real x) { return HAS_FMA ? keel_log10(x) : scaled_logarithm(x, WIDE_LOG10_E); }

#if REAL_BITS == 64
CUDA(real, log, real x)
{
    binade b = binade_of(x, FULL);
    real small = mad(b.exponent, LN2_TAIL, log_excess(b.f, FULL));
    wide large = ordered_sum(b.exponent * LN2_HEAD, b.f);
    return with_log_edges(x, large.high + (large.low + small), FULL);
}

CUDA(real, exp10, real x)
{
    wide ln10 = {0x1.26bb1bbb55516p1, -0x1.f48ad494ea3e9p-53};
    return HAS_FMA ? keel_exp10(x) : exp_wide(wide_product(ln10, x), 1);
}

CUDA(real, sinh, real x)
{
    wide q = wide_quarter_expm1(fabs(x));
    return unless_tiny(x, copysign(2 * (q.high + (q.low + q.high / mad(4, q.high, 1))), x));
}

CUDA(real, cosh, real x)
{
    wide quarter = wide_sum(wide_quarter_expm1(fabs(x)), 0.25);
    real falling = 0.125 / quarter.high;
    return mad(2, quarter.high, mad(quarter.low, 2 - 8 * falling * falling, falling));
}
#endif
