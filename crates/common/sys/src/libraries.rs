//! The executable and the shared libraries that this process has loaded.

use std::ffi::{CStr, c_int, c_void};
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::mem::MaybeUninit;
use std::path::{Path, PathBuf};

use libloading::Library;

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

/// The start of the executable or the loaded library in which an address lies.
pub fn start_of_file_at(address: usize) -> Option<usize> {
    let mut file = MaybeUninit::uninit();
    // SAFETY: the call takes any address, and fills the structure if it succeeds.
    unsafe {
        (libc::dladdr(address as *const _, file.as_mut_ptr()) != 0)
            .then(|| file.assume_init().dli_fbase.addr())
    }
}

/// The paths by which the libraries were loaded.
pub fn loaded() -> Vec<PathBuf> {
    unsafe extern "C" fn add(library: *mut libc::dl_phdr_info, _: usize, paths: *mut c_void) -> c_int {
        // SAFETY: the dynamic loader passes a valid description, whose name is a C string, and the pointer from below.
        let (path, paths) =
            unsafe { (CStr::from_ptr((*library).dlpi_name), &mut *paths.cast::<Vec<PathBuf>>()) };
        paths.push(files::path(path.to_bytes()).into());
        0
    }
    let mut paths = Vec::new();
    // SAFETY: the callback gets the vector that it expects.
    unsafe { libc::dl_iterate_phdr(Some(add), (&raw mut paths).cast()) };
    paths
}

/// Whether the path of a loaded library contains `name`.
pub fn is_loaded(name: &str) -> bool {
    loaded().iter().any(|path| path.to_string_lossy().contains(name))
}

/// The dynamic loader's handle of the library that holds this code.
fn own_handle() -> Option<*mut c_void> {
    const LINK_MAP: c_int = 2;
    let mut file = MaybeUninit::uninit();
    let mut handle = std::ptr::null_mut();
    // SAFETY: the call gets valid out-pointers. In the GNU C library a link map is a handle.
    let is_found =
        unsafe { libc::dladdr1(own_handle as *const _, file.as_mut_ptr(), &mut handle, LINK_MAP) } != 0;
    is_found.then_some(handle)
}

/// The address of a symbol that this library exports.
pub fn own_symbol(name: &CStr) -> Option<usize> {
    // SAFETY: the handle is that of a loaded library, and the name is a C string.
    Some(unsafe { libc::dlsym(own_handle()?, name.as_ptr()) } as usize).filter(|&address| address != 0)
}

/// The folders in which a `dlopen` from this library looks, in order. The system's cache is not among them.
pub fn search_path() -> Vec<PathBuf> {
    /// `Dl_serinfo` is one of these, whose first word is its size, and then one for each folder.
    #[repr(C)]
    #[derive(Clone, Copy, Default)]
    struct Entry {
        size_or_name: usize,
        count_or_flags: u32,
    }
    let Some(handle) = own_handle() else { return Vec::new() };
    let mut header = [Entry::default(); 2];
    // SAFETY: the first call writes the size, and the second stays within it. The names lie in the same buffer.
    unsafe {
        if libc::dlinfo(handle, libc::RTLD_DI_SERINFOSIZE, header.as_mut_ptr().cast()) != 0 {
            return Vec::new();
        }
        let mut buffer = vec![header[0]; header[0].size_or_name.div_ceil(size_of::<Entry>())];
        if libc::dlinfo(handle, libc::RTLD_DI_SERINFO, buffer.as_mut_ptr().cast()) != 0 {
            return Vec::new();
        }
        let folder =
            |entry: &Entry| files::path(CStr::from_ptr(entry.size_or_name as *const _).to_bytes()).into();
        buffer[1..=header[0].count_or_flags as usize].iter().map(folder).collect()
    }
}

/// The paths that `ldconfig` has recorded for a library's name.
pub fn in_system_cache(name: &str) -> Vec<PathBuf> {
    let cache = std::fs::read("/etc/ld.so.cache").unwrap_or_default();
    let strings = cache.split(|&byte| byte == 0).map(files::path);
    strings.filter(|path| path.is_absolute() && path.ends_with(name)).map(PathBuf::from).collect()
}

/// Opens a library whose calls of its own functions must not go to another library that exports the same names.
///
/// # Safety
/// As for [`Library::new`].
pub unsafe fn open_with_own_symbols_first(path: &Path) -> Result<Library, libloading::Error> {
    // The sanitisers end a process that uses this flag.
    // SAFETY: the name is a C string.
    let has_sanitiser =
        unsafe { !libc::dlsym(libc::RTLD_DEFAULT, c"__sanitizer_set_report_path".as_ptr()).is_null() };
    let flags = libc::RTLD_LAZY | if has_sanitiser { 0 } else { libc::RTLD_DEEPBIND };
    // SAFETY: the caller's promise.
    unsafe { libloading::os::unix::Library::open(Some(path), flags) }.map(Into::into)
}
