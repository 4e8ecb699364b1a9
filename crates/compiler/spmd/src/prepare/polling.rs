//! Finds loops that may wait for another work-item, and makes each round of them yield.
//!
//! Under a mask such a loop would never end: the work-item that it waits for cannot run until it has.

use std::collections::BTreeSet;

use keel_ir::ops::{Collective, Op};
use keel_llvm::{Builder, FloatPredicate, IntPredicate, Opcode, Value};
use rustc_hash::FxHashSet;

use crate::analysis::graph::{Graph, Loop};
use crate::input::emit_yield;
use crate::instruction::{Call, accessed_address, is_plain_access};

/// Says whether any loop polls.
pub fn insert_yields(function: Value) -> bool {
    let graph = Graph::new(function);
    let loops = graph.loops();
    let retries: FxHashSet<Value> =
        loops.iter().flat_map(|&it| lock_free_retry(&graph, it)).flatten().collect();
    let polling: Vec<Loop> =
        loops.iter().copied().filter(|&it| exit_depends_on_others(&graph, it, &retries)).collect();
    let has_collective =
        |found| instructions(&graph, found).any(|it| matches!(Call::of(it), Some(Call::Collective(_))));
    let holds_polling =
        |outer: Loop| polling.iter().any(|inner| *inner != outer && outer.contains(inner.header));
    // In these, lanes would start the next round's collectives while one of them still polls.
    let gathering: Vec<Loop> =
        loops.iter().copied().filter(|&it| holds_polling(it) && has_collective(it)).collect();
    // And lanes that have ended their polling would be a round ahead of those that come later.
    for found in loops.iter().filter(|&&it| !polling.is_empty() && has_collective(it)) {
        let end = graph.blocks[graph.parent[found.header]].terminator().expect("a block has a terminator");
        Op::SubGroup(Collective::Barrier).emit(&Builder::before(end), &[]);
    }
    for found in loops.iter().filter(|it| gathering.contains(it) || polling.contains(it)) {
        let b = on_back_edge(&graph, *found);
        if gathering.contains(found) {
            Op::SubGroup(Collective::Barrier).emit(&b, &[]);
        }
        if polling.contains(found) {
            emit_yield(&b);
        }
    }
    !polling.is_empty()
}

fn instructions(graph: &Graph, found: Loop) -> impl Iterator<Item = Value> {
    graph.instructions[found.blocks()].iter().flatten().copied()
}

/// A builder in a new latch. Rebuilding the header's phis makes the graph's lists of them stale.
fn on_back_edge(graph: &Graph, found: Loop) -> Builder {
    let (header, latch) = (graph.blocks[found.header], graph.blocks[found.latch]);
    let b = Builder::at_end(header.function().append_block());
    for (n, _) in (0..).zip(latch.successors()).filter(|&(_, successor)| successor == header) {
        latch.set_successor(n, b.block());
    }
    header.rename_predecessor(latch, b.block());
    b.set_location(latch.terminator().and_then(Value::location));
    Builder::before(b.jump(header))
}

/// Whether an instruction can see what another work-item has just written.
fn observes(instruction: Value) -> bool {
    let is_own =
        |it: Value| accessed_address(it).is_some() && !is_plain_access(it) && !it.is(Opcode::LLVMStore);
    is_own(instruction)
        || instruction.callee().is_some_and(|callee| callee.instructions().into_iter().any(is_own))
}

fn exit_depends_on_others(graph: &Graph, found: Loop, retries: &FxHashSet<Value>) -> bool {
    let mut unvisited: Vec<_> =
        instructions(graph, found).filter(|&it| observes(it) && !retries.contains(&it)).collect();
    let mut seen: FxHashSet<_> = unvisited.iter().copied().collect();
    while let Some(value) = unvisited.pop() {
        let mut dependents = value.users();
        if value.is(Opcode::LLVMBr) {
            // Follow both sides until they meet. The phis on the way depend on which was taken.
            let forward =
                |block: usize| graph.successors[block].iter().copied().filter(move |&to| to > block);
            let mut sides: BTreeSet<_> = forward(graph.block_of(value)).collect();
            while let Some(block) = sides.pop_first() {
                if !found.contains(block) {
                    return true;
                }
                dependents.extend(graph.phis(block));
                if !sides.is_empty() {
                    sides.extend(forward(block));
                }
            }
        }
        let is_inside = |it: &Value| graph.position(it.block()).is_some_and(|block| found.contains(block));
        unvisited.extend(dependents.into_iter().filter(is_inside).filter(|&it| seen.insert(it)));
    }
    false
}

/// The exchange and the reads of `do old = *p; while (cas(p, old, f(old)) != old)`. Such a loop waits for
/// nobody: in each round at least one lane leaves it.
fn lock_free_retry(graph: &Graph, found: Loop) -> Option<Vec<Value>> {
    let exchange = instructions(graph, found).find(|it| it.is(Opcode::LLVMAtomicCmpXchg))?;
    let expected = without_casts(exchange.operand(1));
    let is_field = |value: Value, n: u32| {
        value.is(Opcode::LLVMExtractValue) && value.operand(0) == exchange && value.member_path() == [n]
    };
    let is_read = |value: Value| value.is(Opcode::LLVMLoad) && value.operand(0) == exchange.operand(0);
    let is_in_loop = |value: Value| value.is_instruction() && found.contains(graph.block_of(value));
    let fresh = if expected.is_phi() && graph.block_of(expected) == found.header {
        expected
            .incoming()
            .into_iter()
            .find(|&(_, from)| from == graph.blocks[found.latch])
            .map(|it| without_casts(it.0))?
    } else {
        expected
    };
    if !is_in_loop(fresh) || !(is_field(fresh, 0) || is_read(fresh)) {
        return None;
    }

    let block = graph.block_of(exchange);
    let condition = graph.condition(block)?;
    let compares_old = || {
        let sides = [0, 1].map(|n| without_casts(condition.operand(n)));
        sides.contains(&expected) && sides.iter().any(|&side| is_field(side, 0))
    };
    let true_on_success = match condition.opcode()? {
        Opcode::LLVMICmp if compares_old() => condition.int_predicate() == IntPredicate::LLVMIntEQ,
        Opcode::LLVMFCmp if compares_old() => condition.float_predicate() == FloatPredicate::LLVMRealOEQ,
        _ => is_field(condition, 1).then_some(true)?,
    };
    let on_success = graph.successors[block][usize::from(!true_on_success)];
    (!found.contains(on_success))
        .then(|| [exchange, fresh].into_iter().chain(expected.operands().map(without_casts)).collect())
}

fn without_casts(value: Value) -> Value {
    if value.is(Opcode::LLVMBitCast) || value.is(Opcode::LLVMFreeze) {
        without_casts(value.operand(0))
    } else {
        value
    }
}
