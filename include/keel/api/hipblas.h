/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include "../vector_types.h"

typedef enum hipblasStatus_t {
    HIPBLAS_STATUS_SUCCESS = 0,
    HIPBLAS_STATUS_NOT_INITIALIZED = 1,
    HIPBLAS_STATUS_ALLOC_FAILED = 2,
    HIPBLAS_STATUS_INVALID_VALUE = 3,
    HIPBLAS_STATUS_ARCH_MISMATCH = 8,
    HIPBLAS_STATUS_MAPPING_ERROR = 4,
    HIPBLAS_STATUS_EXECUTION_FAILED = 5,
    HIPBLAS_STATUS_INTERNAL_ERROR = 6,
    HIPBLAS_STATUS_NOT_SUPPORTED = 7,
    HIPBLAS_STATUS_LICENSE_ERROR = 16,
    HIPBLAS_STATUS_HANDLE_IS_NULLPTR = 9,
    HIPBLAS_STATUS_INVALID_ENUM = 10,
    HIPBLAS_STATUS_UNKNOWN = 11,
} hipblasStatus_t;
typedef enum hipblasOperation_t {
    HIPBLAS_OP_N = 111,
    HIPBLAS_OP_T = 112,
    HIPBLAS_OP_C = 113,
    HIPBLAS_OP_HERMITAN = 113,
} hipblasOperation_t;
typedef enum hipblasFillMode_t {
    HIPBLAS_FILL_MODE_LOWER = 122,
    HIPBLAS_FILL_MODE_UPPER = 121,
    HIPBLAS_FILL_MODE_FULL = 123,
} hipblasFillMode_t;
typedef enum hipblasDiagType_t {
    HIPBLAS_DIAG_NON_UNIT = 131,
    HIPBLAS_DIAG_UNIT = 132,
} hipblasDiagType_t;
typedef enum hipblasSideMode_t {
    HIPBLAS_SIDE_LEFT = 141,
    HIPBLAS_SIDE_RIGHT = 142,
} hipblasSideMode_t;
typedef enum hipblasPointerMode_t {
    HIPBLAS_POINTER_MODE_HOST = 0,
    HIPBLAS_POINTER_MODE_DEVICE = 1,
} hipblasPointerMode_t;
typedef enum hipblasAtomicsMode_t {
    HIPBLAS_ATOMICS_NOT_ALLOWED = 0,
    HIPBLAS_ATOMICS_ALLOWED = 1,
} hipblasAtomicsMode_t;
typedef enum hipblasMath_t {
    HIPBLAS_DEFAULT_MATH = 0,
    HIPBLAS_TENSOR_OP_MATH = 5,
    HIPBLAS_XF32_XDL_MATH = 1,
    HIPBLAS_PEDANTIC_MATH = 2,
    HIPBLAS_TF32_TENSOR_OP_MATH = 3,
    HIPBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION = 4,
} hipblasMath_t;
typedef enum hipblasComputeType_t {
    HIPBLAS_COMPUTE_16F = 0,
    HIPBLAS_COMPUTE_16F_PEDANTIC = 1,
    HIPBLAS_COMPUTE_32F = 2,
    HIPBLAS_COMPUTE_32F_PEDANTIC = 3,
    HIPBLAS_COMPUTE_32F_FAST_16F = 4,
    HIPBLAS_COMPUTE_32F_FAST_16BF = 5,
    HIPBLAS_COMPUTE_32F_FAST_TF32 = 6,
    HIPBLAS_COMPUTE_64F = 7,
    HIPBLAS_COMPUTE_64F_PEDANTIC = 8,
    HIPBLAS_COMPUTE_32I = 9,
    HIPBLAS_COMPUTE_32I_PEDANTIC = 10,
} hipblasComputeType_t;
typedef enum hipblasGemmAlgo_t {
    HIPBLAS_GEMM_DEFAULT = 160,
    HIPBLAS_GEMM_DFALT = 160,
    HIPBLAS_GEMM_ALGO0 = 0,
    HIPBLAS_GEMM_ALGO1 = 1,
    HIPBLAS_GEMM_ALGO2 = 2,
    HIPBLAS_GEMM_ALGO3 = 3,
    HIPBLAS_GEMM_ALGO4 = 4,
    HIPBLAS_GEMM_ALGO5 = 5,
    HIPBLAS_GEMM_ALGO6 = 6,
    HIPBLAS_GEMM_ALGO7 = 7,
    HIPBLAS_GEMM_ALGO8 = 8,
    HIPBLAS_GEMM_ALGO9 = 9,
    HIPBLAS_GEMM_ALGO10 = 10,
    HIPBLAS_GEMM_ALGO11 = 11,
    HIPBLAS_GEMM_ALGO12 = 12,
    HIPBLAS_GEMM_ALGO13 = 13,
    HIPBLAS_GEMM_ALGO14 = 14,
    HIPBLAS_GEMM_ALGO15 = 15,
    HIPBLAS_GEMM_ALGO16 = 16,
    HIPBLAS_GEMM_ALGO17 = 17,
    HIPBLAS_GEMM_ALGO18 = 18,
    HIPBLAS_GEMM_ALGO19 = 19,
    HIPBLAS_GEMM_ALGO20 = 20,
    HIPBLAS_GEMM_ALGO21 = 21,
    HIPBLAS_GEMM_ALGO22 = 22,
    HIPBLAS_GEMM_ALGO23 = 23,
    HIPBLAS_GEMM_DEFAULT_TENSOR_OP = 99,
    HIPBLAS_GEMM_DFALT_TENSOR_OP = 99,
    HIPBLAS_GEMM_ALGO0_TENSOR_OP = 100,
    HIPBLAS_GEMM_ALGO1_TENSOR_OP = 101,
    HIPBLAS_GEMM_ALGO2_TENSOR_OP = 102,
    HIPBLAS_GEMM_ALGO3_TENSOR_OP = 103,
    HIPBLAS_GEMM_ALGO4_TENSOR_OP = 104,
    HIPBLAS_GEMM_ALGO5_TENSOR_OP = 105,
    HIPBLAS_GEMM_ALGO6_TENSOR_OP = 106,
    HIPBLAS_GEMM_ALGO7_TENSOR_OP = 107,
    HIPBLAS_GEMM_ALGO8_TENSOR_OP = 108,
    HIPBLAS_GEMM_ALGO9_TENSOR_OP = 109,
    HIPBLAS_GEMM_ALGO10_TENSOR_OP = 110,
    HIPBLAS_GEMM_ALGO11_TENSOR_OP = 111,
    HIPBLAS_GEMM_ALGO12_TENSOR_OP = 112,
    HIPBLAS_GEMM_ALGO13_TENSOR_OP = 113,
    HIPBLAS_GEMM_ALGO14_TENSOR_OP = 114,
    HIPBLAS_GEMM_ALGO15_TENSOR_OP = 115,
} hipblasGemmAlgo_t;

typedef struct hipblasContext *hipblasHandle_t;

struct __half;

#ifdef __cplusplus
extern "C" {
#endif

/* Handles */
hipblasStatus_t hipblasCreate(hipblasHandle_t *handle);
hipblasStatus_t hipblasDestroy(hipblasHandle_t handle);
hipblasStatus_t hipblasGetVersion(hipblasHandle_t handle, int *version);
hipblasStatus_t hipblasGetProperty(int part, int *value);
size_t hipblasGetCudartVersion(void);
const char *hipblasGetStatusName(hipblasStatus_t status);
const char *hipblasGetStatusString(hipblasStatus_t status);
const char *hipblasStatusToString(hipblasStatus_t status);
hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream);
hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t *stream);
hipblasStatus_t hipblasSetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t mode);
hipblasStatus_t hipblasGetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t *mode);
hipblasStatus_t hipblasSetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t mode);
hipblasStatus_t hipblasGetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t *mode);
hipblasStatus_t hipblasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode);
hipblasStatus_t hipblasGetMathMode(hipblasHandle_t handle, hipblasMath_t *mode);
hipblasStatus_t hipblasSetSmCountTarget(hipblasHandle_t handle, int count);
hipblasStatus_t hipblasGetSmCountTarget(hipblasHandle_t handle, int *count);
hipblasStatus_t hipblasSetWorkspace(hipblasHandle_t handle, void *workspace, size_t bytes);
hipblasStatus_t hipblasLoggerConfigure(int is_on, int to_output, int to_errors, const char *file);

/* Copies */
hipblasStatus_t hipblasSetVector(int n, int bytes, const void *x, int incx, void *y, int incy);
hipblasStatus_t hipblasSetVector_64(long n, long bytes, const void *x, long incx, void *y, long incy);
hipblasStatus_t hipblasSetMatrix(int rows, int columns, int bytes, const void *a, int lda, void *b, int ldb);
hipblasStatus_t hipblasSetMatrix_64(long rows, long columns, long bytes, const void *a, long lda, void *b, long ldb);
hipblasStatus_t hipblasGetVector(int n, int bytes, const void *x, int incx, void *y, int incy);
hipblasStatus_t hipblasGetVector_64(long n, long bytes, const void *x, long incx, void *y, long incy);
hipblasStatus_t hipblasGetMatrix(int rows, int columns, int bytes, const void *a, int lda, void *b, int ldb);
hipblasStatus_t hipblasGetMatrix_64(long rows, long columns, long bytes, const void *a, long lda, void *b, long ldb);
hipblasStatus_t hipblasSetVectorAsync(int n, int bytes, const void *x, int incx, void *y, int incy, hipStream_t stream);
hipblasStatus_t hipblasSetVectorAsync_64(long n, long bytes, const void *x, long incx, void *y, long incy, hipStream_t stream);
hipblasStatus_t hipblasSetMatrixAsync(int rows, int columns, int bytes, const void *a, int lda, void *b, int ldb, hipStream_t stream);
hipblasStatus_t hipblasSetMatrixAsync_64(long rows, long columns, long bytes, const void *a, long lda, void *b, long ldb, hipStream_t stream);
hipblasStatus_t hipblasGetVectorAsync(int n, int bytes, const void *x, int incx, void *y, int incy, hipStream_t stream);
hipblasStatus_t hipblasGetVectorAsync_64(long n, long bytes, const void *x, long incx, void *y, long incy, hipStream_t stream);
hipblasStatus_t hipblasGetMatrixAsync(int rows, int columns, int bytes, const void *a, int lda, void *b, int ldb, hipStream_t stream);
hipblasStatus_t hipblasGetMatrixAsync_64(long rows, long columns, long bytes, const void *a, long lda, void *b, long ldb, hipStream_t stream);

