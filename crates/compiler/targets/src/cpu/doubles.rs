//! Proves that a function's doubles are never denormal, as is true of those that come from
//! `0.5 * some_float`.
//!
//! The abstract value of a double says that it is a multiple of one power of two, and smaller than another.
//! Rounding preserves being a multiple, so a sum of any length remains one.

use keel_ir::denormals::intrinsic;
use keel_llvm::FloatPredicate::{LLVMRealORD, LLVMRealUNO};
use keel_llvm::Opcode::*;
use keel_llvm::{Type, Value};
use rustc_hash::FxHashMap;

const PRECISION: i32 = f64::MANTISSA_DIGITS as i32;
const LEAST_NORMAL: i32 = -1022;
/// A library function may square its operand and keep the rounding error, so its operands need a larger
/// margin.
const LEAST_FOR_CALLS: i32 = -400;
/// After this many fixed-point iterations, a bound that still changes is widened to the extreme.
const ITERATIONS_BEFORE_WIDENING: u32 = 2;

/// If it is finite, the number is a multiple of `2^low`, and at most `2^high` in size.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Exponents {
    low: i32,
    high: i32,
}

const ANY: Exponents = Exponents { low: -1074, high: 1024 };
const ZERO: Exponents = Exponents { low: 1024, high: -1074 };

impl Exponents {
    fn new(low: i32, high: i32) -> Self {
        Self { low: low.clamp(ANY.low, ANY.high), high: high.clamp(ANY.low, ANY.high) }
    }

    fn join(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    fn sum(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high) + 1)
    }

    fn product(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high)
    }

    fn quotient(self, divisor: Self) -> Self {
        Self::new(self.low - divisor.high - PRECISION, self.high - divisor.low)
    }
}

pub fn is_double(value: Value) -> bool {
    let ty = value.ty();
    (if ty.is_vector() { ty.element() } else { ty }) == Type::f64()
}

/// Whether flushing denormal doubles could change what the function does.
pub fn may_meet_denormals(function: Value) -> bool {
    let instructions = function.instructions();
    let known = Known::solve(&instructions);
    instructions.into_iter().filter(|&it| computes(it)).any(|instruction| {
        let least = if instruction.is_call() && intrinsic(instruction).is_none() {
            LEAST_FOR_CALLS
        } else {
            LEAST_NORMAL
        };
        let has_tiny_operand = instruction.operands().any(|it| is_double(it) && known.of(it).low < least);
        let has_tiny_result = is_double(instruction) && known.of(instruction).low < LEAST_NORMAL;
        has_tiny_operand || (has_tiny_result && !instruction.users().into_iter().all(takes_denormal_for_zero))
    })
}

/// Whether an instruction treats a denormal like zero in either mode.
fn takes_denormal_for_zero(instruction: Value) -> bool {
    match instruction.opcode() {
        Some(LLVMFPTrunc | LLVMFPToSI | LLVMFPToUI) => true,
        Some(LLVMFCmp) => matches!(instruction.float_predicate(), LLVMRealORD | LLVMRealUNO),
        _ => intrinsic(instruction).is_some_and(|name| name == "fptosi" || name == "fptoui"),
    }
}

fn computes(instruction: Value) -> bool {
    let is_arithmetic = matches!(
        instruction.opcode(),
        Some(LLVMFAdd | LLVMFSub | LLVMFMul | LLVMFDiv | LLVMFRem | LLVMFCmp | LLVMAtomicRMW | LLVMCall)
    );
    is_arithmetic && !takes_denormal_for_zero(instruction)
}

struct Known(FxHashMap<Value, Exponents>);

impl Known {
    fn solve(instructions: &[Value]) -> Self {
        let doubles: Vec<_> = instructions.iter().copied().filter(|&it| is_double(it)).collect();
        let mut known = Self(doubles.iter().map(|&it| (it, ZERO)).collect());
        for iteration in 0.. {
            let mut has_changed = false;
            for &instruction in &doubles {
                let old = known.of(instruction);
                let mut new = old.join(known.result(instruction));
                if instruction.is_phi() && iteration >= ITERATIONS_BEFORE_WIDENING {
                    new.low = if new.low < old.low { ANY.low } else { old.low };
                    new.high = if new.high > old.high { ANY.high } else { old.high };
                }
                has_changed |= new != old;
                known.0.insert(instruction, new);
            }
            if !has_changed {
                break;
            }
        }
        known
    }

    fn of(&self, value: Value) -> Exponents {
        if let Some(&found) = self.0.get(&value) {
            return found;
        }
        match value.as_f64() {
            Some(number) if number.is_normal() => {
                let exponent = (number.abs().to_bits() >> (PRECISION - 1)) as i32 - 1023;
                Exponents::new(exponent - PRECISION + 1, exponent + 1)
            }
            Some(number) if !number.is_subnormal() => ZERO,
            None if value.is_undefined() => ZERO,
            _ => ANY,
        }
    }

    fn result(&self, instruction: Value) -> Exponents {
        let operand = |n| self.of(instruction.operand(n));
        let any_operand = || {
            let operands = instruction.operands().filter(|&it| is_double(it));
            operands.map(|it| self.of(it)).fold(ZERO, Exponents::join)
        };
        match instruction.opcode() {
            Some(LLVMFPExt) => Exponents::new(-149, 128),
            Some(LLVMSIToFP | LLVMUIToFP) => Exponents::new(0, instruction.operand(0).ty().bits() as i32),
            Some(LLVMFAdd | LLVMFSub) => operand(0).sum(operand(1)),
            Some(LLVMFMul) => operand(0).product(operand(1)),
            Some(LLVMFDiv) => operand(0).quotient(operand(1)),
            Some(LLVMPHI | LLVMSelect | LLVMFNeg | LLVMFreeze) => any_operand(),
            Some(LLVMExtractElement | LLVMInsertElement | LLVMShuffleVector) => any_operand(),
            _ => match intrinsic(instruction).as_deref() {
                Some("fma" | "fmuladd") => operand(0).product(operand(1)).sum(operand(2)),
                Some("fabs" | "copysign" | "minnum" | "maxnum") => any_operand(),
                Some("floor" | "ceil" | "trunc" | "rint") => Exponents::new(0, operand(0).high.max(0)),
                Some("sqrt") => Exponents::new(operand(0).low / 2 - PRECISION - 1, operand(0).high / 2 + 1),
                _ => ANY,
            },
        }
    }
}
