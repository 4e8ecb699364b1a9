// The result types of CUDA's maths overloads, and the values that its Math API gives at the edges.
#include <climits>

#include "values.h"

__host__ __device__ void types() {
    HAS_TYPE(sin(1.f), float);
    HAS_TYPE(sin(1), double);
    HAS_TYPE(std::sqrt(1u), double);
    HAS_TYPE(pow(1.f, 1.f), float);
    HAS_TYPE(pow(1.f, 1), double);
    HAS_TYPE(std::pow(1.f, 1), double);
    HAS_TYPE(pow(2, 1.f), double);
    HAS_TYPE(pow(2, 2), double);
    HAS_TYPE(fmax(1.f, 1.0), double);
    HAS_TYPE(fmin(1.f, 1), double);
    HAS_TYPE(atan2(1, 1), double);
    HAS_TYPE(fma(1.f, 1.f, 1.f), float);
    HAS_TYPE(fma(1.f, 1.f, 1), double);
    HAS_TYPE(copysign(1.f, 1.0), double);
    HAS_TYPE(ldexp(1.f, 1), float);
    HAS_TYPE(lround(1.f), long);
    HAS_TYPE(ilogb(1.f), int);
    HAS_TYPE(isnan(1.f), bool);
    HAS_TYPE(signbit(1.0), bool);
    HAS_TYPE(rsqrt(1.f), float);
    HAS_TYPE(rsqrt(1.0), double);
    HAS_TYPE(rcbrt(1.f), float);
    HAS_TYPE(exp10(1.f), float);
    HAS_TYPE(sinpi(1.f), float);
    HAS_TYPE(erfinv(1.f), float);
    HAS_TYPE(erfcx(1.f), float);
    HAS_TYPE(normcdf(1.f), float);
    HAS_TYPE(normcdfinv(1.f), float);
    HAS_TYPE(j0(1.f), float);
    HAS_TYPE(yn(2, 1.f), float);
}

__global__ void integer_results(Checks checks) {
    float nan = checks.opaque(NAN);
    float infinity = checks.opaque(INFINITY);
    float zero = checks.opaque(0.f);
    SAME(ilogbf(nan), INT_MIN);
    SAME(ilogb(double(nan)), INT_MIN);
    SAME(ilogbf(zero), INT_MIN);
    SAME(ilogbf(-infinity), INT_MAX);
    SAME(ilogbf(zero + 0x1p-140f), -140);
    SAME(lroundf(zero - 2.5f), -3);
    SAME(lroundf(zero + 0x1.fffffep-2f), 0);
    SAME(lrintf(zero + 2.5f), 2);
    SAME(llround(zero + 0x1p52 + 1), (1ll << 52) + 1);
    SAME(llrint(zero + 1e30), LLONG_MAX);
    SAME(lroundf(-infinity), LONG_MIN);
    SAME(__float2int_rn(nan), 0);
    SAME(__float2ll_rd(nan), LLONG_MIN);
    SAME(__double2int_ru(nan), INT_MIN);
    SAME(__float2uint_ru(zero - 3), 0);
    SAME(__float2int_rd(zero - 0.5f), -1);
    SAME(__double2ull_rn(infinity), ULLONG_MAX);
    SAME(abs(checks.opaque(INT_MIN)), INT_MIN);
    int number;
    SAME(remquof(zero + 29, -4, &number), 1);
    SAME(number % 8, -7);
    SAME(frexp(zero + 48.0, &number), 0.75);
    SAME(number, 6);
}

__global__ void edges(Checks checks) {
    float one = checks.opaque(1.f);
    float infinity = checks.opaque(INFINITY);
    SAME(nanf(""), NAN);
    SAME(nan("0x12"), NAN);
    SAME(scalbln(0x1p-1074 * one, 1l << 40), INFINITY);
    SAME(fminf(checks.opaque(NAN), 2), 2);
    SAME(fdividef(one, 0x1p127f * one), 0x1p-127);
    SAME(__fdividef(one, 0x1.8p126f * one), 0);
    SAME(__fdividef(infinity, 0x1.8p126f * one), NAN);
    SAME(__expf(-infinity), 0);
    SAME(__expf(200 * one), INFINITY);
    SAME(__expf(one - 1), 1);
    SAME(__powf(one - 1, 2 * one), 0);
    SAME(__powf(2 * one, one - 1), 1);
    SAME(fabsf(__sinf(1e30f * one)) <= 1, true);
    SAME(erfcf(one - 1), 1);
    SAME(normcdf(one - 1.0), 0.5);
    SAME(j0(one - 1.0), 1);
    SAME(jn(-1, double(one)), NAN);
    SAME(jn(2, one - 1.0), 0);
    SAME(ynf(-1, one), NAN);
    SAME(yn(3, one - 1.0), -INFINITY);
    SAME(yn(3, -1.0 * one), NAN);
    CLOSE(jn(20, double(one)), 3.8735030085246577e-25, 1e-13);
    CLOSE(jnf(10, one), 2.6306151236874532e-10, 1e-5);
    CLOSE(jn(128, 50.0 * one), 1.6022590998950677e-39, 1e-12);
    CLOSE(yn(20, double(one)), -4.1139703148355053e+22, 1e-13);
}

__global__ void lengths(Checks checks) {
    float one = checks.opaque(1.f);
    float large[] = {3e30f * one, 4e30f * one};
    double small[] = {3e-300 * one, 0, -4e-300 * one};
    float plain[] = {one, 2, 2};
    float odd[] = {checks.opaque(NAN), checks.opaque(-INFINITY)};
    CLOSE(normf(2, large), 5e30, 1e-6);
    CLOSE(rnormf(2, large), 2e-31, 1e-6);
    CLOSE(norm(3, small), 5e-300, 1e-15);
    CLOSE(rnorm(3, small), 2e299, 1e-15);
    CLOSE(normf(3, plain), 3, 1e-6);
    SAME(norm(1, small + 1), 0);
    SAME(rnorm(1, small + 1), INFINITY);
    SAME(normf(1, odd), NAN);
    SAME(normf(2, odd), INFINITY);
    SAME(rnormf(2, odd), 0);
}

// Each product has a low part that fusing would keep.
__global__ void never_fused(Checks checks) {
    float x = checks.opaque(1 + 0x1p-12f);
    double y = checks.opaque(1 + 0x1p-27);
    SAME(__fmul_rn(x, x) - (1 + 0x1p-11f), 0);
    SAME(__fadd_rn(x * x, -1 - 0x1p-11f), 0);
    SAME(__dmul_rn(y, y) - (1 + 0x1p-26), 0);
    SAME(__dsub_rn(y * y, 1 + 0x1p-26), 0);
    SAME(__fmaf_rn(x, x, -1 - 0x1p-11f), 0x1p-24);
    SAME(__fsub_rn(__fadd_rn(x, 1e8f), 1e8f), 0);
}

int main() {
    check_on_device(integer_results);
    check_on_device(edges);
    check_on_device(lengths);
    check_on_device(never_fused);
    return failures != 0;
}
