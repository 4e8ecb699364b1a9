//! Runs a program and forwards signals to it, so that the `keel` command outlives it and can write its results.

use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::ptr::null_mut;
use std::time::Duration;

use libc::{SIGALRM, SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXFSZ, c_int, sigset_t};
use rustix::process::{Signal, getpid, getppid, set_parent_process_death_signal};

/// What terminals, batch systems and users send to end a program or to tell it something.
const FORWARDED: [c_int; 7] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM];

/// A supervisor blocks the forwarded signals for the rest of the command's life.
pub struct Supervisor {
    blocked: sigset_t,
    /// The signal mask and the SIGCHLD action that the command inherited, and that the program must inherit too.
    first_mask: sigset_t,
    first_child_action: libc::sighandler_t,
}

pub struct Supervised {
    child: Child,
    blocked: sigset_t,
}

impl Supervisor {
    /// Call this before any thread is started, or that thread would receive the signals.
    pub fn block_signals() -> Self {
        // SAFETY: zeros are a valid set, each pointer is to a local variable, and no handler is installed.
        unsafe {
            let mut blocked = std::mem::zeroed();
            let mut first_mask = std::mem::zeroed();
            libc::sigemptyset(&raw mut blocked);
            // With SIGXFSZ blocked, a write beyond `ulimit -f` fails with an error that can be reported.
            for signal in FORWARDED.into_iter().chain([SIGCHLD, SIGXFSZ]) {
                libc::sigaddset(&raw mut blocked, signal);
            }
            libc::pthread_sigmask(libc::SIG_BLOCK, &raw const blocked, &raw mut first_mask);
            // If it stayed ignored, the program's status would be discarded.
            let first_child_action = libc::signal(SIGCHLD, libc::SIG_DFL);
            Self { blocked, first_mask, first_child_action }
        }
    }

    pub fn start(self, program: &mut Command) -> io::Result<Supervised> {
        let Self { blocked, first_mask, first_child_action } = self;
        let command = getpid();
        let prepare = move || {
            // SIGKILL cannot be forwarded.
            set_parent_process_death_signal(Some(Signal::KILL))?;
            if getppid() != Some(command) {
                return Err(io::ErrorKind::Interrupted.into());
            }
            // SAFETY: the action is to ignore or the default, since no handler survives `exec`. The set is valid.
            unsafe {
                libc::signal(SIGCHLD, first_child_action);
                libc::pthread_sigmask(libc::SIG_SETMASK, &raw const first_mask, null_mut());
            }
            Ok(())
        };
        // SAFETY: the closure makes only system calls, which are allowed between `fork` and `exec`.
        let child = unsafe { program.pre_exec(prepare) }.spawn()?;
        Ok(Supervised { child, blocked })
    }
}

impl Supervised {
    pub fn wait(&mut self) -> io::Result<ExitStatus> {
        loop {
            if let Some(status) = self.wait_briefly(Duration::from_secs(60))? {
                return Ok(status);
            }
        }
    }

    /// Returns after `limit`, after a signal, or with the program's status.
    pub fn wait_briefly(&mut self, limit: Duration) -> io::Result<Option<ExitStatus>> {
        let limit = libc::timespec { tv_sec: limit.as_secs() as i64, tv_nsec: limit.subsec_nanos().into() };
        let program = self.child.id() as libc::pid_t;
        // SAFETY: zeros are a valid `siginfo_t`, and the pointers are to live values. The forwarded signals have a
        // sender's field. The program has not been reaped, so its ID is still its own.
        unsafe {
            let mut details: libc::siginfo_t = std::mem::zeroed();
            let signal = libc::sigtimedwait(&raw const self.blocked, &raw mut details, &raw const limit);
            // A terminal sends these to the whole process group, and a second Ctrl-C means more than the first.
            let is_from_keyboard = matches!(signal, SIGINT | SIGQUIT) && details.si_code == libc::SI_KERNEL;
            if FORWARDED.contains(&signal) && !is_from_keyboard && details.si_pid() != program {
                libc::kill(program, signal);
            }
        }
        self.child.try_wait()
    }
}
