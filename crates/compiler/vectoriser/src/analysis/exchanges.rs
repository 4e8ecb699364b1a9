//! Finds kernels whose work-items may exchange values through local memory with no barrier between.
//!
//! OpenCL calls that a race. But programs that were written for GPUs rely on a warp's running in step, and take the
//! preferred multiple of work-group sizes for the size of a warp.

use keel_llvm::{Block, Opcode, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use super::objects::{is_local, underlying_object};
use crate::instruction::{Call, accessed_address};

/// Local variables must still be the module's own.
pub fn exchanges_without_barrier(function: Value) -> bool {
    let local_address =
        |access: Value, opcode| accessed_address(access).filter(|&it| access.is(opcode) && is_local(it));
    // For each block, the objects that may have been stored to since the last barrier. One that has been stored to at
    // a single address, which is then the work-item's own, has that address.
    let mut stored: FxHashMap<Block, FxHashMap<Value, Option<Value>>> = FxHashMap::default();
    let mut seen = FxHashSet::default();
    let mut unvisited = vec![function.entry_block()];
    while let Some(block) = unvisited.pop() {
        let mut open = stored.get(&block).cloned().unwrap_or_default();
        for instruction in block.instructions() {
            if Call::of(instruction) == Some(Call::Barrier) {
                open.clear();
            } else if let Some(address) = local_address(instruction, Opcode::LLVMStore) {
                merge(&mut open, underlying_object(address), Some(address));
            } else if let Some(address) = local_address(instruction, Opcode::LLVMLoad)
                && open.get(&underlying_object(address)).is_some_and(|&only| only != Some(address))
            {
                return true;
            }
        }
        for next in block.successors() {
            let known = stored.entry(next).or_default();
            let changes = open.iter().filter(|&(&object, &address)| merge(known, object, address)).count();
            if seen.insert(next) || changes > 0 {
                unvisited.push(next);
            }
        }
    }
    false
}

/// Returns whether that has changed anything.
fn merge(open: &mut FxHashMap<Value, Option<Value>>, object: Value, address: Option<Value>) -> bool {
    let merged = address.filter(|_| open.get(&object).is_none_or(|&earlier| earlier == address));
    open.insert(object, merged) != Some(merged)
}
