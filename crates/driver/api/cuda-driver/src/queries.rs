//! The queries that the driver API has, and the runtime lacks.

use keel_core::error::{Cause, Result};
use keel_core::{bail, require};
use keel_cuda_runtime::entry_points;
use keel_ffi::{Address, Out, Text};
use keel_hip_cuda::{Caller, Library, contexts, last_error, memory};
use keel_objects::memory::allocation_at;
use keel_objects::pool::Pool;

use crate::types::*;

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

/// An address that is in no allocation has zero for each attribute.
///
/// # Safety
/// `value` must have room for the attribute's type.
unsafe fn describe_pointer(caller: Caller, value: usize, attribute: i32, address: usize) -> Result {
    let (allocation, found) = (allocation_at(address), memory::describe_pointer(caller, address));
    let is_known = allocation.is_some();
    let if_known = |number| if is_known { number } else { 0 };
    // SAFETY: the caller's promise.
    let (word, long) =
        unsafe { (Out::<i32>::new(value).required("the value's pointer")?, Out::<usize>::new(value)) };
    match attribute {
        CU_POINTER_ATTRIBUTE_CONTEXT => long.write(contexts::owning(address)),
        // Managed memory has the device's type.
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE => word.write(found.r#type.min(CU_MEMORYTYPE_DEVICE)),
        CU_POINTER_ATTRIBUTE_DEVICE_POINTER => long.write(if_known(address)),
        CU_POINTER_ATTRIBUTE_HOST_POINTER => long.write(if_known(found.hostPointer)),
        CU_POINTER_ATTRIBUTE_BUFFER_ID => long.write(allocation.map_or(0, |it| it.id)),
        CU_POINTER_ATTRIBUTE_IS_MANAGED => word.write(found.isManaged),
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL => word.write(found.device),
        CU_POINTER_ATTRIBUTE_RANGE_START_ADDR => long.write(allocation.map_or(0, |it| it.address)),
        CU_POINTER_ATTRIBUTE_RANGE_SIZE => long.write(allocation.map_or(0, |it| it.size)),
        CU_POINTER_ATTRIBUTE_MAPPED | CU_POINTER_ATTRIBUTE_SYNC_MEMOPS => word.write(is_known.into()),
        CU_POINTER_ATTRIBUTE_IS_GPU_DIRECT_RDMA_CAPABLE => word.write(0),
        CU_POINTER_ATTRIBUTE_MEMPOOL_HANDLE => {
            long.write(allocation.and_then(|it| Pool::of(&it)).map_or(0, |it| it.id))
        }
        _ => bail!(Cause::Unsupported, "Keel does not have attribute {attribute} of a pointer"),
    }
    Ok(())
}

fn check_allocated(pointer: Address) -> Result {
    require!(
        allocation_at(pointer.get()).is_some(),
        Cause::Value,
        "{:#x} is in no allocation",
        pointer.get()
    );
    Ok(())
}

/// # Safety
/// As for [`describe_pointer`].
pub unsafe fn pointer_attribute(caller: Caller, value: Address, attribute: i32, pointer: Address) -> Result {
    check_allocated(pointer)?;
    let lacks_it = attribute == CU_POINTER_ATTRIBUTE_HOST_POINTER
        && memory::describe_pointer(caller, pointer.get()).hostPointer == 0;
    require!(!lacks_it, Cause::Value, "the host cannot reach device memory");
    // SAFETY: the caller's promise.
    unsafe { describe_pointer(caller, value.get(), attribute, pointer.get()) }
}

/// # Safety
/// Both lists must have this length, and each value room for its type.
pub unsafe fn pointer_attributes(
    caller: Caller,
    count: u32,
    attributes: Out<i32>,
    values: Out<usize>,
    pointer: Address,
) -> Result {
    let (attributes, values) = (attributes.as_input(), values.as_input());
    // SAFETY: the caller's promise.
    unsafe {
        let mut pairs = attributes
            .slice(count as usize, "attributes")?
            .iter()
            .zip(values.slice(count as usize, "values")?);
        pairs.try_for_each(|(&attribute, &value)| describe_pointer(caller, value, attribute, pointer.get()))
    }
}

/// A synchronous copy or fill has always ended when its call returns.
pub fn set_pointer_attribute(_: Caller, _value: Address, attribute: i32, pointer: Address) -> Result {
    require!(
        attribute == CU_POINTER_ATTRIBUTE_SYNC_MEMOPS,
        Cause::Value,
        "attribute {attribute} cannot be set"
    );
    check_allocated(pointer)
}
