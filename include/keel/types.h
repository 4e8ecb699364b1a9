/* The runtime's types. Executables hold their layouts and numbers, so none may change. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "../hip/hip_vector_types.h"

#define KEEL_ERROR(name, number, words) hip##name = number,
typedef enum hipError_t {
#include "errors.h"
    hipErrorMemoryAllocation = hipErrorOutOfMemory,
    hipErrorInitializationError = hipErrorNotInitialized,
    hipErrorInvalidResourceHandle = hipErrorInvalidHandle,
} hipError_t;
#undef KEEL_ERROR

typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipGraph *hipGraph_t;
typedef struct hipGraphExec *hipGraphExec_t;
typedef struct hipGraphNode *hipGraphNode_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef struct ihipMemPoolHandle_t *hipMemPool_t;
typedef void *hipDeviceptr_t;
typedef int hipDevice_t;
typedef void (*hipHostFn_t)(void *data);
typedef void (*hipStreamCallback_t)(hipStream_t stream, hipError_t status, void *data);

#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)
#define hipCpuDeviceId (-1)
#define HIP_SYMBOL(name) name
#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)
#define HIP_LAUNCH_PARAM_END ((void *)3)
#define KEEL_HEAP_BYTES (64 << 20)

enum { hipStreamDefault, hipStreamNonBlocking };
enum { hipEventDefault, hipEventBlockingSync, hipEventDisableTiming };
enum { hipHostMallocDefault, hipHostMallocPortable, hipHostMallocMapped, hipHostMallocWriteCombined = 4 };
enum { hipHostAllocDefault, hipHostAllocPortable, hipHostAllocMapped, hipHostAllocWriteCombined = 4 };
enum { hipHostMallocCoherent = 0x40000000, hipHostMallocNonCoherent = 0x80000000 };
enum { hipHostRegisterDefault, hipHostRegisterPortable, hipHostRegisterMapped };
enum { hipMemAttachGlobal = 1, hipMemAttachHost };
enum { hipArrayDefault, hipArrayLayered, hipArraySurfaceLoadStore };
enum {
    hipDeviceScheduleAuto,
    hipDeviceScheduleSpin,
    hipDeviceScheduleYield,
    hipDeviceScheduleBlockingSync = 4,
    hipDeviceMapHost = 8
};

#define KEEL_ENUM(name, ...) typedef enum name { __VA_ARGS__ } name
KEEL_ENUM(hipMemcpyKind, hipMemcpyHostToHost, hipMemcpyHostToDevice, hipMemcpyDeviceToHost, hipMemcpyDeviceToDevice,
          hipMemcpyDefault);
KEEL_ENUM(hipMemoryType, hipMemoryTypeUnregistered, hipMemoryTypeHost, hipMemoryTypeDevice, hipMemoryTypeManaged);
KEEL_ENUM(hipComputeMode, hipComputeModeDefault, hipComputeModeExclusive, hipComputeModeProhibited);
KEEL_ENUM(hipLimit_t, hipLimitStackSize, hipLimitPrintfFifoSize, hipLimitMallocHeapSize);
KEEL_ENUM(hipFuncCache_t, hipFuncCachePreferNone, hipFuncCachePreferShared, hipFuncCachePreferL1,
          hipFuncCachePreferEqual);
KEEL_ENUM(hipSharedMemConfig, hipSharedMemBankSizeDefault, hipSharedMemBankSizeFourByte, hipSharedMemBankSizeEightByte);
KEEL_ENUM(hipFuncAttribute, hipFuncAttributeMaxDynamicSharedMemorySize = 8,
          hipFuncAttributePreferredSharedMemoryCarveout);
KEEL_ENUM(hipMemPoolAttr, hipMemPoolAttrReleaseThreshold = 4);
KEEL_ENUM(hipMemoryAdvise, hipMemAdviseSetReadMostly = 1, hipMemAdviseUnsetReadMostly, hipMemAdviseSetPreferredLocation,
          hipMemAdviseUnsetPreferredLocation, hipMemAdviseSetAccessedBy, hipMemAdviseUnsetAccessedBy);
KEEL_ENUM(hipStreamCaptureMode, hipStreamCaptureModeGlobal, hipStreamCaptureModeThreadLocal,
          hipStreamCaptureModeRelaxed);
KEEL_ENUM(hipStreamCaptureStatus, hipStreamCaptureStatusNone, hipStreamCaptureStatusActive);
KEEL_ENUM(hipGraphExecUpdateResult, hipGraphExecUpdateSuccess, hipGraphExecUpdateError);
KEEL_ENUM(hipChannelFormatKind, hipChannelFormatKindSigned, hipChannelFormatKindUnsigned, hipChannelFormatKindFloat,
          hipChannelFormatKindNone);
KEEL_ENUM(hipResourceType, hipResourceTypeArray, hipResourceTypeLinear = 2, hipResourceTypePitch2D);
KEEL_ENUM(hipTextureAddressMode, hipAddressModeWrap, hipAddressModeClamp, hipAddressModeMirror, hipAddressModeBorder);
KEEL_ENUM(hipTextureFilterMode, hipFilterModePoint, hipFilterModeLinear);
KEEL_ENUM(hipTextureReadMode, hipReadModeElementType, hipReadModeNormalizedFloat);

typedef struct hipDeviceProp_t {
    char name[256], gcnArchName[256];
    size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor;
    size_t maxSharedMemoryPerMultiProcessor, totalConstMem, memPitch, textureAlignment, texturePitchAlignment;
    int warpSize, maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3], maxThreadsPerMultiProcessor, regsPerBlock;
    int major, minor, multiProcessorCount, clockRate, l2CacheSize, ECCEnabled, integrated, pageableMemoryAccess;
    int concurrentManagedAccess, canMapHostMemory, managedMemory, unifiedAddressing, concurrentKernels, deviceOverlap;
    int asyncEngineCount, memoryPoolsSupported, maxTexture1D, maxTexture1DLinear, maxTexture2D[2], maxTexture3D[3];
    /* Keel does not know these, or lacks what they stand for. All are zero. */
    int memoryClockRate, memoryBusWidth, computeMode, cooperativeLaunch, isMultiGpuBoard, kernelExecTimeoutEnabled;
    int pciDomainID, pciBusID, pciDeviceID, tccDriver, hostNativeAtomicSupported, cooperativeMultiDeviceLaunch,
        reserved[30];
} hipDeviceProp_t;

