// min and max have CUDA's overloads, on the host and in kernels. None goes through int or double.
#include <algorithm>
#include <climits>

#include "values.h"

enum Size { large = 70 };

#define GIVES(a, b, Type)      \
    HAS_TYPE(min(a, b), Type); \
    HAS_TYPE(max(a, b), Type); \
    HAS_TYPE(min(b, a), Type); \
    HAS_TYPE(max(b, a), Type)

__host__ __device__ void overloads(Checks checks) {
    GIVES(1, 1, int);
    GIVES(1u, 1u, unsigned);
    GIVES(1, 1u, unsigned);
    GIVES(1l, 1l, long);
    GIVES(1ul, 1ul, unsigned long);
    GIVES(1l, 1ul, unsigned long);
    GIVES(1ll, 1ll, long long);
    GIVES(1ull, 1ull, unsigned long long);
    GIVES(1ll, 1ull, unsigned long long);
    GIVES(1.f, 1.f, float);
    GIVES(1.f, 1.0, double);
    GIVES(1.0, 1.0, double);
    GIVES('a', short(1), int);
    GIVES(short(1), short(1), int);
    GIVES(large, 1, int);
    HAS_TYPE(umin(1, 1), unsigned);
    HAS_TYPE(llmax(1, 1), long long);
    HAS_TYPE(ullmin(1, 1), unsigned long long);

    int nine = checks.opaque(9);
    size_t huge = checks.opaque((size_t(1) << 60) + 3);
    float nan = checks.opaque(NAN);
    SAME(max(checks.opaque(0.25f), 0.75f), 0.75);
    SAME(min(checks.opaque(2.5), 3.75), 2.5);
    SAME(max(checks.opaque(0.1), 0.f), 0.1);
    SAME(min(huge, huge + 1) % 8, 3);
    SAME(min(huge, 1l << 61) % 8, 3);
    SAME(max(checks.opaque(3000000000u), 1u), 3000000000u);
    SAME(min(7u, nine) / 2, 3);
    SAME(min(1u, -nine), 1);
    SAME(max(1ull, -(long long)nine), ULLONG_MAX - 8);
    SAME((max(0u, nine) + 31) / 32 * 32, 32);
    SAME(max((unsigned char)nine, 0) / 2, 4);
    SAME(max(nan, 2.f), 2);
    SAME(min(2.f, nan), 2);
    SAME(min(double(nan), 2.0), 2);
    SAME(umin(-nine, 1), 1);
    SAME(umax(-nine, 1), UINT_MAX - 8);
    SAME(llmin(-nine, 1u), -9);
    SAME(llmax(huge, nine) % 8, 3);
    SAME(ullmin(-nine, 1), 1);
    SAME(ullmax(-nine, 1), ULLONG_MAX - 8);
    SAME(abs(checks.opaque(-0.5f)), 0.5);
    SAME(abs(checks.opaque(-0.1)), 0.1);
    SAME(abs(-long(huge)) % 8, 3);
    SAME(labs(-long(huge)) % 8, 3);
    SAME(llabs(-(long long)huge) % 8, 3);
    HAS_TYPE(abs(1.f), float);
    HAS_TYPE(abs(1ll), long long);
    HAS_TYPE(abs(short(1)), int);
}

__global__ void in_kernel(Checks checks) {
    SAME(min(threadIdx.x + 7, 9) / 2, 3);
    overloads(checks);
}

namespace with_std {
using namespace std;

struct Limits {
    // It has no definition, so no reference may bind to it.
    static const int most = 12;
};

__host__ __device__ void overloads(Checks checks) {
    GIVES(1.f, 1.f, float);
    GIVES(1, 1u, unsigned);
    SAME(max(checks.opaque(NAN), 2.f), 2);
    SAME(min(checks.opaque(99), Limits::most), 12);
}

void only_on_host(Checks checks) {
    SAME(max<int>(1, checks.opaque(2.75)), 2);
    SAME(max({1, checks.opaque(3), 2}), 3);
    SAME(min(pair<int, int>(1, 2), pair<int, int>(1, 0)).second, 0);
}
}

// A program's own, for the types that CUDA leaves out.
__host__ __device__ float2 max(float2 a, float2 b) { return {max(a.x, b.x), max(a.y, b.y)}; }
template <class T> __host__ __device__ T min(T a, T b) { return a + b; }
template <class A, class B> __host__ __device__ int max(A, B) { return -1; }

__host__ __device__ void own(Checks checks) {
    SAME(max(float2{1, 4}, float2{3, 2}).y, 4);
    SAME(min(short(1), short(2)), 3);
    SAME(min(1.f, 2.f), 1);
    SAME(max(1, 2.5), -1);
}

__global__ void with_std_in_kernel(Checks checks) { with_std::overloads(checks); }
__global__ void own_in_kernel(Checks checks) { own(checks); }

int main() {
    check_on_host(overloads);
    check_on_host(with_std::overloads);
    check_on_host(with_std::only_on_host);
    check_on_host(own);
    check_on_device(in_kernel);
    check_on_device(with_std_in_kernel);
    check_on_device(own_in_kernel);
    return failures != 0;
}
