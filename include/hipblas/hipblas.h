/* hipBLAS. */
#pragma once

#include "../hip/hip_complex.h"
#include "../hip/hip_runtime_api.h"
#include "../hip/library_types.h"
#ifdef __cplusplus
#include "../hip/hip_fp16.h"
#endif

#include "../keel/api/hipblas.h"
#include "../keel/host/gemm.h"

typedef struct __half hipblasHalf;
typedef hipFloatComplex hipblasComplex;
typedef hipDoubleComplex hipblasDoubleComplex;

/* Before ROCm 7, hipBLAS had names of its own for the types of data. */
typedef hipDataType hipblasDatatype_t;
#define HIPBLAS_R_8I HIP_R_8I
#define HIPBLAS_R_32I HIP_R_32I
#define HIPBLAS_R_16F HIP_R_16F
#define HIPBLAS_R_16B HIP_R_16BF
#define HIPBLAS_R_32F HIP_R_32F
#define HIPBLAS_R_64F HIP_R_64F
#define HIPBLAS_C_32F HIP_C_32F
#define HIPBLAS_C_64F HIP_C_64F

KEEL_GEMM_BY_DATA_TYPE(hipblas, HIPBLAS, hipDataType, HIP)
