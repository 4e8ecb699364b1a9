// The maths library against the host's in long double, and directed rounding against the host's processor.
#include <array>
#include <cfenv>
#include <limits>

#include "each.h"

// `floor` is the size below which the error counts as absolute.
template <class T, class F, class R>
void within(const char *name, double ulps, double low, double high, double floor, F function, R reference) {
    std::vector<T> xs(500);
    for (T &x : xs) x = std::uniform_real_distribution<double>(low, high)(randoms);
    auto got = each<T>(xs, function);
    for (size_t n = 0; n < xs.size(); n++) {
        long double want = reference((long double)xs[n]),
                    error = fabsl(got[n] - want) / fmaxl(fabsl(want), floor) / std::numeric_limits<T>::epsilon();
        if (!(error <= ulps))
            std::fprintf(stderr, "%s(%.17g) is %.17g, and off by %Lg\n", name, xs[n], got[n], error), std::exit(1);
    }
}

#define CLOSE(name, ulps, low, high, floor, reference)                                    \
    within<float>(                                                                        \
        #name "f", ulps, low, high, floor, [] __device__(float x) { return name##f(x); }, \
        [](long double x) { return reference; });                                         \
    within<double>(                                                                       \
        #name, ulps, low, high, floor, [] __device__(double x) { return name(x); },       \
        [](long double x) { return reference; })
#define AS_HOST(name, ulps, low, high) CLOSE(name, ulps, low, high, 1e-30, name##l(x))

// Of a function that falls.
template <class F> long double inverse(F function, long double y) {
    long double low = -30, high = 30;
    for (int n = 0; n < 200; n++) (function((low + high) / 2) > y ? low : high) = (low + high) / 2;
    return low;
}

void library() {
    AS_HOST(sin, 4, -1e4, 1e4);
    AS_HOST(tan, 5, -9, 9);
    AS_HOST(asin, 4, -1, 1);
    AS_HOST(atan, 5, -9, 9);
    AS_HOST(exp, 3, -60, 60);
    AS_HOST(exp10, 3, -20, 20);
    AS_HOST(expm1, 3, -1, 1);
    AS_HOST(log, 3, 0, 99);
    AS_HOST(log10, 3, 0, 99);
    AS_HOST(log1p, 2, -1, 1);
    AS_HOST(cosh, 4, -9, 9);
    AS_HOST(tanh, 5, -4, 4);
    AS_HOST(cbrt, 2, -9, 9);
    AS_HOST(sqrt, 0.5, 0, 99);
    AS_HOST(erfc, 16, -3, 8);
    AS_HOST(tgamma, 16, 0.1, 20);
    AS_HOST(round, 0, -9, 9);
    AS_HOST(nearbyint, 0, -9, 9);
    AS_HOST(logb, 0, 0, 99);
    CLOSE(lgamma, 16, 0.1, 50, 1, lgammal(x));
    CLOSE(rsqrt, 2, 0, 99, 0, 1 / sqrtl(x));
    CLOSE(sinpi, 4, -4, 4, 1e-3, sinl(x * M_PIl));
    CLOSE(erfcx, 24, -5, 60, 0, expl(x * x) * erfcl(x));
    CLOSE(normcdf, 24, -4, 4, 0, erfcl(-x / sqrtl(2)) / 2);
    CLOSE(erfinv, 16, -1, 1, 0, inverse([](long double t) { return erfl(-t); }, -x));
    CLOSE(erfcinv, 16, 0, 1e-9, 0, inverse(erfcl, x));
    CLOSE(j0, 8, -60, 60, 1, j0l(x));
    CLOSE(j1, 8, -60, 60, 1, j1l(x));
    CLOSE(j1, 8, 0, 1e-5, 0, j1l(x));
    CLOSE(y0, 8, 0, 60, 1, y0l(x));
    CLOSE(y1, 8, 0, 60, 1, y1l(x));
    CLOSE(y1, 8, 0, 1e-3, 1, y1l(x));
    CLOSE(cyl_bessel_i0, 16, -60, 60, 0, std::cyl_bessel_il(0, fabsl(x)));
    CLOSE(cyl_bessel_i1, 16, 0, 60, 0, std::cyl_bessel_il(1, x));
    within<float>("__expf", 16, -5, 5, 0, [] __device__(float x) { return __expf(x); }, expl);
    within<float>("__logf", 8, 0, 99, 1, [] __device__(float x) { return __logf(x); }, logl);
    within<float>("__sinf", 8, -3, 3, 1, [] __device__(float x) { return __sinf(x); }, sinl);
    auto parts = [] __host__ __device__(double x) {
        int power, quotient;
        double whole, sine, cosine,
            fraction = frexp(x, &power) + modf(x, &whole) + remquo(x, 3.0, &quotient) + fmod(x, 7.0);
        sincos(x, &sine, &cosine);
        return fraction + power + whole + quotient % 8 + sine + cosine + pow(fabs(x), 0.3) + pow(x, 2) + ldexp(x, 2) +
               atan2(x, 2.0) + lround(x);
    };
    within<double>("parts", 16, 1, 20, 1, parts, parts);
}

