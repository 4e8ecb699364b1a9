/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include "../vector_types.h"

typedef enum cusparseStatus_t {
    CUSPARSE_STATUS_SUCCESS = 0,
    CUSPARSE_STATUS_NOT_INITIALIZED = 1,
    CUSPARSE_STATUS_ALLOC_FAILED = 2,
    CUSPARSE_STATUS_INVALID_VALUE = 3,
    CUSPARSE_STATUS_ARCH_MISMATCH = 4,
    CUSPARSE_STATUS_MAPPING_ERROR = 5,
    CUSPARSE_STATUS_EXECUTION_FAILED = 6,
    CUSPARSE_STATUS_INTERNAL_ERROR = 7,
    CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED = 8,
    CUSPARSE_STATUS_ZERO_PIVOT = 9,
    CUSPARSE_STATUS_NOT_SUPPORTED = 10,
    CUSPARSE_STATUS_INSUFFICIENT_RESOURCES = 11,
} cusparseStatus_t;
typedef enum cusparsePointerMode_t {
    CUSPARSE_POINTER_MODE_HOST = 0,
    CUSPARSE_POINTER_MODE_DEVICE = 1,
} cusparsePointerMode_t;
typedef enum cusparseOperation_t {
    CUSPARSE_OPERATION_NON_TRANSPOSE = 0,
    CUSPARSE_OPERATION_TRANSPOSE = 1,
    CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE = 2,
} cusparseOperation_t;
typedef enum cusparseAction_t {
    CUSPARSE_ACTION_SYMBOLIC = 0,
    CUSPARSE_ACTION_NUMERIC = 1,
} cusparseAction_t;
typedef enum cusparseMatrixType_t {
    CUSPARSE_MATRIX_TYPE_GENERAL = 0,
    CUSPARSE_MATRIX_TYPE_SYMMETRIC = 1,
    CUSPARSE_MATRIX_TYPE_HERMITIAN = 2,
    CUSPARSE_MATRIX_TYPE_TRIANGULAR = 3,
} cusparseMatrixType_t;
typedef enum cusparseFillMode_t {
    CUSPARSE_FILL_MODE_LOWER = 0,
    CUSPARSE_FILL_MODE_UPPER = 1,
} cusparseFillMode_t;
typedef enum cusparseDiagType_t {
    CUSPARSE_DIAG_TYPE_NON_UNIT = 0,
    CUSPARSE_DIAG_TYPE_UNIT = 1,
} cusparseDiagType_t;
typedef enum cusparseIndexBase_t {
    CUSPARSE_INDEX_BASE_ZERO = 0,
    CUSPARSE_INDEX_BASE_ONE = 1,
} cusparseIndexBase_t;
typedef enum cusparseIndexType_t {
    CUSPARSE_INDEX_16U = 1,
    CUSPARSE_INDEX_32I = 2,
    CUSPARSE_INDEX_64I = 3,
} cusparseIndexType_t;
typedef enum cusparseOrder_t {
    CUSPARSE_ORDER_COL = 1,
    CUSPARSE_ORDER_ROW = 2,
} cusparseOrder_t;
typedef enum cusparseDirection_t {
    CUSPARSE_DIRECTION_ROW = 0,
    CUSPARSE_DIRECTION_COLUMN = 1,
} cusparseDirection_t;
typedef enum cusparseSolvePolicy_t {
    CUSPARSE_SOLVE_POLICY_NO_LEVEL = 0,
    CUSPARSE_SOLVE_POLICY_USE_LEVEL = 1,
} cusparseSolvePolicy_t;
typedef enum cusparseFormat_t {
    CUSPARSE_FORMAT_CSR = 1,
    CUSPARSE_FORMAT_CSC = 2,
    CUSPARSE_FORMAT_COO = 3,
    CUSPARSE_FORMAT_BLOCKED_ELL = 5,
} cusparseFormat_t;
typedef enum cusparseSpMatAttribute_t {
    CUSPARSE_SPMAT_FILL_MODE = 0,
    CUSPARSE_SPMAT_DIAG_TYPE = 1,
} cusparseSpMatAttribute_t;
typedef enum cusparseSpMVAlg_t {
    CUSPARSE_SPMV_ALG_DEFAULT = 0,
    CUSPARSE_SPMV_COO_ALG1 = 1,
    CUSPARSE_SPMV_CSR_ALG1 = 2,
    CUSPARSE_SPMV_CSR_ALG2 = 3,
    CUSPARSE_SPMV_COO_ALG2 = 4,
} cusparseSpMVAlg_t;
typedef enum cusparseSpMMAlg_t {
    CUSPARSE_SPMM_ALG_DEFAULT = 0,
    CUSPARSE_SPMM_COO_ALG1 = 1,
    CUSPARSE_SPMM_COO_ALG2 = 2,
    CUSPARSE_SPMM_COO_ALG3 = 3,
    CUSPARSE_SPMM_CSR_ALG1 = 4,
    CUSPARSE_SPMM_COO_ALG4 = 5,
    CUSPARSE_SPMM_CSR_ALG2 = 6,
    CUSPARSE_SPMM_CSR_ALG3 = 12,
} cusparseSpMMAlg_t;
typedef enum cusparseSpSVAlg_t {
    CUSPARSE_SPSV_ALG_DEFAULT = 0,
} cusparseSpSVAlg_t;
typedef enum cusparseSpSMAlg_t {
    CUSPARSE_SPSM_ALG_DEFAULT = 0,
} cusparseSpSMAlg_t;
typedef enum cusparseSpSVUpdate_t {
    CUSPARSE_SPSV_UPDATE_GENERAL = 0,
    CUSPARSE_SPSV_UPDATE_DIAGONAL = 1,
} cusparseSpSVUpdate_t;
typedef enum cusparseSpSMUpdate_t {
    CUSPARSE_SPSM_UPDATE_GENERAL = 0,
    CUSPARSE_SPSM_UPDATE_DIAGONAL = 1,
} cusparseSpSMUpdate_t;
typedef enum cusparseSpGEMMAlg_t {
    CUSPARSE_SPGEMM_DEFAULT = 0,
} cusparseSpGEMMAlg_t;
typedef enum cusparseSparseToDenseAlg_t {
    CUSPARSE_SPARSETODENSE_ALG_DEFAULT = 0,
} cusparseSparseToDenseAlg_t;
typedef enum cusparseDenseToSparseAlg_t {
    CUSPARSE_DENSETOSPARSE_ALG_DEFAULT = 0,
} cusparseDenseToSparseAlg_t;
typedef enum cusparseCsr2CscAlg_t {
    CUSPARSE_CSR2CSC_ALG_DEFAULT = 1,
    CUSPARSE_CSR2CSC_ALG1 = 1,
    CUSPARSE_CSR2CSC_ALG2 = 2,
} cusparseCsr2CscAlg_t;

