//! Contexts, which own allocations and know the queues that may be using them.

use std::sync::Arc;

use keel_core::error::Result;
use keel_core::require;
use keel_ffi::{Handles, In, Out};

use crate::device::{self, Device};
use crate::errors::{Code, check_enumeration};
use crate::reservations::Reservations;
use crate::structure::{self, Descriptor, structure};
use crate::{Handle, driver};

pub static CONTEXTS: Handles<Context> = Handles::new("context");

pub struct Context {
    pub devices: Vec<&'static Device>,
    pub core: Arc<keel_objects::context::Context>,
    pub reservations: Reservations,
}

impl Drop for Context {
    fn drop(&mut self) {
        self.reservations.free_when_idle(&self.core);
    }
}

structure!(ContextDescriptor = 0xD { flags: u32 });

/// Resolves a context and one of its devices, which are the first two arguments of most calls that create an
/// object.
pub fn with_device(context: Handle, device: Handle) -> Result<(Arc<Context>, &'static Device)> {
    let context = CONTEXTS.get(context)?;
    let device = device::named(device)?;
    let is_member = context.devices.iter().any(|it| it.handle == device.handle);
    require!(
        is_member,
        Code::InvalidArgument,
        "the context was made without {}",
        device.core.properties().name
    );
    Ok((context, device))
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
    require!(
        count == 0 || !devices.is_null(),
        Code::InvalidSize,
        "numDevices is {count}, but phDevices is NULL"
    );
    // SAFETY: `phDevices` has `numDevices` elements.
    let handles = unsafe { devices.slice(count as usize, "phDevices") }?;
    handles.iter().map(|&it| device::named(it)).collect()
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
    let core =
        keel_objects::context::Context::new(devices.iter().map(|device| device.core.clone()).collect());
    let new = Context { devices, core: Arc::new(core), reservations: Reservations::default() };
    context.give("phContext", || Ok(CONTEXTS.add(Arc::new(new))))
}

/// The context's allocations are freed when its work has ended.
pub fn destroy(context: Handle) -> Result {
    CONTEXTS.remove(context).map(drop)
}

pub fn status(context: Handle) -> Result {
    CONTEXTS.get(context)?.devices.iter().try_for_each(|it| device::status(it.handle))
}

/// There is nothing to do, since a finished command's writes are visible everywhere already.
pub fn system_barrier(context: Handle, device: Handle) -> Result {
    with_device(context, device).map(drop)
}
