//! Starts a block at each call that suspends a work-item.

use keel_llvm::{Block, Builder, Value};

use crate::instruction::Call;

pub fn split_blocks(function: Value, collectives_suspend: bool) {
    let suspends = |instruction: &Value| match Call::of(*instruction) {
        Some(Call::Barrier | Call::Yield) => true,
        Some(Call::Collective(_)) => collectives_suspend,
        _ => false,
    };
    let calls: Vec<_> = function.instructions().into_iter().filter(suspends).collect();
    // From the back, so that no instruction moves twice.
    for &call in calls.iter().rev() {
        // A collective reads its operands from where all lanes saved them, so each gets a copy to save.
        for (n, argument) in (0..).zip(call.arguments()).filter(|(_, argument)| !argument.is_constant()) {
            call.set_operand(n, Builder::before(call).freeze(argument));
        }
        Block::split_before(call);
    }
}
