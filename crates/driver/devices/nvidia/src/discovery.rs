//! Device discovery. It happens once, and a forked child inherits the result.

use std::ffi::CStr;
use std::sync::atomic::{AtomicBool, AtomicPtr, Ordering::SeqCst};

use keel_abi::ptx::{MAX_BLOCK_THREADS, OLDEST_ARCHITECTURE, OLDEST_DRIVER, WARP};
use keel_core::device::capabilities::{Capabilities, MemoryAccess, Sharing};
use keel_core::device::properties::{NvidiaProperties, PciAddress, Properties, Space};
use keel_core::error::{Cause, Error, Result};
use keel_sys::PerProcess;

use crate::api::{self, Api, Attribute, Outcome, fetch};

pub const MAX_BLOCK: [u32; 3] = [MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, 64];

pub struct GpuInfo {
    pub api: &'static Api,
    pub device: i32,
    pub properties: Properties,
    process: u32,
}

impl GpuInfo {
    pub fn check_process(&self) -> Result<()> {
        let text = "a GPU cannot be used in a child that was forked after its parent had looked for GPUs";
        if self.process == std::process::id() { Ok(()) } else { Err(Error::new(Cause::Resources, text)) }
    }
}

/// The result of device discovery.
#[derive(Default)]
pub struct Discovery {
    pub gpus: Vec<GpuInfo>,
    pub has_driver: bool,
    /// These messages say why there is no GPU, or why one is left out.
    pub diagnostics: Vec<String>,
    /// The diagnostics about a GPU that is present, and that the user may expect to work.
    pub failures: Vec<String>,
}

pub fn discover() -> &'static Discovery {
    static FINISHED: AtomicPtr<Discovery> = AtomicPtr::new(std::ptr::null_mut());
    static HAS_BEGUN: AtomicBool = AtomicBool::new(false);
    // A fork cannot wait for discovery, since CUDA may itself fork. A child must therefore not wait for it to end.
    static OWN: PerProcess<&'static Discovery> = PerProcess::new();
    OWN.get(|| {
        // SAFETY: the pointer is null, or was leaked below by an ancestor.
        if let Some(inherited) = unsafe { FINISHED.load(SeqCst).as_ref() } {
            return inherited;
        }
        let mut discovery = Discovery::default();
        let outcome = if HAS_BEGUN.swap(true, SeqCst) {
            Err("this process was forked while its parent was looking for GPUs".into())
        } else {
            find(&mut discovery)
        };
        if let Err(cause) = outcome {
            if discovery.has_driver {
                discovery.failures.push(cause.clone());
            }
            discovery.diagnostics.push(format!("no GPU: {cause}"));
        }
        for diagnostic in &discovery.diagnostics {
            keel_base::log::line(diagnostic);
        }
        let discovery: &Discovery = Box::leak(Box::new(discovery));
        FINISHED.store(std::ptr::from_ref(discovery).cast_mut(), SeqCst);
        discovery
    })
}

fn find(discovery: &mut Discovery) -> std::result::Result<(), String> {
    let library = crate::library::open()?;
    discovery.has_driver = true;
    let api: &Api = Box::leak(Box::new(Api::of(library).map_err(|error| error.to_string())?));
    let explain = |status: api::Status| format!("{} returned {}", status.call, api.describe(status));
    // SAFETY: the call gets a valid out-pointer.
    let version = fetch(|version| unsafe { api.driver_version(version) }).map_err(explain)? as u32;
    if version < OLDEST_DRIVER {
        let [found, oldest] = [version, OLDEST_DRIVER].map(|it| format!("{}.{}", it / 1000, it % 1000 / 10));
        return Err(format!("NVIDIA's driver is for CUDA {found}, and Keel needs {oldest} or later"));
    }
    // SAFETY: no flag is set, and the second call gets a valid out-pointer.
    let count = match unsafe { api.init(0).and_then(|()| fetch(|count| api.device_count(count))) } {
        Err(status) if matches!(status.code, api::NO_DEVICE | api::STUB_LIBRARY) => 0,
        count => count.map_err(explain)?,
    };
    for ordinal in 0..count {
        let described = describe(api, ordinal)
            .map_err(|status| format!("GPU {ordinal} is left out: {}", explain(status)));
        match described.flatten() {
            Ok(info) => discovery.gpus.push(info),
            Err(diagnostic) => {
                discovery.failures.push(diagnostic.clone());
                discovery.diagnostics.push(diagnostic);
            }
        }
    }
    Ok(())
}

