//! Tracks in a variable which threads of a sub-group are on the same path.
//!
//! The hardware's active mask cannot tell, because threads need not reconverge after a branch. In structured
//! code each branch has one join block. So a vote narrows the mask at the branch, and the join block restores
//! it.

use std::collections::{HashMap, HashSet};

use keel_ir::ops::Op;
use keel_llvm::{Block, Builder, IntPredicate, Opcode, Type, Value};

/// These passes leave two kinds of branch: one that skips a region when false, and one at a loop's latch that
/// exits when true.
pub const STRUCTURE: &str =
    "function(lower-switch,unreachableblockelim,mergereturn,loop-simplify,unify-loop-exits,structurizecfg)";

pub fn is_collective(instruction: Value) -> bool {
    matches!(Op::of(instruction), Some(Op::SubGroup(_)))
}

/// Turns every `unreachable` into a return, since structured code must have a single exit.
pub fn make_exits_return(entry: Value) {
    for end in
        entry.blocks().into_iter().filter_map(Block::terminator).filter(|it| it.is(Opcode::LLVMUnreachable))
    {
        Builder::before(end).ret(None);
        end.erase();
    }
}

pub fn ballot(b: &Builder, mask: Value, truth: Value) -> Value {
    b.and(b.intrinsic("llvm.nvvm.vote.ballot.sync", &[], &[mask, b.freeze(truth)]), mask)
}

/// Maintains `variable`, which starts as the whole sub-group's mask, so that it is correct at every
/// collective.
pub fn track(entry: Value, variable: Value) {
    let no_lanes = Value::i32(0);
    let mut earlier_masks = HashMap::new();
    let is_empty = |b: &Builder, mask| b.icmp(IntPredicate::LLVMIntEQ, mask, no_lanes);
    let branches = branches(entry);
    for &Branch { end, join } in &branches {
        let b = Builder::before(end);
        // Where several branches share a join, the outermost runs first and saves its mask here.
        let saved = *earlier_masks.entry(join).or_insert_with(|| {
            let saved = b.variable(Type::i32(), 4);
            Builder::before(saved.next().expect("a variable ends no block")).store(no_lanes, saved, 4);
            saved
        });
        let mask = b.load(Type::i32(), variable, 4);
        let earlier = b.load(Type::i32(), saved, 4);
        b.store(b.select(is_empty(&b, earlier), mask, earlier), saved, 4);
        let truth = end.condition().expect("a branch has a condition");
        let yes = ballot(&b, mask, truth);
        b.store(b.select(truth, yes, b.xor(mask, yes)), variable, 4);
    }
    for (block, saved) in entry.blocks().into_iter().filter_map(|it| Some((it, *earlier_masks.get(&it)?))) {
        let b = Builder::before(block.instructions()[block.phis().len()]);
        let mask = b.load(Type::i32(), variable, 4);
        let earlier = b.load(Type::i32(), saved, 4);
        b.store(b.select(is_empty(&b, earlier), mask, earlier), variable, 4);
        b.store(no_lanes, saved, 4);
    }
}

struct Branch {
    end: Value,
    join: Block,
}

/// The branches that have a collective inside. A vote at any other could wait for a thread that spins on a
/// lock.
fn branches(entry: Value) -> Vec<Branch> {
    let has_collective: HashSet<Block> =
        entry.instructions().into_iter().filter(|&it| is_collective(it)).map(Value::block).collect();
    let latches = latches(entry);
    let branch = |block: Block| {
        let end = block.terminator()?;
        let sides = <[Block; 2]>::try_from(block.successors()).ok()?;
        let [inside, join] = if latches.contains(&block) { [sides[1], sides[0]] } else { sides };
        let mut seen = HashSet::from([join]);
        let mut unvisited = vec![inside];
        while let Some(next) = unvisited.pop() {
            if !seen.insert(next) {
                continue;
            }
            if has_collective.contains(&next) {
                return Some(Branch { end, join });
            }
            unvisited.extend(next.successors());
        }
        None
    };
    entry.blocks().into_iter().filter_map(branch).collect()
}

/// The blocks that have a back edge.
fn latches(entry: Value) -> HashSet<Block> {
    let start = entry.entry_block();
    let mut latches = HashSet::new();
    let mut is_open = HashMap::from([(start, true)]);
    let mut path = vec![(start, start.successors())];
    while let Some((block, successors)) = path.last_mut() {
        match successors.pop().map(|next| (next, is_open.get(&next).copied())) {
            Some((next, None)) => {
                is_open.insert(next, true);
                path.push((next, next.successors()));
            }
            Some((_, Some(true))) => {
                latches.insert(*block);
            }
            Some((_, Some(false))) => {}
            None => {
                is_open.insert(*block, false);
                path.pop();
            }
        }
    }
    latches
}
