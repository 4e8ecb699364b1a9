/* Made by keel-headers from the API's table. Do not edit. */
// clang-format off
#pragma once

#include <stddef.h>

#include "../vector_types.h"

#define CU_STREAM_LEGACY ((CUstream)1)
#define CU_STREAM_PER_THREAD ((CUstream)2)
#define CU_DEVICE_CPU ((CUdevice)-1)
#define CU_DEVICE_INVALID ((CUdevice)-2)
#define CU_MEMHOSTALLOC_PORTABLE 1
#define CU_MEMHOSTALLOC_DEVICEMAP 2
#define CU_MEMHOSTALLOC_WRITECOMBINED 4
#define cuDeviceTotalMem cuDeviceTotalMem_v2
#define cuDevicePrimaryCtxRelease cuDevicePrimaryCtxRelease_v2
#define cuDevicePrimaryCtxReset cuDevicePrimaryCtxReset_v2
#define cuDevicePrimaryCtxSetFlags cuDevicePrimaryCtxSetFlags_v2
#define cuCtxPushCurrent cuCtxPushCurrent_v2
#define cuCtxPopCurrent cuCtxPopCurrent_v2
#define cuStreamDestroy cuStreamDestroy_v2
#define cuEventDestroy cuEventDestroy_v2
#define cuGetProcAddress cuGetProcAddress_v2
#define cuMemGetInfo cuMemGetInfo_v2
#define cuMemAlloc cuMemAlloc_v2
#define cuMemFree cuMemFree_v2
#define cuMemAllocHost cuMemAllocHost_v2
#define cuMemGetAddressRange cuMemGetAddressRange_v2
#define cuMemcpyHtoD cuMemcpyHtoD_v2
#define cuMemcpyDtoH cuMemcpyDtoH_v2
#define cuMemcpyDtoD cuMemcpyDtoD_v2
#define cuMemcpyHtoDAsync cuMemcpyHtoDAsync_v2
#define cuMemcpyDtoHAsync cuMemcpyDtoHAsync_v2
#define cuMemcpyDtoDAsync cuMemcpyDtoDAsync_v2
#define cuMemsetD8 cuMemsetD8_v2
#define cuMemsetD16 cuMemsetD16_v2
#define cuMemsetD32 cuMemsetD32_v2

