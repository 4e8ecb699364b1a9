//! Comparisons of a value that moves in one direction with a limit. Their result flips at one lane.

use keel_llvm::{IntPredicate, Opcode, Value};

pub struct MonotoneTest {
    /// The index of the operand that moves. The other is the limit.
    pub side: usize,
    pub moving: Value,
    pub limit: Value,
    /// This is `None` for a test of equality.
    pub order: Option<Order>,
}

#[derive(Clone, Copy)]
pub struct Order {
    pub is_signed: bool,
    /// The result for the values below the limit.
    pub holds_below: bool,
    /// Whether the limit itself has the result of the values above it.
    pub flips_at_limit: bool,
}

impl MonotoneTest {
    /// Returns `None` unless `condition` compares integers, of which one `is_limit`.
    pub fn of(condition: Value, is_limit: impl Fn(Value) -> bool) -> Option<Self> {
        use IntPredicate::*;
        if !condition.is_instruction()
            || !condition.is(Opcode::LLVMICmp)
            || !condition.operand(0).ty().is_int()
        {
            return None;
        }
        let operands = [0, 1].map(|n| condition.operand(n));
        let side = (0..2).find(|&side| is_limit(operands[1 - side]))?;
        let predicate = condition.int_predicate();
        let is_left = side == 0;
        let order = (!matches!(predicate, LLVMIntEQ | LLVMIntNE)).then_some(Order {
            is_signed: matches!(predicate, LLVMIntSLT | LLVMIntSLE | LLVMIntSGT | LLVMIntSGE),
            holds_below: matches!(predicate, LLVMIntULT | LLVMIntSLT | LLVMIntULE | LLVMIntSLE) == is_left,
            flips_at_limit: matches!(predicate, LLVMIntULT | LLVMIntSLT | LLVMIntUGE | LLVMIntSGE) == is_left,
        });
        Some(Self { side, moving: operands[side], limit: operands[1 - side], order })
    }
}
