//! Contexts, which own allocations and know the queues that may be using them.

use std::sync::Arc;

use keel_core::command::backlog::Backlog;
use keel_core::command::queue::{Mode, Queue};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::schedule::event::Event;
use keel_ffi::{Handles, In, Out};
use keel_platform::root;

use crate::device::{self, Device};
use crate::refusal::{Result, check_enumeration, require};
use crate::structure::{self, Descriptor, structure};
use crate::{Handle, driver};

pub static CONTEXTS: Handles<Context> = Handles::new("context");

pub struct Context {
    pub handle: Handle,
    pub devices: Vec<&'static Device>,
    /// With those that were destroyed before their work had ended.
    queues: Mutex<Vec<Arc<Queue>>, { rank::OWNER }>,
    backlog: Backlog,
}

structure!(ContextDescriptor = 0xD { flags: u32 });

/// The first two arguments of most calls that make an object.
pub fn with_device(context: Handle, device: Handle) -> Result<(Arc<Context>, &'static Device)> {
    let (context, device) = (CONTEXTS.get(context)?, device::named(device)?);
    let is_member = context.devices.iter().any(|it| it.handle == device.handle);
    require!(is_member, InvalidArgument, "the context was made without {}", device.core.properties().name);
    Ok((context, device))
}

impl Context {
    /// Running a list's commands in order is always allowed.
    pub fn new_queue(&self, device: &Device) -> Result<Arc<Queue>> {
        device.core.ready()?;
        let mut queues = lock(&self.queues);
        queues.retain(|queue| {
            Arc::strong_count(queue) > 1 || queue.outstanding().iter().any(|it| !it.is_finished())
        });
        Ok(queues.push_mut(Arc::new(Queue::new(&device.core, Mode { in_order: true, timed: false }))).clone())
    }

    pub fn unfinished(&self) -> Vec<Arc<Event>> {
        lock(&self.queues)
            .iter()
            .flat_map(|queue| queue.outstanding())
            .filter(|it| !it.is_finished())
            .collect()
    }

    /// Runs `release` now if no work is under way, and otherwise when that has ended.
    pub fn when_idle(&self, release: impl FnOnce() + Send + 'static) {
        let queues = lock(&self.queues).clone();
        self.backlog.when_done(&queues, &root().runtime.callbacks, release);
    }
}

pub fn create(driver: Handle, descriptor: Descriptor<ContextDescriptor>, context: Out<Handle>) -> Result {
    create_on(driver, descriptor, Vec::new(), context)
}

pub fn create_with_devices(
    driver: Handle,
    descriptor: Descriptor<ContextDescriptor>,
    count: u32,
    devices: In<Handle>,
    context: Out<Handle>,
) -> Result {
    create_on(driver, descriptor, listed_devices(count, devices)?, context)
}

pub fn listed_devices(count: u32, devices: In<Handle>) -> Result<Vec<&'static Device>> {
    require!(count == 0 || !devices.is_null(), InvalidSize, "numDevices is {count}, but phDevices is NULL");
    devices.slice(count as usize, "phDevices")?.iter().map(|&it| device::named(it)).collect()
}

fn create_on(
    driver: Handle,
    descriptor: Descriptor<ContextDescriptor>,
    listed: Vec<&'static Device>,
    context: Out<Handle>,
) -> Result {
    driver::check(driver)?;
    check_enumeration(structure::read(descriptor, "desc")?.flags, 0x1, "flags")?;
    let devices = if listed.is_empty() { device::all().iter().collect() } else { listed };
    let new =
        |handle| Arc::new(Context { handle, devices, queues: Mutex::default(), backlog: Backlog::default() });
    context.give("phContext", || Ok(CONTEXTS.add_with(new)))
}

pub fn destroy(context: Handle) -> Result {
    CONTEXTS.remove(context)?.when_idle(move || drop(root().runtime.allocations.remove_all(context)));
    Ok(())
}

pub fn status(context: Handle) -> Result {
    CONTEXTS.get(context)?.devices.iter().try_for_each(|it| device::status(it.handle))
}

/// What a finished command wrote is visible everywhere already.
pub fn system_barrier(context: Handle, device: Handle) -> Result {
    with_device(context, device).map(drop)
}
