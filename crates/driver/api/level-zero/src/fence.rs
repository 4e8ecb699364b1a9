//! Fences: latches that a queue sets for the host.

use std::sync::Arc;

use keel_core::command::latch::Latch;
use keel_core::error::Result;
use keel_ffi::{Handles, Out};

use crate::Handle;
use crate::errors::check_enumeration;
use crate::event::await_latch;
use crate::structure::{self, Descriptor, structure};

pub static FENCES: Handles<Fence> = Handles::new("fence");

pub struct Fence {
    pub latch: Arc<Latch>,
    pub queue: Handle,
}

structure!(FenceDescriptor = 0x12 { is_signalled: u32 });

/// The caller must have validated the queue's handle.
pub fn create(queue: Handle, descriptor: Descriptor<FenceDescriptor>, fence: Out<Handle>) -> Result {
    let flags = structure::read(descriptor, "desc")?.is_signalled;
    let latch = Arc::<Latch>::default();
    check_enumeration(flags, 0x1, "flags")?;
    if flags == 1 {
        latch.set();
    }
    fence.give("phFence", || Ok(FENCES.add(Arc::new(Fence { latch, queue }))))
}

pub fn destroy(fence: Handle) -> Result {
    FENCES.remove(fence).map(drop)
}

pub fn synchronise(fence: Handle, timeout: u64) -> Result {
    await_latch(&FENCES.get(fence)?.latch, timeout)
}

pub fn query(fence: Handle) -> Result {
    synchronise(fence, 0)
}

pub fn reset(fence: Handle) -> Result {
    FENCES.get(fence)?.latch.clear();
    Ok(())
}
