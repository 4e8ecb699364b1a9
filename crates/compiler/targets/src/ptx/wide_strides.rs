//! Works around a bug in `ptxas`: when it unrolls a loop, it multiplies the stride without regard to
//! overflow, and the loop then ends too soon.

use keel_llvm::{Module, Opcode, Value};

/// `ptxas` unrolls a loop up to 16 times. This leaves a margin.
const HEADROOM_BITS: u32 = 8;

/// No optimisation may run between this and the code generator, since LLVM's own unrolling widens strides.
pub fn keep_loops_rolled(module: &Module) {
    let instructions = module.functions().into_iter().flat_map(Value::instructions);
    for phi in instructions.filter(|it| it.is_phi() && it.ty().is_int()) {
        for (next, latch) in phi.incoming() {
            if has_wide_stride(next) {
                let hint = Value::node(&[Value::node_text("llvm.loop.unroll.disable")]);
                latch.terminator().expect("a block has a terminator").set_loop_hints(&[hint]);
            }
        }
    }
}

fn has_wide_stride(next: Value) -> bool {
    let limit = 1u64 << next.ty().bits().clamp(16, 64).saturating_sub(HEADROOM_BITS);
    (next.is(Opcode::LLVMAdd) || next.is(Opcode::LLVMSub))
        && next.operand(1).as_i64().is_some_and(|stride| stride.unsigned_abs() >= limit)
}
