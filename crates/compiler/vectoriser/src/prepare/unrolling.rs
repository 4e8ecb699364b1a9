//! Unrolls loops in which each work-item reads along its own row, as in `a[id * n + i]`, so that their loads
//! can be merged.
//!
//! In a single iteration the load is a gather. After unrolling, the loads of several iterations form an
//! interleave group, which needs only one load for each lane.

use keel_llvm::{Opcode, Value};

use crate::analysis::address::addends;
use crate::analysis::graph::{Graph, Loop};
use crate::input::Input;
use crate::instruction::{is_plain_access, is_speculable};
use crate::plan::cost::TRIP_COUNT_PERCENT;

const UNROLL_FACTOR: i32 = 4;
const MAX_INSTRUCTIONS: usize = 60;

/// Asks LLVM to unroll such loops, and returns whether there are any.
pub fn mark_for_unrolling(function: Value) -> bool {
    let graph = Graph::new(function);
    let row_loops: Vec<_> =
        graph.loops().into_iter().filter(|&the_loop| reads_own_row(&graph, the_loop)).collect();
    for the_loop in &row_loops {
        let hint = |name, value| Value::node(&[Value::node_text(name), value]);
        let share = |percent| hint(TRIP_COUNT_PERCENT, Value::i32(percent));
        graph.instructions[the_loop.latch].last().expect("a block has a terminator").set_loop_hints(&[
            hint("llvm.loop.unroll.count", Value::i32(UNROLL_FACTOR)),
            hint("llvm.loop.unroll.followup_unrolled", share(100 / UNROLL_FACTOR)),
            hint("llvm.loop.unroll.followup_remainder", share(5)),
        ]);
    }
    !row_loops.is_empty()
}

fn reads_own_row(graph: &Graph, the_loop: Loop) -> bool {
    let body = graph.body(the_loop.header);
    let is_load = |it: &Value| it.is(Opcode::LLVMLoad) && is_plain_access(*it);
    let is_induction = |value: &Value| {
        let advances = |next: Value| {
            next.is(Opcode::LLVMAdd) && next.operand(0) == *value && next.operand(1).as_i64() == Some(1)
        };
        graph.phis(the_loop.header).any(|phi| phi == *value) && value.operands().any(advances)
    };
    let is_row_load = |load: &Value| {
        let parts = addends(load.operand(0));
        let is_row = |it: &Value| {
            let is_scaled = it.is(Opcode::LLVMMul) || it.is(Opcode::LLVMShl);
            is_scaled && graph.block_of(*it) < the_loop.header && depends_on_id(*it, 6)
        };
        parts.iter().any(is_induction) && parts.iter().any(is_row)
    };
    the_loop.header == the_loop.latch
        && body.len() <= MAX_INSTRUCTIONS
        && body.iter().all(|it| is_speculable(*it) || is_load(it))
        && graph.condition(the_loop.latch).is_some_and(|it| !depends_on_id(it, 6))
        && body.iter().filter(|it| is_load(it)).any(is_row_load)
}

/// Whether a value depends on the ID in dimension 0, along which such kernels are vectorised.
fn depends_on_id(value: Value, depth: u32) -> bool {
    value.is_instruction()
        && (Input::of(value) == Some(Input::Coordinate(0))
            || (depth > 0 && value.operands().any(|it| depends_on_id(it, depth - 1))))
}
