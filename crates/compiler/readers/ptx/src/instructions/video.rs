//! The video instructions, which work on bytes and halves of 32-bit registers.
//!
//! Current GPUs emulate the scalar ones, and at some edges depart from the ISA's text. Programs are tested on GPUs, so
//! the comments that begin "A GPU" mark where this file follows them.

use keel_builtins::emit::{Emitter, Sign};
use keel_llvm::{Type, Value};

use super::bits::take_count_mode;
use super::compare::compare_integers;
use crate::Result;
use crate::lowering::Lowering;
use crate::syntax::{Name, Operand};
use crate::types::{PtxType, S32, U32};

const TYPES: &str = "u32 s32";
const RELATIONS: &str = "eq ne lt le gt ge";

pub fn is_packed(opcode: &str) -> bool {
    let operation = opcode.strip_suffix(['2', '4']);
    matches!(operation, Some("vadd" | "vsub" | "vavrg" | "vabsdiff" | "vmin" | "vmax" | "vset"))
}

/// An operand's value without regard to its selector, and its name if it has one.
fn source<'a>(l: &Lowering<'a>, index: usize) -> Result<(Value, Option<&'a Name>)> {
    match l.operand(index)? {
        Operand::Name(name) => Ok((l.whole_register(name, U32)?, Some(name))),
        _ => Ok((l.read_u32(index)?, None)),
    }
}

fn destination<'a>(l: &Lowering<'a>) -> Result<&'a Name> {
    match l.operand(0)? {
        Operand::Name(name) => Ok(name),
        other => Err(format!("'{other}' cannot be a destination here")),
    }
}

/// The part of a register that a scalar instruction reads or writes.
struct Part {
    bits: u32,
    index: u32,
}

impl Part {
    fn of(name: Option<&Name>) -> Result<Self> {
        let Some(selector) = name.and_then(|it| it.selector.as_deref()) else {
            return Ok(Self { bits: 32, index: 0 });
        };
        match selector.as_bytes() {
            [b'b', digit @ b'0'..=b'3'] => Ok(Self { bits: 8, index: (digit - b'0').into() }),
            [b'h', digit @ b'0'..=b'1'] => Ok(Self { bits: 16, index: (digit - b'0').into() }),
            _ => Err(format!("'.{selector}' is not a byte or a half")),
        }
    }
}

/// The selected part of a source, extended to `wide`, and whether it follows a minus sign.
fn read_part(l: &Lowering, index: usize, ty: PtxType, wide: Type) -> Result<(Value, bool)> {
    let (word, name) = source(l, index)?;
    let part = Part::of(name)?;
    let is_negated = name.is_some_and(|it| it.is_negated);
    if is_negated && l.instruction.opcode() != "vmad" {
        return Err("only vmad negates an operand".into());
    }
    Ok((l.extended_element(word, ty.with_bits(part.bits), part.index, wide), is_negated))
}

/// The operands are wide enough that nothing overflows. For `vset`, `operation` is the relation.
fn operate(e: &Emitter, operation: &str, a: Value, b: Value) -> Value {
    match operation {
        "add" => e.add(a, b),
        "sub" => e.sub(a, b),
        "absdiff" => e.abs_diff(Sign::Signed, a, b),
        "min" => e.min(Sign::Signed, a, b),
        "max" => e.max(Sign::Signed, a, b),
        "shl" => e.shl(a, b),
        "shr" => e.ashr(a, b),
        // A half rounds away from zero.
        "avrg" => {
            let sum = e.add(a, b);
            e.ashr(e.add(sum, e.zext(e.not(e.top_bit(sum)), sum.ty())), Value::int(sum.ty(), 1))
        }
        relation => e.zext(compare_integers(e, relation, Sign::Signed, a, b), a.ty()),
    }
}

fn saturate(e: &Emitter, value: Value, to: PtxType) -> Value {
    e.resize(e.saturate_integer(value, Sign::Signed, to.storage(), to.sign()), value.ty(), to.is_signed())
}

/// The modifiers that all but `vmad` have.
struct Operation<'a> {
    name: &'a str,
    d: PtxType,
    a: PtxType,
    b: PtxType,
    saturates: bool,
}

impl<'a> Operation<'a> {
    fn take(l: &Lowering<'a>) -> Result<Self> {
        let name = l.instruction.opcode()[1..].trim_end_matches(['2', '4']);
        if name == "set" {
            let [a, b] = [l.take_type(TYPES)?, l.take_type(TYPES)?];
            return Ok(Self { name: l.take_one_of(RELATIONS)?, d: U32, a, b, saturates: false });
        }
        let [d, a] = [l.take_type(TYPES)?, l.take_type(TYPES)?];
        let b = l.take_type(if name.starts_with("sh") { "u32" } else { TYPES })?;
        Ok(Self { name, d, a, b, saturates: l.take("sat") })
    }
}

