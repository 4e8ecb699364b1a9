// The error functions, the normal distribution, and their inverses.

#define HALF_ROOT_PI ((wide){0x1.c5bf891b4ef6bp-1, PER_TYPE(-0x1.c96212p-26f, -0x1.618f13eb7ca89p-55)})
#define ROOT_HALF ((wide){0x1.6a09e667f3bcdp-1, PER_TYPE(0x1.9fcef4p-27f, -0x1.bdd3413b26456p-55)})

#if REAL_BITS == 32
// The polynomial fits erf(x) / x - 1 in x^2, up to 1.
CUDA(real, erf, real x)
{
    real near = mad(x, POLYNOMIAL(x * x, 0x1.06eba8p-3f, -0x1.81273ep-2f, 0x1.ce2d18p-4f, -0x1.b7fb38p-6f,
                                  0x1.541636p-8f, -0x1.a46b4p-11f, 0x1.4a9dacp-14f), x);
    return pick(fabs(x) < 1, near, far_erf(x));
}
#endif

// e^(x^2) erfc(x), for a finite x that is not negative. Its product with x + 1/2 barely varies.
// The polynomial fits that product less 1/2, divided by u, in 2u - 1.
HELPER real scaled_erfc(wide x)
{
    real u = x.high / (x.high + PER_TYPE(2, 3));
    real t = mad(2, u, -1);
    real p = PER_TYPE(
        POLYNOMIAL(t, 0x1.1ba038p-2f, -0x1.7a9db2p-2f, 0x1.a133a4p-3f, -0x1.44e6f8p-5f, -0x1.dd1196p-7f, 0x1.abde12p-8f,
                   0x1.1f9c3ap-9f, -0x1.ebe47p-11f, -0x1.121bdp-11f, 0x1.a54f24p-14f, 0x1.f0b206p-14f, -0x1.d46d3ap-19f,
                   -0x1.0a2c86p-16f),
        POLYNOMIAL(t, 0x1.03148b5f9261dp-2, -0x1.8df4cdbd61a92p-2, 0x1.5d40a2324c626p-2, -0x1.b0fdddbee47ffp-3,
                   0x1.79703b437c227p-4, -0x1.86984b2e0baedp-6, 0x1.2387235023bebp-14, 0x1.426c151d1af18p-9,
                   -0x1.2b789b29acb0bp-11, -0x1.b58ad269e73a7p-13, 0x1.b203668c78406p-14, 0x1.6ac37a6fd4d9ep-16,
                   -0x1.17bcf1b57d59ap-16, -0x1.cbe7463f57099p-19, 0x1.69f8282acdccdp-19, 0x1.a00e16a78d832p-21,
                   -0x1.c4175cccab8cfp-22, -0x1.a2b20f5329a2bp-23, 0x1.e4a227f4c0e29p-25, 0x1.82969398d5e9p-25,
                   -0x1.6688904e56008p-28, -0x1.107d793b139b2p-27, 0x1.b619d8ba36a1dp-33, 0x1.a0e43878b3a49p-31));
    return quotient_of_wides(ordered_sum(0.5f, u * p), wide_sum(x, 0.5f));
}

CUDA(real, erfcx, real x)
{
    real scaled = pick(x == INFINITY, 0, scaled_erfc((wide){fabs(confine(x, -ERFC_LIMIT, INFINITY)), 0}));
    return x < 0 ? exp_wide(exact_product(x, x), 2) - scaled : scaled;
}

CUDA(real, erfc, real x)
{
    real size = fabs(confine(x, -ERF_LIMIT, ERFC_LIMIT));
    real tail = exp_wide(exact_product(-size, size), pick(size == ERFC_LIMIT, 0, scaled_erfc((wide){size, 0})));
    return pick(x < 0, 2 - tail, tail);
}

// The exponent comes from x itself, since rounding x / sqrt(2) would cost x^2 ulp.
CUDA(real, normcdf, real x)
{
    real limit = PER_TYPE(14.25f, 38.5);
    real size = fabs(confine(x, -limit, 9));
    real factor = pick(size == limit, 0, scaled_erfc(wide_product(ROOT_HALF, size)) / 2);
    real tail = exp_wide(exact_product(-size / 2, size), factor);
    return pick(x < 0, tail, 1 - tail);
}