/* Level 1 */
hipblasStatus_t hipblasScopy(hipblasHandle_t handle, int n, const float *x, int incx, float *y, int incy);
hipblasStatus_t hipblasScopy_64(hipblasHandle_t handle, long n, const float *x, long incx, float *y, long incy);
hipblasStatus_t hipblasDcopy(hipblasHandle_t handle, int n, const double *x, int incx, double *y, int incy);
hipblasStatus_t hipblasDcopy_64(hipblasHandle_t handle, long n, const double *x, long incx, double *y, long incy);
hipblasStatus_t hipblasCcopy(hipblasHandle_t handle, int n, const float2 *x, int incx, float2 *y, int incy);
hipblasStatus_t hipblasCcopy_64(hipblasHandle_t handle, long n, const float2 *x, long incx, float2 *y, long incy);
hipblasStatus_t hipblasZcopy(hipblasHandle_t handle, int n, const double2 *x, int incx, double2 *y, int incy);
hipblasStatus_t hipblasZcopy_64(hipblasHandle_t handle, long n, const double2 *x, long incx, double2 *y, long incy);
hipblasStatus_t hipblasSswap(hipblasHandle_t handle, int n, float *x, int incx, float *y, int incy);
hipblasStatus_t hipblasSswap_64(hipblasHandle_t handle, long n, float *x, long incx, float *y, long incy);
hipblasStatus_t hipblasDswap(hipblasHandle_t handle, int n, double *x, int incx, double *y, int incy);
hipblasStatus_t hipblasDswap_64(hipblasHandle_t handle, long n, double *x, long incx, double *y, long incy);
hipblasStatus_t hipblasCswap(hipblasHandle_t handle, int n, float2 *x, int incx, float2 *y, int incy);
hipblasStatus_t hipblasCswap_64(hipblasHandle_t handle, long n, float2 *x, long incx, float2 *y, long incy);
hipblasStatus_t hipblasZswap(hipblasHandle_t handle, int n, double2 *x, int incx, double2 *y, int incy);
hipblasStatus_t hipblasZswap_64(hipblasHandle_t handle, long n, double2 *x, long incx, double2 *y, long incy);
hipblasStatus_t hipblasSscal(hipblasHandle_t handle, int n, const float *alpha, float *x, int incx);
hipblasStatus_t hipblasSscal_64(hipblasHandle_t handle, long n, const float *alpha, float *x, long incx);
hipblasStatus_t hipblasDscal(hipblasHandle_t handle, int n, const double *alpha, double *x, int incx);
hipblasStatus_t hipblasDscal_64(hipblasHandle_t handle, long n, const double *alpha, double *x, long incx);
hipblasStatus_t hipblasCscal(hipblasHandle_t handle, int n, const float2 *alpha, float2 *x, int incx);
hipblasStatus_t hipblasCscal_64(hipblasHandle_t handle, long n, const float2 *alpha, float2 *x, long incx);
hipblasStatus_t hipblasZscal(hipblasHandle_t handle, int n, const double2 *alpha, double2 *x, int incx);
hipblasStatus_t hipblasZscal_64(hipblasHandle_t handle, long n, const double2 *alpha, double2 *x, long incx);
hipblasStatus_t hipblasCsscal(hipblasHandle_t handle, int n, const float *alpha, float2 *x, int incx);
hipblasStatus_t hipblasCsscal_64(hipblasHandle_t handle, long n, const float *alpha, float2 *x, long incx);
hipblasStatus_t hipblasZdscal(hipblasHandle_t handle, int n, const double *alpha, double2 *x, int incx);
hipblasStatus_t hipblasZdscal_64(hipblasHandle_t handle, long n, const double *alpha, double2 *x, long incx);
hipblasStatus_t hipblasSaxpy(hipblasHandle_t handle, int n, const float *alpha, const float *x, int incx, float *y, int incy);
hipblasStatus_t hipblasSaxpy_64(hipblasHandle_t handle, long n, const float *alpha, const float *x, long incx, float *y, long incy);
hipblasStatus_t hipblasDaxpy(hipblasHandle_t handle, int n, const double *alpha, const double *x, int incx, double *y, int incy);
hipblasStatus_t hipblasDaxpy_64(hipblasHandle_t handle, long n, const double *alpha, const double *x, long incx, double *y, long incy);
hipblasStatus_t hipblasCaxpy(hipblasHandle_t handle, int n, const float2 *alpha, const float2 *x, int incx, float2 *y, int incy);
hipblasStatus_t hipblasCaxpy_64(hipblasHandle_t handle, long n, const float2 *alpha, const float2 *x, long incx, float2 *y, long incy);
hipblasStatus_t hipblasZaxpy(hipblasHandle_t handle, int n, const double2 *alpha, const double2 *x, int incx, double2 *y, int incy);
hipblasStatus_t hipblasZaxpy_64(hipblasHandle_t handle, long n, const double2 *alpha, const double2 *x, long incx, double2 *y, long incy);
hipblasStatus_t hipblasSdot(hipblasHandle_t handle, int n, const float *x, int incx, const float *y, int incy, float *result);
hipblasStatus_t hipblasSdot_64(hipblasHandle_t handle, long n, const float *x, long incx, const float *y, long incy, float *result);
hipblasStatus_t hipblasDdot(hipblasHandle_t handle, int n, const double *x, int incx, const double *y, int incy, double *result);
hipblasStatus_t hipblasDdot_64(hipblasHandle_t handle, long n, const double *x, long incx, const double *y, long incy, double *result);
hipblasStatus_t hipblasCdotu(hipblasHandle_t handle, int n, const float2 *x, int incx, const float2 *y, int incy, float2 *result);
hipblasStatus_t hipblasCdotu_64(hipblasHandle_t handle, long n, const float2 *x, long incx, const float2 *y, long incy, float2 *result);
hipblasStatus_t hipblasZdotu(hipblasHandle_t handle, int n, const double2 *x, int incx, const double2 *y, int incy, double2 *result);
hipblasStatus_t hipblasZdotu_64(hipblasHandle_t handle, long n, const double2 *x, long incx, const double2 *y, long incy, double2 *result);
hipblasStatus_t hipblasCdotc(hipblasHandle_t handle, int n, const float2 *x, int incx, const float2 *y, int incy, float2 *result);
hipblasStatus_t hipblasCdotc_64(hipblasHandle_t handle, long n, const float2 *x, long incx, const float2 *y, long incy, float2 *result);
hipblasStatus_t hipblasZdotc(hipblasHandle_t handle, int n, const double2 *x, int incx, const double2 *y, int incy, double2 *result);
hipblasStatus_t hipblasZdotc_64(hipblasHandle_t handle, long n, const double2 *x, long incx, const double2 *y, long incy, double2 *result);
hipblasStatus_t hipblasSasum(hipblasHandle_t handle, int n, const float *x, int incx, float *result);
hipblasStatus_t hipblasSasum_64(hipblasHandle_t handle, long n, const float *x, long incx, float *result);
hipblasStatus_t hipblasDasum(hipblasHandle_t handle, int n, const double *x, int incx, double *result);
hipblasStatus_t hipblasDasum_64(hipblasHandle_t handle, long n, const double *x, long incx, double *result);
hipblasStatus_t hipblasScasum(hipblasHandle_t handle, int n, const float2 *x, int incx, float *result);
hipblasStatus_t hipblasScasum_64(hipblasHandle_t handle, long n, const float2 *x, long incx, float *result);
hipblasStatus_t hipblasDzasum(hipblasHandle_t handle, int n, const double2 *x, int incx, double *result);
hipblasStatus_t hipblasDzasum_64(hipblasHandle_t handle, long n, const double2 *x, long incx, double *result);
hipblasStatus_t hipblasSnrm2(hipblasHandle_t handle, int n, const float *x, int incx, float *result);
hipblasStatus_t hipblasSnrm2_64(hipblasHandle_t handle, long n, const float *x, long incx, float *result);
hipblasStatus_t hipblasDnrm2(hipblasHandle_t handle, int n, const double *x, int incx, double *result);
hipblasStatus_t hipblasDnrm2_64(hipblasHandle_t handle, long n, const double *x, long incx, double *result);
hipblasStatus_t hipblasScnrm2(hipblasHandle_t handle, int n, const float2 *x, int incx, float *result);
hipblasStatus_t hipblasScnrm2_64(hipblasHandle_t handle, long n, const float2 *x, long incx, float *result);
hipblasStatus_t hipblasDznrm2(hipblasHandle_t handle, int n, const double2 *x, int incx, double *result);
hipblasStatus_t hipblasDznrm2_64(hipblasHandle_t handle, long n, const double2 *x, long incx, double *result);
hipblasStatus_t hipblasIsamax(hipblasHandle_t handle, int n, const float *x, int incx, int *result);
hipblasStatus_t hipblasIsamax_64(hipblasHandle_t handle, long n, const float *x, long incx, long *result);
hipblasStatus_t hipblasIdamax(hipblasHandle_t handle, int n, const double *x, int incx, int *result);
hipblasStatus_t hipblasIdamax_64(hipblasHandle_t handle, long n, const double *x, long incx, long *result);
hipblasStatus_t hipblasIcamax(hipblasHandle_t handle, int n, const float2 *x, int incx, int *result);
hipblasStatus_t hipblasIcamax_64(hipblasHandle_t handle, long n, const float2 *x, long incx, long *result);
hipblasStatus_t hipblasIzamax(hipblasHandle_t handle, int n, const double2 *x, int incx, int *result);
hipblasStatus_t hipblasIzamax_64(hipblasHandle_t handle, long n, const double2 *x, long incx, long *result);
hipblasStatus_t hipblasIsamin(hipblasHandle_t handle, int n, const float *x, int incx, int *result);
hipblasStatus_t hipblasIsamin_64(hipblasHandle_t handle, long n, const float *x, long incx, long *result);
hipblasStatus_t hipblasIdamin(hipblasHandle_t handle, int n, const double *x, int incx, int *result);
hipblasStatus_t hipblasIdamin_64(hipblasHandle_t handle, long n, const double *x, long incx, long *result);
hipblasStatus_t hipblasIcamin(hipblasHandle_t handle, int n, const float2 *x, int incx, int *result);
hipblasStatus_t hipblasIcamin_64(hipblasHandle_t handle, long n, const float2 *x, long incx, long *result);
hipblasStatus_t hipblasIzamin(hipblasHandle_t handle, int n, const double2 *x, int incx, int *result);
hipblasStatus_t hipblasIzamin_64(hipblasHandle_t handle, long n, const double2 *x, long incx, long *result);
hipblasStatus_t hipblasSrot(hipblasHandle_t handle, int n, float *x, int incx, float *y, int incy, const float *c, const float *s);
hipblasStatus_t hipblasSrot_64(hipblasHandle_t handle, long n, float *x, long incx, float *y, long incy, const float *c, const float *s);
hipblasStatus_t hipblasDrot(hipblasHandle_t handle, int n, double *x, int incx, double *y, int incy, const double *c, const double *s);
hipblasStatus_t hipblasDrot_64(hipblasHandle_t handle, long n, double *x, long incx, double *y, long incy, const double *c, const double *s);
hipblasStatus_t hipblasCrot(hipblasHandle_t handle, int n, float2 *x, int incx, float2 *y, int incy, const float *c, const float2 *s);
hipblasStatus_t hipblasCrot_64(hipblasHandle_t handle, long n, float2 *x, long incx, float2 *y, long incy, const float *c, const float2 *s);
hipblasStatus_t hipblasZrot(hipblasHandle_t handle, int n, double2 *x, int incx, double2 *y, int incy, const double *c, const double2 *s);
hipblasStatus_t hipblasZrot_64(hipblasHandle_t handle, long n, double2 *x, long incx, double2 *y, long incy, const double *c, const double2 *s);
hipblasStatus_t hipblasCsrot(hipblasHandle_t handle, int n, float2 *x, int incx, float2 *y, int incy, const float *c, const float *s);
hipblasStatus_t hipblasCsrot_64(hipblasHandle_t handle, long n, float2 *x, long incx, float2 *y, long incy, const float *c, const float *s);
hipblasStatus_t hipblasZdrot(hipblasHandle_t handle, int n, double2 *x, int incx, double2 *y, int incy, const double *c, const double *s);
hipblasStatus_t hipblasZdrot_64(hipblasHandle_t handle, long n, double2 *x, long incx, double2 *y, long incy, const double *c, const double *s);
hipblasStatus_t hipblasSrotm(hipblasHandle_t handle, int n, float *x, int incx, float *y, int incy, const float *h);
hipblasStatus_t hipblasSrotm_64(hipblasHandle_t handle, long n, float *x, long incx, float *y, long incy, const float *h);
hipblasStatus_t hipblasDrotm(hipblasHandle_t handle, int n, double *x, int incx, double *y, int incy, const double *h);
hipblasStatus_t hipblasDrotm_64(hipblasHandle_t handle, long n, double *x, long incx, double *y, long incy, const double *h);
hipblasStatus_t hipblasSrotg(hipblasHandle_t handle, float *a, float *b, float *c, float *s);
hipblasStatus_t hipblasDrotg(hipblasHandle_t handle, double *a, double *b, double *c, double *s);
hipblasStatus_t hipblasCrotg(hipblasHandle_t handle, float2 *a, float2 *b, float *c, float2 *s);
hipblasStatus_t hipblasZrotg(hipblasHandle_t handle, double2 *a, double2 *b, double *c, double2 *s);
hipblasStatus_t hipblasSrotmg(hipblasHandle_t handle, float *d1, float *d2, float *x1, const float *y1, float *h);
hipblasStatus_t hipblasDrotmg(hipblasHandle_t handle, double *d1, double *d2, double *x1, const double *y1, double *h);

