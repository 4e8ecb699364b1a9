//! Making vectors, arrays and structs, and taking them apart.

use keel_builtins::emit::Emitter;
use keel_llvm::{Type, Value};
use spirv::Op;

use super::instruction::{Class, SpirvInstruction, Translated};
use crate::error::{Result, ensure, invalid};

pub fn emit(s: &SpirvInstruction) -> Result<Translated> {
    let e = s.e;
    let vector = |index| {
        let value = s.value(index)?;
        ensure!(value.ty().is_vector(), invalid!("operand {index} is no vector"));
        Ok(value)
    };
    Ok(Translated::Value(match s.op {
        Op::CompositeConstruct => construct(s, s.result()?)?,
        Op::CompositeExtract => {
            s.operands.from(3).0.iter().try_fold(s.value(2)?, |whole, &at| member(e, whole, at))?
        }
        Op::CompositeInsert => insert(e, s.value(3)?, s.value(2)?, s.operands.from(4).0)?,
        Op::VectorExtractDynamic => e.extract_element(vector(2)?, s.scalar(3, Class::Integer)?),
        Op::VectorInsertDynamic => {
            let whole = vector(2)?;
            e.insert_element(whole, s.of_type(3, whole.ty().element())?, s.scalar(4, Class::Integer)?)
        }
        Op::VectorShuffle => shuffle(e, vector(2)?, vector(3)?, s.operands.from(4).0, s.result()?)?,
        _ => return Ok(Translated::Declined),
    }))
}

fn member(e: &Emitter, whole: Value, index: u32) -> Result<Value> {
    let ty = whole.ty();
    ensure!(!ty.is_scalar() && u64::from(index) < ty.count(), invalid!("its operand has no member {index}"));
    Ok(if ty.is_vector() { e.element(whole, index.into()) } else { e.extract_value(whole, index) })
}

/// `index` must be the index of a member.
fn with_member(e: &Emitter, whole: Value, part: Value, index: u32) -> Result<Value> {
    ensure!(whole.ty().member(index) == part.ty(), invalid!("member {index} has another type"));
    if whole.ty().is_vector() {
        return Ok(e.insert_element(whole, part, Value::i64(index.into())));
    }
    // LLVM would fold this by listing every member, however many there are.
    let is_large_constant = whole.is_constant() && part.is_constant() && whole.ty().count() > 1024;
    Ok(e.insert_value(if is_large_constant { e.freeze(whole) } else { whole }, part, index))
}

fn insert(e: &Emitter, whole: Value, part: Value, path: &[u32]) -> Result<Value> {
    let Some((&index, deeper)) = path.split_first() else { return Ok(part) };
    with_member(e, whole, insert(e, member(e, whole, index)?, part, deeper)?, index)
}

fn construct(s: &SpirvInstruction, ty: Type) -> Result<Value> {
    let mut parts = s.values_from(2)?;
    if ty.is_vector() {
        ensure!(parts.len() as u64 <= ty.count(), invalid!("it has too many operands"));
        parts = parts
            .into_iter()
            .flat_map(|it| if it.ty().is_vector() { s.e.elements(it) } else { vec![it] })
            .collect();
    }
    ensure!(
        !ty.is_scalar() && parts.len() as u64 == ty.count(),
        invalid!("its type does not have {} members", parts.len())
    );
    (0..).zip(parts).try_fold(Value::undef(ty), |whole, (index, part)| with_member(s.e, whole, part, index))
}

fn shuffle(e: &Emitter, first: Value, second: Value, picks: &[u32], ty: Type) -> Result<Value> {
    const UNDEFINED: u32 = u32::MAX;
    let count = first.ty().count() + second.ty().count();
    let fits =
        ty.is_vector() && picks.len() as u64 == ty.count() && first.ty().element() == second.ty().element();
    ensure!(fits, invalid!("its operands do not give its result's type"));
    ensure!(
        picks.iter().all(|&it| it == UNDEFINED || u64::from(it) < count),
        invalid!("it picks beyond its vectors")
    );
    if first.ty() == second.ty() {
        return Ok(e.shuffle(first, second, picks.iter().map(|&pick| pick as i32)));
    }
    let all = [e.elements(first), e.elements(second)].concat();
    let pick = |&index: &u32| all.get(index as usize).copied().unwrap_or(Value::undef(all[0].ty()));
    Ok(e.pack(&picks.iter().map(pick).collect::<Vec<_>>()))
}
