//! The intrinsics that compute each element, or a few, from those of their arguments.

use keel_builtins::emit::{Accuracy, Rounding, Sign};
use keel_ir::dots::Dot;
use keel_llvm::{FloatPredicate, Type, Value};

use super::Lowered;
use super::call::{Call, length};
use crate::error::Result;

/// The intrinsics that are functions of the maths library, with their names there and their arities.
const LIBRARY: [(&str, &str, usize); 14] = [
    ("rndd", "floor", 1),
    ("rndu", "ceil", 1),
    ("rnde", "rint", 1),
    ("rndz", "trunc", 1),
    ("absf", "fabs", 1),
    ("sqrt", "sqrt", 1),
    ("ieee.sqrt", "sqrt", 1),
    ("rsqrt", "rsqrt", 1),
    ("log", "log2", 1),
    ("exp", "exp2", 1),
    ("sin", "sin", 1),
    ("cos", "cos", 1),
    ("fmin", "fmin", 2),
    ("fmax", "fmax", 2),
];

pub fn lower(c: &Call) -> Option<Result<Lowered>> {
    match c.name {
        // It only makes the hardware wait for its argument.
        "dummy.mov" => Some(Ok(Some(c.instruction.ty()).filter(|ty| !ty.is_void()).map(Value::zero))),
        _ => [of_floats, of_integers, of_bits, with_signs, of_vectors]
            .iter()
            .find_map(|family| family(c).transpose())
            .map(|it| it.map(Some)),
    }
}

/// The first `N` arguments, which must have one type.
fn alike<const N: usize>(c: &Call, first: Value) -> Result<[Value; N]> {
    let mut all = [first; N];
    for (index, place) in all.iter_mut().enumerate().skip(1) {
        *place = c.bits_as(index, first.ty())?;
    }
    Ok(all)
}

/// The result's type, which must have an element for each of `x`, and integers or else floats.
fn result_for(c: &Call, x: Value, is_integer: bool) -> Result<Type> {
    let ty = c.result()?;
    c.check(
        ty.count() == x.ty().count() && ty.element().is_int() == is_integer,
        "the result has a wrong type",
    )
    .map(|()| ty)
}

fn of_floats(c: &Call) -> Result<Option<Value>> {
    let e = c.e;
    let floats = || c.floats(0);
    let library = |name, arguments: &[Value]| {
        let value = e.math(name, Accuracy::Full, arguments);
        if value.ty().is_vector() { value } else { e.splat(value, 1) }
    };
    if let Some(&(_, name, arity)) = LIBRARY.iter().find(|it| it.0 == c.name) {
        let x = floats()?;
        return Ok(Some(if arity == 1 { library(name, &[x]) } else { library(name, &alike::<2>(c, x)?) }));
    }
    Ok(Some(match c.name {
        "inv" => floats().map(|x| e.fdiv(Value::float(x.ty(), 1.0), x))?,
        "ieee.div" => alike(c, floats()?).map(|[x, y]| e.fdiv(x, y))?,
        // The hardware raises the magnitude.
        "pow" => alike(c, floats()?).map(|[x, y]| library("pow", &[e.fabs(x), y]))?,
        "frc" => floats().map(|x| e.fsub(x, library("floor", &[x])))?,
        "sat" => {
            let x = floats()?;
            let [zero, one] = [0.0, 1.0].map(|it| Value::float(x.ty(), it));
            let above = e.select(e.fcmp(FloatPredicate::LLVMRealOGT, x, zero), x, zero);
            let within = e.select(e.fcmp(FloatPredicate::LLVMRealOLT, above, one), above, one);
            e.float_to_float(within, result_for(c, x, false)?, Rounding::NearestEven)
        }
        "fptosi.sat" | "fptoui.sat" => {
            let (x, sign) = (floats()?, if c.name == "fptosi.sat" { Sign::Signed } else { Sign::Unsigned });
            e.float_to_integer(x, result_for(c, x, true)?, sign, Rounding::TowardZero, true)
        }
        "bf.cvt" => match c.data(0)? {
            x if x.ty().element() == Type::f32() => e.to_bfloat16(x),
            x => e.widen_bfloat16(c.bits_as(0, Type::i16().vector(length(x)))?),
        },
        "tf32.cvt" => {
            let x = c.bits_as(0, Type::f32().vector(length(c.data(0)?)))?;
            let (bits, number) = (e.bits_of(x), |it| Value::int(x.ty().with_element(Type::i32()), it));
            let is_odd = e.and(e.lshr(bits, number(13)), number(1));
            let rounded = e.add(bits, e.add(is_odd, number(0xFFF)));
            let is_nan = e.fcmp(FloatPredicate::LLVMRealUNO, x, x);
            e.and(e.select(is_nan, e.or(bits, number(1 << 22)), rounded), number(!0x1FFF))
        }
        // Stochastic rounding adds random bits below those that half precision keeps.
        "srnd" => {
            let x = c.bits_as(0, Type::f32().vector(length(c.data(0)?)))?;
            let (words, random) = (x.ty().with_element(Type::i32()), e.bits_of(c.data(1)?));
            c.check(length(random) == length(x), "the random numbers do not fit")?;
            let moved = e.add(e.bits_of(x), e.and(e.resize(random, words, false), Value::int(words, 0x1FFF)));
            let x = e.select(e.is_finite(x), e.bitcast(moved, x.ty()), x);
            e.float_to_float(x, x.ty().with_element(Type::f16()), Rounding::TowardZero)
        }
        _ => return Ok(None),
    }))
}

