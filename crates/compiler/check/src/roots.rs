//! Follows a pointer back to where it came from.

use keel_abi::check::{ANYWHERE, Array, ArraySpace, DYNAMIC_LOCAL};
use keel_ir::access::{GepOffset, gep_offset};
use keel_ir::kernel::{BODY_PREFIX, is_kernel};
use keel_ir::ops::{Op, Resource};
use keel_ir::space;
use keel_llvm::{AttributePlace, DataLayout, Opcode, Type, Value};
use rustc_hash::FxHashSet;

use crate::integers::variable_behind;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Root {
    /// The driver looks the object up at run time, under this number.
    Found(u64),
    Array(Array),
    /// Keel's own memory, such as the buffer of `printf`.
    Trusted,
}

/// The pointers that this one is derived from. A root has none.
pub fn sources(pointer: Value) -> Vec<Value> {
    use Opcode::*;
    match pointer.opcode() {
        Some(LLVMGetElementPtr) if begins_variable(pointer) => Vec::new(),
        Some(LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMBitCast | LLVMFreeze) => vec![pointer.operand(0)],
        Some(LLVMIntToPtr) => variable_behind(pointer).into_iter().collect(),
        Some(LLVMSelect) => vec![pointer.operand(1), pointer.operand(2)],
        Some(LLVMPHI) => pointer.operands().collect(),
        _ => Vec::new(),
    }
}

/// Whether a `getelementptr` is the start of a program-scope variable. Each but the first lies a constant
/// number of bytes into their block.
fn begins_variable(gep: Value) -> bool {
    resource(gep.operand(0)) == Some(Resource::Globals)
        && gep.indexed_type() == Type::i8()
        && gep.operand(1).is_constant()
}

pub struct FixedAddress {
    pub root: Root,
    pub offset: i64,
}

fn resource(pointer: Value) -> Option<Resource> {
    if let Some(Op::Resource(resource)) = Op::of(pointer) { Some(resource) } else { None }
}

pub fn root(pointer: Value, function: Value, layout: DataLayout) -> Root {
    let array = |space, name, ty| Root::Array(Array { space, name, bytes: layout.size(ty) });
    if let Some(index) = function.parameters().iter().position(|&it| it == pointer) {
        return match function.type_attribute(AttributePlace::Parameter(index as u32), "byval") {
            Some(ty) => array(ArraySpace::Private, String::new(), ty),
            None => Root::Found(if is_kernel(function) { index as u64 } else { ANYWHERE }),
        };
    }
    if pointer.is(Opcode::LLVMAlloca) {
        return match pointer.operand(0).as_u64() {
            Some(count) => array(ArraySpace::Private, String::new(), pointer.allocated_type().array(count)),
            None => Root::Trusted,
        };
    }
    if pointer.is_global_variable() {
        let name = pointer.name();
        let is_local = pointer.ty().address_space() == space::LOCAL;
        return match name.as_str() {
            keel_ir::DYNAMIC_LOCAL => Root::Found(DYNAMIC_LOCAL),
            name if name.starts_with("keel.") => Root::Trusted,
            name => {
                let space = if is_local { ArraySpace::Local } else { ArraySpace::Constant };
                array(space, name.trim_start_matches(BODY_PREFIX).into(), pointer.value_type())
            }
        };
    }
    let is_keels = resource(pointer).is_some_and(|it| it != Resource::Globals);
    if is_keels || pointer.is_undefined() { Root::Trusted } else { Root::Found(ANYWHERE) }
}

/// All the roots that a pointer may come from.
pub fn roots(pointer: Value, function: Value, layout: DataLayout) -> Vec<Root> {
    root_pointers(pointer).into_iter().map(|it| root(it, function, layout)).collect()
}

pub fn root_pointers(pointer: Value) -> Vec<Value> {
    let mut found = Vec::new();
    let mut seen = FxHashSet::default();
    let mut unvisited = vec![pointer];
    while let Some(value) = unvisited.pop() {
        match sources(value) {
            _ if !seen.insert(value) => {}
            none if none.is_empty() => found.push(value),
            earlier => unvisited.extend(earlier),
        }
    }
    found
}

/// A pointer's root and its offset from it, if it has only one root and the offset is constant.
pub fn fixed_address(pointer: Value, function: Value, layout: DataLayout) -> Option<FixedAddress> {
    match sources(pointer)[..] {
        [] => Some(FixedAddress { root: root(pointer, function, layout), offset: 0 }),
        [base] if pointer.is(Opcode::LLVMGetElementPtr) => {
            let GepOffset { indices, constant } = gep_offset(pointer, layout);
            if !indices.is_empty() {
                return None;
            }
            let FixedAddress { root, offset } = fixed_address(base, function, layout)?;
            Some(FixedAddress { root, offset: offset.wrapping_add(constant) })
        }
        [source] if !pointer.is_phi() && !pointer.is(Opcode::LLVMIntToPtr) => {
            fixed_address(source, function, layout)
        }
        _ => None,
    }
}
