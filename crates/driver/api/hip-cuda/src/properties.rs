//! What a device says of itself. Each API picks its structure's fields and its attributes from [`DeviceProperties`].

use keel_core::device::capabilities::Sharing;
use keel_core::device::properties::Properties;
use keel_core::error::{Cause, Result};
use keel_core::{error, require};
use keel_ffi::{In, Out, Text, text_field};
use keel_objects::array;
use keel_objects::kernel::{MAX_BLOCK, MAX_BLOCK_THREADS, MAX_GRID, WARP};

use crate::caller::Caller;
use crate::structs::{LanguageFeatures, Uuid};

/// What a block may have without asking for more.
pub(crate) const USUAL_SHARED_BYTES: u64 = 48 << 10;

/// Declares each field together with its value.
macro_rules! properties {
    (|$device:ident| { $($setup:tt)* } $($field:ident: $type:ty = $value:expr,)*) => {
        #[allow(non_snake_case, reason = "the names are the APIs'")]
        pub struct DeviceProperties {
            $(pub $field: $type,)*
        }

        impl DeviceProperties {
            fn of($device: &Properties) -> Self {
                $($setup)*
                Self { $($field: $value,)* }
            }
        }
    };
}

properties! {
    |device| {
        let capabilities = &device.capabilities;
        let pci = device.pci_address;
        let registers = device.nvidia.map_or(64 << 10, |it| it.registers_per_block as i32);
        let reaches_pageable = i32::from(capabilities.memory.system != Sharing::None);
        let [width, height, depth] = array::MAX_SIZE.map(|side| side as i32);
    }
    name: [u8; 256] = text_field(&device.name),
    gcnArchName: [u8; 256] = text_field("keel"),
    uuid: Uuid = Uuid { bytes: device.uuid },
    totalGlobalMem: usize = device.memory_bytes as usize,
    sharedMemPerBlock: usize = device.local_memory_bytes.min(USUAL_SHARED_BYTES) as usize,
    sharedMemPerBlockOptin: usize = device.local_memory_bytes as usize,
    sharedMemPerMultiprocessor: usize = device.local_memory_bytes_per_unit as usize,
    maxSharedMemoryPerMultiProcessor: usize = device.local_memory_bytes_per_unit as usize,
    reservedSharedMemPerBlock: usize = device.local_memory_bytes_per_unit.saturating_sub(device.local_memory_bytes) as usize,
    totalConstMem: usize = 64 << 10,
    memPitch: usize = i32::MAX as usize,
    textureAlignment: usize = 128,
    texturePitchAlignment: usize = 1,
    surfaceAlignment: usize = 128,
    warpSize: i32 = WARP as i32,
    maxThreadsPerBlock: i32 = MAX_BLOCK_THREADS as i32,
    regsPerBlock: i32 = registers,
    regsPerMultiprocessor: i32 = registers,
    clockRate: i32 = 1000 * device.clock_mhz as i32,
    clockInstructionRate: i32 = 1000 * device.clock_mhz as i32,
    memoryClockRate: i32 = 1000 * device.memory_clock_mhz as i32,
    memoryBusWidth: i32 = device.memory_bus_bits as i32,
    // The compute capability is that of the language, which is the same on every device.
    major: i32 = 8,
    minor: i32 = 0,
    arch: LanguageFeatures = LanguageFeatures::OF_KEEL,
    multiProcessorCount: i32 = device.compute_units as i32,
    maxThreadsPerMultiProcessor: i32 = device.resident_items as i32,
    maxBlocksPerMultiProcessor: i32 = device.resident_groups as i32,
    l2CacheSize: i32 = device.cache_bytes.min(i32::MAX as u64) as i32,
    ECCEnabled: i32 = device.corrects_errors.into(),
    integrated: i32 = capabilities.is_integrated.into(),
    // Whether the host can address all of the device's memory.
    isLargeBar: i32 = capabilities.is_integrated.into(),
    kernelExecTimeoutEnabled: i32 = device.nvidia.is_some_and(|it| it.has_time_limit).into(),
    asyncEngineCount: i32 = device.nvidia.map_or(1, |it| it.copy_engines as i32),
    pciDomainID: i32 = pci.map_or(0, |it| it.domain as i32),
    pciBusID: i32 = pci.map_or(0, |it| it.bus as i32),
    pciDeviceID: i32 = pci.map_or(0, |it| it.device as i32),
    pageableMemoryAccess: i32 = reaches_pageable,
    pageableMemoryAccessUsesHostPageTables: i32 = reaches_pageable,
    directManagedMemAccessFromHost: i32 = capabilities.is_integrated.into(),
    concurrentManagedAccess: i32 = (capabilities.memory.shared >= Sharing::Concurrent).into(),
    hostNativeAtomicSupported: i32 = (capabilities.memory.host == Sharing::ConcurrentAtomic).into(),
    singleToDoublePrecisionPerfRatio: i32 = 2,
    maxTexture1D: i32 = width,
    maxTexture1DLinear: i32 = width,
    maxSurface1D: i32 = width,
    maxThreadsDim: [i32; 3] = MAX_BLOCK.map(|side| side as i32),
    maxGridSize: [i32; 3] = MAX_GRID.map(|side| side as i32),
    maxTexture2DLinear: [i32; 3] = [height, height, i32::MAX],
    maxTexture2D: [i32; 2] = [height; 2],
    maxTexture3D: [i32; 3] = [depth; 3],
    maxTexture1DLayered: [i32; 2] = [height, depth],
    maxTexture2DLayered: [i32; 3] = [height, height, depth],
    maxSurface2D: [i32; 2] = [height; 2],
    maxSurface3D: [i32; 3] = [depth; 3],
    maxSurface1DLayered: [i32; 2] = [height, depth],
    maxSurface2DLayered: [i32; 3] = [height, height, depth],
    maxTexture1DMipmap: i32 = height,
    maxTextureCubemap: i32 = height,
    maxSurfaceCubemap: i32 = height,
    maxTexture2DMipmap: [i32; 2] = [height; 2],
    maxTexture2DGather: [i32; 2] = [height; 2],
    maxTextureCubemapLayered: [i32; 2] = [height, depth / 6],
    maxSurfaceCubemapLayered: [i32; 2] = [height, depth / 6],
    maxTexture3DAlt: [i32; 3] = [depth; 3],
    cooperativeLaunch: i32 = 1,
    ipcEventSupported: i32 = 1,
    deviceOverlap: i32 = 1,
    canMapHostMemory: i32 = 1,
    concurrentKernels: i32 = 1,
    unifiedAddressing: i32 = 1,
    managedMemory: i32 = 1,
    globalL1CacheSupported: i32 = 1,
    localL1CacheSupported: i32 = 1,
    computePreemptionSupported: i32 = 1,
    canUseHostPointerForRegisteredMem: i32 = 1,
    hostRegisterSupported: i32 = 1,
    memoryPoolsSupported: i32 = 1,
    // Keel lacks what these stand for.
    computeMode: i32 = 0,
    tccDriver: i32 = 0,
    asicRevision: i32 = 0,
    persistingL2CacheMaxSize: i32 = 0,
    streamPrioritiesSupported: i32 = 0,
    isMultiGpuBoard: i32 = 0,
    multiGpuBoardGroupID: i32 = 0,
    cooperativeMultiDeviceLaunch: i32 = 0,
    accessPolicyMaxWindowSize: i32 = 0,
    sparseCudaArraySupported: i32 = 0,
    hostRegisterReadOnlySupported: i32 = 0,
    timelineSemaphoreInteropSupported: i32 = 0,
    gpuDirectRDMASupported: i32 = 0,
    gpuDirectRDMAWritesOrdering: i32 = 0,
    deferredMappingCudaArraySupported: i32 = 0,
    clusterLaunch: i32 = 0,
    unifiedFunctionPointers: i32 = 0,
    luid: [u8; 8] = [0; 8],
    luidDeviceNodeMask: u32 = 0,
    gpuDirectRDMAFlushWritesOptions: u32 = 0,
    memoryPoolSupportedHandleTypes: u32 = 0,
    reserved: [i32; 63] = [0; 63],
}

