// Floats of 8 bits, integers of 128, and volatile halves.
#include <cuda_fp8.h>

#include <cmath>

#include "check.h"

// By the formats' definitions.
double value_of(unsigned code, int digits) {
    int exponent = (code & 0x7F) >> digits, fraction = code & ((1 << digits) - 1), bias = digits == 3 ? 7 : 15;
    double size = std::ldexp(fraction + (exponent ? 1 << digits : 0), std::max(exponent, 1) - bias - digits);
    return code & 0x80 ? -size : size;
}

template <class Small> __global__ void convert(const float *values, Small *narrowed, float *widened) {
    narrowed[threadIdx.x] = Small(values[threadIdx.x]);
    widened[threadIdx.x] = float(narrowed[threadIdx.x]);
}

// Each value, the tie above it, and a float on either side of that tie.
template <class Small> void small_floats(int digits, unsigned largest) {
    float *values = new_cells<float>(1024), *widened = new_cells<float>(1024);
    Small *narrowed = new_cells<Small>(1024);
    unsigned expected[1024] = {};
    for (unsigned code = 0; code < 256; code++) {
        if ((code & 0x7F) > largest) continue;
        float tie = (value_of(code, digits) + value_of(code + 1, digits)) / 2;
        unsigned next = (code & 0x7F) == largest ? code : code + 1;
        float all[] = {float(value_of(code, digits)), std::nextafter(tie, 0.0f), tie, std::nextafter(tie, 2 * tie)};
        unsigned codes[] = {code, code, code % 2 ? next : code, next};
        for (int n = 0; n < 4; n++) values[4 * code + n] = all[n], expected[4 * code + n] = codes[n];
    }
    convert<<<1, 1024>>>(values, narrowed, widened);
    FINISH();
    for (int n = 0; n < 1024; n++) {
        EQUAL(narrowed[n].__x, expected[n]);
        EQUAL(Small(values[n]).__x, expected[n]);
        EQUAL(widened[n], value_of(expected[n], digits));
    }
    EQUAL(Small(INFINITY).__x, largest);
    EXPECT(std::isnan(float(Small(NAN))));
}

struct Wide {
    __int128 product, quotient, remainder, shifted, from_real;
    double real;
};

__host__ __device__ Wide compute(unsigned n) {
    __int128 a = (__int128(0x123456789ABCDEF1 * (n + 1ull)) << 40) - 77, b = (__int128(n + 3) << n) * (n % 2 ? -1 : 1);
    return {__int128((unsigned __int128)a * b), a / b, a % b, a >> n, __int128(-1.5e25 * n), double(a)};
}

__global__ void wide(Wide *out) { out[threadIdx.x] = compute(threadIdx.x); }

__global__ void volatile_halves(float *out) {
    __shared__ volatile __half cells[32];
    cells[threadIdx.x] = __float2half(threadIdx.x);
    __syncwarp();
    out[threadIdx.x] = cells[31 - threadIdx.x];
}

int main() {
    small_floats<__nv_fp8_e4m3>(3, 0x7E);
    small_floats<__nv_fp8_e5m2>(2, 0x7B);
    EQUAL(__nv_cvt_float_to_fp8(1e6f, __NV_NOSAT, __NV_E5M2), 0x7C);
    EQUAL(__nv_cvt_float_to_fp8(1e6f, __NV_NOSAT, __NV_E4M3), 0x7F);
    EQUAL(float4(__nv_fp8x4_e4m3(float4{1, 2, 3, -448})).w, -448);

    Wide *results = new_cells<Wide>(96);
    float *halves = new_cells<float>(32);
    wide<<<1, 96>>>(results);
    volatile_halves<<<1, 32>>>(halves);
    FINISH();
    for (unsigned n = 0; n < 96; n++) {
        Wide got = results[n], want = compute(n);
        EXPECT(got.product == want.product && got.quotient == want.quotient && got.remainder == want.remainder);
        EXPECT(got.shifted == want.shifted && got.from_real == want.from_real && got.real == want.real);
        EQUAL(halves[n % 32], 31 - n % 32);
    }
    return failures != 0;
}
