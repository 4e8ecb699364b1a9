//! Loads generated code with the system's loader, which debuggers understand.

use std::ffi::{CStr, CString, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU64, Ordering};

use keel_abi::frame::Entry;
use keel_abi::variant::ENTRY_PREFIX;

/// A loaded shared object. It holds no descriptor.
pub struct Library(NonNull<c_void>);

// SAFETY: the loader's handles belong to no thread.
unsafe impl Send for Library {}
// SAFETY: the loader locks itself.
unsafe impl Sync for Library {}

impl Library {
    pub fn load(image: &[u8]) -> io::Result<Self> {
        // SAFETY: the name is a C string.
        let descriptor = unsafe { libc::memfd_create(c"keel-kernel".as_ptr(), libc::MFD_CLOEXEC) };
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the descriptor is new, and nothing else owns it.
        let mut file = unsafe { File::from_raw_fd(descriptor) };
        file.write_all(image)?;
        let path = CString::new(unique_path(&file)?)?;
        // SAFETY: generated code has no constructors.
        found(unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_NOW | libc::RTLD_LOCAL) }).map(Self)
    }

    /// Valid while the library is.
    pub fn entry(&self, kernel: &str) -> io::Result<Entry> {
        let name = CString::new(format!("{ENTRY_PREFIX}{kernel}"))?;
        // SAFETY: the handle is open, and the compiler gives a symbol of this name the type `Entry`.
        unsafe {
            Ok(std::mem::transmute::<NonNull<c_void>, Entry>(found(libc::dlsym(
                self.0.as_ptr(),
                name.as_ptr(),
            ))?))
        }
    }
}

/// The loader answers a path that it knows with the earlier library, and descriptors are reused. So a
/// counter's bits are spelt into the path, with steps that lead nowhere.
fn unique_path(file: &File) -> io::Result<String> {
    static LOADS: AtomicU64 = AtomicU64::new(1);
    let number = LOADS.fetch_add(1, Ordering::Relaxed);
    let steps: String =
        (0..=number.ilog2()).map(|bit| if number >> bit & 1 == 1 { "./" } else { "/" }).collect();
    // A debugger opens the path too, and must not take `self` for itself.
    let process = std::fs::read_link("/proc/self")?;
    Ok(format!("/proc/{}/fd/{steps}{}", process.display(), file.as_raw_fd()))
}

fn found(pointer: *mut c_void) -> io::Result<NonNull<c_void>> {
    NonNull::new(pointer).ok_or_else(|| {
        // SAFETY: `dlerror` returns null, or a string that lives until this thread's next call.
        let text = unsafe { NonNull::new(libc::dlerror()).map(|text| CStr::from_ptr(text.as_ptr())) };
        io::Error::other(text.unwrap_or(c"the loader names no cause").to_string_lossy())
    })
}

impl Drop for Library {
    fn drop(&mut self) {
        // SAFETY: whatever runs the library's code holds the library.
        unsafe { libc::dlclose(self.0.as_ptr()) };
    }
}
