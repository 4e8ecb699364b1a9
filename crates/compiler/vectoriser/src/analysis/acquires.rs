//! Finds the loads that may follow an acquire.
//!
//! Between two barriers, all work-items of a work-group normally read the same value from one address, or
//! else the program has a data race. But work-items that synchronise through a lock or a flag may each read
//! what another has just written.

use keel_ir::space;
use keel_llvm::{Opcode, Value};
use rustc_hash::FxHashSet;

use super::graph::Graph;
use super::objects::underlying_object;
use super::polling::observes;
use crate::instruction::{Call, Effect};
use crate::waiting::is_advisory_barrier;

/// The loads from writable memory that are reachable from an atomic read, a volatile read or a polling loop,
/// with no barrier in between.
pub fn loads_after_acquire(graph: &Graph) -> FxHashSet<Value> {
    let mut loads = FxHashSet::default();
    let mut unvisited = vec![(0, false)];
    let mut seen = FxHashSet::default();
    while let Some((block, mut has_acquired)) = unvisited.pop() {
        if !seen.insert((block, has_acquired)) {
            continue;
        }
        for &instruction in graph.body(block) {
            if has_acquired && reads_writable_memory(instruction) {
                loads.insert(instruction);
            }
            match Call::of(instruction) {
                Some(Call::Barrier) if !is_advisory_barrier(instruction) => has_acquired = false,
                Some(Call::Yield) => has_acquired = true,
                _ => {
                    has_acquired |=
                        observes(instruction) && (instruction.is_used() || instruction.ty().is_void())
                }
            }
        }
        unvisited.extend(graph.successors[block].iter().map(|&to| (to, has_acquired)));
    }
    loads
}

fn reads_writable_memory(instruction: Value) -> bool {
    if Call::of(instruction) == Some(Call::Function) {
        return Effect::of(instruction) != Effect::None;
    }
    instruction.is(Opcode::LLVMLoad)
        && underlying_object(instruction.operand(0)).ty().address_space() != space::CONSTANT
}
