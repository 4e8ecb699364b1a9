//! The sockets between driver and compiler.
//!
//! The worker's standard input is the control socket. For each job the driver sends it one end of a new
//! [`Channel`], and its working directory. The request and the reply cross that channel in packets, so
//! that the worker can put in a last word wherever a job died.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};

use rustix::io::{Errno, retry_on_intr};
use rustix::net::{
    AddressFamily, RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, SocketFlags, SocketType,
};

/// Well inside the default size of a socket's buffer, which bounds a packet.
const PACKET_BYTES: usize = 32 * 1024;

// A packet's last byte says what it is.
const PART: u8 = 0;
const LAST_PART: u8 = 1;
const OBITUARY: u8 = 2;

/// One end of a connected pair of packet sockets.
#[derive(Debug)]
pub struct Channel(OwnedFd);

#[derive(Debug, PartialEq, Eq)]
pub enum Received {
    Message(Vec<u8>),
    /// Why the job ended without a reply.
    Obituary(String),
    Closed,
}

/// A job as the worker takes it from the control socket.
#[derive(Debug)]
pub struct Ticket {
    pub channel: Channel,
    pub working_directory: Option<OwnedFd>,
}

impl Channel {
    pub fn pair() -> io::Result<(Self, Self)> {
        let (one, other) =
            rustix::net::socketpair(AddressFamily::UNIX, SocketType::SEQPACKET, SocketFlags::CLOEXEC, None)?;
        Ok((Self(one), Self(other)))
    }

    pub fn send(&self, message: &[u8]) -> io::Result<()> {
        let mut rest = message;
        while let Some((part, later)) = rest.split_at_checked(PACKET_BYTES) {
            self.send_packet(part, PART, &[])?;
            rest = later;
        }
        self.send_packet(rest, LAST_PART, &[])
    }

    pub fn send_obituary(&self, cause: &str) -> io::Result<()> {
        self.send_packet(&cause.as_bytes()[..cause.len().min(PACKET_BYTES)], OBITUARY, &[])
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
                _ => return Ok(Received::Obituary(String::from_utf8_lossy(&message[start..]).into_owned())),
            }
        }
    }

    /// Sends a [`Ticket`] on the control socket.
    pub fn send_ticket(&self, channel: &Channel, working_directory: Option<BorrowedFd>) -> io::Result<()> {
        let descriptors: Vec<_> = [channel.as_fd()].into_iter().chain(working_directory).collect();
        self.send_packet(&[], LAST_PART, &descriptors)
    }

    /// The next packet of the control socket, or `None` once the driver is gone.
    pub fn receive_ticket(&self) -> io::Result<Option<Ticket>> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
        let mut control = RecvAncillaryBuffer::new(&mut space);
        retry_on_intr(|| {
            rustix::net::recvmsg(self, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::empty())
        })?;
        let Some(RecvAncillaryMessage::ScmRights(mut descriptors)) = control.drain().next() else {
            return Ok(None);
        };
        let channel = descriptors.next().map(Self);
        Ok(channel.map(|channel| Ticket { channel, working_directory: descriptors.next() }))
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

impl From<OwnedFd> for Channel {
    fn from(socket: OwnedFd) -> Self {
        Self(socket)
    }
}

impl From<Channel> for OwnedFd {
    fn from(channel: Channel) -> Self {
        channel.0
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
    fn an_obituary_interrupts_a_message_and_survives_a_reset() {
        let (driver, job) = Channel::pair().unwrap();
        driver.send(b"never read").unwrap();
        job.send_packet(b"half a reply", PART, &[]).unwrap();
        job.send_obituary("crashed").unwrap();
        drop(job);
        assert_eq!(driver.receive().unwrap(), Received::Obituary("crashed".into()));
        assert_eq!(driver.receive().unwrap(), Received::Closed);
    }
}
