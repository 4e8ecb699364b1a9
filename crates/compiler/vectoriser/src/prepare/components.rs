//! Reorders arithmetic on the kernel's own long vectors, so that it runs for a few components at a time.
//!
//! Once a `uint16` has been scalarised and vectorised across work-items, it takes 16 registers. In source order all of
//! them would be live throughout, and be spilled.

use keel_llvm::{Builder, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::instruction::is_speculable;

const REORDERED: &str = "keel-reordered-components";
/// Shorter vectors fit in the registers.
const LONG_VECTOR: u64 = 8;
/// A shorter run of instructions would only move its spills to its ends.
const LONG_RUN: usize = 24;
/// This many bits of a vector are enough independent chains to hide their latency.
const PART_BITS: u32 = 128;

pub fn are_reordered(function: Value) -> bool {
    function.text_attribute(REORDERED).is_some()
}

/// This leaves a full copy of each run for each part. The scalariser must follow, and then the removal of dead code.
pub fn reorder(function: Value) {
    for block in function.blocks() {
        let mut run = Vec::<Value>::new();
        let mut members = FxHashSet::default();
        for instruction in block.instructions() {
            let has_same_length = |first: &Value| first.ty().count() == instruction.ty().count();
            if is_component_wise(instruction) && run.first().is_none_or(has_same_length) {
                run.push(instruction);
                members.insert(instruction);
            } else if instruction.next().is_none() || instruction.operands().any(|it| members.contains(&it)) {
                if run.len() >= LONG_RUN {
                    compute_in_parts(&run, &members, &Builder::before(instruction));
                    function.set_text_attribute(REORDERED, "");
                }
                run.clear();
                members.clear();
            }
        }
    }
}

fn is_component_wise(instruction: Value) -> bool {
    let ty = instruction.ty();
    let moves = [Opcode::LLVMShuffleVector, Opcode::LLVMInsertElement, Opcode::LLVMExtractValue];
    ty.is_vector()
        && ty.count() >= LONG_VECTOR
        && is_speculable(instruction)
        && !moves.into_iter().any(|it| instruction.is(it))
        && instruction.operands().all(|it| !it.ty().is_vector() || it.ty().count() == ty.count())
}

fn compute_in_parts(run: &[Value], members: &FxHashSet<Value>, b: &Builder) {
    let length = run[0].ty().count() as i32;
    let widest = run.iter().map(|it| it.ty().element()).filter(|it| !it.is_pointer()).map(|it| it.bits());
    let part_length = (PART_BITS / widest.fold(32, u32::max)).max(1) as i32;
    let is_result = |it: &Value| it.users().iter().any(|user| !members.contains(user));
    let mut results: Vec<_> =
        run.iter().copied().filter(is_result).map(|it| (it, Value::poison(it.ty()))).collect();
    for start in (0..length).step_by(part_length as usize) {
        let mut copies = FxHashMap::default();
        for &original in run {
            b.set_location(original.location());
            let copy = b.insert(original.clone_instruction());
            for (n, operand) in (0..).zip(original.operands()) {
                copy.set_operand(n, copies.get(&operand).copied().unwrap_or(operand));
            }
            copies.insert(original, copy);
        }
        for (original, result) in &mut results {
            let picks = (0..length).map(|n| if n < start { n } else { length + n });
            *result = b.shuffle(*result, copies[original], picks);
        }
    }
    results.into_iter().for_each(|(original, result)| original.replace_uses_with(result));
    run.iter().rev().for_each(|it| it.erase());
}
