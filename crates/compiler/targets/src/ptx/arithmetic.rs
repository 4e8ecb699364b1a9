//! Arithmetic for which a GPU has a quicker form than LLVM chooses.

use keel_llvm::{Builder, Module, Opcode, Type, Value};

/// Where the source allows a quotient 2.5 ulp of error, it gets 2 and takes a third of the instructions.
pub fn loosen_divisions(module: &Module) {
    for division in module.functions().into_iter().flat_map(Value::instructions) {
        let is_single = division.is(Opcode::LLVMFDiv) && division.ty().element() == Type::f32();
        // With fast-math flags, the back end has a still quicker form.
        if !is_single || division.metadata("fpmath").is_none() || division.fast_math() & APPROXIMATE != 0 {
            continue;
        }
        let b = Builder::before(division);
        let divide = |operands: [Value; 2]| b.intrinsic("llvm.nvvm.div.full", &[], &operands);
        let operands = [0, 1].map(|n| division.operand(n));
        let quotient = if division.ty().is_vector() {
            let lane = |n| divide(operands.map(|it| b.extract_element(it, Value::i32(n))));
            b.pack(&(0..division.ty().count() as i32).map(lane).collect::<Vec<_>>())
        } else {
            divide(operands)
        };
        division.replace_uses_with(quotient);
        division.erase();
    }
}

/// LLVM's `afn` flag.
const APPROXIMATE: u32 = 1 << 6;