typedef struct cusparseContext *cusparseHandle_t;
typedef struct cusparseMatDescr *cusparseMatDescr_t;
typedef struct cusparseSpVecDescr *cusparseSpVecDescr_t;
typedef const struct cusparseSpVecDescr *cusparseConstSpVecDescr_t;
typedef struct cusparseDnVecDescr *cusparseDnVecDescr_t;
typedef const struct cusparseDnVecDescr *cusparseConstDnVecDescr_t;
typedef struct cusparseSpMatDescr *cusparseSpMatDescr_t;
typedef const struct cusparseSpMatDescr *cusparseConstSpMatDescr_t;
typedef struct cusparseDnMatDescr *cusparseDnMatDescr_t;
typedef const struct cusparseDnMatDescr *cusparseConstDnMatDescr_t;
typedef struct cusparseSpSVDescr *cusparseSpSVDescr_t;
typedef struct cusparseSpSMDescr *cusparseSpSMDescr_t;

#ifdef __cplusplus
extern "C" {
#endif

/* Handles */
cusparseStatus_t cusparseCreate(cusparseHandle_t *handle);
cusparseStatus_t cusparseDestroy(cusparseHandle_t handle);
cusparseStatus_t cusparseGetVersion(cusparseHandle_t handle, int *version);
cusparseStatus_t cusparseGetProperty(int part, int *value);
const char *cusparseGetErrorName(cusparseStatus_t status);
const char *cusparseGetErrorString(cusparseStatus_t status);
cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream);
cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t *stream);
cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode);
cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t *mode);