/* Level 1, with types */
hipblasStatus_t hipblasCopyEx(hipblasHandle_t handle, int n, const void *x, hipDataType_t of_x, int incx, void *y, hipDataType_t of_y, int incy);
hipblasStatus_t hipblasCopyEx_64(hipblasHandle_t handle, long n, const void *x, hipDataType_t of_x, long incx, void *y, hipDataType_t of_y, long incy);
hipblasStatus_t hipblasSwapEx(hipblasHandle_t handle, int n, void *x, hipDataType_t of_x, int incx, void *y, hipDataType_t of_y, int incy);
hipblasStatus_t hipblasSwapEx_64(hipblasHandle_t handle, long n, void *x, hipDataType_t of_x, long incx, void *y, hipDataType_t of_y, long incy);
hipblasStatus_t hipblasScalEx(hipblasHandle_t handle, int n, const void *alpha, hipDataType_t of_alpha, void *x, hipDataType_t of_x, int incx, hipDataType_t execution);
hipblasStatus_t hipblasScalEx_64(hipblasHandle_t handle, long n, const void *alpha, hipDataType_t of_alpha, void *x, hipDataType_t of_x, long incx, hipDataType_t execution);
hipblasStatus_t hipblasAxpyEx(hipblasHandle_t handle, int n, const void *alpha, hipDataType_t of_alpha, const void *x, hipDataType_t of_x, int incx, void *y, hipDataType_t of_y, int incy, hipDataType_t execution);
hipblasStatus_t hipblasAxpyEx_64(hipblasHandle_t handle, long n, const void *alpha, hipDataType_t of_alpha, const void *x, hipDataType_t of_x, long incx, void *y, hipDataType_t of_y, long incy, hipDataType_t execution);
hipblasStatus_t hipblasRotEx(hipblasHandle_t handle, int n, void *x, hipDataType_t of_x, int incx, void *y, hipDataType_t of_y, int incy, const void *c, const void *s, hipDataType_t of_s, hipDataType_t execution);
hipblasStatus_t hipblasRotEx_64(hipblasHandle_t handle, long n, void *x, hipDataType_t of_x, long incx, void *y, hipDataType_t of_y, long incy, const void *c, const void *s, hipDataType_t of_s, hipDataType_t execution);
hipblasStatus_t hipblasDotEx(hipblasHandle_t handle, int n, const void *x, hipDataType_t of_x, int incx, const void *y, hipDataType_t of_y, int incy, void *result, hipDataType_t of_result, hipDataType_t execution);
hipblasStatus_t hipblasDotEx_64(hipblasHandle_t handle, long n, const void *x, hipDataType_t of_x, long incx, const void *y, hipDataType_t of_y, long incy, void *result, hipDataType_t of_result, hipDataType_t execution);
hipblasStatus_t hipblasDotcEx(hipblasHandle_t handle, int n, const void *x, hipDataType_t of_x, int incx, const void *y, hipDataType_t of_y, int incy, void *result, hipDataType_t of_result, hipDataType_t execution);
hipblasStatus_t hipblasDotcEx_64(hipblasHandle_t handle, long n, const void *x, hipDataType_t of_x, long incx, const void *y, hipDataType_t of_y, long incy, void *result, hipDataType_t of_result, hipDataType_t execution);
hipblasStatus_t hipblasAsumEx(hipblasHandle_t handle, int n, const void *x, hipDataType_t of_x, int incx, void *result, hipDataType_t of_result, hipDataType_t execution);
hipblasStatus_t hipblasAsumEx_64(hipblasHandle_t handle, long n, const void *x, hipDataType_t of_x, long incx, void *result, hipDataType_t of_result, hipDataType_t execution);
hipblasStatus_t hipblasNrm2Ex(hipblasHandle_t handle, int n, const void *x, hipDataType_t of_x, int incx, void *result, hipDataType_t of_result, hipDataType_t execution);
hipblasStatus_t hipblasNrm2Ex_64(hipblasHandle_t handle, long n, const void *x, hipDataType_t of_x, long incx, void *result, hipDataType_t of_result, hipDataType_t execution);
hipblasStatus_t hipblasIamaxEx(hipblasHandle_t handle, int n, const void *x, hipDataType_t of_x, int incx, int *result);
hipblasStatus_t hipblasIamaxEx_64(hipblasHandle_t handle, long n, const void *x, hipDataType_t of_x, long incx, long *result);
hipblasStatus_t hipblasIaminEx(hipblasHandle_t handle, int n, const void *x, hipDataType_t of_x, int incx, int *result);
hipblasStatus_t hipblasIaminEx_64(hipblasHandle_t handle, long n, const void *x, hipDataType_t of_x, long incx, long *result);

