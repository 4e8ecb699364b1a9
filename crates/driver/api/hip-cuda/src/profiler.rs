//! The profiler's start and stop, which mark a range in the trace.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use keel_base::trace::{self, Activity};
use keel_core::error::Result;
use keel_sys::{clock, threads};

use crate::caller::Caller;
use crate::devices::check_any;

/// Zero while the profiler is stopped.
static STARTED: AtomicU64 = AtomicU64::new(0);

pub fn start(caller: Caller) -> Result {
    _ = STARTED.compare_exchange(0, clock::now(), Relaxed, Relaxed);
    check_any(caller)
}

pub fn stop(caller: Caller) -> Result {
    let started = STARTED.swap(0, Relaxed);
    if started != 0 {
        trace::record("profiler", Activity::Range { thread: threads::id() }, started, clock::now());
    }
    check_any(caller)
}
