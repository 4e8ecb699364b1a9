// sin, cos and tan, of radians and of half turns.

// An angle as whole quarter turns, of which the lowest two bits count, and a rest within pi / 4.
typedef struct {
    word quarters;
    real rest;
    // The rounding error of `rest`. `reduce` leaves it zero.
    real low;
} angle;

// With FMA, pi / 2 is HALF_PI, HALF_PI_REST and this.
#define HALF_PI_LAST PER_TYPE(-0x1.ee59dap-50f, -0x1.f1976b7ed8fbcp-110)
// Without FMA, pi / 2 is the sum of these. Below the limit, the products with the first three are exact.
#define HALF_PI_1 PER_TYPE(0x1.922p0f, 0x1.921fb548p0)
#define HALF_PI_2 PER_TYPE(-0x1.2afp-18f, -0x1.de973dc8p-31)
#define HALF_PI_3 PER_TYPE(0x1.0b48p-34f, -0x1.9d9cceb8p-62)
#define HALF_PI_4 PER_TYPE(-0x1.ee59dap-50f, -0x1.1fc8f8cbb5bf7p-93)
#define REDUCTION_LIMIT (HAS_FMA ? PER_TYPE(0x1p17f, 0x1p30) : PER_TYPE(0x1p10f, 0x1p23))

// floor(2^1216 / 2 pi), lowest word first.
static constant ulong TURNS_PER_RADIAN[] = {
    0x1580cc11bf1edaea, 0x9afed7ec47e35742, 0xcf41ce7de294a4ba, 0x5d49eeb1faf97c5e, 0xd3d18fd9a797fa8b,
    0xdb4d9fb3c9f2c26d, 0xfbcbc462d6829b47, 0xc7fe25fff7816603, 0x272117e2ef7e4a0e, 0x4e64758e60d4ce7d,
    0x3a671c09ad17df90, 0xba208d7d4baed121, 0x3f877ac72c4a69cf, 0x01924bba82746487, 0x6dc91b8e909374b8,
    0x7f9458eaf7aef158, 0x36d8a5664f10e410, 0x7f09d5f47d4d3770, 0x28be60db9391054a, 0,
};

typedef ulong __attribute__((aligned(1), may_alias)) unaligned_ulong;

// The 64 bits of 2^(8 * skipped) / 2 pi that follow the binary point.
HELPER ulong turn_bits(int skipped)
{
    return *(constant unaligned_ulong *)((constant uchar *)TURNS_PER_RADIAN + (144 - skipped));
}

HELPER ulong high_product(ulong a, ulong b)
{
    ulong a0 = (uint)a, a1 = a >> 32, b0 = (uint)b, b1 = b >> 32;
    ulong middle = a1 * b0 + (a0 * b0 >> 32);
    return a1 * b1 + (middle >> 32) + ((a0 * b1 + (uint)middle) >> 32);
}

// Converts an integer below 2^51 in magnitude. Only AVX-512 has a vector instruction for this conversion.
HELPER double small_to_double(long n)
{
    return __builtin_astype(n + __builtin_astype(0x1.8p52, long), double) - 0x1.8p52;
}

