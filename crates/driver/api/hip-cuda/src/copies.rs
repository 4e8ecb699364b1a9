//! Copies. Each call describes one as data, which is then submitted, captured, or made a node of a graph.

#![allow(unsafe_op_in_unsafe_fn, reason = "each function hands its caller's promise on")]

use keel_core::error::{Cause, Result};
use keel_core::{bail, require};
use keel_ffi::{Address, In};
use keel_objects::context::wait_for;
use keel_objects::graph::topology::NodeKind;
use keel_objects::pitched::{Base, Copy, Direction, Pitched, Region};

use crate::arrays::ARRAYS;
use crate::caller::Caller;
use crate::device::Device;
use crate::modules::symbol_range;
use crate::structs::{CopyParameters, PeerCopyParameters, PitchedPointer, Position};

const DIRECTIONS: [Direction; 5] = [
    Direction::HostToHost,
    Direction::HostToDevice,
    Direction::DeviceToHost,
    Direction::DeviceToDevice,
    Direction::Inferred,
];

pub const HOST_TO_DEVICE: i32 = 1;
pub const DEVICE_TO_HOST: i32 = 2;
pub const DEVICE_TO_DEVICE: i32 = 3;
pub const INFERRED: i32 = 4;

/// When the call returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Until {
    /// The copy is in this stream. With pageable memory, the call still waits for it.
    Enqueued(usize),
    /// The copy has ended in this stream.
    Done(usize),
}

fn direction(kind: i32) -> Result<Direction> {
    match usize::try_from(kind).ok().and_then(|index| DIRECTIONS.get(index)) {
        Some(&direction) => Ok(direction),
        None => bail!(Cause::CopyDirection, "kind {kind} is not a copy's"),
    }
}

pub(crate) unsafe fn submit(caller: Caller, copy: Copy, until: Until) -> Result {
    let (Until::Enqueued(handle) | Until::Done(handle)) = until;
    let (stream, device) = caller.stream_and_device(handle)?;
    let prepared = copy.prepare(stream.device())?;
    let is_synchronous = until == Until::Done(handle);
    if is_synchronous {
        stream.check_not_captured()?;
        // A copy with another device's memory is in that device's legacy stream too.
        for peer in prepared.contexts.into_iter().flatten().filter(|&context| context != stream.context.id())
        {
            Device::with_context(peer).map_or(Ok(()), |peer| peer.primary.legacy_stream.synchronise())?;
        }
    }
    match stream.run(prepared.command, || NodeKind::Copy(copy))? {
        Some(submission) if is_synchronous || prepared.touches_pageable => {
            caller.after_wait(device, wait_for(&[submission]))
        }
        _ => Ok(()),
    }
}

pub(crate) fn linear(to: Address, from: Address, size: usize, kind: i32) -> Result<Copy> {
    Ok(Copy::linear(from.get(), to.get(), size, direction(kind)?))
}

pub unsafe fn copy(caller: Caller, to: Address, from: Address, size: usize, kind: i32) -> Result {
    copy_in_stream(caller, to, from, size, kind, 0)
}

pub unsafe fn copy_in_stream(
    caller: Caller,
    to: Address,
    from: Address,
    size: usize,
    kind: i32,
    stream: usize,
) -> Result {
    submit(caller, linear(to, from, size, kind)?, Until::Done(stream))
}

pub unsafe fn copy_async(
    caller: Caller,
    to: Address,
    from: Address,
    size: usize,
    kind: i32,
    stream: usize,
) -> Result {
    submit(caller, linear(to, from, size, kind)?, Until::Enqueued(stream))
}

pub unsafe fn directed<const KIND: i32>(caller: Caller, to: Address, from: Address, size: usize) -> Result {
    copy(caller, to, from, size, KIND)
}

pub unsafe fn directed_async<const KIND: i32>(
    caller: Caller,
    to: Address,
    from: Address,
    size: usize,
    stream: usize,
) -> Result {
    copy_async(caller, to, from, size, KIND, stream)
}