// erfinv(x) for w = -ln(1 - x^2) past the central range. The polynomials fit erfinv(x) / sqrt(w) - 1 in ln w.
HELPER real erfinv_tail(real w)
{
    real v = keel_log(w);
#if REAL_BITS == 32
    real p = POLYNOMIAL(v - 3, -0x1.1c1d36p-5f, 0x1.6fd6fcp-6f, -0x1.560928p-8f, -0x1.67a044p-13f, 0x1.e4bef8p-12f,
                        -0x1.376262p-13f, 0x1.c8e3ecp-16f, -0x1.09a618p-19f, -0x1.b9e24cp-18f, 0x1.ac413ap-18f,
                        -0x1.3a3b14p-20f, -0x1.ae12fep-21f, 0x1.288814p-22f);
#else
    real near = POLYNOMIAL(v - 2.75, -0x1.4cba6ee027638p-5, 0x1.998b74a1aac7p-6, -0x1.409db7bd61d44p-8,
                           -0x1.81a5b0eac93fdp-11, 0x1.5ffdf1310728ep-11, -0x1.78c3067963904p-13, 0x1.68247ebc6dd09p-17,
                           0x1.500726d67080bp-16, -0x1.4fa19012a99fcp-16, 0x1.95f0cef299ee5p-17, -0x1.05c0bd15026e2p-19,
                           -0x1.25cb4b189a53dp-18, 0x1.1190803ee15fcp-18, -0x1.9527289241a1ep-22,
                           -0x1.ce2dd2d1ceea1p-20, 0x1.f829966a49a96p-21, 0x1.ae568d8457e7cp-22, -0x1.0dbc985e41be3p-21,
                           -0x1.4b56ccfc9b0d3p-25, 0x1.7b1a97a8e76dbp-23, -0x1.d30b4a59866dcp-28,
                           -0x1.6b8d57c3bba37p-25, 0x1.20e5512e857b8p-29, 0x1.6bb2edf788cdfp-28);
    real far = POLYNOMIAL(v - 5, -0x1.0731b15fafbc8p-7, 0x1.a0904b36b4d6fp-8, -0x1.32fae6a7e8ccbp-9,
                          0x1.07a44383b94bep-11, -0x1.dad8605fa61dep-15, -0x1.3b06d2989a0f8p-19, 0x1.5cfdd76761095p-19,
                          -0x1.61a4b5fa62c94p-21, 0x1.d149d5a65d7b4p-24, -0x1.9c875c689b49bp-27, 0x1.0538343912d59p-31,
                          0x1.79d0382318c1p-33, -0x1.f665211403c47p-35, 0x1.7bafa7c14b3dap-37, -0x1.8aa644549077p-40,
                          0x1.199d8af6897e7p-44, 0x1.07d207d217ae3p-45, -0x1.bc015ed9fd036p-48);
    real p = pick(w < 36, near, far);
#endif
    return mad(sqrt(w), p, sqrt(w));
}

// erfinv(x), given also 1 - x^2, which the caller can find without cancellation.
// The polynomial fits (erfinv(x) / x - sqrt(pi) / 2) / w, about the middle of the central range.
HELPER real inverse_erf(real x, real complement)
{
    real central = PER_TYPE(5, 6);
    wide w = negated(log_wide(complement));
    if (RARELY(!(complement > 0 & w.high <= central)))
        return pick(complement > 0, copysign(erfinv_tail(w.high), x), pick(complement == 0, x * INFINITY, NAN));
    real t = w.high - central / 2;
    real p = PER_TYPE(
        POLYNOMIAL(t, 0x1.f7f51cp-3f, 0x1.dbe1fap-13f, -0x1.cdd326p-10f, 0x1.aafe26p-13f, 0x1.8b9dccp-18f,
                   -0x1.240706p-18f, 0x1.7dcf62p-22f, 0x1.8afcdap-25f, -0x1.38cc88p-27f),
        POLYNOMIAL(t, 0x1.f7572654c901p-3, -0x1.69df13faf5c8fp-10, -0x1.7cc83828ad0aep-10, 0x1.aee2b1a594d98p-13,
                   -0x1.d1541cf0a6654p-19, -0x1.9dd047d63c8p-19, 0x1.ddde5cca5e7ffp-22, 0x1.c43aded86afb7p-30,
                   -0x1.2227de2457edap-27, 0x1.10d01cd7d074ap-30, 0x1.5ae37a9a15ba9p-35, -0x1.9f8989550b03bp-36,
                   0x1.272b936023989p-39, 0x1.c37bbf3bc0bb9p-43, -0x1.23ab02f632911p-44, 0x1.1cf4b3cc9cc94p-48,
                   0x1.c9b6c34d1a258p-51, -0x1.92827dad3ad49p-53, 0x1.2c6965b99657dp-58, 0x1.bf5adb8ce9903p-59,
                   -0x1.89640086dd96ep-62, -0x1.c1298775a4852p-66, 0x1.5a8a34f2e1d3dp-68));
    wide ratio = wide_sum(wide_product(w, p), HALF_ROOT_PI.high);
    ratio.low += HALF_ROOT_PI.low;
    return copysign(narrowed(wide_product(ratio, x)), x);
}

CUDA(real, erfinv, real x) { return inverse_erf(x, HAS_FMA ? mad(-x, x, 1) : (1 - x) * (1 + x)); }
CUDA(real, erfcinv, real y) { return inverse_erf(1 - y, y * (2 - y)); }
CUDA(real, normcdfinv, real p) { return inverse_erf(2 * p - 1, 4 * p * (1 - p)) * (2 * ROOT_HALF.high); }
