//! Atomic operations. One thread runs a whole work-group, so atomics on local memory need no lock.

use keel_ir::ops::Combine;
use keel_ir::space;
use keel_llvm::{AtomicOp, Block, Builder, IntPredicate, Opcode, Ordering, Type, Value};

use crate::emit::arithmetic::collectives::{reduce, scan};
use crate::emit::widener::Widener;
use crate::instruction::partial_sum_of;

impl Widener<'_> {
    /// Emits any instruction for one work-item.
    pub fn run_scalar(&self, instruction: Value, operands: &[Value]) -> Value {
        let b = self.b;
        if let Some(number) = partial_sum_of(instruction) {
            self.add_to_partial_sum(instruction, number, operands);
            return Value::poison(instruction.ty());
        }
        let is_local = || operands[0].ty().address_space() == space::LOCAL;
        let update = |new: &dyn Fn(Value) -> Value| {
            let old = b.load(operands[1].ty(), operands[0], instruction.alignment());
            b.store(new(old), operands[0], instruction.alignment());
            old
        };
        match instruction.opcode() {
            Some(Opcode::LLVMAtomicRMW) if is_local() => {
                match (instruction.atomic_op(), combination(instruction)) {
                    (AtomicOp::LLVMAtomicRMWBinOpXchg, _) => update(&|_| operands[1]),
                    (AtomicOp::LLVMAtomicRMWBinOpSub, _) => update(&|old| b.sub(old, operands[1])),
                    (AtomicOp::LLVMAtomicRMWBinOpFSub, _) => update(&|old| b.fsub(old, operands[1])),
                    (_, Some(how)) => update(&|old| how.emit(b, old, operands[1])),
                    (_, None) => self.copy(instruction, operands),
                }
            }
            Some(Opcode::LLVMAtomicCmpXchg) if is_local() => {
                let matches = |old| b.icmp(IntPredicate::LLVMIntEQ, old, operands[1]);
                let old = update(&|old| b.select(matches(old), operands[2], old));
                b.insert_value(b.insert_value(Value::poison(instruction.ty()), old, 0), matches(old), 1)
            }
            _ => self.copy(instruction, operands),
        }
    }

    /// Combines all lanes' integer atomics on a uniform address into one. Returns false for any other
    /// instruction.
    pub fn combine_atomic(&mut self, atomic: Value) -> bool {
        let is_combinable = atomic.is(Opcode::LLVMAtomicRMW) && atomic.ty().is_int();
        if !is_combinable {
            return false;
        }
        let Some(how) = combination(atomic) else { return false };
        if !self.shape(atomic.operand(0)).is_uniform() {
            return false;
        }
        let b = self.b;
        let count = self.plan.vf.lanes();
        let pointer = self.scalar(atomic.operand(0));
        let values = self.all_lanes(atomic.operand(1));
        // Counting is cheaper, and LLVM's x86 back end may never finish a sum of a partly constant mask.
        let total = if matches!(how, Combine::Add) && atomic.operand(1).as_i64().is_some() {
            let bits = b.zext(self.lanes.bits(self.mask), Type::i64());
            let active = b.intrinsic("llvm.ctpop", &[Type::i64()], &[bits]);
            b.mul(b.resize(active, atomic.ty(), false), atomic.operand(1))
        } else {
            b.extract_element(reduce(b, how, values, self.mask, count), Value::i64(0))
        };
        let old = b.splat(self.run_scalar(atomic, &[pointer, total]), count);
        let earlier = scan(b, how, values, self.mask, false);
        let subtracts = atomic.atomic_op() == AtomicOp::LLVMAtomicRMWBinOpSub;
        self.define_all_lanes(
            atomic,
            if subtracts { b.sub(old, earlier) } else { how.emit(b, old, earlier) },
        );
        true
    }
}

/// The operator that merges the operands of two consecutive atomics of this kind.
pub fn combination(atomic: Value) -> Option<Combine> {
    use AtomicOp::*;
    Some(match atomic.atomic_op() {
        LLVMAtomicRMWBinOpAdd | LLVMAtomicRMWBinOpSub => Combine::Add,
        LLVMAtomicRMWBinOpAnd => Combine::And,
        LLVMAtomicRMWBinOpOr => Combine::Or,
        LLVMAtomicRMWBinOpXor => Combine::Xor,
        LLVMAtomicRMWBinOpMax => Combine::SMax,
        LLVMAtomicRMWBinOpMin => Combine::SMin,
        LLVMAtomicRMWBinOpUMax => Combine::UMax,
        LLVMAtomicRMWBinOpUMin => Combine::UMin,
        LLVMAtomicRMWBinOpFAdd => Combine::FAdd,
        LLVMAtomicRMWBinOpFMax => Combine::FMax,
        LLVMAtomicRMWBinOpFMin => Combine::FMin,
        _ => return None,
    })
}

/// Ends the block with a compare-and-swap. If that fails, the phi `expected` gets the value found, and its block runs again.
pub fn exchange_or_retry(b: &Builder, address: Value, expected: Value, new: Value, next: Block) {
    let order = Ordering::LLVMAtomicOrderingSequentiallyConsistent;
    let outcome = b.compare_exchange(address, expected, new, order, order);
    expected.add_incoming(b.extract_value(outcome, 0), b.block());
    b.branch(b.extract_value(outcome, 1), next, expected.block());
}