/// It comes after all earlier work of both devices and of the current one, and before all their later work.
pub unsafe fn peer(
    caller: Caller,
    to: Address,
    to_device: i32,
    from: Address,
    from_device: i32,
    size: usize,
) -> Result {
    wait_for_peers(caller, to_device, from_device)?;
    copy(caller, to, from, size, DEVICE_TO_DEVICE)
}

fn wait_for_peers(caller: Caller, to: i32, from: i32) -> Result {
    for ordinal in [to, from, caller.current_ordinal()] {
        caller.usable(caller.numbered(ordinal)?)?.primary.synchronise()?;
    }
    Ok(())
}

pub unsafe fn peer_async(
    caller: Caller,
    to: Address,
    to_device: i32,
    from: Address,
    from_device: i32,
    size: usize,
    stream: usize,
) -> Result {
    caller.numbered(to_device)?;
    caller.numbered(from_device)?;
    copy_async(caller, to, from, size, DEVICE_TO_DEVICE, stream)
}

fn rows(address: Address, pitch: usize, [width, height]: [usize; 2]) -> Region {
    Pitched::rows(address.get(), pitch, width, height).into()
}

fn in_array(array: usize, byte: usize, row: usize) -> Result<Region> {
    Ok(Region { base: Base::Array(ARRAYS.get(array)?), origin: [byte, row, 0] })
}

fn planar(to: Region, from: Region, [width, height]: [usize; 2], kind: i32) -> Result<Copy> {
    Ok(Copy { from, to, extent: [width, height, 1], direction: direction(kind)? })
}

pub unsafe fn copy_2d(
    caller: Caller,
    to: Address,
    to_pitch: usize,
    from: Address,
    from_pitch: usize,
    width: usize,
    height: usize,
    kind: i32,
) -> Result {
    let size = [width, height];
    submit(
        caller,
        planar(rows(to, to_pitch, size), rows(from, from_pitch, size), size, kind)?,
        Until::Done(0),
    )
}

pub unsafe fn copy_2d_async(
    caller: Caller,
    to: Address,
    to_pitch: usize,
    from: Address,
    from_pitch: usize,
    width: usize,
    height: usize,
    kind: i32,
    stream: usize,
) -> Result {
    let size = [width, height];
    submit(
        caller,
        planar(rows(to, to_pitch, size), rows(from, from_pitch, size), size, kind)?,
        Until::Enqueued(stream),
    )
}

pub unsafe fn rows_to_array(
    caller: Caller,
    to: usize,
    byte: usize,
    row: usize,
    from: Address,
    pitch: usize,
    width: usize,
    height: usize,
    kind: i32,
) -> Result {
    let size = [width, height];
    submit(caller, planar(in_array(to, byte, row)?, rows(from, pitch, size), size, kind)?, Until::Done(0))
}

pub unsafe fn rows_to_array_async(
    caller: Caller,
    to: usize,
    byte: usize,
    row: usize,
    from: Address,
    pitch: usize,
    width: usize,
    height: usize,
    kind: i32,
    stream: usize,
) -> Result {
    let size = [width, height];
    submit(
        caller,
        planar(in_array(to, byte, row)?, rows(from, pitch, size), size, kind)?,
        Until::Enqueued(stream),
    )
}

pub unsafe fn rows_from_array(
    caller: Caller,
    to: Address,
    pitch: usize,
    from: usize,
    byte: usize,
    row: usize,
    width: usize,
    height: usize,
    kind: i32,
) -> Result {
    let size = [width, height];
    submit(caller, planar(rows(to, pitch, size), in_array(from, byte, row)?, size, kind)?, Until::Done(0))
}

pub unsafe fn rows_from_array_async(
    caller: Caller,
    to: Address,
    pitch: usize,
    from: usize,
    byte: usize,
    row: usize,
    width: usize,
    height: usize,
    kind: i32,
    stream: usize,
) -> Result {
    let size = [width, height];
    submit(
        caller,
        planar(rows(to, pitch, size), in_array(from, byte, row)?, size, kind)?,
        Until::Enqueued(stream),
    )
}

