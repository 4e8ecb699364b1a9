//! Classifies the instructions of a prepared kernel.

pub use keel_ir::access::{accessed_address, accessed_type, intrinsic_name, is_plain_access};
use keel_ir::ops::{Collective, Masked, Op};
use keel_llvm::{AttributePlace, Opcode, Value};

use crate::input::Input;
use crate::waiting::{Yield, is_release};

/// The attribute of a function that is not recursive, and in which no work-item waits for another.
pub const HAS_VECTOR_FORMS: &str = "keel-vector-forms";
/// The attribute of a function that may read what another work-item has just written.
pub const OBSERVES: &str = "keel-observes";
/// The prefix of `update(step, address, operands...)`, which atomically replaces the value `old` at an address by
/// `step(old, operands...)`, and returns `old`.
pub const UPDATE: &str = "spmd.update.";
/// The prefix of `permute(values, indices)`, whose lane `n` is `values[indices[n]]`. LLVM has no such instruction, so
/// the target must lower it.
pub const PERMUTE: &str = "spmd.permute.";
/// The metadata of an atomic addition that may go to the thread's own copy of a buffer. It holds the buffer's number.
pub const PARTIAL_SUM: &str = "spmd.partial_sum";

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
    /// A function that has vector forms.
    Function,
    /// See [`UPDATE`].
    Update,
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
        } else if !callee.is_declaration() {
            if callee.text_attribute(HAS_VECTOR_FORMS).is_some() { Self::Function } else { Self::Other }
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
                None if callee.name().starts_with(UPDATE) => Self::Update,
                None if callee.has_attribute(AttributePlace::Function, "speculatable") => Self::Pure,
                _ => Self::Other,
            }
        })
    }

    /// Whether the call only marks a point for the schedule, and computes nothing.
    pub fn is_marker(self) -> bool {
        matches!(self, Self::Barrier | Self::Yield | Self::Release | Self::WarpSync)
    }
}

/// See [`PARTIAL_SUM`].
pub fn partial_sum_of(instruction: Value) -> Option<usize> {
    Some(instruction.metadata(PARTIAL_SUM)?.node_operands()[0].as_u64()? as usize)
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

/// What a called function may do to memory, apart from its own variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    None,
    Reads,
    Writes,
}

impl Effect {
    pub fn of(call: Value) -> Self {
        // LLVM has two bits for each kind of memory, of which the higher one stands for writes.
        const WRITE_BITS: u64 = 0xAAAA_AAAA_AAAA_AAAA;
        match call.callee().and_then(|callee| callee.attribute(AttributePlace::Function, "memory")) {
            Some(0) => Self::None,
            Some(bits) if bits & WRITE_BITS == 0 => Self::Reads,
            _ => Self::Writes,
        }
    }
}
