//! Whether a kernel can write through a pointer argument. `const` does not say, since it may be cast away.

use std::collections::HashSet;

use keel_llvm::{Opcode, Value};

use crate::ops::Op;

/// Follows the pointer through unoptimised code. A pointer that escapes counts as written through.
pub fn may_write_through(parameter: Value) -> bool {
    let mut seen = HashSet::new();
    let mut unvisited = vec![parameter];
    while let Some(pointer) = unvisited.pop() {
        if !seen.insert(pointer) {
            continue;
        }
        for user in pointer.users() {
            let Some(copies) = copies_made(user, pointer) else { return true };
            unvisited.extend(copies);
        }
    }
    false
}

/// The values that receive the pointer from this use of it. Returns `None` if the use may write through it or
/// let it escape.
fn copies_made(user: Value, pointer: Value) -> Option<Vec<Value>> {
    use Opcode::*;
    match user.opcode()? {
        LLVMLoad | LLVMICmp => Some(Vec::new()),
        LLVMGetElementPtr | LLVMAddrSpaceCast | LLVMPHI | LLVMSelect | LLVMFreeze => Some(vec![user]),
        LLVMStore if user.operand(1) != pointer => loads_of(user.operand(1)),
        LLVMRet => Some(user.block().function().users()),
        LLVMCall => {
            let callee = user.callee()?;
            let arguments = user.arguments();
            if !callee.is_declaration() {
                let parameters = callee.parameters();
                let places = 0..arguments.len();
                return places
                    .filter(|&n| arguments[n] == pointer)
                    .map(|n| parameters.get(n).copied())
                    .collect();
            }
            let is_source = callee.name().starts_with("llvm.mem") && arguments[0] != pointer;
            let is_space_query = matches!(Op::of(user), Some(Op::IsLocal | Op::IsPrivate));
            (is_source || is_space_query).then(Vec::new)
        }
        _ => None,
    }
}

/// The loads of a private variable whose address does not escape.
fn loads_of(address: Value) -> Option<Vec<Value>> {
    let mut loads = Vec::new();
    let mut unvisited = vec![variable_at(address)?];
    while let Some(address) = unvisited.pop() {
        for user in address.users() {
            match user.opcode()? {
                Opcode::LLVMLoad if user.ty().is_pointer() => loads.push(user),
                Opcode::LLVMStore if user.operand(0) != address => {}
                Opcode::LLVMAddrSpaceCast => unvisited.push(user),
                Opcode::LLVMCall if user.callee()?.name().starts_with("llvm.lifetime.") => {}
                _ => return None,
            }
        }
    }
    Some(loads)
}

fn variable_at(address: Value) -> Option<Value> {
    match address.opcode()? {
        Opcode::LLVMAlloca => Some(address),
        Opcode::LLVMAddrSpaceCast => variable_at(address.operand(0)),
        _ => None,
    }
}
