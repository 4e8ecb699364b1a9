//! Host, device and shared allocations.

use std::sync::Arc;

use keel_core::device::Purpose;
use keel_core::error::Result;
use keel_core::memory::allocation::{Allocation, Owner};
use keel_core::{error, require};
use keel_ffi::{In, Out};
use keel_objects::memory::{Allocate, allocation_at};

use crate::Handle;
use crate::context::{self, CONTEXTS, Context};
use crate::device::Device;
use crate::errors::{Code, check_enumeration};
use crate::structure::{self, Descriptor, Properties, structure};

structure!(DeviceDescriptor = 0x15 { flags: u32, ordinal: u32 });
structure!(HostDescriptor = 0x16 { flags: u32 });
structure!(RelaxedLimits = 0x2_0001 | 0x1_0016 { flags: u32 });
// Programs also give it the type of the extension's properties.
structure!(FreeDescriptor = 0x1_000A | 0x1_0009 { policy: u32 });
structure!(AllocationProperties = 0x17 { kind: u32, id: u64, page_bytes: u64 });

/// Imported memory belongs to the driver, and every context sees it.
pub const IMPORTED: Owner = Owner { context: 0, device: 0, flags: 1 << 63 };

fn relaxes_limit<T: Copy>(descriptor: Descriptor<T>) -> Result<bool> {
    structure::refuse_extensions(descriptor)?;
    Ok(structure::extension::<RelaxedLimits, _>(descriptor).is_some_and(|it| it.flags & 1 == 1))
}

/// This and [`read_host`] return whether the size may exceed the usual limit. The flags are only hints, and so is
/// the ordinal, since a device has one memory.
fn read_device(descriptor: Descriptor<DeviceDescriptor>) -> Result<bool> {
    check_enumeration(structure::read(descriptor, "device_desc")?.flags, 0x7, "flags")?;
    relaxes_limit(descriptor)
}

fn read_host(descriptor: Descriptor<HostDescriptor>) -> Result<bool> {
    check_enumeration(structure::read(descriptor, "host_desc")?.flags, 0x1F, "flags")?;
    relaxes_limit(descriptor)
}

fn allocate(
    context: Arc<Context>,
    device: Option<&Device>,
    purpose: Purpose,
    is_relaxed: bool,
    size: usize,
    alignment: usize,
    pointer: Out<usize>,
) -> Result {
    let wanted = Allocate {
        size,
        alignment,
        purpose,
        device: device.map(|it| &it.core),
        may_exceed_limit: is_relaxed,
        device_handle: device.map_or(0, |it| it.handle),
        flags: 0,
    };
    pointer.give("pptr", || context.core.allocate(wanted))
}

pub fn allocate_shared(
    context: Handle,
    on_device: Descriptor<DeviceDescriptor>,
    on_host: Descriptor<HostDescriptor>,
    size: usize,
    alignment: usize,
    device: Handle,
    pointer: Out<usize>,
) -> Result {
    let device = if device == 0 { None } else { Some(context::with_device(context, device)?.1) };
    let context = CONTEXTS.get(context)?;
    let is_relaxed = read_device(on_device)? | read_host(on_host)?;
    allocate(context, device, Purpose::Shared, is_relaxed, size, alignment, pointer)
}

pub fn allocate_on_device(
    context: Handle,
    descriptor: Descriptor<DeviceDescriptor>,
    size: usize,
    alignment: usize,
    device: Handle,
    pointer: Out<usize>,
) -> Result {
    let (context, device) = context::with_device(context, device)?;
    allocate(context, Some(device), Purpose::Device, read_device(descriptor)?, size, alignment, pointer)
}

pub fn allocate_on_host(
    context: Handle,
    descriptor: Descriptor<HostDescriptor>,
    size: usize,
    alignment: usize,
    pointer: Out<usize>,
) -> Result {
    allocate(CONTEXTS.get(context)?, None, Purpose::Host, read_host(descriptor)?, size, alignment, pointer)
}

/// The memory stays until the work that was submitted before has ended.
pub fn free(context: Handle, pointer: In<u8>) -> Result {
    CONTEXTS.get(context)?.core.free(required(pointer, "ptr")?)
}

pub fn free_by_policy(context: Handle, descriptor: Descriptor<FreeDescriptor>, pointer: In<u8>) -> Result {
    const BLOCKING: u32 = 0x1;
    let owner = CONTEXTS.get(context)?;
    let policy = structure::read(descriptor, "pMemFreeDesc")?.policy;
    check_enumeration(policy, 0x3, "freePolicy")?;
    if policy & BLOCKING != 0 {
        owner.core.wait_until_idle();
    }
    free(context, pointer)
}

/// Returns the address of a pointer argument, or an error if it is null.
pub fn required<T: Copy>(pointer: In<T>, name: &str) -> Result<usize> {
    require!(!pointer.is_null(), Code::InvalidNullPointer, "{name} is NULL");
    Ok(pointer.address())
}

/// A context sees its own allocations, its mappings, imported memory, and the variables of programs.
fn visible(context: Handle, pointer: In<u8>) -> Result<Option<Arc<Allocation>>> {
    let context = CONTEXTS.get(context)?;
    let address = required(pointer, "ptr")?;
    Ok(allocation_at(address).filter(|it| {
        it.owner.context == context.core.id()
            || it.owner == IMPORTED
            || it.purpose == Purpose::Globals
            || context.reservations.cover(address, 1)
    }))
}

pub fn properties(
    context: Handle,
    pointer: In<u8>,
    properties: Properties<AllocationProperties>,
    device: Out<Handle>,
) -> Result {
    let found = visible(context, pointer)?;
    let context = CONTEXTS.get(context)?;
    let is_mapping = found.is_some() && context.reservations.cover(pointer.address(), 1);
    let is_host_mapping = is_mapping && context.reservations.has_host_memory_at(pointer.address());
    let kind = found.as_ref().map_or(0, |it| match it.purpose {
        _ if is_host_mapping => 1,
        Purpose::Host => 1,
        Purpose::Device | Purpose::Globals | Purpose::Backing => 2,
        Purpose::Shared => 3,
    });
    let body = AllocationProperties {
        kind,
        id: found.as_ref().map_or(0, |it| it.address as u64),
        page_bytes: keel_sys::pages::page_size() as u64,
    };
    structure::fill(properties, "pMemAllocProperties", body)?;
    // A mapping is marked with no handle, and lies on the device that has reserved its range.
    let is_on_device = is_mapping && !is_host_mapping;
    device.write(if is_on_device {
        context.devices[0].handle
    } else {
        found.map_or(0, |it| it.owner.device)
    });
    Ok(())
}

pub fn address_range(context: Handle, pointer: In<u8>, base: Out<usize>, size: Out<usize>) -> Result {
    let unknown =
        || error!(Code::InvalidArgument, "{:#x} is in no allocation of the context", pointer.address());
    let allocation = visible(context, pointer)?.ok_or_else(unknown)?;
    base.write(allocation.address);
    size.write(allocation.size);
    Ok(())
}

/// All memory is always resident.
pub fn change_residency(context: Handle, device: Handle, pointer: In<u8>, _size: usize) -> Result {
    context::with_device(context, device)?;
    required(pointer, "ptr").map(drop)
}
