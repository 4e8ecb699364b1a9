//! Intel's calls that register an application's own memory as host memory. DPC++ then need not copy its buffers.

use std::sync::Arc;

use keel_core::error::Result;
use keel_core::memory::allocation::Allocation;
use keel_core::{error, require};
use keel_ffi::{In, Out};
use keel_objects::memory::{self, allocation_at};
use keel_platform::root;

use crate::context::CONTEXTS;
use crate::errors::Code;
use crate::memory::{IMPORTED, required};
use crate::{Handle, device, driver};

pub fn import(driver: Handle, pointer: In<u8>, size: usize) -> Result {
    driver::check(driver)?;
    let start = required(pointer, "ptr")?;
    require!(size > 0, Code::InvalidSize, "size is 0");
    // GPUs come first in the list, and memory that one of them has pinned is usable by all devices.
    let device = device::all().first().map_or(&root().cpu, |it| &it.core);
    // SAFETY: the application keeps `size` bytes at `ptr` valid until it releases them.
    unsafe { memory::pin(device, start, size, IMPORTED) }
}

pub fn release(driver: Handle, pointer: In<u8>) -> Result {
    let imported = imported_at(driver, pointer)?;
    let users: Vec<_> = CONTEXTS.all().iter().flat_map(|context| context.core.outstanding()).collect();
    memory::unpin(&imported, &users);
    Ok(())
}

pub fn base_address(driver: Handle, pointer: In<u8>, base: Out<usize>) -> Result {
    base.write(imported_at(driver, pointer)?.address);
    Ok(())
}

fn imported_at(driver: Handle, pointer: In<u8>) -> Result<Arc<Allocation>> {
    driver::check(driver)?;
    let address = required(pointer, "ptr")?;
    let found = allocation_at(address).filter(|it| it.owner == IMPORTED);
    found.ok_or_else(|| error!(Code::InvalidArgument, "{address:#x} is in no imported memory"))
}
