//! The one error type of the driver. Each API maps a [`Cause`] to a code of its own.

use std::fmt;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// An argument has a value that the call does not take, and no other cause is more exact.
    Value,
    NullPointer,
    /// A number is none of its enum's.
    Enumeration,
    /// A handle stands for no object of its kind.
    Handle,
    /// An object is not in a state that allows the call.
    State,
    /// A module has nothing of this name.
    NotFound,
    /// The work has not ended yet. This is a status rather than a failure, and is never logged.
    NotReady,
    Unsupported,
    /// The call would deadlock where it is made.
    NotPermitted,

    /// The size of an allocation is zero or above the limit.
    Size,
    Alignment,
    Pitch,
    CopyDirection,
    AlreadyPinned,
    NotPinned,
    /// The device has no memory left for an allocation.
    Memory,

    NoDevice,
    /// The thread has no current context, or a handle stands for none.
    Context,
    /// A device's number is out of range.
    Device,
    PeerAccess,
    /// A context has no such limit.
    Limit,

    /// A module's bytes are damaged or foreign.
    Image,
    File,
    /// A program does not compile, or needs what its device lacks.
    Build,
    /// A library that the call needs is not installed.
    Library,
    /// An address does not belong to a kernel.
    Function,
    /// An address does not belong to a device variable.
    Symbol,

    /// A kernel's argument is not set, or its object is gone.
    KernelArgument,
    /// One dimension of a work-group is above the device's limit.
    GroupDimension,
    /// A work-group has too few or too many work-items for the device, or is not what the kernel requires.
    GroupSize,
    /// A work-group is larger than the kernel's source allows.
    LaunchBounds,
    GridSize,
    /// A cooperative launch has more work-groups than can be resident together.
    CooperativeSize,
    LocalMemory,
    /// A kernel was called like a function.
    LaunchConfiguration,
    /// A launch needs more than the device has, or its code could not be made or loaded.
    Resources,
    Fault(Fault),

    Capture(CaptureError),
    /// An executable graph cannot take the parameters of another graph.
    GraphUpdate,

    /// A code of the calling API, for a rule that only this API has.
    Api(i32),
    /// A bug in Keel.
    Internal,
}

/// Why a kernel was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It touched memory that is not there, or overflowed its stack.
    IllegalAddress,
    MisalignedAddress,
    Trap,
    Assertion,
    Timeout,
    /// The device failed, for a reason that is none of these.
    Device,
}

/// Which rule of stream capture a call has broken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptureError {
    /// The call is not allowed during a capture.
    Unsupported,
    /// An earlier error has invalidated the capture.
    Invalidated,
    /// The call would merge two captures.
    Merge,
    /// The capture began in another stream.
    Unmatched,
    /// A stream has work that the capture's first stream does not wait for.
    Unjoined,
    /// The call would make captured work depend on work outside the capture.
    Isolation,
    /// The legacy stream would wait for a stream that is being captured.
    Implicit,
    /// The event was last recorded in a capture.
    CapturedEvent,
    WrongThread,
}

impl From<i32> for Cause {
    fn from(code: i32) -> Self {
        Self::Api(code)
    }
}

impl From<Fault> for Cause {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

impl From<CaptureError> for Cause {
    fn from(error: CaptureError) -> Self {
        Self::Capture(error)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub cause: Cause,
    /// The message for the user. It names the argument or the object that is at fault.
    pub message: String,
}

impl Error {
    pub const NOT_READY: Self = Self { cause: Cause::NotReady, message: String::new() };

    #[cold]
    pub fn new(cause: impl Into<Cause>, message: impl Into<String>) -> Self {
        Self { cause: cause.into(), message: keel_base::names::demangle_kernels(message.into()) }
    }

    /// Replaces the cause, for a call whose documentation gives this error another code than the usual one.
    pub fn with_cause(self, cause: impl Into<Cause>) -> Self {
        Self { cause: cause.into(), ..self }
    }
}

/// `error!(cause, "format", ...)`
#[macro_export]
macro_rules! error {
    ($cause:expr, $($message:tt)+) => { $crate::error::Error::new($cause, format!($($message)+)) };
}

/// `bail!(cause, "format", ...)` returns the error.
#[macro_export]
macro_rules! bail {
    ($($error:tt)+) => { return Err($crate::error!($($error)+)) };
}

/// `require!(condition, cause, "format", ...)` returns the error unless the condition holds.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($error:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            $crate::bail!($($error)+);
        }
    }};
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

/// Runs Keel's own code on behalf of the application. A panic becomes an error, and ThreadSanitizer ignores it.
pub fn catch_panic<T>(action: impl FnOnce() -> T) -> Result<T> {
    let action = std::panic::AssertUnwindSafe(action);
    keel_sys::races::unchecked(|| std::panic::catch_unwind(action)).map_err(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Error::new(Cause::Internal, format!("Keel has a bug: {text}"))
    })
}
