//! The rules for memory that the application has pointers to.

use std::sync::Arc;

use keel_core::device::{Device, Purpose};
use keel_core::error::{Cause, Error, Result};
use keel_core::memory::allocation::{Allocation, Owner};
use keel_core::schedule::event::Event;
use keel_core::{error, require};
use keel_platform::root;

pub const MAX_ALIGNMENT: usize = 1 << 30;

/// An allocation that the application asks for.
#[derive(Clone, Copy)]
pub struct Allocate<'a> {
    pub size: usize,
    /// A power of two, or zero.
    pub alignment: usize,
    pub purpose: Purpose,
    /// The device that the call names.
    pub device: Option<&'a Arc<dyn Device>>,
    /// The size may reach that of all memory, and pass the limit that the device reports for one allocation.
    pub may_exceed_limit: bool,
    /// The front end's own, for its queries.
    pub device_handle: usize,
    pub flags: u64,
}

impl<'a> Allocate<'a> {
    /// Memory that a discrete device of the context is to reach must come from such a device.
    pub(crate) fn source(&self, discrete: Option<&'a Arc<dyn Device>>) -> &'a Arc<dyn Device> {
        let named =
            self.device.filter(|it| self.purpose == Purpose::Device || it.properties().has_own_memory());
        named.or(discrete).unwrap_or(&root().cpu)
    }

    pub(crate) fn check(&self, source: &Arc<dyn Device>) -> Result {
        let Self { size, alignment, .. } = *self;
        let holder =
            if self.purpose == Purpose::Host { root().cpu.properties() } else { source.properties() };
        let limit = if self.may_exceed_limit { holder.memory_bytes } else { holder.max_allocation_bytes };
        require!(
            (1..=limit).contains(&(size as u64)),
            Cause::Size,
            "size is {size}, and must be from 1 to {limit}"
        );
        require!(
            alignment.count_ones() <= 1 && alignment <= MAX_ALIGNMENT,
            Cause::Alignment,
            "alignment is {alignment}, and must be 0 or a power of two up to {MAX_ALIGNMENT}"
        );
        Ok(())
    }
}

/// The allocation that `address` points into, whichever context it belongs to.
pub fn allocation_at(address: usize) -> Option<Arc<Allocation>> {
    root().runtime.allocations.find(address)
}

pub fn no_allocation_starts_at(address: usize) -> Error {
    let place = root().runtime.allocations.describe(address);
    error!(
        Cause::Value,
        "pointer {address:#x} is not the start of an allocation of this context: it lies {place}"
    )
}

/// Makes a host allocation of the application's own memory.
///
/// # Safety
/// The range must stay valid until it is unpinned.
pub unsafe fn pin(device: &Arc<dyn Device>, address: usize, size: usize, owner: Owner) -> Result {
    let end = address.checked_add(size).filter(|_| address != 0 && size > 0);
    let end =
        end.ok_or_else(|| error!(Cause::Value, "{size} bytes at {address:#x} are no range of memory"))?;
    let allocations = &root().runtime.allocations;
    require!(
        !allocations.overlap(address..end),
        Cause::AlreadyPinned,
        "{size} bytes at {address:#x} overlap an allocation"
    );
    // SAFETY: the caller's promise.
    unsafe { allocations.pin(device, address, size, owner) }
}

/// Waits for `users` first, since the application may free the memory as soon as this returns.
pub fn unpin(pinned: &Allocation, users: &[Arc<Event>]) {
    for event in users {
        event.wait();
    }
    root().runtime.allocations.remove(pinned.address);
}

/// A number of bytes, with the highest that it has been.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gauge {
    pub current: u64,
    pub high: u64,
}

impl Gauge {
    pub(crate) fn add(&mut self, bytes: usize) {
        self.current += bytes as u64;
        self.high = self.high.max(self.current);
    }
}
