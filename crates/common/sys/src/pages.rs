//! Address space from Linux. A page costs memory only once it is touched.

use std::ffi::c_int;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::os::unix::fs::FileExt;

use crate::races;

pub const HUGE_PAGE: usize = 2 << 20;

#[inline]
pub fn page_size() -> usize {
    // `rustix::param` asks the kernel for the auxiliary vector. Under Valgrind that is the tool's, and reading it faults.
    // SAFETY: the call takes no pointer.
    unsafe { libc::sysconf(libc::_SC_PAGESIZE) as usize }
}

/// Whether the process has any mapping at an address.
pub fn is_mapped(address: usize) -> bool {
    let mut is_resident = 0;
    // SAFETY: the call only asks about one page, and writes one byte.
    unsafe { libc::mincore((address - address % page_size()) as *mut _, 1, &mut is_resident) == 0 }
}

/// Reads the process's own memory through the system, so that a wild address gives an error. Returns the bytes read.
pub fn read_checked(address: u64, buffer: &mut [u8]) -> io::Result<usize> {
    File::open("/proc/thread-self/mem")?.read_at(buffer, address)
}

/// A reserved range of addresses, in which every access faults until [`Reservation::open`] commits a part.
pub struct Reservation(Range<usize>);

impl Reservation {
    const FLAGS: c_int = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;

    pub fn new(bytes: usize) -> io::Result<Self> {
        Self::preferably_at(0, bytes)
    }

    pub fn preferably_at(hint: usize, bytes: usize) -> io::Result<Self> {
        // SAFETY: a new mapping that is not fixed disturbs nothing.
        let start = unsafe { libc::mmap(hint as *mut _, bytes, libc::PROT_NONE, Self::FLAGS, -1, 0) };
        if start == libc::MAP_FAILED {
            return Err(io::Error::last_os_error());
        }
        Ok(Self(start as usize..start as usize + bytes))
    }

    pub fn range(&self) -> Range<usize> {
        self.0.clone()
    }

    /// Makes whole pages readable and writable. They start as zeros.
    pub fn open(&self, start: usize, bytes: usize) -> io::Result<()> {
        self.protect(start, bytes, libc::PROT_READ | libc::PROT_WRITE)
    }

    pub fn allow(&self, start: usize, bytes: usize, reads: bool, writes: bool) -> io::Result<()> {
        self.protect(
            start,
            bytes,
            if reads { libc::PROT_READ } else { 0 } | if writes { libc::PROT_WRITE } else { 0 },
        )
    }

    /// Replaces whole pages with those at an offset in a file, or without one with none. They cannot be accessed yet.
    pub fn replace(&self, start: usize, bytes: usize, file: Option<(&File, u64)>) -> io::Result<()> {
        self.assert_inside(start, bytes);
        let (flags, descriptor, offset) =
            file.map_or((Self::FLAGS, -1, 0), |(file, offset)| (libc::MAP_SHARED, file.as_raw_fd(), offset));
        // SAFETY: the pages are this reservation's own.
        match unsafe {
            libc::mmap(
                start as *mut _,
                bytes,
                libc::PROT_NONE,
                flags | libc::MAP_FIXED,
                descriptor,
                offset as libc::off_t,
            )
        } {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }

    pub(crate) fn protect(&self, start: usize, bytes: usize, permissions: c_int) -> io::Result<()> {
        self.assert_inside(start, bytes);
        // SAFETY: the pages are this reservation's own.
        match unsafe { libc::mprotect(start as *mut _, bytes, permissions) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }

    /// Replaces whole pages with executable ones of a file.
    pub(crate) fn map_code(&self, start: usize, bytes: usize, file: &File, offset: usize) -> io::Result<()> {
        self.assert_inside(start, bytes);
        let permissions = libc::PROT_READ | libc::PROT_EXEC;
        let flags = libc::MAP_PRIVATE | libc::MAP_FIXED;
        // SAFETY: the pages are this reservation's own.
        match unsafe { libc::mmap(start as *mut _, bytes, permissions, flags, file.as_raw_fd(), offset as _) }
        {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }

    fn assert_inside(&self, start: usize, bytes: usize) {
        assert!(self.0.start <= start && start + bytes <= self.0.end, "the pages lie in the reservation");
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        // SAFETY: the mapping is this reservation's own.
        unsafe { libc::munmap(self.0.start as *mut _, self.0.len()) };
    }
}

/// Memory for Keel's own use, with a guard on either side.
pub struct Guarded(Reservation);

impl Guarded {
    /// A guard is wide enough that a stack frame or a stride does not step over it by chance.
    const GUARD: usize = 1 << 20;

    pub fn new(bytes: usize) -> io::Result<Self> {
        let bytes = bytes.next_multiple_of(page_size());
        let reservation = Reservation::new(bytes + 2 * Self::GUARD)?;
        reservation.open(reservation.range().start + Self::GUARD, bytes)?;
        races::hide(reservation.range());
        Ok(Self(reservation))
    }

    pub fn usable(&self) -> Range<usize> {
        self.0.range().start + Self::GUARD..self.0.range().end - Self::GUARD
    }

    pub fn with_guards(&self) -> Range<usize> {
        self.0.range()
    }
}

/// Asks for huge pages, which the system may refuse.
pub fn prefer_huge(start: usize, bytes: usize) {
    // SAFETY: this advice changes no contents.
    unsafe { libc::madvise(start as *mut _, bytes, libc::MADV_HUGEPAGE) };
}

/// Gives whole pages back to the system, and keeps their addresses.
///
/// # Safety
/// Nothing may need their contents.
pub unsafe fn discard(start: usize, bytes: usize) {
    // SAFETY: the caller vouches for the contents.
    unsafe { libc::madvise(start as *mut _, bytes, libc::MADV_DONTNEED) };
}
