// C++ in kernels: virtual calls, new and delete, function pointers, recursion, lambdas, complex numbers, printf.
#include <hip/hip_complex.h>

#include <complex>

#include "check.h"

constexpr int N = 200;

struct Shape {
    __device__ virtual int area() const = 0;
    __device__ virtual ~Shape() {}
};

struct Square : Shape {
    int side;
    __device__ Square(int side) : side(side) {}
    __device__ int area() const override { return side * side; }
};

struct Strip : Shape {
    int *cells, count;
    __device__ Strip(int count) : cells(new int[count]), count(count) {
        for (int n = 0; n < count; n++) cells[n] = n;
    }
    __device__ ~Strip() { delete[] cells; }
    __device__ int area() const override { return cells[count - 1] + cells[count / 2]; }
};

__global__ void make(Shape **shapes) {
    int n = blockIdx.x * blockDim.x + threadIdx.x;
    shapes[n] = n % 3 ? (Shape *)new Square(n) : new Strip(100 * n + 1);
}

__global__ void measure(Shape **shapes, int *areas) {
    int n = blockIdx.x * blockDim.x + threadIdx.x;
    areas[n] = shapes[N - 1 - n]->area();
    delete shapes[N - 1 - n];
}

void objects() {
    Shape **shapes = upload(std::vector<Shape *>(N));
    int *out = upload(std::vector<int>(N));
    // Without reuse, the rounds would need more than the heap has.
    for (int round = 0; round < 30; round++) make<<<4, N / 4>>>(shapes), measure<<<4, N / 4>>>(shapes, out);
    auto areas = download(out, N);
    for (int n = 0; n < N; n++) EXPECT(areas[N - 1 - n] == (n % 3 ? n * n : 150 * n));
}

__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int negated(int n) { return -n; }
__device__ int (*table[])(int) = {fibonacci, negated};
__managed__ int total = 5;

template <class F> __global__ void for_each(F body) { body(threadIdx.x); }

template <class T> __global__ void put(T *out, T value) { *out = std::abs(std::complex<float>(value, 4)); }
__global__ void put(int *out) { *out = 1; }

template <class... Arguments> void run(void (*kernel)(Arguments...), Arguments... arguments) {
    kernel<<<1, 1>>>(arguments...);
}

void kernels_by_pointer() {
    int *out = upload<int>({0, 0});
    void (*plain)(int *) = put;
    run(plain, out), run<int *, int>(put<int>, out + 1, 3);
    EXPECT((download(out, 2) == std::vector<int>{1, 5}));
}

int main() {
    objects();
    kernels_by_pointer();
    int *out = upload(std::vector<int>(12));
    bool flag = true;
    for_each<<<1, 12>>>([=] __device__(int n) { out[n] = table[n & flag](n); });
    EXPECT((download(out, 12) == std::vector<int>{0, -1, 1, -3, 3, -5, 8, -7, 21, -9, 55, -11}));

    total += 1;
    for_each<<<1, 10>>>([] __device__(int n) { atomicAdd(&total, n + (malloc(size_t(1) << 40) != nullptr)); });
    OK(hipDeviceSynchronize());
    EXPECT(total == 51);

    hipDoubleComplex *z = upload<hipDoubleComplex>({{3, 4}, {1, -2}});
    for_each<<<1, 1>>>([=] __device__(int) {
        z[1] = hipCmul(z[0], z[1]), z[0] = hipCdiv(z[1], make_hipDoubleComplex(0, 2));
        printf("%s %d %.2f %lld %c %zu\n", "seen", -3, 1.5f, 1ll << 40, 'x', sizeof(double3));
    });
    EXPECT((download(z, 2) == std::vector<double2>{{-1, -5.5}, {11, -2}}));
}
