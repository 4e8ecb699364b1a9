//! Keeps DPC++ away from a loader that it cannot use, so that it takes Keel's OpenCL platform.
//!
//! Each of DPC++'s adapters initialises the loader anew. An old loader then moves its tables, which the handles that
//! it has given out still point to. It also lacks calls that DPC++ needs.

use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use keel_core::error;
use keel_core::error::Result;

use crate::errors::Code;
use crate::version::make_version;

/// The API version of the loader's release 1.16.1.
const OLDEST_FOR_DPCPP: u32 = make_version(1, 9);
const ADAPTER: &str = "libur_adapter_level_zero";

static LOADER_VERSION: AtomicU32 = AtomicU32::new(0);

/// A loader asks for its tables in the version of the API that it has.
pub fn note_version(version: u32) {
    LOADER_VERSION.fetch_max(version, Relaxed);
}

pub fn check() -> Result {
    static HAS_WARNED: AtomicBool = AtomicBool::new(false);
    if LOADER_VERSION.load(Relaxed) >= OLDEST_FOR_DPCPP || !keel_sys::libraries::is_loaded(ADAPTER) {
        return Ok(());
    }
    let cause = "DPC++ needs Level Zero's loader 1.16.1 or later, and this libze_loader.so.1 is older";
    // DPC++ would only say that it has no such device.
    let is_asked_for = std::env::var("ONEAPI_DEVICE_SELECTOR").is_ok_and(|it| it.contains("level_zero"));
    if is_asked_for && keel_base::settings::get().warn && !HAS_WARNED.swap(true, Relaxed) {
        _ = std::io::stderr().write_all(format!("keel: warning: {cause}\n").as_bytes());
    }
    Err(error!(Code::Uninitialized, "{cause}"))
}
