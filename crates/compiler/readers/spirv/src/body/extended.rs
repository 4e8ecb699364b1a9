//! `OpenCL.std`, whose instructions are OpenCL C's built-in functions under nearly the same names.

use keel_builtins::emit::{Rounding, Sign};
use keel_llvm::Type;
use spirv::{Op, OpenclStd100Op};

use super::convert::rounding_mode;
use super::instruction::{SpirvInstruction, Translated};
use crate::error::{Result, invalid, unsupported};
use crate::table::InstructionSet;

/// The position of an extended instruction's first own operand.
const FIRST: usize = 4;

pub fn emit(s: &SpirvInstruction) -> Result<Translated> {
    if !matches!(s.op, Op::ExtInst | Op::ExtInstWithForwardRefsKHR) {
        return Ok(Translated::Declined);
    }
    if s.table.set(s.word(2)?)? != InstructionSet::OpenCl {
        return Ok(Translated::Statement);
    }
    let number = s.word(3)?;
    let result = s.table.shape(s.word(0)?)?.ty;
    let op =
        OpenclStd100Op::from_u32(number).ok_or_else(|| unsupported!("instruction {number} of OpenCL.std"))?;
    let spelt = format!("{op:?}");
    let (name, sign) = match (spelt.strip_prefix("s_"), spelt.strip_prefix("u_")) {
        (Some(name), _) => (name, Sign::Signed),
        (_, name) => (name.unwrap_or(&spelt), Sign::Unsigned),
    };
    let name = match name {
        "fclamp" => "clamp",
        "fmax_common" => "max",
        "fmin_common" => "min",
        "prefetch" => return Ok(Translated::Statement),
        _ if name.starts_with("vload") || name.starts_with("vstore") => return transfer(s, name, result),
        _ => name,
    };
    s.built_in(name, sign, &s.values_from(FIRST)?, result)
}

/// Emits a vector load or store. Its length and rounding mode are operands here, while OpenCL C has them in
/// the name.
fn transfer(s: &SpirvInstruction, name: &str, result: Type) -> Result<Translated> {
    let is_load = name.starts_with("vload");
    let place = FIRST + usize::from(!is_load);
    let mut arguments = vec![s.resized(place, Type::i64())?, s.pointer(place + 1)?];
    if !is_load {
        arguments.insert(0, s.value(FIRST)?);
    }
    let ty = if is_load { result } else { arguments[0].ty() };
    let (name, suffix) = match name.strip_suffix("_r") {
        None => (name, ""),
        Some(name) => match rounding_mode(s.word(place + 2)?)? {
            Rounding::NearestEven => (name, "_rte"),
            Rounding::TowardZero => (name, "_rtz"),
            Rounding::Up => (name, "_rtp"),
            Rounding::Down => (name, "_rtn"),
        },
    };
    let length = if ty.is_vector() { ty.count().to_string() } else { String::new() };
    match s.built_in(
        &format!("{}{length}{suffix}", name.trim_end_matches('n')),
        Sign::Unsigned,
        &arguments,
        result,
    )? {
        Translated::Value(_) if !is_load => Err(invalid!("a store has a result")),
        done => Ok(done),
    }
}
