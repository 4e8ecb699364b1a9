// Half and bfloat16 at the edges: zeros, NaNs, infinities, and comparisons of pairs.
#include <climits>
#include <cstring>
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "values.h"

template <class H> __host__ __device__ int bits(H x) {
    unsigned short word;
    memcpy(&word, &x, sizeof word);
    return word;
}

template <class H, class Pair> __host__ __device__ void edges(Checks checks) {
    H zero = checks.opaque(0.f);
    H minus_zero = checks.opaque(-0.f);
    H one = checks.opaque(1.f);
    H two = checks.opaque(2.f);
    H infinity = checks.opaque(INFINITY);
    H nan = checks.opaque(-NAN);
    SAME(bits(nan), 0x7FFF);
    SAME(bits(H(checks.opaque(double(NAN)))), 0x7FFF);
    SAME(bits(infinity - infinity), 0x7FFF);
    SAME(bits(__hmul(zero, infinity)), 0x7FFF);
    SAME(bits(zero / zero), 0x7FFF);
    SAME(bits(__hmax(minus_zero, zero)), 0);
    SAME(bits(__hmax(zero, minus_zero)), 0);
    SAME(bits(__hmin(zero, minus_zero)), 0x8000);
    SAME(bits(__hmin_nan(minus_zero, zero)), 0x8000);
    SAME(bits(__hmax(nan, nan)), 0x7FFF);
    SAME(bits(__hmax_nan(one, nan)), 0x7FFF);
    SAME(bits(__hmin_nan(nan, one)), 0x7FFF);
    SAME(float(__hmax(nan, -two)), -2);
    SAME(float(__hmin(one, nan)), 1);
    SAME(float(__hmax(-one, -two)), -1);
    SAME(float(__hmin(-one, -infinity)), -INFINITY);
    SAME(bits(__hadd_sat(nan, one)), 0);
    SAME(bits(__hmul_sat(minus_zero, one)), 0);
    SAME(float(__hadd_sat(one, two)), 1);
    SAME(int(infinity), INT_MAX);
    SAME(int(-infinity), INT_MIN);
    SAME(int(nan), 0);
    SAME(unsigned(-two), 0);
    SAME(short(infinity), SHRT_MAX);
    SAME((signed char)H(checks.opaque(300.f)), 127);
    SAME((long long)nan, LLONG_MIN);
    SAME(bool(H(checks.opaque(0.5f))), true);
    SAME(Pair(one, two) == Pair(one, two), true);
    SAME(Pair(one, two) != Pair(one, one), false);
    SAME(Pair(one, two) != Pair(two, one), true);
    SAME(Pair(nan, two) != Pair(one, one), true);
    SAME(Pair(one, two) < Pair(two, two), false);
    SAME(Pair(one, two) <= Pair(two, two), true);
    SAME(__hgt2_mask(Pair(one, two), Pair(one, one)), 0xFFFF0000);
    SAME(__hneu2_mask(Pair(nan, two), Pair(one, two)), 0xFFFF);
}

template <class H, class Pair> __global__ void in_kernel(Checks checks) {
    H zero = checks.opaque(0.f);
    H infinity = checks.opaque(INFINITY);
    SAME(bits(__hfma(zero, infinity, zero)), 0x7FFF);
    SAME(bits(__hfma_relu(zero, infinity, zero)), 0x7FFF);
    SAME(bits(__hfma_relu(-infinity, infinity, zero)), 0);
    SAME(bits(hsqrt(-infinity)), 0x7FFF);
    edges<H, Pair>(checks);
}

__global__ void conversions(Checks checks) {
    float nan = checks.opaque(NAN);
    SAME(__half2ll_rn(__float2half(nan)), LLONG_MIN);
    SAME(__bfloat162ull_rz(__float2bfloat16(nan)), 1ull << 63);
    SAME(__half2int_ru(__float2half(nan)), 0);
    SAME(bits(__float2half_rz(nan)), 0x7FFF);
    SAME(bits(__float2bfloat16_ru(nan)), 0x7FFF);
    SAME(__half2float(__float2half_rz(checks.opaque(1e10f))), 65504);
    SAME(__bfloat162float(__float2bfloat16(checks.opaque(257.f))), 256);
}

int main() {
    check_on_host(edges<__half, __half2>);
    check_on_host(edges<__nv_bfloat16, __nv_bfloat162>);
    check_on_device(in_kernel<__half, __half2>);
    check_on_device(in_kernel<__nv_bfloat16, __nv_bfloat162>);
    check_on_device(conversions);
    return failures != 0;
}
