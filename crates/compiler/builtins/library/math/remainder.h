// fmod, remainder and remquo, by exact long division with many bits a step.

// A step's quotient fits an int, and without FMA its product with either half of the divisor is exact.
#define STEP_BITS (HAS_FMA ? PER_TYPE(22, 29) : PER_TYPE(11, 25))

typedef struct {
    real rest;
    // Only the lowest seven bits are right.
    uint quotient;
} division;

// Divides |x| by |y|, rounding the quotient down.
HELPER division divide(real x, real y)
{
    real divisor = fabs(y), fraction = keel_frexp(divisor).x * two_to_the(1 - STEP_BITS);
    division d = {pick(fabs(x) < INFINITY && divisor > 0, fabs(x), NAN), 0};
    while (d.rest >= divisor) {
        real shifted = fraction * from_bits(bits_of(d.rest) & ~FRACTION_MASK);
        shifted = pick(shifted > divisor, shifted, divisor);
        int digit = d.rest / shifted;
        real head = head_of(shifted);
        real rest = HAS_FMA ? mad(-digit, shifted, d.rest) : d.rest - digit * head - digit * (shifted - head);
        // The division may have rounded up to the next integer.
        d.quotient += (uint)(digit - (rest < 0)) * (int)confine(shifted / divisor, 1, 128);
        d.rest = pick(rest < 0, rest + shifted, rest);
    }
    return d;
}

MATH(real, fmod, real x, real y) { return copysign(divide(x, y).rest, x); }

// The remainder, and the quotient's sign and lowest bits as a real number.
MATH(real2, remquo, real x, real y)
{
    division d = divide(x, y);
    real short_by = fabs(y) - d.rest;
    bool rounds_up = d.rest > short_by || (d.rest == short_by && d.quotient % 2);
    real quotient = (int)((d.quotient + rounds_up) % 128);
    return (real2)(flip(pick(rounds_up, -short_by, d.rest), bits_of(x)), flip(quotient, bits_of(x) ^ bits_of(y)));
}

MATH(real, remainder, real x, real y) { return keel_remquo(x, y).x; }