fn of_integers(c: &Call) -> Result<Option<Value>> {
    let e = c.e;
    let sign = if c.name.starts_with('s') { Sign::Signed } else { Sign::Unsigned };
    let pair = || alike::<2>(c, c.integers(0)?);
    let (value, is_signed) = match c.name {
        "absi" => (e.abs(Sign::Signed, c.integers(0)?), false),
        "smin" | "umin" => (pair().map(|[x, y]| e.min(sign, x, y))?, sign == Sign::Signed),
        "smax" | "umax" => (pair().map(|[x, y]| e.max(sign, x, y))?, sign == Sign::Signed),
        "smulh" | "umulh" => (pair().map(|[x, y]| e.mul_hi(sign, x, y))?, sign == Sign::Signed),
        "addc" | "subb" => {
            let [x, y] = pair()?;
            let result = if c.name == "addc" { e.add(x, y) } else { e.sub(x, y) };
            let carry = e.zext(e.less(Sign::Unsigned, if c.name == "addc" { result } else { x }, y), x.ty());
            let ty = c.instruction.ty();
            c.check(ty == Type::structure(&[x.ty(); 2], false), "the result has a wrong type")?;
            return Ok(Some(e.insert_value(e.insert_value(Value::poison(ty), carry, 0), result, 1)));
        }
        _ => return Ok(None),
    };
    Ok(Some(e.resize(value, result_for(c, value, true)?, is_signed)))
}

fn of_bits(c: &Call) -> Result<Option<Value>> {
    let e = c.e;
    let first = || c.integers(0);
    let number = |like: Value, it| Value::int(like.ty(), it);
    let count = |it: Value| e.and(it, number(it, i64::from(it.ty().bits()) - 1));
    let unless_zero = |x: Value, found| e.select(e.is_not_zero(x), found, number(x, -1));
    let low_bits = |width: Value| e.sub(e.shl(number(width, 1), count(width)), number(width, 1));
    let value = match c.name {
        "cbit" => e.elementwise("llvm.ctpop", &[first()?]),
        "bfrev" => e.elementwise("llvm.bitreverse", &[first()?]),
        "lzd" => e.leading_zeros(first()?),
        "fbl" => first().map(|x| unless_zero(x, e.trailing_zeros(x)))?,
        "ufbh" => first().map(|x| unless_zero(x, e.leading_zeros(x)))?,
        "sfbh" => first()
            .map(|x| e.select(e.top_bit(x), e.not(x), x))
            .map(|x| unless_zero(x, e.leading_zeros(x)))?,
        "rol" => alike(c, first()?).map(|[x, n]| e.elementwise("llvm.fshl", &[x, x, n]))?,
        "ror" => alike(c, first()?).map(|[x, n]| e.elementwise("llvm.fshr", &[x, x, n]))?,
        "bfi" => {
            let [width, offset, field, base] = alike(c, first()?)?;
            e.bitselect(base, e.shl(field, count(offset)), e.shl(low_bits(width), count(offset)))
        }
        "ubfe" => {
            alike(c, first()?).map(|[width, offset, x]| e.and(e.lshr(x, count(offset)), low_bits(width)))?
        }
        "sbfe" => {
            let [width, offset, x] = alike(c, first()?)?;
            let (field, spare) = (e.ashr(x, count(offset)), count(e.sub(number(x, 0), width)));
            e.select(e.is_not_zero(count(width)), e.ashr(e.shl(field, spare), spare), number(x, 0))
        }
        // Bit `4 * z + 2 * y + x` of the table is the result for those bits of the arguments.
        "bfn" => {
            let (inputs, table) = (alike::<3>(c, first()?)?, c.constant(3)?);
            let term =
                |row: u32| [0, 1, 2].map(|n| if row >> n & 1 != 0 { inputs[n] } else { e.not(inputs[n]) });
            let terms =
                (0..8).filter(|row| table >> row & 1 != 0).map(term).map(|[x, y, z]| e.and(e.and(x, y), z));
            terms.fold(number(inputs[0], 0), |all, it| e.or(all, it))
        }
        _ => return Ok(None),
    };
    Ok(Some(e.resize(value, result_for(c, value, true)?, false)))
}

