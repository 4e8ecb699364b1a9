//! Copies, fills and hints on memory that the application has pointers to.

use std::sync::Arc;

use keel_core::command::queue::run_now;
use keel_core::command::{Command, Side};
use keel_core::device::operation::{Extent, MAX_PATTERN_BYTES, Place};
use keel_core::device::{Device, Purpose};
use keel_core::error::{self, Cause, Error};
use keel_ffi::In;
use keel_platform::root;

use crate::context::CONTEXTS;
use crate::list::{LISTS, List, Order};
use crate::memory::{allocation_at, required};
use crate::refusal::{Result, check_enumeration, refusal, require};
use crate::script::{Action, Entry};
use crate::{Handle, device};

/// `ze_copy_region_t` and `ze_image_region_t`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Region {
    pub origin: [u32; 3],
    pub size: [u32; 3],
}

/// One side of a copy, with the GPU that alone reaches it.
#[derive(Clone)]
pub struct End<'a> {
    pub side: Side<'a>,
    pub owner: Option<Arc<dyn Device>>,
}

/// Fails if the box starts in an allocation and does not end there.
pub fn end_at(place: Option<Place>, extent: Extent, name: &str) -> error::Result<End<'static>> {
    let wrong = |problem: String| Error::new(Cause::Argument, format!("the {name} {problem}"));
    let end = place.and_then(|place| place.end(extent)).filter(|&end| end <= isize::MAX as usize);
    let (place, end) = place.zip(end).ok_or_else(|| wrong(format!("overflows with {extent:?} bytes")))?;
    let allocation = allocation_at(place.start);
    if let Some(it) = allocation.as_ref().filter(|it| end - it.address > it.size) {
        return Err(wrong(format!(
            "ends at byte {} of an allocation that has {}",
            end - it.address,
            it.size
        )));
    }
    let is_private = |purpose| matches!(purpose, Purpose::Device | Purpose::Globals);
    let owner = allocation.filter(|it| is_private(it.purpose) && !it.device.properties().is_host());
    // SAFETY: the application lends its memory for as long as the command may run.
    Ok(End { side: unsafe { Side::at(place) }, owner: owner.map(|it| it.device.clone()) })
}

pub fn copy_command(device: &Arc<dyn Device>, from: End, to: End, extent: Extent) -> error::Result<Command> {
    Command::copy(to.owner.as_ref().or(from.owner.as_ref()).unwrap_or(device), from.side, to.side, extent)
}

fn copy_now(from: usize, to: usize, bytes: usize) -> error::Result<()> {
    let [from, to] = [from, to].map(|start| end_at(Some(Place::linear(start)), [bytes, 1, 1], "value"));
    run_now(copy_command(&root().cpu, from?, to?, [bytes, 1, 1])?)
}

/// Reads a value, of which any bytes are valid, from memory of any kind.
pub fn load<T: Default>(address: usize) -> error::Result<T> {
    let mut value = T::default();
    copy_now(address, &raw mut value as usize, size_of::<T>()).map(|()| value)
}

pub fn store<T>(address: usize, value: &T) -> error::Result<()> {
    copy_now(std::ptr::from_ref(value) as usize, address, size_of::<T>())
}

pub fn append_copy(list: &List, from: End, to: End, extent: Extent, order: Order) -> Result {
    require!(
        !from.side.overlaps(to.side, extent),
        OverlappingRegions,
        "the source and the destination overlap"
    );
    list.run(copy_command(&list.device.core, from, to, extent)?, order)
}

fn copy_box(list: &List, from: Option<Place>, to: Option<Place>, extent: Extent, order: Order) -> Result {
    if extent.contains(&0) {
        return list.append(Action::Nothing, order);
    }
    let ends = (end_at(from, extent, "source")?, end_at(to, extent, "destination")?);
    // Programs copy a range onto itself, and no byte changes.
    if from == to {
        list.append(Action::Nothing, order)
    } else {
        append_copy(list, ends.0, ends.1, extent, order)
    }
}

