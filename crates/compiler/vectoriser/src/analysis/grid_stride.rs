//! Recognises grid-stride loops: `for (i = id; i < n; i += size)`.

use keel_llvm::{Opcode, Value};
use rustc_hash::FxHashSet;

use super::graph::{Graph, Loop};
use super::indices::Indices;
use super::indices::step::Step;
use super::induction::{increment_of, next_of, preheader_of, start_of};
use super::monotone::MonotoneTest;
use super::objects::{is_global, underlying_object};
use super::shape::Shapes;
use crate::instruction::{Call, accessed_address, is_speculable};

/// The hardware prefetcher covers strides of fewer elements than this.
const MIN_LARGE_STRIDE: i64 = 64;

/// An innermost loop that exits at its latch, once `induction + increment` is no longer below `limit`.
pub struct GridStrideLoop {
    pub the_loop: Loop,
    /// A block that every work-item runs exactly once, unless it has returned: the preheader, or the
    /// zero-trip test before it.
    pub guard: usize,
    pub induction: Value,
    /// The increment and the limit are uniform across the work-group.
    pub increment: Value,
    pub limit: Value,
    pub is_signed: bool,
    /// If the exit test extends the induction variable, this says whether it is a sign extension.
    pub extends_sign: Option<bool>,
    /// The number of arrays that the induction variable indexes.
    pub arrays: usize,
}

impl GridStrideLoop {
    /// `group` and `indices` compare values across the whole work-group.
    pub fn of(graph: &Graph, group: &Shapes, indices: &Indices, the_loop: Loop) -> Option<Self> {
        let body = || graph.instructions[the_loop.blocks()].iter().flatten().copied();
        let is_simple = |block: usize| {
            let stays = graph.successors[block].iter().all(|&to| the_loop.contains(to));
            graph.loop_of[block] == Some(the_loop) && (stays || block == the_loop.latch)
        };
        let waits = |it| {
            matches!(Call::of(it), Some(Call::Barrier | Call::Yield | Call::Collective(_) | Call::Masked(_)))
        };
        let moves_pointer = graph.phis(the_loop.header).any(|it| it.ty().is_pointer());
        if !the_loop.blocks().all(is_simple) || body().any(waits) || moves_pointer {
            return None;
        }

        let is_fixed = |it: Value| !graph.is_inside(it, the_loop) && group.of(it).is_uniform();
        let MonotoneTest { moving, limit, order, .. } =
            MonotoneTest::of(graph.condition(the_loop.latch)?, is_fixed)?;
        let stays_if_true = graph.successors[the_loop.latch][0] == the_loop.header;
        let is_signed = order.filter(|order| order.holds_below == stays_if_true)?.is_signed;
        let tested = without_extension(moving);
        let extends_sign = (tested != moving).then(|| moving.is(Opcode::LLVMSExt));
        let induction = graph
            .phis(the_loop.header)
            .find(|&phi| phi == tested || next_of(graph, the_loop, phi) == tested)?;
        let increment = increment_of(graph, the_loop, induction)?;
        let is_strided = |step: Step| step.is_at_least(1);
        let indexed = body()
            .filter_map(accessed_address)
            .filter(|&at| is_global(at) && is_strided(indices.per_iteration(graph, the_loop, at)));
        let arrays = indexed.map(underlying_object).collect::<FxHashSet<_>>().len();
        let start = start_of(graph, the_loop, induction);
        let is_grid_stride = is_fixed(increment)
            && limit.ty().bits() <= 64
            && increment.as_i64().is_none_or(|it| it >= MIN_LARGE_STRIDE)
            && !group.of(start).is_uniform()
            && arrays > 0;

        if !is_grid_stride {
            return None;
        }
        let guard = guard_of(graph, the_loop)?;
        let is_predictable =
            graph.condition(guard).into_iter().chain([start]).all(|it| !indices.of(it).sources.opaque);
        is_predictable.then_some(Self {
            the_loop,
            guard,
            induction,
            increment,
            limit,
            is_signed,
            extends_sign,
            arrays,
        })
    }
}

fn guard_of(graph: &Graph, the_loop: Loop) -> Option<usize> {
    let is_passed_once = |block: usize| {
        let skips = |to: &usize| *to > block && !graph.only_returns(*to);
        graph.loop_of[block].is_none() && !graph.successors[..block].iter().flatten().any(skips)
    };
    let preheader = preheader_of(graph, the_loop);
    let can_hoist =
        graph.phis(preheader).next().is_none() && graph.body(preheader).iter().all(|&it| is_speculable(it));
    match graph.predecessors[preheader][..] {
        [test] if can_hoist && graph.condition(test).is_some() && is_passed_once(test) => Some(test),
        _ => is_passed_once(preheader).then_some(preheader),
    }
}

fn without_extension(value: Value) -> Value {
    if value.is(Opcode::LLVMSExt) || value.is(Opcode::LLVMZExt) { value.operand(0) } else { value }
}
