//! Starting, ending and watching processes.

use std::io::{self, PipeReader, PipeWriter};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::retry_on_intr;
use rustix::process::{Pid, Resource, Rlimit, Signal, WaitOptions};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use crate::channel::Channel;

/// A process that [`fork`] made.
pub struct Child(Pid);

impl Child {
    pub fn kill(&self) {
        // It fails only for a child that has just ended.
        _ = rustix::process::kill_process(self.0, Signal::KILL);
    }

    /// Waits for the child to end.
    pub fn reap(&self) -> io::Result<ExitStatus> {
        let ended = retry_on_intr(|| rustix::process::waitpid(Some(self.0), WaitOptions::empty()))?;
        Ok(ExitStatus::from_raw(ended.map_or(0, |(_, status)| status.as_raw())))
    }
}

/// Forks the process. Returns `None` in the child.
///
/// # Safety
/// No other thread may hold a lock.
pub unsafe fn fork() -> io::Result<Option<Child>> {
    // SAFETY: the caller's promise.
    match unsafe { libc::fork() } {
        ..0 => Err(io::Error::last_os_error()),
        pid => Ok(Pid::from_raw(pid).map(Child)),
    }
}

/// Sheds what a helper process inherited from the application that started it.
///
/// # Safety
/// It closes every descriptor above 2, so it must come first in `main`.
pub unsafe fn detach_from_parent() {
    // SAFETY: the caller's promise. Also, no handler is replaced, and the set is initialised.
    unsafe {
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0);
        // If SIGCHLD stayed ignored, no job's status could be collected.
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

pub fn end_with_parent() -> io::Result<()> {
    Ok(rustix::process::set_parent_process_death_signal(Some(Signal::KILL))?)
}

/// Replaces all three standard streams.
pub fn redirect_standard_streams(pipe: &PipeWriter) -> io::Result<()> {
    dup2_stderr(pipe)?;
    dup2_stdout(pipe)?;
    Ok(dup2_stdin(pipe)?)
}

/// Sleeps until there is something to read, or for `limit`. Returns, for each pipe and then the channel, whether it is
/// readable.
pub fn wait_for_input(
    pipes: &[&PipeReader],
    channel: &Channel,
    limit: Option<Duration>,
) -> io::Result<Vec<bool>> {
    let pipes = pipes.iter().map(|pipe| PollFd::new(pipe, PollFlags::IN));
    let mut sources: Vec<_> = pipes.chain([PollFd::new(channel, PollFlags::IN)]).collect();
    let timeout = limit.and_then(|limit| Timespec::try_from(limit).ok());
    retry_on_intr(|| poll(&mut sources, timeout.as_ref()))?;
    Ok(sources.iter().map(|source| !source.revents().is_empty()).collect())
}

/// Ends the process with a signal after this many seconds. A later call replaces the time.
pub fn end_after(seconds: u32) {
    // SAFETY: it only sets a timer.
    unsafe { libc::alarm(seconds) };
}

/// Ends the process without running destructors or exit handlers.
pub fn exit_at_once(status: i32) -> ! {
    // SAFETY: it has no precondition.
    unsafe { libc::_exit(status) }
}

/// Registers an exit handler. Handlers run in the reverse order of registration.
pub fn at_exit(handler: extern "C" fn()) {
    // SAFETY: Keel's library is never unloaded.
    unsafe { libc::atexit(handler) };
}

/// Replaces this process with a program. It returns only if that fails.
pub fn replace_with(program: &mut Command) -> io::Error {
    program.exec()
}

/// The number of the signal that ended a process.
pub fn ending_signal(status: ExitStatus) -> Option<i32> {
    status.signal()
}

/// Whether the process was ended by SIGKILL, which the system sends when it is out of memory.
pub fn was_killed(status: ExitStatus) -> bool {
    status.signal() == Some(libc::SIGKILL)
}

pub fn signal_name(number: i32) -> String {
    // SAFETY: the C library returns a string for any number, which lasts until this thread's next call.
    let name = unsafe { std::ffi::CStr::from_ptr(libc::strsignal(number)) };
    name.to_string_lossy().into_owned()
}
