//! The queries that the driver API has, and the runtime lacks.

use keel_core::error::{Cause, Result};
use keel_core::{bail, require};
use keel_cuda_runtime::entry_points;
use keel_ffi::{Address, Out, Text};
use keel_hip_cuda::{Caller, Library, contexts, last_error, memory};
use keel_objects::memory::allocation_at;

// The numbers of `CUpointer_attribute`.
const CONTEXT: i32 = 1;
const MEMORY_TYPE: i32 = 2;
const DEVICE_POINTER: i32 = 3;
const HOST_POINTER: i32 = 4;
const IS_MANAGED: i32 = 8;
const DEVICE_ORDINAL: i32 = 9;
const RANGE_START_ADDR: i32 = 11;
const RANGE_SIZE: i32 = 12;
const MAPPED: i32 = 13;
/// Managed memory has this type too.
const DEVICE_MEMORY: i32 = 2;

fn give_text<Driver: Library>(code: i32, result: Out<usize>, text: fn(i32) -> usize) -> Result {
    result.required("the text's pointer")?.write(0);
    require!(
        Driver::statuses().variant(code).is_some(),
        Cause::Value,
        "{code} is no error of the driver API"
    );
    result.write(text(code));
    Ok(())
}

pub fn error_name<Driver: Library>(_: Caller, code: i32, name: Out<usize>) -> Result {
    give_text::<Driver>(code, name, last_error::name::<Driver>)
}

pub fn error_description<Driver: Library>(_: Caller, code: i32, description: Out<usize>) -> Result {
    give_text::<Driver>(code, description, last_error::library_description::<Driver>)
}

pub fn entry_point(
    caller: Caller,
    name: Text,
    function: Out<usize>,
    version: i32,
    flags: u64,
    status: Out<i32>,
) -> Result {
    entry_points::find_by_version(caller, name, function, version as u32, flags, status)
}

/// The first form has no status, and fails for an unknown name.
pub fn entry_point_or_error(
    caller: Caller,
    name: Text,
    function: Out<usize>,
    version: i32,
    flags: u64,
) -> Result {
    // SAFETY: a null pointer is never written.
    entry_point(caller, name, function, version, flags, unsafe { Out::new(0) })?;
    require!(function.as_input().get() != Some(0), Cause::NotFound, "the driver has no such function");
    Ok(())
}

/// # Safety
/// `value` must have room for the attribute's type.
pub unsafe fn pointer_attribute(caller: Caller, value: Address, attribute: i32, pointer: Address) -> Result {
    let address = pointer.get();
    let Some(allocation) = allocation_at(address) else {
        bail!(Cause::Value, "{address:#x} is in no allocation")
    };
    let found = memory::describe_pointer(caller, address);
    let value = value.required("the value's pointer")?;
    // SAFETY: the caller's promise.
    let (word, long) = unsafe { (Out::<i32>::new(value), Out::<usize>::new(value)) };
    match attribute {
        CONTEXT => long.write(contexts::owning(address)),
        MEMORY_TYPE => word.write(found.r#type.min(DEVICE_MEMORY)),
        DEVICE_POINTER => long.write(address),
        HOST_POINTER if found.hostPointer != 0 => long.write(address),
        IS_MANAGED => word.write(found.isManaged),
        DEVICE_ORDINAL => word.write(found.device),
        RANGE_START_ADDR => long.write(allocation.address),
        RANGE_SIZE => long.write(allocation.size),
        MAPPED => word.write(1),
        _ => bail!(Cause::Value, "{} has no attribute {attribute}", allocation.name()),
    }
    Ok(())
}
