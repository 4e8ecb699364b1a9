// In long double, the functions that the host's library lacks, or has with too large an error.
#pragma once
#include "sweep.h"

namespace exact {
const Exact pi = 3.14159265358979323846264338327950288L;

inline Exact sinpi(Exact x) {
    Exact rest = x - rintl(x);
    if (rest == 0) return copysignl(0, x);
    return fmodl(rintl(x), 2) == 0 ? sinl(pi * rest) : -sinl(pi * rest);
}

inline Exact cospi(Exact x) { return fabsl(x) > 0x1p60L ? x / x : sinpi(0.5L - fmodl(fabsl(x), 2)) + 0; }

inline Exact norm(Exact x, Exact y, Exact z, Exact w) { return hypotl(hypotl(x, y), hypotl(z, w)); }

// Far out, by the asymptotic series.
inline Exact erfcx(Exact x) {
    if (x < -100) return INFINITY;
    if (x < 50) return expl(x * x) * erfcl(x) * (1 + fmal(x, x, -(x * x)));
    Exact sum = 1;
    for (int k = 10; k > 0; k--) sum = 1 - sum * (2 * k - 1) / (2 * x * x);
    return sum / (x * sqrtl(pi));
}

// The factor makes up for the rounding of the argument.
inline Exact normcdf(Exact x) {
    if (!(x < -1 && x > -50)) return erfcl(-x / sqrtl(2)) / 2;
    Exact z = -x / sqrtl(2);
    return erfcl(z) / 2 * (1 + (z * z - x * x / 2) + (fmal(z, z, -(z * z)) - fmal(x, x, -(x * x)) / 2));
}

// The x of a positive `head` = erf x and `tail` = erfc x, by bisection on the one that is more exact.
inline Exact inverse(Exact head, Exact tail) {
    if (!(tail > 0)) return tail == 0 ? INFINITY : NAN;
    Exact low = head / 2;
    Exact high = head < 0.5L ? head : 28;
    for (int round = 0; round < 68; round++) {
        Exact middle = (low + high) / 2;
        bool is_below = head < 0.5L ? erfl(middle) < head : erfcl(middle) > tail;
        (is_below ? low : high) = middle;
    }
    return low;
}

inline Exact erfinv(Exact y) { return copysignl(inverse(fabsl(y), 1 - fabsl(y)), y); }
inline Exact erfcinv(Exact y) { return y <= 1 ? inverse(1 - y, y) : -inverse(y - 1, 2 - y); }

inline Exact modified_bessel(int order, Exact x) {
    if (fabsl(x) > 800) return order ? x * INFINITY : INFINITY;
    Exact term = order ? x / 2 : 1;
    Exact sum = term;
    for (int k = 1; fabsl(term) > fabsl(sum) * 0x1p-70L; k++)
        sum += term = term * (x / 2) * (x / 2) / (k * (k + order));
    return sum;
}

struct Zero {
    Exact high, low;
};
const std::vector<Zero> j0_zeros{{0x99e8a974b8d9fde1p-62L, 7.5190778836369325e-20},
                                 {0xb0a47ad9617228bbp-61L, -2.1235104044850857e-19}};
const std::vector<Zero> j1_zeros{{0xf53aabad7b784540p-62L, -3.6175014921650367e-20},
                                 {0xe07faf9da3927f27p-61L, -3.2907962362106111e-20}};
const std::vector<Zero> y0_zeros{{0xe4c175c6a0bf51ebp-64L, -2.0931794798749211e-20},
                                 {0xfd4a9a6cc2b4de10p-62L, -9.055146506501797e-20},
                                 {0xe2c0ee2739081734p-61L, 1.1804004396308069e-19}};
const std::vector<Zero> y1_zeros{{0x8c9df6a6ff921721p-62L, 9.5581016398531995e-20},
                                 {0xadbff2743d8173c0p-61L, -8.2231567396005271e-20}};

inline std::vector<double> points(const std::vector<Zero> &zeros) {
    std::vector<double> all;
    for (Zero zero : zeros) all.push_back(zero.high);
    return all;
}

// Beside a zero the host's error is absolute, so there this integrates the slope, by Gauss's rule of three points.
inline Exact beside(const std::vector<Zero> &zeros, Exact x, Exact elsewhere, Exact (*slope)(Exact)) {
    for (Zero zero : zeros) {
        Exact half = (x - zero.high - zero.low) / 2;
        Exact step = half * sqrtl(0.6L);
        if (fabsl(half) < 1e-3L)
            return half * (5 * slope(x - half - step) + 8 * slope(x - half) + 5 * slope(x - half + step)) / 9;
    }
    return elsewhere;
}

inline Exact j0(Exact x) {
    return beside(j0_zeros, fabsl(x), j0l(x), [](Exact t) { return -j1l(t); });
}
inline Exact y0(Exact x) {
    return beside(y0_zeros, x, y0l(x), [](Exact t) { return -y1l(t); });
}
inline Exact y1(Exact x) {
    return beside(y1_zeros, x, y1l(x), [](Exact t) { return y0l(t) - y1l(t) / t; });
}
inline Exact j1(Exact x) {
    return copysignl(1, x) * beside(j1_zeros, fabsl(x), j1l(fabsl(x)), [](Exact t) { return j0l(t) - j1l(t) / t; });
}
}
