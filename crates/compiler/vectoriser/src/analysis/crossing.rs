//! Values that live from one region into another, and how each gets there.

use keel_llvm::{Opcode, Value};
use rustc_hash::FxHashMap;

use super::graph::Graph;
use super::regions::Regions;
use super::shape::Shapes;
use crate::instruction::is_speculable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Carriage {
    /// Computed again from IDs and arguments.
    Recomputed,
    /// Kept once for the group.
    Shared,
    /// Kept for each step.
    Saved,
}

/// The most instructions that are repeated for one value.
const RECOMPUTE_LIMIT: u32 = 16;

#[derive(Default)]
pub struct Crossing {
    /// In a fixed order.
    pub values: Vec<Value>,
    carriage: FxHashMap<Value, Carriage>,
}

impl Crossing {
    /// `group` has the shapes across the group, if its work-items move through the regions together.
    pub fn new(graph: &Graph, regions: &Regions, group: Option<&Shapes>) -> Self {
        let mut crossing = Self::default();
        if regions.all().count() == 1 {
            return crossing;
        }
        for (block, instructions) in graph.instructions.iter().enumerate() {
            if regions.entry[block].is_some() {
                graph.phis(block).for_each(|phi| crossing.keep(phi, group));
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
                for (value, place) in uses {
                    if value.is_instruction()
                        && regions.of_block[graph.block_of(value)] != regions.of_block[place]
                    {
                        crossing.carry(value, group);
                    }
                }
            }
        }
        crossing
    }

    pub fn carriage(&self, value: Value) -> Option<Carriage> {
        self.carriage.get(&value).copied()
    }

    /// Whether generated code must store the value where it is computed.
    pub fn is_stored(&self, value: Value) -> bool {
        matches!(self.carriage(value), Some(Carriage::Shared | Carriage::Saved))
    }

    fn carry(&mut self, value: Value, group: Option<&Shapes>) {
        if !value.is_instruction() || self.carriage.contains_key(&value) {
            return;
        }
        if is_recomputable(value, group, &mut RECOMPUTE_LIMIT.clone()) {
            self.add(value, Carriage::Recomputed);
            value.operands().for_each(|operand| self.carry(operand, group));
        } else {
            self.keep(value, group);
        }
    }

    fn keep(&mut self, value: Value, group: Option<&Shapes>) {
        let is_shared = group.is_some_and(|shapes| shapes.of(value).is_uniform());
        self.add(value, if is_shared { Carriage::Shared } else { Carriage::Saved });
    }

    fn add(&mut self, value: Value, carriage: Carriage) {
        if self.carriage.insert(value, carriage).is_none() {
            self.values.push(value);
        }
    }
}

/// Cheap integer work on inputs, and on values that the group shares. Those cannot have changed: a
/// definition that runs again is followed by all that depend on it before they are used.
fn is_recomputable(value: Value, group: Option<&Shapes>, budget: &mut u32) -> bool {
    let ty = value.ty();
    let is_cheap = is_speculable(value) && !value.is(Opcode::LLVMFreeze) && (ty.is_int() || ty.is_pointer());
    if !is_cheap || *budget == 0 {
        return false;
    }
    *budget -= 1;
    value.operands().all(|operand| {
        !operand.is_instruction()
            || group.is_some_and(|shapes| shapes.of(operand).is_uniform())
            || is_recomputable(operand, group, budget)
    })
}
