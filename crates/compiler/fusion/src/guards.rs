//! The comparisons that are known to hold in a block.

use keel_llvm::{Block, IntPredicate, Opcode, Value};
use rustc_hash::FxHashSet;

/// `lesser < greater`, or `<=`.
#[derive(Clone, Copy)]
pub struct Comparison {
    pub lesser: Value,
    pub greater: Value,
    pub or_equal: bool,
    pub signed: bool,
}

/// The comparisons that hold on the edge from `from` to `to`.
pub fn on_edge(from: Block, to: Block) -> Vec<Comparison> {
    let mut found = Vec::new();
    let targets = from.successors();
    if let Some(condition) = from.terminator().and_then(Value::condition)
        && targets[0] != targets[1]
    {
        gather(condition, targets[0] == to, &mut found);
    }
    found
}

fn gather(condition: Value, truth: bool, found: &mut Vec<Comparison>) {
    use IntPredicate::*;
    const ENOUGH: usize = 16;
    if found.len() >= ENOUGH {
        return;
    }
    let operand = |index| condition.operand(index);
    let both = match condition.opcode() {
        Some(Opcode::LLVMAnd) if truth => [0, 1],
        Some(Opcode::LLVMOr) if !truth => [0, 1],
        Some(Opcode::LLVMSelect) if truth && operand(2) == Value::bool(false) => [0, 1],
        Some(Opcode::LLVMSelect) if !truth && operand(1) == Value::bool(true) => [0, 2],
        Some(Opcode::LLVMICmp) if operand(0).ty().is_int() => {
            let predicate = condition.int_predicate();
            let (ascends, or_equal) = match predicate {
                LLVMIntULT | LLVMIntSLT => (true, false),
                LLVMIntULE | LLVMIntSLE => (true, true),
                LLVMIntUGT | LLVMIntSGT => (false, false),
                LLVMIntUGE | LLVMIntSGE => (false, true),
                LLVMIntEQ | LLVMIntNE => return,
            };
            let [lesser, greater] = if ascends == truth { [0, 1] } else { [1, 0] }.map(operand);
            let signed = matches!(predicate, LLVMIntSLT | LLVMIntSLE | LLVMIntSGT | LLVMIntSGE);
            return found.push(Comparison { lesser, greater, or_equal: or_equal == truth, signed });
        }
        _ => return,
    };
    both.into_iter().for_each(|index| gather(operand(index), truth, found));
}

/// The edges of a function on which comparisons hold.
pub struct Guards(Vec<GuardingEdge>);

struct GuardingEdge {
    comparisons: Vec<Comparison>,
    /// The blocks that can be reached without this edge. The comparisons hold in all others.
    bypassing: FxHashSet<Block>,
}

impl Guards {
    pub fn new(function: Value) -> Self {
        let edges = function
            .blocks()
            .into_iter()
            .flat_map(|from| from.successors().into_iter().map(move |to| (from, to)));
        let mut guarding = Vec::new();
        for (from, to) in edges {
            let comparisons = on_edge(from, to);
            if !comparisons.is_empty() {
                guarding.push(GuardingEdge { comparisons, bypassing: reached_without(function, (from, to)) });
            }
        }
        Self(guarding)
    }

    pub fn of(&self, block: Block) -> impl Iterator<Item = Comparison> {
        self.0
            .iter()
            .filter(move |it| !it.bypassing.contains(&block))
            .flat_map(|it| it.comparisons.iter().copied())
    }
}

fn reached_without(function: Value, edge: (Block, Block)) -> FxHashSet<Block> {
    let mut reached = FxHashSet::default();
    let mut unvisited = vec![function.entry_block()];
    while let Some(block) = unvisited.pop() {
        if reached.insert(block) {
            unvisited.extend(block.successors().into_iter().filter(|&next| (block, next) != edge));
        }
    }
    reached
}
