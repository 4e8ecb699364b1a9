//! Strings on their way to and from LLVM.

use std::ffi::{CStr, CString, c_char};

use llvm_sys::core::LLVMDisposeMessage;

pub(crate) const UNNAMED: *const c_char = c"".as_ptr();

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text).expect("names given to LLVM hold no NUL")
}

/// Copies and frees a message that LLVM allocated.
pub(crate) fn take_message(message: *mut c_char) -> String {
    if message.is_null() {
        return String::new();
    }
    let text = llvm!(CStr::from_ptr(message)).to_string_lossy().into_owned();
    llvm!(LLVMDisposeMessage(message));
    text
}

/// Copies bytes that LLVM still owns.
pub(crate) fn copy_bytes(start: *const c_char, length: usize) -> Vec<u8> {
    if length == 0 { Vec::new() } else { llvm!(std::slice::from_raw_parts(start.cast(), length)).to_vec() }
}

pub(crate) fn copy_text(start: *const c_char, length: usize) -> String {
    String::from_utf8_lossy(&copy_bytes(start, length)).into_owned()
}
