//! Collectives with a member mask, each of which is one instruction of PTX. They occur only where a sub-group is
//! a whole warp.

use keel_abi::ptx::WARP;
use keel_ir::ops::{Masked, ShuffleMode};
use keel_llvm::{Builder, Value};

use super::collectives::redux_instruction;

pub fn lower(b: &Builder, operation: Masked, arguments: &[Value]) -> Value {
    let mask = arguments[0];
    // The value is frozen, since lanes may pass an uninitialised one if no lane reads it.
    let value = || b.freeze(arguments[1]);
    let call = |name: &str, operands: &[Value]| b.intrinsic(&format!("llvm.nvvm.{name}"), &[], operands);
    match operation {
        Masked::Barrier => call("bar.warp.sync", &[mask]),
        Masked::Ballot => b.and(call("vote.ballot.sync", &[mask, value()]), mask),
        Masked::Match => call(&format!("match.any.sync.i{}", arguments[1].ty().bits()), &[mask, value()]),
        Masked::Reduce(how) => {
            let name = redux_instruction(how).expect("a masked reduction is of integers");
            call(&format!("redux.sync.{name}"), &[value(), mask])
        }
        Masked::Shuffle(mode) => {
            let last = WARP as i32 - 1;
            let (name, bound) = match mode {
                ShuffleMode::Index => ("idx", last),
                ShuffleMode::Up => ("up", 0),
                ShuffleMode::Down => ("down", last),
                ShuffleMode::Xor => ("bfly", last),
            };
            // The instruction's last operand has the segment mask in the bits above the clamp value.
            let segment_bits = b.sub(Value::i32(WARP as i32), arguments[3]);
            let limits = b.or(b.shl(segment_bits, Value::i32(8)), Value::i32(bound));
            call(&format!("shfl.sync.{name}.i32"), &[mask, value(), arguments[2], limits])
        }
    }
}

pub fn active_mask(b: &Builder) -> Value {
    b.intrinsic("llvm.nvvm.activemask", &[], &[])
}
