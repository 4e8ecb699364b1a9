//! The memory into which a launch's `printf` calls write.

use keel_core::device::{Storage, print};
use keel_core::error::{Cause, Error, Result};
use keel_sys::pages::Guarded;

struct PrintPages(Guarded);

impl Storage for PrintPages {
    fn address(&self) -> usize {
        self.0.usable().start
    }
}

pub fn print_buffer(text_bytes: usize) -> Result<print::Buffer> {
    // Only the pages that are written cost anything.
    let size = print::buffer_bytes(text_bytes, 64 * print::TEXT_BYTES);
    let to_error = |error| Error::new(Cause::Resources, format!("cannot map a buffer for printf: {error}"));
    let memory = Guarded::new(size).map_err(to_error)?;
    // SAFETY: the pages have this size.
    Ok(unsafe { print::Buffer::new(Box::new(PrintPages(memory)), size) })
}