/// An API's numbering of the properties.
pub trait Attributes {
    fn value(properties: &DeviceProperties, attribute: i32) -> Option<i32>;
}

fn core(caller: Caller, ordinal: i32) -> Result<&'static Properties> {
    Ok(caller.numbered(ordinal)?.primary.device().properties())
}

pub fn get<P: Copy + From<DeviceProperties>>(caller: Caller, properties: Out<P>, ordinal: i32) -> Result {
    properties.give("the properties' pointer", || Ok(DeviceProperties::of(core(caller, ordinal)?).into()))
}

pub fn attribute<A: Attributes>(caller: Caller, value: Out<i32>, attribute: i32, ordinal: i32) -> Result {
    let found = A::value(&DeviceProperties::of(core(caller, ordinal)?), attribute);
    value.give("value", || found.ok_or_else(|| error!(Cause::Value, "attribute {attribute} is unknown")))
}

pub fn total_memory(caller: Caller, bytes: Out<usize>, ordinal: i32) -> Result {
    bytes.give("bytes", || Ok(core(caller, ordinal)?.memory_bytes as usize))
}

pub unsafe fn name(caller: Caller, name: Out<u8>, capacity: i32, ordinal: i32) -> Result {
    // SAFETY: the caller's promise.
    unsafe { give_text(name, capacity, &core(caller, ordinal)?.name) }
}

