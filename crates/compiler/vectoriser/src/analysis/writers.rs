//! Relates the rest of a kernel to its polling loops: whether other code may end their wait, and whether it
//! could observe lanes that run ahead of them.
//!
//! Pointer arguments are assumed not to alias. That is unproved, so the results only decide how soon lanes
//! stop waiting for the rest of their sub-group.

use keel_ir::ops::Collective;
use keel_llvm::{Opcode, Value};
use rustc_hash::FxHashSet;

use super::graph::{Graph, Loop};
use super::objects::{is_global, underlying_object};
use super::polling::{Polling, is_shared_write, may_be_shared};
use crate::instruction::{Call, Effect, accessed_address, is_plain_access};
use crate::waiting::is_advisory_barrier;

/// Whether the kernel may write the polled memory, apart from the loop's own atomics.
pub fn is_written(graph: &Graph, polling: &Polling) -> bool {
    graph.instructions.iter().flatten().any(|&it| may_end_wait(polling, it))
}

/// Whether a lane that has left the loop may reach a collective before the write that ends the others' wait.
/// A lane that holds a lock across a collective does.
pub fn is_written_after_collective(graph: &Graph, polling: &Polling) -> bool {
    let the_loop = polling.the_loop;
    let mut unvisited: Vec<_> = the_loop.blocks().map(|block| (block, false)).collect();
    let mut seen = FxHashSet::default();
    while let Some((block, mut has_passed)) = unvisited.pop() {
        if !seen.insert((block, has_passed)) {
            continue;
        }
        for &instruction in graph.body(block) {
            if has_passed && may_end_wait(polling, instruction) {
                return true;
            }
            has_passed |= matches!(Call::of(instruction), Some(Call::Collective(_)));
        }
        let successors = graph.successors[block].iter().filter(|&&to| to != the_loop.header);
        unvisited.extend(successors.map(|&to| (to, has_passed)));
    }
    false
}

/// Whether the host or another kernel may act on what this one writes while it runs.
pub fn signals_outside(graph: &Graph) -> bool {
    graph.instructions.iter().flatten().any(|&it| signals_to_other_groups(it))
}

pub fn signals_to_other_groups(instruction: Value) -> bool {
    let is_ordered = is_shared_write(instruction) && !is_plain_access(instruction);
    let is_call = Call::of(instruction) == Some(Call::Function) && Effect::of(instruction) == Effect::Writes;
    is_call
        || instruction.is(Opcode::LLVMFence)
        || (is_ordered && accessed_address(instruction).is_some_and(is_global))
}

/// Whether lanes may read what their neighbours write, between a polling loop and the next barrier.
pub fn relies_on_convergence_after_polling(graph: &Graph) -> bool {
    let polls = |the_loop: &Loop| Call::of(graph.instructions[the_loop.latch][0]) == Some(Call::Yield);
    let mut unvisited: Vec<_> =
        graph.loops().into_iter().filter(polls).map(|the_loop| the_loop.latch).collect();
    let mut seen = FxHashSet::default();
    while let Some(block) = unvisited.pop() {
        let first = graph.instructions[block][0];
        let is_barrier = Call::of(first) == Some(Call::Barrier) && !is_advisory_barrier(first);
        if is_barrier || !seen.insert(block) {
            continue;
        }
        let is_polling = graph.loop_of[block].is_some_and(|the_loop| polls(&the_loop));
        let observes = |it: Value| match accessed_address(it) {
            Some(address) if it.is(Opcode::LLVMLoad) => {
                !is_polling && may_be_shared(address) && !(is_plain_access(it) && is_argument_array(address))
            }
            _ => matches!(
                Call::of(it),
                Some(Call::Other | Call::Function | Call::Collective(Collective::ActiveMask))
            ),
        };
        if graph.body(block).iter().any(|&it| observes(it)) {
            return true;
        }
        unvisited.extend(&graph.successors[block]);
    }
    false
}

fn is_argument_array(address: Value) -> bool {
    is_global(address) && underlying_object(address).is_argument()
}

pub fn may_end_wait(polling: &Polling, instruction: Value) -> bool {
    if instruction.callee().is_some_and(|callee| !callee.is_declaration()) {
        return Effect::of(instruction) == Effect::Writes;
    }
    if !is_shared_write(instruction) {
        return false;
    }
    let written = accessed_address(instruction).expect("a write has an address");
    let may_read_it =
        |read: &Value| accessed_address(*read).is_none_or(|address| may_overlap(address, written));
    !polling.reads.contains(&instruction) && polling.reads.iter().any(may_read_it)
}

fn may_overlap(first: Value, second: Value) -> bool {
    let is_known = |address: Value| !is_global(address) || underlying_object(address).is_argument();
    let are_both_local = !is_global(first) && !is_global(second);
    underlying_object(first) == underlying_object(second)
        || are_both_local
        || !is_known(first)
        || !is_known(second)
}
