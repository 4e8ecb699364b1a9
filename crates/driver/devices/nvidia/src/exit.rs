//! Keeps Keel's own threads out of CUDA once the process is exiting.

use std::sync::{OnceLock, PoisonError, RwLock};

/// A thread of Keel's holds the read lock while it is inside CUDA. The flag turns false at exit, before CUDA shuts
/// down.
static IS_RUNNING: RwLock<bool> = RwLock::new(true);

/// Stops those threads at the process's exit. CUDA's own handlers were installed earlier, and so run later.
pub fn stop_at_exit() {
    static PROCESS: OnceLock<u32> = OnceLock::new();
    extern "C" fn stop() {
        if PROCESS.get() == Some(&std::process::id()) {
            *IS_RUNNING.write().unwrap_or_else(PoisonError::into_inner) = false;
        }
    }
    if PROCESS.set(std::process::id()).is_ok() {
        keel_sys::process::at_exit(stop);
    }
}

/// Makes calls to CUDA on one of Keel's own threads, unless the process is exiting.
pub fn unless_exiting<T>(calls: impl FnOnce() -> T) -> Option<T> {
    let is_running = IS_RUNNING.read().unwrap_or_else(PoisonError::into_inner);
    is_running.then(calls)
}
