//! Decomposes addresses into sums, and predicts the strides that cannot be proved.

use keel_exact::Exact;
use keel_ir::access::{GepOffset, ScaledIndex, gep_offset};
use keel_llvm::{DataLayout, Opcode, Value};

use super::shape::{Shapes, checked_stride};
use crate::input::Input;
use crate::instruction::{Call, intrinsic_name, is_speculable};

/// `value`, extended to 64 bits, times `scale`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Term {
    pub value: Value,
    pub signed: bool,
    pub scale: i64,
}

/// `base` plus the terms plus a constant, in bytes. It wraps at 64 bits, as addresses do.
#[derive(Clone, Debug)]
pub struct Address {
    pub base: Value,
    pub terms: Vec<Term>,
    pub constant: i64,
}

/// Decomposes addresses. Two addresses with the same base and terms are a constant apart.
pub struct AddressSplitter<'a> {
    pub shapes: &'a Shapes,
    pub layout: DataLayout,
    /// Whether an instruction's operands are available where the address is used.
    pub is_available: &'a dyn Fn(Value) -> bool,
}

/// The depth to which expressions are followed.
const DEPTH: u32 = 10;

impl AddressSplitter<'_> {
    pub fn split(&self, pointer: Value) -> Address {
        let mut address = Address { base: pointer, terms: Vec::new(), constant: 0 };
        for _ in 0..DEPTH {
            let base = address.base;
            if !base.is_instruction() || !base.is(Opcode::LLVMGetElementPtr) || !(self.is_available)(base) {
                break;
            }
            let GepOffset { indices, constant } = gep_offset(base, self.layout);
            address.constant = address.constant.wrapping_add(constant);
            for ScaledIndex { index: value, scale } in indices {
                self.add(&mut address, Term { value, signed: true, scale }, DEPTH);
            }
            address.base = base.operand(0);
        }
        address
    }

    fn add(&self, address: &mut Address, term: Term, depth: u32) {
        use Opcode::*;
        let Term { value, signed, scale } = term;
        if let Some(number) = if signed { value.as_i64() } else { value.as_u64().map(|number| number as i64) }
        {
            address.constant = address.constant.wrapping_add(number.wrapping_mul(scale));
            return;
        }
        let is_wide = value.ty().bits() == 64;
        let is_followed = depth > 0 && value.is_instruction() && (self.is_available)(value);
        let opcode = if is_followed { value.opcode() } else { None };
        let never_wraps = || is_wide || if signed { value.has_nsw() } else { value.has_nuw() };
        // A sum of two varying operands is not split, because one 32-bit index lets a gather load twice as
        // many lanes.
        let is_separable = || value.operands().any(|operand| !self.shapes.of(operand).is_varying());
        let factor = || value.operand(1).as_i64().filter(|&number| number >= 0);
        let mut part = |index: u32, signed: bool, factor: i64| {
            let term = Term { value: value.operand(index), signed, scale: scale.wrapping_mul(factor) };
            self.add(address, term, depth - 1);
        };
        match opcode {
            Some(LLVMSExt) if signed || is_wide => part(0, true, 1),
            Some(LLVMZExt) => part(0, value.is_non_negative(), 1),
            Some(opcode @ (LLVMAdd | LLVMSub)) if never_wraps() && is_separable() => {
                part(0, signed, 1);
                part(1, signed, if opcode == LLVMSub { -1 } else { 1 });
            }
            Some(LLVMOr) if value.is_disjoint() && is_separable() => {
                part(0, signed, 1);
                part(1, signed, 1);
            }
            Some(LLVMMul)
                if never_wraps()
                    && let Some(factor) = factor() =>
            {
                part(0, signed, factor)
            }
            Some(LLVMShl)
                if never_wraps()
                    && let Some(bits) = factor().filter(|&bits| bits < 40) =>
            {
                part(0, signed, 1 << bits);
            }
            _ => address.terms.push(Term { signed: signed || is_wide, ..term }),
        }
    }
}

/// Predicts the stride that an integer has in most SIMD groups, for expressions such as `min(x, n - 1)`,
/// `i % n` and `x * increment`.
pub fn likely_stride(value: Value, shapes: &Shapes) -> Option<i64> {
    predict_stride(value, shapes, None, &mut 40)
}

/// Whether an address looks like `row * n + column`, with a varying row. Unlike the factor in
/// `x * increment`, this `n` is unlikely to be 1.
pub fn crosses_rows(pointer: Value, shapes: &Shapes) -> bool {
    let parts = addends(pointer);
    let is_product = |it: &Value| {
        it.is(Opcode::LLVMMul) && it.operand(1).as_i64().is_none() && shapes.of(*it).is_varying()
    };
    parts.iter().any(is_product) && parts.iter().any(|it| !is_product(it) && is_index(*it, DEPTH / 2))
}

