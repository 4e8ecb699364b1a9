//! Variables, loads, stores, copies and addresses.

use keel_abi::frame::THREAD_MEMORY_ALIGNMENT;
use keel_ir::space;
use keel_llvm::{Type, Value};
use spirv::{MemoryAccess, Op};

use super::instruction::{Class, SpirvInstruction, Translated};
use crate::error::{Result, ensure, invalid, unsupported};
use crate::operands::{Id, Operands};
use crate::table::{Kind, SpirvType, Table, alignment};

/// An `OpVariable` or an `OpUntypedVariableKHR`.
pub struct Variable {
    pub id: Id,
    pub pointer: SpirvType,
    pub ty: Type,
    pub alignment: u32,
    pub initial: Option<Value>,
}

impl Variable {
    pub fn read(table: &Table, op: Op, operands: Operands) -> Result<Self> {
        let pointer = table.shape(operands.word(0)?)?;
        let id = operands.word(1)?;
        ensure!(matches!(pointer.kind, Kind::Pointer(_)), invalid!("its type is no pointer"));
        let (shape, initial) = match op {
            Op::Variable => (table.pointee(pointer)?, operands.optional(3)),
            _ => (table.data_shape(operands.word(3)?)?, operands.optional(4)),
        };
        let ty = shape.ty;
        let natural = table.module.layout().alignment(shape.ty);
        let initial = initial.map(|initial| table.value_of_type(initial, ty)).transpose()?;
        Ok(Self { id, pointer, ty, alignment: table.alignment(id)?.unwrap_or(1).max(natural), initial })
    }
}

/// A set of memory operands.
#[derive(Clone, Copy, Default)]
struct Access {
    alignment: Option<u32>,
    is_volatile: bool,
}

impl Access {
    /// Reads one set, and also returns the operands that follow it.
    fn read(operands: Operands) -> Result<(Self, Operands)> {
        let mask = MemoryAccess::from_bits_retain(operands.optional(0).unwrap_or(0));
        let bytes = if mask.contains(MemoryAccess::ALIGNED) { operands.word(1)? } else { 0 };
        let bare = MemoryAccess::VOLATILE | MemoryAccess::NONTEMPORAL | MemoryAccess::NON_PRIVATE_POINTER;
        let access =
            Self { alignment: alignment(bytes.into())?, is_volatile: mask.contains(MemoryAccess::VOLATILE) };
        Ok((access, operands.from(1 + mask.difference(bare).bits().count_ones() as usize)))
    }
}

pub fn emit(s: &SpirvInstruction) -> Result<Translated> {
    let e = s.e;
    let layout = s.table.module.layout();
    match s.op {
        Op::Variable | Op::UntypedVariableKHR => {
            let Variable { pointer, ty, alignment, initial, .. } = Variable::read(s.table, s.op, s.operands)?;
            ensure!(
                pointer.ty.address_space() == space::PRIVATE,
                invalid!("it is in a function, but not private")
            );
            ensure!(
                alignment as usize <= THREAD_MEMORY_ALIGNMENT,
                unsupported!("a variable aligned to {alignment} bytes")
            );
            let variable = e.variable(ty, alignment);
            if let Some(initial) = initial {
                e.store(initial, variable, alignment);
            }
            return Ok(variable.into());
        }
        Op::Load => {
            let ty = s.result()?;
            let (access, _) = Access::read(s.operands.from(3))?;
            let load = e.load(ty, s.pointer(2)?, access.alignment.unwrap_or_else(|| layout.alignment(ty)));
            return Ok(load.set_volatile(access.is_volatile).into());
        }
        Op::Store => {
            let value = s.value(1)?;
            let (access, _) = Access::read(s.operands.from(2))?;
            let alignment = access.alignment.unwrap_or_else(|| layout.alignment(value.ty()));
            e.store(value, s.pointer(0)?, alignment).set_volatile(access.is_volatile);
        }
        Op::CopyMemory => {
            let pointee = |index| s.table.pointee(s.typed(index)?.shape);
            let ty = pointee(0).or_else(|_| pointee(1))?.ty;
            copy(s, Value::i64(layout.size(ty) as i64), layout.alignment(ty), s.operands.from(2))?;
        }
        Op::CopyMemorySized => copy(s, s.resized(2, Type::i64())?, 1, s.operands.from(3))?,
        _ => return Ok(Translated::Declined),
    }
    Ok(Translated::Statement)
}