pub fn scalar(l: &Lowering) -> Result {
    let operation = Operation::take(l)?;
    let wide = Type::i64();
    let (a, _) = read_part(l, 1, operation.a, wide)?;
    let (mut b, _) = read_part(l, 2, operation.b, wide)?;
    if operation.name.starts_with("sh") {
        b = l.zext(take_count_mode(l)?(l.trunc(b, Type::i32())), wide);
    }
    // The intermediate result has 34 bits.
    let mut result =
        l.bitfield_extract(Sign::Signed, operate(l, operation.name, a, b), Value::i32(0), Value::i32(34));
    let name = destination(l)?;
    let part = Part::of(Some(name))?;
    if operation.saturates {
        result = saturate_scalar(l, &operation, result, part.bits);
    }
    let mut word = l.trunc(result, Type::i32());
    if part.bits < 32 {
        // A GPU merges the upper half without shifting the result there.
        if (part.bits, part.index) == (16, 1) {
            word = l.lshr(word, Value::i32(16));
        }
        let [offset, count] = [part.index * part.bits, part.bits].map(|it| Value::i32(it as i32));
        word = l.bitfield_insert(l.read_u32(3)?, word, offset, count);
    } else if let Some(second) = l.take_any("add min max") {
        // `vset` has no type for its result, and takes the first operand's. A GPU compares in that type's sign.
        let ty = if l.instruction.opcode() == "vset" { operation.a } else { operation.d };
        let c = l.resize(l.read_u32(3)?, wide, ty.is_signed());
        let combined = match second {
            "add" => l.add(result, c),
            "min" => l.min(ty.sign(), result, c),
            _ => l.max(ty.sign(), result, c),
        };
        word = l.trunc(combined, Type::i32());
    }
    l.assign_whole(name, word, U32)
}

fn saturate_scalar(e: &Emitter, operation: &Operation, value: Value, bits: u32) -> Value {
    let is_signed = operation.d.is_signed();
    if bits < 32 {
        // A GPU compares without a sign, so a negative value gives the greatest.
        e.min(Sign::Unsigned, value, Value::i64((1 << (bits - u32::from(is_signed))) - 1))
    } else if !is_signed && !operation.name.starts_with("sh") {
        // A GPU has no upper limit here.
        e.max(Sign::Signed, value, Value::i64(0))
    } else {
        saturate(e, value, operation.d)
    }
}

pub fn multiply_add(l: &Lowering) -> Result {
    let [_, a_type, b_type] = [l.take_type(TYPES)?, l.take_type(TYPES)?, l.take_type(TYPES)?];
    let wide = Type::i64();
    // A GPU takes every whole word as signed.
    let factor = |index, ty| {
        let is_whole = Part::of(source(l, index)?.1)?.bits == 32;
        read_part(l, index, if is_whole { S32 } else { ty }, wide)
    };
    let (a, negates_a) = factor(1, a_type)?;
    let (b, negates_b) = factor(2, b_type)?;
    let (c, name) = source(l, 3)?;
    let negates_product = negates_a != negates_b;
    let negates_c = name.is_some_and(|it| it.is_negated);
    let is_signed = a_type.is_signed() || b_type.is_signed() || negates_product || negates_c;
    let negate_if = |negates, value| if negates { l.sub(Value::zero(wide), value) } else { value };
    let sum = l.add(negate_if(negates_product, l.mul(a, b)), negate_if(negates_c, l.sext(c, wide)));
    let scale = l.take_any("shr7 shr15").map_or(0, |it| if it == "shr7" { 7 } else { 15 });
    let (sum, scale) = (l.add(sum, Value::i64(l.take("po").into())), Value::i64(scale));
    let result = if is_signed { l.ashr(sum, scale) } else { l.lshr(sum, scale) };
    if !l.take("sat") {
        return l.write(l.trunc(result, Type::i32()), U32);
    }
    let (least, greatest) = if is_signed { (i32::MIN.into(), i32::MAX.into()) } else { (0, u32::MAX.into()) };
    let clamped =
        l.min(Sign::Signed, l.max(Sign::Signed, result, Value::int(wide, least)), Value::int(wide, greatest));
    l.write(l.trunc(clamped, Type::i32()), U32)
}

/// The digits of a selector such as `b3210`, lowest element first. Each is below `limit`.
fn selected(name: Option<&Name>, bits: u32, limit: u32) -> Result<Option<Vec<u32>>> {
    let Some(selector) = name.and_then(|it| it.selector.as_deref()) else { return Ok(None) };
    let digits = selector.strip_prefix(if bits == 8 { 'b' } else { 'h' }).filter(|it| !it.is_empty());
    let indices = digits.and_then(|it| it.chars().rev().map(|digit| digit.to_digit(limit)).collect());
    indices.map(Some).ok_or_else(|| format!("'.{selector}' selects no elements here"))
}

/// Each source picks its elements from both registers.
pub fn packed(l: &Lowering) -> Result {
    let count = if l.instruction.opcode().ends_with('2') { 2 } else { 4 };
    let bits = 32 / count;
    let operation = Operation::take(l)?;
    let (a, a_name) = source(l, 1)?;
    let (b, b_name) = source(l, 2)?;
    let elements = |name, ty: PtxType, first: u32| -> Result<Vec<Value>> {
        let indices = selected(name, bits, 2 * count)?.unwrap_or((first..first + count).collect());
        if indices.len() != count as usize {
            return Err(format!("a source must select {count} elements"));
        }
        let element =
            |n| l.extended_element(if n < count { a } else { b }, ty.with_bits(bits), n % count, Type::i32());
        Ok(indices.into_iter().map(element).collect())
    };
    let a = elements(a_name, operation.a, 0)?;
    let b = elements(b_name, operation.b, count)?;
    let name = destination(l)?;
    let accumulates = !operation.saturates && l.take("add");
    let mut result = l.read_u32(3)?;
    for n in selected(Some(name), bits, count)?.unwrap_or((0..count).collect()) {
        let mut element = operate(l, operation.name, a[n as usize], b[n as usize]);
        if operation.saturates {
            element = saturate(l, element, operation.d.with_bits(bits));
        }
        result = match accumulates {
            true => l.add(result, element),
            false => {
                l.bitfield_insert(result, element, Value::i32((n * bits) as i32), Value::i32(bits as i32))
            }
        };
    }
    l.assign_whole(name, result, U32)
}
