//! Primary contexts, as the driver API shows them. The current context is the runtime's current device.

use std::cell::RefCell;
use std::sync::atomic::Ordering::Relaxed;

use keel_core::error;
use keel_core::error::{Cause, Result};
use keel_ffi::Out;
use keel_sys::PerThread;

use crate::caller::{CURRENT_DEVICE, Caller, check_flags, no_thread_storage};
use crate::device::{self, Device};
use crate::memory::owner_of;

/// The devices that were current before each push.
static BELOW: PerThread<RefCell<Vec<Option<usize>>>> = PerThread::new();

fn handle_of(device: &Device) -> usize {
    device.primary.context.id()
}

fn position_of(context: usize) -> Result<usize> {
    let found = device::all().iter().position(|device| handle_of(device) == context);
    found.ok_or_else(|| error!(Cause::Context, "{context:#x} is no context"))
}

/// The context of the allocation that an address points into, or zero.
pub fn owning(address: usize) -> usize {
    owner_of(address).map_or(0, handle_of)
}

pub fn retain(caller: Caller, context: Out<usize>, ordinal: i32) -> Result {
    let device = caller.usable(caller.numbered(ordinal)?)?;
    device.is_active.store(true, Relaxed);
    context.give("context", || Ok(handle_of(device)))
}

/// The runtime shares the context and never releases it, so it stays until it is reset.
pub fn release(caller: Caller, ordinal: i32) -> Result {
    caller.numbered(ordinal).map(drop)
}

pub fn state(caller: Caller, ordinal: i32, flags: Out<u32>, is_active: Out<i32>) -> Result {
    let device = caller.numbered(ordinal)?;
    flags.give("flags", || Ok(device.hints.flags.load(Relaxed)))?;
    is_active.give("active", || Ok(device.is_active.load(Relaxed).into()))
}

pub fn set_flags(caller: Caller, ordinal: i32, flags: u32) -> Result {
    check_flags(flags, 0xFF)?;
    caller.numbered(ordinal)?.hints.flags.store(flags, Relaxed);
    Ok(())
}

pub fn current(_: Caller, context: Out<usize>) -> Result {
    context.give("context", || {
        Ok(CURRENT_DEVICE.get().map_or(0, |position| handle_of(&device::all()[position])))
    })
}

pub fn current_device(caller: Caller, ordinal: Out<i32>) -> Result {
    ordinal.give("device", || caller.device().map(|_| caller.current_ordinal()))
}

/// A null context pops the current one.
pub fn set_current(_: Caller, context: usize) -> Result {
    CURRENT_DEVICE.set(if context == 0 { take_below() } else { Some(position_of(context)?) });
    Ok(())
}

fn take_below() -> Option<usize> {
    BELOW.with(|stack| stack.borrow_mut().pop()).flatten().flatten()
}

pub fn push(_: Caller, context: usize) -> Result {
    let position = position_of(context)?;
    BELOW
        .with(|stack| stack.borrow_mut().push(CURRENT_DEVICE.replace(Some(position))))
        .ok_or_else(no_thread_storage)
}

pub fn pop(_: Caller, context: Out<usize>) -> Result {
    let position =
        CURRENT_DEVICE.get().ok_or_else(|| error!(Cause::Context, "the thread has no current context"))?;
    context.write(handle_of(&device::all()[position]));
    CURRENT_DEVICE.set(take_below());
    Ok(())
}

pub fn of_stream(caller: Caller, stream: usize, context: Out<usize>) -> Result {
    context.give("context", || Ok(handle_of(caller.stream_and_device(stream)?.1)))
}

/// No stream has a green context.
pub fn both_of_stream(caller: Caller, stream: usize, context: Out<usize>, green: Out<usize>) -> Result {
    context.write(handle_of(caller.stream_and_device(stream)?.1));
    green.write(0);
    Ok(())
}