pub unsafe fn rows_between_arrays(
    caller: Caller,
    to: usize,
    to_byte: usize,
    to_row: usize,
    from: usize,
    from_byte: usize,
    from_row: usize,
    width: usize,
    height: usize,
    kind: i32,
) -> Result {
    let copy =
        planar(in_array(to, to_byte, to_row)?, in_array(from, from_byte, from_row)?, [width, height], kind)?;
    submit(caller, copy, Until::Done(0))
}

/// For the calls whose bytes run on from one row of an array to the next.
fn address_in_array(array: usize, byte: usize, row: usize) -> Result<usize> {
    let array = ARRAYS.get(array)?;
    let is_inside = byte <= array.row_pitch() && row < array.size()[1];
    require!(is_inside, Cause::Value, "byte {byte} of row {row} is not inside the array");
    Ok(array.address + row * array.row_pitch() + byte)
}

pub unsafe fn to_array(
    caller: Caller,
    to: usize,
    byte: usize,
    row: usize,
    from: Address,
    size: usize,
    kind: i32,
) -> Result {
    submit(
        caller,
        Copy::linear(from.get(), address_in_array(to, byte, row)?, size, direction(kind)?),
        Until::Done(0),
    )
}

pub unsafe fn from_array(
    caller: Caller,
    to: Address,
    from: usize,
    byte: usize,
    row: usize,
    size: usize,
    kind: i32,
) -> Result {
    submit(
        caller,
        Copy::linear(address_in_array(from, byte, row)?, to.get(), size, direction(kind)?),
        Until::Done(0),
    )
}

/// The bytes in a unit of x.
fn unit_of(base: &Base) -> Option<usize> {
    if let Base::Array(array) = base { Some(array.format.bytes()) } else { None }
}

impl From<PitchedPointer> for Pitched {
    fn from(pointer: PitchedPointer) -> Self {
        Self::rows(pointer.ptr, pointer.pitch, pointer.xsize, pointer.ysize)
    }
}

impl CopyParameters {
    pub(crate) fn read(self) -> Result<Copy> {
        let region = |array: usize, position: Position, pointer: PitchedPointer| -> Result<Region> {
            let base =
                if array == 0 { Base::Linear(pointer.into()) } else { Base::Array(ARRAYS.get(array)?) };
            Ok(Region {
                origin: [position.x.saturating_mul(unit_of(&base).unwrap_or(1)), position.y, position.z],
                base,
            })
        };
        let from = region(self.srcArray, self.srcPos, self.srcPtr)?;
        let to = region(self.dstArray, self.dstPos, self.dstPtr)?;
        let bytes = self.extent.width.saturating_mul(unit_of(&from.base).or(unit_of(&to.base)).unwrap_or(1));
        Ok(Copy {
            from,
            to,
            extent: [bytes, self.extent.height, self.extent.depth],
            direction: direction(self.kind)?,
        })
    }

    pub(crate) fn describing(copy: &Copy) -> Self {
        let position = |Region { base, origin: [byte, y, z] }: &Region| Position {
            x: byte / unit_of(base).unwrap_or(1),
            y: *y,
            z: *z,
        };
        let array = |region: &Region| if let Base::Array(array) = &region.base { array.id } else { 0 };
        let pointer = |region: &Region| match region.base {
            Base::Linear(it) => {
                PitchedPointer { ptr: it.address, pitch: it.pitch, xsize: it.width, ysize: it.rows }
            }
            Base::Array(_) => PitchedPointer::default(),
        };
        let Copy { from, to, extent: [bytes, height, depth], direction } = copy;
        Self {
            srcArray: array(from),
            srcPos: position(from),
            srcPtr: pointer(from),
            dstArray: array(to),
            dstPos: position(to),
            dstPtr: pointer(to),
            extent: [bytes / unit_of(&from.base).or(unit_of(&to.base)).unwrap_or(1), *height, *depth].into(),
            kind: DIRECTIONS.iter().position(|it| it == direction).unwrap_or(0) as i32,
        }
    }
}

