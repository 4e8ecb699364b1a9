// Errors have HIP's codes, name their cause, and leave the device working. With an argument, an assert fails.
#include "check.h"

#define FAILS(call, code, words)                                           \
    do {                                                                   \
        hipError_t error = (call);                                         \
        EXPECT(error == code && strstr(hipGetErrorString(error), words));  \
        EXPECT(hipPeekAtLastError() == code && hipGetLastError() == code); \
        EXPECT(hipGetLastError() == hipSuccess);                           \
    } while (0)

__global__ void check_below(int *out, int limit) {
    assert(limit > 0);
    if (int(threadIdx.x) >= limit) __trap();
    out[threadIdx.x] = 1;
}

int main(int count, char **) {
    int *out = upload<int>({0, 0, 0, 0}), on_host[5];
    if (count > 1) return check_below<<<1, 1>>>(out, 0), hipDeviceSynchronize();
    void *huge;
    hipStream_t stream;
    hipEvent_t event;
    hipModule_t module;
    float time;
    FAILS(hipSetDevice(99), hipErrorInvalidDevice, "99");
    FAILS(hipMalloc(&huge, size_t(1) << 60), hipErrorOutOfMemory, "1152921504606846976");
    FAILS(hipFree(out + 1), hipErrorInvalidValue, "not the start");
    FAILS(hipMemcpy(on_host, out, 20, hipMemcpyDeviceToHost), hipErrorInvalidValue,
          "byte 20 of an allocation that has 16");
    FAILS(hipMemcpy(on_host, out, 4, hipMemcpyKind(7)), hipErrorInvalidMemcpyDirection, "7");
    FAILS(hipMemcpyToSymbol(on_host, out, 4), hipErrorInvalidSymbol, "no variable");
    FAILS((check_below<<<1, 2000>>>(out, 4), hipPeekAtLastError()), hipErrorInvalidConfiguration, "2000");
    FAILS((check_below<<<0, 1>>>(out, 4), hipPeekAtLastError()), hipErrorInvalidConfiguration, "grid");
    FAILS((check_below<<<1, 1, 1 << 30>>>(out, 4), hipPeekAtLastError()), hipErrorInvalidValue, "shared memory");
    FAILS(hipModuleLoad(&module, "no such file"), hipErrorFileNotFound, "no such file");
    FAILS(hipModuleLoadData(&module, std::vector<char>(100, 'x').data()), hipErrorInvalidImage, "");
    OK(hipStreamCreate(&stream));
    OK(hipStreamDestroy(stream));
    FAILS(hipStreamSynchronize(stream), hipErrorInvalidHandle, "destroyed");
    OK(hipEventCreate(&event));
    FAILS(hipEventElapsedTime(&time, event, event), hipErrorInvalidHandle, "never recorded");

    check_below<<<1, 4>>>(out, 3);
    FAILS(hipDeviceSynchronize(), hipErrorLaunchFailure, "check_below");
    check_below<<<1, 4>>>(out, 4);
    EXPECT(download(out, 4) == std::vector<int>(4, 1));
}
