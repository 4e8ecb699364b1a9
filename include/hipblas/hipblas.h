/* The commonest calls of hipBLAS, in single and double precision. */
#pragma once

#include "../hip/hip_runtime_api.h"

#define KEEL_BLAS_STATUSES(KEEL_EACH) \
    KEEL_EACH(SUCCESS)                \
    KEEL_EACH(NOT_INITIALIZED)        \
    KEEL_EACH(ALLOC_FAILED)           \
    KEEL_EACH(INVALID_VALUE)          \
    KEEL_EACH(MAPPING_ERROR)          \
    KEEL_EACH(EXECUTION_FAILED)       \
    KEEL_EACH(INTERNAL_ERROR)         \
    KEEL_EACH(NOT_SUPPORTED)          \
    KEEL_EACH(ARCH_MISMATCH)          \
    KEEL_EACH(HANDLE_IS_NULLPTR)      \
    KEEL_EACH(INVALID_ENUM)
#define KEEL_BLAS_VALUE(name) HIPBLAS_STATUS_##name,
KEEL_ENUM(hipblasStatus_t, KEEL_BLAS_STATUSES(KEEL_BLAS_VALUE));
KEEL_ENUM(hipblasOperation_t, HIPBLAS_OP_N = 111, HIPBLAS_OP_T, HIPBLAS_OP_C);
KEEL_ENUM(hipblasPointerMode_t, HIPBLAS_POINTER_MODE_HOST, HIPBLAS_POINTER_MODE_DEVICE);
KEEL_ENUM(hipblasMath_t, HIPBLAS_DEFAULT_MATH, HIPBLAS_XF32_XDL_MATH, HIPBLAS_PEDANTIC_MATH,
          HIPBLAS_TF32_TENSOR_OP_MATH);

typedef struct __keel_blas_handle {
    hipStream_t stream;
    hipblasPointerMode_t mode;
} *hipblasHandle_t;

typedef struct __keel_operand {
    const void *address;
    int step, is_transposed;
    long long stride;
} __keel_operand;

enum { __keel_scal, __keel_copy, __keel_axpy, __keel_dot, __keel_nrm2, __keel_gemv, __keel_gemm, __keel_gemm_each };

/* Executables hold this layout. The sizes are m, n, k and the batch's count. */
struct __keel_blas_call {
    hipStream_t stream;
    hipblasPointerMode_t mode;
    int routine;
    size_t element_bytes;
    int sizes[4];
    const void *alpha, *beta;
    __keel_operand operands[3];
};

#define KEEL_BLAS static inline hipblasStatus_t

/* The error that each status stands for, where it is one. */
static inline hipError_t __keelBlasError(hipblasStatus_t status) {
    return status == HIPBLAS_STATUS_NOT_INITIALIZED    ? hipErrorSharedObjectInitFailed
           : status == HIPBLAS_STATUS_ALLOC_FAILED     ? hipErrorOutOfMemory
           : status == HIPBLAS_STATUS_INVALID_VALUE    ? hipErrorInvalidValue
           : status == HIPBLAS_STATUS_NOT_SUPPORTED    ? hipErrorStreamCaptureUnsupported
           : status == HIPBLAS_STATUS_EXECUTION_FAILED ? hipErrorLaunchFailure
           : status == HIPBLAS_STATUS_INTERNAL_ERROR   ? hipErrorLaunchOutOfResources
                                                       : hipSuccess;
}

KEEL_BLAS __keelBlasStatus(hipError_t error) {
    for (int status = 0; status <= HIPBLAS_STATUS_NOT_SUPPORTED; status++)
        if (__keelBlasError((hipblasStatus_t)status) == error) return (hipblasStatus_t)status;
    return HIPBLAS_STATUS_EXECUTION_FAILED;
}

