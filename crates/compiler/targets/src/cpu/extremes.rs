//! Fixes which of two zeros a floating-point minimum or maximum gives. LLVM leaves that open, and would choose by which
//! operand is a constant, so candidates could differ.

use keel_ir::access::intrinsic_name;
use keel_llvm::{Builder, FloatPredicate, Module, Value};

const NO_NANS: u32 = 1 << 1;

/// The comparisons and selections become the same instructions that LLVM would have chosen.
pub fn expand(module: &Module, flushes: bool) {
    for call in module.functions().into_iter().filter(|it| it.is_intrinsic()).flat_map(Value::users) {
        let predicate = match intrinsic_name(call).as_deref() {
            Some("maxnum") => FloatPredicate::LLVMRealOGT,
            Some("minnum") => FloatPredicate::LLVMRealOLT,
            _ => continue,
        };
        // A selection is a copy, which does not flush.
        if flushes {
            keel_ir::denormals::flush_operands(call);
        }
        let (b, [first, second]) = (Builder::before(call), [0, 1].map(|n| call.operand(n)));
        // `kept` is the result unless the other is beyond it. A constant needs no test for a NaN.
        let (kept, other) = if second.is_constant() { (second, first) } else { (first, second) };
        let mut result = b.select(b.fcmp(predicate, other, kept), other, kept);
        let is_nan = b.fcmp(FloatPredicate::LLVMRealUNO, kept, Value::zero(kept.ty()));
        if call.fast_math() & NO_NANS == 0 && !is_nan.is_zero() {
            result = b.select(is_nan, other, result);
        }
        call.replace_uses_with(result);
        call.erase();
    }
}
