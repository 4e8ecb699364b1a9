//! The primitives that are `loom`'s in tests, and the standard library's otherwise.

#[cfg(not(test))]
pub use std::sync::atomic::AtomicPtr;

#[cfg(test)]
pub use loom::{cell::UnsafeCell, sync::atomic::AtomicPtr};

/// The standard cell, with the interface through which `loom` tracks accesses.
#[cfg(not(test))]
#[repr(transparent)]
pub struct UnsafeCell<T>(std::cell::UnsafeCell<T>);

#[cfg(not(test))]
impl<T> UnsafeCell<T> {
    pub fn new(value: T) -> Self {
        Self(std::cell::UnsafeCell::new(value))
    }

    pub fn with<R>(&self, read: impl FnOnce(*const T) -> R) -> R {
        read(self.0.get())
    }

    pub fn with_mut<R>(&self, write: impl FnOnce(*mut T) -> R) -> R {
        write(self.0.get())
    }
}
