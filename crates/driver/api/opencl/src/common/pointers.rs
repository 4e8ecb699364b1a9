//! OpenCL's rules for the lists that the application passes. No pointer is kept beyond its call.

use keel_core::error::Result;
use keel_core::require;
pub use keel_ffi::{In, Out, Text};
use opencl_sys::*;
use smallvec::SmallVec;

pub trait InList<T>: Sized {
    /// Fails with `code` unless the list is null just when `count` is zero.
    fn optional_list(self, count: u32, name: &str, code: cl_int) -> Result<SmallVec<[T; 4]>>;

    /// A list with at least one element.
    fn list(self, count: u32, name: &str) -> Result<SmallVec<[T; 4]>> {
        require!(count > 0, CL_INVALID_VALUE, "the length of {name} is 0");
        self.optional_list(count, name, CL_INVALID_VALUE)
    }
}

impl<T: Copy> InList<T> for In<T> {
    fn optional_list(self, count: u32, name: &str, code: cl_int) -> Result<SmallVec<[T; 4]>> {
        let state = if self.is_null() { "NULL" } else { "not NULL" };
        require!(self.is_null() == (count == 0), code, "{name} is {state}, but its length is {count}");
        // SAFETY: OpenCL requires a list that is not null to have `count` elements.
        Ok((0..count as usize).filter_map(|index| unsafe { self.at(index) }).collect())
    }
}

/// Pairs of a name and a value, up to a name of zero.
#[derive(Clone, Default)]
pub struct Properties {
    /// The list as the application gave it, with its terminator. It is empty if the list was null.
    pub words: Vec<u64>,
}

impl Properties {
    /// Fails with `code` at a name that is not in `known`, or that comes twice.
    pub fn read(list: In<u64>, known: &[u64], code: cl_int) -> Result<Self> {
        let mut properties = Self::default();
        // SAFETY: the list is null or ends with a name of zero, where the loop stops.
        while let Some(name) = unsafe { list.at(properties.words.len()) } {
            if name == 0 {
                properties.words.push(0);
                break;
            }
            require!(known.contains(&name), code, "properties has the unsupported name {name:#x}");
            require!(properties.get(name).is_none(), code, "properties has the name {name:#x} twice");
            // SAFETY: a value follows every name but the terminator.
            let value = unsafe { list.at(properties.words.len() + 1) }.unwrap_or(0);
            properties.words.extend([name, value]);
        }
        Ok(properties)
    }

    pub fn get(&self, name: impl Into<u64>) -> Option<u64> {
        let name = name.into();
        self.words.chunks_exact(2).find(|pair| pair[0] == name).map(|pair| pair[1])
    }
}

pub trait OutList<T> {
    /// Writes as many values as fit, and the number of all of them.
    fn write_list(self, capacity: u32, count: Out<u32>, values: &[T]) -> Result;
}

impl<T: Copy> OutList<T> for Out<T> {
    fn write_list(self, capacity: u32, count: Out<u32>, values: &[T]) -> Result {
        require!(
            capacity > 0 || self.is_null(),
            CL_INVALID_VALUE,
            "num_entries is 0, but the array is not NULL"
        );
        // SAFETY: the array is null or has `num_entries` elements, and no more are written.
        unsafe { self.write_all(&values[..values.len().min(capacity as usize)]) };
        count.write(values.len() as u32);
        Ok(())
    }
}
