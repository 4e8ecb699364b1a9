//! The sockets between driver and compiler.
//!
//! The worker's standard input is the control socket. For each job the driver sends it one end of a new
//! [`Channel`], and its working directory. The request and the reply cross that channel in packets, so
//! that the worker can add a crash report wherever a job died.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::process::Stdio;
use std::time::Duration;

use rustix::fs::{Mode, OFlags};
use rustix::io::{Errno, retry_on_intr};
use rustix::net::sockopt::{Timeout, set_socket_timeout};
use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketFlags, SocketType,
};

/// Well inside the default size of a socket's buffer, which bounds a packet.
const PACKET_BYTES: usize = 32 * 1024;

// A packet's last byte is one of these tags.
const PART: u8 = 0;
const LAST_PART: u8 = 1;
const CRASH_REPORT: u8 = 2;

/// One end of a connected pair of packet sockets.
#[derive(Debug)]
pub struct Channel(OwnedFd);

#[derive(Debug, PartialEq, Eq)]
pub enum Received {
    Message(Vec<u8>),
    /// The job ended without a reply, for this reason.
    CrashReport(String),
    Closed,
}

/// A job as the worker takes it from the control socket.
#[derive(Debug)]
pub struct JobHandle {
    pub channel: Channel,
    working_directory: Option<OwnedFd>,
}

impl JobHandle {
    pub fn enter_working_directory(&self) {
        if let Some(folder) = &self.working_directory {
            // A folder that cannot be entered holds no header that the application could read either.
            _ = rustix::process::fchdir(folder);
        }
    }
}

impl Channel {
    pub fn pair() -> io::Result<(Self, Self)> {
        let (one, other) =
            rustix::net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        Ok((Self(one), Self(other)))
    }

    pub fn of_standard_input() -> io::Result<Self> {
        rustix::stdio::stdin().try_clone_to_owned().map(Self)
    }

    /// Duplicates this end, for a child process.
    pub fn to_stdio(&self) -> io::Result<Stdio> {
        self.0.try_clone().map(Stdio::from)
    }

    /// Returns the socket's [`crate::files::identity`], which changes if the host closes the descriptor and reuses its
    /// number.
    pub fn identity(&self) -> io::Result<[u64; 2]> {
        let status = rustix::fs::fstat(self)?;
        Ok([status.st_dev, status.st_ino])
    }

    /// A send or a receive that takes longer fails with `WouldBlock`.
    pub fn set_timeout(&self, limit: Duration) -> io::Result<()> {
        set_socket_timeout(self, Timeout::Send, Some(limit))?;
        Ok(set_socket_timeout(self, Timeout::Recv, Some(limit))?)
    }

    /// Returns what the other end has written as plain text, such as to its stderr. This does not block.
    pub fn take_text(&self) -> String {
        let mut text = Vec::new();
        let mut packet = [0; 4096];
        loop {
            match rustix::net::recv(self, &mut packet, RecvFlags::DONTWAIT) {
                Ok((length @ 1.., _)) => text.extend_from_slice(&packet[..length]),
                Err(Errno::CONNRESET) => {}
                _ => return String::from_utf8_lossy(&text).into_owned(),
            }
        }
    }

    pub fn send(&self, message: &[u8]) -> io::Result<()> {
        let mut rest = message;
        while let Some((part, later)) = rest.split_at_checked(PACKET_BYTES) {
            self.send_packet(part, PART, &[])?;
            rest = later;
        }
        self.send_packet(rest, LAST_PART, &[])
    }

    pub fn send_crash_report(&self, cause: &str) -> io::Result<()> {
        self.send_packet(&cause.as_bytes()[..cause.len().min(PACKET_BYTES)], CRASH_REPORT, &[])
    }

    pub fn receive(&self) -> io::Result<Received> {
        let mut message = Vec::new();
        loop {
            let start = message.len();
            message.resize(start + PACKET_BYTES + 1, 0);
            let length = match rustix::net::recv(self, &mut message[start..], RecvFlags::empty()) {
                // A reset is reported once, ahead of the packets that were sent before it.
                Err(Errno::INTR | Errno::CONNRESET) => {
                    message.truncate(start);
                    continue;
                }
                received => received?.0,
            };
            if length == 0 {
                return Ok(Received::Closed);
            }
            message.truncate(start + length);
            match message.pop() {
                Some(PART) => {}
                Some(LAST_PART) => return Ok(Received::Message(message)),
                _ => {
                    return Ok(Received::CrashReport(
                        String::from_utf8_lossy(&message[start..]).into_owned(),
                    ));
                }
            }
        }
    }

    /// Sends a [`JobHandle`] on the control socket, with this process's working directory.
    pub fn send_job(&self, channel: &Channel) -> io::Result<()> {
        // A descriptor serves even where the folder has no usable name.
        let folder = rustix::fs::open(".", OFlags::PATH | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty());
        let descriptors: Vec<_> =
            [channel.as_fd()].into_iter().chain(folder.as_ref().map(AsFd::as_fd)).collect();
        self.send_packet(&[], LAST_PART, &descriptors)
    }

    /// Receives the next job from the control socket, or `None` once the driver is gone.
    pub fn receive_job(&self) -> io::Result<Option<JobHandle>> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        retry_on_intr(|| {
            rustix::net::recvmsg(self, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::empty())
        })?;
        let Some(RecvAncillaryMessage::ScmRights(mut descriptors)) = control.drain().next() else {
            return Ok(None);
        };
        let channel = descriptors.next().map(Self);
        Ok(channel.map(|channel| JobHandle { channel, working_directory: descriptors.next() }))
    }

    /// Ends the conversation even where a forked process still holds a copy of this end.
    pub fn hang_up(&self) {
        // It fails only if the other end has already gone.
        let _ = rustix::net::shutdown(self, rustix::net::Shutdown::Both);
    }

    fn send_packet(&self, bytes: &[u8], tag: u8, descriptors: &[BorrowedFd]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
        let mut control = SendAncillaryBuffer::new(&mut space);
        if !descriptors.is_empty() {
            control.push(SendAncillaryMessage::ScmRights(descriptors));
        }
        let tag = [tag];
        let slices = [IoSlice::new(bytes), IoSlice::new(&tag)];
        // SIGPIPE would end the host.
        retry_on_intr(|| rustix::net::sendmsg(self, &slices, &mut control, SendFlags::NOSIGNAL))?;
        Ok(())
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_of_any_length_arrive_whole() {
        let (near, far) = Channel::pair().unwrap();
        for length in [0, 1, PACKET_BYTES - 1, PACKET_BYTES, PACKET_BYTES + 1, 40 * PACKET_BYTES] {
            let message: Vec<u8> = (0..length).map(|index| (index % 251) as u8).collect();
            std::thread::scope(|scope| {
                scope.spawn(|| near.send(&message).unwrap());
                assert_eq!(far.receive().unwrap(), Received::Message(message.clone()));
            });
        }
    }

    #[test]
    fn a_crash_report_interrupts_a_message_and_survives_a_reset() {
        let (driver, job) = Channel::pair().unwrap();
        driver.send(b"never read").unwrap();
        job.send_packet(b"half a reply", PART, &[]).unwrap();
        job.send_crash_report("crashed").unwrap();
        drop(job);
        assert_eq!(driver.receive().unwrap(), Received::CrashReport("crashed".into()));
        assert_eq!(driver.receive().unwrap(), Received::Closed);
    }
}