/* Level 2 */
hipblasStatus_t hipblasSgbmv(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, int below, int above, const float *alpha, const float *a, int lda, const float *x, int incx, const float *beta, float *y, int incy);
hipblasStatus_t hipblasSgbmv_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, long below, long above, const float *alpha, const float *a, long lda, const float *x, long incx, const float *beta, float *y, long incy);
hipblasStatus_t hipblasDgbmv(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, int below, int above, const double *alpha, const double *a, int lda, const double *x, int incx, const double *beta, double *y, int incy);
hipblasStatus_t hipblasDgbmv_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, long below, long above, const double *alpha, const double *a, long lda, const double *x, long incx, const double *beta, double *y, long incy);
hipblasStatus_t hipblasCgbmv(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, int below, int above, const float2 *alpha, const float2 *a, int lda, const float2 *x, int incx, const float2 *beta, float2 *y, int incy);
hipblasStatus_t hipblasCgbmv_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, long below, long above, const float2 *alpha, const float2 *a, long lda, const float2 *x, long incx, const float2 *beta, float2 *y, long incy);
hipblasStatus_t hipblasZgbmv(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, int below, int above, const double2 *alpha, const double2 *a, int lda, const double2 *x, int incx, const double2 *beta, double2 *y, int incy);
hipblasStatus_t hipblasZgbmv_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, long below, long above, const double2 *alpha, const double2 *a, long lda, const double2 *x, long incx, const double2 *beta, double2 *y, long incy);
hipblasStatus_t hipblasSsymv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float *alpha, const float *a, int lda, const float *x, int incx, const float *beta, float *y, int incy);
hipblasStatus_t hipblasSsymv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float *alpha, const float *a, long lda, const float *x, long incx, const float *beta, float *y, long incy);
hipblasStatus_t hipblasDsymv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double *alpha, const double *a, int lda, const double *x, int incx, const double *beta, double *y, int incy);
hipblasStatus_t hipblasDsymv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double *alpha, const double *a, long lda, const double *x, long incx, const double *beta, double *y, long incy);
hipblasStatus_t hipblasCsymv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float2 *alpha, const float2 *a, int lda, const float2 *x, int incx, const float2 *beta, float2 *y, int incy);
hipblasStatus_t hipblasCsymv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float2 *alpha, const float2 *a, long lda, const float2 *x, long incx, const float2 *beta, float2 *y, long incy);
hipblasStatus_t hipblasZsymv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double2 *alpha, const double2 *a, int lda, const double2 *x, int incx, const double2 *beta, double2 *y, int incy);
hipblasStatus_t hipblasZsymv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double2 *alpha, const double2 *a, long lda, const double2 *x, long incx, const double2 *beta, double2 *y, long incy);
hipblasStatus_t hipblasChemv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float2 *alpha, const float2 *a, int lda, const float2 *x, int incx, const float2 *beta, float2 *y, int incy);
hipblasStatus_t hipblasChemv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float2 *alpha, const float2 *a, long lda, const float2 *x, long incx, const float2 *beta, float2 *y, long incy);
hipblasStatus_t hipblasZhemv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double2 *alpha, const double2 *a, int lda, const double2 *x, int incx, const double2 *beta, double2 *y, int incy);
hipblasStatus_t hipblasZhemv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double2 *alpha, const double2 *a, long lda, const double2 *x, long incx, const double2 *beta, double2 *y, long incy);
hipblasStatus_t hipblasSsbmv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, int k, const float *alpha, const float *a, int lda, const float *x, int incx, const float *beta, float *y, int incy);
hipblasStatus_t hipblasSsbmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, long k, const float *alpha, const float *a, long lda, const float *x, long incx, const float *beta, float *y, long incy);
hipblasStatus_t hipblasDsbmv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, int k, const double *alpha, const double *a, int lda, const double *x, int incx, const double *beta, double *y, int incy);
hipblasStatus_t hipblasDsbmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, long k, const double *alpha, const double *a, long lda, const double *x, long incx, const double *beta, double *y, long incy);
hipblasStatus_t hipblasChbmv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *x, int incx, const float2 *beta, float2 *y, int incy);
hipblasStatus_t hipblasChbmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *x, long incx, const float2 *beta, float2 *y, long incy);
hipblasStatus_t hipblasZhbmv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *x, int incx, const double2 *beta, double2 *y, int incy);
hipblasStatus_t hipblasZhbmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *x, long incx, const double2 *beta, double2 *y, long incy);
hipblasStatus_t hipblasSspmv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float *alpha, const float *a, const float *x, int incx, const float *beta, float *y, int incy);
hipblasStatus_t hipblasSspmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float *alpha, const float *a, const float *x, long incx, const float *beta, float *y, long incy);
hipblasStatus_t hipblasDspmv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double *alpha, const double *a, const double *x, int incx, const double *beta, double *y, int incy);
hipblasStatus_t hipblasDspmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double *alpha, const double *a, const double *x, long incx, const double *beta, double *y, long incy);
hipblasStatus_t hipblasChpmv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float2 *alpha, const float2 *a, const float2 *x, int incx, const float2 *beta, float2 *y, int incy);
hipblasStatus_t hipblasChpmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float2 *alpha, const float2 *a, const float2 *x, long incx, const float2 *beta, float2 *y, long incy);
hipblasStatus_t hipblasZhpmv(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double2 *alpha, const double2 *a, const double2 *x, int incx, const double2 *beta, double2 *y, int incy);
hipblasStatus_t hipblasZhpmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double2 *alpha, const double2 *a, const double2 *x, long incx, const double2 *beta, double2 *y, long incy);
hipblasStatus_t hipblasStrmv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const float *a, int lda, float *x, int incx);
hipblasStatus_t hipblasStrmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const float *a, long lda, float *x, long incx);
hipblasStatus_t hipblasDtrmv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const double *a, int lda, double *x, int incx);
hipblasStatus_t hipblasDtrmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const double *a, long lda, double *x, long incx);
hipblasStatus_t hipblasCtrmv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const float2 *a, int lda, float2 *x, int incx);
hipblasStatus_t hipblasCtrmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const float2 *a, long lda, float2 *x, long incx);
hipblasStatus_t hipblasZtrmv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const double2 *a, int lda, double2 *x, int incx);
hipblasStatus_t hipblasZtrmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const double2 *a, long lda, double2 *x, long incx);
hipblasStatus_t hipblasStbmv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, int k, const float *a, int lda, float *x, int incx);
hipblasStatus_t hipblasStbmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, long k, const float *a, long lda, float *x, long incx);
hipblasStatus_t hipblasDtbmv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, int k, const double *a, int lda, double *x, int incx);
hipblasStatus_t hipblasDtbmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, long k, const double *a, long lda, double *x, long incx);
hipblasStatus_t hipblasCtbmv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, int k, const float2 *a, int lda, float2 *x, int incx);
hipblasStatus_t hipblasCtbmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, long k, const float2 *a, long lda, float2 *x, long incx);
hipblasStatus_t hipblasZtbmv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, int k, const double2 *a, int lda, double2 *x, int incx);
hipblasStatus_t hipblasZtbmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, long k, const double2 *a, long lda, double2 *x, long incx);
hipblasStatus_t hipblasStpmv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const float *a, float *x, int incx);
hipblasStatus_t hipblasStpmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const float *a, float *x, long incx);
hipblasStatus_t hipblasDtpmv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const double *a, double *x, int incx);
hipblasStatus_t hipblasDtpmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const double *a, double *x, long incx);
hipblasStatus_t hipblasCtpmv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const float2 *a, float2 *x, int incx);
hipblasStatus_t hipblasCtpmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const float2 *a, float2 *x, long incx);
hipblasStatus_t hipblasZtpmv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const double2 *a, double2 *x, int incx);
hipblasStatus_t hipblasZtpmv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const double2 *a, double2 *x, long incx);
hipblasStatus_t hipblasStrsv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const float *a, int lda, float *x, int incx);
hipblasStatus_t hipblasStrsv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const float *a, long lda, float *x, long incx);
hipblasStatus_t hipblasDtrsv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const double *a, int lda, double *x, int incx);
hipblasStatus_t hipblasDtrsv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const double *a, long lda, double *x, long incx);
hipblasStatus_t hipblasCtrsv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const float2 *a, int lda, float2 *x, int incx);
hipblasStatus_t hipblasCtrsv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const float2 *a, long lda, float2 *x, long incx);
hipblasStatus_t hipblasZtrsv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const double2 *a, int lda, double2 *x, int incx);
hipblasStatus_t hipblasZtrsv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const double2 *a, long lda, double2 *x, long incx);
hipblasStatus_t hipblasStbsv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, int k, const float *a, int lda, float *x, int incx);
hipblasStatus_t hipblasStbsv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, long k, const float *a, long lda, float *x, long incx);
hipblasStatus_t hipblasDtbsv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, int k, const double *a, int lda, double *x, int incx);
hipblasStatus_t hipblasDtbsv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, long k, const double *a, long lda, double *x, long incx);
hipblasStatus_t hipblasCtbsv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, int k, const float2 *a, int lda, float2 *x, int incx);
hipblasStatus_t hipblasCtbsv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, long k, const float2 *a, long lda, float2 *x, long incx);
hipblasStatus_t hipblasZtbsv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, int k, const double2 *a, int lda, double2 *x, int incx);
hipblasStatus_t hipblasZtbsv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, long k, const double2 *a, long lda, double2 *x, long incx);
hipblasStatus_t hipblasStpsv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const float *a, float *x, int incx);
hipblasStatus_t hipblasStpsv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const float *a, float *x, long incx);
hipblasStatus_t hipblasDtpsv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const double *a, double *x, int incx);
hipblasStatus_t hipblasDtpsv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const double *a, double *x, long incx);
hipblasStatus_t hipblasCtpsv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const float2 *a, float2 *x, int incx);
hipblasStatus_t hipblasCtpsv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const float2 *a, float2 *x, long incx);
hipblasStatus_t hipblasZtpsv(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int n, const double2 *a, double2 *x, int incx);
hipblasStatus_t hipblasZtpsv_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long n, const double2 *a, double2 *x, long incx);
hipblasStatus_t hipblasSger(hipblasHandle_t handle, int m, int n, const float *alpha, const float *x, int incx, const float *y, int incy, float *a, int lda);
hipblasStatus_t hipblasSger_64(hipblasHandle_t handle, long m, long n, const float *alpha, const float *x, long incx, const float *y, long incy, float *a, long lda);
hipblasStatus_t hipblasDger(hipblasHandle_t handle, int m, int n, const double *alpha, const double *x, int incx, const double *y, int incy, double *a, int lda);
hipblasStatus_t hipblasDger_64(hipblasHandle_t handle, long m, long n, const double *alpha, const double *x, long incx, const double *y, long incy, double *a, long lda);
hipblasStatus_t hipblasCgeru(hipblasHandle_t handle, int m, int n, const float2 *alpha, const float2 *x, int incx, const float2 *y, int incy, float2 *a, int lda);
hipblasStatus_t hipblasCgeru_64(hipblasHandle_t handle, long m, long n, const float2 *alpha, const float2 *x, long incx, const float2 *y, long incy, float2 *a, long lda);
hipblasStatus_t hipblasZgeru(hipblasHandle_t handle, int m, int n, const double2 *alpha, const double2 *x, int incx, const double2 *y, int incy, double2 *a, int lda);
hipblasStatus_t hipblasZgeru_64(hipblasHandle_t handle, long m, long n, const double2 *alpha, const double2 *x, long incx, const double2 *y, long incy, double2 *a, long lda);
hipblasStatus_t hipblasCgerc(hipblasHandle_t handle, int m, int n, const float2 *alpha, const float2 *x, int incx, const float2 *y, int incy, float2 *a, int lda);
hipblasStatus_t hipblasCgerc_64(hipblasHandle_t handle, long m, long n, const float2 *alpha, const float2 *x, long incx, const float2 *y, long incy, float2 *a, long lda);
hipblasStatus_t hipblasZgerc(hipblasHandle_t handle, int m, int n, const double2 *alpha, const double2 *x, int incx, const double2 *y, int incy, double2 *a, int lda);
hipblasStatus_t hipblasZgerc_64(hipblasHandle_t handle, long m, long n, const double2 *alpha, const double2 *x, long incx, const double2 *y, long incy, double2 *a, long lda);
hipblasStatus_t hipblasSsyr(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float *alpha, const float *x, int incx, float *a, int lda);
hipblasStatus_t hipblasSsyr_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float *alpha, const float *x, long incx, float *a, long lda);
hipblasStatus_t hipblasDsyr(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double *alpha, const double *x, int incx, double *a, int lda);
hipblasStatus_t hipblasDsyr_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double *alpha, const double *x, long incx, double *a, long lda);
hipblasStatus_t hipblasCsyr(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float2 *alpha, const float2 *x, int incx, float2 *a, int lda);
hipblasStatus_t hipblasCsyr_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float2 *alpha, const float2 *x, long incx, float2 *a, long lda);
hipblasStatus_t hipblasZsyr(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double2 *alpha, const double2 *x, int incx, double2 *a, int lda);
hipblasStatus_t hipblasZsyr_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double2 *alpha, const double2 *x, long incx, double2 *a, long lda);
hipblasStatus_t hipblasSsyr2(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float *alpha, const float *x, int incx, const float *y, int incy, float *a, int lda);
hipblasStatus_t hipblasSsyr2_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float *alpha, const float *x, long incx, const float *y, long incy, float *a, long lda);
hipblasStatus_t hipblasDsyr2(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double *alpha, const double *x, int incx, const double *y, int incy, double *a, int lda);
hipblasStatus_t hipblasDsyr2_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double *alpha, const double *x, long incx, const double *y, long incy, double *a, long lda);
hipblasStatus_t hipblasCsyr2(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float2 *alpha, const float2 *x, int incx, const float2 *y, int incy, float2 *a, int lda);
hipblasStatus_t hipblasCsyr2_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float2 *alpha, const float2 *x, long incx, const float2 *y, long incy, float2 *a, long lda);
hipblasStatus_t hipblasZsyr2(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double2 *alpha, const double2 *x, int incx, const double2 *y, int incy, double2 *a, int lda);
hipblasStatus_t hipblasZsyr2_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double2 *alpha, const double2 *x, long incx, const double2 *y, long incy, double2 *a, long lda);
hipblasStatus_t hipblasCher(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float *alpha, const float2 *x, int incx, float2 *a, int lda);
hipblasStatus_t hipblasCher_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float *alpha, const float2 *x, long incx, float2 *a, long lda);
hipblasStatus_t hipblasZher(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double *alpha, const double2 *x, int incx, double2 *a, int lda);
hipblasStatus_t hipblasZher_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double *alpha, const double2 *x, long incx, double2 *a, long lda);
hipblasStatus_t hipblasCher2(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float2 *alpha, const float2 *x, int incx, const float2 *y, int incy, float2 *a, int lda);
hipblasStatus_t hipblasCher2_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float2 *alpha, const float2 *x, long incx, const float2 *y, long incy, float2 *a, long lda);
hipblasStatus_t hipblasZher2(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double2 *alpha, const double2 *x, int incx, const double2 *y, int incy, double2 *a, int lda);
hipblasStatus_t hipblasZher2_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double2 *alpha, const double2 *x, long incx, const double2 *y, long incy, double2 *a, long lda);
hipblasStatus_t hipblasSspr(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float *alpha, const float *x, int incx, float *a);
hipblasStatus_t hipblasSspr_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float *alpha, const float *x, long incx, float *a);
hipblasStatus_t hipblasDspr(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double *alpha, const double *x, int incx, double *a);
hipblasStatus_t hipblasDspr_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double *alpha, const double *x, long incx, double *a);
hipblasStatus_t hipblasSspr2(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float *alpha, const float *x, int incx, const float *y, int incy, float *a);
hipblasStatus_t hipblasSspr2_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float *alpha, const float *x, long incx, const float *y, long incy, float *a);
hipblasStatus_t hipblasDspr2(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double *alpha, const double *x, int incx, const double *y, int incy, double *a);
hipblasStatus_t hipblasDspr2_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double *alpha, const double *x, long incx, const double *y, long incy, double *a);
hipblasStatus_t hipblasChpr(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float *alpha, const float2 *x, int incx, float2 *a);
hipblasStatus_t hipblasChpr_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float *alpha, const float2 *x, long incx, float2 *a);
hipblasStatus_t hipblasZhpr(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double *alpha, const double2 *x, int incx, double2 *a);
hipblasStatus_t hipblasZhpr_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double *alpha, const double2 *x, long incx, double2 *a);
hipblasStatus_t hipblasChpr2(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float2 *alpha, const float2 *x, int incx, const float2 *y, int incy, float2 *a);
hipblasStatus_t hipblasChpr2_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const float2 *alpha, const float2 *x, long incx, const float2 *y, long incy, float2 *a);
hipblasStatus_t hipblasZhpr2(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double2 *alpha, const double2 *x, int incx, const double2 *y, int incy, double2 *a);
hipblasStatus_t hipblasZhpr2_64(hipblasHandle_t handle, hipblasFillMode_t uplo, long n, const double2 *alpha, const double2 *x, long incx, const double2 *y, long incy, double2 *a);
hipblasStatus_t hipblasStpttr(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float *packed, float *a, int lda);
hipblasStatus_t hipblasDtpttr(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double *packed, double *a, int lda);
hipblasStatus_t hipblasCtpttr(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float2 *packed, float2 *a, int lda);
hipblasStatus_t hipblasZtpttr(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double2 *packed, double2 *a, int lda);
hipblasStatus_t hipblasStrttp(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float *a, int lda, float *packed);
hipblasStatus_t hipblasDtrttp(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double *a, int lda, double *packed);
hipblasStatus_t hipblasCtrttp(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const float2 *a, int lda, float2 *packed);
hipblasStatus_t hipblasZtrttp(hipblasHandle_t handle, hipblasFillMode_t uplo, int n, const double2 *a, int lda, double2 *packed);

