//! Why a command or an allocation failed.

use std::fmt;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The device has no memory left for an allocation.
    Memory,
    /// A launch needs more than the device has, or its code could not be made or loaded.
    Resources,
    /// A kernel's argument is not set, or its object is gone.
    Argument,
    /// A kernel trapped, or touched memory that is not there.
    Fault,
    /// A kernel's assertion failed, and the process must end.
    Assertion,
    /// The application failed an event of its own, with this code.
    Cancelled(i32),
    /// A bug in Keel.
    Internal,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub cause: Cause,
    /// A sentence for the user.
    pub message: String,
}

impl Error {
    #[cold]
    pub fn new(cause: Cause, message: impl Into<String>) -> Self {
        Self { cause, message: message.into() }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// Runs Keel's own code on behalf of the application. A panic becomes an error, and ThreadSanitizer ignores it.
pub fn contain<T>(action: impl FnOnce() -> T) -> Result<T> {
    let action = std::panic::AssertUnwindSafe(action);
    keel_sys::races::unchecked(|| std::panic::catch_unwind(action)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Error::new(Cause::Internal, format!("Keel has a bug: {text}"))
    })
}