typedef enum CUresult {
    CUDA_SUCCESS = 0,
    CUDA_ERROR_INVALID_VALUE = 1,
    CUDA_ERROR_OUT_OF_MEMORY = 2,
    CUDA_ERROR_NOT_INITIALIZED = 3,
    CUDA_ERROR_DEINITIALIZED = 4,
    CUDA_ERROR_PROFILER_DISABLED = 5,
    CUDA_ERROR_STUB_LIBRARY = 34,
    CUDA_ERROR_DEVICE_UNAVAILABLE = 46,
    CUDA_ERROR_NO_DEVICE = 100,
    CUDA_ERROR_INVALID_DEVICE = 101,
    CUDA_ERROR_INVALID_IMAGE = 200,
    CUDA_ERROR_INVALID_CONTEXT = 201,
    CUDA_ERROR_MAP_FAILED = 205,
    CUDA_ERROR_UNMAP_FAILED = 206,
    CUDA_ERROR_ARRAY_IS_MAPPED = 207,
    CUDA_ERROR_ALREADY_MAPPED = 208,
    CUDA_ERROR_NO_BINARY_FOR_GPU = 209,
    CUDA_ERROR_ALREADY_ACQUIRED = 210,
    CUDA_ERROR_NOT_MAPPED = 211,
    CUDA_ERROR_NOT_MAPPED_AS_ARRAY = 212,
    CUDA_ERROR_NOT_MAPPED_AS_POINTER = 213,
    CUDA_ERROR_ECC_UNCORRECTABLE = 214,
    CUDA_ERROR_UNSUPPORTED_LIMIT = 215,
    CUDA_ERROR_CONTEXT_ALREADY_IN_USE = 216,
    CUDA_ERROR_PEER_ACCESS_UNSUPPORTED = 217,
    CUDA_ERROR_INVALID_PTX = 218,
    CUDA_ERROR_INVALID_GRAPHICS_CONTEXT = 219,
    CUDA_ERROR_NVLINK_UNCORRECTABLE = 220,
    CUDA_ERROR_JIT_COMPILER_NOT_FOUND = 221,
    CUDA_ERROR_UNSUPPORTED_PTX_VERSION = 222,
    CUDA_ERROR_INVALID_SOURCE = 300,
    CUDA_ERROR_FILE_NOT_FOUND = 301,
    CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND = 302,
    CUDA_ERROR_SHARED_OBJECT_INIT_FAILED = 303,
    CUDA_ERROR_OPERATING_SYSTEM = 304,
    CUDA_ERROR_INVALID_HANDLE = 400,
    CUDA_ERROR_ILLEGAL_STATE = 401,
    CUDA_ERROR_NOT_FOUND = 500,
    CUDA_ERROR_NOT_READY = 600,
    CUDA_ERROR_ILLEGAL_ADDRESS = 700,
    CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES = 701,
    CUDA_ERROR_LAUNCH_TIMEOUT = 702,
    CUDA_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING = 703,
    CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED = 704,
    CUDA_ERROR_PEER_ACCESS_NOT_ENABLED = 705,
    CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE = 708,
    CUDA_ERROR_CONTEXT_IS_DESTROYED = 709,
    CUDA_ERROR_ASSERT = 710,
    CUDA_ERROR_TOO_MANY_PEERS = 711,
    CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED = 712,
    CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED = 713,
    CUDA_ERROR_HARDWARE_STACK_ERROR = 714,
    CUDA_ERROR_ILLEGAL_INSTRUCTION = 715,
    CUDA_ERROR_MISALIGNED_ADDRESS = 716,
    CUDA_ERROR_INVALID_ADDRESS_SPACE = 717,
    CUDA_ERROR_INVALID_PC = 718,
    CUDA_ERROR_LAUNCH_FAILED = 719,
    CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE = 720,
    CUDA_ERROR_NOT_PERMITTED = 800,
    CUDA_ERROR_NOT_SUPPORTED = 801,
    CUDA_ERROR_SYSTEM_NOT_READY = 802,
    CUDA_ERROR_SYSTEM_DRIVER_MISMATCH = 803,
    CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED = 900,
    CUDA_ERROR_STREAM_CAPTURE_INVALIDATED = 901,
    CUDA_ERROR_STREAM_CAPTURE_MERGE = 902,
    CUDA_ERROR_STREAM_CAPTURE_UNMATCHED = 903,
    CUDA_ERROR_STREAM_CAPTURE_UNJOINED = 904,
    CUDA_ERROR_STREAM_CAPTURE_ISOLATION = 905,
    CUDA_ERROR_STREAM_CAPTURE_IMPLICIT = 906,
    CUDA_ERROR_CAPTURED_EVENT = 907,
    CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD = 908,
    CUDA_ERROR_TIMEOUT = 909,
    CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE = 910,
    CUDA_ERROR_UNKNOWN = 999,
} CUresult;
typedef enum CUdevice_attribute {
    CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1,
    CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X = 2,
    CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y = 3,
    CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z = 4,
    CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X = 5,
    CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y = 6,
    CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z = 7,
    CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK = 8,
    CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY = 9,
    CU_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
    CU_DEVICE_ATTRIBUTE_MAX_PITCH = 11,
    CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK = 12,
    CU_DEVICE_ATTRIBUTE_CLOCK_RATE = 13,
    CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT = 14,
    CU_DEVICE_ATTRIBUTE_GPU_OVERLAP = 15,
    CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
    CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT = 17,
    CU_DEVICE_ATTRIBUTE_INTEGRATED = 18,
    CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY = 19,
    CU_DEVICE_ATTRIBUTE_COMPUTE_MODE = 20,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH = 21,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH = 22,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT = 23,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH = 24,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT = 25,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH = 26,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH = 27,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT = 28,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS = 29,
    CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT = 30,
    CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS = 31,
    CU_DEVICE_ATTRIBUTE_ECC_ENABLED = 32,
    CU_DEVICE_ATTRIBUTE_PCI_BUS_ID = 33,
    CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID = 34,
    CU_DEVICE_ATTRIBUTE_TCC_DRIVER = 35,
    CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE = 36,
    CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH = 37,
    CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE = 38,
    CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR = 39,
    CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT = 40,
    CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING = 41,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH = 42,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS = 43,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH = 45,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_HEIGHT = 46,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE = 47,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE = 48,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE = 49,
    CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID = 50,
    CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT = 51,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH = 52,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH = 53,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS = 54,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH = 55,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH = 56,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT = 57,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH = 58,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT = 59,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH = 60,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_WIDTH = 61,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_LAYERED_LAYERS = 62,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_WIDTH = 63,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT = 64,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_LAYERS = 65,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_WIDTH = 66,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_WIDTH = 67,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACECUBEMAP_LAYERED_LAYERS = 68,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH = 69,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_WIDTH = 70,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT = 71,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH = 72,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_WIDTH = 73,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT = 74,
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
    CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
    CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH = 77,
    CU_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED = 78,
    CU_DEVICE_ATTRIBUTE_GLOBAL_L1_CACHE_SUPPORTED = 79,
    CU_DEVICE_ATTRIBUTE_LOCAL_L1_CACHE_SUPPORTED = 80,
    CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR = 81,
    CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR = 82,
    CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY = 83,
    CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD = 84,
    CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD_GROUP_ID = 85,
    CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED = 86,
    CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO = 87,
    CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS = 88,
    CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS = 89,
    CU_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED = 90,
    CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM = 91,
    CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH = 95,
    CU_DEVICE_ATTRIBUTE_COOPERATIVE_MULTI_DEVICE_LAUNCH = 96,
    CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97,
    CU_DEVICE_ATTRIBUTE_CAN_FLUSH_REMOTE_WRITES = 98,
    CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED = 99,
    CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES = 100,
    CU_DEVICE_ATTRIBUTE_DIRECT_MANAGED_MEM_ACCESS_FROM_HOST = 101,
    CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED = 102,
    CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED = 103,
    CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_HANDLE_SUPPORTED = 104,
    CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_WIN32_KMT_HANDLE_SUPPORTED = 105,
    CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR = 106,
    CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED = 107,
    CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE = 108,
    CU_DEVICE_ATTRIBUTE_MAX_ACCESS_POLICY_WINDOW_SIZE = 109,
    CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WITH_CUDA_VMM_SUPPORTED = 110,
    CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK = 111,
    CU_DEVICE_ATTRIBUTE_SPARSE_CUDA_ARRAY_SUPPORTED = 112,
    CU_DEVICE_ATTRIBUTE_READ_ONLY_HOST_REGISTER_SUPPORTED = 113,
    CU_DEVICE_ATTRIBUTE_TIMELINE_SEMAPHORE_INTEROP_SUPPORTED = 114,
    CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED = 115,
    CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_SUPPORTED = 116,
    CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS = 117,
    CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WRITES_ORDERING = 118,
    CU_DEVICE_ATTRIBUTE_MEMPOOL_SUPPORTED_HANDLE_TYPES = 119,
    CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH = 120,
    CU_DEVICE_ATTRIBUTE_DEFERRED_MAPPING_CUDA_ARRAY_SUPPORTED = 121,
    CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS = 122,
    CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR = 123,
    CU_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED = 124,
    CU_DEVICE_ATTRIBUTE_IPC_EVENT_SUPPORTED = 125,
    CU_DEVICE_ATTRIBUTE_MEM_SYNC_DOMAIN_COUNT = 126,
    CU_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED = 127,
    CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_FABRIC_SUPPORTED = 128,
    CU_DEVICE_ATTRIBUTE_UNIFIED_FUNCTION_POINTERS = 129,
    CU_DEVICE_ATTRIBUTE_NUMA_CONFIG = 130,
    CU_DEVICE_ATTRIBUTE_NUMA_ID = 131,
    CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED = 132,
    CU_DEVICE_ATTRIBUTE_MPS_ENABLED = 133,
    CU_DEVICE_ATTRIBUTE_HOST_NUMA_ID = 134,
    CU_DEVICE_ATTRIBUTE_D3D12_CIG_SUPPORTED = 135,
} CUdevice_attribute;
typedef enum CUcomputemode {
    CU_COMPUTEMODE_DEFAULT = 0,
    CU_COMPUTEMODE_PROHIBITED = 2,
    CU_COMPUTEMODE_EXCLUSIVE_PROCESS = 3,
} CUcomputemode;
typedef enum CUctx_flags {
    CU_CTX_SCHED_AUTO = 0,
    CU_CTX_SCHED_SPIN = 1,
    CU_CTX_SCHED_YIELD = 2,
    CU_CTX_SCHED_BLOCKING_SYNC = 4,
    CU_CTX_BLOCKING_SYNC = 4,
    CU_CTX_SCHED_MASK = 7,
    CU_CTX_MAP_HOST = 8,
    CU_CTX_LMEM_RESIZE_TO_MAX = 16,
} CUctx_flags;
typedef enum CUlimit {
    CU_LIMIT_STACK_SIZE = 0,
    CU_LIMIT_PRINTF_FIFO_SIZE = 1,
    CU_LIMIT_MALLOC_HEAP_SIZE = 2,
} CUlimit;
typedef enum CUfunc_cache {
    CU_FUNC_CACHE_PREFER_NONE = 0,
    CU_FUNC_CACHE_PREFER_SHARED = 1,
    CU_FUNC_CACHE_PREFER_L1 = 2,
    CU_FUNC_CACHE_PREFER_EQUAL = 3,
} CUfunc_cache;
typedef enum CUstream_flags {
    CU_STREAM_DEFAULT = 0,
    CU_STREAM_NON_BLOCKING = 1,
} CUstream_flags;
typedef enum CUevent_flags {
    CU_EVENT_DEFAULT = 0,
    CU_EVENT_BLOCKING_SYNC = 1,
    CU_EVENT_DISABLE_TIMING = 2,
    CU_EVENT_INTERPROCESS = 4,
} CUevent_flags;
typedef enum CUevent_wait_flags {
    CU_EVENT_WAIT_DEFAULT = 0,
    CU_EVENT_WAIT_EXTERNAL = 1,
} CUevent_wait_flags;
typedef enum CUmemAttach_flags {
    CU_MEM_ATTACH_GLOBAL = 1,
    CU_MEM_ATTACH_HOST = 2,
    CU_MEM_ATTACH_SINGLE = 4,
} CUmemAttach_flags;
typedef enum CUmemorytype {
    CU_MEMORYTYPE_HOST = 1,
    CU_MEMORYTYPE_DEVICE = 2,
    CU_MEMORYTYPE_ARRAY = 3,
    CU_MEMORYTYPE_UNIFIED = 4,
} CUmemorytype;
typedef enum CUpointer_attribute {
    CU_POINTER_ATTRIBUTE_CONTEXT = 1,
    CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
    CU_POINTER_ATTRIBUTE_DEVICE_POINTER = 3,
    CU_POINTER_ATTRIBUTE_HOST_POINTER = 4,
    CU_POINTER_ATTRIBUTE_IS_MANAGED = 8,
    CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9,
    CU_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11,
    CU_POINTER_ATTRIBUTE_RANGE_SIZE = 12,
    CU_POINTER_ATTRIBUTE_MAPPED = 13,
} CUpointer_attribute;
typedef enum CUdriverProcAddress_flags {
    CU_GET_PROC_ADDRESS_DEFAULT = 0,
    CU_GET_PROC_ADDRESS_LEGACY_STREAM = 1,
    CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM = 2,
} CUdriverProcAddress_flags;
typedef enum CUdriverProcAddressQueryResult {
    CU_GET_PROC_ADDRESS_SUCCESS = 0,
    CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND = 1,
    CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT = 2,
} CUdriverProcAddressQueryResult;
typedef enum CUfunction_attribute {
    CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0,
    CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES = 1,
    CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES = 2,
    CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES = 3,
    CU_FUNC_ATTRIBUTE_NUM_REGS = 4,
    CU_FUNC_ATTRIBUTE_PTX_VERSION = 5,
    CU_FUNC_ATTRIBUTE_BINARY_VERSION = 6,
    CU_FUNC_ATTRIBUTE_CACHE_MODE_CA = 7,
    CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
    CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT = 9,
} CUfunction_attribute;
typedef enum CUjit_option {
    CU_JIT_MAX_REGISTERS = 0,
    CU_JIT_THREADS_PER_BLOCK = 1,
    CU_JIT_WALL_TIME = 2,
    CU_JIT_INFO_LOG_BUFFER = 3,
    CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES = 4,
    CU_JIT_ERROR_LOG_BUFFER = 5,
    CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6,
    CU_JIT_OPTIMIZATION_LEVEL = 7,
    CU_JIT_TARGET_FROM_CUCONTEXT = 8,
    CU_JIT_TARGET = 9,
    CU_JIT_FALLBACK_STRATEGY = 10,
    CU_JIT_GENERATE_DEBUG_INFO = 11,
    CU_JIT_LOG_VERBOSE = 12,
    CU_JIT_GENERATE_LINE_INFO = 13,
    CU_JIT_CACHE_MODE = 14,
} CUjit_option;
typedef enum CUlibraryOption {
    CU_LIBRARY_HOST_UNIVERSAL_FUNCTION_AND_DATA_TABLE = 0,
    CU_LIBRARY_BINARY_IS_PRESERVED = 1,
} CUlibraryOption;
typedef enum CUlaunchAttributeID {
    CU_LAUNCH_ATTRIBUTE_IGNORE = 0,
    CU_LAUNCH_ATTRIBUTE_COOPERATIVE = 2,
    CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION = 6,
    CU_LAUNCH_ATTRIBUTE_PRIORITY = 8,
} CUlaunchAttributeID;
typedef enum CUgreenCtxCreate_flags {
    CU_GREEN_CTX_DEFAULT_STREAM = 1,
} CUgreenCtxCreate_flags;

