//! CUDA's runtime API, with the numbers and the layouts of CUDA 12.

use keel_core::error::{CaptureError, Cause, Error, Fault};
use keel_ffi::stubs::Protocol;
use keel_ffi::table::Enum;
use keel_ffi::table::c::*;
use keel_hip_cuda::attributes::{
    AccessPolicyWindow, Attribute, AttributeValue, ClusterDimensions, LaunchConfiguration, SyncDomainMap,
};
use keel_hip_cuda::functions::SharedBytesOf;
use keel_hip_cuda::interprocess::OpaqueHandle;
use keel_hip_cuda::nodes::{Child, RecordEvent, WaitForEvent};
use keel_hip_cuda::properties::DeviceProperties;
use keel_hip_cuda::structs::*;
use keel_hip_cuda::tagged_nodes::{
    AnyNodeParameters, ChildNodeParameters, ConditionalNodeParameters, CopyNodeParameters,
    EventNodeParameters, FreeNodeParameters, TaggedNodeParameters,
};
use keel_hip_cuda::{Api, Dialect, Runtime};
use keel_hip_cuda::{
    arrays, attributes, capture, copies, devices, events, executables, fills, functions, graphs,
    interprocess, last_error, launch, loading, memory, modules, nodes, pools, profiler, properties, reset,
    streams, tagged_nodes, textures, user_objects,
};

use crate::dialect::DIALECT;
use crate::entry_points;

pub struct Cuda;

impl Runtime for Cuda {}

impl Api for Cuda {
    fn dialect() -> &'static Dialect {
        &DIALECT
    }

    fn statuses() -> &'static Enum {
        &ENUMS[0]
    }
}

impl Protocol for Cuda {
    fn code(cause: Cause) -> i32 {
        match cause {
            Cause::Value
            | Cause::NullPointer
            | Cause::Enumeration
            | Cause::Alignment
            | Cause::KernelArgument
            | Cause::LocalMemory
            | Cause::LaunchBounds => cudaErrorInvalidValue,
            Cause::Memory | Cause::Size => cudaErrorMemoryAllocation,
            Cause::GroupDimension | Cause::GroupSize | Cause::GridSize => cudaErrorInvalidConfiguration,
            Cause::Pitch => cudaErrorInvalidPitchValue,
            Cause::Symbol => cudaErrorInvalidSymbol,
            Cause::CopyDirection => cudaErrorInvalidMemcpyDirection,
            Cause::LaunchConfiguration => cudaErrorMissingConfiguration,
            Cause::Function => cudaErrorInvalidDeviceFunction,
            Cause::NoDevice => cudaErrorNoDevice,
            Cause::Device => cudaErrorInvalidDevice,
            Cause::Image => cudaErrorInvalidKernelImage,
            Cause::Build => cudaErrorNoKernelImageForDevice,
            Cause::Limit => cudaErrorUnsupportedLimit,
            Cause::PeerAccess => cudaErrorPeerAccessUnsupported,
            Cause::File => cudaErrorFileNotFound,
            Cause::Library => cudaErrorSharedObjectInitFailed,
            Cause::Handle => cudaErrorInvalidResourceHandle,
            Cause::State => cudaErrorIllegalState,
            Cause::NotFound => cudaErrorSymbolNotFound,
            Cause::NotReady => cudaErrorNotReady,
            Cause::Fault(Fault::IllegalAddress) => cudaErrorIllegalAddress,
            Cause::Resources => cudaErrorLaunchOutOfResources,
            Cause::Fault(Fault::Timeout) => cudaErrorLaunchTimeout,
            Cause::Fault(Fault::Assertion) => cudaErrorAssert,
            Cause::AlreadyPinned => cudaErrorHostMemoryAlreadyRegistered,
            Cause::NotPinned => cudaErrorHostMemoryNotRegistered,
            Cause::Fault(Fault::MisalignedAddress) => cudaErrorMisalignedAddress,
            Cause::Fault(Fault::Trap | Fault::Device) => cudaErrorLaunchFailure,
            Cause::NotPermitted => cudaErrorNotPermitted,
            Cause::Unsupported => cudaErrorNotSupported,
            Cause::Capture(CaptureError::Unsupported) => cudaErrorStreamCaptureUnsupported,
            Cause::Capture(CaptureError::Invalidated) => cudaErrorStreamCaptureInvalidated,
            Cause::Capture(CaptureError::Merge) => cudaErrorStreamCaptureMerge,
            Cause::Capture(CaptureError::Unmatched) => cudaErrorStreamCaptureUnmatched,
            Cause::Capture(CaptureError::Unjoined) => cudaErrorStreamCaptureUnjoined,
            Cause::Capture(CaptureError::Isolation) => cudaErrorStreamCaptureIsolation,
            Cause::Capture(CaptureError::Implicit) => cudaErrorStreamCaptureImplicit,
            Cause::Capture(CaptureError::CapturedEvent) => cudaErrorCapturedEvent,
            Cause::Capture(CaptureError::WrongThread) => cudaErrorStreamCaptureWrongThread,
            Cause::CooperativeSize => cudaErrorCooperativeLaunchTooLarge,
            Cause::Context => cudaErrorDeviceUninitialized,
            Cause::GraphUpdate => cudaErrorGraphExecUpdateFailure,
            Cause::Internal => cudaErrorUnknown,
            Cause::Api(code) => code,
        }
    }

    /// Programs ask this of any pointer, to learn whose it is.
    fn is_probe(call: &str, _: &Error) -> bool {
        call == "cudaPointerGetAttributes"
    }
}

