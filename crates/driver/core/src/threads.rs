//! How Keel's threads start and wait inside someone else's process.

use std::cell::Cell;
use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::sync::atomic::AtomicU8;
use std::time::{Duration, Instant};

use keel_sys::races;

use crate::last_thread;

/// For race detectors: every use of memory comes before its reuse, and before its destructor callbacks.
pub static RELEASED_MEMORY: AtomicU8 = AtomicU8::new(0);

thread_local! {
    static IS_KEELS: Cell<bool> = const { Cell::new(false) };
}

/// Whether [`spawn`] started the calling thread.
pub fn is_keels() -> bool {
    IS_KEELS.get()
}

pub fn has_handler(signal: c_int) -> bool {
    // SAFETY: zeros are a valid action, and the call only reads the present one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction != libc::SIG_DFL && action.sa_sigaction != libc::SIG_IGN
    }
}

/// Starts a thread that takes none of the signals sent to the process. Returns whether it started.
pub fn spawn(name: &str, body: impl FnOnce() + Send + 'static) -> bool {
    if !is_keels() {
        last_thread::note_host_thread();
    }
    start(name, body)
}

pub(crate) fn start(name: &str, body: impl FnOnce() + Send + 'static) -> bool {
    // The application's callbacks and native kernels expect what a C thread gets.
    const STACK_BYTES: usize = 8 << 20;
    let body = move || {
        IS_KEELS.set(true);
        races::unchecked(body);
    };
    let (mut blocked, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: `sigfillset` initialises the first set, and `pthread_sigmask` the second.
    unsafe {
        libc::sigfillset(blocked.as_mut_ptr());
        // A fault whose signal is blocked ends the process. Sampling profilers should see this thread.
        for signal in [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP, libc::SIGPROF]
        {
            libc::sigdelset(blocked.as_mut_ptr(), signal);
        }
        // A callback may register its thread with Boehm's collector, which stops and restarts it with these.
        if has_handler(libc::SIGPWR) {
            libc::sigdelset(blocked.as_mut_ptr(), libc::SIGPWR);
            libc::sigdelset(blocked.as_mut_ptr(), libc::SIGXCPU);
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
