// A refused call changes nothing, misuse gets an error in place of a hang, and a reset always recovers the device.
// With an argument, it also checks what only the CPU can do.
#include "runtime.h"

__global__ void trap() { __trap(); }
__global__ void set(int *at) { *at = 1; }
__global__ void await(volatile int *flag) {
    while (!*flag) {
    }
}

void wrong_arguments() {
    void *on_device, *pinned, *pointer;
    OK(cudaMalloc(&on_device, 4));
    OK(cudaMallocHost(&pinned, 4));
    FAILS(cudaFreeHost(on_device), cudaErrorInvalidValue);
    FAILS(cudaFree(pinned), cudaErrorInvalidValue);
    FAILS(cudaHostGetDevicePointer(&pointer, on_device, 0), cudaErrorInvalidValue);
    FAILS(cudaMallocManaged(&pointer, 4, 77), cudaErrorInvalidValue);
    FAILS(cudaHostAlloc(&pointer, 4, 0xFF00), cudaErrorInvalidValue);
    OK(cudaFree(on_device));
    OK(cudaFreeHost(pinned));
}

void a_refused_free_keeps_the_array() {
    cudaArray_t array;
    cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
    cudaGraph_t graph;
    cudaStream_t stream = new_stream();
    OK(cudaMallocArray(&array, &format, 4, 4));
    OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    FAILS(cudaFreeArray(array), cudaErrorStreamCaptureUnsupported);
    FAILS(cudaStreamEndCapture(stream, &graph), cudaErrorStreamCaptureInvalidated);
    OK(cudaFreeArray(array));
}

void waits_in_a_host_function() {
    static cudaStream_t stream = new_stream();
    auto wait = [](void *) {
        FAILS(cudaDeviceSynchronize(), cudaErrorNotPermitted);
        FAILS(cudaStreamSynchronize(stream), cudaErrorNotPermitted);
    };
    OK(cudaLaunchHostFunc(stream, wait, nullptr));
    OK(cudaStreamSynchronize(stream));
}

void check_that_the_device_works() {
    int *cell = new_cells();
    set<<<1, 1>>>(cell);
    OK(cudaGetLastError());
    OK(cudaDeviceSynchronize());
    EQUAL(*cell, 1);
}

void a_fault_during_a_capture() {
    cudaStream_t captured = new_stream(cudaStreamNonBlocking), faulting = new_stream(cudaStreamNonBlocking);
    cudaEvent_t event = new_event();
    OK(cudaStreamBeginCapture(captured, cudaStreamCaptureModeRelaxed));
    trap<<<1, 1, 0, faulting>>>();
    EQUAL(cudaStreamSynchronize(faulting), cudaErrorLaunchFailure);
    EQUAL(cudaDeviceReset(), cudaSuccess);
    check_that_the_device_works();
    FAILS(cudaEventQuery(event), cudaErrorInvalidResourceHandle);
    OK(cudaEventDestroy(event));
    OK(cudaStreamDestroy(captured));
}

void a_fault_ends_a_kernel_that_waits_for_it() {
    await<<<1, 1, 0, new_stream()>>>(new_cells());
    trap<<<1, 1, 0, new_stream()>>>();
    FAILS(cudaDeviceSynchronize(), cudaErrorLaunchFailure);
    OK(cudaDeviceReset());
    check_that_the_device_works();
}

int main(int count, char **) {
    wrong_arguments();
    a_refused_free_keeps_the_array();
    waits_in_a_host_function();
    a_fault_during_a_capture();
    if (count > 1) a_fault_ends_a_kernel_that_waits_for_it();
    return failures != 0;
}
