//! State that a forked child abandons, without touching it again.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

use crate::fork::generation;

/// A value that each process makes for itself at first use, and never drops.
pub struct PerProcess<T: 'static> {
    current: AtomicPtr<Generation<T>>,
}

struct Generation<T: 'static> {
    number: u32,
    value: OnceLock<T>,
}

impl<T> PerProcess<T> {
    pub const fn new() -> Self {
        Self { current: AtomicPtr::new(std::ptr::null_mut()) }
    }
}

impl<T: Send + Sync> PerProcess<T> {
    pub fn get(&self, make: impl FnOnce() -> T) -> &'static T {
        loop {
            let seen = self.current.load(Ordering::Acquire);
            // SAFETY: the pointer is null, or was leaked below.
            let old: Option<&'static Generation<T>> = unsafe { seen.as_ref() };
            if let Some(current) = old.filter(|it| it.number == generation()) {
                return current.value.get_or_init(make);
            }
            let new = Box::leak(Box::new(Generation { number: generation(), value: OnceLock::new() }));
            // A thread that loses this race takes the winner's in its next iteration.
            let _ = self.current.compare_exchange(seen, new, Ordering::AcqRel, Ordering::Acquire);
        }
    }
}

impl<T> Default for PerProcess<T> {
    fn default() -> Self {
        Self::new()
    }
}
