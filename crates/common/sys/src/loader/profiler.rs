//! Lets perf name generated code. It reads names when the process has ended, and so needs files.

use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use super::elf::{Elf, SHT_SYMTAB};

/// `None` unless the process runs under perf, which sets this variable.
pub fn folder() -> Option<PathBuf> {
    std::env::var_os("PERF_BUILDID_DIR").map(|folder| Path::new(&folder).join("keel"))
}

/// Code that is mapped from this file can be annotated too.
pub fn store(folder: &Path, image: &[u8]) -> io::Result<File> {
    std::fs::create_dir_all(folder)?;
    let path = folder.join(format!("{}.so", blake3::hash(image)));
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(image)?;
    file.persist(&path)?;
    File::open(path)
}

/// For code in anonymous memory, perf reads a list at a fixed path.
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
