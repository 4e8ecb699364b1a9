//! HIP's runtime API.

use keel_core::error::{CaptureError, Cause, Error, Fault};
use keel_ffi::stubs::Protocol;
use keel_ffi::table::Enum;
use keel_ffi::table::c::*;
use keel_hip_cuda::attributes::{
    AccessPolicyWindow, Attribute, AttributeValue, ClusterDimensions, LaunchConfiguration, SyncDomainMap,
};
use keel_hip_cuda::copies::{DEVICE_TO_DEVICE, DEVICE_TO_HOST, HOST_TO_DEVICE};
use keel_hip_cuda::functions::SharedBytesOf;
use keel_hip_cuda::interprocess::OpaqueHandle;
use keel_hip_cuda::nodes::{Child, RecordEvent, WaitForEvent};
use keel_hip_cuda::properties::{Attributes, DeviceProperties};
use keel_hip_cuda::structs::*;
use keel_hip_cuda::{Api, Dialect, Runtime};
use keel_hip_cuda::{
    arrays, attributes, capture, copies, devices, events, executables, fills, functions, graphs,
    interprocess, last_error, launch, loading, memory, modules, nodes, pools, profiler, properties, reset,
    streams, textures,
};

use crate::dialect::DIALECT;

pub struct Hip;

impl Runtime for Hip {}

impl Api for Hip {
    fn dialect() -> &'static Dialect {
        &DIALECT
    }

    fn statuses() -> &'static Enum {
        &ENUMS[0]
    }
}

impl Protocol for Hip {
    fn code(cause: Cause) -> i32 {
        match cause {
            Cause::Value
            | Cause::NullPointer
            | Cause::Enumeration
            | Cause::Alignment
            | Cause::KernelArgument
            | Cause::LocalMemory => hipErrorInvalidValue,
            Cause::Memory | Cause::Size => hipErrorOutOfMemory,
            Cause::GroupDimension | Cause::GroupSize | Cause::GridSize => hipErrorInvalidConfiguration,
            Cause::Pitch => hipErrorInvalidPitchValue,
            Cause::Symbol => hipErrorInvalidSymbol,
            Cause::CopyDirection => hipErrorInvalidMemcpyDirection,
            Cause::LaunchConfiguration => hipErrorMissingConfiguration,
            Cause::Function => hipErrorInvalidDeviceFunction,
            Cause::NoDevice => hipErrorNoDevice,
            Cause::Device => hipErrorInvalidDevice,
            Cause::Image => hipErrorInvalidImage,
            Cause::Build => hipErrorNoBinaryForGpu,
            Cause::Limit => hipErrorUnsupportedLimit,
            Cause::PeerAccess => hipErrorPeerAccessUnsupported,
            Cause::File => hipErrorFileNotFound,
            Cause::Library => hipErrorSharedObjectInitFailed,
            Cause::Handle => hipErrorInvalidHandle,
            Cause::State => hipErrorIllegalState,
            Cause::NotFound => hipErrorNotFound,
            Cause::NotReady => hipErrorNotReady,
            Cause::Fault(Fault::IllegalAddress | Fault::MisalignedAddress) => hipErrorIllegalAddress,
            Cause::Resources => hipErrorLaunchOutOfResources,
            Cause::Fault(Fault::Timeout) => hipErrorLaunchTimeOut,
            Cause::Fault(Fault::Assertion) => hipErrorAssert,
            Cause::AlreadyPinned => hipErrorHostMemoryAlreadyRegistered,
            Cause::NotPinned => hipErrorHostMemoryNotRegistered,
            Cause::Fault(Fault::Trap | Fault::Device) | Cause::LaunchBounds => hipErrorLaunchFailure,
            Cause::Unsupported | Cause::NotPermitted => hipErrorNotSupported,
            Cause::Capture(CaptureError::Unsupported) => hipErrorStreamCaptureUnsupported,
            Cause::Capture(CaptureError::Invalidated) => hipErrorStreamCaptureInvalidated,
            Cause::Capture(CaptureError::Merge) => hipErrorStreamCaptureMerge,
            Cause::Capture(CaptureError::Unmatched) => hipErrorStreamCaptureUnmatched,
            Cause::Capture(CaptureError::Unjoined) => hipErrorStreamCaptureUnjoined,
            Cause::Capture(CaptureError::Isolation) => hipErrorStreamCaptureIsolation,
            Cause::Capture(CaptureError::Implicit) => hipErrorStreamCaptureImplicit,
            Cause::Capture(CaptureError::CapturedEvent) => hipErrorCapturedEvent,
            Cause::Capture(CaptureError::WrongThread) => hipErrorStreamCaptureWrongThread,
            Cause::CooperativeSize => hipErrorCooperativeLaunchTooLarge,
            Cause::Context => hipErrorInvalidContext,
            Cause::GraphUpdate => hipErrorGraphExecUpdateFailure,
            Cause::Internal => hipErrorUnknown,
            Cause::Api(code) => code,
        }
    }

    /// Programs ask this of any pointer, to learn whose it is.
    fn is_probe(call: &str, _: &Error) -> bool {
        call == "hipPointerGetAttributes"
    }
}

impl Attributes for Hip {
    fn value(device: &DeviceProperties, attribute: i32) -> Option<i32> {
        Some(match attribute {
            hipDeviceAttributeMaxThreadsPerBlock => device.maxThreadsPerBlock,
            hipDeviceAttributeMaxBlockDimX => device.maxThreadsDim[0],
            hipDeviceAttributeMaxBlockDimY => device.maxThreadsDim[1],
            hipDeviceAttributeMaxBlockDimZ => device.maxThreadsDim[2],
            hipDeviceAttributeMaxGridDimX => device.maxGridSize[0],
            hipDeviceAttributeMaxGridDimY => device.maxGridSize[1],
            hipDeviceAttributeMaxGridDimZ => device.maxGridSize[2],
            hipDeviceAttributeMaxSharedMemoryPerBlock => device.sharedMemPerBlock as i32,
            hipDeviceAttributeTotalConstantMemory => device.totalConstMem as i32,
            hipDeviceAttributeWarpSize => device.warpSize,
            hipDeviceAttributeMaxPitch => device.memPitch as i32,
            hipDeviceAttributeMaxRegistersPerBlock => device.regsPerBlock,
            hipDeviceAttributeClockRate => device.clockRate,
            hipDeviceAttributeTextureAlignment => device.textureAlignment as i32,
            hipDeviceAttributeMultiprocessorCount => device.multiProcessorCount,
            hipDeviceAttributeKernelExecTimeout => device.kernelExecTimeoutEnabled,
            hipDeviceAttributeIntegrated => device.integrated,
            hipDeviceAttributeCanMapHostMemory => device.canMapHostMemory,
            hipDeviceAttributeComputeMode => device.computeMode,
            hipDeviceAttributeMaxTexture1DWidth => device.maxTexture1D,
            hipDeviceAttributeMaxTexture2DWidth => device.maxTexture2D[0],
            hipDeviceAttributeMaxTexture2DHeight => device.maxTexture2D[1],
            hipDeviceAttributeMaxTexture3DWidth => device.maxTexture3D[0],
            hipDeviceAttributeMaxTexture3DHeight => device.maxTexture3D[1],
            hipDeviceAttributeMaxTexture3DDepth => device.maxTexture3D[2],
            hipDeviceAttributeSurfaceAlignment => device.surfaceAlignment as i32,
            hipDeviceAttributeConcurrentKernels => device.concurrentKernels,
            hipDeviceAttributeEccEnabled => device.ECCEnabled,
            hipDeviceAttributePciBusId => device.pciBusID,
            hipDeviceAttributePciDeviceId => device.pciDeviceID,
            hipDeviceAttributeTccDriver => device.tccDriver,
            hipDeviceAttributeMemoryClockRate => device.memoryClockRate,
            hipDeviceAttributeMemoryBusWidth => device.memoryBusWidth,
            hipDeviceAttributeL2CacheSize => device.l2CacheSize,
            hipDeviceAttributeMaxThreadsPerMultiProcessor => device.maxThreadsPerMultiProcessor,
            hipDeviceAttributeAsyncEngineCount => device.asyncEngineCount,
            hipDeviceAttributeUnifiedAddressing => device.unifiedAddressing,
            hipDeviceAttributePciDomainID => device.pciDomainID,
            hipDeviceAttributeTexturePitchAlignment => device.texturePitchAlignment as i32,
            hipDeviceAttributeComputeCapabilityMajor => device.major,
            hipDeviceAttributeComputeCapabilityMinor => device.minor,
            hipDeviceAttributeStreamPrioritiesSupported => device.streamPrioritiesSupported,
            hipDeviceAttributeGlobalL1CacheSupported => device.globalL1CacheSupported,
            hipDeviceAttributeLocalL1CacheSupported => device.localL1CacheSupported,
            hipDeviceAttributeMaxSharedMemoryPerMultiprocessor => device.sharedMemPerMultiprocessor as i32,
            hipDeviceAttributeMaxRegistersPerMultiprocessor => device.regsPerMultiprocessor,
            hipDeviceAttributeManagedMemory => device.managedMemory,
            hipDeviceAttributeIsMultiGpuBoard => device.isMultiGpuBoard,
            hipDeviceAttributeMultiGpuBoardGroupID => device.multiGpuBoardGroupID,
            hipDeviceAttributeHostNativeAtomicSupported => device.hostNativeAtomicSupported,
            hipDeviceAttributeSingleToDoublePrecisionPerfRatio => device.singleToDoublePrecisionPerfRatio,
            hipDeviceAttributePageableMemoryAccess => device.pageableMemoryAccess,
            hipDeviceAttributeConcurrentManagedAccess => device.concurrentManagedAccess,
            hipDeviceAttributeComputePreemptionSupported => device.computePreemptionSupported,
            hipDeviceAttributeCanUseHostPointerForRegisteredMem => device.canUseHostPointerForRegisteredMem,
            hipDeviceAttributeCooperativeLaunch => device.cooperativeLaunch,
            hipDeviceAttributeCooperativeMultiDeviceLaunch => device.cooperativeMultiDeviceLaunch,
            hipDeviceAttributeSharedMemPerBlockOptin => device.sharedMemPerBlockOptin as i32,
            hipDeviceAttributeHostRegisterSupported => device.hostRegisterSupported,
            hipDeviceAttributePageableMemoryAccessUsesHostPageTables => {
                device.pageableMemoryAccessUsesHostPageTables
            }
            hipDeviceAttributeDirectManagedMemAccessFromHost => device.directManagedMemAccessFromHost,
            hipDeviceAttributeMaxBlocksPerMultiProcessor => device.maxBlocksPerMultiProcessor,
            hipDeviceAttributeReservedSharedMemPerBlock => device.reservedSharedMemPerBlock as i32,
            hipDeviceAttributeMemoryPoolsSupported => device.memoryPoolsSupported,
            hipDeviceAttributeMemoryPoolSupportedHandleTypes => device.memoryPoolSupportedHandleTypes as i32,
            _ => return None,
        })
    }
}

