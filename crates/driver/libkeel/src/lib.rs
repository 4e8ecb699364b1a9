//! `libkeel.so`: the few symbols through which a loader finds the rest.

mod recycler;
mod zero;

use std::ffi::{c_char, c_void};
use std::sync::OnceLock;

use keel_sys::{fork, races};

#[global_allocator]
static ALLOCATOR: recycler::Recycler = recycler::Recycler;

/// Each way in begins here. It does the one-time initialisations that a forked child could inherit half done.
fn start() {
    static STARTED: OnceLock<()> = OnceLock::new();
    fork::once(&STARTED, || {
        races::unchecked(|| {
            // The hook belongs to this library's copy of the standard library, so a Rust host keeps its own.
            std::panic::set_hook(Box::new(|panic| keel_base::log::line(panic)));
            keel_base::settings::get();
            keel_base::ledger::count("allocation", 0);
            keel_build::host_target();
        });
    });
}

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

/// The sentence that names the cause of the calling thread's latest error, until it has another.
#[unsafe(no_mangle)]
pub extern "C" fn keelLatestError() -> *const c_char {
    keel_base::refusals::latest()
}

/// By which `keel doctor` tells whether the parts of an installation belong together.
#[unsafe(no_mangle)]
pub extern "C" fn keelBuildId() -> u64 {
    keel_abi::BUILD_ID
}

/// The address of one of HIP's calls, or null. The stub in each HIP executable looks them all up.
///
/// # Safety
/// `name` must be a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn keelHipEntryPoint(name: *const c_char) -> usize {
    start();
    // SAFETY: the caller's promise.
    keel_hip::entry_point(unsafe { std::ffi::CStr::from_ptr(name) }.to_bytes())
}
