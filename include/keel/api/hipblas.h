/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include <stddef.h>

#include "../vector_types.h"

typedef enum hipblasStatus_t {
    HIPBLAS_STATUS_SUCCESS = 0,
    HIPBLAS_STATUS_NOT_INITIALIZED = 1,
    HIPBLAS_STATUS_ALLOC_FAILED = 2,
    HIPBLAS_STATUS_INVALID_VALUE = 3,
    HIPBLAS_STATUS_MAPPING_ERROR = 4,
    HIPBLAS_STATUS_EXECUTION_FAILED = 5,
    HIPBLAS_STATUS_INTERNAL_ERROR = 6,
    HIPBLAS_STATUS_NOT_SUPPORTED = 7,
    HIPBLAS_STATUS_ARCH_MISMATCH = 8,
    HIPBLAS_STATUS_HANDLE_IS_NULLPTR = 9,
    HIPBLAS_STATUS_INVALID_ENUM = 10,
} hipblasStatus_t;
typedef enum hipblasOperation_t {
    HIPBLAS_OP_N = 111,
    HIPBLAS_OP_T = 112,
    HIPBLAS_OP_C = 113,
} hipblasOperation_t;
typedef enum hipblasPointerMode_t {
    HIPBLAS_POINTER_MODE_HOST = 0,
    HIPBLAS_POINTER_MODE_DEVICE = 1,
} hipblasPointerMode_t;
typedef enum hipblasMath_t {
    HIPBLAS_DEFAULT_MATH = 0,
    HIPBLAS_XF32_XDL_MATH = 1,
    HIPBLAS_PEDANTIC_MATH = 2,
    HIPBLAS_TF32_TENSOR_OP_MATH = 3,
} hipblasMath_t;

typedef struct hipblasContext *hipblasHandle_t;

#ifdef __cplusplus
extern "C" {
#endif

/* Handles and copies */
hipblasStatus_t hipblasCreate(hipblasHandle_t *handle);
hipblasStatus_t hipblasDestroy(hipblasHandle_t handle);
hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream);
hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t *stream);
hipblasStatus_t hipblasSetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t mode);
hipblasStatus_t hipblasGetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t *mode);
hipblasStatus_t hipblasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode);
hipblasStatus_t hipblasGetMathMode(hipblasHandle_t handle, hipblasMath_t *mode);
const char *hipblasStatusToString(hipblasStatus_t status);
hipblasStatus_t hipblasSetVector(int n, int element_bytes, const void *from, int from_step, void *to, int to_step);
hipblasStatus_t hipblasSetMatrix(int rows, int columns, int element_bytes, const void *from, int from_step, void *to, int to_step);
hipblasStatus_t hipblasGetVector(int n, int element_bytes, const void *from, int from_step, void *to, int to_step);
hipblasStatus_t hipblasGetMatrix(int rows, int columns, int element_bytes, const void *from, int from_step, void *to, int to_step);

/* Routines */
hipblasStatus_t hipblasSscal(hipblasHandle_t handle, int n, const float *alpha, float *x, int incx);
hipblasStatus_t hipblasScopy(hipblasHandle_t handle, int n, const float *x, int incx, float *y, int incy);
hipblasStatus_t hipblasSaxpy(hipblasHandle_t handle, int n, const float *alpha, const float *x, int incx, float *y, int incy);
hipblasStatus_t hipblasSdot(hipblasHandle_t handle, int n, const float *x, int incx, const float *y, int incy, float *result);
hipblasStatus_t hipblasSnrm2(hipblasHandle_t handle, int n, const float *x, int incx, float *result);
hipblasStatus_t hipblasSgemv(hipblasHandle_t handle, hipblasOperation_t operation, int m, int n, const float *alpha, const float *a, int lda, const float *x, int incx, const float *beta, float *y, int incy);
hipblasStatus_t hipblasSgemm(hipblasHandle_t handle, hipblasOperation_t of_a, hipblasOperation_t of_b, int m, int n, int k, const float *alpha, const float *a, int lda, const float *b, int ldb, const float *beta, float *c, int ldc);
hipblasStatus_t hipblasSgemmBatched(hipblasHandle_t handle, hipblasOperation_t of_a, hipblasOperation_t of_b, int m, int n, int k, const float *alpha, const float *const *a, int lda, const float *const *b, int ldb, const float *beta, float *const *c, int ldc, int count);
hipblasStatus_t hipblasSgemmStridedBatched(hipblasHandle_t handle, hipblasOperation_t of_a, hipblasOperation_t of_b, int m, int n, int k, const float *alpha, const float *a, int lda, long long a_stride, const float *b, int ldb, long long b_stride, const float *beta, float *c, int ldc, long long c_stride, int count);
hipblasStatus_t hipblasDscal(hipblasHandle_t handle, int n, const double *alpha, double *x, int incx);
hipblasStatus_t hipblasDcopy(hipblasHandle_t handle, int n, const double *x, int incx, double *y, int incy);
hipblasStatus_t hipblasDaxpy(hipblasHandle_t handle, int n, const double *alpha, const double *x, int incx, double *y, int incy);
hipblasStatus_t hipblasDdot(hipblasHandle_t handle, int n, const double *x, int incx, const double *y, int incy, double *result);
hipblasStatus_t hipblasDnrm2(hipblasHandle_t handle, int n, const double *x, int incx, double *result);
hipblasStatus_t hipblasDgemv(hipblasHandle_t handle, hipblasOperation_t operation, int m, int n, const double *alpha, const double *a, int lda, const double *x, int incx, const double *beta, double *y, int incy);
hipblasStatus_t hipblasDgemm(hipblasHandle_t handle, hipblasOperation_t of_a, hipblasOperation_t of_b, int m, int n, int k, const double *alpha, const double *a, int lda, const double *b, int ldb, const double *beta, double *c, int ldc);
hipblasStatus_t hipblasDgemmBatched(hipblasHandle_t handle, hipblasOperation_t of_a, hipblasOperation_t of_b, int m, int n, int k, const double *alpha, const double *const *a, int lda, const double *const *b, int ldb, const double *beta, double *const *c, int ldc, int count);
hipblasStatus_t hipblasDgemmStridedBatched(hipblasHandle_t handle, hipblasOperation_t of_a, hipblasOperation_t of_b, int m, int n, int k, const double *alpha, const double *a, int lda, long long a_stride, const double *b, int ldb, long long b_stride, const double *beta, double *c, int ldc, long long c_stride, int count);

#ifdef __cplusplus
}
#endif
