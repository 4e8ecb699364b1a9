/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include "../vector_types.h"

#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)
#define hipCpuDeviceId (-1)
#define hipInvalidDeviceId (-2)
#define hipStreamDefault 0
#define hipStreamNonBlocking 1
#define hipEventDefault 0
#define hipEventBlockingSync 1
#define hipEventDisableTiming 2
#define hipEventRecordDefault 0
#define hipEventRecordExternal 1
#define hipEventWaitDefault 0
#define hipEventWaitExternal 1
#define hipHostAllocDefault 0
#define hipHostAllocPortable 1
#define hipHostAllocMapped 2
#define hipHostAllocWriteCombined 4
#define hipHostRegisterDefault 0
#define hipHostRegisterPortable 1
#define hipHostRegisterMapped 2
#define hipMemAttachGlobal 1
#define hipMemAttachHost 2
#define hipMemAttachSingle 4
#define hipArrayDefault 0
#define hipArrayLayered 1
#define hipArraySurfaceLoadStore 2
#define hipDeviceScheduleAuto 0
#define hipDeviceScheduleSpin 1
#define hipDeviceScheduleYield 2
#define hipDeviceScheduleBlockingSync 4
#define hipDeviceScheduleMask 7
#define hipDeviceMapHost 8
#define hipDeviceLmemResizeToMax 16
#define hipOccupancyDefault 0
#define hipOccupancyDisableCachingOverride 1
#define hipHostMallocDefault 0
#define hipHostMallocPortable 1
#define hipHostMallocMapped 2
#define hipHostMallocWriteCombined 4
#define hipHostMallocCoherent 0x40000000
#define hipHostMallocNonCoherent 0x80000000
#define HIP_LAUNCH_PARAM_BUFFER_POINTER ((void *)1)
#define HIP_LAUNCH_PARAM_BUFFER_SIZE ((void *)2)
#define HIP_LAUNCH_PARAM_END ((void *)3)
#define hipArrayCubemap 4
#define hipArrayTextureGather 8
#define hipEventInterprocess 4
#define hipIpcMemLazyEnablePeerAccess 1
#define HIP_IPC_HANDLE_SIZE 64

