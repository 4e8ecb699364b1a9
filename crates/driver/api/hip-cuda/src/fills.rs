//! Fills of rows, planes and volumes.

#![allow(unsafe_op_in_unsafe_fn, reason = "each function hands its caller's promise on")]

use keel_core::error::Result;
use keel_ffi::Address;
use keel_objects::context::wait_for;
use keel_objects::graph::topology::NodeKind;
use keel_objects::pitched::{Fill, Pitched};

use crate::caller::Caller;
use crate::structs::{Extent, FillNodeParameters, PitchedPointer};

/// Without a stream, the fill goes into the default one, and the call waits for it.
unsafe fn submit(caller: Caller, fill: Fill, stream: Option<usize>) -> Result {
    let waits = stream.is_none();
    let (stream, device) = caller.stream_and_device(stream.unwrap_or(0))?;
    match stream.run(fill.command(stream.device())?, || NodeKind::Fill(fill))? {
        Some(submission) if waits => caller.after_wait(device, wait_for(&[submission])),
        _ => Ok(()),
    }
}

/// A value whose size is that of an element.
pub trait Element: Copy {
    fn bits(self) -> u32;
}

impl Element for u8 {
    fn bits(self) -> u32 {
        self.into()
    }
}

impl Element for u16 {
    fn bits(self) -> u32 {
        self.into()
    }
}

impl Element for u32 {
    fn bits(self) -> u32 {
        self
    }
}

impl Element for i32 {
    fn bits(self) -> u32 {
        self as u32
    }
}

fn row<E: Element>(to: Address, value: E, count: usize) -> Fill {
    let bytes = count.saturating_mul(size_of::<E>());
    Fill {
        to: Pitched::row(to.get(), bytes),
        extent: [bytes, 1, 1],
        value: value.bits(),
        element_bytes: size_of::<E>() as u32,
    }
}

fn volume(to: Pitched, byte: i32, extent: [usize; 3]) -> Fill {
    Fill { to, extent, value: (byte as u8).into(), element_bytes: 1 }
}

pub unsafe fn elements<E: Element>(caller: Caller, to: Address, value: E, count: usize) -> Result {
    submit(caller, row(to, value, count), None)
}

pub unsafe fn elements_async<E: Element>(
    caller: Caller,
    to: Address,
    value: E,
    count: usize,
    stream: usize,
) -> Result {
    submit(caller, row(to, value, count), Some(stream))
}

fn rows<E: Element>(to: Address, pitch: usize, value: E, width: usize, height: usize) -> Fill {
    FillNodeParameters {
        dst: to.get(),
        pitch,
        value: value.bits(),
        elementSize: size_of::<E>() as u32,
        width,
        height,
    }
    .read()
}

pub unsafe fn elements_2d<E: Element>(
    caller: Caller,
    to: Address,
    pitch: usize,
    value: E,
    width: usize,
    height: usize,
) -> Result {
    submit(caller, rows(to, pitch, value, width, height), None)
}

pub unsafe fn elements_2d_async<E: Element>(
    caller: Caller,
    to: Address,
    pitch: usize,
    value: E,
    width: usize,
    height: usize,
    stream: usize,
) -> Result {
    submit(caller, rows(to, pitch, value, width, height), Some(stream))
}

pub unsafe fn bytes(caller: Caller, to: Address, byte: i32, size: usize) -> Result {
    elements(caller, to, byte as u8, size)
}

pub unsafe fn bytes_async(caller: Caller, to: Address, byte: i32, size: usize, stream: usize) -> Result {
    elements_async(caller, to, byte as u8, size, stream)
}

pub unsafe fn fill_2d(
    caller: Caller,
    to: Address,
    pitch: usize,
    byte: i32,
    width: usize,
    height: usize,
) -> Result {
    submit(caller, volume(Pitched::rows(to.get(), pitch, width, height), byte, [width, height, 1]), None)
}

pub unsafe fn fill_2d_async(
    caller: Caller,
    to: Address,
    pitch: usize,
    byte: i32,
    width: usize,
    height: usize,
    stream: usize,
) -> Result {
    submit(
        caller,
        volume(Pitched::rows(to.get(), pitch, width, height), byte, [width, height, 1]),
        Some(stream),
    )
}

pub unsafe fn fill_3d(caller: Caller, to: PitchedPointer, byte: i32, extent: Extent) -> Result {
    submit(caller, volume(to.into(), byte, extent.into()), None)
}

pub unsafe fn fill_3d_async(
    caller: Caller,
    to: PitchedPointer,
    byte: i32,
    extent: Extent,
    stream: usize,
) -> Result {
    submit(caller, volume(to.into(), byte, extent.into()), Some(stream))
}

impl FillNodeParameters {
    pub(crate) fn read(self) -> Fill {
        let bytes = self.width.saturating_mul(self.elementSize as usize);
        // One row has no pitch.
        let pitch = if self.height > 1 { self.pitch } else { self.pitch.max(bytes) };
        Fill {
            to: Pitched::rows(self.dst, pitch, bytes, self.height),
            extent: [bytes, self.height, 1],
            value: self.value,
            element_bytes: self.elementSize,
        }
    }

    /// `None` for a volume, which these parameters cannot describe.
    pub(crate) fn describing(fill: &Fill) -> Option<Self> {
        let [bytes, rows, slices] = fill.extent;
        (slices == 1 || rows == fill.to.rows).then(|| Self {
            dst: fill.to.address,
            pitch: fill.to.pitch,
            value: fill.value,
            elementSize: fill.element_bytes,
            width: bytes / fill.element_bytes as usize,
            height: rows * slices,
        })
    }
}