/* Products */
hipblasStatus_t hipblasSgemv(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const float *alpha, const float *a, int lda, const float *x, int incx, const float *beta, float *y, int incy);
hipblasStatus_t hipblasSgemv_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, const float *alpha, const float *a, long lda, const float *x, long incx, const float *beta, float *y, long incy);
hipblasStatus_t hipblasDgemv(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const double *alpha, const double *a, int lda, const double *x, int incx, const double *beta, double *y, int incy);
hipblasStatus_t hipblasDgemv_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, const double *alpha, const double *a, long lda, const double *x, long incx, const double *beta, double *y, long incy);
hipblasStatus_t hipblasCgemv(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const float2 *alpha, const float2 *a, int lda, const float2 *x, int incx, const float2 *beta, float2 *y, int incy);
hipblasStatus_t hipblasCgemv_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, const float2 *alpha, const float2 *a, long lda, const float2 *x, long incx, const float2 *beta, float2 *y, long incy);
hipblasStatus_t hipblasZgemv(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const double2 *alpha, const double2 *a, int lda, const double2 *x, int incx, const double2 *beta, double2 *y, int incy);
hipblasStatus_t hipblasZgemv_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, const double2 *alpha, const double2 *a, long lda, const double2 *x, long incx, const double2 *beta, double2 *y, long incy);
hipblasStatus_t hipblasSgemvBatched(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const float *alpha, const float *const *a, int lda, const float *const *x, int incx, const float *beta, float *const *y, int incy, int count);
hipblasStatus_t hipblasSgemvBatched_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, const float *alpha, const float *const *a, long lda, const float *const *x, long incx, const float *beta, float *const *y, long incy, long count);
hipblasStatus_t hipblasDgemvBatched(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const double *alpha, const double *const *a, int lda, const double *const *x, int incx, const double *beta, double *const *y, int incy, int count);
hipblasStatus_t hipblasDgemvBatched_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, const double *alpha, const double *const *a, long lda, const double *const *x, long incx, const double *beta, double *const *y, long incy, long count);
hipblasStatus_t hipblasCgemvBatched(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const float2 *alpha, const float2 *const *a, int lda, const float2 *const *x, int incx, const float2 *beta, float2 *const *y, int incy, int count);
hipblasStatus_t hipblasCgemvBatched_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, const float2 *alpha, const float2 *const *a, long lda, const float2 *const *x, long incx, const float2 *beta, float2 *const *y, long incy, long count);
hipblasStatus_t hipblasZgemvBatched(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const double2 *alpha, const double2 *const *a, int lda, const double2 *const *x, int incx, const double2 *beta, double2 *const *y, int incy, int count);
hipblasStatus_t hipblasZgemvBatched_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, const double2 *alpha, const double2 *const *a, long lda, const double2 *const *x, long incx, const double2 *beta, double2 *const *y, long incy, long count);
hipblasStatus_t hipblasSgemvStridedBatched(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const float *alpha, const float *a, int lda, long long step_a, const float *x, int incx, long long step_x, const float *beta, float *y, int incy, long long step_y, int count);
hipblasStatus_t hipblasSgemvStridedBatched_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, const float *alpha, const float *a, long lda, long long step_a, const float *x, long incx, long long step_x, const float *beta, float *y, long incy, long long step_y, long count);
hipblasStatus_t hipblasDgemvStridedBatched(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const double *alpha, const double *a, int lda, long long step_a, const double *x, int incx, long long step_x, const double *beta, double *y, int incy, long long step_y, int count);
hipblasStatus_t hipblasDgemvStridedBatched_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, const double *alpha, const double *a, long lda, long long step_a, const double *x, long incx, long long step_x, const double *beta, double *y, long incy, long long step_y, long count);
hipblasStatus_t hipblasCgemvStridedBatched(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const float2 *alpha, const float2 *a, int lda, long long step_a, const float2 *x, int incx, long long step_x, const float2 *beta, float2 *y, int incy, long long step_y, int count);
hipblasStatus_t hipblasCgemvStridedBatched_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, const float2 *alpha, const float2 *a, long lda, long long step_a, const float2 *x, long incx, long long step_x, const float2 *beta, float2 *y, long incy, long long step_y, long count);
hipblasStatus_t hipblasZgemvStridedBatched(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const double2 *alpha, const double2 *a, int lda, long long step_a, const double2 *x, int incx, long long step_x, const double2 *beta, double2 *y, int incy, long long step_y, int count);
hipblasStatus_t hipblasZgemvStridedBatched_64(hipblasHandle_t handle, hipblasOperation_t op, long m, long n, const double2 *alpha, const double2 *a, long lda, long long step_a, const double2 *x, long incx, long long step_x, const double2 *beta, double2 *y, long incy, long long step_y, long count);
hipblasStatus_t hipblasSgemm(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const float *alpha, const float *a, int lda, const float *b, int ldb, const float *beta, float *c, int ldc);
hipblasStatus_t hipblasSgemm_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const float *alpha, const float *a, long lda, const float *b, long ldb, const float *beta, float *c, long ldc);
hipblasStatus_t hipblasDgemm(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const double *alpha, const double *a, int lda, const double *b, int ldb, const double *beta, double *c, int ldc);
hipblasStatus_t hipblasDgemm_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const double *alpha, const double *a, long lda, const double *b, long ldb, const double *beta, double *c, long ldc);
hipblasStatus_t hipblasCgemm(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float2 *beta, float2 *c, int ldc);
hipblasStatus_t hipblasCgemm_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float2 *beta, float2 *c, long ldc);
hipblasStatus_t hipblasZgemm(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double2 *beta, double2 *c, int ldc);
hipblasStatus_t hipblasZgemm_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double2 *beta, double2 *c, long ldc);
hipblasStatus_t hipblasHgemm(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const struct __half *alpha, const struct __half *a, int lda, const struct __half *b, int ldb, const struct __half *beta, struct __half *c, int ldc);
hipblasStatus_t hipblasHgemm_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const struct __half *alpha, const struct __half *a, long lda, const struct __half *b, long ldb, const struct __half *beta, struct __half *c, long ldc);
hipblasStatus_t hipblasCgemm3m(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float2 *beta, float2 *c, int ldc);
hipblasStatus_t hipblasCgemm3m_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float2 *beta, float2 *c, long ldc);
hipblasStatus_t hipblasZgemm3m(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double2 *beta, double2 *c, int ldc);
hipblasStatus_t hipblasZgemm3m_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double2 *beta, double2 *c, long ldc);
hipblasStatus_t hipblasHgemmBatched(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const struct __half *alpha, const struct __half *const *a, int lda, const struct __half *const *b, int ldb, const struct __half *beta, struct __half *const *c, int ldc, int count);
hipblasStatus_t hipblasHgemmBatched_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const struct __half *alpha, const struct __half *const *a, long lda, const struct __half *const *b, long ldb, const struct __half *beta, struct __half *const *c, long ldc, long count);
hipblasStatus_t hipblasSgemmBatched(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const float *alpha, const float *const *a, int lda, const float *const *b, int ldb, const float *beta, float *const *c, int ldc, int count);
hipblasStatus_t hipblasSgemmBatched_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const float *alpha, const float *const *a, long lda, const float *const *b, long ldb, const float *beta, float *const *c, long ldc, long count);
hipblasStatus_t hipblasDgemmBatched(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const double *alpha, const double *const *a, int lda, const double *const *b, int ldb, const double *beta, double *const *c, int ldc, int count);
hipblasStatus_t hipblasDgemmBatched_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const double *alpha, const double *const *a, long lda, const double *const *b, long ldb, const double *beta, double *const *c, long ldc, long count);
hipblasStatus_t hipblasCgemmBatched(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const float2 *alpha, const float2 *const *a, int lda, const float2 *const *b, int ldb, const float2 *beta, float2 *const *c, int ldc, int count);
hipblasStatus_t hipblasCgemmBatched_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const float2 *alpha, const float2 *const *a, long lda, const float2 *const *b, long ldb, const float2 *beta, float2 *const *c, long ldc, long count);
hipblasStatus_t hipblasZgemmBatched(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const double2 *alpha, const double2 *const *a, int lda, const double2 *const *b, int ldb, const double2 *beta, double2 *const *c, int ldc, int count);
hipblasStatus_t hipblasZgemmBatched_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const double2 *alpha, const double2 *const *a, long lda, const double2 *const *b, long ldb, const double2 *beta, double2 *const *c, long ldc, long count);
hipblasStatus_t hipblasHgemmStridedBatched(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const struct __half *alpha, const struct __half *a, int lda, long long step_a, const struct __half *b, int ldb, long long step_b, const struct __half *beta, struct __half *c, int ldc, long long step_c, int count);
hipblasStatus_t hipblasHgemmStridedBatched_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const struct __half *alpha, const struct __half *a, long lda, long long step_a, const struct __half *b, long ldb, long long step_b, const struct __half *beta, struct __half *c, long ldc, long long step_c, long count);
hipblasStatus_t hipblasSgemmStridedBatched(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const float *alpha, const float *a, int lda, long long step_a, const float *b, int ldb, long long step_b, const float *beta, float *c, int ldc, long long step_c, int count);
hipblasStatus_t hipblasSgemmStridedBatched_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const float *alpha, const float *a, long lda, long long step_a, const float *b, long ldb, long long step_b, const float *beta, float *c, long ldc, long long step_c, long count);
hipblasStatus_t hipblasDgemmStridedBatched(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const double *alpha, const double *a, int lda, long long step_a, const double *b, int ldb, long long step_b, const double *beta, double *c, int ldc, long long step_c, int count);
hipblasStatus_t hipblasDgemmStridedBatched_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const double *alpha, const double *a, long lda, long long step_a, const double *b, long ldb, long long step_b, const double *beta, double *c, long ldc, long long step_c, long count);
hipblasStatus_t hipblasCgemmStridedBatched(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const float2 *alpha, const float2 *a, int lda, long long step_a, const float2 *b, int ldb, long long step_b, const float2 *beta, float2 *c, int ldc, long long step_c, int count);
hipblasStatus_t hipblasCgemmStridedBatched_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const float2 *alpha, const float2 *a, long lda, long long step_a, const float2 *b, long ldb, long long step_b, const float2 *beta, float2 *c, long ldc, long long step_c, long count);
hipblasStatus_t hipblasZgemmStridedBatched(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const double2 *alpha, const double2 *a, int lda, long long step_a, const double2 *b, int ldb, long long step_b, const double2 *beta, double2 *c, int ldc, long long step_c, int count);
hipblasStatus_t hipblasZgemmStridedBatched_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const double2 *alpha, const double2 *a, long lda, long long step_a, const double2 *b, long ldb, long long step_b, const double2 *beta, double2 *c, long ldc, long long step_c, long count);
hipblasStatus_t hipblasSgemmEx(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const float *alpha, const void *a, hipDataType_t of_a, int lda, const void *b, hipDataType_t of_b, int ldb, const float *beta, void *c, hipDataType_t of_c, int ldc);
hipblasStatus_t hipblasSgemmEx_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const float *alpha, const void *a, hipDataType_t of_a, long lda, const void *b, hipDataType_t of_b, long ldb, const float *beta, void *c, hipDataType_t of_c, long ldc);
hipblasStatus_t hipblasCgemmEx(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const float2 *alpha, const void *a, hipDataType_t of_a, int lda, const void *b, hipDataType_t of_b, int ldb, const float2 *beta, void *c, hipDataType_t of_c, int ldc);
hipblasStatus_t hipblasCgemmEx_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const float2 *alpha, const void *a, hipDataType_t of_a, long lda, const void *b, hipDataType_t of_b, long ldb, const float2 *beta, void *c, hipDataType_t of_c, long ldc);
hipblasStatus_t hipblasGemmEx(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const void *alpha, const void *a, hipDataType_t of_a, int lda, const void *b, hipDataType_t of_b, int ldb, const void *beta, void *c, hipDataType_t of_c, int ldc, hipblasComputeType_t compute, hipblasGemmAlgo_t algorithm);
hipblasStatus_t hipblasGemmEx_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const void *alpha, const void *a, hipDataType_t of_a, long lda, const void *b, hipDataType_t of_b, long ldb, const void *beta, void *c, hipDataType_t of_c, long ldc, hipblasComputeType_t compute, hipblasGemmAlgo_t algorithm);
hipblasStatus_t hipblasGemmBatchedEx(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const void *alpha, const void *const *a, hipDataType_t of_a, int lda, const void *const *b, hipDataType_t of_b, int ldb, const void *beta, void *const *c, hipDataType_t of_c, int ldc, int count, hipblasComputeType_t compute, hipblasGemmAlgo_t algorithm);
hipblasStatus_t hipblasGemmBatchedEx_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const void *alpha, const void *const *a, hipDataType_t of_a, long lda, const void *const *b, hipDataType_t of_b, long ldb, const void *beta, void *const *c, hipDataType_t of_c, long ldc, long count, hipblasComputeType_t compute, hipblasGemmAlgo_t algorithm);
hipblasStatus_t hipblasGemmStridedBatchedEx(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const void *alpha, const void *a, hipDataType_t of_a, int lda, long long step_a, const void *b, hipDataType_t of_b, int ldb, long long step_b, const void *beta, void *c, hipDataType_t of_c, int ldc, long long step_c, int count, hipblasComputeType_t compute, hipblasGemmAlgo_t algorithm);
hipblasStatus_t hipblasGemmStridedBatchedEx_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, long k, const void *alpha, const void *a, hipDataType_t of_a, long lda, long long step_a, const void *b, hipDataType_t of_b, long ldb, long long step_b, const void *beta, void *c, hipDataType_t of_c, long ldc, long long step_c, long count, hipblasComputeType_t compute, hipblasGemmAlgo_t algorithm);

