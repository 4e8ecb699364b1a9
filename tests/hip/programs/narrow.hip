// Half and bfloat16 against a search among all their values, on the device and on the host.
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <array>

#include "each.h"

struct Format {
    int fraction_bits, bias;

    int infinity() const { return 0x7FFF >> fraction_bits << fraction_bits; }

    // Infinity stands at the next power of two.
    long double size_of(int bits) const {
        int power = bits >> fraction_bits, one = 1 << fraction_bits;
        return ldexpl(bits % one + (power ? one : 0), std::max(power, 1) - bias - fraction_bits);
    }

    long double value(int bits) const { return bits & 0x8000 ? -size_of(bits & 0x7FFF) : size_of(bits); }

    // `way` is n, z, u or d.
    unsigned short round(long double x, char way = 'n') const {
        int below = 0;
        for (int bit = 0x4000; bit; bit /= 2)
            below += below + bit < infinity() && size_of(below + bit) <= fabsl(x) ? bit : 0;
        long double beyond = fabsl(x) - (size_of(below) + size_of(below + 1)) / 2;
        bool goes_out = way == 'n' ? beyond > 0 || (beyond == 0 && below % 2)
                                   : way == (x < 0 ? 'd' : 'u') && size_of(below) < fabsl(x);
        return below + goes_out + (std::signbit(x) << 15);
    }
};

template <class H, class P, class Directed> void check(Format format, Directed directed) {
    struct Case {
        H a, b, c;
        double wide;
        long long integer;
    };
    using Row = std::array<H, 12>;
    auto any = [&] {
        return __builtin_bit_cast(H, (unsigned short)(randoms() % format.infinity() | (randoms() & 0x8000)));
    };
    auto bits = [](H x) { return __builtin_bit_cast(unsigned short, x); };
    std::vector<Case> cases(5000);
    for (Case &it : cases) {
        it = {any(), any(), any()};
        // At a tie, or just beside one.
        it.wide =
            (format.value(bits(it.a)) + format.value(bits(it.a) + 1)) / 2 * (1 + 0x1p-50 * (int(randoms() % 3) - 1));
        it.integer = std::abs(it.wide) < 9e18 ? (long long)it.wide + randoms() % 3 - 1 : 0;
    }
    auto compute = [=] __host__ __device__(Case it) -> Row {
        P sum = P(it.a, it.b) + P(it.b, it.c);
        auto [toward_zero, up, down] = directed(float(it.wide));
        return {sum.x,
                sum.y,
                __hsub(it.a, it.b),
                it.a * it.b,
                it.a / __hmax(__habs(it.b), H(0x1p-14)),
                __hfma(it.a, it.b, it.c),
                H(it.wide),
                H(it.integer),
                toward_zero,
                up,
                down,
                __hlt(it.a, it.b) ? it.a : it.b};
    };
    auto got = each<Row>(cases, compute);
    for (size_t n = 0; n < cases.size(); n++) {
        const Case &it = cases[n];
        long double a = format.value(bits(it.a)), b = format.value(bits(it.b)), c = format.value(bits(it.c)),
                    single = float(it.wide);
        // An addend that long double would lose still breaks a tie.
        long double addend = c && fabsl(c) < fabsl(a * b) * 0x1p-60 ? copysignl(a * b * 0x1p-60, c) : c;
        unsigned short want[] = {format.round(a + b),
                                 format.round(b + c),
                                 format.round(a - b),
                                 format.round(a * b),
                                 format.round(a / fmaxl(fabsl(b), 0x1p-14)),
                                 format.round(a * b + addend),
                                 format.round(it.wide),
                                 format.round(it.integer),
                                 format.round(single, 'z'),
                                 format.round(single, 'u'),
                                 format.round(single, 'd'),
                                 format.round(a < b ? a : b)};
        Row on_host = compute(it);
        EXPECT(float(it.a) == a);
        for (int op = 0; op < 12; op++)
            if (bits(got[n][op]) != want[op] || bits(on_host[op]) != want[op])
                std::fprintf(stderr, "operation %d of %La %La %La: %#x and %#x, not %#x\n", op, a, b, c,
                             bits(got[n][op]), bits(on_host[op]), want[op]),
                    std::exit(1);
    }

    P *sums = upload<P>({{0, 0}, {0, 0}});
    each<int>(std::vector<int>(100),
              [=] __device__(int) { return atomicAdd(sums, P(1, -2)), atomicAdd(&sums[1].y, hsqrt(H(4))), 0; });
    EXPECT((download(sums, 2) == std::vector<P>{{100, -200}, {0, 200}}));
}

int main() {
    EXPECT(float(half(__hip_bfloat16(1.5f))) == 1.5f && float(__hip_bfloat16(half(1 + 0x3p-8f))) == 1 + 0x1p-6f);
    check<half, half2>({10, 15}, [] __host__ __device__(float x) {
        return std::array{__float2half_rz(x), __float2half_ru(x), __float2half_rd(x)};
    });
    check<__hip_bfloat16, __hip_bfloat162>({7, 127}, [] __host__ __device__(float x) {
        return std::array{__float2bfloat16_rz(x), __float2bfloat16_ru(x), __float2bfloat16_rd(x)};
    });
}
