/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include "../vector_types.h"

#define NVML_API_VERSION 12
#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define NVML_DEVICE_UUID_BUFFER_SIZE 80
#define NVML_DEVICE_UUID_V2_BUFFER_SIZE 96
#define NVML_DEVICE_PCI_BUS_ID_BUFFER_SIZE 32
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80
#define NVML_SYSTEM_NVML_VERSION_BUFFER_SIZE 80
#define nvmlInit nvmlInit_v2
#define nvmlDeviceGetCount nvmlDeviceGetCount_v2
#define nvmlDeviceGetHandleByIndex nvmlDeviceGetHandleByIndex_v2
#define nvmlDeviceGetHandleByPciBusId nvmlDeviceGetHandleByPciBusId_v2
#define nvmlDeviceGetPciInfo nvmlDeviceGetPciInfo_v3
#define nvmlClocksThrottleReasonNone 0ULL
#define nvmlClocksThrottleReasonGpuIdle 1ULL
#define nvmlClocksThrottleReasonApplicationsClocksSetting 2ULL
#define nvmlClocksThrottleReasonSwPowerCap 4ULL
#define nvmlClocksThrottleReasonHwSlowdown 8ULL
#define nvmlClocksThrottleReasonSyncBoost 0x10ULL
#define nvmlClocksThrottleReasonSwThermalSlowdown 0x20ULL
#define nvmlClocksThrottleReasonHwThermalSlowdown 0x40ULL
#define nvmlClocksThrottleReasonHwPowerBrakeSlowdown 0x80ULL
#define nvmlClocksThrottleReasonDisplayClockSetting 0x100ULL
#define nvmlClocksThrottleReasonAll 0x1FFULL

typedef enum nvmlReturn_t {
    NVML_SUCCESS = 0,
    NVML_ERROR_UNINITIALIZED = 1,
    NVML_ERROR_INVALID_ARGUMENT = 2,
    NVML_ERROR_NOT_SUPPORTED = 3,
    NVML_ERROR_NO_PERMISSION = 4,
    NVML_ERROR_ALREADY_INITIALIZED = 5,
    NVML_ERROR_NOT_FOUND = 6,
    NVML_ERROR_INSUFFICIENT_SIZE = 7,
    NVML_ERROR_DRIVER_NOT_LOADED = 9,
    NVML_ERROR_TIMEOUT = 10,
    NVML_ERROR_LIBRARY_NOT_FOUND = 12,
    NVML_ERROR_FUNCTION_NOT_FOUND = 13,
    NVML_ERROR_GPU_IS_LOST = 15,
    NVML_ERROR_UNKNOWN = 999,
} nvmlReturn_t;
typedef enum nvmlComputeMode_t {
    NVML_COMPUTEMODE_DEFAULT = 0,
    NVML_COMPUTEMODE_EXCLUSIVE_THREAD = 1,
    NVML_COMPUTEMODE_PROHIBITED = 2,
    NVML_COMPUTEMODE_EXCLUSIVE_PROCESS = 3,
} nvmlComputeMode_t;
typedef enum nvmlClockType_t {
    NVML_CLOCK_GRAPHICS = 0,
    NVML_CLOCK_SM = 1,
    NVML_CLOCK_MEM = 2,
    NVML_CLOCK_VIDEO = 3,
} nvmlClockType_t;
typedef enum nvmlBrandType_t {
    NVML_BRAND_UNKNOWN = 0,
    NVML_BRAND_QUADRO = 1,
    NVML_BRAND_TESLA = 2,
    NVML_BRAND_NVS = 3,
    NVML_BRAND_GRID = 4,
    NVML_BRAND_GEFORCE = 5,
    NVML_BRAND_TITAN = 6,
    NVML_BRAND_QUADRO_RTX = 12,
    NVML_BRAND_NVIDIA_RTX = 13,
    NVML_BRAND_NVIDIA = 14,
    NVML_BRAND_GEFORCE_RTX = 15,
    NVML_BRAND_TITAN_RTX = 16,
} nvmlBrandType_t;
typedef enum nvmlSamplingType_t {
    NVML_TOTAL_POWER_SAMPLES = 0,
    NVML_GPU_UTILIZATION_SAMPLES = 1,
    NVML_MEMORY_UTILIZATION_SAMPLES = 2,
} nvmlSamplingType_t;
typedef enum nvmlValueType_t {
    NVML_VALUE_TYPE_DOUBLE = 0,
    NVML_VALUE_TYPE_UNSIGNED_INT = 1,
    NVML_VALUE_TYPE_UNSIGNED_LONG = 2,
    NVML_VALUE_TYPE_UNSIGNED_LONG_LONG = 3,
    NVML_VALUE_TYPE_SIGNED_LONG_LONG = 4,
} nvmlValueType_t;
typedef enum nvmlTemperatureSensors_t {
    NVML_TEMPERATURE_GPU = 0,
} nvmlTemperatureSensors_t;
typedef enum nvmlTemperatureThresholds_t {
    NVML_TEMPERATURE_THRESHOLD_SHUTDOWN = 0,
    NVML_TEMPERATURE_THRESHOLD_SLOWDOWN = 1,
} nvmlTemperatureThresholds_t;

