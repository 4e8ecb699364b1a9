//! Dependency chains: what values depend on, and how many cycles the chains take.

use keel_llvm::{Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::{Graph, Loop};
use super::grid_stride::{increment_of, start_of};
use crate::instruction::{intrinsic_name, is_division, is_speculable};

/// Whether a value depends on a load that is executed again each time that `branch` is reached.
pub fn depends_on_load(graph: &Graph, branch: Value, value: Value, depth: u32) -> bool {
    let loop_of = |it: Value| graph.loop_of[graph.block_of(it)];
    let inherits = || depth > 0 && value.operands().any(|it| depends_on_load(graph, branch, it, depth - 1));
    value.is_instruction()
        && loop_of(value) == loop_of(branch)
        && (value.is(Opcode::LLVMLoad) || (is_speculable(value) && inherits()))
}

/// Whether a loop's bounds depend on no loaded data, so that neighbouring work-items have similar trip
/// counts.
pub fn has_data_independent_bounds(graph: &Graph, the_loop: Loop) -> bool {
    let exits =
        the_loop.blocks().filter(|&block| graph.successors[block].iter().any(|&to| !the_loop.contains(to)));
    let mut pending: Vec<_> = exits.filter_map(|block| graph.condition(block)).collect();
    let mut seen = FxHashSet::default();
    while let Some(value) = pending.pop() {
        if !value.is_instruction() || !seen.insert(value) {
            continue;
        }
        let block = graph.block_of(value);
        if let Some(enclosing) = graph.loop_of[block].filter(|it| value.is_phi() && it.header == block) {
            let Some(increment) = increment_of(graph, enclosing, value) else { return false };
            pending.extend([increment, start_of(graph, enclosing, value)]);
        } else if (is_speculable(value) || is_division(value)) && !value.ty().is_float() {
            pending.extend(value.operands());
        } else {
            return false;
        }
    }
    true
}

/// Whether a value appears to advance by more than a few elements in each iteration of a loop.
pub fn has_large_stride(graph: &Graph, enclosing: Loop, value: Value, depth: u32) -> bool {
    let is_inside = |it: Value| it.is_instruction() && enclosing.contains(graph.block_of(it));
    let is_large_stride =
        |stride: Value| !is_inside(stride) && stride.as_i64().is_none_or(|it| it.unsigned_abs() >= 32);
    if depth == 0 || !is_inside(value) {
        return false;
    }
    match value.opcode() {
        Some(Opcode::LLVMPHI) => {
            let mut next =
                value.operands().filter(|&it| is_inside(it) && it.operands().any(|it| it == value));
            next.any(|it| it.operands().any(is_large_stride) && it.is(Opcode::LLVMAdd))
        }
        Some(Opcode::LLVMMul) if value.operands().any(is_large_stride) => true,
        Some(_) if is_speculable(value) => {
            value.operands().any(|it| has_large_stride(graph, enclosing, it, depth - 1))
        }
        _ => false,
    }
}

/// The latency for each iteration of the longest recurrence: a chain from a phi back to itself, directly or
/// through one other phi.
pub fn recurrence(graph: &Graph, the_loop: Loop, latency: &dyn Fn(Value) -> f64) -> f64 {
    const FOLLOWED: usize = 16;
    let phis: Vec<_> = graph.phis(the_loop.header).take(FOLLOWED).collect();
    let mut chains: FxHashMap<Value, [f64; FOLLOWED]> = FxHashMap::default();
    let longest = |chains: &FxHashMap<_, [f64; FOLLOWED]>, user: Value| {
        let inputs = user.operands().filter_map(|it| chains.get(&it));
        inputs.fold([f64::NEG_INFINITY; FOLLOWED], |a, b| std::array::from_fn(|n| a[n].max(b[n])))
    };
    for &instruction in graph.instructions[the_loop.blocks()].iter().flatten() {
        let own = latency(instruction);
        let from_phis = match phis.iter().position(|&phi| phi == instruction) {
            Some(position) => std::array::from_fn(|n| if n == position { 0.0 } else { f64::NEG_INFINITY }),
            None => longest(&chains, instruction).map(|chain| chain + own),
        };
        chains.insert(instruction, from_phis);
    }
    let cycles: Vec<_> = phis.iter().map(|&phi| longest(&chains, phi)).collect();
    let pairs = (0..phis.len()).flat_map(|a| (0..=a).map(move |b| (a, b)));
    pairs.fold(0.0, |most, (a, b)| f64::max(most, (cycles[a][b] + cycles[b][a]) / 2.0))
}

pub fn is_slow_arithmetic(instruction: Value) -> bool {
    instruction.is(Opcode::LLVMFDiv)
        || (is_division(instruction) && !is_speculable(instruction))
        || intrinsic_name(instruction).is_some_and(|name| name == "sqrt")
}

pub fn latency(instruction: Value, gathers: &FxHashSet<Value>) -> f64 {
    use Opcode::*;
    match instruction.opcode() {
        _ if is_slow_arithmetic(instruction) => 18.0,
        Some(LLVMPHI | LLVMBitCast | LLVMGetElementPtr | LLVMFreeze | LLVMStore) => 0.0,
        Some(LLVMLoad) if gathers.contains(&instruction) => 38.0,
        Some(LLVMLoad) => 6.0,
        Some(LLVMMul | LLVMFCmp | LLVMFPToSI | LLVMFPToUI) => 4.0,
        Some(LLVMSelect) => 1.0,
        _ if instruction.ty().element().is_float() => 4.0,
        _ => 1.0,
    }
}