/* Properties of matrices */
cusparseStatus_t cusparseCreateMatDescr(cusparseMatDescr_t *object);
cusparseStatus_t cusparseDestroyMatDescr(cusparseMatDescr_t object);
cusparseStatus_t cusparseSetMatType(cusparseMatDescr_t object, cusparseMatrixType_t value);
cusparseMatrixType_t cusparseGetMatType(cusparseMatDescr_t object);
cusparseStatus_t cusparseSetMatFillMode(cusparseMatDescr_t object, cusparseFillMode_t value);
cusparseFillMode_t cusparseGetMatFillMode(cusparseMatDescr_t object);
cusparseStatus_t cusparseSetMatDiagType(cusparseMatDescr_t object, cusparseDiagType_t value);
cusparseDiagType_t cusparseGetMatDiagType(cusparseMatDescr_t object);
cusparseStatus_t cusparseSetMatIndexBase(cusparseMatDescr_t object, cusparseIndexBase_t value);
cusparseIndexBase_t cusparseGetMatIndexBase(cusparseMatDescr_t object);

/* Dense descriptors */
cusparseStatus_t cusparseCreateDnVec(cusparseDnVecDescr_t *vector, long length, void *values, cudaDataType_t of_values);
cusparseStatus_t cusparseCreateConstDnVec(cusparseConstDnVecDescr_t *vector, long length, const void *values, cudaDataType_t of_values);
cusparseStatus_t cusparseCreateDnMat(cusparseDnMatDescr_t *matrix, long rows, long columns, long leading, void *values, cudaDataType_t of_values, cusparseOrder_t order);
cusparseStatus_t cusparseCreateConstDnMat(cusparseConstDnMatDescr_t *matrix, long rows, long columns, long leading, const void *values, cudaDataType_t of_values, cusparseOrder_t order);
cusparseStatus_t cusparseDestroyDnVec(cusparseConstDnVecDescr_t object);
cusparseStatus_t cusparseDnVecSetValues(cusparseDnVecDescr_t object, void *values);
cusparseStatus_t cusparseDnVecGetValues(cusparseDnVecDescr_t object, void **values);
cusparseStatus_t cusparseConstDnVecGetValues(cusparseConstDnVecDescr_t object, const void **values);
cusparseStatus_t cusparseDestroyDnMat(cusparseConstDnMatDescr_t object);
cusparseStatus_t cusparseDnMatSetValues(cusparseDnMatDescr_t object, void *values);
cusparseStatus_t cusparseDnMatGetValues(cusparseDnMatDescr_t object, void **values);
cusparseStatus_t cusparseConstDnMatGetValues(cusparseConstDnMatDescr_t object, const void **values);
cusparseStatus_t cusparseDnVecGet(cusparseDnVecDescr_t vector, long *length, void **values, cudaDataType_t *of_values);
cusparseStatus_t cusparseDnMatGet(cusparseDnMatDescr_t matrix, long *rows, long *columns, long *leading, void **values, cudaDataType_t *of_values, cusparseOrder_t *order);
cusparseStatus_t cusparseConstDnVecGet(cusparseConstDnVecDescr_t vector, long *length, const void **values, cudaDataType_t *of_values);
cusparseStatus_t cusparseConstDnMatGet(cusparseConstDnMatDescr_t matrix, long *rows, long *columns, long *leading, const void **values, cudaDataType_t *of_values, cusparseOrder_t *order);
cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t object, int count, long step);
cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t object, int *count, long *step);

