//! A context owns allocations, and knows the queues that may be using them.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use keel_core::command::backlog::Backlog;
use keel_core::command::queue::{Mode, Queue, QueueSet};
use keel_core::device::{Device, Purpose};
use keel_core::error::{Cause, Result};
use keel_core::ids::new_id;
use keel_core::locks::{Mutex, lock};
use keel_core::memory::allocation::{Allocation, Owner, Request};
use keel_core::require;
use keel_core::schedule::event::Event;
use keel_platform::root;

use crate::memory::{self, Allocate, Gauge};

pub const IN_ORDER: Mode = Mode { in_order: true, timed: false };

pub struct Context {
    id: usize,
    devices: Vec<Arc<dyn Device>>,
    /// Those that the legacy stream synchronises with.
    pub(crate) blocking_queues: Arc<QueueSet>,
    other_queues: Arc<QueueSet>,
    legacy_queue: OnceLock<Arc<Queue>>,
    backlog: Backlog,
    /// By space, the device memory that the application and its pools hold.
    device_bytes: Mutex<BTreeMap<u32, u64>>,
    /// What graphs have allocated and nothing has freed.
    pub graph_memory: Mutex<Gauge>,
    has_allocated: AtomicBool,
}

/// In an owner's flags: a pool or a graph counts the allocation's memory. Front ends use only the lower half.
pub(crate) const COUNTED_ELSEWHERE: u64 = 1 << 62;

impl Context {
    pub fn new(devices: Vec<Arc<dyn Device>>) -> Self {
        Self {
            id: new_id(),
            devices,
            blocking_queues: Arc::default(),
            other_queues: Arc::default(),
            legacy_queue: OnceLock::new(),
            backlog: Backlog::default(),
            device_bytes: Mutex::default(),
            graph_memory: Mutex::default(),
            has_allocated: AtomicBool::new(false),
        }
    }

    pub fn id(&self) -> usize {
        self.id
    }

    pub fn devices(&self) -> &[Arc<dyn Device>] {
        &self.devices
    }

    /// The first device that has memory of its own. It must allocate whatever it shares with the others.
    pub fn discrete_device(&self) -> Option<&Arc<dyn Device>> {
        self.devices.iter().find(|device| device.properties().has_own_memory())
    }

    /// The context waits for its work even after it has been dropped.
    pub fn new_queue(&self, device: &Arc<dyn Device>, mode: Mode) -> Arc<Queue> {
        self.other_queues.new_queue(device, mode)
    }

    /// It is on the first device.
    pub(crate) fn legacy_queue(&self) -> &Arc<Queue> {
        self.legacy_queue.get_or_init(|| self.new_queue(&self.devices[0], IN_ORDER))
    }

    /// Events that cover all unfinished work, and all failures that have not been reported.
    pub fn outstanding(&self) -> Vec<Arc<Event>> {
        let mut events = Vec::new();
        self.blocking_queues.add_outstanding(&mut events);
        self.other_queues.add_outstanding(&mut events);
        events
    }

    /// Waits for all work so far. Its failures are left for other calls to report.
    pub fn wait_until_idle(&self) {
        for event in self.outstanding() {
            event.wait();
        }
    }

    /// Runs `release` now if no work is under way, and otherwise on another thread when the present work has ended.
    pub fn when_idle(&self, release: impl FnOnce() + Send + 'static) {
        let mut queues = self.other_queues.active();
        queues.extend(self.blocking_queues.active());
        self.backlog.when_done(&queues, &root().runtime.callbacks, release);
    }

    /// Returns the address.
    pub fn allocate(&self, wanted: Allocate) -> Result<usize> {
        let source = wanted.source(self.discrete_device());
        wanted.check(source)?;
        let Allocate { size, alignment, purpose, .. } = wanted;
        let counted_bytes = if purpose == Purpose::Device { size } else { 0 };
        self.reserve(source, counted_bytes)?;
        let request =
            Request { size, alignment, purpose, owner: self.owner(wanted.device_handle, wanted.flags) };
        root()
            .runtime
            .allocations
            .allocate(source, request)
            .inspect_err(|_| self.unreserve(source, counted_bytes))
    }

    /// What a new allocation of this context is to be marked with.
    pub fn owner(&self, device_handle: usize, flags: u64) -> Owner {
        self.has_allocated.store(true, Relaxed);
        Owner { context: self.id, device: device_handle, flags }
    }

