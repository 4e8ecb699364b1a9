//! Datagram sockets that have a name in the file system.

use std::fs::File;
use std::io;
use std::net::Shutdown;
use std::os::unix::net::{SocketAddr, UnixDatagram};
use std::path::Path;

use crate::files;

/// This is more than Linux allows a datagram by default.
pub const MAX_BYTES: usize = 1 << 20;

pub struct Receiver(UnixDatagram);

impl Receiver {
    pub fn bind(path: &Path) -> io::Result<Self> {
        with_address(path, UnixDatagram::bind_addr).map(Self)
    }

    /// Waits for a datagram, and returns its length, or `None` once the receiver is closed and empty.
    pub fn receive(&self, buffer: &mut [u8]) -> Option<usize> {
        loop {
            match self.0.recv(buffer) {
                Ok(length @ 1..) => return Some(length),
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => {}
                _ => return None,
            }
        }
    }

    /// Stops accepting datagrams. Those that are queued can still be read.
    pub fn close(&self) -> io::Result<()> {
        self.0.shutdown(Shutdown::Read)
    }
}

pub fn send(path: &Path, bytes: &[u8]) -> io::Result<()> {
    with_address(path, |address| UnixDatagram::unbound()?.send_to_addr(bytes, address).map(drop))
}

fn with_address<T>(path: &Path, action: impl FnOnce(&SocketAddr) -> io::Result<T>) -> io::Result<T> {
    if let Ok(address) = SocketAddr::from_pathname(path) {
        return action(&address);
    }
    // A socket address has only 108 bytes, so a long path is reached through the folder's descriptor.
    let folder = File::open(path.parent().ok_or(io::ErrorKind::InvalidInput)?)?;
    action(&SocketAddr::from_pathname(
        files::path_of_open(&folder).join(path.file_name().unwrap_or_default()),
    )?)
}