typedef enum hipError_t {
    hipSuccess = 0,
    hipErrorInvalidValue = 1,
    hipErrorOutOfMemory = 2,
    hipErrorMemoryAllocation = 2,
    hipErrorNotInitialized = 3,
    hipErrorInitializationError = 3,
    hipErrorDeinitialized = 4,
    hipErrorInvalidConfiguration = 9,
    hipErrorInvalidPitchValue = 12,
    hipErrorInvalidSymbol = 13,
    hipErrorInvalidDevicePointer = 17,
    hipErrorInvalidTexture = 18,
    hipErrorInvalidChannelDescriptor = 20,
    hipErrorInvalidMemcpyDirection = 21,
    hipErrorInsufficientDriver = 35,
    hipErrorMissingConfiguration = 52,
    hipErrorInvalidDeviceFunction = 98,
    hipErrorNoDevice = 100,
    hipErrorInvalidDevice = 101,
    hipErrorInvalidImage = 200,
    hipErrorInvalidContext = 201,
    hipErrorNoBinaryForGpu = 209,
    hipErrorECCNotCorrectable = 214,
    hipErrorUnsupportedLimit = 215,
    hipErrorPeerAccessUnsupported = 217,
    hipErrorInvalidSource = 300,
    hipErrorFileNotFound = 301,
    hipErrorSharedObjectInitFailed = 303,
    hipErrorOperatingSystem = 304,
    hipErrorInvalidHandle = 400,
    hipErrorInvalidResourceHandle = 400,
    hipErrorIllegalState = 401,
    hipErrorNotFound = 500,
    hipErrorNotReady = 600,
    hipErrorIllegalAddress = 700,
    hipErrorLaunchOutOfResources = 701,
    hipErrorLaunchTimeOut = 702,
    hipErrorPeerAccessAlreadyEnabled = 704,
    hipErrorPeerAccessNotEnabled = 705,
    hipErrorSetOnActiveProcess = 708,
    hipErrorContextIsDestroyed = 709,
    hipErrorAssert = 710,
    hipErrorHostMemoryAlreadyRegistered = 712,
    hipErrorHostMemoryNotRegistered = 713,
    hipErrorLaunchFailure = 719,
    hipErrorCooperativeLaunchTooLarge = 720,
    hipErrorNotSupported = 801,
    hipErrorStreamCaptureUnsupported = 900,
    hipErrorStreamCaptureInvalidated = 901,
    hipErrorStreamCaptureMerge = 902,
    hipErrorStreamCaptureUnmatched = 903,
    hipErrorStreamCaptureUnjoined = 904,
    hipErrorStreamCaptureIsolation = 905,
    hipErrorStreamCaptureImplicit = 906,
    hipErrorCapturedEvent = 907,
    hipErrorStreamCaptureWrongThread = 908,
    hipErrorGraphExecUpdateFailure = 910,
    hipErrorUnknown = 999,
} hipError_t;
typedef enum hipDeviceAttribute_t {
    hipDeviceAttributeMaxThreadsPerBlock = 1,
    hipDeviceAttributeMaxBlockDimX = 2,
    hipDeviceAttributeMaxBlockDimY = 3,
    hipDeviceAttributeMaxBlockDimZ = 4,
    hipDeviceAttributeMaxGridDimX = 5,
    hipDeviceAttributeMaxGridDimY = 6,
    hipDeviceAttributeMaxGridDimZ = 7,
    hipDeviceAttributeMaxSharedMemoryPerBlock = 8,
    hipDeviceAttributeTotalConstantMemory = 9,
    hipDeviceAttributeWarpSize = 10,
    hipDeviceAttributeMaxPitch = 11,
    hipDeviceAttributeMaxRegistersPerBlock = 12,
    hipDeviceAttributeClockRate = 13,
    hipDeviceAttributeTextureAlignment = 14,
    hipDeviceAttributeMultiprocessorCount = 16,
    hipDeviceAttributeKernelExecTimeout = 17,
    hipDeviceAttributeIntegrated = 18,
    hipDeviceAttributeCanMapHostMemory = 19,
    hipDeviceAttributeComputeMode = 20,
    hipDeviceAttributeMaxTexture1DWidth = 21,
    hipDeviceAttributeMaxTexture2DWidth = 22,
    hipDeviceAttributeMaxTexture2DHeight = 23,
    hipDeviceAttributeMaxTexture3DWidth = 24,
    hipDeviceAttributeMaxTexture3DHeight = 25,
    hipDeviceAttributeMaxTexture3DDepth = 26,
    hipDeviceAttributeSurfaceAlignment = 30,
    hipDeviceAttributeConcurrentKernels = 31,
    hipDeviceAttributeEccEnabled = 32,
    hipDeviceAttributePciBusId = 33,
    hipDeviceAttributePciDeviceId = 34,
    hipDeviceAttributeTccDriver = 35,
    hipDeviceAttributeMemoryClockRate = 36,
    hipDeviceAttributeMemoryBusWidth = 37,
    hipDeviceAttributeL2CacheSize = 38,
    hipDeviceAttributeMaxThreadsPerMultiProcessor = 39,
    hipDeviceAttributeAsyncEngineCount = 40,
    hipDeviceAttributeUnifiedAddressing = 41,
    hipDeviceAttributePciDomainID = 50,
    hipDeviceAttributeTexturePitchAlignment = 51,
    hipDeviceAttributeComputeCapabilityMajor = 75,
    hipDeviceAttributeComputeCapabilityMinor = 76,
    hipDeviceAttributeStreamPrioritiesSupported = 78,
    hipDeviceAttributeGlobalL1CacheSupported = 79,
    hipDeviceAttributeLocalL1CacheSupported = 80,
    hipDeviceAttributeMaxSharedMemoryPerMultiprocessor = 81,
    hipDeviceAttributeMaxRegistersPerMultiprocessor = 82,
    hipDeviceAttributeManagedMemory = 83,
    hipDeviceAttributeIsMultiGpuBoard = 84,
    hipDeviceAttributeMultiGpuBoardGroupID = 85,
    hipDeviceAttributeHostNativeAtomicSupported = 86,
    hipDeviceAttributeSingleToDoublePrecisionPerfRatio = 87,
    hipDeviceAttributePageableMemoryAccess = 88,
    hipDeviceAttributeConcurrentManagedAccess = 89,
    hipDeviceAttributeComputePreemptionSupported = 90,
    hipDeviceAttributeCanUseHostPointerForRegisteredMem = 91,
    hipDeviceAttributeCooperativeLaunch = 95,
    hipDeviceAttributeCooperativeMultiDeviceLaunch = 96,
    hipDeviceAttributeSharedMemPerBlockOptin = 97,
    hipDeviceAttributeHostRegisterSupported = 99,
    hipDeviceAttributePageableMemoryAccessUsesHostPageTables = 100,
    hipDeviceAttributeDirectManagedMemAccessFromHost = 101,
    hipDeviceAttributeMaxBlocksPerMultiProcessor = 106,
    hipDeviceAttributeReservedSharedMemPerBlock = 111,
    hipDeviceAttributeMemoryPoolsSupported = 115,
    hipDeviceAttributeMemoryPoolSupportedHandleTypes = 119,
} hipDeviceAttribute_t;
typedef enum hipJitOption {
    hipJitOptionMaxRegisters = 0,
    hipJitOptionThreadsPerBlock = 1,
    hipJitOptionWallTime = 2,
    hipJitOptionInfoLogBuffer = 3,
    hipJitOptionInfoLogBufferSizeBytes = 4,
    hipJitOptionErrorLogBuffer = 5,
    hipJitOptionErrorLogBufferSizeBytes = 6,
    hipJitOptionOptimizationLevel = 7,
} hipJitOption;
typedef enum hipMemcpyKind {
    hipMemcpyHostToHost = 0,
    hipMemcpyHostToDevice = 1,
    hipMemcpyDeviceToHost = 2,
    hipMemcpyDeviceToDevice = 3,
    hipMemcpyDefault = 4,
} hipMemcpyKind;
typedef enum hipMemoryType {
    hipMemoryTypeUnregistered = 0,
    hipMemoryTypeHost = 1,
    hipMemoryTypeDevice = 2,
    hipMemoryTypeManaged = 3,
} hipMemoryType;
typedef enum hipComputeMode {
    hipComputeModeDefault = 0,
    hipComputeModeExclusive = 1,
    hipComputeModeProhibited = 2,
    hipComputeModeExclusiveProcess = 3,
} hipComputeMode;
typedef enum hipLimit_t {
    hipLimitStackSize = 0,
    hipLimitPrintfFifoSize = 1,
    hipLimitMallocHeapSize = 2,
} hipLimit_t;
typedef enum hipFuncCache_t {
    hipFuncCachePreferNone = 0,
    hipFuncCachePreferShared = 1,
    hipFuncCachePreferL1 = 2,
    hipFuncCachePreferEqual = 3,
} hipFuncCache_t;
typedef enum hipSharedMemConfig {
    hipSharedMemBankSizeDefault = 0,
    hipSharedMemBankSizeFourByte = 1,
    hipSharedMemBankSizeEightByte = 2,
} hipSharedMemConfig;
typedef enum hipFuncAttribute {
    hipFuncAttributeMaxDynamicSharedMemorySize = 8,
    hipFuncAttributePreferredSharedMemoryCarveout = 9,
} hipFuncAttribute;
typedef enum hipMemoryAdvise {
    hipMemAdviseSetReadMostly = 1,
    hipMemAdviseUnsetReadMostly = 2,
    hipMemAdviseSetPreferredLocation = 3,
    hipMemAdviseUnsetPreferredLocation = 4,
    hipMemAdviseSetAccessedBy = 5,
    hipMemAdviseUnsetAccessedBy = 6,
    hipMemAdviseSetCoarseGrain = 100,
    hipMemAdviseUnsetCoarseGrain = 101,
} hipMemoryAdvise;
typedef enum hipMemPoolAttr {
    hipMemPoolReuseFollowEventDependencies = 1,
    hipMemPoolReuseAllowOpportunistic = 2,
    hipMemPoolReuseAllowInternalDependencies = 3,
    hipMemPoolAttrReleaseThreshold = 4,
    hipMemPoolAttrReservedMemCurrent = 5,
    hipMemPoolAttrReservedMemHigh = 6,
    hipMemPoolAttrUsedMemCurrent = 7,
    hipMemPoolAttrUsedMemHigh = 8,
} hipMemPoolAttr;
typedef enum hipMemAllocationType {
    hipMemAllocationTypeInvalid = 0,
    hipMemAllocationTypePinned = 1,
} hipMemAllocationType;
typedef enum hipMemAllocationHandleType {
    hipMemHandleTypeNone = 0,
    hipMemHandleTypePosixFileDescriptor = 1,
} hipMemAllocationHandleType;
typedef enum hipMemLocationType {
    hipMemLocationTypeInvalid = 0,
    hipMemLocationTypeDevice = 1,
    hipMemLocationTypeHost = 2,
    hipMemLocationTypeHostNuma = 3,
    hipMemLocationTypeHostNumaCurrent = 4,
} hipMemLocationType;
typedef enum hipMemAccessFlags {
    hipMemAccessFlagsProtNone = 0,
    hipMemAccessFlagsProtRead = 1,
    hipMemAccessFlagsProtReadWrite = 3,
} hipMemAccessFlags;
typedef enum hipStreamCaptureMode {
    hipStreamCaptureModeGlobal = 0,
    hipStreamCaptureModeThreadLocal = 1,
    hipStreamCaptureModeRelaxed = 2,
} hipStreamCaptureMode;
typedef enum hipStreamCaptureStatus {
    hipStreamCaptureStatusNone = 0,
    hipStreamCaptureStatusActive = 1,
    hipStreamCaptureStatusInvalidated = 2,
} hipStreamCaptureStatus;
typedef enum hipStreamUpdateCaptureDependenciesFlags {
    hipStreamAddCaptureDependencies = 0,
    hipStreamSetCaptureDependencies = 1,
} hipStreamUpdateCaptureDependenciesFlags;
typedef enum hipGraphNodeType {
    hipGraphNodeTypeKernel = 0,
    hipGraphNodeTypeMemcpy = 1,
    hipGraphNodeTypeMemset = 2,
    hipGraphNodeTypeHost = 3,
    hipGraphNodeTypeGraph = 4,
    hipGraphNodeTypeEmpty = 5,
    hipGraphNodeTypeWaitEvent = 6,
    hipGraphNodeTypeEventRecord = 7,
    hipGraphNodeTypeExtSemaphoreSignal = 8,
    hipGraphNodeTypeExtSemaphoreWait = 9,
    hipGraphNodeTypeMemAlloc = 10,
    hipGraphNodeTypeMemFree = 11,
} hipGraphNodeType;
typedef enum hipGraphInstantiateFlags {
    hipGraphInstantiateFlagAutoFreeOnLaunch = 1,
    hipGraphInstantiateFlagUpload = 2,
    hipGraphInstantiateFlagDeviceLaunch = 4,
    hipGraphInstantiateFlagUseNodePriority = 8,
} hipGraphInstantiateFlags;
typedef enum hipGraphExecUpdateResult {
    hipGraphExecUpdateSuccess = 0,
    hipGraphExecUpdateError = 1,
    hipGraphExecUpdateErrorTopologyChanged = 2,
    hipGraphExecUpdateErrorNodeTypeChanged = 3,
    hipGraphExecUpdateErrorFunctionChanged = 4,
    hipGraphExecUpdateErrorParametersChanged = 5,
    hipGraphExecUpdateErrorNotSupported = 6,
    hipGraphExecUpdateErrorUnsupportedFunctionChange = 7,
} hipGraphExecUpdateResult;
typedef enum hipChannelFormatKind {
    hipChannelFormatKindSigned = 0,
    hipChannelFormatKindUnsigned = 1,
    hipChannelFormatKindFloat = 2,
    hipChannelFormatKindNone = 3,
} hipChannelFormatKind;
typedef enum hipResourceType {
    hipResourceTypeArray = 0,
    hipResourceTypeMipmappedArray = 1,
    hipResourceTypeLinear = 2,
    hipResourceTypePitch2D = 3,
} hipResourceType;
typedef enum hipTextureAddressMode {
    hipAddressModeWrap = 0,
    hipAddressModeClamp = 1,
    hipAddressModeMirror = 2,
    hipAddressModeBorder = 3,
} hipTextureAddressMode;
typedef enum hipTextureFilterMode {
    hipFilterModePoint = 0,
    hipFilterModeLinear = 1,
} hipTextureFilterMode;
typedef enum hipTextureReadMode {
    hipReadModeElementType = 0,
    hipReadModeNormalizedFloat = 1,
} hipTextureReadMode;
typedef enum hipGraphMemAttributeType {
    hipGraphMemAttrUsedMemCurrent = 0,
    hipGraphMemAttrUsedMemHigh = 1,
    hipGraphMemAttrReservedMemCurrent = 2,
    hipGraphMemAttrReservedMemHigh = 3,
} hipGraphMemAttributeType;
typedef enum hipGraphDebugDotFlags {
    hipGraphDebugDotFlagsVerbose = 1,
    hipGraphDebugDotFlagsKernelNodeParams = 4,
    hipGraphDebugDotFlagsMemcpyNodeParams = 8,
    hipGraphDebugDotFlagsMemsetNodeParams = 16,
    hipGraphDebugDotFlagsHostNodeParams = 32,
    hipGraphDebugDotFlagsEventNodeParams = 64,
    hipGraphDebugDotFlagsKernelNodeAttributes = 512,
    hipGraphDebugDotFlagsHandles = 1024,
} hipGraphDebugDotFlags;
typedef enum hipDeviceP2PAttr {
    hipDevP2PAttrPerformanceRank = 1,
    hipDevP2PAttrAccessSupported = 2,
    hipDevP2PAttrNativeAtomicSupported = 3,
    hipDevP2PAttrHipArrayAccessSupported = 4,
} hipDeviceP2PAttr;
typedef enum hipSurfaceBoundaryMode {
    hipBoundaryModeZero = 0,
    hipBoundaryModeTrap = 1,
    hipBoundaryModeClamp = 2,
} hipSurfaceBoundaryMode;
typedef enum hipAccessProperty {
    hipAccessPropertyNormal = 0,
    hipAccessPropertyStreaming = 1,
    hipAccessPropertyPersisting = 2,
} hipAccessProperty;
typedef enum hipSynchronizationPolicy {
    hipSyncPolicyAuto = 1,
    hipSyncPolicySpin = 2,
    hipSyncPolicyYield = 3,
    hipSyncPolicyBlockingSync = 4,
} hipSynchronizationPolicy;
typedef enum hipLaunchMemSyncDomain {
    hipLaunchMemSyncDomainDefault = 0,
    hipLaunchMemSyncDomainRemote = 1,
} hipLaunchMemSyncDomain;
typedef enum hipLaunchAttributeID {
    hipLaunchAttributeIgnore = 0,
    hipLaunchAttributeAccessPolicyWindow = 1,
    hipLaunchAttributeCooperative = 2,
    hipLaunchAttributeSynchronizationPolicy = 3,
    hipLaunchAttributeClusterDimension = 4,
    hipLaunchAttributeClusterSchedulingPolicyPreference = 5,
    hipLaunchAttributeProgrammaticStreamSerialization = 6,
    hipLaunchAttributePriority = 8,
    hipLaunchAttributeMemSyncDomainMap = 9,
    hipLaunchAttributeMemSyncDomain = 10,
    hipLaunchAttributePreferredSharedMemoryCarveout = 14,
} hipLaunchAttributeID;
typedef enum hipClusterSchedulingPolicy {
    hipClusterSchedulingPolicyDefault = 0,
    hipClusterSchedulingPolicySpread = 1,
    hipClusterSchedulingPolicyLoadBalancing = 2,
} hipClusterSchedulingPolicy;

typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipGraph *hipGraph_t;
typedef struct hipGraphNode *hipGraphNode_t;
typedef struct hipGraphExec *hipGraphExec_t;
typedef struct ihipMemPoolHandle_t *hipMemPool_t;
typedef struct hipArray *hipArray_t;
typedef const struct hipArray *hipArray_const_t;
typedef struct hipMipmappedArray *hipMipmappedArray_t;
typedef const struct hipMipmappedArray *hipMipmappedArray_const_t;
typedef const hipGraphNode_t *hipGraphNodeList_t;
typedef struct __hip_texture *hipTextureObject_t;
typedef struct __hip_surface *hipSurfaceObject_t;
typedef struct hipArray hipArray;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef void *hipDeviceptr_t;
typedef int hipDevice_t;
typedef void (*hipHostFn_t)(void *data);
typedef void (*hipStreamCallback_t)(hipStream_t stream, hipError_t status, void *data);
typedef size_t (*hipOccupancySharedBytesFn_t)(int threads, size_t data);

typedef struct hipUUID {
    char bytes[16];
} hipUUID;
typedef struct hipDeviceArch_t {
    unsigned hasGlobalInt32Atomics;
    unsigned hasGlobalFloatAtomicExch;
    unsigned hasSharedInt32Atomics;
    unsigned hasSharedFloatAtomicExch;
    unsigned hasFloatAtomicAdd;
    unsigned hasGlobalInt64Atomics;
    unsigned hasSharedInt64Atomics;
    unsigned hasDoubles;
    unsigned hasWarpVote;
    unsigned hasWarpBallot;
    unsigned hasWarpShuffle;
    unsigned hasFunnelShift;
    unsigned hasThreadFenceSystem;
    unsigned hasSyncThreadsExt;
    unsigned hasSurfaceFuncs;
    unsigned has3dGrid;
    unsigned hasDynamicParallelism;
} hipDeviceArch_t;
typedef struct hipDeviceProp_t {
    char name[256];
    hipUUID uuid;
    char luid[8];
    unsigned luidDeviceNodeMask;
    size_t totalGlobalMem;
    size_t sharedMemPerBlock;
    int regsPerBlock;
    int warpSize;
    size_t memPitch;
    int maxThreadsPerBlock;
    int maxThreadsDim[3];
    int maxGridSize[3];
    int clockRate;
    size_t totalConstMem;
    int major;
    int minor;
    size_t textureAlignment;
    size_t texturePitchAlignment;
    int deviceOverlap;
    int multiProcessorCount;
    int kernelExecTimeoutEnabled;
    int integrated;
    int canMapHostMemory;
    int computeMode;
    int maxTexture1D;
    int maxTexture1DMipmap;
    int maxTexture1DLinear;
    int maxTexture2D[2];
    int maxTexture2DMipmap[2];
    int maxTexture2DLinear[3];
    int maxTexture2DGather[2];
    int maxTexture3D[3];
    int maxTexture3DAlt[3];
    int maxTextureCubemap;
    int maxTexture1DLayered[2];
    int maxTexture2DLayered[3];
    int maxTextureCubemapLayered[2];
    int maxSurface1D;
    int maxSurface2D[2];
    int maxSurface3D[3];
    int maxSurface1DLayered[2];
    int maxSurface2DLayered[3];
    int maxSurfaceCubemap;
    int maxSurfaceCubemapLayered[2];
    size_t surfaceAlignment;
    int concurrentKernels;
    int ECCEnabled;
    int pciBusID;
    int pciDeviceID;
    int pciDomainID;
    int tccDriver;
    int asyncEngineCount;
    int unifiedAddressing;
    int memoryClockRate;
    int memoryBusWidth;
    int l2CacheSize;
    int persistingL2CacheMaxSize;
    int maxThreadsPerMultiProcessor;
    int streamPrioritiesSupported;
    int globalL1CacheSupported;
    int localL1CacheSupported;
    size_t sharedMemPerMultiprocessor;
    int regsPerMultiprocessor;
    int managedMemory;
    int isMultiGpuBoard;
    int multiGpuBoardGroupID;
    int hostNativeAtomicSupported;
    int singleToDoublePrecisionPerfRatio;
    int pageableMemoryAccess;
    int concurrentManagedAccess;
    int computePreemptionSupported;
    int canUseHostPointerForRegisteredMem;
    int cooperativeLaunch;
    int cooperativeMultiDeviceLaunch;
    size_t sharedMemPerBlockOptin;
    int pageableMemoryAccessUsesHostPageTables;
    int directManagedMemAccessFromHost;
    int maxBlocksPerMultiProcessor;
    int accessPolicyMaxWindowSize;
    size_t reservedSharedMemPerBlock;
    int hostRegisterSupported;
    int hostRegisterReadOnlySupported;
    int timelineSemaphoreInteropSupported;
    int memoryPoolsSupported;
    int gpuDirectRDMASupported;
    unsigned gpuDirectRDMAFlushWritesOptions;
    int gpuDirectRDMAWritesOrdering;
    unsigned memoryPoolSupportedHandleTypes;
    int ipcEventSupported;
    int clusterLaunch;
    int unifiedFunctionPointers;
    char gcnArchName[256];
    size_t maxSharedMemoryPerMultiProcessor;
    int clockInstructionRate;
    hipDeviceArch_t arch;
    int isLargeBar;
    int asicRevision;
    int reserved[63];
} hipDeviceProp_t;
typedef struct hipFuncAttributes {
    size_t sharedSizeBytes;
    size_t constSizeBytes;
    size_t localSizeBytes;
    int maxThreadsPerBlock;
    int numRegs;
    int ptxVersion;
    int binaryVersion;
    int cacheModeCA;
    int maxDynamicSharedSizeBytes;
    int preferredShmemCarveout;
    int reserved[16];
} hipFuncAttributes;
typedef struct hipPointerAttribute_t {
    hipMemoryType type;
    int device;
    void *devicePointer;
    void *hostPointer;
    int isManaged;
    unsigned allocationFlags;
} hipPointerAttribute_t;
typedef struct hipExtent {
    size_t width;
    size_t height;
    size_t depth;
} hipExtent;
typedef struct hipPos {
    size_t x;
    size_t y;
    size_t z;
} hipPos;
typedef struct hipPitchedPtr {
    void *ptr;
    size_t pitch;
    size_t xsize;
    size_t ysize;
} hipPitchedPtr;
typedef struct hipChannelFormatDesc {
    int x;
    int y;
    int z;
    int w;
    hipChannelFormatKind f;
} hipChannelFormatDesc;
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
typedef struct __hipArrayResource {
    hipArray_t array;
} __hipArrayResource;
typedef struct __hipMipmapResource {
    hipMipmappedArray_t mipmap;
} __hipMipmapResource;
typedef struct __hipLinearResource {
    void *devPtr;
    hipChannelFormatDesc desc;
    size_t sizeInBytes;
} __hipLinearResource;
typedef struct __hipPitchedResource {
    void *devPtr;
    hipChannelFormatDesc desc;
    size_t width;
    size_t height;
    size_t pitchInBytes;
} __hipPitchedResource;
typedef union __hipResource {
    __hipArrayResource array;
    __hipMipmapResource mipmap;
    __hipLinearResource linear;
    __hipPitchedResource pitch2D;
} __hipResource;
typedef struct hipResourceDesc {
    hipResourceType resType;
    __hipResource res;
} hipResourceDesc;
typedef struct hipTextureDesc {
    hipTextureAddressMode addressMode[3];
    hipTextureFilterMode filterMode;
    hipTextureReadMode readMode;
    int sRGB;
    float borderColor[4];
    int normalizedCoords;
    unsigned maxAnisotropy;
    hipTextureFilterMode mipmapFilterMode;
    float mipmapLevelBias;
    float minMipmapLevelClamp;
    float maxMipmapLevelClamp;
} hipTextureDesc;
typedef struct hipMemLocation {
    hipMemLocationType type;
    int id;
} hipMemLocation;
typedef struct hipMemAccessDesc {
    hipMemLocation location;
    hipMemAccessFlags flags;
} hipMemAccessDesc;
typedef struct hipMemPoolProps {
    hipMemAllocationType allocType;
    hipMemAllocationHandleType handleTypes;
    hipMemLocation location;
    void *win32SecurityAttributes;
    unsigned char reserved[64];
} hipMemPoolProps;
typedef struct hipMemAllocNodeParams {
    hipMemPoolProps poolProps;
    const hipMemAccessDesc *accessDescs;
    size_t accessDescCount;
    size_t bytesize;
    void *dptr;
} hipMemAllocNodeParams;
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
    size_t height;
    size_t pitch;
    unsigned value;
    size_t width;
} hipMemsetParams;
typedef struct hipHostNodeParams {
    hipHostFn_t fn;
    void *userData;
} hipHostNodeParams;
typedef struct hipIpcMemHandle_t {
    char reserved[64];
} hipIpcMemHandle_t;
typedef struct hipIpcEventHandle_t {
    char reserved[64];
} hipIpcEventHandle_t;
typedef struct hipAccessPolicyWindow {
    void *base_ptr;
    size_t num_bytes;
    float hitRatio;
    hipAccessProperty hitProp;
    hipAccessProperty missProp;
} hipAccessPolicyWindow;
typedef struct __hipClusterDimensions {
    unsigned x;
    unsigned y;
    unsigned z;
} __hipClusterDimensions;
typedef struct hipLaunchMemSyncDomainMap {
    unsigned char default_;
    unsigned char remote;
} hipLaunchMemSyncDomainMap;
typedef union hipLaunchAttributeValue {
    char pad[64];
    hipAccessPolicyWindow accessPolicyWindow;
    int cooperative;
    hipSynchronizationPolicy syncPolicy;
    __hipClusterDimensions clusterDim;
    hipClusterSchedulingPolicy clusterSchedulingPolicyPreference;
    int programmaticStreamSerializationAllowed;
    int priority;
    hipLaunchMemSyncDomainMap memSyncDomainMap;
    hipLaunchMemSyncDomain memSyncDomain;
    unsigned sharedMemCarveout;
} hipLaunchAttributeValue;
typedef struct hipLaunchAttribute {
    hipLaunchAttributeID id;
    hipLaunchAttributeValue val;
} hipLaunchAttribute;
typedef struct hipLaunchConfig_t {
    dim3 gridDim;
    dim3 blockDim;
    size_t dynamicSmemBytes;
    hipStream_t stream;
    hipLaunchAttribute *attrs;
    unsigned numAttrs;
} hipLaunchConfig_t;

