// Roots and their reciprocals. Vectors shorter than four come padded with zeros.

CUDA(real, rcbrt, real x) { return keel_rootn(x, -3); }

// An infinite element decides a length, even beside a NaN.
HELPER bool has_infinity(real4 v)
{
    return fabs(v.x) == INFINITY | fabs(v.y) == INFINITY | fabs(v.z) == INFINITY | fabs(v.w) == INFINITY;
}

CUDA(real, norm, real4 v) { return pick(has_infinity(v), INFINITY, keel_length(v)); }

HELPER wide wide_sum_of_squares(real4 v)
{
    wide sum = exact_product(v.x, v.x);
    UNROLLED for (int n = 1; n < 4; n++) {
        wide square = exact_product(v[n], v[n]);
        sum = wide_sum(sum, square.high);
        sum.low += square.low;
    }
    return sum;
}

// One step of Newton's method, in twice the precision, corrects the plain reciprocal.
CUDA(real, rnorm, real4 v)
{
    wide sum = wide_sum_of_squares(v);
    real factor = 1;
    // For the largest sums, the low part of an exact product would overflow.
    if (RARELY(is_extreme(2 * sum.high))) {
        factor = rescaling(2 * sum.high);
        sum = wide_sum_of_squares(v * factor);
    }
    real guess = keel_rsqrt(sum.high);
    wide root = wide_product(sum, guess);
    real shortfall = mad(-root.low, guess, residual(1, root.high, guess));
    return pick(has_infinity(v), 0, pick(sum.high == 0, INFINITY, mad(guess / 2, shortfall, guess) * factor));
}