typedef unsigned cuuint32_t;
typedef unsigned long cuuint64_t;
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUgreenCtx_st *CUgreenCtx;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
typedef struct CUmod_st *CUmodule;
typedef struct CUlib_st *CUlibrary;
typedef struct CUfunc_st *CUfunction;
typedef struct CUkern_st *CUkernel;
typedef struct CUgraph_st *CUgraph;
typedef struct CUgraphNode_st *CUgraphNode;
typedef struct CUgraphExec_st *CUgraphExec;
typedef struct CUdevResourceDesc_st *CUdevResourceDesc;
typedef unsigned long long CUmemGenericAllocationHandle;
typedef void (*CUhostFn)(void *data);
typedef struct CUuuid_st CUuuid;
typedef enum CUlaunchAttributeID CUkernelNodeAttrID;
typedef union CUlaunchAttributeValue CUkernelNodeAttrValue;
typedef CUdeviceptr CUdeviceptrResult;

typedef struct CUaccessPolicyWindow {
    void *base_ptr;
    size_t num_bytes;
    float hitRatio;
    int hitProp;
    int missProp;
} CUaccessPolicyWindow;
typedef union CUlaunchAttributeValue {
    char pad[64];
    int cooperative;
    int programmaticStreamSerializationAllowed;
    int priority;
    CUaccessPolicyWindow accessPolicyWindow;
} CUlaunchAttributeValue;
typedef struct CUlaunchAttribute {
    CUlaunchAttributeID id;
    CUlaunchAttributeValue value;
} CUlaunchAttribute;
typedef struct CUlaunchConfig {
    unsigned gridDimX;
    unsigned gridDimY;
    unsigned gridDimZ;
    unsigned blockDimX;
    unsigned blockDimY;
    unsigned blockDimZ;
    unsigned sharedMemBytes;
    CUstream hStream;
    CUlaunchAttribute *attrs;
    unsigned numAttrs;
} CUlaunchConfig;
typedef struct CUDA_KERNEL_NODE_PARAMS {
    CUfunction func;
    unsigned gridDimX;
    unsigned gridDimY;
    unsigned gridDimZ;
    unsigned blockDimX;
    unsigned blockDimY;
    unsigned blockDimZ;
    unsigned sharedMemBytes;
    void **kernelParams;
    void **extra;
    CUkernel kern;
    CUcontext ctx;
} CUDA_KERNEL_NODE_PARAMS;

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define KEEL_PER_THREAD(symbol) __asm__(#symbol)
#else
#define KEEL_PER_THREAD(symbol)
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Devices */
CUresult cuInit(unsigned flags);
CUresult cuDriverGetVersion(int *version);
CUresult cuGetErrorName(CUresult error, const char **name);
CUresult cuGetErrorString(CUresult error, const char **description);
CUresult cuGetProcAddress_v2(const char *name, void **function, int version, cuuint64_t flags, CUdriverProcAddressQueryResult *status);
CUresult cuDeviceGetCount(int *count);
CUresult cuDeviceGet(CUdevice *device, int ordinal);
CUresult cuDeviceGetName(char *name, int capacity, CUdevice device);
CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device);
CUresult cuDeviceGetUuid_v2(CUuuid *uuid, CUdevice device);
CUresult cuDeviceTotalMem_v2(size_t *bytes, CUdevice device);
CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device);
CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice device);
CUresult cuDeviceGetPCIBusId(char *text, int capacity, CUdevice device);
CUresult cuDeviceGetByPCIBusId(CUdevice *device, const char *address);
CUresult cuDeviceCanAccessPeer(int *answer, CUdevice device, CUdevice peer);
CUresult cuProfilerStart(void);
CUresult cuProfilerStop(void);

