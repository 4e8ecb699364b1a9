//! The definition of an executable portable module.

use keel_llvm::{AttributePlace, Linkage, Module, Type, TypeKind, Value};

use crate::calls::is_operation;
use crate::graph::final_users;
use crate::kernel::{
    ARGUMENT_OFFSETS, GROUP_SIZE, SUB_GROUP_SIZE, attribute_numbers, is_kernel, is_sub_group_size,
};
use crate::local::is_local_variable;
use crate::space;

/// Checks what every target may assume. A failure is a bug in Keel, never in the program.
///
/// `is_provided` names the declared functions that a target will define.
pub fn verify(module: &Module, is_provided: impl Fn(&str) -> bool) -> Result<(), String> {
    module.verify()?;
    require(module.triple().starts_with("spir64"), "the module", "is not for spir64")?;
    for variable in module.globals() {
        verify_variable(variable)?;
    }
    for function in module.functions() {
        let name = function.name();
        if function.is_declaration() {
            let is_known = is_operation(function) || is_provided(&name);
            require(is_known || final_users(function).is_empty(), &name, "is undefined")?;
            continue;
        }
        let is_optimisable = !function.has_attribute(AttributePlace::Function, "optnone");
        require(is_optimisable, &name, "forbids the transformations that every kernel needs")?;
        require(!has_handle(function.value_type()), &name, "has a type of its source language's own")?;
        let is_called = |user: Value| user.callee() == Some(function);
        require(final_users(function).into_iter().all(is_called), &name, "has its address taken")?;
        if is_kernel(function) {
            verify_kernel(function, &name)?;
        }
    }
    Ok(())
}

fn verify_variable(variable: Value) -> Result<(), String> {
    let name = variable.name();
    if variable.is_declaration() {
        return require(final_users(variable).is_empty(), &name, "is undefined");
    }
    require(variable.is_read_only() || is_local_variable(variable), &name, "is writable data")?;
    let is_stored =
        is_local_variable(variable) && !final_users(variable).into_iter().all(Value::is_instruction);
    require(!is_stored, &name, "is local, but an initializer holds its address")?;
    require(variable.ty().address_space() < space::GENERIC, &name, "is in no address space")
}

fn verify_kernel(kernel: Value, name: &str) -> Result<(), String> {
    require(kernel.linkage() == Linkage::LLVMExternalLinkage, name, "is a hidden kernel")?;
    require(final_users(kernel).is_empty(), name, "is a kernel, but is called")?;
    let offsets = attribute_numbers(kernel, ARGUMENT_OFFSETS);
    let has_offsets = offsets.is_some_and(|offsets| offsets.len() == kernel.parameters().len());
    require(has_offsets, name, "lacks its arguments' offsets")?;
    let sub_group_size = attribute_numbers(kernel, SUB_GROUP_SIZE).unwrap_or_default();
    require(
        matches!(sub_group_size[..], [size] if is_sub_group_size(kernel, size)),
        name,
        "lacks a sub-group size",
    )?;
    let group_size_fits = kernel.text_attribute(GROUP_SIZE).is_none()
        || attribute_numbers(kernel, GROUP_SIZE).is_some_and(|size| size.len() == 3);
    require(group_size_fits, name, "has a malformed group size")
}

fn has_handle(function_type: Type) -> bool {
    let mut types = function_type.parameters().into_iter().chain([function_type.result()]);
    types.any(|ty| ty.kind() == TypeKind::LLVMTargetExtTypeKind)
}

fn require(holds: bool, subject: &str, complaint: &str) -> Result<(), String> {
    if holds { Ok(()) } else { Err(format!("{subject} {complaint}")) }
}
