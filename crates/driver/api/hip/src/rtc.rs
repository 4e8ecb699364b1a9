//! hiprtc, which compiles while the program runs.

use keel_core::error::Cause;
use keel_ffi::stubs::Protocol;
use keel_ffi::table::Enum;
use keel_ffi::table::c::*;
use keel_hip_cuda::rtc::{self, HIP, IMAGE, LOG};
use keel_hip_cuda::{Api, Dialect, Library, last_error};

use crate::dialect::DIALECT;

pub struct Hiprtc;

impl Library for Hiprtc {}

impl Api for Hiprtc {
    fn dialect() -> &'static Dialect {
        &DIALECT
    }

    fn statuses() -> &'static Enum {
        &ENUMS[0]
    }
}

impl Protocol for Hiprtc {
    fn code(cause: Cause) -> i32 {
        match cause {
            Cause::Value | Cause::NullPointer => HIPRTC_ERROR_INVALID_INPUT,
            Cause::Handle => HIPRTC_ERROR_INVALID_PROGRAM,
            Cause::Build => HIPRTC_ERROR_COMPILATION,
            Cause::NotFound => HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
            Cause::Api(code) => code,
            _ => HIPRTC_ERROR_INTERNAL_ERROR,
        }
    }
}

keel_ffi::table! {
    name: "hiprtc", status: hiprtcResult, per_thread_macro: "", run: last_error::run_library::<Hiprtc>;
    constants {}
    enums {
        hiprtcResult {
            HIPRTC_SUCCESS = 0, HIPRTC_ERROR_OUT_OF_MEMORY = 1, HIPRTC_ERROR_PROGRAM_CREATION_FAILURE = 2,
            HIPRTC_ERROR_INVALID_INPUT = 3, HIPRTC_ERROR_INVALID_PROGRAM = 4, HIPRTC_ERROR_INVALID_OPTION = 5,
            HIPRTC_ERROR_COMPILATION = 6, HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE = 7,
            HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION = 8,
            HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION = 9, HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID = 10,
            HIPRTC_ERROR_INTERNAL_ERROR = 11,
        }
    }
    aliases {
        hiprtcProgram: usize = "struct _hiprtcProgram *";
    }
    structs {}
    calls {
        "Compiling at run time" {
            hiprtcVersion(major: Out<int>, minor: Out<int>) => rtc::version::<HIP>;
            hiprtcGetErrorString(result: hiprtcResult) -> const_char_ptr => last_error::name::<Hiprtc>;
            hiprtcCreateProgram(
                program: Out<hiprtcProgram>, source: Text, name: Text, count: int, headers: In<Text>, names: In<Text>,
            ) => rtc::create;
            hiprtcDestroyProgram(program: Out<hiprtcProgram>) => rtc::destroy;
            hiprtcAddNameExpression(program: hiprtcProgram, expression: Text) => rtc::add_name;
            hiprtcCompileProgram(program: hiprtcProgram, count: int, options: In<Text>) => rtc::compile::<HIP>;
            hiprtcGetLoweredName(
                program: hiprtcProgram, expression: Text, name: Out<const_char_ptr>,
            ) => rtc::lowered_name;
            hiprtcGetCodeSize(program: hiprtcProgram, size: Out<size_t>) => rtc::output_size::<IMAGE>;
            hiprtcGetCode(program: hiprtcProgram, image: Out<char>) => rtc::output_bytes::<IMAGE>;
            hiprtcGetProgramLogSize(program: hiprtcProgram, size: Out<size_t>) => rtc::output_size::<LOG>;
            hiprtcGetProgramLog(program: hiprtcProgram, log: Out<char>) => rtc::output_bytes::<LOG>;
        }
    }
}
