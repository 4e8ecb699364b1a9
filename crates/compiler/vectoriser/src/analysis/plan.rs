//! All the facts from which a kernel's code is emitted.

use keel_llvm::{DataLayout, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::address::AddressSplitter;
use super::bounds::{RowBound, bound};
use super::crossing::{LiveAcross, SpillKind};
use super::divergence::{Divergence, Scope};
use super::exits::Exits;
use super::graph::{Graph, Loop};
use super::in_place;
use super::private::PrivateArrays;
use super::regions::{Entry, Regions, SuspensionPoints};
use super::runs::InterleaveGroups;
use super::shape::Shape;
use crate::instruction::Call;
use crate::step::VectorFactor;

/// How a group's work-items move from region to region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// All together, so each region is a plain loop over the group. If some may have returned while
    /// others go on, each tile keeps a mask of those that remain.
    Lockstep { retires: bool },
    /// Each work-item keeps the place at which it resumes.
    Independent,
}

/// What holds of a kernel whatever the step.
pub struct Structure {
    pub layout: DataLayout,
    pub graph: Graph,
    pub suspension_points: SuspensionPoints,
    pub regions: Regions,
    pub schedule: Schedule,
    pub live_across: LiveAcross,
    pub private: PrivateArrays,
    /// For a saved value, the one whose slot it may take over.
    pub coalesced_slots: FxHashMap<Value, Value>,
    /// By region.
    pub bounds: FxHashMap<usize, RowBound>,
}

impl Structure {
    pub fn new(
        kernel: Value,
        layout: DataLayout,
        suspension_points: SuspensionPoints,
        is_scalar: bool,
    ) -> Result<Self, String> {
        let graph = Graph::new(kernel);
        let regions = Regions::new(&graph, suspension_points);
        let private = PrivateArrays::new(&graph, layout, !is_scalar)?;
        let group = match regions.all().count() {
            // Only the independent schedule runs a tile of several steps, whether or not a collective is left.
            _ if suspension_points == SuspensionPoints::All => None,
            1 => Some(Divergence::default()),
            _ => Some(Divergence::new(&graph, &regions, layout, Scope::Group)),
        };
        let group = group.filter(|group| !group.splits);
        let schedule =
            group.as_ref().map_or(Schedule::Independent, |it| Schedule::Lockstep { retires: it.retires });
        let live_across = LiveAcross::new(&graph, &regions, group.as_ref().map(|group| &group.shapes));
        let coalesced_slots = in_place::coalesced_slots(&graph, &regions, &live_across);
        let bounds = match group.filter(|group| !group.retires && regions.all().count() > 1) {
            Some(group) => {
                let bound =
                    |region| Some((region, bound(&graph, &regions, &live_across, &group.shapes, region)?));
                regions.all().filter_map(bound).collect()
            }
            None => FxHashMap::default(),
        };
        Ok(Self {
            layout,
            graph,
            suspension_points,
            regions,
            schedule,
            live_across,
            private,
            coalesced_slots,
            bounds,
        })
    }

    /// Whether some loop may wait for another work-item.
    pub fn polls(&self) -> bool {
        self.graph.instructions.iter().any(|block| Call::of(block[0]) == Some(Call::Yield))
    }
}

/// What holds of a kernel at one step.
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

    /// The values that vary, of this one and those that it is computed from.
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

    /// Whether neighbours leave a loop at nearly the same time, as when they stride through an array.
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
            // A phi's slot may hold its next value by the time that an address is needed.
            let reads_slot =
                || value.operands().any(|it| it.is_phi() && coalesced_slots.values().any(|&old| old == it));
            (is_here && !reads_slot()) || live_across.spill_kind(value) == Some(SpillKind::Rematerialised)
        };
        let splitter =
            AddressSplitter { shapes: &self.divergence.shapes, layout: *layout, is_available: &is_available };
        InterleaveGroups::new(graph.body(block), &splitter, private, self.vf.columns)
    }
}
