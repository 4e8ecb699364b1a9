//! The phis of a loop's header, and the induction variables among them.

use keel_llvm::{Opcode, Value};

use super::graph::{Graph, Loop};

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
    (!graph.is_inside(increment, the_loop)).then_some(increment)
}

pub fn incoming(phi: Value, graph: &Graph, from: usize) -> Value {
    phi.incoming().into_iter().find(|it| it.1 == graph.blocks[from]).expect("a phi has each edge").0
}
