//! The transfer function of the shape analysis: a result's shape from the shapes of its operands.

#![deny(clippy::arithmetic_side_effects)]

use keel_exact::Exact;
use keel_llvm::{DataLayout, IntPredicate, Opcode, Value};

use super::shape::{Shape, Shapes, checked_stride};
use keel_ir::access::{ScaledIndex, gep_offset};

/// How generated code gets a result that has the shape found here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// It runs the scalar instruction, since the operands are row-uniform.
    Scalar,
    /// It applies the same operation to the operands' 64-bit `first` values.
    Affine,
    /// It runs the instruction on each row's first lane, and extends the result to 64 bits.
    FirstLane,
    /// It runs the instruction on vectors.
    Vector,
}

pub struct Transfer<'a> {
    pub shapes: &'a Shapes,
    pub layout: DataLayout,
    pub columns: u32,
}

/// The operands that are values: all but a call's callee.
pub fn value_operands(instruction: Value) -> Vec<Value> {
    if instruction.is_call() { instruction.arguments() } else { instruction.operands().collect() }
}

impl Transfer<'_> {
    /// The instruction's result must depend only on its operands.
    pub fn apply(&self, instruction: Value) -> (Rule, Shape) {
        let operands: Vec<Shape> =
            value_operands(instruction).into_iter().map(|it| self.shapes.of(it)).collect();
        let by_row = operands.iter().any(|shape| shape.by_row);
        if operands.iter().all(|shape| shape.is_row_uniform()) {
            let zeros = known_zeros(instruction, &operands);
            let unsigned = is_non_negative(instruction, &operands);
            return (Rule::Scalar, Shape { by_row, zeros, unsigned, ..Shape::UNIFORM });
        }
        let ty = instruction.ty();
        let fits = ty.is_pointer() || (ty.is_int() && ty.bits() <= 64);
        let found = if fits && !operands.iter().any(|shape| shape.is_varying()) {
            self.affine(instruction, &operands).or_else(|| self.within_aligned_row(instruction, &operands))
        } else {
            None
        };
        match found {
            Some((rule, shape)) if shape.is_row_uniform() => {
                (rule, Shape { by_row, zeros: shape.zeros, ..Shape::UNIFORM })
            }
            Some((rule, shape)) if ty.bits() >= 8 && !shape.is_varying() => {
                let is_wide = ty.bits() == 64;
                (
                    rule,
                    Shape {
                        by_row,
                        signed: shape.signed || is_wide,
                        unsigned: shape.unsigned || is_wide,
                        ..shape
                    },
                )
            }
            _ => (Rule::Vector, Shape::varying(by_row)),
        }
    }

    /// Handles the operations that keep any linear value linear.
    fn affine(&self, instruction: Value, operands: &[Shape]) -> Option<(Rule, Shape)> {
        use Opcode::*;
        let first = operands[0];
        let stride = |n: usize| operands[n].stride.map(Exact::from);
        let constant = || instruction.operand(1).as_i64();
        let linear = |stride: Exact, nsw: bool, nuw: bool| {
            let stride = checked_stride(stride)?;
            let signed = nsw && operands.iter().all(|shape| shape.signed);
            // One `first` must be valid for both flags. So with an operand of unknown sign, only one of them
            // can be set.
            let unsigned =
                nuw && operands.iter().all(|shape| shape.unsigned || (shape.is_row_uniform() && !signed));
            let zeros = known_zeros(instruction, operands);
            Some((Rule::Affine, Shape { stride: Some(stride), by_row: false, zeros, signed, unsigned }))
        };
        let flagged = |stride: Exact| linear(stride, instruction.has_nsw(), instruction.has_nuw());
        match instruction.opcode()? {
            LLVMAdd => flagged(stride(0)? + stride(1)?),
            LLVMSub => flagged(stride(0)? - stride(1)?),
            LLVMOr if instruction.is_disjoint() => linear(stride(0)? + stride(1)?, true, true),
            LLVMXor if constant() == Some(-1) => linear(-stride(0)?, true, false),
            LLVMMul => {
                let factor = constant()?;
                linear(stride(0)? * factor, instruction.has_nsw(), instruction.has_nuw() && factor >= 0)
            }
            LLVMShl => flagged(stride(0)? * Exact::power_of_two(constant()?.try_into().ok()?)),
            LLVMTrunc => flagged(stride(0)?),
            LLVMFreeze => linear(stride(0)?, false, false),
            LLVMSExt if first.signed => Some((Rule::Affine, first)),
            LLVMZExt if first.unsigned || (first.signed && instruction.is_non_negative()) => {
                Some((Rule::Affine, Shape { signed: true, unsigned: true, ..first }))
            }
            LLVMSelect if first.is_row_uniform() => Some((Rule::Affine, operands[1].join(operands[2]))),
            LLVMPtrToInt | LLVMIntToPtr | LLVMAddrSpaceCast if instruction.operand(0).ty().bits() == 64 => {
                Some((Rule::FirstLane, Shape { stride: first.stride, ..Shape::varying(false) }))
            }
            LLVMGetElementPtr => {
                let mut total = stride(0)?;
                for ScaledIndex { index, scale } in gep_offset(instruction, self.layout).indices {
                    let shape = self.shapes.of(index);
                    if !shape.signed {
                        return None;
                    }
                    total = total + Exact::from(shape.stride?) * scale;
                }
                Some((Rule::Affine, Shape { stride: Some(checked_stride(total)?), ..Shape::varying(false) }))
            }
            _ => None,
        }
    }

    /// Handles operations on a row whose values differ only in their low bits, with no carry out of those
    /// bits. `id & 63` and `id / 16` are examples, when a row starts at a multiple of its length.
    fn within_aligned_row(&self, instruction: Value, operands: &[Shape]) -> Option<(Rule, Shape)> {
        use Opcode::*;
        let opcode = instruction.opcode()?;
        let (row, other) = match *operands {
            [row] => (row, Shape::UNIFORM),
            [row, other] if other.is_row_uniform() => (row, other),
            [other, row]
                if other.is_row_uniform() && matches!(opcode, LLVMAnd | LLVMOr | LLVMXor | LLVMICmp) =>
            {
                (row, other)
            }
            _ => return None,
        };
        let stride = row.stride.filter(|&stride| stride > 0)?;
        let span: i64 = ((Exact::from(self.columns) - 1) * stride).get()?;
        let low_bits = i64::BITS.checked_sub(span.leading_zeros())?;
        if row.zeros < low_bits || low_bits >= instruction.operand(0).ty().bits() {
            return None;
        }
        let constant = if operands.len() == 2 { instruction.operand(1).as_i64() } else { None };
        let low_mask = !(-1i64 << low_bits);
        let clear_below = other.zeros >= low_bits;
        let is_natural = row.signed && row.unsigned && instruction.operand(0).ty().bits() < 64;
        let (stride, zeros) = match opcode {
            LLVMSExt | LLVMZExt => (stride, row.zeros),
            LLVMAnd if clear_below => (0, other.zeros),
            LLVMAnd if constant? & low_mask == low_mask => (stride, row.zeros),
            LLVMOr | LLVMXor if clear_below => (stride, row.zeros.min(other.zeros)),
            LLVMLShr | LLVMAShr if constant? >= low_bits.into() => (0, 0),
            LLVMLShr | LLVMAShr if (0..=stride.trailing_zeros().into()).contains(&constant?) => {
                (stride >> constant?, row.zeros.checked_sub(constant? as u32)?)
            }
            LLVMUDiv if clear_below && constant? > 0 => (0, 0),
            LLVMSDiv if clear_below && constant? > 0 && is_natural => (0, 0),
            LLVMURem if clear_below && constant? > 0 => (stride, low_bits),
            LLVMSRem if clear_below && constant? > 0 && is_natural => (stride, low_bits),
            LLVMICmp
                if flips_between_rows(instruction, operands[0].is_row_uniform(), clear_below, low_mask) =>
            {
                (0, 0)
            }
            _ => return None,
        };
        let unsigned = matches!(opcode, LLVMZExt | LLVMURem | LLVMSRem)
            || (opcode == LLVMAnd && other.unsigned)
            || (opcode == LLVMLShr && constant > Some(0));
        Some((Rule::FirstLane, Shape { stride: Some(stride), by_row: false, zeros, signed: true, unsigned }))
    }
}

