// More arithmetic in twice the precision. None of these functions accepts an infinity.

HELPER real narrowed(wide x) { return x.high + x.low; }
HELPER wide negated(wide x) { return (wide){-x.high, -x.low}; }
HELPER wide pick_wide(bool condition, wide yes, wide no)
{
    return (wide){pick(condition, yes.high, no.high), pick(condition, yes.low, no.low)};
}

// Knuth's two-sum, which is exact in either order.
HELPER wide exact_sum(real a, real b)
{
    real sum = a + b;
    real from_b = sum - a;
    return (wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

HELPER wide wide_sum(wide a, real b)
{
    wide sum = exact_sum(a.high, b);
    return (wide){sum.high, sum.low + a.low};
}

HELPER wide product_of_wides(wide a, wide b)
{
    wide product = wide_product(a, b.high);
    return (wide){product.high, mad(a.high, b.low, product.low)};
}

// Each low part must be within a few ulp of its high part.
HELPER real quotient_of_wides(wide a, wide b)
{
    real inverse = 1 / b.high;
    real guess = a.high * inverse;
    return mad(mad(-guess, b.low, residual(a.high, guess, b.high) + a.low), inverse, guess);
}
