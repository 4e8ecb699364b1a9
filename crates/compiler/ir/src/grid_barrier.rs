//! Implements the barrier over all work-groups with a counter, which those that have arrived poll.

use keel_llvm::{AtomicOp, Block, Builder, IntPredicate, Module, Ordering, Type, Value};

use crate::ops::{Op, Query, Range, Resource};

pub fn expand_grid_barriers(module: &Module) {
    let declarations =
        module.functions().into_iter().filter(|it| Op::parse(&it.name()) == Some(Op::GridBarrier));
    declarations.flat_map(Value::users).for_each(expand_call);
}

fn expand_call(call: Value) {
    let b = &Builder::before(call);
    let head = call.block();
    let rest = Block::split_before(call);
    let [arrive, poll] = [(); 2].map(|()| head.function().append_block());
    head.terminator().expect("the split leaves a jump").erase();

    b.move_to_end(head);
    Op::Barrier.emit(b, &[]);
    let id = Op::Query(Query::LocalLinearId).emit(b, &[]);
    b.branch(b.icmp(IntPredicate::LLVMIntEQ, id, Value::i32(0)), arrive, rest);

    // The counter is never reset. Each barrier opens at the next multiple of the number of work-groups.
    b.move_to_end(arrive);
    let one = Value::i64(1);
    let counter = Op::Resource(Resource::GridArrivals).emit(b, &[]);
    let groups = (0..3).fold(one, |product, d| b.mul(product, Op::Range(Range::NumGroups, d).emit(b, &[])));
    let ordering = Ordering::LLVMAtomicOrderingSequentiallyConsistent;
    b.fence(ordering);
    let ticket = b.atomic_rmw(AtomicOp::LLVMAtomicRMWBinOpAdd, counter, one, ordering);
    let goal = b.mul(b.add(b.udiv(ticket, groups), one), groups);
    b.jump(poll);

    b.move_to_end(poll);
    let arrived = b.load(Type::i64(), counter, 8).set_ordering(ordering);
    b.branch(b.icmp(IntPredicate::LLVMIntULT, arrived, goal), poll, rest);

    Op::Barrier.emit(&Builder::before(call), &[]);
    call.erase();
}
