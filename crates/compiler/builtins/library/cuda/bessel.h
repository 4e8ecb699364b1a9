// Bessel functions, in double precision alone.

#include "bessel_pieces.h"

#define ONE_OVER_ROOT_PI 0x1.20dd750429b6dp-1
// From here on the functions have their asymptotic forms.
#define FAR 8

// Evaluates a piecewise polynomial, for x from zero up to FAR.
HELPER real by_pieces(constant piece *pieces, int count, real x)
{
    int index = 0;
    UNROLLED for (int n = 0; n < count - 1; n++)
        index += x >= pieces[n].end;
    constant piece *chosen = pieces + index;
    real t = x - chosen->centre.high - chosen->centre.low;
    real sum = 0;
    UNROLLED for (int n = PIECE_TERMS - 1; n >= 0; n--)
        sum = mad(sum, t, chosen->terms[n]);
    return sum;
}

#define BY_PIECES(pieces, x) by_pieces(pieces, sizeof pieces / sizeof(piece), x)

// J and Y in Hankel's form. The polynomials fit its P, and x Q, in 1 / x^2.
// The phase is turned after the reduction, since x may be huge.
HELPER real2 far_bessel(int order, real x)
{
    real inverse = 1 / x;
    real z = inverse * inverse;
    real p0 = POLYNOMIAL(z, 0x1p0, -0x1.1ffffffff94cfp-4, 0x1.cb5fffac442e9p-4, -0x1.251eb4236750dp-1,
                         0x1.84ac37d48e8cep2, -0x1.b6676fb2d8da1p6, 0x1.6de611a38866ap11, -0x1.7efd7f2c49e99p16,
                         0x1.971320f1fbb0bp21, -0x1.63affe3af416ep26, 0x1.9eab1e399a6e3p30, -0x1.cdb3179577e7ep33);
    real q0 = POLYNOMIAL(z, -0x1.ffffffffffff4p-4, 0x1.2bffffffc85ap-4, -0x1.d11dfea31693ap-3, 0x1.ba4b80764b649p0,
                         -0x1.85f31c0f7aab7p4, 0x1.11e6e310c58fcp9, -0x1.0e6427ea5c73bp14, 0x1.3dd1afb219c2dp19,
                         -0x1.6a9cfba0eafd6p24, 0x1.4a1ab0b253901p29, -0x1.8a401747e5e57p33, 0x1.bd9648f5f7e66p36);
    real p1 = POLYNOMIAL(z, 0x1p0, 0x1.dffffffff8e49p-4, -0x1.274fffd397c34p-3, 0x1.5a6a210115f07p-1,
                         -0x1.b8802681cb708p2, 0x1.e4a0b5c1ceb07p6, -0x1.8e1a8edbbc3a2p11, 0x1.9caaa5eb4f1b5p16,
                         -0x1.b43888a9be2bep21, 0x1.7c04af6b0ef9ap26, -0x1.ba4a78fc32528p30, 0x1.ebf5d803aea5bp33);
    real q1 = POLYNOMIAL(z, 0x1.7fffffffffffdp-2, -0x1.a3ffffffc5187p-4, 0x1.1c3cff475e6d8p-2, -0x1.fe5732db3aafep0,
                         0x1.b3d59aa89eb01p4, -0x1.2c0e0827b4655p9, 0x1.245eda5d016cap14, -0x1.54eca64e46891p19,
                         0x1.833b593050104p24, -0x1.5fa4e32910a8fp29, 0x1.a3618dd42efap33, -0x1.d994b1fda544bp36);
    real p = pick(order, p1, p0);
    real q = pick(order, q1, q0) * inverse;
    real2 turned = keel_sincos(x);
    real c = pick(order, turned.x - turned.y, turned.x + turned.y);
    real s = pick(order, -turned.x - turned.y, turned.x - turned.y);
    return x == INFINITY ? 0 : (real2)(mad(p, c, -q * s), mad(p, s, q * c)) * (ONE_OVER_ROOT_PI / sqrt(x));
}

CUDA(real, j0, real x) { return fabs(x) < FAR ? BY_PIECES(J0, fabs(x)) : far_bessel(0, fabs(x)).x; }
CUDA(real, j1, real x) { return flip(fabs(x) < FAR ? BY_PIECES(J1, fabs(x)) : far_bessel(1, fabs(x)).x, bits_of(x)); }

CUDA(real, y0, real x)
{
    if (x >= FAR)
        return far_bessel(0, x).y;
    real regular = BY_PIECES(Y0, x);
    return x < Y0[0].end ? mad(TWO_OVER_PI * keel_log(x), by_pieces(J0, 1, fabs(x)), regular) : regular;
}

CUDA(real, y1, real x)
{
    if (x >= FAR)
        return far_bessel(1, x).y;
    real regular = BY_PIECES(Y1, x);
    if (x >= Y1[0].end)
        return regular;
    return pick(x == 0, -INFINITY, mad(TWO_OVER_PI * keel_log(x), by_pieces(J1, 1, x), regular) - TWO_OVER_PI / x);
}

// Runs the recurrence from orders 0 and 1 up to order n. An infinity stays infinite.
HELPER real recur_upward(int n, real x, real current, real next)
{
    for (int k = 0; k < n && fabs(current) < INFINITY; k++) {
        real after = 2 * (k + 1.0) / x * next - current;
        current = next;
        next = after;
    }
    return current;
}

