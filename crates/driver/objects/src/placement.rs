//! Where the bytes of a new buffer or image lie at first.

use std::sync::Arc;

use keel_core::command::Side;
use keel_core::command::queue::run_now;
use keel_core::device::operation::{Extent, PitchedAddress};
use keel_core::device::{Device, Purpose};
use keel_core::error::{Cause, Result};
use keel_core::memory::{Home, Memory};
use keel_core::require;
use keel_platform::root;

use crate::context::Context;
use crate::transfer::{self, Span};

/// How the application will reach a buffer, beside commands.
#[derive(Clone, Copy)]
pub struct Use {
    /// Kernels reach it through its address, unseen by Keel. So it must have one backing for all devices.
    pub has_address: bool,
    /// The host will map it often.
    pub is_mapped_often: bool,
}

pub fn allocate(context: &Context, size: usize, usage: Use) -> Result<Arc<Memory>> {
    let host = root().cpu.clone();
    let has_host_device = context.devices().iter().any(|device| !device.properties().has_own_memory());
    let home = match context.discrete_device().cloned() {
        Some(device) if usage.has_address => Home::Everywhere(device),
        Some(device) if usage.is_mapped_often => Home::Pinned { host, device },
        Some(device) if !has_host_device => Home::On(device),
        // Pages that are never touched cost nothing.
        Some(_) => Home::On(host),
        None => Home::On(context.devices()[0].clone()),
    };
    Memory::allocate(root().runtime, home, size)
}

/// Copies a box into a new object, and packs it.
///
/// # Safety
/// The box must be valid during the call.
pub unsafe fn initialise(memory: &Arc<Memory>, source: PitchedAddress, extent: Extent) -> Result {
    // SAFETY: the caller's promise. The copy ends in this call.
    let from = unsafe { Span::unchecked(source) };
    let to = Span::from(Side::within(memory, PitchedAddress::packed(0, extent)));
    run_now(transfer::copy(memory.home().0, &from, &to, extent)?)
}

/// An object on the application's memory. If that is an allocation, it is that very memory on every device that
/// reaches it.
///
/// # Safety
/// The memory must be valid for the object's life.
pub unsafe fn adopt(context: &Context, address: usize, size: usize, usage: Use) -> Result<Arc<Memory>> {
    let home = match context.allocation_at(address).filter(|it| it.device.properties().has_own_memory()) {
        Some(allocation) if allocation.purpose == Purpose::Device => Home::On(allocation.device.clone()),
        Some(allocation) => Home::Everywhere(allocation.device.clone()),
        None => Home::On(root().cpu.clone()),
    };
    require!(
        !usage.has_address || context.discrete_device().is_none() || matches!(home, Home::Everywhere(_)),
        Cause::Unsupported,
        "host_ptr {address:#x} is no shared allocation, so it has no address on a GPU"
    );
    // SAFETY: the caller's promise.
    Ok(unsafe { Memory::adopt(root().runtime, home, address, size) })
}

/// The device that should copy an object's bytes to `target`. Bytes that are on the host need not go by way of `device`.
pub fn reader<'a>(device: &'a Arc<dyn Device>, memory: &Memory, target: &Span) -> &'a Arc<dyn Device> {
    let host = &root().cpu;
    let is_near = memory.last_writer() == Some(host.properties().space) && target.is_pageable();
    if is_near && device.properties().has_own_memory() { host } else { device }
}
