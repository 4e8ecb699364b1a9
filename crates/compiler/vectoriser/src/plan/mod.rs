//! A plan holds the facts and decisions from which a kernel is emitted at one vectorisation factor.

pub mod choice;
pub mod cost;
pub mod interleave;
pub mod traffic;

use keel_llvm::{Opcode, Value};
use rustc_hash::FxHashSet;

use self::interleave::InterleaveGroups;
use crate::analysis::address::AddressSplitter;
use crate::analysis::divergence::{Divergence, Scope};
use crate::analysis::exits::Exits;
use crate::analysis::graph::Loop;
use crate::analysis::live_across::SpillKind;
use crate::analysis::regions::{Entry, SuspensionPoints};
use crate::analysis::shape::Shape;
use crate::analysis::structure::{Schedule, Structure};
use crate::vector_factor::VectorFactor;

/// The results of the analyses at one vectorisation factor.
pub struct Plan<'a> {
    pub structure: &'a Structure,
    pub vf: VectorFactor,
    pub divergence: Divergence,
    pub exits: Exits,
}

impl<'a> Plan<'a> {
    pub fn new(structure: &'a Structure, vf: VectorFactor) -> Self {
        let Structure { layout, graph, regions, schedule, live_across, private, .. } = structure;
        let is_mixed = |value: &Value| *schedule == Schedule::Independent && live_across.is_stored(*value);
        let mut mixed: FxHashSet<Value> = live_across.values.iter().copied().filter(is_mixed).collect();
        mixed.extend(regions.entry.iter().filter_map(|entry| match entry {
            Some(Entry::Collective(call) | Entry::Masked(call)) => Some(*call),
            _ => None,
        }));
        let divergence =
            Divergence::new(graph, regions, *layout, Scope::SimdGroup { vf, private, mixed: &mixed });
        let exits = match structure.suspension_points {
            SuspensionPoints::Barriers => {
                Exits::new(graph, regions, &divergence, *schedule == Schedule::Independent)
            }
            SuspensionPoints::All => Exits::default(),
        };
        Self { structure, vf, divergence, exits }
    }

    pub fn shape(&self, value: Value) -> Shape {
        self.divergence.shapes.of(value)
    }

    /// The varying values among this one and all that it is computed from.
    pub fn varying_sources(&self, value: Value) -> FxHashSet<Value> {
        let mut seen = FxHashSet::default();
        let mut unvisited = vec![value];
        while let Some(value) = unvisited.pop() {
            if self.shape(value).is_varying() && seen.insert(value) {
                unvisited.extend(value.operands());
            }
        }
        seen
    }

    pub fn region_of(&self, instruction: Value) -> usize {
        self.structure.regions.of_block[self.structure.graph.block_of(instruction)]
    }

    /// Whether neighbouring work-items leave a loop in nearly the same iteration, as when they stride through
    /// an array.
    pub fn has_even_trip_counts(&self, the_loop: Loop) -> bool {
        let graph = &self.structure.graph;
        let exits = the_loop
            .blocks()
            .filter(|&block| graph.successors[block].iter().any(|&to| !the_loop.contains(to)));
        exits.filter_map(|block| graph.condition(block)).filter(|&it| self.shape(it).is_varying()).all(|it| {
            it.is(Opcode::LLVMICmp) && it.operands().all(|operand| !self.shape(operand).is_varying())
        })
    }

    pub fn interleave_groups(&self, block: usize) -> InterleaveGroups {
        let Structure { layout, graph, regions, live_across, private, coalesced_slots, .. } = self.structure;
        if self.vf.lanes() == 1 {
            return InterleaveGroups::default();
        }
        let is_available = |value: Value| {
            let is_here = self.region_of(value) == regions.of_block[block];
            // A phi's coalesced slot may already hold its next value when the address is needed.
            let reads_slot =
                || value.operands().any(|it| it.is_phi() && coalesced_slots.values().any(|&old| old == it));
            (is_here && !reads_slot()) || live_across.spill_kind(value) == Some(SpillKind::Rematerialised)
        };
        let splitter =
            AddressSplitter { shapes: &self.divergence.shapes, layout: *layout, is_available: &is_available };
        InterleaveGroups::new(graph.body(block), &splitter, private, self.vf.columns)
    }
}
