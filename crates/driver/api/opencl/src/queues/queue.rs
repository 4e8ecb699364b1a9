//! Command-queues.

use std::sync::Arc;

use keel_core::command::queue::{self, Mode};
use keel_core::device::{self};
use keel_core::error::Result;
use keel_core::{bail, require};
use opencl_sys::*;

use crate::common::errors::ErrorCallback;
use crate::common::handle::{self, Created, Handle, Id, Object, created};
use crate::common::info::{Info, unknown_query};
use crate::common::pointers::{In, Out, Properties};
use crate::devices::capabilities::QUEUE_PROPERTIES;
use crate::devices::context::Context;
use crate::devices::device::{Device, position};

pub struct Queue {
    id: Id<Self>,
    pub context: Arc<Context>,
    pub device: Arc<Device>,
    pub core: Arc<queue::Queue>,
    properties: Properties,
}

impl Object for Queue {
    const INVALID: cl_int = CL_INVALID_COMMAND_QUEUE;
    const NAME: &'static str = "command_queue";

    fn id(&self) -> &Id<Self> {
        &self.id
    }

    fn error_callback(&self) -> Option<ErrorCallback> {
        self.context.error_callback()
    }
}

impl Queue {
    /// The device as the core knows it.
    pub fn target(&self) -> &Arc<dyn device::Device> {
        self.device.core()
    }

    fn bits(&self) -> cl_command_queue_properties {
        let Mode { in_order, timed } = self.core.mode();
        (u64::from(!in_order) * CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
            | (u64::from(timed) * CL_QUEUE_PROFILING_ENABLE)
    }
}

fn mode_of(bits: cl_command_queue_properties) -> Result<Mode> {
    let on_device = CL_QUEUE_ON_DEVICE | CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    if bits & !QUEUE_PROPERTIES != 0 {
        let is_valid = bits & on_device == on_device && bits < 2 * CL_QUEUE_ON_DEVICE_DEFAULT;
        require!(is_valid, CL_INVALID_VALUE, "properties {bits:#x} is not a valid combination");
        bail!(
            CL_INVALID_QUEUE_PROPERTIES,
            "properties {bits:#x} asks for a queue on the device, and Keel has none"
        );
    }
    Ok(Mode {
        in_order: bits & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE == 0,
        timed: bits & CL_QUEUE_PROFILING_ENABLE != 0,
    })
}

fn new(
    context: Handle<Context>,
    device: Handle<Device>,
    bits: u64,
    properties: Properties,
) -> Result<Created> {
    let context = context.get()?;
    let device = device.get()?;
    position(&context.devices, &device, "context")?;
    let core = context.core.new_queue(device.core(), mode_of(bits)?);
    if let Some(size) = properties.get(CL_QUEUE_SIZE) {
        bail!(CL_INVALID_VALUE, "CL_QUEUE_SIZE is {size}, but the queue is not on the device");
    }
    created(Queue { id: Id::new(), context, device, core, properties })
}

pub fn create(
    context: Handle<Context>,
    device: Handle<Device>,
    bits: cl_command_queue_properties,
) -> Result<Created> {
    new(context, device, bits, Properties::default())
}

pub fn create_with_properties(
    context: Handle<Context>,
    device: Handle<Device>,
    list: In<u64>,
) -> Result<Created> {
    let properties =
        Properties::read(list, &[CL_QUEUE_PROPERTIES.into(), CL_QUEUE_SIZE.into()], CL_INVALID_VALUE)?;
    new(context, device, properties.get(CL_QUEUE_PROPERTIES).unwrap_or(0), properties)
}

pub fn set_property(queue: Handle<Queue>, bits: u64, enable: cl_bool, before: Out<u64>) -> Result {
    let queue = queue.get()?;
    mode_of(bits)?;
    let old = queue.bits();
    queue.core.set_mode(mode_of(if enable == CL_FALSE { old & !bits } else { old | bits })?);
    before.write(old);
    Ok(())
}

pub fn release(queue: Handle<Queue>) -> Result {
    if let Ok(queue) = queue.get() {
        queue.target().flush();
    }
    handle::release(queue)
}

pub fn info(queue: Handle<Queue>, name: cl_command_queue_info) -> Result<Info> {
    let queue = queue.get()?;
    Ok(match name {
        CL_QUEUE_CONTEXT => Info::of(queue.context.handle()),
        CL_QUEUE_DEVICE => Info::of(queue.device.handle()),
        CL_QUEUE_REFERENCE_COUNT => Info::of(queue.id.references()),
        CL_QUEUE_PROPERTIES => Info::of(queue.bits()),
        CL_QUEUE_PROPERTIES_ARRAY => Info::list(queue.properties.words.iter().copied()),
        CL_QUEUE_DEVICE_DEFAULT => Info::of(Handle::<Queue>::NULL),
        CL_QUEUE_SIZE => bail!(CL_INVALID_COMMAND_QUEUE, "only a queue on the device has CL_QUEUE_SIZE"),
        _ => return Err(unknown_query(name)),
    })
}

pub fn flush(queue: Handle<Queue>) -> Result {
    queue.get()?.target().flush();
    Ok(())
}

/// A failure that has not been reported yet makes this call fail, once.
pub fn finish(queue: Handle<Queue>) -> Result {
    keel_objects::context::wait_for(&queue.get()?.core.outstanding())
}
