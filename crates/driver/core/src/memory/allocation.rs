//! The one table of allocations, in which any pointer can be looked up.

use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use keel_base::leak_counters;
use keel_base::settings::{self, Check};
use keel_sys::races;
use keel_sys::shared_memory::SharedAddress;

use crate::device::{Device, MIN_ALIGNMENT, Purpose, Storage};
use crate::error::Result;
use crate::ids::new_id;
use crate::locks::{Mutex, lock, rank};
use crate::memory::written::Written;
use crate::threads::RELEASED_MEMORY;

/// The ID of an allocation's context, and a front end's own names for its device and its flags. Each may be zero.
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
    /// Unlike the address, it is never used again.
    pub id: usize,
    pub address: usize,
    pub size: usize,
    pub purpose: Purpose,
    pub owner: Owner,
    pub device: Arc<dyn Device>,
    /// Whether this is the application's own memory, which has been pinned.
    pub is_pinned: bool,
    /// The bytes that are initialised. They are tracked only under all checks, and only where the host cannot write
    /// unobserved.
    pub written: Option<Written>,
    storage: Box<dyn Storage>,
}

impl Allocation {
    /// Returns the underlying storage, if it is a `T`.
    pub fn storage<T: Storage>(&self) -> Option<&T> {
        (&*self.storage as &dyn Any).downcast_ref()
    }

    /// See [`Storage::share`].
    pub fn share(&self) -> Result<SharedAddress> {
        self.storage.share()
    }

    /// Whether only its own device can reach it.
    pub fn is_private(&self) -> bool {
        matches!(self.purpose, Purpose::Device | Purpose::Globals)
            && self.device.properties().has_own_memory()
    }

    pub fn name(&self) -> &'static str {
        match self.purpose {
            Purpose::Backing => "a buffer or image",
            Purpose::Globals => "a program's variables",
            Purpose::Host => "a host allocation",
            Purpose::Device => "a device allocation",
            Purpose::Shared => "a shared allocation",
        }
    }

    /// Returns how far an address lies outside the allocation. That is zero from its start to its end, inclusive.
    pub fn distance(&self, address: usize) -> usize {
        self.address.saturating_sub(address).max(address.saturating_sub(self.address + self.size))
    }

    fn is_application_owned(&self) -> bool {
        self.owner.context != 0 && !self.is_pinned
    }

    /// Whether `size` bytes at `address` all lie inside.
    pub fn contains(&self, address: usize, size: usize) -> bool {
        address
            .checked_sub(self.address)
            .is_some_and(|offset| offset < self.size && size <= self.size - offset)
    }
}

pub struct Freed {
    pub bytes: Range<usize>,
    pub name: &'static str,
    /// Whether the memory is still held by commands that were submitted before it was freed.
    pub is_pending: bool,
}

#[derive(Default)]
pub struct Allocations {
    by_address: Mutex<BTreeMap<usize, Arc<Allocation>>>,
    /// Under checks, this quarantines the latest allocations that the application has freed, so that their addresses
    /// are not reused.
    freed: Mutex<VecDeque<Arc<Allocation>>, { rank::LIST }>,
}

impl Allocations {
    /// Allocates memory, and returns its address. The memory lives until it is removed and its last holder drops it.
    pub fn allocate(&self, device: &Arc<dyn Device>, request: Request) -> Result<usize> {
        let storage = device.allocate(request.size, request.alignment.max(MIN_ALIGNMENT), request.purpose)?;
        Ok(self.adopt(device, request, storage))
    }

    /// Like [`Self::allocate`], but for memory that the device has already allocated.
    pub fn adopt(&self, device: &Arc<dyn Device>, request: Request, storage: Box<dyn Storage>) -> usize {
        let Request { size, purpose, owner, .. } = request;
        let address = storage.address();
        let device = device.clone();
        let is_tracked = settings::get().check == Some(Check::All)
            && matches!(purpose, Purpose::Backing | Purpose::Device);
        let written = is_tracked.then(|| Written::new(size));
        self.add(Allocation {
            id: new_id(),
            address,
            size,
            purpose,
            owner,
            device,
            is_pinned: false,
            written,
            storage,
        })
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
        let storage = unsafe { device.pin(address, size) }?;
        let device = device.clone();
        let purpose = Purpose::Host;
        self.add(Allocation {
            id: new_id(),
            address,
            size,
            purpose,
            owner,
            device,
            is_pinned: true,
            written: None,
            storage,
        });
        Ok(())
    }

