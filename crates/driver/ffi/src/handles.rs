//! Objects by their handles. A handle is a number that is never used again, so a stale one is always refused.
//! So is one that a forked child has from its parent.

use std::collections::BTreeMap;
use std::sync::Arc;

use keel_base::leak_counters;
use keel_core::error;
use keel_core::error::{Cause, Error, Result};
use keel_core::ids::new_id;
use keel_core::locks::{Guard, Mutex, lock};
use keel_sys::PerProcess;

pub struct Handles<T: 'static> {
    kind: &'static str,
    objects: PerProcess<Mutex<BTreeMap<usize, Arc<T>>>>,
}

impl<T: Send + Sync> Handles<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, objects: PerProcess::new() }
    }

    fn objects(&self) -> Guard<'static, BTreeMap<usize, Arc<T>>> {
        lock(self.objects.get(Mutex::default))
    }

    pub fn add(&self, object: Arc<T>) -> usize {
        self.add_with(|_| object)
    }

    /// For an object that must know its handle.
    pub fn add_with(&self, make: impl FnOnce(usize) -> Arc<T>) -> usize {
        let handle = new_id();
        self.add_as(handle, make(handle))
    }

    /// For an object whose ID is its handle.
    pub fn add_as(&self, handle: usize, object: Arc<T>) -> usize {
        let _replaced = self.objects().insert(handle, object);
        leak_counters::count(self.kind, 1);
        handle
    }

    pub fn get(&self, handle: usize) -> Result<Arc<T>> {
        self.objects().get(&handle).cloned().ok_or_else(|| self.unknown(handle))
    }

    pub fn all(&self) -> Vec<Arc<T>> {
        self.objects().values().cloned().collect()
    }

    pub fn remove(&self, handle: usize) -> Result<Arc<T>> {
        let object = self.objects().remove(&handle).ok_or_else(|| self.unknown(handle))?;
        leak_counters::count(self.kind, -1);
        Ok(object)
    }

    /// Removes the objects that `is_chosen` takes, and returns their handles. It runs with no lock held.
    pub fn remove_if(&self, is_chosen: impl Fn(usize, &T) -> bool) -> Vec<usize> {
        let all = self.objects().clone();
        let chosen = all.into_iter().filter(|(handle, object)| is_chosen(*handle, object));
        chosen.map(|(handle, _)| handle).filter(|&handle| self.remove(handle).is_ok()).collect()
    }

    #[cold]
    fn unknown(&self, handle: usize) -> Error {
        let kind = self.kind;
        if handle == 0 {
            error!(Cause::Handle, "the {kind} is NULL")
        } else if keel_sys::fork::generation() > 0 {
            error!(Cause::Handle, "{handle:#x} is no {kind}, or one that was destroyed or made before a fork")
        } else {
            error!(Cause::Handle, "{handle:#x} is no {kind}, or one that was destroyed")
        }
    }
}
