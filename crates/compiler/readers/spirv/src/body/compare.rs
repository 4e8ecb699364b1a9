//! Comparisons, tests and choices.

use keel_llvm::{FloatPredicate, IntPredicate, Type};
use spirv::Op;

use super::instruction::{Class, SpirvInstruction, Translated};
use crate::error::{Result, ensure, invalid};

fn integer_predicate(op: Op) -> Option<IntPredicate> {
    use IntPredicate::*;
    Some(match op {
        Op::IEqual => LLVMIntEQ,
        Op::INotEqual => LLVMIntNE,
        Op::UGreaterThan => LLVMIntUGT,
        Op::SGreaterThan => LLVMIntSGT,
        Op::UGreaterThanEqual => LLVMIntUGE,
        Op::SGreaterThanEqual => LLVMIntSGE,
        Op::ULessThan => LLVMIntULT,
        Op::SLessThan => LLVMIntSLT,
        Op::ULessThanEqual => LLVMIntULE,
        Op::SLessThanEqual => LLVMIntSLE,
        _ => return None,
    })
}

fn float_predicate(op: Op) -> Option<FloatPredicate> {
    use FloatPredicate::*;
    Some(match op {
        Op::FOrdEqual => LLVMRealOEQ,
        Op::FUnordEqual => LLVMRealUEQ,
        Op::FOrdNotEqual | Op::LessOrGreater => LLVMRealONE,
        Op::FUnordNotEqual => LLVMRealUNE,
        Op::FOrdLessThan => LLVMRealOLT,
        Op::FUnordLessThan => LLVMRealULT,
        Op::FOrdGreaterThan => LLVMRealOGT,
        Op::FUnordGreaterThan => LLVMRealUGT,
        Op::FOrdLessThanEqual => LLVMRealOLE,
        Op::FUnordLessThanEqual => LLVMRealULE,
        Op::FOrdGreaterThanEqual => LLVMRealOGE,
        Op::FUnordGreaterThanEqual => LLVMRealUGE,
        Op::Ordered => LLVMRealORD,
        Op::Unordered => LLVMRealUNO,
        _ => return None,
    })
}

pub fn emit(s: &SpirvInstruction) -> Result<Translated> {
    let e = s.e;
    let float = || s.of_class(2, Class::Float);
    Ok(Translated::Value(match s.op {
        op if let Some(predicate) = integer_predicate(op) => {
            // Older translators compare pointers with these too.
            let (x, y) =
                s.pair(2, Class::Integer).or_else(|error| s.pair(2, Class::Pointer).or(Err(error)))?;
            e.icmp(predicate, x, y)
        }
        op if let Some(predicate) = float_predicate(op) => {
            let (x, y) = s.pair(2, Class::Float)?;
            e.fcmp(predicate, x, y).add_fast_math(s.fast_math()?)
        }
        Op::PtrEqual => s.pair(2, Class::Pointer).map(|(x, y)| e.icmp(IntPredicate::LLVMIntEQ, x, y))?,
        Op::PtrNotEqual => s.pair(2, Class::Pointer).map(|(x, y)| e.icmp(IntPredicate::LLVMIntNE, x, y))?,
        Op::IsNan => e.fcmp(FloatPredicate::LLVMRealUNO, float()?, float()?),
        Op::IsInf => e.is_infinite(float()?),
        Op::IsFinite => e.is_finite(float()?),
        Op::IsNormal => e.is_normal(float()?),
        Op::SignBitSet => e.top_bit(float()?),
        Op::Any => e.any(s.of_class(2, Class::Boolean)?),
        Op::All => e.not(e.any(e.not(s.of_class(2, Class::Boolean)?))),
        Op::Select => {
            let ty = s.result()?;
            let condition = s.of_class(2, Class::Boolean)?;
            let fits = [Type::bool(), ty.with_element(Type::bool())].contains(&condition.ty());
            ensure!(fits, invalid!("its condition has a wrong number of elements"));
            e.select(condition, s.of_type(3, ty)?, s.of_type(4, ty)?)
        }
        _ => return Ok(Translated::Declined),
    }))
}
