// The libraries' work spaces do not grow with the number of calls, and they find a parent's managed variables.
// flags: -lcublas
#include <cublas_v2.h>
#include <cuda_fp16.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "check.h"

__managed__ float inherited[4] = {1, 2, 3, 4};

long peak_mebibytes() {
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

// Each product adds a row's length to every element, in a result of its own type.
void many_products(cublasHandle_t blas) {
    const int side = 256, depth = 1024, calls = 200;
    __half *ones;
    float *sums, one = 1;
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    OK(cudaMallocManaged(&ones, side * depth * sizeof *ones)), OK(cudaMallocManaged(&sums, side * side * sizeof *sums));
    for (int n = 0; n < side * depth; n++) ones[n] = __float2half(1);
    for (int n = 0; n < side * side; n++) sums[n] = 0;
    OK(cudaStreamCreate(&stream));
    EQUAL(cublasSetStream(blas, stream), CUBLAS_STATUS_SUCCESS);
    auto multiply = [&](int count) {
        while (count--)
            EQUAL(cublasGemmEx(blas, CUBLAS_OP_N, CUBLAS_OP_T, side, side, depth, &one, ones, CUDA_R_16F, side, ones,
                               CUDA_R_16F, side, &one, sums, CUDA_R_32F, side, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT),
                  CUBLAS_STATUS_SUCCESS);
    };
    multiply(1), FINISH();
    long before = peak_mebibytes();
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    multiply(calls);
    OK(cudaStreamEndCapture(stream, &graph)), OK(cudaGraphInstantiate(&executable, graph, 0));
    OK(cudaGraphLaunch(executable, stream));
    multiply(calls), FINISH();
    EQUAL(sums[0], (2 * calls + 1) * depth), EQUAL(sums[side * side - 1], sums[0]);
    EXPECT(peak_mebibytes() < before + 100);
}

int main() {
    cudaDeviceProp device;
    OK(cudaGetDeviceProperties(&device, 0));
    // A GPU does not survive a fork.
    int status = 0;
    if (device.integrated && fork()) return wait(&status) < 0 || status != 0;
    cublasHandle_t blas;
    float two = 2;
    EQUAL(cublasCreate(&blas), CUBLAS_STATUS_SUCCESS);
    EQUAL(cublasSscal(blas, 4, &two, inherited, 1), CUBLAS_STATUS_SUCCESS), FINISH();
    EQUAL(inherited[3], 8);
    many_products(blas);
    return failures != 0;
}
