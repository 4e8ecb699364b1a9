// Launches from kernels: their arguments, their order, and their errors.
// flags: -rdc=true
#include "check.h"

struct Mixed {
    char small;
    double wide;
    short last[3];
};

__global__ void take(char first, Mixed mixed, float4 vector, double *out) {
    extern __shared__ double staged[];
    staged[threadIdx.x] = first + mixed.small + mixed.wide + mixed.last[2] + vector.w + threadIdx.x;
    __syncthreads();
    out[blockIdx.y * blockDim.x + threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
}

__global__ void give(double *out) {
    take<<<dim3(1, 2), 3, 3 * sizeof(double)>>>(1, {20, 300.5, {0, 0, 4000}}, {0, 0, 0, 50000}, out);
}

template <int Digit> __global__ void append(long long *number) { *number = 10 * *number + Digit; }

__global__ void middle(long long *number) {
    append<3><<<1, 1, 0, cudaStreamTailLaunch>>>(number);
    append<2><<<1, 1>>>(number);
}

__global__ void ordered(long long *number) {
    append<5><<<1, 1, 0, cudaStreamTailLaunch>>>(number);
    cudaStream_t stream;
    cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
    append<1><<<1, 1, 0, stream>>>(number);
    middle<<<1, 1, 0, stream>>>(number);
    append<4><<<1, 1, 0, stream>>>(number);
    cudaStreamDestroy(stream);
}

__global__ void tree(int depth, int *leaves) {
    if (depth == 0) {
        atomicAdd(leaves, 1);
        return;
    }
    tree<<<1, 3>>>(depth > 0 ? depth - 1 : *leaves, leaves);
}

__global__ void refused(int *errors) {
    tree<<<1, threadIdx.x == 1 ? 2048 : 1>>>(0, errors + 4);
    errors[threadIdx.x] = cudaGetLastError();
    errors[2 + threadIdx.x] = cudaGetLastError();
}

__global__ void transfer(char *to, const char *from) {
    cudaMemsetAsync(to, 7, 1000);
    cudaMemcpyAsync(to + 1, from, 998, cudaMemcpyDeviceToDevice);
}

int main() {
    double *out = new_cells<double>(6);
    give<<<1, 1>>>(out);
    FINISH();
    for (int n = 0; n < 6; n++) EQUAL(out[n], 54321.5 + 2 - n % 3);

    long long *number = new_cells<long long>();
    cudaStream_t stream = new_stream();
    ordered<<<1, 1, 0, stream>>>(number);
    append<6><<<1, 1, 0, stream>>>(number);
    OK(cudaStreamSynchronize(stream));
    EQUAL(*number, 123456);

    int *leaves = new_cells();
    cudaGraphExec_t graph = instantiate(capture(stream, [&] { tree<<<1, 3, 0, stream>>>(3, leaves); }));
    OK(cudaGraphLaunch(graph, stream));
    tree<<<1, 3, 0, new_stream()>>>(2, leaves);
    FINISH();
    EQUAL(*leaves, 81 + 27);

    int *errors = new_cells(5);
    refused<<<1, 2>>>(errors);
    FINISH();
    EXPECT(errors[0] == cudaSuccess && errors[1] != cudaSuccess && errors[3] == cudaSuccess && errors[4] == 1);

    char *to = new_cells<char>(1000), *from = new_cells<char>(998);
    for (int n = 0; n < 998; n++) from[n] = n;
    transfer<<<1, 1>>>(to, from);
    FINISH();
    for (int n = 0; n < 1000; n++) EQUAL(to[n], n % 999 ? char(n - 1) : 7);
    return failures != 0;
}