/* Sparse descriptors */
cusparseStatus_t cusparseCreateSpVec(cusparseSpVecDescr_t *vector, long length, long entries, void *indices, void *values, cusparseIndexType_t of_indices, cusparseIndexBase_t base, cudaDataType_t of_values);
cusparseStatus_t cusparseCreateConstSpVec(cusparseConstSpVecDescr_t *vector, long length, long entries, const void *indices, const void *values, cusparseIndexType_t of_indices, cusparseIndexBase_t base, cudaDataType_t of_values);
cusparseStatus_t cusparseCreateCsr(cusparseSpMatDescr_t *matrix, long rows, long columns, long entries, void *offsets, void *indices, void *values, cusparseIndexType_t of_offsets, cusparseIndexType_t of_indices, cusparseIndexBase_t base, cudaDataType_t of_values);
cusparseStatus_t cusparseCreateConstCsr(cusparseConstSpMatDescr_t *matrix, long rows, long columns, long entries, const void *offsets, const void *indices, const void *values, cusparseIndexType_t of_offsets, cusparseIndexType_t of_indices, cusparseIndexBase_t base, cudaDataType_t of_values);
cusparseStatus_t cusparseCreateCsc(cusparseSpMatDescr_t *matrix, long rows, long columns, long entries, void *offsets, void *indices, void *values, cusparseIndexType_t of_offsets, cusparseIndexType_t of_indices, cusparseIndexBase_t base, cudaDataType_t of_values);
cusparseStatus_t cusparseCreateConstCsc(cusparseConstSpMatDescr_t *matrix, long rows, long columns, long entries, const void *offsets, const void *indices, const void *values, cusparseIndexType_t of_offsets, cusparseIndexType_t of_indices, cusparseIndexBase_t base, cudaDataType_t of_values);
cusparseStatus_t cusparseCreateCoo(cusparseSpMatDescr_t *matrix, long rows, long columns, long entries, void *row_indices, void *column_indices, void *values, cusparseIndexType_t of_indices, cusparseIndexBase_t base, cudaDataType_t of_values);
cusparseStatus_t cusparseCreateConstCoo(cusparseConstSpMatDescr_t *matrix, long rows, long columns, long entries, const void *row_indices, const void *column_indices, const void *values, cusparseIndexType_t of_indices, cusparseIndexBase_t base, cudaDataType_t of_values);
cusparseStatus_t cusparseDestroySpVec(cusparseConstSpVecDescr_t object);
cusparseStatus_t cusparseSpVecSetValues(cusparseSpVecDescr_t object, void *values);
cusparseStatus_t cusparseSpVecGetValues(cusparseSpVecDescr_t object, void **values);
cusparseStatus_t cusparseConstSpVecGetValues(cusparseConstSpVecDescr_t object, const void **values);
cusparseStatus_t cusparseDestroySpMat(cusparseConstSpMatDescr_t object);
cusparseStatus_t cusparseSpMatSetValues(cusparseSpMatDescr_t object, void *values);
cusparseStatus_t cusparseSpMatGetValues(cusparseSpMatDescr_t object, void **values);
cusparseStatus_t cusparseConstSpMatGetValues(cusparseConstSpMatDescr_t object, const void **values);
cusparseStatus_t cusparseCsrGet(cusparseSpMatDescr_t object, long *rows, long *columns, long *entries, void **outer, void **inner, void **values, cusparseIndexType_t *of_outer, cusparseIndexType_t *of_inner, cusparseIndexBase_t *base, cudaDataType_t *of_values);
cusparseStatus_t cusparseCscGet(cusparseSpMatDescr_t object, long *rows, long *columns, long *entries, void **outer, void **inner, void **values, cusparseIndexType_t *of_outer, cusparseIndexType_t *of_inner, cusparseIndexBase_t *base, cudaDataType_t *of_values);
cusparseStatus_t cusparseCooGet(cusparseSpMatDescr_t object, long *rows, long *columns, long *entries, void **outer, void **inner, void **values, cusparseIndexType_t *of_inner, cusparseIndexBase_t *base, cudaDataType_t *of_values);
cusparseStatus_t cusparseConstCsrGet(cusparseConstSpMatDescr_t object, long *rows, long *columns, long *entries, const void **outer, const void **inner, const void **values, cusparseIndexType_t *of_outer, cusparseIndexType_t *of_inner, cusparseIndexBase_t *base, cudaDataType_t *of_values);
cusparseStatus_t cusparseConstCscGet(cusparseConstSpMatDescr_t object, long *rows, long *columns, long *entries, const void **outer, const void **inner, const void **values, cusparseIndexType_t *of_outer, cusparseIndexType_t *of_inner, cusparseIndexBase_t *base, cudaDataType_t *of_values);
cusparseStatus_t cusparseConstCooGet(cusparseConstSpMatDescr_t object, long *rows, long *columns, long *entries, const void **outer, const void **inner, const void **values, cusparseIndexType_t *of_inner, cusparseIndexBase_t *base, cudaDataType_t *of_values);
cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t object, void *outer, void *inner, void *values);
cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t object, void *outer, void *inner, void *values);
cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t object, void *outer, void *inner, void *values);
cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t object, cusparseFormat_t *format);
cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t object, cusparseIndexBase_t *base);
cusparseStatus_t cusparseSpVecGetIndexBase(cusparseConstSpVecDescr_t object, cusparseIndexBase_t *base);
cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t object, long *rows, long *columns, long *entries);
cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t object, cusparseSpMatAttribute_t attribute, const void *value, size_t bytes);
cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t object, cusparseSpMatAttribute_t attribute, void *value, size_t bytes);
cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t object, int count, long offsets_step, long step);
cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t object, int count, long step);
cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t object, int *count);

