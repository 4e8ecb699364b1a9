//! The application's pointers. Each is null, or valid for as much as the call's other arguments say.

use std::ffi::CStr;

use crate::refusal::{Result, refusal, require};

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct In<T>(*const T);

impl<T: Copy> In<T> {
    /// # Safety
    /// What lies there must be valid for as long as it is read.
    pub unsafe fn at(address: usize) -> Self {
        Self(address as *const T)
    }

    pub fn address(self) -> usize {
        self.0 as usize
    }

    /// `name` is the argument's.
    pub fn list(&self, count: usize, name: &str) -> Result<&[T]> {
        require!(count == 0 || !self.0.is_null(), InvalidValue, "{name} is NULL");
        // SAFETY: the application's promise.
        Ok(if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(self.0, count) } })
    }

    pub fn read(self, name: &str) -> Result<T> {
        Ok(self.list(1, name)?[0])
    }
}

impl In<u8> {
    /// A C string, without its terminator.
    pub fn text(&self, name: &str) -> Result<&[u8]> {
        // SAFETY: the application's promise.
        let text = (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0.cast()) }.to_bytes());
        text.ok_or_else(|| refusal!(InvalidValue, "{name} is NULL"))
    }
}

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Out<T>(*mut T);

impl<T: Copy> Out<T> {
    /// # Safety
    /// The address must be null, or valid for writing.
    pub unsafe fn at(address: usize) -> Self {
        Self(address as *mut T)
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// For an argument that is read first.
    pub fn as_input(self) -> In<T> {
        In(self.0)
    }

    /// Fails, before `make` can change anything, if the result has nowhere to go. `name` is the argument's.
    pub fn give(self, name: &str, make: impl FnOnce() -> Result<T>) -> Result {
        require!(!self.is_null(), InvalidValue, "{name} is NULL");
        self.offer(&[make()?]);
        Ok(())
    }

    /// Does nothing if the pointer is null.
    pub fn offer(self, values: &[T]) {
        if !self.is_null() {
            // SAFETY: the application's promise.
            unsafe { std::ptr::copy_nonoverlapping(values.as_ptr(), self.0, values.len()) };
        }
    }
}
