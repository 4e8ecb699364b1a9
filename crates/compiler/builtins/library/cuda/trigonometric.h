// Trigonometric functions that keep the rounding error of their argument reduction.

// Like `reduce`, but also gives the angle's `low` part.
HELPER angle reduce_exactly(real x)
{
    if (RARELY(x > REDUCTION_LIMIT))
        return reduce_huge(x);
    real rounded = mad(x, TWO_OVER_PI, ROUNDER);
    real n = rounded - ROUNDER;
#if HAS_FMA
    wide rest = wide_sum(exact_product(n, -HALF_PI_REST), mad(n, -HALF_PI, x));
    real last = -HALF_PI_LAST;
#else
    wide rest = wide_sum(exact_sum(x - n * HALF_PI_1, n * -HALF_PI_2), n * -HALF_PI_3);
    real last = -HALF_PI_4;
#endif
    rest = ordered_sum(rest.high, mad(n, last, rest.low));
    return (angle){bits_of(rounded), rest.high, rest.low};
}

HELPER wide wide_sin(angle a)
{
    real z = a.rest * a.rest;
    return ordered_sum(a.rest, mad(a.rest * z, sin_curve(z), mad(-0.5f * z, a.low, a.low)));
}

HELPER wide wide_cos(angle a)
{
    real z = a.rest * a.rest;
    wide start = ordered_sum(1, -0.5f * z);
    return ordered_sum(start.high, mad(z * z, cos_curve(z), mad(-a.rest, a.low, start.low)));
}

// The sine and the cosine.
HELPER real2 exact_sines(angle a)
{
    real s = wide_sin(a).high;
    real c = wide_cos(a).high;
    word sign = a.quarters << (REAL_BITS - 2);
    return (real2)(flip(pick(a.quarters & 1, c, s), sign), flip(pick(a.quarters & 1, s, c), sign + SIGN_BIT / 2));
}

CUDA(real2, sincos, real x)
{
    if (HAS_FMA)
        return keel_sincos(x);
    real2 both = exact_sines(reduce_exactly(fabs(x)));
    return (real2)(flip(both.x, bits_of(x)), both.y);
}

CUDA(real, sin, real x) { return HAS_FMA ? keel_sin(x) : cuda_sincos(x).x; }
CUDA(real, cos, real x) { return HAS_FMA ? keel_cos(x) : cuda_sincos(x).y; }

CUDA(real, tan, real x)
{
    if (HAS_FMA && REAL_BITS == 32)
        return keel_tan(x);
    angle a = reduce_exactly(fabs(x));
    wide s = wide_sin(a);
    wide c = wide_cos(a);
    bool is_odd = a.quarters & 1;
    return flip(quotient_of_wides(pick_wide(is_odd, negated(c), s), pick_wide(is_odd, s, c)), bits_of(x));
}

// Adding zero makes a zero positive, as at whole and half numbers it must be.
CUDA(real2, sincospi, real x)
{
    real2 both = exact_sines(reduce_half_turns(fabs(x))) + 0;
    // The low part of a tiny angle underflows.
    return (real2)(pick(fabs(x) < 0x1p-60f, x * (2 * HALF_PI), flip(both.x, bits_of(x))), both.y);
}

CUDA(real, sinpi, real x) { return cuda_sincospi(x).x; }
CUDA(real, cospi, real x) { return cuda_sincospi(x).y; }

#if REAL_BITS == 64
// Near one the polynomial's terms cancel, so there atan t is pi / 4 + atan((t - 1) / (t + 1)).
CUDA(real, atan2, real y, real x)
{
    bool is_steep = fabs(y) > fabs(x);
    real t = pick(is_steep, fabs(x), fabs(y)) / pick(is_steep, fabs(y), fabs(x));
    // Two zeros and two infinities have no quotient.
    t = pick(fabs(x) == fabs(y), x != 0, t);
    bool is_diagonal = t > 0.7;
    t = pick(is_diagonal, (t - 1) / (t + 1), t);
    wide a = {t, t * (t * t) * atan_curve(t * t)};
    real quarters = pick(is_diagonal, 0.5, is_steep);
    real factor = flip(pick(is_steep, -1, 1), bits_of(x));
    return copysign(unfold(pick(signbit(x), 2 - quarters, quarters), factor, a), y);
}

CUDA(real, atan, real x) { return cuda_atan2(x, 1); }
#endif
