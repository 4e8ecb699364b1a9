/* cuBLAS. */
#pragma once

#define CUBLAS_API_H_
#define CUBLAS_V2_H_
#define CUBLAS_VER_MAJOR 12
#define CUBLAS_VER_MINOR 6
#define CUBLAS_VER_PATCH 0
#define CUBLAS_VERSION 120600

#include "cuComplex.h"
#include "cuda_runtime.h"
#ifdef __cplusplus
#include "cuda_bf16.h"
#include "cuda_fp16.h"
#endif

#include "keel/api/cublas.h"
#include "keel/host/gemm.h"

typedef cudaDataType cublasDataType_t;

KEEL_GEMM_BY_DATA_TYPE(cublas, CUBLAS, cudaDataType, CUDA)
