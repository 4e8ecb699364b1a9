//! Memory that several processes of one user map.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;

use memmap2::MmapRaw;

use crate::files::memory_file;

/// A place in a file that a process has open. It means the same in every process.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SharedAddress {
    pub process: u32,
    descriptor: i32,
    /// Tells the file from a later one with the same descriptor.
    inode: u64,
    offset: usize,
}

/// Other processes can map it until it is dropped.
pub struct SharedFile {
    file: File,
    inode: u64,
}

impl SharedFile {
    pub fn new(contents: &[u8]) -> io::Result<Self> {
        let file = memory_file(c"keel-shared", contents)?;
        Ok(Self { inode: file.metadata()?.ino(), file })
    }

    /// Moves whole pages into a new file. They keep their addresses and their contents.
    ///
    /// # Safety
    /// The pages must be the caller's own, and nothing may be using them.
    pub unsafe fn replace_pages(start: usize, bytes: usize) -> io::Result<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            let shared = Self::new(std::slice::from_raw_parts(start as *const u8, bytes))?;
            let access = libc::PROT_READ | libc::PROT_WRITE;
            let flags = libc::MAP_SHARED | libc::MAP_FIXED;
            match libc::mmap(start as *mut _, bytes, access, flags, shared.file.as_raw_fd(), 0) {
                libc::MAP_FAILED => Err(io::Error::last_os_error()),
                _ => Ok(shared),
            }
        }
    }

    pub fn address_of(&self, offset: usize) -> SharedAddress {
        SharedAddress {
            process: std::process::id(),
            descriptor: self.file.as_raw_fd(),
            inode: self.inode,
            offset,
        }
    }
}

pub struct Mapping {
    pages: MmapRaw,
    offset: usize,
}

impl Mapping {
    /// Fails unless the file has `bytes` from that address on.
    pub fn open(address: SharedAddress, bytes: usize) -> io::Result<Self> {
        let SharedAddress { process, descriptor, inode, offset } = address;
        let path = format!("/proc/{process}/fd/{descriptor}");
        let is_it = |it: std::fs::Metadata| {
            it.ino() == inode
                && it.is_file()
                && offset.checked_add(bytes).is_some_and(|end| end as u64 <= it.len())
        };
        if !is_it(std::fs::metadata(&path)?) {
            return Err(io::ErrorKind::NotFound.into());
        }
        Ok(Self { pages: MmapRaw::map_raw(&File::options().read(true).write(true).open(path)?)?, offset })
    }

    pub fn address(&self) -> usize {
        self.pages.as_ptr() as usize + self.offset
    }
}

/// Whether a process exists and has not ended.
pub fn is_running(process: u32) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{process}/stat")).unwrap_or_default();
    status.rsplit_once(") ").is_some_and(|(_, rest)| !rest.starts_with('Z'))
}
