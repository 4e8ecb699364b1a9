/* CUDA's driver API. Programs also include this for the runtime. */
#pragma once

#include "cuda_runtime_api.h"

#define __cuda_cuda_h__
/* CMake reads the number from this line. */
#define CUDA_VERSION 12060
#define CUDAAPI
#define CUDA_CB

#include "keel/api/cuda_driver_types.h"

#include "keel/api/cuda_driver.h"

/* The form that this has from CUDA 13 on. */
#ifdef __cplusplus
extern "C++" inline CUresult cuCtxCreate(CUcontext *context, CUctxCreateParams *parameters, unsigned flags,
                                         CUdevice device) {
    return cuCtxCreate_v4(context, parameters, flags, device);
}
#endif
