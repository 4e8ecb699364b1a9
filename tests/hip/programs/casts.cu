// A cast from floating point gives what nvcc's code gives on an H100: it clamps, and each NaN has a fixed result.
// flags: -x cuda -Wno-literal-conversion
#include <limits>

#include "each.h"

template <class Integer> Integer clamped(long double x) {
    using Limits = std::numeric_limits<Integer>;
    return x <= Limits::min() ? Limits::min() : x >= Limits::max() ? Limits::max() : Integer(x);
}

// A narrow type gets the low bits of the cast to 32, but a half is clamped to it.
template <class Integer, class Real> Integer expected(Real x) {
    using Word = std::conditional_t<std::is_signed<Integer>::value, int, unsigned>;
    if (x != x) return Integer(sizeof(Integer) == 8 ? 1ull << 63 : sizeof(Real) == 8 ? 1u << 31 : 0);
    if (sizeof(Integer) < 4 && sizeof(Real) > 2) return Integer(clamped<Word>(x));
    return clamped<Integer>(double(x));
}

template <class Real> std::vector<Real> samples() {
    std::vector<Real> values = {Real(NAN), Real(-NAN), Real(INFINITY), Real(-INFINITY), Real(0), Real(-0.5)};
    for (int power = 0; power < 70; power++) {
        double edge = std::ldexp(1, power);
        for (double size : {edge, edge - 1, edge - 0.5, std::nextafter(edge, 0), edge * (1 - 0x1p-24), edge * 1.37})
            values.insert(values.end(), {Real(size), Real(-size)});
    }
    return values;
}

template <class Real, class Integer> void check() {
    std::vector<Real> values = samples<Real>();
    std::vector<Integer> got = each<Integer>(values, [] __device__(Real x) { return Integer(x); });
    for (size_t n = 0; n < values.size(); n++) EXPECT(got[n] == expected<Integer>(values[n]));
}

template <class Real> void check_all() {
    check<Real, signed char>(), check<Real, unsigned char>(), check<Real, short>(), check<Real, unsigned short>();
    check<Real, int>(), check<Real, unsigned>(), check<Real, long long>(), check<Real, unsigned long long>();
}

__global__ void constants(const int *numbers, int count, long long *out) {
    int least = INFINITY;
    for (int n = 0; n < count; n++) least = min(least, numbers[n]);
    out[0] = least;
    out[1] = int(1e10f);
    out[2] = unsigned(-3.0f);
    out[3] = int(NAN);
    out[4] = int(double(NAN));
    out[5] = (unsigned char)300.5f;
    out[6] = (long long)-1e30;
}

int main() {
    check_all<float>(), check_all<double>(), check_all<_Float16>();

    std::vector<long long> want = {4, INT_MAX, 0, 0, INT_MIN, 44, LLONG_MIN};
    long long *out = upload(std::vector<long long>(want.size(), -1));
    constants<<<1, 1>>>(upload<int>({9, 4, 6}), 3, out);
    EXPECT(download(out, want.size()) == want);
}
