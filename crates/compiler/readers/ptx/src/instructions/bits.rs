//! Logic, shifts and bit fields.

use keel_builtins::emit::{Emitter, Sign};
use keel_llvm::{Type, Value};

use crate::Result;
use crate::lowering::Lowering;
use crate::types::{PREDICATE, U32};

pub fn logic(l: &Lowering) -> Result {
    let opcode = l.instruction.opcode();
    let ty = l.take_type(if opcode == "cnot" { "b16 b32 b64" } else { "pred b16 b32 b64" })?;
    let a = l.read(1, ty)?;
    let result = match opcode {
        "not" => l.not(a),
        "cnot" => l.zext(l.not(l.is_not_zero(a)), a.ty()),
        _ => combine(l, opcode, a, l.read(2, ty)?),
    };
    l.write(result, ty)
}

/// `how` is `and`, `or` or `xor`.
pub fn combine(e: &Emitter, how: &str, a: Value, b: Value) -> Value {
    match how {
        "and" => e.and(a, b),
        "or" => e.or(a, b),
        _ => e.xor(a, b),
    }
}

/// `lop3`: any function of three inputs, given by its truth table.
pub fn lookup(l: &Lowering) -> Result {
    let combination = l.take_any("and or");
    let ty = l.take_type("b32")?;
    let [a, b, c, table] = l.sources(ty)?;
    let entry = |n| l.bitfield_extract(Sign::Signed, table, Value::i32(n), Value::i32(1));
    let mut entries: Vec<_> = (0..8).map(entry).collect();
    for input in [c, b, a] {
        entries = entries.chunks(2).map(|pair| l.bitselect(pair[0], pair[1], input)).collect();
    }
    let Some(how) = combination else { return l.write(entries[0], ty) };
    let truth = combine(l, how, l.is_not_zero(entries[0]), l.read(5, PREDICATE)?);
    let [value, predicate] = l.pair(0)?;
    l.assign(value, entries[0], ty)?;
    l.assign(predicate, truth, PREDICATE)
}

pub fn shift(l: &Lowering) -> Result {
    let is_left = l.instruction.opcode() == "shl";
    let ty = l.take_type(if is_left { "b16 b32 b64" } else { "b16 b32 b64 u16 u32 u64 s16 s32 s64" })?;
    let a = l.read(1, ty)?;
    let count = l.read_u32(2)?;
    l.write(if is_left { shift_left(l, a, count) } else { shift_right(l, ty.sign(), a, count) }, ty)
}

/// An `i32` count as an operand of LLVM's shifts of `ty`, and whether it is below the width.
fn limit_count(e: &Emitter, count: Value, ty: Type) -> (Value, Value) {
    let width = ty.bits() as i32;
    let limited = e.min(Sign::Unsigned, count, Value::i32(width - 1));
    (e.resize(limited, ty, false), e.less(Sign::Unsigned, count, Value::i32(width)))
}

/// A count of the width or more shifts every bit out.
fn shift_left(e: &Emitter, value: Value, count: Value) -> Value {
    let (count, is_within) = limit_count(e, count, value.ty());
    e.select(is_within, e.shl(value, count), Value::zero(value.ty()))
}

fn shift_right(e: &Emitter, sign: Sign, value: Value, count: Value) -> Value {
    let (count, is_within) = limit_count(e, count, value.ty());
    match sign {
        Sign::Signed => e.ashr(value, count),
        Sign::Unsigned => e.select(is_within, e.lshr(value, count), Value::zero(value.ty())),
    }
}

/// Takes `.clamp` or `.wrap`, and returns the function that brings a count into `0..=32`.
pub fn take_count_mode<'a>(l: &'a Lowering) -> Result<impl Fn(Value) -> Value + 'a> {
    let wraps = l.take_one_of("clamp wrap")? == "wrap";
    let e: &Emitter = l;
    Ok(
        move |count| {
            if wraps { e.and(count, Value::i32(31)) } else { e.min(Sign::Unsigned, count, Value::i32(32)) }
        },
    )
}

pub fn funnel_shift(l: &Lowering) -> Result {
    let is_left = l.take_one_of("l r")? == "l";
    let limit = take_count_mode(l)?;
    let ty = l.take_type("b32")?;
    let [low, high, count] = l.sources(ty)?;
    let count = limit(count);
    let shifted = l.elementwise(if is_left { "llvm.fshl" } else { "llvm.fshr" }, &[high, low, count]);
    l.write(l.select(l.equal(count, Value::i32(32)), if is_left { low } else { high }, shifted), ty)
}

pub fn scan(l: &Lowering) -> Result {
    let opcode = l.instruction.opcode();
    let ty = l.take_type(if opcode == "bfind" { "u32 u64 s32 s64" } else { "b32 b64" })?;
    let [a] = l.sources(ty)?;
    let count = match opcode {
        "brev" => return l.write(l.elementwise("llvm.bitreverse", &[a]), ty),
        "popc" => l.elementwise("llvm.ctpop", &[a]),
        "clz" => l.leading_zeros(a),
        _ => {
            let top = Value::int(a.ty(), (ty.bits - 1).into());
            let magnitude = if ty.is_signed() { l.xor(a, l.ashr(a, top)) } else { a };
            let zeros = l.leading_zeros(magnitude);
            let found = if l.take("shiftamt") { zeros } else { l.sub(top, zeros) };
            l.select(l.is_not_zero(magnitude), found, Value::int(a.ty(), -1))
        }
    };
    l.write(l.trunc(count, Type::i32()), U32)
}

