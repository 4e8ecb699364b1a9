/* The runtime's calls in kernels, for relocatable device code.
 *
 * A grid's launches run one by one, in the order in which it made them. So streams and events need no state.
 */
#pragma once

#include "launch_queue.h"

#define cudaStreamTailLaunch ((cudaStream_t)3)
#define cudaStreamFireAndForget ((cudaStream_t)4)

#define KEEL_IN_KERNEL static KEEL_DEVICE cudaError_t

extern "C" KEEL_DEVICE void *cudaGetParameterBuffer(size_t, size_t size) {
    keel::launch_queue *queue = __keel_launch_queue();
    size_t bytes = sizeof(keel::launch_record) + (size + 63) / 64 * 64, start = atomicAdd(&queue->used_bytes, bytes);
    if (start + bytes > queue->capacity) return nullptr;
    auto *record = (keel::launch_record *)((char *)(queue + 1) + start);
    record->bytes = bytes;
    record->ticket = 0;
    return record + 1;
}

/* For `<<<...>>>` the compiler gives the last two arguments in place of a parameter buffer. */
extern "C" KEEL_DEVICE cudaError_t cudaLaunchDevice(void *kernel, void *arguments, dim3 grid, dim3 block,
                                                    unsigned shared_bytes = 0, cudaStream_t stream = 0,
                                                    const void *values = nullptr, size_t size = 0) {
    keel::launch_queue *queue = __keel_launch_queue();
    bool fits = grid.x - 1 < __INT_MAX__ && grid.y - 1 < 65535 && grid.z - 1 < 65535 && block.x - 1 < 1024 &&
                block.y - 1 < 1024 && block.z - 1 < 64 && block.x * block.y * block.z <= 1024;
    if (!fits) return queue->fail(cudaErrorInvalidConfiguration);
    if (!arguments) arguments = cudaGetParameterBuffer(1, size);
    if (!arguments) return cudaErrorLaunchPendingCountExceeded;
    if (values) memcpy(arguments, values, size);
    auto &record = ((keel::launch_record *)arguments)[-1];
    record = {record.bytes, kernel, grid, block, shared_bytes, atomicAdd(&queue->launches, 1u) + 1, stream, 0};
    return cudaSuccess;
}

KEEL_IN_KERNEL cudaGetLastError() { return __keel_launch_queue()->last_error(true); }
KEEL_IN_KERNEL cudaPeekAtLastError() { return __keel_launch_queue()->last_error(false); }

static KEEL_DEVICE const char *cudaGetErrorName(cudaError_t error) {
    return error == cudaSuccess                     ? "cudaSuccess"
           : error == cudaErrorInvalidValue         ? "cudaErrorInvalidValue"
           : error == cudaErrorMemoryAllocation     ? "cudaErrorMemoryAllocation"
           : error == cudaErrorInvalidConfiguration ? "cudaErrorInvalidConfiguration"
                                                    : "cudaErrorUnknown";
}

static KEEL_DEVICE const char *cudaGetErrorString(cudaError_t error) {
    return error == cudaSuccess                     ? "no error"
           : error == cudaErrorInvalidValue         ? "invalid argument"
           : error == cudaErrorMemoryAllocation     ? "out of memory"
           : error == cudaErrorInvalidConfiguration ? "invalid configuration argument"
                                                    : "unknown error";
}

KEEL_IN_KERNEL cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned) {
    return *stream = (cudaStream_t)16, cudaSuccess;
}
KEEL_IN_KERNEL cudaStreamDestroy(cudaStream_t) { return cudaSuccess; }
KEEL_IN_KERNEL cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned = 0) { return cudaSuccess; }
KEEL_IN_KERNEL cudaEventCreateWithFlags(cudaEvent_t *event, unsigned) { return *event = (cudaEvent_t)16, cudaSuccess; }
KEEL_IN_KERNEL cudaEventRecord(cudaEvent_t, cudaStream_t = 0) { return cudaSuccess; }
KEEL_IN_KERNEL cudaEventRecordWithFlags(cudaEvent_t, cudaStream_t = 0, unsigned = 0) { return cudaSuccess; }
KEEL_IN_KERNEL cudaEventDestroy(cudaEvent_t) { return cudaSuccess; }
KEEL_IN_KERNEL cudaRuntimeGetVersion(int *version) { return *version = CUDART_VERSION, cudaSuccess; }

template <class T> KEEL_IN_KERNEL cudaMalloc(T **pointer, size_t size) {
    *pointer = (T *)malloc(size);
    return *pointer ? cudaSuccess : __keel_launch_queue()->fail(cudaErrorMemoryAllocation);
}
KEEL_IN_KERNEL cudaMalloc(void **pointer, size_t size) { return cudaMalloc<void>(pointer, size); }
KEEL_IN_KERNEL cudaFree(void *pointer) { return free(pointer), cudaSuccess; }

namespace keel {
/* Sets the rows to `byte` if there is no source. It is a template, so that only a file that uses it has it. */
template <class Byte>
__global__ void transfer_rows(Byte *to, size_t to_pitch, const Byte *from, size_t from_pitch, Byte byte, size_t width,
                              size_t height) {
    for (size_t n = 1ull * blockIdx.x * blockDim.x + threadIdx.x; n < width * height; n += gridDim.x * blockDim.x) {
        size_t row = n / width, column = n % width;
        to[row * to_pitch + column] = from ? from[row * from_pitch + column] : byte;
    }
}

template <class Byte>
KEEL_DEVICE cudaError_t transfer(void *to, size_t to_pitch, const void *from, size_t from_pitch, Byte byte,
                                 size_t width, size_t height, cudaStream_t stream) {
    unsigned blocks = min((width * height + 255) / 256, 1024ul);
    if (blocks)
        transfer_rows<<<blocks, 256, 0, stream>>>((Byte *)to, to_pitch, (const Byte *)from, from_pitch, byte, width,
                                                  height);
    return cudaSuccess;
}
}

template <class Byte = char>
KEEL_IN_KERNEL cudaMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
                                 size_t height, cudaMemcpyKind, cudaStream_t stream = 0) {
    return keel::transfer<Byte>(to, to_pitch, from, from_pitch, 0, width, height, stream);
}

template <class Byte = char>
KEEL_IN_KERNEL cudaMemcpyAsync(void *to, const void *from, size_t size, cudaMemcpyKind, cudaStream_t stream = 0) {
    return keel::transfer<Byte>(to, 0, from, 0, 0, size, 1, stream);
}

template <class Byte = char>
KEEL_IN_KERNEL cudaMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height,
                                 cudaStream_t stream = 0) {
    return keel::transfer<Byte>(to, pitch, nullptr, 0, byte, width, height, stream);
}

template <class Byte = char> KEEL_IN_KERNEL cudaMemsetAsync(void *to, int byte, size_t size, cudaStream_t stream = 0) {
    return keel::transfer<Byte>(to, 0, nullptr, 0, byte, size, 1, stream);
}

#undef KEEL_IN_KERNEL
