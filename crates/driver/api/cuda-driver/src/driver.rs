//! The calls of CUDA's driver API.

use keel_core::error::{Cause, Error};
use keel_cuda_runtime::runtime::Cuda;
use keel_ffi::stubs::Protocol;
use keel_ffi::table::Enum;
use keel_ffi::table::c::*;
use keel_hip_cuda::byte_copies::Copy3d;
use keel_hip_cuda::copies::{DEVICE_TO_DEVICE, DEVICE_TO_HOST, HOST_TO_DEVICE, INFERRED};
use keel_hip_cuda::nodes::{Child, RecordEvent, WaitForEvent};
use keel_hip_cuda::properties::{Attributes, DeviceProperties};
use keel_hip_cuda::structs::{FillNodeParameters, HostNodeParameters, KernelNodeParameters};
use keel_hip_cuda::{Api, Dialect, Library};
use keel_hip_cuda::{
    arrays, attributes, byte_copies, capture, contexts, copies, devices, events, executables, fills,
    functions, graphs, interprocess, last_error, launch, linking, loading, memory, nodes, pools, profiler,
    properties, reset, staged_launch, streams, textures, user_objects,
};

use crate::types::{self, *};
use crate::{edges, forms, graph_nodes, kernels, mappings, queries, texels, values};

pub struct Driver;

impl Library for Driver {}

impl Api for Driver {
    fn dialect() -> &'static Dialect {
        static DIALECT: Dialect = keel_cuda_runtime::dialect::new(true);
        &DIALECT
    }

    fn statuses() -> &'static Enum {
        &types::ENUMS[0]
    }
}

impl Protocol for Driver {
    /// The runtime has the same numbers, and some finer ones for invalid values.
    fn code(cause: Cause) -> i32 {
        // A function is a handle here.
        Some(Cuda::code(if cause == Cause::Function { Cause::Handle } else { cause }))
            .filter(|&code| Self::statuses().variant(code).is_some())
            .unwrap_or(CUDA_ERROR_INVALID_VALUE)
    }

    fn is_probe(call: &str, _: &Error) -> bool {
        call == "cuPointerGetAttribute"
    }
}

impl Attributes for Driver {
    /// The runtime has the same numbers. Keel lacks what most others stand for.
    fn value(device: &DeviceProperties, attribute: i32) -> Option<i32> {
        let is_there = matches!(
            attribute,
            CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED
                | CU_DEVICE_ATTRIBUTE_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR_SUPPORTED
                | CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS
                | CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR
        );
        Cuda::value(device, attribute).or(types::ENUMS[1].variant(attribute).map(|_| is_there.into()))
    }
}

