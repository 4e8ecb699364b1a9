//! Why a part of a module cannot be read.

use keel_spirv_binary::{Instruction, InvalidModule};

pub type Result<T = ()> = std::result::Result<T, ReadError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The module breaks SPIR-V's rules, and nothing in it can be trusted.
    Invalid,
    /// Keel lacks something. That fails only the kernels which reach it.
    Unsupported,
}

#[derive(Clone, Debug)]
pub struct ReadError {
    pub kind: ErrorKind,
    /// For a need: what it is, in words that can follow "needs".
    text: String,
    /// The offset and the name of the instruction.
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

    /// Blames an instruction, unless an earlier one is to blame.
    pub fn at(mut self, instruction: Instruction) -> Self {
        self.place.get_or_insert_with(|| ErrorSite { offset: instruction.offset, name: instruction.name() });
        self
    }

    /// For damage a sentence, and for a need the words that follow a kernel's name.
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

/// `damaged!("format", ...)` is the problem with a module that breaks the rules.
macro_rules! invalid {
    ($($text:tt)+) => { $crate::error::ReadError::new($crate::error::ErrorKind::Invalid, format!($($text)+)) };
}

/// `needs!("format", ...)` is the problem with one that Keel cannot serve.
macro_rules! unsupported {
    ($($text:tt)+) => { $crate::error::ReadError::new($crate::error::ErrorKind::Unsupported, format!($($text)+)) };
}

/// `ensure!(condition, problem)` returns the problem unless the condition holds.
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
