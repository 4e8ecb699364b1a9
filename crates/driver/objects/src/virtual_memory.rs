//! Reserved ranges of addresses, and the physical memory that is mapped into them.
//!
//! Each run of neighbouring mappings that the device can access is one entry in the table of allocations. Copies and
//! checks then treat it like any other memory.

use std::collections::BTreeMap;
use std::ops::Range;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use keel_core::device::virtual_memory::{AddressRange, GRANULARITY, PhysicalMemory, Protection};
use keel_core::device::{BorrowedStorage, Device, Purpose, is_same};
use keel_core::error::{Cause, Result};
use keel_core::ids::new_id;
use keel_core::locks::{Guard, Mutex, lock, rank};
use keel_core::memory::allocation::{Owner, Request};
use keel_core::{error, require};
use keel_platform::{PerProcess, root};

use crate::context::Context;

/// In an owner's flags: the allocation cannot be written.
pub(crate) const READ_ONLY: u64 = 1 << 61;

/// Spares most copies a look at the reservations.
static IS_USED: AtomicBool = AtomicBool::new(false);

pub struct Physical {
    pub id: usize,
    pub context: Arc<Context>,
    pub device: Arc<dyn Device>,
    pub is_shared: bool,
    /// Zero for memory that another process has made.
    counted_bytes: usize,
    memory: Box<dyn PhysicalMemory>,
}

#[derive(Clone)]
struct Mapping {
    size: usize,
    memory: Arc<Physical>,
    protection: Protection,
}

struct Reservation {
    device: Arc<dyn Device>,
    size: usize,
    range: Box<dyn AddressRange>,
}

/// An entry in the table of allocations.
struct Run {
    end: usize,
    protection: Protection,
    device: Arc<dyn Device>,
}

/// Each map is by the first address. A mapping lies in one reservation, and a run may span several.
#[derive(Default)]
struct AddressSpace {
    reservations: BTreeMap<usize, Reservation>,
    mappings: BTreeMap<usize, Mapping>,
    runs: BTreeMap<usize, Run>,
}

fn address_space() -> Guard<'static, AddressSpace> {
    static ALL: PerProcess<Mutex<AddressSpace, { rank::OWNER }>> = PerProcess::new();
    lock(ALL.get(Mutex::default))
}

fn check_multiple(name: &str, number: usize) -> Result {
    let is_valid = number > 0 && number.is_multiple_of(GRANULARITY) && number <= isize::MAX as usize;
    require!(
        is_valid,
        Cause::Value,
        "{name} is {number:#x}, and must be a multiple of the granularity, {GRANULARITY:#x}"
    );
    Ok(())
}

impl Physical {
    pub fn new(
        context: &Arc<Context>,
        device: &Arc<dyn Device>,
        size: usize,
        is_shared: bool,
    ) -> Result<Self> {
        check_multiple("size", size)?;
        context.reserve(device, size)?;
        let memory = device.virtual_memory().and_then(|it| it.create(size, is_shared));
        let memory = memory.inspect_err(|_| context.unreserve(device, size))?;
        Ok(Self {
            id: new_id(),
            context: context.clone(),
            device: device.clone(),
            is_shared,
            counted_bytes: size,
            memory,
        })
    }

    pub fn import(context: &Arc<Context>, descriptor: BorrowedFd) -> Result<Self> {
        let device = context.devices()[0].clone();
        let memory = device.virtual_memory()?.import(descriptor)?;
        Ok(Self { id: new_id(), context: context.clone(), device, is_shared: true, counted_bytes: 0, memory })
    }

    pub fn export(&self) -> Result<OwnedFd> {
        require!(self.is_shared, Cause::Value, "the memory was not created for other processes");
        self.memory.export()
    }
}

impl Drop for Physical {
    fn drop(&mut self) {
        if self.counted_bytes > 0 {
            self.context.unreserve(&self.device, self.counted_bytes);
        }
    }
}

