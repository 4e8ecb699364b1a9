//! The C library's standard output and its formatting, which a kernel's `printf` must match.

use std::ffi::CStr;

unsafe extern "C" {
    static stdout: *mut libc::FILE;
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Word(i64),
    Float(f64),
    Text(&'a CStr),
}

/// Writes through C's stream, so that the text keeps its place among the host's own.
pub fn write(text: &[u8]) {
    // SAFETY: the pointer and the length are a slice's, and C's streams lock themselves.
    unsafe {
        libc::fwrite(text.as_ptr().cast(), 1, text.len(), stdout);
        libc::fflush(stdout);
    }
}

pub fn in_c_locale(action: impl FnOnce()) {
    // SAFETY: the name is a C string. The locale is this thread's alone, and is freed after its last use.
    unsafe {
        let locale = libc::newlocale(libc::LC_ALL_MASK, c"C".as_ptr(), std::ptr::null_mut());
        let before = libc::uselocale(locale);
        action();
        libc::uselocale(before);
        libc::freelocale(locale);
    }
}

/// Formats one value with `snprintf`.
///
/// # Safety
/// The format must hold one conversion, which takes a value of this type.
pub unsafe fn format(format: &CStr, value: Value) -> Option<Vec<u8>> {
    let mut text = vec![0u8; 64];
    loop {
        let place = text.as_mut_ptr().cast();
        let room = text.len();
        // SAFETY: the caller's promise.
        let needed = unsafe {
            match value {
                Value::Word(word) => libc::snprintf(place, room, format.as_ptr(), word),
                Value::Float(float) => libc::snprintf(place, room, format.as_ptr(), float),
                Value::Text(string) => libc::snprintf(place, room, format.as_ptr(), string.as_ptr()),
            }
        };
        let needed = usize::try_from(needed).ok()?;
        if needed < room {
            text.truncate(needed);
            return Some(text);
        }
        text.resize(needed + 1, 0);
    }
}
