// Arithmetic with a chosen rounding mode. It rounds to nearest, finds the sign of the rounding error, and
// moves to the neighbouring number if needed. The round-to-nearest forms are here so that no option of a
// program can fuse or approximate them.

HELPER real fma(real a, real b, real c) { return __builtin_elementwise_fma(a, b, c); }

// Small terms are scaled first, in case denormals are flushed.
HELPER real lost_in_sum(real x, real y)
{
    bool is_x_larger = fabs(x) >= fabs(y);
    real large = pick(is_x_larger, x, y);
    real factor = pick(fabs(large) < 1, 0x1p64f, 1);
    return ordered_sum(large * factor, pick(is_x_larger, y, x) * factor).low;
}

// These work on fractions, with the result scaled to match, so that nothing underflows.
HELPER real lost_in_quotient(real x, real y)
{
    real2 a = keel_frexp(x);
    real2 b = keel_frexp(y);
    return fma(-keel_ldexp(x / y, b.y - a.y), b.x, a.x) * b.x;
}

HELPER real lost_in_root(real x)
{
    real2 root = keel_frexp(sqrt(x));
    return fma(-root.x, root.x, keel_ldexp(x, -2 * root.y));
}

// This uses Boldo and Muller's exact error of a fused multiply-add. An addend of a very different magnitude
// counts only by its sign.
HELPER real lost_in_fma(real x, real y, real z, real result)
{
    real far_away = PER_TYPE(60, 120);
    real2 a = keel_frexp(x);
    real2 b = keel_frexp(y);
    real2 c = keel_frexp(z);
    real high = a.x * b.x;
    real distance = c.y - a.y - b.y;
    if (!(fabs(high + c.x) < INFINITY) || high == 0)
        return 0;
    if (fabs(result) == INFINITY)
        return -result;
    if (c.x != 0 && distance > far_away)
        return high;
    wide small = exact_sum(keel_ldexp(c.x, pick(distance < -far_away, -far_away, distance)), fma(a.x, b.x, -high));
    wide large = exact_sum(high, small.high);
    return large.high - keel_ldexp(result, -a.y - b.y) + large.low + small.low;
}

// A zero has the sign of the exact result.
HELPER real upward(real nearest, real lost)
{
    return pick(lost > 0, from_bits(bits_of(nearest) + (signbit(nearest) ? -1 : 1)), nearest);
}

HELPER real add_up(real x, real y) { return upward(x + y, lost_in_sum(x, y)); }
HELPER real mul_up(real x, real y) { return upward(x * y, lost_in_fma(x, y, 0, x * y)); }
HELPER real div_up(real x, real y) { return upward(x / y, lost_in_quotient(x, y)); }
HELPER real fma_up(real x, real y, real z) { return upward(fma(x, y, z), lost_in_fma(x, y, z, fma(x, y, z))); }

// Rounding down is rounding the negated result up.
#define ROUNDED(name, nearest, up, down, ...)              \
    CUDA(real, name##_rn, __VA_ARGS__) { return nearest; } \
    CUDA(real, name##_ru, __VA_ARGS__) { return up; }      \
    CUDA(real, name##_rd, __VA_ARGS__) { return down; }    \
    CUDA(real, name##_rz, __VA_ARGS__) { return (nearest) == 0 ? nearest : (nearest) < 0 ? up : down; }

ROUNDED(add, x + y, add_up(x, y), -add_up(-x, -y), real x, real y)
ROUNDED(mul, x * y, mul_up(x, y), -mul_up(-x, y), real x, real y)
ROUNDED(div, x / y, div_up(x, y), -div_up(-x, y), real x, real y)
ROUNDED(fma, fma(x, y, z), fma_up(x, y, z), -fma_up(-x, y, -z), real x, real y, real z)
ROUNDED(sqrt, sqrt(x), upward(sqrt(x), lost_in_root(x)), -upward(-sqrt(x), -lost_in_root(x)), real x)
