//! Arithmetic for which a GPU has a quicker form than LLVM chooses.

use keel_llvm::{Builder, FloatPredicate, Module, Opcode, Type, Value};

/// LLVM's `afn` flag, for which the back end has an even faster form.
const APPROXIMATE: u32 = 1 << 6;

/// Where the source allows a quotient an error of 2.5 ulp, uses a sequence with an error of 2 ulp and a third
/// of the instructions. Returns whether there were any.
pub fn approximate_divisions(module: &Module) -> bool {
    let is_loose = |it: &Value| {
        let is_single = it.is(Opcode::LLVMFDiv) && it.ty().element() == Type::f32();
        is_single && it.metadata("fpmath").is_some() && it.fast_math() & APPROXIMATE == 0
    };
    let divisions: Vec<_> =
        module.functions().into_iter().flat_map(Value::instructions).filter(is_loose).collect();
    for &division in &divisions {
        let b = Builder::before(division);
        let operands = [0, 1].map(|n| division.operand(n));
        let quotient = if division.ty().is_vector() {
            let lane = |n| divide(&b, operands.map(|it| element(&b, it, n)));
            b.pack(&(0..division.ty().count() as i32).map(lane).collect::<Vec<_>>())
        } else {
            divide(&b, operands)
        };
        division.replace_uses_with(quotient);
        division.erase();
    }
    !divisions.is_empty()
}

/// Extracts an element. It looks through a splat, so that all its elements are seen to be the same value.
fn element(b: &Builder, vector: Value, index: i32) -> Value {
    let is_repeat =
        vector.is(Opcode::LLVMShuffleVector) && vector.shuffle_mask().iter().all(|&pick| pick <= 0);
    b.extract_element(vector, Value::i32(if is_repeat { 0 } else { index }))
}

/// Emits the expansion of `div.full`, so that quotients can share the work on their divisor, or hoist it out
/// of a loop. Scaling by a power of two keeps the divisor and its reciprocal normal.
fn divide(b: &Builder, [dividend, divisor]: [Value; 2]) -> Value {
    let power = |exponent| Value::float(Type::f32(), 2f64.powi(exponent));
    let known = divisor.as_f64().map(|number| Value::float(Type::f32(), number.abs()));
    let size = known.unwrap_or_else(|| b.intrinsic("llvm.fabs", &[Type::f32()], &[divisor]));
    let if_not_large = b.select(b.fcmp(FloatPredicate::LLVMRealOLT, size, power(-126)), power(24), power(0));
    let scale = b.select(b.fcmp(FloatPredicate::LLVMRealOGT, size, power(126)), power(-2), if_not_large);
    let scaled = b.fmul(divisor, scale);
    let reciprocal = if scaled.is_constant() {
        b.fdiv(power(0), scaled)
    } else {
        b.intrinsic("llvm.nvvm.rcp.approx.ftz.f", &[], &[scaled])
    };
    b.fmul(b.fmul(dividend, scale), reciprocal)
}
