//! Builds a recording's program: from Keel's binary on Keel, and from its source on any other driver.

use std::ffi::{CString, c_char, c_void};
use std::ptr::{null, null_mut};

use keel_formats::recording::{Origin, Recording};
use opencl_sys::cl_function_types::*;
use opencl_sys::*;

use super::Session;
use super::memory::Memory;
use crate::opencl::{call, create};

/// Intel's drivers export this function under no extension, so `opencl-sys` has no type for it.
#[expect(non_camel_case_types, reason = "the macros take the function's name from its type")]
type clEnqueueWriteGlobalVariableINTEL_t = Option<
    unsafe extern "C" fn(
        queue: cl_command_queue,
        program: cl_program,
        name: *const c_char,
        blocking: cl_bool,
        size: usize,
        offset: usize,
        source: *const c_void,
        wait_count: cl_uint,
        wait_list: *const cl_event,
        event: *mut cl_event,
    ) -> cl_int,
>;

fn c_string(text: &[u8]) -> Result<CString, String> {
    CString::new(text).map_err(|_| "the recording is damaged: a name in it has a NUL".into())
}

/// Other drivers have options that write files or load code, and a recording may come from anyone.
fn checked_options(options: &[u8]) -> Result<CString, String> {
    const STARTS: [&str; 6] = ["-D", "-U", "-I", "-W", "-O", "-cl-"];
    let text = String::from_utf8_lossy(options);
    let is_harmless = |word: &str| {
        let word = word.replace(['"', '\'', '\\'], "");
        let is_known = ["-w", "-g"].contains(&&*word) || STARTS.iter().any(|start| word.starts_with(start));
        let reaches_a_tool = word.starts_with("-W") && word.contains(',');
        if word.starts_with(['-', '@']) { is_known && !reaches_a_tool } else { true }
    };
    match text.split_whitespace().find(|word| !is_harmless(word)) {
        Some(word) => {
            Err(format!("the recording has the build option {word:?}, which is not passed to another driver"))
        }
        None => c_string(options),
    }
}

impl Session {
    pub(super) fn kernel(&self, recording: &Recording, memory: &Memory) -> Result<cl_kernel, String> {
        let cl = &self.cl;
        let program = self.build(recording)?;
        for (name, bytes) in &recording.variables {
            let name = c_string(name.as_bytes())?;
            let bytes = memory.relocated(bytes);
            let write = || {
                // SAFETY: the name is a C string, and the call is done with the bytes when it returns.
                unsafe {
                    call!(
                        cl,
                        clEnqueueWriteGlobalVariableINTEL_t(
                            self.queue,
                            program,
                            name.as_ptr(),
                            CL_TRUE,
                            bytes.len(),
                            0,
                            bytes.as_ptr().cast(),
                            0,
                            null(),
                            null_mut()
                        )
                    )
                }
            };
            write().map_err(|cause| format!("cannot set the variable {name:?}: {cause}"))?;
        }
        let name = c_string(recording.kernel.as_bytes())?;
        // SAFETY: the program is built, and the name is a C string.
        unsafe { create!(cl, clCreateKernel_t(program, name.as_ptr())) }
    }

    fn build(&self, recording: &Recording) -> Result<cl_program, String> {
        let cl = &self.cl;
        let is_keel = cl.platform_info(CL_PLATFORM_NAME)?.starts_with(b"Keel");
        let (program, options) = match &recording.origin {
            _ if is_keel => (self.program_from_binary(&recording.binary)?, CString::default()),
            Some(origin) => (self.program_from_origin(origin)?, checked_options(&origin.options)?),
            None => {
                return Err("the program was linked or came as a binary, so only Keel can replay it".into());
            }
        };
        // SAFETY: the program was made just now, and the options are a C string.
        let built =
            unsafe { call!(cl, clBuildProgram_t(program, 0, null(), options.as_ptr(), None, null_mut())) };
        if let Err(cause) = built {
            // SAFETY: the program has not been released.
            let log = unsafe { cl.build_log(program, self.device) };
            let log = log.unwrap_or_default();
            return Err(format!("{cause}\n{}", String::from_utf8_lossy(&log).trim_end_matches('\0')));
        }
        Ok(program)
    }

    fn program_from_binary(&self, binary: &[u8]) -> Result<cl_program, String> {
        let device = self.device.raw();
        let length = binary.len();
        let mut start = binary.as_ptr();
        // SAFETY: each list has one element, and the binary has that length.
        unsafe {
            create!(
                self.cl,
                clCreateProgramWithBinary_t(self.context, 1, &device, &length, &mut start, null_mut())
            )
        }
    }

    fn program_from_origin(
        &self,
        Origin { text, specialisations, .. }: &Origin,
    ) -> Result<cl_program, String> {
        let cl = &self.cl;
        let Some(specialisations) = specialisations else {
            let text = [&text[..], b"\0"].concat();
            let mut start = text.as_ptr().cast();
            // SAFETY: the list has one string, which ends with a NUL.
            return unsafe { create!(cl, clCreateProgramWithSource_t(self.context, 1, &mut start, null())) };
        };
        // SAFETY: the module has this length.
        let program =
            unsafe { create!(cl, clCreateProgramWithIL_t(self.context, text.as_ptr().cast(), text.len())) }?;
        for (id, bits) in specialisations {
            let value = std::ptr::from_ref(bits).cast();
            // SAFETY: the value has eight bytes, and no size that is tried is larger.
            let set =
                |size| unsafe { call!(cl, clSetProgramSpecializationConstant_t(program, *id, size, value)) };
            // A driver accepts only the constant's own size.
            set(8).or_else(|_| set(4)).or_else(|_| set(2)).or_else(|_| set(1))?;
        }
        Ok(program)
    }
}
