// Powers and roots.

// x^(y + y_low) by the rules of powr, which are those of exp(y * log x).
HELPER real power(real x, real y, real y_low)
{
    wide logarithm = log_wide(x);
    logarithm.high = with_log_edges(x, logarithm.high, FULL);
    wide product = wide_product(logarithm, y);
    return exp_wide((wide){product.high, mad(logarithm.high, y_low, product.low)}, 1);
}

// Computes pow(x, y) from powr(|x|, y).
HELPER real with_pow_edges(real x, real y, real magnitude)
{
    real result = magnitude;
    if (RARELY(signbit(x))) {
        bool is_whole = trunc(y) == y, is_odd = is_whole & (trunc(y / 2) != y / 2);
        result = pick(x == -1 && is_whole, 1, magnitude);
        result = pick(!is_whole && x < 0 && x > -INFINITY, NAN, pick(is_odd, -result, result));
    }
    return pick(x == 1 | y == 0, 1, result);
}

// Converts an int exactly, although a float holds only 24 bits.
HELPER wide wide_integer(int n)
{
    return REAL_BITS == 64 ? (wide){n, 0} : ordered_sum(n & ~0xFF, n & 0xFF);
}

MATH(real, powr, real x, real y) { return power(x, y, 0); }
MATH(real, pow, real x, real y) { return with_pow_edges(x, y, power(fabs(x), y, 0)); }

MATH(real, pown, real x, int n)
{
    wide y = wide_integer(n);
    return pick(n == 0, 1, flip(power(fabs(x), y.high, y.low), bits_of(x) & (word)n << (REAL_BITS - 1)));
}

MATH(real, rootn, real x, int n)
{
    real y = 1 / (real)n, root = power(fabs(x), y, residual(1, y, n) * y);
    return pick(n == 0 | x < 0 & (n & 1) == 0, NAN, flip(root, bits_of(x) & (word)n << (REAL_BITS - 1)));
}

MATH(real, cbrt, real x) { return keel_rootn(x, 3); }

#if REAL_BITS == 32
MATH(real, coarse_powr, real x, real y) { return keel_coarse_exp(y * keel_log(x)); }
MATH(real, relaxed_powr, real x, real y) { return keel_relaxed_exp(y * keel_log(x)); }
MATH(real, relaxed_pow, real x, real y) { return with_pow_edges(x, y, keel_relaxed_powr(fabs(x), y)); }
MATH(real, native_powr, real x, real y) { return keel_native_exp2(y * keel_native_log2(x)); }
#endif
