//! Gives casts from floating point the results that nvcc's code has, where C++ leaves them undefined.

use keel_ir::casts::SaturatingCast;
use keel_llvm::{Builder, Module, Opcode, Type, Value};

/// Clang makes saturating casts of scalars, which it does not fold to poison, and plain casts of vectors.
pub fn saturate(module: &Module) {
    for cast in SaturatingCast::all(module) {
        replace(cast.call, cast.is_signed);
    }
    for instruction in module.functions().into_iter().flat_map(Value::instructions) {
        match instruction.opcode() {
            Some(Opcode::LLVMFPToSI) => replace(instruction, true),
            Some(Opcode::LLVMFPToUI) => replace(instruction, false),
            _ => {}
        }
    }
}

/// Replaces one cast. A type of 8 or 16 bits gets the low bits of a cast to 32 bits, except that a half is
/// clamped to the type's range.
fn replace(cast: Value, is_signed: bool) {
    let to = cast.ty();
    let b = Builder::before(cast);
    let mut operand = cast.operand(0);
    // No GPU has an instruction for this cast, so nothing relies on its result out of range.
    if to.bits() > 64 {
        cast.replace_uses_with(b.freeze(if is_signed {
            b.fptosi(operand, to)
        } else {
            b.fptoui(operand, to)
        }));
        return cast.erase();
    }
    let is_half = operand.ty().bits() == 16;
    if is_half {
        operand = b.fpext(operand, operand.ty().with_element(Type::f32()));
    }
    let wide = to.with_element(if to.bits() <= 32 { Type::i32() } else { Type::i64() });
    let mut result = SaturatingCast::emit(&b, operand, wide, is_signed);
    if is_half && to != wide {
        result = clamp(&b, result, to.bits(), is_signed);
    }
    cast.replace_uses_with(b.trunc(result, to));
    cast.erase();
}

fn clamp(b: &Builder, value: Value, bits: u32, is_signed: bool) -> Value {
    let ty = value.ty();
    let limit = |name, value, number| b.intrinsic(name, &[ty], &[value, Value::int(ty, number)]);
    let greatest = i64::MAX >> (63 - bits + u32::from(is_signed));
    if is_signed {
        limit("llvm.smin", limit("llvm.smax", value, !greatest), greatest)
    } else {
        limit("llvm.umin", value, greatest)
    }
}
