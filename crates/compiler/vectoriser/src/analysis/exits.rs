//! Places the side exits. At a side exit, the fast form of a kernel tests whether masking is enough, and
//! otherwise transfers the work-group to the general form.
//!
//! There is one at the end of each iteration of a polling loop. There is also one before each masked
//! collective, unless analysis proves that all its members are active.

use std::collections::BTreeSet;

use keel_llvm::Value;

use super::divergence::Divergence;
use super::graph::Graph;
use super::regions::{Regions, Target, phi_block};
use crate::instruction::Call;
use crate::waiting::is_advisory_barrier;

#[derive(Default)]
pub struct Exits {
    /// The blocks that begin with a side exit.
    blocks: BTreeSet<usize>,
    regions: BTreeSet<usize>,
    /// For each block, whether a masked collective can be reached from it without passing a barrier.
    leads_to_masked: Vec<bool>,
}

impl Exits {
    /// With `is_independent`, lanes of a SIMD group may also be waiting in other regions.
    pub fn new(graph: &Graph, regions: &Regions, divergence: &Divergence, is_independent: bool) -> Self {
        let calls: Vec<_> = graph.instructions.iter().map(|block| Call::of(block[0])).collect();
        let mut exits = Self { leads_to_masked: leads_to_masked(graph, &calls), ..Self::default() };
        let others_may_come =
            is_independent && regions.all().skip(1).any(|region| exits.leads_to_masked[region]);
        // For each block, a member mask that has already been tested for the lanes which run it.
        let mut tested: Vec<Option<Value>> = vec![None; graph.len()];
        for (block, call) in calls.iter().enumerate() {
            if let [from] = graph.predecessors[block][..]
                && graph.successors[from].len() == 1
                && regions.entry[block].is_none()
            {
                tested[block] = tested[from];
            }
            let needs_test = match call {
                Some(Call::Yield) => true,
                Some(Call::Masked(_)) => {
                    let mask = graph.instructions[block][0].operand(0);
                    let mut waiting = divergence.waiting_elsewhere.get(&block).into_iter().flatten();
                    let is_unproved = others_may_come
                        || !divergence.shapes.of(mask).is_uniform()
                        || waiting.any(|&target| exits.may_join(graph, target));
                    tested[block].replace(mask) != Some(mask) && is_unproved
                }
                _ => false,
            };
            if needs_test {
                exits.blocks.insert(block);
                exits.regions.insert(regions.of_block[block]);
            }
        }
        exits
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn begins(&self, block: usize) -> bool {
        self.blocks.contains(&block)
    }

    pub fn is_in(&self, region: usize) -> bool {
        self.regions.contains(&region)
    }

    /// Whether lanes that wait at a target may still call a masked collective. All other lanes count as
    /// exited: they either return, or reach a barrier that cannot open before the collective has completed.
    pub fn may_join(&self, graph: &Graph, target: Target) -> bool {
        phi_block(graph, target).is_some_and(|block| self.leads_to_masked[block])
    }
}

fn leads_to_masked(graph: &Graph, calls: &[Option<Call>]) -> Vec<bool> {
    let mut leads = vec![false; graph.len()];
    let mut unvisited: Vec<_> =
        (0..graph.len()).filter(|&it| matches!(calls[it], Some(Call::Masked(_)))).collect();
    while let Some(block) = unvisited.pop() {
        let waits = calls[block] == Some(Call::Barrier) && !is_advisory_barrier(graph.instructions[block][0]);
        if !waits && !std::mem::replace(&mut leads[block], true) {
            unvisited.extend(&graph.predecessors[block]);
        }
    }
    leads
}
