//! The part of system management by which programs find a device's name and free memory.
//!
//! Its driver and its devices have the core API's handles, since programs may cast one to the other.

use keel_core::error;
use keel_core::error::Result;
use keel_ffi::{Out, text_field};
use keel_objects::context::free_bytes_beside;

use crate::context::CONTEXTS;
use crate::device::{self, Device};
use crate::device_info::{self, DeviceProperties};
use crate::errors::{Code, check_enumeration};
use crate::structure::{self, Properties, Typed, structure};
use crate::{Handle, driver};

/// `zes_uuid_t`, which is passed by value.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Uuid([u8; 16]);

structure!(ManagedProperties = 0x1 {
    core: Typed<DeviceProperties>,
    sub_devices: u32,
    serial_number: [u8; 64],
    board_number: [u8; 64],
    brand: [u8; 64],
    model: [u8; 64],
    vendor: [u8; 64],
    driver_version: [u8; 64],
});
structure!(Identity = 0x2D { uuid: [u8; 16], kind: u32, flags: u32 });
structure!(MemoryProperties = 0xB {
    kind: u32,
    is_on_sub_device: u8,
    sub_device: u32,
    location: u32,
    bytes: u64,
    bus_bits: i32,
    channels: i32,
});
structure!(MemoryState = 0x1E { health: u32, free_bytes: u64, bytes: u64 });

pub fn initialise(flags: u32) -> Result {
    check_enumeration(flags, 0x1, "flags")?;
    driver::initialise(0)
}

pub fn extensions(driver: Handle, count: Out<u32>, extensions: Out<driver::Extension>) -> Result {
    driver::check(driver)?;
    structure::list(count, extensions, &[driver::Extension::new("ZES_experimental_sysman_device_mapping", 0)])
}

pub fn device_by_uuid(
    driver: Handle,
    Uuid(uuid): Uuid,
    device: Out<Handle>,
    is_sub_device: Out<u8>,
    sub_device: Out<u32>,
) -> Result {
    driver::check(driver)?;
    let is_sub_device = is_sub_device.required("onSubdevice")?;
    let sub_device = sub_device.required("subdeviceId")?;
    let found = device::all().iter().find(|it| it.core.properties().uuid == uuid);
    let unknown = || error!(Code::InvalidArgument, "no device has the UUID {uuid:02x?}");
    device.give("phDevice", || Ok(found.ok_or_else(unknown)?.handle))?;
    is_sub_device.write(0);
    sub_device.write(0);
    Ok(())
}

pub fn properties(device: Handle, properties: Properties<ManagedProperties>) -> Result {
    let it = device::named(device)?.core.properties();
    let core = device_info::general_properties(it);
    let body = ManagedProperties {
        core: Typed::new(core),
        sub_devices: 0,
        // The specification has this word for what cannot be determined.
        serial_number: text_field("unknown"),
        board_number: text_field("unknown"),
        brand: text_field("unknown"),
        model: text_field(&it.name),
        vendor: text_field(it.vendor),
        driver_version: text_field(env!("CARGO_PKG_VERSION")),
    };
    structure::fill(properties, "pProperties", body)?;
    structure::fill_extension(properties, Identity { uuid: core.uuid, kind: core.kind, flags: core.flags });
    Ok(())
}

/// Lists the fans, the sensors or another kind of component that Keel does not manage.
pub fn no_components(device: Handle, count: Out<u32>, components: Out<Handle>) -> Result {
    device::named(device)?;
    structure::list(count, components, &[])
}

pub fn memory_modules(device: Handle, count: Out<u32>, modules: Out<Handle>) -> Result {
    structure::list(count, modules, &[device::named(device)?.memory_module])
}

fn owner_of(module: Handle) -> Result<&'static Device> {
    let found = device::all().iter().find(|it| it.memory_module == module);
    found.ok_or_else(|| error!(Code::InvalidNullHandle, "{module:#x} is no memory module"))
}

pub fn memory_properties(module: Handle, properties: Properties<MemoryProperties>) -> Result {
    /// No value means "unknown", and this is the most general one.
    const DDR: u32 = 1;
    const UNKNOWN: i32 = -1;
    let it = owner_of(module)?.core.properties();
    let body = MemoryProperties {
        kind: DDR,
        is_on_sub_device: 0,
        sub_device: 0,
        location: (!it.capabilities.is_integrated).into(),
        bytes: it.memory_bytes,
        bus_bits: if it.memory_bus_bits == 0 { UNKNOWN } else { it.memory_bus_bits as i32 },
        channels: UNKNOWN,
    };
    structure::fill(properties, "pProperties", body).map(drop)
}

pub fn memory_state(module: Handle, state: Properties<MemoryState>) -> Result {
    const UNKNOWN_HEALTH: u32 = 0;
    let device = &owner_of(module)?.core;
    let free_bytes = free_bytes_beside(CONTEXTS.all().iter().map(|it| &*it.core), device)?;
    let body = MemoryState { health: UNKNOWN_HEALTH, free_bytes, bytes: device.properties().memory_bytes };
    structure::fill(state, "pState", body).map(drop)
}
