//! Arithmetic in floating point, of every precision.

use keel_builtins::emit::{Accuracy, Emitter};
use keel_llvm::FloatPredicate::{LLVMRealOEQ, LLVMRealOGT, LLVMRealOLT, LLVMRealONE};
use keel_llvm::{Type, Value};

use crate::Result;
use crate::lowering::Lowering;
use crate::reals::{Real, is_nan, to_odd_single};
use crate::types::{Kind, PREDICATE};

const ALL_FLOATS: &str = "f16 f16x2 bf16 bf16x2 f32 f64";
const ROUNDINGS: &str = "rn rz rm rp";

/// Applies `operation` to the corresponding elements of the `count` sources, and writes the results.
fn map_elements(l: &Lowering, real: Real, count: usize, operation: impl Fn(&[Value]) -> Value) -> Result {
    let sources = (1..=count).map(|index| l.read(index, real.ty)).collect::<Result<Vec<_>>>()?;
    let at = |index| {
        let elements: Vec<_> = sources.iter().map(|&it| l.packed_element(it, real.ty.bits, index)).collect();
        operation(&elements)
    };
    l.write(l.join(&(0..real.ty.count).map(at).collect::<Vec<_>>()), real.ty)
}

/// The same on numbers in place of their bits.
fn map_numbers(l: &Lowering, real: Real, count: usize, operation: impl Fn(&[Value]) -> Value) -> Result {
    map_elements(l, real, count, |bits| {
        let numbers: Vec<_> = bits.iter().map(|&it| real.decode(l, it)).collect();
        real.encode(l, operation(&numbers))
    })
}

/// The operations that have a correctly rounded form.
pub fn arithmetic(l: &Lowering) -> Result {
    let opcode = l.instruction.opcode();
    let (types, count) = match opcode {
        "add" | "sub" | "mul" => ("f16 f16x2 f32 f64", 2),
        "fma" => (ALL_FLOATS, 3),
        "mad" => ("f32 f64", 3),
        "div" => ("f32 f64", 2),
        _ => ("f32 f64", 1),
    };
    let mut real = Real::take(l, types)?;
    let is_single = real.ty.bits == 32;
    let is_narrow = real.ty.bits == 16;
    let mode = match opcode {
        "add" | "sub" | "mul" => l.take_any(if is_narrow { "rn" } else { ROUNDINGS }).unwrap_or("rn"),
        "fma" if is_narrow => l.take_one_of("rn")?,
        // Up to version 3.0 of PTX, it may have no rounding.
        "mad" if is_single => l.take_any(ROUNDINGS).unwrap_or("rn"),
        "div" if is_single => l.take_one_of("rn rz rm rp approx full")?,
        "rcp" => l.take_one_of("rn rz rm rp approx")?,
        "sqrt" if is_single => l.take_one_of("rn rz rm rp approx")?,
        _ => l.take_one_of(ROUNDINGS)?,
    };
    if opcode == "rcp" && mode == "approx" && !is_single {
        l.take_one_of("ftz")?;
        return approximate_upper_word(l, real, |x| reciprocal(l, x));
    }
    if count > 1 && opcode != "div" && real.ty.bits < 64 {
        real.saturates = real.ty.kind == Kind::Float && l.take("sat");
        real.is_rectified = is_narrow && count == 3 && !real.saturates && l.take("relu");
    }
    map_numbers(l, real, count, |x| match opcode {
        "sub" => rounded(l, "add", mode, &[x[0], l.fneg(x[1])]),
        "rcp" => rounded(l, "div", mode, &[Value::float(x[0].ty(), 1.0), x[0]]),
        "div" if mode == "approx" => library(l, "quick_divide", x),
        "fma" if is_narrow => narrow_fma(l, x),
        "mad" => rounded(l, "fma", mode, x),
        _ => rounded(l, opcode, mode, x),
    })
}

fn library(e: &Emitter, function: &str, x: &[Value]) -> Value {
    e.cuda_math(function, Accuracy::Full, x[0].ty(), x).expect("the library has this function")
}

fn reciprocal(e: &Emitter, x: Value) -> Value {
    e.fdiv(Value::float(x.ty(), 1.0), x)
}

/// An approximate form gets the nearest number.
fn rounded(e: &Emitter, operation: &str, mode: &str, x: &[Value]) -> Value {
    match (mode, operation) {
        ("rz", _) => library(e, &format!("{operation}_rz"), x),
        ("rm", _) => library(e, &format!("{operation}_rd"), x),
        ("rp", _) => library(e, &format!("{operation}_ru"), x),
        (_, "add") => e.fadd(x[0], x[1]),
        (_, "mul") => e.fmul(x[0], x[1]),
        (_, "div") => e.fdiv(x[0], x[1]),
        (_, "fma") => e.fma(x[0], x[1], x[2]),
        _ => e.elementwise("llvm.sqrt", x),
    }
}

