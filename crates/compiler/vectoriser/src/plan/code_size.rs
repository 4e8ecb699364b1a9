//! Chooses which gathers and scatters are worth their code, should the processor lack instructions for them.

use keel_abi::passes::Pass;

use super::Plan;
use crate::instruction::accessed_address;

/// The most lanes of a function's gathers and scatters that get code of their own.
const MOST_LANES: u32 = 768;

/// For each block, whether its gathers and scatters call shared functions. The deepest loops are the last to do so.
pub fn blocks_that_share(plan: &Plan) -> Vec<bool> {
    let (graph, private) = (&plan.structure.graph, &plan.structure.private);
    let depth = |block: usize| {
        let loops = std::iter::successors(graph.loop_of[block], |&it| graph.outer(it));
        if graph.is_rare(block) { 0 } else { 1 + loops.count() }
    };
    let depths: Vec<_> = (0..graph.len()).map(depth).collect();
    let mut lanes = vec![0; depths.iter().max().map_or(0, |deepest| deepest + 1)];
    for (block, &depth) in depths.iter().enumerate() {
        let in_private = graph.body(block).iter().filter(|&&it| {
            private.accessed(it).is_some()
                && accessed_address(it).is_some_and(|it| !plan.shape(it).is_uniform())
        });
        let elsewhere = plan.accesses[block].all.iter().filter(|group| group.may_often_scatter(plan));
        lanes[depth] += (in_private.count() + elsewhere.count()) as u32 * plan.vf.lanes();
    }
    let is_allowed = plan.structure.passes.has(Pass::ShareGathers);
    depths.iter().map(|&depth| is_allowed && lanes[depth..].iter().sum::<u32>() > MOST_LANES).collect()
}
