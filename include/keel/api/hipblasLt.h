/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include "../vector_types.h"

typedef enum hipblasLtOrder_t {
    HIPBLASLT_ORDER_COL = 0,
    HIPBLASLT_ORDER_ROW = 1,
    HIPBLASLT_ORDER_COL32 = 2,
    HIPBLASLT_ORDER_COL4_4R2_8C = 3,
    HIPBLASLT_ORDER_COL32_2R_4R4 = 4,
} hipblasLtOrder_t;
typedef enum hipblasLtPointerMode_t {
    HIPBLASLT_POINTER_MODE_HOST = 0,
    HIPBLASLT_POINTER_MODE_DEVICE = 1,
    HIPBLASLT_POINTER_MODE_DEVICE_VECTOR = 2,
    HIPBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO = 3,
    HIPBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST = 4,
} hipblasLtPointerMode_t;
typedef enum hipblasLtEpilogue_t {
    HIPBLASLT_EPILOGUE_DEFAULT = 1,
    HIPBLASLT_EPILOGUE_RELU = 2,
    HIPBLASLT_EPILOGUE_BIAS = 4,
    HIPBLASLT_EPILOGUE_RELU_BIAS = 6,
    HIPBLASLT_EPILOGUE_GELU = 32,
    HIPBLASLT_EPILOGUE_GELU_BIAS = 36,
    HIPBLASLT_EPILOGUE_RELU_AUX = 130,
    HIPBLASLT_EPILOGUE_RELU_AUX_BIAS = 134,
    HIPBLASLT_EPILOGUE_DRELU = 136,
    HIPBLASLT_EPILOGUE_DRELU_BGRAD = 152,
    HIPBLASLT_EPILOGUE_GELU_AUX = 160,
    HIPBLASLT_EPILOGUE_GELU_AUX_BIAS = 164,
    HIPBLASLT_EPILOGUE_DGELU = 192,
    HIPBLASLT_EPILOGUE_DGELU_BGRAD = 208,
    HIPBLASLT_EPILOGUE_BGRADA = 256,
    HIPBLASLT_EPILOGUE_BGRADB = 512,
} hipblasLtEpilogue_t;
typedef enum hipblasLtReductionScheme_t {
    HIPBLASLT_REDUCTION_SCHEME_NONE = 0,
    HIPBLASLT_REDUCTION_SCHEME_INPLACE = 1,
    HIPBLASLT_REDUCTION_SCHEME_COMPUTE_TYPE = 2,
    HIPBLASLT_REDUCTION_SCHEME_OUTPUT_TYPE = 4,
    HIPBLASLT_REDUCTION_SCHEME_MASK = 7,
} hipblasLtReductionScheme_t;
typedef enum hipblasLtMatrixLayoutAttribute_t {
    HIPBLASLT_MATRIX_LAYOUT_TYPE = 2,
    HIPBLASLT_MATRIX_LAYOUT_ORDER = 3,
    HIPBLASLT_MATRIX_LAYOUT_ROWS = 4,
    HIPBLASLT_MATRIX_LAYOUT_COLS = 5,
    HIPBLASLT_MATRIX_LAYOUT_LD = 6,
    HIPBLASLT_MATRIX_LAYOUT_BATCH_COUNT = 0,
    HIPBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET = 1,
    HIPBLASLT_MATRIX_LAYOUT_PLANE_OFFSET = 7,
} hipblasLtMatrixLayoutAttribute_t;
typedef enum hipblasLtMatmulDescAttributes_t {
    HIPBLASLT_MATMUL_DESC_COMPUTE_TYPE = 200,
    HIPBLASLT_MATMUL_DESC_SCALE_TYPE = 201,
    HIPBLASLT_MATMUL_DESC_POINTER_MODE = 13,
    HIPBLASLT_MATMUL_DESC_TRANSA = 0,
    HIPBLASLT_MATMUL_DESC_TRANSB = 1,
    HIPBLASLT_MATMUL_DESC_TRANSC = 205,
    HIPBLASLT_MATMUL_DESC_EPILOGUE = 2,
    HIPBLASLT_MATMUL_DESC_BIAS_POINTER = 3,
    HIPBLASLT_MATMUL_DESC_BIAS_BATCH_STRIDE = 210,
    HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_POINTER = 10,
    HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_LD = 11,
    HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE = 12,
    HIPBLASLT_MATMUL_DESC_SM_COUNT_TARGET = 215,
    HIPBLASLT_MATMUL_DESC_A_SCALE_POINTER = 5,
    HIPBLASLT_MATMUL_DESC_B_SCALE_POINTER = 6,
    HIPBLASLT_MATMUL_DESC_C_SCALE_POINTER = 7,
    HIPBLASLT_MATMUL_DESC_D_SCALE_POINTER = 8,
    HIPBLASLT_MATMUL_DESC_AMAX_D_POINTER = 14,
    HIPBLASLT_MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE = 22,
    HIPBLASLT_MATMUL_DESC_FAST_ACCUM = 25,
    HIPBLASLT_MATMUL_DESC_BIAS_DATA_TYPE = 4,
} hipblasLtMatmulDescAttributes_t;
typedef enum hipblasLtMatmulPreferenceAttributes_t {
    HIPBLASLT_MATMUL_PREF_SEARCH_MODE = 0,
    HIPBLASLT_MATMUL_PREF_MAX_WORKSPACE_BYTES = 1,
    HIPBLASLT_MATMUL_PREF_REDUCTION_SCHEME_MASK = 3,
    HIPBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES = 5,
    HIPBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES = 6,
    HIPBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES = 7,
    HIPBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES = 8,
    HIPBLASLT_MATMUL_PREF_MAX_WAVES_COUNT = 9,
    HIPBLASLT_MATMUL_PREF_IMPL_MASK = 12,
} hipblasLtMatmulPreferenceAttributes_t;
typedef enum hipblasLtMatrixTransformDescAttributes_t {
    HIPBLASLT_MATRIX_TRANSFORM_DESC_SCALE_TYPE = 0,
    HIPBLASLT_MATRIX_TRANSFORM_DESC_POINTER_MODE = 1,
    HIPBLASLT_MATRIX_TRANSFORM_DESC_TRANSA = 2,
    HIPBLASLT_MATRIX_TRANSFORM_DESC_TRANSB = 3,
} hipblasLtMatrixTransformDescAttributes_t;

