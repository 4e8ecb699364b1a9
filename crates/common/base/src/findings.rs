//! The findings of `keel check`, and how they get from the checked program to the command.

use std::collections::HashSet;
use std::fmt;
use std::io::Write;
use std::sync::{LazyLock, Mutex, PoisonError};

use serde::{Deserialize, Serialize};

use crate::{settings, spool};

/// The [`spool`] in the folder of findings.
pub const FILE_NAME: &str = "findings";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    OutOfBounds,
    UseAfterFree,
    Misaligned,
    ReadOnly,
    Uninitialised,
    Race,
    Barrier,
    /// A command failed while its kernel ran.
    Fault,
    Difference,
    NotCompared,
    RefusedCall,
    Leak,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Finding {
    pub kind: Kind,
    pub severity: Severity,
    pub message: String,
    pub kernel: Option<String>,
    pub call: Option<String>,
    pub code: Option<i32>,
    pub allocation: Option<String>,
    /// The offending access, and for a data race also the earlier one.
    pub sides: Vec<AccessSite>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AccessSite {
    pub action: String,
    pub file: Option<String>,
    pub line: Option<u32>,
    pub source: Option<String>,
    /// The global ID.
    pub work_item: Vec<u64>,
    pub group: Vec<u64>,
}

impl Finding {
    pub fn new(kind: Kind, message: String) -> Self {
        let warns = matches!(kind, Kind::NotCompared | Kind::RefusedCall | Kind::Leak);
        let severity = if warns { Severity::Warning } else { Severity::Error };
        Self {
            kind,
            severity,
            message,
            kernel: None,
            call: None,
            code: None,
            allocation: None,
            sides: Vec::new(),
        }
    }

    /// Returns a key that is equal for all findings of one kind at one source location.
    pub fn deduplication_key(&self) -> String {
        let mut lines: Vec<_> = self.sides.iter().map(|it| (&it.file, it.line, &it.source)).collect();
        lines.sort();
        let has_line = self.sides.iter().any(|it| it.line.is_some());
        let allocation = self.allocation.as_ref().filter(|_| !has_line);
        let message = (self.kind == Kind::Leak).then_some(&self.message);
        format!("{:?}", (self.kind, &self.kernel, &self.call, self.code, lines, allocation, message))
    }

    /// Sends the finding to the command, unless this process has already reported one with the same key.
    pub fn report(self) {
        static SEEN: LazyLock<Mutex<HashSet<String>>> = LazyLock::new(Mutex::default);
        if !SEEN.lock().unwrap_or_else(PoisonError::into_inner).insert(self.deduplication_key()) {
            return;
        }
        let append = |folder: &std::path::Path| {
            let path = folder.join(FILE_NAME);
            spool::write(&path, spool::open(&path).ok().as_ref(), &self)
        };
        // A process may outlive the command that started it.
        if settings::get().findings.as_deref().is_none_or(|folder| append(folder).is_err()) {
            _ = std::io::stderr().write_all(self.to_string().as_bytes());
        }
    }
}

/// Warns of a call that returned an error, if the program is being checked.
pub(crate) fn report_refused_call(call: &str, cause: &str, code: i32) {
    if settings::get().check.is_some() {
        // A build's log has many lines.
        let cause = cause.lines().next().unwrap_or_default();
        let finding = Finding::new(Kind::RefusedCall, format!("{call}: {cause} (error {code})"));
        Finding { call: Some(call.into()), code: Some(code), ..finding }.report();
    }
}

/// Replaces the control characters in a user's text, so that it cannot send escape sequences to a terminal.
pub fn printable(text: &str) -> String {
    text.chars()
        .map(|it| if it.is_control() && it != '\t' { char::REPLACEMENT_CHARACTER } else { it })
        .collect()
}

impl AccessSite {
    fn heading(&self) -> String {
        self.file
            .as_ref()
            .zip(self.line)
            .map_or("keel".into(), |(file, line)| printable(&format!("{file}:{line}")))
    }
}

impl fmt::Display for AccessSite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (&self.source, self.line) {
            (Some(source), _) => writeln!(f, "    {}", printable(source.trim()))?,
            (None, None) => writeln!(f, "    (build with -g to see the line)")?,
            (None, Some(_)) => {}
        }
        writeln!(f, "    work-item {:?} in group {:?}", self.work_item, self.group)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let heading = self.sides.first().map_or("keel".into(), AccessSite::heading);
        let severity = if self.severity == Severity::Error { "error" } else { "warning" };
        writeln!(f, "{heading}: {severity}: {}", printable(&self.message))?;
        for (n, side) in self.sides.iter().enumerate() {
            if n > 0 {
                writeln!(f, "{}: note: the other side is this {}", side.heading(), side.action)?;
            }
            write!(f, "{side}")?;
        }
        Ok(())
    }
}
