//! Finds the values that are live from one region into another, such as across a barrier, and decides whether
//! to spill or rematerialise each.

use keel_llvm::{Opcode, Value};
use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::regions::Regions;
use super::shape::Shapes;
use crate::instruction::is_speculable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpillKind {
    /// The value is computed again from IDs and arguments.
    Rematerialised,
    /// The value is the same throughout the work-group, and is spilled once for it.
    SpilledUniform,
    /// The value is spilled for each SIMD group.
    Spilled,
}

/// The most instructions that are repeated to rematerialise one value.
const REMATERIALISE_LIMIT: u32 = 16;

#[derive(Default)]
pub struct LiveAcross {
    /// The values, in a deterministic order.
    pub values: Vec<Value>,
    spill_kind: FxHashMap<Value, SpillKind>,
}

impl LiveAcross {
    /// `group` holds the shapes across the work-group, if it runs in lockstep.
    pub fn new(graph: &Graph, regions: &Regions, group: Option<&Shapes>) -> Self {
        let mut live_across = Self::default();
        if regions.all().count() == 1 {
            return live_across;
        }
        for (block, instructions) in graph.instructions.iter().enumerate() {
            if regions.entry[block].is_some() {
                graph.phis(block).for_each(|phi| live_across.spill(phi, group));
            }
            for &user in instructions {
                let uses = if user.is_phi() {
                    user.incoming()
                        .into_iter()
                        .filter_map(|(value, from)| Some((value, graph.position(from)?)))
                        .collect()
                } else {
                    user.operands().map(|value| (value, block)).collect::<Vec<_>>()
                };
                for (value, use_block) in uses {
                    if value.is_instruction()
                        && regions.of_block[graph.block_of(value)] != regions.of_block[use_block]
                    {
                        live_across.preserve(value, group);
                    }
                }
            }
        }
        live_across
    }

    pub fn spill_kind(&self, value: Value) -> Option<SpillKind> {
        self.spill_kind.get(&value).copied()
    }

    /// Whether generated code must store the value where it is computed.
    pub fn is_stored(&self, value: Value) -> bool {
        matches!(self.spill_kind(value), Some(SpillKind::SpilledUniform | SpillKind::Spilled))
    }

    fn preserve(&mut self, value: Value, group: Option<&Shapes>) {
        if !value.is_instruction() || self.spill_kind.contains_key(&value) {
            return;
        }
        if is_rematerialisable(value, group, &mut REMATERIALISE_LIMIT.clone()) {
            self.add(value, SpillKind::Rematerialised);
            value.operands().for_each(|operand| self.preserve(operand, group));
        } else {
            self.spill(value, group);
        }
    }

    fn spill(&mut self, value: Value, group: Option<&Shapes>) {
        let is_uniform = group.is_some_and(|shapes| shapes.of(value).is_uniform());
        self.add(value, if is_uniform { SpillKind::SpilledUniform } else { SpillKind::Spilled });
    }

    fn add(&mut self, value: Value, spill_kind: SpillKind) {
        if self.spill_kind.insert(value, spill_kind).is_none() {
            self.values.push(value);
        }
    }
}

/// Whether a value is cheap integer arithmetic on inputs and on work-group-uniform values. Those operands
/// cannot be stale: whenever a definition runs again, everything that depends on it also runs again before it
/// is used.
fn is_rematerialisable(value: Value, group: Option<&Shapes>, budget: &mut u32) -> bool {
    let ty = value.ty();
    let is_cheap = is_speculable(value) && !value.is(Opcode::LLVMFreeze) && (ty.is_int() || ty.is_pointer());
    if !is_cheap || *budget == 0 {
        return false;
    }
    *budget -= 1;
    value.operands().all(|operand| {
        !operand.is_instruction()
            || group.is_some_and(|shapes| shapes.of(operand).is_uniform())
            || is_rematerialisable(operand, group, budget)
    })
}
