//! Copies and fills. Pointers say where memory lies, so the kind of a copy need only be one.

use std::sync::Arc;

use keel_core::command::{Command, Side};
use keel_core::device::operation::{Extent, Place};
use keel_ffi::In;

use crate::devices::wait_for;
use crate::memory::allocation_at;
use crate::refusal::{Result, refusal, require};
use crate::streams::Stream;

/// `hipPitchedPtr`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Pitched {
    start: usize,
    pitch: usize,
    width: usize,
    rows: usize,
}

/// `hipExtent`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Size(Extent);

/// `hipArray`
#[repr(C)]
#[derive(Clone, Copy)]
struct Array {
    start: usize,
    channel_bits: [u32; 4],
    kind: u32,
    extent: Extent,
}

#[repr(C)]
#[derive(Clone, Copy)]
struct End {
    array: In<Array>,
    position: [usize; 3],
    pitched: Pitched,
}

/// `hipMemcpy3DParms`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Copy3d {
    from: End,
    to: End,
    extent: Extent,
    kind: u32,
}

impl End {
    /// With the bytes in a unit of x, if it is an array.
    fn rows(self) -> (Pitched, Option<usize>) {
        let Ok(Array { start, channel_bits, extent: [width, rows, _], .. }) = self.array.read("") else {
            return (self.pitched, None);
        };
        let texel = channel_bits.iter().sum::<u32>() as usize / 8;
        (Pitched { start, pitch: width * texel, width, rows }, Some(texel))
    }

    fn side(self, extent: Extent, name: &str) -> Result<(Side<'static>, bool)> {
        let ((pitched, texel), [x, y, z]) = (self.rows(), self.position);
        side(pitched, [x.saturating_mul(texel.unwrap_or(1)), y, z], extent, name)
    }
}

/// With whether it is ordinary memory, which may be gone once the call has returned.
fn side(pitched: Pitched, origin: [usize; 3], extent: Extent, name: &str) -> Result<(Side<'static>, bool)> {
    let (Pitched { start, pitch, rows, .. }, [bytes, height, depth]) = (pitched, extent);
    require!(start != 0, InvalidValue, "the {name} is NULL");
    require!(
        bytes.saturating_add(origin[0]) <= pitch,
        InvalidPitchValue,
        "the {name}'s pitch is {pitch}, but a row ends at byte {}",
        bytes.saturating_add(origin[0])
    );
    require!(
        depth == 1 || height.saturating_add(origin[1]) <= rows,
        InvalidValue,
        "the {name}'s slices have only {rows} rows"
    );
    let place = Place { start, row_pitch: pitch, slice_pitch: pitch.saturating_mul(rows) }.at(origin);
    let end = place.and_then(|place| place.end(extent)).filter(|&end| end <= isize::MAX as usize);
    let (place, end) =
        place.zip(end).ok_or_else(|| refusal!(InvalidValue, "the {name}'s {extent:?} bytes overflow"))?;
    let allocation = allocation_at(start);
    if let Some(allocation) = &allocation {
        let (reach, size) = (end - allocation.address, allocation.size);
        require!(
            reach <= size,
            InvalidValue,
            "the {name} ends at byte {reach} of an allocation that has {size}"
        );
    }
    // SAFETY: the application lends its memory until the command has finished.
    Ok((unsafe { Side::at(place) }, allocation.is_none()))
}

fn run(stream: &Stream, command: Command, waits: bool) -> Result {
    wait_for(stream.run(&[Arc::new(command)])?.filter(|_| waits).as_slice())
}

pub fn copy(copy: In<Copy3d>, stream: usize) -> Result {
    const DEVICE_TO_HOST: u32 = 2;
    const DEVICE_TO_DEVICE: u32 = 3;
    const HOST_TO_DEVICE: u32 = 1;
    let (Copy3d { from, to, extent: [width, rows, slices], kind }, stream) =
        (copy.read("the copy")?, Stream::named(stream)?);
    require!(kind <= 4, InvalidMemcpyDirection, "kind {kind} is not a copy's");
    let extent = [width.saturating_mul(from.rows().1.or(to.rows().1).unwrap_or(1)), rows, slices];
    if extent.contains(&0) {
        return Ok(());
    }
    let ((from, is_from_ordinary), (to, is_to_ordinary)) =
        (from.side(extent, "source")?, to.side(extent, "destination")?);
    for (is_ordinary, kinds, name) in
        [(is_from_ordinary, DEVICE_TO_HOST, "source"), (is_to_ordinary, HOST_TO_DEVICE, "destination")]
    {
        let is_stale = is_ordinary && [kinds, DEVICE_TO_DEVICE].contains(&kind);
        require!(!is_stale, InvalidValue, "the {name} should be on the device, but is in no allocation");
    }
    run(&stream, Command::copy(&stream.device.core, from, to, extent)?, is_from_ordinary || is_to_ordinary)
}

pub fn fill(to: Pitched, Size(extent): Size, value: u32, value_bytes: u32, stream: usize) -> Result {
    let stream = Stream::named(stream)?;
    require!(
        matches!(value_bytes, 1 | 2 | 4),
        InvalidValue,
        "an element has {value_bytes} bytes, and must have 1, 2 or 4"
    );
    if extent.contains(&0) {
        return Ok(());
    }
    let (side, is_ordinary) = side(to, [0; 3], extent, "destination")?;
    require!(!is_ordinary, InvalidValue, "the destination {:#x} is in no allocation", to.start);
    let pattern = value.to_le_bytes()[..value_bytes as usize].into();
    run(&stream, Command::fill(&stream.device.core, side, extent, pattern)?, false)
}
