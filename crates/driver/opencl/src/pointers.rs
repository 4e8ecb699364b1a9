//! The application's pointers. Each is null, or valid for as many elements as the call's other arguments
//! say. None need be aligned, and none is kept beyond its call.

use std::ffi::CStr;

use opencl_sys::*;
use smallvec::SmallVec;

use crate::refusal::{Result, refusal, require};

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct In<T>(*const T);

impl<T: Copy> In<T> {
    pub fn address(self) -> usize {
        self.0 as usize
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// The same argument, whose type another argument has told.
    pub fn cast<U>(self) -> In<U> {
        In(self.0.cast())
    }

    pub fn at(self, index: usize) -> Option<T> {
        // SAFETY: the application's promise.
        (!self.is_null()).then(|| unsafe { self.0.add(index).read_unaligned() })
    }

    /// The first element, which must be there. `name` is the argument's.
    pub fn read(self, name: &str) -> Result<T> {
        self.at(0).ok_or_else(|| refusal!(CL_INVALID_VALUE, "{name} is NULL"))
    }

    /// Fails with `code` unless the list is null just when `count` is zero.
    pub fn optional_list(self, count: u32, name: &str, code: cl_int) -> Result<SmallVec<[T; 4]>> {
        let state = if self.is_null() { "NULL" } else { "not NULL" };
        require!(self.is_null() == (count == 0), code, "{name} is {state}, but its length is {count}");
        Ok((0..count as usize).filter_map(|index| self.at(index)).collect())
    }

    /// A list with at least one element.
    pub fn list(self, count: u32, name: &str) -> Result<SmallVec<[T; 4]>> {
        require!(count > 0, CL_INVALID_VALUE, "the length of {name} is 0");
        self.optional_list(count, name, CL_INVALID_VALUE)
    }
}

impl In<u8> {
    pub fn bytes(&self, count: usize) -> Option<&[u8]> {
        // SAFETY: the application's promise.
        (!self.is_null()).then(|| unsafe { std::slice::from_raw_parts(self.0, count) })
    }

    /// A C string, without its terminator.
    pub fn text(&self) -> Option<&[u8]> {
        // SAFETY: the application's promise.
        (!self.is_null()).then(|| unsafe { CStr::from_ptr(self.0.cast()) }.to_bytes())
    }
}

/// Pairs of a name and a value, up to a name of zero.
#[derive(Clone, Default)]
pub struct Properties {
    /// As the application gave them: empty for a null list, and otherwise with the terminator.
    pub words: Vec<u64>,
}

impl Properties {
    /// Fails with `code` at a name that is not in `known`, or that comes twice.
    pub fn read(list: In<u64>, known: &[u64], code: cl_int) -> Result<Self> {
        let mut properties = Self::default();
        while let Some(name) = list.at(properties.words.len()) {
            if name == 0 {
                properties.words.push(0);
                break;
            }
            require!(known.contains(&name), code, "properties has the unsupported name {name:#x}");
            require!(properties.get(name).is_none(), code, "properties has the name {name:#x} twice");
            let value = list.at(properties.words.len() + 1).unwrap_or(0);
            properties.words.extend([name, value]);
        }
        Ok(properties)
    }

    pub fn get(&self, name: impl Into<u64>) -> Option<u64> {
        let name = name.into();
        self.words.chunks_exact(2).find(|pair| pair[0] == name).map(|pair| pair[1])
    }
}

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Out<T>(*mut T);

impl<T: Copy> Out<T> {
    pub fn address(self) -> usize {
        self.0 as usize
    }

    pub fn is_null(self) -> bool {
        self.0.is_null()
    }

    /// An array that the call reads, although the signature says that it writes.
    pub fn as_input<U>(self) -> In<U> {
        In(self.0.cast())
    }

    /// Fails if the result has nowhere to go. `name` is the argument's.
    pub fn required(self, name: &str) -> Result<Self> {
        require!(!self.is_null(), CL_INVALID_VALUE, "{name} is NULL");
        Ok(self)
    }

    /// Does nothing if the pointer is null.
    pub fn write(self, value: T) {
        self.write_all(&[value]);
    }

    /// Does nothing if the pointer is null.
    pub fn write_all(self, values: &[T]) {
        if !self.is_null() {
            // SAFETY: the application's promise.
            unsafe {
                std::ptr::copy_nonoverlapping(
                    values.as_ptr().cast::<u8>(),
                    self.0.cast(),
                    size_of_val(values),
                )
            };
        }
    }

    /// Answers a call that lists things: as many as fit, and the number of all of them.
    pub fn write_list(self, capacity: u32, count: Out<u32>, values: &[T]) -> Result {
        require!(
            capacity > 0 || self.is_null(),
            CL_INVALID_VALUE,
            "num_entries is 0, but the array is not NULL"
        );
        self.write_all(&values[..values.len().min(capacity as usize)]);
        count.write(values.len() as u32);
        Ok(())
    }
}