    /// Fails if the device is full. An operating system would promise more memory than it has.
    pub(crate) fn reserve(&self, device: &Arc<dyn Device>, size: usize) -> Result {
        let properties = device.properties();
        let mut device_bytes = lock(&self.device_bytes);
        let held = device_bytes.entry(properties.space.0).or_default();
        let total = properties.memory_bytes;
        require!(
            size as u64 <= total.saturating_sub(*held),
            Cause::Memory,
            "there is no room for {size} bytes: {held} of the device's {total} are allocated"
        );
        *held += size as u64;
        Ok(())
    }

    /// Counts memory that the device has already given, even if that passes its size.
    pub(crate) fn count(&self, device: &Arc<dyn Device>, size: usize) {
        *lock(&self.device_bytes).entry(device.properties().space.0).or_default() += size as u64;
    }

    pub(crate) fn unreserve(&self, device: &Arc<dyn Device>, size: usize) {
        *lock(&self.device_bytes).entry(device.properties().space.0).or_default() -= size as u64;
    }

    /// The device memory that can still be allocated.
    pub fn free_bytes(&self, device: &Arc<dyn Device>) -> Result<u64> {
        free_bytes_beside([self], device)
    }

    /// The allocation of this context that `address` points into.
    pub fn allocation_at(&self, address: usize) -> Option<Arc<Allocation>> {
        memory::allocation_at(address).filter(|allocation| allocation.owner.context == self.id)
    }

    /// Fails unless the application may free this address.
    pub fn allocation_starting_at(&self, address: usize) -> Result<Arc<Allocation>> {
        let found = self.allocation_at(address).filter(|it| it.address == address && !it.is_pinned);
        found.ok_or_else(|| memory::no_allocation_starts_at(address))
    }

    /// Ends an allocation. Its memory is not reused before the work that might touch it has ended.
    pub fn free(&self, address: usize) -> Result {
        let allocation = self.take(address)?;
        self.when_idle(move || drop(allocation));
        Ok(())
    }

    /// Ends an allocation. Its memory stays until the result is dropped.
    pub(crate) fn take(&self, address: usize) -> Result<Arc<Allocation>> {
        self.allocation_starting_at(address)?;
        let removed = root().runtime.allocations.remove(address);
        let allocation = removed.ok_or_else(|| memory::no_allocation_starts_at(address))?;
        self.uncount(&allocation);
        Ok(allocation)
    }

    /// The same for all of its allocations.
    pub(crate) fn take_all(&self) -> Vec<Arc<Allocation>> {
        let allocations = root().runtime.allocations.remove_all(self.id);
        for allocation in &allocations {
            self.uncount(allocation);
        }
        allocations
    }

    fn uncount(&self, allocation: &Allocation) {
        if allocation.purpose == Purpose::Device && allocation.owner.flags & COUNTED_ELSEWHERE == 0 {
            self.unreserve(&allocation.device, allocation.size);
        }
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        if self.has_allocated.load(Relaxed) {
            let id = self.id;
            self.when_idle(move || drop(root().runtime.allocations.remove_all(id)));
        }
    }
}

/// The device memory that none of these contexts holds, nor any other process where the device can tell.
pub fn free_bytes_beside<'a>(
    contexts: impl IntoIterator<Item = &'a Context>,
    device: &Arc<dyn Device>,
) -> Result<u64> {
    let properties = device.properties();
    let held_by = |context: &Context| lock(&context.device_bytes).get(&properties.space.0).copied();
    let held = contexts.into_iter().filter_map(held_by).sum();
    Ok(device.free_bytes()?.unwrap_or(u64::MAX).min(properties.memory_bytes.saturating_sub(held)))
}

/// Waits for all the events, and fails with the first failure that has not been reported before.
pub fn wait_for(events: &[Arc<Event>]) -> Result {
    for event in events {
        event.wait();
    }
    let mut outcome = Ok(());
    // Each failure counts as reported, although only the first is named.
    for report in events.iter().filter_map(|event| event.report()) {
        if report.is_first_report && outcome.is_ok() {
            outcome = Err(report.error);
        }
    }
    outcome
}

/// The same, but it fails with [`Cause::NotReady`] in place of waiting.
pub fn query(events: &[Arc<Event>]) -> Result {
    for event in events {
        event.flush();
    }
    if events.iter().all(|event| event.is_finished()) {
        wait_for(events)
    } else {
        Err(keel_core::error::Error::NOT_READY)
    }
}
