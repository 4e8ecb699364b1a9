//! Integer arithmetic, with and without the carry flag.

use keel_builtins::emit::Sign;
use keel_ir::dots::Dot;
use keel_llvm::{Type, Value};

use crate::Result;
use crate::lowering::Lowering;
use crate::types::{INTEGERS, PtxType, U32};

const WITH_CARRY: &str = "u32 s32 u64 s64";

pub fn sum(l: &Lowering) -> Result {
    let subtracts = l.instruction.opcode().starts_with("sub");
    if l.instruction.reads_carry() || l.instruction.writes_carry() {
        let ty = l.take_type(WITH_CARRY)?;
        let [a, b] = l.sources(ty)?;
        // The hardware subtracts by adding the complement and one, so a set flag means that nothing was borrowed.
        // That shows only in a chain which mixes additions with subtractions.
        let sum = add_with_carry(l, a, if subtracts { l.not(b) } else { b }, subtracts)?;
        return l.write(sum, ty);
    }
    let saturates = l.take("sat");
    let ty = l.take_type(if saturates { "s32" } else { INTEGERS })?;
    let [a, b] = l.sources(ty)?;
    let result = match (subtracts, saturates) {
        (false, false) => l.add(a, b),
        (false, true) => l.add_sat(Sign::Signed, a, b),
        (true, false) => l.sub(a, b),
        (true, true) => l.sub_sat(Sign::Signed, a, b),
    };
    l.write(result, ty)
}

/// `first_carry` is added by an instruction that does not read the flag.
fn add_with_carry(l: &Lowering, a: Value, b: Value, first_carry: bool) -> Result<Value> {
    let carry =
        if l.instruction.reads_carry() { l.registers.carry_in(l).load(l) } else { Value::bool(first_carry) };
    let partial = l.add(a, b);
    let sum = l.add(partial, l.zext(carry, a.ty()));
    if l.take("cc") {
        let wrapped = l.or(l.less(Sign::Unsigned, partial, a), l.less(Sign::Unsigned, sum, partial));
        l.registers.carry_out(l).store(l, wrapped)?;
    }
    Ok(sum)
}

pub fn product(l: &Lowering) -> Result {
    let has_carry = l.instruction.reads_carry() || l.instruction.writes_carry();
    let part = l.take_one_of(if has_carry { "lo hi" } else { "lo hi wide" })?;
    let saturates = l.instruction.opcode() == "mad" && part == "hi" && !has_carry && l.take("sat");
    let ty = l.take_type(match part {
        _ if has_carry => WITH_CARRY,
        _ if saturates => "s32",
        "wide" => "u16 u32 s16 s32",
        _ => INTEGERS,
    })?;
    let result_type = if part == "wide" { ty.with_bits(2 * ty.bits) } else { ty };
    let [a, b] = l.sources(ty)?.map(|it| l.resize(it, result_type.storage(), ty.is_signed()));
    let product = if part == "hi" { l.mul_hi(ty.sign(), a, b) } else { l.mul(a, b) };
    if l.instruction.opcode() == "mul" {
        return l.write(product, result_type);
    }
    let c = l.read(3, result_type)?;
    let sum =
        if has_carry { add_with_carry(l, product, c, false)? } else { accumulate(l, product, c, saturates) };
    l.write(sum, result_type)
}

fn accumulate(l: &Lowering, product: Value, addend: Value, saturates: bool) -> Value {
    if saturates { l.add_sat(Sign::Signed, product, addend) } else { l.add(product, addend) }
}

pub fn product_of_24_bits(l: &Lowering) -> Result {
    let adds = l.instruction.opcode() == "mad24";
    let is_high = l.take_one_of("lo hi")? == "hi";
    let saturates = adds && is_high && l.take("sat");
    let ty = l.take_type(if saturates { "s32" } else { "u32 s32" })?;
    let wide = if is_high { Type::i64() } else { Type::i32() };
    let low_bits = |it| l.bitfield_extract(ty.sign(), it, Value::i32(0), Value::i32(24));
    let [a, b] = l.sources(ty)?.map(|it| l.resize(low_bits(it), wide, ty.is_signed()));
    let mut product = l.mul(a, b);
    if is_high {
        product = l.trunc(l.lshr(product, Value::i64(16)), Type::i32());
    }
    l.write(if adds { accumulate(l, product, l.read(3, ty)?, saturates) } else { product }, ty)
}

pub fn elementary(l: &Lowering) -> Result {
    let opcode = l.instruction.opcode();
    if matches!(opcode, "abs" | "neg") {
        let ty = l.take_type("s16 s32 s64")?;
        let [a] = l.sources(ty)?;
        return l
            .write(if opcode == "abs" { l.abs(Sign::Signed, a) } else { l.sub(Value::zero(a.ty()), a) }, ty);
    }
    let ty = l.take_type(INTEGERS)?;
    let [a, b] = l.sources(ty)?;
    let result = match (opcode, ty.sign()) {
        ("div", Sign::Signed) => l.sdiv(a, b),
        ("div", Sign::Unsigned) => l.udiv(a, b),
        ("rem", Sign::Signed) => l.srem(a, b),
        ("rem", Sign::Unsigned) => l.urem(a, b),
        ("min", sign) => l.min(sign, a, b),
        ("max", sign) => l.max(sign, a, b),
        (_, sign) => l.add(l.abs_diff(sign, a, b), l.read(3, ty)?),
    };
    l.write(result, ty)
}

/// `dp4a` multiplies four bytes by four bytes, and `dp2a` two halves by two of the bytes.
pub fn dot_product(l: &Lowering) -> Result {
    let (count, first_byte) = match l.instruction.opcode() {
        "dp4a" => (4, 0),
        _ => (2, if l.take_one_of("lo hi")? == "hi" { 2 } else { 0 }),
    };
    let a_type = l.take_type("u32 s32")?;
    let b_type = l.take_type("u32 s32")?;
    let [a, b, c] = l.sources(U32)?;
    if count == 4 {
        return l.write(Dot::of_bytes(l, (a, a_type.is_signed()), (b, b_type.is_signed()), c), U32);
    }
    let element = |word, ty: PtxType, index| l.extended_element(word, ty, index, Type::i32());
    let term = |n| {
        l.mul(element(a, a_type.with_bits(32 / count), n), element(b, b_type.with_bits(8), first_byte + n))
    };
    l.write((0..count).map(term).fold(c, |sum, term| l.add(sum, term)), U32)
}
