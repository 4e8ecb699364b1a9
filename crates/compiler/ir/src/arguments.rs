//! Finds where optimised code reads integers from the argument block.

use std::collections::{BTreeMap, HashSet, VecDeque};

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

/// The fields that may become constants, each once. Those whose bits may be taken for a floating-point number are left
/// out, since LLVM folds infinities and NaNs to other NaNs than a processor gives.
pub fn specialisable(uses: Vec<(ArgumentField, Value)>) -> Vec<ArgumentField> {
    let mut is_possible = BTreeMap::new();
    for (field, value) in uses {
        *is_possible.entry(field).or_insert(true) &= !becomes_float(value);
    }
    is_possible.into_iter().filter_map(|(field, is_so)| is_so.then_some(field)).collect()
}

fn becomes_float(integer: Value) -> bool {
    const MOST_FOLLOWED: usize = 256;
    let (mut seen, mut unvisited) = (HashSet::new(), VecDeque::from(integer.users()));
    while let Some(user) = unvisited.pop_front().filter(|_| seen.len() < MOST_FOLLOWED) {
        let element = user.ty().element();
        if user.is(Opcode::LLVMBitCast) && element.is_float() {
            return true;
        }
        if element.is_int() && element.bits() > 1 && !user.is(Opcode::LLVMLoad) && seen.insert(user) {
            unvisited.extend(user.users());
        }
    }
    false
}
