//! Arrays, and the formats of their texels.

use std::sync::Arc;

use keel_core::error::{Cause, Result};
use keel_core::{bail, error, require};
use keel_ffi::{Handles, In, Out};
use keel_objects::array::{Array, ChannelKind, TexelFormat};
use keel_objects::capture::check_unsafe_call;

use crate::caller::Caller;
use crate::device::was_destroyed_by_reset;
use crate::memory::{check_may_free, free_address};
use crate::structs::{ChannelFormat, Extent};

pub static ARRAYS: Handles<Array> = Handles::new("array");
/// Each level is among the arrays too.
pub static MIPMAPS: Handles<Vec<Arc<Array>>> = Handles::new("mipmapped array");

const LAYERED: u32 = 0x1;
const SURFACE: u32 = 0x2;
const CUBEMAP: u32 = 0x4;
const GATHER: u32 = 0x8;
const FACES: usize = 6;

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

pub fn describe_format(format: TexelFormat) -> ChannelFormat {
    let [x, y, z, w] = format.bits();
    ChannelFormat { x, y, z, w, f: format.kind as i32 }
}

pub fn create(caller: Caller, format: ChannelFormat, extent: [usize; 3], flags: u32) -> Result<Arc<Array>> {
    let primary = &caller.device()?.primary;
    let format = read_format(format)?;
    require!(
        flags & !(LAYERED | SURFACE | CUBEMAP | GATHER) == 0,
        Cause::Unsupported,
        "flags is {flags:#x}, but Keel has no sparse arrays and no deferred mapping"
    );
    let [width, height, depth] = extent;
    let has_faces =
        if flags & LAYERED == 0 { depth == FACES } else { depth > 0 && depth.is_multiple_of(FACES) };
    require!(
        flags & CUBEMAP == 0 || width == height && has_faces,
        Cause::Value,
        "the extent is {extent:?}, but a cubemap's faces are square, and each layer has {FACES} of them"
    );
    check_unsafe_call()?;
    let array = Arc::new(primary.with_room(|| Array::new(&primary.context, format, extent, flags))?);
    ARRAYS.add_as(array.id, array.clone());
    Ok(array)
}

pub fn allocate_3d(
    caller: Caller,
    array: Out<usize>,
    format: In<ChannelFormat>,
    extent: Extent,
    flags: u32,
) -> Result {
    array.give("array", || Ok(create(caller, format.read("the format")?, extent.into(), flags)?.id))
}

/// The number of levels is clamped to those that the extent allows.
pub fn allocate_mipmap(
    caller: Caller,
    mipmap: Out<usize>,
    format: In<ChannelFormat>,
    extent: Extent,
    levels: u32,
    flags: u32,
) -> Result {
    mipmap.give("the mipmap", || {
        create_mipmap(caller, format.read("the format")?, extent.into(), levels, flags)
    })
}

pub fn create_mipmap(
    caller: Caller,
    format: ChannelFormat,
    extent: [usize; 3],
    levels: u32,
    flags: u32,
) -> Result<usize> {
    let shrinking = if flags & (LAYERED | CUBEMAP) == 0 { 3 } else { 2 };
    let longest = extent[..shrinking].iter().fold(1, |longest, &side| side.max(longest));
    let mut arrays = Vec::new();
    for level in 0..levels.clamp(1, longest.ilog2() + 1) {
        let side =
            |d: usize| if d < shrinking && extent[d] > 0 { (extent[d] >> level).max(1) } else { extent[d] };
        match create(caller, format, std::array::from_fn(side), flags) {
            Ok(array) => arrays.push(array),
            Err(error) => return arrays.iter().try_for_each(|it| free(caller, it.id)).and(Err(error)),
        }
    }
    Ok(MIPMAPS.add(Arc::new(arrays)))
}

pub fn level(_: Caller, array: Out<usize>, mipmap: usize, level: u32) -> Result {
    let levels = MIPMAPS.get(mipmap)?;
    let found = levels.get(level as usize).map(|it| it.id);
    array.give("the array", || {
        found.ok_or_else(|| error!(Cause::Value, "level is {level}, and the mipmap has {}", levels.len()))
    })
}

pub fn free_mipmap(caller: Caller, mipmap: usize) -> Result {
    if mipmap == 0 || was_destroyed_by_reset(mipmap) {
        return free_address(caller, 0);
    }
    check_may_free(MIPMAPS.get(mipmap)?[0].address)?;
    MIPMAPS.remove(mipmap)?.iter().map(|level| free(caller, level.id)).fold(Ok(()), Result::and)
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
