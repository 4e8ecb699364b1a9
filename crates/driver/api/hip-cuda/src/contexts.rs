//! Contexts, as the driver API shows them. The runtime uses the current one too.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use keel_core::error::{Cause, Result};
use keel_core::locks::lock;
use keel_core::{error, require};
use keel_ffi::Out;
use keel_sys::PerThread;

use crate::caller::{CURRENT, Caller, Current, check_flags, no_thread_storage};
use crate::device::Device;
use crate::memory::owner_of;
use crate::{registry, reset};

/// The contexts that were current before each push.
static BELOW: PerThread<RefCell<Vec<Option<Current>>>> = PerThread::new();

fn named(context: usize) -> Result<&'static Device> {
    Device::with_handle(context)
        .ok_or_else(|| error!(Cause::Context, "{context:#x} is no context, or one that was destroyed"))
}

/// The context of the allocation that an address points into, or zero.
pub fn owning(address: usize) -> usize {
    owner_of(address).map_or(0, Device::handle)
}

/// Runs `action` with another current context. Zero keeps the thread's own.
pub fn within<T>(context: usize, action: impl FnOnce() -> Result<T>) -> Result<T> {
    if context == 0 {
        return action();
    }
    let outer = CURRENT.replace(Some(Current::of(named(context)?)));
    let outcome = action();
    CURRENT.set(outer);
    outcome
}

/// Runs `action` in the current context if that is on this device, and otherwise in the device's primary one.
pub fn on_device<T>(caller: Caller, ordinal: i32, action: impl FnOnce() -> Result<T>) -> Result<T> {
    let first = caller.numbered(ordinal)?;
    within(
        if CURRENT.get().is_some_and(|it| it.position == first.position) { 0 } else { first.handle() },
        action,
    )
}

pub fn create(caller: Caller, context: Out<usize>, flags: u32, ordinal: i32) -> Result {
    check_flags(flags, 0xFF)?;
    context.required("context")?;
    let first = caller.numbered(ordinal)?;
    first.primary.device().ready()?;
    let device = first.new_context();
    device.hints.flags.store(flags, Relaxed);
    context.write(device.handle());
    push(caller, device.handle())
}

pub fn destroy(_: Caller, context: usize) -> Result {
    let device = named(context)?;
    require!(!device.is_first(), Cause::Context, "a primary context is released, and cannot be destroyed");
    reset::end_objects(device)?;
    registry::remove_modules_of(context);
    device.hints.cache_config.store(0, Relaxed);
    lock(&device.hints.limits).clear();
    device.retains.store(0, Relaxed);
    device.handle.store(0, Relaxed);
    if CURRENT.get().is_some_and(|it| it.created == Some(context)) {
        CURRENT.set(take_below());
    }
    Ok(())
}

/// Adds a user to the current context.
pub fn attach(caller: Caller, context: Out<usize>, flags: u32) -> Result {
    check_flags(flags, 0)?;
    let device = caller.device()?;
    context.required("context")?.write(device.handle());
    device.retains.fetch_add(1, Relaxed);
    Ok(())
}

/// The last user destroys a context that was created.
pub fn detach(caller: Caller, context: usize) -> Result {
    let has_others =
        named(context)?.retains.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1)).is_ok();
    if has_others { Ok(()) } else { destroy(caller, context) }
}

/// Waits for all work on a device, in any of its contexts.
pub fn wait_until_idle(device: &Arc<dyn keel_core::device::Device>) {
    let contexts = crate::device::all_contexts().into_iter().map(|it| &it.primary);
    contexts
        .filter(|it| keel_core::device::is_same(it.device(), device))
        .for_each(|it| it.context.wait_until_idle());
}

/// The ordinal of the device that has the context with this ID.
pub fn ordinal_of(caller: Caller, id: usize) -> i32 {
    Device::with_context(id).and_then(|device| caller.ordinal_of(device)).unwrap_or(0)
}

pub fn retain(caller: Caller, context: Out<usize>, ordinal: i32) -> Result {
    let device = caller.usable(caller.numbered(ordinal)?)?;
    context.required("context")?.write(device.handle());
    device.retains.fetch_add(1, Relaxed);
    Ok(())
}

