//! Arrays, and the formats of their texels.

use std::sync::Arc;

use keel_core::error::{Cause, Result};
use keel_core::{bail, require};
use keel_ffi::{Handles, In, Out};
use keel_objects::array::{Array, ChannelKind, TexelFormat};
use keel_objects::capture::check_unsafe_call;

use crate::caller::Caller;
use crate::device::was_destroyed_by_reset;
use crate::memory::{check_may_free, free_address};
use crate::structs::{ChannelFormat, Extent};

pub(crate) static ARRAYS: Handles<Array> = Handles::new("array");

pub fn channel_format(x: i32, y: i32, z: i32, w: i32, f: i32) -> ChannelFormat {
    ChannelFormat { x, y, z, w, f }
}

pub(crate) fn read_format(ChannelFormat { x, y, z, w, f }: ChannelFormat) -> Result<TexelFormat> {
    let kind = match f {
        0 => ChannelKind::Signed,
        1 => ChannelKind::Unsigned,
        2 => ChannelKind::Float,
        _ => bail!(Cause::Value, "the channels' kind is {f}, and must be signed, unsigned or float"),
    };
    TexelFormat::new(kind, [x, y, z, w])
}

pub(crate) fn describe_format(format: TexelFormat) -> ChannelFormat {
    let [x, y, z, w] = format.bits();
    ChannelFormat { x, y, z, w, f: format.kind as i32 }
}

pub fn allocate_3d(
    caller: Caller,
    array: Out<usize>,
    format: In<ChannelFormat>,
    extent: Extent,
    flags: u32,
) -> Result {
    const LAYERED_AND_SURFACE: u32 = 0x3;
    let primary = &caller.device()?.primary;
    let format = read_format(format.read("the format")?)?;
    require!(
        flags & !LAYERED_AND_SURFACE == 0,
        Cause::Unsupported,
        "flags is {flags:#x}, but arrays can only have layers and surfaces"
    );
    check_unsafe_call()?;
    array.give("array", || {
        let new = primary.with_room(|| Array::new(&primary.context, format, extent.into(), flags))?;
        Ok(ARRAYS.add_as(new.id, Arc::new(new)))
    })
}

pub fn allocate(
    caller: Caller,
    array: Out<usize>,
    format: In<ChannelFormat>,
    width: usize,
    height: usize,
    flags: u32,
) -> Result {
    allocate_3d(caller, array, format, Extent { width, height, depth: 0 }, flags)
}

pub fn free(caller: Caller, array: usize) -> Result {
    if array == 0 || was_destroyed_by_reset(array) {
        return free_address(caller, 0);
    }
    let address = ARRAYS.get(array)?.address;
    check_may_free(address)?;
    ARRAYS.remove(array)?;
    free_address(caller, address)
}

pub fn info(
    _: Caller,
    format: Out<ChannelFormat>,
    extent: Out<Extent>,
    flags: Out<u32>,
    array: usize,
) -> Result {
    let array = ARRAYS.get(array)?;
    format.write(describe_format(array.format));
    extent.write(array.extent.into());
    flags.write(array.flags);
    Ok(())
}

pub fn format(_: Caller, format: Out<ChannelFormat>, array: usize) -> Result {
    format.give("the format", || Ok(describe_format(ARRAYS.get(array)?.format)))
}
