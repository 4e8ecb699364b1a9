//! The one driver handle, and its queries.

use std::ffi::c_char;
use std::sync::LazyLock;

use keel_core::error::Result;
use keel_core::ids::new_id;
use keel_core::require;
use keel_ffi::Out;
use keel_ffi::text_field;

use crate::errors::{Code, check_enumeration};
use crate::structure::{self, Descriptor, Properties, structure};
use crate::version::{API_VERSION, make_version};
use crate::{Handle, device, old_loader};

/// The UUID is the same in every release, since every release accepts the earlier ones' binaries.
pub const UUID: [u8; 16] = *b"Keel Level Zero\0";

/// Those that are at their first version.
const EXTENSIONS: [&str; 14] = [
    "ZE_experimental_global_offset",
    "ZE_experimental_immediate_command_list_append",
    "ZE_experimental_module_program",
    "ZE_experimental_relaxed_allocation_limits",
    "ZE_extension_bfloat16_conversions",
    "ZE_extension_event_query_kernel_timestamps",
    "ZE_extension_float_atomics",
    "ZE_extension_image_copy",
    "ZE_extension_image_view",
    "ZE_extension_kernel_max_group_size_properties",
    "ZE_extension_linkonce_odr",
    "ZE_extension_memory_free_policies",
    "ZE_extension_subgroups",
    "ZE_extension_virtual_mem_readonly_properties",
];

static DRIVER: LazyLock<Handle> = LazyLock::new(new_id);

structure!(InitDescriptor = 0x2_0021 { flags: u32 });
structure!(DriverProperties = 0x1 { uuid: [u8; 16], version: u32 });
structure!(IpcProperties = 0x2 { flags: u32 });
structure!(FreeProperties = 0x1_0009 { policies: u32 });

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Extension {
    name: [u8; 256],
    version: u32,
}

impl Extension {
    pub fn new(name: &str, minor_version: u32) -> Self {
        Self { name: text_field(name), version: make_version(1, minor_version) }
    }
}

pub fn check(driver: Handle) -> Result {
    require!(driver == *DRIVER, Code::InvalidNullHandle, "{driver:#x} is no driver");
    Ok(())
}

/// Keel counts as a driver of GPUs even where it has only the CPU, since programs ask for that by habit.
fn start(wants_only_accelerators: bool) -> Result {
    require!(!wants_only_accelerators, Code::Uninitialized, "Keel has no neural or vision processor");
    old_loader::check()?;
    require!(
        !device::all().is_empty(),
        Code::Uninitialized,
        "KEEL_DEVICES and ZE_AFFINITY_MASK leave no device"
    );
    Ok(())
}

pub fn initialise(flags: u32) -> Result {
    check_enumeration(flags, 0x3, "flags")?;
    start(flags == 0x2)
}

pub fn initialise_and_get(
    count: Out<u32>,
    drivers: Out<Handle>,
    descriptor: Descriptor<InitDescriptor>,
) -> Result {
    let flags = structure::read(descriptor, "desc")?.flags;
    require!(flags != 0, Code::InvalidEnumeration, "desc names no type of driver");
    start(flags & 0x1 == 0)?;
    get(count, drivers)
}

pub fn get(count: Out<u32>, drivers: Out<Handle>) -> Result {
    structure::list(count, drivers, &[*DRIVER])
}

pub fn api_version(driver: Handle, version: Out<u32>) -> Result {
    check(driver)?;
    version.give("version", || Ok(API_VERSION))
}

pub fn properties(driver: Handle, properties: Properties<DriverProperties>) -> Result {
    check(driver)?;
    let parts =
        [env!("CARGO_PKG_VERSION_MAJOR"), env!("CARGO_PKG_VERSION_MINOR"), env!("CARGO_PKG_VERSION_PATCH")];
    let [major, minor, patch] = parts.map(|part| part.parse::<u32>().expect("Cargo checks the version"));
    let body = DriverProperties { uuid: UUID, version: major << 24 | minor << 16 | patch };
    structure::fill(properties, "pDriverProperties", body)?;
    structure::fill_extension(properties, FreeProperties { policies: 0x3 });
    Ok(())
}

pub fn ipc_properties(driver: Handle, properties: Properties<IpcProperties>) -> Result {
    check(driver)?;
    structure::fill(properties, "pIpcProperties", IpcProperties { flags: 0 }).map(drop)
}

pub fn extensions(driver: Handle, count: Out<u32>, extensions: Out<Extension>) -> Result {
    check(driver)?;
    let mut all = EXTENSIONS.map(|name| Extension::new(name, 0)).to_vec();
    all.push(Extension::new("ZE_experimental_mutable_command_list", 1));
    // An extension is the whole driver's, so every device must have it.
    if device::all().iter().all(device::Device::has_bindless_images) {
        all.push(Extension::new("ZE_experimental_bindless_image", 0));
    }
    structure::list(count, extensions, &all)
}

pub fn devices(driver: Handle, count: Out<u32>, devices: Out<Handle>) -> Result {
    check(driver)?;
    structure::list(count, devices, &device::all().iter().map(|it| it.handle).collect::<Vec<_>>())
}

pub fn last_error(driver: Handle, text: Out<*const c_char>) -> Result {
    check(driver)?;
    text.give("ppString", || Ok(keel_base::call_errors::latest()))
}