#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
#define KEEL_PER_THREAD(symbol) __asm__(#symbol)
#else
#define KEEL_PER_THREAD(symbol)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Devices */
hipError_t hipGetDeviceCount(int *count);
hipError_t hipGetDevice(int *device);
hipError_t hipSetDevice(int device);
hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device);
hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device);
hipError_t hipDeviceGetPCIBusId(char *text, int capacity, int device);
hipError_t hipInit(unsigned flags);
hipError_t hipDeviceGet(hipDevice_t *device, int ordinal);
hipError_t hipDeviceGetName(char *name, int capacity, hipDevice_t device);
hipError_t hipDeviceTotalMem(size_t *bytes, hipDevice_t device);
hipError_t hipRuntimeGetVersion(int *version);
hipError_t hipDriverGetVersion(int *version);
hipError_t hipDeviceSynchronize(void);
hipError_t hipDeviceReset(void);
hipError_t hipSetDeviceFlags(unsigned flags);
hipError_t hipGetDeviceFlags(unsigned *flags);
hipError_t hipDeviceSetCacheConfig(hipFuncCache_t config);
hipError_t hipDeviceGetCacheConfig(hipFuncCache_t *config);
hipError_t hipDeviceSetSharedMemConfig(hipSharedMemConfig config);
hipError_t hipDeviceGetSharedMemConfig(hipSharedMemConfig *config);
hipError_t hipDeviceSetLimit(hipLimit_t limit, size_t value);
hipError_t hipDeviceGetLimit(size_t *value, hipLimit_t limit);
hipError_t hipDeviceCanAccessPeer(int *answer, int device, int peer);
hipError_t hipDeviceEnablePeerAccess(int peer, unsigned flags);
hipError_t hipDeviceDisablePeerAccess(int peer);
hipError_t hipDeviceGetStreamPriorityRange(int *least, int *greatest);
hipError_t hipProfilerStart(void);
hipError_t hipProfilerStop(void);
hipError_t hipDeviceGetByPCIBusId(int *device, const char *address);
hipError_t hipChooseDevice(int *device, const hipDeviceProp_t *wanted);
hipError_t hipDeviceGetP2PAttribute(int *value, hipDeviceP2PAttr attribute, int from, int to);

