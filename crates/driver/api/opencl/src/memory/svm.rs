//! Shared virtual memory. Its allocations are those of USM too, and every command takes any pointer.

use keel_core::command::Command;
use keel_core::device::Purpose;
use keel_core::error::{Cause, Error, Result};
use keel_core::require;
use keel_ffi::Address;
use keel_objects::memory::Allocate;
use keel_objects::transfer::{self, Span};
use opencl_sys::*;

use crate::common::handle::{BarePointer, Handle, Object};
use crate::common::pointers::{In, InList};
use crate::devices::context::Context;
use crate::devices::device::{Device, host};
use crate::memory::buffer_commands::{device_copy, read_pattern};
use crate::memory::map_commands::read_flags;
use crate::memory::mem_object::{ACCESS, check_migration_flags};
use crate::queues::enqueue::{Enqueued, PendingCommand};
use crate::queues::queue::Queue;

pub fn allocate_for(
    context: &Context,
    device: Option<&Device>,
    purpose: Purpose,
    flags: u64,
    size: usize,
    alignment: u32,
) -> Result<usize> {
    context.check_size(size)?;
    let wanted = Allocate {
        size,
        alignment: alignment as usize,
        purpose,
        device: device.map(Device::core),
        may_exceed_limit: true,
        device_handle: device.map_or(0, |it| it.handle().address()),
        flags,
    };
    // SVM reports exhausted memory with another code than buffers do.
    let recode = |error: Error| {
        if error.cause == Cause::Memory { error.with_cause(CL_OUT_OF_RESOURCES) } else { error }
    };
    context.core.allocate(wanted).map_err(recode)
}

/// Fails unless the pointer is null, or the start of one of the context's allocations.
pub fn check_start(context: &Context, pointer: usize) -> Result {
    if pointer == 0 { Ok(()) } else { context.core.allocation_starting_at(pointer).map(drop) }
}

pub fn free_in(context: &Context, pointer: usize) -> Result {
    if pointer == 0 { Ok(()) } else { context.core.free(pointer) }
}

pub fn allocate(
    context: Handle<Context>,
    flags: cl_svm_mem_flags,
    size: usize,
    alignment: u32,
) -> Result<BarePointer> {
    let context = context.get()?;
    let sharing = [0, CL_MEM_SVM_FINE_GRAIN_BUFFER, CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS];
    let is_valid = (flags & ACCESS).count_ones() <= 1 && sharing.contains(&(flags & !ACCESS));
    require!(is_valid, CL_INVALID_VALUE, "flags {flags:#x} is not a valid combination");
    allocate_for(&context, None, Purpose::Shared, 0, size, alignment).map(BarePointer)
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
    let queue = queue.get()?;
    let pointers = list.optional_list(count, "svm_pointers", CL_INVALID_VALUE)?;
    if function.is_none() {
        pointers.iter().try_for_each(|&pointer| check_start(&queue.context, pointer))?;
    }
    let owner = queue.clone();
    let command = Command::new(host()).calling(move || match function {
        Some(function) => function(owner.handle(), count, pointers.clone().as_mut_ptr(), user_data),
        None => {
            for error in pointers.iter().filter_map(|&pointer| free_in(&owner.context, pointer).err()) {
                keel_base::log::line(format_args!("clEnqueueSVMFree: {}", error.message));
            }
        }
    });
    Ok(PendingCommand::run(queue, CL_COMMAND_SVM_FREE, command))
}

/// The bytes that a pointer argument names.
///
/// # Safety
/// They must be valid whenever a command made from them runs.
pub unsafe fn span(pointer: Address, size: usize, name: &str) -> Result<Span<'static>> {
    // SAFETY: the caller keeps the bytes valid whenever a command made from them runs.
    unsafe { Span::linear(pointer.required(name)?, size, name) }
}

/// Fails if the range is null, or begins in an allocation and runs past its end.
pub fn check_range(pointer: Address, size: usize, name: &str) -> Result {
    // SAFETY: the span is only validated here. No command uses it.
    unsafe { span(pointer, size, name) }.map(drop)
}

pub fn copy<const KIND: cl_command_type>(
    queue: Handle<Queue>,
    blocking: cl_bool,
    target: Address,
    source: Address,
    size: usize,
) -> Enqueued {
    let queue = queue.get()?;
    // SAFETY: the application keeps `dst_ptr` valid until the command has finished.
    let to = unsafe { span(target, size, "dst_ptr") }?;
    // SAFETY: the application keeps `src_ptr` valid until the command has finished.
    let from = unsafe { span(source, size, "src_ptr") }?;
    let command = device_copy(queue.target(), from, to, [size, 1, 1])?;
    Ok(PendingCommand::run(queue, KIND, command).blocking(blocking))
}

pub fn fill<const KIND: cl_command_type>(
    queue: Handle<Queue>,
    pointer: Address,
    pattern: In<u8>,
    pattern_size: usize,
    size: usize,
) -> Enqueued {
    let queue = queue.get()?;
    let name = if KIND == CL_COMMAND_SVM_MEMFILL { "svm_ptr" } else { "dst_ptr" };
    // SAFETY: the application keeps the filled range valid until the command has finished.
    let to = unsafe { span(pointer, size, name) }?;
    let pattern = read_pattern(pattern, pattern_size, name, pointer.get(), size)?;
    let command = transfer::fill(queue.target(), &to, [size, 1, 1], pattern)?;
    Ok(PendingCommand::run(queue, KIND, command))
}

pub fn map(
    queue: Handle<Queue>,
    blocking: cl_bool,
    flags: cl_map_flags,
    pointer: Address,
    size: usize,
) -> Enqueued {
    let queue = queue.get()?;
    read_flags(flags)?;
    check_range(pointer, size, "svm_ptr")?;
    require!(size > 0, CL_INVALID_VALUE, "size is 0");
    Ok(PendingCommand::no_op(queue, CL_COMMAND_SVM_MAP).blocking(blocking))
}

pub fn unmap(queue: Handle<Queue>, pointer: Address) -> Enqueued {
    let queue = queue.get()?;
    check_range(pointer, 0, "svm_ptr")?;
    Ok(PendingCommand::no_op(queue, CL_COMMAND_SVM_UNMAP))
}

pub fn migrate(
    queue: Handle<Queue>,
    count: u32,
    pointers: In<Address>,
    sizes: In<usize>,
    flags: cl_mem_migration_flags,
) -> Enqueued {
    let queue = queue.get()?;
    check_migration_flags(flags)?;
    for (index, pointer) in pointers.list(count, "svm_pointers")?.into_iter().enumerate() {
        // SAFETY: `sizes` is null, or as long as the list of pointers.
        let size = unsafe { sizes.at(index) }.unwrap_or(0);
        check_range(pointer, size, &format!("svm_pointers[{index}]"))?;
    }
    Ok(PendingCommand::no_op(queue, CL_COMMAND_SVM_MIGRATE_MEM))
}
