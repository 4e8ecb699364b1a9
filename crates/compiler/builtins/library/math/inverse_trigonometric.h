// asin, acos, atan and atan2, in radians and in half turns.

// asin|x| is `head + tail` up to one half. Past that it is pi / 2 less twice this sum.
// The polynomial fits (asin s - s) / s^3 in s^2, for s up to one half.
HELPER wide folded_asin(real x)
{
    bool is_small = fabs(x) <= 0.5f;
    real z = pick(is_small, x * x, mad(fabs(x), -0.5f, 0.5f)), s = pick(is_small, fabs(x), sqrt(z));
    real p = PER_TYPE(
        POLYNOMIAL(z, 0x1.5555cap-3f, 0x1.33016ap-4f, 0x1.748a28p-5f, 0x1.8bb564p-6f, 0x1.59cc6p-5f),
        POLYNOMIAL(z, 0x1.5555555555387p-3, 0x1.333333336f88p-4, 0x1.6db6db41d414bp-5, 0x1.f1c72c6d4004cp-6,
                   0x1.6e89ef7b1d3dfp-6, 0x1.1c6c27ab35d93p-6, 0x1.c6f87f4d985cfp-7, 0x1.8ee49b741b204p-7,
                   0x1.aab413f84639cp-8, 0x1.40b195065cb27p-6, -0x1.0af4550e5d181p-6, 0x1.05ce2b5239562p-5));
    return (wide){s, s * z * p};
}

// quarters * pi / 2 + factor * a
HELPER real unfold(real quarters, real factor, wide a)
{
    return mad(factor, a.high, quarters * HALF_PI) + mad(factor, a.low, quarters * HALF_PI_REST);
}

MATH(real, asin, real x)
{
    wide a = folded_asin(x);
    return copysign(pick(fabs(x) <= 0.5f, a.high + a.low, unfold(1, -2, a)), x);
}

MATH(real, acos, real x)
{
    bool is_small = fabs(x) <= 0.5f;
    real factor = flip(pick(is_small, -1, 2), bits_of(x));
    return unfold(pick(is_small, 1, pick(x < 0, 2, 0)), factor, folded_asin(x));
}

MATH(real, asinpi, real x) { return keel_asin(x) * (TWO_OVER_PI / 2); }
MATH(real, acospi, real x) { return keel_acos(x) * (TWO_OVER_PI / 2); }

// Fits (atan t - t) / t^3 in z = t^2, for t up to one.
HELPER real atan_curve(real z)
{
    return PER_TYPE(
        POLYNOMIAL(z, -0x1.5554dcp-2f, 0x1.9978ecp-3f, -0x1.230a9p-3f, 0x1.b4de82p-4f, -0x1.35505cp-4f,
                   0x1.61ed4ap-5f, -0x1.0c15d6p-6f, 0x1.7ea21p-9f),
        POLYNOMIAL(z, -0x1.5555555555526p-2, 0x1.99999999955b2p-3, -0x1.249249237f4ecp-3, 0x1.c71c717fcd991p-4,
                   -0x1.745d11ae58f38p-4, 0x1.3b13669920f19p-4, -0x1.110e51204274fp-4, 0x1.e1bba62e3635ap-5,
                   -0x1.ae5e71f42bf8fp-5, 0x1.82dad5b8b3035p-5, -0x1.59a3fc1b62e98p-5, 0x1.2c2e5a01899bcp-5,
                   -0x1.e9fa0e721cfe5p-6, 0x1.683cd52fa8d24p-6, -0x1.c78ff58454b54p-7, 0x1.d7b9781afbe96p-8,
                   -0x1.7a3a03b082c9bp-9, 0x1.b3fb7cb0cc6e2p-11, -0x1.3f36fd9b20542p-13, 0x1.bbeedc524b9b5p-17));
}

// The angle of (x, y), in units of which a radian has `unit` and a quarter turn `quarter + rest`.
HELPER real direction(real y, real x, real unit, real quarter, real rest)
{
    bool is_steep = fabs(y) > fabs(x);
    real t = pick(is_steep, fabs(x), fabs(y)) / pick(is_steep, fabs(y), fabs(x)), z = t * t;
    // Two zeros and two infinities have no quotient.
    real a = pick(fabs(x) == fabs(y), pick(x == 0, 0, quarter / 2), mad(t * z, atan_curve(z), t) * unit);
    a = pick(is_steep, quarter - (a - rest), a);
    return copysign(pick(signbit(x), 2 * quarter - a, a), y);
}

MATH(real, atan2, real y, real x) { return direction(y, x, 1, HALF_PI, HALF_PI_REST); }
MATH(real, atan2pi, real y, real x) { return direction(y, x, TWO_OVER_PI / 2, 0.5f, 0); }
MATH(real, atan, real x) { return keel_atan2(x, 1); }
MATH(real, atanpi, real x) { return keel_atan2pi(x, 1); }
