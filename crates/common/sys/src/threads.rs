//! Keel's own threads, inside someone else's process.

use std::cell::Cell;
use std::ffi::c_int;
use std::io;
use std::mem::MaybeUninit;

use crate::races;

thread_local! {
    static IS_KEEL_THREAD: Cell<bool> = const { Cell::new(false) };
}

/// Whether [`start`] started the calling thread.
pub fn is_keel_thread() -> bool {
    IS_KEEL_THREAD.get()
}

pub(crate) fn has_handler(signal: c_int) -> bool {
    // SAFETY: zeros are a valid action, and the call only reads the present one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action);
        action.sa_sigaction != libc::SIG_DFL && action.sa_sigaction != libc::SIG_IGN
    }
}

/// Returns the system's ID of the calling thread.
pub fn id() -> u32 {
    rustix::thread::gettid().as_raw_nonzero().get() as u32
}

/// Starts a thread that takes none of the signals sent to the process.
pub fn start(name: &str, body: impl FnOnce() + Send + 'static) -> io::Result<()> {
    // The application's callbacks and native kernels expect what a C thread gets.
    const STACK_BYTES: usize = 8 << 20;
    let body = move || {
        IS_KEEL_THREAD.set(true);
        races::unchecked(body);
    };
    let mut blocked = MaybeUninit::uninit();
    let mut before = MaybeUninit::uninit();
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
    started.map(drop)
}

/// The processors that a thread may run on.
#[derive(Clone, Copy)]
pub struct Affinity(libc::cpu_set_t);

impl Affinity {
    pub fn of_this_thread() -> Option<Self> {
        // SAFETY: a set of zeros is the empty set, and the call is given its size.
        unsafe {
            let mut set = std::mem::zeroed();
            (libc::sched_getaffinity(0, size_of::<libc::cpu_set_t>(), &mut set) == 0).then_some(Self(set))
        }
    }

    /// Applies this affinity to the calling thread. If the system refuses, the thread keeps the one that it inherited.
    pub fn adopt(&self) {
        // SAFETY: the call is given the set's size.
        unsafe { libc::sched_setaffinity(0, size_of::<libc::cpu_set_t>(), &self.0) };
    }
}
