//! Collects the results of the analyses that do not depend on the vectorisation factor.

use keel_llvm::{DataLayout, Value};
use rustc_hash::FxHashMap;

use super::bounds::{RowBound, bound};
use super::divergence::{Divergence, Scope};
use super::graph::Graph;
use super::live_across::LiveAcross;
use super::private::PrivateArrays;
use super::regions::{Regions, SuspensionPoints};
use super::slot_coalescing;
use crate::instruction::Call;

/// How the work-items of a work-group move from region to region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// They all move together, so each region is a plain loop over the work-group. With `retires`, some may
    /// have returned while others continue, and each tile keeps a mask of those that remain.
    Lockstep { retires: bool },
    /// Each work-item records the region at which it resumes.
    Independent,
}

/// The results of the analyses that do not depend on the vectorisation factor.
pub struct Structure {
    pub layout: DataLayout,
    pub graph: Graph,
    pub suspension_points: SuspensionPoints,
    pub regions: Regions,
    pub schedule: Schedule,
    pub live_across: LiveAcross,
    pub private: PrivateArrays,
    /// Maps a spilled value to the one whose slot it may share.
    pub coalesced_slots: FxHashMap<Value, Value>,
    /// The bound of each region that has one.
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
