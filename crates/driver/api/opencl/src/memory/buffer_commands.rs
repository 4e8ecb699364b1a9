//! Reading, writing, copying and filling buffers.

use std::sync::Arc;

use keel_core::command::{Command, Side};
use keel_core::device::Device;
use keel_core::device::operation::{Extent, MAX_PATTERN_BYTES, PitchedAddress};
use keel_core::error::Result;
use keel_core::{error, require};
use keel_objects::placement;
use keel_objects::transfer::{self, Span};
use opencl_sys::*;

use crate::common::handle::{Handle, Object};
use crate::common::pointers::In;
use crate::memory::buffer::check_bounds;
use crate::memory::mem_object::{Mem, buffer_for};
use crate::queues::enqueue::{Enqueued, PendingCommand};
use crate::queues::queue::Queue;

pub type Triple = In<[usize; 3]>;

/// The direction of a transfer, as the host sees it.
pub const READ: bool = true;
pub const WRITE: bool = false;

/// Makes a copy between a box of an object and the application's memory. `host` is relative to `pointer`.
pub fn host_copy(
    queue: &Queue,
    reads: bool,
    (memory, name, place): (&Mem, &str, PitchedAddress),
    (pointer, host): (usize, PitchedAddress),
    extent: Extent,
) -> Result<Command> {
    require!(pointer != 0, CL_INVALID_VALUE, "ptr is NULL");
    let host = host.at([pointer, 0, 0]).filter(|host| host.end(extent).is_some());
    let host =
        host.ok_or_else(|| error!(CL_INVALID_VALUE, "the box of {extent:?} at ptr {pointer:#x} overflows"))?;
    memory.check_host_access(name, reads, !reads)?;
    // SAFETY: the application keeps the box at `ptr` valid until the command has finished.
    let host = unsafe { Span::unchecked(host) };
    let object = Span::from(Side::within(&memory.core, place));
    if reads {
        transfer::copy(placement::reader(queue.target(), &memory.core, &host), &object, &host, extent)
    } else {
        transfer::copy(queue.target(), &host, &object, extent)
    }
}

/// A copy on the device, whose sides must not overlap.
pub fn device_copy<'a>(
    device: &Arc<dyn Device>,
    from: impl Into<Span<'a>>,
    to: impl Into<Span<'a>>,
    extent: Extent,
) -> Result<Command> {
    let from: Span = from.into();
    let to: Span = to.into();
    require!(
        !from.overlaps(&to, extent),
        CL_MEM_COPY_OVERLAP,
        "the source and the destination of {extent:?} bytes overlap"
    );
    transfer::copy(device, &from, &to, extent)
}

pub fn transfer<const READS: bool>(
    queue: Handle<Queue>,
    buffer: Handle<Mem>,
    blocking: cl_bool,
    offset: usize,
    size: usize,
    pointer: usize,
) -> Enqueued {
    let queue = queue.get()?;
    let buffer = buffer_for(&queue, buffer, "buffer")?;
    check_bounds(&buffer, "buffer", "offset", offset, size)?;
    let object = (&*buffer, "buffer", PitchedAddress::linear(offset));
    let command = host_copy(&queue, READS, object, (pointer, PitchedAddress::linear(0)), [size, 1, 1])?;
    let kind = if READS { CL_COMMAND_READ_BUFFER } else { CL_COMMAND_WRITE_BUFFER };
    Ok(PendingCommand::run(queue, kind, command).blocking(blocking))
}

pub fn read_region(region: Triple) -> Result<Extent> {
    let region = region.read("region")?;
    require!(!region.contains(&0), CL_INVALID_VALUE, "region is {region:?}, and must have no 0");
    Ok(region)
}

/// Returns the place of a box at offset zero. A pitch of zero means packed. `side` is the prefix of the arguments'
/// names.
pub fn pitched(
    side: &str,
    row_pitch: usize,
    slice_pitch: usize,
    [bytes, rows, _]: Extent,
) -> Result<PitchedAddress> {
    let row_pitch = if row_pitch == 0 { bytes } else { row_pitch };
    require!(
        row_pitch >= bytes,
        CL_INVALID_VALUE,
        "{side}row_pitch is {row_pitch}, but a row has {bytes} bytes"
    );
    let least = row_pitch.checked_mul(rows);
    let least = least
        .ok_or_else(|| error!(CL_INVALID_VALUE, "{rows} rows of {side}row_pitch {row_pitch} overflow"))?;
    let slice_pitch = if slice_pitch == 0 { least } else { slice_pitch };
    require!(
        slice_pitch >= least,
        CL_INVALID_VALUE,
        "{side}slice_pitch is {slice_pitch}, but a slice has {least} bytes"
    );
    Ok(PitchedAddress { start: 0, row_pitch, slice_pitch })
}

/// The place of a rectangle, which must end within `limit` bytes.
fn rectangle(
    side: &str,
    origin: Triple,
    pitches: [usize; 2],
    extent: Extent,
    limit: usize,
) -> Result<PitchedAddress> {
    let origin = origin.get().ok_or_else(|| error!(CL_INVALID_VALUE, "{side}origin is NULL"))?;
    let whole @ PitchedAddress { row_pitch, slice_pitch, .. } =
        pitched(side, pitches[0], pitches[1], extent)?;
    require!(
        slice_pitch.is_multiple_of(row_pitch),
        CL_INVALID_VALUE,
        "{side}slice_pitch is {slice_pitch}, and must be a multiple of the row pitch, {row_pitch}"
    );
    whole.at(origin).filter(|place| place.end(extent).is_some_and(|end| end <= limit)).ok_or_else(|| {
        let pitches = [row_pitch, slice_pitch];
        error!(CL_INVALID_VALUE, "region {extent:?} at {side}origin {origin:?} with pitches {pitches:?} does not fit in {limit} bytes")
    })
}

