//! The memory that routines work on.

use std::ops::Range;

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_objects::memory::allocation_at;
use keel_objects::transfer::copy_now;
use keel_platform::root;

use crate::Element;

/// Fails unless the elements with these indices lie in the allocation that `address` points into.
pub fn check_range(name: &str, address: usize, element: Element, indices: Range<i128>) -> Result {
    if indices.is_empty() {
        return Ok(());
    }
    require!(address != 0, Cause::NullPointer, "{name} is NULL");
    require!(address.is_multiple_of(element.bytes()), Cause::Value, "{name} is not aligned to its elements");
    let [start, end] = [indices.start, indices.end]
        .map(|index| index.saturating_mul(element.bytes() as i128).saturating_add(address as i128));
    let is_inside = allocation_at(address)
        .is_some_and(|it| it.address as i128 <= start && end <= (it.address + it.size) as i128);
    let place = || root().runtime.allocations.describe(address);
    require!(
        is_inside,
        Cause::Value,
        "{name} needs {} bytes, but lies {}",
        end.saturating_sub(start),
        place()
    );
    Ok(())
}

/// Reads an allocation at once, whatever the streams are doing.
pub fn download(address: usize, count: usize) -> Result<Vec<u8>> {
    check_range("an operand", address, Element::I8, 0..count as i128)?;
    if allocation_at(address).is_some_and(|it| !it.device.properties().has_own_memory()) {
        // SAFETY: the range lies in an allocation in the host's memory.
        return Ok(unsafe { std::slice::from_raw_parts(address as *const u8, count) }.to_vec());
    }
    let mut bytes = vec![0; count];
    if count > 0 {
        // SAFETY: one range lies in an allocation, and the other in the vector.
        unsafe { copy_now(address, bytes.as_mut_ptr() as usize, count) }?;
    }
    Ok(bytes)
}

pub fn upload(address: usize, bytes: &[u8]) -> Result {
    check_range("an operand", address, Element::I8, 0..bytes.len() as i128)?;
    // SAFETY: one range lies in an allocation, and the other in the slice.
    if bytes.is_empty() { Ok(()) } else { unsafe { copy_now(bytes.as_ptr() as usize, address, bytes.len()) } }
}
