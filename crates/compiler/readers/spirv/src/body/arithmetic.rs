//! Arithmetic, and operations on bits and on booleans.

use keel_builtins::emit::{Accuracy, Sign};
use keel_llvm::{FloatPredicate, Opcode, Type, Value};
use spirv::{Decoration, Op};

use super::instruction::{Class, SpirvInstruction, Translated};
use crate::error::{Result, ensure, invalid};

pub fn emit(s: &SpirvInstruction) -> Result<Translated> {
    s.dispatch(&[integer, float, bits, extended, dot])
}

/// Adds the no-wrap flags that a result is decorated with.
fn without_wrap(s: &SpirvInstruction, result: Value) -> Result<Value> {
    Ok(result.set_wrap_flags(s.has(Decoration::NoSignedWrap)?, s.has(Decoration::NoUnsignedWrap)?))
}

fn integer(s: &SpirvInstruction) -> Result<Translated> {
    use Opcode::*;
    let e = s.e;
    let binary = |opcode| s.pair(2, Class::Integer).map(|(x, y)| e.binary(opcode, x, y));
    let shift = |opcode| {
        let x = s.of_class(2, Class::Integer)?;
        Ok(e.binary(opcode, x, s.resized(3, x.ty())?))
    };
    Ok(Translated::Value(match s.op {
        Op::IAdd => without_wrap(s, binary(LLVMAdd)?)?,
        Op::ISub => without_wrap(s, binary(LLVMSub)?)?,
        Op::IMul => without_wrap(s, binary(LLVMMul)?)?,
        Op::SNegate => {
            let x = s.of_class(2, Class::Integer)?;
            without_wrap(s, e.sub(Value::zero(x.ty()), x))?
        }
        Op::UDiv => divide(s, LLVMUDiv)?,
        Op::SDiv => divide(s, LLVMSDiv)?,
        Op::UMod => divide(s, LLVMURem)?,
        Op::SRem => divide(s, LLVMSRem)?,
        Op::SMod => {
            let rest = divide(s, LLVMSRem)?;
            let divisor = s.value(3)?;
            let has_other_sign = e.and(e.is_not_zero(rest), e.top_bit(e.xor(rest, divisor)));
            e.select(has_other_sign, e.add(rest, divisor), rest)
        }
        Op::ShiftLeftLogical => without_wrap(s, shift(LLVMShl)?)?,
        Op::ShiftRightLogical => shift(LLVMLShr)?,
        Op::ShiftRightArithmetic => shift(LLVMAShr)?,
        Op::BitwiseAnd | Op::LogicalAnd => binary(LLVMAnd)?,
        Op::BitwiseOr | Op::LogicalOr => binary(LLVMOr)?,
        Op::BitwiseXor | Op::LogicalNotEqual => binary(LLVMXor)?,
        Op::LogicalEqual => e.not(binary(LLVMXor)?),
        Op::Not | Op::LogicalNot => e.not(s.of_class(2, Class::Integer)?),
        _ => return Ok(Translated::Declined),
    }))
}

/// Emits a division. LLVM folds a constant division by zero to poison, but the result must only be
/// unspecified.
fn divide(s: &SpirvInstruction, opcode: Opcode) -> Result<Value> {
    let (x, y) = s.pair(2, Class::Integer)?;
    let result = s.e.binary(opcode, x, y);
    Ok(if result.is_undefined() { Value::zero(x.ty()) } else { result })
}

fn float(s: &SpirvInstruction) -> Result<Translated> {
    use Opcode::*;
    let e = s.e;
    let binary = |opcode| s.pair(2, Class::Float).map(|(x, y)| e.binary(opcode, x, y));
    let remainder = || s.pair(2, Class::Float).map(|(x, y)| (e.math("fmod", Accuracy::Full, &[x, y]), y));
    let result = match s.op {
        Op::FAdd => binary(LLVMFAdd)?,
        Op::FSub => binary(LLVMFSub)?,
        Op::FMul => binary(LLVMFMul)?,
        Op::FDiv => binary(LLVMFDiv)?,
        Op::FNegate => e.fneg(s.of_class(2, Class::Float)?),
        Op::VectorTimesScalar => {
            let x = s.of_class(2, Class::Float)?;
            e.fmul(x, e.spread(s.of_type(3, x.ty().element())?, x.ty()))
        }
        Op::FRem => return Ok(remainder()?.0.into()),
        Op::FMod => {
            let (rest, divisor) = remainder()?;
            let is_left = e.fcmp(FloatPredicate::LLVMRealONE, rest, Value::zero(rest.ty()));
            let has_other_sign = e.and(is_left, e.xor(e.top_bit(rest), e.top_bit(divisor)));
            let rest = e.select(has_other_sign, e.fadd(rest, divisor), rest);
            return Ok(e.math("copysign", Accuracy::Full, &[rest, divisor]).into());
        }
        Op::FmaKHR => {
            let (x, y) = s.pair(2, Class::Float)?;
            return Ok(e.fma(x, y, s.of_type(4, x.ty())?).into());
        }
        Op::Dot => return s.pair(2, Class::Float).map(|(x, y)| e.dot(x, y).into()),
        _ => return Ok(Translated::Declined),
    };
    Ok(result.add_fast_math(s.fast_math()?).into())
}

