// erf and erfc.

// From here on erf is one, and from the second erfc is zero.
#define ERF_LIMIT PER_TYPE(4, 6)
#define ERFC_LIMIT PER_TYPE(10.125f, 27.25)

// Fits erf(x) / x, for s = x^2 up to 1.
HELPER real erf_ratio(real s)
{
    return PER_TYPE(
        POLYNOMIAL(s, 0x1.20dd74p0f, -0x1.812674p-2f, 0x1.ce0946p-4f, -0x1.b5a36ep-6f, 0x1.4246eep-8f,
                   -0x1.273f8ap-11f),
        POLYNOMIAL(s, 0x1.20dd750429b6dp0, -0x1.812746b0379bdp-2, 0x1.ce2f21a040d21p-4, -0x1.b82ce311fab6fp-6,
                   0x1.565bccf92eaadp-8, -0x1.c02db03e3cd72p-11, 0x1.f9a2bab00ed8ep-14, -0x1.f4ca4dbca9a02p-17,
                   0x1.b97fd5d5cea58p-20, -0x1.5c072df7c0e9ep-23, 0x1.d71b21cf3dcd1p-27, -0x1.abae353b8c9f6p-31));
}

// Fits ln erfc(1 + u), up to ERF_LIMIT.
HELPER real log_of_erfc(real u)
{
    return PER_TYPE(
        POLYNOMIAL(u, -0x1.d97fc2p0f, -0x1.51c954p1f, -0x1.afbe54p-1f, -0x1.4f756ep-5f, 0x1.248a18p-7f,
                   -0x1.22d83ap-10f),
        POLYNOMIAL(u, -0x1.d97fbf27aa2a4p0, -0x1.51c9b0006c049p1, -0x1.afabc11a42831p-1, -0x1.5477f07c8070dp-5,
                   0x1.48c9cedea6956p-7, -0x1.033eeb7954b59p-9, 0x1.f195d7f1b44a3p-13, 0x1.bb50e37783f9cp-16,
                   -0x1.cc306552b7dd6p-16, 0x1.4e870341c5846p-17, -0x1.43b3d65c2b43cp-19, 0x1.a8f273e7f89dap-22,
                   -0x1.37f7b1e68059dp-25, -0x1.8122be787e99ep-33, 0x1.dc995c3e799e5p-32, -0x1.27b4b930fc24ep-35));
}

// Fits (x + 3) e^(x^2) erfc(x), for t = (x - 3) / (x + 3) and x up to ERFC_LIMIT.
HELPER real erfc_curve(real t)
{
    return PER_TYPE(
        POLYNOMIAL(t, 0x1.12f21ep0f, -0x1.c44c48p-1f, 0x1.2e3268p-1f, -0x1.3deadp-2f, 0x1.e9973cp-4f, -0x1.b7bda4p-6f,
                   -0x1.4161f6p-10f, 0x1.93b7ecp-9f, -0x1.fb93c8p-12f, -0x1.559d64p-12f),
        POLYNOMIAL(t, 0x1.12f21ddd9f5e2p0, -0x1.c44c471baa369p-1, 0x1.2e326945de27dp-1, -0x1.3deb21415e6dfp-2,
                   0x1.e995f11b1d691p-4, -0x1.b78993d57f0e5p-6, -0x1.3dd3e731bf61bp-10, 0x1.8dae39a0b77a8p-9,
                   -0x1.1f78de970dcecp-11, -0x1.2238dd28b59e2p-12, 0x1.c324bb117dfa1p-14, 0x1.fdf5c3ea01259p-16,
                   -0x1.25143613ce7e3p-16, -0x1.3e45b58a2a2d4p-18, 0x1.72b54620d1abdp-19, 0x1.08a7c7632749dp-20,
                   -0x1.b21b36a939b95p-22, -0x1.d280f65b31c05p-23, 0x1.7ffd2facac7c2p-25, 0x1.487721b7d1361p-25,
                   -0x1.0eefba23dac9bp-29, -0x1.cdb252fe710cep-29));
}

// erf(x), for |x| of at least 1.
HELPER real far_erf(real x) { return copysign(1 - keel_exp(log_of_erfc(confine(fabs(x), 1, ERF_LIMIT) - 1)), x); }

MATH(real, erf, real x) { return pick(fabs(x) < 1, x * erf_ratio(x * x), far_erf(x)); }

MATH(real, erfc, real x)
{
    real size = fabs(confine(x, -ERF_LIMIT, ERFC_LIMIT)), inverse = 1 / (size + 3);
    real factor = pick(size == ERFC_LIMIT, 0, erfc_curve((size - 3) * inverse) * inverse);
    real tail = exp_wide(exact_product(-size, size), factor);
    return pick(x < 0, 2 - tail, tail);
}
