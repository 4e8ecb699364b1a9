//! The kinds of instruction that a prepared kernel holds.

use keel_ir::ops::{Collective, Op};
use keel_llvm::{AttributePlace, Opcode, Ordering, Value};

use crate::input::{Input, is_yield};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Input(Input),
    Barrier,
    Yield,
    Collective(Collective),
    /// An intrinsic whose result depends on its operands alone.
    Pure,
    Other,
}

impl Call {
    pub fn of(instruction: Value) -> Option<Self> {
        if !instruction.is_call() {
            return None;
        }
        let Some(callee) = instruction.callee() else { return Some(Self::Other) };
        Some(if callee.is_intrinsic() {
            let is_pure = callee.attribute(AttributePlace::Function, "memory") == Some(0)
                || intrinsic_name(instruction).is_some_and(|name| name == "stacksave");
            if is_pure { Self::Pure } else { Self::Other }
        } else if let Some(input) = Input::of(instruction) {
            Self::Input(input)
        } else {
            match Op::of(instruction) {
                Some(Op::Barrier) => Self::Barrier,
                Some(Op::SubGroup(collective)) => Self::Collective(collective),
                _ if is_yield(instruction) => Self::Yield,
                _ => Self::Other,
            }
        })
    }
}

/// The name of a called intrinsic without `llvm.` and its types: `sadd.sat` for `llvm.sadd.sat.i32`.
pub fn intrinsic_name(instruction: Value) -> Option<String> {
    let name = instruction.callee().filter(|callee| callee.is_intrinsic())?.name();
    let is_type = |word: &&str| {
        word.contains(|c: char| c.is_ascii_digit()) && word.starts_with(['i', 'f', 'p', 'v', 'b'])
    };
    Some(name.split('.').skip(1).take_while(|word| !is_type(word)).collect::<Vec<_>>().join("."))
}

/// A load or a store that is neither volatile nor atomic.
pub fn is_plain_access(instruction: Value) -> bool {
    (instruction.is(Opcode::LLVMLoad) || instruction.is(Opcode::LLVMStore))
        && !instruction.is_volatile()
        && instruction.ordering() == Ordering::LLVMAtomicOrderingNotAtomic
}

/// The address of a load, a store or an atomic operation.
pub fn accessed_address(instruction: Value) -> Option<Value> {
    match instruction.opcode()? {
        Opcode::LLVMLoad | Opcode::LLVMAtomicRMW | Opcode::LLVMAtomicCmpXchg => Some(instruction.operand(0)),
        Opcode::LLVMStore => Some(instruction.operand(1)),
        _ => None,
    }
}

/// The type that a load or a store moves.
pub fn accessed_type(access: Value) -> keel_llvm::Type {
    if access.is(Opcode::LLVMStore) { access.operand(0).ty() } else { access.ty() }
}

pub fn is_division(instruction: Value) -> bool {
    use Opcode::*;
    matches!(instruction.opcode(), Some(LLVMUDiv | LLVMSDiv | LLVMURem | LLVMSRem))
}

/// Whether an instruction only computes, and may run for lanes that did not ask for it.
pub fn is_speculable(instruction: Value) -> bool {
    use Opcode::*;
    match instruction.opcode() {
        Some(LLVMCall) => matches!(Call::of(instruction), Some(Call::Pure | Call::Input(_))),
        Some(LLVMLoad | LLVMStore | LLVMAtomicRMW | LLVMAtomicCmpXchg | LLVMFence) => false,
        Some(LLVMPHI | LLVMBr | LLVMRet | LLVMUnreachable) => false,
        _ if is_division(instruction) => instruction.operand(1).as_i64().is_some_and(|n| n != 0 && n != -1),
        _ => true,
    }
}