typedef struct nvmlDevice_st *nvmlDevice_t;

typedef struct nvmlMemory_t {
    unsigned long long total;
    unsigned long long free;
    unsigned long long used;
} nvmlMemory_t;
typedef union nvmlValue_t {
    double dVal;
    unsigned uiVal;
    unsigned long ulVal;
    unsigned long long ullVal;
    long long sllVal;
} nvmlValue_t;
typedef struct nvmlSample_t {
    unsigned long long timeStamp;
    nvmlValue_t sampleValue;
} nvmlSample_t;
typedef struct nvmlUtilization_t {
    unsigned gpu;
    unsigned memory;
} nvmlUtilization_t;
typedef struct nvmlPciInfo_t {
    char busIdLegacy[16];
    unsigned domain;
    unsigned bus;
    unsigned device;
    unsigned pciDeviceId;
    unsigned pciSubSystemId;
    char busId[32];
} nvmlPciInfo_t;

#ifdef __cplusplus
extern "C" {
#endif

/* The library */
nvmlReturn_t nvmlInit_v2(void);
nvmlReturn_t nvmlInitWithFlags(unsigned flags);
nvmlReturn_t nvmlShutdown(void);
const char *nvmlErrorString(nvmlReturn_t error);
nvmlReturn_t nvmlSystemGetDriverVersion(char *text, unsigned capacity);
nvmlReturn_t nvmlSystemGetNVMLVersion(char *text, unsigned capacity);
nvmlReturn_t nvmlSystemGetCudaDriverVersion(int *result);
nvmlReturn_t nvmlSystemGetCudaDriverVersion_v2(int *result);

/* Devices */
nvmlReturn_t nvmlDeviceGetCount_v2(unsigned *result);
nvmlReturn_t nvmlDeviceGetHandleByIndex_v2(unsigned number, nvmlDevice_t *device);
nvmlReturn_t nvmlDeviceGetHandleByUUID(const char *text, nvmlDevice_t *device);
nvmlReturn_t nvmlDeviceGetHandleByPciBusId_v2(const char *address, nvmlDevice_t *device);
nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *result);
nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *text, unsigned capacity);
nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char *text, unsigned capacity);
nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *info);
nvmlReturn_t nvmlDeviceGetPciInfo_v3(nvmlDevice_t device, nvmlPciInfo_t *info);
nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device, int *major, int *minor);
nvmlReturn_t nvmlDeviceGetBrand(nvmlDevice_t device, nvmlBrandType_t *result);
nvmlReturn_t nvmlDeviceGetComputeMode(nvmlDevice_t device, nvmlComputeMode_t *mode);
nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t clock, unsigned *megahertz);

/* Keel lacks these. Each takes any arguments, and fails. */
nvmlReturn_t nvmlDeviceGetClockInfo(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceGetCpuAffinity(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceGetCurrentClocksThrottleReasons(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceGetFanSpeed(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceGetPerformanceState(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceGetPowerManagementLimit(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceGetPowerUsage(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceGetTemperature(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceGetTemperatureThreshold(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceGetTotalEnergyConsumption(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceGetUtilizationRates(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceGetSamples(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceSetComputeMode(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceSetCpuAffinity(KEEL_ANY_ARGUMENTS);

#ifdef __cplusplus
}
#endif
