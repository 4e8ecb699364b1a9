//! Collects the results of the analyses that do not depend on the vectorisation factor.

use std::rc::Rc;

use keel_abi::passes::{Pass, Passes};
use keel_llvm::{DataLayout, Module, Value};
use rustc_hash::FxHashMap;

use super::bounds::{RowBound, bound};
use super::divergence::{Divergence, Scope};
use super::graph::Graph;
use super::indices::Indices;
use super::live_across::LiveAcross;
use super::private::PrivateArrays;
use super::regions::{Regions, SuspensionPoints};
use super::slot_coalescing;
use crate::instruction::{Call, HAS_VECTOR_FORMS};

/// How the work-items of a work-group move from region to region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// They all move together, so each region is a plain loop over the work-group. With `retires`, some may
    /// have returned while others continue, and each tile keeps a mask of those that remain.
    Lockstep { retires: bool },
    /// Each work-item records the region at which it resumes.
    Independent,
}

/// The results of the analyses that do not depend on the vectorisation factor, for one function.
pub struct Structure {
    pub function: Value,
    pub layout: DataLayout,
    pub passes: Passes,
    pub graph: Graph,
    pub suspension_points: SuspensionPoints,
    pub regions: Regions,
    pub schedule: Schedule,
    pub live_across: LiveAcross,
    pub private: Rc<PrivateArrays>,
    /// Maps a spilled value to the one whose slot it may share.
    pub coalesced_slots: FxHashMap<Value, Value>,
    /// The bound of each region that has one.
    pub bounds: FxHashMap<usize, RowBound>,
    /// For a kernel, all functions with vector forms that it reaches. Each comes before those that it calls.
    pub callees: Vec<Structure>,
}

impl Structure {
    pub fn new(
        module: &Module,
        kernel: Value,
        passes: Passes,
        suspension_points: SuspensionPoints,
        is_scalar: bool,
    ) -> Result<Self, String> {
        let layout = module.layout();
        let functions = vectorised_functions(module, kernel);
        let interleaves = !is_scalar && passes.has(Pass::InterleavePrivate);
        let private = Rc::new(PrivateArrays::new(&functions, layout, interleaves)?);
        let analyse = |function, points| Self::of_function(function, layout, passes, points, private.clone());
        let callees = functions[1..].iter().map(|&it| analyse(it, SuspensionPoints::None)).collect();
        Ok(Self { callees, ..analyse(kernel, suspension_points) })
    }

    fn of_function(
        function: Value,
        layout: DataLayout,
        passes: Passes,
        suspension_points: SuspensionPoints,
        private: Rc<PrivateArrays>,
    ) -> Self {
        let graph = Graph::new(function);
        let regions = Regions::new(&graph, suspension_points);
        let group = match regions.all().count() {
            // Only the independent schedule can run a tile of several SIMD groups, so it is used even if no
            // collective is left.
            _ if suspension_points == SuspensionPoints::All => None,
            1 => Some(Divergence::default()),
            _ => Some(Divergence::new(&graph, &regions, layout, Scope::Group)),
        };
        let group = group.filter(|group| !group.splits);
        let schedule =
            group.as_ref().map_or(Schedule::Independent, |it| Schedule::Lockstep { retires: it.retires });
        let live_across = LiveAcross::new(&graph, &regions, group.as_ref().map(|group| &group.shapes));
        let coalesced_slots = slot_coalescing::coalesced_slots(&graph, &regions, &live_across);
        let bounds = match group
            .filter(|group| !group.retires && regions.all().count() > 1 && passes.has(Pass::BoundRows))
        {
            Some(group) => {
                let indices = Indices::new(&graph, &group.shapes, layout);
                let bound = |region| {
                    Some((region, bound(&graph, &regions, &live_across, &group.shapes, &indices, region)?))
                };
                regions.all().filter_map(bound).collect()
            }
            None => FxHashMap::default(),
        };
        Self {
            function,
            passes,
            callees: Vec::new(),
            layout,
            graph,
            suspension_points,
            regions,
            schedule,
            live_across,
            private,
            coalesced_slots,
            bounds,
        }
    }

    /// Whether some loop may wait for another work-item.
    pub fn polls(&self) -> bool {
        self.graph.instructions.iter().any(|block| Call::of(block[0]) == Some(Call::Yield))
    }
}

/// The kernel, and then its functions with vector forms. Each comes before those that it calls.
pub fn vectorised_functions(module: &Module, kernel: Value) -> Vec<Value> {
    let all = keel_ir::callees_first(module, kernel).into_iter().rev();
    all.filter(|&it| it == kernel || it.text_attribute(HAS_VECTOR_FORMS).is_some()).collect()
}
