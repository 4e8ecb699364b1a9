//! Memory that a graph allocates. Its address is fixed when its node is made, and is the same in every launch.

use std::sync::{Arc, Weak};

use keel_core::device::{Purpose, Storage};
use keel_core::error::{Cause, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory::allocation::{Allocation, Request};
use keel_core::{error, require};
use keel_platform::root;

use crate::context::{COUNTED_ELSEWHERE, Context};
use crate::memory::allocation_at;

/// What CUDA promises of every allocation.
pub const ALIGNMENT: usize = 256;

/// The memory lasts while a node refers to it, and from a launch that allocates it until something frees it.
pub struct GraphAllocation {
    context: Arc<Context>,
    pub address: usize,
    pub size: usize,
    /// Itself, for as long as the application owns it.
    live: Mutex<Option<Arc<Self>>, { rank::OWNER }>,
}

struct GraphStorage {
    storage: Box<dyn Storage>,
    owner: Weak<GraphAllocation>,
}

impl Storage for GraphStorage {
    fn address(&self) -> usize {
        self.storage.address()
    }
}

impl GraphAllocation {
    pub fn new(context: &Arc<Context>, size: usize) -> Result<Arc<Self>> {
        require!(size > 0, Cause::Value, "the size of a graph's allocation is 0");
        let device = &context.devices()[0];
        // It must fit, but is counted only while it is live, since graphs that run in turn share memory on a GPU.
        context.reserve(device, size)?;
        context.unreserve(device, size);
        let storage = device.allocate(size, ALIGNMENT, Purpose::Device)?;
        let owner = context.owner(0, COUNTED_ELSEWHERE);
        let request = Request { size, alignment: ALIGNMENT, purpose: Purpose::Device, owner };
        Ok(Arc::new_cyclic(|owner| {
            let storage = Box::new(GraphStorage { storage, owner: owner.clone() });
            let address = root().runtime.allocations.adopt(device, request, storage);
            Self { context: context.clone(), address, size, live: Mutex::default() }
        }))
    }

    /// `None` for memory that no graph has allocated.
    pub fn of(allocation: &Allocation) -> Option<Arc<Self>> {
        allocation.storage::<GraphStorage>()?.owner.upgrade()
    }

    pub fn starting_at(address: usize) -> Result<Arc<Self>> {
        let found = allocation_at(address).and_then(|it| Self::of(&it)).filter(|it| it.address == address);
        found.ok_or_else(|| {
            error!(Cause::Value, "pointer {address:#x} is not the start of a graph's allocation")
        })
    }

    /// `None` once the device has been reset.
    pub(crate) fn allocation(&self) -> Option<Arc<Allocation>> {
        let is_own = |it: &GraphStorage| std::ptr::eq(it.owner.as_ptr(), self);
        allocation_at(self.address).filter(|allocation| allocation.storage().is_some_and(is_own))
    }

    pub(crate) fn is_live(&self) -> bool {
        lock(&self.live).is_some()
    }

    /// Returns whether it was live before.
    pub(crate) fn set_live(self: &Arc<Self>, is_live: bool) -> bool {
        let before = std::mem::replace(&mut *lock(&self.live), is_live.then(|| self.clone()));
        let device = &self.context.devices()[0];
        match (before.is_some(), is_live) {
            (false, true) => {
                self.context.count(device, self.size);
                lock(&self.context.graph_memory).add(self.size);
            }
            (true, false) => {
                self.context.unreserve(device, self.size);
                lock(&self.context.graph_memory).current -= self.size as u64;
            }
            _ => {}
        }
        before.is_some()
    }

    /// What the application's own call of a free does.
    pub fn free(self: &Arc<Self>) -> Result {
        require!(
            self.set_live(false),
            Cause::Value,
            "pointer {:#x} has been freed, or its graph has not been launched",
            self.address
        );
        Ok(())
    }
}

impl Drop for GraphAllocation {
    fn drop(&mut self) {
        if self.allocation().is_some() {
            _ = self.context.free(self.address);
        }
    }
}
