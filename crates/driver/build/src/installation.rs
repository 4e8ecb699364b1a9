//! Finds `keel-compiler`, and tells one build of it from another without starting it.

use std::fs::File;
use std::io::{self, Read};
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

/// Returns the path of one of Keel's files. They all lie in the same folder as the binary that holds this code.
pub fn installed(name: &str) -> io::Result<PathBuf> {
    Ok(keel_sys::libraries::own_file()?.with_file_name(name))
}

/// Linkers put the build ID's note in the first page, so that core dumps hold it.
fn build_id(executable: &Path) -> io::Result<Vec<u8>> {
    // The note's header has the name's length, the length of a SHA-1 hash, NT_GNU_BUILD_ID and the name.
    const NOTE: &[u8] = b"\x04\0\0\0\x14\0\0\0\x03\0\0\0GNU\0";
    let mut page = Vec::with_capacity(4096);
    File::open(executable)?.take(4096).read_to_end(&mut page)?;
    let id = page.windows(NOTE.len() + 20).find_map(|window| window.strip_prefix(NOTE));
    id.map(Vec::from).ok_or_else(|| io::Error::other("it has no build ID"))
}
