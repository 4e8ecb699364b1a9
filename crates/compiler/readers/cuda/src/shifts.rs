//! Gives a shift by the width or more the result that it has on NVIDIA's GPUs: every bit is shifted out.
//!
//! The optimiser removes the test of a count that it can bound. The back ends fold the rest into the shifts
//! of AVX2 and PTX, which behave so themselves.

use keel_llvm::IntPredicate::LLVMIntULT;
use keel_llvm::Opcode::*;
use keel_llvm::{Builder, Module, Type, Value};

pub fn clamp_counts(module: &Module) {
    for function in module.functions() {
        let instructions = function.instructions();
        instructions.iter().copied().filter(|it| it.is(LLVMOr)).for_each(keep_rotation);
        let shifts = function.instructions().into_iter().filter(|&it| is_shift(it));
        shifts.for_each(clamp_count);
    }
}

fn is_shift(value: Value) -> bool {
    matches!(value.opcode(), Some(LLVMShl | LLVMLShr | LLVMAShr))
}

fn clamp_count(shift: Value) {
    let ty = shift.ty();
    let width = ty.bits();
    if shift.operand(1).as_u64().is_some_and(|count| count < width.into()) {
        return;
    }
    let b = Builder::before(shift);
    // A GPU reads the low 32 bits of a count.
    let count = b.trunc(shift.operand(1), ty.with_element(Type::int(width.min(32))));
    let number = |n: u32| Value::int(count.ty(), n.into());
    if shift.is(LLVMAShr) {
        let clamped = b.intrinsic("llvm.umin", &[count.ty()], &[count, number(width - 1)]);
        shift.set_operand(1, b.zext(clamped, ty));
        return;
    }
    shift.set_operand(1, b.zext(count, ty));
    let is_small = b.icmp(LLVMIntULT, count, number(width));
    shift.replace_uses_with(b.select(is_small, b.insert(shift.clone_instruction()), Value::zero(ty)));
    shift.erase();
}

/// Turns `x << n | x >> (32 - n)` into a rotation, as nvcc does. It then takes any `n` modulo 32.
fn keep_rotation(union: Value) {
    let halves = [union.operand(0), union.operand(1)];
    let find = |opcode| halves.into_iter().find(|half| half.is(opcode));
    let (Some(left), Some(right)) = (find(LLVMShl), find(LLVMLShr)) else { return };
    let value = left.operand(0);
    if union.ty() != Type::i32() || !are_equal(value, right.operand(0)) {
        return;
    }
    for (name, count, rest) in [("llvm.fshl", left, right), ("llvm.fshr", right, left)] {
        let count = count.operand(1);
        let rest = without_resizing(rest.operand(1));
        let is_complement = rest.is(LLVMSub)
            && rest.operand(0).as_u64() == Some(32)
            && are_equal(without_resizing(rest.operand(1)), without_resizing(count));
        if is_complement {
            let rotation = Builder::before(union).intrinsic(name, &[union.ty()], &[value, value, count]);
            union.replace_uses_with(rotation);
            union.erase();
            return;
        }
    }
}

/// Strips integer casts. They preserve the low bits, which are all that a rotation reads.
fn without_resizing(mut value: Value) -> Value {
    while matches!(value.opcode(), Some(LLVMTrunc | LLVMZExt | LLVMSExt)) && value.operand(0).ty().bits() >= 8
    {
        value = value.operand(0);
    }
    value
}

/// Whether two expressions have the same value. The code is unoptimised, so each use of a variable is a load.
fn are_equal(first: Value, second: Value) -> bool {
    if first == second {
        return true;
    }
    let is_alike = first.is_instruction()
        && second.is_instruction()
        && first.opcode() == second.opcode()
        && first.ty() == second.ty()
        && first.operand_count() == second.operand_count();
    let depends_on_operands_alone = || match first.opcode() {
        Some(LLVMLoad) => reads_same_memory(first, second) || reads_same_memory(second, first),
        Some(LLVMGetElementPtr) => first.indexed_type() == second.indexed_type(),
        Some(LLVMAdd | LLVMSub | LLVMMul | LLVMAnd | LLVMOr | LLVMXor | LLVMURem | LLVMSRem) => true,
        Some(LLVMTrunc | LLVMZExt | LLVMSExt) => true,
        _ => is_shift(first),
    };
    is_alike
        && depends_on_operands_alone()
        && first.operands().zip(second.operands()).all(|(a, b)| are_equal(a, b))
}

/// Whether `later` follows `earlier` in its block, with nothing between them that could write.
fn reads_same_memory(earlier: Value, later: Value) -> bool {
    let may_differ_after = |it: Value| {
        it.is_call() || it.is(LLVMStore) || it.is_atomic() || (it.is(LLVMLoad) && it.is_volatile())
    };
    std::iter::successors(Some(earlier), |it| it.next())
        .take_while(|&it| !may_differ_after(it))
        .any(|it| it == later)
}
