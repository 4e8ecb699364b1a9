//! Programs.

use std::fmt;
use std::sync::Arc;

use crate::device::{Device, Session};
use crate::driver::{Owned, c_string};
use crate::error::Result;

/// Kernels that have been built for one device.
pub struct Program {
    pub(crate) handle: Owned,
    pub(crate) session: Arc<Session>,
}

impl Device {
    /// Builds OpenCL C. Keel keeps the result in its cache, so the next process need not.
    pub fn build(&self, source: &str) -> Result<Program> {
        self.build_with(source, "")
    }

    /// Builds OpenCL C with the options of `clBuildProgram`, such as `-D RADIUS=3 -cl-std=CL3.0`.
    pub fn build_with(&self, source: &str, options: &str) -> Result<Program> {
        let session = self.session()?;
        let source = c_string(source, "the source")?;
        let options = c_string(options, "the options")?;
        let Session { driver, context, .. } = &*session;
        // SAFETY: both texts are C strings.
        let handle = unsafe {
            let make = |code| {
                (driver.create_program)(context.raw, 1, &source.as_ptr().cast(), std::ptr::null(), code)
            };
            let handle = driver.create(driver.release_program, make)?;
            driver.check((driver.build)(handle.raw, 0, 0, options.as_ptr(), 0, 0)).map(|()| handle)?
        };
        Ok(Program { handle, session })
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("Program").finish_non_exhaustive()
    }
}
