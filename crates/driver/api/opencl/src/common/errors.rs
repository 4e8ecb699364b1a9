//! OpenCL's code for each cause of an error, and a context's callback for errors.

use std::ffi::{CString, c_char};

use keel_core::error::{Cause, Error, Result};
use keel_core::{error, require};
use keel_ffi::stubs::Protocol;
use opencl_sys::*;

pub struct OpenCl;

impl Protocol for OpenCl {
    fn code(cause: Cause) -> cl_int {
        match cause {
            Cause::Api(code) => code,
            Cause::Memory => CL_MEM_OBJECT_ALLOCATION_FAILURE,
            Cause::Size => CL_INVALID_BUFFER_SIZE,
            Cause::Resources | Cause::LocalMemory | Cause::Fault(_) => CL_OUT_OF_RESOURCES,
            Cause::KernelArgument => CL_INVALID_KERNEL_ARGS,
            Cause::GroupDimension => CL_INVALID_WORK_ITEM_SIZE,
            Cause::GroupSize | Cause::LaunchBounds => CL_INVALID_WORK_GROUP_SIZE,
            Cause::Build => CL_INVALID_PROGRAM_EXECUTABLE,
            Cause::NotFound => CL_INVALID_KERNEL_NAME,
            Cause::State | Cause::Unsupported | Cause::NotPermitted => CL_INVALID_OPERATION,
            Cause::Internal => CL_OUT_OF_HOST_MEMORY,
            _ => CL_INVALID_VALUE,
        }
    }

    fn is_probe(call: &str, error: &Error) -> bool {
        const ANSWERS: [cl_int; 4] = [
            CL_DEVICE_NOT_FOUND,
            CL_PROFILING_INFO_NOT_AVAILABLE,
            CL_KERNEL_ARG_INFO_NOT_AVAILABLE,
            CL_INVALID_OPERATION,
        ];
        let is_query = call.starts_with("clGet") || call == "clCreateContextFromType";
        is_query && (ANSWERS.contains(&Self::code(error.cause)) || error.message.starts_with("param_name"))
    }
}

pub type Notify = extern "C" fn(message: *const c_char, private: usize, size: usize, user_data: usize);

/// A context's callback for errors.
#[derive(Clone, Copy)]
pub struct ErrorCallback {
    pub notify: Notify,
    pub user_data: usize,
}

impl ErrorCallback {
    pub fn call(self, message: &str) {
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
    callback.ok_or_else(|| error!(CL_INVALID_VALUE, "pfn_notify is NULL"))
}