/* Errors */
hipError_t hipGetLastError(void);
hipError_t hipPeekAtLastError(void);
const char *hipGetErrorName(hipError_t error);
const char *hipGetErrorString(hipError_t error);

/* Memory */
hipError_t hipMalloc(void **pointer, size_t size);
hipError_t hipMallocPitch(void **pointer, size_t *pitch, size_t width, size_t height);
hipError_t hipMalloc3D(hipPitchedPtr *volume, hipExtent extent);
hipError_t hipMallocManaged(void **pointer, size_t size, unsigned flags KEEL_DEFAULT(hipMemAttachGlobal));
hipError_t hipMallocHost(void **pointer, size_t size);
hipError_t hipHostAlloc(void **pointer, size_t size, unsigned flags KEEL_DEFAULT(0));
hipError_t hipHostMalloc(void **pointer, size_t size, unsigned flags KEEL_DEFAULT(0));
hipError_t hipFree(void *pointer);
hipError_t hipFreeHost(void *pointer);
hipError_t hipHostFree(void *pointer);
hipError_t hipHostRegister(void *pointer, size_t size, unsigned flags);
hipError_t hipHostUnregister(void *pointer);
hipError_t hipHostGetFlags(unsigned *flags, void *pointer);
hipError_t hipHostGetDevicePointer(void **on_device, void *on_host, unsigned flags KEEL_DEFAULT(0));
hipError_t hipMemPrefetchAsync(const void *pointer, size_t size, int device, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemPrefetchAsync_spt);
hipError_t hipMemAdvise(const void *pointer, size_t size, hipMemoryAdvise advice, int device);
hipError_t hipStreamAttachMemAsync(hipStream_t stream, void *pointer, size_t size KEEL_DEFAULT(0), unsigned flags KEEL_DEFAULT(hipMemAttachSingle)) KEEL_PER_THREAD(hipStreamAttachMemAsync_spt);
hipError_t hipMemPrefetchAsync_v2(const void *pointer, size_t size, hipMemLocation target, unsigned flags, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemPrefetchAsync_v2_spt);
hipError_t hipMemAdvise_v2(const void *pointer, size_t size, hipMemoryAdvise advice, hipMemLocation location);
hipError_t hipMemGetInfo(size_t *free, size_t *total);
hipError_t hipMemGetAddressRange(void **start, size_t *size, void *pointer);
hipError_t hipPointerGetAttributes(hipPointerAttribute_t *attributes, const void *pointer);

/* Between processes */
hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t *handle, void *pointer);
hipError_t hipIpcOpenMemHandle(void **pointer, hipIpcMemHandle_t handle, unsigned flags);
hipError_t hipIpcCloseMemHandle(void *pointer);
hipError_t hipIpcGetEventHandle(hipIpcEventHandle_t *handle, hipEvent_t event);
hipError_t hipIpcOpenEventHandle(hipEvent_t *event, hipIpcEventHandle_t handle);

