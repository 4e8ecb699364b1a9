//! Reconverges a GPU's warp after a polling loop, if the kernel is warp-synchronous.
//!
//! The hardware lets lanes that have left such a loop run ahead, since the lanes still in it may be waiting
//! for them. So a barrier is added only where no later code could end a wait.

use std::collections::BTreeSet;

use keel_ir::ops::{Collective, Op};
use keel_llvm::{Builder, Value};

use crate::analysis::graph::Graph;
use crate::analysis::polling::Polling;
use crate::analysis::writers::{may_end_wait, signals_to_other_groups};
use crate::instruction::Call;

/// Puts a sub-group barrier before the first volatile access that follows all such loops.
pub fn insert_barrier(function: Value) {
    let graph = Graph::new(function);
    let polling: Vec<_> =
        graph.loops().into_iter().filter_map(|the_loop| Polling::of(&graph, the_loop, false)).collect();
    let may_unblock = |instruction: Value| {
        signals_to_other_groups(instruction)
            || polling.iter().any(|it| it.reads.contains(&instruction) || may_end_wait(it, instruction))
    };

    let mut leads_to_signal = vec![false; graph.len()];
    let mut unvisited: Vec<_> =
        (0..graph.len()).filter(|&block| graph.body(block).iter().any(|&it| may_unblock(it))).collect();
    while let Some(block) = unvisited.pop() {
        if !std::mem::replace(&mut leads_to_signal[block], true) {
            unvisited.extend(&graph.predecessors[block]);
        }
    }

    // The blocks are in topological order. So when the frontier is a single block, all paths from the loops
    // pass through it. In any other block the barrier would need a vote at an enclosing branch, which could
    // block a lane that has yet to signal.
    let mut frontier: BTreeSet<_> = polling.iter().map(|it| it.the_loop.header).collect();
    while let Some(block) = frontier.pop_first() {
        let body = graph.body(block);
        let successors = &graph.successors[block];
        let start = body.iter().rposition(|&it| may_unblock(it)).map_or(0, |last| last + 1);
        let marker = body[start..].iter().find(|&&it| Call::of(it) == Some(Call::WarpSync));
        if let Some(&marker) = marker
            && frontier.is_empty()
            && successors.iter().all(|&next| !leads_to_signal[next])
        {
            Op::SubGroup(Collective::Barrier).emit(&Builder::before(marker), &[]);
            return;
        }
        if successors.is_empty() {
            return;
        }
        frontier.extend(successors.iter().filter(|&&next| next > block));
    }
}
