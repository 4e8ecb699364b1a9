// A program's own operators on vectors win over HIP's, also where an operand needs a conversion.
#include <hip/hip_complex.h>

#include "check.h"

__host__ __device__ double2 operator+(double2 z, double real) { return {z.x + real, z.y}; }
__host__ __device__ float2 operator/(float real, float2 z) { return hipCdivf({real, 0}, z); }
__host__ __device__ int2 operator*(const int2 &v, float by) { return make_int2(v.x * by, v.y * by); }
template <class Other> __host__ __device__ short2 operator-(short2, Other) { return {7, 7}; }

namespace own {
__host__ __device__ void operator-=(float2 &z, float real) { z.x -= real; }

__host__ __device__ void compute(double *out) {
    out[0] = (make_double2(2, 3) + 1).y;
    out[1] = (1.0 / make_float2(1, 1)).y;
    out[2] = (make_int2(10, 10) * 0.5).x;
    out[3] = (make_short2(1, 1) - make_short2(1, 1)).x;
    float2 z = {5, 5};
    z -= 1;
    out[4] = z.y;

    // HIP's assignments use the program's operators.
    double2 sum = {2, 3};
    int2 half = {10, 10};
    sum += 1, half *= 0.5;
    out[5] = sum.y, out[6] = half.x;

    // HIP's own remain for all else.
    float4 v = 2 * make_float4(1, 2, 3, 4) + make_float4(1, 1, 1, 1) / 2.0;
    v *= 2, v -= v / 4, v += 0.25f;
    out[7] = v.w;
}
}

__global__ void on_device(double *out) { own::compute(out); }

int main() {
    std::vector<double> want = {3, -0.5, 5, 7, 5, 3, 5, 13}, on_host(want.size());
    double *out = upload(on_host);
    own::compute(on_host.data());
    on_device<<<1, 1>>>(out);
    EXPECT(on_host == want && download(out, want.size()) == want);
}