/* Stream-ordered memory */
hipError_t hipMallocAsync(void **pointer, size_t size, hipStream_t stream) KEEL_PER_THREAD(hipMallocAsync_spt);
hipError_t hipMallocFromPoolAsync(void **pointer, size_t size, hipMemPool_t pool, hipStream_t stream) KEEL_PER_THREAD(hipMallocFromPoolAsync_spt);
hipError_t hipFreeAsync(void *pointer, hipStream_t stream) KEEL_PER_THREAD(hipFreeAsync_spt);
hipError_t hipDeviceGetDefaultMemPool(hipMemPool_t *pool, int device);
hipError_t hipDeviceGetMemPool(hipMemPool_t *pool, int device);
hipError_t hipDeviceSetMemPool(int device, hipMemPool_t pool);
hipError_t hipMemPoolCreate(hipMemPool_t *pool, const hipMemPoolProps *properties);
hipError_t hipMemPoolDestroy(hipMemPool_t pool);
hipError_t hipMemPoolTrimTo(hipMemPool_t pool, size_t kept_bytes);
hipError_t hipMemPoolGetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value);
hipError_t hipMemPoolSetAttribute(hipMemPool_t pool, hipMemPoolAttr attribute, void *value);
hipError_t hipMemPoolGetAccess(hipMemAccessFlags *flags, hipMemPool_t pool, hipMemLocation *location);
hipError_t hipMemPoolSetAccess(hipMemPool_t pool, const hipMemAccessDesc *list, size_t count);

/* Copies */
hipError_t hipMemcpy(void *to, const void *from, size_t size, hipMemcpyKind kind) KEEL_PER_THREAD(hipMemcpy_spt);
hipError_t hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemcpyAsync_spt);
hipError_t hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t stream) KEEL_PER_THREAD(hipMemcpyWithStream_spt);
hipError_t hipMemcpyHtoD(void *to, const void *from, size_t size) KEEL_PER_THREAD(hipMemcpyHtoD_spt);
hipError_t hipMemcpyDtoH(void *to, const void *from, size_t size) KEEL_PER_THREAD(hipMemcpyDtoH_spt);
hipError_t hipMemcpyDtoD(void *to, const void *from, size_t size) KEEL_PER_THREAD(hipMemcpyDtoD_spt);
hipError_t hipMemcpyHtoDAsync(void *to, const void *from, size_t size, hipStream_t stream) KEEL_PER_THREAD(hipMemcpyHtoDAsync_spt);
hipError_t hipMemcpyDtoHAsync(void *to, const void *from, size_t size, hipStream_t stream) KEEL_PER_THREAD(hipMemcpyDtoHAsync_spt);
hipError_t hipMemcpyDtoDAsync(void *to, const void *from, size_t size, hipStream_t stream) KEEL_PER_THREAD(hipMemcpyDtoDAsync_spt);
hipError_t hipMemcpyPeer(void *to, int to_device, const void *from, int from_device, size_t size) KEEL_PER_THREAD(hipMemcpyPeer_spt);
hipError_t hipMemcpyPeerAsync(void *to, int to_device, const void *from, int from_device, size_t size, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemcpyPeerAsync_spt);
hipError_t hipMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height, hipMemcpyKind kind) KEEL_PER_THREAD(hipMemcpy2D_spt);
hipError_t hipMemcpy2DAsync(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemcpy2DAsync_spt);
hipError_t hipMemcpy3D(const hipMemcpy3DParms *copy) KEEL_PER_THREAD(hipMemcpy3D_spt);
hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *copy, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemcpy3DAsync_spt);
hipError_t hipMemcpy2DToArray(hipArray_t to, size_t byte, size_t row, const void *from, size_t pitch, size_t width, size_t height, hipMemcpyKind kind) KEEL_PER_THREAD(hipMemcpy2DToArray_spt);
hipError_t hipMemcpy2DToArrayAsync(hipArray_t to, size_t byte, size_t row, const void *from, size_t pitch, size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemcpy2DToArrayAsync_spt);
hipError_t hipMemcpy2DFromArray(void *to, size_t pitch, hipArray_const_t from, size_t byte, size_t row, size_t width, size_t height, hipMemcpyKind kind) KEEL_PER_THREAD(hipMemcpy2DFromArray_spt);
hipError_t hipMemcpy2DFromArrayAsync(void *to, size_t pitch, hipArray_const_t from, size_t byte, size_t row, size_t width, size_t height, hipMemcpyKind kind, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemcpy2DFromArrayAsync_spt);
hipError_t hipMemcpy2DArrayToArray(hipArray_t to, size_t to_byte, size_t to_row, hipArray_const_t from, size_t from_byte, size_t from_row, size_t width, size_t height, hipMemcpyKind kind KEEL_DEFAULT(hipMemcpyDeviceToDevice)) KEEL_PER_THREAD(hipMemcpy2DArrayToArray_spt);
hipError_t hipMemcpyToArray(hipArray_t to, size_t byte, size_t row, const void *from, size_t size, hipMemcpyKind kind) KEEL_PER_THREAD(hipMemcpyToArray_spt);
hipError_t hipMemcpyFromArray(void *to, hipArray_const_t from, size_t byte, size_t row, size_t size, hipMemcpyKind kind) KEEL_PER_THREAD(hipMemcpyFromArray_spt);
hipError_t hipMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset KEEL_DEFAULT(0), hipMemcpyKind kind KEEL_DEFAULT(hipMemcpyHostToDevice)) KEEL_PER_THREAD(hipMemcpyToSymbol_spt);
hipError_t hipMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset, hipMemcpyKind kind, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemcpyToSymbolAsync_spt);
hipError_t hipMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset KEEL_DEFAULT(0), hipMemcpyKind kind KEEL_DEFAULT(hipMemcpyDeviceToHost)) KEEL_PER_THREAD(hipMemcpyFromSymbol_spt);
hipError_t hipMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemcpyFromSymbolAsync_spt);

/* Fills */
hipError_t hipMemset(void *to, int byte, size_t size) KEEL_PER_THREAD(hipMemset_spt);
hipError_t hipMemsetAsync(void *to, int byte, size_t size, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemsetAsync_spt);
hipError_t hipMemset2D(void *to, size_t pitch, int byte, size_t width, size_t height) KEEL_PER_THREAD(hipMemset2D_spt);
hipError_t hipMemset2DAsync(void *to, size_t pitch, int byte, size_t width, size_t height, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemset2DAsync_spt);
hipError_t hipMemset3D(hipPitchedPtr to, int byte, hipExtent extent) KEEL_PER_THREAD(hipMemset3D_spt);
hipError_t hipMemset3DAsync(hipPitchedPtr to, int byte, hipExtent extent, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemset3DAsync_spt);
hipError_t hipMemsetD8(void *to, unsigned char value, size_t count) KEEL_PER_THREAD(hipMemsetD8_spt);
hipError_t hipMemsetD16(void *to, unsigned short value, size_t count) KEEL_PER_THREAD(hipMemsetD16_spt);
hipError_t hipMemsetD32(void *to, int value, size_t count) KEEL_PER_THREAD(hipMemsetD32_spt);
hipError_t hipMemsetD8Async(void *to, unsigned char value, size_t count, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemsetD8Async_spt);
hipError_t hipMemsetD16Async(void *to, unsigned short value, size_t count, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemsetD16Async_spt);
hipError_t hipMemsetD32Async(void *to, int value, size_t count, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipMemsetD32Async_spt);

