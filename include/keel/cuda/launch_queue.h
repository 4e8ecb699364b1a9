/* The queue to which a kernel writes its launches. `driver/objects/src/device_launch.rs` runs them when it has ended.
 */
#pragma once

#include "../../cuda_runtime.h"

namespace keel {
/* Its arguments follow it. */
struct launch_record {
    size_t bytes;
    const void *kernel;
    dim3 grid, block;
    /* The ticket is its place among the grid's launches, from 1. */
    unsigned shared_bytes, ticket;
    cudaStream_t stream;
    size_t unused;
};

struct launch_queue {
    /* A thread has no storage of its own for its last error, and few threads have one. */
    struct error {
        unsigned long long thread;
        cudaError_t code;
    };
    static constexpr unsigned max_errors = 254;

    size_t capacity, used_bytes;
    unsigned launches, error_count;
    size_t has_lost_errors;
    error errors[max_errors];

    static KEEL_DEVICE unsigned long long this_thread() {
        auto block = (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
        return 1 + (block << 10 | (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x);
    }

    KEEL_DEVICE cudaError_t fail(cudaError_t code) {
        unsigned index = atomicAdd(&error_count, 1u);
        if (index >= max_errors) return atomicExch(&has_lost_errors, 1ul), code;
        errors[index].code = code;
        atomicExch(&errors[index].thread, this_thread());
        return code;
    }

    KEEL_DEVICE cudaError_t last_error(bool clears) {
        cudaError_t last = cudaSuccess;
        unsigned count = min(__atomic_load_n(&error_count, __ATOMIC_RELAXED), max_errors);
        for (unsigned index = 0; index < count; index++)
            if (__atomic_load_n(&errors[index].thread, __ATOMIC_RELAXED) == this_thread()) {
                last = errors[index].code;
                if (clears) atomicExch(&errors[index].thread, 0ull);
            }
        return last;
    }
};

static_assert(sizeof(launch_record) == 64 && sizeof(launch_queue) == 4096, "the driver knows these sizes");
}

/* The compiler defines it, and the driver sets it before each launch of a kernel that calls the next function. */
extern "C" __device__ keel::launch_queue *__keel_launches;
extern "C" KEEL_DEVICE keel::launch_queue *__keel_launch_queue() { return __keel_launches; }
