//! The client of `keel-compiler`: starts it, hands it jobs, and replaces it if it dies.

use std::io;
use std::mem::ManuallyDrop;
use std::os::fd::{AsFd, OwnedFd};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use keel_abi::channel::{Channel, Received};
use keel_base::settings;
use rustix::fs::{Mode, OFlags};
use rustix::net::RecvFlags;
use rustix::net::sockopt::{Timeout, set_socket_timeout};

/// How long after a job's time limit a silent worker is given up.
const GRACE: Duration = Duration::from_secs(30);

#[derive(Default)]
pub struct Worker {
    process: Mutex<Option<Process>>,
}

impl Worker {
    /// The reply to `request`, or a sentence that says why there is none.
    pub fn run(&self, executable: &Path, request: &[u8]) -> Result<Vec<u8>, String> {
        let mut last_words = String::new();
        // A worker may have been killed while it was idle, which is no fault of this job.
        for _ in 0..2 {
            let (pid, received) = self
                .attempt(executable, request)
                .map_err(|cause| format!("cannot run the compiler {}: {cause}", executable.display()))?;
            match received {
                Received::Message(reply) => return Ok(reply),
                Received::Obituary(cause) => return Err(cause),
                Received::Closed => {
                    if let Some(process) = self.lock().take_if(|process| process.child.id() == pid) {
                        last_words = process.last_words();
                    }
                }
            }
        }
        Err(format!("the compiler {} ended without a reply\n{last_words}", executable.display())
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
        let patience = Duration::from_secs(settings::get().build_seconds.into()) + GRACE;
        set_socket_timeout(&channel, Timeout::Send, Some(patience))?;
        set_socket_timeout(&channel, Timeout::Recv, Some(patience))?;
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

/// That the other side has gone is no error of a send: the next receive tells why it went.
fn unless_closed(sent: io::Result<()>) -> io::Result<()> {
    sent.or_else(|cause| match cause.kind() {
        io::ErrorKind::BrokenPipe | io::ErrorKind::ConnectionReset => Ok(()),
        _ => Err(cause),
    })
}

struct Process {
    child: Child,
    /// Closed only while it is still ours: see [`Self::owns_socket`].
    control: Option<Channel>,
    control_inode: (u64, u64),
    parent: u32,
}

impl Process {
    fn start(executable: &Path) -> io::Result<Self> {
        let (control, far_end) = Channel::pair()?;
        let control_inode = inode(&control)?;
        let far_end = OwnedFd::from(far_end);
        let settings = settings::get();
        let child = Command::new(executable)
            .args(
                [keel_abi::BUILD_ID, settings.build_seconds.into(), settings.build_mib.into()]
                    .map(|n| n.to_string()),
            )
            .env_clear()
            // A complaint of the dynamic loader then reaches the build log, and not the host's terminal.
            .stderr(far_end.try_clone()?)
            .stdin(far_end)
            .stdout(Stdio::null())
            .spawn()?;
        keel_base::log::line(format_args!("started {}", executable.display()));
        Ok(Self { child, control: Some(control), control_inode, parent: std::process::id() })
    }

    /// A host that turns into a daemon closes every descriptor, and may then reuse our number.
    fn owns_socket(&self) -> bool {
        self.control.as_ref().is_some_and(|control| inode(control).is_ok_and(|now| now == self.control_inode))
    }

    fn open_job(&self) -> io::Result<Channel> {
        let (channel, far_end) = Channel::pair()?;
        // A descriptor serves even where the folder has no usable name.
        let folder = rustix::fs::open(".", OFlags::PATH | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty());
        if let Some(control) = &self.control {
            unless_closed(control.send_ticket(&far_end, folder.as_ref().ok().map(AsFd::as_fd)))?;
        }
        Ok(channel)
    }

    /// What the worker wrote to stderr.
    fn last_words(&self) -> String {
        let (mut words, mut packet) = (Vec::new(), [0; 4096]);
        while let Some(control) = &self.control {
            match rustix::net::recv(control, &mut packet, RecvFlags::DONTWAIT) {
                Ok((length @ 1.., _)) => words.extend_from_slice(&packet[..length]),
                Err(rustix::io::Errno::CONNRESET) => {}
                _ => break,
            }
        }
        String::from_utf8_lossy(&words).into_owned()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.owns_socket() {
            let _ = self.control.take().map(ManuallyDrop::new);
        }
        // The host may have reaped the worker, so make sure that the ID still names a child of ours.
        if self.parent == std::process::id() && matches!(self.child.try_wait(), Ok(None)) {
            let _ = self.child.kill().and_then(|()| self.child.wait());
        }
    }
}

fn inode(socket: &Channel) -> io::Result<(u64, u64)> {
    let status = rustix::fs::fstat(socket)?;
    Ok((status.st_dev, status.st_ino))
}
