//! Recognises grid-stride loops: `for (i = id; i < n; i += size)`.

use keel_llvm::{IntPredicate, Opcode, Value};
use rustc_hash::FxHashSet;

use super::graph::{Graph, Loop};
use super::objects::{is_global, underlying_object};
use super::shape::Shapes;
use crate::input::Input;
use crate::instruction::{Call, accessed_address, is_speculable};

/// The hardware prefetcher covers strides of fewer elements than this.
const MIN_LARGE_STRIDE: i64 = 64;
/// The depth to which expressions are followed.
const DEPTH: u32 = 8;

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
    /// `group` holds the shapes across the whole work-group.
    pub fn of(graph: &Graph, group: &Shapes, the_loop: Loop) -> Option<Self> {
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

        let test = graph.condition(the_loop.latch).filter(|it| it.is(Opcode::LLVMICmp))?;
        let is_signed = match (test.int_predicate(), graph.successors[the_loop.latch][0] == the_loop.header) {
            (IntPredicate::LLVMIntSLT | IntPredicate::LLVMIntSLE, true) => true,
            (IntPredicate::LLVMIntSGT | IntPredicate::LLVMIntSGE, false) => true,
            (IntPredicate::LLVMIntULT | IntPredicate::LLVMIntULE, true) => false,
            (IntPredicate::LLVMIntUGT | IntPredicate::LLVMIntUGE, false) => false,
            _ => return None,
        };
        let tested = without_extension(test.operand(0));
        let limit = test.operand(1);
        let extends_sign = (tested != test.operand(0)).then(|| test.operand(0).is(Opcode::LLVMSExt));
        let induction = graph
            .phis(the_loop.header)
            .find(|&phi| phi == tested || next_of(graph, the_loop, phi) == tested)?;
        let increment = increment_of(graph, the_loop, induction)?;
        let is_fixed = |it: Value| !is_inside(graph, the_loop, it) && group.of(it).is_uniform();
        let indexed = body()
            .filter_map(accessed_address)
            .filter(|&at| is_global(at) && depends_on(at, induction, DEPTH));
        let arrays = indexed.map(underlying_object).collect::<FxHashSet<_>>().len();
        let start = start_of(graph, the_loop, induction);
        let is_grid_stride = is_fixed(increment)
            && is_fixed(limit)
            && limit.ty().bits() <= 64
            && is_large_stride(increment)
            && !group.of(start).is_uniform()
            && arrays > 0;

        if !is_grid_stride {
            return None;
        }
        let guard = guard_of(graph, the_loop)?;
        let is_predictable =
            graph.condition(guard).into_iter().chain([start]).all(|it| is_function_of_ids(it, group, DEPTH));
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

pub fn is_large_stride(increment: Value) -> bool {
    increment.as_i64().is_none_or(|it| it >= MIN_LARGE_STRIDE)
}

pub fn preheader_of(graph: &Graph, the_loop: Loop) -> usize {
    *graph.predecessors[the_loop.header].iter().min().expect("a loop is entered")
}

pub fn start_of(graph: &Graph, the_loop: Loop, phi: Value) -> Value {
    incoming(phi, graph, preheader_of(graph, the_loop))
}

pub fn next_of(graph: &Graph, the_loop: Loop, phi: Value) -> Value {
    incoming(phi, graph, the_loop.latch)
}

/// The step of a header phi, if it is an induction variable with a loop-invariant step.
pub fn increment_of(graph: &Graph, the_loop: Loop, phi: Value) -> Option<Value> {
    let next = next_of(graph, the_loop, phi);
    if !next.is(Opcode::LLVMAdd) || !next.ty().is_int() {
        return None;
    }
    let side = next.operands().position(|it| it == phi)?;
    let increment = next.operand(1 - side as u32);
    (!is_inside(graph, the_loop, increment)).then_some(increment)
}

fn incoming(phi: Value, graph: &Graph, from: usize) -> Value {
    phi.incoming().into_iter().find(|it| it.1 == graph.blocks[from]).expect("a phi has each edge").0
}

fn is_inside(graph: &Graph, the_loop: Loop, value: Value) -> bool {
    value.is_instruction() && the_loop.contains(graph.block_of(value))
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

fn depends_on(value: Value, source: Value, depth: u32) -> bool {
    let inherits = || is_speculable(value) && value.operands().any(|it| depends_on(it, source, depth - 1));
    value == source || (depth > 0 && value.is_instruction() && inherits())
}

/// Whether a value is computed only from the work-item's coordinates and from work-group-uniform values.
fn is_function_of_ids(value: Value, group: &Shapes, depth: u32) -> bool {
    let inherits =
        || is_speculable(value) && value.operands().all(|it| is_function_of_ids(it, group, depth - 1));
    group.of(value).is_uniform()
        || matches!(Input::of(value), Some(Input::Coordinate(_)))
        || (depth > 0 && inherits())
}