keel_ffi::table! {
    name: "cuda_driver", status: CUresult, per_thread_macro: "CUDA_API_PER_THREAD_DEFAULT_STREAM", run: last_error::run_library::<Driver>;
    constants {
        cuArray3DCreate = "cuArray3DCreate_v2"; cuArray3DGetDescriptor = "cuArray3DGetDescriptor_v2";
        cuArrayCreate = "cuArrayCreate_v2"; cuArrayGetDescriptor = "cuArrayGetDescriptor_v2";
        cuCtxCreate = "cuCtxCreate_v2"; cuCtxDestroy = "cuCtxDestroy_v2"; cuCtxPopCurrent = "cuCtxPopCurrent_v2";
        cuCtxPushCurrent = "cuCtxPushCurrent_v2"; cuDevicePrimaryCtxRelease = "cuDevicePrimaryCtxRelease_v2";
        cuDevicePrimaryCtxReset = "cuDevicePrimaryCtxReset_v2";
        cuDevicePrimaryCtxSetFlags = "cuDevicePrimaryCtxSetFlags_v2"; cuDeviceTotalMem = "cuDeviceTotalMem_v2";
        cuEventDestroy = "cuEventDestroy_v2"; cuGetProcAddress = "cuGetProcAddress_v2";
        cuGraphAddKernelNode = "cuGraphAddKernelNode_v2";
        cuGraphExecKernelNodeSetParams = "cuGraphExecKernelNodeSetParams_v2";
        cuGraphExecUpdate = "cuGraphExecUpdate_v2"; cuGraphInstantiate = "cuGraphInstantiateWithFlags";
        cuGraphKernelNodeGetParams = "cuGraphKernelNodeGetParams_v2";
        cuGraphKernelNodeSetParams = "cuGraphKernelNodeSetParams_v2";
        cuGraphicsResourceGetMappedPointer = "cuGraphicsResourceGetMappedPointer_v2";
        cuGraphicsResourceSetMapFlags = "cuGraphicsResourceSetMapFlags_v2";
        cuIpcOpenMemHandle = "cuIpcOpenMemHandle_v2"; cuLinkAddData = "cuLinkAddData_v2";
        cuLinkAddFile = "cuLinkAddFile_v2"; cuLinkCreate = "cuLinkCreate_v2"; cuMemAlloc = "cuMemAlloc_v2";
        cuMemAllocHost = "cuMemAllocHost_v2"; cuMemAllocPitch = "cuMemAllocPitch_v2"; cuMemFree = "cuMemFree_v2";
        cuMemGetAddressRange = "cuMemGetAddressRange_v2"; cuMemGetInfo = "cuMemGetInfo_v2";
        cuMemHostGetDevicePointer = "cuMemHostGetDevicePointer_v2"; cuMemHostRegister = "cuMemHostRegister_v2";
        cuMemcpy2D = "cuMemcpy2D_v2"; cuMemcpy2DAsync = "cuMemcpy2DAsync_v2";
        cuMemcpy2DUnaligned = "cuMemcpy2DUnaligned_v2"; cuMemcpy3D = "cuMemcpy3D_v2";
        cuMemcpy3DAsync = "cuMemcpy3DAsync_v2"; cuMemcpyAtoA = "cuMemcpyAtoA_v2"; cuMemcpyAtoD = "cuMemcpyAtoD_v2";
        cuMemcpyAtoH = "cuMemcpyAtoH_v2"; cuMemcpyAtoHAsync = "cuMemcpyAtoHAsync_v2"; cuMemcpyDtoA = "cuMemcpyDtoA_v2";
        cuMemcpyDtoD = "cuMemcpyDtoD_v2"; cuMemcpyDtoDAsync = "cuMemcpyDtoDAsync_v2"; cuMemcpyDtoH = "cuMemcpyDtoH_v2";
        cuMemcpyDtoHAsync = "cuMemcpyDtoHAsync_v2"; cuMemcpyHtoA = "cuMemcpyHtoA_v2";
        cuMemcpyHtoAAsync = "cuMemcpyHtoAAsync_v2"; cuMemcpyHtoD = "cuMemcpyHtoD_v2";
        cuMemcpyHtoDAsync = "cuMemcpyHtoDAsync_v2"; cuMemsetD16 = "cuMemsetD16_v2"; cuMemsetD2D16 = "cuMemsetD2D16_v2";
        cuMemsetD2D32 = "cuMemsetD2D32_v2"; cuMemsetD2D8 = "cuMemsetD2D8_v2"; cuMemsetD32 = "cuMemsetD32_v2";
        cuMemsetD8 = "cuMemsetD8_v2"; cuModuleGetGlobal = "cuModuleGetGlobal_v2";
        cuStreamBatchMemOp = "cuStreamBatchMemOp_v2"; cuStreamBeginCapture = "cuStreamBeginCapture_v2";
        cuStreamDestroy = "cuStreamDestroy_v2"; cuStreamGetCaptureInfo = "cuStreamGetCaptureInfo_v2";
        cuStreamWaitValue32 = "cuStreamWaitValue32_v2"; cuStreamWaitValue64 = "cuStreamWaitValue64_v2";
        cuStreamWriteValue32 = "cuStreamWriteValue32_v2"; cuStreamWriteValue64 = "cuStreamWriteValue64_v2";
        cuTexRefGetAddress = "cuTexRefGetAddress_v2"; cuTexRefSetAddress = "cuTexRefSetAddress_v2";
        cuTexRefSetAddress2D = "cuTexRefSetAddress2D_v3";
    }
    enums {}
    aliases {}
    structs {}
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
            cuDeviceGetP2PAttribute(
                value: Out<int>, attribute: CUdevice_P2PAttribute, from: CUdevice, to: CUdevice,
            ) => devices::link_attribute;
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
            cuCtxGetFlags(flags: Out<unsigned>) => contexts::current_flags;
            cuCtxSynchronize() => devices::synchronise;
            cuCtxGetLimit(value: Out<size_t>, limit: CUlimit) => devices::limit;
            cuCtxSetLimit(limit: CUlimit, value: size_t) => devices::set_limit;
            cuCtxGetCacheConfig(config: Out<CUfunc_cache>) => devices::cache_config;
            cuCtxSetCacheConfig(config: CUfunc_cache) => devices::set_cache_config;
            cuCtxGetStreamPriorityRange(least: Out<int>, greatest: Out<int>) => devices::priority_range;
            cuCtxCreate_v2(context: Out<CUcontext>, flags: unsigned, device: CUdevice) => contexts::create;
            cuCtxCreate_v3(
                context: Out<CUcontext>, affinities: Address, count: int, flags: unsigned, device: CUdevice,
            ) => forms::create_context_with_affinity;
            cuCtxCreate_v4(
                context: Out<CUcontext>, parameters: Out<CUctxCreateParams>, flags: unsigned, device: CUdevice,
            ) => forms::create_context_with_parameters;
            cuCtxDestroy_v2(context: CUcontext) => contexts::destroy;
            cuCtxAttach(context: Out<CUcontext>, flags: unsigned) => contexts::attach;
            cuCtxDetach(context: CUcontext) => contexts::detach;
            cuCtxGetId(context: CUcontext, id: Out<unsigned_long_long>) => contexts::id;
            cuCtxGetApiVersion(context: CUcontext, version: Out<unsigned>) => contexts::api_version;
            cuCtxSetFlags(flags: unsigned) => contexts::set_current_flags;
            cuCtxGetSharedMemConfig(config: Out<CUsharedconfig>) => devices::bank_width;
            cuCtxSetSharedMemConfig(config: CUsharedconfig) => devices::set_bank_width;
            cuCtxResetPersistingL2Cache() => devices::check_any;
            cuCtxEnablePeerAccess(peer: CUcontext, flags: unsigned) => contexts::enable_peer_access;
            cuCtxDisablePeerAccess(peer: CUcontext) => contexts::disable_peer_access;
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
            cuStreamAddCallback ["_ptsz"](
                stream: CUstream, callback: CUstreamCallback, data: Address, flags: unsigned,
            ) => streams::add_callback::<Driver>;
            cuStreamAttachMemAsync ["_ptsz"](
                stream: CUstream, pointer: CUdeviceptr, size: size_t, flags: unsigned,
            ) => memory::attach;
            cuStreamGetAttribute ["_ptsz"](
                stream: CUstream, id: CUstreamAttrID, value: Out<CUstreamAttrValue>,
            ) => attributes::of_stream;
            cuStreamSetAttribute ["_ptsz"](
                stream: CUstream, id: CUstreamAttrID, value: In<CUstreamAttrValue>,
            ) => attributes::set_of_stream;
            cuStreamCopyAttributes ["_ptsz"](to: CUstream, from: CUstream) => attributes::copy_of_stream;
            cuStreamWriteValue32_v2 ["_ptsz"](
                stream: CUstream, address: CUdeviceptr, value: cuuint32_t, flags: unsigned,
            ) => values::write;
            cuStreamWriteValue64_v2 ["_ptsz"](
                stream: CUstream, address: CUdeviceptr, value: cuuint64_t, flags: unsigned,
            ) => values::write;
            cuStreamWaitValue32_v2 ["_ptsz"](
                stream: CUstream, address: CUdeviceptr, value: cuuint32_t, flags: unsigned,
            ) => values::wait;
            cuStreamWaitValue64_v2 ["_ptsz"](
                stream: CUstream, address: CUdeviceptr, value: cuuint64_t, flags: unsigned,
            ) => values::wait;
            cuEventRecordWithFlags ["_ptsz"](
                event: CUevent, stream: CUstream, flags: unsigned,
            ) => events::record_with_flags;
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
            cuMemAllocPitch_v2(
                pointer: Out<CUdeviceptrResult>, pitch: Out<size_t>, width: size_t, height: size_t,
                element_bytes: unsigned,
            ) => forms::allocate_pitched;
            cuMemHostRegister_v2(pointer: Address, size: size_t, flags: unsigned) => memory::register;
            cuMemHostUnregister(pointer: Address) => memory::unregister;
            cuMemHostGetFlags(flags: Out<unsigned>, pointer: Address) => memory::host_flags;
            cuMemHostGetDevicePointer_v2(
                on_device: Out<CUdeviceptrResult>, on_host: Address, flags: unsigned,
            ) => memory::device_pointer;
            cuMemPrefetchAsync ["_ptsz"](
                pointer: CUdeviceptr, size: size_t, device: CUdevice, stream: CUstream,
            ) => memory::prefetch;
            cuMemPrefetchAsync_v2 ["_ptsz"](
                pointer: CUdeviceptr, size: size_t, target: CUmemLocation, flags: unsigned, stream: CUstream,
            ) => memory::prefetch_to;
            cuMemAdvise(pointer: CUdeviceptr, size: size_t, advice: CUmem_advise, device: CUdevice) => memory::advise;
            cuMemAdvise_v2(
                pointer: CUdeviceptr, size: size_t, advice: CUmem_advise, location: CUmemLocation,
            ) => memory::advise_about;
            cuPointerGetAttributes(
                count: unsigned, attributes: Out<CUpointer_attribute>, values: Out<void_ptr>, pointer: CUdeviceptr,
            ) => queries::pointer_attributes;
            cuPointerSetAttribute(
                value: ConstAddress, attribute: CUpointer_attribute, pointer: CUdeviceptr,
            ) => queries::set_pointer_attribute;
            cuIpcGetMemHandle(handle: Out<CUipcMemHandle>, pointer: CUdeviceptr) => interprocess::export_memory;
            cuIpcOpenMemHandle_v2(
                pointer: Out<CUdeviceptrResult>, handle: CUipcMemHandle, flags: unsigned,
            ) => interprocess::import_memory;
            cuIpcCloseMemHandle(pointer: CUdeviceptr) => interprocess::close_memory;
            cuIpcGetEventHandle(handle: Out<CUipcEventHandle>, event: CUevent) => interprocess::export_event;
            cuIpcOpenEventHandle(event: Out<CUevent>, handle: CUipcEventHandle) => interprocess::import_event;
            cuMemcpyPeer ["_ptds"](
                to: CUdeviceptr, to_context: CUcontext, from: CUdeviceptr, from_context: CUcontext, size: size_t,
            ) => byte_copies::peer;
            cuMemcpyPeerAsync ["_ptsz"](
                to: CUdeviceptr, to_context: CUcontext, from: CUdeviceptr, from_context: CUcontext, size: size_t,
                stream: CUstream,
            ) => byte_copies::peer_async;
            cuMemcpy2D_v2 ["_ptds"](copy: In<CUDA_MEMCPY2D>) => byte_copies::copy;
            cuMemcpy2DUnaligned_v2 ["_ptds"](copy: In<CUDA_MEMCPY2D>) => byte_copies::copy;
            cuMemcpy2DAsync_v2 ["_ptsz"](copy: In<CUDA_MEMCPY2D>, stream: CUstream) => byte_copies::copy_async;
            cuMemcpy3D_v2 ["_ptds"](copy: In<CUDA_MEMCPY3D>) => byte_copies::copy;
            cuMemcpy3DAsync_v2 ["_ptsz"](copy: In<CUDA_MEMCPY3D>, stream: CUstream) => byte_copies::copy_async;
            cuMemcpy3DPeer ["_ptds"](copy: In<CUDA_MEMCPY3D_PEER>) => byte_copies::peer_3d;
            cuMemcpy3DPeerAsync ["_ptsz"](copy: In<CUDA_MEMCPY3D_PEER>, stream: CUstream) => byte_copies::copy_async;
            cuMemcpyHtoA_v2 ["_ptds"](
                to: CUarray, byte: size_t, from: ConstAddress, size: size_t,
            ) => byte_copies::to_array;
            cuMemcpyDtoA_v2 ["_ptds"](
                to: CUarray, byte: size_t, from: CUdeviceptr, size: size_t,
            ) => byte_copies::to_array;
            cuMemcpyAtoH_v2 ["_ptds"](
                to: Address, from: CUarray, byte: size_t, size: size_t,
            ) => byte_copies::from_array;
            cuMemcpyAtoD_v2 ["_ptds"](
                to: CUdeviceptr, from: CUarray, byte: size_t, size: size_t,
            ) => byte_copies::from_array;
            cuMemcpyAtoA_v2 ["_ptds"](
                to: CUarray, to_byte: size_t, from: CUarray, from_byte: size_t, size: size_t,
            ) => byte_copies::between_arrays;
            cuMemcpyHtoAAsync_v2 ["_ptsz"](
                to: CUarray, byte: size_t, from: ConstAddress, size: size_t, stream: CUstream,
            ) => byte_copies::to_array_async;
            cuMemcpyAtoHAsync_v2 ["_ptsz"](
                to: Address, from: CUarray, byte: size_t, size: size_t, stream: CUstream,
            ) => byte_copies::from_array_async;
            cuMemsetD2D8_v2 ["_ptds"](
                to: CUdeviceptr, pitch: size_t, value: unsigned_char, width: size_t, height: size_t,
            ) => fills::elements_2d;
            cuMemsetD2D8Async ["_ptsz"](
                to: CUdeviceptr, pitch: size_t, value: unsigned_char, width: size_t, height: size_t, stream: CUstream,
            ) => fills::elements_2d_async;
            cuMemsetD2D16_v2 ["_ptds"](
                to: CUdeviceptr, pitch: size_t, value: unsigned_short, width: size_t, height: size_t,
            ) => fills::elements_2d;
            cuMemsetD2D16Async ["_ptsz"](
                to: CUdeviceptr, pitch: size_t, value: unsigned_short, width: size_t, height: size_t, stream: CUstream,
            ) => fills::elements_2d_async;
            cuMemsetD2D32_v2 ["_ptds"](
                to: CUdeviceptr, pitch: size_t, value: unsigned, width: size_t, height: size_t,
            ) => fills::elements_2d;
            cuMemsetD2D32Async ["_ptsz"](
                to: CUdeviceptr, pitch: size_t, value: unsigned, width: size_t, height: size_t, stream: CUstream,
            ) => fills::elements_2d_async;
        }
        "Virtual memory" {
            cuMemGetAllocationGranularity(
                bytes: Out<size_t>, properties: In<CUmemAllocationProp>, option: CUmemAllocationGranularity_flags,
            ) => mappings::granularity;
            cuMemAddressReserve(
                pointer: Out<CUdeviceptrResult>, size: size_t, alignment: size_t, hint: CUdeviceptr,
                flags: unsigned_long_long,
            ) => mappings::reserve;
            cuMemAddressFree(pointer: CUdeviceptr, size: size_t) => mappings::free;
            cuMemCreate(
                memory: Out<CUmemGenericAllocationHandle>, size: size_t, properties: In<CUmemAllocationProp>,
                flags: unsigned_long_long,
            ) => mappings::create;
            cuMemRelease(memory: CUmemGenericAllocationHandle) => mappings::release;
            cuMemRetainAllocationHandle(
                memory: Out<CUmemGenericAllocationHandle>, pointer: Address,
            ) => mappings::retain;
            cuMemGetAllocationPropertiesFromHandle(
                properties: Out<CUmemAllocationProp>, memory: CUmemGenericAllocationHandle,
            ) => mappings::properties;
            cuMemExportToShareableHandle(
                descriptor: Address, memory: CUmemGenericAllocationHandle, kind: CUmemAllocationHandleType,
                flags: unsigned_long_long,
            ) => mappings::export;
            cuMemImportFromShareableHandle(
                memory: Out<CUmemGenericAllocationHandle>, descriptor: Address, kind: CUmemAllocationHandleType,
            ) => mappings::import;
            cuMemMap(
                pointer: CUdeviceptr, size: size_t, offset: size_t, memory: CUmemGenericAllocationHandle,
                flags: unsigned_long_long,
            ) => mappings::map;
            cuMemUnmap(pointer: CUdeviceptr, size: size_t) => mappings::unmap;
            cuMemSetAccess(
                pointer: CUdeviceptr, size: size_t, list: In<CUmemAccessDesc>, count: size_t,
            ) => mappings::set_access;
            cuMemGetAccess(
                flags: Out<unsigned_long_long>, location: In<CUmemLocation>, pointer: CUdeviceptr,
            ) => mappings::access;
        }
        "Stream-ordered memory" {
            cuMemAllocAsync ["_ptsz"](
                pointer: Out<CUdeviceptrResult>, size: size_t, stream: CUstream,
            ) => pools::allocate;
            cuMemAllocFromPoolAsync ["_ptsz"](
                pointer: Out<CUdeviceptrResult>, size: size_t, pool: CUmemoryPool, stream: CUstream,
            ) => pools::allocate_from;
            cuMemFreeAsync ["_ptsz"](pointer: CUdeviceptr, stream: CUstream) => pools::free;
            cuDeviceGetDefaultMemPool(pool: Out<CUmemoryPool>, device: CUdevice) => pools::default_of;
            cuDeviceGetMemPool(pool: Out<CUmemoryPool>, device: CUdevice) => pools::current_of;
            cuDeviceSetMemPool(device: CUdevice, pool: CUmemoryPool) => pools::make_current;
            cuMemPoolCreate(pool: Out<CUmemoryPool>, properties: In<CUmemPoolProps>) => pools::create;
            cuMemPoolDestroy(pool: CUmemoryPool) => pools::destroy;
            cuMemPoolTrimTo(pool: CUmemoryPool, kept_bytes: size_t) => pools::trim;
            cuMemPoolGetAttribute(
                pool: CUmemoryPool, attribute: CUmemPool_attribute, value: Address,
            ) => pools::attribute;
            cuMemPoolSetAttribute(
                pool: CUmemoryPool, attribute: CUmemPool_attribute, value: Address,
            ) => pools::set_attribute;
            cuMemPoolGetAccess(
                flags: Out<CUmemAccess_flags>, pool: CUmemoryPool, location: Out<CUmemLocation>,
            ) => pools::access;
            cuMemPoolSetAccess(pool: CUmemoryPool, list: In<CUmemAccessDesc>, count: size_t) => pools::set_access;
        }
        "Modules, libraries and linking" {
            cuModuleLoad(module: Out<CUmodule>, path: Text) => loading::load;
            cuModuleLoadData(module: Out<CUmodule>, image: InBytes) => loading::load_data;
            cuModuleLoadFatBinary(module: Out<CUmodule>, image: InBytes) => loading::load_data;
            cuModuleLoadDataEx(
                module: Out<CUmodule>, image: InBytes, count: unsigned, options: Out<CUjit_option>,
                values: Out<void_ptr>,
            ) => loading::load_data_with_options;
            cuModuleUnload(module: CUmodule) => loading::unload;
            cuModuleGetLoadingMode(mode: Out<CUmoduleLoadingMode>) => loading::loading_mode;
            cuModuleGetFunction(function: Out<CUfunctionResult>, module: CUmodule, name: Text) => loading::function;
            cuModuleGetFunctionCount(count: Out<unsigned>, module: CUmodule) => loading::function_count;
            cuModuleEnumerateFunctions(
                functions: Out<CUfunctionResult>, capacity: unsigned, module: CUmodule,
            ) => loading::functions;
            cuModuleGetGlobal_v2(
                pointer: Out<CUdeviceptrResult>, size: Out<size_t>, module: CUmodule, name: Text,
            ) => loading::global;
            cuLibraryLoadData(
                library: Out<CUlibrary>, image: InBytes, options: Out<CUjit_option>, values: Out<void_ptr>,
                count: unsigned, own_options: Out<CUlibraryOption>, own_values: Out<void_ptr>, own_count: unsigned,
            ) => loading::load_library;
            cuLibraryLoadFromFile(
                library: Out<CUlibrary>, path: Text, options: Out<CUjit_option>, values: Out<void_ptr>, count: unsigned,
                own_options: Out<CUlibraryOption>, own_values: Out<void_ptr>, own_count: unsigned,
            ) => loading::load_library_file;
            cuLibraryUnload(library: CUlibrary) => loading::unload;
            cuLibraryGetKernel(kernel: Out<CUkernelResult>, library: CUlibrary, name: Text) => loading::function;
            cuLibraryGetKernelCount(count: Out<unsigned>, library: CUlibrary) => loading::function_count;
            cuLibraryEnumerateKernels(
                kernels: Out<CUkernelResult>, capacity: unsigned, library: CUlibrary,
            ) => loading::functions;
            cuLibraryGetModule(module: Out<CUmodule>, library: CUlibrary) => loading::module_of_library;
            cuLibraryGetGlobal(
                pointer: Out<CUdeviceptrResult>, size: Out<size_t>, library: CUlibrary, name: Text,
            ) => loading::global;
            cuLibraryGetManaged(
                pointer: Out<CUdeviceptrResult>, size: Out<size_t>, library: CUlibrary, name: Text,
            ) => loading::managed;
            cuLinkCreate_v2(
                count: unsigned, options: Out<CUjit_option>, values: Out<void_ptr>, link: Out<CUlinkState>,
            ) => linking::create;
            cuLinkAddData_v2(
                link: CUlinkState, kind: CUjitInputType, data: Address, size: size_t, name: Text, count: unsigned,
                options: Out<CUjit_option>, values: Out<void_ptr>,
            ) => linking::add_data;
            cuLinkAddFile_v2(
                link: CUlinkState, kind: CUjitInputType, path: Text, count: unsigned, options: Out<CUjit_option>,
                values: Out<void_ptr>,
            ) => linking::add_file;
            cuLinkComplete(link: CUlinkState, image: Out<void_ptr>, size: Out<size_t>) => linking::complete;
            cuLinkDestroy(link: CUlinkState) => linking::destroy;
        }
        "Kernels" {
            cuLaunchKernel ["_ptsz"](
                function: CUfunction, grid_x: unsigned, grid_y: unsigned, grid_z: unsigned, x: unsigned, y: unsigned,
                z: unsigned, shared_bytes: unsigned, stream: CUstream, arguments: Out<void_ptr>, extra: Out<void_ptr>,
            ) => launch::launch_of_module;
            cuLaunchCooperativeKernel ["_ptsz"](
                function: CUfunction, grid_x: unsigned, grid_y: unsigned, grid_z: unsigned, x: unsigned, y: unsigned,
                z: unsigned, shared_bytes: unsigned, stream: CUstream, arguments: Out<void_ptr>,
            ) => kernels::launch_cooperatively;
            cuLaunchKernelEx ["_ptsz"](
                configuration: In<CUlaunchConfig>, function: CUfunction, arguments: Out<void_ptr>, extra: Out<void_ptr>,
            ) => kernels::launch;
            cuFuncGetAttribute(
                value: Out<int>, attribute: CUfunction_attribute, function: CUfunction,
            ) => kernels::attribute;
            cuFuncSetAttribute(
                function: CUfunction, attribute: CUfunction_attribute, value: int,
            ) => functions::set_attribute;
            cuFuncSetCacheConfig(function: CUfunction, config: CUfunc_cache) => functions::accept_preference;
            cuFuncSetSharedMemConfig(function: CUfunction, config: CUsharedconfig) => functions::accept_preference;
            cuFuncGetModule(module: Out<CUmodule>, function: CUfunction) => loading::module_of;
            cuFuncGetName(name: Out<const_char_ptr>, function: CUfunction) => loading::name_of;
            cuFuncGetParamInfo(
                function: CUfunction, index: size_t, offset: Out<size_t>, size: Out<size_t>,
            ) => loading::parameter;
            cuFuncLoad(function: CUfunction) => loading::load_function;
            cuKernelGetFunction(function: Out<CUfunctionResult>, kernel: CUkernel) => loading::function_of_kernel;
            cuKernelGetLibrary(library: Out<CUlibrary>, kernel: CUkernel) => loading::module_of;
            cuKernelGetName(name: Out<const_char_ptr>, kernel: CUkernel) => loading::name_of;
            cuKernelGetParamInfo(
                kernel: CUkernel, index: size_t, offset: Out<size_t>, size: Out<size_t>,
            ) => loading::parameter;
            cuKernelGetAttribute(
                value: Out<int>, attribute: CUfunction_attribute, kernel: CUkernel, device: CUdevice,
            ) => kernels::attribute_on;
            cuKernelSetAttribute(
                attribute: CUfunction_attribute, value: int, kernel: CUkernel, device: CUdevice,
            ) => kernels::set_attribute_on;
            cuKernelSetCacheConfig(
                kernel: CUkernel, config: CUfunc_cache, device: CUdevice,
            ) => kernels::accept_preference_on;
            cuOccupancyMaxActiveBlocksPerMultiprocessor(
                blocks: Out<int>, function: CUfunction, threads: int, shared_bytes: size_t,
            ) => functions::resident_blocks;
            cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
                blocks: Out<int>, function: CUfunction, threads: int, shared_bytes: size_t, flags: unsigned,
            ) => functions::resident_blocks_with_flags;
            cuOccupancyAvailableDynamicSMemPerBlock(
                bytes: Out<size_t>, function: CUfunction, blocks: int, threads: int,
            ) => functions::available_shared_bytes;
            cuOccupancyMaxPotentialBlockSize(
                blocks: Out<int>, threads: Out<int>, function: CUfunction, bytes_of: CUoccupancyB2DSize,
                shared_bytes: size_t, limit: int,
            ) => kernels::best_block;
            cuOccupancyMaxPotentialBlockSizeWithFlags(
                blocks: Out<int>, threads: Out<int>, function: CUfunction, bytes_of: CUoccupancyB2DSize,
                shared_bytes: size_t, limit: int, flags: unsigned,
            ) => kernels::best_block_with_flags;
        }
        "Launches in several steps" {
            cuFuncSetBlockShape(function: CUfunction, x: int, y: int, z: int) => staged_launch::set_block;
            cuFuncSetSharedSize(function: CUfunction, bytes: unsigned) => staged_launch::set_shared_bytes;
            cuParamSetSize(function: CUfunction, size: unsigned) => staged_launch::set_size;
            cuParamSeti(function: CUfunction, offset: int, value: unsigned) => staged_launch::set_integer;
            cuParamSetf(function: CUfunction, offset: int, value: float) => staged_launch::set_float;
            cuParamSetv(function: CUfunction, offset: int, value: Address, size: unsigned) => staged_launch::set_bytes;
            cuLaunch(function: CUfunction) => staged_launch::launch;
            cuLaunchGrid(function: CUfunction, width: int, height: int) => staged_launch::launch_grid;
            cuLaunchGridAsync(
                function: CUfunction, width: int, height: int, stream: CUstream,
            ) => staged_launch::launch_grid_async;
        }
        "Arrays, textures and surfaces" {
            cuArrayCreate_v2(array: Out<CUarray>, description: In<CUDA_ARRAY_DESCRIPTOR>) => texels::create_array;
            cuArray3DCreate_v2(array: Out<CUarray>, description: In<CUDA_ARRAY3D_DESCRIPTOR>) => texels::create_array;
            cuArrayGetDescriptor_v2(description: Out<CUDA_ARRAY_DESCRIPTOR>, array: CUarray) => texels::describe_array;
            cuArray3DGetDescriptor_v2(
                description: Out<CUDA_ARRAY3D_DESCRIPTOR>, array: CUarray,
            ) => texels::describe_array;
            cuArrayDestroy(array: CUarray) => arrays::free;
            cuMipmappedArrayCreate(
                mipmap: Out<CUmipmappedArray>, description: In<CUDA_ARRAY3D_DESCRIPTOR>, levels: unsigned,
            ) => texels::create_mipmap;
            cuMipmappedArrayGetLevel(array: Out<CUarray>, mipmap: CUmipmappedArray, level: unsigned) => arrays::level;
            cuMipmappedArrayDestroy(mipmap: CUmipmappedArray) => arrays::free_mipmap;
            cuTexObjectCreate(
                texture: Out<CUtexObject>, resource: In<CUDA_RESOURCE_DESC>, description: In<CUDA_TEXTURE_DESC>,
                view: ConstAddress,
            ) => texels::create_texture;
            cuTexObjectDestroy(texture: CUtexObject) => textures::destroy;
            cuTexObjectGetResourceDesc(resource: Out<CUDA_RESOURCE_DESC>, texture: CUtexObject) => texels::resource;
            cuTexObjectGetTextureDesc(description: Out<CUDA_TEXTURE_DESC>, texture: CUtexObject) => texels::description;
            cuSurfObjectCreate(surface: Out<CUsurfObject>, resource: In<CUDA_RESOURCE_DESC>) => texels::create_surface;
            cuSurfObjectDestroy(surface: CUsurfObject) => textures::destroy;
            cuSurfObjectGetResourceDesc(resource: Out<CUDA_RESOURCE_DESC>, surface: CUsurfObject) => texels::resource;
        }
        "Stream capture" {
            cuStreamBeginCapture_v2 ["_ptsz"](stream: CUstream, mode: CUstreamCaptureMode) => capture::begin;
            cuStreamBeginCaptureToGraph ["_ptsz"](
                stream: CUstream, graph: CUgraph, after: In<CUgraphNode>, edge_data: ConstAddress, count: size_t,
                mode: CUstreamCaptureMode,
            ) => capture::begin_in_graph;
            cuStreamEndCapture ["_ptsz"](stream: CUstream, graph: Out<CUgraph>) => capture::end;
            cuStreamIsCapturing ["_ptsz"](stream: CUstream, status: Out<CUstreamCaptureStatus>) => capture::status;
            cuStreamGetCaptureInfo ["_ptsz"](
                stream: CUstream, status: Out<CUstreamCaptureStatus>, id: Out<cuuint64_t>,
            ) => capture::status_and_id;
            cuStreamGetCaptureInfo_v2 ["_ptsz"](
                stream: CUstream, status: Out<CUstreamCaptureStatus>, id: Out<cuuint64_t>, graph: Out<CUgraph>,
                dependencies: Out<CUgraphNodeList>, count: Out<size_t>,
            ) => capture::info;
            cuStreamGetCaptureInfo_v3 ["_ptsz"](
                stream: CUstream, status: Out<CUstreamCaptureStatus>, id: Out<cuuint64_t>, graph: Out<CUgraph>,
                dependencies: Out<CUgraphNodeList>, edge_data: Out<In<CUgraphEdgeData>>, count: Out<size_t>,
            ) => edges::capture_info;
            cuStreamUpdateCaptureDependencies ["_ptsz"](
                stream: CUstream, nodes: Out<CUgraphNode>, count: size_t, flags: unsigned,
            ) => capture::update_dependencies;
            cuStreamUpdateCaptureDependencies_v2 ["_ptsz"](
                stream: CUstream, nodes: Out<CUgraphNode>, edge_data: In<CUgraphEdgeData>, count: size_t,
                flags: unsigned,
            ) => edges::update_capture;
            cuThreadExchangeStreamCaptureMode(mode: Out<CUstreamCaptureMode>) => capture::exchange_thread_mode;
        }
        "Graphs" {
            cuGraphCreate(graph: Out<CUgraph>, flags: unsigned) => graphs::create;
            cuGraphDestroy(graph: CUgraph) => graphs::destroy;
            cuGraphClone(clone: Out<CUgraph>, graph: CUgraph) => graphs::clone;
            cuGraphNodeFindInClone(
                node: Out<CUgraphNode>, original: CUgraphNode, clone: CUgraph,
            ) => graphs::find_in_clone;
            cuGraphGetNodes(graph: CUgraph, nodes: Out<CUgraphNode>, count: Out<size_t>) => graphs::nodes;
            cuGraphGetRootNodes(graph: CUgraph, nodes: Out<CUgraphNode>, count: Out<size_t>) => graphs::roots;
            cuGraphGetEdges(
                graph: CUgraph, from: Out<CUgraphNode>, to: Out<CUgraphNode>, count: Out<size_t>,
            ) => graphs::edges;
            cuGraphGetEdges_v2(
                graph: CUgraph, from: Out<CUgraphNode>, to: Out<CUgraphNode>, edge_data: Out<CUgraphEdgeData>,
                count: Out<size_t>,
            ) => edges::all;
            cuGraphAddDependencies(
                graph: CUgraph, from: In<CUgraphNode>, to: In<CUgraphNode>, count: size_t,
            ) => graphs::add_edges;
            cuGraphAddDependencies_v2(
                graph: CUgraph, from: In<CUgraphNode>, to: In<CUgraphNode>, edge_data: In<CUgraphEdgeData>,
                count: size_t,
            ) => edges::add;
            cuGraphRemoveDependencies(
                graph: CUgraph, from: In<CUgraphNode>, to: In<CUgraphNode>, count: size_t,
            ) => graphs::remove_edges;
            cuGraphRemoveDependencies_v2(
                graph: CUgraph, from: In<CUgraphNode>, to: In<CUgraphNode>, edge_data: In<CUgraphEdgeData>,
                count: size_t,
            ) => edges::remove;
            cuGraphNodeGetDependencies(
                node: CUgraphNode, nodes: Out<CUgraphNode>, count: Out<size_t>,
            ) => graphs::dependencies;
            cuGraphNodeGetDependencies_v2(
                node: CUgraphNode, nodes: Out<CUgraphNode>, edge_data: Out<CUgraphEdgeData>, count: Out<size_t>,
            ) => edges::dependencies;
            cuGraphNodeGetDependentNodes(
                node: CUgraphNode, nodes: Out<CUgraphNode>, count: Out<size_t>,
            ) => graphs::dependents;
            cuGraphNodeGetDependentNodes_v2(
                node: CUgraphNode, nodes: Out<CUgraphNode>, edge_data: Out<CUgraphEdgeData>, count: Out<size_t>,
            ) => edges::dependents;
            cuGraphNodeGetType(node: CUgraphNode, kind: Out<CUgraphNodeType>) => graphs::node_type;
            cuGraphDestroyNode(node: CUgraphNode) => graphs::destroy_node;
            cuGraphDebugDotPrint(graph: CUgraph, path: Text, flags: unsigned) => graphs::print_dot;
            cuDeviceGetGraphMemAttribute(
                device: CUdevice, attribute: CUgraphMem_attribute, value: Address,
            ) => graphs::memory_attribute;
            cuDeviceSetGraphMemAttribute(
                device: CUdevice, attribute: CUgraphMem_attribute, value: Address,
            ) => graphs::set_memory_attribute;
            cuDeviceGraphMemTrim(device: CUdevice) => graphs::trim_memory;
            cuUserObjectCreate(
                object: Out<CUuserObject>, data: Address, destructor: CUhostFn, count: unsigned, flags: unsigned,
            ) => user_objects::create;
            cuUserObjectRetain(object: CUuserObject, count: unsigned) => user_objects::retain;
            cuUserObjectRelease(object: CUuserObject, count: unsigned) => user_objects::release;
            cuGraphRetainUserObject(
                graph: CUgraph, object: CUuserObject, count: unsigned, flags: unsigned,
            ) => user_objects::retain_in_graph;
            cuGraphReleaseUserObject(
                graph: CUgraph, object: CUuserObject, count: unsigned,
            ) => user_objects::release_in_graph;
        }
        "Nodes of graphs" {
            cuGraphAddNode(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, count: size_t,
                parameters: Out<CUgraphNodeParams>,
            ) => graph_nodes::add;
            cuGraphAddNode_v2(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, edge_data: In<CUgraphEdgeData>,
                count: size_t, parameters: Out<CUgraphNodeParams>,
            ) => edges::add_node;
            cuGraphNodeSetParams(node: CUgraphNode, parameters: Out<CUgraphNodeParams>) => graph_nodes::set;
            cuGraphExecNodeSetParams(
                executable: CUgraphExec, node: CUgraphNode, parameters: Out<CUgraphNodeParams>,
            ) => graph_nodes::update;
            cuGraphConditionalHandleCreate(
                handle: Out<CUgraphConditionalHandle>, graph: CUgraph, context: CUcontext, default_value: unsigned,
                flags: unsigned,
            ) => graph_nodes::create_condition;
            cuGraphAddEmptyNode(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, count: size_t,
            ) => nodes::add_empty;
            cuGraphAddKernelNode(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, count: size_t,
                parameters: In<CUDA_KERNEL_NODE_PARAMS_v1>,
            ) => nodes::add::<KernelNodeParameters, _>;
            cuGraphKernelNodeGetParams(
                node: CUgraphNode, parameters: Out<CUDA_KERNEL_NODE_PARAMS_v1>,
            ) => nodes::get::<KernelNodeParameters, _>;
            cuGraphKernelNodeSetParams(
                node: CUgraphNode, parameters: In<CUDA_KERNEL_NODE_PARAMS_v1>,
            ) => nodes::set::<KernelNodeParameters, _>;
            cuGraphExecKernelNodeSetParams(
                executable: CUgraphExec, node: CUgraphNode, parameters: In<CUDA_KERNEL_NODE_PARAMS_v1>,
            ) => nodes::update::<KernelNodeParameters, _>;
            cuGraphAddKernelNode_v2(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, count: size_t,
                parameters: In<CUDA_KERNEL_NODE_PARAMS>,
            ) => nodes::add::<KernelNodeParameters, _>;
            cuGraphKernelNodeGetParams_v2(
                node: CUgraphNode, parameters: Out<CUDA_KERNEL_NODE_PARAMS>,
            ) => nodes::get::<KernelNodeParameters, _>;
            cuGraphKernelNodeSetParams_v2(
                node: CUgraphNode, parameters: In<CUDA_KERNEL_NODE_PARAMS>,
            ) => nodes::set::<KernelNodeParameters, _>;
            cuGraphExecKernelNodeSetParams_v2(
                executable: CUgraphExec, node: CUgraphNode, parameters: In<CUDA_KERNEL_NODE_PARAMS>,
            ) => nodes::update::<KernelNodeParameters, _>;
            cuGraphAddMemcpyNode(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, count: size_t,
                parameters: In<CUDA_MEMCPY3D>, context: CUcontext,
            ) => graph_nodes::add_in::<Copy3d>;
            cuGraphMemcpyNodeGetParams(node: CUgraphNode, parameters: Out<CUDA_MEMCPY3D>) => nodes::get::<Copy3d, _>;
            cuGraphMemcpyNodeSetParams(node: CUgraphNode, parameters: In<CUDA_MEMCPY3D>) => nodes::set::<Copy3d, _>;
            cuGraphExecMemcpyNodeSetParams(
                executable: CUgraphExec, node: CUgraphNode, parameters: In<CUDA_MEMCPY3D>, context: CUcontext,
            ) => graph_nodes::update_in::<Copy3d>;
            cuGraphAddMemsetNode(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, count: size_t,
                parameters: In<CUDA_MEMSET_NODE_PARAMS>, context: CUcontext,
            ) => graph_nodes::add_in::<FillNodeParameters>;
            cuGraphMemsetNodeGetParams(
                node: CUgraphNode, parameters: Out<CUDA_MEMSET_NODE_PARAMS>,
            ) => nodes::get::<FillNodeParameters, _>;
            cuGraphMemsetNodeSetParams(
                node: CUgraphNode, parameters: In<CUDA_MEMSET_NODE_PARAMS>,
            ) => nodes::set::<FillNodeParameters, _>;
            cuGraphExecMemsetNodeSetParams(
                executable: CUgraphExec, node: CUgraphNode, parameters: In<CUDA_MEMSET_NODE_PARAMS>, context: CUcontext,
            ) => graph_nodes::update_in::<FillNodeParameters>;
            cuGraphAddHostNode(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, count: size_t,
                parameters: In<CUDA_HOST_NODE_PARAMS>,
            ) => nodes::add::<HostNodeParameters, _>;
            cuGraphHostNodeGetParams(
                node: CUgraphNode, parameters: Out<CUDA_HOST_NODE_PARAMS>,
            ) => nodes::get::<HostNodeParameters, _>;
            cuGraphHostNodeSetParams(
                node: CUgraphNode, parameters: In<CUDA_HOST_NODE_PARAMS>,
            ) => nodes::set::<HostNodeParameters, _>;
            cuGraphExecHostNodeSetParams(
                executable: CUgraphExec, node: CUgraphNode, parameters: In<CUDA_HOST_NODE_PARAMS>,
            ) => nodes::update::<HostNodeParameters, _>;
            cuGraphAddEventRecordNode(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, count: size_t, event: CUevent,
            ) => nodes::add_by_handle::<RecordEvent>;
            cuGraphEventRecordNodeGetEvent(node: CUgraphNode, event: Out<CUevent>) => nodes::get::<RecordEvent, _>;
            cuGraphEventRecordNodeSetEvent(node: CUgraphNode, event: CUevent) => nodes::set_by_handle::<RecordEvent>;
            cuGraphExecEventRecordNodeSetEvent(
                executable: CUgraphExec, node: CUgraphNode, event: CUevent,
            ) => nodes::update_by_handle::<RecordEvent>;
            cuGraphAddEventWaitNode(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, count: size_t, event: CUevent,
            ) => nodes::add_by_handle::<WaitForEvent>;
            cuGraphEventWaitNodeGetEvent(node: CUgraphNode, event: Out<CUevent>) => nodes::get::<WaitForEvent, _>;
            cuGraphEventWaitNodeSetEvent(node: CUgraphNode, event: CUevent) => nodes::set_by_handle::<WaitForEvent>;
            cuGraphExecEventWaitNodeSetEvent(
                executable: CUgraphExec, node: CUgraphNode, event: CUevent,
            ) => nodes::update_by_handle::<WaitForEvent>;
            cuGraphKernelNodeGetAttribute(
                node: CUgraphNode, id: CUkernelNodeAttrID, value: Out<CUkernelNodeAttrValue>,
            ) => attributes::of_node;
            cuGraphKernelNodeSetAttribute(
                node: CUgraphNode, id: CUkernelNodeAttrID, value: In<CUkernelNodeAttrValue>,
            ) => attributes::set_of_node;
            cuGraphKernelNodeCopyAttributes(to: CUgraphNode, from: CUgraphNode) => attributes::copy_of_node;
            cuGraphAddChildGraphNode(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, count: size_t, child: CUgraph,
            ) => nodes::add_by_handle::<Child>;
            cuGraphChildGraphNodeGetGraph(node: CUgraphNode, child: Out<CUgraph>) => nodes::get::<Child, _>;
            cuGraphExecChildGraphNodeSetParams(
                executable: CUgraphExec, node: CUgraphNode, child: CUgraph,
            ) => nodes::update_by_handle::<Child>;
            cuGraphAddMemAllocNode(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, count: size_t,
                parameters: Out<CUDA_MEM_ALLOC_NODE_PARAMS>,
            ) => nodes::add_allocation;
            cuGraphMemAllocNodeGetParams(
                node: CUgraphNode, parameters: Out<CUDA_MEM_ALLOC_NODE_PARAMS>,
            ) => nodes::get_allocation;
            cuGraphAddMemFreeNode(
                node: Out<CUgraphNode>, graph: CUgraph, after: In<CUgraphNode>, count: size_t, pointer: CUdeviceptr,
            ) => nodes::add_free;
            cuGraphMemFreeNodeGetParams(node: CUgraphNode, pointer: Out<CUdeviceptrResult>) => forms::freed_by_node;
        }
        "Executable graphs" {
            cuGraphInstantiate_v2(
                executable: Out<CUgraphExec>, graph: CUgraph, error_node: Out<CUgraphNode>, log: Out<char>,
                log_bytes: size_t,
            ) => executables::instantiate_with_log;
            cuGraphInstantiateWithFlags(
                executable: Out<CUgraphExec>, graph: CUgraph, flags: unsigned_long_long,
            ) => executables::instantiate;
            cuGraphInstantiateWithParams ["_ptsz"](
                executable: Out<CUgraphExec>, graph: CUgraph, parameters: Out<CUDA_GRAPH_INSTANTIATE_PARAMS>,
            ) => forms::instantiate;
            cuGraphExecDestroy(executable: CUgraphExec) => executables::destroy;
            cuGraphExecGetFlags(executable: CUgraphExec, flags: Out<cuuint64_t>) => executables::flags;
            cuGraphUpload ["_ptsz"](executable: CUgraphExec, stream: CUstream) => executables::upload;
            cuGraphLaunch ["_ptsz"](executable: CUgraphExec, stream: CUstream) => executables::launch;
            cuGraphExecUpdate(
                executable: CUgraphExec, graph: CUgraph, error_node: Out<CUgraphNode>,
                result: Out<CUgraphExecUpdateResult>,
            ) => executables::update_with_two_results;
            cuGraphExecUpdate_v2(
                executable: CUgraphExec, graph: CUgraph, info: Out<CUgraphExecUpdateResultInfo>,
            ) => executables::update;
            cuGraphNodeSetEnabled(
                executable: CUgraphExec, node: CUgraphNode, is_enabled: unsigned,
            ) => executables::set_enabled;
            cuGraphNodeGetEnabled(
                executable: CUgraphExec, node: CUgraphNode, is_enabled: Out<unsigned>,
            ) => executables::is_enabled;
        }
        "First forms, for programs that look them up by name" {
            cuCtxCreate(context: Out<CUcontext>, flags: unsigned, device: CUdevice) => contexts::create;
            cuCtxDestroy(context: CUcontext) => contexts::destroy;
            cuCtxPushCurrent(context: CUcontext) => contexts::push;
            cuCtxPopCurrent(context: Out<CUcontext>) => contexts::pop;
            cuStreamDestroy(stream: CUstream) => streams::destroy;
            cuEventDestroy(event: CUevent) => events::destroy;
            cuMemHostRegister(pointer: Address, size: size_t, flags: unsigned) => memory::register;
            cuIpcOpenMemHandle(
                pointer: Out<CUdeviceptrResult>, handle: CUipcMemHandle, flags: unsigned,
            ) => interprocess::import_memory;
        }
    }
    unsupported {
        cuGLCtxCreate cuGraphicsGLRegisterBuffer cuGraphicsGLRegisterImage cuGraphicsResourceSetMapFlags
        cuMemcpyDtoDAsync cuTexRefSetAddress2D_v2
        cuArrayGetMemoryRequirements cuArrayGetPlane cuArrayGetSparseProperties cuCoredumpGetAttribute
        cuCoredumpGetAttributeGlobal cuCoredumpSetAttribute cuCoredumpSetAttributeGlobal cuCtxFromGreenCtx
        cuCtxGetDevResource cuCtxGetExecAffinity cuCtxRecordEvent cuCtxWaitEvent cuDestroyExternalMemory
        cuDestroyExternalSemaphore cuDeviceGetDevResource cuDeviceGetExecAffinitySupport cuDeviceGetLuid
        cuDeviceGetNvSciSyncAttributes cuDeviceGetProperties cuDeviceGetTexture1DLinearMaxWidth
        cuDeviceRegisterAsyncNotification cuDeviceUnregisterAsyncNotification cuDevResourceGenerateDesc
        cuDevSmResourceSplitByCount cuExternalMemoryGetMappedBuffer cuExternalMemoryGetMappedMipmappedArray
        cuFlushGPUDirectRDMAWrites cuFuncIsLoaded cuGetExportTable cuGraphAddBatchMemOpNode
        cuGraphAddExternalSemaphoresSignalNode cuGraphAddExternalSemaphoresWaitNode cuGraphBatchMemOpNodeGetParams
        cuGraphBatchMemOpNodeSetParams cuGraphExecBatchMemOpNodeSetParams
        cuGraphExecExternalSemaphoresSignalNodeSetParams cuGraphExecExternalSemaphoresWaitNodeSetParams
        cuGraphExternalSemaphoresSignalNodeGetParams cuGraphExternalSemaphoresSignalNodeSetParams
        cuGraphExternalSemaphoresWaitNodeGetParams cuGraphExternalSemaphoresWaitNodeSetParams cuGraphicsMapResources
        cuGraphicsResourceGetMappedMipmappedArray cuGraphicsResourceGetMappedPointer_v2 cuGraphicsResourceSetMapFlags_v2
        cuGraphicsSubResourceGetMappedArray cuGraphicsUnmapResources cuGraphicsUnregisterResource cuGreenCtxCreate
        cuGreenCtxDestroy cuGreenCtxGetDevResource cuGreenCtxRecordEvent cuGreenCtxStreamCreate cuGreenCtxWaitEvent
        cuImportExternalMemory cuImportExternalSemaphore cuLaunchCooperativeKernelMultiDevice
        cuLibraryGetUnifiedFunction cuMemGetHandleForAddressRange cuMemMapArrayAsync cuMemPoolExportPointer
        cuMemPoolExportToShareableHandle cuMemPoolImportFromShareableHandle cuMemPoolImportPointer
        cuMemRangeGetAttribute cuMemRangeGetAttributes cuMipmappedArrayGetMemoryRequirements
        cuMipmappedArrayGetSparseProperties cuModuleGetSurfRef cuModuleGetTexRef cuMulticastAddDevice
        cuMulticastBindAddr cuMulticastBindMem cuMulticastCreate cuMulticastGetGranularity cuMulticastUnbind
        cuOccupancyMaxActiveClusters cuOccupancyMaxPotentialClusterSize cuParamSetTexRef cuProfilerInitialize
        cuSignalExternalSemaphoresAsync cuStreamBatchMemOp_v2 cuStreamGetGreenCtx cuSurfRefGetArray cuSurfRefSetArray
        cuTensorMapEncodeIm2col cuTensorMapEncodeTiled cuTensorMapReplaceAddress cuTexObjectGetResourceViewDesc
        cuTexRefCreate cuTexRefDestroy cuTexRefGetAddress_v2 cuTexRefGetAddressMode cuTexRefGetArray
        cuTexRefGetBorderColor cuTexRefGetFilterMode cuTexRefGetFlags cuTexRefGetFormat cuTexRefGetMaxAnisotropy
        cuTexRefGetMipmapFilterMode cuTexRefGetMipmapLevelBias cuTexRefGetMipmapLevelClamp cuTexRefGetMipmappedArray
        cuTexRefSetAddress2D_v3 cuTexRefSetAddress_v2 cuTexRefSetAddressMode cuTexRefSetArray cuTexRefSetBorderColor
        cuTexRefSetFilterMode cuTexRefSetFlags cuTexRefSetFormat cuTexRefSetMaxAnisotropy cuTexRefSetMipmapFilterMode
        cuTexRefSetMipmapLevelBias cuTexRefSetMipmapLevelClamp cuTexRefSetMipmappedArray cuWaitExternalSemaphoresAsync
    }
}