/* Matrices */
cusparseStatus_t cusparseSpMV_bufferSize(cusparseHandle_t handle, cusparseOperation_t op, const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, const void *beta, cusparseDnVecDescr_t y, cudaDataType_t compute, cusparseSpMVAlg_t algorithm, size_t *bytes);
cusparseStatus_t cusparseSpMV_preprocess(cusparseHandle_t handle, cusparseOperation_t op, const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, const void *beta, cusparseDnVecDescr_t y, cudaDataType_t compute, cusparseSpMVAlg_t algorithm, void *buffer);
cusparseStatus_t cusparseSpMV(cusparseHandle_t handle, cusparseOperation_t op, const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, const void *beta, cusparseDnVecDescr_t y, cudaDataType_t compute, cusparseSpMVAlg_t algorithm, void *buffer);
cusparseStatus_t cusparseSpMM_bufferSize(cusparseHandle_t handle, cusparseOperation_t op_a, cusparseOperation_t op_b, const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, const void *beta, cusparseDnMatDescr_t c, cudaDataType_t compute, cusparseSpMMAlg_t algorithm, size_t *bytes);
cusparseStatus_t cusparseSpMM_preprocess(cusparseHandle_t handle, cusparseOperation_t op_a, cusparseOperation_t op_b, const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, const void *beta, cusparseDnMatDescr_t c, cudaDataType_t compute, cusparseSpMMAlg_t algorithm, void *buffer);
cusparseStatus_t cusparseSpMM(cusparseHandle_t handle, cusparseOperation_t op_a, cusparseOperation_t op_b, const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, const void *beta, cusparseDnMatDescr_t c, cudaDataType_t compute, cusparseSpMMAlg_t algorithm, void *buffer);
cusparseStatus_t cusparseSpSV_createDescr(cusparseSpSVDescr_t *analysis);
cusparseStatus_t cusparseSpSV_destroyDescr(cusparseSpSVDescr_t analysis);
cusparseStatus_t cusparseSpSV_bufferSize(cusparseHandle_t handle, cusparseOperation_t op, const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y, cudaDataType_t compute, cusparseSpSVAlg_t algorithm, cusparseSpSVDescr_t analysis, size_t *bytes);
cusparseStatus_t cusparseSpSV_analysis(cusparseHandle_t handle, cusparseOperation_t op, const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y, cudaDataType_t compute, cusparseSpSVAlg_t algorithm, cusparseSpSVDescr_t analysis, void *buffer);
cusparseStatus_t cusparseSpSV_solve(cusparseHandle_t handle, cusparseOperation_t op, const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnVecDescr_t x, cusparseDnVecDescr_t y, cudaDataType_t compute, cusparseSpSVAlg_t algorithm, cusparseSpSVDescr_t analysis);
cusparseStatus_t cusparseSpSV_updateMatrix(cusparseHandle_t handle, cusparseSpSVDescr_t analysis, void *values, cusparseSpSVUpdate_t part);
cusparseStatus_t cusparseSpSM_createDescr(cusparseSpSMDescr_t *analysis);
cusparseStatus_t cusparseSpSM_destroyDescr(cusparseSpSMDescr_t analysis);
cusparseStatus_t cusparseSpSM_bufferSize(cusparseHandle_t handle, cusparseOperation_t op, cusparseOperation_t op_b, const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, cusparseDnMatDescr_t c, cudaDataType_t compute, cusparseSpSMAlg_t algorithm, cusparseSpSMDescr_t analysis, size_t *bytes);
cusparseStatus_t cusparseSpSM_analysis(cusparseHandle_t handle, cusparseOperation_t op, cusparseOperation_t op_b, const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, cusparseDnMatDescr_t c, cudaDataType_t compute, cusparseSpSMAlg_t algorithm, cusparseSpSMDescr_t analysis, void *buffer);
cusparseStatus_t cusparseSpSM_solve(cusparseHandle_t handle, cusparseOperation_t op, cusparseOperation_t op_b, const void *alpha, cusparseConstSpMatDescr_t a, cusparseConstDnMatDescr_t b, cusparseDnMatDescr_t c, cudaDataType_t compute, cusparseSpSMAlg_t algorithm, cusparseSpSMDescr_t analysis);
cusparseStatus_t cusparseSpSM_updateMatrix(cusparseHandle_t handle, cusparseSpSMDescr_t analysis, void *values, cusparseSpSMUpdate_t part);