/// A name such as `ustrunc.sat` starts with the signs of the result and of the operands.
fn with_signs(c: &Call) -> Result<Option<Value>> {
    let e = c.e;
    let sign = |letter| {
        [(b's', Sign::Signed), (b'u', Sign::Unsigned)].into_iter().find(|it| it.0 == letter).map(|it| it.1)
    };
    let [first, second, operation @ ..] = c.name.as_bytes() else { return Ok(None) };
    let (Some(to), Some(from)) = (sign(*first), sign(*second)) else { return Ok(None) };
    // For a saturating shift with a signed result, DPC++'s header names the wrong sign of the operands.
    let is_swapped = to == Sign::Signed && operation == b"shl.sat";
    let from = if is_swapped { from.choose(Sign::Unsigned, Sign::Signed) } else { from };
    let (is_signed, saturates) = (from == Sign::Signed, operation.ends_with(b".sat"));
    let widened = |x: Value, bits| e.resize(x, x.ty().with_element(Type::int(bits)), is_signed);
    let (exact, exact_sign) = match operation {
        b"trunc.sat" => (c.integers(0)?, from),
        b"shl" | b"shl.sat" => {
            let [x, count] = alike(c, c.integers(0)?)?;
            let bits = c.result()?.bits().max(x.ty().bits()).max(32);
            let count = e.and(widened(count, bits), Value::int(widened(x, bits).ty(), i64::from(bits) - 1));
            let room = if saturates { 2 * bits } else { bits };
            (e.shl(widened(x, room), widened(count, room)), from)
        }
        b"dp4a" | b"dp4a.sat" => {
            let words = Type::i32().vector(length(c.integers(0)?));
            let [sum, x, y] = alike(c, c.bits_as(0, words)?)?;
            let dot = |start| Dot::of_bytes(e, (x, is_signed), (y, is_signed), start);
            if saturates {
                (e.add(widened(sum, 64), widened(dot(Value::zero(words)), 64)), Sign::Signed)
            } else {
                (dot(sum), from)
            }
        }
        _ => return Ok(None),
    };
    let ty = result_for(c, exact, true)?;
    Ok(Some(if saturates { saturated(c, exact, exact_sign, ty, to) } else { e.resize(exact, ty, is_signed) }))
}

/// It also takes integers of 128 bits.
fn saturated(c: &Call, x: Value, from: Sign, ty: Type, to: Sign) -> Value {
    let e = c.e;
    if x.ty().bits() <= 64 {
        return e.saturate_integer(x, from, ty, to);
    }
    let is_signed = to == Sign::Signed;
    let least = if is_signed {
        e.shl(Value::int(ty, 1), Value::int(ty, i64::from(ty.bits()) - 1))
    } else {
        Value::zero(ty)
    };
    let [least, greatest] = [least, e.not(least)].map(|it| e.resize(it, x.ty(), is_signed));
    let above = if from == Sign::Signed { e.max(from, x, least) } else { x };
    e.trunc(e.min(from, above, greatest), ty)
}

fn of_vectors(c: &Call) -> Result<Option<Value>> {
    let e = c.e;
    Ok(Some(match c.name {
        "any" | "all" => {
            let lanes = c.arguments.first().map_or(1, |it| if it.ty().is_vector() { length(*it) } else { 1 });
            let reduction = if c.name == "any" { "llvm.vector.reduce.or" } else { "llvm.vector.reduce.and" };
            let ty = c.instruction.ty();
            c.check(ty.is_int(), "the result is no truth")?;
            e.resize(e.elementwise(reduction, &[c.mask(0, lanes)?]), ty, false)
        }
        // Each four elements all get their dot product.
        "dp4" => {
            let [x, y] = alike(c, c.floats(0)?)?;
            c.check(length(x).is_multiple_of(4), "the length is no multiple of four")?;
            let products = e.fmul(x, y);
            let nth = |n: i32| e.permute(products, (0..length(x) as i32).map(|it| it / 4 * 4 + n));
            (1..4).fold(nth(0), |sum, n| e.fadd(sum, nth(n)))
        }
        "timestamp" => {
            let cycles = e.bitcast(e.intrinsic("llvm.readcyclecounter", &[], &[]), Type::i32().vector(2));
            e.shuffle(cycles, Value::zero(cycles.ty()), (0..c.result()?.count() as i32).map(|it| it.min(2)))
        }
        _ => return Ok(None),
    }))
}
