//! The application's pointers.
//!
//! Each is null, or valid for one element. What other arguments say of its length or its type is beyond what this
//! module can know, so the methods that rely on that are unsafe.

use std::ffi::CStr;

use keel_core::error;
use keel_core::error::{Cause, Error, Result};

#[cold]
fn null(argument: &str) -> Error {
    error!(Cause::NullPointer, "{argument} is NULL")
}

/// A pointer that Keel hands on, to a device or back to the application.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Address(usize);

impl Address {
    pub fn get(self) -> usize {
        self.0
    }

    /// `name` is the argument's.
    pub fn required(self, name: &str) -> Result<usize> {
        if self.0 == 0 { Err(null(name)) } else { Ok(self.0) }
    }
}

impl<T> From<Out<T>> for Address {
    fn from(pointer: Out<T>) -> Self {
        Self(pointer.0 as usize)
    }
}

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct In<T>(*const T);

impl<T: Copy> In<T> {
    /// # Safety
    /// What lies there must be valid for as long as it is read.
    pub unsafe fn new(address: usize) -> Self {
        Self(address as *const T)
    }

    pub fn address(self) -> usize {
        self.0 as usize
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// # Safety
    /// It must be null, or point to a `U`.
    pub unsafe fn cast<U>(self) -> In<U> {
        In(self.0.cast())
    }

    /// The first element, which need not be aligned.
    pub fn get(self) -> Option<T> {
        // SAFETY: the application's promise.
        unsafe { self.at(0) }
    }

    /// The same for an argument that may not be null. `name` is the argument's.
    pub fn read(self, name: &str) -> Result<T> {
        self.get().ok_or_else(|| null(name))
    }

    /// # Safety
    /// It must be null, or have more than `index` elements.
    pub unsafe fn at(self, index: usize) -> Option<T> {
        // SAFETY: the caller's promise.
        (!self.is_null()).then(|| unsafe { self.0.add(index).read_unaligned() })
    }

    /// It may be null if it is empty. Fails if it is not aligned.
    ///
    /// # Safety
    /// It must be null, or have `count` elements.
    pub unsafe fn slice(&self, count: usize, name: &str) -> Result<&[T]> {
        if count == 0 {
            Ok(&[])
        } else if self.is_null() {
            Err(null(name))
        } else if !self.0.is_aligned() {
            Err(error!(Cause::Value, "{name} is {:p}, which is not aligned to its elements", self.0))
        } else {
            // SAFETY: the caller's promise.
            Ok(unsafe { std::slice::from_raw_parts(self.0, count) })
        }
    }
}

impl In<u8> {
    /// # Safety
    /// It must be null, or have `count` bytes.
    pub unsafe fn bytes(&self, count: usize) -> Option<&[u8]> {
        // SAFETY: the caller's promise.
        (!self.is_null()).then(|| unsafe { std::slice::from_raw_parts(self.0, count) })
    }

    /// Without its terminator.
    ///
    /// # Safety
    /// It must be null, or a C string.
    pub unsafe fn c_string(&self) -> Option<&[u8]> {
        // SAFETY: the caller's promise.
        (!self.is_null()).then(|| unsafe { CStr::from_ptr(self.0.cast()) }.to_bytes())
    }
}

/// A C string, or null.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Text(In<u8>);

impl Text {
    /// Without its terminator.
    pub fn get(&self) -> Option<&[u8]> {
        // SAFETY: the application's promise.
        unsafe { self.0.c_string() }
    }

    /// `name` is the argument's.
    pub fn required(&self, name: &str) -> Result<&[u8]> {
        self.get().ok_or_else(|| null(name))
    }
}

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Out<T>(*mut T);

impl<T: Copy> Out<T> {
    pub const NULL: Self = Self(std::ptr::null_mut());

    /// # Safety
    /// The address must be null, or valid for writing.
    pub unsafe fn new(address: usize) -> Self {
        Self(address as *mut T)
    }

    pub fn address(self) -> usize {
        self.0 as usize
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// For an argument that is read too.
    pub fn as_input(self) -> In<T> {
        In(self.0)
    }

    /// Fails if the result has nowhere to go. `name` is the argument's.
    pub fn required(self, name: &str) -> Result<Self> {
        if self.is_null() { Err(null(name)) } else { Ok(self) }
    }

    /// Fails, before `make` can change anything, if the result has nowhere to go.
    pub fn give(self, name: &str, make: impl FnOnce() -> Result<T>) -> Result {
        self.required(name)?.write(make()?);
        Ok(())
    }

    /// Does nothing if the pointer is null. It need not be aligned.
    pub fn write(self, value: T) {
        // SAFETY: the application's promise.
        unsafe { self.write_all(&[value]) }
    }

    /// # Safety
    /// It must be null, or have room for all of the values.
    pub unsafe fn write_all(self, values: &[T]) {
        if !self.is_null() {
            // SAFETY: the caller's promise.
            unsafe {
                std::ptr::copy_nonoverlapping(
                    values.as_ptr().cast::<u8>(),
                    self.0.cast(),
                    size_of_val(values),
                )
            };
        }
    }
}

/// A structure's field of characters, which always ends in a zero.
pub fn text_field<const N: usize>(text: &str) -> [u8; N] {
    let mut field = [0; N];
    let length = text.len().min(N - 1);
    field[..length].copy_from_slice(&text.as_bytes()[..length]);
    field
}
