//! Pins (page-locks) the application's own memory, so that the GPU can access it.

use keel_core::device::Storage;
use keel_core::error::{Cause, Error, Result};

use crate::api::{self, fetch};
use crate::context::Context;

/// A range of host memory that stays pinned until this is dropped.
pub struct Pin {
    context: &'static Context,
    address: usize,
}

impl Pin {
    /// # Safety
    /// The range must stay valid until the result is dropped.
    pub unsafe fn new(context: &'static Context, address: usize, size: usize) -> Result<Self> {
        // SAFETY: the caller keeps the range valid.
        context.with(|cuda| unsafe { cuda.pin(address, size, api::HOST_PORTABLE_AND_MAPPED) })?;
        let pin = Self { context, address };
        // SAFETY: the call gets a valid out-pointer.
        let on_device = context.with(|cuda| fetch(|it| unsafe { cuda.pinned_address(it, address, 0) }))?;
        if on_device != address {
            let message = "this GPU cannot reach the host's memory at the host's addresses";
            return Err(Error::new(Cause::Resources, message));
        }
        Ok(pin)
    }
}

impl Storage for Pin {
    fn address(&self) -> usize {
        self.address
    }
}

impl Drop for Pin {
    fn drop(&mut self) {
        // SAFETY: the range was pinned.
        self.context.release(|cuda| unsafe { cuda.unpin(self.address) });
    }
}