/// Queries one GPU. The inner error means that it is too old.
fn describe(api: &'static Api, ordinal: i32) -> Outcome<std::result::Result<GpuInfo, String>> {
    let mut name = [0; 256];
    // SAFETY: the call gets a valid out-pointer.
    let device = fetch(|device| unsafe { api.device(device, ordinal) })?;
    // SAFETY: the length leaves room for the name's terminator.
    unsafe { api.device_name(&raw mut name, name.len() as i32 - 1, device) }?;
    // SAFETY: the call gets a valid out-pointer.
    let uuid = fetch(|uuid| unsafe { api.device_uuid(uuid, device) })?;
    // SAFETY: the call gets a valid out-pointer.
    let memory_bytes = fetch(|bytes| unsafe { api.device_memory(bytes, device) })?;
    let name = CStr::from_bytes_until_nul(&name).unwrap_or_default().to_string_lossy().into_owned();
    let get = |attribute| {
        // SAFETY: the call gets a valid out-pointer.
        fetch(|value| unsafe { api.device_attribute(value, attribute, device) }).map(|it| it as u32)
    };
    let major = get(Attribute::CapabilityMajor)?;
    let minor = get(Attribute::CapabilityMinor)?;
    if 10 * major + minor < OLDEST_ARCHITECTURE {
        return Ok(Err(format!("{name} is left out: its compute capability is only {major}.{minor}")));
    }
    let memory_bytes = keel_base::settings::get().reported_memory(memory_bytes as u64);
    let has_concurrent_access = get(Attribute::ConcurrentManagedAccess)? != 0;
    let memory = MemoryAccess {
        // An operation that crosses the bus is atomic only among the GPU's own threads.
        host: Sharing::Concurrent,
        device: Sharing::Exclusive,
        shared: if has_concurrent_access { Sharing::ConcurrentAtomic } else { Sharing::Exclusive },
        system: Sharing::None,
    };
    let properties = Properties {
        name,
        space: Space(1 + ordinal as u32),
        uuid,
        vendor: "NVIDIA Corporation",
        vendor_id: 0x10DE,
        capabilities: Capabilities { memory, ..Capabilities::default() },
        compute_units: get(Attribute::Multiprocessors)?,
        clock_mhz: get(Attribute::ClockKhz)? / 1000,
        memory_bus_bits: get(Attribute::MemoryBusBits)?,
        vector_bytes: 4,
        warp: Some(WARP),
        max_group_items: MAX_BLOCK_THREADS,
        advised_group_items: None,
        max_group_size: MAX_BLOCK,
        memory_bytes,
        max_allocation_bytes: memory_bytes / 4 * 3 / 4096 * 4096,
        cache_bytes: get(Attribute::L2CacheBytes)?.into(),
        cache_line_bytes: 128,
        local_memory_bytes: get(Attribute::MaxSharedBytes)?.into(),
        local_memory_bytes_per_unit: get(Attribute::SharedBytesPerMultiprocessor)?.into(),
        resident_items: get(Attribute::ThreadsPerMultiprocessor)?,
        resident_groups: get(Attribute::BlocksPerMultiprocessor)?,
        memory_clock_mhz: get(Attribute::MemoryClockKhz)? / 1000,
        corrects_errors: get(Attribute::CorrectsErrors)? != 0,
        pci_address: Some(PciAddress {
            domain: get(Attribute::PciDomain)?,
            bus: get(Attribute::PciBus)?,
            device: get(Attribute::PciDevice)?,
        }),
        nvidia: Some(NvidiaProperties {
            compute_capability: [major, minor],
            registers_per_block: get(Attribute::RegistersPerBlock)?,
            copy_engines: get(Attribute::CopyEngines)?,
            has_time_limit: get(Attribute::HasTimeLimit)? != 0,
            is_integrated: get(Attribute::IsIntegrated)? != 0,
        }),
        intel_ip_version: None,
    }
    .as_presented();
    Ok(Ok(GpuInfo { api, device, properties, process: std::process::id() }))
}
