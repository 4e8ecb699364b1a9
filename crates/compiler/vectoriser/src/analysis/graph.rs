//! The control-flow graph, with its blocks in the order in which masked code runs them.
//!
//! The order is topological, apart from back edges. The blocks of a loop are consecutive, from its header to
//! its latch. So are the blocks that any one block dominates, if a loop's exits count as dominated by its
//! header. The function must be reducible and in LLVM's loop-simplify form.

use keel_llvm::{Block, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::instruction::is_speculable;

pub struct Graph {
    pub blocks: Vec<Block>,
    /// The instructions of each block, with its phis and its terminator.
    pub instructions: Vec<Vec<Value>>,
    pub successors: Vec<Vec<usize>>,
    pub predecessors: Vec<Vec<usize>>,
    /// The immediate dominator of each block, in the sense above. The entry is its own parent.
    pub parent: Vec<usize>,
    /// The last of the consecutive blocks that each block dominates.
    last_dominated: Vec<usize>,
    /// The innermost loop around each block.
    pub loop_of: Vec<Option<Loop>>,
    /// The relative frequency of each block: 1, or much less behind a branch that the source marks as
    /// unlikely.
    pub likelihood: Vec<f64>,
    positions: FxHashMap<Block, usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Loop {
    pub header: usize,
    pub latch: usize,
}

impl Loop {
    pub fn blocks(self) -> std::ops::RangeInclusive<usize> {
        self.header..=self.latch
    }

    pub fn contains(self, block: usize) -> bool {
        self.blocks().contains(&block)
    }
}

impl Graph {
    pub fn new(function: Value) -> Self {
        let rough = Self::in_order(reverse_postorder(function));
        let (order, parents) = rough.compact_order();
        let mut graph = Self::in_order(order.iter().map(|&n| rough.blocks[n]).collect());
        graph.parent = order.iter().map(|&n| graph.positions[&rough.blocks[parents[n]]]).collect();
        graph.last_dominated = (0..order.len()).collect();
        for block in (1..order.len()).rev() {
            let (parent, last) = (graph.parent[block], &mut graph.last_dominated);
            last[parent] = last[parent].max(last[block]);
        }
        graph.instructions = graph.blocks.iter().map(|block| block.instructions()).collect();
        graph.loop_of = vec![None; order.len()];
        for the_loop in graph.loops() {
            graph.loop_of[the_loop.blocks()].fill(Some(the_loop));
        }
        graph.likelihood = vec![1.0; order.len()];
        for block in 1..order.len() {
            let share = if graph.is_rare(block) { 0.02 } else { 1.0_f64 };
            graph.likelihood[block] = (graph.likelihood[graph.parent[block]] * share).max(1e-6);
        }
        graph
    }

    pub fn len(&self) -> usize {
        self.blocks.len()
    }

    /// The index of a block, or `None` if it is unreachable.
    pub fn position(&self, block: Block) -> Option<usize> {
        self.positions.get(&block).copied()
    }

    pub fn block_of(&self, instruction: Value) -> usize {
        self.positions[&instruction.block()]
    }

    pub fn dominates(&self, above: usize, block: usize) -> bool {
        (above..=self.last_dominated[above]).contains(&block)
    }

    pub fn phis(&self, block: usize) -> impl Iterator<Item = Value> {
        self.instructions[block].iter().copied().take_while(|value| value.is_phi())
    }

    /// A block's instructions between its phis and its terminator.
    pub fn body(&self, block: usize) -> &[Value] {
        let all = &self.instructions[block];
        &all[self.phis(block).count()..all.len() - 1]
    }

    /// The condition on which a block chooses between two different successors.
    pub fn condition(&self, block: usize) -> Option<Value> {
        let end = *self.instructions[block].last()?;
        let condition = end.condition()?;
        (self.successors[block][0] != self.successors[block][1]).then_some(condition)
    }

    /// Whether a block is reached only through the unlikely side of a branch.
    pub fn is_rare(&self, block: usize) -> bool {
        let parent = self.parent[block];
        let rare = self.instructions[parent].last().and_then(|end| end.rare_successor());
        self.predecessors[block] == [parent]
            && rare.is_some_and(|side| self.successors[parent][side] == block)
    }

    /// Whether a block does nothing but end the work-item.
    pub fn only_returns(&self, block: usize) -> bool {
        let end = self.instructions[block].last().and_then(|end| end.opcode());
        matches!(end, Some(Opcode::LLVMRet | Opcode::LLVMUnreachable)) && self.body(block).is_empty()
    }

    /// Every loop, outer ones before those inside them.
    pub fn loops(&self) -> Vec<Loop> {
        let latch = |header: usize| self.predecessors[header].iter().copied().find(|&from| from >= header);
        (0..self.len()).filter_map(|header| Some(Loop { header, latch: latch(header)? })).collect()
    }

    /// The instructions of a loop, with those of the loops inside it.
    pub fn instructions_of(&self, the_loop: Loop) -> impl Iterator<Item = Value> {
        self.instructions[the_loop.blocks()].iter().flatten().copied()
    }

    /// The conditions of the branches that may leave a loop.
    pub fn exit_conditions(&self, the_loop: Loop) -> impl Iterator<Item = Value> {
        let leaves = move |&block: &usize| self.successors[block].iter().any(|&to| !the_loop.contains(to));
        the_loop.blocks().filter(leaves).filter_map(|block| self.condition(block))
    }

    /// Whether a value is computed inside a loop.
    pub fn is_inside(&self, value: Value, the_loop: Loop) -> bool {
        value.is_instruction() && self.position(value.block()).is_some_and(|block| the_loop.contains(block))
    }

    /// The loop that directly encloses `inner`.
    pub fn outer(&self, inner: Loop) -> Option<Loop> {
        self.loop_of[self.parent[inner.header]]
    }

    fn in_order(blocks: Vec<Block>) -> Self {
        let positions: FxHashMap<_, _> = blocks.iter().enumerate().map(|(n, &block)| (block, n)).collect();
        let successors: Vec<Vec<usize>> =
            blocks.iter().map(|block| block.successors().iter().map(|to| positions[to]).collect()).collect();
        let mut predecessors = vec![Vec::new(); blocks.len()];
        for (from, targets) in successors.iter().enumerate() {
            targets.iter().for_each(|&to| predecessors[to].push(from));
        }
        Self {
            blocks,
            instructions: Vec::new(),
            successors,
            predecessors,
            parent: Vec::new(),
            last_dominated: Vec::new(),
            loop_of: Vec::new(),
            likelihood: Vec::new(),
            positions,
        }
    }

    /// Given blocks in reverse postorder, returns a preorder of the dominator tree and each block's parent in
    /// that tree.
    fn compact_order(&self) -> (Vec<usize>, Vec<usize>) {
        let dominator = self.immediate_dominators();
        let header_of = self.innermost_headers();
        let outer = |header: usize| header_of[dominator[header]];
        let is_inside = |block: usize, header| {
            std::iter::successors(header_of[block], |&h| outer(h)).any(|h| h == header)
        };

        let mut parents = dominator.clone();
        let mut children = vec![Vec::new(); self.len()];
        for block in 1..self.len() {
            let enclosing = std::iter::successors(header_of[dominator[block]], |&header| outer(header));
            let left = enclosing.take_while(|&header| !is_inside(block, header)).last();
            parents[block] = left.unwrap_or(dominator[block]);
            children[parents[block]].push((left.is_some(), block));
        }
        let mut order = Vec::new();
        let mut stack = vec![0];
        while let Some(block) = stack.pop() {
            order.push(block);
            children[block].sort_unstable();
            stack.extend(children[block].iter().rev().map(|&(_, child)| child));
        }
        (order, parents)
    }

    /// In a reducible graph, back edges change no dominator, so one pass is enough.
    fn immediate_dominators(&self) -> Vec<usize> {
        let mut dominator = vec![0; self.len()];
        for block in 1..self.len() {
            let earlier = self.predecessors[block].iter().copied().filter(|&from| from < block);
            let common = earlier.reduce(|mut a, mut b| {
                while a != b {
                    if a > b { a = dominator[a] } else { b = dominator[b] }
                }
                a
            });
            dominator[block] = common.expect("a reached block has an earlier predecessor");
        }
        dominator
    }

    fn innermost_headers(&self) -> Vec<Option<usize>> {
        let mut header_of = vec![None; self.len()];
        for header in 0..self.len() {
            let mut stack: Vec<_> =
                self.predecessors[header].iter().copied().filter(|&n| n >= header).collect();
            assert!(stack.len() <= 1, "a loop has several latches");
            while let Some(block) = stack.pop() {
                assert!(block >= header, "the control flow is irreducible");
                if header_of[block].replace(header) != Some(header) && block != header {
                    stack.extend(&self.predecessors[block]);
                }
            }
        }
        header_of
    }
}

/// Whether each loop is entered at its header alone, as a [`Graph`] needs.
pub fn is_reducible(function: Value) -> bool {
    let graph = Graph::in_order(reverse_postorder(function));
    let dominator = graph.immediate_dominators();
    let dominates = |header: usize, latch: usize| {
        std::iter::successors(Some(latch), |&it| (it > header).then(|| dominator[it])).any(|it| it == header)
    };
    (0..graph.len()).all(|from| graph.successors[from].iter().all(|&to| to > from || dominates(to, from)))
}

/// Orders a branch's sides. The side that runs second must blend its results into those of the first, so an
/// unlikely side is put after one that only computes.
fn successors_in_order(block: Block) -> Vec<Block> {
    let mut successors = block.successors();
    let only_computes = |side: Block| {
        side.successors().len() == 1 && side.instructions().into_iter().rev().skip(1).all(is_speculable)
    };
    if block.terminator().and_then(|end| end.rare_successor()) == Some(0) && only_computes(successors[1]) {
        successors.swap(0, 1);
    }
    successors
}

fn reverse_postorder(function: Value) -> Vec<Block> {
    let entry = function.entry_block();
    let mut order = Vec::new();
    let mut seen = FxHashSet::from_iter([entry]);
    let mut stack = vec![(entry, successors_in_order(entry))];
    while let Some((block, unvisited)) = stack.last_mut() {
        match unvisited.pop() {
            Some(next) if seen.insert(next) => stack.push((next, successors_in_order(next))),
            Some(_) => {}
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}
