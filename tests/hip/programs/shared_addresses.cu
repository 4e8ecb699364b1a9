// Braces may hold the addresses of shared memory, static or dynamic, and each block gets its own.
// flags: -x cuda -rdc=true
#include <initializer_list>

#include "check.h"

struct Row {
    int *cells, length;
};

__device__ int &last(const Row &row, int back) { return row.cells[row.length - 1 - back]; }

__global__ void in_struct(int *out) {
    __shared__ int tile[32];
    Row row = {tile, 32};
    row.cells[threadIdx.x] = threadIdx.x + 100 * blockIdx.x;
    __syncthreads();
    out[32 * blockIdx.x + threadIdx.x] = last(row, threadIdx.x);
}

__global__ void through_lambda(int *out) {
    extern __shared__ int cells[];
    int *halves[2] = {cells, cells + 16};
    auto at = [&](int n) -> int & { return halves[n / 16][n % 16]; };
    at(threadIdx.x) = threadIdx.x + 100 * blockIdx.x;
    __syncthreads();
    out[32 * blockIdx.x + threadIdx.x] = at(31 - threadIdx.x);
}

__global__ void in_list_and_table(int *out) {
    __shared__ int low[32], high[32];
    static int *const table[2] = {low, high};
    int value = threadIdx.x;
    for (int *part : {&low[0], &high[0]}) {
        part[threadIdx.x] = value;
        value = 100 * blockIdx.x;
    }
    __syncthreads();
    const Row &row = {high, 32};
    out[32 * blockIdx.x + threadIdx.x] = table[blockDim.y - 1][31 - threadIdx.x] + last(row, 0);
}

__global__ void misalignment(int *out) {
    __shared__ char before[3];
    extern __shared__ __align__(1024) char aligned[];
    volatile size_t address = size_t(aligned);
    before[threadIdx.x] = 0;
    *out = address % 1024 + before[0];
}

int main() {
    int *rest = upload<int>({-1});
    misalignment<<<1, 1, 64>>>(rest);
    EXPECT(download(rest, 1)[0] == 0);

    for (auto kernel : {in_struct, through_lambda, in_list_and_table}) {
        int *out = upload(std::vector<int>(256));
        kernel<<<8, 32, 128>>>(out);
        std::vector<int> got = download(out, 256);
        for (int n = 0; n < 256; n++) EXPECT(got[n] == 31 - n % 32 + n / 32 * 100);
    }
}
