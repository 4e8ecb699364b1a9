//! The cycles that dependency chains take.

use keel_llvm::{Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::graph::{Graph, Loop};
use crate::instruction::{intrinsic_name, is_division, is_speculable};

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
        Some(LLVMCall) if keel_ir::dots::Dot::of(instruction).is_some() => 5.0,
        Some(LLVMSelect) => 1.0,
        _ if instruction.ty().element().is_float() => 4.0,
        _ => 1.0,
    }
}
