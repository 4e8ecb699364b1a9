//! Counts each work-item's barriers, and makes it check that its neighbour has reached the same one.

use keel_abi::check::{Action, SITE_BITS};
use keel_abi::program::MAX_GROUP_SIZE;
use keel_ir::ops::{Collective, Masked, Op, Range};
use keel_llvm::{Block, Builder, IntPredicate, Type, Value};

use crate::hooks;
use crate::sites::SiteTable;

/// Every function with a barrier must have been inlined into the kernel.
pub fn watch(kernel: Value, site_table: &mut SiteTable) {
    let b = Builder::before(kernel.entry_block().first_instruction().expect("a block is not empty"));
    let count = b.variable(Type::i64(), 8);
    let zero = Value::i64(0);
    b.store(zero, count, 8);
    let calls: Vec<_> = kernel.instructions().into_iter().filter_map(|it| Some((Op::of(it)?, it))).collect();
    for (op, call) in calls {
        let mut record = |action| {
            let site = Value::i64(site_table.site(call, action) as i64);
            hooks::record_access(&Builder::before(call), site, [zero; 4]);
        };
        match op {
            Op::Barrier | Op::GridBarrier => {
                if op == Op::GridBarrier {
                    record(Action::GridBarrier);
                }
                compare_arrivals(call, count, site_table.site(call, Action::Barrier))
            }
            Op::SubGroup(Collective::Barrier) | Op::Masked(Masked::Barrier) => {
                record(Action::SubGroupBarrier)
            }
            _ => {}
        }
    }
}

/// A neighbour is at most one barrier ahead, so two rows of tokens are enough.
fn compare_arrivals(barrier: Value, count: Value, site: u64) {
    let b = &Builder::before(barrier);
    let one = Value::i64(1);
    let zero = Value::i64(0);
    let passed = b.add(b.load(Type::i64(), count, 8), one);
    b.store(passed, count, 8);
    let token = b.or(b.shl(passed, Value::i64(SITE_BITS.into())), Value::i64(site as i64 % (1 << SITE_BITS)));
    let slot = |item| {
        b.gep(Type::i64().array(MAX_GROUP_SIZE.into()), hooks::arrivals(b), &[b.and(passed, one), item])
    };
    b.store(token, slot(hooks::item(b)), 8);

    let head = barrier.block();
    let rest = Block::split_before(barrier.next().expect("a call ends no block"));
    head.terminator().expect("a split block ends in a jump").erase();
    b.move_to_end(head);
    let items = (0..3).fold(one, |all, n| b.mul(all, Op::Range(Range::LocalSize, n).emit(b, &[])));
    let next = b.add(hooks::item(b), one);
    let neighbour = b.select(b.icmp(IntPredicate::LLVMIntEQ, next, items), zero, next);
    let is_there = b.icmp(IntPredicate::LLVMIntEQ, b.load(Type::i64(), slot(neighbour), 8), token);
    let absent = b.new_block();
    hooks::expect_first(b.branch(is_there, rest, absent));
    b.move_to_end(absent);
    hooks::report_violation(b, Value::i64(site as i64), [zero, neighbour, zero]);
    b.jump(rest);
}
