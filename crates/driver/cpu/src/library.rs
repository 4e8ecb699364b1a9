//! Loads generated code with the system's loader, which debuggers understand.

use std::ffi::{CStr, CString, c_void};
use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU64, Ordering};

use keel_abi::frame::Entry;
use keel_abi::variant::ENTRY_PREFIX;

/// A loaded shared object.
pub struct Library {
    handle: NonNull<c_void>,
    image_bytes: usize,
    /// Only under a debugger, which reads the file again later.
    _file: Option<File>,
}

// SAFETY: the loader's handles belong to no thread.
unsafe impl Send for Library {}
// SAFETY: the loader locks itself.
unsafe impl Sync for Library {}

impl Library {
    pub fn load(image: &[u8]) -> io::Result<Self> {
        // perf sets this for what it runs. It reads names when the process has ended, and so needs a real file.
        if let Some(folder) = std::env::var_os("PERF_BUILDID_DIR")
            && let Ok(library) =
                store(&Path::new(&folder).join("keel"), image).and_then(|it| Self::open(&it, image))
        {
            return Ok(library);
        }
        // SAFETY: the name is a C string.
        let descriptor = unsafe { libc::memfd_create(c"keel-kernel".as_ptr(), libc::MFD_CLOEXEC) };
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the descriptor is new, and nothing else owns it.
        let mut file = unsafe { File::from_raw_fd(descriptor) };
        file.write_all(image)?;
        let mut library = Self::open(unique_path(&file)?.as_ref(), image)?;
        library._file = crate::machine::is_traced().then_some(file);
        Ok(library)
    }

    fn open(path: &Path, image: &[u8]) -> io::Result<Self> {
        let path = CString::new(path.as_os_str().as_bytes())?;
        // SAFETY: generated code has no constructors.
        let handle = found(unsafe { libc::dlopen(path.as_ptr(), libc::RTLD_NOW | libc::RTLD_LOCAL) })?;
        Ok(Self { handle, image_bytes: image.len(), _file: None })
    }

    /// Where its code lies, which is in the first part of its image.
    pub fn addresses(&self) -> Range<usize> {
        let mut map: *const usize = std::ptr::null();
        // SAFETY: the handle is open, and the loader's record of it begins with its address.
        let start = unsafe {
            libc::dlinfo(self.handle.as_ptr(), libc::RTLD_DI_LINKMAP, (&raw mut map).cast());
            map.read()
        };
        start..start + self.image_bytes
    }

    /// Valid while the library is.
    pub fn entry(&self, kernel: &str) -> io::Result<Entry> {
        let name = CString::new(format!("{ENTRY_PREFIX}{kernel}"))?;
        // SAFETY: the handle is open, and the compiler gives a symbol of this name the type `Entry`.
        unsafe {
            Ok(std::mem::transmute::<NonNull<c_void>, Entry>(found(libc::dlsym(
                self.handle.as_ptr(),
                name.as_ptr(),
            ))?))
        }
    }
}

fn store(folder: &Path, image: &[u8]) -> io::Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let (mut file, path) =
        (tempfile::NamedTempFile::new_in(folder)?, folder.join(format!("{}.so", blake3::hash(image))));
    file.write_all(image)?;
    file.persist(&path)?;
    Ok(path)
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
        unsafe { libc::dlclose(self.handle.as_ptr()) };
    }
}
