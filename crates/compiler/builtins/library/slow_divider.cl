// Functions for processors whose divider is far slower than their multipliers. They replace those in math.cl.

#define REAL_BITS 32
#define HAS_FMA 1
#include "math/real.h"

// Newton's method, from a guess that halves the exponent and is 3.5% off at most. The error is below 1 ulp.
HELPER float by_newton(float x)
{
    float half_x = 0.5f * x, root = from_bits(0x5f375a86 - (bits_of(x) >> 1));
    UNROLLED for (int round = 0; round < 3; round++)
        root = mad(root, mad(-(half_x * root), root, 0.5f), root);
    return root;
}

HELPER float inverse_root(float x)
{
    float root = by_newton(x);
    // One comparison finds all that is negative, infinite, not a number, or so small that its half is inexact.
    word least = bits_of(2 * SMALLEST_NORMAL);
    // This avoids `1 / sqrt(x)`, which LLVM considers cheap and would compute unconditionally.
    if (RARELY(bits_of(x) - least >= bits_of(INFINITY) - least)) {
        float of_positive = pick(x == INFINITY, 0, by_newton(x * 0x1p64f) * 0x1p32f);
        root = pick(x > 0, of_positive, pick(x == 0, copysign(INFINITY, x), NAN));
    }
    return root;
}

MATH(float, rsqrt, float x) { return inverse_root(x); }
MATH(float, native_rsqrt, float x) { return inverse_root(x); }
