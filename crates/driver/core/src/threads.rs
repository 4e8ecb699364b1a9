//! How Keel's threads start and wait inside someone else's process.

use std::sync::atomic::AtomicU8;
use std::time::{Duration, Instant};

use keel_sys::{last_thread, threads};

/// A key for race detectors: every use of memory happens before its reuse, and before its destructor callbacks.
pub static RELEASED_MEMORY: AtomicU8 = AtomicU8::new(0);

/// Starts a thread that takes none of the signals sent to the process. Returns whether it started.
pub fn spawn(name: &str, body: impl FnOnce() + Send + 'static) -> bool {
    if !threads::is_keel_thread() {
        last_thread::note_host_thread();
    }
    let started = threads::start(name, body);
    if let Err(error) = &started {
        keel_base::log::line(format_args!("cannot start {name}: {error}"));
    }
    started.is_ok()
}

/// Polls for about as long as a sleep and a wake-up would take. Returns whether `done` came true.
pub fn spin_until(done: impl Fn() -> bool) -> bool {
    const SPIN_TIME: Duration = Duration::from_micros(100);
    let mut start = None;
    loop {
        for _ in 0..64 {
            if done() {
                return true;
            }
            std::hint::spin_loop();
        }
        if start.get_or_insert_with(Instant::now).elapsed() > SPIN_TIME {
            return false;
        }
        // The thread that this one waits for may need this processor.
        std::thread::yield_now();
    }
}
