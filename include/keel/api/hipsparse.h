/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include "../vector_types.h"

typedef enum hipsparseStatus_t {
    HIPSPARSE_STATUS_SUCCESS = 0,
    HIPSPARSE_STATUS_NOT_INITIALIZED = 1,
    HIPSPARSE_STATUS_ALLOC_FAILED = 2,
    HIPSPARSE_STATUS_INVALID_VALUE = 3,
    HIPSPARSE_STATUS_ARCH_MISMATCH = 4,
    HIPSPARSE_STATUS_MAPPING_ERROR = 5,
    HIPSPARSE_STATUS_EXECUTION_FAILED = 6,
    HIPSPARSE_STATUS_INTERNAL_ERROR = 7,
    HIPSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED = 8,
    HIPSPARSE_STATUS_ZERO_PIVOT = 9,
    HIPSPARSE_STATUS_NOT_SUPPORTED = 10,
    HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES = 11,
} hipsparseStatus_t;
typedef enum hipsparsePointerMode_t {
    HIPSPARSE_POINTER_MODE_HOST = 0,
    HIPSPARSE_POINTER_MODE_DEVICE = 1,
} hipsparsePointerMode_t;
typedef enum hipsparseOperation_t {
    HIPSPARSE_OPERATION_NON_TRANSPOSE = 0,
    HIPSPARSE_OPERATION_TRANSPOSE = 1,
    HIPSPARSE_OPERATION_CONJUGATE_TRANSPOSE = 2,
} hipsparseOperation_t;
typedef enum hipsparseAction_t {
    HIPSPARSE_ACTION_SYMBOLIC = 0,
    HIPSPARSE_ACTION_NUMERIC = 1,
} hipsparseAction_t;
typedef enum hipsparseMatrixType_t {
    HIPSPARSE_MATRIX_TYPE_GENERAL = 0,
    HIPSPARSE_MATRIX_TYPE_SYMMETRIC = 1,
    HIPSPARSE_MATRIX_TYPE_HERMITIAN = 2,
    HIPSPARSE_MATRIX_TYPE_TRIANGULAR = 3,
} hipsparseMatrixType_t;
typedef enum hipsparseFillMode_t {
    HIPSPARSE_FILL_MODE_LOWER = 0,
    HIPSPARSE_FILL_MODE_UPPER = 1,
} hipsparseFillMode_t;
typedef enum hipsparseDiagType_t {
    HIPSPARSE_DIAG_TYPE_NON_UNIT = 0,
    HIPSPARSE_DIAG_TYPE_UNIT = 1,
} hipsparseDiagType_t;
typedef enum hipsparseIndexBase_t {
    HIPSPARSE_INDEX_BASE_ZERO = 0,
    HIPSPARSE_INDEX_BASE_ONE = 1,
} hipsparseIndexBase_t;
typedef enum hipsparseIndexType_t {
    HIPSPARSE_INDEX_16U = 1,
    HIPSPARSE_INDEX_32I = 2,
    HIPSPARSE_INDEX_64I = 3,
} hipsparseIndexType_t;
typedef enum hipsparseOrder_t {
    HIPSPARSE_ORDER_COL = 1,
    HIPSPARSE_ORDER_ROW = 2,
} hipsparseOrder_t;
typedef enum hipsparseDirection_t {
    HIPSPARSE_DIRECTION_ROW = 0,
    HIPSPARSE_DIRECTION_COLUMN = 1,
} hipsparseDirection_t;
typedef enum hipsparseSolvePolicy_t {
    HIPSPARSE_SOLVE_POLICY_NO_LEVEL = 0,
    HIPSPARSE_SOLVE_POLICY_USE_LEVEL = 1,
} hipsparseSolvePolicy_t;
typedef enum hipsparseFormat_t {
    HIPSPARSE_FORMAT_CSR = 1,
    HIPSPARSE_FORMAT_CSC = 2,
    HIPSPARSE_FORMAT_COO = 3,
    HIPSPARSE_FORMAT_BLOCKED_ELL = 5,
} hipsparseFormat_t;
typedef enum hipsparseSpMatAttribute_t {
    HIPSPARSE_SPMAT_FILL_MODE = 0,
    HIPSPARSE_SPMAT_DIAG_TYPE = 1,
} hipsparseSpMatAttribute_t;
typedef enum hipsparseSpMVAlg_t {
    HIPSPARSE_SPMV_ALG_DEFAULT = 0,
    HIPSPARSE_SPMV_COO_ALG1 = 1,
    HIPSPARSE_SPMV_CSR_ALG1 = 2,
    HIPSPARSE_SPMV_CSR_ALG2 = 3,
    HIPSPARSE_SPMV_COO_ALG2 = 4,
} hipsparseSpMVAlg_t;
typedef enum hipsparseSpMMAlg_t {
    HIPSPARSE_SPMM_ALG_DEFAULT = 0,
    HIPSPARSE_SPMM_COO_ALG1 = 1,
    HIPSPARSE_SPMM_COO_ALG2 = 2,
    HIPSPARSE_SPMM_COO_ALG3 = 3,
    HIPSPARSE_SPMM_CSR_ALG1 = 4,
    HIPSPARSE_SPMM_COO_ALG4 = 5,
    HIPSPARSE_SPMM_CSR_ALG2 = 6,
    HIPSPARSE_SPMM_CSR_ALG3 = 12,
} hipsparseSpMMAlg_t;
typedef enum hipsparseSpSVAlg_t {
    HIPSPARSE_SPSV_ALG_DEFAULT = 0,
} hipsparseSpSVAlg_t;
typedef enum hipsparseSpSMAlg_t {
    HIPSPARSE_SPSM_ALG_DEFAULT = 0,
} hipsparseSpSMAlg_t;
typedef enum hipsparseSpSVUpdate_t {
    HIPSPARSE_SPSV_UPDATE_GENERAL = 0,
    HIPSPARSE_SPSV_UPDATE_DIAGONAL = 1,
} hipsparseSpSVUpdate_t;
typedef enum hipsparseSpSMUpdate_t {
    HIPSPARSE_SPSM_UPDATE_GENERAL = 0,
    HIPSPARSE_SPSM_UPDATE_DIAGONAL = 1,
} hipsparseSpSMUpdate_t;
typedef enum hipsparseSpGEMMAlg_t {
    HIPSPARSE_SPGEMM_DEFAULT = 0,
} hipsparseSpGEMMAlg_t;
typedef enum hipsparseSparseToDenseAlg_t {
    HIPSPARSE_SPARSETODENSE_ALG_DEFAULT = 0,
} hipsparseSparseToDenseAlg_t;
typedef enum hipsparseDenseToSparseAlg_t {
    HIPSPARSE_DENSETOSPARSE_ALG_DEFAULT = 0,
} hipsparseDenseToSparseAlg_t;
typedef enum hipsparseCsr2CscAlg_t {
    HIPSPARSE_CSR2CSC_ALG_DEFAULT = 0,
    HIPSPARSE_CSR2CSC_ALG1 = 1,
    HIPSPARSE_CSR2CSC_ALG2 = 2,
} hipsparseCsr2CscAlg_t;

