//! Saved values that a loop around a barrier can update in place.
//!
//! In `for (...) { barrier(); sum += x; barrier(); }` the new sum is saved across the second barrier, and
//! then copied to the old sum's slot for the next round. If the old one is dead by then, one slot serves.

use keel_llvm::Value;
use rustc_hash::FxHashMap;

use super::crossing::{Carriage, Crossing};
use super::graph::Graph;
use super::regions::Regions;

/// For each such new value, the loop's phi whose slot it can have.
pub fn updates(graph: &Graph, regions: &Regions, crossing: &Crossing) -> FxHashMap<Value, Value> {
    let is_saved = |value| crossing.carriage(value) == Some(Carriage::Saved);
    let mut found = FxHashMap::default();
    for cut_loop in graph.loops().into_iter().filter(|it| regions.entry[it.header].is_some()) {
        for old in graph.phis(cut_loop.header).filter(|&phi| is_saved(phi)) {
            let latch = graph.blocks[cut_loop.latch];
            let Some((new, _)) =
                old.incoming().into_iter().find(|&(new, from)| from == latch && is_saved(new))
            else {
                continue;
            };
            let block = graph.block_of(new);
            let earlier = || graph.instructions[block].iter().take_while(|&&it| it != new);
            let precedes = |user: Value| {
                let is_earlier = |place| graph.position(place).is_none_or(|place| place < block);
                if user.is_phi() {
                    user.incoming().into_iter().all(|(value, from)| value != old || is_earlier(from))
                } else {
                    user == new || is_earlier(user.block()) || earlier().any(|&it| it == user)
                }
            };
            let is_in_round =
                graph.loop_of[block] == Some(cut_loop) && !(new.is_phi() && block == cut_loop.header);
            if is_in_round && old.users().into_iter().all(precedes) {
                found.entry(new).or_insert(old);
            }
        }
    }
    found
}
