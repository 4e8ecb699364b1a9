//! The result of one of `keel doctor`'s checks.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Ok,
    /// Some programs will miss Keel, or one of its devices.
    Warning,
    Error,
}

pub struct Diagnosis {
    pub level: Level,
    pub finding: String,
    pub remedy: Option<String>,
}

impl Level {
    pub fn word(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

pub fn ok(finding: impl Into<String>) -> Diagnosis {
    Diagnosis { level: Level::Ok, finding: finding.into(), remedy: None }
}

pub fn warning(finding: impl Into<String>, remedy: impl Into<String>) -> Diagnosis {
    Diagnosis { level: Level::Warning, finding: finding.into(), remedy: Some(remedy.into()) }
}

pub fn error(finding: impl Into<String>, remedy: impl Into<String>) -> Diagnosis {
    Diagnosis { level: Level::Error, ..warning(finding, remedy) }
}
