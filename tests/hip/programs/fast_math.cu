// --use_fast_math only flushes, divides and roots floats loosely. NaN, infinity, the order of sums and doubles stay.
// flags: -x cuda --use_fast_math
#include "each.h"

__global__ void special(const float *in, double *out) {
    float nan = in[0], infinity = in[1], zero = in[2];
    out[0] = isnan(nan), out[1] = isinf(infinity), out[2] = nan != nan, out[3] = isfinite(infinity);
    out[4] = isnan(infinity * zero);
    float top = fmaxf(-infinity, -infinity * 2);
    out[5] = top == -INFINITY ? 0 : expf(-infinity - top);
    out[6] = 1 / sqrtf(zero), out[7] = sqrtf(infinity), out[8] = 1 / infinity;
    out[9] = in[3] * 2;
}

__global__ void masked_softmax(const float *in, int seen, double *out) {
    float sum = expf(threadIdx.x < seen ? in[threadIdx.x] : -INFINITY);
    for (int step = 16; step; step /= 2) sum += __shfl_xor_sync(~0u, sum, step);
    if (threadIdx.x == 0) *out = sum;
}

__global__ void compensated_sum(float small, int count, double *out) {
    float sum = 1, lost = 0;
    for (int n = 0; n < count; n++) {
        float next = small - lost, total = sum + next;
        lost = (total - sum) - next, sum = total;
    }
    *out = sum;
}

__global__ void exact(float one, float big, double y, double huge, double three, double *out) {
    out[0] = __fsub_rn(__fadd_rn(one, big), big);
    out[1] = (y + huge) - huge;
    out[2] = three / 10.0;
    out[3] = __fadd_rn(__fmul_rn(1 + one / 4096, 1 + one / 4096), -1 - one / 2048);
    out[4] = three * 1e-310;
}

int main() {
    double *out = upload(std::vector<double>(10, -99));
    special<<<1, 1>>>(upload<float>({NAN, INFINITY, 0, 1e-40f}), out);
    EXPECT(download(out, 10) == std::vector<double>({1, 1, 1, 0, 1, 0, INFINITY, INFINITY, 0, 0}));
    masked_softmax<<<1, 32>>>(upload(std::vector<float>(32)), 4, out);
    EXPECT(std::abs(download(out, 1)[0] - 4) < 1e-4);
    compensated_sum<<<1, 1>>>(1e-8f, 100000, out);
    EXPECT(std::abs(download(out, 1)[0] - 1.001) < 1e-6);
    exact<<<1, 1>>>(1, 1e8f, 2.25, 0x1.8p52, 3, out);
    EXPECT(download(out, 5) == std::vector<double>({0, 2, 0.3, 0, 3 * 1e-310}));

    std::vector<float> values(1000);
    for (float &value : values) value = std::uniform_real_distribution<float>(1e-3f, 1e3f)(randoms);
    std::vector<float4> got = each<float4>(
        values, [] __device__(float x) { return make_float4(__fdiv_rn(x, 7), __fsqrt_rn(x), x / 7, 7 / x); });
    for (size_t n = 0; n < values.size(); n++) {
        float x = values[n];
        EXPECT(got[n].x == x / 7 && got[n].y == std::sqrt(x));
        EXPECT(std::abs(got[n].z / (x / 7.0) - 1) < 0x1p-22 && std::abs(got[n].w / (7.0 / x) - 1) < 0x1p-22);
    }
}
