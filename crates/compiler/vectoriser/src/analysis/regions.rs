//! Regions are the pieces of a kernel between suspension points, such as barriers.
//!
//! Every block lies in exactly one region, which is entered only at its first block. No block is ever
//! duplicated, so code size is linear in the number of barriers.

use keel_llvm::Value;

use super::graph::{Graph, Loop};
use crate::instruction::Call;
use crate::waiting::is_advisory_barrier;

/// The calls at which work-items can be suspended, and so at which regions begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuspensionPoints {
    /// For an analysis that only looks at single loops.
    None,
    /// The fast form suspends only at barriers. Masks keep the lanes of a sub-group together.
    Barriers,
    /// The general form also suspends at collectives and in polling loops.
    All,
}

/// Why a region begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// The kernel's start, or a block that several regions reach. Work-items do not wait here.
    Plain,
    Barrier,
    Yield(Value),
    Release,
    /// A collective, which needs all the lanes that are on their way to it.
    Collective(Value),
    /// A masked collective, which needs the lanes in its member mask.
    Masked(Value),
}

/// A point at which lanes wait for their turn. Within a region, the earliest target in this order always runs
/// next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// A block or, with `back_edge`, the next iteration of the loop whose latch that block is.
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
    pub fn new(graph: &Graph, suspension_points: SuspensionPoints) -> Self {
        let suspension = |block: usize| {
            let first = graph.instructions[block][0];
            match (Call::of(first)?, suspension_points) {
                (_, SuspensionPoints::None) => None,
                (Call::Barrier, SuspensionPoints::All) if is_advisory_barrier(first) => Some(Entry::Plain),
                (Call::Barrier, _) => Some(Entry::Barrier),
                (_, SuspensionPoints::Barriers) => None,
                (Call::Yield, _) => Some(Entry::Yield(first)),
                (Call::Release, _) => Some(Entry::Release),
                (Call::WarpSync, _) => Some(Entry::Plain),
                (Call::Collective(_), _) => Some(Entry::Collective(first)),
                (Call::Masked(_), _) => Some(Entry::Masked(first)),
                _ => None,
            }
        };
        let mut entry: Vec<_> = (0..graph.len()).map(suspension).collect();
        if suspension_points == SuspensionPoints::All {
            for block in waiting_blocks(graph, &entry) {
                entry[block].get_or_insert(Entry::Plain);
            }
        }
        for the_loop in graph.loops() {
            if entry[the_loop.blocks()].iter().any(Option::is_some) {
                entry[the_loop.header].get_or_insert(Entry::Plain);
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

    /// The loop that a block is the header of, unless the loop is split across regions.
    pub fn loop_from(&self, graph: &Graph, block: usize) -> Option<Loop> {
        graph.loop_of[block].filter(|the_loop| the_loop.header == block && self.entry[block].is_none())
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

/// The blocks at which some lanes may wait while others are suspended. If a region begins at each, lanes
/// reconverge at the same points as they would under masks, and the general form can take over from the fast
/// one.
fn waiting_blocks(graph: &Graph, entry: &[Option<Entry>]) -> Vec<usize> {
    let mut entries_before = vec![0];
    for (block, entry) in entry.iter().enumerate() {
        entries_before.push(entries_before[block] + usize::from(entry.is_some()));
    }
    let mut blocks = Vec::new();
    for from in 0..graph.len() {
        for &to in graph.successors[from].iter().filter(|&&to| to > from && !graph.only_returns(to)) {
            // Lanes that have left a loop wait until the whole loop has finished.
            let enclosing = std::iter::successors(graph.loop_of[from], |&inner| graph.outer(inner));
            let left = enclosing.take_while(|the_loop| !the_loop.contains(to)).last();
            let first = left.map_or(from + 1, |the_loop| the_loop.header);
            if entries_before[to] > entries_before[first] {
                blocks.push(to);
            }
        }
    }
    blocks
}

/// The block whose phis receive the values of the lanes that go to a target.
pub fn phi_block(graph: &Graph, target: Target) -> Option<usize> {
    match target {
        Target::Within { block, back_edge: true } => graph.loop_of[block].map(|the_loop| the_loop.header),
        Target::Within { block, .. } | Target::Region(block) => Some(block),
        Target::Return => None,
    }
}