/* Level 3 */
hipblasStatus_t hipblasSsymm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, int m, int n, const float *alpha, const float *a, int lda, const float *b, int ldb, const float *beta, float *c, int ldc);
hipblasStatus_t hipblasSsymm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, long m, long n, const float *alpha, const float *a, long lda, const float *b, long ldb, const float *beta, float *c, long ldc);
hipblasStatus_t hipblasDsymm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, int m, int n, const double *alpha, const double *a, int lda, const double *b, int ldb, const double *beta, double *c, int ldc);
hipblasStatus_t hipblasDsymm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, long m, long n, const double *alpha, const double *a, long lda, const double *b, long ldb, const double *beta, double *c, long ldc);
hipblasStatus_t hipblasCsymm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, int m, int n, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float2 *beta, float2 *c, int ldc);
hipblasStatus_t hipblasCsymm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, long m, long n, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float2 *beta, float2 *c, long ldc);
hipblasStatus_t hipblasZsymm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, int m, int n, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double2 *beta, double2 *c, int ldc);
hipblasStatus_t hipblasZsymm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, long m, long n, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double2 *beta, double2 *c, long ldc);
hipblasStatus_t hipblasChemm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, int m, int n, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float2 *beta, float2 *c, int ldc);
hipblasStatus_t hipblasChemm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, long m, long n, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float2 *beta, float2 *c, long ldc);
hipblasStatus_t hipblasZhemm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, int m, int n, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double2 *beta, double2 *c, int ldc);
hipblasStatus_t hipblasZhemm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, long m, long n, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double2 *beta, double2 *c, long ldc);
hipblasStatus_t hipblasSsyrk(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const float *alpha, const float *a, int lda, const float *beta, float *c, int ldc);
hipblasStatus_t hipblasSsyrk_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const float *alpha, const float *a, long lda, const float *beta, float *c, long ldc);
hipblasStatus_t hipblasDsyrk(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const double *alpha, const double *a, int lda, const double *beta, double *c, int ldc);
hipblasStatus_t hipblasDsyrk_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const double *alpha, const double *a, long lda, const double *beta, double *c, long ldc);
hipblasStatus_t hipblasCsyrk(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *beta, float2 *c, int ldc);
hipblasStatus_t hipblasCsyrk_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *beta, float2 *c, long ldc);
hipblasStatus_t hipblasZsyrk(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *beta, double2 *c, int ldc);
hipblasStatus_t hipblasZsyrk_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *beta, double2 *c, long ldc);
hipblasStatus_t hipblasCherk(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const float *alpha, const float2 *a, int lda, const float *beta, float2 *c, int ldc);
hipblasStatus_t hipblasCherk_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const float *alpha, const float2 *a, long lda, const float *beta, float2 *c, long ldc);
hipblasStatus_t hipblasZherk(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const double *alpha, const double2 *a, int lda, const double *beta, double2 *c, int ldc);
hipblasStatus_t hipblasZherk_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const double *alpha, const double2 *a, long lda, const double *beta, double2 *c, long ldc);
hipblasStatus_t hipblasSsyrkx(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const float *alpha, const float *a, int lda, const float *b, int ldb, const float *beta, float *c, int ldc);
hipblasStatus_t hipblasSsyrkx_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const float *alpha, const float *a, long lda, const float *b, long ldb, const float *beta, float *c, long ldc);
hipblasStatus_t hipblasDsyrkx(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const double *alpha, const double *a, int lda, const double *b, int ldb, const double *beta, double *c, int ldc);
hipblasStatus_t hipblasDsyrkx_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const double *alpha, const double *a, long lda, const double *b, long ldb, const double *beta, double *c, long ldc);
hipblasStatus_t hipblasCsyrkx(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float2 *beta, float2 *c, int ldc);
hipblasStatus_t hipblasCsyrkx_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float2 *beta, float2 *c, long ldc);
hipblasStatus_t hipblasZsyrkx(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double2 *beta, double2 *c, int ldc);
hipblasStatus_t hipblasZsyrkx_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double2 *beta, double2 *c, long ldc);
hipblasStatus_t hipblasCherkx(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float *beta, float2 *c, int ldc);
hipblasStatus_t hipblasCherkx_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float *beta, float2 *c, long ldc);
hipblasStatus_t hipblasZherkx(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double *beta, double2 *c, int ldc);
hipblasStatus_t hipblasZherkx_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double *beta, double2 *c, long ldc);
hipblasStatus_t hipblasSsyr2k(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const float *alpha, const float *a, int lda, const float *b, int ldb, const float *beta, float *c, int ldc);
hipblasStatus_t hipblasSsyr2k_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const float *alpha, const float *a, long lda, const float *b, long ldb, const float *beta, float *c, long ldc);
hipblasStatus_t hipblasDsyr2k(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const double *alpha, const double *a, int lda, const double *b, int ldb, const double *beta, double *c, int ldc);
hipblasStatus_t hipblasDsyr2k_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const double *alpha, const double *a, long lda, const double *b, long ldb, const double *beta, double *c, long ldc);
hipblasStatus_t hipblasCsyr2k(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float2 *beta, float2 *c, int ldc);
hipblasStatus_t hipblasCsyr2k_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float2 *beta, float2 *c, long ldc);
hipblasStatus_t hipblasZsyr2k(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double2 *beta, double2 *c, int ldc);
hipblasStatus_t hipblasZsyr2k_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double2 *beta, double2 *c, long ldc);
hipblasStatus_t hipblasCher2k(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, const float *beta, float2 *c, int ldc);
hipblasStatus_t hipblasCher2k_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, const float *beta, float2 *c, long ldc);
hipblasStatus_t hipblasZher2k(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, int n, int k, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, const double *beta, double2 *c, int ldc);
hipblasStatus_t hipblasZher2k_64(hipblasHandle_t handle, hipblasFillMode_t uplo, hipblasOperation_t op, long n, long k, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, const double *beta, double2 *c, long ldc);
hipblasStatus_t hipblasStrmm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int m, int n, const float *alpha, const float *a, int lda, const float *b, int ldb, float *c, int ldc);
hipblasStatus_t hipblasStrmm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long m, long n, const float *alpha, const float *a, long lda, const float *b, long ldb, float *c, long ldc);
hipblasStatus_t hipblasDtrmm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int m, int n, const double *alpha, const double *a, int lda, const double *b, int ldb, double *c, int ldc);
hipblasStatus_t hipblasDtrmm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long m, long n, const double *alpha, const double *a, long lda, const double *b, long ldb, double *c, long ldc);
hipblasStatus_t hipblasCtrmm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int m, int n, const float2 *alpha, const float2 *a, int lda, const float2 *b, int ldb, float2 *c, int ldc);
hipblasStatus_t hipblasCtrmm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long m, long n, const float2 *alpha, const float2 *a, long lda, const float2 *b, long ldb, float2 *c, long ldc);
hipblasStatus_t hipblasZtrmm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int m, int n, const double2 *alpha, const double2 *a, int lda, const double2 *b, int ldb, double2 *c, int ldc);
hipblasStatus_t hipblasZtrmm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long m, long n, const double2 *alpha, const double2 *a, long lda, const double2 *b, long ldb, double2 *c, long ldc);
hipblasStatus_t hipblasStrsm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int m, int n, const float *alpha, const float *a, int lda, float *b, int ldb);
hipblasStatus_t hipblasStrsm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long m, long n, const float *alpha, const float *a, long lda, float *b, long ldb);
hipblasStatus_t hipblasDtrsm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int m, int n, const double *alpha, const double *a, int lda, double *b, int ldb);
hipblasStatus_t hipblasDtrsm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long m, long n, const double *alpha, const double *a, long lda, double *b, long ldb);
hipblasStatus_t hipblasCtrsm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int m, int n, const float2 *alpha, const float2 *a, int lda, float2 *b, int ldb);
hipblasStatus_t hipblasCtrsm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long m, long n, const float2 *alpha, const float2 *a, long lda, float2 *b, long ldb);
hipblasStatus_t hipblasZtrsm(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int m, int n, const double2 *alpha, const double2 *a, int lda, double2 *b, int ldb);
hipblasStatus_t hipblasZtrsm_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long m, long n, const double2 *alpha, const double2 *a, long lda, double2 *b, long ldb);
hipblasStatus_t hipblasStrsmBatched(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int m, int n, const float *alpha, const float *const *a, int lda, float *const *b, int ldb, int count);
hipblasStatus_t hipblasStrsmBatched_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long m, long n, const float *alpha, const float *const *a, long lda, float *const *b, long ldb, long count);
hipblasStatus_t hipblasDtrsmBatched(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int m, int n, const double *alpha, const double *const *a, int lda, double *const *b, int ldb, int count);
hipblasStatus_t hipblasDtrsmBatched_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long m, long n, const double *alpha, const double *const *a, long lda, double *const *b, long ldb, long count);
hipblasStatus_t hipblasCtrsmBatched(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int m, int n, const float2 *alpha, const float2 *const *a, int lda, float2 *const *b, int ldb, int count);
hipblasStatus_t hipblasCtrsmBatched_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long m, long n, const float2 *alpha, const float2 *const *a, long lda, float2 *const *b, long ldb, long count);
hipblasStatus_t hipblasZtrsmBatched(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, int m, int n, const double2 *alpha, const double2 *const *a, int lda, double2 *const *b, int ldb, int count);
hipblasStatus_t hipblasZtrsmBatched_64(hipblasHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t uplo, hipblasOperation_t op, hipblasDiagType_t diag, long m, long n, const double2 *alpha, const double2 *const *a, long lda, double2 *const *b, long ldb, long count);
hipblasStatus_t hipblasSgeam(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, const float *alpha, const float *a, int lda, const float *beta, const float *b, int ldb, float *c, int ldc);
hipblasStatus_t hipblasSgeam_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, const float *alpha, const float *a, long lda, const float *beta, const float *b, long ldb, float *c, long ldc);
hipblasStatus_t hipblasDgeam(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, const double *alpha, const double *a, int lda, const double *beta, const double *b, int ldb, double *c, int ldc);
hipblasStatus_t hipblasDgeam_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, const double *alpha, const double *a, long lda, const double *beta, const double *b, long ldb, double *c, long ldc);
hipblasStatus_t hipblasCgeam(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, const float2 *alpha, const float2 *a, int lda, const float2 *beta, const float2 *b, int ldb, float2 *c, int ldc);
hipblasStatus_t hipblasCgeam_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, const float2 *alpha, const float2 *a, long lda, const float2 *beta, const float2 *b, long ldb, float2 *c, long ldc);
hipblasStatus_t hipblasZgeam(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, const double2 *alpha, const double2 *a, int lda, const double2 *beta, const double2 *b, int ldb, double2 *c, int ldc);
hipblasStatus_t hipblasZgeam_64(hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, long m, long n, const double2 *alpha, const double2 *a, long lda, const double2 *beta, const double2 *b, long ldb, double2 *c, long ldc);
hipblasStatus_t hipblasSdgmm(hipblasHandle_t handle, hipblasSideMode_t side, int m, int n, const float *a, int lda, const float *x, int incx, float *c, int ldc);
hipblasStatus_t hipblasSdgmm_64(hipblasHandle_t handle, hipblasSideMode_t side, long m, long n, const float *a, long lda, const float *x, long incx, float *c, long ldc);
hipblasStatus_t hipblasDdgmm(hipblasHandle_t handle, hipblasSideMode_t side, int m, int n, const double *a, int lda, const double *x, int incx, double *c, int ldc);
hipblasStatus_t hipblasDdgmm_64(hipblasHandle_t handle, hipblasSideMode_t side, long m, long n, const double *a, long lda, const double *x, long incx, double *c, long ldc);
hipblasStatus_t hipblasCdgmm(hipblasHandle_t handle, hipblasSideMode_t side, int m, int n, const float2 *a, int lda, const float2 *x, int incx, float2 *c, int ldc);
hipblasStatus_t hipblasCdgmm_64(hipblasHandle_t handle, hipblasSideMode_t side, long m, long n, const float2 *a, long lda, const float2 *x, long incx, float2 *c, long ldc);
hipblasStatus_t hipblasZdgmm(hipblasHandle_t handle, hipblasSideMode_t side, int m, int n, const double2 *a, int lda, const double2 *x, int incx, double2 *c, int ldc);
hipblasStatus_t hipblasZdgmm_64(hipblasHandle_t handle, hipblasSideMode_t side, long m, long n, const double2 *a, long lda, const double2 *x, long incx, double2 *c, long ldc);

