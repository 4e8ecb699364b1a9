//! The queries that the driver API has, and the runtime lacks.

use keel_core::error::{Cause, Result};
use keel_core::{bail, require};
use keel_cuda_runtime::entry_points;
use keel_ffi::{Address, Out, Text};
use keel_hip_cuda::{Api, Caller, contexts, last_error, memory};
use keel_objects::memory::allocation_at;

use crate::driver::*;

fn give_text(code: i32, result: Out<usize>, text: fn(i32) -> usize) -> Result {
    result.required("the text's pointer")?.write(0);
    require!(
        Driver::statuses().variant(code).is_some(),
        Cause::Value,
        "{code} is no error of the driver API"
    );
    result.write(text(code));
    Ok(())
}

pub fn error_name(_: Caller, code: i32, name: Out<usize>) -> Result {
    give_text(code, name, last_error::name::<Driver>)
}

pub fn error_description(_: Caller, code: i32, description: Out<usize>) -> Result {
    give_text(code, description, last_error::library_description::<Driver>)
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
        CU_POINTER_ATTRIBUTE_CONTEXT => long.write(contexts::owning(address)),
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE => word.write(found.r#type.min(CU_MEMORYTYPE_DEVICE)),
        CU_POINTER_ATTRIBUTE_DEVICE_POINTER => long.write(address),
        CU_POINTER_ATTRIBUTE_HOST_POINTER if found.hostPointer != 0 => long.write(address),
        CU_POINTER_ATTRIBUTE_IS_MANAGED => word.write(found.isManaged),
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL => word.write(found.device),
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR => long.write(allocation.address),
        CU_POINTER_ATTRIBUTE_RANGE_SIZE => long.write(allocation.size),
        CU_POINTER_ATTRIBUTE_MAPPED => word.write(1),
        _ => bail!(Cause::Value, "{} has no attribute {attribute}", allocation.name()),
    }
    Ok(())
}