/* Vectors */
cusparseStatus_t cusparseGather(cusparseHandle_t handle, cusparseConstDnVecDescr_t y, cusparseSpVecDescr_t x);
cusparseStatus_t cusparseScatter(cusparseHandle_t handle, cusparseConstSpVecDescr_t x, cusparseDnVecDescr_t y);
cusparseStatus_t cusparseAxpby(cusparseHandle_t handle, const void *alpha, cusparseConstSpVecDescr_t x, const void *beta, cusparseDnVecDescr_t y);
cusparseStatus_t cusparseSpVV_bufferSize(cusparseHandle_t handle, cusparseOperation_t op, cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y, const void *result, cudaDataType_t compute, size_t *bytes);
cusparseStatus_t cusparseSpVV(cusparseHandle_t handle, cusparseOperation_t op, cusparseConstSpVecDescr_t x, cusparseConstDnVecDescr_t y, void *result, cudaDataType_t compute, void *buffer);

/* Conversions */
cusparseStatus_t cusparseSparseToDense_bufferSize(cusparseHandle_t handle, cusparseConstSpMatDescr_t from, cusparseDnMatDescr_t to, cusparseSparseToDenseAlg_t algorithm, size_t *bytes);
cusparseStatus_t cusparseSparseToDense(cusparseHandle_t handle, cusparseConstSpMatDescr_t from, cusparseDnMatDescr_t to, cusparseSparseToDenseAlg_t algorithm, void *buffer);
cusparseStatus_t cusparseDenseToSparse_bufferSize(cusparseHandle_t handle, cusparseConstDnMatDescr_t from, cusparseSpMatDescr_t to, cusparseDenseToSparseAlg_t algorithm, size_t *bytes);
cusparseStatus_t cusparseDenseToSparse_analysis(cusparseHandle_t handle, cusparseConstDnMatDescr_t from, cusparseSpMatDescr_t to, cusparseDenseToSparseAlg_t algorithm, void *buffer);
cusparseStatus_t cusparseDenseToSparse_convert(cusparseHandle_t handle, cusparseConstDnMatDescr_t from, cusparseSpMatDescr_t to, cusparseDenseToSparseAlg_t algorithm, void *buffer);
cusparseStatus_t cusparseCsr2cscEx2_bufferSize(cusparseHandle_t handle, int m, int n, int entries, const void *values, const int *offsets, const int *indices, void *new_values, int *new_offsets, int *new_indices, cudaDataType_t of_values, cusparseAction_t action, cusparseIndexBase_t base, cusparseCsr2CscAlg_t algorithm, size_t *bytes);
cusparseStatus_t cusparseCsr2cscEx2(cusparseHandle_t handle, int m, int n, int entries, const void *values, const int *offsets, const int *indices, void *new_values, int *new_offsets, int *new_indices, cudaDataType_t of_values, cusparseAction_t action, cusparseIndexBase_t base, cusparseCsr2CscAlg_t algorithm, void *buffer);
cusparseStatus_t cusparseXcoo2csr(cusparseHandle_t handle, const int *rows, int entries, int m, int *offsets, cusparseIndexBase_t base);
cusparseStatus_t cusparseXcsr2coo(cusparseHandle_t handle, const int *offsets, int entries, int m, int *rows, cusparseIndexBase_t base);
cusparseStatus_t cusparseCreateIdentityPermutation(cusparseHandle_t handle, int n, int *order);
cusparseStatus_t cusparseXcsrsort_bufferSizeExt(cusparseHandle_t handle, int m, int n, int entries, const int *offsets, const int *indices, size_t *bytes);
cusparseStatus_t cusparseXcsrsort(cusparseHandle_t handle, int m, int n, int entries, cusparseMatDescr_t properties, const int *offsets, int *indices, int *order, void *buffer);
cusparseStatus_t cusparseXcscsort_bufferSizeExt(cusparseHandle_t handle, int m, int n, int entries, const int *offsets, const int *indices, size_t *bytes);
cusparseStatus_t cusparseXcscsort(cusparseHandle_t handle, int m, int n, int entries, cusparseMatDescr_t properties, const int *offsets, int *indices, int *order, void *buffer);
cusparseStatus_t cusparseXcoosort_bufferSizeExt(cusparseHandle_t handle, int m, int n, int entries, const int *rows, const int *columns, size_t *bytes);
cusparseStatus_t cusparseXcoosortByRow(cusparseHandle_t handle, int m, int n, int entries, int *rows, int *columns, int *order, void *buffer);
cusparseStatus_t cusparseXcoosortByColumn(cusparseHandle_t handle, int m, int n, int entries, int *rows, int *columns, int *order, void *buffer);

