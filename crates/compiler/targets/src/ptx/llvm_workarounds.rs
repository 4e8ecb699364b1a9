//! Works around a bug in LLVM 22's pass that splits constant offsets off addresses.
//!
//! It rewrites `sext(x + 87)` as `sext(x) + 87` even if the narrow sum can wrap, and looks through a
//! truncation likewise. It does not look through a `freeze`, which costs no instruction.

use keel_llvm::{Builder, Module, Opcode, Value};

/// No optimisation may run between this and the code generator.
pub fn hide_wrapping_sums(module: &Module) {
    for cast in module.functions().into_iter().flat_map(Value::instructions) {
        let is_sum = |value: Value| [Opcode::LLVMAdd, Opcode::LLVMSub].into_iter().any(|it| value.is(it));
        let may_wrap = match cast.opcode() {
            Some(Opcode::LLVMSExt) => is_sum(cast.operand(0)) && !cast.operand(0).has_nsw(),
            Some(Opcode::LLVMTrunc) => cast.operand(0).is_instruction() && leads_to_extension(cast),
            _ => false,
        };
        if may_wrap {
            cast.set_operand(0, Builder::before(cast).freeze(cast.operand(0)));
        }
    }
}

/// Whether a value reaches an extension, directly or through the operations that the pass follows.
fn leads_to_extension(start: Value) -> bool {
    use Opcode::*;
    let mut seen = std::collections::HashSet::new();
    let mut unvisited = start.users();
    while let Some(user) = unvisited.pop() {
        match user.opcode() {
            Some(LLVMSExt | LLVMZExt) => return true,
            Some(LLVMAdd | LLVMSub | LLVMOr | LLVMXor | LLVMTrunc) if seen.insert(user) => {
                unvisited.extend(user.users())
            }
            _ => {}
        }
    }
    false
}