typedef struct hipsparseContext *hipsparseHandle_t;
typedef struct hipsparseMatDescr *hipsparseMatDescr_t;
typedef struct hipsparseSpVecDescr *hipsparseSpVecDescr_t;
typedef const struct hipsparseSpVecDescr *hipsparseConstSpVecDescr_t;
typedef struct hipsparseDnVecDescr *hipsparseDnVecDescr_t;
typedef const struct hipsparseDnVecDescr *hipsparseConstDnVecDescr_t;
typedef struct hipsparseSpMatDescr *hipsparseSpMatDescr_t;
typedef const struct hipsparseSpMatDescr *hipsparseConstSpMatDescr_t;
typedef struct hipsparseDnMatDescr *hipsparseDnMatDescr_t;
typedef const struct hipsparseDnMatDescr *hipsparseConstDnMatDescr_t;
typedef struct hipsparseSpSVDescr *hipsparseSpSVDescr_t;
typedef struct hipsparseSpSMDescr *hipsparseSpSMDescr_t;

#ifdef __cplusplus
extern "C" {
#endif

/* Handles */
hipsparseStatus_t hipsparseCreate(hipsparseHandle_t *handle);
hipsparseStatus_t hipsparseDestroy(hipsparseHandle_t handle);
hipsparseStatus_t hipsparseGetVersion(hipsparseHandle_t handle, int *version);
hipsparseStatus_t hipsparseGetProperty(int part, int *value);
const char *hipsparseGetErrorName(hipsparseStatus_t status);
const char *hipsparseGetErrorString(hipsparseStatus_t status);
hipsparseStatus_t hipsparseSetStream(hipsparseHandle_t handle, hipStream_t stream);
hipsparseStatus_t hipsparseGetStream(hipsparseHandle_t handle, hipStream_t *stream);
hipsparseStatus_t hipsparseSetPointerMode(hipsparseHandle_t handle, hipsparsePointerMode_t mode);
hipsparseStatus_t hipsparseGetPointerMode(hipsparseHandle_t handle, hipsparsePointerMode_t *mode);

/* Properties of matrices */
hipsparseStatus_t hipsparseCreateMatDescr(hipsparseMatDescr_t *object);
hipsparseStatus_t hipsparseDestroyMatDescr(hipsparseMatDescr_t object);
hipsparseStatus_t hipsparseSetMatType(hipsparseMatDescr_t object, hipsparseMatrixType_t value);
hipsparseMatrixType_t hipsparseGetMatType(hipsparseMatDescr_t object);
hipsparseStatus_t hipsparseSetMatFillMode(hipsparseMatDescr_t object, hipsparseFillMode_t value);
hipsparseFillMode_t hipsparseGetMatFillMode(hipsparseMatDescr_t object);
hipsparseStatus_t hipsparseSetMatDiagType(hipsparseMatDescr_t object, hipsparseDiagType_t value);
hipsparseDiagType_t hipsparseGetMatDiagType(hipsparseMatDescr_t object);
hipsparseStatus_t hipsparseSetMatIndexBase(hipsparseMatDescr_t object, hipsparseIndexBase_t value);
hipsparseIndexBase_t hipsparseGetMatIndexBase(hipsparseMatDescr_t object);

/* Dense descriptors */
hipsparseStatus_t hipsparseCreateDnVec(hipsparseDnVecDescr_t *vector, long length, void *values, hipDataType_t of_values);
hipsparseStatus_t hipsparseCreateConstDnVec(hipsparseConstDnVecDescr_t *vector, long length, const void *values, hipDataType_t of_values);
hipsparseStatus_t hipsparseCreateDnMat(hipsparseDnMatDescr_t *matrix, long rows, long columns, long leading, void *values, hipDataType_t of_values, hipsparseOrder_t order);
hipsparseStatus_t hipsparseCreateConstDnMat(hipsparseConstDnMatDescr_t *matrix, long rows, long columns, long leading, const void *values, hipDataType_t of_values, hipsparseOrder_t order);
hipsparseStatus_t hipsparseDestroyDnVec(hipsparseConstDnVecDescr_t object);
hipsparseStatus_t hipsparseDnVecSetValues(hipsparseDnVecDescr_t object, void *values);
hipsparseStatus_t hipsparseDnVecGetValues(hipsparseDnVecDescr_t object, void **values);
hipsparseStatus_t hipsparseConstDnVecGetValues(hipsparseConstDnVecDescr_t object, const void **values);
hipsparseStatus_t hipsparseDestroyDnMat(hipsparseConstDnMatDescr_t object);
hipsparseStatus_t hipsparseDnMatSetValues(hipsparseDnMatDescr_t object, void *values);
hipsparseStatus_t hipsparseDnMatGetValues(hipsparseDnMatDescr_t object, void **values);
hipsparseStatus_t hipsparseConstDnMatGetValues(hipsparseConstDnMatDescr_t object, const void **values);
hipsparseStatus_t hipsparseDnVecGet(hipsparseDnVecDescr_t vector, long *length, void **values, hipDataType_t *of_values);
hipsparseStatus_t hipsparseDnMatGet(hipsparseDnMatDescr_t matrix, long *rows, long *columns, long *leading, void **values, hipDataType_t *of_values, hipsparseOrder_t *order);
hipsparseStatus_t hipsparseConstDnVecGet(hipsparseConstDnVecDescr_t vector, long *length, const void **values, hipDataType_t *of_values);
hipsparseStatus_t hipsparseConstDnMatGet(hipsparseConstDnMatDescr_t matrix, long *rows, long *columns, long *leading, const void **values, hipDataType_t *of_values, hipsparseOrder_t *order);
hipsparseStatus_t hipsparseDnMatSetStridedBatch(hipsparseDnMatDescr_t object, int count, long step);
hipsparseStatus_t hipsparseDnMatGetStridedBatch(hipsparseConstDnMatDescr_t object, int *count, long *step);

/* Sparse descriptors */
hipsparseStatus_t hipsparseCreateSpVec(hipsparseSpVecDescr_t *vector, long length, long entries, void *indices, void *values, hipsparseIndexType_t of_indices, hipsparseIndexBase_t base, hipDataType_t of_values);
hipsparseStatus_t hipsparseCreateConstSpVec(hipsparseConstSpVecDescr_t *vector, long length, long entries, const void *indices, const void *values, hipsparseIndexType_t of_indices, hipsparseIndexBase_t base, hipDataType_t of_values);
hipsparseStatus_t hipsparseCreateCsr(hipsparseSpMatDescr_t *matrix, long rows, long columns, long entries, void *offsets, void *indices, void *values, hipsparseIndexType_t of_offsets, hipsparseIndexType_t of_indices, hipsparseIndexBase_t base, hipDataType_t of_values);
hipsparseStatus_t hipsparseCreateConstCsr(hipsparseConstSpMatDescr_t *matrix, long rows, long columns, long entries, const void *offsets, const void *indices, const void *values, hipsparseIndexType_t of_offsets, hipsparseIndexType_t of_indices, hipsparseIndexBase_t base, hipDataType_t of_values);
hipsparseStatus_t hipsparseCreateCsc(hipsparseSpMatDescr_t *matrix, long rows, long columns, long entries, void *offsets, void *indices, void *values, hipsparseIndexType_t of_offsets, hipsparseIndexType_t of_indices, hipsparseIndexBase_t base, hipDataType_t of_values);
hipsparseStatus_t hipsparseCreateConstCsc(hipsparseConstSpMatDescr_t *matrix, long rows, long columns, long entries, const void *offsets, const void *indices, const void *values, hipsparseIndexType_t of_offsets, hipsparseIndexType_t of_indices, hipsparseIndexBase_t base, hipDataType_t of_values);
hipsparseStatus_t hipsparseCreateCoo(hipsparseSpMatDescr_t *matrix, long rows, long columns, long entries, void *row_indices, void *column_indices, void *values, hipsparseIndexType_t of_indices, hipsparseIndexBase_t base, hipDataType_t of_values);
hipsparseStatus_t hipsparseCreateConstCoo(hipsparseConstSpMatDescr_t *matrix, long rows, long columns, long entries, const void *row_indices, const void *column_indices, const void *values, hipsparseIndexType_t of_indices, hipsparseIndexBase_t base, hipDataType_t of_values);
hipsparseStatus_t hipsparseDestroySpVec(hipsparseConstSpVecDescr_t object);
hipsparseStatus_t hipsparseSpVecSetValues(hipsparseSpVecDescr_t object, void *values);
hipsparseStatus_t hipsparseSpVecGetValues(hipsparseSpVecDescr_t object, void **values);
hipsparseStatus_t hipsparseConstSpVecGetValues(hipsparseConstSpVecDescr_t object, const void **values);
hipsparseStatus_t hipsparseDestroySpMat(hipsparseConstSpMatDescr_t object);
hipsparseStatus_t hipsparseSpMatSetValues(hipsparseSpMatDescr_t object, void *values);
hipsparseStatus_t hipsparseSpMatGetValues(hipsparseSpMatDescr_t object, void **values);
hipsparseStatus_t hipsparseConstSpMatGetValues(hipsparseConstSpMatDescr_t object, const void **values);
hipsparseStatus_t hipsparseCsrGet(hipsparseSpMatDescr_t object, long *rows, long *columns, long *entries, void **outer, void **inner, void **values, hipsparseIndexType_t *of_outer, hipsparseIndexType_t *of_inner, hipsparseIndexBase_t *base, hipDataType_t *of_values);
hipsparseStatus_t hipsparseCscGet(hipsparseSpMatDescr_t object, long *rows, long *columns, long *entries, void **outer, void **inner, void **values, hipsparseIndexType_t *of_outer, hipsparseIndexType_t *of_inner, hipsparseIndexBase_t *base, hipDataType_t *of_values);
hipsparseStatus_t hipsparseCooGet(hipsparseSpMatDescr_t object, long *rows, long *columns, long *entries, void **outer, void **inner, void **values, hipsparseIndexType_t *of_inner, hipsparseIndexBase_t *base, hipDataType_t *of_values);
hipsparseStatus_t hipsparseConstCsrGet(hipsparseConstSpMatDescr_t object, long *rows, long *columns, long *entries, const void **outer, const void **inner, const void **values, hipsparseIndexType_t *of_outer, hipsparseIndexType_t *of_inner, hipsparseIndexBase_t *base, hipDataType_t *of_values);
hipsparseStatus_t hipsparseConstCscGet(hipsparseConstSpMatDescr_t object, long *rows, long *columns, long *entries, const void **outer, const void **inner, const void **values, hipsparseIndexType_t *of_outer, hipsparseIndexType_t *of_inner, hipsparseIndexBase_t *base, hipDataType_t *of_values);
hipsparseStatus_t hipsparseConstCooGet(hipsparseConstSpMatDescr_t object, long *rows, long *columns, long *entries, const void **outer, const void **inner, const void **values, hipsparseIndexType_t *of_inner, hipsparseIndexBase_t *base, hipDataType_t *of_values);
hipsparseStatus_t hipsparseCsrSetPointers(hipsparseSpMatDescr_t object, void *outer, void *inner, void *values);
hipsparseStatus_t hipsparseCscSetPointers(hipsparseSpMatDescr_t object, void *outer, void *inner, void *values);
hipsparseStatus_t hipsparseCooSetPointers(hipsparseSpMatDescr_t object, void *outer, void *inner, void *values);
hipsparseStatus_t hipsparseSpMatGetFormat(hipsparseConstSpMatDescr_t object, hipsparseFormat_t *format);
hipsparseStatus_t hipsparseSpMatGetIndexBase(hipsparseConstSpMatDescr_t object, hipsparseIndexBase_t *base);
hipsparseStatus_t hipsparseSpVecGetIndexBase(hipsparseConstSpVecDescr_t object, hipsparseIndexBase_t *base);
hipsparseStatus_t hipsparseSpMatGetSize(hipsparseConstSpMatDescr_t object, long *rows, long *columns, long *entries);
hipsparseStatus_t hipsparseSpMatSetAttribute(hipsparseSpMatDescr_t object, hipsparseSpMatAttribute_t attribute, const void *value, size_t bytes);
hipsparseStatus_t hipsparseSpMatGetAttribute(hipsparseConstSpMatDescr_t object, hipsparseSpMatAttribute_t attribute, void *value, size_t bytes);
hipsparseStatus_t hipsparseCsrSetStridedBatch(hipsparseSpMatDescr_t object, int count, long offsets_step, long step);
hipsparseStatus_t hipsparseCooSetStridedBatch(hipsparseSpMatDescr_t object, int count, long step);
hipsparseStatus_t hipsparseSpMatGetStridedBatch(hipsparseConstSpMatDescr_t object, int *count);

/* Matrices */
hipsparseStatus_t hipsparseSpMV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t op, const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x, const void *beta, hipsparseDnVecDescr_t y, hipDataType_t compute, hipsparseSpMVAlg_t algorithm, size_t *bytes);
hipsparseStatus_t hipsparseSpMV_preprocess(hipsparseHandle_t handle, hipsparseOperation_t op, const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x, const void *beta, hipsparseDnVecDescr_t y, hipDataType_t compute, hipsparseSpMVAlg_t algorithm, void *buffer);
hipsparseStatus_t hipsparseSpMV(hipsparseHandle_t handle, hipsparseOperation_t op, const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x, const void *beta, hipsparseDnVecDescr_t y, hipDataType_t compute, hipsparseSpMVAlg_t algorithm, void *buffer);
hipsparseStatus_t hipsparseSpMM_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t op_a, hipsparseOperation_t op_b, const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b, const void *beta, hipsparseDnMatDescr_t c, hipDataType_t compute, hipsparseSpMMAlg_t algorithm, size_t *bytes);
hipsparseStatus_t hipsparseSpMM_preprocess(hipsparseHandle_t handle, hipsparseOperation_t op_a, hipsparseOperation_t op_b, const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b, const void *beta, hipsparseDnMatDescr_t c, hipDataType_t compute, hipsparseSpMMAlg_t algorithm, void *buffer);
hipsparseStatus_t hipsparseSpMM(hipsparseHandle_t handle, hipsparseOperation_t op_a, hipsparseOperation_t op_b, const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b, const void *beta, hipsparseDnMatDescr_t c, hipDataType_t compute, hipsparseSpMMAlg_t algorithm, void *buffer);
hipsparseStatus_t hipsparseSpSV_createDescr(hipsparseSpSVDescr_t *analysis);
hipsparseStatus_t hipsparseSpSV_destroyDescr(hipsparseSpSVDescr_t analysis);
hipsparseStatus_t hipsparseSpSV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t op, const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x, hipsparseDnVecDescr_t y, hipDataType_t compute, hipsparseSpSVAlg_t algorithm, hipsparseSpSVDescr_t analysis, size_t *bytes);
hipsparseStatus_t hipsparseSpSV_analysis(hipsparseHandle_t handle, hipsparseOperation_t op, const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x, hipsparseDnVecDescr_t y, hipDataType_t compute, hipsparseSpSVAlg_t algorithm, hipsparseSpSVDescr_t analysis, void *buffer);
hipsparseStatus_t hipsparseSpSV_solve(hipsparseHandle_t handle, hipsparseOperation_t op, const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnVecDescr_t x, hipsparseDnVecDescr_t y, hipDataType_t compute, hipsparseSpSVAlg_t algorithm, hipsparseSpSVDescr_t analysis);
hipsparseStatus_t hipsparseSpSV_updateMatrix(hipsparseHandle_t handle, hipsparseSpSVDescr_t analysis, void *values, hipsparseSpSVUpdate_t part);
hipsparseStatus_t hipsparseSpSM_createDescr(hipsparseSpSMDescr_t *analysis);
hipsparseStatus_t hipsparseSpSM_destroyDescr(hipsparseSpSMDescr_t analysis);
hipsparseStatus_t hipsparseSpSM_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t op, hipsparseOperation_t op_b, const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType_t compute, hipsparseSpSMAlg_t algorithm, hipsparseSpSMDescr_t analysis, size_t *bytes);
hipsparseStatus_t hipsparseSpSM_analysis(hipsparseHandle_t handle, hipsparseOperation_t op, hipsparseOperation_t op_b, const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType_t compute, hipsparseSpSMAlg_t algorithm, hipsparseSpSMDescr_t analysis, void *buffer);
hipsparseStatus_t hipsparseSpSM_solve(hipsparseHandle_t handle, hipsparseOperation_t op, hipsparseOperation_t op_b, const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstDnMatDescr_t b, hipsparseDnMatDescr_t c, hipDataType_t compute, hipsparseSpSMAlg_t algorithm, hipsparseSpSMDescr_t analysis);
hipsparseStatus_t hipsparseSpSM_updateMatrix(hipsparseHandle_t handle, hipsparseSpSMDescr_t analysis, void *values, hipsparseSpSMUpdate_t part);

