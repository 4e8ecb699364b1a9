//! Writes the files that are made from the tables of the exported APIs. Run it after changing a table:
//!
//!     cargo run --release -p keel-headers

#![forbid(unsafe_code)]

mod header;
#[cfg(test)]
mod layout;
mod page;
mod twins;
mod types;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use keel_ffi::table::Table;

/// Each comes after those whose types it uses.
static TABLES: LazyLock<Vec<&Table>> = LazyLock::new(|| {
    let runtimes = [
        &keel_hip::registration::TABLE,
        &keel_hip::runtime::TABLE,
        &keel_hip::rtc::TABLE,
        &keel_cuda_runtime::runtime::TABLE,
        &keel_cuda_runtime::rtc::TABLE,
        &keel_cuda_driver::types::TABLE,
        &keel_cuda_driver::driver::TABLE,
        &keel_cuda_driver::nvml::TABLE,
    ];
    let libraries =
        keel_libraries::ALL.iter().flat_map(|library| [0, 1].map(|vendor| twins::table(library, vendor)));
    runtimes.into_iter().chain(&*libraries.collect::<Vec<_>>().leak()).collect()
});

fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../..")
}

struct File {
    /// In the repository.
    path: String,
    text: String,
}

fn files() -> Vec<File> {
    let header = |table: &&Table| File {
        path: format!("include/keel/api/{}.h", table.name),
        text: header::declarations(table),
    };
    let mut files: Vec<_> = TABLES.iter().map(header).collect();
    files.push(File { path: "toolkits/forwarders.h".into(), text: header::forwarders(&TABLES) });
    files.push(File { path: "docs/runtime-calls.md".into(), text: page::calls(&TABLES[1..]) });
    files
}

fn main() -> std::io::Result<()> {
    files().into_iter().try_for_each(|file| std::fs::write(repository().join(file.path), file.text))
}

#[test]
fn the_generated_files_are_current() {
    for File { path, text } in files() {
        let stored = std::fs::read_to_string(repository().join(&path)).unwrap();
        assert!(stored == text, "{path} is out of date: run `cargo run --release -p keel-headers`");
    }
}
