//! What a build saw of the file system. The compiler records it, and the cache checks that it still holds.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lookup {
    /// The path is absolute, or relative to the working directory.
    pub path: Vec<u8>,
    pub found: Found,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Found {
    Nothing,
    Folder,
    File {
        hash: [u8; 32],
    },
    /// A file that may not be read, or a device or a pipe, whose reading might never end.
    Unreadable,
}

/// Returns what is at `path` now, and the contents if it is a file.
pub fn look_up(path: &[u8]) -> (Found, Vec<u8>) {
    let path = keel_sys::files::os_str(path);
    let found = match std::fs::metadata(path) {
        Err(_) => Found::Nothing,
        Ok(metadata) if metadata.is_dir() => Found::Folder,
        Ok(metadata) => match metadata.is_file().then(|| std::fs::read(path)) {
            Some(Ok(contents)) => return (Found::File { hash: blake3::hash(&contents).into() }, contents),
            _ => Found::Unreadable,
        },
    };
    (found, Vec::new())
}

impl Lookup {
    pub fn still_holds(&self) -> bool {
        look_up(&self.path).0 == self.found
    }
}