/* Vectors */
hipsparseStatus_t hipsparseGather(hipsparseHandle_t handle, hipsparseConstDnVecDescr_t y, hipsparseSpVecDescr_t x);
hipsparseStatus_t hipsparseScatter(hipsparseHandle_t handle, hipsparseConstSpVecDescr_t x, hipsparseDnVecDescr_t y);
hipsparseStatus_t hipsparseAxpby(hipsparseHandle_t handle, const void *alpha, hipsparseConstSpVecDescr_t x, const void *beta, hipsparseDnVecDescr_t y);
hipsparseStatus_t hipsparseSpVV_bufferSize(hipsparseHandle_t handle, hipsparseOperation_t op, hipsparseConstSpVecDescr_t x, hipsparseConstDnVecDescr_t y, const void *result, hipDataType_t compute, size_t *bytes);
hipsparseStatus_t hipsparseSpVV(hipsparseHandle_t handle, hipsparseOperation_t op, hipsparseConstSpVecDescr_t x, hipsparseConstDnVecDescr_t y, void *result, hipDataType_t compute, void *buffer);

/* Conversions */
hipsparseStatus_t hipsparseSparseToDense_bufferSize(hipsparseHandle_t handle, hipsparseConstSpMatDescr_t from, hipsparseDnMatDescr_t to, hipsparseSparseToDenseAlg_t algorithm, size_t *bytes);
hipsparseStatus_t hipsparseSparseToDense(hipsparseHandle_t handle, hipsparseConstSpMatDescr_t from, hipsparseDnMatDescr_t to, hipsparseSparseToDenseAlg_t algorithm, void *buffer);
hipsparseStatus_t hipsparseDenseToSparse_bufferSize(hipsparseHandle_t handle, hipsparseConstDnMatDescr_t from, hipsparseSpMatDescr_t to, hipsparseDenseToSparseAlg_t algorithm, size_t *bytes);
hipsparseStatus_t hipsparseDenseToSparse_analysis(hipsparseHandle_t handle, hipsparseConstDnMatDescr_t from, hipsparseSpMatDescr_t to, hipsparseDenseToSparseAlg_t algorithm, void *buffer);
hipsparseStatus_t hipsparseDenseToSparse_convert(hipsparseHandle_t handle, hipsparseConstDnMatDescr_t from, hipsparseSpMatDescr_t to, hipsparseDenseToSparseAlg_t algorithm, void *buffer);
hipsparseStatus_t hipsparseCsr2cscEx2_bufferSize(hipsparseHandle_t handle, int m, int n, int entries, const void *values, const int *offsets, const int *indices, void *new_values, int *new_offsets, int *new_indices, hipDataType_t of_values, hipsparseAction_t action, hipsparseIndexBase_t base, hipsparseCsr2CscAlg_t algorithm, size_t *bytes);
hipsparseStatus_t hipsparseCsr2cscEx2(hipsparseHandle_t handle, int m, int n, int entries, const void *values, const int *offsets, const int *indices, void *new_values, int *new_offsets, int *new_indices, hipDataType_t of_values, hipsparseAction_t action, hipsparseIndexBase_t base, hipsparseCsr2CscAlg_t algorithm, void *buffer);
hipsparseStatus_t hipsparseXcoo2csr(hipsparseHandle_t handle, const int *rows, int entries, int m, int *offsets, hipsparseIndexBase_t base);
hipsparseStatus_t hipsparseXcsr2coo(hipsparseHandle_t handle, const int *offsets, int entries, int m, int *rows, hipsparseIndexBase_t base);
hipsparseStatus_t hipsparseCreateIdentityPermutation(hipsparseHandle_t handle, int n, int *order);
hipsparseStatus_t hipsparseXcsrsort_bufferSizeExt(hipsparseHandle_t handle, int m, int n, int entries, const int *offsets, const int *indices, size_t *bytes);
hipsparseStatus_t hipsparseXcsrsort(hipsparseHandle_t handle, int m, int n, int entries, hipsparseMatDescr_t properties, const int *offsets, int *indices, int *order, void *buffer);
hipsparseStatus_t hipsparseXcscsort_bufferSizeExt(hipsparseHandle_t handle, int m, int n, int entries, const int *offsets, const int *indices, size_t *bytes);
hipsparseStatus_t hipsparseXcscsort(hipsparseHandle_t handle, int m, int n, int entries, hipsparseMatDescr_t properties, const int *offsets, int *indices, int *order, void *buffer);
hipsparseStatus_t hipsparseXcoosort_bufferSizeExt(hipsparseHandle_t handle, int m, int n, int entries, const int *rows, const int *columns, size_t *bytes);
hipsparseStatus_t hipsparseXcoosortByRow(hipsparseHandle_t handle, int m, int n, int entries, int *rows, int *columns, int *order, void *buffer);
hipsparseStatus_t hipsparseXcoosortByColumn(hipsparseHandle_t handle, int m, int n, int entries, int *rows, int *columns, int *order, void *buffer);