/* Streams */
hipError_t hipStreamCreate(hipStream_t *stream);
hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags);
hipError_t hipStreamCreateWithPriority(hipStream_t *stream, unsigned flags, int priority);
hipError_t hipStreamDestroy(hipStream_t stream);
hipError_t hipStreamGetFlags(hipStream_t stream, unsigned *flags) KEEL_PER_THREAD(hipStreamGetFlags_spt);
hipError_t hipStreamGetPriority(hipStream_t stream, int *priority) KEEL_PER_THREAD(hipStreamGetPriority_spt);
hipError_t hipStreamGetDevice(hipStream_t stream, int *device) KEEL_PER_THREAD(hipStreamGetDevice_spt);
hipError_t hipStreamSetAttribute(hipStream_t stream, hipLaunchAttributeID attribute, const hipLaunchAttributeValue *value) KEEL_PER_THREAD(hipStreamSetAttribute_spt);
hipError_t hipStreamGetAttribute(hipStream_t stream, hipLaunchAttributeID attribute, hipLaunchAttributeValue *value) KEEL_PER_THREAD(hipStreamGetAttribute_spt);
hipError_t hipStreamCopyAttributes(hipStream_t to, hipStream_t from) KEEL_PER_THREAD(hipStreamCopyAttributes_spt);
hipError_t hipStreamGetId(hipStream_t stream, unsigned long long *id) KEEL_PER_THREAD(hipStreamGetId_spt);
hipError_t hipStreamSynchronize(hipStream_t stream) KEEL_PER_THREAD(hipStreamSynchronize_spt);
hipError_t hipStreamQuery(hipStream_t stream) KEEL_PER_THREAD(hipStreamQuery_spt);
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipStreamWaitEvent_spt);
hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t callback, void *data, unsigned flags) KEEL_PER_THREAD(hipStreamAddCallback_spt);
hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void *data) KEEL_PER_THREAD(hipLaunchHostFunc_spt);

/* Events */
hipError_t hipEventCreate(hipEvent_t *event);
hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags);
hipError_t hipEventDestroy(hipEvent_t event);
hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipEventRecord_spt);
hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream KEEL_DEFAULT(0), unsigned flags KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipEventRecordWithFlags_spt);
hipError_t hipEventSynchronize(hipEvent_t event);
hipError_t hipEventQuery(hipEvent_t event);
hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t end);

/* Kernels and symbols */
hipError_t hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes KEEL_DEFAULT(0), hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipLaunchKernel_spt);
hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *kernel);
hipError_t hipLaunchCooperativeKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes KEEL_DEFAULT(0), hipStream_t stream KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipLaunchCooperativeKernel_spt);
hipError_t hipLaunchKernelExC(const hipLaunchConfig_t *configuration, const void *kernel, void **arguments) KEEL_PER_THREAD(hipLaunchKernelExC_spt);
hipError_t hipOccupancyAvailableDynamicSMemPerBlock(size_t *bytes, const void *kernel, int blocks, int threads);
hipError_t hipFuncSetAttribute(const void *kernel, hipFuncAttribute attribute, int value);
hipError_t hipFuncSetCacheConfig(const void *kernel, hipFuncCache_t config);
hipError_t hipFuncSetSharedMemConfig(const void *kernel, hipSharedMemConfig config);
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads, size_t shared_bytes);
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int *blocks, const void *kernel, int threads, size_t shared_bytes, unsigned flags);
hipError_t hipOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *kernel, size_t shared_bytes KEEL_DEFAULT(0), int limit KEEL_DEFAULT(0));
hipError_t hipOccupancyMaxPotentialBlockSizeVariableSMem(int *blocks, int *threads, const void *kernel, hipOccupancySharedBytesFn_t shared_bytes, size_t data, int limit);
hipError_t hipGetSymbolAddress(void **address, const void *symbol);
hipError_t hipGetSymbolSize(size_t *size, const void *symbol);

/* Modules */
hipError_t hipModuleLoad(hipModule_t *module, const char *path);
hipError_t hipModuleLoadData(hipModule_t *module, const void *image);
hipError_t hipModuleLoadDataEx(hipModule_t *module, const void *image, unsigned count, hipJitOption *options, void **values);
hipError_t hipModuleUnload(hipModule_t module);
hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *name);
hipError_t hipModuleGetGlobal(void **address, size_t *size, hipModule_t module, const char *name);
hipError_t hipModuleLaunchKernel(const void *kernel, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned x, unsigned y, unsigned z, unsigned shared_bytes, hipStream_t stream, void **arguments, void **extra) KEEL_PER_THREAD(hipModuleLaunchKernel_spt);
hipError_t hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, const void *kernel, int threads, size_t shared_bytes);
hipError_t hipModuleOccupancyMaxPotentialBlockSize(int *blocks, int *threads, const void *kernel, size_t shared_bytes KEEL_DEFAULT(0), int limit KEEL_DEFAULT(0));

/* Stream capture */
hipError_t hipStreamBeginCapture(hipStream_t stream, hipStreamCaptureMode mode) KEEL_PER_THREAD(hipStreamBeginCapture_spt);
hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph) KEEL_PER_THREAD(hipStreamEndCapture_spt);
hipError_t hipStreamIsCapturing(hipStream_t stream, hipStreamCaptureStatus *status) KEEL_PER_THREAD(hipStreamIsCapturing_spt);
hipError_t hipStreamGetCaptureInfo(hipStream_t stream, hipStreamCaptureStatus *status, unsigned long long *id) KEEL_PER_THREAD(hipStreamGetCaptureInfo_spt);
hipError_t hipStreamGetCaptureInfo_v2(hipStream_t stream, hipStreamCaptureStatus *status, unsigned long long *id KEEL_DEFAULT(0), hipGraph_t *graph KEEL_DEFAULT(0), hipGraphNodeList_t *dependencies KEEL_DEFAULT(0), size_t *count KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipStreamGetCaptureInfo_v2_spt);
hipError_t hipStreamUpdateCaptureDependencies(hipStream_t stream, hipGraphNode_t *nodes, size_t count, unsigned flags KEEL_DEFAULT(0)) KEEL_PER_THREAD(hipStreamUpdateCaptureDependencies_spt);
hipError_t hipThreadExchangeStreamCaptureMode(hipStreamCaptureMode *mode);

