//! Finds regions in which only the first work-items of each row have work, as under `if (id < half)`.

use keel_llvm::{IntPredicate, Value};

use super::graph::Graph;
use super::indices::Indices;
use super::live_across::{LiveAcross, SpillKind};
use super::monotone::MonotoneTest;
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
    /// The exact number, if the test compares the coordinate itself with a constant.
    pub row_length: Option<u32>,
}

/// `group` and `indices` hold the shapes and the indices across the work-group, which must run in lockstep with no early returns.
pub fn bound(
    graph: &Graph,
    regions: &Regions,
    live_across: &LiveAcross,
    group: &Shapes,
    indices: &Indices,
    region: usize,
) -> Option<RowBound> {
    let condition = graph.condition(region)?;
    let test = MonotoneTest::of(condition, |it| group.of(it).is_uniform())?;
    let rise = indices.of(test.moving).rise?;
    let passes_on = match test.order {
        Some(order) if if order.is_signed { rise.signed } else { rise.unsigned } => order.holds_below,
        None if rise.unsigned && test.limit.is_zero() => condition.int_predicate() == IntPredicate::LLVMIntEQ,
        _ => return None,
    };
    let axis = rise.axis;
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
    let items = test.limit.as_u64();
    let includes_limit = test.order.is_none_or(|order| !order.flips_at_limit);
    let row_length = test
        .limit
        .as_i64()
        .filter(|_| test.moving.is_call() && Input::of(test.moving) == Some(Input::Coordinate(axis)))
        .and_then(|limit| u16::try_from(limit).ok())
        .map(|limit| u32::from(limit) + u32::from(includes_limit));
    others.all(is_idle).then_some(RowBound { axis, condition, passes_on, items, row_length })
}
