//! Makes each loop that may wait for another work-item find out at run time whether it does.
//!
//! Each iteration hashes what it reads to decide on leaving. If the hash is that of the iteration before, the
//! work-item has seen nothing new, and yields.

use keel_ir::ops::{Collective, Op};
use keel_llvm::{Builder, IntPredicate, Opcode, Type, Value};

use crate::analysis::graph::{Graph, Loop};
use crate::analysis::polling::{Polling, is_shared_write};
use crate::analysis::traffic::array_of;
use crate::instruction::{Call, accessed_address, is_plain_access};
use crate::kernel::Kernel;
use crate::waiting::{emit_release, emit_yield, reason};

/// After so many iterations a loop yields whatever it reads, since it may poll several places in turn.
const FAIR_ITERATIONS: i32 = 1 << 14;
/// Any odd number with mixed bits.
const HASH_FACTOR: i32 = 0x9E37_79B1_u32 as i32;

/// Says whether any loop polls. It leaves variables for `mem2reg`.
pub fn insert(function: Value, kernel: &Kernel) -> bool {
    let graph = Graph::new(function);
    let loops = graph.loops();
    let polling: Vec<_> =
        loops.iter().filter_map(|&found| Polling::of(&graph, found, kernel.shows_variables)).collect();
    if polling.is_empty() {
        return false;
    }
    if kernel.runs_in_step {
        mark_releases(&graph, &polling);
    }
    let hashes: Vec<_> = polling.iter().map(|it| hash_reads(&graph, it)).collect();
    let waits_for_lanes = |it| matches!(Call::of(it), Some(Call::Collective(collective)) if collective != Collective::ActiveMask);
    let with_collectives: Vec<_> =
        loops.iter().copied().filter(|&found| graph.instructions_of(found).any(waits_for_lanes)).collect();

    for &found in &loops {
        let own = polling.iter().position(|it| it.found == found);
        let has_collective = with_collectives.contains(&found);
        if has_collective {
            // Lanes that have ended their polling would be an iteration ahead of those that come later.
            Op::SubGroup(Collective::Barrier).emit(&in_preheader(&graph, found), &[]);
        }
        // And lanes would start the next iteration's collectives while one of them still polls.
        let gathers =
            has_collective && polling.iter().any(|it| it.found != found && found.contains(it.found.header));
        if !gathers && own.is_none() {
            continue;
        }
        let b = on_back_edge(&graph, found);
        if gathers {
            Op::SubGroup(Collective::Barrier).emit(&b, &[]);
        }
        if let Some(n) = own {
            end_iteration(&b, &graph, &polling[n], hashes[n]);
        }
    }
    true
}

/// Gives the variable that holds the hash of the current iteration.
fn hash_reads(graph: &Graph, polling: &Polling) -> Value {
    let header = &graph.instructions[polling.found.header];
    let b = Builder::before(header[graph.phis(polling.found.header).count()]);
    let hash = b.variable(Type::i32(), 4);
    b.store(Value::i32(1), hash, 4);
    for &read in &polling.reads {
        b.move_before(read.next().expect("a read ends no block"));
        let value = if read.is(Opcode::LLVMAtomicCmpXchg) { b.extract_value(read, 0) } else { read };
        let address = accessed_address(read).filter(|&it| graph.is_inside(it, polling.found));
        let words = [value].into_iter().chain(address).flat_map(|it| words_of(&b, it));
        let mix = |hash, word| b.mul(b.xor(hash, word), Value::i32(HASH_FACTOR));
        b.store(words.fold(b.load(Type::i32(), hash, 4), mix), hash, 4);
    }
    hash
}

fn words_of(b: &Builder, value: Value) -> Vec<Value> {
    let ty = value.ty();
    if !ty.is_scalar() {
        let member = |n: u32| match ty.is_vector() {
            true => b.extract_element(value, Value::i32(n as i32)),
            false => b.extract_value(value, n),
        };
        return (0..ty.count() as u32).flat_map(|n| words_of(b, member(n))).collect();
    }
    let integer = Type::int(ty.bits());
    let bits = b.freeze(if ty.is_pointer() { b.ptrtoint(value, integer) } else { b.bitcast(value, integer) });
    let word = |shift: u32| b.resize(b.lshr(bits, Value::int(integer, shift.into())), Type::i32(), false);
    (0..ty.bits()).step_by(32).map(word).collect()
}

fn end_iteration(b: &Builder, graph: &Graph, polling: &Polling, hash: Value) {
    let zero = Value::i32(0);
    let variable = || {
        let variable = b.variable(Type::i32(), 4);
        in_preheader(graph, polling.found).store(zero, variable, 4);
        variable
    };
    let bit = |is_set: bool, bit: i32| if is_set { bit } else { 0 };
    let yielded = reason::YIELDED | bit(polling.is_global, reason::GLOBAL);

    let mut when_changed = zero;
    if polling.is_direct {
        let iterations = variable();
        let done = b.load(Type::i32(), iterations, 4);
        let is_long = b.icmp(IntPredicate::LLVMIntEQ, done, Value::i32(FAIR_ITERATIONS));
        b.store(b.select(is_long, done, b.add(done, Value::i32(1))), iterations, 4);
        when_changed = b.select(is_long, Value::i32(yielded | reason::BUSY), zero);
    }
    let previous = variable();
    let current = b.load(Type::i32(), hash, 4);
    let is_unchanged = b.icmp(IntPredicate::LLVMIntEQ, current, b.load(Type::i32(), previous, 4));
    b.store(current, previous, 4);
    let when_unchanged = yielded | bit(polling.is_busy, reason::BUSY) | bit(polling.is_lock, reason::LOCK);
    emit_yield(b, b.select(is_unchanged, Value::i32(when_unchanged), when_changed), polling.is_global);
}

/// A lane that holds a lock must run ahead of those that wait for it. It stops after each write that may release
/// the lock, so that the sub-group is in step again as early as it can be.
fn mark_releases(graph: &Graph, polling: &[Polling]) {
    let root = |access: Value| accessed_address(access).map(array_of);
    let polled: Vec<_> = polling.iter().flat_map(|it| &it.reads).filter_map(|&read| root(read)).collect();
    let first = polling[0].found;
    let outermost = std::iter::successors(Some(first), |&inner| graph.outer(inner)).last().unwrap_or(first);
    for block in outermost.header..graph.len() {
        let around = polling.iter().find(|it| Some(it.found) == graph.loop_of[block]);
        for &write in graph.body(block).iter().filter(|&&it| is_shared_write(it)) {
            let may_release = !is_plain_access(write) || root(write).is_some_and(|it| polled.contains(&it));
            if may_release && !around.is_some_and(|it| it.reads.contains(&write)) {
                emit_release(&Builder::before(write.next().expect("a write ends no block")));
            }
        }
    }
}

fn in_preheader(graph: &Graph, found: Loop) -> Builder {
    Builder::before(graph.blocks[graph.parent[found.header]].terminator().expect("a block has a terminator"))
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