typedef struct hipblasLtContext *hipblasLtHandle_t;
typedef struct hipblasLtMatrixLayout *hipblasLtMatrixLayout_t;
typedef struct hipblasLtMatmulDesc *hipblasLtMatmulDesc_t;
typedef struct hipblasLtMatmulPreference *hipblasLtMatmulPreference_t;
typedef struct hipblasLtMatrixTransformDesc *hipblasLtMatrixTransformDesc_t;
typedef struct { unsigned long data[8]; } hipblasLtMatmulAlgo_t;
typedef struct { hipblasLtMatmulAlgo_t algo; size_t workspaceSize; hipblasStatus_t state; float wavesCount; int reserved[4]; } hipblasLtMatmulHeuristicResult_t;

#ifdef __cplusplus
extern "C" {
#endif

/* Handles and descriptors */
hipblasStatus_t hipblasLtCreate(hipblasLtHandle_t *handle);
hipblasStatus_t hipblasLtDestroy(hipblasLtHandle_t handle);
size_t hipblasLtGetVersion(void);
size_t hipblasLtGetCudartVersion(void);
hipblasStatus_t hipblasLtGetProperty(int part, int *value);
const char *hipblasLtGetStatusName(hipblasStatus_t status);
const char *hipblasLtGetStatusString(hipblasStatus_t status);
hipblasStatus_t hipblasLtMatrixLayoutCreate(hipblasLtMatrixLayout_t *layout, hipDataType_t element, unsigned long rows, unsigned long columns, long leading);
hipblasStatus_t hipblasLtMatmulDescCreate(hipblasLtMatmulDesc_t *descriptor, hipblasComputeType_t compute, hipDataType_t scale);
hipblasStatus_t hipblasLtMatmulPreferenceCreate(hipblasLtMatmulPreference_t *preference);
hipblasStatus_t hipblasLtMatrixTransformDescCreate(hipblasLtMatrixTransformDesc_t *descriptor, hipDataType_t scale);
hipblasStatus_t hipblasLtMatrixLayoutDestroy(hipblasLtMatrixLayout_t object);
hipblasStatus_t hipblasLtMatrixLayoutSetAttribute(hipblasLtMatrixLayout_t object, hipblasLtMatrixLayoutAttribute_t attribute, const void *value, size_t bytes);
hipblasStatus_t hipblasLtMatrixLayoutGetAttribute(hipblasLtMatrixLayout_t object, hipblasLtMatrixLayoutAttribute_t attribute, void *value, size_t bytes, size_t *needed);
hipblasStatus_t hipblasLtMatmulDescDestroy(hipblasLtMatmulDesc_t object);
hipblasStatus_t hipblasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t object, hipblasLtMatmulDescAttributes_t attribute, const void *value, size_t bytes);
hipblasStatus_t hipblasLtMatmulDescGetAttribute(hipblasLtMatmulDesc_t object, hipblasLtMatmulDescAttributes_t attribute, void *value, size_t bytes, size_t *needed);
hipblasStatus_t hipblasLtMatmulPreferenceDestroy(hipblasLtMatmulPreference_t object);
hipblasStatus_t hipblasLtMatmulPreferenceSetAttribute(hipblasLtMatmulPreference_t object, hipblasLtMatmulPreferenceAttributes_t attribute, const void *value, size_t bytes);
hipblasStatus_t hipblasLtMatmulPreferenceGetAttribute(hipblasLtMatmulPreference_t object, hipblasLtMatmulPreferenceAttributes_t attribute, void *value, size_t bytes, size_t *needed);
hipblasStatus_t hipblasLtMatrixTransformDescDestroy(hipblasLtMatrixTransformDesc_t object);
hipblasStatus_t hipblasLtMatrixTransformDescSetAttribute(hipblasLtMatrixTransformDesc_t object, hipblasLtMatrixTransformDescAttributes_t attribute, const void *value, size_t bytes);
hipblasStatus_t hipblasLtMatrixTransformDescGetAttribute(hipblasLtMatrixTransformDesc_t object, hipblasLtMatrixTransformDescAttributes_t attribute, void *value, size_t bytes, size_t *needed);

