//! Finds NVIDIA's `libcuda.so.1`. Keel's toolkit has a library of the same name, which must never be taken for it.

use std::path::{Path, PathBuf};

use keel_sys::libraries;
use libloading::Library;

const NAME: &str = "libcuda.so.1";
/// `scripts/build-toolkits` puts a file of this name beside Keel's library.
const MARKER: &str = "libcuda.keel";

fn is_keels(library: &Path) -> bool {
    library.canonicalize().is_ok_and(|it| it.with_file_name(MARKER).exists())
}

pub fn open() -> Result<Library, String> {
    let loaded =
        libraries::loaded().into_iter().filter(|path| path.ends_with(NAME) || path.ends_with("libcuda.so"));
    let searched = libraries::search_path().into_iter().map(|folder| folder.join(NAME));
    let candidates: Vec<PathBuf> = loaded.chain(searched).collect();
    let opened = if candidates.iter().any(|path| is_keels(path)) {
        let mut all = candidates.into_iter().chain(libraries::in_system_cache(NAME));
        let path = all.find(|path| path.exists() && !is_keels(path));
        // SAFETY: the library is NVIDIA's.
        unsafe {
            libraries::open_with_own_symbols_first(&path.ok_or(format!("there is no {NAME} but Keel's own"))?)
        }
    } else {
        // SAFETY: the library is NVIDIA's.
        unsafe { Library::new(NAME) }
    };
    opened.map_err(|error| error.to_string())
}
