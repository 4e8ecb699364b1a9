//! Regions: the pieces of a kernel that run from one place of suspension to the next.
//!
//! Every block lies in exactly one region, which is entered at its first block alone. No block is ever
//! copied, so the code grows in proportion to the number of barriers.

use keel_llvm::Value;

use super::graph::{Graph, Loop};
use crate::instruction::Call;

/// Why a region begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The kernel's start, or a block that several regions reach. Nothing is waited for.
    Plain,
    Barrier,
    Yield,
    /// This call, which needs its whole sub-group to have arrived.
    Collective(Value),
}

/// Where lanes wait for their turn. Within a region, the least target always runs next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// A block, or with `back_edge` the next round of the loop whose latch it is.
    Within {
        block: usize,
        back_edge: bool,
    },
    Region(usize),
    Return,
}

impl Target {
    pub fn block(block: usize) -> Self {
        Self::Within { block, back_edge: false }
    }
}

pub struct Regions {
    /// For each block, the first block of its region.
    pub of_block: Vec<usize>,
    pub entry: Vec<Option<Entry>>,
}

impl Regions {
    /// Each call that suspends must be the first instruction of its block.
    pub fn new(graph: &Graph, collectives_suspend: bool) -> Self {
        let suspension = |block: usize| {
            let first = graph.instructions[block][0];
            match Call::of(first)? {
                Call::Barrier => Some(Entry::Barrier),
                Call::Yield => Some(Entry::Yield),
                Call::Collective(_) if collectives_suspend => Some(Entry::Collective(first)),
                _ => None,
            }
        };
        let mut entry: Vec<_> = (0..graph.len()).map(suspension).collect();
        for found in graph.loops() {
            if entry[found.blocks()].iter().any(Option::is_some) {
                entry[found.header].get_or_insert(Entry::Plain);
            }
        }
        entry[0] = Some(Entry::Plain);

        let mut of_block = vec![0; graph.len()];
        for block in 1..graph.len() {
            let mut sources =
                graph.predecessors[block].iter().filter(|&&from| from < block).map(|&n| of_block[n]);
            let first = sources.next().expect("a reached block has an earlier predecessor");
            if sources.any(|other| other != first) && !graph.only_returns(block) {
                entry[block].get_or_insert(Entry::Plain);
            }
            of_block[block] = if entry[block].is_some() { block } else { first };
        }
        Self { of_block, entry }
    }

    /// The first block of each region, in order.
    pub fn all(&self) -> impl Iterator<Item = usize> {
        (0..self.entry.len()).filter(|&block| self.entry[block].is_some())
    }

    /// The loop that a block heads, unless regions cut it up.
    pub fn loop_from(&self, graph: &Graph, block: usize) -> Option<Loop> {
        graph.loop_of[block].filter(|found| found.header == block && self.entry[block].is_none())
    }

    pub fn target(&self, graph: &Graph, from: usize, to: usize) -> Target {
        if self.entry[to].is_some() {
            Target::Region(to)
        } else if graph.only_returns(to) {
            Target::Return
        } else if to <= from {
            Target::Within { block: from, back_edge: true }
        } else {
            Target::block(to)
        }
    }
}

/// The block whose phis take the values that lanes bring to a target.
pub fn phi_block(graph: &Graph, target: Target) -> Option<usize> {
    match target {
        Target::Within { block, back_edge: true } => graph.loop_of[block].map(|found| found.header),
        Target::Within { block, .. } | Target::Region(block) => Some(block),
        Target::Return => None,
    }
}
