//! The host's access to program-scope variables. Intel's drivers export these calls under no extension.

use keel_core::locks::lock;
use keel_core::{error, require};
use keel_ffi::{Address, Text};
use keel_objects::transfer::Span;
use opencl_sys::*;

use crate::common::handle::Handle;
use crate::memory::buffer_commands::device_copy;
use crate::memory::svm::span;
use crate::programs::program::Program;
use crate::queues::enqueue::{Enqueued, PendingCommand};
use crate::queues::queue::Queue;

pub const READ: cl_command_type = 0x418E;
pub const WRITE: cl_command_type = 0x418F;

pub fn transfer<const KIND: cl_command_type>(
    queue: Handle<Queue>,
    program: Handle<Program>,
    name: Text,
    blocking: cl_bool,
    size: usize,
    offset: usize,
    pointer: Address,
) -> Enqueued {
    let queue = queue.get()?;
    let program = program.get()?;
    queue.context.check_same(&program.context, &"program")?;
    let name = String::from_utf8_lossy(name.get().ok_or_else(|| error!(CL_INVALID_VALUE, "name is NULL"))?);
    let loaded = program.build_for(&lock(&program.state), &queue.device)?.loaded.clone();
    let loaded = loaded
        .ok_or_else(|| error!(CL_INVALID_PROGRAM_EXECUTABLE, "program was not built for this device"))?;
    let variable = loaded
        .variable(&name)
        .ok_or_else(|| error!(CL_INVALID_ARG_VALUE, "program has no variable named {name:?}"))?;
    require!(
        offset.checked_add(size).is_some_and(|end| end <= variable.len()),
        CL_INVALID_VALUE,
        "offset is {offset} and size is {size}, but variable {name} has {} bytes",
        variable.len()
    );
    keel_core::command::arguments::construct_once(&loaded)?;
    // SAFETY: the range lies in the variable, and the command keeps its program alive.
    let own = unsafe { Span::linear(variable.start + offset, size, "the variable") }?;
    // SAFETY: the application keeps `ptr` valid until the command has finished.
    let host = unsafe { span(pointer, size, "ptr") }?;
    let (from, to) = if KIND == READ { (own, host) } else { (host, own) };
    let command = device_copy(queue.target(), from, to, [size, 1, 1])?.on_variables_of(loaded);
    Ok(PendingCommand::run(queue, KIND, command).blocking(blocking))
}
