//! The calls to the C library that need `unsafe`.

use std::io;

use rustix::process::{Pid, Resource, Rlimit};

/// Sheds what the process inherited from the application. Call it first.
pub fn leave_host() {
    // SAFETY: nothing owns a descriptor above 2 yet, no handler is replaced, and the set is initialised.
    unsafe {
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0);
        // Were it ignored, no job's status could be collected.
        libc::signal(libc::SIGCHLD, libc::SIG_DFL);
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
        // One heap, grown in large steps: a second thread's heap would cost a system call for each page.
        libc::mallopt(libc::M_ARENA_MAX, 1);
        libc::mallopt(libc::M_TOP_PAD, 4 << 20);
    }
    // Ctrl-C is for the application to act on. This process ends when its socket closes.
    let _ = rustix::process::setsid();
    // A crash is reported in the build log, and must leave no file in the application's folder.
    let _ = rustix::process::setrlimit(Resource::Core, Rlimit { current: Some(0), maximum: Some(0) });
    let _ = std::env::set_current_dir("/");
}

/// The child's ID, or `None` in the child.
pub fn fork() -> io::Result<Option<Pid>> {
    // SAFETY: the only other thread waits to join this one, and holds no lock.
    match unsafe { libc::fork() } {
        ..0 => Err(io::Error::last_os_error()),
        pid => Ok(Pid::from_raw(pid)),
    }
}

/// Ends the process without running LLVM's destructors, which take longer than a small job.
pub fn exit(status: i32) -> ! {
    // SAFETY: it has no precondition.
    unsafe { libc::_exit(status) }
}

pub fn signal_name(number: i32) -> String {
    // SAFETY: the C library returns a string for any number, and no other thread asks for one.
    unsafe { std::ffi::CStr::from_ptr(libc::strsignal(number)) }.to_string_lossy().into_owned()
}