/// The last release resets the context, unless the runtime has used it. That never releases it.
pub fn release(caller: Caller, ordinal: i32) -> Result {
    let device = caller.numbered(ordinal)?;
    let before = device.retains.fetch_update(Relaxed, Relaxed, |count| count.checked_sub(1));
    let before = before.map_err(|_| error!(Cause::Context, "the primary context has not been retained"))?;
    if before == 1 && !device.is_active.load(Relaxed) {
        reset::end_objects(device)?;
        registry::remove_modules_of(device.handle());
    }
    Ok(())
}

pub fn state(caller: Caller, ordinal: i32, flags: Out<u32>, is_active: Out<i32>) -> Result {
    let device = caller.numbered(ordinal)?;
    flags.give("flags", || Ok(device.hints.flags.load(Relaxed)))?;
    is_active
        .give("active", || Ok((device.is_active.load(Relaxed) || device.retains.load(Relaxed) > 0).into()))
}

pub fn set_flags(caller: Caller, ordinal: i32, flags: u32) -> Result {
    check_flags(flags, 0xFF)?;
    caller.numbered(ordinal)?.hints.flags.store(flags, Relaxed);
    Ok(())
}

pub fn current_flags(caller: Caller, flags: Out<u32>) -> Result {
    flags.give("flags", || Ok(caller.device()?.hints.flags.load(Relaxed)))
}

pub fn set_current_flags(caller: Caller, flags: u32) -> Result {
    check_flags(flags, 0xFF)?;
    caller.device()?.hints.flags.store(flags, Relaxed);
    Ok(())
}

/// Null stands for the current context.
pub fn id(caller: Caller, context: usize, id: Out<u64>) -> Result {
    id.give("the ID", || within(context, || Ok(caller.device()?.handle() as u64)))
}

pub fn api_version(caller: Caller, context: usize, version: Out<u32>) -> Result {
    // The API's last incompatible change came with CUDA 3.2.
    version.give("version", || within(context, || caller.device().map(|_| 3020)))
}

pub fn current(_: Caller, context: Out<usize>) -> Result {
    context.give("context", || Ok(CURRENT.get().map_or(0, Current::handle)))
}

pub fn current_device(caller: Caller, ordinal: Out<i32>) -> Result {
    ordinal.give("device", || caller.device().map(|_| caller.current_ordinal()))
}

/// A null context pops the current one.
pub fn set_current(_: Caller, context: usize) -> Result {
    CURRENT.set(if context == 0 { take_below() } else { Some(Current::of(named(context)?)) });
    Ok(())
}

fn take_below() -> Option<Current> {
    BELOW.with(|stack| stack.borrow_mut().pop()).flatten().flatten()
}

pub fn push(_: Caller, context: usize) -> Result {
    let pushed = Current::of(named(context)?);
    BELOW.with(|stack| stack.borrow_mut().push(CURRENT.replace(Some(pushed)))).ok_or_else(no_thread_storage)
}

pub fn pop(_: Caller, context: Out<usize>) -> Result {
    let current = CURRENT.get().ok_or_else(|| error!(Cause::Context, "the thread has no current context"))?;
    context.write(current.handle());
    CURRENT.set(take_below());
    Ok(())
}

/// Contexts on one device reach each other's memory without it.
pub fn enable_peer_access(caller: Caller, peer: usize, flags: u32) -> Result {
    check_flags(flags, 0)?;
    let is_same_device = named(peer)?.position == caller.device()?.position;
    require!(is_same_device, Cause::PeerAccess, "kernels reach only their own device's memory");
    Ok(())
}

pub fn disable_peer_access(caller: Caller, peer: usize) -> Result {
    enable_peer_access(caller, peer, 0)
}

/// Waits for the work of some contexts.
pub fn synchronise(caller: Caller, contexts: &[usize]) -> Result {
    contexts.iter().try_for_each(|&context| within(context, || caller.device()?.primary.synchronise()))
}

pub fn of_stream(caller: Caller, stream: usize, context: Out<usize>) -> Result {
    context.give("context", || Ok(caller.stream_and_device(stream)?.1.handle()))
}

/// No stream has a green context.
pub fn both_of_stream(caller: Caller, stream: usize, context: Out<usize>, green: Out<usize>) -> Result {
    context.write(caller.stream_and_device(stream)?.1.handle());
    green.write(0);
    Ok(())
}
