// Under -ftz=true floats are flushed as in nvcc's code, and doubles and halves are not, also within one kernel.
// flags: -x cuda -ftz=true
#include <hip/hip_fp16.h>

#include "each.h"

constexpr float tiny = 1e-40f;
constexpr int threads = 64;

struct Inputs {
    float tiny, zero, one, least;
    double tiny_double;
};

// Each with its result on an H100.
// clang-format off
#define CASES(X) \
    X(t, tiny) \
    X(one > zero ? t : zero, tiny) \
    X(copysignf(t, -one), -tiny) \
    X(-t, -0.0f) \
    X(fabsf(t), 0) \
    X(t + zero, 0) \
    X(-one * t, -0.0f) \
    X(t * 1e30f, 0) \
    X(least * (one / 2), 0) \
    X(least / (one + one), 0) \
    X(t == zero, 1) \
    X(t > zero, 0) \
    X(fmaxf(t, zero), 0) \
    X(fmaf(t, one, zero), 0) \
    X(__fadd_rn(t, zero), 0) \
    X(sqrtf(t), 0) \
    X(rsqrtf(t), INFINITY) \
    X(ceilf(t), 0) \
    X(floorf(-t), -0.0f) \
    X(logf(t), -INFINITY) \
    X(expf(-100 * one), 0) \
    X(sinf(t), 0) \
    X(cbrtf(t), 0) \
    X(powf(t, one / 2), 0) \
    X(ldexpf(one, int(-140 * one)), 0) \
    X(ldexpf(t, int(30 * one)), 0) \
    X(logbf(t), -INFINITY) \
    X(fmodf(t, one), 0) \
    X(hypotf(t, t), 0) \
    X(float(double(t) * 1e30), 0) \
    X(float(double(least) * 0.25), 0) \
    X(least * one, FLT_MIN) \
    X(__half2float(__hmul(__float2half(0x1p-20f * one), __float2half(one))), 0x1p-20f)
// clang-format on

#define STORE(expression, result) *out++ = expression;
#define RESULT(expression, result) result,
const std::vector<float> want = {CASES(RESULT)};

// The CPU flushes in another way if a kernel has doubles that may be denormal.
template <bool has_doubles> __global__ void compute(const Inputs *in, float *results, size_t count, double *doubles) {
    in += threadIdx.x;
    float t = in->tiny, zero = in->zero, one = in->one, least = in->least, *out = results + count * threadIdx.x;
    CASES(STORE)
    if (has_doubles) doubles[threadIdx.x] = in->tiny_double * 3;
}

// No operand is a denormal double, but a product becomes one.
__global__ void shrink(float factor, int count, double *out) {
    double product = 1;
    for (int n = 0; n < count; n++) product *= factor;
    out[threadIdx.x] = product;
}

int main() {
    Inputs *in = upload(std::vector<Inputs>(threads, {tiny, 0, 1, FLT_MIN, 1e-310}));
    float *out = upload(std::vector<float>(threads * want.size()));
    double *doubles = upload(std::vector<double>(threads));
    for (auto kernel : {compute<false>, compute<true>}) {
        kernel<<<1, threads>>>(in, out, want.size(), doubles);
        std::vector<float> got = download(out, threads * want.size());
        for (size_t n = 0; n < got.size(); n++) {
            if (!same(got[n], want[n % want.size()])) return fprintf(stderr, "case %zu gives %g\n", n, got[n]);
        }
    }
    EXPECT(download(doubles, threads) == std::vector<double>(threads, 1e-310 * 3));
    shrink<<<1, threads>>>(0x1p-10f, 105, doubles);
    EXPECT(download(doubles, threads) == std::vector<double>(threads, 0x1p-1050));

    // This thread has helped to run the kernels.
    volatile float on_host = tiny;
    EXPECT(on_host * 2 > 0);
}
