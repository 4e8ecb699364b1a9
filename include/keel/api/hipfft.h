/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include "../vector_types.h"

typedef enum hipfftResult_t {
    HIPFFT_SUCCESS = 0,
    HIPFFT_INVALID_PLAN = 1,
    HIPFFT_ALLOC_FAILED = 2,
    HIPFFT_INVALID_TYPE = 3,
    HIPFFT_INVALID_VALUE = 4,
    HIPFFT_INTERNAL_ERROR = 5,
    HIPFFT_EXEC_FAILED = 6,
    HIPFFT_SETUP_FAILED = 7,
    HIPFFT_INVALID_SIZE = 8,
    HIPFFT_UNALIGNED_DATA = 9,
    HIPFFT_INCOMPLETE_PARAMETER_LIST = 10,
    HIPFFT_INVALID_DEVICE = 11,
    HIPFFT_PARSE_ERROR = 12,
    HIPFFT_NO_WORKSPACE = 13,
    HIPFFT_NOT_IMPLEMENTED = 14,
    HIPFFT_LICENSE_ERROR = 15,
    HIPFFT_NOT_SUPPORTED = 16,
    HIPFFT_MISSING_DEPENDENCY = 17,
    HIPFFT_NVRTC_FAILURE = 18,
    HIPFFT_NVJITLINK_FAILURE = 19,
    HIPFFT_NVSHMEM_FAILURE = 20,
} hipfftResult_t;
typedef enum hipfftType_t {
    HIPFFT_R2C = 42,
    HIPFFT_C2R = 44,
    HIPFFT_C2C = 41,
    HIPFFT_D2Z = 106,
    HIPFFT_Z2D = 108,
    HIPFFT_Z2Z = 105,
} hipfftType_t;

typedef int hipfftHandle_t;

