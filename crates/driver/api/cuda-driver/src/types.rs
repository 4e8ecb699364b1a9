//! The numbers and the structures of CUDA's driver API.

use keel_ffi::table::c::*;
use keel_hip_cuda::attributes::{AccessPolicyWindow, AttributeValue, ClusterDimensions};
use keel_hip_cuda::byte_copies::{Copy2d, Copy3d};
use keel_hip_cuda::interprocess::OpaqueHandle;
use keel_hip_cuda::structs::*;
use keel_hip_cuda::tagged_nodes::{ChildNodeParameters, EventNodeParameters, FreeNodeParameters};

pub type SharedBytesOfBlock = Option<extern "C" fn(threads: i32) -> usize>;

keel_ffi::table! {
    name: "cuda_driver_types", status: CUresult, per_thread_macro: "", run: none;
    constants {
        CU_STREAM_LEGACY = "((CUstream)1)"; CU_STREAM_PER_THREAD = "((CUstream)2)"; CU_DEVICE_CPU = "((CUdevice)-1)";
        CU_DEVICE_INVALID = "((CUdevice)-2)"; CU_MEMHOSTALLOC_PORTABLE = "1"; CU_MEMHOSTALLOC_DEVICEMAP = "2";
        CU_MEMHOSTALLOC_WRITECOMBINED = "4"; CU_MEMHOSTREGISTER_PORTABLE = "1"; CU_MEMHOSTREGISTER_DEVICEMAP = "2";
        CU_MEMHOSTREGISTER_IOMEMORY = "4"; CU_MEMHOSTREGISTER_READ_ONLY = "8"; CU_IPC_HANDLE_SIZE = "64";
        CU_LAUNCH_PARAM_END = "((void *)0)"; CU_LAUNCH_PARAM_BUFFER_POINTER = "((void *)1)";
        CU_LAUNCH_PARAM_BUFFER_SIZE = "((void *)2)"; CU_PARAM_TR_DEFAULT = "(-1)"; CUDA_ARRAY3D_LAYERED = "1";
        CUDA_ARRAY3D_2DARRAY = "1"; CUDA_ARRAY3D_SURFACE_LDST = "2"; CUDA_ARRAY3D_CUBEMAP = "4";
        CUDA_ARRAY3D_TEXTURE_GATHER = "8"; CU_TRSA_OVERRIDE_FORMAT = "1"; CU_TRSF_READ_AS_INTEGER = "1";
        CU_TRSF_NORMALIZED_COORDINATES = "2"; CU_TRSF_SRGB = "0x10"; CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION = "0x20";
        CU_TRSF_SEAMLESS_CUBEMAP = "0x40"; CU_GRAPH_COND_ASSIGN_DEFAULT = "1";
        CU_DEVICE_ATTRIBUTE_SHARED_MEMORY_PER_BLOCK = "CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK";
        CU_DEVICE_ATTRIBUTE_REGISTERS_PER_BLOCK = "CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK";
        CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_ARRAY_WIDTH = "CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH";
        CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_ARRAY_HEIGHT = "CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT";
        CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_ARRAY_NUMSLICES = "CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS";
        CU_KERNEL_NODE_ATTRIBUTE_ACCESS_POLICY_WINDOW = "CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW";
        CU_KERNEL_NODE_ATTRIBUTE_COOPERATIVE = "CU_LAUNCH_ATTRIBUTE_COOPERATIVE";
        CU_KERNEL_NODE_ATTRIBUTE_PRIORITY = "CU_LAUNCH_ATTRIBUTE_PRIORITY";
        CU_STREAM_ATTRIBUTE_ACCESS_POLICY_WINDOW = "CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW";
        CU_STREAM_ATTRIBUTE_PRIORITY = "CU_LAUNCH_ATTRIBUTE_PRIORITY";
    }
    enums {
        CUresult {
            CUDA_SUCCESS = 0 "no error",
            CUDA_ERROR_INVALID_VALUE = 1 "invalid argument",
            CUDA_ERROR_OUT_OF_MEMORY = 2 "out of memory",
            CUDA_ERROR_NOT_INITIALIZED = 3 "initialization error",
            CUDA_ERROR_DEINITIALIZED = 4 "driver shutting down",
            CUDA_ERROR_PROFILER_DISABLED = 5 "the profiler is disabled",
            CUDA_ERROR_PROFILER_NOT_INITIALIZED = 6 "the profiler is not initialised",
            CUDA_ERROR_PROFILER_ALREADY_STARTED = 7 "the profiler has been started",
            CUDA_ERROR_PROFILER_ALREADY_STOPPED = 8 "the profiler has been stopped",
            CUDA_ERROR_STUB_LIBRARY = 34 "the driver is a stub",
            CUDA_ERROR_DEVICE_UNAVAILABLE = 46 "all devices are busy or unavailable",
            CUDA_ERROR_NO_DEVICE = 100 "no device is detected",
            CUDA_ERROR_INVALID_DEVICE = 101 "invalid device ordinal",
            CUDA_ERROR_INVALID_IMAGE = 200 "device kernel image is invalid",
            CUDA_ERROR_INVALID_CONTEXT = 201 "invalid device context",
            CUDA_ERROR_CONTEXT_ALREADY_CURRENT = 202 "the context is current already",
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
            CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED = 102,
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
        CUdriverProcAddress_flags {
            CU_GET_PROC_ADDRESS_DEFAULT = 0, CU_GET_PROC_ADDRESS_LEGACY_STREAM = 1,
            CU_GET_PROC_ADDRESS_PER_THREAD_DEFAULT_STREAM = 2,
        }
        CUdriverProcAddressQueryResult {
            CU_GET_PROC_ADDRESS_SUCCESS = 0, CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND = 1,
            CU_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT = 2,
        }
        CUlibraryOption {
            CU_LIBRARY_HOST_UNIVERSAL_FUNCTION_AND_DATA_TABLE = 0, CU_LIBRARY_BINARY_IS_PRESERVED = 1,
        }
        CUgreenCtxCreate_flags {
            CU_GREEN_CTX_DEFAULT_STREAM = 1,
        }
        CUctx_flags {
            CU_CTX_SCHED_AUTO = 0, CU_CTX_SCHED_SPIN = 1, CU_CTX_SCHED_YIELD = 2, CU_CTX_SCHED_BLOCKING_SYNC = 4,
            CU_CTX_BLOCKING_SYNC = 4, CU_CTX_SCHED_MASK = 7, CU_CTX_MAP_HOST = 8, CU_CTX_LMEM_RESIZE_TO_MAX = 16,
            CU_CTX_SYNC_MEMOPS = 128, CU_CTX_FLAGS_MASK = 255,
        }
        CUlimit {
            CU_LIMIT_STACK_SIZE = 0, CU_LIMIT_PRINTF_FIFO_SIZE = 1, CU_LIMIT_MALLOC_HEAP_SIZE = 2,
            CU_LIMIT_DEV_RUNTIME_SYNC_DEPTH = 3, CU_LIMIT_DEV_RUNTIME_PENDING_LAUNCH_COUNT = 4,
            CU_LIMIT_MAX_L2_FETCH_GRANULARITY = 5, CU_LIMIT_PERSISTING_L2_CACHE_SIZE = 6,
        }
        CUsharedconfig {
            CU_SHARED_MEM_CONFIG_DEFAULT_BANK_SIZE = 0, CU_SHARED_MEM_CONFIG_FOUR_BYTE_BANK_SIZE = 1,
            CU_SHARED_MEM_CONFIG_EIGHT_BYTE_BANK_SIZE = 2,
        }
        CUshared_carveout {
            CU_SHAREDMEM_CARVEOUT_DEFAULT = -1, CU_SHAREDMEM_CARVEOUT_MAX_L1 = 0,
            CU_SHAREDMEM_CARVEOUT_MAX_SHARED = 100,
        }
        CUdevice_P2PAttribute {
            CU_DEVICE_P2P_ATTRIBUTE_PERFORMANCE_RANK = 1, CU_DEVICE_P2P_ATTRIBUTE_ACCESS_SUPPORTED = 2,
            CU_DEVICE_P2P_ATTRIBUTE_NATIVE_ATOMIC_SUPPORTED = 3,
            CU_DEVICE_P2P_ATTRIBUTE_CUDA_ARRAY_ACCESS_SUPPORTED = 4,
        }
        CUevent_record_flags {
            CU_EVENT_RECORD_DEFAULT = 0, CU_EVENT_RECORD_EXTERNAL = 1,
        }
        CUstreamWaitValue_flags {
            CU_STREAM_WAIT_VALUE_GEQ = 0, CU_STREAM_WAIT_VALUE_EQ = 1, CU_STREAM_WAIT_VALUE_AND = 2,
            CU_STREAM_WAIT_VALUE_NOR = 3, CU_STREAM_WAIT_VALUE_FLUSH = 1073741824,
        }
        CUstreamWriteValue_flags {
            CU_STREAM_WRITE_VALUE_DEFAULT = 0, CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER = 1,
        }
        CUpointer_attribute {
            CU_POINTER_ATTRIBUTE_CONTEXT = 1, CU_POINTER_ATTRIBUTE_MEMORY_TYPE = 2,
            CU_POINTER_ATTRIBUTE_DEVICE_POINTER = 3, CU_POINTER_ATTRIBUTE_HOST_POINTER = 4,
            CU_POINTER_ATTRIBUTE_P2P_TOKENS = 5, CU_POINTER_ATTRIBUTE_SYNC_MEMOPS = 6,
            CU_POINTER_ATTRIBUTE_BUFFER_ID = 7, CU_POINTER_ATTRIBUTE_IS_MANAGED = 8,
            CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL = 9, CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE = 10,
            CU_POINTER_ATTRIBUTE_RANGE_START_ADDR = 11, CU_POINTER_ATTRIBUTE_RANGE_SIZE = 12,
            CU_POINTER_ATTRIBUTE_MAPPED = 13, CU_POINTER_ATTRIBUTE_ALLOWED_HANDLE_TYPES = 14,
            CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE = 15, CU_POINTER_ATTRIBUTE_ACCESS_FLAGS = 16,
            CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE = 17,
        }
        CUmem_advise {
            CU_MEM_ADVISE_SET_READ_MOSTLY = 1, CU_MEM_ADVISE_UNSET_READ_MOSTLY = 2,
            CU_MEM_ADVISE_SET_PREFERRED_LOCATION = 3, CU_MEM_ADVISE_UNSET_PREFERRED_LOCATION = 4,
            CU_MEM_ADVISE_SET_ACCESSED_BY = 5, CU_MEM_ADVISE_UNSET_ACCESSED_BY = 6,
        }
        CUipcMem_flags {
            CU_IPC_MEM_LAZY_ENABLE_PEER_ACCESS = 1,
        }
        CUmemAllocationType {
            CU_MEM_ALLOCATION_TYPE_INVALID = 0, CU_MEM_ALLOCATION_TYPE_PINNED = 1,
        }
        CUmemAllocationHandleType {
            CU_MEM_HANDLE_TYPE_NONE = 0, CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR = 1, CU_MEM_HANDLE_TYPE_WIN32 = 2,
            CU_MEM_HANDLE_TYPE_WIN32_KMT = 4, CU_MEM_HANDLE_TYPE_FABRIC = 8,
        }
        CUmemAllocationCompType {
            CU_MEM_ALLOCATION_COMP_NONE = 0, CU_MEM_ALLOCATION_COMP_GENERIC = 1,
        }
        CUmemAllocationGranularity_flags {
            CU_MEM_ALLOC_GRANULARITY_MINIMUM = 0, CU_MEM_ALLOC_GRANULARITY_RECOMMENDED = 1,
        }
        CUmemLocationType {
            CU_MEM_LOCATION_TYPE_INVALID = 0, CU_MEM_LOCATION_TYPE_DEVICE = 1, CU_MEM_LOCATION_TYPE_HOST = 2,
            CU_MEM_LOCATION_TYPE_HOST_NUMA = 3, CU_MEM_LOCATION_TYPE_HOST_NUMA_CURRENT = 4,
        }
        CUmemAccess_flags {
            CU_MEM_ACCESS_FLAGS_PROT_NONE = 0, CU_MEM_ACCESS_FLAGS_PROT_READ = 1,
            CU_MEM_ACCESS_FLAGS_PROT_READWRITE = 3,
        }
        CUmemPool_attribute {
            CU_MEMPOOL_ATTR_REUSE_FOLLOW_EVENT_DEPENDENCIES = 1, CU_MEMPOOL_ATTR_REUSE_ALLOW_OPPORTUNISTIC = 2,
            CU_MEMPOOL_ATTR_REUSE_ALLOW_INTERNAL_DEPENDENCIES = 3, CU_MEMPOOL_ATTR_RELEASE_THRESHOLD = 4,
            CU_MEMPOOL_ATTR_RESERVED_MEM_CURRENT = 5, CU_MEMPOOL_ATTR_RESERVED_MEM_HIGH = 6,
            CU_MEMPOOL_ATTR_USED_MEM_CURRENT = 7, CU_MEMPOOL_ATTR_USED_MEM_HIGH = 8,
        }
        CUfunction_attribute {
            CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK = 0, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES = 1,
            CU_FUNC_ATTRIBUTE_CONST_SIZE_BYTES = 2, CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES = 3,
            CU_FUNC_ATTRIBUTE_NUM_REGS = 4, CU_FUNC_ATTRIBUTE_PTX_VERSION = 5, CU_FUNC_ATTRIBUTE_BINARY_VERSION = 6,
            CU_FUNC_ATTRIBUTE_CACHE_MODE_CA = 7, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES = 8,
            CU_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT = 9, CU_FUNC_ATTRIBUTE_CLUSTER_SIZE_MUST_BE_SET = 10,
            CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_WIDTH = 11, CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_HEIGHT = 12,
            CU_FUNC_ATTRIBUTE_REQUIRED_CLUSTER_DEPTH = 13, CU_FUNC_ATTRIBUTE_NON_PORTABLE_CLUSTER_SIZE_ALLOWED = 14,
            CU_FUNC_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE = 15, CU_FUNC_ATTRIBUTE_MAX = 16,
        }
        CUoccupancy_flags {
            CU_OCCUPANCY_DEFAULT = 0, CU_OCCUPANCY_DISABLE_CACHING_OVERRIDE = 1,
        }
        CUmoduleLoadingMode {
            CU_MODULE_EAGER_LOADING = 1, CU_MODULE_LAZY_LOADING = 2,
        }
        CUjit_option {
            CU_JIT_MAX_REGISTERS = 0, CU_JIT_THREADS_PER_BLOCK = 1, CU_JIT_WALL_TIME = 2, CU_JIT_INFO_LOG_BUFFER = 3,
            CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES = 4, CU_JIT_ERROR_LOG_BUFFER = 5, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6,
            CU_JIT_OPTIMIZATION_LEVEL = 7, CU_JIT_TARGET_FROM_CUCONTEXT = 8, CU_JIT_TARGET = 9,
            CU_JIT_FALLBACK_STRATEGY = 10, CU_JIT_GENERATE_DEBUG_INFO = 11, CU_JIT_LOG_VERBOSE = 12,
            CU_JIT_GENERATE_LINE_INFO = 13, CU_JIT_CACHE_MODE = 14,
        }
        CUjit_target {
            CU_TARGET_COMPUTE_30 = 30, CU_TARGET_COMPUTE_32 = 32, CU_TARGET_COMPUTE_35 = 35, CU_TARGET_COMPUTE_37 = 37,
            CU_TARGET_COMPUTE_50 = 50, CU_TARGET_COMPUTE_52 = 52, CU_TARGET_COMPUTE_53 = 53, CU_TARGET_COMPUTE_60 = 60,
            CU_TARGET_COMPUTE_61 = 61, CU_TARGET_COMPUTE_62 = 62, CU_TARGET_COMPUTE_70 = 70, CU_TARGET_COMPUTE_72 = 72,
            CU_TARGET_COMPUTE_75 = 75, CU_TARGET_COMPUTE_80 = 80, CU_TARGET_COMPUTE_86 = 86, CU_TARGET_COMPUTE_87 = 87,
            CU_TARGET_COMPUTE_89 = 89, CU_TARGET_COMPUTE_90 = 90, CU_TARGET_COMPUTE_90A = 0x1005A,
        }
        CUgraphicsRegisterFlags {
            CU_GRAPHICS_REGISTER_FLAGS_NONE = 0, CU_GRAPHICS_REGISTER_FLAGS_READ_ONLY = 1,
            CU_GRAPHICS_REGISTER_FLAGS_WRITE_DISCARD = 2, CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST = 4,
            CU_GRAPHICS_REGISTER_FLAGS_TEXTURE_GATHER = 8,
        }
        CUoutput_mode { CU_OUT_KEY_VALUE_PAIR = 0, CU_OUT_CSV = 1, }
        CUarray_cubemap_face {
            CU_CUBEMAP_FACE_POSITIVE_X = 0, CU_CUBEMAP_FACE_NEGATIVE_X = 1, CU_CUBEMAP_FACE_POSITIVE_Y = 2,
            CU_CUBEMAP_FACE_NEGATIVE_Y = 3, CU_CUBEMAP_FACE_POSITIVE_Z = 4, CU_CUBEMAP_FACE_NEGATIVE_Z = 5,
        }
        CUjit_fallback {
            CU_PREFER_PTX = 0, CU_PREFER_BINARY = 1,
        }
        CUjit_cacheMode {
            CU_JIT_CACHE_OPTION_NONE = 0, CU_JIT_CACHE_OPTION_CG = 1, CU_JIT_CACHE_OPTION_CA = 2,
        }
        CUjitInputType {
            CU_JIT_INPUT_CUBIN = 0, CU_JIT_INPUT_PTX = 1, CU_JIT_INPUT_FATBINARY = 2, CU_JIT_INPUT_OBJECT = 3,
            CU_JIT_INPUT_LIBRARY = 4, CU_JIT_INPUT_NVVM = 5,
        }
        CUlaunchAttributeID {
            CU_LAUNCH_ATTRIBUTE_IGNORE = 0, CU_LAUNCH_ATTRIBUTE_ACCESS_POLICY_WINDOW = 1,
            CU_LAUNCH_ATTRIBUTE_COOPERATIVE = 2, CU_LAUNCH_ATTRIBUTE_SYNCHRONIZATION_POLICY = 3,
            CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION = 4, CU_LAUNCH_ATTRIBUTE_CLUSTER_SCHEDULING_POLICY_PREFERENCE = 5,
            CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION = 6, CU_LAUNCH_ATTRIBUTE_PRIORITY = 8,
            CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN_MAP = 9, CU_LAUNCH_ATTRIBUTE_MEM_SYNC_DOMAIN = 10,
            CU_LAUNCH_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT = 14,
        }
        CUaccessProperty {
            CU_ACCESS_PROPERTY_NORMAL = 0, CU_ACCESS_PROPERTY_STREAMING = 1, CU_ACCESS_PROPERTY_PERSISTING = 2,
        }
        CUexecAffinityType {
            CU_EXEC_AFFINITY_TYPE_SM_COUNT = 0,
        }
        CUarray_format {
            CU_AD_FORMAT_UNSIGNED_INT8 = 1, CU_AD_FORMAT_UNSIGNED_INT16 = 2, CU_AD_FORMAT_UNSIGNED_INT32 = 3,
            CU_AD_FORMAT_SIGNED_INT8 = 8, CU_AD_FORMAT_SIGNED_INT16 = 9, CU_AD_FORMAT_SIGNED_INT32 = 10,
            CU_AD_FORMAT_HALF = 16, CU_AD_FORMAT_FLOAT = 32,
        }
        CUaddress_mode {
            CU_TR_ADDRESS_MODE_WRAP = 0, CU_TR_ADDRESS_MODE_CLAMP = 1, CU_TR_ADDRESS_MODE_MIRROR = 2,
            CU_TR_ADDRESS_MODE_BORDER = 3,
        }
        CUfilter_mode {
            CU_TR_FILTER_MODE_POINT = 0, CU_TR_FILTER_MODE_LINEAR = 1,
        }
        CUresourcetype {
            CU_RESOURCE_TYPE_ARRAY = 0, CU_RESOURCE_TYPE_MIPMAPPED_ARRAY = 1, CU_RESOURCE_TYPE_LINEAR = 2,
            CU_RESOURCE_TYPE_PITCH2D = 3,
        }
        CUstreamCaptureMode {
            CU_STREAM_CAPTURE_MODE_GLOBAL = 0, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL = 1,
            CU_STREAM_CAPTURE_MODE_RELAXED = 2,
        }
        CUstreamCaptureStatus {
            CU_STREAM_CAPTURE_STATUS_NONE = 0, CU_STREAM_CAPTURE_STATUS_ACTIVE = 1,
            CU_STREAM_CAPTURE_STATUS_INVALIDATED = 2,
        }
        CUstreamUpdateCaptureDependencies_flags {
            CU_STREAM_ADD_CAPTURE_DEPENDENCIES = 0, CU_STREAM_SET_CAPTURE_DEPENDENCIES = 1,
        }
        CUgraphNodeType {
            CU_GRAPH_NODE_TYPE_KERNEL = 0, CU_GRAPH_NODE_TYPE_MEMCPY = 1, CU_GRAPH_NODE_TYPE_MEMSET = 2,
            CU_GRAPH_NODE_TYPE_HOST = 3, CU_GRAPH_NODE_TYPE_GRAPH = 4, CU_GRAPH_NODE_TYPE_EMPTY = 5,
            CU_GRAPH_NODE_TYPE_WAIT_EVENT = 6, CU_GRAPH_NODE_TYPE_EVENT_RECORD = 7,
            CU_GRAPH_NODE_TYPE_EXT_SEMAS_SIGNAL = 8, CU_GRAPH_NODE_TYPE_EXT_SEMAS_WAIT = 9,
            CU_GRAPH_NODE_TYPE_MEM_ALLOC = 10, CU_GRAPH_NODE_TYPE_MEM_FREE = 11, CU_GRAPH_NODE_TYPE_BATCH_MEM_OP = 12,
            CU_GRAPH_NODE_TYPE_CONDITIONAL = 13,
        }
        CUgraphConditionalNodeType {
            CU_GRAPH_COND_TYPE_IF = 0, CU_GRAPH_COND_TYPE_WHILE = 1, CU_GRAPH_COND_TYPE_SWITCH = 2,
        }
        CUgraphInstantiate_flags {
            CUDA_GRAPH_INSTANTIATE_FLAG_AUTO_FREE_ON_LAUNCH = 1, CUDA_GRAPH_INSTANTIATE_FLAG_UPLOAD = 2,
            CUDA_GRAPH_INSTANTIATE_FLAG_DEVICE_LAUNCH = 4, CUDA_GRAPH_INSTANTIATE_FLAG_USE_NODE_PRIORITY = 8,
        }
        CUgraphInstantiateResult {
            CUDA_GRAPH_INSTANTIATE_SUCCESS = 0, CUDA_GRAPH_INSTANTIATE_ERROR = 1,
            CUDA_GRAPH_INSTANTIATE_INVALID_STRUCTURE = 2, CUDA_GRAPH_INSTANTIATE_NODE_OPERATION_NOT_SUPPORTED = 3,
            CUDA_GRAPH_INSTANTIATE_MULTIPLE_CTXS_NOT_SUPPORTED = 4,
        }
        CUgraphExecUpdateResult {
            CU_GRAPH_EXEC_UPDATE_SUCCESS = 0, CU_GRAPH_EXEC_UPDATE_ERROR = 1,
            CU_GRAPH_EXEC_UPDATE_ERROR_TOPOLOGY_CHANGED = 2, CU_GRAPH_EXEC_UPDATE_ERROR_NODE_TYPE_CHANGED = 3,
            CU_GRAPH_EXEC_UPDATE_ERROR_FUNCTION_CHANGED = 4, CU_GRAPH_EXEC_UPDATE_ERROR_PARAMETERS_CHANGED = 5,
            CU_GRAPH_EXEC_UPDATE_ERROR_NOT_SUPPORTED = 6, CU_GRAPH_EXEC_UPDATE_ERROR_UNSUPPORTED_FUNCTION_CHANGE = 7,
            CU_GRAPH_EXEC_UPDATE_ERROR_ATTRIBUTES_CHANGED = 8,
        }
        CUgraphMem_attribute {
            CU_GRAPH_MEM_ATTR_USED_MEM_CURRENT = 0, CU_GRAPH_MEM_ATTR_USED_MEM_HIGH = 1,
            CU_GRAPH_MEM_ATTR_RESERVED_MEM_CURRENT = 2, CU_GRAPH_MEM_ATTR_RESERVED_MEM_HIGH = 3,
        }
        CUgraphDebugDot_flags {
            CU_GRAPH_DEBUG_DOT_FLAGS_VERBOSE = 1,
        }
        CUuserObject_flags {
            CU_USER_OBJECT_NO_DESTRUCTOR_SYNC = 1,
        }
        CUuserObjectRetain_flags {
            CU_GRAPH_USER_OBJECT_MOVE = 1,
        }
    }
    aliases {
        cuuint32_t: unsigned = "unsigned";
        cuuint64_t: u64 = "unsigned long";
        CUdevice: int = "int";
        CUarray_cubemap_face_enum: int = "enum CUarray_cubemap_face";
        CUfunc_cache_enum: int = "enum CUfunc_cache";
        CUsharedconfig_enum: int = "enum CUsharedconfig";
        CUdeviceptr: Address = "unsigned long long";
        CUcontext: usize = "struct CUctx_st *";
        CUgreenCtx: usize = "struct CUgreenCtx_st *";
        CUstream: usize = "struct CUstream_st *";
        CUevent: usize = "struct CUevent_st *";
        CUmodule: usize = "struct CUmod_st *";
        CUlibrary: usize = "struct CUlib_st *";
        CUfunction: Address = "struct CUfunc_st *";
        CUkernel: Address = "struct CUkern_st *";
        CUfunctionResult: usize = "CUfunction";
        CUkernelResult: usize = "CUkernel";
        CUgraph: usize = "struct CUgraph_st *";
        CUgraphNode: usize = "struct CUgraphNode_st *";
        CUgraphExec: usize = "struct CUgraphExec_st *";
        CUdevResourceDesc: usize = "struct CUdevResourceDesc_st *";
        CUmemGenericAllocationHandle: usize = "unsigned long long";
        CUgraphNodeList: usize = "const CUgraphNode *";
        CUgraphConditionalHandle: usize = "unsigned long long";
        CUuserObject: usize = "struct CUuserObject_st *";
        CUlinkState: usize = "struct CUlinkState_st *";
        CUmemoryPool: usize = "struct CUmemPoolHandle_st *";
        CUarray: usize = "struct CUarray_st *";
        CUmipmappedArray: usize = "struct CUmipmappedArray_st *";
        CUtexObject: usize = "unsigned long long";
        CUsurfObject: usize = "unsigned long long";
        CUtexref: usize = "struct CUtexref_st *";
        CUsurfref: usize = "struct CUsurfref_st *";
        CUgraphicsResource: usize = "struct CUgraphicsResource_st *";
        CUstreamAttrID: int = "enum CUlaunchAttributeID";
        CUstreamAttrValue: AttributeValue = "union CUlaunchAttributeValue";
        CUstreamCallback: StreamCallback = "void (*CUstreamCallback)(CUstream stream, CUresult status, void *data)";
        CUoccupancyB2DSize: SharedBytesOfBlock = "size_t (*CUoccupancyB2DSize)(int threads)";
        CUhostFn: HostFunction = "void (*CUhostFn)(void *data)";
        CUuuid: Uuid = "struct CUuuid_st";
        CUkernelNodeAttrID: int = "enum CUlaunchAttributeID";
        CUkernelNodeAttrValue: AttributeValue = "union CUlaunchAttributeValue";
        CUdeviceptrResult: usize = "CUdeviceptr";
    }
    structs {
        struct CUaccessPolicyWindow as AccessPolicyWindow {
            base_ptr: void_ptr, num_bytes: size_t, hitRatio: float, hitProp: CUaccessProperty,
            missProp: CUaccessProperty,
        }
        struct __CUclusterDimensions as ClusterDimensions {
            x: unsigned, y: unsigned, z: unsigned,
        }
        union CUlaunchAttributeValue as AttributeValue {
            pad: [char; 64], cooperative: int, programmaticStreamSerializationAllowed: int, priority: int,
            accessPolicyWindow: CUaccessPolicyWindow, clusterDim: __CUclusterDimensions, syncPolicy: int,
            sharedMemCarveout: unsigned,
        }
        struct CUlaunchAttribute {
            id: CUlaunchAttributeID, value: CUlaunchAttributeValue,
        }
        struct CUlaunchConfig {
            gridDimX: unsigned, gridDimY: unsigned, gridDimZ: unsigned, blockDimX: unsigned, blockDimY: unsigned,
            blockDimZ: unsigned, sharedMemBytes: unsigned, hStream: CUstream, attrs: Out<CUlaunchAttribute>,
            numAttrs: unsigned,
        }
        struct CUctxCreateParams {
            execAffinityParams: void_ptr, numExecAffinityParams: int, cigParams: void_ptr,
        }
        struct CUipcMemHandle as OpaqueHandle {
            reserved: [char; 64],
        }
        struct CUipcEventHandle as OpaqueHandle {
            reserved: [char; 64],
        }
        struct CUmemLocation as Location {
            r#type: CUmemLocationType, id: int,
        }
        struct CUmemAccessDesc as AccessDescription {
            location: CUmemLocation, flags: CUmemAccess_flags,
        }
        struct CUmemPoolProps as PoolProperties {
            allocType: CUmemAllocationType, handleTypes: CUmemAllocationHandleType, location: CUmemLocation,
            win32SecurityAttributes: void_ptr, reserved: [unsigned_char; 64],
        }
        struct __CUallocationFlags {
            compressionType: unsigned_char, gpuDirectRDMACapable: unsigned_char, usage: unsigned_short,
            reserved: [unsigned_char; 4],
        }
        struct CUmemAllocationProp {
            r#type: CUmemAllocationType, requestedHandleTypes: CUmemAllocationHandleType, location: CUmemLocation,
            win32HandleMetaData: void_ptr, allocFlags: __CUallocationFlags,
        }
        struct CUDA_MEMCPY2D as Copy2d {
            srcXInBytes: size_t, srcY: size_t, srcMemoryType: CUmemorytype, srcHost: const_void_ptr,
            srcDevice: CUdeviceptr, srcArray: CUarray, srcPitch: size_t, dstXInBytes: size_t, dstY: size_t,
            dstMemoryType: CUmemorytype, dstHost: void_ptr, dstDevice: CUdeviceptr, dstArray: CUarray, dstPitch: size_t,
            WidthInBytes: size_t, Height: size_t,
        }
        struct CUDA_MEMCPY3D as Copy3d {
            srcXInBytes: size_t, srcY: size_t, srcZ: size_t, srcLOD: size_t, srcMemoryType: CUmemorytype,
            srcHost: const_void_ptr, srcDevice: CUdeviceptr, srcArray: CUarray, srcContext: CUcontext, srcPitch: size_t,
            srcHeight: size_t, dstXInBytes: size_t, dstY: size_t, dstZ: size_t, dstLOD: size_t,
            dstMemoryType: CUmemorytype, dstHost: void_ptr, dstDevice: CUdeviceptr, dstArray: CUarray,
            dstContext: CUcontext, dstPitch: size_t, dstHeight: size_t, WidthInBytes: size_t, Height: size_t,
            Depth: size_t,
        }
        struct CUDA_MEMCPY3D_PEER as Copy3d {
            srcXInBytes: size_t, srcY: size_t, srcZ: size_t, srcLOD: size_t, srcMemoryType: CUmemorytype,
            srcHost: const_void_ptr, srcDevice: CUdeviceptr, srcArray: CUarray, srcContext: CUcontext, srcPitch: size_t,
            srcHeight: size_t, dstXInBytes: size_t, dstY: size_t, dstZ: size_t, dstLOD: size_t,
            dstMemoryType: CUmemorytype, dstHost: void_ptr, dstDevice: CUdeviceptr, dstArray: CUarray,
            dstContext: CUcontext, dstPitch: size_t, dstHeight: size_t, WidthInBytes: size_t, Height: size_t,
            Depth: size_t,
        }
        struct CUDA_ARRAY_DESCRIPTOR {
            Width: size_t, Height: size_t, Format: CUarray_format, NumChannels: unsigned,
        }
        struct CUDA_ARRAY3D_DESCRIPTOR {
            Width: size_t, Height: size_t, Depth: size_t, Format: CUarray_format, NumChannels: unsigned,
            Flags: unsigned,
        }
        struct __CUarrayResource {
            hArray: CUarray,
        }
        struct __CUmipmapResource {
            hMipmappedArray: CUmipmappedArray,
        }
        struct __CUlinearResource {
            devPtr: CUdeviceptrResult, format: CUarray_format, numChannels: unsigned, sizeInBytes: size_t,
        }
        struct __CUpitchedResource {
            devPtr: CUdeviceptrResult, format: CUarray_format, numChannels: unsigned, width: size_t, height: size_t,
            pitchInBytes: size_t,
        }
        union __CUresource {
            array: __CUarrayResource, mipmap: __CUmipmapResource, linear: __CUlinearResource,
            pitch2D: __CUpitchedResource, reserved: [int; 32],
        }
        struct CUDA_RESOURCE_DESC {
            resType: CUresourcetype, res: __CUresource, flags: unsigned,
        }
        struct CUDA_TEXTURE_DESC {
            addressMode: [CUaddress_mode; 3], filterMode: CUfilter_mode, flags: unsigned, maxAnisotropy: unsigned,
            mipmapFilterMode: CUfilter_mode, mipmapLevelBias: float, minMipmapLevelClamp: float,
            maxMipmapLevelClamp: float, borderColor: [float; 4], reserved: [int; 12],
        }
        struct CUDA_KERNEL_NODE_PARAMS_v1 {
            func: CUfunctionResult, gridDimX: unsigned, gridDimY: unsigned, gridDimZ: unsigned, blockDimX: unsigned,
            blockDimY: unsigned, blockDimZ: unsigned, sharedMemBytes: unsigned, kernelParams: void_ptr_ptr,
            extra: void_ptr_ptr,
        }
        struct CUDA_KERNEL_NODE_PARAMS {
            func: CUfunctionResult, gridDimX: unsigned, gridDimY: unsigned, gridDimZ: unsigned, blockDimX: unsigned,
            blockDimY: unsigned, blockDimZ: unsigned, sharedMemBytes: unsigned, kernelParams: void_ptr_ptr,
            extra: void_ptr_ptr, kern: CUkernelResult, ctx: CUcontext,
        }
        struct CUDA_MEMSET_NODE_PARAMS as FillNodeParameters {
            dst: CUdeviceptr, pitch: size_t, value: unsigned, elementSize: unsigned, width: size_t, height: size_t,
        }
        struct CUDA_MEMSET_NODE_PARAMS_v2 {
            dst: CUdeviceptrResult, pitch: size_t, value: unsigned, elementSize: unsigned, width: size_t,
            height: size_t, ctx: CUcontext,
        }
        struct CUDA_MEMCPY_NODE_PARAMS {
            flags: int, reserved: int, copyCtx: CUcontext, copyParams: CUDA_MEMCPY3D,
        }
        struct CUDA_HOST_NODE_PARAMS as HostNodeParameters {
            r#fn: CUhostFn, userData: void_ptr,
        }
        struct CUDA_CHILD_GRAPH_NODE_PARAMS as ChildNodeParameters {
            graph: CUgraph,
        }
        struct CUDA_EVENT_WAIT_NODE_PARAMS as EventNodeParameters {
            event: CUevent,
        }
        struct CUDA_EVENT_RECORD_NODE_PARAMS as EventNodeParameters {
            event: CUevent,
        }
        struct CUDA_MEM_ALLOC_NODE_PARAMS as AllocationNodeParameters {
            poolProps: CUmemPoolProps, accessDescs: In<CUmemAccessDesc>, accessDescCount: size_t, bytesize: size_t,
            dptr: CUdeviceptr,
        }
        struct CUDA_MEM_FREE_NODE_PARAMS as FreeNodeParameters {
            dptr: CUdeviceptr,
        }
        struct CUDA_CONDITIONAL_NODE_PARAMS {
            handle: CUgraphConditionalHandle, r#type: CUgraphConditionalNodeType, size: unsigned,
            phGraph_out: Out<CUgraph>, ctx: CUcontext,
        }
        union __CUanyNodeParams {
            reserved1: [long_long; 29], kernel: CUDA_KERNEL_NODE_PARAMS, memcpy: CUDA_MEMCPY_NODE_PARAMS,
            memset: CUDA_MEMSET_NODE_PARAMS_v2, host: CUDA_HOST_NODE_PARAMS, graph: CUDA_CHILD_GRAPH_NODE_PARAMS,
            eventWait: CUDA_EVENT_WAIT_NODE_PARAMS, eventRecord: CUDA_EVENT_RECORD_NODE_PARAMS,
            alloc: CUDA_MEM_ALLOC_NODE_PARAMS, free: CUDA_MEM_FREE_NODE_PARAMS,
            conditional: CUDA_CONDITIONAL_NODE_PARAMS,
        }
        struct CUgraphNodeParams {
            r#type: CUgraphNodeType, reserved0: [int; 3], anonymous: __CUanyNodeParams, reserved2: long_long,
        }
        struct CUgraphEdgeData {
            from_port: unsigned_char, to_port: unsigned_char, r#type: unsigned_char, reserved: [unsigned_char; 5],
        }
        struct CUDA_GRAPH_INSTANTIATE_PARAMS {
            flags: cuuint64_t, hUploadStream: CUstream, hErrNode_out: CUgraphNode, result_out: CUgraphInstantiateResult,
        }
        struct CUgraphExecUpdateResultInfo as UpdateResultInfo {
            result: CUgraphExecUpdateResult, errorNode: CUgraphNode, errorFromNode: CUgraphNode,
        }
    }
    calls {}
}
