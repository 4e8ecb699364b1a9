//! Copies and fills: whether they stay inside their allocations, and which device does them.

use std::sync::Arc;

use keel_core::command::queue::run_now;
use keel_core::command::{Command, Side};
use keel_core::device::operation::{Extent, PitchedAddress};
use keel_core::device::{Device, is_same};
use keel_core::error::{Cause, Result};
use keel_core::memory::allocation::Allocation;
use keel_core::{error, require};
use keel_platform::root;

use crate::memory::allocation_at;
use crate::virtual_memory::{READ_ONLY, is_reserved};

/// The bytes that one side of a transfer touches.
#[derive(Clone)]
pub struct Span<'a> {
    side: Side<'a>,
    allocation: Option<Arc<Allocation>>,
}

impl<'a> From<Side<'a>> for Span<'a> {
    fn from(side: Side<'a>) -> Self {
        Self { side, allocation: side.address().and_then(allocation_at) }
    }
}

impl Span<'static> {
    /// Fails if the box starts in an allocation and does not end there. `None` is a place that has overflowed.
    ///
    /// # Safety
    /// The box must be valid whenever a command made from it runs.
    pub unsafe fn at(place: Option<PitchedAddress>, extent: Extent, name: &str) -> Result<Self> {
        let overflows = || error!(Cause::Value, "{name} overflows with {extent:?} bytes");
        let place = place.ok_or_else(overflows)?;
        let end = place.end(extent).filter(|&end| end <= isize::MAX as usize).ok_or_else(overflows)?;
        // SAFETY: the caller's promise.
        let span = unsafe { Self::unchecked(place) };
        if let Some(allocation) = &span.allocation {
            let reach = end - allocation.address;
            let size = allocation.size;
            require!(
                reach <= size,
                Cause::Value,
                "{name} ends at byte {reach} of an allocation that has {size}"
            );
        } else {
            require!(
                !is_reserved(place.start),
                Cause::Value,
                "{name} lies in a reserved range, and is not mapped for access"
            );
        }
        Ok(span)
    }

    /// # Safety
    /// As for [`Span::at`].
    pub unsafe fn linear(address: usize, size: usize, name: &str) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe { Self::at(Some(PitchedAddress::linear(address)), [size, 1, 1], name) }
    }

    /// For the host's side of a transfer, which may run through several allocations.
    ///
    /// # Safety
    /// As for [`Span::at`].
    pub unsafe fn unchecked(place: PitchedAddress) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Side::at(place) }.into()
    }
}

impl Span<'_> {
    /// Whether it is the process's ordinary memory, which Keel knows nothing of.
    pub fn is_pageable(&self) -> bool {
        self.allocation.is_none() && self.side.address().is_some()
    }

    /// The ID of the context whose device memory it lies in.
    pub fn context(&self) -> Option<usize> {
        self.allocation
            .as_ref()
            .filter(|allocation| allocation.is_private())
            .map(|allocation| allocation.owner.context)
    }

    /// Whether a copy between the two would read a byte that it writes.
    pub fn overlaps(&self, other: &Span, extent: Extent) -> bool {
        self.side.overlaps(other.side, extent)
    }

    fn check_writable(&self) -> Result {
        let is_read_only = self
            .allocation
            .as_ref()
            .is_some_and(|it| it.owner.context == 0 && it.owner.flags & READ_ONLY != 0);
        require!(!is_read_only, Cause::Value, "the destination is mapped only for reading");
        Ok(())
    }

    /// The device that alone reaches it.
    fn owner(&self) -> Option<&Arc<dyn Device>> {
        self.allocation
            .as_ref()
            .filter(|allocation| allocation.is_private())
            .map(|allocation| &allocation.device)
    }
}

/// The queue's own device, unless it reaches neither side that only one device reaches.
fn executor<'a>(
    device: &'a Arc<dyn Device>,
    owners: [Option<&'a Arc<dyn Device>>; 2],
) -> &'a Arc<dyn Device> {
    let mut owners = owners.into_iter().flatten();
    if owners.clone().any(|owner| is_same(owner, device)) { device } else { owners.next().unwrap_or(device) }
}

/// `device` is that of the queue.
pub fn copy(device: &Arc<dyn Device>, from: &Span, to: &Span, extent: Extent) -> Result<Command> {
    to.check_writable()?;
    Command::copy(executor(device, [to.owner(), from.owner()]), from.side, to.side, extent)
}

pub fn fill(device: &Arc<dyn Device>, to: &Span, extent: Extent, pattern: Box<[u8]>) -> Result<Command> {
    to.check_writable()?;
    Command::fill(executor(device, [to.owner(), None]), to.side, extent, pattern)
}

/// Moves the pages of a shared allocation ahead of their use. For other memory it does nothing.
pub fn prefetch(device: &Arc<dyn Device>, address: usize, size: usize, to_host: bool) -> Result<Command> {
    let end =
        address.checked_add(size).ok_or_else(|| error!(Cause::Size, "size is {size}, which overflows"))?;
    Ok(Command::prefetch(device, allocation_at(address).as_deref(), address..end, to_host))
}

/// Copies between memory of any kinds, outside every queue.
///
/// # Safety
/// Both ranges must be valid during the call.
pub unsafe fn copy_now(from: usize, to: usize, size: usize) -> Result {
    // SAFETY: the caller's promise. The copy ends in this call.
    let (from, to) =
        unsafe { (Span::linear(from, size, "the source")?, Span::linear(to, size, "the destination")?) };
    run_now(copy(&root().cpu, &from, &to, [size, 1, 1])?)
}