pub fn reserve(device: &Arc<dyn Device>, size: usize, alignment: usize, hint: usize) -> Result<usize> {
    check_multiple("size", size)?;
    require!(
        alignment.count_ones() <= 1,
        Cause::Alignment,
        "alignment is {alignment}, and must be 0 or a power of two"
    );
    let range = device.virtual_memory()?.reserve(size, alignment.max(GRANULARITY), hint)?;
    let address = range.address();
    IS_USED.store(true, Relaxed);
    address_space().reservations.insert(address, Reservation { device: device.clone(), size, range });
    Ok(address)
}

pub fn free(address: usize, size: usize) -> Result {
    let mut all = address_space();
    let is_known = all.reservations.get(&address).is_some_and(|it| it.size == size);
    require!(is_known, Cause::Value, "no reservation has exactly {size} bytes at {address:#x}");
    require!(
        all.mappings.range(address..address + size).next().is_none(),
        Cause::Value,
        "the range still has mappings"
    );
    all.reservations.remove(&address);
    Ok(())
}

/// Frees a reservation with all its mappings. No work may be using them.
pub fn unmap_and_free(address: usize, size: usize) -> Result {
    let mapped: Vec<_> = address_space()
        .mappings
        .range(address..address + size)
        .map(|(&start, it)| (start, it.size))
        .collect();
    mapped.into_iter().try_for_each(|(start, size)| unmap(start, size))?;
    free(address, size)
}

/// Whether an address lies in a reserved range, mapped or not.
pub(crate) fn is_reserved(address: usize) -> bool {
    IS_USED.load(Relaxed) && address_space().reservation(address, 1).is_ok()
}

pub fn map(address: usize, size: usize, memory: Arc<Physical>, offset: usize) -> Result {
    check_multiple("the address", address)?;
    check_multiple("size", size)?;
    let mut all = address_space();
    let reservation = all.reservation(address, size)?;
    let is_own = is_same(&reservation.device, &memory.device);
    require!(is_own, Cause::PeerAccess, "the range was reserved in a context of another device");
    require!(
        offset == 0 || reservation.range.maps_parts(),
        Cause::Unsupported,
        "offset is {offset}, and this device maps memory only from its start"
    );
    let last = all.mappings.range(..address + size).next_back();
    require!(
        last.is_none_or(|(start, it)| start + it.size <= address),
        Cause::Value,
        "a part of the range is mapped already"
    );
    reservation.range.map(address, size, &*memory.memory, offset)?;
    all.mappings.insert(address, Mapping { size, memory, protection: Protection::None });
    Ok(())
}

/// Divides the mappings at both ends of a range of whole pages, if their device can treat the parts separately.
pub fn split_mappings(address: usize, size: usize) {
    let mut all = address_space();
    for cut in [address, address + size] {
        let can_split = all.reservation(cut, 1).is_ok_and(|it| it.range.maps_parts());
        if let Some((&start, first)) = all.mappings.range_mut(..cut).next_back()
            && can_split
            && start + first.size > cut
        {
            let second = Mapping { size: start + first.size - cut, ..first.clone() };
            first.size = cut - start;
            all.mappings.insert(cut, second);
        }
    }
}

/// The protection at the start of a range, and how many of the range's bytes have it before it changes.
pub fn leading_protection(address: usize, size: usize) -> (Protection, usize) {
    let all = address_space();
    let (protection, end) = match all.runs.range(..=address).next_back() {
        Some((_, run)) if run.end > address => (run.protection, run.end),
        _ => (Protection::None, all.runs.range(address..).next().map_or(usize::MAX, |(&start, _)| start)),
    };
    (protection, size.min(end - address))
}

