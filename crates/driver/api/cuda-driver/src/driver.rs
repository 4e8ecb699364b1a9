//! CUDA's driver API: devices, primary contexts, streams, events and linear memory.

use keel_core::error::{Cause, Error};
use keel_cuda_runtime::runtime::Cuda;
use keel_ffi::stubs::Protocol;
use keel_ffi::table::Enum;
use keel_ffi::table::c::*;
use keel_hip_cuda::attributes::{AccessPolicyWindow, AttributeValue};
use keel_hip_cuda::copies::{DEVICE_TO_DEVICE, DEVICE_TO_HOST, HOST_TO_DEVICE, INFERRED};
use keel_hip_cuda::properties::{Attributes, DeviceProperties};
use keel_hip_cuda::structs::{HostFunction, Uuid};
use keel_hip_cuda::{Api, Dialect, Library};
use keel_hip_cuda::{
    contexts, copies, devices, events, fills, last_error, memory, profiler, properties, reset, streams,
};

use crate::queries;

pub struct Driver;

impl Library for Driver {}

impl Api for Driver {
    fn dialect() -> &'static Dialect {
        static DIALECT: Dialect = keel_cuda_runtime::dialect::new(true);
        &DIALECT
    }

    fn statuses() -> &'static Enum {
        &ENUMS[0]
    }
}

impl Protocol for Driver {
    /// The runtime has the same numbers, and some finer ones for invalid values.
    fn code(cause: Cause) -> i32 {
        Some(Cuda::code(cause))
            .filter(|&code| Self::statuses().variant(code).is_some())
            .unwrap_or(CUDA_ERROR_INVALID_VALUE)
    }

    fn is_probe(call: &str, _: &Error) -> bool {
        call == "cuPointerGetAttribute"
    }
}

impl Attributes for Driver {
    /// The runtime has the same numbers. Keel lacks what the others stand for.
    fn value(device: &DeviceProperties, attribute: i32) -> Option<i32> {
        Cuda::value(device, attribute).or(ENUMS[1].variant(attribute).map(|_| 0))
    }
}

