//! Adapts atomic operations to x86.

use keel_llvm::{AtomicOp, Block, Builder, IntPredicate, Module, Opcode, Ordering, Type, Value};

/// Widens device scope to system scope, because LLVM's x86 back end treats every other scope as
/// single-thread.
pub fn widen_device_scope(module: &Module) {
    let all = module.functions().into_iter().flat_map(Value::instructions);
    for atomic in all.filter(|it| it.is_atomic() && it.has_scope("device")) {
        atomic.set_scope("");
    }
}

/// Tests with a plain load whether an atomic would change anything, and skips it if not. The load takes no
/// lock, and does not take the cache line from other cores.
pub fn test_before_locking(module: &Module) {
    let all = module.functions().into_iter().flat_map(Value::instructions);
    for atomic in all.filter(|it| it.is_atomic()).collect::<Vec<_>>() {
        let b = Builder::before(atomic);
        let peek = || {
            let seen = b.load(atomic.operand(1).ty(), atomic.operand(0), atomic.alignment());
            seen.set_ordering(Ordering::LLVMAtomicOrderingSequentiallyConsistent).set_volatile(true)
        };
        // A wider load would need a lock itself, on some processors.
        if atomic.is(Opcode::LLVMAtomicCmpXchg) && atomic.operand(1).ty() != Type::int(128) {
            // When a SIMD group's lanes contend for one word, all but one of them fail.
            let seen = peek();
            let failed = b.insert_value(Value::zero(atomic.ty()), seen, 0);
            run_only_if(atomic, b.icmp(IntPredicate::LLVMIntEQ, seen, atomic.operand(1)), failed);
        } else if let Some(predicate) = update_predicate(atomic) {
            // Few values are a new minimum or maximum.
            let seen = peek();
            run_only_if(atomic, b.icmp(predicate, atomic.operand(1), seen), seen);
        }
    }
}

/// For a relaxed atomic minimum or maximum, the comparison under which a value replaces the one in memory.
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
