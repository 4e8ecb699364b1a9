//! Reports the errors of API calls, in the same way for every API.

use std::cell::RefCell;
use std::ffi::{CString, c_char};

use crate::{findings, log};

thread_local! {
    static LATEST: RefCell<CString> = RefCell::default();
}

/// Logs an error, and keeps its message. A probe is a call that a correct program may make just to learn the
/// answer, so `keel check` does not warn of it.
#[cold]
pub fn report(call: &str, cause: &str, code: i32, is_probe: bool) {
    log::line(format_args!("{call}: {cause} (error {code})"));
    if !is_probe {
        findings::report_refused_call(call, cause, code);
    }
    let message = CString::new(format!("{call}: {cause}").replace('\0', " ")).unwrap_or_default();
    _ = LATEST.try_with(|latest| latest.replace(message));
}

/// Returns the message of this thread's latest error. The string is valid until its next error.
pub extern "C" fn latest() -> *const c_char {
    LATEST.try_with(|latest| latest.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