/// A second set of memory operands, if there is one, is the source's.
fn copy(s: &SpirvInstruction, bytes: Value, natural_alignment: u32, operands: Operands) -> Result {
    let (target, rest) = Access::read(operands)?;
    let source = if rest.0.is_empty() { target } else { Access::read(rest)?.0 };
    let [to, from] = [target, source].map(|access| access.alignment.unwrap_or(natural_alignment));
    let call = s.e.memcpy(s.pointer(0)?, s.pointer(1)?, bytes, to.min(from));
    call.set_operand(3, Value::bool(target.is_volatile || source.is_volatile));
    Ok(())
}

pub fn address(s: &SpirvInstruction) -> Result<Translated> {
    use Op::*;
    let e = s.e;
    let layout = s.table.module.layout();
    let pointee = |index| Ok(s.table.pointee(s.typed(index)?.shape)?.ty);
    let stated = |index| Ok(s.table.data_shape(s.word(index)?)?.ty);
    Ok(Translated::Value(match s.op {
        AccessChain | InBoundsAccessChain => chain(s, pointee(2)?, 2, false)?,
        PtrAccessChain | InBoundsPtrAccessChain => chain(s, pointee(2)?, 2, true)?,
        UntypedAccessChainKHR | UntypedInBoundsAccessChainKHR => chain(s, stated(2)?, 3, false)?,
        UntypedPtrAccessChainKHR | UntypedInBoundsPtrAccessChainKHR => chain(s, stated(2)?, 3, true)?,
        PtrDiff => {
            let [left, right] =
                [s.pointer(2)?, s.pointer(3)?].map(|pointer| e.ptrtoint(pointer, Type::i64()));
            let is_untyped = s.typed(2)?.shape.kind == Kind::Pointer(None);
            let stride = if is_untyped { 1 } else { layout.size(pointee(2)?).max(1) };
            let ty = s.result_of(Class::Integer)?.element();
            e.resize(e.sdiv(e.sub(left, right), Value::i64(stride as i64)), ty, true)
        }
        SizeOf => Value::int(s.result_of(Class::Integer)?, layout.size(pointee(2)?) as i64),
        _ => return Ok(Translated::Declined),
    }))
}

/// `base` is the position of the pointer, which points to a `whole`. The indices follow it.
fn chain(s: &SpirvInstruction, whole: Type, base: usize, has_element: bool) -> Result<Value> {
    let mut indices = vec![if has_element { s.scalar(base + 1, Class::Integer)? } else { Value::i64(0) }];
    let mut ty = whole;
    for position in base + 1 + usize::from(has_element)..s.operands.0.len() {
        let index = s.scalar(position, Class::Integer)?;
        if ty.is_struct() {
            let field = index.as_u64().filter(|&field| field < ty.count());
            let field = field.ok_or_else(|| invalid!("operand {position} is no field of its struct"))?;
            indices.push(Value::i32(field as i32));
            ty = ty.member(field as u32);
        } else {
            ensure!(!ty.is_scalar(), invalid!("operand {position} is an index into a scalar"));
            ensure!(
                ty.is_array() || ty.bits().is_multiple_of(8),
                unsupported!("the address of a part of a byte")
            );
            indices.push(index);
            ty = ty.element();
        }
    }
    Ok(s.e.gep(whole, s.pointer(base)?, &indices))
}
