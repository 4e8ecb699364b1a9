//! `cl_intel_unified_shared_memory`, where it differs from SVM.

use std::sync::Arc;

use keel_core::device::Purpose;
use keel_core::error::Result;
use keel_core::require;
use keel_ffi::Address;
use opencl_sys::*;

use crate::common::handle::{Created, Handle};
use crate::common::info::{Info, unknown_query};
use crate::common::pointers::{In, Properties};
use crate::devices::context::Context;
use crate::devices::device::{Device, position};
use crate::memory::mem_object::check_migration_flags;
use crate::memory::svm::{allocate_for, check_range, check_start, free_in};
use crate::queues::enqueue::{Enqueued, PendingCommand};
use crate::queues::queue::Queue;

fn allocate(
    context: Handle<Context>,
    device: Option<Arc<Device>>,
    purpose: Purpose,
    properties: In<u64>,
    size: usize,
    alignment: u32,
) -> Result<Created> {
    let context = context.get()?;
    if let Some(device) = &device {
        position(&context.devices, device, "context")?;
    }
    let name = CL_MEM_ALLOC_FLAGS_INTEL;
    let flags = Properties::read(properties, &[name], CL_INVALID_PROPERTY)?.get(name).unwrap_or(0);
    let is_valid = match flags & !CL_MEM_ALLOC_WRITE_COMBINED_INTEL {
        CL_MEM_ALLOC_INITIAL_PLACEMENT_DEVICE_INTEL | CL_MEM_ALLOC_INITIAL_PLACEMENT_HOST_INTEL => {
            purpose == Purpose::Shared
        }
        rest => rest == 0,
    };
    require!(
        is_valid,
        CL_INVALID_PROPERTY,
        "CL_MEM_ALLOC_FLAGS_INTEL is {flags:#x}, which does not suit this allocation"
    );
    allocate_for(&context, device.as_deref(), purpose, flags, size, alignment).map(Created)
}

pub fn allocate_host(
    context: Handle<Context>,
    properties: In<u64>,
    size: usize,
    alignment: u32,
) -> Result<Created> {
    allocate(context, None, Purpose::Host, properties, size, alignment)
}

pub fn allocate_device(
    context: Handle<Context>,
    device: Handle<Device>,
    properties: In<u64>,
    size: usize,
    alignment: u32,
) -> Result<Created> {
    allocate(context, Some(device.get()?), Purpose::Device, properties, size, alignment)
}

pub fn allocate_shared(
    context: Handle<Context>,
    device: Handle<Device>,
    properties: In<u64>,
    size: usize,
    alignment: u32,
) -> Result<Created> {
    let device = if device.is_null() { None } else { Some(device.get()?) };
    allocate(context, device, Purpose::Shared, properties, size, alignment)
}

pub fn blocking_free(context: Handle<Context>, pointer: usize) -> Result {
    let context = context.get()?;
    check_start(&context, pointer)?;
    if pointer != 0 {
        context.core.wait_until_idle();
    }
    free_in(&context, pointer)
}

pub fn info(context: Handle<Context>, pointer: usize, name: cl_mem_info_intel) -> Result<Info> {
    let found = context.get()?.core.allocation_at(pointer);
    Ok(match name {
        CL_MEM_ALLOC_TYPE_INTEL => Info::of(match found.map(|allocation| allocation.purpose) {
            Some(Purpose::Host) => CL_MEM_TYPE_HOST_INTEL,
            Some(Purpose::Device) => CL_MEM_TYPE_DEVICE_INTEL,
            Some(Purpose::Shared) => CL_MEM_TYPE_SHARED_INTEL,
            _ => CL_MEM_TYPE_UNKNOWN_INTEL,
        }),
        CL_MEM_ALLOC_BASE_PTR_INTEL => Info::of(found.map_or(0, |allocation| allocation.address)),
        CL_MEM_ALLOC_SIZE_INTEL => Info::of(found.map_or(0, |allocation| allocation.size)),
        CL_MEM_ALLOC_DEVICE_INTEL => Info::of(found.map_or(0, |allocation| allocation.owner.device)),
        _ if CL_MEM_ALLOC_FLAGS_INTEL == u64::from(name) => {
            Info::of(found.map_or(0, |allocation| allocation.owner.flags))
        }
        _ => return Err(unknown_query(name)),
    })
}

fn check_optional_range(pointer: Address, size: usize) -> Result {
    if pointer.get() == 0 { Ok(()) } else { check_range(pointer, size, "ptr") }
}

pub fn migrate(
    queue: Handle<Queue>,
    pointer: Address,
    size: usize,
    flags: cl_mem_migration_flags,
) -> Enqueued {
    let queue = queue.get()?;
    check_migration_flags(flags)?;
    check_optional_range(pointer, size)?;
    let to_host = flags & CL_MIGRATE_MEM_OBJECT_HOST != 0;
    let command = keel_objects::transfer::prefetch(queue.target(), pointer.get(), size, to_host)?;
    Ok(PendingCommand::run(queue, CL_COMMAND_MIGRATEMEM_INTEL, command))
}

pub fn advise(queue: Handle<Queue>, pointer: Address, size: usize, advice: cl_mem_advice_intel) -> Enqueued {
    let queue = queue.get()?;
    require!(advice == 0, CL_INVALID_VALUE, "advice is {advice:#x}, and the extension defines only 0");
    check_optional_range(pointer, size)?;
    Ok(PendingCommand::no_op(queue, CL_COMMAND_MEMADVISE_INTEL))
}