/* Each is a field of hipDeviceProp_t, by its offset and its size. */
#define KEEL_FIELD(name, field) \
    hipDeviceAttribute##name = offsetof(hipDeviceProp_t, field) << 4 | sizeof(((hipDeviceProp_t *)0)->field)
KEEL_ENUM(hipDeviceAttribute_t, KEEL_FIELD(MaxThreadsPerBlock, maxThreadsPerBlock), KEEL_FIELD(WarpSize, warpSize),
          KEEL_FIELD(MaxBlockDimX, maxThreadsDim[0]), KEEL_FIELD(MaxBlockDimY, maxThreadsDim[1]),
          KEEL_FIELD(MaxBlockDimZ, maxThreadsDim[2]), KEEL_FIELD(MaxGridDimX, maxGridSize[0]),
          KEEL_FIELD(MaxGridDimY, maxGridSize[1]), KEEL_FIELD(MaxGridDimZ, maxGridSize[2]),
          KEEL_FIELD(MaxSharedMemoryPerBlock, sharedMemPerBlock),
          KEEL_FIELD(SharedMemPerBlockOptin, sharedMemPerBlockOptin),
          KEEL_FIELD(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor),
          KEEL_FIELD(TotalConstantMemory, totalConstMem), KEEL_FIELD(MaxRegistersPerBlock, regsPerBlock),
          KEEL_FIELD(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor),
          KEEL_FIELD(MultiprocessorCount, multiProcessorCount), KEEL_FIELD(ClockRate, clockRate),
          KEEL_FIELD(L2CacheSize, l2CacheSize), KEEL_FIELD(ComputeCapabilityMajor, major),
          KEEL_FIELD(ComputeCapabilityMinor, minor), KEEL_FIELD(ComputeMode, computeMode),
          KEEL_FIELD(MemoryClockRate, memoryClockRate), KEEL_FIELD(MemoryBusWidth, memoryBusWidth),
          KEEL_FIELD(EccEnabled, ECCEnabled), KEEL_FIELD(Integrated, integrated),
          KEEL_FIELD(CanMapHostMemory, canMapHostMemory), KEEL_FIELD(ManagedMemory, managedMemory),
          KEEL_FIELD(ConcurrentManagedAccess, concurrentManagedAccess),
          KEEL_FIELD(PageableMemoryAccess, pageableMemoryAccess), KEEL_FIELD(ConcurrentKernels, concurrentKernels),
          KEEL_FIELD(CooperativeLaunch, cooperativeLaunch), KEEL_FIELD(MemoryPoolsSupported, memoryPoolsSupported),
          KEEL_FIELD(HostNativeAtomicSupported, hostNativeAtomicSupported),
          KEEL_FIELD(TextureAlignment, textureAlignment), KEEL_FIELD(MaxPitch, memPitch),
          KEEL_FIELD(AsyncEngineCount, asyncEngineCount), KEEL_FIELD(PciBusId, pciBusID),
          KEEL_FIELD(PciDeviceId, pciDeviceID), KEEL_FIELD(KernelExecTimeout, kernelExecTimeoutEnabled),
          KEEL_FIELD(UnifiedAddressing, unifiedAddressing));