/* If it is the thread's latest error, the name goes on to its cause. */
static inline const char *hipblasStatusToString(hipblasStatus_t status) {
    const char *text = "HIPBLAS_STATUS_UNKNOWN";
#define KEEL_BLAS_NAME(name) \
    if (status == HIPBLAS_STATUS_##name) text = "HIPBLAS_STATUS_" #name;
    KEEL_BLAS_STATUSES(KEEL_BLAS_NAME)
    __keelExplain(__keelBlasError(status), &text);
    return text;
}

KEEL_BLAS hipblasCreate(hipblasHandle_t *handle) {
    if (!handle) return HIPBLAS_STATUS_HANDLE_IS_NULLPTR;
    if (__keelBlasStart() != hipSuccess) return HIPBLAS_STATUS_NOT_INITIALIZED;
    *handle = (hipblasHandle_t)calloc(1, sizeof **handle);
    return *handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_ALLOC_FAILED;
}

#define KEEL_ON_HANDLE(action) return handle ? (action, HIPBLAS_STATUS_SUCCESS) : HIPBLAS_STATUS_NOT_INITIALIZED

KEEL_BLAS hipblasDestroy(hipblasHandle_t handle) { KEEL_ON_HANDLE(free(handle)); }
KEEL_BLAS hipblasSetStream(hipblasHandle_t handle, hipStream_t stream) { KEEL_ON_HANDLE(handle->stream = stream); }
KEEL_BLAS hipblasGetStream(hipblasHandle_t handle, hipStream_t *stream) { KEEL_ON_HANDLE(*stream = handle->stream); }
KEEL_BLAS hipblasSetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t mode) {
    KEEL_ON_HANDLE(handle->mode = mode);
}
KEEL_BLAS hipblasGetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t *mode) {
    KEEL_ON_HANDLE(*mode = handle->mode);
}

/* A mode only allows less precision. */
KEEL_BLAS hipblasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode) { KEEL_ON_HANDLE((void)mode); }

KEEL_BLAS hipblasSetMatrix(int rows, int columns, int element_bytes, const void *from, int from_ld, void *to,
                           int to_ld) {
    size_t bytes = element_bytes;
    if (rows < 0 || columns < 0 || element_bytes <= 0 || from_ld < rows || to_ld < rows)
        return HIPBLAS_STATUS_INVALID_VALUE;
    return __keelBlasStatus(
        hipMemcpy2D(to, to_ld * bytes, from, from_ld * bytes, rows * bytes, columns, hipMemcpyDefault));
}

KEEL_BLAS hipblasSetVector(int n, int element_bytes, const void *from, int from_step, void *to, int to_step) {
    return hipblasSetMatrix(1, n, element_bytes, from, from_step, to, to_step);
}

#define hipblasGetMatrix hipblasSetMatrix
#define hipblasGetVector hipblasSetVector

/* `is_transposed` is -1 for an operation that is none. */
static inline __keel_operand __keelMatrix(const void *address, int ld, hipblasOperation_t operation, long long stride) {
    __keel_operand made = {
        address, ld, operation < HIPBLAS_OP_N || operation > HIPBLAS_OP_C ? -1 : operation != HIPBLAS_OP_N, stride};
    return made;
}

static inline __keel_operand __keelVector(const void *address, int step) {
    return __keelMatrix(address, step, HIPBLAS_OP_N, 0);
}

KEEL_BLAS __keelCallBlas(hipblasHandle_t handle, int routine, size_t element_bytes, int m, int n, int k, int count,
                         const void *alpha, const void *beta, __keel_operand a, __keel_operand b, __keel_operand c) {
    if (!handle) return HIPBLAS_STATUS_NOT_INITIALIZED;
    if (a.is_transposed < 0 || b.is_transposed < 0) return HIPBLAS_STATUS_INVALID_ENUM;
    struct __keel_blas_call call = {handle->stream,   handle->mode, routine, element_bytes,
                                    {m, n, k, count}, alpha,        beta,    {a, b, c}};
    return __keelBlasStatus(__keelBlas(&call));
}

