// Square roots of sums of squares. Vectors shorter than four come padded with zeros.

MATH(real, rsqrt, real x) { return 1 / sqrt(x); }

#if REAL_BITS == 32
MATH(real, native_rsqrt, real x) { return keel_rsqrt(x); }
#endif

HELPER real sum_of_squares(real4 v) { return mad(v.x, v.x, mad(v.y, v.y, mad(v.z, v.z, v.w * v.w))); }

// Whether a sum of squares has overflowed, or may have lost bits by underflow.
HELPER bool is_extreme(real sum) { return sum < PER_TYPE(0x1p-100f, 0x1p-960) | sum == INFINITY; }

// The power of two that brings a vector with an extreme sum of squares into range. The other lanes of the
// SIMD group run this too, and must not become denormal, which is slow.
HELPER real rescaling(real sum)
{
    return pick(sum < 1, PER_TYPE(0x1p100f, 0x1p600), pick(sum == INFINITY, PER_TYPE(0x1p-66f, 0x1p-520), 1));
}

MATH(real, length, real4 v)
{
    real sum = sum_of_squares(v), undoing = 1;
    if (RARELY(is_extreme(sum))) {
        undoing = 1 / rescaling(sum);
        sum = sum_of_squares(v * rescaling(sum));
    }
    return sqrt(sum) * undoing;
}

MATH(real, hypot, real x, real y)
{
    return pick(fabs(x) == INFINITY | fabs(y) == INFINITY, INFINITY, keel_length((real4)(x, y, 0, 0)));
}

MATH(real4, normalize, real4 v)
{
    real sum = sum_of_squares(v);
    if (RARELY(is_extreme(sum))) {
        real4 finite = v * rescaling(sum);
        real4 axes = __builtin_elementwise_abs(v) == INFINITY ? __builtin_elementwise_copysign((real4)1, v) : 0 * v;
        bool overflowed = sum == INFINITY;
        sum = sum_of_squares(finite);
        // The scaling takes two steps, since `finite` has lost bits of elements that the result still needs.
        if (overflowed && sum != INFINITY)
            return v * (keel_rsqrt(sum) * PER_TYPE(0x1p-4f, 0x1p-10)) * PER_TYPE(0x1p-62f, 0x1p-510);
        // A sum that overflows again has an infinite term.
        v = sum == INFINITY ? axes : finite;
        sum = pick(sum == 0, 1, sum_of_squares(v));
    }
    return v * keel_rsqrt(sum);
}