/// Whether a comparison changes its result only at a multiple of the row's length, and so never within a row.
fn flips_between_rows(comparison: Value, bound_first: bool, bound_is_aligned: bool, low_mask: i64) -> bool {
    use IntPredicate::*;
    let bound_ends_row =
        comparison.operand(u32::from(!bound_first)).as_i64().is_some_and(|n| n & low_mask == low_mask);
    match comparison.int_predicate() {
        LLVMIntULT | LLVMIntSLT | LLVMIntUGE | LLVMIntSGE => {
            if bound_first {
                bound_ends_row
            } else {
                bound_is_aligned
            }
        }
        LLVMIntUGT | LLVMIntSGT | LLVMIntULE | LLVMIntSLE => {
            if bound_first {
                bound_is_aligned
            } else {
                bound_ends_row
            }
        }
        LLVMIntEQ | LLVMIntNE => false,
    }
}

fn known_zeros(instruction: Value, operands: &[Shape]) -> u32 {
    use Opcode::*;
    if !instruction.ty().is_int() {
        return 0;
    }
    let zeros = |n: usize| operands[n].zeros;
    let known = match instruction.opcode() {
        Some(LLVMAdd | LLVMSub | LLVMOr | LLVMXor) => zeros(0).min(zeros(1)),
        Some(LLVMAnd) => zeros(0).max(zeros(1)),
        Some(LLVMMul) => zeros(0).saturating_add(zeros(1)),
        Some(LLVMShl) => {
            zeros(0).saturating_add(instruction.operand(1).as_u64().map_or(0, |bits| bits.min(64) as u32))
        }
        Some(LLVMTrunc | LLVMSExt | LLVMZExt) => zeros(0),
        Some(LLVMSelect) => zeros(1).min(zeros(2)),
        _ => 0,
    };
    known.min(instruction.ty().bits())
}

fn is_non_negative(instruction: Value, operands: &[Shape]) -> bool {
    use Opcode::*;
    let all = operands.iter().all(|shape| shape.unsigned);
    match instruction.opcode() {
        Some(LLVMZExt) => true,
        Some(LLVMAdd | LLVMMul | LLVMShl) => all && instruction.has_nsw(),
        Some(LLVMOr | LLVMSExt) => all,
        Some(LLVMAnd) => operands.iter().any(|shape| shape.unsigned),
        Some(LLVMLShr) => instruction.operand(1).as_i64() > Some(0),
        _ => false,
    }
}
