//! An error code, with the sentence that names its cause.

use std::ffi::{CString, c_char};

use keel_core::error::{Cause, Error};
use opencl_sys::*;

pub type Result<T = ()> = std::result::Result<T, Refusal>;

#[derive(Debug)]
pub struct Refusal {
    pub code: cl_int,
    pub message: String,
    /// What the call returns in spite of the error: a failed link has a program with the log.
    pub object: usize,
}

impl Refusal {
    #[cold]
    pub fn new(code: cl_int, message: std::fmt::Arguments) -> Self {
        Self { code, message: message.to_string(), object: 0 }
    }
}

/// `refusal!(CODE, "format", ...)`
macro_rules! refusal {
    ($code:expr, $($message:tt)+) => { $crate::refusal::Refusal::new($code, format_args!($($message)+)) };
}

/// `refuse!(CODE, "format", ...)` returns the error.
macro_rules! refuse {
    ($($refusal:tt)+) => { return Err($crate::refusal::refusal!($($refusal)+)) };
}

/// `require!(condition, CODE, "format", ...)` returns the error unless the condition holds.
macro_rules! require {
    ($condition:expr, $($refusal:tt)+) => {
        match $condition {
            true => {}
            false => $crate::refusal::refuse!($($refusal)+),
        }
    };
}

pub(crate) use {refusal, refuse, require};

pub fn code_of(cause: Cause) -> cl_int {
    match cause {
        Cause::Memory => CL_MEM_OBJECT_ALLOCATION_FAILURE,
        Cause::Resources | Cause::Fault | Cause::Assertion => CL_OUT_OF_RESOURCES,
        Cause::Argument => CL_INVALID_KERNEL_ARGS,
        Cause::Cancelled(code) => code,
        Cause::Internal => CL_OUT_OF_HOST_MEMORY,
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self { code: code_of(error.cause), message: error.message, object: 0 }
    }
}

impl From<keel_ffi::Null> for Refusal {
    fn from(keel_ffi::Null(message): keel_ffi::Null) -> Self {
        Self { code: CL_INVALID_VALUE, message, object: 0 }
    }
}

pub type Notify = extern "C" fn(message: *const c_char, private: usize, size: usize, user_data: usize);

/// A context's callback for errors.
#[derive(Clone, Copy)]
pub struct Listener {
    pub notify: Notify,
    pub user_data: usize,
}

impl Listener {
    pub fn tell(self, message: &str) {
        let message = CString::new(message.replace('\0', " ")).unwrap_or_default();
        (self.notify)(message.as_ptr(), 0, 0, self.user_data);
    }
}

/// Checks a callback's data, which means nothing without a callback.
pub fn check_callback<F>(callback: &Option<F>, user_data: usize) -> Result {
    require!(
        callback.is_some() || user_data == 0,
        CL_INVALID_VALUE,
        "user_data is {user_data:#x}, but pfn_notify is NULL"
    );
    Ok(())
}

/// Checks a callback that must be given.
pub fn required_callback<F>(callback: Option<F>) -> Result<F> {
    callback.ok_or_else(|| refusal!(CL_INVALID_VALUE, "pfn_notify is NULL"))
}
