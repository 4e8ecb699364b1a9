//! Objects by their handles. A handle is a number that is never used again, so a stale one is always refused.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use keel_base::ledger;
use keel_core::threads::lock;

use crate::refusal::{Refusal, Result, refusal};

pub struct Handles<T> {
    kind: &'static str,
    objects: Mutex<BTreeMap<usize, Arc<T>>>,
}

/// Above the numbers that stand for special streams, and below any address.
pub fn new_handle() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(16);
    NEXT.fetch_add(1, Relaxed)
}

impl<T> Handles<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, objects: Mutex::new(BTreeMap::new()) }
    }

    pub fn add(&self, object: Arc<T>) -> usize {
        let handle = new_handle();
        lock(&self.objects).insert(handle, object);
        ledger::count(self.kind, 1);
        handle
    }

    pub fn get(&self, handle: usize) -> Result<Arc<T>> {
        lock(&self.objects).get(&handle).cloned().ok_or_else(|| self.unknown(handle))
    }

    pub fn remove(&self, handle: usize) -> Result<Arc<T>> {
        let object = lock(&self.objects).remove(&handle).ok_or_else(|| self.unknown(handle))?;
        ledger::count(self.kind, -1);
        Ok(object)
    }

    fn unknown(&self, handle: usize) -> Refusal {
        refusal!(InvalidHandle, "{handle:#x} is no {}, or one that was destroyed", self.kind)
    }
}
