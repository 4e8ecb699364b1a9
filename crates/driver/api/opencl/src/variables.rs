//! The host's access to program-scope variables. Intel's drivers export these calls under no extension.

use keel_core::locks::lock;
use opencl_sys::*;

use crate::buffer_commands::device_copy;

use crate::enqueue::{Enqueued, Order};
use crate::handle::Handle;
use crate::pointers::In;
use crate::program::Program;
use crate::queue::Queue;
use crate::refusal::{refusal, require};
use crate::svm::side;

pub const READ: cl_command_type = 0x418E;
pub const WRITE: cl_command_type = 0x418F;

pub fn transfer<const KIND: cl_command_type>(
    queue: Handle<Queue>,
    program: Handle<Program>,
    name: In<u8>,
    blocking: cl_bool,
    size: usize,
    offset: usize,
    pointer: usize,
) -> Enqueued {
    let (queue, program) = (queue.get()?, program.get()?);
    queue.context.check_shared(&program.context, &"program")?;
    let name =
        String::from_utf8_lossy(name.text().ok_or_else(|| refusal!(CL_INVALID_VALUE, "name is NULL"))?);
    let loaded = program.build_for(&lock(&program.state), &queue.device)?.loaded.clone();
    let loaded = loaded
        .ok_or_else(|| refusal!(CL_INVALID_PROGRAM_EXECUTABLE, "program was not built for this device"))?;
    let variable = loaded
        .variable(&name)
        .ok_or_else(|| refusal!(CL_INVALID_ARG_VALUE, "program has no variable named {name:?}"))?;
    require!(
        offset.checked_add(size).is_some_and(|end| end <= variable.len()),
        CL_INVALID_VALUE,
        "offset is {offset} and size is {size}, but variable {name} has {} bytes",
        variable.len()
    );
    keel_core::command::arguments::construct_once(&loaded)?;
    let own = side(&queue, variable.start + offset, size, "the variable")?;
    // A variable on the CPU is copied by the GPU whose memory `pointer` is.
    let device = queue.reaching(&[pointer]);
    let host = side(&queue, pointer, size, "ptr")?;
    let (from, to) = if KIND == READ { (own, host) } else { (host, own) };
    let command = device_copy(&device, from, to, [size, 1, 1])?.on_variables_of(loaded);
    Ok(Order::run(queue, KIND, command).blocking(blocking))
}
