// The driver API shares its contexts, streams and memory with the runtime. NVML describes the same device.
// flags: -lcuda -lnvidia-ml
#include <cuda.h>
#include <nvml.h>

#include <cstring>

#include "check.h"

#define DRIVER(call) EQUAL(call, CUDA_SUCCESS)
#define NVML(call) EQUAL(call, NVML_SUCCESS)

__global__ void triple(unsigned *values) { values[threadIdx.x] *= 3; }

int main() {
    CUdevice device;
    CUcontext primary, current;
    CUdeviceptr memory;
    DRIVER(cuInit(0));
    DRIVER(cuDeviceGet(&device, 0));
    DRIVER(cuCtxGetCurrent(&current));
    EXPECT(current == nullptr);
    EQUAL(cuMemAlloc(&memory, 16), CUDA_ERROR_INVALID_CONTEXT);
    DRIVER(cuDevicePrimaryCtxRetain(&primary, device));
    DRIVER(cuCtxPushCurrent(primary));
    DRIVER(cuMemAlloc(&memory, 16));
    DRIVER(cuCtxPopCurrent(&current));
    EXPECT(current == primary);
    EQUAL(cuCtxGetDevice(&device), CUDA_ERROR_INVALID_CONTEXT);

    cudaStream_t stream = new_stream();
    unsigned values[4], type;
    DRIVER(cuStreamGetCtx(stream, &current));
    EXPECT(current == primary);
    DRIVER(cuMemsetD32Async(memory, 14, 4, stream));
    triple<<<1, 3, 0, stream>>>((unsigned *)memory);
    DRIVER(cuMemcpyDtoHAsync(values, memory, sizeof values, stream));
    DRIVER(cuStreamSynchronize(stream));
    EQUAL(values[2], 42), EQUAL(values[3], 14);
    DRIVER(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, memory + 4));
    EQUAL(type, CU_MEMORYTYPE_DEVICE);
    OK(cudaFree((void *)memory));

    cudaDeviceProp properties;
    OK(cudaGetDeviceProperties(&properties, 0));
    void *found;
    int units;
    CUdriverProcAddressQueryResult status;
    DRIVER(cuGetProcAddress("cuDeviceGetAttribute", &found, 12000, CU_GET_PROC_ADDRESS_DEFAULT, &status));
    DRIVER(((decltype(cuDeviceGetAttribute) *)found)(&units, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, 0));
    EQUAL(units, properties.multiProcessorCount);
    DRIVER(cuGetProcAddress("cuNothing", &found, 12000, CU_GET_PROC_ADDRESS_DEFAULT, &status));
    EXPECT(!found && status == CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND);

    const char *text;
    CUgreenCtx green;
    EQUAL(cuGreenCtxCreate(&green, nullptr, 0, CU_GREEN_CTX_DEFAULT_STREAM), CUDA_ERROR_NOT_SUPPORTED);
    DRIVER(cuGetErrorString(CUDA_ERROR_NOT_SUPPORTED, &text));
    EXPECT(std::strstr(text, "cuGreenCtxCreate"));

    nvmlDevice_t handle;
    nvmlMemory_t usage;
    char name[NVML_DEVICE_NAME_V2_BUFFER_SIZE], uuid[NVML_DEVICE_UUID_V2_BUFFER_SIZE];
    EQUAL(nvmlDeviceGetHandleByIndex(0, &handle), NVML_ERROR_UNINITIALIZED);
    NVML(nvmlInit());
    NVML(nvmlDeviceGetHandleByIndex(0, &handle));
    NVML(nvmlDeviceGetUUID(handle, uuid, sizeof uuid));
    NVML(nvmlDeviceGetHandleByUUID(uuid, &handle));
    EQUAL(nvmlDeviceGetName(handle, name, 2), NVML_ERROR_INSUFFICIENT_SIZE);
    NVML(nvmlDeviceGetName(handle, name, sizeof name));
    NVML(nvmlDeviceGetMemoryInfo(handle, &usage));
    EXPECT(std::strcmp(name, properties.name) == 0 && usage.total == properties.totalGlobalMem);
    NVML(nvmlShutdown());
    return failures != 0;
}