// The recurrence is stable upward only as far as order x. Beyond it each J is positive, and its ratio to the one
// before comes from a continued fraction, downward from an order at which any start will do.
CUDA(real, jn, int n, real x)
{
    real size = fabs(x);
    if (n < 0 | x != x)
        return NAN;
    real result = 0;
    // Past this order, J is below (e x / 2n)^n, which no double can hold.
    if (n < 2 * size + 2000) {
        int stable = pick(size < n, size, n);
        result = recur_upward(stable, size, cuda_j0(size), cuda_j1(size));
        real ratio = 0;
        for (real k = pick(stable < n, n + 20 + 3 * trunc(sqrt(n)), 0); k > stable; k--) {
            ratio = size / mad(-size, ratio, 2 * k);
            result *= pick(k <= n, ratio, 1);
        }
    }
    return flip(result, bits_of(x) & (word)n << (REAL_BITS - 1));
}

CUDA(real, yn, int n, real x) { return n < 0 ? NAN : recur_upward(n, x, cuda_y0(x), cuda_y1(x)); }

// I(x), from a fit of sqrt(x) e^-x I(x).
HELPER real far_modified(real x, real fitted)
{
    x = confine(x, FAR, 800);
    return exp_wide((wide){x, 0}, fitted / sqrt(x));
}

// Near zero the polynomials fit (S - 1) / x^2 in x^2, where S is I divided by its series' first term.
CUDA(real, i0, real x)
{
    if (fabs(x) < FAR)
        return mad(x * x, POLYNOMIAL(x * x, 0x1p-2, 0x1.ffffffffffff8p-7, 0x1.c71c71c71c838p-12, 0x1.c71c71c71a692p-18,
                                     0x1.23456789cb17cp-24, 0x1.02e85c065561ep-31, 0x1.522a442cf8faep-39,
                                     0x1.522a406ed64fep-47, 0x1.0b315bb2882f8p-55, 0x1.55fed8c30a4bbp-64,
                                     0x1.69ead9320fd8fp-73, 0x1.408491335af55p-82, 0x1.f3d36628f8935p-92,
                                     0x1.0d5cd77a84c99p-101, 0x1.20783cc5304f6p-110), 1);
    real t = 2 * FAR / fabs(x) - 1;
    return far_modified(fabs(x), POLYNOMIAL(t, 0x1.9bd428ad249a5p-2, 0x1.b87969bb93a86p-9, 0x1.1daa72b5cffap-13,
                                            0x1.75e5ee7714cb2p-17, 0x1.8e513c2fbb4d7p-20, 0x1.3f4995f2e66bep-22,
                                            0x1.7d0d0cb6d579dp-24, 0x1.51d526e7c305ep-25, 0x1.7281608082b9ep-26,
                                            0x1.02e0e515d72e2p-27, -0x1.d6aed4e999b12p-28, -0x1.c9e190e66a1a6p-27,
                                            -0x1.5a374e80676d1p-28, 0x1.f81fb9f3d2985p-28, 0x1.c2cf2e6a86f76p-28,
                                            -0x1.aed1e7c4ec7dbp-29, -0x1.3a6dfcb2a04c6p-28, 0x1.2fc164fccdf92p-30,
                                            0x1.2df0453a23202p-29, -0x1.343c303195b15p-32, -0x1.6cab377ea2a1bp-31,
                                            0x1.3f3dd0760365fp-35, 0x1.9be1812d9a5d6p-34));
}

CUDA(real, i1, real x)
{
    if (fabs(x) < FAR)
        return x / 2 * mad(x * x, POLYNOMIAL(x * x, 0x1.fffffffffffffp-4, 0x1.555555555558ap-8, 0x1.c71c71c71b9b8p-14,
                                             0x1.6c16c16c2c1f5p-20, 0x1.845c8a0aac2cap-27, 0x1.27e4fb9af4145p-34,
                                             0x1.522a411bd8fadp-42, 0x1.2c9780bfb527cp-50, 0x1.ab7ee29beae32p-59,
                                             0x1.f19fff5ef00bdp-68, 0x1.e0d843436385bp-77, 0x1.95da2363d43fdp-86,
                                             0x1.d87888c68042ap-96, 0x1.0df62496757cbp-104), 1);
    real t = 2 * FAR / fabs(x) - 1;
    real fitted = POLYNOMIAL(t, 0x1.8ebe783a8403p-2, -0x1.3f796198ee5f2p-7, -0x1.cbc54df1d5adep-13,
                             -0x1.f89c230b1cff7p-17, -0x1.ec8e123ea3305p-20, -0x1.76136f2224d58p-22,
                             -0x1.ad8b35adc406ep-24, -0x1.728031a19cd5p-25, -0x1.91e151ca6bf4cp-26,
                             -0x1.20eff28d4a46ap-27, 0x1.d60cff70f4b68p-28, 0x1.df9cb68b5317fp-27,
                             0x1.805f9b819497dp-28, -0x1.ff93ffdcd8fdcp-28, -0x1.dfed018845132p-28,
                             0x1.a8422bea1b1bp-29, 0x1.4a94ecae56207p-28, -0x1.23387a0da1b49p-30,
                             -0x1.3bb2a62cd23b4p-29, 0x1.219eade6f5aabp-32, 0x1.7c45609d41599p-31,
                             -0x1.2806c9c7727cdp-35, -0x1.acea3b25344d8p-34);
    return copysign(far_modified(fabs(x), fitted), x);
}
