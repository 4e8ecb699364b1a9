// A kernel's fault has its own code, outlives its stream, and fails every later call. An argument chooses the fault.
#undef NDEBUG
#include <cassert>
#include <string>

#include "runtime.h"

__global__ void store(int *at) { *at = 1; }
__global__ void insist(int truth) { assert(truth); }
extern "C" __device__ void __assertfail(const void *, const void *, unsigned, const void *, size_t);
__global__ void system_call() { __assertfail("truth", "file", 1, "function", sizeof(char)); }
__global__ void trap() { __trap(); }
__global__ void spin(volatile int *flag) {
    while (!*flag) {
    }
}

int main(int count, char **arguments) {
    std::string kind = count > 1 ? arguments[1] : "address";
    int *cell, copy = -1;
    cudaStream_t stream = new_stream(), apart = new_stream(cudaStreamNonBlocking);
    cudaEvent_t event = new_event();
    OK(cudaMalloc(&cell, sizeof *cell));
    OK(cudaMemset(cell, 0, sizeof *cell));
    cudaError_t code = cudaErrorIllegalAddress;
    if (kind == "address") store<<<1, 1, 0, stream>>>((int *)16);
    if (kind == "assert") insist<<<1, 1, 0, stream>>>(0), code = cudaErrorAssert;
    if (kind == "assertfail") system_call<<<1, 1, 0, stream>>>(), code = cudaErrorAssert;
    if (kind == "trap") trap<<<1, 1, 0, stream>>>(), code = cudaErrorLaunchFailure;
    if (kind == "timeout") spin<<<1, 1, 0, stream>>>(cell), code = cudaErrorLaunchTimeout;
    cudaStreamDestroy(stream);
    pause_ms(300);

    FAILS(cudaDeviceSynchronize(), code);
    FAILS(cudaDeviceSynchronize(), code);
    FAILS(cudaGetLastError(), cudaSuccess);
    store<<<1, 1, 0, apart>>>(cell);
    FAILS(cudaGetLastError(), code);
    FAILS(cudaStreamSynchronize(apart), code);
    FAILS(cudaMemcpy(&copy, cell, sizeof copy, cudaMemcpyDeviceToHost), code);
    FAILS(cudaEventRecord(event), code);
    FAILS(cudaFree(cell), code);
    FAILS(cudaMalloc(&cell, 4), code);
    EQUAL(copy, -1);
    OK(cudaGetDeviceCount(&copy));

    // After a fault of the hardware, a GPU works only in a new process.
    if (count > 2) {
        OK(cudaDeviceReset());
        cell = new_cells();
        store<<<1, 1>>>(cell);
        OK(cudaDeviceSynchronize());
        EQUAL(*cell, 1);
    }
    return failures != 0;
}
