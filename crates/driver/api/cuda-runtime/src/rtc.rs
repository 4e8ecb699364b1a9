//! NVRTC, which compiles while the program runs.

use keel_core::error::Cause;
use keel_ffi::stubs::Protocol;
use keel_ffi::table::Enum;
use keel_ffi::table::c::*;
use keel_hip_cuda::rtc::{self, CUDA, IMAGE, LOG, PTX};
use keel_hip_cuda::{Api, Dialect, Library, last_error};

use crate::dialect::DIALECT;

pub struct Nvrtc;

impl Library for Nvrtc {}

impl Api for Nvrtc {
    fn dialect() -> &'static Dialect {
        &DIALECT
    }

    fn statuses() -> &'static Enum {
        &ENUMS[0]
    }
}

impl Protocol for Nvrtc {
    fn code(cause: Cause) -> i32 {
        match cause {
            Cause::Value | Cause::NullPointer => NVRTC_ERROR_INVALID_INPUT,
            Cause::Handle => NVRTC_ERROR_INVALID_PROGRAM,
            Cause::Build => NVRTC_ERROR_COMPILATION,
            Cause::NotFound => NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID,
            Cause::Api(code) => code,
            _ => NVRTC_ERROR_INTERNAL_ERROR,
        }
    }
}

keel_ffi::table! {
    name: "nvrtc", status: nvrtcResult, per_thread_macro: "", run: last_error::run_library::<Nvrtc>;
    constants {}
    enums {
        nvrtcResult {
            NVRTC_SUCCESS = 0, NVRTC_ERROR_OUT_OF_MEMORY = 1, NVRTC_ERROR_PROGRAM_CREATION_FAILURE = 2,
            NVRTC_ERROR_INVALID_INPUT = 3, NVRTC_ERROR_INVALID_PROGRAM = 4, NVRTC_ERROR_INVALID_OPTION = 5,
            NVRTC_ERROR_COMPILATION = 6, NVRTC_ERROR_BUILTIN_OPERATION_FAILURE = 7,
            NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION = 8,
            NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION = 9, NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID = 10,
            NVRTC_ERROR_INTERNAL_ERROR = 11,
        }
    }
    aliases {
        nvrtcProgram: usize = "struct _nvrtcProgram *";
    }
    structs {}
    calls {
        "Compiling at run time" {
            nvrtcVersion(major: Out<int>, minor: Out<int>) => rtc::version::<CUDA>;
            nvrtcGetErrorString(result: nvrtcResult) -> const_char_ptr => last_error::name::<Nvrtc>;
            nvrtcCreateProgram(
                program: Out<nvrtcProgram>, source: Text, name: Text, count: int, headers: In<Text>, names: In<Text>,
            ) => rtc::create;
            nvrtcDestroyProgram(program: Out<nvrtcProgram>) => rtc::destroy;
            nvrtcAddNameExpression(program: nvrtcProgram, expression: Text) => rtc::add_name;
            nvrtcCompileProgram(program: nvrtcProgram, count: int, options: In<Text>) => rtc::compile::<CUDA>;
            nvrtcGetLoweredName(
                program: nvrtcProgram, expression: Text, name: Out<const_char_ptr>,
            ) => rtc::lowered_name;
            nvrtcGetCUBINSize(program: nvrtcProgram, size: Out<size_t>) => rtc::output_size::<IMAGE>;
            nvrtcGetCUBIN(program: nvrtcProgram, image: Out<char>) => rtc::output_bytes::<IMAGE>;
            nvrtcGetPTXSize(program: nvrtcProgram, size: Out<size_t>) => rtc::output_size::<PTX>;
            nvrtcGetPTX(program: nvrtcProgram, ptx: Out<char>) => rtc::output_bytes::<PTX>;
            nvrtcGetNumSupportedArchs(count: Out<int>) => rtc::architecture_count;
            nvrtcGetSupportedArchs(architectures: Out<int>) => rtc::architectures;
            nvrtcGetProgramLogSize(program: nvrtcProgram, size: Out<size_t>) => rtc::output_size::<LOG>;
            nvrtcGetProgramLog(program: nvrtcProgram, log: Out<char>) => rtc::output_bytes::<LOG>;
        }
    }
    unsupported {
        nvrtcGetLTOIR nvrtcGetLTOIRSize nvrtcGetNVVM nvrtcGetNVVMSize nvrtcGetOptiXIR nvrtcGetOptiXIRSize
    }
}
