//! Runs each call, and keeps each thread's last error with the message that names its cause.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::ffi::{CStr, CString};

use keel_core::error::{Cause, Error, Result};
use keel_ffi::stubs::guard;
use keel_sys::fork::Inherited;
use keel_sys::{PerThread, races};

use crate::caller::{Api, Caller, Library, Runtime};

thread_local! {
    static UNREAD: Cell<Option<Cause>> = const { Cell::new(None) };
}

static LATEST: PerThread<RefCell<Option<Latest>>> = PerThread::new();

#[derive(Clone)]
struct Latest {
    error: Error,
    is_of_library: bool,
}

fn run_call<A: Api>(name: &'static str, is_per_thread: bool, call: impl FnOnce(Caller) -> Result) -> Result {
    keel_platform::start();
    guard::<A, _>(name, || call(Caller { dialect: A::dialect(), is_per_thread }))
}

/// Returns the code. That work is not ready is an answer, and is not kept.
#[cold]
fn keep<A: Api>(error: Error, is_of_library: bool) -> i32 {
    let cause = error.cause;
    if cause != Cause::NotReady {
        if !is_of_library {
            UNREAD.set(Some(cause));
        }
        LATEST.with(|latest| latest.replace(Some(Latest { error, is_of_library })));
    }
    A::code(cause)
}

pub fn run<A: Runtime>(name: &'static str, is_per_thread: bool, call: impl FnOnce(Caller) -> Result) -> i32 {
    run_call::<A>(name, is_per_thread, call).map_or_else(|error| keep::<A>(error, false), |()| 0)
}

pub fn run_library<A: Library>(
    name: &'static str,
    is_per_thread: bool,
    call: impl FnOnce(Caller) -> Result,
) -> i32 {
    run_call::<A>(name, is_per_thread, call).map_or_else(|error| keep::<A>(error, true), |()| 0)
}

pub fn take<A: Runtime>() -> i32 {
    UNREAD.take().map_or(0, A::code)
}

pub(crate) fn clear() {
    UNREAD.set(None);
}

pub fn peek<A: Runtime>() -> i32 {
    UNREAD.get().map_or(0, A::code)
}

const UNRECOGNISED: &CStr = c"unrecognized error code";

pub fn name<A: Api>(code: i32) -> usize {
    A::statuses().variant(code).map_or(UNRECOGNISED, |status| status.name).as_ptr() as usize
}

/// If it is the thread's latest error, the description goes on to name its cause.
pub fn description<A: Runtime>(code: i32) -> usize {
    with_cause::<A>(
        code,
        A::statuses().variant(code).map_or(UNRECOGNISED, |status| status.description),
        false,
    )
}

/// The same for a library.
pub fn library_description<A: Library>(code: i32) -> usize {
    with_cause::<A>(code, A::statuses().variant(code).map_or(UNRECOGNISED, |status| status.description), true)
}

/// The same with the status's name.
pub fn name_with_cause<A: Library>(code: i32) -> usize {
    with_cause::<A>(code, A::statuses().variant(code).map_or(UNRECOGNISED, |status| status.name), true)
}

fn with_cause<A: Api>(code: i32, words: &'static CStr, is_of_library: bool) -> usize {
    // Applications may keep the text for good, so only so many are made.
    const MOST: usize = 4096;
    static TEXTS: Inherited<BTreeSet<CString>> = Inherited::new(BTreeSet::new());
    let latest = LATEST.with(|latest| latest.borrow().clone()).flatten();
    let Some(Latest { error, .. }) =
        latest.filter(|it| it.is_of_library == is_of_library && A::code(it.error.cause) == code)
    else {
        return words.as_ptr() as usize;
    };
    let text = format!("{}: {}", words.to_string_lossy(), error.message.replace('\0', " "));
    let text = CString::new(text).unwrap_or_default();
    let keep = |texts: &mut BTreeSet<CString>| {
        if texts.len() < MOST {
            texts.insert(text.clone());
        }
        // Another thread may have made the text.
        races::release(&TEXTS);
        races::acquire(&TEXTS);
        // A string's bytes stay where they are when the set changes.
        texts.get(&text).map(|kept| kept.as_ptr())
    };
    races::unchecked(|| TEXTS.with(keep)).unwrap_or(words.as_ptr()) as usize
}
