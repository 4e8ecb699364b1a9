//! The crate's error type.

use std::fmt;

/// The result of anything that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// An error, which displays as a message that names the cause. That of a failed build includes the compiler's log.
///
/// ```
/// let error = keel_runtime::Device::best()?.build("kernel void k() { missing(); }").unwrap_err();
/// assert!(error.to_string().contains("program.cl:1:19: error: use of undeclared identifier 'missing'"));
/// # Ok::<(), keel_runtime::Error>(())
/// ```
#[derive(Clone)]
pub struct Error(pub(crate) String);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// This prints the message too, since `main` and `unwrap` use it.
impl fmt::Debug for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

impl std::error::Error for Error {}