typedef struct hipFuncAttributes {
    size_t sharedSizeBytes, localSizeBytes, constSizeBytes;
    int maxThreadsPerBlock, maxDynamicSharedSizeBytes, numRegs, ptxVersion, binaryVersion, reserved[9];
} hipFuncAttributes;

typedef struct hipPointerAttribute_t {
    hipMemoryType type;
    int device;
    void *devicePointer, *hostPointer;
    int isManaged;
    unsigned allocationFlags;
} hipPointerAttribute_t;

typedef struct hipExtent {
    size_t width, height, depth;
} hipExtent;
typedef struct hipPos {
    size_t x, y, z;
} hipPos;
typedef struct hipPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
} hipPitchedPtr;
typedef struct hipChannelFormatDesc {
    int x, y, z, w;
    hipChannelFormatKind f;
} hipChannelFormatDesc;

/* An array is rows without gaps, in device memory. */
typedef struct hipArray {
    void *data;
    hipChannelFormatDesc desc;
    hipExtent extent;
    unsigned flags;
} hipArray, *hipArray_t;
typedef const hipArray *hipArray_const_t;

typedef struct hipMemcpy3DParms {
    hipArray_t srcArray;
    hipPos srcPos;
    hipPitchedPtr srcPtr;
    hipArray_t dstArray;
    hipPos dstPos;
    hipPitchedPtr dstPtr;
    hipExtent extent;
    hipMemcpyKind kind;
} hipMemcpy3DParms;

typedef struct hipResourceDesc {
    hipResourceType resType;
    union {
        struct {
            hipArray_t array;
        } array;
        struct {
            void *devPtr;
            hipChannelFormatDesc desc;
            size_t sizeInBytes;
        } linear;
        struct {
            void *devPtr;
            hipChannelFormatDesc desc;
            size_t width, height, pitchInBytes;
        } pitch2D;
    } res;
} hipResourceDesc;

typedef struct hipTextureDesc {
    hipTextureAddressMode addressMode[3];
    hipTextureFilterMode filterMode;
    hipTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned maxAnisotropy;
} hipTextureDesc;

/* A texture or a surface is the address of this, in device memory. */
typedef const struct __keel_texture {
    char *data;
    size_t row_pitch, slice_pitch;
    int size[3], address_mode[3], kind, channels, channel_bytes, is_linear, is_normalised, is_srgb;
    float border[4];
} *hipTextureObject_t, *hipSurfaceObject_t;

typedef struct hipKernelNodeParams {
    dim3 blockDim;
    void **extra;
    void *func;
    dim3 gridDim;
    void **kernelParams;
    unsigned sharedMemBytes;
} hipKernelNodeParams;
typedef struct hipMemsetParams {
    void *dst;
    unsigned elementSize;
    size_t height, pitch;
    unsigned value;
    size_t width;
} hipMemsetParams;
typedef struct hipHostNodeParams {
    hipHostFn_t fn;
    void *userData;
} hipHostNodeParams;
