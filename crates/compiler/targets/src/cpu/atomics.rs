//! Fits atomic operations to x86.

use keel_llvm::{Block, Builder, IntPredicate, Module, Opcode, Ordering, Value};

/// LLVM's x86 back end takes any scope but the system's for a single thread's.
pub fn widen_device_scope(module: &Module) {
    let all = module.functions().into_iter().flat_map(Value::instructions);
    all.filter(|it| it.is_atomic() && it.has_scope("device")).for_each(|it| _ = it.set_scope(""));
}

/// Makes a compare-and-swap that is sure to fail a plain load, which takes no lock and no cache line away.
/// When a step's lanes contend for one word, that is all of them but one.
pub fn test_before_exchanging(module: &Module) {
    let all = module.functions().into_iter().flat_map(Value::instructions);
    for exchange in all.filter(|it| it.is(Opcode::LLVMAtomicCmpXchg)).collect::<Vec<_>>() {
        let (head, b, expected) = (exchange.block(), Builder::before(exchange), exchange.operand(1));
        let seen = b.load(expected.ty(), exchange.operand(0), exchange.alignment());
        seen.set_ordering(Ordering::LLVMAtomicOrderingSequentiallyConsistent).set_volatile(true);
        let failed = b.insert_value(Value::zero(exchange.ty()), seen, 0);
        let may_succeed = b.icmp(IntPredicate::LLVMIntEQ, seen, expected);

        let (tail, attempt) = (Block::split_before(exchange), head.function().append_block());
        head.terminator().expect("the split leaves a jump").erase();
        Builder::at_end(head).branch(may_succeed, attempt, tail);
        let outcome = Builder::before(exchange).phi(exchange.ty());
        exchange.replace_uses_with(outcome);
        let b = Builder::at_end(attempt);
        outcome.add_incoming(b.insert(exchange.detach()), attempt);
        outcome.add_incoming(failed, head);
        b.jump(tail);
    }
}
