//! The rule for `make` that lists the headers of both passes.

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Dependencies {
    /// `-MD` or `-MMD`, if a rule is wanted.
    pub flag: Option<&'static str>,
    pub file: Option<PathBuf>,
    pub target: Option<OsString>,
    /// Each header gets an empty rule, so that `make` goes on when one is deleted.
    pub has_empty_rules: bool,
}

impl Dependencies {
    /// Makes a compiler write its list to `path`.
    pub fn flags(&self, path: &Path) -> Vec<OsString> {
        self.flag.map_or_else(Vec::new, |flag| {
            vec![flag.into(), "-MT".into(), "_".into(), "-MF".into(), path.into()]
        })
    }

    /// The same for the device's pass, from which clang's driver withholds those flags.
    pub fn device_flags(&self, path: &Path) -> Vec<OsString> {
        let Some(flag) = self.flag else { return Vec::new() };
        let words = ["-MT".into(), "_".into(), "-dependency-file".into(), path.into()];
        let words = words.into_iter().chain((flag == "-MD").then(|| "-sys-header-deps".into()));
        words.flat_map(|word| ["-Xclang".into(), word]).collect()
    }

    /// Joins such lists. CMake's FindCUDA needs the space before the colon, and one file on each line.
    pub fn rule(&self, object: &Path, lists: &[Vec<u8>]) -> Vec<u8> {
        let mut seen = HashSet::new();
        let files: Vec<_> =
            lists.iter().flat_map(|list| prerequisites(list)).filter(|file| seen.insert(*file)).collect();
        let mut rule =
            self.target.as_ref().map_or_else(|| escaped(object), |it| it.as_encoded_bytes().to_vec());
        rule.extend(b" : ");
        rule.extend(files.join(&b" \\\n    "[..]));
        rule.push(b'\n');
        if self.has_empty_rules {
            rule.extend(files.iter().skip(1).flat_map(|file| [&b"\n"[..], file, b":\n"].concat()));
        }
        rule
    }
}

/// They stay escaped.
fn prerequisites(rule: &[u8]) -> Vec<&[u8]> {
    let mut previous = 0;
    let ends_word = |&byte: &u8| {
        let is_escaped = std::mem::replace(&mut previous, byte) == b'\\';
        byte == b'\n' || byte == b' ' && !is_escaped
    };
    rule.split(ends_word).filter(|word| !matches!(*word, b"" | b"\\")).skip(1).collect()
}

fn escaped(path: &Path) -> Vec<u8> {
    let escape = |&byte: &u8| match byte {
        b' ' | b'#' => vec![b'\\', byte],
        b'$' => vec![byte, byte],
        _ => vec![byte],
    };
    path.as_os_str().as_encoded_bytes().iter().flat_map(escape).collect()
}
