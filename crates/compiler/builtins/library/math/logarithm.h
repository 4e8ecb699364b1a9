// log, log2 and log10, from x = 2^exponent * (1 + f) with 1 + f between sqrt(1 / 2) and sqrt(2).

typedef struct {
    real exponent, f;
} binade;

HELPER binade binade_of(real x, accuracy wanted)
{
    bool is_denormal = wanted != NATIVE && x < SMALLEST_NORMAL;
    word start = bits_of(0x1.6a09e667f3bcdp-1);
    word moved = bits_of(pick(is_denormal, x * two_to_the(FRACTION_BITS), x)) + (bits_of(1) - start);
    // The biased exponent becomes the lowest bits of a large number, which takes no conversion.
    real large = two_to_the(FRACTION_BITS), biased = from_bits(moved >> FRACTION_BITS | bits_of(large));
    real exponent = biased - pick(is_denormal, large + BIAS + FRACTION_BITS, large + BIAS);
    return (binade){exponent, from_bits((moved & FRACTION_MASK) + start) - 1};
}

// Replaces the logarithm of x where x is not positive and finite.
HELPER real with_log_edges(real x, real logarithm, accuracy wanted)
{
    if (wanted == RELAXED)
        return logarithm;
    bool is_zero = wanted == NATIVE ? x < SMALLEST_NORMAL : x == 0;
    return pick(x < 0, NAN, pick(is_zero, -INFINITY, pick(x < INFINITY, logarithm, x)));
}

// With s = f / (2 + f), log(1 + f) is 2 atanh s. This fits (2 atanh s - 2 s) / s^3 in s^2.
HELPER real atanh_curve(real z)
{
    return PER_TYPE(POLYNOMIAL(z, 0x1.55557ap-1f, 0x1.995eccp-2f, 0x1.31e236p-2f),
                    POLYNOMIAL(z, 0x1.5555555555593p-1, 0x1.999999997f9f8p-2, 0x1.249249422a4dfp-2,
                               0x1.c71c51d7c707dp-3, 0x1.746649b1723f5p-3, 0x1.39a0955427e3bp-3,
                               0x1.2f1181d8a9c57p-3));
}

// log(1 + f) - f. In single precision, a fit of its quotient by f^2 costs less than a division.
HELPER real log_excess(real f, accuracy wanted)
{
    if (REAL_BITS == 64) {
        real s = f / (2 + f), z = s * s, half_square = f * f / 2;
        return mad(s, mad(z, atanh_curve(z), half_square), -half_square);
    }
    if (wanted == COARSE)
        return f * f * POLYNOMIAL(f, -0x1.ff865ap-2f, 0x1.57c3ap-2f, -0x1.14646p-2f, 0x1.6d602cp-3f);
    if (wanted == NATIVE)
        return f * f * POLYNOMIAL(f, -0x1.00011cp-1f, 0x1.553058p-2f, -0x1.fe57a6p-3f, 0x1.a2cc3ep-3f,
                                  -0x1.7cac9cp-3f, 0x1.e9735ep-4f);
    return f * f * POLYNOMIAL(f, -0x1.fffffap-2f, 0x1.5556f4p-2f, -0x1.00049ap-2f, 0x1.98d2cp-3f,
                              -0x1.535d32p-3f, 0x1.31851ep-3f, -0x1.250486p-3f, 0x1.65c754p-4f);
}

HELPER real natural_logarithm(real x, accuracy wanted)
{
    binade b = binade_of(x, wanted);
    return with_log_edges(x, mad(b.exponent, LN2, b.f + log_excess(b.f, wanted)), wanted);
}

// The logarithm in the base for which log e is `log_e`, and log 2 is `head + tail`.
HELPER real logarithm(real x, wide log_e, real head, real tail, accuracy wanted)
{
    binade b = binade_of(x, wanted);
    real excess = log_excess(b.f, wanted);
    if (wanted == COARSE || wanted == NATIVE)
        return with_log_edges(x, mad(b.f + excess, log_e.high, b.exponent * (head + tail)), wanted);
    real small = tail == 0 ? b.f * log_e.low : mad(b.exponent, tail, b.f * log_e.low);
    return with_log_edges(x, mad(b.exponent, head, mad(b.f, log_e.high, mad(excess, log_e.high, small))), wanted);
}

// The natural logarithm of a positive, finite number, with enough spare bits to be multiplied by any
// exponent that gives a finite power.
HELPER wide log_wide(real x)
{
    binade b = binade_of(x, FULL);
    wide divisor = ordered_sum(2, b.f);
    real inverse = 1 / divisor.high, s = b.f * inverse;
    real s_low = mad(-s, divisor.low, residual(b.f, s, divisor.high)) * inverse;
    wide square = exact_product(s, s), sum = ordered_sum(b.exponent * LN2_HEAD, 2 * s);
    real z = square.high, low = mad(b.exponent, LN2_TAIL, mad(2 * s_low, 1 + z, sum.low));
#if REAL_BITS == 32
    return ordered_sum(sum.high, mad(s * z, atanh_curve(z), low));
#else
    // The term in s^3 needs spare bits too. The polynomial fits the rest of the series, over s^5.
    wide cube = wide_product(square, s), third = wide_product(cube, 0x1.5555555555555p-1);
    real p = POLYNOMIAL(z, 0x1.9999999999b33p-2, 0x1.249249245778p-2, 0x1.c71c722def367p-3, 0x1.745ce9b2a1281p-3,
                        0x1.3b1ef5243186cp-3, 0x1.0f7f0e8856d99p-3, 0x1.0e4adc5c5f4d4p-3);
    sum = ordered_sum(sum.high, third.high);
    return ordered_sum(sum.high, mad(cube.high, mad(z, p, 0x1.5555555555555p-55), low + third.low + sum.low));
#endif
}

#define WIDE_LOG2_E ((wide){LOG2_E, PER_TYPE(0x1.4ae0cp-26f, 0x1.777d0ffda0d24p-56)})
#define WIDE_LOG10_E ((wide){0x1.bcb7b1526e50ep-2, PER_TYPE(-0x1.5b235ep-27f, 0x1.95355baaafad3p-57)})

#define LOGARITHMS(prefix, wanted)                                                       \
    MATH(real, prefix##log, real x) { return natural_logarithm(x, wanted); }             \
    MATH(real, prefix##log2, real x) { return logarithm(x, WIDE_LOG2_E, 1, 0, wanted); } \
    MATH(real, prefix##log10, real x) { return logarithm(x, WIDE_LOG10_E, LOG10_2_HEAD, LOG10_2_TAIL, wanted); }

LOGARITHMS(, FULL)
#if REAL_BITS == 32
LOGARITHMS(relaxed_, RELAXED)
LOGARITHMS(coarse_, COARSE)
LOGARITHMS(native_, NATIVE)
#endif
