//! Predicts indices that are not linear, but have the same pattern in every SIMD group: `i / 2`, `i ^ 1`,
//! `i % 4`, `(i + 1) >> 1`, `i / 8 * n + i % 8`.

#![deny(clippy::arithmetic_side_effects)]

use keel_exact::Exact;
use keel_llvm::{Opcode, Value};

use super::Indices;
use super::address::{Address, Term};
use crate::analysis::shape::Shapes;
use crate::instruction::intrinsic_name;

/// The ID at which the first sampled SIMD group begins. It is a power of two, and far enough from zero for
/// `i - 1`.
const ORIGIN: i64 = 1 << 12;
/// The number of consecutive SIMD groups that must show the same pattern.
const SAMPLES: i64 = 4;
/// The most operations that are followed for one lane.
const BUDGET: u32 = 32;
/// What an unknown factor is taken for: the length of some long row.
const PITCH: i64 = 4099;

/// The farthest that a pattern's addresses may be from the first, in bytes for each column.
const REACH: u64 = 256;

/// The predicted pattern of an address along a row. Generated code tests the prediction, term by term.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// Each varying term, with its value in each column minus its value in the first.
    terms: Vec<(Value, Vec<i64>)>,
    /// The same for the whole address.
    bytes: Vec<i64>,
}

impl Pattern {
    pub fn of(address: &Address, shapes: &Shapes, indices: &Indices, columns: u32) -> Option<Self> {
        if !shapes.of(address.base).is_row_uniform() {
            return None;
        }
        let mut pattern = Self { terms: Vec::new(), bytes: vec![0; columns as usize] };
        for &Term { value, scale, .. } in
            address.terms.iter().filter(|term| !shapes.of(term.value).is_row_uniform())
        {
            let offsets = repeated_offsets(value, shapes, indices, columns)
                .filter(|_| shapes.of(value).is_varying())?;
            for (sum, &offset) in pattern.bytes.iter_mut().zip(&offsets) {
                *sum = (Exact::from(offset) * scale + *sum).get()?;
            }
            pattern.terms.push((value, offsets));
        }
        let reach = REACH.checked_mul(columns.into())?;
        let is_near = pattern.bytes.iter().all(|bytes| bytes.unsigned_abs() <= reach);
        (is_near && !pattern.terms.is_empty()).then_some(pattern)
    }

    /// A term's value in each column, minus its value in the first.
    pub fn offsets(&self, term: Value) -> Vec<i64> {
        self.terms.iter().find(|it| it.0 == term).map_or_else(|| vec![0; self.bytes.len()], |it| it.1.clone())
    }

    /// Each column's distance from the first, if that is a whole number of elements.
    pub fn distances(&self, element_bytes: u32) -> Option<Vec<i64>> {
        let distance = |bytes: &i64| {
            let is_whole = bytes.checked_rem(element_bytes.into())? == 0;
            bytes.checked_div(element_bytes.into()).filter(|_| is_whole)
        };
        self.bytes.iter().map(distance).collect()
    }
}

/// A value in each column minus that in the first, if those are the same in every sampled SIMD group.
fn repeated_offsets(value: Value, shapes: &Shapes, indices: &Indices, columns: u32) -> Option<Vec<i64>> {
    let in_sample = |sample: i64| -> Option<Vec<i64>> {
        let start = Exact::from(sample) * columns + ORIGIN;
        let at = |column: u32| at_id(value, (start + column).get()?, shapes, indices, &mut { BUDGET });
        let first = at(0)?;
        (0..columns).map(|column| at(column)?.checked_sub(first)).collect()
    };
    let offsets = in_sample(0)?;
    (1..SAMPLES).all(|sample| in_sample(sample).as_ref() == Some(&offsets)).then_some(offsets)
}

/// The longest aligned runs of lanes within which the addresses are predicted to be `bytes` apart, as they are in the
/// rows of a tile.
pub fn run_length(
    address: &Address,
    bytes: i64,
    shapes: &Shapes,
    indices: &Indices,
    columns: u32,
) -> Option<u32> {
    if !shapes.of(address.base).is_row_uniform() {
        return None;
    }
    let at = |id: i64| {
        let term =
            |it: &Term| Some(Exact::from(at_id(it.value, id, shapes, indices, &mut { BUDGET })?) * it.scale);
        address.terms.iter().map(term).sum::<Option<Exact>>()?.get()
    };
    let end = (Exact::from(SAMPLES) * columns + ORIGIN).get()?;
    let offsets: Vec<_> = (ORIGIN..end).map(at).collect::<Option<_>>()?;
    let is_run = |run: &[i64]| run.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(bytes));
    let mut lengths =
        std::iter::successors(Some(columns), |length| Some(length >> 1)).take_while(|&it| it > 1);
    lengths.find(|&length| offsets.chunks(length as usize).all(is_run))
}

/// Evaluates an integer for the work-item with this ID. Unknown row-uniform operands are taken to be well
/// aligned, and so count as zero.
fn at_id(value: Value, id: i64, shapes: &Shapes, indices: &Indices, budget: &mut u32) -> Option<i64> {
    use Opcode::*;
    if shapes.of(value).is_row_uniform() {
        return Some(value.as_i64().unwrap_or(0));
    }
    *budget = budget.checked_sub(1)?;
    let mut operand = |index: u32| at_id(value.operand(index), id, shapes, indices, budget);
    let constant = || value.operand(1).as_i64();
    let shift = || constant().filter(|bits| (0..32).contains(bits));
    let is_row_uniform = |index: u32| shapes.of(value.operand(index)).is_row_uniform();
    let is_clamp = || {
        intrinsic_name(value).is_some_and(|name| ["smin", "smax", "umin", "umax"].contains(&name.as_str()))
    };
    let linear = || indices.of(value).lane.likely()?.checked_mul(id);
    let Some(opcode) = value.opcode() else { return linear() };
    match opcode {
        LLVMSExt | LLVMZExt | LLVMTrunc | LLVMFreeze => operand(0),
        LLVMAdd => operand(0)?.checked_add(operand(1)?),
        LLVMSub => operand(0)?.checked_sub(operand(1)?),
        LLVMOr if value.is_disjoint() => operand(0)?.checked_add(operand(1)?),
        LLVMOr => Some(operand(0)? | constant()?),
        LLVMAnd => Some(operand(0)? & constant()?),
        LLVMXor => Some(operand(0)? ^ constant()?),
        LLVMMul if is_row_uniform(1) => operand(0)?.checked_mul(constant().unwrap_or(PITCH)),
        LLVMMul if is_row_uniform(0) => operand(1)?.checked_mul(PITCH),
        LLVMShl => operand(0)?.checked_mul(1 << shift()?),
        LLVMLShr | LLVMAShr => Some(operand(0)? >> shift()?),
        LLVMUDiv | LLVMSDiv => operand(0)?.checked_div(constant()?),
        LLVMURem | LLVMSRem => operand(0)?.checked_rem(constant()?),
        LLVMCall if is_clamp() && (is_row_uniform(0) || is_row_uniform(1)) => {
            operand(is_row_uniform(0).into())
        }
        // A counter that all lanes advance alike keeps the pattern with which it starts.
        LLVMPHI if value.operands().count() == 2 && linear().is_none() => {
            let advances = |next: Value| {
                let is_sum =
                    |own, step| next.operand(own) == value && shapes.of(next.operand(step)).is_row_uniform();
                next.is(LLVMAdd) && (is_sum(0, 1) || is_sum(1, 0))
            };
            operand([1, 0].into_iter().zip(value.operands()).find(|it| advances(it.1))?.0)
        }
        _ => linear(),
    }
}
