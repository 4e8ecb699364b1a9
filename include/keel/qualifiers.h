/* The words that say where code runs and data lies. To any other compiler they mean nothing. */
#pragma once

/* A CUDA file has none of HIP's macros, so a header that a program includes must test these two. */
#ifdef __HIP__
#define KEEL_KERNEL_LANGUAGE
#endif
#ifdef __HIP_DEVICE_COMPILE__
#define KEEL_DEVICE_PASS
#endif

#ifdef KEEL_KERNEL_LANGUAGE
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#ifdef KEEL_DEVICE_PASS
#define __launch_bounds__(...) __attribute__((annotate("keel.launch_bounds", __VA_ARGS__)))
#else
#define __launch_bounds__(...)
#endif
#define __grid_constant__
#define __maxnreg__(registers)
#define __inline_hint__
#define __nv_pure__

/* Declares __keel_NAME, which is the function NAME of OpenCL C on unsigned integers. TAG tells overloads apart. */
#define KEEL_BUILTIN(result, name, tag, ...) \
    __device__ result __keel_##name(__VA_ARGS__) __asm("__keel." #name "." #tag)

/* OpenCL C's memory scopes. Clang's own scoped atomics would all get the system's scope on this target. */
#define KEEL_SCOPE_BLOCK 1
#define KEEL_SCOPE_DEVICE 2
#define KEEL_SCOPE_SYSTEM 3
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#endif

#define __forceinline__ inline __attribute__((always_inline))
#define __builtin_align__(bytes) __attribute__((aligned(bytes)))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define KEEL_DEVICE __device__ __forceinline__
#define KEEL_MEMBER __host__ __device__ __forceinline__
#define KEEL_ANYWHERE static KEEL_MEMBER

#ifdef __cplusplus
#define KEEL_DEFAULT(value) = value
#define KEEL_ANY_ARGUMENTS ...
#else
#define KEEL_DEFAULT(value)
#define KEEL_ANY_ARGUMENTS
#endif
