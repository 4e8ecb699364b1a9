// The intrinsics keep the error bounds of CUDA's programming guide, with denormals.
// flags: --extended-lambda
#include "sweep.h"

Bound of_logarithm(Exact x, double near_one, double elsewhere) {
    return x >= 0.5 && x <= 2 ? within(std::exp2(near_one)) : ulps(elsewhere);
}

Bound of_sine(Exact x, double power) {
    // Any angle's sine is at most 2 from the right one.
    return within(fabsl(x) <= M_PI ? std::exp2(power) : 2);
}

Bound of_exponential(Exact x, double factor) { return ulps(2 + std::floor(std::fmin(fabsl(factor * x), 200))); }

__device__ float sum_of_both(float x) {
    float sine, cosine;
    __sincosf(x, &sine, &cosine);
    return sine + 2 * cosine;
}

int main(int count, char **words) {
    read_arguments(count, words);
    SWEEP(float, __expf(x), expl(x), of_exponential(x, 1.173), -105, 89)
    SWEEP(float, __exp10f(x), exp10l(x), of_exponential(x, 2.97), -46, 39)
    SWEEP(float, __logf(x), logl(x), of_logarithm(x, -21.41, 3), 0, 9, {1})
    SWEEP(float, __log2f(x), log2l(x), of_logarithm(x, -22, 2), 0, 9, {1})
    SWEEP(float, __log10f(x), log10l(x), of_logarithm(x, -24, 3), 0, 9, {1})
    SWEEP(float, __sinf(x), sinl(x), of_sine(x, -21.41), -4, 4)
    SWEEP(float, __cosf(x), cosl(x), of_sine(x, -21.19), -4, 4)
    SWEEP(float, sum_of_both(x), sinl(x) + 2 * cosl(x), fabsl(x) <= M_PI ? within(0x1p-19) : no_bound(), -4, 4)
    SWEEP(float, __tanf(x), tanl(x), fabsl(x) <= 1 ? within(0x1p-18) : no_bound(), -1, 1)
    SWEEP(float, __tanhf(x), tanhl(x), within(fabsl(tanhl(x)) * 0x1p-11), -9, 9)
    SWEEP(float, __powf(x, y), powl(x, y), x > 0.1 && x < 9 && fabsl(y) < 9 ? ulps(128) : no_bound(), -9, 9)
    SWEEP(float, __fdividef(x, y), fabsl(y) > 0x1p126 ? x * copysignl(0, y) : x / y,
          fabsl(y) < 0x1p-126 && y != 0 ? no_bound() : ulps(2), -9, 9)
    SWEEP(float, __frsqrt_rn(x), 1 / sqrtl(x), ulps(0), 0, 9)
    SWEEP(float, __saturatef(x), x > 0 ? fminl(x, 1) : 0, ulps(0), -2, 2)
    return failures != 0;
}
