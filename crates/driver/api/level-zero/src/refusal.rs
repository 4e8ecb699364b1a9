//! A result code, with the sentence that names its cause.

use keel_core::error::{Cause, Error, contain};
use keel_ffi::{Null, Unknown};

pub type Result<T = ()> = std::result::Result<T, Refusal>;

/// `ze_result_t`
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    NotReady = 1,
    DeviceLost = 0x7000_0001,
    OutOfDeviceMemory = 0x7000_0003,
    ModuleBuildFailure = 0x7000_0004,
    ModuleLinkFailure = 0x7000_0005,
    Uninitialized = 0x7800_0001,
    UnsupportedVersion = 0x7800_0002,
    UnsupportedFeature = 0x7800_0003,
    InvalidArgument = 0x7800_0004,
    InvalidNullHandle = 0x7800_0005,
    InvalidNullPointer = 0x7800_0007,
    InvalidSize = 0x7800_0008,
    UnsupportedSize = 0x7800_0009,
    UnsupportedAlignment = 0x7800_000A,
    InvalidSynchronizationObject = 0x7800_000B,
    InvalidEnumeration = 0x7800_000C,
    UnsupportedImageFormat = 0x7800_000E,
    InvalidNativeBinary = 0x7800_000F,
    InvalidGlobalName = 0x7800_0010,
    InvalidKernelName = 0x7800_0011,
    InvalidFunctionName = 0x7800_0012,
    InvalidGroupSizeDimension = 0x7800_0013,
    InvalidGlobalWidthDimension = 0x7800_0014,
    InvalidKernelArgumentIndex = 0x7800_0015,
    InvalidKernelArgumentSize = 0x7800_0016,
    InvalidModuleUnlinked = 0x7800_0018,
    InvalidCommandListType = 0x7800_0019,
    OverlappingRegions = 0x7800_001A,
    Unknown = 0x7FFF_FFFE,
}

#[derive(Debug)]
pub struct Refusal {
    pub code: Code,
    pub message: String,
}

/// That work is not ready is an answer, and no error.
pub const NOT_READY: Refusal = Refusal { code: Code::NotReady, message: String::new() };

/// `refusal!(Code, "format", ...)`
macro_rules! refusal {
    ($code:ident, $($message:tt)+) => {
        $crate::refusal::Refusal { code: $crate::refusal::Code::$code, message: format!($($message)+) }
    };
}

/// `require!(condition, Code, "format", ...)` returns the error unless the condition holds.
macro_rules! require {
    ($condition:expr, $($refusal:tt)+) => {
        if !$condition {
            return Err($crate::refusal::refusal!($($refusal)+));
        }
    };
}

pub(crate) use {refusal, require};

impl From<Error> for Refusal {
    fn from(Error { cause, message }: Error) -> Self {
        let code = match cause {
            Cause::Memory | Cause::Resources => Code::OutOfDeviceMemory,
            Cause::Argument => Code::InvalidArgument,
            Cause::Fault | Cause::Assertion => Code::DeviceLost,
            Cause::Cancelled(_) | Cause::Internal => Code::Unknown,
        };
        Self { code, message }
    }
}

impl From<Null> for Refusal {
    fn from(Null(message): Null) -> Self {
        Self { code: Code::InvalidNullPointer, message }
    }
}

/// The specification has no other code for a bad handle.
impl From<Unknown> for Refusal {
    fn from(unknown: Unknown) -> Self {
        refusal!(InvalidNullHandle, "{unknown}")
    }
}

/// Runs a call, and returns its code.
pub fn guard(name: &'static str, call: impl FnOnce() -> Result) -> u32 {
    let _traced = keel_base::trace::call(name);
    let result = contain(call).unwrap_or_else(|panic| Err(panic.into()));
    let Err(Refusal { code, message }) = result else { return 0 };
    if code != Code::NotReady {
        // Programs make these to learn what there is.
        let is_probe = matches!(code, Code::UnsupportedFeature | Code::Uninitialized)
            || ["zeDriverGetExtensionFunctionAddress", "zeImageGetProperties"].contains(&name);
        keel_base::refusals::report(name, &message, code as i32, is_probe);
    }
    code as u32
}

/// For a field whose values, or whose flags together, go up to `most`.
pub fn check_enumeration(value: u32, most: u32, name: &str) -> Result {
    require!(value <= most, InvalidEnumeration, "{name} is {value:#x}, and must be at most {most:#x}");
    Ok(())
}