pub fn copy(list: Handle, to: In<u8>, from: In<u8>, size: usize, order: Order) -> Result {
    let (list, to, from) = (LISTS.get(list)?, required(to, "dstptr")?, required(from, "srcptr")?);
    copy_box(&list, Some(Place::linear(from)), Some(Place::linear(to)), [size, 1, 1], order)
}

pub fn copy_from_context(
    list: Handle,
    to: In<u8>,
    context: Handle,
    from: In<u8>,
    size: usize,
    order: Order,
) -> Result {
    CONTEXTS.get(context)?;
    copy(list, to, from, size, order)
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
    order: Order,
) -> Result {
    let (list, to, from) = (LISTS.get(list)?, required(to, "dstptr")?, required(from, "srcptr")?);
    let (to_region, from_region) = (to_region.read("dstRegion")?, from_region.read("srcRegion")?);
    let ([bytes, rows, slices], other) = (from_region.size, to_region.size);
    let size = [bytes, rows, slices.max(1)];
    let is_alike = size == [other[0], other[1], other[2].max(1)];
    require!(is_alike, InvalidArgument, "the source region is {size:?}, but the destination's is {other:?}");
    require!(
        rows <= 1 || to_pitch >= bytes,
        InvalidArgument,
        "dstPitch is {to_pitch}, but a row has {bytes} bytes"
    );
    let place = |start: usize, region: Region, pitch: u32, slice_pitch: u32| {
        let slice_pitch = if region.size[2] == 0 { 0 } else { slice_pitch as usize };
        Place { start, row_pitch: pitch as usize, slice_pitch }.at(region.origin.map(|it| it as usize))
    };
    let (from, to) = (
        place(from, from_region, from_pitch, from_slice_pitch),
        place(to, to_region, to_pitch, to_slice_pitch),
    );
    copy_box(&list, from, to, size.map(|it| it as usize), order)
}

pub fn fill(list: Handle, to: In<u8>, pattern: In<u8>, length: usize, size: usize, order: Order) -> Result {
    let (list, to) = (LISTS.get(list)?, required(to, "ptr")?);
    require!(
        length.is_power_of_two() && length <= MAX_PATTERN_BYTES,
        InvalidSize,
        "pattern_size is {length}, and must be a power of two up to {MAX_PATTERN_BYTES}"
    );
    let pattern = pattern.slice(length, "pattern")?;
    require!(
        size.is_multiple_of(length),
        InvalidSize,
        "size is {size}, which is no multiple of pattern_size {length}"
    );
    if size == 0 {
        return list.append(Action::Nothing, order);
    }
    let end = end_at(Some(Place::linear(to)), [size, 1, 1], "destination")?;
    let filler = if allocation_at(to).is_some_and(|it| !it.device.properties().is_host()) {
        &list.device.core
    } else {
        &root().cpu
    };
    list.run(
        Command::fill(end.owner.as_ref().unwrap_or(filler), end.side, [size, 1, 1], pattern.into())?,
        order,
    )
}

pub fn prefetch(list: Handle, pointer: In<u8>, size: usize) -> Result {
    let (list, start) = (LISTS.get(list)?, required(pointer, "ptr")?);
    let end =
        start.checked_add(size).ok_or_else(|| refusal!(InvalidSize, "size is {size}, which overflows"))?;
    let command = Command::prefetch(&list.device.core, allocation_at(start).as_deref(), start..end, false);
    list.push(Entry::of(Action::Run(Arc::new(command))))
}

/// Advice is checked, and not used.
pub fn advise(list: Handle, device: Handle, pointer: In<u8>, _size: usize, advice: u32) -> Result {
    LISTS.get(list)?;
    device::named(device)?;
    required(pointer, "ptr")?;
    check_enumeration(advice, 9, "advice")
}
