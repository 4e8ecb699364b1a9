//! The errors that say why a part of a module cannot be read.

use keel_spirv_binary::{Instruction, InvalidModule};

pub type Result<T = ()> = std::result::Result<T, ReadError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The module breaks SPIR-V's rules, and nothing in it can be trusted.
    Invalid,
    /// The module needs a feature that Keel lacks. Only the kernels that reach it fail.
    Unsupported,
}

#[derive(Clone, Debug)]
pub struct ReadError {
    pub kind: ErrorKind,
    /// What is wrong. For an unsupported feature, this is a phrase that can follow "needs".
    text: String,
    /// The instruction that caused the error.
    place: Option<ErrorSite>,
}

#[derive(Clone, Debug, Default)]
struct ErrorSite {
    offset: usize,
    name: String,
}

impl ReadError {
    #[cold]
    pub fn new(kind: ErrorKind, text: String) -> Self {
        Self { kind, text, place: None }
    }

    /// Attributes the error to an instruction, unless it already has one.
    pub fn at(mut self, instruction: Instruction) -> Self {
        self.place.get_or_insert_with(|| ErrorSite { offset: instruction.offset, name: instruction.name() });
        self
    }

    /// The error message. For an unsupported feature, it is a phrase that is printed after a kernel's name.
    pub fn describe(&self) -> String {
        let ErrorSite { offset, name } = self.place.clone().unwrap_or_default();
        match self.kind {
            ErrorKind::Invalid => {
                InvalidModule { offset, cause: format!("{name}: {}", self.text) }.to_string()
            }
            ErrorKind::Unsupported => {
                format!("needs {} (at word {offset}), which Keel does not support", self.text)
            }
        }
    }
}

/// `invalid!("format", ...)` makes the error for a module that breaks SPIR-V's rules.
macro_rules! invalid {
    ($($text:tt)+) => { $crate::error::ReadError::new($crate::error::ErrorKind::Invalid, format!($($text)+)) };
}

/// `unsupported!("format", ...)` makes the error for a feature that Keel lacks.
macro_rules! unsupported {
    ($($text:tt)+) => { $crate::error::ReadError::new($crate::error::ErrorKind::Unsupported, format!($($text)+)) };
}

/// `ensure!(condition, error)` returns the error unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $error:expr) => {
        match $condition {
            true => {}
            false => return Err($error),
        }
    };
}

pub(crate) use {ensure, invalid, unsupported};

/// The name of an enumerant if the `spirv` crate knows it, or else its number.
pub fn enumerant(known: Option<impl std::fmt::Debug>, number: u32) -> String {
    known.map_or_else(|| number.to_string(), |it| format!("{it:?}"))
}
