//! Intel's calls that turn an application's own memory into host memory. DPC++ then spares its buffers their copies.

use keel_ffi::{In, Out};
use keel_platform::root;

use crate::memory::{IMPORTED, allocation_at, required};
use crate::refusal::{Result, refusal, require};
use crate::{Handle, device, driver};

pub fn import(driver: Handle, pointer: In<u8>, size: usize) -> Result {
    driver::check(driver)?;
    let (start, allocations) = (required(pointer, "ptr")?, &root().runtime.allocations);
    let end = start.checked_add(size).filter(|_| size > 0);
    let end =
        end.ok_or_else(|| refusal!(InvalidSize, "{size} bytes at {start:#x} are no range of memory"))?;
    require!(
        !allocations.overlap(start..end),
        InvalidArgument,
        "{size} bytes at {start:#x} overlap an allocation"
    );
    // GPUs come first, and what one of them has pinned is for all devices.
    let device = device::all().first().map_or(&root().cpu, |it| &it.core);
    // SAFETY: the application's promise.
    Ok(unsafe { allocations.pin(device, start, size, IMPORTED) }?)
}

pub fn release(driver: Handle, pointer: In<u8>) -> Result {
    root().runtime.allocations.remove(start_of(driver, pointer)?);
    Ok(())
}

pub fn base_address(driver: Handle, pointer: In<u8>, base: Out<usize>) -> Result {
    base.write(start_of(driver, pointer)?);
    Ok(())
}

fn start_of(driver: Handle, pointer: In<u8>) -> Result<usize> {
    driver::check(driver)?;
    let address = required(pointer, "ptr")?;
    let found = allocation_at(address).filter(|it| it.owner == IMPORTED);
    Ok(found.ok_or_else(|| refusal!(InvalidArgument, "{address:#x} is in no imported memory"))?.address)
}
