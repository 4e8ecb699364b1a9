//! Objects by their handles. A handle is a number that is never used again, so a stale one is always refused.
//! So is one that a forked child has from its parent.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use keel_base::ledger;
use keel_core::locks::{Guard, Mutex, lock};
use keel_sys::PerProcess;

/// A handle that stands for no object of its kind.
#[derive(Debug)]
pub struct Unknown {
    pub handle: usize,
    kind: &'static str,
}

impl fmt::Display for Unknown {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.handle {
            0 => write!(formatter, "the {} is NULL", self.kind),
            handle if keel_sys::fork::generation() > 0 => {
                write!(
                    formatter,
                    "{handle:#x} is no {}, or one that was destroyed or made before a fork",
                    self.kind
                )
            }
            handle => write!(formatter, "{handle:#x} is no {}, or one that was destroyed", self.kind),
        }
    }
}

/// Above the numbers that stand for special objects, and below any address.
pub fn new_handle() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(16);
    NEXT.fetch_add(1, Relaxed)
}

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
        let handle = new_handle();
        let object = make(handle);
        self.objects().insert(handle, object);
        ledger::count(self.kind, 1);
        handle
    }

    pub fn get(&self, handle: usize) -> Result<Arc<T>, Unknown> {
        self.objects().get(&handle).cloned().ok_or(Unknown { handle, kind: self.kind })
    }

    pub fn remove(&self, handle: usize) -> Result<Arc<T>, Unknown> {
        let object = self.objects().remove(&handle).ok_or(Unknown { handle, kind: self.kind })?;
        ledger::count(self.kind, -1);
        Ok(object)
    }
}
