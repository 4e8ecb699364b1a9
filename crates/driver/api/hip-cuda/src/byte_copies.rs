//! Copies as the driver API describes them. Each side says which kind of memory it is, and x always counts bytes.

#![allow(non_snake_case, reason = "the names are the API's")]
#![allow(unsafe_op_in_unsafe_fn, reason = "each function hands its caller's promise on")]

use keel_core::bail;
use keel_core::error::{Cause, Result};
use keel_ffi::{Address, In};
use keel_objects::graph::topology::{Node, NodeKind};
use keel_objects::pitched::{Base, Copy, Direction, Pitched, Region};

use crate::arrays::ARRAYS;
use crate::caller::Caller;
use crate::contexts;
use crate::copies::{Until, submit};
use crate::nodes::{Parameters, copy_node};

const HOST: i32 = 1;
const DEVICE: i32 = 2;
const ARRAY: i32 = 3;
const UNIFIED: i32 = 4;

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Copy3d {
    pub srcXInBytes: usize,
    pub srcY: usize,
    pub srcZ: usize,
    pub srcLOD: usize,
    pub srcMemoryType: i32,
    pub srcHost: usize,
    pub srcDevice: usize,
    pub srcArray: usize,
    /// It is reserved, except in a copy between peers.
    pub srcContext: usize,
    pub srcPitch: usize,
    pub srcHeight: usize,
    pub dstXInBytes: usize,
    pub dstY: usize,
    pub dstZ: usize,
    pub dstLOD: usize,
    pub dstMemoryType: i32,
    pub dstHost: usize,
    pub dstDevice: usize,
    pub dstArray: usize,
    /// It is reserved, except in a copy between peers.
    pub dstContext: usize,
    pub dstPitch: usize,
    pub dstHeight: usize,
    pub WidthInBytes: usize,
    pub Height: usize,
    pub Depth: usize,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct Copy2d {
    pub srcXInBytes: usize,
    pub srcY: usize,
    pub srcMemoryType: i32,
    pub srcHost: usize,
    pub srcDevice: usize,
    pub srcArray: usize,
    pub srcPitch: usize,
    pub dstXInBytes: usize,
    pub dstY: usize,
    pub dstMemoryType: i32,
    pub dstHost: usize,
    pub dstDevice: usize,
    pub dstArray: usize,
    pub dstPitch: usize,
    pub WidthInBytes: usize,
    pub Height: usize,
}

impl From<Copy2d> for Copy3d {
    fn from(copy: Copy2d) -> Self {
        let Copy2d {
            srcXInBytes,
            srcY,
            srcMemoryType,
            srcHost,
            srcDevice,
            srcArray,
            srcPitch,
            dstXInBytes,
            dstY,
            dstMemoryType,
            dstHost,
            dstDevice,
            dstArray,
            dstPitch,
            WidthInBytes,
            Height,
        } = copy;
        Self {
            srcXInBytes,
            srcY,
            srcMemoryType,
            srcHost,
            srcDevice,
            srcArray,
            srcPitch,
            dstXInBytes,
            dstY,
            dstMemoryType,
            dstHost,
            dstDevice,
            dstArray,
            dstPitch,
            WidthInBytes,
            Height,
            Depth: 1,
            ..Self::default()
        }
    }
}

impl Copy3d {
    /// `places` are the host's pointer, the device's and the array, of which `kind` selects one.
    fn region(
        &self,
        kind: i32,
        places: [usize; 3],
        origin: [usize; 3],
        [pitch, rows]: [usize; 2],
    ) -> Result<Region> {
        let address = match kind {
            HOST => places[0],
            DEVICE | UNIFIED => places[1],
            ARRAY => return Ok(Region { base: Base::Array(ARRAYS.get(places[2])?), origin }),
            _ => bail!(Cause::Value, "the memory type {kind} is unknown"),
        };
        // One slice needs no height, and one row no pitch.
        let is_plane = self.Depth <= 1 && origin[2] == 0;
        let rows = if is_plane { rows.max(origin[1].saturating_add(self.Height)) } else { rows };
        let is_row = is_plane && self.Height <= 1 && origin[1] == 0;
        let pitch = if is_row { pitch.max(origin[0].saturating_add(self.WidthInBytes)) } else { pitch };
        Ok(Region { base: Base::Linear(Pitched::rows(address, pitch, self.WidthInBytes, rows)), origin })
    }

    fn read(&self) -> Result<Copy> {
        let from = [self.srcHost, self.srcDevice, self.srcArray];
        let to = [self.dstHost, self.dstDevice, self.dstArray];
        Ok(Copy {
            from: self.region(
                self.srcMemoryType,
                from,
                [self.srcXInBytes, self.srcY, self.srcZ],
                [self.srcPitch, self.srcHeight],
            )?,
            to: self.region(
                self.dstMemoryType,
                to,
                [self.dstXInBytes, self.dstY, self.dstZ],
                [self.dstPitch, self.dstHeight],
            )?,
            extent: [self.WidthInBytes, self.Height, self.Depth],
            direction: Direction::Inferred,
        })
    }
}

impl Parameters for Copy3d {
    type Given = Self;

    unsafe fn node(caller: Caller, given: Self) -> Result<Node> {
        copy_node(caller, given.read()?)
    }

    fn of(kind: &NodeKind) -> Option<Self> {
        let NodeKind::Copy(Copy { from, to, extent: [WidthInBytes, Height, Depth], .. }) = kind else {
            return None;
        };
        let describe = |region: &Region| match &region.base {
            Base::Linear(it) => (UNIFIED, [it.address, 0, it.pitch, it.rows]),
            Base::Array(array) => (ARRAY, [0, array.id, 0, 0]),
        };
        let (srcMemoryType, [srcDevice, srcArray, srcPitch, srcHeight]) = describe(from);
        let (dstMemoryType, [dstDevice, dstArray, dstPitch, dstHeight]) = describe(to);
        let ([srcXInBytes, srcY, srcZ], [dstXInBytes, dstY, dstZ]) = (from.origin, to.origin);
        Some(Self {
            srcXInBytes,
            srcY,
            srcZ,
            srcMemoryType,
            srcDevice,
            srcArray,
            srcPitch,
            srcHeight,
            dstXInBytes,
            dstY,
            dstZ,
            dstMemoryType,
            dstDevice,
            dstArray,
            dstPitch,
            dstHeight,
            WidthInBytes: *WidthInBytes,
            Height: *Height,
            Depth: *Depth,
            ..Self::default()
        })
    }
}

pub unsafe fn copy<Own: std::marker::Copy + Into<Copy3d>>(caller: Caller, copy: In<Own>) -> Result {
    submit(caller, copy.read("the copy")?.into().read()?, Until::Done(0))
}

pub unsafe fn copy_async<Own: std::marker::Copy + Into<Copy3d>>(
    caller: Caller,
    copy: In<Own>,
    stream: usize,
) -> Result {
    submit(caller, copy.read("the copy")?.into().read()?, Until::Enqueued(stream))
}

pub unsafe fn peer_3d(caller: Caller, given: In<Copy3d>) -> Result {
    let Copy3d { srcContext, dstContext, .. } = given.read("the copy")?;
    contexts::synchronise(caller, &[srcContext, dstContext])?;
    copy(caller, given)
}

pub unsafe fn peer(
    caller: Caller,
    to: Address,
    to_context: usize,
    from: Address,
    from_context: usize,
    size: usize,
) -> Result {
    contexts::synchronise(caller, &[from_context, to_context])?;
    submit(caller, Copy::linear(from.get(), to.get(), size, Direction::Inferred), Until::Done(0))
}

pub unsafe fn peer_async(
    caller: Caller,
    to: Address,
    _: usize,
    from: Address,
    _: usize,
    size: usize,
    stream: usize,
) -> Result {
    submit(caller, Copy::linear(from.get(), to.get(), size, Direction::Inferred), Until::Enqueued(stream))
}

fn in_array(array: usize, byte: usize) -> Result<Region> {
    Ok(Region { base: Base::Array(ARRAYS.get(array)?), origin: [byte, 0, 0] })
}

unsafe fn copy_row(caller: Caller, to: Region, from: Region, size: usize, until: Until) -> Result {
    submit(caller, Copy { from, to, extent: [size, 1, 1], direction: Direction::Inferred }, until)
}

pub unsafe fn to_array(caller: Caller, to: usize, byte: usize, from: Address, size: usize) -> Result {
    copy_row(caller, in_array(to, byte)?, Pitched::row(from.get(), size).into(), size, Until::Done(0))
}

pub unsafe fn to_array_async(
    caller: Caller,
    to: usize,
    byte: usize,
    from: Address,
    size: usize,
    stream: usize,
) -> Result {
    copy_row(
        caller,
        in_array(to, byte)?,
        Pitched::row(from.get(), size).into(),
        size,
        Until::Enqueued(stream),
    )
}

pub unsafe fn from_array(caller: Caller, to: Address, from: usize, byte: usize, size: usize) -> Result {
    copy_row(caller, Pitched::row(to.get(), size).into(), in_array(from, byte)?, size, Until::Done(0))
}

pub unsafe fn from_array_async(
    caller: Caller,
    to: Address,
    from: usize,
    byte: usize,
    size: usize,
    stream: usize,
) -> Result {
    copy_row(
        caller,
        Pitched::row(to.get(), size).into(),
        in_array(from, byte)?,
        size,
        Until::Enqueued(stream),
    )
}

pub unsafe fn between_arrays(
    caller: Caller,
    to: usize,
    to_byte: usize,
    from: usize,
    from_byte: usize,
    size: usize,
) -> Result {
    copy_row(caller, in_array(to, to_byte)?, in_array(from, from_byte)?, size, Until::Done(0))
}
