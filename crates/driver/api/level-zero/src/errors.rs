//! Level Zero's code for each cause of an error.

use keel_core::error::{Cause, Error, Result};
use keel_core::require;
use keel_ffi::stubs::Protocol;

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
    InvalidKernelHandle = 0x7800_001C,
    Unknown = 0x7FFF_FFFE,
}

impl From<Code> for Cause {
    fn from(code: Code) -> Self {
        Self::Api(code as i32)
    }
}

pub struct LevelZero;

impl Protocol for LevelZero {
    fn code(cause: Cause) -> i32 {
        let code = match cause {
            Cause::Api(code) => return code,
            Cause::NotReady => Code::NotReady,
            Cause::NullPointer => Code::InvalidNullPointer,
            // The specification has no other code for a bad handle.
            Cause::Handle => Code::InvalidNullHandle,
            Cause::Enumeration => Code::InvalidEnumeration,
            Cause::Size => Code::UnsupportedSize,
            Cause::Alignment => Code::UnsupportedAlignment,
            Cause::Unsupported | Cause::NotPermitted => Code::UnsupportedFeature,
            Cause::Memory | Cause::Resources | Cause::LocalMemory => Code::OutOfDeviceMemory,
            Cause::Build => Code::ModuleBuildFailure,
            Cause::NotFound => Code::InvalidKernelName,
            Cause::GroupDimension | Cause::GroupSize | Cause::LaunchBounds => Code::InvalidGroupSizeDimension,
            Cause::Fault(_) => Code::DeviceLost,
            Cause::Internal => Code::Unknown,
            _ => Code::InvalidArgument,
        };
        code as i32
    }

    fn is_probe(call: &str, error: &Error) -> bool {
        let code = Self::code(error.cause);
        code == Code::UnsupportedFeature as i32
            || code == Code::Uninitialized as i32
            || ["zeDriverGetExtensionFunctionAddress", "zeImageGetProperties"].contains(&call)
    }
}

/// Checks a field whose values, or whose flags together, go up to `most`.
pub fn check_enumeration(value: u32, most: u32, name: &str) -> Result {
    require!(value <= most, Cause::Enumeration, "{name} is {value:#x}, and must be at most {most:#x}");
    Ok(())
}