#define KEEL_ON_VECTORS(routine, alpha, y, incy, result)                                                    \
    return __keelCallBlas(handle, __keel_##routine, sizeof *x, 0, n, 0, 0, alpha, 0, __keelVector(x, incx), \
                          __keelVector(y, incy), __keelVector(result, 1))
#define KEEL_PRODUCT(T) \
    hipblasHandle_t handle, hipblasOperation_t op_a, hipblasOperation_t op_b, int m, int n, int k, const T *alpha
#define KEEL_MULTIPLY(routine, count, a_stride, b_stride, c_stride)                                   \
    return __keelCallBlas(handle, __keel_##routine, sizeof *alpha, m, n, k, count, alpha, beta,       \
                          __keelMatrix(a, lda, op_a, a_stride), __keelMatrix(b, ldb, op_b, b_stride), \
                          __keelMatrix(c, ldc, HIPBLAS_OP_N, c_stride))

#define KEEL_ROUTINES(L, T)                                                                                           \
    KEEL_BLAS hipblas##L##scal(hipblasHandle_t handle, int n, const T *alpha, T *x, int incx) {                       \
        KEEL_ON_VECTORS(scal, alpha, 0, 0, 0);                                                                        \
    }                                                                                                                 \
    KEEL_BLAS hipblas##L##copy(hipblasHandle_t handle, int n, const T *x, int incx, T *y, int incy) {                 \
        KEEL_ON_VECTORS(copy, 0, y, incy, 0);                                                                         \
    }                                                                                                                 \
    KEEL_BLAS hipblas##L##axpy(hipblasHandle_t handle, int n, const T *alpha, const T *x, int incx, T *y, int incy) { \
        KEEL_ON_VECTORS(axpy, alpha, y, incy, 0);                                                                     \
    }                                                                                                                 \
    KEEL_BLAS hipblas##L##dot(hipblasHandle_t handle, int n, const T *x, int incx, const T *y, int incy, T *result) { \
        KEEL_ON_VECTORS(dot, 0, y, incy, result);                                                                     \
    }                                                                                                                 \
    KEEL_BLAS hipblas##L##nrm2(hipblasHandle_t handle, int n, const T *x, int incx, T *result) {                      \
        KEEL_ON_VECTORS(nrm2, 0, 0, 0, result);                                                                       \
    }                                                                                                                 \
    KEEL_BLAS hipblas##L##gemv(hipblasHandle_t handle, hipblasOperation_t op, int m, int n, const T *alpha,           \
                               const T *a, int lda, const T *x, int incx, const T *beta, T *y, int incy) {            \
        return __keelCallBlas(handle, __keel_gemv, sizeof *a, m, n, 0, 0, alpha, beta, __keelMatrix(a, lda, op, 0),   \
                              __keelVector(x, incx), __keelVector(y, incy));                                          \
    }                                                                                                                 \
    KEEL_BLAS hipblas##L##gemm(KEEL_PRODUCT(T), const T *a, int lda, const T *b, int ldb, const T *beta, T *c,        \
                               int ldc) {                                                                             \
        KEEL_MULTIPLY(gemm, 1, 0, 0, 0);                                                                              \
    }                                                                                                                 \
    KEEL_BLAS hipblas##L##gemmBatched(KEEL_PRODUCT(T), const T *const *a, int lda, const T *const *b, int ldb,        \
                                      const T *beta, T *const *c, int ldc, int count) {                               \
        KEEL_MULTIPLY(gemm_each, count, 0, 0, 0);                                                                     \
    }                                                                                                                 \
    KEEL_BLAS hipblas##L##gemmStridedBatched(KEEL_PRODUCT(T), const T *a, int lda, long long a_stride, const T *b,    \
                                             int ldb, long long b_stride, const T *beta, T *c, int ldc,               \
                                             long long c_stride, int count) {                                         \
        KEEL_MULTIPLY(gemm, count, a_stride, b_stride, c_stride);                                                     \
    }

KEEL_ROUTINES(S, float)
KEEL_ROUTINES(D, double)
