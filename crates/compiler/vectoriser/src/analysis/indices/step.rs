//! How a value changes along one direction, such as from lane to lane or from iteration to iteration.

#![deny(clippy::arithmetic_side_effects)]

use keel_exact::Exact;
use keel_ir::access::{ScaledIndex, gep_offset};
use keel_llvm::{DataLayout, Opcode, Value};

use crate::analysis::shape::checked_stride;
use crate::instruction::intrinsic_name;

/// A divisor, a modulus or a factor from this size on is taken for the length of a row.
const ROW: i64 = 32;

/// A prediction, which holds in most places. `min(x, n - 1)` and `x % n` have the step of `x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// In bytes for a pointer.
    Constant(i64),
    /// `scale` times a value that does not change in this direction.
    Scaled {
        factor: Value,
        scale: i64,
    },
    /// Some multiple of the length of a row.
    Far,
    Unknown,
}

impl Step {
    pub const ZERO: Self = Self::Constant(0);

    /// The likeliest number. A factor, as in `x * increment`, is usually 1.
    pub fn likely(self) -> Option<i64> {
        match self {
            Self::Constant(step) | Self::Scaled { scale: step, .. } => Some(step),
            Self::Far | Self::Unknown => None,
        }
    }

    /// Whether it is at least `least`, if a factor is taken for the length of a row.
    pub fn is_at_least(self, least: u64) -> bool {
        match self {
            Self::Constant(step) => step.unsigned_abs() >= least,
            Self::Scaled { .. } | Self::Far => true,
            Self::Unknown => false,
        }
    }

    fn exactly(step: Exact) -> Self {
        checked_stride(step).map_or(Self::Far, Self::Constant)
    }

    fn plus(self, other: Self) -> Self {
        match (self, other) {
            (Self::ZERO, only) | (only, Self::ZERO) => only,
            (Self::Constant(a), Self::Constant(b)) => Self::exactly(Exact::from(a) + b),
            (Self::Constant(_) | Self::Unknown, Self::Constant(_) | Self::Unknown) => Self::Unknown,
            _ => Self::Far,
        }
    }

    fn times(self, number: i64) -> Self {
        match self {
            Self::Constant(step) => Self::exactly(Exact::from(step) * number),
            Self::Scaled { factor, scale } => checked_stride(Exact::from(scale) * number)
                .map_or(Self::Far, |scale| Self::Scaled { factor, scale }),
            Self::Unknown if number.unsigned_abs() < ROW.unsigned_abs() => Self::Unknown,
            Self::Far | Self::Unknown => Self::Far,
        }
    }

    /// `factor` does not change in this direction.
    pub fn scaled_by(self, factor: Value) -> Self {
        match (self, factor.as_i64()) {
            (_, Some(number)) => self.times(number),
            (Self::ZERO, _) => self,
            (Self::Constant(scale), _) => Self::Scaled { factor, scale },
            _ => Self::Far,
        }
    }

    /// The step of a value that is usually one of two, of which one may be a fixed limit.
    fn either(self, other: Self) -> Self {
        match (self, other) {
            (Self::ZERO, only) | (only, Self::ZERO) => only,
            _ if self == other => self,
            _ => Self::Unknown,
        }
    }

    fn shifted_right(self, bits: u32) -> Self {
        match self {
            Self::Constant(step) if step.trailing_zeros() >= bits => Self::Constant(step >> bits),
            // The result changes at most once in a row.
            Self::Constant(step) if step.unsigned_abs() <= (1 << bits) >> ROW.ilog2() => Self::ZERO,
            Self::Scaled { .. } | Self::Far => Self::Far,
            _ => Self::Unknown,
        }
    }

    /// The transfer function, for an instruction that is no phi.
    pub fn of(instruction: Value, layout: DataLayout, step: &dyn Fn(Value) -> Self) -> Self {
        use Opcode::*;
        let operand = |n: u32| step(instruction.operand(n));
        let constant = || instruction.operand(1).as_i64();
        let shift = || constant().and_then(|bits| u32::try_from(bits).ok()).filter(|&bits| bits < 40);
        let Some(opcode) = instruction.opcode() else { return Self::Unknown };
        match opcode {
            LLVMSExt | LLVMZExt | LLVMTrunc | LLVMFreeze | LLVMAddrSpaceCast => operand(0),
            LLVMAdd | LLVMOr => operand(0).plus(operand(1)),
            LLVMSub => operand(0).plus(operand(1).times(-1)),
            LLVMMul if operand(1) == Self::ZERO => operand(0).scaled_by(instruction.operand(1)),
            LLVMMul if operand(0) == Self::ZERO => operand(1).scaled_by(instruction.operand(0)),
            LLVMShl if let Some(bits) = shift() => operand(0).times(1 << bits),
            LLVMLShr | LLVMAShr if let Some(bits) = shift() => operand(0).shifted_right(bits),
            LLVMAnd if constant().is_none_or(|mask| mask.trailing_ones() >= ROW.ilog2()) => {
                operand(0).either(operand(1))
            }
            LLVMURem | LLVMSRem if operand(1) == Self::ZERO && constant().is_none_or(|it| it >= 31) => {
                operand(0)
            }
            LLVMUDiv | LLVMSDiv if operand(1) == Self::ZERO && constant().is_none_or(|it| it >= ROW) => {
                operand(0).likely().map_or(Self::Unknown, |_| Self::ZERO)
            }
            LLVMSelect if let Some(rare) = instruction.rare_successor() => {
                operand(if rare == 0 { 2 } else { 1 })
            }
            LLVMSelect if operand(0) == Self::ZERO || operand(1).either(operand(2)) != Self::ZERO => {
                operand(1).either(operand(2))
            }
            LLVMGetElementPtr => {
                let add = |sum: Self, ScaledIndex { index, scale }| sum.plus(step(index).times(scale));
                gep_offset(instruction, layout).indices.into_iter().fold(operand(0), add)
            }
            LLVMCall => match intrinsic_name(instruction).as_deref() {
                Some("usub.sat") => operand(0).plus(operand(1).times(-1)),
                Some("smin" | "smax" | "umin" | "umax") => operand(0).either(operand(1)),
                _ => Self::Unknown,
            },
            _ => Self::Unknown,
        }
    }
}
