//! The `zeDeviceGet*Properties` queries.

use keel_core::device::operation::MAX_PATTERN_BYTES;
use keel_core::device::properties;
use keel_core::error::Result;
use keel_ffi::Out;
use keel_ffi::text_field;

use crate::structure::{self, Properties, structure};
use crate::version::make_version;
use crate::{Handle, device, driver, mutable_command};

/// Queues are independent whatever their index, so this only bounds the index.
pub const QUEUE_COUNT: u32 = 16;
/// The flags of each queue group. The first supports compute, copies and cooperative kernels. The second only
/// copies, since many programs look for such a group.
pub const QUEUE_GROUPS: [u32; 2] = [0x7, 0x2];

structure!(DeviceProperties = 0x3 | 0x2_0006 {
    kind: u32,
    vendor_id: u32,
    device_id: u32,
    flags: u32,
    sub_device_id: u32,
    clock_mhz: u32,
    max_allocation_bytes: u64,
    max_contexts: u32,
    max_priority: u32,
    threads_per_unit: u32,
    lanes: u32,
    units_subslices_and_slices: [u32; 3],
    timer_resolution: u64,
    timestamp_bits: [u32; 2],
    uuid: [u8; 16],
    name: [u8; 256],
});
structure!(IpVersion = 0x1_000F { version: u32 });
structure!(TimestampProperties = 0x1_0011 { kinds: u32 });
structure!(MutableProperties = 0x2_0015 { of_lists: u32, of_commands: u32 });
structure!(ReadOnlyProperties = 0x1_0015 { capability: u32 });
structure!(ComputeProperties = 0x4 {
    max_group_items: u32,
    max_group_size: [u32; 3],
    max_group_count: [u32; 3],
    local_memory_bytes: u32,
    sub_group_size_count: u32,
    sub_group_sizes: [u32; 8],
});
structure!(ModuleProperties = 0x5 {
    spirv_version: u32,
    flags: u32,
    half_float_and_double: [u32; 3],
    max_argument_bytes: u32,
    print_bytes: u32,
    binary_uuid: [u8; 16],
});
structure!(FloatAtomics = 0x1_0003 { half_float_and_double: [u32; 3] });
structure!(QueueGroupProperties = 0x6 { flags: u32, max_pattern_bytes: usize, queues: u32 });
structure!(MemoryProperties = 0x7 { flags: u32, clock_and_bus_width: [u32; 2], bytes: u64, name: [u8; 256] });
structure!(AccessProperties = 0x8 { host: u32, device: u32, shared: u32, cross_device: u32, system: u32 });
structure!(CacheProperties = 0x9 { flags: u32, bytes: usize });
// Programs also give it the type of an image's properties, whose name is nearly the same.
structure!(ImageProperties = 0xA | 0x14 {
    max_sizes: [u32; 3],
    max_buffer_pixels: u64,
    max_layers: u32,
    max_samplers_and_images: [u32; 3],
});
structure!(PitchedLimits = 0x2_001D { width_and_height: [usize; 2] });
structure!(ExternalProperties = 0xC { kinds: [u32; 4] });

fn of(device: Handle) -> Result<&'static properties::Properties> {
    Ok(device::named(device)?.core.properties())
}

pub fn general_properties(it: &properties::Properties) -> DeviceProperties {
    const GPU: u32 = 1;
    const CPU: u32 = 2;
    const INTEGRATED: u32 = 0x1;
    const CORRECTS_ERRORS: u32 = 0x4;
    DeviceProperties {
        kind: if it.capabilities.reports_gpu { GPU } else { CPU },
        vendor_id: it.vendor_id,
        device_id: 0,
        flags: u32::from(it.capabilities.is_integrated) * INTEGRATED
            + u32::from(it.corrects_errors) * CORRECTS_ERRORS,
        sub_device_id: 0,
        clock_mhz: it.clock_mhz,
        max_allocation_bytes: it.max_allocation_bytes,
        max_contexts: u32::MAX,
        max_priority: 0,
        threads_per_unit: 1,
        lanes: it.preferred_group_multiple() as u32,
        units_subslices_and_slices: [1, it.compute_units, 1],
        timer_resolution: 1,
        // With 64 bits, the mask that programs make by a shift would be wrong.
        timestamp_bits: [63; 2],
        uuid: it.uuid,
        name: text_field(&it.name),
    }
}

pub fn general(device: Handle, properties: Properties<DeviceProperties>) -> Result {
    const ENFORCED: u32 = 2;
    let it = of(device)?;
    let body = general_properties(it);
    structure::fill_extension(properties, ReadOnlyProperties { capability: ENFORCED });
    structure::fill_extension(
        properties,
        MutableProperties { of_lists: 0, of_commands: mutable_command::ALL },
    );
    structure::fill_extension(properties, TimestampProperties { kinds: 0x3 });
    if let Some(version) = it.intel_ip_version {
        structure::fill_extension(properties, IpVersion { version });
    }
    // The later type gives ticks in a second, and the earlier one nanoseconds in a tick.
    if structure::fill(properties, "pDeviceProperties", body)?.kind == 0x2_0006 {
        structure::fill(
            properties,
            "pDeviceProperties",
            DeviceProperties { timer_resolution: 1_000_000_000, ..body },
        )?;
    }
    Ok(())
}

