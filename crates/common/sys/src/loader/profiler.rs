//! Lets perf name generated code. It reads names when the process has ended, and so needs files.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use super::elf::{Elf, SHT_SYMTAB};

/// Returns Keel's folder in perf's build-ID cache, or `None` unless the process runs under perf.
pub fn folder() -> Option<PathBuf> {
    std::env::var_os("PERF_BUILDID_DIR").map(|folder| Path::new(&folder).join("keel"))
}

/// Writes the image to a file, so that perf can also annotate the code that is mapped from it.
pub fn store(folder: &Path, image: &[u8]) -> io::Result<File> {
    std::fs::create_dir_all(folder)?;
    let path = folder.join(format!("{}.so", blake3::hash(image)));
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(image)?;
    file.persist(&path)?;
    File::open(path)
}

/// Appends the functions to the map file from which perf names code in anonymous memory.
pub fn list_functions(elf: &Elf, base: usize) -> io::Result<()> {
    let mut lines = String::new();
    for symbol in elf.symbols_of(SHT_SYMTAB)?.iter().filter(|it| it.is_function && it.is_loaded) {
        let start = base as u64 + symbol.value;
        lines += &format!("{start:x} {:x} {}\n", symbol.size, symbol.name.escape_ascii());
    }
    let path = format!("/tmp/perf-{}.map", std::process::id());
    File::options()
        .append(true)
        .create(true)
        .custom_flags(libc::O_NOFOLLOW)
        .open(path)?
        .write_all(lines.as_bytes())
}
