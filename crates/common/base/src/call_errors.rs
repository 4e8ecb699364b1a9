//! What every front end does with a call that it refuses.

use std::cell::RefCell;
use std::ffi::{CString, c_char};

use crate::{findings, log};

thread_local! {
    static LATEST: RefCell<CString> = RefCell::default();
}

/// A probe is a call that a right program may make to learn the answer.
#[cold]
pub fn report(call: &str, cause: &str, code: i32, is_probe: bool) {
    log::line(format_args!("{call}: {cause} (error {code})"));
    if !is_probe {
        findings::report_refused_call(call, cause, code);
    }
    let message = CString::new(format!("{call}: {cause}").replace('\0', " ")).unwrap_or_default();
    _ = LATEST.try_with(|latest| latest.replace(message));
}

/// The sentence of this thread's latest refusal, which lasts until its next one.
pub extern "C" fn latest() -> *const c_char {
    LATEST.try_with(|latest| latest.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
