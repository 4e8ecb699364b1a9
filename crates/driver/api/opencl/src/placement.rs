//! Where the bytes of a new buffer or image lie at first.

use std::sync::Arc;

use keel_core::command::queue::run_now;
use keel_core::command::{Command, Side};
use keel_core::device::Purpose;
use keel_core::device::operation::{Extent, Place};
use keel_core::memory::{Home, Memory};
use keel_platform::root;
use opencl_sys::*;

use crate::context::Context;
use crate::device::host;
use crate::refusal::{Result, require};

/// With `CL_MEM_COPY_HOST_PTR`, the source's box is copied in and packed.
///
/// Kernels reach a buffer that `has_address` behind Keel's back, so it must have one backing for all devices.
pub fn provide(
    context: &Context,
    flags: cl_mem_flags,
    size: usize,
    (source, extent): (Place, Extent),
    has_address: bool,
) -> Result<Arc<Memory>> {
    let runtime = root().runtime;
    if flags & CL_MEM_USE_HOST_PTR != 0 {
        let home = lent_home(context, source.start);
        require!(
            !has_address || context.gpu().is_none() || matches!(home, Home::Everywhere(_)),
            CL_INVALID_OPERATION,
            "host_ptr {:#x} is no shared allocation, so it has no address on a GPU",
            source.start
        );
        // SAFETY: the application lends this memory for the object's life.
        return Ok(unsafe { Memory::adopt(runtime, home, source.start, size) });
    }
    let has_cpu = context.devices.iter().any(|device| device.properties().is_host());
    let home = match context.gpu().cloned() {
        Some(gpu) if has_address => Home::Everywhere(gpu),
        Some(device) if flags & CL_MEM_ALLOC_HOST_PTR != 0 => Home::Pinned { host: host().clone(), device },
        Some(gpu) if !has_cpu => Home::On(gpu),
        // Pages that are never touched cost nothing.
        Some(_) => Home::On(host().clone()),
        None => Home::On(context.devices[0].core().clone()),
    };
    let memory = Memory::allocate(runtime, home, size)?;
    if flags & CL_MEM_COPY_HOST_PTR != 0 {
        let owner = context.allocation_at(source.start).filter(|it| it.purpose == Purpose::Device);
        let owner = owner.as_ref().map(|it| &it.device).filter(|device| !device.properties().is_host());
        // SAFETY: the application's memory is valid for this call, in which the copy ends.
        let (from, to) = (unsafe { Side::at(source) }, Side::within(&memory, Place::packed(0, extent)));
        run_now(Command::copy(owner.unwrap_or(memory.home().0), from, to, extent)?)?;
    }
    Ok(memory)
}

/// An object on SVM or USM must be that very memory, on every device that reaches it.
fn lent_home(context: &Context, address: usize) -> Home {
    match context.allocation_at(address).filter(|allocation| !allocation.device.properties().is_host()) {
        Some(allocation) if allocation.purpose == Purpose::Device => Home::On(allocation.device.clone()),
        Some(allocation) => Home::Everywhere(allocation.device.clone()),
        None => Home::On(host().clone()),
    }
}
