//! The files that clang sees: Keel's own headers, the application's embedded ones, and those on disk.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use keel_abi::files::{self, Found, Lookup};
use keel_abi::messages::Header;

use crate::clang::Node;

pub const SYSTEM_FOLDER: &str = "<keel>";
pub const EMBEDDED_FOLDER: &str = "<embedded>";

pub struct Headers {
    in_memory: BTreeMap<PathBuf, Node>,
    /// Each path is read once, so that the build sees what is recorded.
    on_disk: BTreeMap<Vec<u8>, DiskEntry>,
}

/// What is at a path on disk, as the build records it and as clang sees it.
struct DiskEntry {
    found: Found,
    node: Node,
}

impl Headers {
    pub fn new(embedded: &[Header]) -> Self {
        let mut headers = Self { in_memory: BTreeMap::new(), on_disk: BTreeMap::new() };
        for header in embedded {
            let contents = without_terminator(header.text).to_vec().leak();
            headers.add(&Path::new(EMBEDDED_FOLDER).join(keel_sys::files::os_str(header.name)), contents);
        }
        headers
    }

    pub fn add(&mut self, path: &Path, contents: &'static [u8]) {
        let path = simplified(path);
        for (height, path) in path.ancestors().enumerate().filter(|(_, path)| path.parent().is_some()) {
            // No real device has this number.
            let identity = [u64::MAX, self.in_memory.len() as u64];
            let node =
                if height == 0 { Node::File { identity, contents } } else { Node::Folder { identity } };
            self.in_memory.entry(path.into()).or_insert(node);
        }
    }

    pub fn look_up(&mut self, bytes: &[u8]) -> Node {
        let path = keel_sys::files::path(bytes);
        let simple = simplified(path);
        // A real folder keeps its identity, even if an embedded header's absolute name passes through it.
        match self.in_memory.get(&simple) {
            Some(Node::Folder { .. }) if path.is_absolute() && path.is_dir() => {}
            Some(&node) => return node,
            None if simple.starts_with(SYSTEM_FOLDER) || simple.starts_with(EMBEDDED_FOLDER) => {
                return Node::Nothing;
            }
            None => {}
        }
        self.on_disk.entry(bytes.to_vec()).or_insert_with(|| read(path)).node
    }

    pub fn into_lookups(self) -> Vec<Lookup> {
        self.on_disk.into_iter().map(|(path, entry)| Lookup { path, found: entry.found }).collect()
    }
}

fn read(path: &Path) -> DiskEntry {
    let (found, contents) = files::look_up(path.as_os_str().as_encoded_bytes());
    let identity = path.metadata().map_or([0; 2], |metadata| keel_sys::files::identity(&metadata));
    let node = match found {
        Found::Nothing => Node::Nothing,
        Found::Folder => Node::Folder { identity },
        Found::File { .. } => Node::File { identity, contents: contents.leak() },
        Found::Unreadable => Node::Unreadable { identity },
    };
    DiskEntry { found, node }
}

/// Resolves `..` by name, which is right where there are no links. It never leaves the first folder.
fn simplified(path: &Path) -> PathBuf {
    let mut simple = PathBuf::new();
    for component in path.components() {
        if component == Component::ParentDir
            && simple.file_name().is_some()
            && simple.components().count() > 1
        {
            simple.pop();
        } else {
            simple.push(component);
        }
    }
    simple
}

/// Strips trailing NULs, since applications often count a string's terminator in its length.
pub fn without_terminator(mut text: &[u8]) -> &[u8] {
    while let [rest @ .., 0] = text {
        text = rest;
    }
    text
}
