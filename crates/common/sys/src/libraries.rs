//! The executable and the shared libraries that this process has loaded.

use std::ffi::{CStr, c_int, c_void};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::mem::MaybeUninit;
use std::path::PathBuf;

use crate::files;

/// Returns the file that holds this code. Unlike `dladdr`'s answer, it is still right after the host changes directory.
pub fn own_file() -> io::Result<PathBuf> {
    let address = own_file as *const () as usize;
    let path_if_ours = |mapping: &[u8]| {
        let range = mapping.split(|&byte| byte == b' ').next()?;
        let (start, end) = str::from_utf8(range).ok()?.split_once('-')?;
        let range = usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?;
        let path = &mapping[mapping.iter().position(|&byte| byte == b'/')?..];
        range.contains(&address).then(|| files::path(path).to_owned())
    };
    // `/proc/self` refers to the main thread, which may have ended.
    for mapping in BufReader::new(File::open("/proc/thread-self/maps")?).split(b'\n') {
        if let Some(path) = path_if_ours(&mapping?) {
            return Ok(path);
        }
    }
    Err(io::Error::other("/proc/thread-self/maps does not list it"))
}

/// Whether an address lies in the executable or in a loaded library.
pub fn contains_address(address: usize) -> bool {
    let mut file = MaybeUninit::uninit();
    // SAFETY: the call takes any address, and gets a valid out-pointer.
    unsafe { libc::dladdr(address as *const _, file.as_mut_ptr()) != 0 }
}

/// Whether the path of a loaded library contains `name`.
pub fn is_loaded(mut name: &str) -> bool {
    unsafe extern "C" fn matches(library: *mut libc::dl_phdr_info, _: usize, name: *mut c_void) -> c_int {
        // SAFETY: the dynamic loader passes a valid description, whose name is a C string, and the pointer from below.
        let (path, name) = unsafe { (CStr::from_ptr((*library).dlpi_name), *name.cast::<&str>()) };
        path.to_string_lossy().contains(name).into()
    }
    // SAFETY: the callback only reads its arguments.
    unsafe { libc::dl_iterate_phdr(Some(matches), (&raw mut name).cast()) != 0 }
}
