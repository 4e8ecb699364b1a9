//! `cvt`

use keel_builtins::emit::{Rounding, Sign};
use keel_llvm::{Type, Value};

use crate::Result;
use crate::lowering::Lowering;
use crate::reals::{Real, is_nan};
use crate::types::{F32, Kind, PtxType, U32};

const SOURCES: &str = "u8 u16 u32 u64 s8 s16 s32 s64 f16 f32 f64 bf16";
const DESTINATIONS: &str = "u8 u16 u32 u64 s8 s16 s32 s64 f16 f32 f64 bf16 f16x2 bf16x2 tf32";
const TO_INTEGER: &str = "rni rzi rmi rpi";

fn rounding(modifier: &str) -> Rounding {
    match modifier.trim_end_matches('i') {
        "rn" => Rounding::NearestEven,
        "rz" => Rounding::TowardZero,
        "rm" => Rounding::Down,
        _ => Rounding::Up,
    }
}

pub fn convert(l: &Lowering) -> Result {
    if l.take("pack") {
        return pack(l);
    }
    let to = l.take_type(DESTINATIONS)?;
    let is_from_single = to.count == 2 || matches!(to.kind, Kind::BFloat | Kind::TensorFloat);
    let from = l.take_type(if is_from_single { "f32" } else { SOURCES })?;
    if from.kind == Kind::BFloat && to != F32 {
        return Err("at compute capability 8.0, .bf16 converts only to .f32".into());
    }
    let flushes = (to == F32 || from == F32) && l.take("ftz");
    let saturates = l.take("sat");
    let source = Real { flushes: flushes && from == F32, ..Real::exact(from) };
    let destination = Real { flushes: flushes && to == F32, saturates, ..Real::exact(to) };
    let [a] = l.sources(from)?;
    let result = match (from.is_float(), to.is_float()) {
        (false, false) if saturates => l.saturate_integer(a, from.sign(), to.storage(), to.sign()),
        (false, false) => l.resize(a, to.storage(), from.is_signed()),
        (false, true) => {
            let rounding = rounding(l.take_one_of("rn rz rm rp")?);
            destination
                .encode(l, l.promote(l.integer_to_float(a, from.sign(), destination.llvm_type(), rounding)))
        }
        (true, false) => to_integer(l, source.decode(l, a), to)?,
        _ if to.kind == Kind::TensorFloat => to_tensor_float(l, a)?,
        _ if to.bits < from.bits => narrow(l, source, destination)?,
        _ => {
            let mut x = source.decode(l, a);
            if to == from
                && let Some(modifier) = l.take_any(TO_INTEGER)
            {
                x = round_to_integer(l, x, rounding(modifier));
            }
            destination.encode(l, x)
        }
    };
    l.write(result, to)
}

fn round_to_integer(l: &Lowering, x: Value, rounding: Rounding) -> Value {
    let intrinsic = match rounding {
        Rounding::NearestEven => "llvm.rint",
        Rounding::TowardZero => "llvm.trunc",
        Rounding::Up => "llvm.ceil",
        Rounding::Down => "llvm.floor",
    };
    l.elementwise(intrinsic, &[x])
}

/// It always saturates. A NaN gives zero, or the top bit alone if either type has 64 bits.
fn to_integer(l: &Lowering, x: Value, to: PtxType) -> Result<Value> {
    let integer = l.float_to_integer(x, to.storage(), to.sign(), rounding(l.take_one_of(TO_INTEGER)?), true);
    if x.ty().bits() < 64 && to.bits < 64 {
        return Ok(integer);
    }
    Ok(l.select(is_nan(l, x), Value::int(to.storage(), -1 << (to.bits - 1)), integer))
}

/// Ties round away from zero.
fn to_tensor_float(l: &Lowering, bits: Value) -> Result<Value> {
    l.take_one_of("rna")?;
    let x = l.bitcast(bits, Type::f32());
    let rounded =
        l.and(l.select(l.is_finite(x), l.add(bits, Value::i32(1 << 12)), bits), Value::i32(-1 << 13));
    Ok(if l.take("satfinite") { make_finite(l, rounded, 0x7F80_0000, 1 << 13) } else { rounded })
}

/// Turns an infinity into the greatest finite number, which lies `step` before it.
fn make_finite(l: &Lowering, bits: Value, infinity: i64, step: i64) -> Value {
    let number = |it| Value::int(bits.ty(), it);
    let magnitude = l.and(bits, number(i64::MAX >> (64 - bits.ty().bits())));
    l.select(l.equal(magnitude, number(infinity)), l.sub(bits, number(step)), bits)
}

/// Of a packed destination, the first source gives the upper element.
fn narrow(l: &Lowering, source: Real, mut destination: Real) -> Result<Value> {
    let to = destination.ty;
    let is_single_to_half = source.ty == F32;
    destination.is_rectified = is_single_to_half && l.take("relu");
    let stays_finite = is_single_to_half && l.take("satfinite");
    let has_two_modes = destination.is_rectified || stays_finite || to.count == 2 || to.kind == Kind::BFloat;
    destination.rounding = rounding(l.take_one_of(if has_two_modes { "rn rz" } else { "rn rz rm rp" })?);
    let element = |index| {
        let bits = destination.encode(l, source.decode(l, l.read(index, source.ty)?));
        let infinity = if to.kind == Kind::BFloat { 0x7F80 } else { 0x7C00 };
        Ok(if stays_finite { make_finite(l, bits, infinity, 1) } else { bits })
    };
    Ok(l.join(&(1..=to.count as usize).rev().map(element).collect::<Result<Vec<_>>>()?))
}

/// Saturates two integers and packs them, below the low bits of a third operand if there is room.
fn pack(l: &Lowering) -> Result {
    l.take_one_of("sat")?;
    let to = l.take_type("u16 s16 u8 s8 u4 s4 u2 s2")?;
    let from = l.take_type("s32")?;
    let [a, b] = l.sources(from)?.map(|it| l.saturate_integer(it, Sign::Signed, to.storage(), to.sign()));
    let mut packed = l.zext(l.join(&[b, a]), Type::i32());
    if to.bits < 16 {
        let rest = l.read(3, l.take_type("b32")?)?;
        packed = l.or(packed, l.shl(rest, Value::i32(2 * to.bits as i32)));
    }
    l.write(packed, U32)
}
