// What HIP allows beyond CUDA: min and max of any two numbers, and a program's own functions under CUDA's names.
#include <array>
#include <complex>

#include "each.h"

using namespace std;

float umin = 1, umax = 2;
inline float rsqrtf(float) { return -1; }
static double normcdf(double) { return -2; }
static long max(long, long) { return -3; }
__device__ float rsqrt(float) { return -4; }
__host__ __device__ inline unsigned min(unsigned, unsigned) { return 5; }

struct Key {
    int rank;
    __device__ bool operator<(Key other) const { return rank < other.rank; }
};

int main() {
    EXPECT(umin + umax == 3 && rsqrtf(4) == -1 && normcdf(0.0) == -2 && max(1l, 2l) == -3 && min(1u, 2u) == 5);
    EXPECT(max(0.25f, 0) == 0.25f && min(size_t(5) << 30, 7) == 7 && ::max(0.25f, 0.75f) == 0.75f);
    constexpr size_t larger = max(sizeof(int), sizeof(double));
    static_assert(larger == 8);

    using Row = array<double, 8>;
    Row got = each<Row>(vector<float>{2.5f}, [] __device__(float x) -> Row {
        static_assert(is_same_v<decltype(max(0, x)), float> && is_same_v<decltype(pow(x, 2)), float>);
        return {max(0, x),
                double(min(size_t(x) << 40, 7) / 2),
                double(::min<int>(x, 9)),
                double(::min(Key{3}, Key{2}).rank),
                rsqrt(x),
                double(min(1u, 2u)),
                pow(x, 3),
                double(max(threadIdx.x, 9) / 2)};
    })[0];
    EXPECT((got == Row{2.5, 3, 2, 2, -4, 5, 15.625, 4}));

    using Complex = complex<double>;
    auto formula = [] __host__ __device__(Complex z) {
        return exp(z) / sqrt(z) + Complex(complex<float>(z) / complex<float>(0, 2)) * abs(z);
    };
    Complex z(3, -4);
    EXPECT(abs(each<Complex>(vector<Complex>{z}, formula)[0] - formula(z)) < 1e-13);
}
