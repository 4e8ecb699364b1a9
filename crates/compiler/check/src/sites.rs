//! Numbers the source locations and the arrays that checks refer to.

use keel_abi::check::{Action, Array, CheckMetadata, LineText, MAX_ARRAYS, Site, SourceLine, quote};
use keel_llvm::{DebugLocation, Value};
use rustc_hash::FxHashMap;

/// For code in these folders, a report shows the user's line that called it.
const LIBRARY_FOLDERS: [&str; 6] =
    ["include/keel/", "include/hip/", "include/sycl/", "include/c++/", "/usr/include/", "/usr/lib/"];

/// The name that the front end gives a source that was passed as a string.
const UNNAMED_SOURCE: &str = "program.cl";

#[derive(Default)]
pub struct SiteTable {
    pub metadata: CheckMetadata,
    sites: FxHashMap<(Action, Option<(String, u32)>), usize>,
}

impl SiteTable {
    pub fn site(&mut self, instruction: Value, action: Action) -> u64 {
        let location = users_location(instruction);
        let sites = &mut self.metadata.sites;
        let add = || {
            sites.push(Site { action, place: location.map(source_line) });
            sites.len() - 1
        };
        *self.sites.entry((action, location.map(|it| (it.file(), it.line())))).or_insert_with(add) as u64
    }

    /// The number of an array, or `None` if there are too many.
    pub fn array(&mut self, array: Array) -> Option<u64> {
        let arrays = &mut self.metadata.arrays;
        let position = arrays.iter().position(|it| *it == array).unwrap_or(arrays.len());
        if position == arrays.len() {
            arrays.push(array);
        }
        let number = position as u64;
        (number < MAX_ARRAYS).then_some(number)
    }
}

fn users_location(instruction: Value) -> Option<DebugLocation> {
    let known =
        || std::iter::successors(instruction.location(), |it| it.inlined_at()).filter(|it| it.line() != 0);
    let is_users = |it: &DebugLocation| !LIBRARY_FOLDERS.iter().any(|folder| it.file().contains(folder));
    known().find(is_users).or_else(|| known().next())
}

fn source_line(location: DebugLocation) -> SourceLine {
    let file = location.file();
    let line = location.line();
    let source = location.source();
    let text = if source.is_empty() {
        LineText::OnDisk
    } else {
        LineText::Embedded(quote(&source, file == UNNAMED_SOURCE, &file, line).map(String::from))
    };
    SourceLine { file, line, text }
}