/* Factorisations */
hipblasStatus_t hipblasSgetrfBatched(hipblasHandle_t handle, int n, float *const *a, int lda, int *pivots, int *singular, int count);
hipblasStatus_t hipblasDgetrfBatched(hipblasHandle_t handle, int n, double *const *a, int lda, int *pivots, int *singular, int count);
hipblasStatus_t hipblasCgetrfBatched(hipblasHandle_t handle, int n, float2 *const *a, int lda, int *pivots, int *singular, int count);
hipblasStatus_t hipblasZgetrfBatched(hipblasHandle_t handle, int n, double2 *const *a, int lda, int *pivots, int *singular, int count);
hipblasStatus_t hipblasSgetrsBatched(hipblasHandle_t handle, hipblasOperation_t op, int n, int columns, const float *const *a, int lda, const int *pivots, float *const *b, int ldb, int *invalid, int count);
hipblasStatus_t hipblasDgetrsBatched(hipblasHandle_t handle, hipblasOperation_t op, int n, int columns, const double *const *a, int lda, const int *pivots, double *const *b, int ldb, int *invalid, int count);
hipblasStatus_t hipblasCgetrsBatched(hipblasHandle_t handle, hipblasOperation_t op, int n, int columns, const float2 *const *a, int lda, const int *pivots, float2 *const *b, int ldb, int *invalid, int count);
hipblasStatus_t hipblasZgetrsBatched(hipblasHandle_t handle, hipblasOperation_t op, int n, int columns, const double2 *const *a, int lda, const int *pivots, double2 *const *b, int ldb, int *invalid, int count);
hipblasStatus_t hipblasSgetriBatched(hipblasHandle_t handle, int n, const float *const *a, int lda, const int *pivots, float *const *c, int ldc, int *singular, int count);
hipblasStatus_t hipblasDgetriBatched(hipblasHandle_t handle, int n, const double *const *a, int lda, const int *pivots, double *const *c, int ldc, int *singular, int count);
hipblasStatus_t hipblasCgetriBatched(hipblasHandle_t handle, int n, const float2 *const *a, int lda, const int *pivots, float2 *const *c, int ldc, int *singular, int count);
hipblasStatus_t hipblasZgetriBatched(hipblasHandle_t handle, int n, const double2 *const *a, int lda, const int *pivots, double2 *const *c, int ldc, int *singular, int count);
hipblasStatus_t hipblasSmatinvBatched(hipblasHandle_t handle, int n, const float *const *a, int lda, float *const *c, int ldc, int *singular, int count);
hipblasStatus_t hipblasDmatinvBatched(hipblasHandle_t handle, int n, const double *const *a, int lda, double *const *c, int ldc, int *singular, int count);
hipblasStatus_t hipblasCmatinvBatched(hipblasHandle_t handle, int n, const float2 *const *a, int lda, float2 *const *c, int ldc, int *singular, int count);
hipblasStatus_t hipblasZmatinvBatched(hipblasHandle_t handle, int n, const double2 *const *a, int lda, double2 *const *c, int ldc, int *singular, int count);

/* Keel lacks these. Each takes any arguments, and fails. */
hipblasStatus_t hipblasGetLoggerCallback(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasSetLoggerCallback(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasRotgEx(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasRotmEx(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasRotmgEx(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasCgemm3mBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasCgemm3mEx(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasCgemm3mStridedBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasDgemmGroupedBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasGemmGroupedBatchedEx(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasHSHgemvBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasHSHgemvStridedBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasHSSgemvBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasHSSgemvStridedBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasSgemmGroupedBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasTSSgemvBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasTSSgemvStridedBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasTSTgemvBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasTSTgemvStridedBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasUint8gemmBias(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasCherk3mEx(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasCherkEx(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasCsyrk3mEx(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasCsyrkEx(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasCgelsBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasCgeqrfBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasDgelsBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasDgeqrfBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasSgelsBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasSgeqrfBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasZgelsBatched(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasZgeqrfBatched(KEEL_ANY_ARGUMENTS);

#ifdef __cplusplus
}
#endif
