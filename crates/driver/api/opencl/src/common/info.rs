//! The answer to a `clGet*Info` call.

use keel_abi::language::Version;
use keel_core::error::{Error, Result};
use keel_core::{error, require};
use opencl_sys::*;

use crate::common::pointers::Out;

pub struct Info(Vec<u8>);

/// A value that a query can return.
pub trait InfoValue {
    fn append_to(&self, bytes: &mut Vec<u8>);
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl InfoValue for $type {
            fn append_to(&self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_ne_bytes());
            }
        }
    )*};
}

numbers!(u8, i32, u32, u64, isize, usize);

impl InfoValue for bool {
    fn append_to(&self, bytes: &mut Vec<u8>) {
        cl_bool::from(*self).append_to(bytes);
    }
}

impl InfoValue for Version {
    fn append_to(&self, bytes: &mut Vec<u8>) {
        make_version(self.major, self.minor, self.patch).append_to(bytes);
    }
}

/// A `cl_name_version`.
impl InfoValue for (&str, Version) {
    fn append_to(&self, bytes: &mut Vec<u8>) {
        self.1.append_to(bytes);
        bytes.extend(self.0.bytes().chain(std::iter::repeat(0)).take(CL_NAME_VERSION_MAX_NAME_SIZE));
    }
}

impl Info {
    pub fn of(value: impl InfoValue) -> Self {
        Self::list([value])
    }

    pub fn list(values: impl IntoIterator<Item = impl InfoValue>) -> Self {
        let mut bytes = Vec::new();
        values.into_iter().for_each(|value| value.append_to(&mut bytes));
        Self(bytes)
    }

    pub fn empty() -> Self {
        Self(Vec::new())
    }

    pub fn text(text: impl AsRef<[u8]>) -> Self {
        Self([text.as_ref(), &[0]].concat())
    }

    pub fn send(self, size: usize, value: Out<u8>, size_ret: Out<usize>) -> Result {
        check_value_size(size, value, self.0.len())?;
        // SAFETY: `param_value` is null or has `param_value_size` bytes, which was found above to be enough.
        unsafe { value.write_all(&self.0) };
        size_ret.write(self.0.len());
        Ok(())
    }
}

pub fn check_value_size(size: usize, value: Out<u8>, needed: usize) -> Result {
    require!(
        value.is_null() || size >= needed,
        CL_INVALID_VALUE,
        "param_value_size is {size}, but the value has {needed} bytes"
    );
    Ok(())
}

pub fn unknown_query(name: u32) -> Error {
    error!(CL_INVALID_VALUE, "param_name {name:#x} is not a query that Keel knows here")
}
