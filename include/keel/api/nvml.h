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
nvmlReturn_t nvmlDeviceSetComputeMode(KEEL_ANY_ARGUMENTS);
nvmlReturn_t nvmlDeviceSetCpuAffinity(KEEL_ANY_ARGUMENTS);

#ifdef __cplusplus
}
#endif
