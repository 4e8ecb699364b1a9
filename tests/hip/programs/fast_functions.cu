// --use_fast_math makes the functions of the programming guide's table into their intrinsics, and no others.
// flags: --extended-lambda --use_fast_math
#include <cuda_fp16.h>

#include "sweep.h"

// How many of the table's functions differ from their intrinsics.
__device__ float differences(float x, float y) {
    float sine, cosine;
    sincosf(x, &sine, &cosine);
    float pairs[][2] = {{sinf(x), __sinf(x)},
                        {cosf(x), __cosf(x)},
                        {tanf(x), __tanf(x)},
                        {sine, __sinf(x)},
                        {cosine, __cosf(x)},
                        {logf(x), __logf(x)},
                        {log2f(x), __log2f(x)},
                        {log10f(x), __log10f(x)},
                        {expf(x), __expf(x)},
                        {exp10f(x), __exp10f(x)},
                        {powf(x, y), __powf(x, y)},
                        {tanhf(x), __tanhf(x)},
                        {fdividef(x, y), __fdividef(x, y)},
                        {sin(x), __sinf(x)},
                        {std::exp(x), __expf(x)}};
    int count = 0;
    for (auto &pair : pairs) count += pair[0] != pair[1] && !(isnan(pair[0]) && isnan(pair[1]));
    return count;
}

bool is_denormal(Exact x) { return x != 0 && fabsl(x) < 0x1p-126; }

// Denormals are flushed.
#define UNCHANGED(call, exact, bound, ...)                                                                       \
    SWEEP(float, call, exact, is_denormal(x) || is_denormal(y) || is_denormal(exact) ? no_bound() : ulps(bound), \
          __VA_ARGS__)

__global__ void special_values(Checks checks) {
    float infinity = checks.opaque(INFINITY);
    float zero = checks.opaque(0.f);
    SAME(expf(-infinity), 0);
    SAME(expf(infinity), INFINITY);
    SAME(expf(zero), 1);
    SAME(expf(zero - 100), 0);
    SAME(logf(zero), -INFINITY);
    SAME(logf(zero - 1), NAN);
    SAME(logf(infinity), INFINITY);
    SAME(sinf(infinity), NAN);
    SAME(tanhf(-infinity), -1);
    SAME(powf(zero, zero + 2), 0);
    SAME(powf(zero - 2, zero + 2), NAN);
    SAME(__fadd_ru(zero + 0x1p-110f, 0x1.000002p-125f), 0x1.000202p-110f);
}

int main(int count, char **words) {
    read_arguments(count, words);
    SWEEP(float, differences(x, y), 0, ulps(0), -99, 99)
    UNCHANGED(exp2f(x), exp2l(x), 2, -130, 130)
    UNCHANGED(expm1f(x), expm1l(x), 1, -9, 9)
    UNCHANGED(log1pf(x), log1pl(x), 1, -1, 9)
    UNCHANGED(erfcf(x), erfcl(x), 4, -3, 9)
    UNCHANGED(atan2f(x, y), atan2l(x, y), 3, -9, 9)
    UNCHANGED(__fdiv_rn(x, y), float(x) / float(y), 0, -9, 9)
    UNCHANGED(__fsqrt_rn(x), sqrtl(x), 0, 0, 9)
    SWEEP(double, sin(x), sinl(x), ulps(2), -99, 99)
    SWEEP(double, exp(x), expl(x), ulps(1), -750, 710)
    SWEEP(float, hsin(__float2half(x)), sinl(float(__float2half(x))), within(0x1p-11), -60000, 60000)
    check_on_device(special_values);
    return failures != 0;
}
