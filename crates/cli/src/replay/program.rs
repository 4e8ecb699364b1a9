//! Builds a recording's program: from Keel's binary on Keel, and from its source on any other driver.

use std::ffi::CString;

use keel_formats::recording::Origin;
use keel_formats::recording::Recording;
use opencl_sys::*;

use super::Session;
use super::memory::Memory;
use crate::opencl::at;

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
    pub(super) fn kernel(&self, recording: &Recording, memory: &Memory) -> Result<usize, String> {
        let cl = &self.cl;
        let binary = &recording.binary[..];
        let is_keel =
            cl.query("clGetPlatformInfo", &[cl.platform, CL_PLATFORM_NAME as usize])?.starts_with(b"Keel");
        // SAFETY: every pointer is to as many bytes as its call is told of, or to a C string.
        unsafe {
            let (program, options) = match &recording.origin {
                _ if is_keel => {
                    let length = binary.len();
                    let start = at(binary);
                    let arguments = [self.context, 1, at(&self.device), at(&length), at(&start), 0];
                    (cl.create("clCreateProgramWithBinary", &arguments)?, CString::default())
                }
                Some(origin) => (self.program(origin)?, checked_options(&origin.options)?),
                None => {
                    return Err(
                        "the program was linked or came as a binary, so only Keel can replay it".into()
                    );
                }
            };
            cl.call("clBuildProgram", &[program, 0, 0, at(options.as_bytes_with_nul()), 0, 0]).map_err(
                |cause| {
                    let log = cl.query(
                        "clGetProgramBuildInfo",
                        &[program, self.device, CL_PROGRAM_BUILD_LOG as usize],
                    );
                    format!(
                        "{cause}\n{}",
                        String::from_utf8_lossy(&log.unwrap_or_default()).trim_end_matches('\0')
                    )
                },
            )?;
            for (name, bytes) in &recording.variables {
                let name = c_string(name.as_bytes())?;
                let bytes = memory.relocated(bytes);
                let arguments =
                    [self.queue, program, at(name.as_bytes_with_nul()), 1, bytes.len(), 0, at(&bytes[..])];
                cl.call("clEnqueueWriteGlobalVariableINTEL", &arguments)
                    .map_err(|cause| format!("cannot set the variable {name:?}: {cause}"))?;
            }
            cl.create(
                "clCreateKernel",
                &[program, at(c_string(recording.kernel.as_bytes())?.as_bytes_with_nul())],
            )
        }
    }

    fn program(&self, Origin { text, specialisations, .. }: &Origin) -> Result<usize, String> {
        let length = text.len();
        let start = at(&text[..]);
        // SAFETY: the text has this length, and a constant's value has eight bytes.
        unsafe {
            let Some(specialisations) = specialisations else {
                let text = [&text[..], b"\0"].concat();
                return self
                    .cl
                    .create("clCreateProgramWithSource", &[self.context, 1, at(&at(&text[..])), 0]);
            };
            let program = self.cl.create("clCreateProgramWithIL", &[self.context, start, length])?;
            for (id, bits) in specialisations {
                // A driver accepts only the constant's own size.
                let set = |size| {
                    self.cl
                        .call("clSetProgramSpecializationConstant", &[program, *id as usize, size, at(bits)])
                };
                set(8).or_else(|_| set(4)).or_else(|_| set(2)).or_else(|_| set(1))?;
            }
            Ok(program)
        }
    }
}
