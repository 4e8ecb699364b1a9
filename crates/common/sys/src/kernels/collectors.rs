//! Keeps a conservative garbage collector from finding one of the host's threads on a kernel's stack.
//!
//! Such a collector stops each thread with a signal, and scans from its stack pointer to the base of its own stack.
//! From a kernel's stack, that crosses unmapped memory. Blocking signals around every kernel would take longer than
//! a small launch does, so Keel looks at which of these signals the host handles.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{clock, threads};

/// One bit for each signal that a collector might use, and that has a handler.
static HANDLED: AtomicU64 = AtomicU64::new(0);
static LAST_CHECK: AtomicU64 = AtomicU64::new(0);

/// Boehm's and Mono's collectors use `SIGPWR`, and D's a real-time signal or the users' two.
fn candidates() -> impl Iterator<Item = c_int> {
    [libc::SIGPWR, libc::SIGXCPU, libc::SIGUSR1, libc::SIGUSR2]
        .into_iter()
        .chain(libc::SIGRTMIN()..=libc::SIGRTMAX())
}

fn bit(signal: c_int) -> u64 {
    1 << (signal - 1)
}

/// Whether a waiting application thread may run kernels. Boehm's collector aborts if a thread is slow to stop, so the
/// answer is no under it. It is detected as the only common handler of `SIGPWR`.
pub fn may_run_on_host_thread() -> bool {
    // A collector may start at any time. This clock is cheap to read, and advances every few milliseconds.
    let now = clock::coarse();
    if LAST_CHECK.load(Relaxed) != now {
        HANDLED.store(candidates().filter(|&signal| threads::has_handler(signal)).map(bit).sum(), Relaxed);
        LAST_CHECK.store(now, Relaxed);
    }
    HANDLED.load(Relaxed) & bit(libc::SIGPWR) == 0
}

/// Blocks the collectors' signals on the calling thread, until it is dropped.
pub struct BlockedSignals {
    before: libc::sigset_t,
}

impl BlockedSignals {
    /// Returns `None` if there is nothing to block.
    #[inline]
    pub fn begin() -> Option<Self> {
        let handled = HANDLED.load(Relaxed);
        if handled == 0 || threads::is_keel_thread() { None } else { Some(Self::block(handled)) }
    }

    #[cold]
    fn block(handled: u64) -> Self {
        let mut blocked = MaybeUninit::uninit();
        let mut before = MaybeUninit::zeroed();
        // SAFETY: `sigemptyset` initialises the first set, and zeros are a valid second one.
        unsafe {
            libc::sigemptyset(blocked.as_mut_ptr());
            for signal in candidates().filter(|&signal| handled & bit(signal) != 0) {
                libc::sigaddset(blocked.as_mut_ptr(), signal);
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, blocked.as_ptr(), before.as_mut_ptr());
            Self { before: before.assume_init() }
        }
    }
}

impl Drop for BlockedSignals {
    fn drop(&mut self) {
        // SAFETY: the set is the mask that this thread had.
        unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, &self.before, std::ptr::null_mut()) };
    }
}
