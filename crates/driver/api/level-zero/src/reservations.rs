//! The ranges of addresses that a context has reserved. They are freed with it.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use keel_core::device::Device;
use keel_core::error::Result;
use keel_core::locks::{Mutex, lock};
use keel_core::require;
use keel_objects::virtual_memory::{self, Physical};

use crate::errors::Code;

#[derive(Default)]
pub struct Reservations {
    /// By the first address.
    sizes: Mutex<BTreeMap<usize, usize>>,
    /// The physical memory that was asked for as the host's. On the CPU it differs only in what queries say.
    host_memories: Mutex<Vec<Weak<Physical>>>,
}

impl Reservations {
    pub fn add(&self, device: &Arc<dyn Device>, size: usize, hint: usize) -> Result<usize> {
        let address = virtual_memory::reserve(device, size, 0, hint)?;
        lock(&self.sizes).insert(address, size);
        Ok(address)
    }

    /// Whatever is still mapped there is unmapped.
    pub fn free(&self, address: usize, size: usize) -> Result {
        let mut sizes = lock(&self.sizes);
        let is_whole = sizes.get(&address) == Some(&size);
        require!(is_whole, Code::InvalidArgument, "no reservation has exactly {size} bytes at {address:#x}");
        sizes.remove(&address);
        drop(sizes);
        virtual_memory::unmap_and_free(address, size)
    }

    /// Whether all these bytes are reserved, in one range or in several neighbours.
    pub fn cover(&self, address: usize, size: usize) -> bool {
        let sizes = lock(&self.sizes);
        let mut reached = address;
        while reached - address < size {
            match sizes.range(..=reached).next_back() {
                Some((start, bytes)) if start + bytes > reached => reached = start + bytes,
                _ => return false,
            }
        }
        true
    }

    pub fn note_host_memory(&self, memory: &Arc<Physical>) {
        let mut all = lock(&self.host_memories);
        all.retain(|it| it.strong_count() > 0);
        all.push(Arc::downgrade(memory));
    }

    pub fn has_host_memory_at(&self, address: usize) -> bool {
        let Ok((memory, _)) = virtual_memory::mapping_at(address) else { return false };
        lock(&self.host_memories).iter().any(|it| it.as_ptr() == Arc::as_ptr(&memory))
    }

    pub fn free_when_idle(&self, context: &keel_objects::context::Context) {
        let sizes = std::mem::take(&mut *lock(&self.sizes));
        if !sizes.is_empty() {
            context.when_idle(move || {
                for (address, size) in sizes {
                    // Nobody is left to tell, and a range that stays does no harm.
                    _ = virtual_memory::unmap_and_free(address, size);
                }
            });
        }
    }
}