// Payne and Hanek's reduction: x / 2 pi in fixed point, from only those bits that do not give whole turns.
HELPER angle reduce_huge(real x)
{
    int exponent = (int)(bits_of(x) >> FRACTION_BITS) - BIAS - FRACTION_BITS, skipped = exponent >> 3;
    ulong digits = (bits_of(x) & FRACTION_MASK | FRACTION_MASK + 1) << (exponent & 7);
#if REAL_BITS == 32
    ulong turn = digits * turn_bits(skipped) + (digits * (turn_bits(skipped + 8) >> 32) >> 32);
    double most = small_to_double((long)(turn << 2) >> 13) * 0x1.921fb54442d18p-51;
    // The shift by 13 drops bits that matter only when nearly all the others cancel.
    real dropped = (int)(turn << 2 & 0x1FFF);
    real rest = mad(dropped, 0x1.921fb6p-64f, most);
    real lost = mad(dropped, 0x1.921fb6p-64f, most - rest);
#else
    ulong middle = turn_bits(skipped + 8), carried = high_product(digits, turn_bits(skipped + 16));
    ulong low = digits * middle + carried;
    ulong turn = digits * turn_bits(skipped) + high_product(digits, middle) + (low < carried);
    wide quarter = ordered_sum(small_to_double((long)(turn << 2) >> 22) * 0x1p-42,
                               small_to_double((turn & 0xFFFFF) << 22 | low >> 42) * 0x1p-84);
    real lowest = mad(small_to_double(low & 0x3FFFFFFFFFF), 0x1p-126, quarter.low);
    real small = mad(quarter.high, HALF_PI_REST, lowest * HALF_PI);
    real rest = mad(quarter.high, HALF_PI, small);
    real lost = small - residual(rest, quarter.high, HALF_PI);
#endif
    return (angle){(turn + (1ul << 61)) >> 62, pick(x == INFINITY, NAN, rest), lost};
}

// Cody and Waite's reduction of a number that is not negative.
HELPER angle reduce(real x, accuracy wanted)
{
    real rounded = mad(x, TWO_OVER_PI, ROUNDER), n = rounded - ROUNDER;
#if HAS_FMA
    real rest = mad(n, -HALF_PI_REST, mad(n, -HALF_PI, x));
    rest = mad(n, -HALF_PI_LAST, rest);
#else
    real rest = x - n * HALF_PI_1 - n * HALF_PI_2 - n * HALF_PI_3 - n * HALF_PI_4;
#endif
    // The coarse functions need be right only up to 2^16, but must stay in range beyond.
    if ((wanted == FULL || wanted == COARSE || REDUCTION_LIMIT < 0x1p16f) && RARELY(x > REDUCTION_LIMIT))
        return reduce_huge(x);
    return (angle){bits_of(rounded), rest};
}

HELPER angle reduce_half_turns(real x)
{
    real within_turn = x - 2 * rint(x / 2), rounded = mad(within_turn, 2, ROUNDER);
    real quarter = 2 * within_turn - (rounded - ROUNDER);
    real rest = mad(quarter, HALF_PI, quarter * HALF_PI_REST);
    return (angle){bits_of(rounded), rest, quarter * HALF_PI_REST - residual(rest, quarter, HALF_PI)};
}

// Fits (sin r - r) / r^3 in r^2, for r up to pi / 4.
HELPER real sin_curve(real z)
{
    return PER_TYPE(POLYNOMIAL(z, -0x1.555544p-3f, 0x1.1106c6p-7f, -0x1.991ba2p-13f),
                    POLYNOMIAL(z, -0x1.5555555555548p-3, 0x1.111111110f73p-7, -0x1.a01a019be9307p-13,
                               0x1.71de35553bcp-19, -0x1.ae5e4b92cbdd7p-26, 0x1.5d8b5a60340dcp-33));
}

HELPER real small_sin(real r, accuracy wanted)
{
    real z = r * r;
    return mad(r * z, wanted == FULL ? sin_curve(z) : POLYNOMIAL(z, -0x1.554374p-3f, 0x1.0b61d8p-7f), r);
}

// Fits (cos r - 1 + r^2 / 2) / r^4 in r^2, for r up to pi / 4.
HELPER real cos_curve(real z)
{
    return PER_TYPE(POLYNOMIAL(z, 0x1.55554ap-5f, -0x1.6c0c14p-10f, 0x1.99de88p-16f),
                    POLYNOMIAL(z, 0x1.555555555554bp-5, -0x1.6c16c16c15013p-10, 0x1.a01a019c8ee46p-16,
                               -0x1.27e4f7f153edp-22, 0x1.1ee9db9d6eacp-29, -0x1.8fa66780c1724p-37));
}