fn bits(s: &SpirvInstruction) -> Result<Translated> {
    let e = s.e;
    let count = |index| s.resized(index, Type::i32());
    let field = |name| s.built_in(name, Sign::Unsigned, &[s.value(2)?, count(3)?, count(4)?], s.result()?);
    match s.op {
        Op::BitReverse => Ok(e.elementwise("llvm.bitreverse", &[s.of_class(2, Class::Integer)?]).into()),
        Op::BitCount => {
            let ty = s.result_of(Class::Integer)?;
            Ok(e.resize(e.elementwise("llvm.ctpop", &[s.in_shape_of(2, Class::Integer, ty)?]), ty, false)
                .into())
        }
        Op::BitFieldSExtract => field("bitfield_extract_signed"),
        Op::BitFieldUExtract => field("bitfield_extract_unsigned"),
        Op::BitFieldInsert => s.built_in(
            "bitfield_insert",
            Sign::Unsigned,
            &[s.value(2)?, s.value(3)?, count(4)?, count(5)?],
            s.result()?,
        ),
        _ => Ok(Translated::Declined),
    }
}

/// The operations that give a struct of a low and a high part.
fn extended(s: &SpirvInstruction) -> Result<Translated> {
    if !matches!(s.op, Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended | Op::SMulExtended) {
        return Ok(Translated::Declined);
    }
    let e = s.e;
    let (x, y) = s.pair(2, Class::Integer)?;
    ensure!(Class::Number.has(x.ty()), invalid!("its operands have an odd width"));
    let (low, high) = match s.op {
        Op::IAddCarry => (e.add(x, y), e.zext(e.less(Sign::Unsigned, e.add(x, y), x), x.ty())),
        Op::ISubBorrow => (e.sub(x, y), e.zext(e.less(Sign::Unsigned, x, y), x.ty())),
        Op::UMulExtended => (e.mul(x, y), e.mul_hi(Sign::Unsigned, x, y)),
        _ => (e.mul(x, y), e.mul_hi(Sign::Signed, x, y)),
    };
    let empty = Value::undef(Type::structure(&[x.ty(); 2], false));
    Ok(e.insert_value(e.insert_value(empty, low, 0), high, 1).into())
}

fn dot(s: &SpirvInstruction) -> Result<Translated> {
    use Sign::{Signed, Unsigned};
    let (signs, accumulates) = match s.op {
        Op::SDot | Op::SDotAccSat => ([Signed, Signed], s.op == Op::SDotAccSat),
        Op::UDot | Op::UDotAccSat => ([Unsigned, Unsigned], s.op == Op::UDotAccSat),
        Op::SUDot | Op::SUDotAccSat => ([Signed, Unsigned], s.op == Op::SUDotAccSat),
        _ => return Ok(Translated::Declined),
    };
    let e = s.e;
    let (x, y) = s.pair(2, Class::Integer)?;
    let ty = s.result_of(Class::Integer)?.element();
    ensure!(
        x.ty().is_vector() || x.ty() == Type::i32(),
        invalid!("its operands are neither vectors nor packed")
    );
    let widened = |(value, sign): (Value, Sign)| {
        let vector = if value.ty().is_vector() { value } else { e.bitcast(value, Type::i8().vector(4)) };
        e.resize(vector, vector.ty().with_element(ty), sign == Signed)
    };
    let products = e.elements(e.mul(widened((x, signs[0])), widened((y, signs[1]))));
    let sum = products.into_iter().fold(Value::zero(ty), |sum, product| e.add(sum, product));
    Ok(Translated::Value(if accumulates { e.add_sat(signs[0], sum, s.of_type(4, ty)?) } else { sum }))
}
