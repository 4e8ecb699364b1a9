//! `dpas`, the product of two small matrices, added to a third.
//!
//! The first factor and the result lie in rows. So does the second factor, but each of its words holds an element of
//! several neighbouring rows.

use keel_builtins::emit::Rounding;
use keel_ir::dots::Dot;
use keel_llvm::{Type, Value};

use super::Lowered;
use super::call::{Call, total_bits};
use crate::error::{Result, unsupported};

pub fn lower(c: &Call) -> Option<Result<Lowered>> {
    let byte = |word: u32, n: u32| word >> (8 * n) & 0xFF;
    let shape = match c.name {
        "dpas2" => (3..7)
            .map(|index| c.constant(index))
            .collect::<Result<Vec<_>>>()
            .map(|it| [it[0], it[1], it[2], it[3]]),
        "dpas" => c.constant(3).map(|it| [0, 1, 2, 3].map(|n| byte(it, n))),
        "dpas.nosrc0" => c.constant(2).map(|it| [0, 1, 2, 3].map(|n| byte(it, n))),
        _ => return None,
    };
    Some(shape.and_then(|shape| multiply(c, c.name != "dpas.nosrc0", shape)).map(Some))
}

#[derive(Clone, Copy, PartialEq)]
enum Precision {
    Integer { bits: u32, is_signed: bool },
    BFloat,
    Half,
    TensorFloat,
}

impl Precision {
    fn numbered(number: u32) -> Result<Self> {
        Ok(match number {
            3..=8 => Self::Integer { bits: 1 << ((number - 1) / 2), is_signed: number.is_multiple_of(2) },
            9 => Self::BFloat,
            10 => Self::Half,
            12 => Self::TensorFloat,
            _ => return Err(unsupported!("a dpas with the precision {number}")),
        })
    }

    fn bits(self) -> u32 {
        match self {
            Self::Integer { bits, .. } => bits,
            Self::BFloat | Self::Half => 16,
            Self::TensorFloat => 32,
        }
    }

    /// One element of each word, as an `i32` or a `float`.
    fn unpack(self, c: &Call, words: Value, index: u32) -> Value {
        let (e, bits) = (c.e, self.bits());
        let number = |it: u32| Value::int(words.ty(), it.into());
        let shaped = |element| words.ty().with_element(element);
        let top = e.shl(words, number(32 - bits * (index + 1)));
        match self {
            Self::Integer { is_signed: true, .. } => e.ashr(top, number(32 - bits)),
            Self::Integer { .. } => e.lshr(top, number(32 - bits)),
            Self::Half => e.promote(
                e.bitcast(e.trunc(e.lshr(top, number(16)), shaped(Type::i16())), shaped(Type::f16())),
            ),
            Self::BFloat => e.bitcast(e.and(top, number(!0xFFFF)), shaped(Type::f32())),
            Self::TensorFloat => e.bitcast(e.and(top, number(!0x1FFF)), shaped(Type::f32())),
        }
    }
}

/// The shape has the precisions of the second and the first factor, the systolic depth, and the rows of the result.
fn multiply(c: &Call, has_addend: bool, [of_b, of_a, depth, rows]: [u32; 4]) -> Result<Value> {
    let (e, ty) = (c.e, c.result()?);
    let (of_a, of_b) = (Precision::numbered(of_a)?, Precision::numbered(of_b)?);
    let is_integer = matches!(of_a, Precision::Integer { .. });
    let fits = depth == 8 && (1..=8).contains(&rows) && ty.count().is_multiple_of(rows.into());
    c.check(
        fits && (of_a == of_b || is_integer && matches!(of_b, Precision::Integer { .. })),
        "the shape is impossible",
    )?;
    let columns = ty.count() as u32 / rows;
    let inner = depth * (32 / of_a.bits().max(of_b.bits())).min(8);
    let [a_words, b_words] = [of_a, of_b].map(|it| inner * it.bits() / 32);
    let b = c.bits_as(usize::from(has_addend), Type::i32().vector(b_words * columns))?;
    let a = c.bits_as(usize::from(has_addend) + 1, Type::i32().vector(a_words * rows))?;
    let sums = if is_integer { Type::i32() } else { Type::f32() }.vector(rows * columns);
    let addend = if has_addend { widened(c, c.data(0)?, sums)? } else { Value::zero(sums) };

    let dot = |x, y, sum| match (of_a, of_b) {
        (Precision::BFloat, _) => Some(Dot::BFloat.emit(e, [x, y, sum])),
        (Precision::Integer { bits: 8, is_signed: s }, Precision::Integer { bits: 8, is_signed: t }) => {
            Some(Dot::of_bytes(e, (x, s), (y, t), sum))
        }
        _ => None,
    };
    let row_of_result = |row: u32| {
        let word_of_a = |n: u32| e.permute(a, (0..columns).map(|_| (row * a_words + n) as i32));
        let words_of_b = |n: u32| c.part(b, n * columns, columns);
        let start = c.part(addend, row * columns, columns);
        let by_words = (0..depth)
            .try_fold(start, |sum, n| (a_words == b_words).then(|| dot(word_of_a(n), words_of_b(n), sum))?);
        by_words.unwrap_or_else(|| {
            (0..inner).fold(start, |sum, k| {
                let [in_a, in_b] = [of_a, of_b].map(|it| 32 / it.bits());
                let x = of_a.unpack(c, word_of_a(k / in_a), k % in_a);
                let y = of_b.unpack(c, words_of_b(k / in_b), k % in_b);
                // The products are exact, so fusing changes no result.
                if is_integer { e.add(sum, e.mul(x, y)) } else { e.elementwise("llvm.fmuladd", &[x, y, sum]) }
            })
        })
    };
    let result = c.joined(&(0..rows).map(row_of_result).collect::<Vec<_>>());
    Ok(match ty.bits() {
        16 if ty.element().is_float() && !is_integer => e.float_to_float(result, ty, Rounding::NearestEven),
        16 if !is_integer => e.to_bfloat16(result),
        _ => result,
    })
}

/// An addend of 16 bits is in half precision, or as integers in `bfloat16`.
fn widened(c: &Call, addend: Value, sums: Type) -> Result<Value> {
    let is_narrow = sums.element().is_float()
        && 2 * total_bits(addend.ty()) == total_bits(sums)
        && addend.ty().bits() == 16;
    match addend.ty().element().is_float() {
        true if is_narrow => Ok(c.e.promote(addend)),
        false if is_narrow => Ok(c.e.widen_bfloat16(addend)),
        _ => c.bits_as(0, sums),
    }
}
