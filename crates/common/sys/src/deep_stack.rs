//! The deep stack that the compiler's jobs run on, and telling its overflow from any other crash.

use std::ffi::{c_int, c_void};
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::pages::page_size;
use crate::process;

/// The status of a job that ran out of stack.
pub const OVERFLOW_STATUS: i32 = 78;

/// Clang's frames are larger than the one page that guards a thread, and would step over it.
const GUARD_BYTES: usize = 1 << 20;

static GUARD_START: AtomicUsize = AtomicUsize::new(0);

/// Runs `body` on a stack of `bytes`. A process that it forks inherits that stack.
pub fn run_on(bytes: usize, body: impl FnOnce() -> io::Result<()> + Send + 'static) -> io::Result<()> {
    let thread = std::thread::Builder::new().name("compiler".into()).stack_size(bytes + 2 * GUARD_BYTES);
    let thread = thread.spawn(move || guard(bytes).and_then(|()| body())).map_err(|cause| {
        io::Error::other(format!("cannot reserve a stack of {} MiB: {cause}", bytes >> 20))
    })?;
    thread.join().map_err(|_| io::Error::other("the server panicked"))?
}

fn guard(bytes: usize) -> io::Result<()> {
    let here = (&raw const bytes).addr();
    let start = (here - bytes - GUARD_BYTES) & !(page_size() - 1);
    GUARD_START.store(start, Ordering::Relaxed);
    // SAFETY: the range lies in the unused far end of this thread's stack. The handler does only what is safe
    // in one, on the alternate stack that Rust gives each thread.
    let failed = unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = on_fault as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESETHAND;
        libc::mprotect(start as *mut c_void, GUARD_BYTES, libc::PROT_NONE) != 0
            || libc::sigaction(libc::SIGSEGV, &action, std::ptr::null_mut()) != 0
    };
    if failed { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// Any other fault recurs on return, and then has its default effect.
extern "C" fn on_fault(_signal: c_int, information: &libc::siginfo_t, _context: *mut c_void) {
    // SAFETY: the information of a SIGSEGV holds an address.
    let address = unsafe { information.si_addr() }.addr();
    if address.wrapping_sub(GUARD_START.load(Ordering::Relaxed)) < GUARD_BYTES {
        process::exit_at_once(OVERFLOW_STATUS);
    }
}
