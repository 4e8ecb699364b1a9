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
    pub is_shared: bool,
    /// Zero for memory that another process has made.
    counted_bytes: usize,
    memory: Box<dyn PhysicalMemory>,
}

struct Mapping {
    size: usize,
    memory: Arc<Physical>,
    protection: Protection,
}

struct Reservation {
    device: Arc<dyn Device>,
    size: usize,
    mappings: BTreeMap<usize, Mapping>,
    /// Its entries in the table of allocations.
    runs: Vec<(Range<usize>, Protection)>,
    range: Box<dyn AddressRange>,
}

fn reservations() -> Guard<'static, BTreeMap<usize, Reservation>> {
    static ALL: PerProcess<Mutex<BTreeMap<usize, Reservation>, { rank::OWNER }>> = PerProcess::new();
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
    pub fn new(context: &Arc<Context>, size: usize, is_shared: bool) -> Result<Self> {
        check_multiple("size", size)?;
        let device = &context.devices()[0];
        context.reserve(device, size)?;
        let memory = device.virtual_memory().and_then(|it| it.create(size, is_shared));
        let memory = memory.inspect_err(|_| context.unreserve(device, size))?;
        Ok(Self { id: new_id(), context: context.clone(), is_shared, counted_bytes: size, memory })
    }

    pub fn import(context: &Arc<Context>, descriptor: BorrowedFd) -> Result<Self> {
        let memory = context.devices()[0].virtual_memory()?.import(descriptor)?;
        Ok(Self { id: new_id(), context: context.clone(), is_shared: true, counted_bytes: 0, memory })
    }

    pub fn export(&self) -> Result<OwnedFd> {
        require!(self.is_shared, Cause::Value, "the memory was not created for other processes");
        self.memory.export()
    }
}

impl Drop for Physical {
    fn drop(&mut self) {
        if self.counted_bytes > 0 {
            self.context.unreserve(&self.context.devices()[0], self.counted_bytes);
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
    reservations().insert(
        address,
        Reservation { device: device.clone(), size, mappings: BTreeMap::new(), runs: Vec::new(), range },
    );
    Ok(address)
}

pub fn free(address: usize, size: usize) -> Result {
    let mut all = reservations();
    let found = all.get(&address).filter(|it| it.size == size);
    let found = found
        .ok_or_else(|| error!(Cause::Value, "no reservation has exactly {size} bytes at {address:#x}"))?;
    require!(found.mappings.is_empty(), Cause::Value, "the range still has mappings");
    all.remove(&address);
    Ok(())
}

/// Whether an address lies in a reserved range, mapped or not.
pub(crate) fn is_reserved(address: usize) -> bool {
    IS_USED.load(Relaxed) && within(address, 1, |_| Ok(())).is_ok()
}

fn within<T>(address: usize, size: usize, action: impl FnOnce(&mut Reservation) -> Result<T>) -> Result<T> {
    let mut all = reservations();
    let found = all.range_mut(..=address).next_back();
    let found = found.filter(|(start, it)| size <= it.size && address - **start <= it.size - size);
    action(
        found
            .ok_or_else(|| {
                error!(Cause::Value, "{size} bytes at {address:#x} do not lie in one reserved range")
            })?
            .1,
    )
}

pub fn map(address: usize, size: usize, memory: Arc<Physical>) -> Result {
    check_multiple("the address", address)?;
    check_multiple("size", size)?;
    within(address, size, |reservation| {
        let is_own = is_same(&reservation.device, &memory.context.devices()[0]);
        require!(is_own, Cause::PeerAccess, "the range was reserved in a context of another device");
        let last = reservation.mappings.range(..address + size).next_back();
        require!(
            last.is_none_or(|(start, it)| start + it.size <= address),
            Cause::Value,
            "a part of the range is mapped already"
        );
        reservation.range.map(address, size, &*memory.memory)?;
        reservation.mappings.insert(address, Mapping { size, memory, protection: Protection::None });
        Ok(())
    })
}

pub fn protect(address: usize, size: usize, device: &Arc<dyn Device>, protection: Protection) -> Result {
    within(address, size, |reservation| {
        if !is_same(&reservation.device, device) {
            require!(
                protection == Protection::None,
                Cause::PeerAccess,
                "kernels reach only their own device's memory"
            );
            return Ok(());
        }
        reservation.check_whole_mappings(address, size)?;
        reservation.range.protect(address, size, protection)?;
        reservation
            .mappings
            .range_mut(address..address + size)
            .for_each(|(_, it)| it.protection = protection);
        reservation.update_allocations();
        Ok(())
    })
}

/// No work may be using the range.
pub fn unmap(address: usize, size: usize) -> Result {
    within(address, size, |reservation| {
        reservation.check_whole_mappings(address, size)?;
        let removed: Vec<_> = reservation.mappings.extract_if(address..address + size, |_, _| true).collect();
        reservation.update_allocations();
        removed.iter().try_for_each(|(start, mapping)| reservation.range.unmap(*start, mapping.size))
    })
}

/// The memory that is mapped at an address, and its protection.
pub fn mapping_at(address: usize) -> Result<(Arc<Physical>, Protection)> {
    within(address, 1, |reservation| {
        let found = reservation
            .mappings
            .range(..=address)
            .next_back()
            .filter(|(start, it)| address - *start < it.size);
        let (_, mapping) = found.ok_or_else(|| error!(Cause::Value, "nothing is mapped at {address:#x}"))?;
        Ok((mapping.memory.clone(), mapping.protection))
    })
}

impl Reservation {
    fn check_whole_mappings(&self, address: usize, size: usize) -> Result {
        let end = self
            .mappings
            .range(address..address + size)
            .try_fold(address, |end, (&start, it)| (start == end).then_some(end + it.size));
        require!(
            size > 0 && end == Some(address + size),
            Cause::Value,
            "{size} bytes at {address:#x} are not whole mappings"
        );
        Ok(())
    }

    fn update_allocations(&mut self) {
        let mut runs: Vec<(Range<usize>, Protection)> = Vec::new();
        for (&start, mapping) in self.mappings.iter().filter(|it| it.1.protection != Protection::None) {
            match runs.last_mut() {
                Some((last, protection)) if last.end == start && *protection == mapping.protection => {
                    last.end += mapping.size
                }
                _ => runs.push((start..start + mapping.size, mapping.protection)),
            }
        }
        let allocations = &root().runtime.allocations;
        // A run that grows replaces its entry, so running work never finds it missing.
        for (run, protection) in runs.iter().filter(|it| !self.runs.contains(it)) {
            let owner = Owner {
                flags: if *protection == Protection::Read { READ_ONLY } else { 0 },
                ..Owner::default()
            };
            let request = Request { size: run.len(), alignment: 0, purpose: Purpose::Device, owner };
            allocations.adopt(&self.device, request, Box::new(BorrowedStorage(run.start)));
            allocations.note_written(run.clone());
        }
        for (old, _) in self.runs.iter().filter(|old| runs.iter().all(|new| new.0.start != old.0.start)) {
            allocations.remove(old.start);
        }
        self.runs = runs;
    }
}
