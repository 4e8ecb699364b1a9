//! Specialises a hot kernel for arguments that do not change, and for buffers that are distinct.
//!
//! This follows scalar optimisation, when every choice that fast maths allows has been made. So it changes no result.

use keel_abi::variant::{ArgumentField, Choices};
use keel_ir::access::gep_offset;
use keel_llvm::{AttributePlace, Module, Opcode, Value};

use crate::analysis::objects::{is_global, underlying_object};
use crate::instruction::{Call, Effect, accessed_address, is_plain_access, is_speculable};
use crate::kernel::Kernel;

/// The integer parameters, and the loads of integers from structures that are passed by value.
pub fn integer_arguments(module: &Module, kernel: &Kernel) -> Vec<(ArgumentField, Value)> {
    let mut found = Vec::new();
    for (parameter, slot) in kernel.function(module).parameters().into_iter().zip(&kernel.arguments) {
        let mut note = |value: Value, offset: i64| {
            let is_whole = value.ty().is_int() && [8, 16, 32, 64].contains(&value.ty().bits());
            let fits = || u32::try_from(offset).is_ok_and(|it| it + value.ty().bits() / 8 <= slot.bytes);
            if is_whole && value.is_used() && !slot.is_handle && fits() {
                found.push((
                    ArgumentField { offset: slot.offset + offset as u32, bytes: value.ty().bits() / 8 },
                    value,
                ));
            }
        };
        note(parameter, 0);
        let mut unvisited = if slot.is_in_place { vec![(parameter, 0)] } else { Vec::new() };
        while let Some((pointer, offset)) = unvisited.pop() {
            for user in pointer.users() {
                match user.opcode() {
                    Some(Opcode::LLVMLoad) => note(user, offset),
                    Some(Opcode::LLVMAddrSpaceCast) => unvisited.push((user, offset)),
                    Some(Opcode::LLVMGetElementPtr) => {
                        let moved = gep_offset(user, module.layout());
                        unvisited.extend(
                            moved.indices.is_empty().then_some((user, offset.wrapping_add(moved.constant))),
                        );
                    }
                    _ => {}
                }
            }
        }
    }
    found
}

/// The pointer arguments through which the kernel reaches memory. There are none unless it reaches memory in no
/// other way, writes to some, and shares none with other work-items while it runs.
pub fn buffer_arguments(module: &Module, kernel: &Kernel) -> Vec<(ArgumentField, u32)> {
    let buffers = only_buffers(kernel.function(module)).unwrap_or_default();
    let parameters = (0..).zip(kernel.function(module).parameters()).zip(&kernel.arguments);
    let used = parameters.filter(|((_, parameter), slot)| buffers.contains(parameter) && !slot.is_in_place);
    let found: Vec<_> =
        used.map(|((n, _), slot)| (ArgumentField { offset: slot.offset, bytes: 8 }, n)).collect();
    if found.len() > 1 { found } else { Vec::new() }
}

fn only_buffers(function: Value) -> Option<Vec<Value>> {
    let mut buffers = Vec::new();
    let mut writes = false;
    for instruction in function.instructions() {
        match accessed_address(instruction) {
            Some(_) if !is_plain_access(instruction) => return None,
            Some(address) if is_global(address) => {
                let root = underlying_object(address);
                writes |= instruction.is(Opcode::LLVMStore);
                if root.is_argument() {
                    buffers.push(root);
                } else if !root.is_global_variable() || !root.is_read_only() {
                    return None;
                }
            }
            None if instruction.is_call() && !is_speculable(instruction) => {
                let is_hint = instruction.callee().is_some_and(Value::is_intrinsic)
                    && instruction.arguments().iter().all(|&it| !it.ty().is_pointer() || !is_global(it));
                if !is_hint
                    && (Call::of(instruction) != Some(Call::Other) || Effect::of(instruction) != Effect::None)
                {
                    return None;
                }
            }
            _ => {}
        }
    }
    writes.then_some(buffers)
}

/// Returns whether it has changed anything.
pub fn specialise(module: &Module, kernel: &Kernel, choices: &Choices) -> bool {
    if !choices.constants.is_empty() {
        for (field, value) in integer_arguments(module, kernel) {
            if let Some(&(_, bits)) = choices.constants.iter().find(|(known, _)| *known == field) {
                value.replace_uses_with(Value::int(value.ty(), bits as i64));
            }
        }
    }
    if choices.has_distinct_buffers {
        for (_, n) in buffer_arguments(module, kernel) {
            kernel.function(module).add_attribute(AttributePlace::Parameter(n), "noalias", 0);
        }
    }
    choices.has_distinct_buffers || !choices.constants.is_empty()
}
