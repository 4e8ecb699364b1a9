//! A PTX module with one entry, loaded. CUDA's driver assembles it, and keeps a cache of its own.

use std::ffi::{CStr, CString, c_int, c_void};
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use keel_core::error::{Error, Result};

use crate::api::{self, Handle, Outcome, fetch};
use crate::context::{Context, Current};

/// The dynamic shared memory that a launch may use without opting in to more.
const USUAL_SHARED_BYTES: u32 = 47 << 10;

pub struct Function {
    context: &'static Context,
    module: Handle,
    handle: Handle,
    allowed_shared_bytes: AtomicU32,
}

/// What CUDA can load: PTX with a null character at its end, or machine code.
pub struct Image(Vec<u8>);

impl Image {
    pub fn of_ptx(ptx: &str) -> Self {
        Self([ptx.as_bytes(), &[0]].concat())
    }

    /// Loading PTX holds up every launch while it is assembled. This does not.
    pub fn assembled(context: &Context, ptx: &str) -> Result<Self> {
        let Self(text) = Self::of_ptx(ptx);
        // SAFETY: the text has the given size, and the link owns its image, which is copied before the link's end.
        context.with(|cuda| unsafe {
            let link = fetch(|link| cuda.create_link(0, null(), null_mut(), link))?;
            let (mut start, mut size) = (null(), 0);
            let image = cuda
                .add_to_link(
                    link,
                    api::JIT_INPUT_PTX,
                    text.as_ptr().cast(),
                    text.len(),
                    null(),
                    0,
                    null(),
                    null_mut(),
                )
                .and_then(|()| cuda.complete_link(link, &raw mut start, &raw mut size))
                .map(|()| Self(std::slice::from_raw_parts(start, size).to_vec()));
            cuda.destroy_link(link).and(image)
        })
    }
}

impl Function {
    pub fn load(context: &'static Context, Image(image): &Image, entry: &str) -> Result<Self> {
        let entry = CString::new(entry).expect("a name has no null character");
        let mut log = [0u8; 2048];
        let options = [api::JIT_ERROR_LOG, api::JIT_ERROR_LOG_BYTES];
        let mut values = [log.as_mut_ptr() as usize, log.len() - 1];
        let module = context.with(|cuda| {
            // SAFETY: the image is whole, and the log's room is given.
            fetch(|module| unsafe {
                cuda.load_module(module, image.as_ptr().cast(), 2, options.as_ptr(), values.as_mut_ptr())
            })
        });
        let module = module.map_err(|error| {
            let log = CStr::from_bytes_until_nul(&log).unwrap_or_default().to_string_lossy();
            Error::new(error.cause, format!("{error}\n{log}").trim_end())
        })?;
        let mut function =
            Self { context, module, handle: 0, allowed_shared_bytes: USUAL_SHARED_BYTES.into() };
        // SAFETY: the module is loaded, and the name is a C string.
        context.with(|cuda| unsafe { cuda.function(&raw mut function.handle, module, entry.as_ptr()) })?;
        Ok(function)
    }

    /// Returns the address of one of the module's variables.
    pub fn variable(&self, name: &str) -> Result<usize> {
        let name = CString::new(name).expect("a name has no null character");
        self.context.with(|cuda| {
            // SAFETY: the module is loaded, the name is a C string, and the size is optional.
            fetch(|address| unsafe { cuda.global(address, null_mut(), self.module, name.as_ptr()) })
        })
    }

    pub fn allowed_shared_bytes(&self) -> u32 {
        self.allowed_shared_bytes.load(Relaxed)
    }

    /// Returns the private memory that one thread needs in addition to its registers.
    pub fn private_bytes(&self) -> Result<u32> {
        self.attribute(api::FUNCTION_LOCAL_BYTES)
    }

    pub fn registers(&self) -> Result<u32> {
        self.attribute(api::FUNCTION_REGISTERS)
    }

    fn attribute(&self, attribute: c_int) -> Result<u32> {
        let value = self.context.with(|cuda| {
            // SAFETY: the function is loaded, and the call gets a valid out-pointer.
            fetch(|it| unsafe { cuda.function_attribute(it, attribute, self.handle) })
        });
        value.map(|value| value as u32)
    }

    /// Returns how many blocks of this size one multiprocessor holds at once.
    pub fn resident_blocks(&self, threads: u32, shared_bytes: u32) -> Result<u32> {
        self.allow_shared_bytes(shared_bytes)?;
        let blocks = self.context.with(|cuda| {
            // SAFETY: the function is loaded, and the call gets a valid out-pointer.
            fetch(|it| unsafe { cuda.occupancy(it, self.handle, threads as c_int, shared_bytes as usize) })
        });
        blocks.map(|blocks| blocks as u32)
    }

    /// Opts in to this much shared memory, which must happen before a launch uses it. Callers must be serialised.
    pub fn allow_shared_bytes(&self, bytes: u32) -> Result<()> {
        if bytes > self.allowed_shared_bytes.load(Relaxed) {
            let attribute = api::FUNCTION_MAX_DYNAMIC_SHARED_BYTES;
            self.context.with(|cuda| {
                // SAFETY: the function is loaded.
                unsafe { cuda.set_function_attribute(self.handle, attribute, bytes as i32) }
            })?;
            self.allowed_shared_bytes.store(bytes, Relaxed);
        }
        Ok(())
    }

    /// # Safety
    /// `parameters` must point to a value for each of the entry's parameters, and the kernel's memory must stay valid.
    pub unsafe fn launch(
        &self,
        cuda: &Current,
        stream: Handle,
        grid: [u32; 3],
        block: [u32; 3],
        shared_bytes: u32,
        parameters: &[*const c_void],
    ) -> Outcome {
        let [columns, rows, layers] = grid;
        let [x, y, z] = block;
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

    /// # Safety
    /// As for [`Self::launch`].
    pub unsafe fn launch_cooperatively(
        &self,
        cuda: &Current,
        stream: Handle,
        [columns, rows, layers]: [u32; 3],
        [x, y, z]: [u32; 3],
        shared_bytes: u32,
        parameters: &[*const c_void],
    ) -> Outcome {
        let parameters = parameters.as_ptr();
        // SAFETY: the caller's promise.
        unsafe {
            cuda.launch_cooperatively(
                self.handle,
                columns,
                rows,
                layers,
                x,
                y,
                z,
                shared_bytes,
                stream,
                parameters,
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