/// The approximate addends of an address, ignoring scales and widths.
pub fn addends(pointer: Value) -> Vec<Value> {
    use Opcode::*;
    let mut found = Vec::new();
    let mut unvisited = vec![(pointer, DEPTH)];
    while let Some((value, depth)) = unvisited.pop() {
        match value.opcode() {
            Some(LLVMGetElementPtr | LLVMAdd | LLVMOr | LLVMSExt | LLVMZExt | LLVMTrunc)
                if depth > 0 && value.is_instruction() =>
            {
                unvisited.extend(value.operands().map(|it| (it, depth - 1)));
            }
            _ => found.push(value),
        }
    }
    found
}

/// Whether a value is derived from an ID or from an induction variable.
fn is_index(value: Value, depth: u32) -> bool {
    let is_id = || matches!(Call::of(value), Some(Call::Input(Input::Coordinate(_) | Input::GroupId(_))));
    let inherits = || depth > 0 && value.operands().any(|it| is_index(it, depth - 1));
    value.is_instruction() && (value.is_phi() || is_id() || (is_speculable(value) && inherits()))
}

/// `assumed` is a phi whose incoming values are being checked, with the stride that one of them suggests.
#[deny(clippy::arithmetic_side_effects)]
fn predict_stride(
    value: Value,
    shapes: &Shapes,
    assumed: Option<(Value, i64)>,
    budget: &mut u32,
) -> Option<i64> {
    use Opcode::*;
    if let Some(stride) = shapes.of(value).stride.or(assumed.filter(|it| it.0 == value).map(|it| it.1)) {
        return Some(stride);
    }
    *budget = budget.checked_sub(1)?;
    let mut operand = |index: u32| predict_stride(value.operand(index), shapes, assumed, budget);
    let constant = || value.operand(1).as_i64();
    let shift = || u32::try_from(constant()?).ok().filter(|&bits| bits < 40);
    let common_stride = |a: i64, b: i64| (a == 0 || b == 0 || a == b).then_some(if a == 0 { b } else { a });
    match value.opcode()? {
        LLVMSExt | LLVMZExt | LLVMTrunc | LLVMFreeze => operand(0),
        LLVMAdd | LLVMOr => checked_stride(Exact::from(operand(0)?) + operand(1)?),
        LLVMSub => checked_stride(Exact::from(operand(0)?) - operand(1)?),
        LLVMMul if let Some(factor) = constant() => checked_stride(Exact::from(operand(0)?) * factor),
        LLVMAnd if constant().is_some_and(|n| n & 31 != 31) => None,
        LLVMURem | LLVMSRem if constant().is_some_and(|n| n < 31) => None,
        LLVMMul | LLVMAnd => common_stride(operand(0)?, operand(1)?),
        LLVMURem | LLVMSRem if operand(1)? == 0 => operand(0),
        LLVMUDiv | LLVMSDiv if operand(1)? == 0 && constant().is_none_or(|n| n >= 32) => {
            operand(0).map(|_| 0)
        }
        LLVMShl => checked_stride(Exact::power_of_two(shift()?) * operand(0)?),
        LLVMLShr | LLVMAShr => {
            let stride = operand(0)?;
            let bits = shift()?;
            if stride.trailing_zeros() >= bits {
                return Some(stride >> bits);
            }
            // The result changes at most once in 32 columns.
            (stride.unsigned_abs() <= (1 << bits) >> 5).then_some(0)
        }
        LLVMSelect => common_stride(operand(1)?, operand(2)?).filter(|&stride| stride != 0),
        LLVMPHI => {
            let stride =
                value.operands().find_map(|it| predict_stride(it, shapes, assumed, &mut (*budget / 4)))?;
            let is_kept =
                |it| predict_stride(it, shapes, Some((value, stride)), &mut (*budget / 4)) == Some(0);
            // Lanes that start with the same value but update it from their own data soon diverge.
            (stride != 0 || value.operands().all(is_kept)).then_some(stride)
        }
        LLVMCall if intrinsic_name(value)? == "usub.sat" => {
            checked_stride(Exact::from(operand(0)?) - operand(1)?)
        }
        LLVMCall if ["smin", "smax", "umin", "umax"].contains(&intrinsic_name(value)?.as_str()) => {
            common_stride(operand(0)?, operand(1)?)
        }
        _ => None,
    }
}