pub fn protect(address: usize, size: usize, device: &Arc<dyn Device>, protection: Protection) -> Result {
    let mut all = address_space();
    let range = all.whole_mappings(address, size)?;
    let parts: Vec<_> = all.mappings.range(range.clone()).map(|(&start, it)| (start, it.size)).collect();
    let outcome = parts.into_iter().try_for_each(|(start, size)| {
        let reservation = all.reservation(start, size)?;
        if !is_same(&reservation.device, device) {
            require!(
                protection == Protection::None,
                Cause::PeerAccess,
                "kernels reach only their own device's memory"
            );
            return Ok(());
        }
        reservation.range.protect(start, size, protection)?;
        all.mappings.entry(start).and_modify(|it| it.protection = protection);
        Ok(())
    });
    all.update_runs(range);
    outcome
}

/// No work may be using the range.
pub fn unmap(address: usize, size: usize) -> Result {
    let mut all = address_space();
    let range = all.whole_mappings(address, size)?;
    let removed: Vec<_> = all.mappings.extract_if(range.clone(), |_, _| true).collect();
    all.update_runs(range);
    removed.iter().try_for_each(|(start, it)| all.reservation(*start, it.size)?.range.unmap(*start, it.size))
}

/// The memory that is mapped at an address, and its protection.
pub fn mapping_at(address: usize) -> Result<(Arc<Physical>, Protection)> {
    let all = address_space();
    let found = all.mappings.range(..=address).next_back().filter(|(start, it)| address - *start < it.size);
    let (_, mapping) = found.ok_or_else(|| error!(Cause::Value, "nothing is mapped at {address:#x}"))?;
    Ok((mapping.memory.clone(), mapping.protection))
}

impl AddressSpace {
    fn reservation(&self, address: usize, size: usize) -> Result<&Reservation> {
        let found = self.reservations.range(..=address).next_back();
        let found = found.filter(|(start, it)| size <= it.size && address - **start <= it.size - size);
        found.map(|(_, it)| it).ok_or_else(|| {
            error!(Cause::Value, "{size} bytes at {address:#x} do not lie in one reserved range")
        })
    }

    fn whole_mappings(&self, address: usize, size: usize) -> Result<Range<usize>> {
        let range = address..address.saturating_add(size);
        let end = self
            .mappings
            .range(range.clone())
            .try_fold(address, |end, (&start, it)| (start == end).then_some(end + it.size));
        require!(
            size > 0 && end == Some(range.end),
            Cause::Value,
            "{size} bytes at {address:#x} are not whole mappings"
        );
        Ok(range)
    }

    /// Makes the runs that touch this range agree with its mappings.
    fn update_runs(&mut self, changed: Range<usize>) {
        let touching = self.runs.range(..=changed.end).rev().take_while(|(_, run)| run.end >= changed.start);
        let old: Vec<usize> = touching.map(|(&start, _)| start).collect();
        let mut pieces = Vec::new();
        for (start, run) in old.iter().filter_map(|start| self.runs.remove_entry(start)) {
            pieces.push((start, Run { end: changed.start, device: run.device.clone(), ..run }));
            pieces.push((changed.end, run));
        }
        for (&start, Mapping { size, memory, protection }) in self.mappings.range(changed) {
            let device = memory.device.clone();
            pieces.push((start, Run { end: start + size, protection: *protection, device }));
        }
        pieces.retain(|(start, run)| *start < run.end && run.protection != Protection::None);
        pieces.sort_by_key(|it| it.0);
        pieces.dedup_by(|(start, next), (_, last)| {
            let continues = last.end == *start
                && last.protection == next.protection
                && is_same(&last.device, &next.device);
            if continues {
                last.end = next.end;
            }
            continues
        });
        let allocations = &root().runtime.allocations;
        // A run that grows replaces its entry, so running work never finds it missing.
        for (start, run) in pieces {
            let flags = if run.protection == Protection::Read { READ_ONLY } else { 0 };
            let owner = Owner { flags, ..Owner::default() };
            let request = Request { size: run.end - start, alignment: 0, purpose: Purpose::Device, owner };
            allocations.adopt(&run.device, request, Box::new(BorrowedStorage(start)));
            allocations.note_written(start..run.end);
            self.runs.insert(start, run);
        }
        for start in old.into_iter().filter(|start| !self.runs.contains_key(start)) {
            allocations.remove(start);
        }
    }
}
