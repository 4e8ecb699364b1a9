/* CUDA's driver API. Programs also include this for the runtime. */
#pragma once

#include "cuda_runtime_api.h"

#define __cuda_cuda_h__
/* CMake reads the number from this line. */
#define CUDA_VERSION 12060
#define CUDAAPI
#define CUDA_CB

#include "keel/api/cuda_driver.h"