template <class T> T any_number() {
    using Limits = std::numeric_limits<T>;
    const T edges[] = {
        0, 1, 3, Limits::max(), Limits::min(), Limits::denorm_min(), Limits::infinity(), Limits::epsilon()};
    int kind = randoms() % 8,
        power = kind < 5 ? randoms() % 9 : randoms() % (2 * Limits::max_exponent + 20) - Limits::max_exponent - 20;
    T size = kind == 0 ? edges[randoms() % 8] : std::ldexp(std::uniform_real_distribution<T>()(randoms), power);
    return randoms() % 2 ? size : -size;
}

template <class T> __attribute__((noinline, optnone)) std::array<T, 6> on_host(std::array<T, 3> v) {
    return {v[0] + v[1], v[0] - v[1], v[0] * v[1], v[0] / v[1], std::sqrt(v[0]), std::fma(v[0], v[1], v[2])};
}

template <class T, class F> void rounds(int mode, F function) {
    std::vector<std::array<T, 3>> inputs(20000);
    for (auto &v : inputs)
        v = {any_number<T>(), any_number<T>(), any_number<T>()}, v[2] = randoms() % 8 ? v[2] : -v[0] * v[1];
    auto got = each<std::array<T, 6>>(inputs, function);
    for (size_t n = 0; n < inputs.size(); n++) {
        std::fesetround(mode);
        auto want = on_host(inputs[n]);
        std::fesetround(FE_TONEAREST);
        for (int op = 0; op < 6; op++)
            if (!same(got[n][op], want[op]))
                std::fprintf(stderr, "mode %#x, operation %d of %a %a %a: %a, not %a\n", mode, op, inputs[n][0],
                             inputs[n][1], inputs[n][2], got[n][op], want[op]),
                    std::exit(1);
    }
}

#define ROUNDS(T, L, fma, how, mode)                                                                   \
    rounds<T>(mode, [] __device__(std::array<T, 3> v) -> std::array<T, 6> {                            \
        return {__##L##add##how(v[0], v[1]), __##L##sub##how(v[0], v[1]), __##L##mul##how(v[0], v[1]), \
                __##L##div##how(v[0], v[1]), __##L##sqrt##how(v[0]),      fma##how(v[0], v[1], v[2])}; \
    })
#define BOTH_ROUND(how, mode) ROUNDS(float, f, __fmaf, how, mode), ROUNDS(double, d, __fma, how, mode)

void intrinsics() {
    using Row = std::array<long long, 16>;
    Row got = each<Row>(std::vector<unsigned>{0x80F0FF01}, [] __device__(unsigned x) -> Row {
        float f = __uint2float_rd(x);
        return {__popc(x),
                __clz(x >> 9),
                __ffs(x - 1),
                __brev(x),
                __byte_perm(x, 0x11223344, 0x7031),
                __umulhi(x, 16),
                __mul24(x, 2),
                __funnelshift_l(x, 1, 4),
                __vaddus4(x, 0x90010101),
                __vmaxs4(x, 0),
                __dp4a(int(x), 0x01010101, 5),
                (long long)f,
                __float2int_rn(f),
                __float2int_rd(-f / 0x1p33f),
                __double2uint_rz(-1.0 * x),
                __mul64hi(-(long long)x, 1ll << 40)};
    })[0];
    EXPECT((got == Row{14, 9, 9, 0x80FF0F01, 0x110180FF, 8, -0x1E01FE, 0x18, 0xFFF1FF02, 1, -139, 0x80F0FF00, INT_MAX,
                       -1, 0, -129}));
}

int main() {
    library();
    BOTH_ROUND(_rn, FE_TONEAREST), BOTH_ROUND(_rz, FE_TOWARDZERO), BOTH_ROUND(_ru, FE_UPWARD),
        BOTH_ROUND(_rd, FE_DOWNWARD);
    intrinsics();
}
