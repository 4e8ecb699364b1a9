//! Finds the spilled values that are live on entry to each region.

use keel_llvm::Value;
use rustc_hash::{FxHashMap, FxHashSet};

use super::structure::Structure;

pub struct Liveness {
    /// The live values of each region, in a deterministic order. A region's own phis are not included.
    live: FxHashMap<usize, Vec<Value>>,
}

impl Liveness {
    pub fn new(structure: &Structure) -> Self {
        let Structure { graph, regions, live_across, .. } = structure;
        let mut live: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for &value in live_across.values.iter().filter(|&&it| live_across.is_stored(it)) {
            let mut unvisited = Vec::new();
            for user in value.users() {
                if user.is_phi() {
                    let edges = user.incoming().into_iter().filter(|&(incoming, _)| incoming == value);
                    unvisited.extend(edges.filter_map(|(_, from)| graph.position(from)));
                } else {
                    unvisited.extend(graph.position(user.block()));
                }
            }
            let mut seen = FxHashSet::from_iter([graph.block_of(value)]);
            while let Some(block) = unvisited.pop() {
                if !seen.insert(block) {
                    continue;
                }
                if regions.entry[block].is_some() {
                    live.entry(block).or_default().push(value);
                }
                unvisited.extend(&graph.predecessors[block]);
            }
        }
        Self { live }
    }

    pub fn at(&self, region: usize) -> &[Value] {
        self.live.get(&region).map_or(&[], Vec::as_slice)
    }
}