keel_ffi::table! {
    name: "hip", status: hipError_t, per_thread_macro: "HIP_API_PER_THREAD_DEFAULT_STREAM", run: last_error::run::<Hip>;
    constants {
        hipStreamLegacy = "((hipStream_t)1)"; hipStreamPerThread = "((hipStream_t)2)"; hipCpuDeviceId = "(-1)";
        hipInvalidDeviceId = "(-2)"; hipStreamDefault = "0"; hipStreamNonBlocking = "1"; hipEventDefault = "0";
        hipEventBlockingSync = "1"; hipEventDisableTiming = "2"; hipEventRecordDefault = "0";
        hipEventRecordExternal = "1"; hipEventWaitDefault = "0"; hipEventWaitExternal = "1"; hipHostAllocDefault = "0";
        hipHostAllocPortable = "1"; hipHostAllocMapped = "2"; hipHostAllocWriteCombined = "4";
        hipHostRegisterDefault = "0"; hipHostRegisterPortable = "1"; hipHostRegisterMapped = "2";
        hipMemAttachGlobal = "1"; hipMemAttachHost = "2"; hipMemAttachSingle = "4"; hipArrayDefault = "0";
        hipArrayLayered = "1"; hipArraySurfaceLoadStore = "2"; hipDeviceScheduleAuto = "0"; hipDeviceScheduleSpin = "1";
        hipDeviceScheduleYield = "2"; hipDeviceScheduleBlockingSync = "4"; hipDeviceScheduleMask = "7";
        hipDeviceMapHost = "8"; hipDeviceLmemResizeToMax = "16"; hipOccupancyDefault = "0";
        hipOccupancyDisableCachingOverride = "1"; hipHostMallocDefault = "0"; hipHostMallocPortable = "1";
        hipHostMallocMapped = "2"; hipHostMallocWriteCombined = "4"; hipHostMallocCoherent = "0x40000000";
        hipHostMallocNonCoherent = "0x80000000"; HIP_LAUNCH_PARAM_BUFFER_POINTER = "((void *)1)";
        HIP_LAUNCH_PARAM_BUFFER_SIZE = "((void *)2)"; HIP_LAUNCH_PARAM_END = "((void *)3)";
        hipArrayCubemap = "4"; hipArrayTextureGather = "8"; hipEventInterprocess = "4";
        hipIpcMemLazyEnablePeerAccess = "1"; HIP_IPC_HANDLE_SIZE = "64";
    }
    enums {
        hipError_t {
            hipSuccess = 0 "no error",
            hipErrorInvalidValue = 1 "invalid argument",
            hipErrorOutOfMemory = 2 "out of memory",
            hipErrorMemoryAllocation = 2 "out of memory",
            hipErrorNotInitialized = 3 "initialization error",
            hipErrorInitializationError = 3 "initialization error",
            hipErrorDeinitialized = 4 "driver shutting down",
            hipErrorInvalidConfiguration = 9 "invalid configuration argument",
            hipErrorInvalidPitchValue = 12 "invalid pitch argument",
            hipErrorInvalidSymbol = 13 "invalid device symbol",
            hipErrorInvalidDevicePointer = 17 "invalid device pointer",
            hipErrorInvalidTexture = 18 "invalid texture reference",
            hipErrorInvalidChannelDescriptor = 20 "invalid channel descriptor",
            hipErrorInvalidMemcpyDirection = 21 "invalid copy direction for memcpy",
            hipErrorInsufficientDriver = 35 "driver version is insufficient for runtime version",
            hipErrorMissingConfiguration = 52 "__global__ function call is not configured",
            hipErrorInvalidDeviceFunction = 98 "invalid device function",
            hipErrorNoDevice = 100 "no device is detected",
            hipErrorInvalidDevice = 101 "invalid device ordinal",
            hipErrorInvalidImage = 200 "device kernel image is invalid",
            hipErrorInvalidContext = 201 "invalid device context",
            hipErrorNoBinaryForGpu = 209 "no kernel image is available for execution on the device",
            hipErrorECCNotCorrectable = 214 "an uncorrectable ECC error was encountered",
            hipErrorUnsupportedLimit = 215 "limit is not supported on this architecture",
            hipErrorPeerAccessUnsupported = 217 "peer access is not supported between these two devices",
            hipErrorInvalidSource = 300 "device kernel source is invalid",
            hipErrorFileNotFound = 301 "file not found",
            hipErrorSharedObjectInitFailed = 303 "shared object initialization failed",
            hipErrorOperatingSystem = 304 "a call of the operating system failed",
            hipErrorInvalidHandle = 400 "invalid resource handle",
            hipErrorInvalidResourceHandle = 400 "invalid resource handle",
            hipErrorIllegalState = 401 "the operation cannot be performed in the present state",
            hipErrorNotFound = 500 "named symbol not found",
            hipErrorNotReady = 600 "device not ready",
            hipErrorIllegalAddress = 700 "an illegal memory access was encountered",
            hipErrorLaunchOutOfResources = 701 "too many resources requested for launch",
            hipErrorLaunchTimeOut = 702 "the launch timed out and was terminated",
            hipErrorPeerAccessAlreadyEnabled = 704 "peer access is already enabled",
            hipErrorPeerAccessNotEnabled = 705 "peer access has not been enabled",
            hipErrorSetOnActiveProcess = 708 "the device is in use already",
            hipErrorContextIsDestroyed = 709 "the context has been destroyed",
            hipErrorAssert = 710 "device-side assert triggered",
            hipErrorHostMemoryAlreadyRegistered = 712 "part or all of the requested memory range is already mapped",
            hipErrorHostMemoryNotRegistered = 713 "pointer does not correspond to a registered memory region",
            hipErrorLaunchFailure = 719 "launch failure",
            hipErrorCooperativeLaunchTooLarge = 720 "too many blocks in a cooperative launch",
            hipErrorNotSupported = 801 "operation not supported",
            hipErrorStreamCaptureUnsupported = 900 "operation not permitted when stream is capturing",
            hipErrorStreamCaptureInvalidated = 901 "an earlier error has invalidated the capture",
            hipErrorStreamCaptureMerge = 902 "the operation would merge two captures",
            hipErrorStreamCaptureUnmatched = 903 "the capture was not initiated in this stream",
            hipErrorStreamCaptureUnjoined = 904 "the capture has work that is not joined",
            hipErrorStreamCaptureIsolation = 905 "a dependency would cross the capture's boundary",
            hipErrorStreamCaptureImplicit = 906 "the legacy stream would depend on a stream that is capturing",
            hipErrorCapturedEvent = 907 "the event was last recorded in a capture",
            hipErrorStreamCaptureWrongThread = 908 "the capture must end in the thread that began it",
            hipErrorGraphExecUpdateFailure = 910 "the executable graph could not be updated",
            hipErrorUnknown = 999 "unknown error",
        }
        hipDeviceAttribute_t {
            hipDeviceAttributeMaxThreadsPerBlock = 1, hipDeviceAttributeMaxBlockDimX = 2,
            hipDeviceAttributeMaxBlockDimY = 3, hipDeviceAttributeMaxBlockDimZ = 4, hipDeviceAttributeMaxGridDimX = 5,
            hipDeviceAttributeMaxGridDimY = 6, hipDeviceAttributeMaxGridDimZ = 7,
            hipDeviceAttributeMaxSharedMemoryPerBlock = 8, hipDeviceAttributeTotalConstantMemory = 9,
            hipDeviceAttributeWarpSize = 10, hipDeviceAttributeMaxPitch = 11,
            hipDeviceAttributeMaxRegistersPerBlock = 12, hipDeviceAttributeClockRate = 13,
            hipDeviceAttributeTextureAlignment = 14, hipDeviceAttributeMultiprocessorCount = 16,
            hipDeviceAttributeKernelExecTimeout = 17, hipDeviceAttributeIntegrated = 18,
            hipDeviceAttributeCanMapHostMemory = 19, hipDeviceAttributeComputeMode = 20,
            hipDeviceAttributeMaxTexture1DWidth = 21, hipDeviceAttributeMaxTexture2DWidth = 22,
            hipDeviceAttributeMaxTexture2DHeight = 23, hipDeviceAttributeMaxTexture3DWidth = 24,
            hipDeviceAttributeMaxTexture3DHeight = 25, hipDeviceAttributeMaxTexture3DDepth = 26,
            hipDeviceAttributeSurfaceAlignment = 30, hipDeviceAttributeConcurrentKernels = 31,
            hipDeviceAttributeEccEnabled = 32, hipDeviceAttributePciBusId = 33, hipDeviceAttributePciDeviceId = 34,
            hipDeviceAttributeTccDriver = 35, hipDeviceAttributeMemoryClockRate = 36,
            hipDeviceAttributeMemoryBusWidth = 37, hipDeviceAttributeL2CacheSize = 38,
            hipDeviceAttributeMaxThreadsPerMultiProcessor = 39, hipDeviceAttributeAsyncEngineCount = 40,
            hipDeviceAttributeUnifiedAddressing = 41, hipDeviceAttributePciDomainID = 50,
            hipDeviceAttributeTexturePitchAlignment = 51, hipDeviceAttributeComputeCapabilityMajor = 75,
            hipDeviceAttributeComputeCapabilityMinor = 76, hipDeviceAttributeStreamPrioritiesSupported = 78,
            hipDeviceAttributeGlobalL1CacheSupported = 79, hipDeviceAttributeLocalL1CacheSupported = 80,
            hipDeviceAttributeMaxSharedMemoryPerMultiprocessor = 81,
            hipDeviceAttributeMaxRegistersPerMultiprocessor = 82, hipDeviceAttributeManagedMemory = 83,
            hipDeviceAttributeIsMultiGpuBoard = 84, hipDeviceAttributeMultiGpuBoardGroupID = 85,
            hipDeviceAttributeHostNativeAtomicSupported = 86, hipDeviceAttributeSingleToDoublePrecisionPerfRatio = 87,
            hipDeviceAttributePageableMemoryAccess = 88, hipDeviceAttributeConcurrentManagedAccess = 89,
            hipDeviceAttributeComputePreemptionSupported = 90, hipDeviceAttributeCanUseHostPointerForRegisteredMem = 91,
            hipDeviceAttributeCooperativeLaunch = 95, hipDeviceAttributeCooperativeMultiDeviceLaunch = 96,
            hipDeviceAttributeSharedMemPerBlockOptin = 97, hipDeviceAttributeHostRegisterSupported = 99,
            hipDeviceAttributePageableMemoryAccessUsesHostPageTables = 100,
            hipDeviceAttributeDirectManagedMemAccessFromHost = 101, hipDeviceAttributeMaxBlocksPerMultiProcessor = 106,
            hipDeviceAttributeReservedSharedMemPerBlock = 111, hipDeviceAttributeMemoryPoolsSupported = 115,
            hipDeviceAttributeMemoryPoolSupportedHandleTypes = 119,
        }
        hipJitOption {
            hipJitOptionMaxRegisters = 0, hipJitOptionThreadsPerBlock = 1, hipJitOptionWallTime = 2,
            hipJitOptionInfoLogBuffer = 3, hipJitOptionInfoLogBufferSizeBytes = 4, hipJitOptionErrorLogBuffer = 5,
            hipJitOptionErrorLogBufferSizeBytes = 6, hipJitOptionOptimizationLevel = 7,
        }
        hipMemcpyKind {
            hipMemcpyHostToHost = 0, hipMemcpyHostToDevice = 1, hipMemcpyDeviceToHost = 2, hipMemcpyDeviceToDevice = 3,
            hipMemcpyDefault = 4,
        }
        hipMemoryType {
            hipMemoryTypeUnregistered = 0, hipMemoryTypeHost = 1, hipMemoryTypeDevice = 2, hipMemoryTypeManaged = 3,
        }
        hipComputeMode {
            hipComputeModeDefault = 0, hipComputeModeExclusive = 1, hipComputeModeProhibited = 2,
            hipComputeModeExclusiveProcess = 3,
        }
        hipLimit_t {
            hipLimitStackSize = 0, hipLimitPrintfFifoSize = 1, hipLimitMallocHeapSize = 2,
        }
        hipFuncCache_t {
            hipFuncCachePreferNone = 0, hipFuncCachePreferShared = 1, hipFuncCachePreferL1 = 2,
            hipFuncCachePreferEqual = 3,
        }
        hipSharedMemConfig {
            hipSharedMemBankSizeDefault = 0, hipSharedMemBankSizeFourByte = 1, hipSharedMemBankSizeEightByte = 2,
        }
        hipFuncAttribute {
            hipFuncAttributeMaxDynamicSharedMemorySize = 8, hipFuncAttributePreferredSharedMemoryCarveout = 9,
        }
        hipMemoryAdvise {
            hipMemAdviseSetReadMostly = 1, hipMemAdviseUnsetReadMostly = 2, hipMemAdviseSetPreferredLocation = 3,
            hipMemAdviseUnsetPreferredLocation = 4, hipMemAdviseSetAccessedBy = 5, hipMemAdviseUnsetAccessedBy = 6,
            hipMemAdviseSetCoarseGrain = 100, hipMemAdviseUnsetCoarseGrain = 101,
        }
        hipMemPoolAttr {
            hipMemPoolReuseFollowEventDependencies = 1, hipMemPoolReuseAllowOpportunistic = 2,
            hipMemPoolReuseAllowInternalDependencies = 3, hipMemPoolAttrReleaseThreshold = 4,
            hipMemPoolAttrReservedMemCurrent = 5, hipMemPoolAttrReservedMemHigh = 6, hipMemPoolAttrUsedMemCurrent = 7,
            hipMemPoolAttrUsedMemHigh = 8,
        }
        hipMemAllocationType {
            hipMemAllocationTypeInvalid = 0, hipMemAllocationTypePinned = 1,
        }
        hipMemAllocationHandleType {
            hipMemHandleTypeNone = 0, hipMemHandleTypePosixFileDescriptor = 1,
        }
        hipMemLocationType {
            hipMemLocationTypeInvalid = 0, hipMemLocationTypeDevice = 1, hipMemLocationTypeHost = 2,
            hipMemLocationTypeHostNuma = 3, hipMemLocationTypeHostNumaCurrent = 4,
        }
        hipMemAccessFlags {
            hipMemAccessFlagsProtNone = 0, hipMemAccessFlagsProtRead = 1, hipMemAccessFlagsProtReadWrite = 3,
        }
        hipStreamCaptureMode {
            hipStreamCaptureModeGlobal = 0, hipStreamCaptureModeThreadLocal = 1, hipStreamCaptureModeRelaxed = 2,
        }
        hipStreamCaptureStatus {
            hipStreamCaptureStatusNone = 0, hipStreamCaptureStatusActive = 1, hipStreamCaptureStatusInvalidated = 2,
        }
        hipStreamUpdateCaptureDependenciesFlags {
            hipStreamAddCaptureDependencies = 0, hipStreamSetCaptureDependencies = 1,
        }
        hipGraphNodeType {
            hipGraphNodeTypeKernel = 0, hipGraphNodeTypeMemcpy = 1, hipGraphNodeTypeMemset = 2,
            hipGraphNodeTypeHost = 3, hipGraphNodeTypeGraph = 4, hipGraphNodeTypeEmpty = 5,
            hipGraphNodeTypeWaitEvent = 6, hipGraphNodeTypeEventRecord = 7, hipGraphNodeTypeExtSemaphoreSignal = 8,
            hipGraphNodeTypeExtSemaphoreWait = 9, hipGraphNodeTypeMemAlloc = 10, hipGraphNodeTypeMemFree = 11,
        }
        hipGraphInstantiateFlags {
            hipGraphInstantiateFlagAutoFreeOnLaunch = 1, hipGraphInstantiateFlagUpload = 2,
            hipGraphInstantiateFlagDeviceLaunch = 4, hipGraphInstantiateFlagUseNodePriority = 8,
        }
        hipGraphExecUpdateResult {
            hipGraphExecUpdateSuccess = 0, hipGraphExecUpdateError = 1, hipGraphExecUpdateErrorTopologyChanged = 2,
            hipGraphExecUpdateErrorNodeTypeChanged = 3, hipGraphExecUpdateErrorFunctionChanged = 4,
            hipGraphExecUpdateErrorParametersChanged = 5, hipGraphExecUpdateErrorNotSupported = 6,
            hipGraphExecUpdateErrorUnsupportedFunctionChange = 7,
        }
        hipChannelFormatKind {
            hipChannelFormatKindSigned = 0, hipChannelFormatKindUnsigned = 1, hipChannelFormatKindFloat = 2,
            hipChannelFormatKindNone = 3,
        }
        hipResourceType {
            hipResourceTypeArray = 0, hipResourceTypeMipmappedArray = 1, hipResourceTypeLinear = 2,
            hipResourceTypePitch2D = 3,
        }
        hipTextureAddressMode {
            hipAddressModeWrap = 0, hipAddressModeClamp = 1, hipAddressModeMirror = 2, hipAddressModeBorder = 3,
        }
        hipTextureFilterMode {
            hipFilterModePoint = 0, hipFilterModeLinear = 1,
        }
        hipTextureReadMode {
            hipReadModeElementType = 0, hipReadModeNormalizedFloat = 1,
        }
        hipGraphMemAttributeType {
            hipGraphMemAttrUsedMemCurrent = 0, hipGraphMemAttrUsedMemHigh = 1, hipGraphMemAttrReservedMemCurrent = 2,
            hipGraphMemAttrReservedMemHigh = 3,
        }
        hipGraphDebugDotFlags {
            hipGraphDebugDotFlagsVerbose = 1, hipGraphDebugDotFlagsKernelNodeParams = 4,
            hipGraphDebugDotFlagsMemcpyNodeParams = 8, hipGraphDebugDotFlagsMemsetNodeParams = 16,
            hipGraphDebugDotFlagsHostNodeParams = 32, hipGraphDebugDotFlagsEventNodeParams = 64,
            hipGraphDebugDotFlagsKernelNodeAttributes = 512, hipGraphDebugDotFlagsHandles = 1024,
        }
        hipDeviceP2PAttr {
            hipDevP2PAttrPerformanceRank = 1, hipDevP2PAttrAccessSupported = 2, hipDevP2PAttrNativeAtomicSupported = 3,
            hipDevP2PAttrHipArrayAccessSupported = 4,
        }
        hipSurfaceBoundaryMode {
            hipBoundaryModeZero = 0, hipBoundaryModeTrap = 1, hipBoundaryModeClamp = 2,
        }
        hipAccessProperty {
            hipAccessPropertyNormal = 0, hipAccessPropertyStreaming = 1, hipAccessPropertyPersisting = 2,
        }
        hipSynchronizationPolicy {
            hipSyncPolicyAuto = 1, hipSyncPolicySpin = 2, hipSyncPolicyYield = 3, hipSyncPolicyBlockingSync = 4,
        }
        hipLaunchMemSyncDomain {
            hipLaunchMemSyncDomainDefault = 0, hipLaunchMemSyncDomainRemote = 1,
        }
        hipLaunchAttributeID {
            hipLaunchAttributeIgnore = 0, hipLaunchAttributeAccessPolicyWindow = 1, hipLaunchAttributeCooperative = 2,
            hipLaunchAttributeSynchronizationPolicy = 3, hipLaunchAttributeClusterDimension = 4,
            hipLaunchAttributeClusterSchedulingPolicyPreference = 5,
            hipLaunchAttributeProgrammaticStreamSerialization = 6, hipLaunchAttributePriority = 8,
            hipLaunchAttributeMemSyncDomainMap = 9, hipLaunchAttributeMemSyncDomain = 10,
            hipLaunchAttributePreferredSharedMemoryCarveout = 14,
        }
        hipClusterSchedulingPolicy {
            hipClusterSchedulingPolicyDefault = 0, hipClusterSchedulingPolicySpread = 1,
            hipClusterSchedulingPolicyLoadBalancing = 2,
        }
    }
    aliases {
        hipStream_t: usize = "struct ihipStream_t *";
        hipEvent_t: usize = "struct ihipEvent_t *";
        hipGraph_t: usize = "struct ihipGraph *";
        hipGraphNode_t: usize = "struct hipGraphNode *";
        hipGraphExec_t: usize = "struct hipGraphExec *";
        hipMemPool_t: usize = "struct ihipMemPoolHandle_t *";
        hipArray_t: usize = "struct hipArray *";
        hipArray_const_t: usize = "const struct hipArray *";
        hipMipmappedArray_t: usize = "struct hipMipmappedArray *";
        hipMipmappedArray_const_t: usize = "const struct hipMipmappedArray *";
        hipGraphNodeList_t: usize = "const hipGraphNode_t *";
        hipTextureObject_t: usize = "struct __hip_texture *";
        hipSurfaceObject_t: usize = "struct __hip_surface *";
        hipArray: void = "struct hipArray";
        hipModule_t: usize = "struct ihipModule_t *";
        hipFunction_t: usize = "struct ihipModuleSymbol_t *";
        hipDeviceptr_t: usize = "void *";
        hipDevice_t: int = "int";
        hipHostFn_t: HostFunction = "void (*hipHostFn_t)(void *data)";
        hipStreamCallback_t: StreamCallback = "void (*hipStreamCallback_t)(hipStream_t stream, hipError_t status, void *data)";
        hipOccupancySharedBytesFn_t: SharedBytesOf = "size_t (*hipOccupancySharedBytesFn_t)(int threads, size_t data)";
    }
    structs {
        struct hipUUID as Uuid {
            bytes: [char; 16],
        }
        struct hipDeviceArch_t as LanguageFeatures {
            hasGlobalInt32Atomics: unsigned, hasGlobalFloatAtomicExch: unsigned, hasSharedInt32Atomics: unsigned,
            hasSharedFloatAtomicExch: unsigned, hasFloatAtomicAdd: unsigned, hasGlobalInt64Atomics: unsigned,
            hasSharedInt64Atomics: unsigned, hasDoubles: unsigned, hasWarpVote: unsigned, hasWarpBallot: unsigned,
            hasWarpShuffle: unsigned, hasFunnelShift: unsigned, hasThreadFenceSystem: unsigned,
            hasSyncThreadsExt: unsigned, hasSurfaceFuncs: unsigned, has3dGrid: unsigned,
            hasDynamicParallelism: unsigned,
        }
        struct hipDeviceProp_t from DeviceProperties {
            name: [char; 256], uuid: hipUUID, luid: [char; 8], luidDeviceNodeMask: unsigned, totalGlobalMem: size_t,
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
            reservedSharedMemPerBlock: size_t, hostRegisterSupported: int, hostRegisterReadOnlySupported: int,
            timelineSemaphoreInteropSupported: int, memoryPoolsSupported: int, gpuDirectRDMASupported: int,
            gpuDirectRDMAFlushWritesOptions: unsigned, gpuDirectRDMAWritesOrdering: int,
            memoryPoolSupportedHandleTypes: unsigned, ipcEventSupported: int, clusterLaunch: int,
            unifiedFunctionPointers: int, gcnArchName: [char; 256], maxSharedMemoryPerMultiProcessor: size_t,
            clockInstructionRate: int, arch: hipDeviceArch_t, isLargeBar: int, asicRevision: int, reserved: [int; 63],
        }
        struct hipFuncAttributes from FunctionAttributes {
            sharedSizeBytes: size_t, constSizeBytes: size_t, localSizeBytes: size_t, maxThreadsPerBlock: int,
            numRegs: int, ptxVersion: int, binaryVersion: int, cacheModeCA: int, maxDynamicSharedSizeBytes: int,
            preferredShmemCarveout: int, reserved: [int; 16],
        }
        struct hipPointerAttribute_t from PointerAttributes {
            r#type: hipMemoryType, device: int, devicePointer: void_ptr, hostPointer: void_ptr, isManaged: int,
            allocationFlags: unsigned,
        }
        struct hipExtent as Extent {
            width: size_t, height: size_t, depth: size_t,
        }
        struct hipPos as Position {
            x: size_t, y: size_t, z: size_t,
        }
        struct hipPitchedPtr as PitchedPointer {
            ptr: void_ptr, pitch: size_t, xsize: size_t, ysize: size_t,
        }
        struct hipChannelFormatDesc as ChannelFormat {
            x: int, y: int, z: int, w: int, f: hipChannelFormatKind,
        }
        struct hipMemcpy3DParms as CopyParameters {
            srcArray: hipArray_t, srcPos: hipPos, srcPtr: hipPitchedPtr, dstArray: hipArray_t, dstPos: hipPos,
            dstPtr: hipPitchedPtr, extent: hipExtent, kind: hipMemcpyKind,
        }
        struct __hipArrayResource as ArrayResource {
            array: hipArray_t,
        }
        struct __hipMipmapResource as MipmapResource {
            mipmap: hipMipmappedArray_t,
        }
        struct __hipLinearResource as LinearResource {
            devPtr: void_ptr, desc: hipChannelFormatDesc, sizeInBytes: size_t,
        }
        struct __hipPitchedResource as PitchedResource {
            devPtr: void_ptr, desc: hipChannelFormatDesc, width: size_t, height: size_t, pitchInBytes: size_t,
        }
        union __hipResource as AnyResource {
            array: __hipArrayResource, mipmap: __hipMipmapResource, linear: __hipLinearResource,
            pitch2D: __hipPitchedResource,
        }
        struct hipResourceDesc as ResourceDescription {
            resType: hipResourceType, res: __hipResource,
        }
        struct hipTextureDesc into TextureDescription {
            addressMode: [hipTextureAddressMode; 3], filterMode: hipTextureFilterMode, readMode: hipTextureReadMode,
            sRGB: int, borderColor: [float; 4], normalizedCoords: int, maxAnisotropy: unsigned,
            mipmapFilterMode: hipTextureFilterMode, mipmapLevelBias: float, minMipmapLevelClamp: float,
            maxMipmapLevelClamp: float,
        }
        struct hipMemLocation as Location {
            r#type: hipMemLocationType, id: int,
        }
        struct hipMemAccessDesc as AccessDescription {
            location: hipMemLocation, flags: hipMemAccessFlags,
        }
        struct hipMemPoolProps as PoolProperties {
            allocType: hipMemAllocationType, handleTypes: hipMemAllocationHandleType, location: hipMemLocation,
            win32SecurityAttributes: void_ptr, reserved: [unsigned_char; 64],
        }
        struct hipMemAllocNodeParams as AllocationNodeParameters {
            poolProps: hipMemPoolProps, accessDescs: In<hipMemAccessDesc>, accessDescCount: size_t, bytesize: size_t,
            dptr: void_ptr,
        }
        struct hipKernelNodeParams into KernelNodeParameters {
            blockDim: dim3, extra: void_ptr_ptr, func: void_ptr, gridDim: dim3, kernelParams: void_ptr_ptr,
            sharedMemBytes: unsigned,
        }
        struct hipMemsetParams into FillNodeParameters {
            dst: void_ptr, elementSize: unsigned, height: size_t, pitch: size_t, value: unsigned, width: size_t,
        }
        struct hipHostNodeParams as HostNodeParameters {
            r#fn: hipHostFn_t, userData: void_ptr,
        }
        struct hipIpcMemHandle_t as OpaqueHandle {
            reserved: [char; 64],
        }
        struct hipIpcEventHandle_t as OpaqueHandle {
            reserved: [char; 64],
        }
        struct hipAccessPolicyWindow as AccessPolicyWindow {
            base_ptr: void_ptr, num_bytes: size_t, hitRatio: float, hitProp: hipAccessProperty,
            missProp: hipAccessProperty,
        }
        struct __hipClusterDimensions as ClusterDimensions {
            x: unsigned, y: unsigned, z: unsigned,
        }
        struct hipLaunchMemSyncDomainMap as SyncDomainMap {
            default_: unsigned_char, remote: unsigned_char,
        }
        union hipLaunchAttributeValue as AttributeValue {
            pad: [char; 64], accessPolicyWindow: hipAccessPolicyWindow, cooperative: int,
            syncPolicy: hipSynchronizationPolicy, clusterDim: __hipClusterDimensions,
            clusterSchedulingPolicyPreference: hipClusterSchedulingPolicy,
            programmaticStreamSerializationAllowed: int, priority: int, memSyncDomainMap: hipLaunchMemSyncDomainMap,
            memSyncDomain: hipLaunchMemSyncDomain, sharedMemCarveout: unsigned,
        }
        struct hipLaunchAttribute as Attribute {
            id: hipLaunchAttributeID, val: hipLaunchAttributeValue,
        }
        struct hipLaunchConfig_t as LaunchConfiguration {
            gridDim: dim3, blockDim: dim3, dynamicSmemBytes: size_t, stream: hipStream_t,
            attrs: Out<hipLaunchAttribute>, numAttrs: unsigned,
        }
    }
    calls {
        "Devices" {
            hipGetDeviceCount(count: Out<int>) => devices::count;
            hipGetDevice(device: Out<int>) => devices::get;
            hipSetDevice(device: int) => devices::set;
            hipGetDeviceProperties(properties: Out<hipDeviceProp_t>, device: int) => properties::get;
            hipDeviceGetAttribute(
                value: Out<int>, attribute: hipDeviceAttribute_t, device: int,
            ) => properties::attribute::<Hip>;
            hipDeviceGetPCIBusId(text: Out<char>, capacity: int, device: int) => properties::pci_bus_id;
            hipInit(flags: unsigned) => devices::initialise;
            hipDeviceGet(device: Out<hipDevice_t>, ordinal: int) => devices::handle;
            hipDeviceGetName(name: Out<char>, capacity: int, device: hipDevice_t) => properties::name;
            hipDeviceTotalMem(bytes: Out<size_t>, device: hipDevice_t) => properties::total_memory;
            hipRuntimeGetVersion(version: Out<int>) => devices::version;
            hipDriverGetVersion(version: Out<int>) => devices::version;
            hipDeviceSynchronize() => devices::synchronise;
            hipDeviceReset() => reset::reset;
            hipSetDeviceFlags(flags: unsigned) => devices::set_flags;
            hipGetDeviceFlags(flags: Out<unsigned>) => devices::flags;
            hipDeviceSetCacheConfig(config: hipFuncCache_t) => devices::set_cache_config;
            hipDeviceGetCacheConfig(config: Out<hipFuncCache_t>) => devices::cache_config;
            hipDeviceSetSharedMemConfig(config: hipSharedMemConfig) => devices::set_bank_width;
            hipDeviceGetSharedMemConfig(config: Out<hipSharedMemConfig>) => devices::bank_width;
            hipDeviceSetLimit(limit: hipLimit_t, value: size_t) => devices::set_limit;
            hipDeviceGetLimit(value: Out<size_t>, limit: hipLimit_t) => devices::limit;
            hipDeviceCanAccessPeer(answer: Out<int>, device: int, peer: int) => devices::can_access_peer;
            hipDeviceEnablePeerAccess(peer: int, flags: unsigned) => devices::enable_peer_access;
            hipDeviceDisablePeerAccess(peer: int) => devices::disable_peer_access;
            hipDeviceGetStreamPriorityRange(least: Out<int>, greatest: Out<int>) => devices::priority_range;
            hipProfilerStart() => profiler::start;
            hipProfilerStop() => profiler::stop;
            hipDeviceGetByPCIBusId(device: Out<int>, address: Text) => properties::with_pci_bus_id;
            hipChooseDevice(device: Out<int>, wanted: In<hipDeviceProp_t>) => properties::choose;
            hipDeviceGetP2PAttribute(
                value: Out<int>, attribute: hipDeviceP2PAttr, from: int, to: int,
            ) => devices::link_attribute;
        }
        "Errors" {
            hipGetLastError() -> hipError_t => last_error::take::<Hip>;
            hipPeekAtLastError() -> hipError_t => last_error::peek::<Hip>;
            hipGetErrorName(error: hipError_t) -> const_char_ptr => last_error::name::<Hip>;
            hipGetErrorString(error: hipError_t) -> const_char_ptr => last_error::description::<Hip>;
        }
        "Memory" {
            hipMalloc(pointer: Out<void_ptr>, size: size_t) => memory::allocate_on_device;
            hipMallocPitch(
                pointer: Out<void_ptr>, pitch: Out<size_t>, width: size_t, height: size_t,
            ) => memory::allocate_2d;
            hipMalloc3D(volume: Out<hipPitchedPtr>, extent: hipExtent) => memory::allocate_3d;
            hipMallocManaged(
                pointer: Out<void_ptr>, size: size_t, flags: unsigned = hipMemAttachGlobal,
            ) => memory::allocate_managed;
            hipMallocHost(pointer: Out<void_ptr>, size: size_t) => memory::allocate_on_host_plainly;
            hipHostAlloc(pointer: Out<void_ptr>, size: size_t, flags: unsigned = 0) => memory::allocate_on_host;
            hipHostMalloc(pointer: Out<void_ptr>, size: size_t, flags: unsigned = 0) => memory::allocate_on_host;
            hipFree(pointer: Address) => memory::free;
            hipFreeHost(pointer: Address) => memory::free;
            hipHostFree(pointer: Address) => memory::free;
            hipHostRegister(pointer: Address, size: size_t, flags: unsigned) => memory::register;
            hipHostUnregister(pointer: Address) => memory::unregister;
            hipHostGetFlags(flags: Out<unsigned>, pointer: Address) => memory::host_flags;
            hipHostGetDevicePointer(
                on_device: Out<void_ptr>, on_host: Address, flags: unsigned = 0,
            ) => memory::device_pointer;
            hipMemPrefetchAsync ["_spt"](
                pointer: ConstAddress, size: size_t, device: int, stream: hipStream_t = 0,
            ) => memory::prefetch;
            hipMemAdvise(pointer: ConstAddress, size: size_t, advice: hipMemoryAdvise, device: int) => memory::advise;
            hipStreamAttachMemAsync ["_spt"](
                stream: hipStream_t, pointer: Address, size: size_t = 0, flags: unsigned = hipMemAttachSingle,
            ) => memory::attach;
            hipMemPrefetchAsync_v2 ["_spt"](
                pointer: ConstAddress, size: size_t, target: hipMemLocation, flags: unsigned, stream: hipStream_t = 0,
            ) => memory::prefetch_to;
            hipMemAdvise_v2(
                pointer: ConstAddress, size: size_t, advice: hipMemoryAdvise, location: hipMemLocation,
            ) => memory::advise_about;
            hipMemGetInfo(free: Out<size_t>, total: Out<size_t>) => memory::info;
            hipMemGetAddressRange(start: Out<void_ptr>, size: Out<size_t>, pointer: Address) => memory::range;
            hipPointerGetAttributes(
                attributes: Out<hipPointerAttribute_t>, pointer: ConstAddress,
            ) => memory::attributes;
        }
        "Between processes" {
            hipIpcGetMemHandle(handle: Out<hipIpcMemHandle_t>, pointer: Address) => interprocess::export_memory;
            hipIpcOpenMemHandle(
                pointer: Out<void_ptr>, handle: hipIpcMemHandle_t, flags: unsigned,
            ) => interprocess::import_memory;
            hipIpcCloseMemHandle(pointer: Address) => interprocess::close_memory;
            hipIpcGetEventHandle(handle: Out<hipIpcEventHandle_t>, event: hipEvent_t) => interprocess::export_event;
            hipIpcOpenEventHandle(event: Out<hipEvent_t>, handle: hipIpcEventHandle_t) => interprocess::import_event;
        }
        "Stream-ordered memory" {
            hipMallocAsync ["_spt"](pointer: Out<void_ptr>, size: size_t, stream: hipStream_t) => pools::allocate;
            hipMallocFromPoolAsync ["_spt"](
                pointer: Out<void_ptr>, size: size_t, pool: hipMemPool_t, stream: hipStream_t,
            ) => pools::allocate_from;
            hipFreeAsync ["_spt"](pointer: Address, stream: hipStream_t) => pools::free;
            hipDeviceGetDefaultMemPool(pool: Out<hipMemPool_t>, device: int) => pools::default_of;
            hipDeviceGetMemPool(pool: Out<hipMemPool_t>, device: int) => pools::current_of;
            hipDeviceSetMemPool(device: int, pool: hipMemPool_t) => pools::make_current;
            hipMemPoolCreate(pool: Out<hipMemPool_t>, properties: In<hipMemPoolProps>) => pools::create;
            hipMemPoolDestroy(pool: hipMemPool_t) => pools::destroy;
            hipMemPoolTrimTo(pool: hipMemPool_t, kept_bytes: size_t) => pools::trim;
            hipMemPoolGetAttribute(pool: hipMemPool_t, attribute: hipMemPoolAttr, value: Address) => pools::attribute;
            hipMemPoolSetAttribute(
                pool: hipMemPool_t, attribute: hipMemPoolAttr, value: Address,
            ) => pools::set_attribute;
            hipMemPoolGetAccess(
                flags: Out<hipMemAccessFlags>, pool: hipMemPool_t, location: Out<hipMemLocation>,
            ) => pools::access;
            hipMemPoolSetAccess(pool: hipMemPool_t, list: In<hipMemAccessDesc>, count: size_t) => pools::set_access;
        }
        "Copies" {
            hipMemcpy ["_spt"](to: Address, from: ConstAddress, size: size_t, kind: hipMemcpyKind) => copies::copy;
            hipMemcpyAsync ["_spt"](
                to: Address, from: ConstAddress, size: size_t, kind: hipMemcpyKind, stream: hipStream_t = 0,
            ) => copies::copy_async;
            hipMemcpyWithStream ["_spt"](
                to: Address, from: ConstAddress, size: size_t, kind: hipMemcpyKind, stream: hipStream_t,
            ) => copies::copy_in_stream;
            hipMemcpyHtoD ["_spt"](to: Address, from: ConstAddress, size: size_t) => copies::directed::<HOST_TO_DEVICE>;
            hipMemcpyDtoH ["_spt"](to: Address, from: ConstAddress, size: size_t) => copies::directed::<DEVICE_TO_HOST>;
            hipMemcpyDtoD ["_spt"](
                to: Address, from: ConstAddress, size: size_t,
            ) => copies::directed::<DEVICE_TO_DEVICE>;
            hipMemcpyHtoDAsync ["_spt"](
                to: Address, from: ConstAddress, size: size_t, stream: hipStream_t,
            ) => copies::directed_async::<HOST_TO_DEVICE>;
            hipMemcpyDtoHAsync ["_spt"](
                to: Address, from: ConstAddress, size: size_t, stream: hipStream_t,
            ) => copies::directed_async::<DEVICE_TO_HOST>;
            hipMemcpyDtoDAsync ["_spt"](
                to: Address, from: ConstAddress, size: size_t, stream: hipStream_t,
            ) => copies::directed_async::<DEVICE_TO_DEVICE>;
            hipMemcpyPeer ["_spt"](
                to: Address, to_device: int, from: ConstAddress, from_device: int, size: size_t,
            ) => copies::peer;
            hipMemcpyPeerAsync ["_spt"](
                to: Address, to_device: int, from: ConstAddress, from_device: int, size: size_t,
                stream: hipStream_t = 0,
            ) => copies::peer_async;
            hipMemcpy2D ["_spt"](
                to: Address, to_pitch: size_t, from: ConstAddress, from_pitch: size_t, width: size_t, height: size_t,
                kind: hipMemcpyKind,
            ) => copies::copy_2d;
            hipMemcpy2DAsync ["_spt"](
                to: Address, to_pitch: size_t, from: ConstAddress, from_pitch: size_t, width: size_t, height: size_t,
                kind: hipMemcpyKind, stream: hipStream_t = 0,
            ) => copies::copy_2d_async;
            hipMemcpy3D ["_spt"](copy: In<hipMemcpy3DParms>) => copies::copy_3d;
            hipMemcpy3DAsync ["_spt"](copy: In<hipMemcpy3DParms>, stream: hipStream_t = 0) => copies::copy_3d_async;
            hipMemcpy2DToArray ["_spt"](
                to: hipArray_t, byte: size_t, row: size_t, from: ConstAddress, pitch: size_t, width: size_t,
                height: size_t, kind: hipMemcpyKind,
            ) => copies::rows_to_array;
            hipMemcpy2DToArrayAsync ["_spt"](
                to: hipArray_t, byte: size_t, row: size_t, from: ConstAddress, pitch: size_t, width: size_t,
                height: size_t, kind: hipMemcpyKind, stream: hipStream_t = 0,
            ) => copies::rows_to_array_async;
            hipMemcpy2DFromArray ["_spt"](
                to: Address, pitch: size_t, from: hipArray_const_t, byte: size_t, row: size_t, width: size_t,
                height: size_t, kind: hipMemcpyKind,
            ) => copies::rows_from_array;
            hipMemcpy2DFromArrayAsync ["_spt"](
                to: Address, pitch: size_t, from: hipArray_const_t, byte: size_t, row: size_t, width: size_t,
                height: size_t, kind: hipMemcpyKind, stream: hipStream_t = 0,
            ) => copies::rows_from_array_async;
            hipMemcpy2DArrayToArray ["_spt"](
                to: hipArray_t, to_byte: size_t, to_row: size_t, from: hipArray_const_t, from_byte: size_t,
                from_row: size_t, width: size_t, height: size_t, kind: hipMemcpyKind = hipMemcpyDeviceToDevice,
            ) => copies::rows_between_arrays;
            hipMemcpyToArray ["_spt"](
                to: hipArray_t, byte: size_t, row: size_t, from: ConstAddress, size: size_t, kind: hipMemcpyKind,
            ) => copies::to_array;
            hipMemcpyFromArray ["_spt"](
                to: Address, from: hipArray_const_t, byte: size_t, row: size_t, size: size_t, kind: hipMemcpyKind,
            ) => copies::from_array;
            hipMemcpyToSymbol ["_spt"](
                symbol: ConstAddress, from: ConstAddress, size: size_t, offset: size_t = 0,
                kind: hipMemcpyKind = hipMemcpyHostToDevice,
            ) => copies::to_symbol;
            hipMemcpyToSymbolAsync ["_spt"](
                symbol: ConstAddress, from: ConstAddress, size: size_t, offset: size_t, kind: hipMemcpyKind,
                stream: hipStream_t = 0,
            ) => copies::to_symbol_async;
            hipMemcpyFromSymbol ["_spt"](
                to: Address, symbol: ConstAddress, size: size_t, offset: size_t = 0,
                kind: hipMemcpyKind = hipMemcpyDeviceToHost,
            ) => copies::from_symbol;
            hipMemcpyFromSymbolAsync ["_spt"](
                to: Address, symbol: ConstAddress, size: size_t, offset: size_t, kind: hipMemcpyKind,
                stream: hipStream_t = 0,
            ) => copies::from_symbol_async;
        }
        "Fills" {
            hipMemset ["_spt"](to: Address, byte: int, size: size_t) => fills::bytes;
            hipMemsetAsync ["_spt"](
                to: Address, byte: int, size: size_t, stream: hipStream_t = 0,
            ) => fills::bytes_async;
            hipMemset2D ["_spt"](
                to: Address, pitch: size_t, byte: int, width: size_t, height: size_t,
            ) => fills::fill_2d;
            hipMemset2DAsync ["_spt"](
                to: Address, pitch: size_t, byte: int, width: size_t, height: size_t, stream: hipStream_t = 0,
            ) => fills::fill_2d_async;
            hipMemset3D ["_spt"](to: hipPitchedPtr, byte: int, extent: hipExtent) => fills::fill_3d;
            hipMemset3DAsync ["_spt"](
                to: hipPitchedPtr, byte: int, extent: hipExtent, stream: hipStream_t = 0,
            ) => fills::fill_3d_async;
            hipMemsetD8 ["_spt"](to: Address, value: unsigned_char, count: size_t) => fills::elements;
            hipMemsetD16 ["_spt"](to: Address, value: unsigned_short, count: size_t) => fills::elements;
            hipMemsetD32 ["_spt"](to: Address, value: int, count: size_t) => fills::elements;
            hipMemsetD8Async ["_spt"](
                to: Address, value: unsigned_char, count: size_t, stream: hipStream_t = 0,
            ) => fills::elements_async;
            hipMemsetD16Async ["_spt"](
                to: Address, value: unsigned_short, count: size_t, stream: hipStream_t = 0,
            ) => fills::elements_async;
            hipMemsetD32Async ["_spt"](
                to: Address, value: int, count: size_t, stream: hipStream_t = 0,
            ) => fills::elements_async;
        }
        "Streams" {
            hipStreamCreate(stream: Out<hipStream_t>) => streams::create;
            hipStreamCreateWithFlags(stream: Out<hipStream_t>, flags: unsigned) => streams::create_with_flags;
            hipStreamCreateWithPriority(
                stream: Out<hipStream_t>, flags: unsigned, priority: int,
            ) => streams::create_with_priority;
            hipStreamDestroy(stream: hipStream_t) => streams::destroy;
            hipStreamGetFlags ["_spt"](stream: hipStream_t, flags: Out<unsigned>) => streams::flags;
            hipStreamGetPriority ["_spt"](stream: hipStream_t, priority: Out<int>) => streams::priority;
            hipStreamGetDevice ["_spt"](stream: hipStream_t, device: Out<int>) => streams::device;
            hipStreamSetAttribute ["_spt"](
                stream: hipStream_t, attribute: hipLaunchAttributeID, value: In<hipLaunchAttributeValue>,
            ) => attributes::set_of_stream;
            hipStreamGetAttribute ["_spt"](
                stream: hipStream_t, attribute: hipLaunchAttributeID, value: Out<hipLaunchAttributeValue>,
            ) => attributes::of_stream;
            hipStreamCopyAttributes ["_spt"](to: hipStream_t, from: hipStream_t) => attributes::copy_of_stream;
            hipStreamGetId ["_spt"](stream: hipStream_t, id: Out<unsigned_long_long>) => streams::id;
            hipStreamSynchronize ["_spt"](stream: hipStream_t) => streams::synchronise;
            hipStreamQuery ["_spt"](stream: hipStream_t) => streams::query;
            hipStreamWaitEvent ["_spt"](
                stream: hipStream_t, event: hipEvent_t, flags: unsigned = 0,
            ) => events::wait_in_stream;
            hipStreamAddCallback ["_spt"](
                stream: hipStream_t, callback: hipStreamCallback_t, data: Address, flags: unsigned,
            ) => streams::add_callback::<Hip>;
            hipLaunchHostFunc ["_spt"](
                stream: hipStream_t, function: hipHostFn_t, data: Address,
            ) => streams::launch_host_function;
        }
        "Events" {
            hipEventCreate(event: Out<hipEvent_t>) => events::create;
            hipEventCreateWithFlags(event: Out<hipEvent_t>, flags: unsigned) => events::create_with_flags;
            hipEventDestroy(event: hipEvent_t) => events::destroy;
            hipEventRecord ["_spt"](event: hipEvent_t, stream: hipStream_t = 0) => events::record;
            hipEventRecordWithFlags ["_spt"](
                event: hipEvent_t, stream: hipStream_t = 0, flags: unsigned = 0,
            ) => events::record_with_flags;
            hipEventSynchronize(event: hipEvent_t) => events::synchronise;
            hipEventQuery(event: hipEvent_t) => events::query;
            hipEventElapsedTime(milliseconds: Out<float>, start: hipEvent_t, end: hipEvent_t) => events::elapsed_time;
        }
        "Kernels and symbols" {
            hipLaunchKernel ["_spt"](
                kernel: ConstAddress, grid: dim3, block: dim3, arguments: Out<void_ptr>, shared_bytes: size_t = 0,
                stream: hipStream_t = 0,
            ) => launch::launch;
            hipFuncGetAttributes(attributes: Out<hipFuncAttributes>, kernel: ConstAddress) => functions::attributes;
            hipLaunchCooperativeKernel ["_spt"](
                kernel: ConstAddress, grid: dim3, block: dim3, arguments: Out<void_ptr>, shared_bytes: size_t = 0,
                stream: hipStream_t = 0,
            ) => launch::launch_cooperatively;
            hipLaunchKernelExC ["_spt"](
                configuration: In<hipLaunchConfig_t>, kernel: ConstAddress, arguments: Out<void_ptr>,
            ) => attributes::launch;
            hipOccupancyAvailableDynamicSMemPerBlock(
                bytes: Out<size_t>, kernel: ConstAddress, blocks: int, threads: int,
            ) => functions::available_shared_bytes;
            hipFuncSetAttribute(
                kernel: ConstAddress, attribute: hipFuncAttribute, value: int,
            ) => functions::set_attribute;
            hipFuncSetCacheConfig(kernel: ConstAddress, config: hipFuncCache_t) => functions::accept_preference;
            hipFuncSetSharedMemConfig(kernel: ConstAddress, config: hipSharedMemConfig) => functions::accept_preference;
            hipOccupancyMaxActiveBlocksPerMultiprocessor(
                blocks: Out<int>, kernel: ConstAddress, threads: int, shared_bytes: size_t,
            ) => functions::resident_blocks;
            hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
                blocks: Out<int>, kernel: ConstAddress, threads: int, shared_bytes: size_t, flags: unsigned,
            ) => functions::resident_blocks_with_flags;
            hipOccupancyMaxPotentialBlockSize(
                blocks: Out<int>, threads: Out<int>, kernel: ConstAddress, shared_bytes: size_t = 0, limit: int = 0,
            ) => functions::best_block;
            hipOccupancyMaxPotentialBlockSizeVariableSMem(
                blocks: Out<int>, threads: Out<int>, kernel: ConstAddress, shared_bytes: hipOccupancySharedBytesFn_t,
                data: size_t, limit: int,
            ) => functions::best_block_by;
            hipGetSymbolAddress(address: Out<void_ptr>, symbol: ConstAddress) => modules::symbol_address;
            hipGetSymbolSize(size: Out<size_t>, symbol: ConstAddress) => modules::symbol_size;
        }
        "Modules" {
            hipModuleLoad(module: Out<hipModule_t>, path: Text) => loading::load;
            hipModuleLoadData(module: Out<hipModule_t>, image: InBytes) => loading::load_data;
            hipModuleLoadDataEx(
                module: Out<hipModule_t>, image: InBytes, count: unsigned, options: Out<hipJitOption>, values: Out<void_ptr>,
            ) => loading::load_data_with_options;
            hipModuleUnload(module: hipModule_t) => loading::unload;
            hipModuleGetFunction(function: Out<hipFunction_t>, module: hipModule_t, name: Text) => loading::function;
            hipModuleGetGlobal(
                address: Out<void_ptr>, size: Out<size_t>, module: hipModule_t, name: Text,
            ) => loading::global;
            hipModuleLaunchKernel ["_spt"](
                kernel: ConstAddress, grid_x: unsigned, grid_y: unsigned, grid_z: unsigned, x: unsigned, y: unsigned,
                z: unsigned, shared_bytes: unsigned, stream: hipStream_t, arguments: Out<void_ptr>,
                extra: Out<void_ptr>,
            ) => launch::launch_of_module;
            hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(
                blocks: Out<int>, kernel: ConstAddress, threads: int, shared_bytes: size_t,
            ) => functions::resident_blocks;
            hipModuleOccupancyMaxPotentialBlockSize(
                blocks: Out<int>, threads: Out<int>, kernel: ConstAddress, shared_bytes: size_t = 0, limit: int = 0,
            ) => functions::best_block;
        }
        "Stream capture" {
            hipStreamBeginCapture ["_spt"](stream: hipStream_t, mode: hipStreamCaptureMode) => capture::begin;
            hipStreamEndCapture ["_spt"](stream: hipStream_t, graph: Out<hipGraph_t>) => capture::end;
            hipStreamIsCapturing ["_spt"](stream: hipStream_t, status: Out<hipStreamCaptureStatus>) => capture::status;
            hipStreamGetCaptureInfo ["_spt"](
                stream: hipStream_t, status: Out<hipStreamCaptureStatus>, id: Out<unsigned_long_long>,
            ) => capture::status_and_id;
            hipStreamGetCaptureInfo_v2 ["_spt"](
                stream: hipStream_t, status: Out<hipStreamCaptureStatus>, id: Out<unsigned_long_long> = 0,
                graph: Out<hipGraph_t> = 0, dependencies: Out<hipGraphNodeList_t> = 0, count: Out<size_t> = 0,
            ) => capture::info;
            hipStreamUpdateCaptureDependencies ["_spt"](
                stream: hipStream_t, nodes: Out<hipGraphNode_t>, count: size_t, flags: unsigned = 0,
            ) => capture::update_dependencies;
            hipThreadExchangeStreamCaptureMode(mode: Out<hipStreamCaptureMode>) => capture::exchange_thread_mode;
        }
        "Graphs" {
            hipGraphCreate(graph: Out<hipGraph_t>, flags: unsigned) => graphs::create;
            hipGraphDestroy(graph: hipGraph_t) => graphs::destroy;
            hipGraphClone(clone: Out<hipGraph_t>, graph: hipGraph_t) => graphs::clone;
            hipGraphNodeFindInClone(
                node: Out<hipGraphNode_t>, original: hipGraphNode_t, clone: hipGraph_t,
            ) => graphs::find_in_clone;
            hipGraphGetNodes(graph: hipGraph_t, nodes: Out<hipGraphNode_t>, count: Out<size_t>) => graphs::nodes;
            hipGraphGetRootNodes(graph: hipGraph_t, nodes: Out<hipGraphNode_t>, count: Out<size_t>) => graphs::roots;
            hipGraphGetEdges(
                graph: hipGraph_t, from: Out<hipGraphNode_t>, to: Out<hipGraphNode_t>, count: Out<size_t>,
            ) => graphs::edges;
            hipGraphAddDependencies(
                graph: hipGraph_t, from: In<hipGraphNode_t>, to: In<hipGraphNode_t>, count: size_t,
            ) => graphs::add_edges;
            hipGraphRemoveDependencies(
                graph: hipGraph_t, from: In<hipGraphNode_t>, to: In<hipGraphNode_t>, count: size_t,
            ) => graphs::remove_edges;
            hipGraphNodeGetDependencies(
                node: hipGraphNode_t, nodes: Out<hipGraphNode_t>, count: Out<size_t>,
            ) => graphs::dependencies;
            hipGraphNodeGetDependentNodes(
                node: hipGraphNode_t, nodes: Out<hipGraphNode_t>, count: Out<size_t>,
            ) => graphs::dependents;
            hipGraphNodeGetType(node: hipGraphNode_t, kind: Out<hipGraphNodeType>) => graphs::node_type;
            hipGraphDebugDotPrint(graph: hipGraph_t, path: Text, flags: unsigned) => graphs::print_dot;
            hipDeviceGetGraphMemAttribute(
                device: int, attribute: hipGraphMemAttributeType, value: Address,
            ) => graphs::memory_attribute;
            hipDeviceSetGraphMemAttribute(
                device: int, attribute: hipGraphMemAttributeType, value: Address,
            ) => graphs::set_memory_attribute;
            hipDeviceGraphMemTrim(device: int) => graphs::trim_memory;
            hipGraphDestroyNode(node: hipGraphNode_t) => graphs::destroy_node;
        }
        "Nodes of graphs" {
            hipGraphAddEmptyNode(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t,
            ) => nodes::add_empty;
            hipGraphAddKernelNode(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t,
                parameters: In<hipKernelNodeParams>,
            ) => nodes::add::<KernelNodeParameters, _>;
            hipGraphKernelNodeGetParams(
                node: hipGraphNode_t, parameters: Out<hipKernelNodeParams>,
            ) => nodes::get::<KernelNodeParameters, _>;
            hipGraphKernelNodeSetParams(
                node: hipGraphNode_t, parameters: In<hipKernelNodeParams>,
            ) => nodes::set::<KernelNodeParameters, _>;
            hipGraphExecKernelNodeSetParams(
                executable: hipGraphExec_t, node: hipGraphNode_t, parameters: In<hipKernelNodeParams>,
            ) => nodes::update::<KernelNodeParameters, _>;
            hipGraphAddMemcpyNode(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t,
                parameters: In<hipMemcpy3DParms>,
            ) => nodes::add::<CopyParameters, _>;
            hipGraphMemcpyNodeGetParams(
                node: hipGraphNode_t, parameters: Out<hipMemcpy3DParms>,
            ) => nodes::get::<CopyParameters, _>;
            hipGraphMemcpyNodeSetParams(
                node: hipGraphNode_t, parameters: In<hipMemcpy3DParms>,
            ) => nodes::set::<CopyParameters, _>;
            hipGraphExecMemcpyNodeSetParams(
                executable: hipGraphExec_t, node: hipGraphNode_t, parameters: In<hipMemcpy3DParms>,
            ) => nodes::update::<CopyParameters, _>;
            hipGraphAddMemsetNode(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t,
                parameters: In<hipMemsetParams>,
            ) => nodes::add::<FillNodeParameters, _>;
            hipGraphMemsetNodeGetParams(
                node: hipGraphNode_t, parameters: Out<hipMemsetParams>,
            ) => nodes::get::<FillNodeParameters, _>;
            hipGraphMemsetNodeSetParams(
                node: hipGraphNode_t, parameters: In<hipMemsetParams>,
            ) => nodes::set::<FillNodeParameters, _>;
            hipGraphExecMemsetNodeSetParams(
                executable: hipGraphExec_t, node: hipGraphNode_t, parameters: In<hipMemsetParams>,
            ) => nodes::update::<FillNodeParameters, _>;
            hipGraphAddHostNode(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t,
                parameters: In<hipHostNodeParams>,
            ) => nodes::add::<HostNodeParameters, _>;
            hipGraphHostNodeGetParams(
                node: hipGraphNode_t, parameters: Out<hipHostNodeParams>,
            ) => nodes::get::<HostNodeParameters, _>;
            hipGraphHostNodeSetParams(
                node: hipGraphNode_t, parameters: In<hipHostNodeParams>,
            ) => nodes::set::<HostNodeParameters, _>;
            hipGraphExecHostNodeSetParams(
                executable: hipGraphExec_t, node: hipGraphNode_t, parameters: In<hipHostNodeParams>,
            ) => nodes::update::<HostNodeParameters, _>;
            hipGraphAddEventRecordNode(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t,
                event: hipEvent_t,
            ) => nodes::add_by_handle::<RecordEvent>;
            hipGraphEventRecordNodeGetEvent(
                node: hipGraphNode_t, event: Out<hipEvent_t>,
            ) => nodes::get::<RecordEvent, _>;
            hipGraphEventRecordNodeSetEvent(
                node: hipGraphNode_t, event: hipEvent_t,
            ) => nodes::set_by_handle::<RecordEvent>;
            hipGraphExecEventRecordNodeSetEvent(
                executable: hipGraphExec_t, node: hipGraphNode_t, event: hipEvent_t,
            ) => nodes::update_by_handle::<RecordEvent>;
            hipGraphAddEventWaitNode(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t,
                event: hipEvent_t,
            ) => nodes::add_by_handle::<WaitForEvent>;
            hipGraphEventWaitNodeGetEvent(
                node: hipGraphNode_t, event: Out<hipEvent_t>,
            ) => nodes::get::<WaitForEvent, _>;
            hipGraphEventWaitNodeSetEvent(
                node: hipGraphNode_t, event: hipEvent_t,
            ) => nodes::set_by_handle::<WaitForEvent>;
            hipGraphExecEventWaitNodeSetEvent(
                executable: hipGraphExec_t, node: hipGraphNode_t, event: hipEvent_t,
            ) => nodes::update_by_handle::<WaitForEvent>;
            hipGraphAddMemcpyNode1D(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t, to: Address,
                from: ConstAddress, size: size_t, kind: hipMemcpyKind,
            ) => nodes::add_copy_1d;
            hipGraphMemcpyNodeSetParams1D(
                node: hipGraphNode_t, to: Address, from: ConstAddress, size: size_t, kind: hipMemcpyKind,
            ) => nodes::set_copy_1d;
            hipGraphExecMemcpyNodeSetParams1D(
                executable: hipGraphExec_t, node: hipGraphNode_t, to: Address, from: ConstAddress, size: size_t,
                kind: hipMemcpyKind,
            ) => nodes::update_copy_1d;
            hipGraphAddMemcpyNodeToSymbol(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t,
                symbol: ConstAddress, from: ConstAddress, size: size_t, offset: size_t, kind: hipMemcpyKind,
            ) => nodes::add_copy_to_symbol;
            hipGraphAddMemcpyNodeFromSymbol(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t, to: Address,
                symbol: ConstAddress, size: size_t, offset: size_t, kind: hipMemcpyKind,
            ) => nodes::add_copy_from_symbol;
            hipGraphAddChildGraphNode(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t,
                child: hipGraph_t,
            ) => nodes::add_by_handle::<Child>;
            hipGraphChildGraphNodeGetGraph(node: hipGraphNode_t, child: Out<hipGraph_t>) => nodes::get::<Child, _>;
            hipGraphExecChildGraphNodeSetParams(
                executable: hipGraphExec_t, node: hipGraphNode_t, child: hipGraph_t,
            ) => nodes::update_by_handle::<Child>;
            hipGraphAddMemAllocNode(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t,
                parameters: Out<hipMemAllocNodeParams>,
            ) => nodes::add_allocation;
            hipGraphMemAllocNodeGetParams(
                node: hipGraphNode_t, parameters: Out<hipMemAllocNodeParams>,
            ) => nodes::get_allocation;
            hipGraphAddMemFreeNode(
                node: Out<hipGraphNode_t>, graph: hipGraph_t, after: In<hipGraphNode_t>, count: size_t,
                pointer: Address,
            ) => nodes::add_free;
            hipGraphMemFreeNodeGetParams(node: hipGraphNode_t, result: Address) => nodes::get_free;
        }
        "Executable graphs" {
            hipGraphInstantiate(
                executable: Out<hipGraphExec_t>, graph: hipGraph_t, error_node: Out<hipGraphNode_t> = 0,
                log: Out<char> = 0, log_bytes: size_t = 0,
            ) => executables::instantiate_with_log;
            hipGraphInstantiateWithFlags(
                executable: Out<hipGraphExec_t>, graph: hipGraph_t, flags: unsigned_long_long = 0,
            ) => executables::instantiate;
            hipGraphExecDestroy(executable: hipGraphExec_t) => executables::destroy;
            hipGraphExecGetFlags(executable: hipGraphExec_t, flags: Out<unsigned_long_long>) => executables::flags;
            hipGraphUpload ["_spt"](executable: hipGraphExec_t, stream: hipStream_t) => executables::upload;
            hipGraphLaunch ["_spt"](executable: hipGraphExec_t, stream: hipStream_t) => executables::launch;
            hipGraphExecUpdate(
                executable: hipGraphExec_t, graph: hipGraph_t, error_node: Out<hipGraphNode_t>,
                result: Out<hipGraphExecUpdateResult>,
            ) => executables::update_with_two_results;
            hipGraphNodeSetEnabled(
                executable: hipGraphExec_t, node: hipGraphNode_t, is_enabled: unsigned,
            ) => executables::set_enabled;
            hipGraphNodeGetEnabled(
                executable: hipGraphExec_t, node: hipGraphNode_t, is_enabled: Out<unsigned>,
            ) => executables::is_enabled;
        }
        "Arrays, textures and surfaces" {
            hipCreateChannelDesc(
                x: int, y: int, z: int, w: int, kind: hipChannelFormatKind,
            ) -> hipChannelFormatDesc => arrays::channel_format;
            hipMallocArray(
                array: Out<hipArray_t>, format: In<hipChannelFormatDesc>, width: size_t, height: size_t = 0,
                flags: unsigned = 0,
            ) => arrays::allocate;
            hipMalloc3DArray(
                array: Out<hipArray_t>, format: In<hipChannelFormatDesc>, extent: hipExtent, flags: unsigned = 0,
            ) => arrays::allocate_3d;
            hipMallocMipmappedArray(
                mipmap: Out<hipMipmappedArray_t>, format: In<hipChannelFormatDesc>, extent: hipExtent, levels: unsigned,
                flags: unsigned = 0,
            ) => arrays::allocate_mipmap;
            hipGetMipmappedArrayLevel(
                array: Out<hipArray_t>, mipmap: hipMipmappedArray_const_t, level: unsigned,
            ) => arrays::level;
            hipFreeMipmappedArray(mipmap: hipMipmappedArray_t) => arrays::free_mipmap;
            hipFreeArray(array: hipArray_t) => arrays::free;
            hipArrayGetInfo(
                format: Out<hipChannelFormatDesc>, extent: Out<hipExtent>, flags: Out<unsigned>, array: hipArray_t,
            ) => arrays::info;
            hipGetChannelDesc(format: Out<hipChannelFormatDesc>, array: hipArray_const_t) => arrays::format;
            hipCreateTextureObject(
                texture: Out<hipTextureObject_t>, resource: In<hipResourceDesc>, description: In<hipTextureDesc>,
                view: ConstAddress,
            ) => textures::create_texture;
            hipDestroyTextureObject(texture: hipTextureObject_t) => textures::destroy;
            hipGetTextureObjectResourceDesc(
                resource: Out<hipResourceDesc>, texture: hipTextureObject_t,
            ) => textures::resource;
            hipGetTextureObjectTextureDesc(
                description: Out<hipTextureDesc>, texture: hipTextureObject_t,
            ) => textures::description;
            hipCreateSurfaceObject(
                surface: Out<hipSurfaceObject_t>, resource: In<hipResourceDesc>,
            ) => textures::create_surface;
            hipDestroySurfaceObject(surface: hipSurfaceObject_t) => textures::destroy;
        }
    }
}
