//! Single-precision division and square roots under nvcc's `-prec-div=false` and `-prec-sqrt=false`.

use keel_llvm::sys::{LLVMFastMathAllowReciprocal, LLVMFastMathApproxFunc};
use keel_llvm::{Module, Opcode, Type, Value};

use crate::options::Options;

pub fn relax(module: &Module, options: &Options) {
    let &Options { has_fast_division, has_loose_division, has_loose_roots, .. } = options;
    if !has_fast_division && !has_loose_division && !has_loose_roots {
        return;
    }
    let instructions = module.functions().into_iter().flat_map(Value::instructions);
    for instruction in instructions.filter(|it| it.ty() == Type::f32()) {
        let is_division = instruction.is(Opcode::LLVMFDiv);
        if is_division && has_fast_division {
            allow_fast_division(instruction);
        } else if is_division && has_loose_division {
            let ulps = Value::float(Type::f32(), 2.5);
            instruction.set_metadata("fpmath", Some(Value::node(&[ulps])));
        } else if has_loose_roots && instruction.callee().is_some_and(|it| it.name() == "llvm.sqrt.f32") {
            instruction.add_fast_math(LLVMFastMathApproxFunc);
        }
    }
}

fn allow_fast_division(division: Value) {
    division.add_fast_math(LLVMFastMathApproxFunc);
    // With any divisor, x86's back end would estimate `1 / sqrt(0)` as a NaN.
    if division.operand(1).is_constant() {
        division.add_fast_math(LLVMFastMathAllowReciprocal);
    }
}
