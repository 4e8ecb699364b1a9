//! `libkeel.so`. It exports every call of HIP and CUDA, and the few symbols through which a loader finds the other
//! APIs.

mod recycler;
mod zero;

use std::ffi::{c_char, c_void};

use keel_platform::start;
use keel_sys::{fork, races};
// These export their calls themselves.
use keel_cuda_driver as _;
use keel_cuda_runtime as _;
use keel_hip as _;
use keel_libraries as _;
use keel_nvtx as _;

#[global_allocator]
static ALLOCATOR: recycler::Recycler = recycler::Recycler;

/// Exports a function that passes its arguments to the OpenCL entry point of the same name.
macro_rules! export {
    ($name:ident($($argument:ident: $type:ty),*) -> $result:ty) => {
        /// # Safety
        /// The arguments must be as OpenCL specifies.
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn $name($($argument: $type),*) -> $result {
            start();
            let entry = races::unchecked(|| fork::postpone(|| keel_opencl::entry_point(stringify!($name).as_bytes())));
            // SAFETY: the entry point exists and has this signature, and the caller vouches for the rest.
            unsafe { std::mem::transmute::<usize, unsafe extern "C" fn($($type),*) -> $result>(entry)($($argument),*) }
        }
    };
}

export!(clIcdGetPlatformIDsKHR(capacity: u32, platforms: *mut c_void, count: *mut u32) -> i32);
export!(clGetPlatformInfo(platform: *mut c_void, name: u32, size: usize, value: *mut c_void, needed: *mut usize) -> i32);
export!(clGetExtensionFunctionAddress(name: *const c_char) -> *mut c_void);
export!(clIcdGetFunctionAddressForPlatformKHR(platform: *mut c_void, name: *const c_char) -> *mut c_void);
export!(clIcdSetPlatformDispatchDataKHR(platform: *mut c_void, data: *mut c_void) -> i32);

/// Returns the message of the calling thread's latest error. The string is valid until that thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn keelLatestError() -> *const c_char {
    keel_base::call_errors::latest()
}

/// Returns the build's ID, by which `keel doctor` tells whether the parts of an installation belong together.
#[unsafe(no_mangle)]
pub extern "C" fn keelBuildId() -> u64 {
    keel_abi::BUILD_ID
}

/// Stops an executable that was built by the first release. Such an executable looks up its calls through this function
/// before `main`, and its inlined calls rely on layouts and functions that have since changed.
#[unsafe(no_mangle)]
pub extern "C" fn keelHipEntryPoint() -> ! {
    eprintln!(
        "This program, or a library that it loads, was built by an earlier `keel hipcc`, and cannot run on this Keel.\n\
         Rebuild it from its sources with this Keel's `keel hipcc`."
    );
    std::process::exit(127)
}
