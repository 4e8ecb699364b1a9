// flags: -Xcompiler -mfpmath=sse,-fno-var-tracking-assignments
#include <cstdio>
#include <cstring>
#define M 2
#define N 3
#define K 4
#define T float
#include <cooperative_groups/reduce.h>
#include <cuda_fp8.h>
#include <mma.h>

struct Layout {
#ifdef __OPTIMIZE__
    int only_if_optimised;
#endif
    int value;
};

template <bool IsUp> struct Rounding {
    static constexpr char text[] = {'.', 'r', IsUp ? 'p' : 'm', 0};
};

template <bool IsUp> __device__ float add(float x, float y) {
    asm("add%2.f32 %0, %0, %1;" : "+f"(x) : "f"(y), "C"(Rounding<IsUp>::text));
    return x;
}

__global__ void run(Layout given, float *out) {
    __device__ __shared__ int cell;
    std::memset(&cell, 0, sizeof cell);
    std::memcpy(&cell, &given.value, sizeof cell);
    __barrier_sync(1);
    std::printf("%d\n", cell);
    __half2 product = __hcmadd({1, 2}, {3, 4}, {5, 6});
    float all[] = {float(cell), add<true>(1, 1e-10f), add<false>(1, 1e-10f), product.x, product.y, float(__half2char_rz(300))};
    memcpy(out, all, sizeof all);
}

int main() {
    float *out, wanted[] = {7, 1 + 0x1p-23f, 1, 0, 16, 127};
    Layout given{};
    given.value = 7;
    cudaMallocManaged(&out, sizeof wanted);
    run<<<1, 1>>>(given, out);
    return cudaDeviceSynchronize() || memcmp(out, wanted, sizeof wanted);
}
