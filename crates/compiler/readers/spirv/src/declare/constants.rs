//! Constants, and specialisation constants, which get their final values here.

use keel_abi::image::{Addressing, Sampler};
use keel_builtins::emit::integer_like;
use keel_llvm::{Builder, Type, Value};
use spirv::{Decoration, Op};

use crate::body;
use crate::error::{Result, ensure, invalid, unsupported};
use crate::operands::Operands;
use crate::table::{Kind, SpirvType, Table, Typed};

/// `anchor` is in a function that will be thrown away.
pub fn declare(table: &Table, op: Op, operands: Operands, anchor: Value) -> Result<Typed> {
    ensure!(op.is_constant() || op == Op::Undef, unsupported!("Op{op:?}"));
    let shape = table.data_shape(operands.word(0)?)?;
    let id = operands.word(1)?;
    let rest = operands.from(2);
    let b = Builder::before(anchor);
    let ty = shape.ty;
    let is_special = matches!(op, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse);
    let number = if is_special { table.annotations.number(id, Decoration::SpecId) } else { None };
    let given = table.options.specialisations.iter().find(|it| Some(it.0) == number).map(|it| it.1);
    let value = match op {
        Op::Undef => Value::undef(ty),
        Op::ConstantNull => Value::zero(ty),
        Op::ConstantTrue | Op::SpecConstantTrue => Value::bool(given != Some(0)),
        Op::ConstantFalse | Op::SpecConstantFalse => Value::bool(given.is_some_and(|bits| bits != 0)),
        Op::Constant | Op::SpecConstant => {
            ensure!(ty.is_int() || ty.is_float(), invalid!("its type is no number"));
            let count = ty.bits().div_ceil(32) as usize;
            rest.word(count - 1)?;
            let given = given.map(|bits| [bits as u32, (bits >> 32) as u32]);
            b.bitcast(
                Value::from_words(integer_like(ty), given.as_ref().map_or(&rest.0[..count], |it| it)),
                ty,
            )
        }
        Op::ConstantComposite | Op::SpecConstantComposite => composite(table, ty, rest)?,
        Op::ConstantSampler => Value::i64(sampler(rest)?.bits() as i64),
        Op::SpecConstantOp => {
            let words = [&operands.0[..2], rest.from(1).0].concat();
            let value = body::evaluate(table, anchor, rest.word(0)?, Operands(&words))?;
            ensure!(value.is_constant(), unsupported!("a constant that is known only when the program runs"));
            value
        }
        _ => return Err(unsupported!("Op{op:?}")),
    };
    ensure!(value.ty() == ty, invalid!("its value does not have its type"));
    Ok(Typed { value, shape })
}

fn composite(table: &Table, ty: Type, ids: Operands) -> Result<Value> {
    let count = ids.0.len();
    ensure!(
        !ty.is_scalar() && ty.count() == count as u64,
        invalid!("its type does not have {count} members")
    );
    let member = |(index, &id)| table.value_of_type(id, ty.member(index));
    Ok(Value::composite(ty, &(0..).zip(ids.0).map(member).collect::<Result<Vec<_>>>()?))
}

fn sampler(operands: Operands) -> Result<Sampler> {
    use Addressing::*;
    let mode = operands.word(0)?;
    let addressing = [None, ClampToEdge, Clamp, Repeat, MirroredRepeat].get(mode as usize).copied();
    let addressing = addressing.ok_or_else(|| invalid!("it has the addressing mode {mode}"))?;
    Ok(Sampler { addressing, normalized: operands.word(1)? != 0, linear: operands.word(2)? != 0 })
}

/// A symbol's address as a value of a pointer type.
pub fn as_pointer(b: &Builder, symbol: Value, shape: SpirvType) -> Result<Value> {
    ensure!(matches!(shape.kind, Kind::Pointer(_)), invalid!("its type is no pointer"));
    Ok(b.address_space_cast(symbol, shape.ty))
}
