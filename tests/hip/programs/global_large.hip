// A 64 MiB device variable starts as zeros and is the same memory for kernels and the symbol API.
#include "check.h"

constexpr unsigned N = 16u << 20;
__device__ unsigned big[N];

__global__ void add_index() {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    for (; i < N; i += gridDim.x * blockDim.x) big[i] += i;
}

int main() {
    size_t size;
    OK(hipGetSymbolSize(&size, HIP_SYMBOL(big)));
    EXPECT(size == N * sizeof(unsigned));

    unsigned last = 5;
    OK(hipMemcpyToSymbol(HIP_SYMBOL(big), &last, sizeof last, size - sizeof last));
    add_index<<<4096, 256>>>();

    unsigned *address;
    OK(hipGetSymbolAddress((void **)&address, HIP_SYMBOL(big)));
    std::vector<unsigned> got = download(address, N);
    for (unsigned i = 0; i < N - 1; i++) EXPECT(got[i] == i);
    EXPECT(got[N - 1] == N - 1 + 5);

    // A copy that ends past the variable is refused.
    EXPECT(hipMemcpyToSymbol(HIP_SYMBOL(big), &last, sizeof last, size - 1) != hipSuccess);
}
