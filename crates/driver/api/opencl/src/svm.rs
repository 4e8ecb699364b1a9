//! Shared virtual memory. Its allocations are those of USM too, and every command takes any pointer.

use std::sync::atomic::Ordering;

use keel_core::command::{Command, Side};
use keel_core::device::Purpose;
use keel_core::device::operation::Place;
use keel_core::memory::allocation::{Owner, Request};
use keel_platform::root;
use opencl_sys::*;

use crate::buffer_commands::{device_copy, read_pattern};
use crate::context::Context;
use crate::device::{Device, host};
use crate::enqueue::{Enqueued, Order};
use crate::handle::{Bare, Handle, Object};
use crate::mapping::read_flags;
use crate::memory::{ACCESS, check_migration_flags};
use crate::pointers::{In, InList};
use crate::queue::Queue;
use crate::refusal::{Refusal, Result, require};

/// The size of a huge page.
const MAX_ALIGNMENT: u32 = 2 << 20;

pub fn allocate_for(
    context: &Context,
    device: Option<&Device>,
    purpose: Purpose,
    flags: u64,
    size: usize,
    alignment: u32,
) -> Result<usize> {
    context.check_size(size)?;
    require!(
        alignment.count_ones() <= 1 && alignment <= MAX_ALIGNMENT,
        CL_INVALID_VALUE,
        "alignment is {alignment}, and must be 0 or a power of two up to {MAX_ALIGNMENT}"
    );
    context.has_allocated.store(true, Ordering::Relaxed);
    let owner = Owner {
        context: context.handle().address(),
        device: device.map_or(0, |it| it.handle().address()),
        flags,
    };
    let request = Request { size, alignment: alignment as usize, purpose, owner };
    let named =
        device.map(Device::core).filter(|it| purpose == Purpose::Device || !it.properties().is_host());
    let address = root().runtime.allocations.allocate(named.or(context.gpu()).unwrap_or(host()), request);
    address.map_err(|error| Refusal { code: CL_OUT_OF_RESOURCES, ..error.into() })
}

/// Fails unless the pointer is null, or the start of one of the context's allocations.
pub fn check_start(context: &Context, pointer: usize) -> Result {
    let is_start = pointer == 0 || context.allocation_at(pointer).is_some_and(|it| it.address == pointer);
    require!(
        is_start,
        CL_INVALID_VALUE,
        "pointer {pointer:#x} is not the start of an allocation of this context"
    );
    Ok(())
}

/// Ends an allocation. Its memory is not reused before the commands that might touch it have finished.
pub fn free_in(context: &Context, pointer: usize) -> Result {
    check_start(context, pointer)?;
    if let Some(allocation) = root().runtime.allocations.remove(pointer) {
        context.when_idle(move || drop(allocation));
    }
    Ok(())
}

pub fn allocate(
    context: Handle<Context>,
    flags: cl_svm_mem_flags,
    size: usize,
    alignment: u32,
) -> Result<Bare> {
    let context = context.get()?;
    let sharing = [0, CL_MEM_SVM_FINE_GRAIN_BUFFER, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS];
    let is_valid = (flags & ACCESS).count_ones() <= 1 && sharing.contains(&(flags & !ACCESS));
    require!(is_valid, CL_INVALID_VALUE, "flags {flags:#x} is not a valid combination");
    allocate_for(&context, None, Purpose::Shared, 0, size, alignment).map(Bare)
}

pub fn free(context: Handle<Context>, pointer: usize) -> Result {
    free_in(&*context.get()?, pointer)
}

type FreeFunction = extern "C" fn(Handle<Queue>, u32, *mut usize, usize);

pub fn enqueue_free(
    queue: Handle<Queue>,
    count: u32,
    list: In<usize>,
    function: Option<FreeFunction>,
    user_data: usize,
) -> Enqueued {
    let (queue, pointers) = (queue.get()?, list.optional_list(count, "svm_pointers", CL_INVALID_VALUE)?);
    if function.is_none() {
        pointers.iter().try_for_each(|&pointer| check_start(&queue.context, pointer))?;
    }
    let owner = queue.clone();
    let command = Command::new(host()).calling(move || match function {
        Some(function) => function(owner.handle(), count, pointers.clone().as_mut_ptr(), user_data),
        None => {
            for refusal in pointers.iter().filter_map(|&pointer| free_in(&owner.context, pointer).err()) {
                keel_base::log::line(format_args!("clEnqueueSVMFree: {}", refusal.message));
            }
        }
    });
    Ok(Order::run(queue, CL_COMMAND_SVM_FREE, command))
}

/// The bytes that a pointer argument names.
pub fn side(queue: &Queue, pointer: usize, size: usize, name: &str) -> Result<Side<'static>> {
    require!(pointer != 0, CL_INVALID_VALUE, "{name} is NULL");
    queue.context.check_range(pointer, size, name, CL_INVALID_VALUE)?;
    // SAFETY: the application lends its memory until the command has finished.
    Ok(unsafe { Side::at(Place::linear(pointer)) })
}

pub fn copy<const KIND: cl_command_type>(
    queue: Handle<Queue>,
    blocking: cl_bool,
    target: usize,
    source: usize,
    size: usize,
) -> Enqueued {
    let queue = queue.get()?;
    let (to, from) = (side(&queue, target, size, "dst_ptr")?, side(&queue, source, size, "src_ptr")?);
    let command = device_copy(&queue.reaching(&[target, source]), from, to, [size, 1, 1])?;
    Ok(Order::run(queue, KIND, command).blocking(blocking))
}

pub fn fill<const KIND: cl_command_type>(
    queue: Handle<Queue>,
    pointer: usize,
    pattern: In<u8>,
    pattern_size: usize,
    size: usize,
) -> Enqueued {
    let (queue, name) = (queue.get()?, if KIND == CL_COMMAND_SVM_MEMFILL { "svm_ptr" } else { "dst_ptr" });
    let to = side(&queue, pointer, size, name)?;
    let command = Command::fill(
        &queue.reaching(&[pointer]),
        to,
        [size, 1, 1],
        read_pattern(pattern, pattern_size, name, pointer, size)?,
    )?;
    Ok(Order::run(queue, KIND, command))
}

pub fn map(
    queue: Handle<Queue>,
    blocking: cl_bool,
    flags: cl_map_flags,
    pointer: usize,
    size: usize,
) -> Enqueued {
    let queue = queue.get()?;
    read_flags(flags)?;
    side(&queue, pointer, size, "svm_ptr")?;
    require!(size > 0, CL_INVALID_VALUE, "size is 0");
    Ok(Order::nothing(queue, CL_COMMAND_SVM_MAP).blocking(blocking))
}

pub fn unmap(queue: Handle<Queue>, pointer: usize) -> Enqueued {
    let queue = queue.get()?;
    side(&queue, pointer, 0, "svm_ptr")?;
    Ok(Order::nothing(queue, CL_COMMAND_SVM_UNMAP))
}

pub fn migrate(
    queue: Handle<Queue>,
    count: u32,
    pointers: In<usize>,
    sizes: In<usize>,
    flags: cl_mem_migration_flags,
) -> Enqueued {
    let queue = queue.get()?;
    check_migration_flags(flags)?;
    for (index, pointer) in pointers.list(count, "svm_pointers")?.into_iter().enumerate() {
        side(&queue, pointer, sizes.at(index).unwrap_or(0), &format!("svm_pointers[{index}]"))?;
    }
    Ok(Order::nothing(queue, CL_COMMAND_SVM_MIGRATE_MEM))
}
