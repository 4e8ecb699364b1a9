// Compares a function on a CUDA device with a reference in long double, over special and random operands.
// A program that uses it takes the number of operands as its argument, and then prints each function's worst error.
#pragma once
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <random>

#include "values.h"

using Exact = long double;

struct Bound {
    // From the correctly rounded result, as CUDA's tables count.
    double ulps;
    double absolute;
};
inline Bound ulps(double count) { return {count, 0}; }
inline Bound within(double distance) { return {0, distance}; }
inline Bound no_bound() { return {INFINITY, INFINITY}; }

template <class T> struct Operands {
    T x, y, z, w;
    int n;
};

// Where a function is interesting. Operands also come from the whole type.
struct Range {
    double low, high;
    // Points whose neighbours are hard.
    std::vector<double> points;
};

static size_t operand_count = 8192;
static bool is_verbose;

inline void read_arguments(int count, char **words) {
    is_verbose = count > 1;
    if (is_verbose) operand_count = std::atol(words[1]);
}

template <class T> T any_operand(const Range &range, size_t index, std::mt19937_64 &randoms) {
    auto between = [&](Exact low, Exact high) { return std::uniform_real_distribution<Exact>(low, high)(randoms); };
    T x = between(range.low, range.high);
    Exact small = std::exp2(-double(between(0, std::numeric_limits<T>::digits)));
    switch (index % 8) {
    case 0: {
        uint64_t bits = randoms();
        std::memcpy(&x, &bits, sizeof x);
        // No signalling NaN.
        return x != x ? T(NAN) : x;
    }
    case 1: return x * small;
    case 2: return range.high - (range.high - x) * small;
    case 3:
        return range.points.empty() ? x : range.points[randoms() % range.points.size()] * (1 + between(-1, 1) * small);
    case 4:
    case 5: return x * std::exp2(-double(between(0, 8)));
    default: return x;
    }
}

template <class T> std::vector<Operands<T>> operands(const Range &range) {
    using Limits = std::numeric_limits<T>;
    std::vector<T> special{T(NAN)};
    for (T size : {T(0), T(0.5), T(1), T(1.5), T(2), T(3), Limits::denorm_min(), Limits::min(), Limits::max(),
                   Limits::infinity()})
        special.insert(special.end(), {size, -size});
    std::mt19937_64 randoms(1);
    std::vector<Operands<T>> all;
    for (T x : special)
        for (T y : special) all.push_back({x, y, y, x, int(randoms() % 9) - 4});
    while (all.size() < operand_count) {
        auto any = [&] { return any_operand<T>(range, all.size(), randoms); };
        all.push_back({any(), any(), any(), any(), int(randoms() % 601) - 300});
    }
    return all;
}

// A wrong NaN, infinity at a pole, or sign of a zero is infinitely far.
template <class T> double ulps_between(T got, Exact exact) {
    T want = exact;
    if (got != got || want != want) return got != got && want != want ? 0 : INFINITY;
    if (exact == 0 || std::isinf(exact)) return are_identical(got, want) ? 0 : INFINITY;
    auto rank = [](T x) {
        uint64_t bits = 0;
        T size = std::fabs(x);
        std::memcpy(&bits, &size, sizeof size);
        return x < 0 ? -Exact(bits) : Exact(bits);
    };
    return fabsl(rank(got) - rank(want));
}

struct Reference {
    Exact value;
    Bound bound;
};
using Referee = Reference (*)(Exact x, Exact y, Exact z, Exact w, int n);

template <class T>
void judge(const char *name, const std::vector<Operands<T>> &inputs, const std::vector<T> &got, Referee referee) {
    double worst = 0;
    for (size_t at = 0; at < inputs.size(); at++) {
        Operands<T> it = inputs[at];
        Reference want = referee(it.x, it.y, it.z, it.w, it.n);
        double error = ulps_between(got[at], want.value);
        if (want.bound.absolute == 0) worst = std::fmax(worst, error);
        if (error <= want.bound.ulps || (want.bound.absolute > 0 && fabsl(got[at] - want.value) <= want.bound.absolute))
            continue;
        std::fprintf(stderr, "%s of %a, %a, n = %d is %a, and %g ulp from %La\n", name, it.x, it.y, it.n, got[at],
                     error, want.value);
        failures++;
        return;
    }
    if (is_verbose) std::printf("%s: %g ulp\n", name, worst);
}

template <class T, class Function>
__global__ void apply(const Operands<T> *in, T *out, size_t count, Function function) {
    size_t at = blockIdx.x * blockDim.x + threadIdx.x;
    if (at < count) out[at] = function(in[at].x, in[at].y, in[at].z, in[at].w, in[at].n);
}

template <class T, class Function>
void on_device(const char *name, const Range &range, Function function, Referee referee) {
    auto inputs = operands<T>(range);
    DeviceArray<Operands<T>> in(inputs);
    DeviceArray<T> out{std::vector<T>(inputs.size())};
    apply<<<(inputs.size() + 127) / 128, 128>>>(in.data, out.data, inputs.size(), function);
    judge(name, inputs, out.read(), referee);
}

template <class T, class Function>
void on_host(const char *name, const Range &range, Function function, Referee referee) {
    auto inputs = operands<T>(range);
    std::vector<T> got;
    for (Operands<T> it : inputs) got.push_back(function(it.x, it.y, it.z, it.w, it.n));
    judge(name, inputs, got, referee);
}

// `call`, `exact` and `bound` are expressions in x, y, z, w and n. The rest is a Range.
#define SWEEP_ON(side, Type, call, exact, bound, ...)                                                                 \
    {                                                                                                                 \
        using T = Type;                                                                                               \
        on_##side<T>(                                                                                                 \
            #side " " #Type " " #call, {__VA_ARGS__}, [] __##side##__(T x, T y, T z, T w, int n)->T { return call; }, \
            [](Exact x, Exact y, Exact z, Exact w, int n) { return Reference{Exact(exact), bound}; });                \
    }
#define SWEEP(...) SWEEP_ON(device, __VA_ARGS__)
