//! Warp-synchronous code: the work-items of a sub-group pass values through volatile memory, with no barrier.
//!
//! LLVM reasons about one work-item. It would copy a volatile access into both sides of an earlier branch, where
//! the lanes run it at different times, or move a plain access across it. A convergent call that may touch any
//! memory prevents both, so each volatile access gets such a marker on either side.

use keel_llvm::{AttributePlace, Builder, Module, Opcode, Type, Value};

use crate::access::accessed_address;
use crate::kernel::WARP_SYNCHRONOUS;
use crate::ops::{Collective, Op};
use crate::{local_layout, space};

const MARKER: &str = "warp.in_step";

/// Whether a kernel's language promises warp-synchronous execution, and the kernel could observe its absence.
///
/// The module must hold only what the kernel reaches.
pub fn is_observable(module: &Module, kernel: Value) -> bool {
    let observes = |instruction: Value| {
        (instruction.is(Opcode::LLVMStore) && is_shared_volatile(instruction))
            || Op::of(instruction) == Some(Op::SubGroup(Collective::ActiveMask))
    };
    kernel.text_attribute(WARP_SYNCHRONOUS).is_some()
        && (!local_layout(module, kernel).variables.is_empty()
            || module.functions().into_iter().flat_map(Value::instructions).any(observes))
}

pub fn mark_volatile_accesses(module: &Module) {
    let all = module.functions().into_iter().flat_map(Value::instructions);
    for access in all.filter(|&it| is_shared_volatile(it)).collect::<Vec<_>>() {
        emit_marker(&Builder::before(access));
        emit_marker(&Builder::before(access.next().expect("an access ends no block")));
    }
}

pub fn is_marker(instruction: Value) -> bool {
    instruction.callee().is_some_and(|callee| callee.name() == MARKER)
}

pub fn remove_markers(module: &Module) {
    if let Some(marker) = module.function(MARKER) {
        marker.users().into_iter().for_each(Value::erase);
        marker.erase();
    }
}

/// Whether an instruction is a volatile load or store of memory that is not known to be private.
fn is_shared_volatile(instruction: Value) -> bool {
    let is_access = instruction.is(Opcode::LLVMLoad) || instruction.is(Opcode::LLVMStore);
    is_access && instruction.is_volatile() && accessed_address(instruction).is_some_and(|it| !is_private(it))
}

fn is_private(address: Value) -> bool {
    if address.is(Opcode::LLVMGetElementPtr) || address.is(Opcode::LLVMAddrSpaceCast) {
        is_private(address.operand(0))
    } else {
        address.ty().address_space() == space::PRIVATE
    }
}

fn emit_marker(b: &Builder) {
    let (marker, is_new) = b.declare(MARKER, Type::void(), &[]);
    if is_new {
        for name in ["convergent", "nomerge", "nounwind", "willreturn"] {
            marker.add_attribute(AttributePlace::Function, name, 0);
        }
    }
    b.call(marker, &[]);
}
