//! The lockstep schedule, in which all work-items move together and each region is a loop over the tiles.

use std::collections::{BTreeMap, BTreeSet};

use keel_llvm::{Block, Type, Value};

use super::flow::emit_region;
use super::side_exits;
use crate::analysis::bounds::RowBound;
use crate::analysis::regions::Target;
use crate::emit::branches::{if_then, insertion_point};
use crate::emit::context::EmitContext;
use crate::emit::tiles::SimdPosition;
use crate::emit::widener::Widener;
use crate::plan::choice::Choice;

const FINISHED: i32 = -1;

pub fn emit_group(cx: &EmitContext, choice: &Choice) {
    let b = cx.b;
    let structure = cx.plan.structure;
    let starts: BTreeMap<usize, Block> =
        structure.regions.all().map(|region| (region, b.new_block())).collect();
    let finished = b.new_block();
    let next = b.variable(Type::i32(), 4);
    b.jump(starts[&0]);

    for (&region, &start) in &starts {
        let cx = &EmitContext { plan: choice.own_plan(region).unwrap_or(cx.plan), ..*cx };
        let lanes = cx.lanes();
        b.move_to_end(start);
        b.store(Value::i32(FINISHED), next, 4);
        let has_exits = cx.plan.exits.is_in(region);
        let before_tiles = insertion_point(b);
        let bound = row_bound(cx, region);
        cx.for_tiles_while(bound.and_then(|it| it.row_length), |position| {
            let remaining = cx.storage.state.map(|slot| cx.slot_address(position, slot));
            let leave = |target: usize, mask: Value| {
                b.store(Value::i32(target as i32), next, 4);
                if let Some(slot) = remaining {
                    b.store(b.zext(lanes.bits(mask), Type::i64()), slot, 8);
                }
            };
            let run = |mask| {
                if let Some(slot) = remaining {
                    b.store(Value::i64(0), slot, 8);
                }
                if remaining.is_none() && !has_exits {
                    // Every tile chooses the same next region, so the choice need not be a loop-carried
                    // value.
                    b.store(Value::i32(FINISHED), next, 4);
                }
                let mut widener = Widener::new(cx, position, mask, before_tiles);
                emit_region(&mut widener, region, &leave);
                widener
            };
            if remaining.is_none() || region == 0 {
                return row_continues(&mut run(cx.tile_mask(position)), bound);
            }
            let mask = cx.remaining_lanes(position);
            if_then(b, lanes.any(mask), || {
                run(mask);
            });
            Value::bool(true)
        });
        if has_exits {
            let next = b.load(Type::i32(), next, 4);
            side_exits::transfer_lockstep(cx, next, successors(cx, region).into_iter());
        }
        let switch = b.switch(b.load(Type::i32(), next, 4), finished);
        for target in successors(cx, region) {
            switch.add_case(Value::i32(target as i32), starts[&target]);
        }
    }
    b.move_to_end(finished);
}

impl EmitContext<'_> {
    /// The lanes of a SIMD group that have not returned. This is valid once the first region has run.
    pub fn remaining_lanes(&self, position: SimdPosition) -> Value {
        let b = self.b;
        let count = self.plan.vf.lanes();
        let Some(slot) = self.storage.state else { return self.tile_mask(position) };
        let bits = b.load(Type::i64(), self.slot_address(position, slot), 8);
        b.bitcast(b.trunc(bits, Type::int(count)), Type::bool().vector(count))
    }
}

/// The bound at which the loop over a row of tiles may stop.
fn row_bound(cx: &EmitContext, region: usize) -> Option<RowBound> {
    // A SIMD group that takes a side exit does not choose the next region, so the others must still run to do
    // that.
    let may_stop = !cx.plan.exits.is_in(region) && (cx.storage.state.is_none() || region == 0);
    cx.plan
        .structure
        .bounds
        .get(&region)
        .copied()
        .filter(|bound| may_stop && bound.axis == cx.plan.vf.axes[0])
}

/// Emits a test that is false once the rest of the row can have no work in this region.
fn row_continues(widener: &mut Widener, bound: Option<RowBound>) -> Value {
    let b = widener.b;
    let vf = widener.plan.vf;
    let Some(bound) = bound else { return Value::bool(true) };
    widener.forget_reloaded();
    let last = if widener.shape(bound.condition).is_uniform() {
        widener.scalar(bound.condition)
    } else {
        b.extract_element(widener.all_lanes(bound.condition), Value::i64(i64::from(vf.columns) - 1))
    };
    b.freeze(if bound.passes_on { last } else { b.not(last) })
}

fn successors(cx: &EmitContext, region: usize) -> BTreeSet<usize> {
    let graph = &cx.plan.structure.graph;
    let regions = &cx.plan.structure.regions;
    let blocks = (region..graph.len()).filter(|&block| regions.of_block[block] == region);
    let targets =
        blocks.flat_map(|from| graph.successors[from].iter().map(move |&to| regions.target(graph, from, to)));
    targets.filter_map(|target| if let Target::Region(next) = target { Some(next) } else { None }).collect()
}
