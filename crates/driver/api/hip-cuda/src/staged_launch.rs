//! The driver API's oldest form of launch, in which a function keeps its block, its shared memory and its arguments.

use keel_core::error::{Cause, Result};
use keel_core::locks::lock;
use keel_core::{error, require};
use keel_ffi::table::c::dim3;
use keel_ffi::{Address, In};

use crate::caller::Caller;
use crate::device::Staged;
use crate::functions::find;
use crate::launch::{Configuration, Values, submit};

/// The most that a kernel's parameters may take.
const MOST_BYTES: usize = 32764;

fn with<T>(caller: Caller, function: Address, action: impl FnOnce(&mut Staged) -> T) -> Result<T> {
    Ok(action(&mut lock(&find(caller.device()?, function.get())?.staged)))
}

/// A negative number is too large, which the launch reports.
pub fn set_block(caller: Caller, function: Address, x: i32, y: i32, z: i32) -> Result {
    with(caller, function, |it| it.block = [x, y, z].map(i32::cast_unsigned))
}

pub fn set_shared_bytes(caller: Caller, function: Address, bytes: u32) -> Result {
    with(caller, function, |it| it.shared_bytes = bytes)
}

pub fn set_size(caller: Caller, function: Address, size: u32) -> Result {
    set(caller, function, size as usize, &[])?;
    with(caller, function, |it| it.size = size as usize)
}

fn set(caller: Caller, function: Address, offset: usize, bytes: &[u8]) -> Result {
    let end = offset.checked_add(bytes.len()).filter(|&end| end <= MOST_BYTES);
    let end = end.ok_or_else(|| error!(Cause::Value, "arguments must lie within {MOST_BYTES} bytes"))?;
    with(caller, function, |it| {
        it.arguments.resize(end.max(it.arguments.len()), 0);
        it.arguments[offset..end].copy_from_slice(bytes);
    })
}

pub fn set_integer(caller: Caller, function: Address, offset: i32, value: u32) -> Result {
    set(caller, function, offset as usize, &value.to_ne_bytes())
}

pub fn set_float(caller: Caller, function: Address, offset: i32, value: f32) -> Result {
    set_integer(caller, function, offset, value.to_bits())
}

pub unsafe fn set_bytes(caller: Caller, function: Address, offset: i32, value: Address, size: u32) -> Result {
    // SAFETY: the caller's promise.
    unsafe { set(caller, function, offset as usize, In::new(value.get()).slice(size as usize, "the value")?) }
}

pub fn launch(caller: Caller, function: Address) -> Result {
    launch_grid(caller, function, 1, 1)
}

pub fn launch_grid(caller: Caller, function: Address, width: i32, height: i32) -> Result {
    launch_grid_async(caller, function, width, height, 0)
}

pub fn launch_grid_async(
    caller: Caller,
    function: Address,
    width: i32,
    height: i32,
    stream: usize,
) -> Result {
    let Staged { block, shared_bytes, arguments, size } = with(caller, function, |it| it.clone())?;
    require!(block != [0; 3], Cause::Value, "cuFuncSetBlockShape has not given the function a block");
    let grid = dim3([width.cast_unsigned(), height.cast_unsigned(), 1]);
    let configuration = Configuration::new(grid, dim3(block), shared_bytes as usize);
    // SAFETY: `set_size` has made the arguments at least that long.
    unsafe {
        let values = Values::Packed { bytes: In::new(arguments.as_ptr() as usize), size };
        submit(caller, function.get(), configuration, values, stream)
    }
}