/* Products */
hipblasStatus_t hipblasLtMatmulAlgoGetHeuristic(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t descriptor, hipblasLtMatrixLayout_t a, hipblasLtMatrixLayout_t b, hipblasLtMatrixLayout_t c, hipblasLtMatrixLayout_t d, hipblasLtMatmulPreference_t preference, int wanted, hipblasLtMatmulHeuristicResult_t *results, int *count);
hipblasStatus_t hipblasLtMatmulAlgoCheck(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t descriptor, hipblasLtMatrixLayout_t a, hipblasLtMatrixLayout_t b, hipblasLtMatrixLayout_t c, hipblasLtMatrixLayout_t d, const hipblasLtMatmulAlgo_t *algorithm, hipblasLtMatmulHeuristicResult_t *result);
hipblasStatus_t hipblasLtMatmul(hipblasLtHandle_t handle, hipblasLtMatmulDesc_t descriptor, const void *alpha, const void *a, hipblasLtMatrixLayout_t of_a, const void *b, hipblasLtMatrixLayout_t of_b, const void *beta, const void *c, hipblasLtMatrixLayout_t of_c, void *d, hipblasLtMatrixLayout_t of_d, const hipblasLtMatmulAlgo_t *algorithm, void *workspace, size_t bytes, hipStream_t stream);
hipblasStatus_t hipblasLtMatrixTransform(hipblasLtHandle_t handle, hipblasLtMatrixTransformDesc_t descriptor, const void *alpha, const void *a, hipblasLtMatrixLayout_t of_a, const void *beta, const void *b, hipblasLtMatrixLayout_t of_b, void *c, hipblasLtMatrixLayout_t of_c, hipStream_t stream);

/* Keel lacks these. Each takes any arguments, and fails. */
hipblasStatus_t hipblasLtHeuristicsCacheGetCapacity(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtHeuristicsCacheSetCapacity(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtLoggerForceDisable(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtLoggerOpenFile(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtLoggerSetCallback(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtLoggerSetFile(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtLoggerSetLevel(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtLoggerSetMask(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtMatmulAlgoCapGetAttribute(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtMatmulAlgoConfigGetAttribute(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtMatmulAlgoConfigSetAttribute(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtMatmulAlgoGetIds(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtMatmulAlgoInit(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtMatmulDescInit(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtMatmulPreferenceInit(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtMatrixLayoutInit(KEEL_ANY_ARGUMENTS);
hipblasStatus_t hipblasLtMatrixTransformDescInit(KEEL_ANY_ARGUMENTS);

#ifdef __cplusplus
}
#endif
