//! Classifies the instructions of a prepared kernel.

pub use keel_ir::access::{accessed_address, accessed_type, intrinsic_name, is_plain_access};
use keel_ir::ops::{Collective, Masked, Op};
use keel_llvm::{AttributePlace, Opcode, Value};

use crate::input::Input;
use crate::waiting::{Yield, is_release};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Input(Input),
    Barrier,
    /// See [`crate::waiting::Yield`].
    Yield,
    /// See [`crate::waiting::emit_release`].
    Release,
    /// See [`keel_ir::warp_sync`].
    WarpSync,
    Collective(Collective),
    Masked(Masked),
    /// A function whose result depends on its operands alone.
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
                Some(Op::Masked(masked)) => Self::Masked(masked),
                _ if Yield::of(instruction).is_some() => Self::Yield,
                _ if is_release(instruction) => Self::Release,
                _ if keel_ir::warp_sync::is_marker(instruction) => Self::WarpSync,
                None if callee.is_declaration()
                    && callee.has_attribute(AttributePlace::Function, "speculatable") =>
                {
                    Self::Pure
                }
                _ => Self::Other,
            }
        })
    }

    /// Whether the call only marks a point for the schedule, and computes nothing.
    pub fn is_marker(self) -> bool {
        matches!(self, Self::Barrier | Self::Yield | Self::Release | Self::WarpSync)
    }
}

pub fn is_division(instruction: Value) -> bool {
    use Opcode::*;
    matches!(instruction.opcode(), Some(LLVMUDiv | LLVMSDiv | LLVMURem | LLVMSRem))
}

/// Whether an instruction has no side effects and cannot trap, so that it may run for inactive lanes.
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
