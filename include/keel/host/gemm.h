/* The forms of the typed products that take a data type for the compute type, as they did before there were those. */
#pragma once

#ifdef __cplusplus
#define KEEL_GEMM_BY_DATA_TYPE(blas, BLAS, DataType, DATA)                                                             \
    inline blas##ComputeType_t blas##ComputeTypeOf(DataType type) {                                                    \
        return type == DATA##_R_16F                           ? BLAS##_COMPUTE_16F                                     \
               : type == DATA##_R_32I                         ? BLAS##_COMPUTE_32I                                     \
               : type == DATA##_R_64F || type == DATA##_C_64F ? BLAS##_COMPUTE_64F                                     \
                                                              : BLAS##_COMPUTE_32F;                                    \
    }                                                                                                                  \
    inline blas##Status_t blas##GemmEx(blas##Handle_t handle, blas##Operation_t op_a, blas##Operation_t op_b, int m,   \
                                       int n, int k, const void *alpha, const void *a, DataType of_a, int lda,         \
                                       const void *b, DataType of_b, int ldb, const void *beta, void *c,               \
                                       DataType of_c, int ldc, DataType compute, blas##GemmAlgo_t algorithm) {         \
        return blas##GemmEx(handle, op_a, op_b, m, n, k, alpha, a, of_a, lda, b, of_b, ldb, beta, c, of_c, ldc,        \
                            blas##ComputeTypeOf(compute), algorithm);                                                  \
    }                                                                                                                  \
    inline blas##Status_t blas##GemmBatchedEx(                                                                         \
        blas##Handle_t handle, blas##Operation_t op_a, blas##Operation_t op_b, int m, int n, int k, const void *alpha, \
        const void *const *a, DataType of_a, int lda, const void *const *b, DataType of_b, int ldb, const void *beta,  \
        void *const *c, DataType of_c, int ldc, int count, DataType compute, blas##GemmAlgo_t algorithm) {             \
        return blas##GemmBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, of_a, lda, b, of_b, ldb, beta, c, of_c, ldc, \
                                   count, blas##ComputeTypeOf(compute), algorithm);                                    \
    }                                                                                                                  \
    inline blas##Status_t blas##GemmStridedBatchedEx(                                                                  \
        blas##Handle_t handle, blas##Operation_t op_a, blas##Operation_t op_b, int m, int n, int k, const void *alpha, \
        const void *a, DataType of_a, int lda, long long step_a, const void *b, DataType of_b, int ldb,                \
        long long step_b, const void *beta, void *c, DataType of_c, int ldc, long long step_c, int count,              \
        DataType compute, blas##GemmAlgo_t algorithm) {                                                                \
        return blas##GemmStridedBatchedEx(handle, op_a, op_b, m, n, k, alpha, a, of_a, lda, step_a, b, of_b, ldb,      \
                                          step_b, beta, c, of_c, ldc, step_c, count, blas##ComputeTypeOf(compute),     \
                                          algorithm);                                                                  \
    }
#else
#define KEEL_GEMM_BY_DATA_TYPE(blas, BLAS, DataType, DATA)
#endif
