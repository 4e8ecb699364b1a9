//! Finds the object that an address points into, and its address space.

use keel_ir::space;
use keel_llvm::{Opcode, Value};

/// The pointer that an address is an offset from.
pub fn underlying_object(address: Value) -> Value {
    let is_derived = address.is(Opcode::LLVMGetElementPtr) || address.is(Opcode::LLVMAddrSpaceCast);
    if is_derived { underlying_object(address.operand(0)) } else { address }
}

pub fn is_local(address: Value) -> bool {
    [address, underlying_object(address)].iter().any(|it| it.ty().address_space() == space::LOCAL)
}

pub fn is_global(address: Value) -> bool {
    !is_local(address) && !underlying_object(address).is(Opcode::LLVMAlloca)
}
