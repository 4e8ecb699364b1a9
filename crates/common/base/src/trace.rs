//! The records of `keel trace`, and how they get from the traced program to the command.
//!
//! Each span is written to a [`spool`] when it ends. So none is lost to a crash, a fork or an `exec`.

use std::borrow::Cow;
use std::cell::Cell;
use std::io::Write;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use keel_sys::clock::now;
use serde::{Deserialize, Serialize};

use crate::{settings, spool};

#[derive(Debug, Serialize, Deserialize)]
pub struct Span {
    pub name: Cow<'static, str>,
    pub activity: Activity,
    pub process: u32,
    /// The times are on the clock of [`now`].
    pub start: u64,
    pub end: u64,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Activity {
    Call {
        thread: u32,
    },
    Build {
        thread: u32,
        is_cached: bool,
    },
    /// A candidate for a hot kernel, from the start of its compilation to the verdict.
    Search,
    Command(Command),
    /// A range or a mark that the application has named.
    Range {
        thread: u32,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Command {
    pub device: String,
    /// This is `None` for a command that Keel issues internally.
    pub queue: Option<u32>,
    pub queued: u64,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum Kind {
    Kernel {
        global: [u64; 3],
        local: Option<[u32; 3]>,
    },
    Transfer {
        bytes: u64,
    },
    HostFunction,
    /// All the work of one call of a library.
    Library,
}

thread_local! {
    static CALL: Cell<Option<&'static str>> = const { Cell::new(None) };
}

#[inline]
pub fn is_on() -> bool {
    settings::get().trace.is_some()
}

/// The application's call that this thread is in.
pub fn current_call() -> Option<&'static str> {
    CALL.get()
}

/// Records a call when it is dropped.
pub struct Call {
    name: &'static str,
    outer: Option<&'static str>,
    start: u64,
}

#[inline]
pub fn call(name: &'static str) -> Option<Call> {
    is_on().then(|| Call { name, outer: CALL.replace(Some(name)), start: now() })
}

impl Drop for Call {
    #[cold]
    fn drop(&mut self) {
        CALL.set(self.outer);
        record(self.name, Activity::Call { thread: keel_sys::threads::id() }, self.start, now());
    }
}

/// A trace that cannot be written is no reason to fail the program.
pub fn record(name: impl Into<Cow<'static, str>>, activity: Activity, start: u64, end: u64) {
    static FILE: OnceLock<Option<spool::Appender>> = OnceLock::new();
    static HAS_WARNED: AtomicBool = AtomicBool::new(false);
    let Some(path) = &settings::get().trace else { return };
    let file = FILE.get_or_init(|| spool::open(path).ok());
    let span = Span { name: name.into(), activity, process: std::process::id(), start, end };
    if spool::write(path, file.as_ref(), &span).is_err() && !HAS_WARNED.swap(true, Relaxed) {
        let warning = format!(
            "keel: warning: the trace lacks records of process {}: {} cannot be written, and `keel trace` cannot be reached\n",
            span.process,
            path.display()
        );
        _ = std::io::stderr().write_all(warning.as_bytes());
    }
}