/* Keel lacks these. Each takes any arguments, and fails. */
cusparseStatus_t cusparseCreateBlockedEll(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseCreateBsr(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseCreateCsric02Info(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseCreateCsrilu02Info(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseCreateSlicedEll(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDbsrmv(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDcsrgeam2(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDcsric02(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDcsric02_analysis(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDcsric02_bufferSize(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDcsrilu02(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDcsrilu02_analysis(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDcsrilu02_bufferSize(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDestroyCsric02Info(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDestroyCsrilu02Info(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDgtsv2(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDgtsv2StridedBatch(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDgtsv2_bufferSizeExt(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseDnnz(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseRot(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSDDMM(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSDDMM_bufferSize(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSDDMM_preprocess(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSbsrmv(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseScsrgeam2(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseScsric02(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseScsric02_analysis(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseScsric02_bufferSize(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseScsrilu02(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseScsrilu02_analysis(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseScsrilu02_bufferSize(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSgtsv2(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSgtsv2StridedBatch(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSgtsv2_bufferSizeExt(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSnnz(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSpGEMM_compute(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSpGEMM_copy(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSpGEMM_createDescr(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSpGEMM_destroyDescr(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSpGEMM_workEstimation(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseXcsrgeam2Nnz(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseXcsric02_zeroPivot(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseXcsrilu02_zeroPivot(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseConstSpVecGet(KEEL_ANY_ARGUMENTS);
cusparseStatus_t cusparseSpVecGet(KEEL_ANY_ARGUMENTS);

#ifdef __cplusplus
}
#endif