pub fn compute(device: Handle, properties: Properties<ComputeProperties>) -> Result {
    let it = of(device)?;
    let body = ComputeProperties {
        max_group_items: it.max_group_items,
        max_group_size: it.max_group_size,
        max_group_count: [u32::MAX; 3],
        local_memory_bytes: it.local_memory_bytes as u32,
        sub_group_size_count: it.capabilities.sub_group_sizes.len() as u32,
        sub_group_sizes: std::array::from_fn(|at| {
            it.capabilities.sub_group_sizes.get(at).copied().unwrap_or(0)
        }),
    };
    // chipStar does not set this structure's type.
    structure::fill_unchecked(properties, "pComputeProperties", body)
}

pub fn module(device: Handle, properties: Properties<ModuleProperties>) -> Result {
    const HALF_DOUBLE_LONG_ATOMICS_AND_DOT: u32 = 0xF;
    /// Subnormals, infinities, rounding to the nearest, and `fma`.
    const IEEE: u32 = 0x27;
    const OTHER_ROUNDINGS: u32 = 0x18;
    const EXACT_DIVISION: u32 = 0x40;
    let capabilities = &of(device)?.capabilities;
    let body = ModuleProperties {
        spirv_version: make_version(1, keel_spirv_binary::LATEST_MINOR_VERSION),
        flags: HALF_DOUBLE_LONG_ATOMICS_AND_DOT,
        half_float_and_double: [IEEE, IEEE | EXACT_DIVISION, IEEE | OTHER_ROUNDINGS],
        max_argument_bytes: 4096,
        print_bytes: keel_core::device::print::TEXT_BYTES as u32,
        binary_uuid: driver::UUID,
    };
    structure::fill(properties, "pModuleProperties", body)?;
    let half_float_and_double = ["fp16", "fp32", "fp64"].map(|float| capabilities.float_atomics(float));
    structure::fill_extension(properties, FloatAtomics { half_float_and_double });
    Ok(())
}

pub fn queue_groups(device: Handle, count: Out<u32>, properties: Properties<QueueGroupProperties>) -> Result {
    of(device)?;
    let groups = QUEUE_GROUPS.map(|flags| QueueGroupProperties {
        flags,
        max_pattern_bytes: MAX_PATTERN_BYTES,
        queues: QUEUE_COUNT,
    });
    structure::fill_list(count, properties, &groups)
}

pub fn memory(device: Handle, count: Out<u32>, properties: Properties<MemoryProperties>) -> Result {
    let it = of(device)?;
    let name = text_field(if it.capabilities.is_integrated { "system" } else { "device" });
    let body = MemoryProperties {
        flags: 0,
        clock_and_bus_width: [0, it.memory_bus_bits],
        bytes: it.memory_bytes,
        name,
    };
    structure::fill_list(count, properties, &[body])
}

pub fn memory_access(device: Handle, properties: Properties<AccessProperties>) -> Result {
    let memory = of(device)?.capabilities.memory;
    let body = AccessProperties {
        host: memory.host.bits(),
        device: memory.device.bits(),
        shared: memory.shared.bits(),
        cross_device: memory.shared.bits(),
        system: memory.system.bits(),
    };
    structure::fill(properties, "pMemAccessProperties", body).map(drop)
}

pub fn caches(device: Handle, count: Out<u32>, properties: Properties<CacheProperties>) -> Result {
    let body = CacheProperties { flags: 0, bytes: of(device)?.cache_bytes as usize };
    structure::fill_list(count, properties, &[body])
}

pub fn images(device: Handle, properties: Properties<ImageProperties>) -> Result {
    let limits = of(device)?.capabilities.images;
    let body = ImageProperties {
        max_sizes: [limits.size_2d, limits.size_2d, limits.size_3d].map(|size| size as u32),
        max_buffer_pixels: limits.buffer_pixels as u64,
        max_layers: limits.layers as u32,
        max_samplers_and_images: [128; 3],
    };
    structure::fill(properties, "pImageProperties", body)?;
    structure::fill_extension(properties, PitchedLimits { width_and_height: [limits.size_2d; 2] });
    Ok(())
}

pub fn external_memory(device: Handle, properties: Properties<ExternalProperties>) -> Result {
    of(device)?;
    structure::fill(properties, "pExternalMemoryProperties", ExternalProperties { kinds: [0; 4] }).map(drop)
}
