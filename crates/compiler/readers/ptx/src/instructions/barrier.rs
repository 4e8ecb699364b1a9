//! A block's sixteen numbered barriers.
//!
//! One that all threads wait at is the portable module's barrier. Any other is built from atomics in local memory.
//! As in hardware, a warp arrives as a whole, and counts as 32 threads.

use keel_builtins::emit::{Consistency, Emitter, Scope, Sign, Span};
use keel_ir::ops::{Combine, Masked, Op, Query, Range};
use keel_ir::space;
use keel_llvm::Ordering::LLVMAtomicOrderingAcquireRelease;
use keel_llvm::{AtomicOp, Linkage, Type, Value};

use super::atomic::replace;
use super::warp::{ALL_LANES, value_of_lane};
use crate::Result;
use crate::lowering::Lowering;
use crate::syntax::{Constant, Instruction, Operand};
use crate::types::{PREDICATE, U32};

/// A word for each barrier, whose 16-bit fields are the threads that have arrived, their votes, and (in the upper
/// two) a bit for each warp that waits.
const STATES: &str = "keel.barrier_states";
/// A word for each warp. The last to arrive at a barrier writes the votes, with [`RELEASED`], to those that wait.
const RESULTS: &str = "keel.barrier_results";
const RELEASED: i32 = 1 << 16;
const ORDERED: Consistency = Consistency { order: LLVMAtomicOrderingAcquireRelease, scope: Scope::WorkGroup };

/// Whether the instruction is what `__syncthreads` stands for.
pub fn is_syncthreads(instruction: &Instruction) -> bool {
    instruction.has("sync")
        && matches!(instruction.operands[..], [Operand::Constant(Constant::Integer { bits: 0, .. })])
}

pub fn barrier(l: &Lowering) -> Result {
    l.take("cta");
    l.take("aligned");
    let action = l.take_one_of("sync arrive red")?;
    let reduction = if action == "red" { Some(l.take_one_of("popc and or")?) } else { None };
    let first = usize::from(reduction.is_some());
    let number = l.read_u32(first)?;
    let has_count = action == "arrive" || l.operand_count() > 1 + 2 * first;
    let count = if has_count { Some(l.read_u32(first + 1)?) } else { None };
    // For `and`, the threads that say no are counted.
    let vote = match reduction {
        Some(how) => Some(l.xor(l.read(2 + usize::from(has_count), PREDICATE)?, Value::bool(how == "and"))),
        None => None,
    };

    let may_meet_arrivals = l.environment.has_split_barriers && !number.is_zero();
    let votes = if has_count || may_meet_arrivals {
        let count = count.unwrap_or_else(|| l.mul(l.sub_group_count(Range::LocalSize), Value::i32(32)));
        meet(l, number, count, vote.unwrap_or(Value::bool(false)), action != "arrive")
    } else if let Some(vote) = vote {
        l.work_group_combine(Combine::Add, Span::All, l.zext(vote, Type::i32()))
    } else {
        l.op(Op::Barrier, &[])
    };
    match reduction {
        None => Ok(()),
        Some("popc") => l.write(votes, l.take_type("u32").map(|_| U32)?),
        Some(how) => l.write(l.xor(l.is_not_zero(votes), Value::bool(how == "and")), l.take_type("pred")?),
    }
}

fn zeroed_array(l: &Lowering, name: &str, element: Type, count: u64) -> Value {
    let module = l.environment.module;
    module.global(name).unwrap_or_else(|| {
        let variable = module.add_global(name, element.array(count), space::LOCAL).set_alignment(8);
        variable.set_initializer(Value::zero(variable.value_type()));
        variable.set_linkage(Linkage::LLVMLinkOnceODRLinkage);
        variable
    })
}

/// The warp's first lane arrives for all. Returns the votes of all warps, if it waits.
fn meet(l: &Lowering, number: Value, count: Value, vote: Value, waits: bool) -> Value {
    let states = zeroed_array(l, STATES, Type::i64(), 16);
    let results = zeroed_array(l, RESULTS, Type::i32(), 32);
    let state = l.gep(Type::i64(), states, &[l.and(number, Value::i32(15))]);
    let all = Value::i32(ALL_LANES);
    let warp = l.query(Query::SubGroupId);
    let total = l.variable(Type::i32(), 4);
    l.store(Value::i32(0), total, 4);

    l.op(Op::Masked(Masked::Barrier), &[all]);
    let leader = l.trailing_zeros(l.op(Op::Masked(Masked::Ballot), &[all, Value::bool(true)]));
    let votes = l.elementwise("llvm.ctpop", &[l.op(Op::Masked(Masked::Ballot), &[all, vote])]);
    l.when(l.equal(l.lane(), leader), |e| {
        let counts = e.or(e.shl(votes, Value::i32(16)), Value::i32(32));
        let arrival = e.join(&[counts, e.shl(Value::i32(waits.into()), warp)]);
        let is_complete = |e: &Emitter, word| {
            e.not(e.less(Sign::Unsigned, e.zext(e.packed_element(word, 16, 0), Type::i32()), count))
        };
        let old = replace(e, Type::i64(), state, ORDERED, |e, old| {
            let new = e.add(old, arrival);
            e.select(is_complete(e, new), Value::i64(0), new)
        });
        let word = e.add(old, arrival);
        e.when(is_complete(e, word), |e| release(e, results, word));
        if waits {
            let result = e.gep(Type::i32(), results, &[warp]);
            e.repeat_while(|e| e.not(e.is_not_zero(e.atomic_load(Type::i32(), result, ORDERED))));
            let taken = e.atomic_update(AtomicOp::LLVMAtomicRMWBinOpXchg, result, Value::i32(0), ORDERED);
            e.store(e.xor(taken, Value::i32(RELEASED)), total, 4);
        }
    });
    l.op(Op::Masked(Masked::Barrier), &[all]);
    value_of_lane(l, l.load(Type::i32(), total, 4), leader)
}

fn release(e: &Emitter, results: Value, state: Value) {
    let result = e.or(e.zext(e.packed_element(state, 16, 1), Type::i32()), Value::i32(RELEASED));
    let waiting = e.packed_element(state, 32, 1);
    let end = e.sub(Value::i32(32), e.leading_zeros(waiting));
    e.count(e.trailing_zeros(waiting), end, Value::i32(1), |e, warp| {
        e.when(e.trunc(e.lshr(waiting, warp), Type::bool()), |e| {
            e.atomic_store(e.gep(Type::i32(), results, &[warp]), result, ORDERED);
        });
    });
}