keel_ffi::table! {
    name: "cuda", status: cudaError_t, per_thread_macro: "CUDA_API_PER_THREAD_DEFAULT_STREAM", run: last_error::run::<Cuda>;
    constants {
        cudaStreamLegacy = "((cudaStream_t)1)"; cudaStreamPerThread = "((cudaStream_t)2)"; cudaCpuDeviceId = "(-1)";
        cudaInvalidDeviceId = "(-2)"; cudaStreamDefault = "0"; cudaStreamNonBlocking = "1"; cudaEventDefault = "0";
        cudaEventBlockingSync = "1"; cudaEventDisableTiming = "2"; cudaEventRecordDefault = "0";
        cudaEventRecordExternal = "1"; cudaEventWaitDefault = "0"; cudaEventWaitExternal = "1";
        cudaHostAllocDefault = "0"; cudaHostAllocPortable = "1"; cudaHostAllocMapped = "2";
        cudaHostAllocWriteCombined = "4"; cudaHostRegisterDefault = "0"; cudaHostRegisterPortable = "1";
        cudaHostRegisterMapped = "2"; cudaHostRegisterIoMemory = "4"; cudaHostRegisterReadOnly = "8";
        cudaMemAttachGlobal = "1"; cudaMemAttachHost = "2"; cudaMemAttachSingle = "4";
        cudaArrayDefault = "0"; cudaArrayLayered = "1"; cudaArraySurfaceLoadStore = "2"; cudaDeviceScheduleAuto = "0";
        cudaDeviceScheduleSpin = "1"; cudaDeviceScheduleYield = "2"; cudaDeviceScheduleBlockingSync = "4";
        cudaDeviceScheduleMask = "7"; cudaDeviceMapHost = "8"; cudaDeviceLmemResizeToMax = "16";
        cudaOccupancyDefault = "0"; cudaOccupancyDisableCachingOverride = "1";
        cudaTextureType1D = "1"; cudaTextureType2D = "2"; cudaTextureType3D = "3";
        cudaArrayCubemap = "4"; cudaArrayTextureGather = "8"; cudaEventInterprocess = "4";
        cudaIpcMemLazyEnablePeerAccess = "1"; CUDA_IPC_HANDLE_SIZE = "64";
        cudaDeviceBlockingSync = "4"; cudaDeviceMask = "0xFF"; cudaDeviceSyncMemops = "0x80"; cudaPeerAccessDefault = "0";
        cudaInitDeviceFlagsAreValid = "1"; cudaStreamAttrID = "cudaLaunchAttributeID";
        cudaKernelNodeAttrID = "cudaLaunchAttributeID"; cudaKernelNodeAttrValue = "cudaLaunchAttributeValue";
        cudaKernelNodeAttributeAccessPolicyWindow = "cudaLaunchAttributeAccessPolicyWindow";
        cudaKernelNodeAttributeCooperative = "cudaLaunchAttributeCooperative";
        cudaKernelNodeAttributePriority = "cudaLaunchAttributePriority";
        cudaKernelNodeAttributeClusterDimension = "cudaLaunchAttributeClusterDimension";
        cudaStreamAttrValue = "cudaLaunchAttributeValue";
        cudaStreamAttributeAccessPolicyWindow = "cudaLaunchAttributeAccessPolicyWindow";
        cudaStreamAttributeSynchronizationPolicy = "cudaLaunchAttributeSynchronizationPolicy";
        cudaStreamAttributePriority = "cudaLaunchAttributePriority";
        cudaStreamAttributeMemSyncDomain = "cudaLaunchAttributeMemSyncDomain";
        cudaStreamAttributeMemSyncDomainMap = "cudaLaunchAttributeMemSyncDomainMap";
    }
    enums {
        cudaError {
            cudaSuccess = 0 "no error",
            cudaErrorInvalidValue = 1 "invalid argument",
            cudaErrorMemoryAllocation = 2 "out of memory",
            cudaErrorInitializationError = 3 "initialization error",
            cudaErrorCudartUnloading = 4 "driver shutting down",
            cudaErrorProfilerDisabled = 5 "the profiler is disabled",
            cudaErrorProfilerNotInitialized = 6 "the profiler is not initialised",
            cudaErrorProfilerAlreadyStarted = 7 "the profiler has been started",
            cudaErrorProfilerAlreadyStopped = 8 "the profiler has been stopped",
            cudaErrorInvalidConfiguration = 9 "invalid configuration argument",
            cudaErrorInvalidPitchValue = 12 "invalid pitch argument",
            cudaErrorInvalidSymbol = 13 "invalid device symbol",
            cudaErrorInvalidHostPointer = 16 "invalid host pointer",
            cudaErrorInvalidDevicePointer = 17 "invalid device pointer",
            cudaErrorInvalidTexture = 18 "invalid texture reference",
            cudaErrorInvalidTextureBinding = 19 "the texture is not bound",
            cudaErrorInvalidChannelDescriptor = 20 "invalid channel descriptor",
            cudaErrorInvalidMemcpyDirection = 21 "invalid copy direction for memcpy",
            cudaErrorAddressOfConstant = 22 "a constant has no address",
            cudaErrorTextureFetchFailed = 23 "a read of a texture failed",
            cudaErrorTextureNotBound = 24 "the texture is not bound",
            cudaErrorSynchronizationError = 25 "a wait failed",
            cudaErrorInvalidFilterSetting = 26 "linear filtering is not possible for this texture",
            cudaErrorInvalidNormSetting = 27 "this texture cannot be read as normalised floats",
            cudaErrorMixedDeviceExecution = 28 "device code and emulated code are mixed",
            cudaErrorNotYetImplemented = 31 "the call is not implemented",
            cudaErrorMemoryValueTooLarge = 32 "a pointer is too large",
            cudaErrorStubLibrary = 34 "the driver is a stub",
            cudaErrorInsufficientDriver = 35 "driver version is insufficient for runtime version",
            cudaErrorCallRequiresNewerDriver = 36 "the call needs a later driver",
            cudaErrorInvalidSurface = 37 "invalid surface",
            cudaErrorDuplicateVariableName = 43 "two variables have one name",
            cudaErrorDuplicateTextureName = 44 "two textures have one name",
            cudaErrorDuplicateSurfaceName = 45 "two surfaces have one name",
            cudaErrorDevicesUnavailable = 46 "all devices are busy or unavailable",
            cudaErrorIncompatibleDriverContext = 49 "the runtime cannot use the current context",
            cudaErrorMissingConfiguration = 52 "__global__ function call is not configured",
            cudaErrorPriorLaunchFailure = 53 "an earlier launch failed",
            cudaErrorLaunchMaxDepthExceeded = 65 "launches are nested too deeply",
            cudaErrorLaunchFileScopedTex = 66 "a kernel that another launches uses a texture at file scope",
            cudaErrorLaunchFileScopedSurf = 67 "a kernel that another launches uses a surface at file scope",
            cudaErrorSyncDepthExceeded = 68 "a kernel waits at too great a depth",
            cudaErrorLaunchPendingCountExceeded = 69 "too many launches are pending",
            cudaErrorInvalidDeviceFunction = 98 "invalid device function",
            cudaErrorNoDevice = 100 "no device is detected",
            cudaErrorInvalidDevice = 101 "invalid device ordinal",
            cudaErrorDeviceNotLicensed = 102 "the device has no licence",
            cudaErrorSoftwareValidityNotEstablished = 103 "a self-test failed",
            cudaErrorStartupFailure = 127 "the runtime failed to start",
            cudaErrorInvalidKernelImage = 200 "device kernel image is invalid",
            cudaErrorDeviceUninitialized = 201 "invalid device context",
            cudaErrorMapBufferObjectFailed = 205 "a buffer could not be mapped",
            cudaErrorUnmapBufferObjectFailed = 206 "a buffer could not be unmapped",
            cudaErrorArrayIsMapped = 207 "the array is mapped",
            cudaErrorAlreadyMapped = 208 "the resource is mapped already",
            cudaErrorNoKernelImageForDevice = 209 "no kernel image is available for execution on the device",
            cudaErrorAlreadyAcquired = 210 "the resource has been acquired already",
            cudaErrorNotMapped = 211 "the resource is not mapped",
            cudaErrorNotMappedAsArray = 212 "the resource is not mapped as an array",
            cudaErrorNotMappedAsPointer = 213 "the resource is not mapped as a pointer",
            cudaErrorECCUncorrectable = 214 "an uncorrectable ECC error was encountered",
            cudaErrorUnsupportedLimit = 215 "limit is not supported on this architecture",
            cudaErrorDeviceAlreadyInUse = 216 "another thread is using the device",
            cudaErrorPeerAccessUnsupported = 217 "peer access is not supported between these two devices",
            cudaErrorInvalidPtx = 218 "PTX could not be compiled",
            cudaErrorInvalidGraphicsContext = 219 "invalid graphics context",
            cudaErrorNvlinkUncorrectable = 220 "a link between devices failed",
            cudaErrorJitCompilerNotFound = 221 "the compiler of PTX is missing",
            cudaErrorUnsupportedPtxVersion = 222 "the PTX is of a later version",
            cudaErrorJitCompilationDisabled = 223 "compiling at run time is disabled",
            cudaErrorUnsupportedExecAffinity = 224 "the affinity is not supported",
            cudaErrorUnsupportedDevSideSync = 225 "a kernel cannot wait for its device",
            cudaErrorInvalidSource = 300 "device kernel source is invalid",
            cudaErrorFileNotFound = 301 "file not found",
            cudaErrorSharedObjectSymbolNotFound = 302 "a shared object lacks a symbol",
            cudaErrorSharedObjectInitFailed = 303 "shared object initialization failed",
            cudaErrorOperatingSystem = 304 "a call of the operating system failed",
            cudaErrorInvalidResourceHandle = 400 "invalid resource handle",
            cudaErrorIllegalState = 401 "the operation cannot be performed in the present state",
            cudaErrorLossyQuery = 402 "the answer would lose information",
            cudaErrorSymbolNotFound = 500 "named symbol not found",
            cudaErrorNotReady = 600 "device not ready",
            cudaErrorIllegalAddress = 700 "an illegal memory access was encountered",
            cudaErrorLaunchOutOfResources = 701 "too many resources requested for launch",
            cudaErrorLaunchTimeout = 702 "the launch timed out and was terminated",
            cudaErrorLaunchIncompatibleTexturing = 703 "the launch mixes modes of texturing",
            cudaErrorPeerAccessAlreadyEnabled = 704 "peer access is already enabled",
            cudaErrorPeerAccessNotEnabled = 705 "peer access has not been enabled",
            cudaErrorSetOnActiveProcess = 708 "the device is in use already",
            cudaErrorContextIsDestroyed = 709 "the context has been destroyed",
            cudaErrorAssert = 710 "device-side assert triggered",
            cudaErrorTooManyPeers = 711 "the device has too many peers",
            cudaErrorHostMemoryAlreadyRegistered = 712 "part or all of the requested memory range is already mapped",
            cudaErrorHostMemoryNotRegistered = 713 "pointer does not correspond to a registered memory region",
            cudaErrorHardwareStackError = 714 "a kernel's stack is damaged or full",
            cudaErrorIllegalInstruction = 715 "an illegal instruction was encountered",
            cudaErrorMisalignedAddress = 716 "misaligned address",
            cudaErrorInvalidAddressSpace = 717 "an instruction used the wrong address space",
            cudaErrorInvalidPc = 718 "a kernel jumped to an invalid address",
            cudaErrorLaunchFailure = 719 "launch failure",
            cudaErrorCooperativeLaunchTooLarge = 720 "too many blocks in a cooperative launch",
            cudaErrorNotPermitted = 800 "operation not permitted",
            cudaErrorNotSupported = 801 "operation not supported",
            cudaErrorSystemNotReady = 802 "the system is not ready",
            cudaErrorSystemDriverMismatch = 803 "the driver's parts are of different versions",
            cudaErrorCompatNotSupportedOnDevice = 804 "the device has no forward compatibility",
            cudaErrorMpsConnectionFailed = 805 "the multi-process service cannot be reached",
            cudaErrorMpsRpcFailure = 806 "a call to the multi-process service failed",
            cudaErrorMpsServerNotReady = 807 "the multi-process service is not ready",
            cudaErrorMpsMaxClientsReached = 808 "the multi-process service has too many clients",
            cudaErrorMpsMaxConnectionsReached = 809 "the multi-process service has too many connections",
            cudaErrorMpsClientTerminated = 810 "the multi-process service has ended this client",
            cudaErrorCdpNotSupported = 811 "kernels cannot launch kernels here",
            cudaErrorCdpVersionMismatch = 812 "two versions of the device's runtime are mixed",
            cudaErrorStreamCaptureUnsupported = 900 "operation not permitted when stream is capturing",
            cudaErrorStreamCaptureInvalidated = 901 "an earlier error has invalidated the capture",
            cudaErrorStreamCaptureMerge = 902 "the operation would merge two captures",
            cudaErrorStreamCaptureUnmatched = 903 "the capture was not initiated in this stream",
            cudaErrorStreamCaptureUnjoined = 904 "the capture has work that is not joined",
            cudaErrorStreamCaptureIsolation = 905 "a dependency would cross the capture's boundary",
            cudaErrorStreamCaptureImplicit = 906 "the legacy stream would depend on a stream that is capturing",
            cudaErrorCapturedEvent = 907 "the event was last recorded in a capture",
            cudaErrorStreamCaptureWrongThread = 908 "the capture must end in the thread that began it",
            cudaErrorTimeout = 909 "a wait timed out",
            cudaErrorGraphExecUpdateFailure = 910 "the executable graph could not be updated",
            cudaErrorExternalDevice = 911 "an external device failed",
            cudaErrorInvalidClusterSize = 912 "invalid size of a cluster",
            cudaErrorFunctionNotLoaded = 913 "the function is not loaded",
            cudaErrorInvalidResourceType = 914 "invalid type of resource",
            cudaErrorInvalidResourceConfiguration = 915 "invalid configuration of resources",
            cudaErrorUnknown = 999 "unknown error",
            cudaErrorApiFailureBase = 10000 "a call of the driver failed",
        }
        cudaDeviceAttr {
            cudaDevAttrMaxThreadsPerBlock = 1, cudaDevAttrMaxBlockDimX = 2, cudaDevAttrMaxBlockDimY = 3,
            cudaDevAttrMaxBlockDimZ = 4, cudaDevAttrMaxGridDimX = 5, cudaDevAttrMaxGridDimY = 6,
            cudaDevAttrMaxGridDimZ = 7, cudaDevAttrMaxSharedMemoryPerBlock = 8, cudaDevAttrTotalConstantMemory = 9,
            cudaDevAttrWarpSize = 10, cudaDevAttrMaxPitch = 11, cudaDevAttrMaxRegistersPerBlock = 12,
            cudaDevAttrClockRate = 13, cudaDevAttrTextureAlignment = 14, cudaDevAttrGpuOverlap = 15,
            cudaDevAttrMultiProcessorCount = 16, cudaDevAttrKernelExecTimeout = 17, cudaDevAttrIntegrated = 18,
            cudaDevAttrCanMapHostMemory = 19, cudaDevAttrComputeMode = 20, cudaDevAttrMaxTexture1DWidth = 21,
            cudaDevAttrMaxTexture2DWidth = 22, cudaDevAttrMaxTexture2DHeight = 23, cudaDevAttrMaxTexture3DWidth = 24,
            cudaDevAttrMaxTexture3DHeight = 25, cudaDevAttrMaxTexture3DDepth = 26,
            cudaDevAttrMaxTexture2DLayeredWidth = 27, cudaDevAttrMaxTexture2DLayeredHeight = 28,
            cudaDevAttrMaxTexture2DLayeredLayers = 29, cudaDevAttrSurfaceAlignment = 30,
            cudaDevAttrConcurrentKernels = 31, cudaDevAttrEccEnabled = 32, cudaDevAttrPciBusId = 33,
            cudaDevAttrPciDeviceId = 34, cudaDevAttrTccDriver = 35, cudaDevAttrMemoryClockRate = 36,
            cudaDevAttrGlobalMemoryBusWidth = 37, cudaDevAttrL2CacheSize = 38,
            cudaDevAttrMaxThreadsPerMultiProcessor = 39, cudaDevAttrAsyncEngineCount = 40,
            cudaDevAttrUnifiedAddressing = 41, cudaDevAttrMaxTexture1DLayeredWidth = 42,
            cudaDevAttrMaxTexture1DLayeredLayers = 43, cudaDevAttrMaxTexture2DGatherWidth = 45,
            cudaDevAttrMaxTexture2DGatherHeight = 46, cudaDevAttrMaxTexture3DWidthAlt = 47,
            cudaDevAttrMaxTexture3DHeightAlt = 48, cudaDevAttrMaxTexture3DDepthAlt = 49, cudaDevAttrPciDomainId = 50,
            cudaDevAttrTexturePitchAlignment = 51, cudaDevAttrMaxTextureCubemapWidth = 52,
            cudaDevAttrMaxTextureCubemapLayeredWidth = 53, cudaDevAttrMaxTextureCubemapLayeredLayers = 54,
            cudaDevAttrMaxSurface1DWidth = 55, cudaDevAttrMaxSurface2DWidth = 56, cudaDevAttrMaxSurface2DHeight = 57,
            cudaDevAttrMaxSurface3DWidth = 58, cudaDevAttrMaxSurface3DHeight = 59, cudaDevAttrMaxSurface3DDepth = 60,
            cudaDevAttrMaxSurface1DLayeredWidth = 61, cudaDevAttrMaxSurface1DLayeredLayers = 62,
            cudaDevAttrMaxSurface2DLayeredWidth = 63, cudaDevAttrMaxSurface2DLayeredHeight = 64,
            cudaDevAttrMaxSurface2DLayeredLayers = 65, cudaDevAttrMaxSurfaceCubemapWidth = 66,
            cudaDevAttrMaxSurfaceCubemapLayeredWidth = 67, cudaDevAttrMaxSurfaceCubemapLayeredLayers = 68,
            cudaDevAttrMaxTexture1DLinearWidth = 69, cudaDevAttrMaxTexture2DLinearWidth = 70,
            cudaDevAttrMaxTexture2DLinearHeight = 71, cudaDevAttrMaxTexture2DLinearPitch = 72,
            cudaDevAttrMaxTexture2DMipmappedWidth = 73, cudaDevAttrMaxTexture2DMipmappedHeight = 74,
            cudaDevAttrComputeCapabilityMajor = 75, cudaDevAttrComputeCapabilityMinor = 76,
            cudaDevAttrMaxTexture1DMipmappedWidth = 77, cudaDevAttrStreamPrioritiesSupported = 78,
            cudaDevAttrGlobalL1CacheSupported = 79, cudaDevAttrLocalL1CacheSupported = 80,
            cudaDevAttrMaxSharedMemoryPerMultiprocessor = 81, cudaDevAttrMaxRegistersPerMultiprocessor = 82,
            cudaDevAttrManagedMemory = 83, cudaDevAttrIsMultiGpuBoard = 84, cudaDevAttrMultiGpuBoardGroupID = 85,
            cudaDevAttrHostNativeAtomicSupported = 86, cudaDevAttrSingleToDoublePrecisionPerfRatio = 87,
            cudaDevAttrPageableMemoryAccess = 88, cudaDevAttrConcurrentManagedAccess = 89,
            cudaDevAttrComputePreemptionSupported = 90, cudaDevAttrCanUseHostPointerForRegisteredMem = 91,
            cudaDevAttrCooperativeLaunch = 95, cudaDevAttrCooperativeMultiDeviceLaunch = 96,
            cudaDevAttrMaxSharedMemoryPerBlockOptin = 97, cudaDevAttrCanFlushRemoteWrites = 98,
            cudaDevAttrHostRegisterSupported = 99, cudaDevAttrPageableMemoryAccessUsesHostPageTables = 100,
            cudaDevAttrDirectManagedMemAccessFromHost = 101, cudaDevAttrMaxBlocksPerMultiprocessor = 106,
            cudaDevAttrMaxPersistingL2CacheSize = 108, cudaDevAttrMaxAccessPolicyWindowSize = 109,
            cudaDevAttrReservedSharedMemoryPerBlock = 111, cudaDevAttrSparseCudaArraySupported = 112,
            cudaDevAttrHostRegisterReadOnlySupported = 113, cudaDevAttrTimelineSemaphoreInteropSupported = 114,
            cudaDevAttrMemoryPoolsSupported = 115, cudaDevAttrGPUDirectRDMASupported = 116,
            cudaDevAttrGPUDirectRDMAFlushWritesOptions = 117, cudaDevAttrGPUDirectRDMAWritesOrdering = 118,
            cudaDevAttrMemoryPoolSupportedHandleTypes = 119, cudaDevAttrClusterLaunch = 120,
            cudaDevAttrDeferredMappingCudaArraySupported = 121, cudaDevAttrIpcEventSupport = 125,
            cudaDevAttrMemSyncDomainCount = 126, cudaDevAttrNumaConfig = 130, cudaDevAttrNumaId = 131,
            cudaDevAttrMpsEnabled = 133, cudaDevAttrHostNumaId = 134, cudaDevAttrD3D12CigSupported = 135,
        }
        cudaMemcpyKind {
            cudaMemcpyHostToHost = 0, cudaMemcpyHostToDevice = 1, cudaMemcpyDeviceToHost = 2,
            cudaMemcpyDeviceToDevice = 3, cudaMemcpyDefault = 4,
        }
        cudaMemoryType {
            cudaMemoryTypeUnregistered = 0, cudaMemoryTypeHost = 1, cudaMemoryTypeDevice = 2, cudaMemoryTypeManaged = 3,
        }
        cudaComputeMode {
            cudaComputeModeDefault = 0, cudaComputeModeExclusive = 1, cudaComputeModeProhibited = 2,
            cudaComputeModeExclusiveProcess = 3,
        }
        cudaLimit {
            cudaLimitStackSize = 0, cudaLimitPrintfFifoSize = 1, cudaLimitMallocHeapSize = 2,
            cudaLimitDevRuntimeSyncDepth = 3, cudaLimitDevRuntimePendingLaunchCount = 4,
            cudaLimitMaxL2FetchGranularity = 5, cudaLimitPersistingL2CacheSize = 6,
        }
        cudaFuncCache {
            cudaFuncCachePreferNone = 0, cudaFuncCachePreferShared = 1, cudaFuncCachePreferL1 = 2,
            cudaFuncCachePreferEqual = 3,
        }
        cudaSharedMemConfig {
            cudaSharedMemBankSizeDefault = 0, cudaSharedMemBankSizeFourByte = 1, cudaSharedMemBankSizeEightByte = 2,
        }
        cudaFuncAttribute {
            cudaFuncAttributeMaxDynamicSharedMemorySize = 8, cudaFuncAttributePreferredSharedMemoryCarveout = 9,
        }
        cudaSharedCarveout {
            cudaSharedmemCarveoutDefault = -1, cudaSharedmemCarveoutMaxL1 = 0, cudaSharedmemCarveoutMaxShared = 100,
        }
        cudaMemoryAdvise {
            cudaMemAdviseSetReadMostly = 1, cudaMemAdviseUnsetReadMostly = 2, cudaMemAdviseSetPreferredLocation = 3,
            cudaMemAdviseUnsetPreferredLocation = 4, cudaMemAdviseSetAccessedBy = 5, cudaMemAdviseUnsetAccessedBy = 6,
        }
        cudaMemPoolAttr {
            cudaMemPoolReuseFollowEventDependencies = 1, cudaMemPoolReuseAllowOpportunistic = 2,
            cudaMemPoolReuseAllowInternalDependencies = 3, cudaMemPoolAttrReleaseThreshold = 4,
            cudaMemPoolAttrReservedMemCurrent = 5, cudaMemPoolAttrReservedMemHigh = 6,
            cudaMemPoolAttrUsedMemCurrent = 7, cudaMemPoolAttrUsedMemHigh = 8,
        }
        cudaMemAllocationType {
            cudaMemAllocationTypeInvalid = 0, cudaMemAllocationTypePinned = 1,
        }
        cudaMemAllocationHandleType {
            cudaMemHandleTypeNone = 0, cudaMemHandleTypePosixFileDescriptor = 1, cudaMemHandleTypeWin32 = 2,
            cudaMemHandleTypeWin32Kmt = 4, cudaMemHandleTypeFabric = 8,
        }
        cudaMemLocationType {
            cudaMemLocationTypeInvalid = 0, cudaMemLocationTypeDevice = 1, cudaMemLocationTypeHost = 2,
            cudaMemLocationTypeHostNuma = 3, cudaMemLocationTypeHostNumaCurrent = 4,
        }
        cudaMemAccessFlags {
            cudaMemAccessFlagsProtNone = 0, cudaMemAccessFlagsProtRead = 1, cudaMemAccessFlagsProtReadWrite = 3,
        }
        cudaStreamCaptureMode {
            cudaStreamCaptureModeGlobal = 0, cudaStreamCaptureModeThreadLocal = 1, cudaStreamCaptureModeRelaxed = 2,
        }
        cudaStreamCaptureStatus {
            cudaStreamCaptureStatusNone = 0, cudaStreamCaptureStatusActive = 1, cudaStreamCaptureStatusInvalidated = 2,
        }
        cudaStreamUpdateCaptureDependenciesFlags {
            cudaStreamAddCaptureDependencies = 0, cudaStreamSetCaptureDependencies = 1,
        }
        cudaGraphNodeType {
            cudaGraphNodeTypeKernel = 0, cudaGraphNodeTypeMemcpy = 1, cudaGraphNodeTypeMemset = 2,
            cudaGraphNodeTypeHost = 3, cudaGraphNodeTypeGraph = 4, cudaGraphNodeTypeEmpty = 5,
            cudaGraphNodeTypeWaitEvent = 6, cudaGraphNodeTypeEventRecord = 7, cudaGraphNodeTypeExtSemaphoreSignal = 8,
            cudaGraphNodeTypeExtSemaphoreWait = 9, cudaGraphNodeTypeMemAlloc = 10, cudaGraphNodeTypeMemFree = 11,
            cudaGraphNodeTypeConditional = 13,
        }
        cudaGraphConditionalNodeType {
            cudaGraphCondTypeIf = 0, cudaGraphCondTypeWhile = 1, cudaGraphCondTypeSwitch = 2,
        }
        cudaGraphConditionalHandleFlags {
            cudaGraphCondAssignDefault = 1,
        }
        cudaUserObjectFlags {
            cudaUserObjectNoDestructorSync = 1,
        }
        cudaUserObjectRetainFlags {
            cudaGraphUserObjectMove = 1,
        }
        cudaGraphInstantiateResult {
            cudaGraphInstantiateSuccess = 0, cudaGraphInstantiateError = 1, cudaGraphInstantiateInvalidStructure = 2,
            cudaGraphInstantiateNodeOperationNotSupported = 3, cudaGraphInstantiateMultipleDevicesNotSupported = 4,
        }
        cudaGraphInstantiateFlags {
            cudaGraphInstantiateFlagAutoFreeOnLaunch = 1, cudaGraphInstantiateFlagUpload = 2,
            cudaGraphInstantiateFlagDeviceLaunch = 4, cudaGraphInstantiateFlagUseNodePriority = 8,
        }
        cudaGraphExecUpdateResult {
            cudaGraphExecUpdateSuccess = 0, cudaGraphExecUpdateError = 1, cudaGraphExecUpdateErrorTopologyChanged = 2,
            cudaGraphExecUpdateErrorNodeTypeChanged = 3, cudaGraphExecUpdateErrorFunctionChanged = 4,
            cudaGraphExecUpdateErrorParametersChanged = 5, cudaGraphExecUpdateErrorNotSupported = 6,
            cudaGraphExecUpdateErrorUnsupportedFunctionChange = 7,
        }
        cudaChannelFormatKind {
            cudaChannelFormatKindSigned = 0, cudaChannelFormatKindUnsigned = 1, cudaChannelFormatKindFloat = 2,
            cudaChannelFormatKindNone = 3,
        }
        cudaResourceType {
            cudaResourceTypeArray = 0, cudaResourceTypeMipmappedArray = 1, cudaResourceTypeLinear = 2,
            cudaResourceTypePitch2D = 3,
        }
        cudaTextureAddressMode {
            cudaAddressModeWrap = 0, cudaAddressModeClamp = 1, cudaAddressModeMirror = 2, cudaAddressModeBorder = 3,
        }
        cudaTextureFilterMode {
            cudaFilterModePoint = 0, cudaFilterModeLinear = 1,
        }
        cudaTextureReadMode {
            cudaReadModeElementType = 0, cudaReadModeNormalizedFloat = 1,
        }
        cudaGraphMemAttributeType {
            cudaGraphMemAttrUsedMemCurrent = 0, cudaGraphMemAttrUsedMemHigh = 1, cudaGraphMemAttrReservedMemCurrent = 2,
            cudaGraphMemAttrReservedMemHigh = 3,
        }
        cudaGraphDebugDotFlags {
            cudaGraphDebugDotFlagsVerbose = 1, cudaGraphDebugDotFlagsKernelNodeParams = 4,
            cudaGraphDebugDotFlagsMemcpyNodeParams = 8, cudaGraphDebugDotFlagsMemsetNodeParams = 16,
            cudaGraphDebugDotFlagsHostNodeParams = 32, cudaGraphDebugDotFlagsEventNodeParams = 64,
            cudaGraphDebugDotFlagsKernelNodeAttributes = 512, cudaGraphDebugDotFlagsHandles = 1024,
        }
        cudaDeviceP2PAttr {
            cudaDevP2PAttrPerformanceRank = 1, cudaDevP2PAttrAccessSupported = 2, cudaDevP2PAttrNativeAtomicSupported = 3,
            cudaDevP2PAttrCudaArrayAccessSupported = 4,
        }
        cudaSurfaceBoundaryMode {
            cudaBoundaryModeZero = 0, cudaBoundaryModeClamp = 1, cudaBoundaryModeTrap = 2,
        }
        cudaAccessProperty {
            cudaAccessPropertyNormal = 0, cudaAccessPropertyStreaming = 1, cudaAccessPropertyPersisting = 2,
        }
        cudaSynchronizationPolicy {
            cudaSyncPolicyAuto = 1, cudaSyncPolicySpin = 2, cudaSyncPolicyYield = 3, cudaSyncPolicyBlockingSync = 4,
        }
        cudaLaunchMemSyncDomain {
            cudaLaunchMemSyncDomainDefault = 0, cudaLaunchMemSyncDomainRemote = 1,
        }
        cudaLaunchAttributeID {
            cudaLaunchAttributeIgnore = 0, cudaLaunchAttributeAccessPolicyWindow = 1, cudaLaunchAttributeCooperative = 2,
            cudaLaunchAttributeSynchronizationPolicy = 3, cudaLaunchAttributeClusterDimension = 4,
            cudaLaunchAttributeClusterSchedulingPolicyPreference = 5,
            cudaLaunchAttributeProgrammaticStreamSerialization = 6, cudaLaunchAttributePriority = 8,
            cudaLaunchAttributeMemSyncDomainMap = 9, cudaLaunchAttributeMemSyncDomain = 10,
            cudaLaunchAttributePreferredSharedMemoryCarveout = 14,
        }
        cudaClusterSchedulingPolicy {
            cudaClusterSchedulingPolicyDefault = 0, cudaClusterSchedulingPolicySpread = 1,
            cudaClusterSchedulingPolicyLoadBalancing = 2,
        }
        cudaRoundMode {
            cudaRoundNearest = 0, cudaRoundZero = 1, cudaRoundPosInf = 2, cudaRoundMinInf = 3,
        }
        cudaDeviceNumaConfig {
            cudaDeviceNumaConfigNone = 0, cudaDeviceNumaConfigNumaNode = 1,
        }
        cudaFlushGPUDirectRDMAWritesOptions {
            cudaFlushGPUDirectRDMAWritesOptionHost = 1, cudaFlushGPUDirectRDMAWritesOptionMemOps = 2,
        }
        cudaGPUDirectRDMAWritesOrdering {
            cudaGPUDirectRDMAWritesOrderingNone = 0, cudaGPUDirectRDMAWritesOrderingOwner = 100,
            cudaGPUDirectRDMAWritesOrderingAllDevices = 200,
        }
        cudaGetDriverEntryPointFlags {
            cudaEnableDefault = 0, cudaEnableLegacyStream = 1, cudaEnablePerThreadDefaultStream = 2,
        }
        cudaDriverEntryPointQueryResult {
            cudaDriverEntryPointSuccess = 0, cudaDriverEntryPointSymbolNotFound = 1,
            cudaDriverEntryPointVersionNotSufficent = 2,
        }
    }
    aliases {
        cudaError_t: int = "enum cudaError";
        cudaStream_t: usize = "struct CUstream_st *";
        cudaEvent_t: usize = "struct CUevent_st *";
        cudaFunction_t: usize = "struct CUfunc_st *";
        cudaKernel_t: usize = "struct CUkern_st *";
        cudaGraph_t: usize = "struct CUgraph_st *";
        cudaGraphNode_t: usize = "struct CUgraphNode_st *";
        cudaGraphExec_t: usize = "struct CUgraphExec_st *";
        cudaGraphConditionalHandle: usize = "unsigned long long";
        cudaUserObject_t: usize = "struct CUuserObject_st *";
        cudaMemPool_t: usize = "struct CUmemPoolHandle_st *";
        cudaArray_t: usize = "struct cudaArray *";
        cudaArray_const_t: usize = "const struct cudaArray *";
        cudaMipmappedArray_t: usize = "struct cudaMipmappedArray *";
        cudaMipmappedArray_const_t: usize = "const struct cudaMipmappedArray *";
        cudaGraphNodeList_t: usize = "const cudaGraphNode_t *";
        cudaTextureObject_t: usize = "unsigned long long";
        cudaSurfaceObject_t: usize = "unsigned long long";
        cudaHostFn_t: HostFunction = "void (*cudaHostFn_t)(void *data)";
        cudaStreamCallback_t: StreamCallback = "void (*cudaStreamCallback_t)(cudaStream_t stream, cudaError_t status, void *data)";
        cudaOccupancySharedBytesFn_t: SharedBytesOf = "size_t (*cudaOccupancySharedBytesFn_t)(int threads, size_t data)";
        cudaUUID_t: Uuid = "struct CUuuid_st";
    }
    structs {
        struct CUuuid_st as Uuid {
            bytes: [char; 16],
        }
        struct cudaDeviceProp from DeviceProperties {
            name: [char; 256], uuid: cudaUUID_t, luid: [char; 8], luidDeviceNodeMask: unsigned, totalGlobalMem: size_t,
            sharedMemPerBlock: size_t, regsPerBlock: int, warpSize: int, memPitch: size_t, maxThreadsPerBlock: int,
            maxThreadsDim: [int; 3], maxGridSize: [int; 3], clockRate: int, totalConstMem: size_t, major: int,
            minor: int, textureAlignment: size_t, texturePitchAlignment: size_t, deviceOverlap: int,
            multiProcessorCount: int, kernelExecTimeoutEnabled: int, integrated: int, canMapHostMemory: int,
            computeMode: int, maxTexture1D: int, maxTexture1DMipmap: int, maxTexture1DLinear: int,
            maxTexture2D: [int; 2], maxTexture2DMipmap: [int; 2], maxTexture2DLinear: [int; 3],
            maxTexture2DGather: [int; 2], maxTexture3D: [int; 3], maxTexture3DAlt: [int; 3], maxTextureCubemap: int,
            maxTexture1DLayered: [int; 2], maxTexture2DLayered: [int; 3], maxTextureCubemapLayered: [int; 2],
            maxSurface1D: int, maxSurface2D: [int; 2], maxSurface3D: [int; 3], maxSurface1DLayered: [int; 2],
            maxSurface2DLayered: [int; 3], maxSurfaceCubemap: int, maxSurfaceCubemapLayered: [int; 2],
            surfaceAlignment: size_t, concurrentKernels: int, ECCEnabled: int, pciBusID: int, pciDeviceID: int,
            pciDomainID: int, tccDriver: int, asyncEngineCount: int, unifiedAddressing: int, memoryClockRate: int,
            memoryBusWidth: int, l2CacheSize: int, persistingL2CacheMaxSize: int, maxThreadsPerMultiProcessor: int,
            streamPrioritiesSupported: int, globalL1CacheSupported: int, localL1CacheSupported: int,
            sharedMemPerMultiprocessor: size_t, regsPerMultiprocessor: int, managedMemory: int, isMultiGpuBoard: int,
            multiGpuBoardGroupID: int, hostNativeAtomicSupported: int, singleToDoublePrecisionPerfRatio: int,
            pageableMemoryAccess: int, concurrentManagedAccess: int, computePreemptionSupported: int,
            canUseHostPointerForRegisteredMem: int, cooperativeLaunch: int, cooperativeMultiDeviceLaunch: int,
            sharedMemPerBlockOptin: size_t, pageableMemoryAccessUsesHostPageTables: int,
            directManagedMemAccessFromHost: int, maxBlocksPerMultiProcessor: int, accessPolicyMaxWindowSize: int,
            reservedSharedMemPerBlock: size_t, hostRegisterSupported: int, sparseCudaArraySupported: int,
            hostRegisterReadOnlySupported: int, timelineSemaphoreInteropSupported: int, memoryPoolsSupported: int,
            gpuDirectRDMASupported: int, gpuDirectRDMAFlushWritesOptions: unsigned, gpuDirectRDMAWritesOrdering: int,
            memoryPoolSupportedHandleTypes: unsigned, deferredMappingCudaArraySupported: int, ipcEventSupported: int,
            clusterLaunch: int, unifiedFunctionPointers: int, reserved: [int; 63],
        }
        struct cudaFuncAttributes from FunctionAttributes {
            sharedSizeBytes: size_t, constSizeBytes: size_t, localSizeBytes: size_t, maxThreadsPerBlock: int,
            numRegs: int, ptxVersion: int, binaryVersion: int, cacheModeCA: int, maxDynamicSharedSizeBytes: int,
            preferredShmemCarveout: int, clusterDimMustBeSet: int, requiredClusterWidth: int,
            requiredClusterHeight: int, requiredClusterDepth: int, clusterSchedulingPolicyPreference: int,
            nonPortableClusterSizeAllowed: int, reserved: [int; 16],
        }
        struct cudaPointerAttributes from PointerAttributes {
            r#type: cudaMemoryType, device: int, devicePointer: void_ptr, hostPointer: void_ptr,
        }
        struct cudaExtent as Extent {
            width: size_t, height: size_t, depth: size_t,
        }
        struct cudaPos as Position {
            x: size_t, y: size_t, z: size_t,
        }
        struct cudaPitchedPtr as PitchedPointer {
            ptr: void_ptr, pitch: size_t, xsize: size_t, ysize: size_t,
        }
        struct cudaChannelFormatDesc as ChannelFormat {
            x: int, y: int, z: int, w: int, f: cudaChannelFormatKind,
        }
        struct cudaMemcpy3DParms as CopyParameters {
            srcArray: cudaArray_t, srcPos: cudaPos, srcPtr: cudaPitchedPtr, dstArray: cudaArray_t, dstPos: cudaPos,
            dstPtr: cudaPitchedPtr, extent: cudaExtent, kind: cudaMemcpyKind,
        }
        struct cudaMemcpy3DPeerParms as PeerCopyParameters {
            srcArray: cudaArray_t, srcPos: cudaPos, srcPtr: cudaPitchedPtr, srcDevice: int, dstArray: cudaArray_t,
            dstPos: cudaPos, dstPtr: cudaPitchedPtr, dstDevice: int, extent: cudaExtent,
        }
        struct __cudaArrayResource as ArrayResource {
            array: cudaArray_t,
        }
        struct __cudaMipmapResource as MipmapResource {
            mipmap: cudaMipmappedArray_t,
        }
        struct __cudaLinearResource as LinearResource {
            devPtr: void_ptr, desc: cudaChannelFormatDesc, sizeInBytes: size_t,
        }
        struct __cudaPitchedResource as PitchedResource {
            devPtr: void_ptr, desc: cudaChannelFormatDesc, width: size_t, height: size_t, pitchInBytes: size_t,
        }
        union __cudaResource as AnyResource {
            array: __cudaArrayResource, mipmap: __cudaMipmapResource, linear: __cudaLinearResource,
            pitch2D: __cudaPitchedResource,
        }
        struct cudaResourceDesc as ResourceDescription {
            resType: cudaResourceType, res: __cudaResource,
        }
        struct cudaTextureDesc into TextureDescription {
            addressMode: [cudaTextureAddressMode; 3], filterMode: cudaTextureFilterMode, readMode: cudaTextureReadMode,
            sRGB: int, borderColor: [float; 4], normalizedCoords: int, maxAnisotropy: unsigned,
            mipmapFilterMode: cudaTextureFilterMode, mipmapLevelBias: float, minMipmapLevelClamp: float,
            maxMipmapLevelClamp: float, disableTrilinearOptimization: int, seamlessCubemap: int,
        }
        struct cudaMemLocation as Location {
            r#type: cudaMemLocationType, id: int,
        }
        struct cudaMemAccessDesc as AccessDescription {
            location: cudaMemLocation, flags: cudaMemAccessFlags,
        }
        struct cudaMemPoolProps as PoolProperties {
            allocType: cudaMemAllocationType, handleTypes: cudaMemAllocationHandleType, location: cudaMemLocation,
            win32SecurityAttributes: void_ptr, reserved: [unsigned_char; 64],
        }
        struct cudaMemAllocNodeParams as AllocationNodeParameters {
            poolProps: cudaMemPoolProps, accessDescs: In<cudaMemAccessDesc>, accessDescCount: size_t, bytesize: size_t,
            dptr: void_ptr,
        }
        struct cudaKernelNodeParams as KernelNodeParameters {
            func: void_ptr, gridDim: dim3, blockDim: dim3, sharedMemBytes: unsigned, kernelParams: void_ptr_ptr,
            extra: void_ptr_ptr,
        }
        struct cudaMemsetParams as FillNodeParameters {
            dst: void_ptr, pitch: size_t, value: unsigned, elementSize: unsigned, width: size_t, height: size_t,
        }
        struct cudaHostNodeParams as HostNodeParameters {
            r#fn: cudaHostFn_t, userData: void_ptr,
        }
        struct cudaMemcpyNodeParams as CopyNodeParameters {
            flags: int, reserved: [int; 3], copyParams: cudaMemcpy3DParms,
        }
        struct cudaChildGraphNodeParams as ChildNodeParameters {
            graph: cudaGraph_t,
        }
        struct cudaEventWaitNodeParams as EventNodeParameters {
            event: cudaEvent_t,
        }
        struct cudaEventRecordNodeParams as EventNodeParameters {
            event: cudaEvent_t,
        }
        struct cudaMemFreeNodeParams as FreeNodeParameters {
            dptr: void_ptr,
        }
        struct cudaConditionalNodeParams as ConditionalNodeParameters {
            handle: cudaGraphConditionalHandle, r#type: cudaGraphConditionalNodeType, size: unsigned,
            phGraph_out: Out<cudaGraph_t>,
        }
        union __cudaAnyNodeParams as AnyNodeParameters {
            reserved1: [long_long; 29], kernel: cudaKernelNodeParams, memcpy: cudaMemcpyNodeParams,
            memset: cudaMemsetParams, host: cudaHostNodeParams, graph: cudaChildGraphNodeParams,
            eventWait: cudaEventWaitNodeParams, eventRecord: cudaEventRecordNodeParams, alloc: cudaMemAllocNodeParams,
            free: cudaMemFreeNodeParams, conditional: cudaConditionalNodeParams,
        }
        struct cudaGraphNodeParams as TaggedNodeParameters {
            r#type: cudaGraphNodeType, reserved0: [int; 3], anonymous: __cudaAnyNodeParams, reserved2: long_long,
        }
        struct cudaGraphInstantiateParams as InstantiateParameters {
            flags: unsigned_long_long, uploadStream: cudaStream_t, errNode_out: cudaGraphNode_t,
            result_out: cudaGraphInstantiateResult,
        }
        struct cudaGraphExecUpdateResultInfo as UpdateResultInfo {
            result: cudaGraphExecUpdateResult, errorNode: cudaGraphNode_t, errorFromNode: cudaGraphNode_t,
        }
        struct cudaMemPoolPtrExportData {
            reserved: [unsigned_char; 64],
        }
        struct cudaIpcMemHandle_t as OpaqueHandle {
            reserved: [char; 64],
        }
        struct cudaIpcEventHandle_t as OpaqueHandle {
            reserved: [char; 64],
        }
        struct cudaAccessPolicyWindow as AccessPolicyWindow {
            base_ptr: void_ptr, num_bytes: size_t, hitRatio: float, hitProp: cudaAccessProperty,
            missProp: cudaAccessProperty,
        }
        struct __cudaClusterDimensions as ClusterDimensions {
            x: unsigned, y: unsigned, z: unsigned,
        }
        struct cudaLaunchMemSyncDomainMap as SyncDomainMap {
            default_: unsigned_char, remote: unsigned_char,
        }
        union cudaLaunchAttributeValue as AttributeValue {
            pad: [char; 64], accessPolicyWindow: cudaAccessPolicyWindow, cooperative: int,
            syncPolicy: cudaSynchronizationPolicy, clusterDim: __cudaClusterDimensions,
            clusterSchedulingPolicyPreference: cudaClusterSchedulingPolicy,
            programmaticStreamSerializationAllowed: int, priority: int, memSyncDomainMap: cudaLaunchMemSyncDomainMap,
            memSyncDomain: cudaLaunchMemSyncDomain, sharedMemCarveout: unsigned,
        }
        struct cudaLaunchAttribute as Attribute {
            id: cudaLaunchAttributeID, val: cudaLaunchAttributeValue,
        }
        struct cudaLaunchConfig_t as LaunchConfiguration {
            gridDim: dim3, blockDim: dim3, dynamicSmemBytes: size_t, stream: cudaStream_t,
            attrs: Out<cudaLaunchAttribute>, numAttrs: unsigned,
        }
    }
    calls {
        "Devices" {
            cudaGetDeviceCount(count: Out<int>) => devices::count;
            cudaGetDevice(device: Out<int>) => devices::get;
            cudaSetDevice(device: int) => devices::set;
            cudaGetDeviceProperties(properties: Out<cudaDeviceProp>, device: int) => properties::get;
            cudaDeviceGetAttribute(
                value: Out<int>, attribute: cudaDeviceAttr, device: int,
            ) => properties::attribute::<Cuda>;
            cudaDeviceGetPCIBusId(text: Out<char>, capacity: int, device: int) => properties::pci_bus_id;
            cudaRuntimeGetVersion(version: Out<int>) => devices::version;
            cudaDriverGetVersion(version: Out<int>) => devices::version;
            cudaDeviceSynchronize() => devices::synchronise;
            cudaThreadSynchronize() => devices::synchronise;
            cudaDeviceReset() => reset::reset;
            cudaThreadExit() => reset::reset;
            cudaSetDeviceFlags(flags: unsigned) => devices::set_flags;
            cudaGetDeviceFlags(flags: Out<unsigned>) => devices::flags;
            cudaDeviceSetCacheConfig(config: cudaFuncCache) => devices::set_cache_config;
            cudaDeviceGetCacheConfig(config: Out<cudaFuncCache>) => devices::cache_config;
            cudaDeviceSetSharedMemConfig(config: cudaSharedMemConfig) => devices::set_bank_width;
            cudaDeviceGetSharedMemConfig(config: Out<cudaSharedMemConfig>) => devices::bank_width;
            cudaDeviceSetLimit(limit: cudaLimit, value: size_t) => devices::set_limit;
            cudaDeviceGetLimit(value: Out<size_t>, limit: cudaLimit) => devices::limit;
            cudaThreadSetLimit(limit: cudaLimit, value: size_t) => devices::set_limit;
            cudaThreadGetLimit(value: Out<size_t>, limit: cudaLimit) => devices::limit;
            cudaThreadSetCacheConfig(config: cudaFuncCache) => devices::set_cache_config;
            cudaThreadGetCacheConfig(config: Out<cudaFuncCache>) => devices::cache_config;
            cudaDeviceCanAccessPeer(answer: Out<int>, device: int, peer: int) => devices::can_access_peer;
            cudaDeviceEnablePeerAccess(peer: int, flags: unsigned) => devices::enable_peer_access;
            cudaDeviceDisablePeerAccess(peer: int) => devices::disable_peer_access;
            cudaDeviceGetStreamPriorityRange(least: Out<int>, greatest: Out<int>) => devices::priority_range;
            cudaProfilerStart() => profiler::start;
            cudaProfilerStop() => profiler::stop;
            cudaDeviceGetByPCIBusId(device: Out<int>, address: Text) => properties::with_pci_bus_id;
            cudaChooseDevice(device: Out<int>, wanted: In<cudaDeviceProp>) => properties::choose;
            cudaDeviceGetP2PAttribute(
                value: Out<int>, attribute: cudaDeviceP2PAttr, from: int, to: int,
            ) => devices::link_attribute;
            cudaInitDevice(device: int, device_flags: unsigned, flags: unsigned) => devices::start;
            cudaCtxResetPersistingL2Cache() => devices::check_any;
            cudaGetDriverEntryPoint(
                name: Text, function: Out<void_ptr>, flags: unsigned_long_long,
                status: Out<cudaDriverEntryPointQueryResult> = 0,
            ) => entry_points::find;
            cudaGetDriverEntryPointByVersion(
                name: Text, function: Out<void_ptr>, version: unsigned, flags: unsigned_long_long,
                status: Out<cudaDriverEntryPointQueryResult> = 0,
            ) => entry_points::find_by_version;
        }
        "Errors" {
            cudaGetLastError() -> cudaError_t => last_error::take::<Cuda>;
            cudaPeekAtLastError() -> cudaError_t => last_error::peek::<Cuda>;
            cudaGetErrorName(error: cudaError_t) -> const_char_ptr => last_error::name::<Cuda>;
            cudaGetErrorString(error: cudaError_t) -> const_char_ptr => last_error::description::<Cuda>;
        }
        "Memory" {
            cudaMalloc(pointer: Out<void_ptr>, size: size_t) => memory::allocate_on_device;
            cudaMallocPitch(
                pointer: Out<void_ptr>, pitch: Out<size_t>, width: size_t, height: size_t,
            ) => memory::allocate_2d;
            cudaMalloc3D(volume: Out<cudaPitchedPtr>, extent: cudaExtent) => memory::allocate_3d;
            cudaMallocManaged(
                pointer: Out<void_ptr>, size: size_t, flags: unsigned = cudaMemAttachGlobal,
            ) => memory::allocate_managed;
            cudaMallocHost(pointer: Out<void_ptr>, size: size_t) => memory::allocate_on_host_plainly;
            cudaHostAlloc(pointer: Out<void_ptr>, size: size_t, flags: unsigned = 0) => memory::allocate_on_host_strictly;
            cudaFree(pointer: Address) => memory::free_kind::<false>;
            cudaFreeHost(pointer: Address) => memory::free_kind::<true>;
            cudaHostRegister(pointer: Address, size: size_t, flags: unsigned) => memory::register;
            cudaHostUnregister(pointer: Address) => memory::unregister;
            cudaHostGetFlags(flags: Out<unsigned>, pointer: Address) => memory::host_flags;
            cudaHostGetDevicePointer(
                on_device: Out<void_ptr>, on_host: Address, flags: unsigned = 0,
            ) => memory::device_pointer;
            cudaMemPrefetchAsync ["_ptsz"](
                pointer: ConstAddress, size: size_t, device: int, stream: cudaStream_t = 0,
            ) => memory::prefetch;
            cudaMemAdvise(pointer: ConstAddress, size: size_t, advice: cudaMemoryAdvise, device: int) => memory::advise;
            cudaStreamAttachMemAsync ["_ptsz"](
                stream: cudaStream_t, pointer: Address, size: size_t = 0, flags: unsigned = cudaMemAttachSingle,
            ) => memory::attach;
            cudaMemPrefetchAsync_v2 ["_ptsz"](
                pointer: ConstAddress, size: size_t, target: cudaMemLocation, flags: unsigned, stream: cudaStream_t = 0,
            ) => memory::prefetch_to;
            cudaMemAdvise_v2(
                pointer: ConstAddress, size: size_t, advice: cudaMemoryAdvise, location: cudaMemLocation,
            ) => memory::advise_about;
            cudaMemGetInfo(free: Out<size_t>, total: Out<size_t>) => memory::info;
            cudaPointerGetAttributes(
                attributes: Out<cudaPointerAttributes>, pointer: ConstAddress,
            ) => memory::attributes;
        }
        "Between processes" {
            cudaIpcGetMemHandle(handle: Out<cudaIpcMemHandle_t>, pointer: Address) => interprocess::export_memory;
            cudaIpcOpenMemHandle(
                pointer: Out<void_ptr>, handle: cudaIpcMemHandle_t, flags: unsigned,
            ) => interprocess::import_memory;
            cudaIpcCloseMemHandle(pointer: Address) => interprocess::close_memory;
            cudaIpcGetEventHandle(handle: Out<cudaIpcEventHandle_t>, event: cudaEvent_t) => interprocess::export_event;
            cudaIpcOpenEventHandle(event: Out<cudaEvent_t>, handle: cudaIpcEventHandle_t) => interprocess::import_event;
        }
        "Stream-ordered memory" {
            cudaMallocAsync ["_ptsz"](pointer: Out<void_ptr>, size: size_t, stream: cudaStream_t) => pools::allocate;
            cudaMallocFromPoolAsync ["_ptsz"](
                pointer: Out<void_ptr>, size: size_t, pool: cudaMemPool_t, stream: cudaStream_t,
            ) => pools::allocate_from;
            cudaFreeAsync ["_ptsz"](pointer: Address, stream: cudaStream_t) => pools::free;
            cudaDeviceGetDefaultMemPool(pool: Out<cudaMemPool_t>, device: int) => pools::default_of;
            cudaDeviceGetMemPool(pool: Out<cudaMemPool_t>, device: int) => pools::current_of;
            cudaDeviceSetMemPool(device: int, pool: cudaMemPool_t) => pools::make_current;
            cudaMemPoolCreate(pool: Out<cudaMemPool_t>, properties: In<cudaMemPoolProps>) => pools::create;
            cudaMemPoolDestroy(pool: cudaMemPool_t) => pools::destroy;
            cudaMemPoolTrimTo(pool: cudaMemPool_t, kept_bytes: size_t) => pools::trim;
            cudaMemPoolGetAttribute(
                pool: cudaMemPool_t, attribute: cudaMemPoolAttr, value: Address,
            ) => pools::attribute;
            cudaMemPoolSetAttribute(
                pool: cudaMemPool_t, attribute: cudaMemPoolAttr, value: Address,
            ) => pools::set_attribute;
            cudaMemPoolGetAccess(
                flags: Out<cudaMemAccessFlags>, pool: cudaMemPool_t, location: Out<cudaMemLocation>,
            ) => pools::access;
            cudaMemPoolSetAccess(pool: cudaMemPool_t, list: In<cudaMemAccessDesc>, count: size_t) => pools::set_access;
        }
        "Copies" {
            cudaMemcpy ["_ptds"](to: Address, from: ConstAddress, size: size_t, kind: cudaMemcpyKind) => copies::copy;
            cudaMemcpyAsync ["_ptsz"](
                to: Address, from: ConstAddress, size: size_t, kind: cudaMemcpyKind, stream: cudaStream_t = 0,
            ) => copies::copy_async;
            cudaMemcpyPeer ["_ptds"](
                to: Address, to_device: int, from: ConstAddress, from_device: int, size: size_t,
            ) => copies::peer;
            cudaMemcpyPeerAsync ["_ptsz"](
                to: Address, to_device: int, from: ConstAddress, from_device: int, size: size_t,
                stream: cudaStream_t = 0,
            ) => copies::peer_async;
            cudaMemcpy2D ["_ptds"](
                to: Address, to_pitch: size_t, from: ConstAddress, from_pitch: size_t, width: size_t, height: size_t,
                kind: cudaMemcpyKind,
            ) => copies::copy_2d;
            cudaMemcpy2DAsync ["_ptsz"](
                to: Address, to_pitch: size_t, from: ConstAddress, from_pitch: size_t, width: size_t, height: size_t,
                kind: cudaMemcpyKind, stream: cudaStream_t = 0,
            ) => copies::copy_2d_async;
            cudaMemcpy3D ["_ptds"](copy: In<cudaMemcpy3DParms>) => copies::copy_3d;
            cudaMemcpy3DAsync ["_ptsz"](copy: In<cudaMemcpy3DParms>, stream: cudaStream_t = 0) => copies::copy_3d_async;
            cudaMemcpy3DPeer ["_ptds"](copy: In<cudaMemcpy3DPeerParms>) => copies::peer_3d;
            cudaMemcpy3DPeerAsync ["_ptsz"](
                copy: In<cudaMemcpy3DPeerParms>, stream: cudaStream_t = 0,
            ) => copies::peer_3d_async;
            cudaMemcpy2DToArray ["_ptds"](
                to: cudaArray_t, byte: size_t, row: size_t, from: ConstAddress, pitch: size_t, width: size_t,
                height: size_t, kind: cudaMemcpyKind,
            ) => copies::rows_to_array;
            cudaMemcpy2DToArrayAsync ["_ptsz"](
                to: cudaArray_t, byte: size_t, row: size_t, from: ConstAddress, pitch: size_t, width: size_t,
                height: size_t, kind: cudaMemcpyKind, stream: cudaStream_t = 0,
            ) => copies::rows_to_array_async;
            cudaMemcpy2DFromArray ["_ptds"](
                to: Address, pitch: size_t, from: cudaArray_const_t, byte: size_t, row: size_t, width: size_t,
                height: size_t, kind: cudaMemcpyKind,
            ) => copies::rows_from_array;
            cudaMemcpy2DFromArrayAsync ["_ptsz"](
                to: Address, pitch: size_t, from: cudaArray_const_t, byte: size_t, row: size_t, width: size_t,
                height: size_t, kind: cudaMemcpyKind, stream: cudaStream_t = 0,
            ) => copies::rows_from_array_async;
            cudaMemcpy2DArrayToArray ["_ptds"](
                to: cudaArray_t, to_byte: size_t, to_row: size_t, from: cudaArray_const_t, from_byte: size_t,
                from_row: size_t, width: size_t, height: size_t, kind: cudaMemcpyKind = cudaMemcpyDeviceToDevice,
            ) => copies::rows_between_arrays;
            cudaMemcpyToArray ["_ptds"](
                to: cudaArray_t, byte: size_t, row: size_t, from: ConstAddress, size: size_t, kind: cudaMemcpyKind,
            ) => copies::to_array;
            cudaMemcpyFromArray ["_ptds"](
                to: Address, from: cudaArray_const_t, byte: size_t, row: size_t, size: size_t, kind: cudaMemcpyKind,
            ) => copies::from_array;
            cudaMemcpyToSymbol ["_ptds"](
                symbol: ConstAddress, from: ConstAddress, size: size_t, offset: size_t = 0,
                kind: cudaMemcpyKind = cudaMemcpyHostToDevice,
            ) => copies::to_symbol;
            cudaMemcpyToSymbolAsync ["_ptsz"](
                symbol: ConstAddress, from: ConstAddress, size: size_t, offset: size_t, kind: cudaMemcpyKind,
                stream: cudaStream_t = 0,
            ) => copies::to_symbol_async;
            cudaMemcpyFromSymbol ["_ptds"](
                to: Address, symbol: ConstAddress, size: size_t, offset: size_t = 0,
                kind: cudaMemcpyKind = cudaMemcpyDeviceToHost,
            ) => copies::from_symbol;
            cudaMemcpyFromSymbolAsync ["_ptsz"](
                to: Address, symbol: ConstAddress, size: size_t, offset: size_t, kind: cudaMemcpyKind,
                stream: cudaStream_t = 0,
            ) => copies::from_symbol_async;
        }
        "Fills" {
            cudaMemset ["_ptds"](to: Address, byte: int, size: size_t) => fills::bytes;
            cudaMemsetAsync ["_ptsz"](
                to: Address, byte: int, size: size_t, stream: cudaStream_t = 0,
            ) => fills::bytes_async;
            cudaMemset2D ["_ptds"](
                to: Address, pitch: size_t, byte: int, width: size_t, height: size_t,
            ) => fills::fill_2d;
            cudaMemset2DAsync ["_ptsz"](
                to: Address, pitch: size_t, byte: int, width: size_t, height: size_t, stream: cudaStream_t = 0,
            ) => fills::fill_2d_async;
            cudaMemset3D ["_ptds"](to: cudaPitchedPtr, byte: int, extent: cudaExtent) => fills::fill_3d;
            cudaMemset3DAsync ["_ptsz"](
                to: cudaPitchedPtr, byte: int, extent: cudaExtent, stream: cudaStream_t = 0,
            ) => fills::fill_3d_async;
        }
        "Streams" {
            cudaStreamCreate(stream: Out<cudaStream_t>) => streams::create;
            cudaStreamCreateWithFlags(stream: Out<cudaStream_t>, flags: unsigned) => streams::create_with_flags;
            cudaStreamCreateWithPriority(
                stream: Out<cudaStream_t>, flags: unsigned, priority: int,
            ) => streams::create_with_priority;
            cudaStreamDestroy(stream: cudaStream_t) => streams::destroy;
            cudaStreamGetFlags ["_ptsz"](stream: cudaStream_t, flags: Out<unsigned>) => streams::flags;
            cudaStreamGetPriority ["_ptsz"](stream: cudaStream_t, priority: Out<int>) => streams::priority;
            cudaStreamGetDevice ["_ptsz"](stream: cudaStream_t, device: Out<int>) => streams::device;
            cudaStreamSetAttribute ["_ptsz"](
                stream: cudaStream_t, attribute: cudaLaunchAttributeID, value: In<cudaLaunchAttributeValue>,
            ) => attributes::set_of_stream;
            cudaStreamGetAttribute ["_ptsz"](
                stream: cudaStream_t, attribute: cudaLaunchAttributeID, value: Out<cudaLaunchAttributeValue>,
            ) => attributes::of_stream;
            cudaStreamCopyAttributes ["_ptsz"](to: cudaStream_t, from: cudaStream_t) => attributes::copy_of_stream;
            cudaStreamGetId ["_ptsz"](stream: cudaStream_t, id: Out<unsigned_long_long>) => streams::id;
            cudaStreamSynchronize ["_ptsz"](stream: cudaStream_t) => streams::synchronise;
            cudaStreamQuery ["_ptsz"](stream: cudaStream_t) => streams::query;
            cudaStreamWaitEvent ["_ptsz"](
                stream: cudaStream_t, event: cudaEvent_t, flags: unsigned = 0,
            ) => events::wait_in_stream;
            cudaStreamAddCallback ["_ptsz"](
                stream: cudaStream_t, callback: cudaStreamCallback_t, data: Address, flags: unsigned,
            ) => streams::add_callback::<Cuda>;
            cudaLaunchHostFunc ["_ptsz"](
                stream: cudaStream_t, function: cudaHostFn_t, data: Address,
            ) => streams::launch_host_function;
        }
        "Events" {
            cudaEventCreate(event: Out<cudaEvent_t>) => events::create;
            cudaEventCreateWithFlags(event: Out<cudaEvent_t>, flags: unsigned) => events::create_with_flags;
            cudaEventDestroy(event: cudaEvent_t) => events::destroy;
            cudaEventRecord ["_ptsz"](event: cudaEvent_t, stream: cudaStream_t = 0) => events::record;
            cudaEventRecordWithFlags ["_ptsz"](
                event: cudaEvent_t, stream: cudaStream_t = 0, flags: unsigned = 0,
            ) => events::record_with_flags;
            cudaEventSynchronize(event: cudaEvent_t) => events::synchronise;
            cudaEventQuery(event: cudaEvent_t) => events::query;
            cudaEventElapsedTime(
                milliseconds: Out<float>, start: cudaEvent_t, end: cudaEvent_t,
            ) => events::elapsed_time;
        }
        "Kernels and symbols" {
            cudaLaunchKernel ["_ptsz"](
                kernel: ConstAddress, grid: dim3, block: dim3, arguments: Out<void_ptr>, shared_bytes: size_t = 0,
                stream: cudaStream_t = 0,
            ) => launch::launch;
            cudaFuncGetAttributes(attributes: Out<cudaFuncAttributes>, kernel: ConstAddress) => functions::attributes;
            cudaLaunchCooperativeKernel ["_ptsz"](
                kernel: ConstAddress, grid: dim3, block: dim3, arguments: Out<void_ptr>, shared_bytes: size_t = 0,
                stream: cudaStream_t = 0,
            ) => launch::launch_cooperatively;
            cudaLaunchKernelExC ["_ptsz"](
                configuration: In<cudaLaunchConfig_t>, kernel: ConstAddress, arguments: Out<void_ptr>,
            ) => attributes::launch;
            cudaOccupancyAvailableDynamicSMemPerBlock(
                bytes: Out<size_t>, kernel: ConstAddress, blocks: int, threads: int,
            ) => functions::available_shared_bytes;
            cudaFuncSetAttribute(
                kernel: ConstAddress, attribute: cudaFuncAttribute, value: int,
            ) => functions::set_attribute;
            cudaFuncSetCacheConfig(kernel: ConstAddress, config: cudaFuncCache) => functions::accept_preference;
            cudaFuncSetSharedMemConfig(
                kernel: ConstAddress, config: cudaSharedMemConfig,
            ) => functions::accept_preference;
            cudaOccupancyMaxActiveBlocksPerMultiprocessor(
                blocks: Out<int>, kernel: ConstAddress, threads: int, shared_bytes: size_t,
            ) => functions::resident_blocks;
            cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
                blocks: Out<int>, kernel: ConstAddress, threads: int, shared_bytes: size_t, flags: unsigned,
            ) => functions::resident_blocks_with_flags;
            cudaOccupancyMaxPotentialBlockSize(
                blocks: Out<int>, threads: Out<int>, kernel: ConstAddress, shared_bytes: size_t = 0, limit: int = 0,
            ) => functions::best_block;
            cudaOccupancyMaxPotentialBlockSizeVariableSMem(
                blocks: Out<int>, threads: Out<int>, kernel: ConstAddress, shared_bytes: cudaOccupancySharedBytesFn_t,
                data: size_t, limit: int,
            ) => functions::best_block_by;
            cudaGetFuncBySymbol(function: Out<cudaFunction_t>, kernel: ConstAddress) => loading::function_of_kernel;
            cudaGetKernel(handle: Out<cudaKernel_t>, kernel: ConstAddress) => loading::function_of_kernel;
            cudaFuncGetName(name: Out<const_char_ptr>, kernel: ConstAddress) => loading::name_of;
            cudaFuncGetParamInfo(
                kernel: ConstAddress, index: size_t, offset: Out<size_t>, size: Out<size_t>,
            ) => loading::parameter;
            cudaGetSymbolAddress(address: Out<void_ptr>, symbol: ConstAddress) => modules::symbol_address;
            cudaGetSymbolSize(size: Out<size_t>, symbol: ConstAddress) => modules::symbol_size;
        }
        "Stream capture" {
            cudaStreamBeginCapture ["_ptsz"](stream: cudaStream_t, mode: cudaStreamCaptureMode) => capture::begin;
            cudaStreamBeginCaptureToGraph ["_ptsz"](
                stream: cudaStream_t, graph: cudaGraph_t, after: In<cudaGraphNode_t>, edge_data: ConstAddress,
                count: size_t, mode: cudaStreamCaptureMode,
            ) => capture::begin_in_graph;
            cudaStreamEndCapture ["_ptsz"](stream: cudaStream_t, graph: Out<cudaGraph_t>) => capture::end;
            cudaStreamIsCapturing ["_ptsz"](
                stream: cudaStream_t, status: Out<cudaStreamCaptureStatus>,
            ) => capture::status;
            cudaStreamGetCaptureInfo ["_ptsz"](
                stream: cudaStream_t, status: Out<cudaStreamCaptureStatus>, id: Out<unsigned_long_long> = 0,
                graph: Out<cudaGraph_t> = 0, dependencies: Out<cudaGraphNodeList_t> = 0, count: Out<size_t> = 0,
            ) => capture::info;
            cudaStreamGetCaptureInfo_v2 ["_ptsz"](
                stream: cudaStream_t, status: Out<cudaStreamCaptureStatus>, id: Out<unsigned_long_long> = 0,
                graph: Out<cudaGraph_t> = 0, dependencies: Out<cudaGraphNodeList_t> = 0, count: Out<size_t> = 0,
            ) => capture::info;
            cudaStreamUpdateCaptureDependencies ["_ptsz"](
                stream: cudaStream_t, nodes: Out<cudaGraphNode_t>, count: size_t, flags: unsigned = 0,
            ) => capture::update_dependencies;
            cudaThreadExchangeStreamCaptureMode(mode: Out<cudaStreamCaptureMode>) => capture::exchange_thread_mode;
        }
        "Graphs" {
            cudaGraphCreate(graph: Out<cudaGraph_t>, flags: unsigned) => graphs::create;
            cudaGraphDestroy(graph: cudaGraph_t) => graphs::destroy;
            cudaGraphClone(clone: Out<cudaGraph_t>, graph: cudaGraph_t) => graphs::clone;
            cudaGraphNodeFindInClone(
                node: Out<cudaGraphNode_t>, original: cudaGraphNode_t, clone: cudaGraph_t,
            ) => graphs::find_in_clone;
            cudaGraphGetNodes(graph: cudaGraph_t, nodes: Out<cudaGraphNode_t>, count: Out<size_t>) => graphs::nodes;
            cudaGraphGetRootNodes(graph: cudaGraph_t, nodes: Out<cudaGraphNode_t>, count: Out<size_t>) => graphs::roots;
            cudaGraphGetEdges(
                graph: cudaGraph_t, from: Out<cudaGraphNode_t>, to: Out<cudaGraphNode_t>, count: Out<size_t>,
            ) => graphs::edges;
            cudaGraphAddDependencies(
                graph: cudaGraph_t, from: In<cudaGraphNode_t>, to: In<cudaGraphNode_t>, count: size_t,
            ) => graphs::add_edges;
            cudaGraphRemoveDependencies(
                graph: cudaGraph_t, from: In<cudaGraphNode_t>, to: In<cudaGraphNode_t>, count: size_t,
            ) => graphs::remove_edges;
            cudaGraphNodeGetDependencies(
                node: cudaGraphNode_t, nodes: Out<cudaGraphNode_t>, count: Out<size_t>,
            ) => graphs::dependencies;
            cudaGraphNodeGetDependentNodes(
                node: cudaGraphNode_t, nodes: Out<cudaGraphNode_t>, count: Out<size_t>,
            ) => graphs::dependents;
            cudaGraphNodeGetType(node: cudaGraphNode_t, kind: Out<cudaGraphNodeType>) => graphs::node_type;
            cudaGraphDebugDotPrint(graph: cudaGraph_t, path: Text, flags: unsigned) => graphs::print_dot;
            cudaDeviceGetGraphMemAttribute(
                device: int, attribute: cudaGraphMemAttributeType, value: Address,
            ) => graphs::memory_attribute;
            cudaDeviceSetGraphMemAttribute(
                device: int, attribute: cudaGraphMemAttributeType, value: Address,
            ) => graphs::set_memory_attribute;
            cudaDeviceGraphMemTrim(device: int) => graphs::trim_memory;
            cudaGraphDestroyNode(node: cudaGraphNode_t) => graphs::destroy_node;
        }
        "User objects" {
            cudaUserObjectCreate(
                object: Out<cudaUserObject_t>, data: Address, destructor: cudaHostFn_t, count: unsigned, flags: unsigned,
            ) => user_objects::create;
            cudaUserObjectRetain(object: cudaUserObject_t, count: unsigned = 1) => user_objects::retain;
            cudaUserObjectRelease(object: cudaUserObject_t, count: unsigned = 1) => user_objects::release;
            cudaGraphRetainUserObject(
                graph: cudaGraph_t, object: cudaUserObject_t, count: unsigned = 1, flags: unsigned = 0,
            ) => user_objects::retain_in_graph;
            cudaGraphReleaseUserObject(
                graph: cudaGraph_t, object: cudaUserObject_t, count: unsigned = 1,
            ) => user_objects::release_in_graph;
        }
        "Nodes of graphs" {
            cudaGraphAddNode(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t,
                parameters: Out<cudaGraphNodeParams>,
            ) => tagged_nodes::add;
            cudaGraphNodeSetParams(node: cudaGraphNode_t, parameters: In<cudaGraphNodeParams>) => tagged_nodes::set;
            cudaGraphExecNodeSetParams(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, parameters: In<cudaGraphNodeParams>,
            ) => tagged_nodes::update;
            cudaGraphConditionalHandleCreate(
                handle: Out<cudaGraphConditionalHandle>, graph: cudaGraph_t, default_value: unsigned = 0,
                flags: unsigned = 0,
            ) => tagged_nodes::create_condition;
            cudaGraphKernelNodeGetAttribute(
                node: cudaGraphNode_t, id: cudaLaunchAttributeID, value: Out<cudaLaunchAttributeValue>,
            ) => attributes::of_node;
            cudaGraphKernelNodeSetAttribute(
                node: cudaGraphNode_t, id: cudaLaunchAttributeID, value: In<cudaLaunchAttributeValue>,
            ) => attributes::set_of_node;
            cudaGraphKernelNodeCopyAttributes(to: cudaGraphNode_t, from: cudaGraphNode_t) => attributes::copy_of_node;
            cudaGraphMemcpyNodeSetParamsToSymbol(
                node: cudaGraphNode_t, symbol: ConstAddress, from: ConstAddress, size: size_t, offset: size_t,
                kind: cudaMemcpyKind,
            ) => nodes::set_copy_to_symbol;
            cudaGraphMemcpyNodeSetParamsFromSymbol(
                node: cudaGraphNode_t, to: Address, symbol: ConstAddress, size: size_t, offset: size_t,
                kind: cudaMemcpyKind,
            ) => nodes::set_copy_from_symbol;
            cudaGraphExecMemcpyNodeSetParamsToSymbol(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, symbol: ConstAddress, from: ConstAddress,
                size: size_t, offset: size_t, kind: cudaMemcpyKind,
            ) => nodes::update_copy_to_symbol;
            cudaGraphExecMemcpyNodeSetParamsFromSymbol(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, to: Address, symbol: ConstAddress, size: size_t,
                offset: size_t, kind: cudaMemcpyKind,
            ) => nodes::update_copy_from_symbol;
            cudaGraphAddEmptyNode(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t,
            ) => nodes::add_empty;
            cudaGraphAddKernelNode(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t,
                parameters: In<cudaKernelNodeParams>,
            ) => nodes::add::<KernelNodeParameters, _>;
            cudaGraphKernelNodeGetParams(
                node: cudaGraphNode_t, parameters: Out<cudaKernelNodeParams>,
            ) => nodes::get::<KernelNodeParameters, _>;
            cudaGraphKernelNodeSetParams(
                node: cudaGraphNode_t, parameters: In<cudaKernelNodeParams>,
            ) => nodes::set::<KernelNodeParameters, _>;
            cudaGraphExecKernelNodeSetParams(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, parameters: In<cudaKernelNodeParams>,
            ) => nodes::update::<KernelNodeParameters, _>;
            cudaGraphAddMemcpyNode(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t,
                parameters: In<cudaMemcpy3DParms>,
            ) => nodes::add::<CopyParameters, _>;
            cudaGraphMemcpyNodeGetParams(
                node: cudaGraphNode_t, parameters: Out<cudaMemcpy3DParms>,
            ) => nodes::get::<CopyParameters, _>;
            cudaGraphMemcpyNodeSetParams(
                node: cudaGraphNode_t, parameters: In<cudaMemcpy3DParms>,
            ) => nodes::set::<CopyParameters, _>;
            cudaGraphExecMemcpyNodeSetParams(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, parameters: In<cudaMemcpy3DParms>,
            ) => nodes::update::<CopyParameters, _>;
            cudaGraphAddMemsetNode(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t,
                parameters: In<cudaMemsetParams>,
            ) => nodes::add::<FillNodeParameters, _>;
            cudaGraphMemsetNodeGetParams(
                node: cudaGraphNode_t, parameters: Out<cudaMemsetParams>,
            ) => nodes::get::<FillNodeParameters, _>;
            cudaGraphMemsetNodeSetParams(
                node: cudaGraphNode_t, parameters: In<cudaMemsetParams>,
            ) => nodes::set::<FillNodeParameters, _>;
            cudaGraphExecMemsetNodeSetParams(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, parameters: In<cudaMemsetParams>,
            ) => nodes::update::<FillNodeParameters, _>;
            cudaGraphAddHostNode(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t,
                parameters: In<cudaHostNodeParams>,
            ) => nodes::add::<HostNodeParameters, _>;
            cudaGraphHostNodeGetParams(
                node: cudaGraphNode_t, parameters: Out<cudaHostNodeParams>,
            ) => nodes::get::<HostNodeParameters, _>;
            cudaGraphHostNodeSetParams(
                node: cudaGraphNode_t, parameters: In<cudaHostNodeParams>,
            ) => nodes::set::<HostNodeParameters, _>;
            cudaGraphExecHostNodeSetParams(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, parameters: In<cudaHostNodeParams>,
            ) => nodes::update::<HostNodeParameters, _>;
            cudaGraphAddEventRecordNode(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t,
                event: cudaEvent_t,
            ) => nodes::add_by_handle::<RecordEvent>;
            cudaGraphEventRecordNodeGetEvent(
                node: cudaGraphNode_t, event: Out<cudaEvent_t>,
            ) => nodes::get::<RecordEvent, _>;
            cudaGraphEventRecordNodeSetEvent(
                node: cudaGraphNode_t, event: cudaEvent_t,
            ) => nodes::set_by_handle::<RecordEvent>;
            cudaGraphExecEventRecordNodeSetEvent(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, event: cudaEvent_t,
            ) => nodes::update_by_handle::<RecordEvent>;
            cudaGraphAddEventWaitNode(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t,
                event: cudaEvent_t,
            ) => nodes::add_by_handle::<WaitForEvent>;
            cudaGraphEventWaitNodeGetEvent(
                node: cudaGraphNode_t, event: Out<cudaEvent_t>,
            ) => nodes::get::<WaitForEvent, _>;
            cudaGraphEventWaitNodeSetEvent(
                node: cudaGraphNode_t, event: cudaEvent_t,
            ) => nodes::set_by_handle::<WaitForEvent>;
            cudaGraphExecEventWaitNodeSetEvent(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, event: cudaEvent_t,
            ) => nodes::update_by_handle::<WaitForEvent>;
            cudaGraphAddMemcpyNode1D(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t, to: Address,
                from: ConstAddress, size: size_t, kind: cudaMemcpyKind,
            ) => nodes::add_copy_1d;
            cudaGraphMemcpyNodeSetParams1D(
                node: cudaGraphNode_t, to: Address, from: ConstAddress, size: size_t, kind: cudaMemcpyKind,
            ) => nodes::set_copy_1d;
            cudaGraphExecMemcpyNodeSetParams1D(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, to: Address, from: ConstAddress, size: size_t,
                kind: cudaMemcpyKind,
            ) => nodes::update_copy_1d;
            cudaGraphAddMemcpyNodeToSymbol(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t,
                symbol: ConstAddress, from: ConstAddress, size: size_t, offset: size_t, kind: cudaMemcpyKind,
            ) => nodes::add_copy_to_symbol;
            cudaGraphAddMemcpyNodeFromSymbol(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t, to: Address,
                symbol: ConstAddress, size: size_t, offset: size_t, kind: cudaMemcpyKind,
            ) => nodes::add_copy_from_symbol;
            cudaGraphAddChildGraphNode(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t,
                child: cudaGraph_t,
            ) => nodes::add_by_handle::<Child>;
            cudaGraphChildGraphNodeGetGraph(node: cudaGraphNode_t, child: Out<cudaGraph_t>) => nodes::get::<Child, _>;
            cudaGraphExecChildGraphNodeSetParams(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, child: cudaGraph_t,
            ) => nodes::update_by_handle::<Child>;
            cudaGraphAddMemAllocNode(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t,
                parameters: Out<cudaMemAllocNodeParams>,
            ) => nodes::add_allocation;
            cudaGraphMemAllocNodeGetParams(
                node: cudaGraphNode_t, parameters: Out<cudaMemAllocNodeParams>,
            ) => nodes::get_allocation;
            cudaGraphAddMemFreeNode(
                node: Out<cudaGraphNode_t>, graph: cudaGraph_t, after: In<cudaGraphNode_t>, count: size_t,
                pointer: Address,
            ) => nodes::add_free;
            cudaGraphMemFreeNodeGetParams(node: cudaGraphNode_t, result: Address) => nodes::get_free;
        }
        "Executable graphs" {
            cudaGraphInstantiate(
                executable: Out<cudaGraphExec_t>, graph: cudaGraph_t, flags: unsigned_long_long = 0,
            ) => executables::instantiate;
            cudaGraphInstantiateWithFlags(
                executable: Out<cudaGraphExec_t>, graph: cudaGraph_t, flags: unsigned_long_long = 0,
            ) => executables::instantiate;
            cudaGraphInstantiateWithParams ["_ptsz"](
                executable: Out<cudaGraphExec_t>, graph: cudaGraph_t, parameters: Out<cudaGraphInstantiateParams>,
            ) => executables::instantiate_with_parameters;
            cudaGraphExecDestroy(executable: cudaGraphExec_t) => executables::destroy;
            cudaGraphExecGetFlags(executable: cudaGraphExec_t, flags: Out<unsigned_long_long>) => executables::flags;
            cudaGraphUpload ["_ptsz"](executable: cudaGraphExec_t, stream: cudaStream_t) => executables::upload;
            cudaGraphLaunch ["_ptsz"](executable: cudaGraphExec_t, stream: cudaStream_t) => executables::launch;
            cudaGraphExecUpdate(
                executable: cudaGraphExec_t, graph: cudaGraph_t, info: Out<cudaGraphExecUpdateResultInfo>,
            ) => executables::update;
            cudaGraphNodeSetEnabled(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, is_enabled: unsigned,
            ) => executables::set_enabled;
            cudaGraphNodeGetEnabled(
                executable: cudaGraphExec_t, node: cudaGraphNode_t, is_enabled: Out<unsigned>,
            ) => executables::is_enabled;
        }
        "Arrays, textures and surfaces" {
            cudaCreateChannelDesc(
                x: int, y: int, z: int, w: int, kind: cudaChannelFormatKind,
            ) -> cudaChannelFormatDesc => arrays::channel_format;
            cudaMallocArray(
                array: Out<cudaArray_t>, format: In<cudaChannelFormatDesc>, width: size_t, height: size_t = 0,
                flags: unsigned = 0,
            ) => arrays::allocate;
            cudaMalloc3DArray(
                array: Out<cudaArray_t>, format: In<cudaChannelFormatDesc>, extent: cudaExtent, flags: unsigned = 0,
            ) => arrays::allocate_3d;
            cudaMallocMipmappedArray(
                mipmap: Out<cudaMipmappedArray_t>, format: In<cudaChannelFormatDesc>, extent: cudaExtent, levels: unsigned,
                flags: unsigned = 0,
            ) => arrays::allocate_mipmap;
            cudaGetMipmappedArrayLevel(
                array: Out<cudaArray_t>, mipmap: cudaMipmappedArray_const_t, level: unsigned,
            ) => arrays::level;
            cudaFreeMipmappedArray(mipmap: cudaMipmappedArray_t) => arrays::free_mipmap;
            cudaFreeArray(array: cudaArray_t) => arrays::free;
            cudaArrayGetInfo(
                format: Out<cudaChannelFormatDesc>, extent: Out<cudaExtent>, flags: Out<unsigned>, array: cudaArray_t,
            ) => arrays::info;
            cudaGetChannelDesc(format: Out<cudaChannelFormatDesc>, array: cudaArray_const_t) => arrays::format;
            cudaCreateTextureObject(
                texture: Out<cudaTextureObject_t>, resource: In<cudaResourceDesc>, description: In<cudaTextureDesc>,
                view: ConstAddress,
            ) => textures::create_texture;
            cudaDestroyTextureObject(texture: cudaTextureObject_t) => textures::destroy;
            cudaGetTextureObjectResourceDesc(
                resource: Out<cudaResourceDesc>, texture: cudaTextureObject_t,
            ) => textures::resource;
            cudaGetTextureObjectTextureDesc(
                description: Out<cudaTextureDesc>, texture: cudaTextureObject_t,
            ) => textures::description;
            cudaCreateSurfaceObject(
                surface: Out<cudaSurfaceObject_t>, resource: In<cudaResourceDesc>,
            ) => textures::create_surface;
            cudaDestroySurfaceObject(surface: cudaSurfaceObject_t) => textures::destroy;
            cudaGetSurfaceObjectResourceDesc(
                resource: Out<cudaResourceDesc>, surface: cudaSurfaceObject_t,
            ) => textures::resource;
        }
    }
    unsupported {
        cudaMemPoolExportPointer cudaMemPoolExportToShareableHandle cudaMemPoolImportFromShareableHandle
        cudaMemPoolImportPointer
    }
}
