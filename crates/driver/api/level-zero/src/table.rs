//! The dispatch tables that the loader asks for.

use keel_core::error;
use keel_core::error::Result;
use keel_ffi::stubs::Protocol;
use keel_ffi::{Address, In, Out, Text};

use crate::errors::{Code, LevelZero};
use crate::list::SyncEvents;
use crate::version::{API_VERSION, make_version};
use crate::{
    Handle, management, module, mutable_list, old_loader, queue, synchronise, transfer, virtual_memory,
};
use crate::{
    bindless, context, device, device_info, driver, event, fence, image, image_copies, import, kernel,
    launch, linking, list, log, memory, sampler,
};

/// The types that C passes as they are.
pub trait CArgument: Copy {}
impl CArgument for Address {}
impl CArgument for Text {}
impl CArgument for management::Uuid {}
impl CArgument for u32 {}
impl CArgument for u64 {}
impl CArgument for usize {}
impl<T: Copy> CArgument for In<T> {}
impl<T: Copy> CArgument for Out<T> {}

keel_ffi::stubs! {
    protocol: LevelZero, first: CArgument, rest: CArgument, forms: [
        {
            function: () -> (),
            stub: () -> i32,
            serve: |()| Ok(()),
            conclude: |_, _, result| LevelZero::status(&result),
        }
        {
            function: (SyncEvents = SyncEvents { signal, count, waits }) -> (),
            stub: (signal: usize, count: u32, waits: In<usize>) -> i32,
            serve: |()| Ok(()),
            conclude: |_, _, result| LevelZero::status(&result),
        }
    ]
}

/// Stands in for an unsupported call of any signature, which works since it reads no argument.
fn unsupported(_: usize) -> Result {
    Err(error!(Code::UnsupportedFeature, "Keel does not support this call"))
}

/// One entry of a table.
struct TableEntry {
    table: &'static str,
    name: &'static str,
    /// The minor version that added it.
    since: u32,
    is_implemented: bool,
    address: usize,
}

/// Lists the entries of each table in order. A call with no function returns `UnsupportedFeature`.
macro_rules! tables {
    ($($table:ident { $($since:literal $name:ident $(=> $function:path)?;)* })*) => {
        fn table_entries() -> impl Iterator<Item = TableEntry> {
            [$($({
                let implemented: Option<usize> = None$(.or(Some($function.stub(keel_ffi::name!($name)))))?;
                let address = implemented.unwrap_or_else(|| unsupported.stub(keel_ffi::name!($name)));
                TableEntry { table: stringify!($table), name: stringify!($name), since: $since, is_implemented: implemented.is_some(), address }
            },)*)*].into_iter()
        }
    };
}

/// Implements the `zeGet*ProcAddrTable` or `zesGet*ProcAddrTable` function whose name is `getter`. Entries that are later than Keel's version
/// stay as they are.
///
/// # Safety
/// `table` must be null, or as large as the version `wanted` has it.
pub unsafe fn fill_table(getter: &str, wanted: u32, table: *mut usize) -> u32 {
    if table.is_null() {
        return Code::InvalidNullPointer as u32;
    }
    if wanted >> 16 != API_VERSION >> 16 {
        return Code::UnsupportedVersion as u32;
    }
    old_loader::note_version(wanted);
    let name =
        getter.trim_start_matches("zeGet").trim_end_matches("ProcAddrTable").replace("zesGet", "Sysman");
    let present = table_entries()
        .filter(|entry| entry.table == name)
        .take_while(|entry| make_version(1, entry.since) <= wanted);
    let addresses: Vec<_> = present.map(|entry| entry.address).collect();
    // SAFETY: the caller's table has room for every entry up to the version `wanted`.
    unsafe { Out::new(table as usize).write_all(&addresses) };
    0
}

fn function_address(driver: Handle, name: Text, address: Out<usize>) -> Result {
    driver::check(driver)?;
    let name = String::from_utf8_lossy(name.required("name")?);
    address.required("ppFunctionAddress")?.write(0);
    let found = table_entries().find(|entry| entry.is_implemented && entry.name == name);
    address
        .write(found.ok_or_else(|| error!(Code::InvalidArgument, "Keel has no function {name:?}"))?.address);
    Ok(())
}