/* Contexts */
CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device);
CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device);
CUresult cuDevicePrimaryCtxReset_v2(CUdevice device);
CUresult cuDevicePrimaryCtxSetFlags_v2(CUdevice device, unsigned flags);
CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned *flags, int *is_active);
CUresult cuCtxGetCurrent(CUcontext *context);
CUresult cuCtxSetCurrent(CUcontext context);
CUresult cuCtxPushCurrent_v2(CUcontext context);
CUresult cuCtxPopCurrent_v2(CUcontext *context);
CUresult cuCtxGetDevice(CUdevice *device);
CUresult cuCtxGetFlags(unsigned *flags);
CUresult cuCtxSynchronize(void);
CUresult cuCtxGetLimit(size_t *value, CUlimit limit);
CUresult cuCtxSetLimit(CUlimit limit, size_t value);
CUresult cuCtxGetCacheConfig(CUfunc_cache *config);
CUresult cuCtxSetCacheConfig(CUfunc_cache config);
CUresult cuCtxGetStreamPriorityRange(int *least, int *greatest);

/* Streams and events */
CUresult cuStreamCreate(CUstream *stream, unsigned flags);
CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int priority);
CUresult cuStreamDestroy_v2(CUstream stream);
CUresult cuStreamGetCtx(CUstream stream, CUcontext *context) KEEL_PER_THREAD(cuStreamGetCtx_ptsz);
CUresult cuStreamGetCtx_v2(CUstream stream, CUcontext *context, CUgreenCtx *green) KEEL_PER_THREAD(cuStreamGetCtx_v2_ptsz);
CUresult cuStreamGetDevice(CUstream stream, CUdevice *device) KEEL_PER_THREAD(cuStreamGetDevice_ptsz);
CUresult cuStreamGetFlags(CUstream stream, unsigned *flags) KEEL_PER_THREAD(cuStreamGetFlags_ptsz);
CUresult cuStreamGetPriority(CUstream stream, int *priority) KEEL_PER_THREAD(cuStreamGetPriority_ptsz);
CUresult cuStreamGetId(CUstream stream, unsigned long long *id) KEEL_PER_THREAD(cuStreamGetId_ptsz);
CUresult cuStreamQuery(CUstream stream) KEEL_PER_THREAD(cuStreamQuery_ptsz);
CUresult cuStreamSynchronize(CUstream stream) KEEL_PER_THREAD(cuStreamSynchronize_ptsz);
CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) KEEL_PER_THREAD(cuStreamWaitEvent_ptsz);
CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void *data) KEEL_PER_THREAD(cuLaunchHostFunc_ptsz);
CUresult cuEventCreate(CUevent *event, unsigned flags);
CUresult cuEventDestroy_v2(CUevent event);
CUresult cuEventRecord(CUevent event, CUstream stream) KEEL_PER_THREAD(cuEventRecord_ptsz);
CUresult cuEventQuery(CUevent event);
CUresult cuEventSynchronize(CUevent event);
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end);

