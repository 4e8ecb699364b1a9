//! Keeps DPC++ away from a loader that it cannot use, so that it takes Keel's OpenCL platform.
//!
//! Each of DPC++'s adapters initialises the loader anew. An old loader then moves its tables, which the handles that
//! it has given out still point to. It also lacks calls that DPC++ needs.

use std::ffi::{CStr, c_int, c_void};
use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use crate::driver::version;
use crate::refusal::{Result, refusal};

/// That of the loader's release 1.16.1.
const OLDEST_FOR_DPCPP: u32 = version(1, 9);
const ADAPTER: &str = "libur_adapter_level_zero";

static LOADER_VERSION: AtomicU32 = AtomicU32::new(0);

/// A loader asks for its tables in the version of the API that it has.
pub fn note_version(version: u32) {
    LOADER_VERSION.fetch_max(version, Relaxed);
}

pub fn check() -> Result {
    static HAS_WARNED: AtomicBool = AtomicBool::new(false);
    if LOADER_VERSION.load(Relaxed) >= OLDEST_FOR_DPCPP || !has_adapter() {
        return Ok(());
    }
    let cause = "DPC++ needs Level Zero's loader 1.16.1 or later, and this libze_loader.so.1 is older";
    // DPC++ would only say that it has no such device.
    let is_asked_for = std::env::var("ONEAPI_DEVICE_SELECTOR").is_ok_and(|it| it.contains("level_zero"));
    if is_asked_for && keel_base::settings::get().warn && !HAS_WARNED.swap(true, Relaxed) {
        _ = std::io::stderr().write_all(format!("keel: warning: {cause}\n").as_bytes());
    }
    Err(refusal!(Uninitialized, "{cause}"))
}

fn has_adapter() -> bool {
    unsafe extern "C" fn is_adapter(library: *mut libc::dl_phdr_info, _: usize, _: *mut c_void) -> c_int {
        // SAFETY: the dynamic loader passes a valid description, whose name is a C string.
        let path = unsafe { CStr::from_ptr((*library).dlpi_name) };
        path.to_string_lossy().contains(ADAPTER).into()
    }
    // SAFETY: the callback only reads its first argument.
    unsafe { libc::dl_iterate_phdr(Some(is_adapter), std::ptr::null_mut()) != 0 }
}
