/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include "../vector_types.h"

typedef enum cufftResult_t {
    CUFFT_SUCCESS = 0,
    CUFFT_INVALID_PLAN = 1,
    CUFFT_ALLOC_FAILED = 2,
    CUFFT_INVALID_TYPE = 3,
    CUFFT_INVALID_VALUE = 4,
    CUFFT_INTERNAL_ERROR = 5,
    CUFFT_EXEC_FAILED = 6,
    CUFFT_SETUP_FAILED = 7,
    CUFFT_INVALID_SIZE = 8,
    CUFFT_UNALIGNED_DATA = 9,
    CUFFT_INCOMPLETE_PARAMETER_LIST = 10,
    CUFFT_INVALID_DEVICE = 11,
    CUFFT_PARSE_ERROR = 12,
    CUFFT_NO_WORKSPACE = 13,
    CUFFT_NOT_IMPLEMENTED = 14,
    CUFFT_LICENSE_ERROR = 15,
    CUFFT_NOT_SUPPORTED = 16,
    CUFFT_MISSING_DEPENDENCY = 17,
    CUFFT_NVRTC_FAILURE = 18,
    CUFFT_NVJITLINK_FAILURE = 19,
    CUFFT_NVSHMEM_FAILURE = 20,
} cufftResult_t;
typedef enum cufftType_t {
    CUFFT_R2C = 42,
    CUFFT_C2R = 44,
    CUFFT_C2C = 41,
    CUFFT_D2Z = 106,
    CUFFT_Z2D = 108,
    CUFFT_Z2Z = 105,
} cufftType_t;

typedef int cufftHandle_t;

#ifdef __cplusplus
extern "C" {
#endif

/* Plans */
cufftResult_t cufftCreate(cufftHandle_t *plan);
cufftResult_t cufftDestroy(cufftHandle_t plan);
cufftResult_t cufftGetVersion(int *version);
cufftResult_t cufftGetProperty(int part, int *value);
cufftResult_t cufftSetStream(cufftHandle_t plan, cudaStream_t stream);
cufftResult_t cufftGetSize(cufftHandle_t plan, size_t *bytes);
cufftResult_t cufftSetAutoAllocation(cufftHandle_t plan, int is_automatic);
cufftResult_t cufftSetWorkArea(cufftHandle_t plan, void *area);
cufftResult_t cufftPlan1d(cufftHandle_t *plan, int length, cufftType_t kind, int count);
cufftResult_t cufftMakePlan1d(cufftHandle_t plan, int length, cufftType_t kind, int count, size_t *bytes);
cufftResult_t cufftGetSize1d(cufftHandle_t plan, int length, cufftType_t kind, int count, size_t *bytes);
cufftResult_t cufftEstimate1d(int length, cufftType_t kind, int count, size_t *bytes);
cufftResult_t cufftPlan2d(cufftHandle_t *plan, int rows, int length, cufftType_t kind);
cufftResult_t cufftMakePlan2d(cufftHandle_t plan, int rows, int length, cufftType_t kind, size_t *bytes);
cufftResult_t cufftGetSize2d(cufftHandle_t plan, int rows, int length, cufftType_t kind, size_t *bytes);
cufftResult_t cufftEstimate2d(int rows, int length, cufftType_t kind, size_t *bytes);
cufftResult_t cufftPlan3d(cufftHandle_t *plan, int slices, int rows, int length, cufftType_t kind);
cufftResult_t cufftMakePlan3d(cufftHandle_t plan, int slices, int rows, int length, cufftType_t kind, size_t *bytes);
cufftResult_t cufftGetSize3d(cufftHandle_t plan, int slices, int rows, int length, cufftType_t kind, size_t *bytes);
cufftResult_t cufftEstimate3d(int slices, int rows, int length, cufftType_t kind, size_t *bytes);
cufftResult_t cufftPlanMany(cufftHandle_t *plan, int rank, const int *n, const int *input, int input_step, int input_distance, const int *output, int output_step, int output_distance, cufftType_t kind, int count);
cufftResult_t cufftMakePlanMany(cufftHandle_t plan, int rank, const int *n, const int *input, int input_step, int input_distance, const int *output, int output_step, int output_distance, cufftType_t kind, int count, size_t *bytes);
cufftResult_t cufftGetSizeMany(cufftHandle_t plan, int rank, const int *n, const int *input, int input_step, int input_distance, const int *output, int output_step, int output_distance, cufftType_t kind, int count, size_t *bytes);
cufftResult_t cufftEstimateMany(int rank, const int *n, const int *input, int input_step, int input_distance, const int *output, int output_step, int output_distance, cufftType_t kind, int count, size_t *bytes);
cufftResult_t cufftMakePlanMany64(cufftHandle_t plan, int rank, const long long *n, const long long *input, long long input_step, long long input_distance, const long long *output, long long output_step, long long output_distance, cufftType_t kind, long long count, size_t *bytes);
cufftResult_t cufftGetSizeMany64(cufftHandle_t plan, int rank, const long long *n, const long long *input, long long input_step, long long input_distance, const long long *output, long long output_step, long long output_distance, cufftType_t kind, long long count, size_t *bytes);
cufftResult_t cufftXtMakePlanMany(cufftHandle_t plan, int rank, const long long *n, const long long *input, long long input_step, long long input_distance, cudaDataType_t of_input, const long long *output, long long output_step, long long output_distance, cudaDataType_t of_output, long long count, size_t *bytes, cudaDataType_t execution);
cufftResult_t cufftXtGetSizeMany(cufftHandle_t plan, int rank, const long long *n, const long long *input, long long input_step, long long input_distance, cudaDataType_t of_input, const long long *output, long long output_step, long long output_distance, cudaDataType_t of_output, long long count, size_t *bytes, cudaDataType_t execution);

/* Transforms */
cufftResult_t cufftExecC2C(cufftHandle_t plan, float2 *input, float2 *output, int direction);
cufftResult_t cufftExecR2C(cufftHandle_t plan, float *input, float2 *output);
cufftResult_t cufftExecC2R(cufftHandle_t plan, float2 *input, float *output);
cufftResult_t cufftExecZ2Z(cufftHandle_t plan, double2 *input, double2 *output, int direction);
cufftResult_t cufftExecD2Z(cufftHandle_t plan, double *input, double2 *output);
cufftResult_t cufftExecZ2D(cufftHandle_t plan, double2 *input, double *output);
cufftResult_t cufftXtExec(cufftHandle_t plan, void *input, void *output, int direction);

/* Keel lacks these. Each takes any arguments, and fails. */
cufftResult_t cufftXtClearCallback(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtExecDescriptor(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtExecDescriptorC2C(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtExecDescriptorC2R(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtExecDescriptorD2Z(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtExecDescriptorR2C(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtExecDescriptorZ2D(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtExecDescriptorZ2Z(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtFree(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtMalloc(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtMemcpy(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtQueryPlan(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtSetCallback(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtSetCallbackSharedSize(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtSetGPUs(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtSetJITCallback(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtSetWorkArea(KEEL_ANY_ARGUMENTS);
cufftResult_t cufftXtSetWorkAreaPolicy(KEEL_ANY_ARGUMENTS);

#ifdef __cplusplus
}
#endif
