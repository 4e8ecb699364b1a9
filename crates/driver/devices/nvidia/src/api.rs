//! The part of CUDA's driver API that Keel uses, from the library that comes with NVIDIA's driver.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::fmt;

use keel_core::error::Fault;
use libloading::Library;

/// A context, a stream, an event, a module, a function or a graph.
pub type Handle = usize;

/// The error code of a failed call, with the name of that call.
#[derive(Clone, Copy, Debug)]
pub struct Status {
    pub code: c_int,
    pub call: &'static str,
}

pub type Outcome<T = ()> = Result<T, Status>;

pub const OUT_OF_MEMORY: c_int = 2;
pub const STUB_LIBRARY: c_int = 34;
pub const NO_DEVICE: c_int = 100;
pub const NOT_READY: c_int = 600;

impl Status {
    /// Whether no later call can work: after a kernel's fault, a hardware error, or the process's exit.
    pub fn is_fatal(self) -> bool {
        matches!(self.code, 4 | 214 | 220 | 226 | 700 | 702 | 709 | 710 | 714..=719 | 721 | 999)
    }

    /// The kind of a fatal status.
    pub fn fault(self) -> Fault {
        match self.code {
            700 => Fault::IllegalAddress,
            702 => Fault::Timeout,
            716 => Fault::MisalignedAddress,
            _ => Fault::Device,
        }
    }
}

pub const STREAM_NON_BLOCKING: u32 = 1;
pub const EVENT_DISABLE_TIMING: u32 = 2;
pub const HOST_PORTABLE_AND_MAPPED: u32 = 1 | 2;
pub const MEM_ATTACH_GLOBAL: u32 = 1;
pub const CAPTURE_RELAXED: c_int = 2;
pub const LIMIT_STACK_SIZE: c_int = 0;
pub const FUNCTION_LOCAL_BYTES: c_int = 3;
pub const FUNCTION_REGISTERS: c_int = 4;
pub const FUNCTION_MAX_DYNAMIC_SHARED_BYTES: c_int = 8;
pub const POINTER_MEMORY_TYPE: c_int = 2;
pub const POINTER_IS_MANAGED: c_int = 8;
pub const MEMORY_HOST: u32 = 1;
pub const MEMORY_UNIFIED: u32 = 4;
pub const JIT_INPUT_PTX: c_int = 1;
pub const JIT_ERROR_LOG: c_int = 5;
pub const JIT_ERROR_LOG_BYTES: c_int = 6;

#[repr(i32)]
#[derive(Clone, Copy)]
pub enum Attribute {
    RegistersPerBlock = 12,
    ClockKhz = 13,
    Multiprocessors = 16,
    HasTimeLimit = 17,
    IsIntegrated = 18,
    CorrectsErrors = 32,
    PciBus = 33,
    PciDevice = 34,
    MemoryClockKhz = 36,
    MemoryBusBits = 37,
    L2CacheBytes = 38,
    ThreadsPerMultiprocessor = 39,
    CopyEngines = 40,
    PciDomain = 50,
    CapabilityMajor = 75,
    CapabilityMinor = 76,
    SharedBytesPerMultiprocessor = 81,
    ConcurrentManagedAccess = 89,
    MaxSharedBytes = 97,
    BlocksPerMultiprocessor = 106,
}

/// One half of a `CUDA_MEMCPY3D`.
#[repr(C)]
#[derive(Default)]
pub struct CopySide {
    pub origin_and_level: [usize; 4],
    pub memory_type: u32,
    pub host: usize,
    pub address: usize,
    pub array_and_reserved: [usize; 2],
    pub pitch: usize,
    pub rows: usize,
}

#[repr(C)]
pub struct BoxCopy {
    pub from: CopySide,
    pub to: CopySide,
    pub extent: [usize; 3],
}

/// A `CUmemAllocationProp`.
#[repr(C)]
pub struct AllocationProperties {
    pub kind: c_int,
    pub handle_types: c_int,
    pub location: [c_int; 2],
    pub rest: [usize; 2],
}

#[repr(C)]
pub struct AccessDescription {
    pub location: [c_int; 2],
    pub flags: c_int,
}