#ifdef __cplusplus
extern "C" {
#endif

/* Plans */
hipfftResult_t hipfftCreate(hipfftHandle_t *plan);
hipfftResult_t hipfftDestroy(hipfftHandle_t plan);
hipfftResult_t hipfftGetVersion(int *version);
hipfftResult_t hipfftGetProperty(int part, int *value);
hipfftResult_t hipfftSetStream(hipfftHandle_t plan, hipStream_t stream);
hipfftResult_t hipfftGetSize(hipfftHandle_t plan, size_t *bytes);
hipfftResult_t hipfftSetAutoAllocation(hipfftHandle_t plan, int is_automatic);
hipfftResult_t hipfftSetWorkArea(hipfftHandle_t plan, void *area);
hipfftResult_t hipfftPlan1d(hipfftHandle_t *plan, int length, hipfftType_t kind, int count);
hipfftResult_t hipfftMakePlan1d(hipfftHandle_t plan, int length, hipfftType_t kind, int count, size_t *bytes);
hipfftResult_t hipfftGetSize1d(hipfftHandle_t plan, int length, hipfftType_t kind, int count, size_t *bytes);
hipfftResult_t hipfftEstimate1d(int length, hipfftType_t kind, int count, size_t *bytes);
hipfftResult_t hipfftPlan2d(hipfftHandle_t *plan, int rows, int length, hipfftType_t kind);
hipfftResult_t hipfftMakePlan2d(hipfftHandle_t plan, int rows, int length, hipfftType_t kind, size_t *bytes);
hipfftResult_t hipfftGetSize2d(hipfftHandle_t plan, int rows, int length, hipfftType_t kind, size_t *bytes);
hipfftResult_t hipfftEstimate2d(int rows, int length, hipfftType_t kind, size_t *bytes);
hipfftResult_t hipfftPlan3d(hipfftHandle_t *plan, int slices, int rows, int length, hipfftType_t kind);
hipfftResult_t hipfftMakePlan3d(hipfftHandle_t plan, int slices, int rows, int length, hipfftType_t kind, size_t *bytes);
hipfftResult_t hipfftGetSize3d(hipfftHandle_t plan, int slices, int rows, int length, hipfftType_t kind, size_t *bytes);
hipfftResult_t hipfftEstimate3d(int slices, int rows, int length, hipfftType_t kind, size_t *bytes);
hipfftResult_t hipfftPlanMany(hipfftHandle_t *plan, int rank, const int *n, const int *input, int input_step, int input_distance, const int *output, int output_step, int output_distance, hipfftType_t kind, int count);
hipfftResult_t hipfftMakePlanMany(hipfftHandle_t plan, int rank, const int *n, const int *input, int input_step, int input_distance, const int *output, int output_step, int output_distance, hipfftType_t kind, int count, size_t *bytes);
hipfftResult_t hipfftGetSizeMany(hipfftHandle_t plan, int rank, const int *n, const int *input, int input_step, int input_distance, const int *output, int output_step, int output_distance, hipfftType_t kind, int count, size_t *bytes);
hipfftResult_t hipfftEstimateMany(int rank, const int *n, const int *input, int input_step, int input_distance, const int *output, int output_step, int output_distance, hipfftType_t kind, int count, size_t *bytes);
hipfftResult_t hipfftMakePlanMany64(hipfftHandle_t plan, int rank, const long long *n, const long long *input, long long input_step, long long input_distance, const long long *output, long long output_step, long long output_distance, hipfftType_t kind, long long count, size_t *bytes);
hipfftResult_t hipfftGetSizeMany64(hipfftHandle_t plan, int rank, const long long *n, const long long *input, long long input_step, long long input_distance, const long long *output, long long output_step, long long output_distance, hipfftType_t kind, long long count, size_t *bytes);
hipfftResult_t hipfftXtMakePlanMany(hipfftHandle_t plan, int rank, const long long *n, const long long *input, long long input_step, long long input_distance, hipDataType_t of_input, const long long *output, long long output_step, long long output_distance, hipDataType_t of_output, long long count, size_t *bytes, hipDataType_t execution);
hipfftResult_t hipfftXtGetSizeMany(hipfftHandle_t plan, int rank, const long long *n, const long long *input, long long input_step, long long input_distance, hipDataType_t of_input, const long long *output, long long output_step, long long output_distance, hipDataType_t of_output, long long count, size_t *bytes, hipDataType_t execution);

/* Transforms */
hipfftResult_t hipfftExecC2C(hipfftHandle_t plan, float2 *input, float2 *output, int direction);
hipfftResult_t hipfftExecR2C(hipfftHandle_t plan, float *input, float2 *output);
hipfftResult_t hipfftExecC2R(hipfftHandle_t plan, float2 *input, float *output);
hipfftResult_t hipfftExecZ2Z(hipfftHandle_t plan, double2 *input, double2 *output, int direction);
hipfftResult_t hipfftExecD2Z(hipfftHandle_t plan, double *input, double2 *output);
hipfftResult_t hipfftExecZ2D(hipfftHandle_t plan, double2 *input, double *output);
hipfftResult_t hipfftXtExec(hipfftHandle_t plan, void *input, void *output, int direction);

/* Keel lacks these. Each takes any arguments, and fails. */
hipfftResult_t hipfftXtClearCallback(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtExecDescriptor(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtExecDescriptorC2C(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtExecDescriptorC2R(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtExecDescriptorD2Z(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtExecDescriptorR2C(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtExecDescriptorZ2D(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtExecDescriptorZ2Z(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtFree(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtMalloc(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtMemcpy(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtQueryPlan(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtSetCallback(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtSetCallbackSharedSize(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtSetGPUs(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtSetJITCallback(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtSetWorkArea(KEEL_ANY_ARGUMENTS);
hipfftResult_t hipfftXtSetWorkAreaPolicy(KEEL_ANY_ARGUMENTS);

#ifdef __cplusplus
}
#endif