/* Memory */
CUresult cuMemGetInfo_v2(size_t *free, size_t *total);
CUresult cuMemAlloc_v2(CUdeviceptrResult *pointer, size_t size);
CUresult cuMemAllocManaged(CUdeviceptrResult *pointer, size_t size, unsigned flags);
CUresult cuMemAllocHost_v2(void **pointer, size_t size);
CUresult cuMemHostAlloc(void **pointer, size_t size, unsigned flags);
CUresult cuMemFree_v2(CUdeviceptr pointer);
CUresult cuMemFreeHost(void *pointer);
CUresult cuMemGetAddressRange_v2(CUdeviceptrResult *start, size_t *size, CUdeviceptr pointer);
CUresult cuPointerGetAttribute(void *value, CUpointer_attribute attribute, CUdeviceptr pointer);
CUresult cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t size) KEEL_PER_THREAD(cuMemcpy_ptds);
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) KEEL_PER_THREAD(cuMemcpyAsync_ptsz);
CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void *from, size_t size) KEEL_PER_THREAD(cuMemcpyHtoD_v2_ptds);
CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void *from, size_t size, CUstream stream) KEEL_PER_THREAD(cuMemcpyHtoDAsync_v2_ptsz);
CUresult cuMemcpyDtoH_v2(void *to, CUdeviceptr from, size_t size) KEEL_PER_THREAD(cuMemcpyDtoH_v2_ptds);
CUresult cuMemcpyDtoHAsync_v2(void *to, CUdeviceptr from, size_t size, CUstream stream) KEEL_PER_THREAD(cuMemcpyDtoHAsync_v2_ptsz);
CUresult cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t size) KEEL_PER_THREAD(cuMemcpyDtoD_v2_ptds);
CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) KEEL_PER_THREAD(cuMemcpyDtoDAsync_v2_ptsz);
CUresult cuMemsetD8_v2(CUdeviceptr to, unsigned char value, size_t count) KEEL_PER_THREAD(cuMemsetD8_v2_ptds);
CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t count, CUstream stream) KEEL_PER_THREAD(cuMemsetD8Async_ptsz);
CUresult cuMemsetD16_v2(CUdeviceptr to, unsigned short value, size_t count) KEEL_PER_THREAD(cuMemsetD16_v2_ptds);
CUresult cuMemsetD16Async(CUdeviceptr to, unsigned short value, size_t count, CUstream stream) KEEL_PER_THREAD(cuMemsetD16Async_ptsz);
CUresult cuMemsetD32_v2(CUdeviceptr to, unsigned value, size_t count) KEEL_PER_THREAD(cuMemsetD32_v2_ptds);
CUresult cuMemsetD32Async(CUdeviceptr to, unsigned value, size_t count, CUstream stream) KEEL_PER_THREAD(cuMemsetD32Async_ptsz);