/* Keel lacks these. Each takes any arguments, and fails. */
hipsparseStatus_t hipsparseCreateBlockedEll(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseCreateBsr(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseCreateCsric02Info(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseCreateCsrilu02Info(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseCreateSlicedEll(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDbsrmv(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDcsrgeam2(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDcsric02(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDcsric02_analysis(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDcsric02_bufferSize(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDcsrilu02(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDcsrilu02_analysis(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDcsrilu02_bufferSize(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDestroyCsric02Info(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDestroyCsrilu02Info(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDgtsv2(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDgtsv2StridedBatch(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDgtsv2_bufferSizeExt(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseDnnz(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseRot(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSDDMM(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSDDMM_bufferSize(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSDDMM_preprocess(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSbsrmv(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseScsrgeam2(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseScsric02(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseScsric02_analysis(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseScsric02_bufferSize(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseScsrilu02(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseScsrilu02_analysis(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseScsrilu02_bufferSize(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSgtsv2(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSgtsv2StridedBatch(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSgtsv2_bufferSizeExt(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSnnz(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSpGEMM_compute(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSpGEMM_copy(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSpGEMM_createDescr(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSpGEMM_destroyDescr(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSpGEMM_workEstimation(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseXcsrgeam2Nnz(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseXcsric02_zeroPivot(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseXcsrilu02_zeroPivot(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseConstSpVecGet(KEEL_ANY_ARGUMENTS);
hipsparseStatus_t hipsparseSpVecGet(KEEL_ANY_ARGUMENTS);

#ifdef __cplusplus
}
#endif
