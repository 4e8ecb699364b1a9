//! Asks LLVM to unroll the loops that [`crate::plan::locality`] has chosen.

use keel_llvm::Value;

use crate::analysis::graph::{Graph, Loop};
use crate::plan::cost::TRIP_COUNT_PERCENT;

const UNROLL_FACTOR: i32 = 4;

pub fn mark_for_unrolling(graph: &Graph, row_loops: &[Loop]) {
    for the_loop in row_loops {
        let hint = |name, value| Value::node(&[Value::node_text(name), value]);
        let share = |percent| hint(TRIP_COUNT_PERCENT, Value::i32(percent));
        graph.instructions[the_loop.latch].last().expect("a block has a terminator").set_loop_hints(&[
            hint("llvm.loop.unroll.count", Value::i32(UNROLL_FACTOR)),
            hint("llvm.loop.unroll.followup_unrolled", share(100 / UNROLL_FACTOR)),
            hint("llvm.loop.unroll.followup_remainder", share(5)),
        ]);
    }
}
