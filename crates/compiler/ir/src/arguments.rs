//! Finds where optimised code reads integers from the argument block.

use keel_abi::choices::ArgumentField;
use keel_llvm::{DataLayout, Opcode, Value};

use crate::access::gep_offset;

/// The parameter itself, or the loads from it if it points to a structure that is passed by value.
pub fn integer_fields(
    parameter: Value,
    slot: ArgumentField,
    is_structure: bool,
    layout: DataLayout,
) -> Vec<(ArgumentField, Value)> {
    let mut found = Vec::new();
    let mut note = |value: Value, offset: i64| {
        let is_whole = value.ty().is_int() && [8, 16, 32, 64].contains(&value.ty().bits());
        let fits = || u32::try_from(offset).is_ok_and(|it| it + value.ty().bits() / 8 <= slot.bytes);
        if is_whole && value.is_used() && fits() {
            found.push((
                ArgumentField { offset: slot.offset + offset as u32, bytes: value.ty().bits() / 8 },
                value,
            ));
        }
    };
    note(parameter, 0);
    let mut unvisited = if is_structure { vec![(parameter, 0)] } else { Vec::new() };
    while let Some((pointer, offset)) = unvisited.pop() {
        for user in pointer.users() {
            match user.opcode() {
                Some(Opcode::LLVMLoad) => note(user, offset),
                Some(Opcode::LLVMAddrSpaceCast) => unvisited.push((user, offset)),
                Some(Opcode::LLVMGetElementPtr) => {
                    let moved = gep_offset(user, layout);
                    unvisited.extend(
                        moved.indices.is_empty().then_some((user, offset.wrapping_add(moved.constant))),
                    );
                }
                _ => {}
            }
        }
    }
    found
}

/// Replaces those of the `fields` that have a value among the `constants`.
pub fn apply_constants(fields: Vec<(ArgumentField, Value)>, constants: &[(ArgumentField, u64)]) {
    for (field, value) in fields {
        if let Some(&(_, bits)) = constants.iter().find(|(known, _)| *known == field) {
            value.replace_uses_with(Value::int(value.ty(), bits as i64));
        }
    }
}

/// Each field once, in order.
pub fn distinct_fields<Use>(uses: Vec<(ArgumentField, Use)>) -> Vec<ArgumentField> {
    let mut fields: Vec<_> = uses.into_iter().map(|(field, _)| field).collect();
    fields.sort();
    fields.dedup();
    fields
}