macro_rules! api {
    ($($name:ident = $symbol:literal($($argument:ident: $type:ty),*);)*) => {
        pub struct Api {
            $($name: unsafe extern "C" fn($($type),*) -> c_int,)*
        }

        impl Api {
            /// The library is never unloaded.
            pub fn of(library: Library) -> Result<Self, libloading::Error> {
                // SAFETY: the library is NVIDIA's, and the signatures are those of its manual.
                unsafe {
                    let library = Box::leak(Box::new(library));
                    Ok(Self { $($name: *library.get(concat!($symbol, "\0").as_bytes())?,)* })
                }
            }

            $(
                #[doc = concat!("# Safety\nAs for `", $symbol, "`.")]
                #[allow(clippy::too_many_arguments, reason = "the signatures are CUDA's")]
                pub unsafe fn $name(&self, $($argument: $type),*) -> Outcome {
                    // SAFETY: the caller's promise.
                    match unsafe { (self.$name)($($argument),*) } {
                        0 => Ok(()),
                        code => Err(Status { code, call: $symbol }),
                    }
                }
            )*
        }
    };
}

api! {
    init = "cuInit"(flags: u32);
    driver_version = "cuDriverGetVersion"(version: *mut c_int);
    error_name = "cuGetErrorName"(code: c_int, name: *mut *const c_char);
    error_text = "cuGetErrorString"(code: c_int, text: *mut *const c_char);

    device_count = "cuDeviceGetCount"(count: *mut c_int);
    device = "cuDeviceGet"(device: *mut c_int, ordinal: c_int);
    device_name = "cuDeviceGetName"(name: *mut [u8; 256], length: c_int, device: c_int);
    device_uuid = "cuDeviceGetUuid_v2"(uuid: *mut [u8; 16], device: c_int);
    device_memory = "cuDeviceTotalMem_v2"(bytes: *mut usize, device: c_int);
    device_attribute = "cuDeviceGetAttribute"(value: *mut c_int, attribute: Attribute, device: c_int);

    retain_context = "cuDevicePrimaryCtxRetain"(context: *mut Handle, device: c_int);
    push_context = "cuCtxPushCurrent_v2"(context: Handle);
    pop_context = "cuCtxPopCurrent_v2"(context: *mut Handle);
    limit = "cuCtxGetLimit"(value: *mut usize, limit: c_int);
    set_limit = "cuCtxSetLimit"(limit: c_int, value: usize);

    memory_info = "cuMemGetInfo_v2"(free: *mut usize, total: *mut usize);
    allocate = "cuMemAlloc_v2"(address: *mut usize, size: usize);
    allocate_managed = "cuMemAllocManaged"(address: *mut usize, size: usize, flags: u32);
    allocate_pinned = "cuMemHostAlloc"(address: *mut usize, size: usize, flags: u32);
    free = "cuMemFree_v2"(address: usize);
    free_pinned = "cuMemFreeHost"(address: usize);
    pin = "cuMemHostRegister_v2"(address: usize, size: usize, flags: u32);
    unpin = "cuMemHostUnregister"(address: usize);
    pinned_address = "cuMemHostGetDevicePointer_v2"(on_device: *mut usize, on_host: usize, flags: u32);
    prefetch = "cuMemPrefetchAsync"(address: usize, size: usize, device: c_int, stream: Handle);
    pointer_attributes = "cuPointerGetAttributes"(count: u32, names: *const c_int, values: *const *mut u32, address: usize);

    reserve_range = "cuMemAddressReserve"(address: *mut usize, size: usize, alignment: usize, hint: usize, flags: u64);
    free_range = "cuMemAddressFree"(address: usize, size: usize);
    create_physical = "cuMemCreate"(handle: *mut u64, size: usize, properties: *const AllocationProperties, flags: u64);
    release_physical = "cuMemRelease"(handle: u64);
    export_physical = "cuMemExportToShareableHandle"(descriptor: *mut c_int, handle: u64, kind: c_int, flags: u64);
    import_physical = "cuMemImportFromShareableHandle"(handle: *mut u64, descriptor: usize, kind: c_int);
    map = "cuMemMap"(address: usize, size: usize, offset: usize, handle: u64, flags: u64);
    unmap = "cuMemUnmap"(address: usize, size: usize);
    set_access = "cuMemSetAccess"(address: usize, size: usize, list: *const AccessDescription, count: usize);

    copy = "cuMemcpyAsync"(to: usize, from: usize, size: usize, stream: Handle);
    copy_box = "cuMemcpy3DAsync_v2"(copy: *const BoxCopy, stream: Handle);
    set_bytes = "cuMemsetD8Async"(to: usize, byte: u8, size: usize, stream: Handle);

    create_stream = "cuStreamCreate"(stream: *mut Handle, flags: u32);
    destroy_stream = "cuStreamDestroy_v2"(stream: Handle);
    finish_stream = "cuStreamSynchronize"(stream: Handle);
    await_event = "cuStreamWaitEvent"(stream: Handle, event: Handle, flags: u32);
    create_event = "cuEventCreate"(event: *mut Handle, flags: u32);
    record_event = "cuEventRecord"(event: Handle, stream: Handle);
    query_event = "cuEventQuery"(event: Handle);
    elapsed_time = "cuEventElapsedTime"(milliseconds: *mut f32, start: Handle, end: Handle);

    load_module = "cuModuleLoadDataEx"(module: *mut Handle, image: *const c_char, count: u32, options: *const c_int, values: *mut usize);
    create_link = "cuLinkCreate_v2"(count: u32, options: *const c_int, values: *mut usize, link: *mut Handle);
    add_to_link = "cuLinkAddData_v2"(
        link: Handle, kind: c_int, data: *const c_char, size: usize, name: *const c_char,
        count: u32, options: *const c_int, values: *mut usize
    );
    complete_link = "cuLinkComplete"(link: Handle, image: *mut *const u8, size: *mut usize);
    destroy_link = "cuLinkDestroy"(link: Handle);
    unload_module = "cuModuleUnload"(module: Handle);
    function = "cuModuleGetFunction"(function: *mut Handle, module: Handle, name: *const c_char);
    global = "cuModuleGetGlobal_v2"(address: *mut usize, bytes: *mut usize, module: Handle, name: *const c_char);
    function_attribute = "cuFuncGetAttribute"(value: *mut c_int, attribute: c_int, function: Handle);
    set_function_attribute = "cuFuncSetAttribute"(function: Handle, attribute: c_int, value: c_int);
    occupancy = "cuOccupancyMaxActiveBlocksPerMultiprocessor"(blocks: *mut c_int, function: Handle, threads: c_int, shared_bytes: usize);
    launch = "cuLaunchKernel"(
        function: Handle, grid_x: u32, grid_y: u32, grid_z: u32, x: u32, y: u32, z: u32,
        shared_bytes: u32, stream: Handle, parameters: *const *const c_void, extra: usize
    );
    launch_cooperatively = "cuLaunchCooperativeKernel"(
        function: Handle, grid_x: u32, grid_y: u32, grid_z: u32, x: u32, y: u32, z: u32,
        shared_bytes: u32, stream: Handle, parameters: *const *const c_void
    );

    exchange_capture_mode = "cuThreadExchangeStreamCaptureMode"(mode: *mut c_int);
    begin_capture = "cuStreamBeginCapture_v2"(stream: Handle, mode: c_int);
    end_capture = "cuStreamEndCapture"(stream: Handle, graph: *mut Handle);
    instantiate_graph = "cuGraphInstantiateWithFlags"(executable: *mut Handle, graph: Handle, flags: u64);
    launch_graph = "cuGraphLaunch"(executable: Handle, stream: Handle);
    destroy_graph = "cuGraphDestroy"(graph: Handle);
    destroy_executable_graph = "cuGraphExecDestroy"(executable: Handle);
}

/// Returns the result of a call that writes it through an out-pointer.
pub fn fetch<T: Default>(call: impl FnOnce(*mut T) -> Outcome) -> Outcome<T> {
    let mut value = T::default();
    call(&raw mut value).map(|()| value)
}

impl Api {
    /// Returns CUDA's own name and description of a status.
    pub fn describe(&self, status: Status) -> impl fmt::Display {
        // SAFETY: each call writes a pointer to a static C string, or fails.
        let [name, text] = [Self::error_name, Self::error_text].map(|call| unsafe {
            fetch(|text| call(self, status.code, text))
                .ok()
                .map(|text| CStr::from_ptr(text).to_string_lossy())
        });
        name.zip(text)
            .map_or(format!("CUDA's error {}", status.code), |(name, text)| format!("{name} ({text})"))
    }
}
