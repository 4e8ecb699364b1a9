//! The temporary memory of library calls. A stream runs its calls in order, so each may reuse that of earlier ones.

use std::sync::{Arc, Weak};

use keel_core::device::{Device, Purpose};
use keel_core::error::Result;
use keel_core::locks::{Mutex, lock};
use keel_core::memory::allocation::{Owner, Request};
use keel_platform::root;

/// An allocation of a library's own.
pub struct Scratch(usize);

impl Scratch {
    pub fn new(device: &Arc<dyn Device>, bytes: usize, purpose: Purpose) -> Result<Arc<Self>> {
        let request = Request { size: bytes.max(1), alignment: 0, purpose, owner: Owner::default() };
        Ok(Arc::new(Self(root().runtime.allocations.allocate(device, request)?)))
    }

    pub fn address(&self) -> usize {
        self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        root().runtime.allocations.remove(self.0);
    }
}

/// Those of the calls that run one after another, with their sizes. Only the calls' commands keep them alive.
#[derive(Default)]
pub struct WorkSpaces(Mutex<Vec<(usize, Weak<Scratch>)>>);

impl WorkSpaces {
    /// The smallest that is large enough and not yet `taken` by the call, or else a new one.
    pub fn take(
        &self,
        device: &Arc<dyn Device>,
        bytes: usize,
        taken: &[Arc<Scratch>],
    ) -> Result<Arc<Scratch>> {
        let mut all = lock(&self.0);
        all.retain(|(_, it)| it.strong_count() > 0);
        let is_free = |space: &Weak<Scratch>| taken.iter().all(|it| Arc::as_ptr(it) != space.as_ptr());
        let best = all.iter().filter(|(size, it)| *size >= bytes && is_free(it)).min_by_key(|it| it.0);
        if let Some(space) = best.and_then(|(_, it)| it.upgrade()) {
            return Ok(space);
        }
        drop(all);
        let space = Scratch::new(device, bytes, Purpose::Device)?;
        lock(&self.0).push((bytes, Arc::downgrade(&space)));
        Ok(space)
    }
}