/// `fns`: the position of the set bit that is `offset` such bits from `base`, which counts as the first.
pub fn nth_set_bit(l: &Lowering) -> Result {
    let ty = l.take_type("b32")?;
    let [mask, base, offset] = l.sources(ty)?;
    // A search downwards is one upwards in the reversed mask.
    let is_downwards = l.top_bit(offset);
    let mirrored = |position| l.select(is_downwards, l.sub(Value::i32(31), position), position);
    let mask = l.select(is_downwards, l.elementwise("llvm.bitreverse", &[mask]), mask);
    let from_base = shift_right(l, Sign::Unsigned, mask, mirrored(base));
    let candidates = l.select(l.is_not_zero(offset), from_base, l.and(from_base, Value::i32(1)));
    let wanted = l.max(Sign::Unsigned, l.abs(Sign::Signed, offset), Value::i32(1));
    let count = |bits| l.elementwise("llvm.ctpop", &[bits]);
    let distance = [16, 8, 4, 2, 1].into_iter().fold(Value::i32(0), |distance, step| {
        let further = l.add(distance, Value::i32(step));
        let passed = count(l.and(candidates, low_ones(l, further, Type::i32())));
        l.select(l.less(Sign::Unsigned, passed, wanted), further, distance)
    });
    let is_missing = l.less(Sign::Unsigned, count(candidates), wanted);
    l.write(l.select(is_missing, Value::i32(-1), mirrored(l.add(mirrored(base), distance))), ty)
}

fn low_ones(e: &Emitter, count: Value, ty: Type) -> Value {
    e.not(shift_left(e, Value::int(ty, -1), count))
}

/// Extends the low `count` bits, of which there may be more than the value has.
fn extend_low_bits(e: &Emitter, sign: Sign, value: Value, count: Value) -> Value {
    let width = Value::i32(value.ty().bits() as i32);
    e.bitfield_extract(sign, value, Value::i32(0), e.min(Sign::Unsigned, count, width))
}

pub fn field(l: &Lowering) -> Result {
    let low_byte = |index| l.read_u32(index).map(|it| l.and(it, Value::i32(0xFF)));
    match l.instruction.opcode() {
        "bfe" => {
            let ty = l.take_type("u32 u64 s32 s64")?;
            let shifted = shift_right(l, ty.sign(), l.read(1, ty)?, low_byte(2)?);
            l.write(extend_low_bits(l, ty.sign(), shifted, low_byte(3)?), ty)
        }
        "bfi" => {
            let ty = l.take_type("b32 b64")?;
            let [field, base] = l.sources(ty)?;
            let position = low_byte(3)?;
            let mask = shift_left(l, low_ones(l, low_byte(4)?, ty.storage()), position);
            l.write(l.bitselect(base, shift_left(l, field, position), mask), ty)
        }
        "szext" => {
            let limit = take_count_mode(l)?;
            let ty = l.take_type("u32 s32")?;
            let [value, count] = l.sources(ty)?;
            l.write(extend_low_bits(l, ty.sign(), value, limit(count)), ty)
        }
        _ => {
            let limit = take_count_mode(l)?;
            let ty = l.take_type("b32")?;
            let [position, count] = l.sources(ty)?.map(limit);
            l.write(shift_left(l, low_ones(l, count, Type::i32()), position), ty)
        }
    }
}

/// `prmt`: each digit of the selector picks one of eight bytes, or with its top bit that byte's sign.
pub fn permute(l: &Lowering) -> Result {
    let ty = l.take_type("b32")?;
    let [low, high, mut selector] = l.sources(ty)?;
    // A mode has four selectors, of which the operand's low two bits choose one.
    let selectors_of = |mode| match mode {
        "f4e" => Some(0x6543_5432_4321_3210_i64),
        "b4e" => Some(0x0123_7012_6701_5670),
        "rc8" => Some(0x3333_2222_1111_0000),
        "ecl" => Some(0x3333_3222_3211_3210),
        "ecr" => Some(0x3210_2210_1110_0000),
        "rc16" => Some(0x3232_1010_3232_1010),
        _ => None,
    };
    if let Some(selectors) = l.take_with(selectors_of) {
        let position = l.shl(l.and(selector, Value::i32(3)), Value::i32(4));
        selector = l.trunc(l.lshr(Value::i64(selectors), l.zext(position, Type::i64())), Type::i32());
    }
    let byte = |n| {
        let digit = l.lshr(selector, Value::i32(4 * n));
        let has = |bit| l.is_not_zero(l.and(digit, Value::i32(bit)));
        let position = l.shl(l.and(digit, Value::i32(3)), Value::i32(3));
        let picked = l.trunc(l.lshr(l.select(has(4), high, low), position), Type::i8());
        l.select(has(8), l.sext(l.top_bit(picked), Type::i8()), picked)
    };
    l.write(l.join(&[0, 1, 2, 3].map(byte)), ty)
}
