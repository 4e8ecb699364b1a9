//! The client of `keel-compiler`: starts it, hands it jobs, and replaces it if it dies.

use std::io;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use keel_base::settings;
use keel_sys::channel::{Channel, Received};

/// A silent worker is abandoned this long after a job's time limit.
const GRACE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Worker {
    process: Mutex<Option<Process>>,
}

impl Worker {
    /// Returns the reply to `request`, or an error message.
    pub fn run(&self, executable: &Path, request: &[u8]) -> Result<Vec<u8>, String> {
        let mut error_output = String::new();
        // A worker may have been killed while it was idle, which is no fault of this job.
        for _ in 0..2 {
            let (pid, received) = self
                .attempt(executable, request)
                .map_err(|cause| format!("cannot run the compiler {}: {cause}", executable.display()))?;
            match received {
                Received::Message(reply) => return Ok(reply),
                Received::CrashReport(cause) => return Err(cause),
                Received::Closed => {
                    if let Some(process) = self.lock().take_if(|process| process.child.id() == pid) {
                        error_output = process.error_output();
                    }
                }
            }
        }
        Err(format!("the compiler {} ended without a reply\n{error_output}", executable.display())
            .trim()
            .into())
    }

    fn attempt(&self, executable: &Path, request: &[u8]) -> io::Result<(u32, Received)> {
        let (pid, channel) = {
            let mut slot = self.lock();
            // A child that inherited the far end of a socket would keep this thread from seeing it close.
            keel_sys::fork::postpone(|| {
                let process = match slot.take().filter(Process::owns_socket) {
                    Some(process) => slot.insert(process),
                    None => slot.insert(Process::start(executable)?),
                };
                io::Result::Ok((process.child.id(), process.open_job()?))
            })?
        };
        channel.set_timeout(Duration::from_secs(settings::get().build_seconds.into()) + GRACE)?;
        let received = unless_closed(channel.send(request)).and_then(|()| channel.receive());
        if let Ok(Received::Message(_)) = received {
            // The worker hangs up once it has reaped the job. So a build that has returned leaves no process
            // behind, and its memory does not add to that of the next one.
            let _ = channel.receive();
        }
        match received {
            Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => Ok((pid, Received::Closed)),
            received => Ok((pid, received?)),
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Process>> {
        self.process.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Ignores a send's error if the other side has closed the channel, since the next receive tells why.
fn unless_closed(sent: io::Result<()>) -> io::Result<()> {
    sent.or_else(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe | io::ErrorKind::ConnectionReset => Ok(()),
        _ => Err(cause),
    })
}

struct Process {
    child: Child,
    /// This socket is closed only while its descriptor is still ours: see [`Self::owns_socket`].
    control: Option<Channel>,
    control_identity: [u64; 2],
    parent: u32,
}

impl Process {
    fn start(executable: &Path) -> io::Result<Self> {
        let (control, far_end) = Channel::pair()?;
        let control_identity = control.identity()?;
        let settings = settings::get();
        let child = Command::new(executable)
            .args(
                [keel_abi::BUILD_ID, settings.build_seconds.into(), settings.build_mib.into()]
                    .map(|n| n.to_string()),
            )
            .env_clear()
            // A complaint of the dynamic loader then reaches the build log, and not the host's terminal.
            .stderr(far_end.to_stdio()?)
            .stdin(far_end.to_stdio()?)
            .stdout(Stdio::null())
            .spawn()?;
        keel_base::log::line(format_args!("started {}", executable.display()));
        Ok(Self { child, control: Some(control), control_identity, parent: std::process::id() })
    }

    /// A host that turns into a daemon closes every descriptor, and may then reuse our number.
    fn owns_socket(&self) -> bool {
        self.control
            .as_ref()
            .is_some_and(|control| control.identity().is_ok_and(|now| now == self.control_identity))
    }

    fn open_job(&self) -> io::Result<Channel> {
        let (channel, far_end) = Channel::pair()?;
        if let Some(control) = &self.control {
            unless_closed(control.send_job(&far_end))?;
        }
        Ok(channel)
    }

    /// What the worker wrote to stderr.
    fn error_output(&self) -> String {
        self.control.as_ref().map(Channel::take_text).unwrap_or_default()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.owns_socket() {
            std::mem::forget(self.control.take());
        }
        // The host may have reaped the worker, so make sure that the ID still names a child of ours.
        if self.parent == std::process::id() && matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}
