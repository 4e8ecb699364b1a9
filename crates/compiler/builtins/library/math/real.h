// The type `real`, which is float or double by REAL_BITS, and arithmetic on it.
//
// Every polynomial in this folder is a minimax fit, by Remez's exchange in 160-bit arithmetic, of the
// function and over the interval that its comment gives, weighted for the relative error of the final
// result. Where the interval starts at zero, the first coefficient was rounded and the rest fitted again.

#include "../operation.h"

#if REAL_BITS == 32
#define PER_TYPE(for_float, for_double) for_float
#else
#define PER_TYPE(for_float, for_double) for_double
#endif

typedef PER_TYPE(float, double) real;
typedef VECTOR(real, 2) real2;
typedef VECTOR(real, 4) real4;
typedef PER_TYPE(uint, ulong) word;
typedef PER_TYPE(int, long) signed_word;

#define MATH(result, name, ...) \
    OPERATION(result, keel_##name, "math." #name PER_TYPE(".f32", ".f64"), __VA_ARGS__)

#define FRACTION_BITS PER_TYPE(23, 52)
#define BIAS PER_TYPE(127, 1023)
#define FRACTION_MASK (((word)1 << FRACTION_BITS) - 1)
#define SIGN_BIT ((word)1 << (REAL_BITS - 1))
#define SMALLEST_NORMAL PER_TYPE(0x1p-126f, 0x1p-1022)
#define INFINITY ((real)__builtin_inff())
#define NAN ((real)__builtin_nanf(""))
// Adding this rounds a small number to an integer, which then stands in the sum's lowest bits.
#define ROUNDER PER_TYPE(0x1.8p23f, 0x1.8p52)

#define HALF_PI PER_TYPE(0x1.921fb6p0f, 0x1.921fb54442d18p0)
#define HALF_PI_REST PER_TYPE(-0x1.777a5cp-25f, 0x1.1a62633145c07p-54)
#define TWO_OVER_PI PER_TYPE(0x1.45f306p-1f, 0x1.45f306dc9c883p-1)
#define LN2 PER_TYPE(0x1.62e43p-1f, 0x1.62e42fefa39efp-1)
#define LOG2_E PER_TYPE(0x1.715476p0f, 0x1.71547652b82fep0)
// A constant's head has few bits, so that its product with any exponent is exact.
#define LN2_HEAD PER_TYPE(0x1.62e4p-1f, 0x1.62e42fefa4p-1)
#define LN2_TAIL PER_TYPE(0x1.7f7d1cp-20f, -0x1.8432a1b0e2634p-43)
#define LOG10_2_HEAD PER_TYPE(0x1.344p-2f, 0x1.34413509f8p-2)
#define LOG10_2_TAIL PER_TYPE(0x1.3509f8p-18f, -0x1.80433b83b532ap-44)

// All but the first are for float alone.
typedef enum {
    // The specification's bounds.
    FULL,
    // Its bounds under -cl-fast-relaxed-math, where nothing is infinite or NaN.
    RELAXED,
    // 8192 ulp, with every special case: the half_* functions.
    COARSE,
    // About six digits, and no denormals.
    NATIVE,
} accuracy;

HELPER word bits_of(real x) { return __builtin_astype(x, word); }
HELPER real from_bits(word bits) { return __builtin_astype(bits, real); }
HELPER real pick(bool condition, real yes, real no) { return condition ? yes : no; }
HELPER real fabs(real x) { return __builtin_elementwise_abs(x); }
HELPER real sqrt(real x) { return __builtin_elementwise_sqrt(x); }
HELPER real rint(real x) { return __builtin_elementwise_rint(x); }
HELPER real trunc(real x) { return __builtin_elementwise_trunc(x); }
HELPER real copysign(real x, real sign) { return __builtin_elementwise_copysign(x, sign); }
HELPER bool signbit(real x) { return (signed_word)bits_of(x) < 0; }
// Negates x if the top bit of `sign` is set.
HELPER real flip(real x, word sign) { return from_bits(bits_of(x) ^ (sign & SIGN_BIT)); }
// 2^power, which must be a normal number.
HELPER real two_to_the(int power) { return from_bits((word)(power + BIAS) << FRACTION_BITS); }

// Clamps x. A NaN stays a NaN.
HELPER real confine(real x, real low, real high)
{
    x = pick(x < low, low, x);
    return pick(x > high, high, x);
}

HELPER real mad(real a, real b, real c) { return HAS_FMA ? __builtin_elementwise_fma(a, b, c) : a * b + c; }

// Horner's rule, constant term first. A long polynomial runs as two chains, to halve its latency.
HELPER real polynomial(real x, const real *terms, int count)
{
    if (count <= 8) {
        real sum = terms[count - 1];
        UNROLLED for (int n = count - 2; n >= 0; n--)
            sum = mad(sum, x, terms[n]);
        return sum;
    }
    real square = x * x, upper = terms[count - 1], lower = terms[count - 2];
    UNROLLED for (int n = count - 3; n >= 1; n--) {
        real next = mad(upper, square, terms[n]);
        upper = lower;
        lower = next;
    }
    return mad(mad(upper, x, lower), x, terms[0]);
}

#define POLYNOMIAL(x, ...) ({ real terms[] = {__VA_ARGS__}; polynomial(x, terms, sizeof terms / sizeof(real)); })

// A number of about twice the precision, as an unrounded sum.
typedef struct {
    real high, low;
} wide;

// Exact if `large` is zero or has at least the exponent of `small`.
HELPER wide ordered_sum(real large, real small)
{
    real sum = large + small;
    return (wide){sum, (large - sum) + small};
}

// The upper half of a number's digits. Unlike Veltkamp's splitting, a mask cannot overflow.
HELPER real head_of(real x) { return from_bits(bits_of(x) & ~(word)0 << PER_TYPE(12, 27)); }

// Without FMA this is Dekker's product.
HELPER wide exact_product(real a, real b)
{
    real product = a * b;
    if (HAS_FMA)
        return (wide){product, mad(a, b, -product)};
    real a_head = head_of(a), a_tail = a - a_head, b_head = head_of(b), b_tail = b - b_head;
    return (wide){product, a_head * b_head - product + a_head * b_tail + a_tail * b_head + a_tail * b_tail};
}

// c - a * b, where the two nearly cancel.
HELPER real residual(real c, real a, real b)
{
    wide product = exact_product(a, b);
    return HAS_FMA ? mad(-a, b, c) : c - product.high - product.low;
}

HELPER wide wide_product(wide a, real b)
{
    wide product = exact_product(a.high, b);
    return (wide){product.high, mad(a.low, b, product.low)};
}