/* Graphs */
hipError_t hipGraphCreate(hipGraph_t *graph, unsigned flags);
hipError_t hipGraphDestroy(hipGraph_t graph);
hipError_t hipGraphClone(hipGraph_t *clone, hipGraph_t graph);
hipError_t hipGraphNodeFindInClone(hipGraphNode_t *node, hipGraphNode_t original, hipGraph_t clone);
hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count);
hipError_t hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t *nodes, size_t *count);
hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t *from, hipGraphNode_t *to, size_t *count);
hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to, size_t count);
hipError_t hipGraphRemoveDependencies(hipGraph_t graph, const hipGraphNode_t *from, const hipGraphNode_t *to, size_t count);
hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t *nodes, size_t *count);
hipError_t hipGraphNodeGetDependentNodes(hipGraphNode_t node, hipGraphNode_t *nodes, size_t *count);
hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType *kind);
hipError_t hipGraphDebugDotPrint(hipGraph_t graph, const char *path, unsigned flags);
hipError_t hipDeviceGetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void *value);
hipError_t hipDeviceSetGraphMemAttribute(int device, hipGraphMemAttributeType attribute, void *value);
hipError_t hipDeviceGraphMemTrim(int device);
hipError_t hipGraphDestroyNode(hipGraphNode_t node);

/* Nodes of graphs */
hipError_t hipGraphAddEmptyNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count);
hipError_t hipGraphAddKernelNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count, const hipKernelNodeParams *parameters);
hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t node, hipKernelNodeParams *parameters);
hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node, const hipKernelNodeParams *parameters);
hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, const hipKernelNodeParams *parameters);
hipError_t hipGraphAddMemcpyNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count, const hipMemcpy3DParms *parameters);
hipError_t hipGraphMemcpyNodeGetParams(hipGraphNode_t node, hipMemcpy3DParms *parameters);
hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t node, const hipMemcpy3DParms *parameters);
hipError_t hipGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, const hipMemcpy3DParms *parameters);
hipError_t hipGraphAddMemsetNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count, const hipMemsetParams *parameters);
hipError_t hipGraphMemsetNodeGetParams(hipGraphNode_t node, hipMemsetParams *parameters);
hipError_t hipGraphMemsetNodeSetParams(hipGraphNode_t node, const hipMemsetParams *parameters);
hipError_t hipGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, const hipMemsetParams *parameters);
hipError_t hipGraphAddHostNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count, const hipHostNodeParams *parameters);
hipError_t hipGraphHostNodeGetParams(hipGraphNode_t node, hipHostNodeParams *parameters);
hipError_t hipGraphHostNodeSetParams(hipGraphNode_t node, const hipHostNodeParams *parameters);
hipError_t hipGraphExecHostNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, const hipHostNodeParams *parameters);
hipError_t hipGraphAddEventRecordNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count, hipEvent_t event);
hipError_t hipGraphEventRecordNodeGetEvent(hipGraphNode_t node, hipEvent_t *event);
hipError_t hipGraphEventRecordNodeSetEvent(hipGraphNode_t node, hipEvent_t event);
hipError_t hipGraphExecEventRecordNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node, hipEvent_t event);
hipError_t hipGraphAddEventWaitNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count, hipEvent_t event);
hipError_t hipGraphEventWaitNodeGetEvent(hipGraphNode_t node, hipEvent_t *event);
hipError_t hipGraphEventWaitNodeSetEvent(hipGraphNode_t node, hipEvent_t event);
hipError_t hipGraphExecEventWaitNodeSetEvent(hipGraphExec_t executable, hipGraphNode_t node, hipEvent_t event);
hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count, void *to, const void *from, size_t size, hipMemcpyKind kind);
hipError_t hipGraphMemcpyNodeSetParams1D(hipGraphNode_t node, void *to, const void *from, size_t size, hipMemcpyKind kind);
hipError_t hipGraphExecMemcpyNodeSetParams1D(hipGraphExec_t executable, hipGraphNode_t node, void *to, const void *from, size_t size, hipMemcpyKind kind);
hipError_t hipGraphAddMemcpyNodeToSymbol(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count, const void *symbol, const void *from, size_t size, size_t offset, hipMemcpyKind kind);
hipError_t hipGraphAddMemcpyNodeFromSymbol(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count, void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind);
hipError_t hipGraphAddChildGraphNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count, hipGraph_t child);
hipError_t hipGraphChildGraphNodeGetGraph(hipGraphNode_t node, hipGraph_t *child);
hipError_t hipGraphExecChildGraphNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node, hipGraph_t child);
hipError_t hipGraphAddMemAllocNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count, hipMemAllocNodeParams *parameters);
hipError_t hipGraphMemAllocNodeGetParams(hipGraphNode_t node, hipMemAllocNodeParams *parameters);
hipError_t hipGraphAddMemFreeNode(hipGraphNode_t *node, hipGraph_t graph, const hipGraphNode_t *after, size_t count, void *pointer);
hipError_t hipGraphMemFreeNodeGetParams(hipGraphNode_t node, void *result);

/* Executable graphs */
hipError_t hipGraphInstantiate(hipGraphExec_t *executable, hipGraph_t graph, hipGraphNode_t *error_node KEEL_DEFAULT(0), char *log KEEL_DEFAULT(0), size_t log_bytes KEEL_DEFAULT(0));
hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t *executable, hipGraph_t graph, unsigned long long flags KEEL_DEFAULT(0));
hipError_t hipGraphExecDestroy(hipGraphExec_t executable);
hipError_t hipGraphExecGetFlags(hipGraphExec_t executable, unsigned long long *flags);
hipError_t hipGraphUpload(hipGraphExec_t executable, hipStream_t stream) KEEL_PER_THREAD(hipGraphUpload_spt);
hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) KEEL_PER_THREAD(hipGraphLaunch_spt);
hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t *error_node, hipGraphExecUpdateResult *result);
hipError_t hipGraphNodeSetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned is_enabled);
hipError_t hipGraphNodeGetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned *is_enabled);

/* Arrays, textures and surfaces */
hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind);
hipError_t hipMallocArray(hipArray_t *array, const hipChannelFormatDesc *format, size_t width, size_t height KEEL_DEFAULT(0), unsigned flags KEEL_DEFAULT(0));
hipError_t hipMalloc3DArray(hipArray_t *array, const hipChannelFormatDesc *format, hipExtent extent, unsigned flags KEEL_DEFAULT(0));
hipError_t hipMallocMipmappedArray(hipMipmappedArray_t *mipmap, const hipChannelFormatDesc *format, hipExtent extent, unsigned levels, unsigned flags KEEL_DEFAULT(0));
hipError_t hipGetMipmappedArrayLevel(hipArray_t *array, hipMipmappedArray_const_t mipmap, unsigned level);
hipError_t hipFreeMipmappedArray(hipMipmappedArray_t mipmap);
hipError_t hipFreeArray(hipArray_t array);
hipError_t hipArrayGetInfo(hipChannelFormatDesc *format, hipExtent *extent, unsigned *flags, hipArray_t array);
hipError_t hipGetChannelDesc(hipChannelFormatDesc *format, hipArray_const_t array);
hipError_t hipCreateTextureObject(hipTextureObject_t *texture, const hipResourceDesc *resource, const hipTextureDesc *description, const void *view);
hipError_t hipDestroyTextureObject(hipTextureObject_t texture);
hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc *resource, hipTextureObject_t texture);
hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc *description, hipTextureObject_t texture);
hipError_t hipCreateSurfaceObject(hipSurfaceObject_t *surface, const hipResourceDesc *resource);
hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surface);

#ifdef __cplusplus
}
#endif
#undef KEEL_PER_THREAD
