//! Comparisons and selections.

use keel_builtins::emit::{Emitter, Sign};
use keel_llvm::FloatPredicate::{self, *};
use keel_llvm::Value;

use super::bits::combine;
use crate::Result;
use crate::lowering::Lowering;
use crate::reals::Real;
use crate::types::{Kind, PREDICATE, PtxType};

const SELECTABLE: &str = "b16 b32 b64 u16 u32 u64 s16 s32 s64 f32 f64";
const COMPARABLE: &str = "b16 b32 b64 u16 u32 u64 s16 s32 s64 f16 f16x2 f32 f64";

const FLOAT_RELATIONS: [(&str, FloatPredicate); 14] = [
    ("eq", LLVMRealOEQ),
    ("ne", LLVMRealONE),
    ("lt", LLVMRealOLT),
    ("le", LLVMRealOLE),
    ("gt", LLVMRealOGT),
    ("ge", LLVMRealOGE),
    ("equ", LLVMRealUEQ),
    ("neu", LLVMRealUNE),
    ("ltu", LLVMRealULT),
    ("leu", LLVMRealULE),
    ("gtu", LLVMRealUGT),
    ("geu", LLVMRealUGE),
    ("num", LLVMRealORD),
    ("nan", LLVMRealUNO),
];

pub fn compare_integers(e: &Emitter, relation: &str, sign: Sign, a: Value, b: Value) -> Value {
    match relation {
        "eq" => e.equal(a, b),
        "ne" => e.not(e.equal(a, b)),
        "lt" | "lo" => e.less(sign, a, b),
        "gt" | "hi" => e.less(sign, b, a),
        "le" | "ls" => e.not(e.less(sign, b, a)),
        _ => e.not(e.less(sign, a, b)),
    }
}

/// Compares the two sources. There is one truth for each of their elements.
fn compare(l: &Lowering) -> Result<Vec<Value>> {
    let real = Real::take(l, COMPARABLE)?;
    let ty = real.ty;
    let [a, b] = l.sources(ty)?;
    let relation = match ty.kind {
        Kind::Bits => l.take_one_of("eq ne")?,
        Kind::Signed => l.take_one_of("eq ne lt le gt ge")?,
        Kind::Unsigned => l.take_one_of("eq ne lt le gt ge lo ls hi hs")?,
        _ => {
            let relation = l.take_with(|name| FLOAT_RELATIONS.iter().find(|it| it.0 == name));
            let &(_, predicate) = relation.ok_or("it needs a comparison, such as .lt")?;
            let number = |packed, index| real.decode(l, l.packed_element(packed, ty.bits, index));
            return Ok((0..ty.count).map(|n| l.fcmp(predicate, number(a, n), number(b, n))).collect());
        }
    };
    Ok(vec![compare_integers(l, relation, ty.sign(), a, b)])
}

/// Combines each truth with the last operand, if the instruction has a Boolean operator.
fn combine_with_predicate(l: &Lowering, truths: Vec<Value>) -> Result<Vec<Value>> {
    let Some(how) = l.take_any("and or xor") else { return Ok(truths) };
    let c = l.read(3, PREDICATE)?;
    Ok(truths.into_iter().map(|truth| combine(l, how, truth, c)).collect())
}

/// The second destination gets the complement, or the result for the upper elements.
pub fn set_predicate(l: &Lowering) -> Result {
    let mut truths = compare(l)?;
    if let [only] = truths[..] {
        truths.push(l.not(only));
    }
    let truths = combine_with_predicate(l, truths)?;
    l.pair(0)?
        .into_iter()
        .zip(truths)
        .try_for_each(|(destination, truth)| l.assign(destination, truth, PREDICATE))
}

/// True is 1.0, or all ones in an integer.
pub fn set(l: &Lowering) -> Result {
    let ty = l.take_type("u16 s16 u32 s32 f16 f16x2 f32")?;
    let truths = combine_with_predicate(l, compare(l)?)?;
    let count = truths.len() as u32;
    if ty.is_float() && ty.count != count || count == 2 && ty.width() != 32 {
        return Err("its two types do not fit each other".into());
    }
    let element = ty.with_bits(ty.width() / count);
    let yes = match element.kind {
        Kind::Float => l.bits_of(Value::float(Real::exact(element).llvm_type(), 1.0)),
        _ => Value::int(element.storage(), -1),
    };
    let elements: Vec<_> =
        truths.into_iter().map(|truth| l.select(truth, yes, Value::zero(yes.ty()))).collect();
    l.write(l.join(&elements), ty)
}

pub fn select(l: &Lowering) -> Result {
    let ty: PtxType = l.take_type(SELECTABLE)?;
    let [a, b] = l.sources(ty)?;
    let condition =
        if l.instruction.opcode() == "selp" { l.read(3, PREDICATE)? } else { is_not_negative(l)? };
    l.write(l.select(condition, a, b), ty)
}

fn is_not_negative(l: &Lowering) -> Result<Value> {
    let real = Real::take(l, "s32 f32")?;
    let c = l.read(3, real.ty)?;
    if !real.ty.is_float() {
        return Ok(l.not(l.top_bit(c)));
    }
    let c = real.decode(l, c);
    Ok(l.fcmp(LLVMRealOGE, c, Value::zero(c.ty())))
}
