//! Copies, fills and hints on memory that the application has pointers to.

use std::sync::Arc;

use keel_core::device::operation::{Extent, MAX_PATTERN_BYTES, PitchedAddress};
use keel_core::error::Result;
use keel_core::require;
use keel_ffi::In;
use keel_objects::transfer::{self, Span, copy_now};

use crate::context::CONTEXTS;
use crate::errors::{Code, check_enumeration};
use crate::list::{LISTS, List, SyncEvents};
use crate::list_entry::{Action, Entry};
use crate::memory::required;
use crate::{Handle, device};

/// `ze_copy_region_t` and `ze_image_region_t`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Region {
    pub origin: [u32; 3],
    pub size: [u32; 3],
}

/// Reads a value from memory of any kind.
///
/// # Safety
/// The address must hold a `T`.
pub unsafe fn load<T: Default>(address: usize) -> Result<T> {
    let mut value = T::default();
    // SAFETY: the caller guarantees a `T` at `address`, and `value` has room for one.
    unsafe { copy_now(address, &raw mut value as usize, size_of::<T>()) }.map(|()| value)
}

/// # Safety
/// The address must have room for a `T`.
pub unsafe fn store<T>(address: usize, value: &T) -> Result {
    // SAFETY: the caller guarantees room for a `T` at `address`.
    unsafe { copy_now(std::ptr::from_ref(value) as usize, address, size_of::<T>()) }
}

pub fn append_copy(list: &List, from: Span, to: Span, extent: Extent, sync: SyncEvents) -> Result {
    require!(!from.overlaps(&to, extent), Code::OverlappingRegions, "the source and the destination overlap");
    list.run(transfer::copy(&list.device.core, &from, &to, extent)?, sync)
}

/// # Safety
/// Both boxes must be valid for as long as the command may run.
unsafe fn copy_box(
    list: &List,
    from: Option<PitchedAddress>,
    to: Option<PitchedAddress>,
    extent: Extent,
    sync: SyncEvents,
) -> Result {
    if extent.contains(&0) {
        return list.append(Action::NoOp, sync);
    }
    // SAFETY: the caller keeps the source valid for as long as the command may run.
    let source = unsafe { Span::at(from, extent, "the source") }?;
    // SAFETY: the caller keeps the destination valid too.
    let target = unsafe { Span::at(to, extent, "the destination") }?;
    // Programs copy a range onto itself, and no byte changes.
    if from == to { list.append(Action::NoOp, sync) } else { append_copy(list, source, target, extent, sync) }
}

pub fn copy(list: Handle, to: In<u8>, from: In<u8>, size: usize, sync: SyncEvents) -> Result {
    let list = LISTS.get(list)?;
    let to = required(to, "dstptr")?;
    let from = required(from, "srcptr")?;
    // SAFETY: the application keeps `size` bytes at `srcptr` and `dstptr` valid for as long as the command may run.
    unsafe {
        copy_box(
            &list,
            Some(PitchedAddress::linear(from)),
            Some(PitchedAddress::linear(to)),
            [size, 1, 1],
            sync,
        )
    }
}

pub fn copy_from_context(
    list: Handle,
    to: In<u8>,
    context: Handle,
    from: In<u8>,
    size: usize,
    sync: SyncEvents,
) -> Result {
    CONTEXTS.get(context)?;
    copy(list, to, from, size, sync)
}

/// A depth of zero makes the copy two-dimensional.
pub fn copy_region(
    list: Handle,
    to: In<u8>,
    to_region: In<Region>,
    to_pitch: u32,
    to_slice_pitch: u32,
    from: In<u8>,
    from_region: In<Region>,
    from_pitch: u32,
    from_slice_pitch: u32,
    sync: SyncEvents,
) -> Result {
    let list = LISTS.get(list)?;
    let to = required(to, "dstptr")?;
    let from = required(from, "srcptr")?;
    let to_region = to_region.read("dstRegion")?;
    let from_region = from_region.read("srcRegion")?;
    let [bytes, rows, slices] = from_region.size;
    let other = to_region.size;
    let size = [bytes, rows, slices.max(1)];
    let is_alike = size == [other[0], other[1], other[2].max(1)];
    require!(
        is_alike,
        Code::InvalidArgument,
        "the source region is {size:?}, but the destination's is {other:?}"
    );
    require!(
        rows <= 1 || to_pitch >= bytes,
        Code::InvalidArgument,
        "dstPitch is {to_pitch}, but a row has {bytes} bytes"
    );
    let place = |start: usize, region: Region, pitch: u32, slice_pitch: u32| {
        let slice_pitch = if region.size[2] == 0 { 0 } else { slice_pitch as usize };
        PitchedAddress { start, row_pitch: pitch as usize, slice_pitch }
            .at(region.origin.map(|it| it as usize))
    };
    let from = place(from, from_region, from_pitch, from_slice_pitch);
    let to = place(to, to_region, to_pitch, to_slice_pitch);
    // SAFETY: the application keeps both regions valid for as long as the command may run.
    unsafe { copy_box(&list, from, to, size.map(|it| it as usize), sync) }
}

pub fn fill(
    list: Handle,
    to: In<u8>,
    pattern: In<u8>,
    length: usize,
    size: usize,
    sync: SyncEvents,
) -> Result {
    let list = LISTS.get(list)?;
    let to = required(to, "ptr")?;
    require!(
        length.is_power_of_two() && length <= MAX_PATTERN_BYTES,
        Code::InvalidSize,
        "pattern_size is {length}, and must be a power of two up to {MAX_PATTERN_BYTES}"
    );
    // SAFETY: `pattern` points to `pattern_size` bytes.
    let pattern = unsafe { pattern.slice(length, "pattern") }?;
    require!(
        size.is_multiple_of(length),
        Code::InvalidSize,
        "size is {size}, which is no multiple of pattern_size {length}"
    );
    if size == 0 {
        return list.append(Action::NoOp, sync);
    }
    // SAFETY: the application keeps `size` bytes at `ptr` valid for as long as the command may run.
    let to = unsafe { Span::linear(to, size, "the destination") }?;
    list.run(transfer::fill(&list.device.core, &to, [size, 1, 1], pattern.into())?, sync)
}

pub fn prefetch(list: Handle, pointer: In<u8>, size: usize) -> Result {
    let list = LISTS.get(list)?;
    let command = transfer::prefetch(&list.device.core, required(pointer, "ptr")?, size, false)?;
    list.push(Entry::of(Action::Run(Arc::new(command))))
}

/// Advice is checked, and not used.
pub fn advise(list: Handle, device: Handle, pointer: In<u8>, _size: usize, advice: u32) -> Result {
    LISTS.get(list)?;
    device::named(device)?;
    required(pointer, "ptr")?;
    check_enumeration(advice, 9, "advice")
}
