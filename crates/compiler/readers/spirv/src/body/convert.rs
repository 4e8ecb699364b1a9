//! Conversions and casts.

use keel_builtins::emit::{Rounding, Sign};
use keel_ir::space;
use keel_llvm::{Type, Value};
use spirv::{Decoration, Op};

use super::instruction::{Class, SpirvInstruction, Translated};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::table::Kind;

/// The bits of memory semantics that stand for local and for global memory.
const WORKGROUP_MEMORY: i64 = 0x100;
const CROSS_WORKGROUP_MEMORY: i64 = 0x200;

pub fn rounding_mode(number: u32) -> Result<Rounding> {
    let modes = [Rounding::NearestEven, Rounding::TowardZero, Rounding::Up, Rounding::Down];
    modes.get(number as usize).copied().ok_or_else(|| invalid!("it has the rounding mode {number}"))
}

pub fn emit(s: &SpirvInstruction) -> Result<Translated> {
    use Class::{Float, Integer, Pointer};
    use Sign::{Signed, Unsigned};
    let e = s.e;
    let operand = |from: Class, to: Class| {
        let ty = s.result_of(to)?;
        Ok((s.in_shape_of(2, from, ty)?, ty))
    };
    Ok(Translated::Value(match s.op {
        Op::UConvert => resize(s, operand(Integer, Integer)?, Unsigned, Unsigned)?,
        Op::SConvert => resize(s, operand(Integer, Integer)?, Signed, Signed)?,
        Op::SatConvertSToU => resize(s, operand(Integer, Integer)?, Signed, Unsigned)?,
        Op::SatConvertUToS => resize(s, operand(Integer, Integer)?, Unsigned, Signed)?,
        Op::ConvertFToU => to_integer(s, operand(Float, Integer)?, Unsigned)?,
        Op::ConvertFToS => to_integer(s, operand(Float, Integer)?, Signed)?,
        Op::ConvertUToF => to_float(s, operand(Integer, Float)?, Unsigned)?,
        Op::ConvertSToF => to_float(s, operand(Integer, Float)?, Signed)?,
        Op::FConvert => {
            let (x, ty) = operand(Float, Float)?;
            e.float_to_float(x, ty, rounding(s)?.unwrap_or(Rounding::NearestEven))
        }
        Op::ConvertFToBF16INTEL => {
            e.to_bfloat16(s.of_type(2, s.result_of(Integer)?.with_element(Type::f32()))?)
        }
        Op::ConvertBF16ToFINTEL => {
            e.widen_bfloat16(s.of_type(2, s.result_of(Float)?.with_element(Type::i16()))?)
        }
        Op::ConvertPtrToU if matches!(s.typed(2)?.shape.kind, Kind::Image(..)) => {
            return Err(unsupported!("an image as a surface of explicit SIMD code"));
        }
        Op::ConvertPtrToU => operand(Pointer, Integer).map(|(x, ty)| e.ptrtoint(x, ty))?,
        Op::ConvertUToPtr => operand(Integer, Pointer).map(|(x, ty)| e.inttoptr(x, ty))?,
        Op::PtrCastToGeneric
        | Op::GenericCastToPtr
        | Op::PtrCastToCrossWorkgroupALTERA
        | Op::CrossWorkgroupCastToPtrALTERA => {
            operand(Pointer, Pointer).map(|(x, ty)| e.address_space_cast(x, ty))?
        }
        Op::GenericCastToPtrExplicit => e.narrow_pointer(
            s.of_type(2, Type::pointer(space::GENERIC))?,
            s.result_of(Pointer)?.address_space(),
        ),
        Op::GenericPtrMemSemantics => {
            let pointer = s.of_type(2, Type::pointer(space::GENERIC))?;
            let ty = s.result_of(Integer)?;
            let local = Value::int(ty, WORKGROUP_MEMORY);
            let global = Value::int(ty, CROSS_WORKGROUP_MEMORY);
            e.select(e.points_into(pointer, space::LOCAL), local, global)
        }
        Op::Bitcast => bitcast(s, s.value(2)?, s.result()?)?,
        _ => return Ok(Translated::Declined),
    }))
}

fn rounding(s: &SpirvInstruction) -> Result<Option<Rounding>> {
    s.table.annotations.number(s.id()?, Decoration::FPRoundingMode).map(rounding_mode).transpose()
}

/// Checks that the types have OpenCL C's widths, since only those support saturation and rounding modes.
fn check_standard_widths(types: &[Type]) -> Result {
    ensure!(types.iter().all(|&ty| Class::Number.has(ty)), unsupported!("such a conversion at an odd width"));
    Ok(())
}

fn resize(s: &SpirvInstruction, (x, ty): (Value, Type), from: Sign, to: Sign) -> Result<Value> {
    if from == to && !s.has(Decoration::SaturatedConversion)? {
        return Ok(s.e.resize(x, ty, from == Sign::Signed));
    }
    check_standard_widths(&[x.ty(), ty])?;
    Ok(s.e.saturate_integer(x, from, ty, to))
}

fn to_integer(s: &SpirvInstruction, (x, ty): (Value, Type), sign: Sign) -> Result<Value> {
    let rounding = rounding(s)?.unwrap_or(Rounding::TowardZero);
    let saturates = s.has(Decoration::SaturatedConversion)?;
    if rounding == Rounding::TowardZero && !saturates && (x.is_constant() || !Class::Number.has(ty)) {
        return Ok(if sign == Sign::Signed { s.e.fptosi(x, ty) } else { s.e.fptoui(x, ty) });
    }
    check_standard_widths(&[ty])?;
    Ok(s.e.float_to_integer(x, ty, sign, rounding, saturates))
}

fn to_float(s: &SpirvInstruction, (x, ty): (Value, Type), sign: Sign) -> Result<Value> {
    let rounding = rounding(s)?.unwrap_or(Rounding::NearestEven);
    if rounding != Rounding::NearestEven {
        check_standard_widths(&[x.ty()])?;
    }
    Ok(s.e.integer_to_float(x, sign, ty, rounding))
}

/// Emits a bitcast. Unlike LLVM's, SPIR-V's also converts between pointers and numbers.
fn bitcast(s: &SpirvInstruction, x: Value, to: Type) -> Result<Value> {
    let e = s.e;
    let from = x.ty();
    if from == to {
        return Ok(x);
    }
    let width = |ty: Type| (ty.is_scalar() || ty.is_vector()).then(|| ty.count() * u64::from(ty.bits()));
    ensure!(
        width(from).is_some() && width(from) == width(to),
        invalid!("its operand has another size than its result")
    );
    let addresses = |ty: Type| ty.with_element(Type::i64());
    Ok(match (Class::Pointer.has(from), Class::Pointer.has(to)) {
        (true, true) => e.address_space_cast(x, to),
        (true, false) => e.bitcast(e.ptrtoint(x, addresses(from)), to),
        (false, true) => e.inttoptr(e.bitcast(x, addresses(to)), to),
        (false, false) => e.bitcast(x, to),
    })
}
