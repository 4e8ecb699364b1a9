//! `cl_intel_unified_shared_memory`, where it differs from SVM.

use std::sync::Arc;

use keel_core::command::Command;
use keel_core::device::Purpose;
use opencl_sys::*;

use crate::context::Context;
use crate::device::{Device, position};
use crate::enqueue::{Enqueued, Order};
use crate::handle::{Created, Handle};
use crate::info::{Info, unknown_query};
use crate::memory::check_migration_flags;
use crate::pointers::{In, Properties};
use crate::queue::Queue;
use crate::refusal::{Result, require};
use crate::svm::{allocate_for, check_start, free_in};

fn allocate(
    context: Handle<Context>,
    device: Option<Arc<Device>>,
    purpose: Purpose,
    properties: In<u64>,
    size: usize,
    alignment: u32,
) -> Result<Created> {
    let context = context.get()?;
    device.as_ref().map(|device| position(&context.devices, device, "context")).transpose()?;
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
    let device = (!device.is_null()).then(|| device.get()).transpose()?;
    allocate(context, device, Purpose::Shared, properties, size, alignment)
}

pub fn blocking_free(context: Handle<Context>, pointer: usize) -> Result {
    let context = context.get()?;
    check_start(&context, pointer)?;
    if pointer != 0 {
        context.outstanding().iter().for_each(|event| event.wait());
    }
    free_in(&context, pointer)
}

pub fn info(context: Handle<Context>, pointer: usize, name: cl_mem_info_intel) -> Result<Info> {
    let found = context.get()?.allocation_at(pointer);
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

pub fn migrate(queue: Handle<Queue>, pointer: usize, size: usize, flags: cl_mem_migration_flags) -> Enqueued {
    let queue = queue.get()?;
    check_migration_flags(flags)?;
    queue.context.check_range(pointer, size, "ptr", CL_INVALID_VALUE)?;
    let (within, to_host) = (queue.context.allocation_at(pointer), flags & CL_MIGRATE_MEM_OBJECT_HOST != 0);
    let command = Command::prefetch(queue.target(), within.as_deref(), pointer..pointer + size, to_host);
    Ok(Order::run(queue, CL_COMMAND_MIGRATEMEM_INTEL, command))
}

pub fn advise(queue: Handle<Queue>, pointer: usize, size: usize, advice: cl_mem_advice_intel) -> Enqueued {
    let queue = queue.get()?;
    require!(advice == 0, CL_INVALID_VALUE, "advice is {advice:#x}, and the extension defines only 0");
    queue.context.check_range(pointer, size, "ptr", CL_INVALID_VALUE)?;
    Ok(Order::nothing(queue, CL_COMMAND_MEMADVISE_INTEL))
}