HELPER real small_cos(real r, accuracy wanted)
{
    real z = r * r;
    return mad(mad(wanted == FULL ? cos_curve(z) : POLYNOMIAL(z, 0x1.55491ep-5f, -0x1.65aa64p-10f), z, -0.5f), z, 1);
}

HELPER real sine(angle a, accuracy wanted)
{
    real magnitude = pick(a.quarters & 1, small_cos(a.rest, wanted), small_sin(a.rest, wanted));
    return flip(magnitude, a.quarters << (REAL_BITS - 2));
}

HELPER real cosine(angle a, accuracy wanted) { return sine((angle){a.quarters + 1, a.rest}, wanted); }

HELPER real tangent(real x, accuracy wanted)
{
    angle a = reduce(fabs(x), wanted);
    real s = small_sin(a.rest, wanted), c = small_cos(a.rest, wanted);
    return flip(pick(a.quarters & 1, -c, s) / pick(a.quarters & 1, s, c), bits_of(x));
}

MATH(real, sin, real x) { return flip(sine(reduce(fabs(x), FULL), FULL), bits_of(x)); }
MATH(real, cos, real x) { return cosine(reduce(fabs(x), FULL), FULL); }
MATH(real, tan, real x) { return tangent(x, FULL); }

MATH(real2, sincos, real x)
{
    angle a = reduce(fabs(x), FULL);
    return (real2)(flip(sine(a, FULL), bits_of(x)), cosine(a, FULL));
}

// Adding zero makes a zero positive, as the specification wants at whole and half numbers.
MATH(real, sinpi, real x) { return flip(sine(reduce_half_turns(fabs(x)), FULL) + 0, bits_of(x)); }
MATH(real, cospi, real x) { return cosine(reduce_half_turns(fabs(x)), FULL) + 0; }
MATH(real, tanpi, real x) { return keel_sinpi(x) / keel_cospi(x); }

#if REAL_BITS == 32
MATH(real, coarse_sin, real x) { return flip(sine(reduce(fabs(x), COARSE), COARSE), bits_of(x)); }
MATH(real, coarse_cos, real x) { return cosine(reduce(fabs(x), COARSE), COARSE); }
MATH(real, coarse_tan, real x) { return tangent(x, COARSE); }

// sin(x + quarters * pi / 2), with a small absolute error. Reducing by half turns needs one polynomial,
// which fits (sin r - r) / r^3 in r^2, for r up to pi / 2.
HELPER real quick_sine(real x, int quarters)
{
    real rounded = quarters ? mad(x, TWO_OVER_PI, quarters) + 2 * ROUNDER : mad(x, TWO_OVER_PI, 2 * ROUNDER);
    real n = rounded - 2 * ROUNDER - quarters;
    real r = HAS_FMA ? mad(n, -HALF_PI_REST, mad(n, -HALF_PI, x)) : x - n * 0x1.92p0f - n * 0x1.fb5444p-12f;
    real z = r * r, p = POLYNOMIAL(z, -0x1.55554cp-3f, 0x1.110ed4p-7f, -0x1.9f6f5ep-13f, 0x1.5dac72p-19f);
    return flip(mad(r * z, p, r), bits_of(rounded) << 31);
}

MATH(real, native_sin, real x) { return quick_sine(x, 0); }
MATH(real, native_cos, real x) { return quick_sine(x, 1); }
MATH(real, native_tan, real x) { return tangent(x, NATIVE); }
MATH(real, relaxed_sin, real x) { return quick_sine(x, 0); }
MATH(real, relaxed_cos, real x) { return quick_sine(x, 1); }
MATH(real, relaxed_tan, real x) { return tangent(x, RELAXED); }
MATH(real2, relaxed_sincos, real x) { return (real2)(keel_coarse_sin(x), keel_coarse_cos(x)); }
#endif
