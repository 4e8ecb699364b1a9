//! Fits atomic operations to x86.

use keel_llvm::{AtomicOp, Block, Builder, IntPredicate, Module, Opcode, Ordering, Value};

/// LLVM's x86 back end takes any scope but the system's for a single thread's.
pub fn widen_device_scope(module: &Module) {
    let all = module.functions().into_iter().flat_map(Value::instructions);
    for atomic in all.filter(|it| it.is_atomic() && it.has_scope("device")) {
        atomic.set_scope("");
    }
}

/// Makes an operation that is sure to change nothing a plain load, which takes no lock and no cache line away.
pub fn test_before_locking(module: &Module) {
    let all = module.functions().into_iter().flat_map(Value::instructions);
    for atomic in all.filter(|it| it.is_atomic()).collect::<Vec<_>>() {
        let b = Builder::before(atomic);
        let peek = || {
            let seen = b.load(atomic.operand(1).ty(), atomic.operand(0), atomic.alignment());
            seen.set_ordering(Ordering::LLVMAtomicOrderingSequentiallyConsistent).set_volatile(true)
        };
        if atomic.is(Opcode::LLVMAtomicCmpXchg) {
            // When a step's lanes contend for one word, all of them but one fail.
            let seen = peek();
            let failed = b.insert_value(Value::zero(atomic.ty()), seen, 0);
            run_only_if(atomic, b.icmp(IntPredicate::LLVMIntEQ, seen, atomic.operand(1)), failed);
        } else if let Some(predicate) = update_predicate(atomic) {
            // Few values are a new record.
            let seen = peek();
            run_only_if(atomic, b.icmp(predicate, atomic.operand(1), seen), seen);
        }
    }
}

/// For a minimum or a maximum that orders no other access: how a value beats the one in memory.
fn update_predicate(atomic: Value) -> Option<IntPredicate> {
    let is_relaxed =
        atomic.is(Opcode::LLVMAtomicRMW) && atomic.ordering() == Ordering::LLVMAtomicOrderingMonotonic;
    if !is_relaxed {
        return None;
    }
    match atomic.atomic_op() {
        AtomicOp::LLVMAtomicRMWBinOpMax => Some(IntPredicate::LLVMIntSGT),
        AtomicOp::LLVMAtomicRMWBinOpMin => Some(IntPredicate::LLVMIntSLT),
        AtomicOp::LLVMAtomicRMWBinOpUMax => Some(IntPredicate::LLVMIntUGT),
        AtomicOp::LLVMAtomicRMWBinOpUMin => Some(IntPredicate::LLVMIntULT),
        _ => None,
    }
}

fn run_only_if(atomic: Value, condition: Value, otherwise: Value) {
    let head = atomic.block();
    let tail = Block::split_before(atomic);
    let attempt = head.function().append_block();
    head.terminator().expect("the split leaves a jump").erase();
    Builder::at_end(head).branch(condition, attempt, tail);
    let outcome = Builder::before(atomic).phi(atomic.ty());
    atomic.replace_uses_with(outcome);
    let b = Builder::at_end(attempt);
    outcome.add_incoming(b.insert(atomic.detach()), attempt);
    outcome.add_incoming(otherwise, head);
    b.jump(tail);
}
