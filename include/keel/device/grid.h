/* A thread's place in its launch, barriers and fences. */
#pragma once

#include "../vector_types.h"

KEEL_BUILTIN(void, atomic_work_item_fence, flags, unsigned, unsigned, unsigned);
KEEL_BUILTIN(int, work_group_reduce_add, i32, int);

#define KEEL_COORDINATE(axis, n, query)                                    \
    static KEEL_DEVICE unsigned get_##axis() { return __keel_##query(n); } \
    __declspec(property(get = get_##axis)) unsigned axis;
#define KEEL_COORDINATES(name, query)                            \
    KEEL_BUILTIN(size_t, query, i32, unsigned);                  \
    struct __keel_##name {                                       \
        KEEL_COORDINATE(x, 0, query)                             \
        KEEL_COORDINATE(y, 1, query)                             \
        KEEL_COORDINATE(z, 2, query)                             \
        KEEL_DEVICE operator dim3() const { return {x, y, z}; }  \
        KEEL_DEVICE operator uint3() const { return {x, y, z}; } \
    };                                                           \
    static constexpr __keel_##name name{};

KEEL_COORDINATES(threadIdx, get_local_id)
KEEL_COORDINATES(blockIdx, get_group_id)
KEEL_COORDINATES(blockDim, get_local_size)
KEEL_COORDINATES(gridDim, get_num_groups)

#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z

/* __syncthreads is built into clang. */
KEEL_DEVICE int __syncthreads_count(int truth) { return __keel_work_group_reduce_add(truth != 0); }
KEEL_DEVICE int __syncthreads_or(int truth) { return __syncthreads_count(truth) != 0; }
KEEL_DEVICE int __syncthreads_and(int truth) { return __syncthreads_count(!truth) == 0; }

#define KEEL_FENCE(scope) __keel_atomic_work_item_fence(3, __ATOMIC_SEQ_CST, scope)
KEEL_DEVICE void __threadfence_block() { KEEL_FENCE(KEEL_SCOPE_BLOCK); }
KEEL_DEVICE void __threadfence() { KEEL_FENCE(KEEL_SCOPE_DEVICE); }
KEEL_DEVICE void __threadfence_system() { KEEL_FENCE(KEEL_SCOPE_SYSTEM); }

#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define hipLaunchKernelGGL(kernel, grid, block, shared_bytes, stream, ...)  \
    do {                                                                    \
        kernel<<<(grid), (block), (shared_bytes), (stream)>>>(__VA_ARGS__); \
    } while (0)