pub fn transfer_rect<const READS: bool>(
    queue: Handle<Queue>,
    buffer: Handle<Mem>,
    blocking: cl_bool,
    buffer_origin: Triple,
    host_origin: Triple,
    region: Triple,
    buffer_row_pitch: usize,
    buffer_slice_pitch: usize,
    host_row_pitch: usize,
    host_slice_pitch: usize,
    pointer: usize,
) -> Enqueued {
    let queue = queue.get()?;
    let buffer = buffer_for(&queue, buffer, "buffer")?;
    let extent = read_region(region)?;
    let place = rectangle(
        "buffer_",
        buffer_origin,
        [buffer_row_pitch, buffer_slice_pitch],
        extent,
        buffer.core.size(),
    )?;
    let host =
        rectangle("host_", host_origin, [host_row_pitch, host_slice_pitch], extent, isize::MAX as usize)?;
    let command = host_copy(&queue, READS, (&buffer, "buffer", place), (pointer, host), extent)?;
    let kind = if READS { CL_COMMAND_READ_BUFFER_RECT } else { CL_COMMAND_WRITE_BUFFER_RECT };
    Ok(PendingCommand::run(queue, kind, command).blocking(blocking))
}

pub fn copy(
    queue: Handle<Queue>,
    source: Handle<Mem>,
    target: Handle<Mem>,
    source_offset: usize,
    target_offset: usize,
    size: usize,
) -> Enqueued {
    let queue = queue.get()?;
    let source = buffer_for(&queue, source, "src_buffer")?;
    let target = buffer_for(&queue, target, "dst_buffer")?;
    check_bounds(&source, "src_buffer", "src_offset", source_offset, size)?;
    check_bounds(&target, "dst_buffer", "dst_offset", target_offset, size)?;
    let from = Side::within(&source.core, PitchedAddress::linear(source_offset));
    let command = device_copy(
        queue.target(),
        from,
        Side::within(&target.core, PitchedAddress::linear(target_offset)),
        [size, 1, 1],
    )?;
    Ok(PendingCommand::run(queue, CL_COMMAND_COPY_BUFFER, command))
}

pub fn copy_rect(
    queue: Handle<Queue>,
    source: Handle<Mem>,
    target: Handle<Mem>,
    source_origin: Triple,
    target_origin: Triple,
    region: Triple,
    source_row_pitch: usize,
    source_slice_pitch: usize,
    target_row_pitch: usize,
    target_slice_pitch: usize,
) -> Enqueued {
    let queue = queue.get()?;
    let source = buffer_for(&queue, source, "src_buffer")?;
    let target = buffer_for(&queue, target, "dst_buffer")?;
    let extent = read_region(region)?;
    let from =
        rectangle("src_", source_origin, [source_row_pitch, source_slice_pitch], extent, source.core.size())?;
    let to =
        rectangle("dst_", target_origin, [target_row_pitch, target_slice_pitch], extent, target.core.size())?;
    let pitches = [from, to].map(|place| [place.row_pitch, place.slice_pitch]);
    require!(
        !source.is(&target) || pitches[0] == pitches[1],
        CL_INVALID_VALUE,
        "src_buffer is dst_buffer, but their pitches differ: {pitches:?}"
    );
    let command = device_copy(
        queue.target(),
        Side::within(&source.core, from),
        Side::within(&target.core, to),
        extent,
    )?;
    Ok(PendingCommand::run(queue, CL_COMMAND_COPY_BUFFER_RECT, command))
}

/// Checks and copies the pattern for a fill of `size` bytes at `start`. `name` is the name of that argument.
pub fn read_pattern(
    pattern: In<u8>,
    length: usize,
    name: &str,
    start: usize,
    size: usize,
) -> Result<Box<[u8]>> {
    require!(
        length.is_power_of_two() && length <= MAX_PATTERN_BYTES,
        CL_INVALID_VALUE,
        "pattern_size is {length}, and must be a power of two up to {MAX_PATTERN_BYTES}"
    );
    for (name, value) in [(name, start), ("size", size)] {
        require!(
            value.is_multiple_of(length),
            CL_INVALID_VALUE,
            "{name} {value} is no multiple of pattern_size {length}"
        );
    }
    // SAFETY: `pattern` is null or points to `pattern_size` bytes.
    let bytes = unsafe { pattern.bytes(length) };
    Ok(bytes.ok_or_else(|| error!(CL_INVALID_VALUE, "pattern is NULL"))?.into())
}

pub fn fill(
    queue: Handle<Queue>,
    buffer: Handle<Mem>,
    pattern: In<u8>,
    pattern_size: usize,
    offset: usize,
    size: usize,
) -> Enqueued {
    let queue = queue.get()?;
    let buffer = buffer_for(&queue, buffer, "buffer")?;
    check_bounds(&buffer, "buffer", "offset", offset, size)?;
    let pattern = read_pattern(pattern, pattern_size, "offset", offset, size)?;
    let command = Command::fill(
        queue.target(),
        Side::within(&buffer.core, PitchedAddress::linear(offset)),
        [size, 1, 1],
        pattern,
    )?;
    Ok(PendingCommand::run(queue, CL_COMMAND_FILL_BUFFER, command))
}