tables! {
    Global {
        0 zeInit => driver::initialise;
        10 zeInitDrivers => driver::initialise_and_get;
    }
    Driver {
        0 zeDriverGet => driver::get;
        0 zeDriverGetApiVersion => driver::api_version;
        0 zeDriverGetProperties => driver::properties;
        0 zeDriverGetIpcProperties => driver::ipc_properties;
        0 zeDriverGetExtensionProperties => driver::extensions;
        1 zeDriverGetExtensionFunctionAddress => function_address;
        6 zeDriverGetLastErrorDescription => driver::last_error;
    }
    // No loader asks for this table. Its calls are found by name.
    DriverImport {
        0 zexDriverImportExternalPointer => import::import;
        0 zexDriverReleaseImportedPointer => import::release;
        0 zexDriverGetHostPointerBaseAddress => import::base_address;
    }
    Device {
        0 zeDeviceGet => driver::devices;
        0 zeDeviceGetSubDevices => device::sub_devices;
        0 zeDeviceGetProperties => device_info::general;
        0 zeDeviceGetComputeProperties => device_info::compute;
        0 zeDeviceGetModuleProperties => device_info::module;
        0 zeDeviceGetCommandQueueGroupProperties => device_info::queue_groups;
        0 zeDeviceGetMemoryProperties => device_info::memory;
        0 zeDeviceGetMemoryAccessProperties => device_info::memory_access;
        0 zeDeviceGetCacheProperties => device_info::caches;
        0 zeDeviceGetImageProperties => device_info::images;
        0 zeDeviceGetExternalMemoryProperties => device_info::external_memory;
        0 zeDeviceGetP2PProperties => device::peer_properties;
        0 zeDeviceCanAccessPeer => device::can_access_peer;
        0 zeDeviceGetStatus => device::status;
        1 zeDeviceGetGlobalTimestamps => device::timestamps;
        2 zeDeviceReserveCacheExt;
        2 zeDeviceSetCacheAdviceExt;
        3 zeDevicePciGetPropertiesExt;
        7 zeDeviceGetRootDevice => device::root_device;
    }
    Context {
        0 zeContextCreate => context::create;
        0 zeContextDestroy => context::destroy;
        0 zeContextGetStatus => context::status;
        0 zeContextSystemBarrier => context::system_barrier;
        0 zeContextMakeMemoryResident => memory::change_residency;
        0 zeContextEvictMemory => memory::change_residency;
        0 zeContextMakeImageResident => image::change_residency;
        0 zeContextEvictImage => image::change_residency;
        1 zeContextCreateEx => context::create_with_devices;
    }
    CommandQueue {
        0 zeCommandQueueCreate => queue::create;
        0 zeCommandQueueDestroy => queue::destroy;
        0 zeCommandQueueExecuteCommandLists => list::execute;
        0 zeCommandQueueSynchronize => queue::synchronise;
        9 zeCommandQueueGetOrdinal => queue::ordinal;
        9 zeCommandQueueGetIndex => queue::index;
    }
    CommandList {
        0 zeCommandListCreate => list::create;
        0 zeCommandListCreateImmediate => list::create_immediate;
        0 zeCommandListDestroy => list::destroy;
        0 zeCommandListClose => list::close;
        0 zeCommandListReset => list::reset;
        0 zeCommandListAppendWriteGlobalTimestamp => synchronise::write_timestamp;
        0 zeCommandListAppendBarrier => synchronise::barrier;
        0 zeCommandListAppendMemoryRangesBarrier => synchronise::ranges_barrier;
        0 zeCommandListAppendMemoryCopy => transfer::copy;
        0 zeCommandListAppendMemoryFill => transfer::fill;
        0 zeCommandListAppendMemoryCopyRegion => transfer::copy_region;
        0 zeCommandListAppendMemoryCopyFromContext => transfer::copy_from_context;
        0 zeCommandListAppendImageCopy => image_copies::copy;
        0 zeCommandListAppendImageCopyRegion => image_copies::copy_region;
        0 zeCommandListAppendImageCopyToMemory => image_copies::read;
        0 zeCommandListAppendImageCopyFromMemory => image_copies::write;
        0 zeCommandListAppendMemoryPrefetch => transfer::prefetch;
        0 zeCommandListAppendMemAdvise => transfer::advise;
        0 zeCommandListAppendSignalEvent => synchronise::signal;
        0 zeCommandListAppendWaitOnEvents => synchronise::wait;
        0 zeCommandListAppendEventReset => synchronise::reset;
        0 zeCommandListAppendQueryKernelTimestamps => synchronise::query_timestamps;
        0 zeCommandListAppendLaunchKernel => launch::launch;
        0 zeCommandListAppendLaunchCooperativeKernel => launch::launch_cooperative;
        0 zeCommandListAppendLaunchKernelIndirect => launch::launch_indirect;
        0 zeCommandListAppendLaunchMultipleKernelsIndirect => launch::launch_several;
        3 zeCommandListAppendImageCopyToMemoryExt => image_copies::read_pitched;
        3 zeCommandListAppendImageCopyFromMemoryExt => image_copies::write_pitched;
        6 zeCommandListHostSynchronize => list::synchronise;
        9 zeCommandListGetDeviceHandle => list::device;
        9 zeCommandListGetContextHandle => list::context;
        9 zeCommandListGetOrdinal => list::ordinal;
        9 zeCommandListImmediateGetIndex => list::index;
        9 zeCommandListIsImmediate => list::is_immediate;
    }
    CommandListExp {
        9 zeCommandListCreateCloneExp;
        9 zeCommandListImmediateAppendCommandListsExp => list::append_lists;
        9 zeCommandListGetNextCommandIdExp => mutable_list::next_id;
        9 zeCommandListUpdateMutableCommandsExp => mutable_list::update;
        9 zeCommandListUpdateMutableCommandSignalEventExp => mutable_list::update_signal;
        9 zeCommandListUpdateMutableCommandWaitEventsExp => mutable_list::update_waits;
        10 zeCommandListGetNextCommandIdWithKernelsExp => mutable_list::next_id_with_kernels;
        10 zeCommandListUpdateMutableCommandKernelsExp => mutable_list::update_kernels;
    }
    Image {
        0 zeImageGetProperties => image::properties;
        0 zeImageCreate => image::create;
        0 zeImageDestroy => image::destroy;
        3 zeImageGetAllocPropertiesExt;
        5 zeImageViewCreateExt => image::create_view;
    }
    ImageExp {
        2 zeImageGetMemoryPropertiesExp;
        2 zeImageViewCreateExp => image::create_view;
        9 zeImageGetDeviceOffsetExp => image::bindless_handle;
    }
    Mem {
        0 zeMemAllocShared => memory::allocate_shared;
        0 zeMemAllocDevice => memory::allocate_on_device;
        0 zeMemAllocHost => memory::allocate_on_host;
        0 zeMemFree => memory::free;
        0 zeMemGetAllocProperties => memory::properties;
        0 zeMemGetAddressRange => memory::address_range;
        0 zeMemGetIpcHandle;
        0 zeMemOpenIpcHandle;
        0 zeMemCloseIpcHandle;
        3 zeMemFreeExt => memory::free_by_policy;
        6 zeMemPutIpcHandle;
        9 zeMemGetPitchFor2dImage => bindless::pitch;
    }
    Fence {
        0 zeFenceCreate => queue::create_fence;
        0 zeFenceDestroy => fence::destroy;
        0 zeFenceHostSynchronize => fence::synchronise;
        0 zeFenceQueryStatus => fence::query;
        0 zeFenceReset => fence::reset;
    }
    EventPool {
        0 zeEventPoolCreate => event::create_pool;
        0 zeEventPoolDestroy => event::destroy_pool;
        0 zeEventPoolGetIpcHandle;
        0 zeEventPoolOpenIpcHandle;
        0 zeEventPoolCloseIpcHandle;
        6 zeEventPoolPutIpcHandle;
        9 zeEventPoolGetContextHandle => event::pool_context;
        9 zeEventPoolGetFlags => event::pool_flags;
    }
    Event {
        0 zeEventCreate => event::create;
        0 zeEventDestroy => event::destroy;
        0 zeEventHostSignal => event::signal;
        0 zeEventHostSynchronize => event::synchronise;
        0 zeEventQueryStatus => event::query;
        0 zeEventHostReset => event::reset;
        0 zeEventQueryKernelTimestamp => event::timestamps;
        6 zeEventQueryKernelTimestampsExt => event::all_timestamps;
        9 zeEventGetEventPool => event::pool;
        9 zeEventGetSignalScope => event::signal_scope;
        9 zeEventGetWaitScope => event::wait_scope;
    }
    Module {
        0 zeModuleCreate => module::create;
        0 zeModuleDestroy => module::destroy;
        0 zeModuleDynamicLink => linking::link_dynamically;
        0 zeModuleGetNativeBinary => module::native_binary;
        0 zeModuleGetGlobalPointer => module::global_pointer;
        0 zeModuleGetKernelNames => module::kernel_names;
        0 zeModuleGetProperties => module::properties;
        0 zeModuleGetFunctionPointer => module::function_pointer;
        3 zeModuleInspectLinkageExt;
    }
    ModuleBuildLog {
        0 zeModuleBuildLogDestroy => log::destroy;
        0 zeModuleBuildLogGetString => log::text;
    }
    Kernel {
        0 zeKernelCreate => kernel::create;
        0 zeKernelDestroy => kernel::destroy;
        0 zeKernelSetCacheConfig => kernel::set_cache_config;
        0 zeKernelSetGroupSize => kernel::set_group_size;
        0 zeKernelSuggestGroupSize => kernel::suggest_group_size;
        0 zeKernelSuggestMaxCooperativeGroupCount => kernel::cooperative_groups;
        0 zeKernelSetArgumentValue => kernel::set_argument;
        0 zeKernelSetIndirectAccess => kernel::set_indirect_access;
        0 zeKernelGetIndirectAccess => kernel::indirect_access;
        0 zeKernelGetSourceAttributes => kernel::attributes;
        0 zeKernelGetProperties => kernel::properties;
        0 zeKernelGetName => kernel::name;
    }
    KernelExp {
        1 zeKernelSetGlobalOffsetExp => kernel::set_offset;
        2 zeKernelSchedulingHintExp;
    }
    Sampler {
        0 zeSamplerCreate => sampler::create;
        0 zeSamplerDestroy => sampler::destroy;
    }
    PhysicalMem {
        0 zePhysicalMemCreate => virtual_memory::create_physical;
        0 zePhysicalMemDestroy => virtual_memory::destroy_physical;
    }
    VirtualMem {
        0 zeVirtualMemReserve => virtual_memory::reserve;
        0 zeVirtualMemFree => virtual_memory::free;
        0 zeVirtualMemQueryPageSize => virtual_memory::page_size;
        0 zeVirtualMemMap => virtual_memory::map;
        0 zeVirtualMemUnmap => virtual_memory::unmap;
        0 zeVirtualMemSetAccessAttribute => virtual_memory::set_access;
        0 zeVirtualMemGetAccessAttribute => virtual_memory::access;
    }
    SysmanGlobal {
        0 zesInit => management::initialise;
    }
    SysmanDriver {
        0 zesDriverEventListen;
        1 zesDriverEventListenEx;
        5 zesDriverGet => driver::get;
        8 zesDriverGetExtensionProperties => management::extensions;
        8 zesDriverGetExtensionFunctionAddress => function_address;
    }
    SysmanDriverExp {
        9 zesDriverGetDeviceByUuidExp => management::device_by_uuid;
    }
    SysmanDevice {
        0 zesDeviceGetProperties => management::properties;
        0 zesDeviceGetState;
        0 zesDeviceReset;
        0 zesDeviceProcessesGetState;
        0 zesDevicePciGetProperties;
        0 zesDevicePciGetState;
        0 zesDevicePciGetBars;
        0 zesDevicePciGetStats;
        0 zesDeviceEnumDiagnosticTestSuites => management::no_components;
        0 zesDeviceEnumEngineGroups => management::no_components;
        0 zesDeviceEventRegister;
        0 zesDeviceEnumFabricPorts => management::no_components;
        0 zesDeviceEnumFans => management::no_components;
        0 zesDeviceEnumFirmwares => management::no_components;
        0 zesDeviceEnumFrequencyDomains => management::no_components;
        0 zesDeviceEnumLeds => management::no_components;
        0 zesDeviceEnumMemoryModules => management::memory_modules;
        0 zesDeviceEnumPerformanceFactorDomains => management::no_components;
        0 zesDeviceEnumPowerDomains => management::no_components;
        0 zesDeviceGetCardPowerDomain;
        0 zesDeviceEnumPsus => management::no_components;
        0 zesDeviceEnumRasErrorSets => management::no_components;
        0 zesDeviceEnumSchedulers => management::no_components;
        0 zesDeviceEnumStandbyDomains => management::no_components;
        0 zesDeviceEnumTemperatureSensors => management::no_components;
        4 zesDeviceEccAvailable;
        4 zesDeviceEccConfigurable;
        4 zesDeviceGetEccState;
        4 zesDeviceSetEccState;
        5 zesDeviceGet => driver::devices;
    }
    SysmanMemory {
        0 zesMemoryGetProperties => management::memory_properties;
        0 zesMemoryGetState => management::memory_state;
        0 zesMemoryGetBandwidth;
    }
}