    fn add(&self, allocation: Allocation) -> usize {
        let address = allocation.address;
        leak_counters::count("allocation", allocation.is_application_owned().into());
        lock(&self.by_address).insert(address, Arc::new(allocation));
        address
    }

    /// Whether any allocation has a byte in a range that is not empty.
    pub fn overlap(&self, range: Range<usize>) -> bool {
        self.at_or_below(range.end - 1).is_some_and(|it| it.address + it.size > range.start)
    }

    pub fn remove(&self, address: usize) -> Option<Arc<Allocation>> {
        races::release(&RELEASED_MEMORY);
        let allocation = lock(&self.by_address).remove(&address)?;
        if settings::get().check.is_some() && allocation.is_application_owned() {
            leak_counters::count("allocation", -1);
            self.quarantine(allocation.clone());
        }
        Some(allocation)
    }

    fn quarantine(&self, allocation: Arc<Allocation>) {
        const MAX_COUNT: usize = 4096;
        const MAX_BYTES: usize = 256 << 20;
        let mut freed = lock(&self.freed);
        let mut bytes: usize = freed.iter().map(|it| it.size).sum();
        while bytes > MAX_BYTES || freed.len() >= MAX_COUNT {
            bytes -= freed.pop_front().map_or(0, |it| it.size);
        }
        freed.push_back(allocation);
    }

    /// Returns the quarantined allocation that `address` points into.
    pub fn find_freed(&self, address: usize) -> Option<Freed> {
        let describe = |it: &Arc<Allocation>| Freed {
            bytes: it.address..it.address + it.size,
            name: it.name(),
            is_pending: Arc::strong_count(it) > 1,
        };
        lock(&self.freed).iter().find(|it| it.distance(address) == 0).map(describe)
    }

    /// Marks some bytes as initialised, for the check of uninitialised reads.
    pub fn note_written(&self, bytes: Range<usize>) {
        if settings::get().check == Some(Check::All)
            && let Some(allocation) = self.find(bytes.start)
            && let Some(written) = &allocation.written
        {
            written.mark(bytes.start - allocation.address..bytes.end - allocation.address);
        }
    }

    /// Removes what the application left allocated in a context.
    pub fn remove_all(&self, context: usize) -> Vec<Arc<Allocation>> {
        let is_left = |_: &usize, allocation: &mut Arc<Allocation>| allocation.owner.context == context;
        lock(&self.by_address).extract_if(.., is_left).map(|(_, allocation)| allocation).collect()
    }

    /// Returns the allocation that `address` points into.
    pub fn find(&self, address: usize) -> Option<Arc<Allocation>> {
        self.at_or_below(address).filter(|allocation| allocation.contains(address, 0))
    }

    /// Describes where an address lies, as a phrase that can follow the address in an error message.
    pub fn describe(&self, address: usize) -> String {
        // An address that is further than this from an allocation is taken to be unrelated to it.
        const NEAR: usize = 1 << 30;
        if address < 4096 {
            return "through a null pointer".into();
        }
        let Some(nearest) = self.nearest(address).filter(|it| it.distance(address) < NEAR) else {
            return "in no allocation".into();
        };
        let side = if address < nearest.address { "before" } else { "from" };
        let distance = address.abs_diff(nearest.address);
        let name = nearest.name();
        let size = nearest.size;
        format!("{distance} bytes {side} the start of {name} of {size} bytes")
    }

    pub fn nearest(&self, address: usize) -> Option<Arc<Allocation>> {
        let above = lock(&self.by_address).range(address..).next().map(|(_, it)| it.clone());
        above.into_iter().chain(self.at_or_below(address)).min_by_key(|it| it.distance(address))
    }

    fn at_or_below(&self, address: usize) -> Option<Arc<Allocation>> {
        lock(&self.by_address).range(..=address).next_back().map(|(_, allocation)| allocation.clone())
    }
}
