// exp, exp2 and exp10, as 2^n * e^r with r within ln 2 / 2.

// Like ROUNDER, but the sum's lowest bits hold the integer plus twice the exponent's bias.
#define BIASED_ROUNDER (ROUNDER + 2 * BIAS)

// x * 2^n, given n + BIASED_ROUNDER. Two factors reach the denormals and infinity with one rounding.
HELPER real scale(real x, real rounded)
{
    word both = bits_of(rounded), first = both >> 1;
    return x * from_bits(first << FRACTION_BITS) * from_bits((both - first) << FRACTION_BITS);
}

// Fits (e^r - 1 - r) / r^2.
HELPER real exp_curve(real r, accuracy wanted)
{
    if (wanted == COARSE)
        return POLYNOMIAL(r, 0x1.0204ecp-1f, 0x1.554112p-3f);
    if (wanted != FULL)
        return POLYNOMIAL(r, 0x1.fffdfcp-2f, 0x1.5557bp-3f, 0x1.572a46p-5f, 0x1.106266p-7f);
    return PER_TYPE(
        POLYNOMIAL(r, 0x1.fffffcp-2f, 0x1.555492p-3f, 0x1.5558f2p-5f, 0x1.123a0ap-7f, 0x1.6a23e4p-10f),
        POLYNOMIAL(r, 0x1.000000000000ap-1, 0x1.55555555554fap-3, 0x1.5555555550852p-5, 0x1.1111111127c99p-7,
                   0x1.6c16c18433fb2p-10, 0x1.a01a012a2e4b4p-13, 0x1.a01999eff7285p-16, 0x1.71df25824e41dp-19,
                   0x1.28ad8e51e2c6dp-22, 0x1.ad7f69af47c5ap-26));
}

// base^x. The base is given by its logarithms, and by log_base(2) as a head and a tail.
HELPER real exponential(real x, real log2_base, real ln_base, real head, real tail, accuracy wanted)
{
    bool is_native = wanted == NATIVE;
    // The native form scales by one factor, which is zero or infinite at the limits.
    real rounder = is_native ? ROUNDER + BIAS : BIASED_ROUNDER;
    real least = -(is_native ? BIAS : BIAS + FRACTION_BITS + 2) * head;
    bool vanishes = x < least;
    x = confine(x, least, (BIAS + 1.25f) * head);
    real rounded = mad(x, log2_base, rounder), n = rounded - rounder;
    real r = wanted == FULL && tail != 0 ? mad(n, -tail, mad(n, -head, x)) : mad(n, -(head + tail), x);
    r *= ln_base;
    real power = mad(mad(exp_curve(r, wanted), r, 1), r, 1);
    // A product that underflows takes Intel's processors a hundred cycles, and a product of zero does not.
    return is_native ? power * from_bits(bits_of(rounded) << FRACTION_BITS) : scale(pick(vanishes, 0, power), rounded);
}

// factor * e^x, with so little intermediate rounding that a representable power comes out exact.
HELPER real exp_wide(wide x, real factor)
{
    real high = confine(x.high, PER_TYPE(-160, -1000), PER_TYPE(160, 1000));
    real low = pick(high == x.high, x.low, 0);
    real rounded = mad(high, LOG2_E, BIASED_ROUNDER), n = rounded - BIASED_ROUNDER;
    wide r = ordered_sum(mad(n, -LN2_HEAD, high), mad(n, -LN2_TAIL, low));
    real power = 1 + (r.high + mad(r.high * r.high, exp_curve(r.high, FULL), r.low));
    return scale(power * factor, rounded);
}

#define EXPONENTIALS(prefix, wanted)                                                                   \
    MATH(real, prefix##exp, real x) { return exponential(x, LOG2_E, 1, LN2_HEAD, LN2_TAIL, wanted); } \
    MATH(real, prefix##exp2, real x) { return exponential(x, 1, LN2, 1, 0, wanted); }                 \
    MATH(real, prefix##exp10, real x)                                                                  \
    {                                                                                                  \
        return exponential(x, 0x1.a934f0979a371p1, 0x1.26bb1bbb55516p1, LOG10_2_HEAD, LOG10_2_TAIL, wanted); \
    }

EXPONENTIALS(, FULL)
#if REAL_BITS == 32
EXPONENTIALS(relaxed_, RELAXED)
EXPONENTIALS(coarse_, COARSE)
EXPONENTIALS(native_, NATIVE)
#endif
