//! The one table of allocations, in which any pointer can be looked up.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use crate::device::{Device, MIN_ALIGNMENT, Purpose, Storage};
use crate::error::Result;
use crate::threads::lock;

/// A front end's own names for the context, the device and the flags of an allocation, or zero.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Owner {
    pub context: usize,
    pub device: usize,
    pub flags: u64,
}

#[derive(Clone, Copy, Debug)]
pub struct Request {
    pub size: usize,
    /// A power of two, or zero.
    pub alignment: usize,
    pub purpose: Purpose,
    pub owner: Owner,
}

pub struct Allocation {
    pub address: usize,
    pub size: usize,
    pub purpose: Purpose,
    pub owner: Owner,
    pub device: Arc<dyn Device>,
    _storage: Box<dyn Storage>,
}

impl Allocation {
    /// Whether `size` bytes at `address` all lie inside.
    pub fn contains(&self, address: usize, size: usize) -> bool {
        address
            .checked_sub(self.address)
            .is_some_and(|offset| offset < self.size && size <= self.size - offset)
    }
}

#[derive(Default)]
pub struct Allocations {
    by_address: Mutex<BTreeMap<usize, Arc<Allocation>>>,
}

impl Allocations {
    /// Returns the address. The memory lives until it is removed and its last holder lets go.
    pub fn allocate(&self, device: &Arc<dyn Device>, request: Request) -> Result<usize> {
        let Request { size, alignment, purpose, owner } = request;
        let storage = device.allocate(size, alignment.max(MIN_ALIGNMENT), purpose)?;
        let (address, device) = (storage.address(), device.clone());
        Ok(self.add(Allocation { address, size, purpose, owner, device, _storage: storage }))
    }

    /// Makes a host allocation of the application's own memory, which must not overlap another.
    ///
    /// # Safety
    /// As for [`Device::pin`].
    pub unsafe fn pin(
        &self,
        device: &Arc<dyn Device>,
        address: usize,
        size: usize,
        owner: Owner,
    ) -> Result<()> {
        // SAFETY: the caller's promise.
        let (_storage, device) = (unsafe { device.pin(address, size) }?, device.clone());
        self.add(Allocation { address, size, purpose: Purpose::Host, owner, device, _storage });
        Ok(())
    }

    fn add(&self, allocation: Allocation) -> usize {
        let address = allocation.address;
        lock(&self.by_address).insert(address, Arc::new(allocation));
        address
    }

    /// Whether any allocation has a byte in a range that is not empty.
    pub fn overlap(&self, range: std::ops::Range<usize>) -> bool {
        self.at_or_below(range.end - 1).is_some_and(|it| it.address + it.size > range.start)
    }

    pub fn remove(&self, address: usize) -> Option<Arc<Allocation>> {
        lock(&self.by_address).remove(&address)
    }

    /// Removes what the application left allocated in a context, and returns the addresses.
    pub fn remove_all(&self, context: usize) -> Vec<usize> {
        // A device may take long to free them, which is no reason to hold the lock.
        let is_left = |_: &usize, allocation: &mut Arc<Allocation>| allocation.owner.context == context;
        let left: Vec<_> = lock(&self.by_address).extract_if(.., is_left).collect();
        left.into_iter().map(|(address, _)| address).collect()
    }

    /// Of a context's allocations.
    pub fn total_size(&self, context: usize) -> usize {
        lock(&self.by_address).values().filter(|it| it.owner.context == context).map(|it| it.size).sum()
    }

    /// The allocation that `address` points into.
    pub fn find(&self, address: usize) -> Option<Arc<Allocation>> {
        self.at_or_below(address).filter(|allocation| allocation.contains(address, 0))
    }

    /// Says where an address lies, in words that can follow it in a sentence.
    pub fn describe(&self, address: usize) -> String {
        // Further from an allocation than this, an address says nothing about it.
        const NEAR: usize = 1 << 30;
        if address < 4096 {
            return "through a null pointer".into();
        }
        let Some(below) = self.at_or_below(address).filter(|it| address - it.address < it.size + NEAR) else {
            return "in no allocation".into();
        };
        let name = match below.purpose {
            Purpose::Backing => "a buffer or image",
            Purpose::Globals => "a program's variables",
            Purpose::Host => "a host allocation",
            Purpose::Device => "a device allocation",
            Purpose::Shared => "a shared allocation",
        };
        format!("{} bytes from the start of {name} of {} bytes", address - below.address, below.size)
    }

    fn at_or_below(&self, address: usize) -> Option<Arc<Allocation>> {
        lock(&self.by_address).range(..=address).next_back().map(|(_, allocation)| allocation.clone())
    }
}
