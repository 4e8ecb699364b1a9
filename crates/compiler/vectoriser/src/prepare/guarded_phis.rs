//! Drops the values that reach a phi on one side of a condition, if the phi is used only on the other.
//!
//! Kernels repeat a guard on both sides of a barrier: `if (c) x = f(); barrier(); if (c) g(x);`. The work-items that
//! skip the first branch never use their old `x`. Keeping it would take a reload and a blend.

use keel_llvm::{Opcode, Value};

use crate::analysis::graph::Graph;

const PRUNED: &str = "spmd.pruned";

/// A condition, and its value.
type Fact = (Value, bool);

pub fn is_pruned(phi: Value) -> bool {
    phi.metadata(PRUNED).is_some()
}

/// Returns whether it has changed anything.
pub fn prune(function: Value) -> bool {
    let graph = &Graph::new(function);
    let mut has_changed = false;
    // Going backwards, a later phi has dropped its use of an earlier one by the time that is looked at.
    for join in (0..graph.len()).rev() {
        for phi in graph.phis(join) {
            for (n, (value, from)) in (0..).zip(phi.incoming()) {
                let fact = graph.position(from).and_then(|from| fact_on_arrival(graph, from, join));
                let is_unused = |(condition, truth): Fact| is_used_only_if(graph, phi, (condition, !truth));
                if !value.is_undefined() && fact.is_some_and(is_unused) {
                    phi.set_operand(n, Value::poison(phi.ty()));
                    phi.set_metadata(PRUNED, Some(Value::node(&[])));
                    has_changed = true;
                }
            }
        }
    }
    has_changed
}

fn fact_on_edge(graph: &Graph, from: usize, to: usize) -> Option<Fact> {
    Some((graph.condition(from)?, graph.successors[from][0] == to))
}

/// The condition must be computed before the join, so that a loop cannot change it between there and a use.
fn fact_on_arrival(graph: &Graph, from: usize, join: usize) -> Option<Fact> {
    let fact = fact_on_edge(graph, from, join).or_else(|| match graph.predecessors[from][..] {
        [only] => fact_on_edge(graph, only, from),
        _ => None,
    })?;
    let is_earlier = |block| block != join && graph.dominates(block, join);
    (!fact.0.is_constant() && (fact.0.is_argument() || is_earlier(graph.block_of(fact.0)))).then_some(fact)
}

fn is_used_only_if(graph: &Graph, phi: Value, fact: Fact) -> bool {
    let branches = fact.0.users().into_iter().filter(|it| it.is(Opcode::LLVMBr));
    let guard = |from: usize| {
        let to = graph.successors[from][usize::from(!fact.1)];
        (graph.predecessors[to] == [from] && fact_on_edge(graph, from, to) == Some(fact)).then_some(to)
    };
    let guards: Vec<_> = branches.filter_map(|it| guard(graph.position(it.block())?)).collect();
    let holds_in = |block| guards.iter().any(|&guard| graph.dominates(guard, block));
    phi.users().into_iter().all(|user| {
        let Some(block) = graph.position(user.block()) else { return true };
        if !user.is_phi() {
            return holds_in(block);
        }
        let mut edges =
            user.incoming().into_iter().filter(|it| it.0 == phi).filter_map(|it| graph.position(it.1));
        edges.all(|from| holds_in(from) || fact_on_edge(graph, from, block) == Some(fact))
    })
}
