//! Finds whether a function has a loop.

use std::collections::HashMap;

use keel_llvm::Value;

/// Removes blocks without predecessors, one after another. Only a cycle keeps that from removing all.
pub fn has_loop(function: Value) -> bool {
    let blocks = function.blocks();
    let mut entering = HashMap::new();
    blocks.iter().flat_map(|block| block.successors()).for_each(|it| *entering.entry(it).or_insert(0) += 1);
    let mut free: Vec<_> = blocks.into_iter().filter(|it| !entering.contains_key(it)).collect();
    while let Some(block) = free.pop() {
        for successor in block.successors() {
            let count = entering.get_mut(&successor).expect("it was counted");
            *count -= 1;
            free.extend((*count == 0).then_some(successor));
        }
    }
    entering.values().any(|&count| count > 0)
}