/* Keel lacks these. Each takes any arguments, and fails. */
CUresult cuArray3DCreate(KEEL_ANY_ARGUMENTS);
CUresult cuArray3DGetDescriptor(KEEL_ANY_ARGUMENTS);
CUresult cuArrayCreate(KEEL_ANY_ARGUMENTS);
CUresult cuArrayDestroy(KEEL_ANY_ARGUMENTS);
CUresult cuArrayGetDescriptor(KEEL_ANY_ARGUMENTS);
CUresult cuCtxCreate(KEEL_ANY_ARGUMENTS);
CUresult cuCtxDestroy(KEEL_ANY_ARGUMENTS);
CUresult cuCtxDisablePeerAccess(KEEL_ANY_ARGUMENTS);
CUresult cuCtxEnablePeerAccess(KEEL_ANY_ARGUMENTS);
CUresult cuCtxFromGreenCtx(KEEL_ANY_ARGUMENTS);
CUresult cuCtxGetId(KEEL_ANY_ARGUMENTS);
CUresult cuCtxRecordEvent(KEEL_ANY_ARGUMENTS);
CUresult cuCtxWaitEvent(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceGetDefaultMemPool(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceGetDevResource(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceGetMemPool(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceGetP2PAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuDeviceSetMemPool(KEEL_ANY_ARGUMENTS);
CUresult cuDevResourceGenerateDesc(KEEL_ANY_ARGUMENTS);
CUresult cuDevSmResourceSplitByCount(KEEL_ANY_ARGUMENTS);
CUresult cuFuncGetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuFuncGetModule(KEEL_ANY_ARGUMENTS);
CUresult cuFuncGetName(KEEL_ANY_ARGUMENTS);
CUresult cuFuncSetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuFuncSetCacheConfig(KEEL_ANY_ARGUMENTS);
CUresult cuFuncSetSharedMemConfig(KEEL_ANY_ARGUMENTS);
CUresult cuGetExportTable(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddChildGraphNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddDependencies(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddEmptyNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddEventRecordNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddEventWaitNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddHostNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddKernelNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddMemAllocNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddMemcpyNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddMemFreeNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddMemsetNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphAddNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphClone(KEEL_ANY_ARGUMENTS);
CUresult cuGraphCreate(KEEL_ANY_ARGUMENTS);
CUresult cuGraphDebugDotPrint(KEEL_ANY_ARGUMENTS);
CUresult cuGraphDestroy(KEEL_ANY_ARGUMENTS);
CUresult cuGraphDestroyNode(KEEL_ANY_ARGUMENTS);
CUresult cuGraphExecDestroy(KEEL_ANY_ARGUMENTS);
CUresult cuGraphExecKernelNodeSetParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphExecUpdate(KEEL_ANY_ARGUMENTS);
CUresult cuGraphGetEdges(KEEL_ANY_ARGUMENTS);
CUresult cuGraphGetNodes(KEEL_ANY_ARGUMENTS);
CUresult cuGraphGetRootNodes(KEEL_ANY_ARGUMENTS);
CUresult cuGraphInstantiate(KEEL_ANY_ARGUMENTS);
CUresult cuGraphInstantiateWithFlags(KEEL_ANY_ARGUMENTS);
CUresult cuGraphInstantiateWithParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphKernelNodeGetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuGraphKernelNodeGetParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphKernelNodeSetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuGraphKernelNodeSetParams(KEEL_ANY_ARGUMENTS);
CUresult cuGraphLaunch(KEEL_ANY_ARGUMENTS);
CUresult cuGraphNodeGetType(KEEL_ANY_ARGUMENTS);
CUresult cuGraphRemoveDependencies(KEEL_ANY_ARGUMENTS);
CUresult cuGraphUpload(KEEL_ANY_ARGUMENTS);
CUresult cuGreenCtxCreate(KEEL_ANY_ARGUMENTS);
CUresult cuGreenCtxDestroy(KEEL_ANY_ARGUMENTS);
CUresult cuGreenCtxStreamCreate(KEEL_ANY_ARGUMENTS);
CUresult cuIpcCloseMemHandle(KEEL_ANY_ARGUMENTS);
CUresult cuIpcGetEventHandle(KEEL_ANY_ARGUMENTS);
CUresult cuIpcGetMemHandle(KEEL_ANY_ARGUMENTS);
CUresult cuIpcOpenEventHandle(KEEL_ANY_ARGUMENTS);
CUresult cuIpcOpenMemHandle(KEEL_ANY_ARGUMENTS);
CUresult cuKernelGetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuKernelGetFunction(KEEL_ANY_ARGUMENTS);
CUresult cuKernelGetLibrary(KEEL_ANY_ARGUMENTS);
CUresult cuKernelGetName(KEEL_ANY_ARGUMENTS);
CUresult cuKernelSetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuLaunchCooperativeKernel(KEEL_ANY_ARGUMENTS);
CUresult cuLaunchKernel(KEEL_ANY_ARGUMENTS);
CUresult cuLaunchKernelEx(KEEL_ANY_ARGUMENTS);
CUresult cuLibraryGetGlobal(KEEL_ANY_ARGUMENTS);
CUresult cuLibraryGetKernel(KEEL_ANY_ARGUMENTS);
CUresult cuLibraryGetManaged(KEEL_ANY_ARGUMENTS);
CUresult cuLibraryGetModule(KEEL_ANY_ARGUMENTS);
CUresult cuLibraryLoadData(KEEL_ANY_ARGUMENTS);
CUresult cuLibraryLoadFromFile(KEEL_ANY_ARGUMENTS);
CUresult cuLibraryUnload(KEEL_ANY_ARGUMENTS);
CUresult cuLinkAddData(KEEL_ANY_ARGUMENTS);
CUresult cuLinkAddFile(KEEL_ANY_ARGUMENTS);
CUresult cuLinkComplete(KEEL_ANY_ARGUMENTS);
CUresult cuLinkCreate(KEEL_ANY_ARGUMENTS);
CUresult cuLinkDestroy(KEEL_ANY_ARGUMENTS);
CUresult cuMemAddressFree(KEEL_ANY_ARGUMENTS);
CUresult cuMemAddressReserve(KEEL_ANY_ARGUMENTS);
CUresult cuMemAdvise(KEEL_ANY_ARGUMENTS);
CUresult cuMemAllocAsync(KEEL_ANY_ARGUMENTS);
CUresult cuMemAllocFromPoolAsync(KEEL_ANY_ARGUMENTS);
CUresult cuMemAllocPitch(KEEL_ANY_ARGUMENTS);
CUresult cuMemcpy2D(KEEL_ANY_ARGUMENTS);
CUresult cuMemcpy2DAsync(KEEL_ANY_ARGUMENTS);
CUresult cuMemcpy2DUnaligned(KEEL_ANY_ARGUMENTS);
CUresult cuMemcpy3D(KEEL_ANY_ARGUMENTS);
CUresult cuMemcpy3DAsync(KEEL_ANY_ARGUMENTS);
CUresult cuMemcpyAtoH(KEEL_ANY_ARGUMENTS);
CUresult cuMemcpyHtoA(KEEL_ANY_ARGUMENTS);
CUresult cuMemcpyPeer(KEEL_ANY_ARGUMENTS);
CUresult cuMemcpyPeerAsync(KEEL_ANY_ARGUMENTS);
CUresult cuMemCreate(KEEL_ANY_ARGUMENTS);
CUresult cuMemExportToShareableHandle(KEEL_ANY_ARGUMENTS);
CUresult cuMemFreeAsync(KEEL_ANY_ARGUMENTS);
CUresult cuMemGetAccess(KEEL_ANY_ARGUMENTS);
CUresult cuMemGetAllocationGranularity(KEEL_ANY_ARGUMENTS);
CUresult cuMemHostGetDevicePointer(KEEL_ANY_ARGUMENTS);
CUresult cuMemHostGetFlags(KEEL_ANY_ARGUMENTS);
CUresult cuMemHostRegister(KEEL_ANY_ARGUMENTS);
CUresult cuMemHostUnregister(KEEL_ANY_ARGUMENTS);
CUresult cuMemImportFromShareableHandle(KEEL_ANY_ARGUMENTS);
CUresult cuMemMap(KEEL_ANY_ARGUMENTS);
CUresult cuMemPoolCreate(KEEL_ANY_ARGUMENTS);
CUresult cuMemPoolDestroy(KEEL_ANY_ARGUMENTS);
CUresult cuMemPoolGetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuMemPoolSetAccess(KEEL_ANY_ARGUMENTS);
CUresult cuMemPoolSetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuMemPoolTrimTo(KEEL_ANY_ARGUMENTS);
CUresult cuMemPrefetchAsync(KEEL_ANY_ARGUMENTS);
CUresult cuMemRangeGetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuMemRelease(KEEL_ANY_ARGUMENTS);
CUresult cuMemRetainAllocationHandle(KEEL_ANY_ARGUMENTS);
CUresult cuMemSetAccess(KEEL_ANY_ARGUMENTS);
CUresult cuMemsetD2D16(KEEL_ANY_ARGUMENTS);
CUresult cuMemsetD2D32(KEEL_ANY_ARGUMENTS);
CUresult cuMemsetD2D8(KEEL_ANY_ARGUMENTS);
CUresult cuMemUnmap(KEEL_ANY_ARGUMENTS);
CUresult cuMipmappedArrayCreate(KEEL_ANY_ARGUMENTS);
CUresult cuMipmappedArrayDestroy(KEEL_ANY_ARGUMENTS);
CUresult cuMipmappedArrayGetLevel(KEEL_ANY_ARGUMENTS);
CUresult cuModuleGetFunction(KEEL_ANY_ARGUMENTS);
CUresult cuModuleGetGlobal(KEEL_ANY_ARGUMENTS);
CUresult cuModuleGetLoadingMode(KEEL_ANY_ARGUMENTS);
CUresult cuModuleLoad(KEEL_ANY_ARGUMENTS);
CUresult cuModuleLoadData(KEEL_ANY_ARGUMENTS);
CUresult cuModuleLoadDataEx(KEEL_ANY_ARGUMENTS);
CUresult cuModuleLoadFatBinary(KEEL_ANY_ARGUMENTS);
CUresult cuModuleUnload(KEEL_ANY_ARGUMENTS);
CUresult cuOccupancyAvailableDynamicSMemPerBlock(KEEL_ANY_ARGUMENTS);
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessor(KEEL_ANY_ARGUMENTS);
CUresult cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(KEEL_ANY_ARGUMENTS);
CUresult cuOccupancyMaxActiveClusters(KEEL_ANY_ARGUMENTS);
CUresult cuOccupancyMaxPotentialBlockSize(KEEL_ANY_ARGUMENTS);
CUresult cuPointerGetAttributes(KEEL_ANY_ARGUMENTS);
CUresult cuPointerSetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuStreamAddCallback(KEEL_ANY_ARGUMENTS);
CUresult cuStreamAttachMemAsync(KEEL_ANY_ARGUMENTS);
CUresult cuStreamBeginCapture(KEEL_ANY_ARGUMENTS);
CUresult cuStreamEndCapture(KEEL_ANY_ARGUMENTS);
CUresult cuStreamGetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuStreamGetCaptureInfo(KEEL_ANY_ARGUMENTS);
CUresult cuStreamIsCapturing(KEEL_ANY_ARGUMENTS);
CUresult cuStreamSetAttribute(KEEL_ANY_ARGUMENTS);
CUresult cuStreamWaitValue32(KEEL_ANY_ARGUMENTS);
CUresult cuStreamWaitValue64(KEEL_ANY_ARGUMENTS);
CUresult cuStreamWriteValue32(KEEL_ANY_ARGUMENTS);
CUresult cuStreamWriteValue64(KEEL_ANY_ARGUMENTS);
CUresult cuSurfObjectCreate(KEEL_ANY_ARGUMENTS);
CUresult cuSurfObjectDestroy(KEEL_ANY_ARGUMENTS);
CUresult cuTensorMapEncodeIm2col(KEEL_ANY_ARGUMENTS);
CUresult cuTensorMapEncodeTiled(KEEL_ANY_ARGUMENTS);
CUresult cuTexObjectCreate(KEEL_ANY_ARGUMENTS);
CUresult cuTexObjectDestroy(KEEL_ANY_ARGUMENTS);
CUresult cuThreadExchangeStreamCaptureMode(KEEL_ANY_ARGUMENTS);

#ifdef __cplusplus
}
#endif
#undef KEEL_PER_THREAD
