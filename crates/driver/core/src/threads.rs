//! How Keel's threads start and wait inside someone else's process.

use std::mem::MaybeUninit;
use std::time::{Duration, Instant};

/// Starts a thread that takes none of the signals sent to the process. Returns whether it started.
pub fn spawn(name: &str, body: impl FnOnce() + Send + 'static) -> bool {
    // The application's callbacks and native kernels expect what a C thread gets.
    const STACK_BYTES: usize = 8 << 20;
    let (mut blocked, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: `sigfillset` initialises the first set, and `pthread_sigmask` the second.
    unsafe {
        libc::sigfillset(blocked.as_mut_ptr());
        // A fault whose signal is blocked ends the process. Sampling profilers should see this thread.
        for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP, libc::SIGPROF]
        {
            libc::sigdelset(blocked.as_mut_ptr(), signal);
        }
        libc::pthread_sigmask(libc::SIG_SETMASK, blocked.as_ptr(), before.as_mut_ptr());
    }
    let started = std::thread::Builder::new().name(name.into()).stack_size(STACK_BYTES).spawn(body);
    // SAFETY: `before` was initialised above.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), std::ptr::null_mut()) };
    started.inspect_err(|error| keel_base::log::line(format_args!("cannot start {name}: {error}"))).is_ok()
}

/// Polls for about as long as a sleep and a wake-up would take. Returns whether `done` came true.
pub fn spin_until(done: impl Fn() -> bool) -> bool {
    const PATIENCE: Duration = Duration::from_micros(100);
    let mut start = None;
    loop {
        for _ in 0..64 {
            if done() {
                return true;
            }
            std::hint::spin_loop();
        }
        if start.get_or_insert_with(Instant::now).elapsed() > PATIENCE {
            return false;
        }
        // The thread that this one waits for may need this processor.
        std::thread::yield_now();
    }
}
