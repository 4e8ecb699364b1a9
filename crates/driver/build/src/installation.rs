//! Finds `keel-compiler`, and tells one build of it from another without starting it.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

pub struct Compiler {
    pub path: PathBuf,
    /// The linker's hash of the executable.
    pub build_id: Vec<u8>,
}

impl Compiler {
    pub fn find(given: Option<&Path>) -> Result<Self, String> {
        let path = match given {
            Some(path) => std::path::absolute(path),
            None => installed("keel-compiler"),
        };
        let path = path.map_err(|cause| format!("cannot tell where Keel is installed: {cause}"))?;
        let build_id = build_id(&path)
            .map_err(|cause| format!("cannot use the compiler {}: {cause}", path.display()))?;
        Ok(Self { path, build_id })
    }

    pub fn is_unchanged(&self) -> bool {
        build_id(&self.path).is_ok_and(|now| now == self.build_id)
    }
}

/// The path of one of Keel's files, which all lie in the folder of the one that holds this code.
pub fn installed(name: &str) -> io::Result<PathBuf> {
    Ok(own_file()?.with_file_name(name))
}

/// The file that holds this code. Unlike `dladdr`'s answer, it is right after the host changes directory.
fn own_file() -> io::Result<PathBuf> {
    let address = own_file as *const () as usize;
    let path_if_ours = |mapping: &[u8]| {
        let range = mapping.split(|&byte| byte == b' ').next()?;
        let (start, end) = str::from_utf8(range).ok()?.split_once('-')?;
        let range = usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?;
        let path = &mapping[mapping.iter().position(|&byte| byte == b'/')?..];
        range.contains(&address).then(|| PathBuf::from(OsStr::from_bytes(path)))
    };
    // The main thread may have ended, and `/proc/self` is its.
    for mapping in BufReader::new(File::open("/proc/thread-self/maps")?).split(b'\n') {
        if let Some(path) = path_if_ours(&mapping?) {
            return Ok(path);
        }
    }
    Err(io::Error::other("/proc/thread-self/maps does not list it"))
}

/// Linkers put the build ID's note in the first page, so that core dumps hold it.
fn build_id(executable: &Path) -> io::Result<Vec<u8>> {
    // The name's length, the length of a SHA-1 hash, NT_GNU_BUILD_ID and the name.
    const NOTE: &[u8] = b"\x04\0\0\0\x14\0\0\0\x03\0\0\0GNU\0";
    let mut page = Vec::with_capacity(4096);
    File::open(executable)?.take(4096).read_to_end(&mut page)?;
    let id = page.windows(NOTE.len() + 20).find_map(|window| window.strip_prefix(NOTE));
    id.map(Vec::from).ok_or_else(|| io::Error::other("it has no build ID"))
}
