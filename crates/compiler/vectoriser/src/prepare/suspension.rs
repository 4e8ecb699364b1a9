//! Starts a block at each call that can suspend a work-item.

use keel_llvm::{Block, Value};

use crate::instruction::{Call, is_speculable};

/// `is_narrow` says that a SIMD group has fewer lanes than a sub-group.
pub fn split_blocks(function: Value, is_narrow: bool) {
    let instructions = function.instructions();
    let may_diverge = |&it: &Value| matches!(Call::of(it), Some(Call::Yield | Call::Masked(_)));
    let has_general_form = is_narrow || instructions.iter().any(may_diverge);
    // Splitting in reverse order moves no instruction twice.
    for &instruction in instructions.iter().rev() {
        let suspends = match Call::of(instruction) {
            Some(Call::Barrier | Call::Yield | Call::Release | Call::Masked(_)) => true,
            Some(Call::Collective(_)) => has_general_form,
            // The SIMD groups of a sub-group take turns at each volatile access.
            Some(Call::WarpSync) => is_narrow && !precedes_marker(instruction),
            _ => false,
        };
        if suspends {
            Block::split_before(instruction);
        }
    }
}

/// Whether the next instruction with a side effect is another marker.
fn precedes_marker(marker: Value) -> bool {
    let mut later = std::iter::successors(marker.next(), |it| it.next());
    later.find(|&it| !is_speculable(it)).is_some_and(|it| Call::of(it) == Some(Call::WarpSync))
}
