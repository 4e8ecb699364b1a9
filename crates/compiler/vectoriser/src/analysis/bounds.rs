//! Finds regions in which only the first work-items of each row have work, as under `if (id < half)`.

use keel_llvm::{IntPredicate, Opcode, Value};

use super::graph::Graph;
use super::live_across::{LiveAcross, SpillKind};
use super::regions::{Entry, Regions};
use super::shape::Shapes;
use crate::input::Input;
use crate::instruction::is_speculable;

/// A monotone test at the end of a region's first block. If it fails for one work-item, it fails for all
/// later ones along `axis`, and the region has no effect for them.
#[derive(Clone, Copy, Debug)]
pub struct RowBound {
    pub axis: usize,
    pub condition: Value,
    /// The condition's value for the work-items that have work.
    pub passes_on: bool,
    /// The approximate number of work-items that have work, if it is a constant.
    pub items: Option<u64>,
}

/// `group` holds the shapes across the work-group, which must run in lockstep with no early returns.
pub fn bound(
    graph: &Graph,
    regions: &Regions,
    live_across: &LiveAcross,
    group: &Shapes,
    region: usize,
) -> Option<RowBound> {
    let condition = graph.condition(region).filter(|it| it.is_instruction() && it.is(Opcode::LLVMICmp))?;
    let MonotoneTest { axis, passes_on } = monotone_test(condition, group)?;
    let first = graph.successors[region][usize::from(!passes_on)];
    if graph.predecessors[first].len() != 1 || regions.entry[first].is_some() {
        return None;
    }
    let end = (first + 1..graph.len()).find(|&block| graph.parent[block] < first).unwrap_or(graph.len());
    let is_unspilled = |value: Value| live_across.spill_kind(value) != Some(SpillKind::Spilled);
    let is_idle = |block: usize| {
        let resumed = usize::from(regions.entry[block] == Some(Entry::Barrier));
        let entries = graph.successors[block].iter().filter(|&&next| regions.entry[next].is_some());
        graph.body(block)[resumed..].iter().all(|&it| is_speculable(it) && is_unspilled(it))
            && (block == region || graph.phis(block).all(is_unspilled))
            && entries.flat_map(|&next| graph.phis(next)).all(is_unspilled)
    };
    let mut others =
        (region..graph.len()).filter(|&it| regions.of_block[it] == region && !(first..end).contains(&it));
    let items = condition.operands().find_map(Value::as_u64);
    others.all(is_idle).then_some(RowBound { axis, condition, passes_on, items })
}

struct MonotoneTest {
    axis: usize,
    passes_on: bool,
}

fn monotone_test(comparison: Value, group: &Shapes) -> Option<MonotoneTest> {
    use IntPredicate::*;
    let axis =
        |value: Value| match Input::of(if value.is(Opcode::LLVMZExt) { value.operand(0) } else { value })? {
            Input::Coordinate(axis) => Some(axis),
            _ => None,
        };
    let left = comparison.operand(0);
    let right = comparison.operand(1);
    let (axis, limit, is_left) =
        axis(left).map(|it| (it, right, true)).or(axis(right).map(|it| (it, left, false)))?;
    let passes_on = match comparison.int_predicate() {
        LLVMIntULT | LLVMIntSLT | LLVMIntULE | LLVMIntSLE => is_left,
        LLVMIntUGT | LLVMIntSGT | LLVMIntUGE | LLVMIntSGE => !is_left,
        predicate if limit.as_u64() == Some(0) => predicate == LLVMIntEQ,
        _ => return None,
    };
    group.of(limit).is_uniform().then_some(MonotoneTest { axis, passes_on })
}
