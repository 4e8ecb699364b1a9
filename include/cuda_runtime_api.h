/* CUDA's runtime calls, which are HIP's under other names. */
#pragma once

#include "hip/hip_runtime_api.h"
#include "keel/cuda/names.h"

/* Programs test these to see which of NVIDIA's headers they have. */
#define __DRIVER_TYPES_H__
#define __CUDA_RUNTIME_API_H__
#define CUDART_VERSION 12000
#define CUDARTAPI
#define CUDART_CB

static inline hipError_t cudaRuntimeGetVersion(int *version) {
    KEEL_TRY(hipRuntimeGetVersion(version));
    *version = CUDART_VERSION;
    return hipSuccess;
}

#define cudaDriverGetVersion cudaRuntimeGetVersion

static inline const char *cudaGetErrorName(hipError_t error) {
    if (error == cudaErrorMemoryAllocation) return "cudaErrorMemoryAllocation";
    if (error == cudaErrorInitializationError) return "cudaErrorInitializationError";
    if (error == cudaErrorInvalidResourceHandle) return "cudaErrorInvalidResourceHandle";
#define KEEL_ERROR(name, number, words) \
    if (error == number) return "cuda" #name;
#include "keel/errors.h"
#undef KEEL_ERROR
    return "cudaErrorUnknown";
}
