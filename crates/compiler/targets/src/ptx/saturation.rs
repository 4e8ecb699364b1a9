//! PTX's casts and shifts saturate by themselves, so the portable module's explicit tests can be removed.

use keel_ir::casts::SaturatingCast;
use keel_llvm::IntPredicate::{LLVMIntUGT, LLVMIntULT};
use keel_llvm::Opcode::*;
use keel_llvm::{Builder, Module, Type, Value};

/// Selects PTX's saturating casts. This must run before the optimiser, which would separate a cast from its
/// test for a NaN.
pub fn select_casts(module: &Module) {
    for cast in SaturatingCast::all(module).into_iter().filter(|cast| cast.is_whole_instruction()) {
        let from = match cast.operand().ty() {
            ty if ty == Type::f32() => "f",
            ty if ty == Type::f64() => "d",
            _ => continue,
        };
        let to = match cast.call.ty().bits() {
            32 => "i",
            64 => "ll",
            _ => continue,
        };
        let sign = if cast.is_signed { "" } else { "u" };
        let name = format!("llvm.nvvm.{from}2{sign}{to}.rz");
        cast.replace_whole(Builder::before(cast.call).intrinsic(&name, &[], &[cast.operand()]));
    }
}

/// Selects PTX's clamping shifts. The back end already folds a select between a shift and zero, and these are
/// the forms that it misses.
pub fn select_shifts(module: &Module) {
    for function in module.functions() {
        for instruction in function.instructions() {
            let result = match instruction.opcode() {
                Some(LLVMAShr) => signed_shift(instruction),
                Some(LLVMSelect) => shift_below_constants(instruction),
                _ => None,
            };
            if let Some(result) = result {
                instruction.replace_uses_with(result);
                instruction.erase();
            }
        }
    }
}

/// Matches `x >> min(n, width - 1)`.
fn signed_shift(shift: Value) -> Option<Value> {
    let clamped = narrow_count(shift)?;
    let is_clamped = clamped.callee()?.name() == "llvm.umin.i32"
        && clamped.operand(1).as_u64() == Some(u64::from(shift.ty().bits()) - 1);
    is_clamped.then(|| emit_shift(&Builder::before(shift), "shr.s", shift.operand(0), clamped.operand(0)))
}

/// Matches `n < 32 ? ~(-1 << n) : -1`, into which the optimiser turns `(n < 32 ? 1 << n : 0) - 1`.
fn shift_below_constants(choice: Value) -> Option<Value> {
    let test = choice.operand(0);
    if !test.is(LLVMICmp) {
        return None;
    }
    let limit = test.operand(1).as_u64()?;
    let (width, if_small, if_large) = match test.int_predicate() {
        LLVMIntULT => (limit, choice.operand(1), choice.operand(2)),
        LLVMIntUGT => (limit.checked_add(1)?, choice.operand(2), choice.operand(1)),
        _ => return None,
    };
    let opcode = if_small.opcode().filter(|it| matches!(it, LLVMAdd | LLVMAnd | LLVMOr | LLVMXor))?;
    let shift = if_small.operand(0);
    let constant = if_small.operand(1);
    let name = match shift.opcode()? {
        LLVMShl => "shl.b",
        LLVMLShr => "shr.u",
        _ => return None,
    };
    if !constant.is_constant() || narrow_count(shift)? != test.operand(0) || width != shift.ty().bits().into()
    {
        return None;
    }
    let b = Builder::before(choice);
    let agrees = b.binary(opcode, Value::zero(shift.ty()), constant) == if_large;
    agrees.then(|| b.binary(opcode, emit_shift(&b, name, shift.operand(0), test.operand(0)), constant))
}

/// The count as the `i32` that PTX takes.
fn narrow_count(shift: Value) -> Option<Value> {
    let mut count = shift.operand(1);
    if shift.ty() == Type::i64() && count.is(LLVMZExt) {
        count = count.operand(0);
    }
    (count.ty() == Type::i32()).then_some(count)
}

fn emit_shift(b: &Builder, name: &str, value: Value, count: Value) -> Value {
    let ty = value.ty();
    let constraints = if ty == Type::i64() { "=l,l,r" } else { "=r,r,r" };
    b.pure_assembly(&format!("{name}{} $0, $1, $2;", ty.bits()), constraints, ty, &[value, count])
}
