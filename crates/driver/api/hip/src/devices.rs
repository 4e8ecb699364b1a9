//! The devices: the GPUs if there are any, or else the CPU. Each thread has a current one.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock, Weak};

use keel_core::command::queue::{Mode, Queue};
use keel_core::device;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory::allocation::{Allocation, Owner};
use keel_core::program::Program;
use keel_core::schedule::event::Event;
use keel_ffi::Out;
use keel_platform::{PerProcess, root};
use keel_sys::races;

use crate::refusal::{Result, refusal, require};

pub struct Device {
    pub ordinal: usize,
    pub core: Arc<dyn device::Device>,
    pub null_queue: Arc<Queue>,
    /// With whether each keeps in step with the null stream.
    queues: Mutex<Vec<(Weak<Queue>, bool)>>,
    /// Unfinished work of streams that were destroyed.
    orphans: Mutex<Vec<Arc<Event>>, { rank::OWNER }>,
    /// Destructors that run after a reset still free these.
    pub freed_by_reset: Mutex<BTreeSet<usize>>,
    /// By their images' handles.
    pub programs: Mutex<BTreeMap<usize, Arc<Loading>>, { rank::OWNER }>,
}

type Loading = OnceLock<Result<Arc<Program>>>;

const IN_ORDER: Mode = Mode { in_order: true, timed: false };

thread_local! {
    static CURRENT: Cell<usize> = const { Cell::new(0) };
}

pub fn all() -> &'static [Device] {
    static DEVICES: PerProcess<Vec<Device>> = PerProcess::new();
    DEVICES.get(|| {
        let cpu = Some(&root().cpu).filter(|_| root().gpus().is_empty() && root().offers_cpu());
        let device = |(ordinal, core): (usize, &Arc<dyn device::Device>)| {
            let (queues, orphans, freed_by_reset, programs) = Default::default();
            Device {
                ordinal,
                core: core.clone(),
                null_queue: Arc::new(Queue::new(core, IN_ORDER)),
                queues,
                orphans,
                freed_by_reset,
                programs,
            }
        };
        root().gpus().iter().chain(cpu).enumerate().map(device).collect()
    })
}

pub fn numbered(ordinal: i32) -> Result<&'static Device> {
    require!(!all().is_empty(), NoDevice, "KEEL_DEVICES asks for a GPU, and there is none");
    let found = usize::try_from(ordinal).ok().and_then(|index| all().get(index));
    found.ok_or_else(|| refusal!(InvalidDevice, "device is {ordinal}, but there are {}", all().len()))
}

pub fn current() -> Result<&'static Device> {
    let device = numbered(CURRENT.get() as i32)?;
    device.core.ready()?;
    Ok(device)
}

impl Device {
    /// No context of another API has this address.
    pub fn owner(&self) -> Owner {
        Owner { context: std::ptr::from_ref(self).addr(), device: self.ordinal, flags: 0 }
    }

    /// The device whose call made an allocation.
    pub fn of(allocation: &Allocation) -> Option<&'static Self> {
        all().iter().find(|device| device.owner().context == allocation.owner.context)
    }

    pub fn new_queue(&self, is_blocking: bool) -> Arc<Queue> {
        let (queue, mut queues) = (Arc::new(Queue::new(&self.core, IN_ORDER)), lock(&self.queues));
        queues.retain(|(queue, _)| queue.strong_count() > 0);
        queues.push((Arc::downgrade(&queue), is_blocking));
        queue
    }

    pub fn adopt(&self, events: impl IntoIterator<Item = Arc<Event>>) {
        let mut orphans = lock(&self.orphans);
        orphans.retain(|event| !event.is_finished());
        // For race detectors: a thread that waits for the device will not see the events that are gone.
        races::release(&self.orphans);
        orphans.extend(events);
    }

    /// Events that cover the work of all streams but the null stream, or only of those that keep in step with it.
    pub fn outstanding(&self, only_blocking: bool) -> Vec<Arc<Event>> {
        let queues: Vec<_> = lock(&self.queues)
            .iter()
            .filter(|it| it.1 || !only_blocking)
            .filter_map(|it| it.0.upgrade())
            .collect();
        let orphans: Vec<_> =
            lock(&self.orphans).iter().filter(|event| !event.is_finished()).cloned().collect();
        races::acquire(&self.orphans);
        queues.iter().flat_map(|queue| queue.outstanding()).chain(orphans).collect()
    }

    pub fn synchronise(&self) -> Result {
        let mut events = self.outstanding(false);
        events.extend(self.null_queue.outstanding());
        wait_for(&events)
    }
}

/// Waits for all the events, and fails with the first failure that nobody has heard of.
pub fn wait_for(events: &[Arc<Event>]) -> Result {
    events.iter().for_each(|event| event.wait());
    let news: Vec<_> =
        events.iter().filter_map(|event| event.report()).filter(|report| report.is_news).collect();
    news.into_iter().next().map_or(Ok(()), |report| Err(report.error.into()))
}

pub fn count(count: Out<i32>) -> Result {
    count.required("count")?.write(all().len() as i32);
    numbered(0).map(drop)
}

pub fn get(device: Out<i32>) -> Result {
    device.give("device", || Ok(numbered(CURRENT.get() as i32)?.ordinal as i32))
}

pub fn set(ordinal: i32) -> Result {
    CURRENT.set(numbered(ordinal)?.ordinal);
    Ok(())
}

pub fn synchronise() -> Result {
    current()?.synchronise()
}

/// Frees the device's memory, and gives its variables their first values again.
pub fn reset() -> Result {
    let device = current()?;
    _ = device.synchronise();
    lock(&device.programs).clear();
    let freed = root().runtime.allocations.remove_all(device.owner().context);
    keel_base::ledger::count("allocation", -(freed.len() as i64));
    *lock(&device.freed_by_reset) = freed.into_iter().collect();
    Ok(())
}
