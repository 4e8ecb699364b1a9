//! Coalesces the spill slots of a loop-carried value, in a loop that contains a barrier.
//!
//! In `for (...) { barrier(); sum += x; barrier(); }` the new sum is spilled across the second barrier, and
//! then copied to the old sum's slot for the next iteration. If the old sum is dead when the new one is
//! computed, they can share one slot.

use keel_llvm::Value;
use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::live_across::{LiveAcross, SpillKind};
use super::regions::Regions;

/// Maps each such new value to the header phi whose slot it can share.
pub fn coalesced_slots(
    graph: &Graph,
    regions: &Regions,
    live_across: &LiveAcross,
) -> FxHashMap<Value, Value> {
    let is_spilled = |value| live_across.spill_kind(value) == Some(SpillKind::Spilled);
    let mut found = FxHashMap::default();
    for split_loop in graph.loops().into_iter().filter(|it| regions.entry[it.header].is_some()) {
        for old in graph.phis(split_loop.header).filter(|&phi| is_spilled(phi)) {
            let latch = graph.blocks[split_loop.latch];
            let Some((new, _)) =
                old.incoming().into_iter().find(|&(new, from)| from == latch && is_spilled(new))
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
            let is_in_iteration =
                graph.loop_of[block] == Some(split_loop) && !(new.is_phi() && block == split_loop.header);
            if is_in_iteration && old.users().into_iter().all(precedes) {
                found.entry(new).or_insert(old);
            }
        }
    }
    found
}
