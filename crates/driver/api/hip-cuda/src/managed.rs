//! The memory of `__managed__` variables. It is allocated before `main`, so a forked child must take it over.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use keel_core::device::{BorrowedStorage, Device, Purpose, is_same};
use keel_core::error::Result;
use keel_core::memory::allocation::{Owner, Request};
use keel_objects::memory::allocation_at;
use keel_platform::root;
use keel_sys::fork::Inherited;

/// The sizes of those in the CPU's memory, by their addresses.
static ON_CPU: Inherited<BTreeMap<usize, usize>> = Inherited::new(BTreeMap::new());

/// Code on both sides reaches it through a pointer of this name.
#[derive(Clone)]
pub struct ManagedVariable {
    pub name: String,
    pub bytes: Range<usize>,
}

fn request(size: usize, alignment: usize) -> Request {
    Request { size, alignment, purpose: Purpose::Shared, owner: Owner::default() }
}

impl ManagedVariable {
    pub fn allocate(device: &Arc<dyn Device>, name: String, initial: &[u8], alignment: u32) -> Result<Self> {
        let size = initial.len();
        let address = root().runtime.allocations.allocate(device, request(size, alignment as usize))?;
        // SAFETY: the allocation is new, has this size, and the host reaches it.
        unsafe { root().cpu.upload(address, initial) }?;
        if is_same(device, &root().cpu) {
            ON_CPU.with(|all| all.insert(address, size));
        }
        Ok(Self { name, bytes: address..address + size })
    }

    pub fn free(self) {
        ON_CPU.with(|all| all.remove(&self.bytes.start));
        root().runtime.allocations.remove(self.bytes.start);
    }
}

/// Enters a parent's variables in this process's table of allocations.
pub fn adopt_inherited() {
    for (address, size) in ON_CPU.with(|all| all.clone()) {
        if allocation_at(address).is_none() {
            root().runtime.allocations.adopt(
                &root().cpu,
                request(size, 0),
                Box::new(BorrowedStorage(address)),
            );
        }
    }
}
