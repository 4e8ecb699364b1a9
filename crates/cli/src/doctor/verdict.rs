//! What one examination comes to.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Fine,
    /// Some programs will miss Keel, or one of its devices.
    Warning,
    Error,
}

pub struct Verdict {
    pub level: Level,
    pub finding: String,
    pub remedy: Option<String>,
}

impl Level {
    pub fn word(self) -> &'static str {
        match self {
            Self::Fine => "ok",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

pub fn fine(finding: impl Into<String>) -> Verdict {
    Verdict { level: Level::Fine, finding: finding.into(), remedy: None }
}

pub fn warning(finding: impl Into<String>, remedy: impl Into<String>) -> Verdict {
    Verdict { level: Level::Warning, finding: finding.into(), remedy: Some(remedy.into()) }
}

pub fn error(finding: impl Into<String>, remedy: impl Into<String>) -> Verdict {
    Verdict { level: Level::Error, ..warning(finding, remedy) }
}
