// A function's address, copied to the host from a variable, can be a kernel's argument.
// flags: -x cuda
#include "check.h"

using Step = int (*)(int);

extern "C" __device__ int twice(int v) { return 2 * v; }
__device__ int doubled(int) __attribute__((alias("twice")));
__device__ __attribute__((optnone)) int square(int v) { return v * v; }
__device__ Step steps[2] = {doubled, square};

struct Wrapped {
    Step step;
};

__global__ void apply(Step first, Wrapped second, Step none, decltype(nullptr), int *out) {
    out[threadIdx.x] = second.step(first(threadIdx.x)) + (none ? none(1) : doubled(1));
}

int main() {
    Step on_host[2];
    OK(hipMemcpyFromSymbol(on_host, steps, sizeof on_host));
    int *out = upload(std::vector<int>(64));
    apply<<<1, 64>>>(on_host[0], {on_host[1]}, nullptr, nullptr, out);
    std::vector<int> got = download(out, 64);
    for (int n = 0; n < 64; n++) EXPECT(got[n] == 4 * n * n + 2);
}
