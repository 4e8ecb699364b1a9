//! Sinks and merges stores to the same address at the ends of a branch's sides:
//! `if (is_edge) out[i] = a; else out[i] = b;`.
//!
//! One store at the join replaces a masked store in each side. LLVM's own sinking is not used, because it
//! also merges accesses to different addresses, which would become a scatter.

use keel_llvm::{Block, Builder, Opcode, Value};
use rustc_hash::FxHashMap;

use crate::instruction::{is_plain_access, is_speculable};

/// The depth to which two address expressions are compared.
const DEPTH: u32 = 8;

/// Returns whether any stores were merged.
pub fn merge_stores(function: Value) -> bool {
    let mut has_merged = false;
    let mut predecessors: FxHashMap<Block, Vec<Block>> = FxHashMap::default();
    for block in function.blocks() {
        block.successors().into_iter().for_each(|to| predecessors.entry(to).or_default().push(block));
    }
    for block in function.blocks() {
        let mut join = block;
        let mut sides = predecessors.remove(&block).unwrap_or_default();
        while let Some(stores) = mergeable_stores(&sides) {
            if stores.len() < sides.len() {
                if !join.phis().is_empty() {
                    break;
                }
                sides = stores.iter().map(|store| store.block()).collect();
                join = split_join(join, &sides);
            }
            sink(&stores, join);
            has_merged = true;
        }
    }
    has_merged
}

/// Finds two or more stores to one address, each of which is the last side effect of one of these blocks.
fn mergeable_stores(sides: &[Block]) -> Option<Vec<Value>> {
    let stores: Vec<_> = sides.iter().filter_map(|&side| last_store(side)).collect();
    let last = *stores.last()?;
    let is_alike = |store: &Value| {
        store.operand(0).ty() == last.operand(0).ty() && is_same(store.operand(1), last.operand(1), DEPTH)
    };
    let alike: Vec<_> = stores.into_iter().filter(is_alike).collect();
    (alike.len() > 1).then_some(alike)
}

fn last_store(side: Block) -> Option<Value> {
    if side.successors().len() != 1 || side.successors()[0] == side {
        return None;
    }
    let last = side.instructions().into_iter().rev().skip(1).find(|&it| !is_speculable(it))?;
    (last.is(Opcode::LLVMStore) && is_plain_access(last)).then_some(last)
}

/// Whether either value can replace the other. They must also be poison in the same cases.
fn is_same(a: Value, b: Value, depth: u32) -> bool {
    use Opcode::*;
    if a == b || depth == 0 || !a.is_instruction() || !b.is_instruction() {
        return a == b;
    }
    let is_same_operation = a.opcode() == b.opcode()
        && a.ty() == b.ty()
        && a.operand_count() == b.operand_count()
        && match a.opcode() {
            Some(LLVMGetElementPtr) => {
                a.indexed_type() == b.indexed_type() && a.index_flags() == b.index_flags()
            }
            Some(LLVMAdd | LLVMSub | LLVMMul | LLVMShl | LLVMTrunc) => {
                a.has_nsw() == b.has_nsw() && a.has_nuw() == b.has_nuw()
            }
            Some(LLVMOr) => a.is_disjoint() == b.is_disjoint(),
            Some(LLVMZExt) => a.is_non_negative() == b.is_non_negative(),
            opcode => matches!(opcode, Some(LLVMSExt | LLVMAnd)),
        };
    is_same_operation && a.operands().zip(b.operands()).all(|(a, b)| is_same(a, b, depth - 1))
}

/// Adds a block through which only these sides reach `join`.
fn split_join(join: Block, sides: &[Block]) -> Block {
    let own = join.function().append_block();
    Builder::at_end(own).jump(join);
    sides.iter().for_each(|side| side.set_successor(0, own));
    own
}

fn sink(stores: &[Value], join: Block) {
    let first = join.instructions().into_iter().find(|it| !it.is_phi()).expect("a block has a terminator");
    let b = Builder::before(first);
    let value = b.phi(stores[0].operand(0).ty());
    stores.iter().for_each(|store| value.add_incoming(store.operand(0), store.block()));
    let address = rematerialise(&b, &stores.iter().map(|store| store.operand(1)).collect::<Vec<_>>());
    let alignment = stores.iter().map(|store| store.alignment()).min().expect("there are stores");
    let merged = b.store(value, address, alignment);
    merged.set_location(stores[0].location());
    merged.set_metadata(MERGED, Some(Value::node(&[])));
    stores.iter().for_each(|store| store.erase());
}

/// Rematerialises the expression that all of `equivalents` compute, from the operands that they have in
/// common.
fn rematerialise(b: &Builder, equivalents: &[Value]) -> Value {
    if equivalents.iter().all(|&equivalent| equivalent == equivalents[0]) {
        return equivalents[0];
    }
    let copy = equivalents[0].clone_instruction();
    for n in 0..copy.operand_count() {
        copy.set_operand(
            n,
            rematerialise(b, &equivalents.iter().map(|equivalent| equivalent.operand(n)).collect::<Vec<_>>()),
        );
    }
    b.insert(copy)
}

const MERGED: &str = "spmd.merged";

pub fn is_merged_store(instruction: Value) -> bool {
    instruction.metadata(MERGED).is_some()
}
