// The gamma function. libclc's is exp(lgamma x), which is far outside the specification's 16 ulp.

// Steps by Γ(x + 1) = x Γ(x) to within one half of 1, where a polynomial fits (1 / Γ(1 + t) - 1) / t.
HELPER real small_gamma(real x)
{
    real n = rint(x), t = x - n, product = 1;
    real step = pick(n > 0, -1, 1), factor = pick(n > 0, x - 1, x);
    for (real left = fabs(n - 1); left > 0; left--, factor += step)
        product *= factor;
    real p = PER_TYPE(
        POLYNOMIAL(t, 0x1.2788dp-1f, -0x1.4fcf44p-1f, -0x1.581912p-5f, 0x1.5513f2p-3f, -0x1.597f68p-5f,
                   -0x1.3c44f4p-7f, 0x1.d10758p-8f, -0x1.15cbb8p-10f),
        POLYNOMIAL(t, 0x1.2788cfc6fb619p-1, -0x1.4fcf4026afa2ep-1, -0x1.5815e8fa270c2p-5, 0x1.5512320b44008p-3,
                   -0x1.59af103c32524p-5, -0x1.3b4af2848dd16p-7, 0x1.d919c52699137p-8, -0x1.317112c910b6ep-10,
                   -0x1.c364fc25d8904p-13, 0x1.0c8a77570ec5fp-13, -0x1.51cf15c9112e7p-16, -0x1.4fa97f03d4f3ep-20,
                   0x1.304a82043235bp-20, -0x1.b9ede39493a83p-23, 0x1.4e72e098fbdfap-28, 0x1.66a87dee351f9p-28));
    real inverse = mad(t, p, 1);
    return pick(n > 0, product, 1) / pick(n > 0, inverse, inverse * product);
}

// Stirling's series for |x|, and Euler's reflection if x is negative.
HELPER real large_gamma(real x)
{
    real a = confine(fabs(x), 0, PER_TYPE(50, 200)), inverse = 1 / a;
    real series = inverse * POLYNOMIAL(inverse * inverse, 1.0 / 12, -1.0 / 360, 1.0 / 1260, -1.0 / 1680,
                                       1.0 / 1188, -691.0 / 360360, 1.0 / 156);
    wide product = wide_product(log_wide(a), a - 0.5f), less = ordered_sum(product.high, -a);
    wide logarithm = ordered_sum(less.high, series + (less.low + product.low));
    real root_two_pi = 0x1.40d931ff62706p1;
    real factor = pick(x > 0, root_two_pi, root_two_pi / 2 / (a * keel_sinpi(x)));
    return exp_wide((wide){flip(logarithm.high, bits_of(x)), flip(logarithm.low, bits_of(x))}, factor);
}

MATH(real, tgamma, real x)
{
    real gamma = fabs(x) < PER_TYPE(5, 12) ? small_gamma(x) : large_gamma(x);
    return pick(x < 0 & trunc(x) == x, NAN, gamma);
}