keel_ffi::table! {
    name: "cuda_driver", status: CUresult, per_thread_macro: "CUDA_API_PER_THREAD_DEFAULT_STREAM", run: last_error::run_library::<Driver>;
    constants {
        CU_STREAM_LEGACY = "((CUstream)1)"; CU_STREAM_PER_THREAD = "((CUstream)2)"; CU_DEVICE_CPU = "((CUdevice)-1)";
        CU_DEVICE_INVALID = "((CUdevice)-2)"; CU_MEMHOSTALLOC_PORTABLE = "1"; CU_MEMHOSTALLOC_DEVICEMAP = "2";
        CU_MEMHOSTALLOC_WRITECOMBINED = "4";
        cuDeviceTotalMem = "cuDeviceTotalMem_v2"; cuDevicePrimaryCtxRelease = "cuDevicePrimaryCtxRelease_v2";
        cuDevicePrimaryCtxReset = "cuDevicePrimaryCtxReset_v2";
        cuDevicePrimaryCtxSetFlags = "cuDevicePrimaryCtxSetFlags_v2"; cuCtxPushCurrent = "cuCtxPushCurrent_v2";
        cuCtxPopCurrent = "cuCtxPopCurrent_v2"; cuStreamDestroy = "cuStreamDestroy_v2";
        cuEventDestroy = "cuEventDestroy_v2"; cuGetProcAddress = "cuGetProcAddress_v2";
        cuMemGetInfo = "cuMemGetInfo_v2"; cuMemAlloc = "cuMemAlloc_v2"; cuMemFree = "cuMemFree_v2";
        cuMemAllocHost = "cuMemAllocHost_v2"; cuMemGetAddressRange = "cuMemGetAddressRange_v2";
        cuMemcpyHtoD = "cuMemcpyHtoD_v2"; cuMemcpyDtoH = "cuMemcpyDtoH_v2"; cuMemcpyDtoD = "cuMemcpyDtoD_v2";
        cuMemcpyHtoDAsync = "cuMemcpyHtoDAsync_v2"; cuMemcpyDtoHAsync = "cuMemcpyDtoHAsync_v2";
        cuMemcpyDtoDAsync = "cuMemcpyDtoDAsync_v2"; cuMemsetD8 = "cuMemsetD8_v2"; cuMemsetD16 = "cuMemsetD16_v2";
        cuMemsetD32 = "cuMemsetD32_v2";
    }
    enums {
        CUresult {
            CUDA_SUCCESS = 0 "no error",
            CUDA_ERROR_INVALID_VALUE = 1 "invalid argument",
            CUDA_ERROR_OUT_OF_MEMORY = 2 "out of memory",
            CUDA_ERROR_NOT_INITIALIZED = 3 "initialization error",
            CUDA_ERROR_DEINITIALIZED = 4 "driver shutting down",
            CUDA_ERROR_PROFILER_DISABLED = 5 "the profiler is disabled",
            CUDA_ERROR_STUB_LIBRARY = 34 "the driver is a stub",
            CUDA_ERROR_DEVICE_UNAVAILABLE = 46 "all devices are busy or unavailable",
            CUDA_ERROR_NO_DEVICE = 100 "no device is detected",
            CUDA_ERROR_INVALID_DEVICE = 101 "invalid device ordinal",
            CUDA_ERROR_INVALID_IMAGE = 200 "device kernel image is invalid",
            CUDA_ERROR_INVALID_CONTEXT = 201 "invalid device context",
            CUDA_ERROR_MAP_FAILED = 205 "a buffer could not be mapped",
            CUDA_ERROR_UNMAP_FAILED = 206 "a buffer could not be unmapped",
            CUDA_ERROR_ARRAY_IS_MAPPED = 207 "the array is mapped",
            CUDA_ERROR_ALREADY_MAPPED = 208 "the resource is mapped already",
            CUDA_ERROR_NO_BINARY_FOR_GPU = 209 "no kernel image is available for execution on the device",
            CUDA_ERROR_ALREADY_ACQUIRED = 210 "the resource has been acquired already",
            CUDA_ERROR_NOT_MAPPED = 211 "the resource is not mapped",
            CUDA_ERROR_NOT_MAPPED_AS_ARRAY = 212 "the resource is not mapped as an array",
            CUDA_ERROR_NOT_MAPPED_AS_POINTER = 213 "the resource is not mapped as a pointer",
            CUDA_ERROR_ECC_UNCORRECTABLE = 214 "an uncorrectable ECC error was encountered",
            CUDA_ERROR_UNSUPPORTED_LIMIT = 215 "limit is not supported on this architecture",
            CUDA_ERROR_CONTEXT_ALREADY_IN_USE = 216 "another thread is using the device",
            CUDA_ERROR_PEER_ACCESS_UNSUPPORTED = 217 "peer access is not supported between these two devices",
            CUDA_ERROR_INVALID_PTX = 218 "PTX could not be compiled",
            CUDA_ERROR_INVALID_GRAPHICS_CONTEXT = 219 "invalid graphics context",
            CUDA_ERROR_NVLINK_UNCORRECTABLE = 220 "a link between devices failed",
            CUDA_ERROR_JIT_COMPILER_NOT_FOUND = 221 "the compiler of PTX is missing",
            CUDA_ERROR_UNSUPPORTED_PTX_VERSION = 222 "the PTX is of a later version",
            CUDA_ERROR_INVALID_SOURCE = 300 "device kernel source is invalid",
            CUDA_ERROR_FILE_NOT_FOUND = 301 "file not found",
            CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND = 302 "a shared object lacks a symbol",
            CUDA_ERROR_SHARED_OBJECT_INIT_FAILED = 303 "shared object initialization failed",
            CUDA_ERROR_OPERATING_SYSTEM = 304 "a call of the operating system failed",
            CUDA_ERROR_INVALID_HANDLE = 400 "invalid resource handle",
            CUDA_ERROR_ILLEGAL_STATE = 401 "the operation cannot be performed in the present state",
            CUDA_ERROR_NOT_FOUND = 500 "named symbol not found",
            CUDA_ERROR_NOT_READY = 600 "device not ready",
            CUDA_ERROR_ILLEGAL_ADDRESS = 700 "an illegal memory access was encountered",
            CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES = 701 "too many resources requested for launch",
            CUDA_ERROR_LAUNCH_TIMEOUT = 702 "the launch timed out and was terminated",
            CUDA_ERROR_LAUNCH_INCOMPATIBLE_TEXTURING = 703 "the launch mixes modes of texturing",
            CUDA_ERROR_PEER_ACCESS_ALREADY_ENABLED = 704 "peer access is already enabled",
            CUDA_ERROR_PEER_ACCESS_NOT_ENABLED = 705 "peer access has not been enabled",
            CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE = 708 "the device is in use already",
            CUDA_ERROR_CONTEXT_IS_DESTROYED = 709 "the context has been destroyed",
            CUDA_ERROR_ASSERT = 710 "device-side assert triggered",
            CUDA_ERROR_TOO_MANY_PEERS = 711 "the device has too many peers",
            CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED = 712 "part or all of the requested memory range is already mapped",
            CUDA_ERROR_HOST_MEMORY_NOT_REGISTERED = 713 "pointer does not correspond to a registered memory region",
            CUDA_ERROR_HARDWARE_STACK_ERROR = 714 "a kernel's stack is damaged or full",
            CUDA_ERROR_ILLEGAL_INSTRUCTION = 715 "an illegal instruction was encountered",
            CUDA_ERROR_MISALIGNED_ADDRESS = 716 "misaligned address",
            CUDA_ERROR_INVALID_ADDRESS_SPACE = 717 "an instruction used the wrong address space",
            CUDA_ERROR_INVALID_PC = 718 "a kernel jumped to an invalid address",
            CUDA_ERROR_LAUNCH_FAILED = 719 "launch failure",
            CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE = 720 "too many blocks in a cooperative launch",
            CUDA_ERROR_NOT_PERMITTED = 800 "operation not permitted",
            CUDA_ERROR_NOT_SUPPORTED = 801 "operation not supported",
            CUDA_ERROR_SYSTEM_NOT_READY = 802 "the system is not ready",
            CUDA_ERROR_SYSTEM_DRIVER_MISMATCH = 803 "the driver's parts are of different versions",
            CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED = 900 "operation not permitted when stream is capturing",
            CUDA_ERROR_STREAM_CAPTURE_INVALIDATED = 901 "an earlier error has invalidated the capture",
            CUDA_ERROR_STREAM_CAPTURE_MERGE = 902 "the operation would merge two captures",
            CUDA_ERROR_STREAM_CAPTURE_UNMATCHED = 903 "the capture was not initiated in this stream",
            CUDA_ERROR_STREAM_CAPTURE_UNJOINED = 904 "the capture has work that is not joined",
            CUDA_ERROR_STREAM_CAPTURE_ISOLATION = 905 "a dependency would cross the capture's boundary",
            CUDA_ERROR_STREAM_CAPTURE_IMPLICIT = 906 "the legacy stream would depend on a stream that is capturing",
            CUDA_ERROR_CAPTURED_EVENT = 907 "the event was last recorded in a capture",
            CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD = 908 "the capture must end in the thread that began it",
            CUDA_ERROR_TIMEOUT = 909 "a wait timed out",
            CUDA_ERROR_GRAPH_EXEC_UPDATE_FAILURE = 910 "the executable graph could not be updated",
            CUDA_ERROR_UNKNOWN = 999 "unknown error",
        }
        CUdevice_attribute {
            CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 1, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X = 2,
            CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y = 3, CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z = 4,
            CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X = 5, CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y = 6,
            CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z = 7, CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK = 8,
            CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY = 9, CU_DEVICE_ATTRIBUTE_WARP_SIZE = 10,
            CU_DEVICE_ATTRIBUTE_MAX_PITCH = 11, CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK = 12,
            CU_DEVICE_ATTRIBUTE_CLOCK_RATE = 13, CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT = 14,
            CU_DEVICE_ATTRIBUTE_GPU_OVERLAP = 15, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
            CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT = 17, CU_DEVICE_ATTRIBUTE_INTEGRATED = 18,
            CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY = 19, CU_DEVICE_ATTRIBUTE_COMPUTE_MODE = 20,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH = 21, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH = 22,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT = 23, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH = 24,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT = 25, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH = 26,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH = 27,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT = 28,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS = 29, CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT = 30,
            CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS = 31, CU_DEVICE_ATTRIBUTE_ECC_ENABLED = 32,
            CU_DEVICE_ATTRIBUTE_PCI_BUS_ID = 33, CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID = 34,
            CU_DEVICE_ATTRIBUTE_TCC_DRIVER = 35, CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE = 36,
            CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH = 37, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE = 38,
            CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR = 39, CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT = 40,
            CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING = 41, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH = 42,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS = 43,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_WIDTH = 45,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_HEIGHT = 46,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE = 47,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE = 48,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE = 49, CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID = 50,
            CU_DEVICE_ATTRIBUTE_TEXTURE_PITCH_ALIGNMENT = 51, CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH = 52,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_WIDTH = 53,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_LAYERED_LAYERS = 54,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH = 55, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_WIDTH = 56,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT = 57, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_WIDTH = 58,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT = 59, CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH = 60,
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
            CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
            CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH = 77,
            CU_DEVICE_ATTRIBUTE_STREAM_PRIORITIES_SUPPORTED = 78, CU_DEVICE_ATTRIBUTE_GLOBAL_L1_CACHE_SUPPORTED = 79,
            CU_DEVICE_ATTRIBUTE_LOCAL_L1_CACHE_SUPPORTED = 80,
            CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR = 81,
            CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR = 82, CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY = 83,
            CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD = 84, CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD_GROUP_ID = 85,
            CU_DEVICE_ATTRIBUTE_HOST_NATIVE_ATOMIC_SUPPORTED = 86,
            CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO = 87,
            CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS = 88, CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS = 89,
            CU_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED = 90,
            CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM = 91,
            CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH = 95, CU_DEVICE_ATTRIBUTE_COOPERATIVE_MULTI_DEVICE_LAUNCH = 96,
            CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN = 97,
            CU_DEVICE_ATTRIBUTE_CAN_FLUSH_REMOTE_WRITES = 98, CU_DEVICE_ATTRIBUTE_HOST_REGISTER_SUPPORTED = 99,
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
            CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED = 115, CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_SUPPORTED = 116,
            CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_FLUSH_WRITES_OPTIONS = 117,
            CU_DEVICE_ATTRIBUTE_GPU_DIRECT_RDMA_WRITES_ORDERING = 118,
            CU_DEVICE_ATTRIBUTE_MEMPOOL_SUPPORTED_HANDLE_TYPES = 119, CU_DEVICE_ATTRIBUTE_CLUSTER_LAUNCH = 120,
            CU_DEVICE_ATTRIBUTE_DEFERRED_MAPPING_CUDA_ARRAY_SUPPORTED = 121,
            CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS = 122,
            CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR = 123, CU_DEVICE_ATTRIBUTE_DMA_BUF_SUPPORTED = 124,
            CU_DEVICE_ATTRIBUTE_IPC_EVENT_SUPPORTED = 125, CU_DEVICE_ATTRIBUTE_MEM_SYNC_DOMAIN_COUNT = 126,
            CU_DEVICE_ATTRIBUTE_TENSOR_MAP_ACCESS_SUPPORTED = 127,
            CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_FABRIC_SUPPORTED = 128, CU_DEVICE_ATTRIBUTE_UNIFIED_FUNCTION_POINTERS = 129,
            CU_DEVICE_ATTRIBUTE_NUMA_CONFIG = 130, CU_DEVICE_ATTRIBUTE_NUMA_ID = 131,
            CU_DEVICE_ATTRIBUTE_MULTICAST_SUPPORTED = 132, CU_DEVICE_ATTRIBUTE_MPS_ENABLED = 133,
            CU_DEVICE_ATTRIBUTE_HOST_NUMA_ID = 134, CU_DEVICE_ATTRIBUTE_D3D12_CIG_SUPPORTED = 135,
        }
        CUcomputemode {
            CU_COMPUTEMODE_DEFAULT = 0, CU_COMPUTEMODE_PROHIBITED = 2, CU_COMPUTEMODE_EXCLUSIVE_PROCESS = 3,
        }
        CUctx_flags {
            CU_CTX_SCHED_AUTO = 0, CU_CTX_SCHED_SPIN = 1, CU_CTX_SCHED_YIELD = 2, CU_CTX_SCHED_BLOCKING_SYNC = 4,
            CU_CTX_BLOCKING_SYNC = 4, CU_CTX_SCHED_MASK = 7, CU_CTX_MAP_HOST = 8, CU_CTX_LMEM_RESIZE_TO_MAX = 16,
        }
        CUlimit {
            CU_LIMIT_STACK_SIZE = 0, CU_LIMIT_PRINTF_FIFO_SIZE = 1, CU_LIMIT_MALLOC_HEAP_SIZE = 2,
        }
        CUfunc_cache {
            CU_FUNC_CACHE_PREFER_NONE = 0, CU_FUNC_CACHE_PREFER_SHARED = 1, CU_FUNC_CACHE_PREFER_L1 = 2,
            CU_FUNC_CACHE_PREFER_EQUAL = 3,
        }
        CUstream_flags {
            CU_STREAM_DEFAULT = 0, CU_STREAM_NON_BLOCKING = 1,
        }
        CUevent_flags {
            CU_EVENT_DEFAULT = 0, CU_EVENT_BLOCKING_SYNC = 1, CU_EVENT_DISABLE_TIMING = 2, CU_EVENT_INTERPROCESS = 4,
        }
        CUevent_wait_flags {
            CU_EVENT_WAIT_DEFAULT = 0, CU_EVENT_WAIT_EXTERNAL = 1,
        }
        CUmemAttach_flags {
            CU_MEM_ATTACH_GLOBAL = 1, CU_MEM_ATTACH_HOST = 2, CU_MEM_ATTACH_SINGLE = 4,
        }
        CUmemorytype {
            CU_MEMORYTYPE_HOST = 1, CU_MEMORYTYPE_DEVICE = 2, CU_MEMORYTYPE_ARRAY = 3, CU_MEMORYTYPE_UNIFIED = 4,
        }
        CUpointer_attribute {
            CU_POINTER_ATTRIBUTE_CONTEXT = 1, CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
            CU_POINTER_ATTRIBUTE_DEVICE_POINTER = 3, CU_POINTER_ATTRIBUTE_HOST_POINTER = 4,
            CU_POINTER_ATTRIBUTE_IS_MANAGED = 8, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9,
            CU_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11, CU_POINTER_ATTRIBUTE_RANGE_SIZE = 12,
            CU_POINTER_ATTRIBUTE_MAPPED = 13,
        }
        CUdriverProcAddress_flags {
            CU_GET_PROC_ADDRESS_DEFAULT = 0, CU_GET_PROC_ADDRESS_LEGACY_STREAM = 1,
            CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM = 2,
        }
        CUdriverProcAddressQueryResult {
            CU_GET_PROC_ADDRESS_SUCCESS = 0, CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND = 1,
            CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT = 2,
        }
        CUfunction_attribute {
            CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES = 1,
            CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES = 2, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES = 3,
            CU_FUNC_ATTRIBUTE_NUM_REGS = 4, CU_FUNC_ATTRIBUTE_PTX_VERSION = 5, CU_FUNC_ATTRIBUTE_BINARY_VERSION = 6,
            CU_FUNC_ATTRIBUTE_CACHE_MODE_CA = 7, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
            CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT = 9,
        }
        CUjit_option {
            CU_JIT_MAX_REGISTERS = 0, CU_JIT_THREADS_PER_BLOCK = 1, CU_JIT_WALL_TIME = 2, CU_JIT_INFO_LOG_BUFFER = 3,
            CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES = 4, CU_JIT_ERROR_LOG_BUFFER = 5, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6,
            CU_JIT_OPTIMIZATION_LEVEL = 7, CU_JIT_TARGET_FROM_CUCONTEXT = 8, CU_JIT_TARGET = 9,
            CU_JIT_FALLBACK_STRATEGY = 10, CU_JIT_GENERATE_DEBUG_INFO = 11, CU_JIT_LOG_VERBOSE = 12,
            CU_JIT_GENERATE_LINE_INFO = 13, CU_JIT_CACHE_MODE = 14,
        }
        CUlibraryOption {
            CU_LIBRARY_HOST_UNIVERSAL_FUNCTION_AND_DATA_TABLE = 0, CU_LIBRARY_BINARY_IS_PRESERVED = 1,
        }
        CUlaunchAttributeID {
            CU_LAUNCH_ATTRIBUTE_IGNORE = 0, CU_LAUNCH_ATTRIBUTE_COOPERATIVE = 2,
            CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION = 6, CU_LAUNCH_ATTRIBUTE_PRIORITY = 8,
        }
        CUgreenCtxCreate_flags {
            CU_GREEN_CTX_DEFAULT_STREAM = 1,
        }
    }
    aliases {
        cuuint32_t: unsigned = "unsigned";
        cuuint64_t: u64 = "unsigned long";
        CUdevice: int = "int";
        CUdeviceptr: Address = "unsigned long long";
        CUcontext: usize = "struct CUctx_st *";
        CUgreenCtx: usize = "struct CUgreenCtx_st *";
        CUstream: usize = "struct CUstream_st *";
        CUevent: usize = "struct CUevent_st *";
        CUmodule: usize = "struct CUmod_st *";
        CUlibrary: usize = "struct CUlib_st *";
        CUfunction: usize = "struct CUfunc_st *";
        CUkernel: usize = "struct CUkern_st *";
        CUgraph: usize = "struct CUgraph_st *";
        CUgraphNode: usize = "struct CUgraphNode_st *";
        CUgraphExec: usize = "struct CUgraphExec_st *";
        CUdevResourceDesc: usize = "struct CUdevResourceDesc_st *";
        CUmemGenericAllocationHandle: u64 = "unsigned long long";
        CUhostFn: HostFunction = "void (*CUhostFn)(void *data)";
        CUuuid: Uuid = "struct CUuuid_st";
        CUkernelNodeAttrID: int = "enum CUlaunchAttributeID";
        CUkernelNodeAttrValue: AttributeValue = "union CUlaunchAttributeValue";
        CUdeviceptrResult: usize = "CUdeviceptr";
    }
    structs {
        struct CUaccessPolicyWindow as AccessPolicyWindow {
            base_ptr: void_ptr, num_bytes: size_t, hitRatio: float, hitProp: int, missProp: int,
        }
        union CUlaunchAttributeValue as AttributeValue {
            pad: [char; 64], cooperative: int, programmaticStreamSerializationAllowed: int, priority: int,
            accessPolicyWindow: CUaccessPolicyWindow,
        }
        struct CUlaunchAttribute {
            id: CUlaunchAttributeID, value: CUlaunchAttributeValue,
        }
        struct CUlaunchConfig {
            gridDimX: unsigned, gridDimY: unsigned, gridDimZ: unsigned, blockDimX: unsigned, blockDimY: unsigned,
            blockDimZ: unsigned, sharedMemBytes: unsigned, hStream: CUstream, attrs: Out<CUlaunchAttribute>,
            numAttrs: unsigned,
        }
        struct CUDA_KERNEL_NODE_PARAMS {
            func: CUfunction, gridDimX: unsigned, gridDimY: unsigned, gridDimZ: unsigned, blockDimX: unsigned,
            blockDimY: unsigned, blockDimZ: unsigned, sharedMemBytes: unsigned, kernelParams: void_ptr_ptr,
            extra: void_ptr_ptr, kern: CUkernel, ctx: CUcontext,
        }
    }
    calls {
        "Devices" {
            cuInit(flags: unsigned) => devices::initialise;
            cuDriverGetVersion(version: Out<int>) => devices::version;
            cuGetErrorName(error: CUresult, name: Out<const_char_ptr>) => queries::error_name::<Driver>;
            cuGetErrorString(error: CUresult, description: Out<const_char_ptr>) => queries::error_description::<Driver>;
            cuGetProcAddress(
                name: Text, function: Out<void_ptr>, version: int, flags: cuuint64_t,
            ) => queries::entry_point_or_error;
            cuGetProcAddress_v2(
                name: Text, function: Out<void_ptr>, version: int, flags: cuuint64_t,
                status: Out<CUdriverProcAddressQueryResult>,
            ) => queries::entry_point;
            cuDeviceGetCount(count: Out<int>) => devices::count;
            cuDeviceGet(device: Out<CUdevice>, ordinal: int) => devices::handle;
            cuDeviceGetName(name: Out<char>, capacity: int, device: CUdevice) => properties::name;
            cuDeviceGetUuid(uuid: Out<CUuuid>, device: CUdevice) => properties::uuid;
            cuDeviceGetUuid_v2(uuid: Out<CUuuid>, device: CUdevice) => properties::uuid;
            cuDeviceTotalMem_v2(bytes: Out<size_t>, device: CUdevice) => properties::total_memory;
            cuDeviceGetAttribute(
                value: Out<int>, attribute: CUdevice_attribute, device: CUdevice,
            ) => properties::attribute::<Driver>;
            cuDeviceComputeCapability(
                major: Out<int>, minor: Out<int>, device: CUdevice,
            ) => properties::compute_capability;
            cuDeviceGetPCIBusId(text: Out<char>, capacity: int, device: CUdevice) => properties::pci_bus_id;
            cuDeviceGetByPCIBusId(device: Out<CUdevice>, address: Text) => properties::with_pci_bus_id;
            cuDeviceCanAccessPeer(answer: Out<int>, device: CUdevice, peer: CUdevice) => devices::can_access_peer;
            cuProfilerStart() => profiler::start;
            cuProfilerStop() => profiler::stop;
        }
        "Contexts" {
            cuDevicePrimaryCtxRetain(context: Out<CUcontext>, device: CUdevice) => contexts::retain;
            cuDevicePrimaryCtxRelease_v2(device: CUdevice) => contexts::release;
            cuDevicePrimaryCtxReset_v2(device: CUdevice) => reset::reset_numbered;
            cuDevicePrimaryCtxSetFlags_v2(device: CUdevice, flags: unsigned) => contexts::set_flags;
            cuDevicePrimaryCtxGetState(device: CUdevice, flags: Out<unsigned>, is_active: Out<int>) => contexts::state;
            cuCtxGetCurrent(context: Out<CUcontext>) => contexts::current;
            cuCtxSetCurrent(context: CUcontext) => contexts::set_current;
            cuCtxPushCurrent_v2(context: CUcontext) => contexts::push;
            cuCtxPopCurrent_v2(context: Out<CUcontext>) => contexts::pop;
            cuCtxGetDevice(device: Out<CUdevice>) => contexts::current_device;
            cuCtxGetFlags(flags: Out<unsigned>) => devices::flags;
            cuCtxSynchronize() => devices::synchronise;
            cuCtxGetLimit(value: Out<size_t>, limit: CUlimit) => devices::limit;
            cuCtxSetLimit(limit: CUlimit, value: size_t) => devices::set_limit;
            cuCtxGetCacheConfig(config: Out<CUfunc_cache>) => devices::cache_config;
            cuCtxSetCacheConfig(config: CUfunc_cache) => devices::set_cache_config;
            cuCtxGetStreamPriorityRange(least: Out<int>, greatest: Out<int>) => devices::priority_range;
        }
        "Streams and events" {
            cuStreamCreate(stream: Out<CUstream>, flags: unsigned) => streams::create_with_flags;
            cuStreamCreateWithPriority(
                stream: Out<CUstream>, flags: unsigned, priority: int,
            ) => streams::create_with_priority;
            cuStreamDestroy_v2(stream: CUstream) => streams::destroy;
            cuStreamGetCtx ["_ptsz"](stream: CUstream, context: Out<CUcontext>) => contexts::of_stream;
            cuStreamGetCtx_v2 ["_ptsz"](
                stream: CUstream, context: Out<CUcontext>, green: Out<CUgreenCtx>,
            ) => contexts::both_of_stream;
            cuStreamGetDevice ["_ptsz"](stream: CUstream, device: Out<CUdevice>) => streams::device;
            cuStreamGetFlags ["_ptsz"](stream: CUstream, flags: Out<unsigned>) => streams::flags;
            cuStreamGetPriority ["_ptsz"](stream: CUstream, priority: Out<int>) => streams::priority;
            cuStreamGetId ["_ptsz"](stream: CUstream, id: Out<unsigned_long_long>) => streams::id;
            cuStreamQuery ["_ptsz"](stream: CUstream) => streams::query;
            cuStreamSynchronize ["_ptsz"](stream: CUstream) => streams::synchronise;
            cuStreamWaitEvent ["_ptsz"](stream: CUstream, event: CUevent, flags: unsigned) => events::wait_in_stream;
            cuLaunchHostFunc ["_ptsz"](
                stream: CUstream, function: CUhostFn, data: Address,
            ) => streams::launch_host_function;
            cuEventCreate(event: Out<CUevent>, flags: unsigned) => events::create_with_flags;
            cuEventDestroy_v2(event: CUevent) => events::destroy;
            cuEventRecord ["_ptsz"](event: CUevent, stream: CUstream) => events::record;
            cuEventQuery(event: CUevent) => events::query;
            cuEventSynchronize(event: CUevent) => events::synchronise;
            cuEventElapsedTime(milliseconds: Out<float>, start: CUevent, end: CUevent) => events::elapsed_time;
        }
        "Memory" {
            cuMemGetInfo_v2(free: Out<size_t>, total: Out<size_t>) => memory::info;
            cuMemAlloc_v2(pointer: Out<CUdeviceptrResult>, size: size_t) => memory::allocate_on_device;
            cuMemAllocManaged(
                pointer: Out<CUdeviceptrResult>, size: size_t, flags: unsigned,
            ) => memory::allocate_managed;
            cuMemAllocHost_v2(pointer: Out<void_ptr>, size: size_t) => memory::allocate_on_host_plainly;
            cuMemHostAlloc(pointer: Out<void_ptr>, size: size_t, flags: unsigned) => memory::allocate_on_host_strictly;
            cuMemFree_v2(pointer: CUdeviceptr) => memory::free_kind::<false>;
            cuMemFreeHost(pointer: Address) => memory::free_kind::<true>;
            cuMemGetAddressRange_v2(
                start: Out<CUdeviceptrResult>, size: Out<size_t>, pointer: CUdeviceptr,
            ) => memory::range;
            cuPointerGetAttribute(
                value: Address, attribute: CUpointer_attribute, pointer: CUdeviceptr,
            ) => queries::pointer_attribute;
            cuMemcpy ["_ptds"](to: CUdeviceptr, from: CUdeviceptr, size: size_t) => copies::directed::<INFERRED>;
            cuMemcpyAsync ["_ptsz"](
                to: CUdeviceptr, from: CUdeviceptr, size: size_t, stream: CUstream,
            ) => copies::directed_async::<INFERRED>;
            cuMemcpyHtoD_v2 ["_ptds"](
                to: CUdeviceptr, from: ConstAddress, size: size_t,
            ) => copies::directed::<HOST_TO_DEVICE>;
            cuMemcpyHtoDAsync_v2 ["_ptsz"](
                to: CUdeviceptr, from: ConstAddress, size: size_t, stream: CUstream,
            ) => copies::directed_async::<HOST_TO_DEVICE>;
            cuMemcpyDtoH_v2 ["_ptds"](
                to: Address, from: CUdeviceptr, size: size_t,
            ) => copies::directed::<DEVICE_TO_HOST>;
            cuMemcpyDtoHAsync_v2 ["_ptsz"](
                to: Address, from: CUdeviceptr, size: size_t, stream: CUstream,
            ) => copies::directed_async::<DEVICE_TO_HOST>;
            cuMemcpyDtoD_v2 ["_ptds"](
                to: CUdeviceptr, from: CUdeviceptr, size: size_t,
            ) => copies::directed::<DEVICE_TO_DEVICE>;
            cuMemcpyDtoDAsync_v2 ["_ptsz"](
                to: CUdeviceptr, from: CUdeviceptr, size: size_t, stream: CUstream,
            ) => copies::directed_async::<DEVICE_TO_DEVICE>;
            cuMemsetD8_v2 ["_ptds"](to: CUdeviceptr, value: unsigned_char, count: size_t) => fills::elements;
            cuMemsetD8Async ["_ptsz"](
                to: CUdeviceptr, value: unsigned_char, count: size_t, stream: CUstream,
            ) => fills::elements_async;
            cuMemsetD16_v2 ["_ptds"](to: CUdeviceptr, value: unsigned_short, count: size_t) => fills::elements;
            cuMemsetD16Async ["_ptsz"](
                to: CUdeviceptr, value: unsigned_short, count: size_t, stream: CUstream,
            ) => fills::elements_async;
            cuMemsetD32_v2 ["_ptds"](to: CUdeviceptr, value: unsigned, count: size_t) => fills::elements;
            cuMemsetD32Async ["_ptsz"](
                to: CUdeviceptr, value: unsigned, count: size_t, stream: CUstream,
            ) => fills::elements_async;
        }
    }
    unsupported {
        cuArray3DCreate cuArray3DGetDescriptor cuArrayCreate cuArrayDestroy cuArrayGetDescriptor cuCtxCreate
        cuCtxDestroy cuCtxDisablePeerAccess cuCtxEnablePeerAccess cuCtxFromGreenCtx cuCtxGetId cuCtxRecordEvent
        cuCtxWaitEvent cuDeviceGetDefaultMemPool cuDeviceGetDevResource cuDeviceGetMemPool cuDeviceGetP2PAttribute
        cuDeviceSetMemPool cuDevResourceGenerateDesc cuDevSmResourceSplitByCount cuFuncGetAttribute cuFuncGetModule
        cuFuncGetName cuFuncSetAttribute cuFuncSetCacheConfig cuFuncSetSharedMemConfig cuGetExportTable
        cuGraphAddChildGraphNode cuGraphAddDependencies cuGraphAddEmptyNode cuGraphAddEventRecordNode
        cuGraphAddEventWaitNode cuGraphAddHostNode cuGraphAddKernelNode cuGraphAddMemAllocNode cuGraphAddMemcpyNode
        cuGraphAddMemFreeNode cuGraphAddMemsetNode cuGraphAddNode cuGraphClone cuGraphCreate cuGraphDebugDotPrint
        cuGraphDestroy cuGraphDestroyNode cuGraphExecDestroy cuGraphExecKernelNodeSetParams cuGraphExecUpdate
        cuGraphGetEdges cuGraphGetNodes cuGraphGetRootNodes cuGraphInstantiate cuGraphInstantiateWithFlags
        cuGraphInstantiateWithParams cuGraphKernelNodeGetAttribute cuGraphKernelNodeGetParams
        cuGraphKernelNodeSetAttribute cuGraphKernelNodeSetParams cuGraphLaunch cuGraphNodeGetType
        cuGraphRemoveDependencies cuGraphUpload cuGreenCtxCreate cuGreenCtxDestroy cuGreenCtxStreamCreate
        cuIpcCloseMemHandle cuIpcGetEventHandle cuIpcGetMemHandle cuIpcOpenEventHandle cuIpcOpenMemHandle
        cuKernelGetAttribute cuKernelGetFunction cuKernelGetLibrary cuKernelGetName cuKernelSetAttribute
        cuLaunchCooperativeKernel cuLaunchKernel cuLaunchKernelEx cuLibraryGetGlobal cuLibraryGetKernel
        cuLibraryGetManaged cuLibraryGetModule cuLibraryLoadData cuLibraryLoadFromFile cuLibraryUnload cuLinkAddData
        cuLinkAddFile cuLinkComplete cuLinkCreate cuLinkDestroy cuMemAddressFree cuMemAddressReserve cuMemAdvise
        cuMemAllocAsync cuMemAllocFromPoolAsync cuMemAllocPitch cuMemcpy2D cuMemcpy2DAsync cuMemcpy2DUnaligned
        cuMemcpy3D cuMemcpy3DAsync cuMemcpyAtoH cuMemcpyHtoA cuMemcpyPeer cuMemcpyPeerAsync cuMemCreate
        cuMemExportToShareableHandle cuMemFreeAsync cuMemGetAccess cuMemGetAllocationGranularity
        cuMemHostGetDevicePointer cuMemHostGetFlags cuMemHostRegister cuMemHostUnregister cuMemImportFromShareableHandle
        cuMemMap cuMemPoolCreate cuMemPoolDestroy cuMemPoolGetAttribute cuMemPoolSetAccess cuMemPoolSetAttribute
        cuMemPoolTrimTo cuMemPrefetchAsync cuMemRangeGetAttribute cuMemRelease cuMemRetainAllocationHandle
        cuMemSetAccess cuMemsetD2D16 cuMemsetD2D32 cuMemsetD2D8 cuMemUnmap cuMipmappedArrayCreate
        cuMipmappedArrayDestroy cuMipmappedArrayGetLevel cuModuleGetFunction cuModuleGetGlobal cuModuleGetLoadingMode
        cuModuleLoad cuModuleLoadData cuModuleLoadDataEx cuModuleLoadFatBinary cuModuleUnload
        cuOccupancyAvailableDynamicSMemPerBlock cuOccupancyMaxActiveBlocksPerMultiprocessor
        cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags cuOccupancyMaxActiveClusters
        cuOccupancyMaxPotentialBlockSize cuPointerGetAttributes cuPointerSetAttribute cuStreamAddCallback
        cuStreamAttachMemAsync cuStreamBeginCapture cuStreamEndCapture cuStreamGetAttribute cuStreamGetCaptureInfo
        cuStreamIsCapturing cuStreamSetAttribute cuStreamWaitValue32 cuStreamWaitValue64 cuStreamWriteValue32
        cuStreamWriteValue64 cuSurfObjectCreate cuSurfObjectDestroy cuTensorMapEncodeIm2col cuTensorMapEncodeTiled
        cuTexObjectCreate cuTexObjectDestroy cuThreadExchangeStreamCaptureMode
    }
}