/// A multiply-add of 16-bit numbers, as a float that is rounded to odd. Rounding that again is harmless.
fn narrow_fma(e: &Emitter, x: &[Value]) -> Value {
    let [a, b, c] = [0, 1, 2].map(|n| e.fpext(x[n], Type::f64()));
    let product = e.fmul(a, b);
    let sum = e.fadd(product, c);
    // Knuth's two-sum gives what the sum has lost. One step towards it is enough to break a tie.
    let added = e.fsub(sum, product);
    let lost = e.fadd(e.fsub(product, e.fsub(sum, added)), e.fsub(c, added));
    let step = e.select(e.equal(e.top_bit(lost), e.top_bit(sum)), Value::i64(1), Value::i64(-1));
    let is_even = e.not(e.trunc(e.bits_of(sum), Type::bool()));
    let moves = e.and(is_even, e.fcmp(LLVMRealONE, lost, Value::zero(lost.ty())));
    to_odd_single(e, e.select(moves, e.bitcast(e.add(e.bits_of(sum), step), sum.ty()), sum))
}

/// The `.approx.ftz.f64` forms, which read and write only the upper 32 bits.
fn approximate_upper_word(l: &Lowering, real: Real, function: impl Fn(Value) -> Value) -> Result {
    let real = Real { flushes: true, ..real };
    let upper = |bits| l.and(bits, Value::i64(-1 << 32));
    map_elements(l, real, 1, |bits| {
        let result = function(real.decode(l, upper(bits[0])));
        upper(l.select(is_nan(l, result), Value::i64(i64::MAX), real.encode(l, result)))
    })
}

pub fn approximation(l: &Lowering) -> Result {
    let opcode = l.instruction.opcode();
    l.take_one_of("approx")?;
    let types = match opcode {
        "rsqrt" => "f32 f64",
        "ex2" | "tanh" => "f32 f16 f16x2",
        _ => "f32",
    };
    let real = Real::take(l, types)?;
    let function = |x: Value| match opcode {
        "rsqrt" => reciprocal(l, l.elementwise("llvm.sqrt", &[x])),
        "sin" => library(l, "quick_sin", &[x]),
        "cos" => library(l, "quick_cos", &[x]),
        "lg2" => library(l, "log2", &[x]),
        "ex2" => library(l, "exp2", &[x]),
        _ => library(l, "tanh", &[x]),
    };
    if real.ty.bits == 64 && l.take("ftz") {
        return approximate_upper_word(l, real, function);
    }
    map_numbers(l, real, 1, |x| function(x[0]))
}

pub fn sign(l: &Lowering) -> Result {
    let real = Real::take(l, ALL_FLOATS)?;
    map_numbers(l, real, 1, |x| if l.instruction.opcode() == "abs" { l.fabs(x[0]) } else { l.fneg(x[0]) })
}

/// A number wins over a NaN, unless the instruction says `.NaN`. Minus zero is less than zero.
pub fn extremum(l: &Lowering) -> Result {
    let is_min = l.instruction.opcode() == "min";
    let real = Real::take(l, ALL_FLOATS)?;
    let keeps_nan = real.ty.bits < 64 && l.take("NaN");
    map_numbers(l, real, 2, |x| {
        let [a, b] = [x[0], x[1]];
        let is_beyond = l.fcmp(if is_min { LLVMRealOLT } else { LLVMRealOGT }, a, b);
        // Only zeros are equal and yet differ, and with a constant this test folds.
        let is_tie = l.and(l.fcmp(LLVMRealOEQ, a, b), l.fcmp(LLVMRealOEQ, b, Value::zero(b.ty())));
        let wins_tie = l.and(is_tie, l.equal(l.top_bit(a), Value::bool(is_min)));
        let wins_by_nan = is_nan(l, if keeps_nan { a } else { b });
        l.select(l.or(l.or(is_beyond, wins_tie), wins_by_nan), a, b)
    })
}

/// The sign comes from the first source.
pub fn copysign(l: &Lowering) -> Result {
    let ty = l.take_type("f32 f64")?;
    let [sign, magnitude] = l.sources(ty)?;
    l.write(l.bitselect(magnitude, sign, Value::int(ty.storage(), -1 << (ty.bits - 1))), ty)
}

pub fn test(l: &Lowering) -> Result {
    let property = l.take_one_of("finite infinite number notanumber normal subnormal")?;
    let real = Real::exact(l.take_type("f32 f64")?);
    let x = real.decode(l, l.read(1, real.ty)?);
    // Zero counts as normal.
    let is_normal = || l.or(l.is_normal(x), l.fcmp(LLVMRealOEQ, x, Value::zero(x.ty())));
    let truth = match property {
        "finite" => l.is_finite(x),
        "infinite" => l.is_infinite(x),
        "number" => l.not(is_nan(l, x)),
        "notanumber" => is_nan(l, x),
        "normal" => is_normal(),
        _ => l.and(l.is_finite(x), l.not(is_normal())),
    };
    l.write(truth, PREDICATE)
}