pub unsafe fn copy_3d(caller: Caller, copy: In<CopyParameters>) -> Result {
    submit(caller, copy.read("the copy")?.read()?, Until::Done(0))
}

pub unsafe fn copy_3d_async(caller: Caller, copy: In<CopyParameters>, stream: usize) -> Result {
    submit(caller, copy.read("the copy")?.read()?, Until::Enqueued(stream))
}

fn between_peers(caller: Caller, copy: PeerCopyParameters) -> Result<Copy> {
    let PeerCopyParameters { srcArray, srcPos, srcPtr, dstArray, dstPos, dstPtr, extent, .. } = copy;
    caller.numbered(copy.dstDevice)?;
    caller.numbered(copy.srcDevice)?;
    CopyParameters { srcArray, srcPos, srcPtr, dstArray, dstPos, dstPtr, extent, kind: DEVICE_TO_DEVICE }
        .read()
}

pub unsafe fn peer_3d(caller: Caller, copy: In<PeerCopyParameters>) -> Result {
    let copy = copy.read("the copy")?;
    wait_for_peers(caller, copy.dstDevice, copy.srcDevice)?;
    submit(caller, between_peers(caller, copy)?, Until::Done(0))
}

pub unsafe fn peer_3d_async(caller: Caller, copy: In<PeerCopyParameters>, stream: usize) -> Result {
    submit(caller, between_peers(caller, copy.read("the copy")?)?, Until::Enqueued(stream))
}

fn address_in_symbol(caller: Caller, symbol: Address, offset: usize, size: usize) -> Result<usize> {
    let variable = symbol_range(caller, symbol)?;
    let whole = variable.len();
    require!(
        offset <= whole && size <= whole - offset,
        Cause::Value,
        "the copy of {size} bytes at offset {offset} ends past the variable, which has {whole}"
    );
    Ok(variable.start + offset)
}

pub(crate) fn into_symbol(
    caller: Caller,
    symbol: Address,
    from: Address,
    size: usize,
    offset: usize,
    kind: i32,
) -> Result<Copy> {
    Ok(Copy::linear(from.get(), address_in_symbol(caller, symbol, offset, size)?, size, direction(kind)?))
}

pub(crate) fn out_of_symbol(
    caller: Caller,
    to: Address,
    symbol: Address,
    size: usize,
    offset: usize,
    kind: i32,
) -> Result<Copy> {
    Ok(Copy::linear(address_in_symbol(caller, symbol, offset, size)?, to.get(), size, direction(kind)?))
}

pub unsafe fn to_symbol(
    caller: Caller,
    symbol: Address,
    from: Address,
    size: usize,
    offset: usize,
    kind: i32,
) -> Result {
    submit(caller, into_symbol(caller, symbol, from, size, offset, kind)?, Until::Done(0))
}

pub unsafe fn to_symbol_async(
    caller: Caller,
    symbol: Address,
    from: Address,
    size: usize,
    offset: usize,
    kind: i32,
    stream: usize,
) -> Result {
    submit(caller, into_symbol(caller, symbol, from, size, offset, kind)?, Until::Enqueued(stream))
}

pub unsafe fn from_symbol(
    caller: Caller,
    to: Address,
    symbol: Address,
    size: usize,
    offset: usize,
    kind: i32,
) -> Result {
    submit(caller, out_of_symbol(caller, to, symbol, size, offset, kind)?, Until::Done(0))
}

pub unsafe fn from_symbol_async(
    caller: Caller,
    to: Address,
    symbol: Address,
    size: usize,
    offset: usize,
    kind: i32,
    stream: usize,
) -> Result {
    submit(caller, out_of_symbol(caller, to, symbol, size, offset, kind)?, Until::Enqueued(stream))
}