/// For a library that describes devices in its own terms.
pub fn of(caller: Caller, ordinal: i32) -> Result<DeviceProperties> {
    Ok(DeviceProperties::of(core(caller, ordinal)?))
}

pub fn uuid(caller: Caller, uuid: Out<Uuid>, ordinal: i32) -> Result {
    uuid.give("the UUID", || Ok(of(caller, ordinal)?.uuid))
}

pub fn compute_capability(caller: Caller, major: Out<i32>, minor: Out<i32>, ordinal: i32) -> Result {
    let device = of(caller, ordinal)?;
    major.give("major", || Ok(device.major))?;
    minor.give("minor", || Ok(device.minor))
}

pub unsafe fn pci_bus_id(caller: Caller, text: Out<u8>, capacity: i32, ordinal: i32) -> Result {
    let DeviceProperties { pciDomainID: domain, pciBusID: bus, pciDeviceID: device, .. } =
        of(caller, ordinal)?;
    // SAFETY: the caller's promise.
    unsafe { give_text(text, capacity, &format!("{domain:04x}:{bus:02x}:{device:02x}.0")) }
}

pub fn with_pci_bus_id(caller: Caller, ordinal: Out<i32>, text: Text) -> Result {
    ordinal.give("device", || at_pci_address(caller, text))
}

/// The address is `[domain:]bus:device[.function]`, in hexadecimal.
pub fn at_pci_address(caller: Caller, text: Text) -> Result<i32> {
    let text = String::from_utf8_lossy(text.required("the address")?);
    let fields = text.split('.').next().unwrap_or_default().rsplit(':').chain(["0"]).take(3);
    let wanted: Vec<_> = fields.map(|field| i32::from_str_radix(field, 16).ok()).collect();
    let is_it = |&ordinal: &i32| {
        of(caller, ordinal).is_ok_and(|it| wanted == [it.pciDeviceID, it.pciBusID, it.pciDomainID].map(Some))
    };
    let found = (0..caller.visible().len() as i32).find(is_it);
    found.ok_or_else(|| error!(Cause::Device, "no device has the address {text}"))
}

/// All devices have one compute capability, so the first matches any wish as well as another.
pub fn choose<P: Copy>(caller: Caller, ordinal: Out<i32>, wanted: In<P>) -> Result {
    wanted.read("the properties")?;
    ordinal.give("device", || caller.numbered(0).map(|_| 0))
}

/// # Safety
/// The buffer must have this capacity.
unsafe fn give_text(buffer: Out<u8>, capacity: i32, text: &str) -> Result {
    require!(capacity > 0, Cause::Value, "the buffer's length is {capacity}");
    let length = text.len().min(capacity as usize - 1);
    // SAFETY: the caller's promise.
    unsafe { buffer.required("the buffer")?.write_all(&[&text.as_bytes()[..length], &[0]].concat()) };
    Ok(())
}
