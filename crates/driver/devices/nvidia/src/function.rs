//! A PTX module with one entry, loaded. CUDA's driver assembles it, and keeps a cache of its own.

use std::ffi::{CStr, CString, c_void};

use keel_core::error::{Error, Result};

use crate::api::{self, Handle, Outcome, fetch};
use crate::context::{Context, Current};

pub struct Function {
    context: &'static Context,
    module: Handle,
    handle: Handle,
}

impl Function {
    pub fn load(context: &'static Context, ptx: &str, entry: &str) -> Result<Self> {
        let [ptx, entry] = [ptx, entry].map(|text| CString::new(text).expect("PTX has no null character"));
        let mut log = [0u8; 2048];
        let (options, mut values) =
            ([api::JIT_ERROR_LOG, api::JIT_ERROR_LOG_BYTES], [log.as_mut_ptr() as usize, log.len() - 1]);
        let module = context.with(|cuda| {
            // SAFETY: the text is a C string, and the log's room is given.
            fetch(|module| unsafe {
                cuda.load_module(module, ptx.as_ptr(), 2, options.as_ptr(), values.as_mut_ptr())
            })
        });
        let module = module.map_err(|error| {
            let log = CStr::from_bytes_until_nul(&log).unwrap_or_default().to_string_lossy();
            Error::new(error.cause, format!("{error}\n{log}").trim_end())
        })?;
        let mut function = Self { context, module, handle: 0 };
        // SAFETY: the module is loaded, and the name is a C string.
        context.with(|cuda| unsafe { cuda.function(&raw mut function.handle, module, entry.as_ptr()) })?;
        Ok(function)
    }

    /// Of one thread, beside its registers.
    pub fn private_bytes(&self) -> Result<u32> {
        let bytes = self.context.with(|cuda| {
            // SAFETY: the function is loaded, and the call gets a place for its result.
            fetch(|it| unsafe { cuda.function_attribute(it, api::FUNCTION_LOCAL_BYTES, self.handle) })
        });
        bytes.map(|bytes| bytes as u32)
    }

    /// Without this, a launch may have 48 KiB.
    pub fn allow_shared_bytes(&self, bytes: u32) -> Result<()> {
        let attribute = api::FUNCTION_MAX_DYNAMIC_SHARED_BYTES;
        // SAFETY: the function is loaded.
        self.context.with(|cuda| unsafe { cuda.set_function_attribute(self.handle, attribute, bytes as i32) })
    }

    /// # Safety
    /// `parameters` must point to a value for each of the entry's, and its memory must stay valid.
    pub unsafe fn launch(
        &self,
        cuda: &Current,
        stream: Handle,
        [grid, block]: [[u32; 3]; 2],
        shared_bytes: u32,
        parameters: &[*const c_void],
    ) -> Outcome {
        let ([columns, rows, layers], [x, y, z]) = (grid, block);
        // SAFETY: the caller's promise.
        unsafe {
            cuda.launch(
                self.handle,
                columns,
                rows,
                layers,
                x,
                y,
                z,
                shared_bytes,
                stream,
                parameters.as_ptr(),
                0,
            )
        }
    }
}

impl Drop for Function {
    fn drop(&mut self) {
        // SAFETY: each launch keeps the function alive until it has finished.
        self.context.release(|cuda| unsafe { cuda.unload_module(self.module) });
    }
}
