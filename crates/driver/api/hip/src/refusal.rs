//! An error code with the sentence that names its cause, and each thread's latest one.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ffi::{CStr, CString, c_char};

use keel_core::error::{Cause, Error, contain};
use keel_ffi::{Null, Unknown};
use keel_sys::fork::Inherited;
use keel_sys::{PerThread, races};

pub type Result<T = ()> = std::result::Result<T, Refusal>;

/// As in `include/keel/errors.h`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    InvalidValue = 1,
    OutOfMemory = 2,
    InvalidConfiguration = 9,
    InvalidPitchValue = 12,
    InvalidSymbol = 13,
    InvalidMemcpyDirection = 21,
    MissingConfiguration = 52,
    InvalidDeviceFunction = 98,
    NoDevice = 100,
    InvalidDevice = 101,
    InvalidImage = 200,
    InvalidSource = 300,
    FileNotFound = 301,
    SharedObjectInitFailed = 303,
    InvalidHandle = 400,
    IllegalState = 401,
    NotFound = 500,
    NotReady = 600,
    LaunchOutOfResources = 701,
    HostMemoryAlreadyRegistered = 712,
    HostMemoryNotRegistered = 713,
    LaunchFailure = 719,
    NotSupported = 801,
    StreamCaptureUnsupported = 900,
    StreamCaptureUnmatched = 903,
}

#[derive(Clone, Debug)]
pub struct Refusal {
    pub code: i32,
    pub message: String,
}

/// `refusal!(Code, "format", ...)`
macro_rules! refusal {
    ($code:ident, $($message:tt)+) => {
        $crate::refusal::Refusal { code: $crate::refusal::Code::$code as i32, message: format!($($message)+) }
    };
}

/// `require!(condition, Code, "format", ...)` returns the error unless the condition holds.
macro_rules! require {
    ($condition:expr, $($refusal:tt)+) => {
        match $condition {
            true => {}
            false => return Err($crate::refusal::refusal!($($refusal)+)),
        }
    };
}

pub(crate) use {refusal, require};

impl From<Error> for Refusal {
    fn from(Error { cause, message }: Error) -> Self {
        let code = match cause {
            Cause::Memory => Code::OutOfMemory,
            Cause::Resources => Code::LaunchOutOfResources,
            Cause::Argument => Code::InvalidValue,
            Cause::Fault | Cause::Assertion | Cause::Cancelled(_) | Cause::Internal => Code::LaunchFailure,
        };
        Self { code: code as i32, message }
    }
}

impl From<Null> for Refusal {
    fn from(Null(message): Null) -> Self {
        Self { code: Code::InvalidValue as i32, message }
    }
}

impl From<Unknown> for Refusal {
    fn from(unknown: Unknown) -> Self {
        refusal!(InvalidHandle, "{unknown}")
    }
}

thread_local! {
    static UNREAD: Cell<i32> = const { Cell::new(0) };
}

static LATEST: PerThread<RefCell<Option<Refusal>>> = PerThread::new();

pub fn no_thread_storage() -> Refusal {
    refusal!(OutOfMemory, "the process has no room left for thread-specific data")
}

/// Runs a call of the runtime, and returns its code.
pub fn guard(name: &'static str, call: impl FnOnce() -> Result) -> i32 {
    leave_unread(guard_library(name, call))
}

fn leave_unread(code: i32) -> i32 {
    if code != 0 && code != Code::NotReady as i32 {
        UNREAD.set(code);
    }
    code
}

/// The same for a call of a library, whose errors `hipGetLastError` does not see.
pub fn guard_library(name: &'static str, call: impl FnOnce() -> Result) -> i32 {
    let _traced = keel_base::trace::call(name);
    let result = contain(call).unwrap_or_else(|panic| Err(panic.into()));
    result.map_or_else(|refusal| report(name, refusal), |()| 0)
}

/// That work is not ready is an answer, and no error.
#[cold]
fn report(call: &str, refusal: Refusal) -> i32 {
    let code = refusal.code;
    if code != Code::NotReady as i32 {
        // Programs ask this of any pointer, to learn whose it is.
        let is_probe = call == "hipPointerGetAttributes";
        keel_base::refusals::report(call, &refusal.message, code, is_probe);
        LATEST.with(|latest| latest.replace(Some(refusal)));
    }
    code
}

pub extern "C" fn take_last() -> i32 {
    UNREAD.replace(0)
}

pub extern "C" fn peek_at_last() -> i32 {
    UNREAD.get()
}

/// For the calls that the headers define.
///
/// # Safety
/// Both texts must be C strings.
pub unsafe extern "C" fn refuse(code: i32, call: *const c_char, sentence: *const c_char) -> i32 {
    // SAFETY: the caller's promise.
    let [call, sentence] = [call, sentence].map(|text| unsafe { CStr::from_ptr(text) }.to_string_lossy());
    leave_unread(report(&call, Refusal { code, message: sentence.into_owned() }))
}

/// Adds the cause to an error's words, if it is the thread's latest error.
///
/// # Safety
/// `words` must point to a pointer to a C string.
pub unsafe extern "C" fn explain(code: i32, words: *mut *const c_char) -> i32 {
    // Applications may keep the text for good, so only so many are made.
    const MOST: usize = 4096;
    static TEXTS: Inherited<BTreeSet<CString>> = Inherited::new(BTreeSet::new());
    let latest = LATEST.with(|latest| latest.borrow().clone()).flatten();
    let Some(refusal) = latest.filter(|it| it.code == code) else { return 0 };
    // SAFETY: the caller's promise.
    let error = unsafe { CStr::from_ptr(*words) }.to_string_lossy();
    let text = CString::new(format!("{error}: {}", refusal.message.replace('\0', " "))).unwrap_or_default();
    let keep = |texts: &mut BTreeSet<CString>| {
        if texts.len() < MOST {
            texts.insert(text.clone());
        }
        // Another thread may have made the text.
        races::release(&TEXTS);
        races::acquire(&TEXTS);
        texts.get(&text).map(|kept| kept.as_ptr())
    };
    if let Some(kept) = races::unchecked(|| TEXTS.with(keep)) {
        // SAFETY: the caller's promise. A string's bytes stay where they are when the set changes.
        unsafe { *words = kept };
    }
    0
}
