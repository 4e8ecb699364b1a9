//! What the standard library's portable interface to files lacks.

use std::ffi::{CStr, OsStr};
use std::fs::{DirBuilder, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::os::fd::{AsFd, AsRawFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use rustix::fs::{FallocateFlags, MemfdFlags, fallocate, memfd_create};

/// Converts bytes into a path or an argument. `OsStr::as_encoded_bytes` is the inverse.
pub fn os_str(bytes: &[u8]) -> &OsStr {
    OsStr::from_bytes(bytes)
}

pub fn path(bytes: &[u8]) -> &Path {
    os_str(bytes).as_ref()
}

/// Returns the device and the inode, which are equal only for the same file.
pub fn identity(metadata: &Metadata) -> [u64; 2] {
    [metadata.dev(), metadata.ino()]
}

pub fn user_id() -> u32 {
    rustix::process::geteuid().as_raw()
}

pub fn is_own(metadata: &Metadata) -> bool {
    metadata.uid() == user_id()
}

pub fn is_superusers(metadata: &Metadata) -> bool {
    metadata.uid() == 0
}

/// Makes a folder, and those above it, that no other user can enter.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(path)
}

pub fn create_link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Opens a file for reading without blocking. A named pipe would otherwise wait for its writer.
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).custom_flags(libc::O_NONBLOCK).open(path)
}

/// Like [`open_without_waiting`], but fails for a symbolic link.
pub fn open_unless_link(path: &Path) -> io::Result<File> {
    OpenOptions::new().read(true).custom_flags(libc::O_NONBLOCK | libc::O_NOFOLLOW).open(path)
}

/// Creates an anonymous in-memory file. `name` is only what tools show.
pub fn memory_file(name: &CStr, contents: &[u8]) -> io::Result<File> {
    let mut file = File::from(memfd_create(name, MemfdFlags::CLOEXEC)?);
    file.write_all(contents)?;
    Ok(file)
}

/// Gives the memory or the disk space of these bytes back to the system. They then read as zeros.
pub fn punch_hole(file: &File, offset: u64, bytes: u64) -> io::Result<()> {
    Ok(fallocate(file, FallocateFlags::PUNCH_HOLE | FallocateFlags::KEEP_SIZE, offset, bytes)?)
}

/// Returns a short path that reaches an open file, pipe or folder for as long as it is open.
pub fn path_of_open(file: &impl AsFd) -> PathBuf {
    format!("/proc/self/fd/{}", file.as_fd().as_raw_fd()).into()
}
