//! Makes integer division total.
//!
//! OpenCL gives `x / 0` and `INT_MIN / -1` an unspecified value. To LLVM both are undefined behaviour, and
//! x86 traps on them.

use keel_llvm::IntPredicate::{LLVMIntEQ, LLVMIntULE};
use keel_llvm::Opcode::{LLVMSDiv, LLVMSRem, LLVMUDiv, LLVMURem};
use keel_llvm::{Builder, Module, Value};

/// Divides by 1 in place of 0 and -1. It must run before any optimisation.
///
/// The new divisor depends on the old one alone, so that it stays uniform if that was.
pub fn guard_divisions(module: &Module) {
    for instruction in module.functions().into_iter().flat_map(Value::instructions) {
        match instruction.opcode() {
            Some(LLVMUDiv | LLVMURem) if may_be(instruction.operand(1), &[0]) => guard_unsigned(instruction),
            Some(LLVMSDiv | LLVMSRem) if may_be(instruction.operand(1), &[0, -1]) => {
                guard_signed(instruction)
            }
            _ => {}
        }
    }
}

fn may_be(divisor: Value, numbers: &[i64]) -> bool {
    let may_be =
        |element: Option<Value>| element.and_then(Value::as_i64).is_none_or(|n| numbers.contains(&n));
    if divisor.ty().is_vector() {
        (0..divisor.ty().count() as u32).any(|index| may_be(divisor.constant_member(index)))
    } else {
        may_be(Some(divisor))
    }
}

/// Freezes a vector divisor, since a correct program may leave some of its elements uninitialised.
fn defined_divisor(builder: &Builder, division: Value) -> Value {
    let divisor = division.operand(1);
    if divisor.ty().is_vector() { builder.freeze(divisor) } else { divisor }
}

fn guard_unsigned(division: Value) {
    let builder = Builder::before(division);
    let ty = division.ty();
    let divisor = defined_divisor(&builder, division);
    division.set_operand(1, builder.intrinsic("llvm.umax", &[ty], &[divisor, Value::int(ty, 1)]));
}

fn guard_signed(division: Value) {
    let builder = Builder::before(division);
    let ty = division.ty();
    let divisor = defined_divisor(&builder, division);
    let one = Value::int(ty, 1);
    let is_zero_or_minus_one = builder.icmp(LLVMIntULE, builder.add(divisor, one), one);
    division.set_operand(1, builder.select(is_zero_or_minus_one, one, divisor));
    if division.is(LLVMSDiv) {
        let is_minus_one = builder.icmp(LLVMIntEQ, divisor, Value::int(ty, -1));
        let dividend = division.operand(0);
        let negated = builder.sub(Value::zero(ty), dividend);
        let quotient = builder.select(is_minus_one, negated, builder.insert(division.clone_instruction()));
        quotient.set_weights([1, 1 << 20]);
        division.replace_uses_with(quotient);
        division.erase();
    }
}
