//! Command queues. An immediate command list contains one too.

use std::sync::Arc;

use keel_core::command::queue::{self, Submission};
use keel_core::error::Result;
use keel_core::require;
use keel_ffi::{Handles, Out};

use crate::device::Device;
use crate::device_info::{QUEUE_COUNT, QUEUE_GROUPS};
use crate::errors::{Code, check_enumeration};
use crate::event::await_end;
use crate::fence::{self, FenceDescriptor};
use crate::structure::{self, Descriptor, structure};
use crate::{Handle, context};

pub static QUEUES: Handles<Queue> = Handles::new("command queue");

pub struct Queue {
    pub core: Arc<queue::Queue>,
    pub device: &'static Device,
    pub descriptor: QueueDescriptor,
}

structure!(QueueDescriptor = 0xE { ordinal: u32, index: u32, flags: u32, mode: u32, priority: u32 });

pub fn check_ordinal(ordinal: u32) -> Result {
    let groups = QUEUE_GROUPS.len();
    require!(
        (ordinal as usize) < groups,
        Code::InvalidArgument,
        "the ordinal is {ordinal}, but a device has {groups} groups of queues"
    );
    Ok(())
}

impl Queue {
    pub fn new(context: Handle, device: Handle, descriptor: Descriptor<QueueDescriptor>) -> Result<Self> {
        let (context, device) = context::with_device(context, device)?;
        let descriptor = structure::read(descriptor, "desc")?;
        check_enumeration(descriptor.flags, 0x7, "flags")?;
        check_enumeration(descriptor.mode, 2, "mode")?;
        check_enumeration(descriptor.priority, 2, "priority")?;
        check_ordinal(descriptor.ordinal)?;
        require!(
            descriptor.index < QUEUE_COUNT,
            Code::InvalidArgument,
            "index is {}, and must be below {QUEUE_COUNT}",
            descriptor.index
        );
        device.core.ready()?;
        // Running a list's commands in order is always allowed.
        Ok(Self {
            core: context.core.new_queue(&device.core, keel_objects::context::IN_ORDER),
            device,
            descriptor,
        })
    }

    /// Every call that submits work ends with this.
    pub fn wait_if_synchronous(&self) -> Result {
        const SYNCHRONOUS: u32 = 1;
        if self.descriptor.mode == SYNCHRONOUS { self.synchronise(u64::MAX) } else { Ok(()) }
    }

    /// Waits for the submitted work. Returns the first error that has not been reported yet.
    pub fn synchronise(&self, timeout: u64) -> Result {
        for event in self.core.outstanding() {
            await_end(&event, timeout)?;
            if let Some(report) = event.report().filter(|report| report.is_first_report) {
                return Err(report.error);
            }
        }
        Ok(())
    }

    /// Returns an event that completes when all submitted work has.
    pub fn marker(&self) -> Arc<keel_core::schedule::event::Event> {
        self.core.submit(Submission::Marker, &[])
    }
}

pub fn create(
    context: Handle,
    device: Handle,
    descriptor: Descriptor<QueueDescriptor>,
    queue: Out<Handle>,
) -> Result {
    let new = Queue::new(context, device, descriptor)?;
    queue.give("phCommandQueue", || Ok(QUEUES.add(Arc::new(new))))
}

/// Work that was already submitted still runs.
pub fn destroy(queue: Handle) -> Result {
    QUEUES.remove(queue).map(drop)
}

pub fn synchronise(queue: Handle, timeout: u64) -> Result {
    QUEUES.get(queue)?.synchronise(timeout)
}

pub fn ordinal(queue: Handle, ordinal: Out<u32>) -> Result {
    ordinal.give("pOrdinal", || Ok(QUEUES.get(queue)?.descriptor.ordinal))
}

pub fn index(queue: Handle, index: Out<u32>) -> Result {
    index.give("pIndex", || Ok(QUEUES.get(queue)?.descriptor.index))
}

pub fn create_fence(queue: Handle, descriptor: Descriptor<FenceDescriptor>, fence: Out<Handle>) -> Result {
    QUEUES.get(queue)?;
    fence::create(queue, descriptor, fence)
}
