//! Atomic operations and barriers.

use keel_builtins::emit::{Consistency, Emitter, Scope};
use keel_ir::ops::{self, Collective};
use keel_ir::space;
use keel_llvm::Ordering::{self, *};
use keel_llvm::{AtomicOp, Type, Value};
use spirv::{MemorySemantics, Op};

use super::instruction::{Class, SpirvInstruction, Translated};
use crate::error::{Result, ensure, invalid};

/// Semantics that are known only at run time count as the strongest.
fn order(s: &SpirvInstruction, index: usize) -> Result<Ordering> {
    let Some(bits) = s.scalar(index, Class::Integer)?.as_u64() else {
        return Ok(LLVMAtomicOrderingSequentiallyConsistent);
    };
    let has = |semantics: MemorySemantics| bits & u64::from(semantics.bits()) != 0;
    Ok(match (has(MemorySemantics::ACQUIRE), has(MemorySemantics::RELEASE)) {
        _ if has(MemorySemantics::SEQUENTIALLY_CONSISTENT) => LLVMAtomicOrderingSequentiallyConsistent,
        _ if has(MemorySemantics::ACQUIRE_RELEASE) => LLVMAtomicOrderingAcquireRelease,
        (true, true) => LLVMAtomicOrderingAcquireRelease,
        (true, false) => LLVMAtomicOrderingAcquire,
        (false, true) => LLVMAtomicOrderingRelease,
        (false, false) => LLVMAtomicOrderingMonotonic,
    })
}

/// The consistency of a fence, from the scope at `index` and the semantics that follow it.
fn fence(s: &SpirvInstruction, index: usize) -> Result<Consistency> {
    Ok(Consistency { order: order(s, index + 1)?, scope: scope(s, index)? })
}

fn scope(s: &SpirvInstruction, index: usize) -> Result<Scope> {
    let number = s.scalar(index, Class::Integer)?.as_u64();
    Ok(match number.and_then(|number| spirv::Scope::from_u32(number as u32)) {
        Some(spirv::Scope::Workgroup | spirv::Scope::Subgroup | spirv::Scope::Invocation) => Scope::WorkGroup,
        Some(spirv::Scope::Device) => Scope::Device,
        _ => Scope::System,
    })
}

/// Reads the pointer at `index`, and the scope and semantics that follow it. A narrow scope is widened,
/// because translators give OpenCL C 1.2's atomics work-group scope whatever memory they are on.
fn target(s: &SpirvInstruction, index: usize) -> Result<AtomicTarget> {
    let address = s.pointer(index)?;
    let scope = match scope(s, index + 1)? {
        _ if address.ty().address_space() == space::LOCAL => Scope::WorkGroup,
        Scope::WorkGroup => Scope::Device,
        wide => wide,
    };
    Ok(AtomicTarget { address, how: Consistency { order: order(s, index + 2)?, scope } })
}

struct AtomicTarget {
    address: Value,
    how: Consistency,
}

fn checked(ty: Type) -> Result<Type> {
    ensure!(ty.is_scalar() && Class::Number.has(ty), invalid!("its type cannot be atomic"));
    Ok(ty)
}

fn update(op: Op) -> Option<(AtomicOp, Class)> {
    use AtomicOp::*;
    Some(match op {
        Op::AtomicExchange => (LLVMAtomicRMWBinOpXchg, Class::Number),
        Op::AtomicIAdd | Op::AtomicIIncrement => (LLVMAtomicRMWBinOpAdd, Class::Integer),
        Op::AtomicISub | Op::AtomicIDecrement => (LLVMAtomicRMWBinOpSub, Class::Integer),
        Op::AtomicSMin => (LLVMAtomicRMWBinOpMin, Class::Integer),
        Op::AtomicUMin => (LLVMAtomicRMWBinOpUMin, Class::Integer),
        Op::AtomicSMax => (LLVMAtomicRMWBinOpMax, Class::Integer),
        Op::AtomicUMax => (LLVMAtomicRMWBinOpUMax, Class::Integer),
        Op::AtomicAnd => (LLVMAtomicRMWBinOpAnd, Class::Integer),
        Op::AtomicOr => (LLVMAtomicRMWBinOpOr, Class::Integer),
        Op::AtomicXor => (LLVMAtomicRMWBinOpXor, Class::Integer),
        Op::AtomicFAddEXT => (LLVMAtomicRMWBinOpFAdd, Class::Float),
        Op::AtomicFMinEXT => (LLVMAtomicRMWBinOpFMin, Class::Float),
        Op::AtomicFMaxEXT => (LLVMAtomicRMWBinOpFMax, Class::Float),
        _ => return None,
    })
}

pub fn emit(s: &SpirvInstruction) -> Result<Translated> {
    let e = s.e;
    match s.op {
        op if let Some((update, class)) = update(op) => {
            let ty = checked(s.result_of(class)?)?;
            let AtomicTarget { address, how } = target(s, 2)?;
            let is_by_one = matches!(op, Op::AtomicIIncrement | Op::AtomicIDecrement);
            let operand = if is_by_one { Value::int(ty, 1) } else { s.of_type(5, ty)? };
            return Ok(e.atomic_update(update, address, operand, how).into());
        }
        Op::AtomicLoad => {
            let AtomicTarget { address, how } = target(s, 2)?;
            return Ok(e.atomic_load(checked(s.result()?)?, address, how).into());
        }
        Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => {
            let ty = checked(s.result()?)?;
            let AtomicTarget { address, how } = target(s, 2)?;
            let desired = s.of_type(6, ty)?;
            let expected = s.of_type(7, ty)?;
            return Ok(e.atomic_compare_exchange(address, expected, desired, how, order(s, 5)?).old.into());
        }
        Op::AtomicFlagTestAndSet => {
            let AtomicTarget { address, how } = target(s, 2)?;
            let old = e.atomic_update(AtomicOp::LLVMAtomicRMWBinOpXchg, address, Value::i32(1), how);
            return Ok(e.is_not_zero(old).into());
        }
        Op::AtomicStore | Op::AtomicFlagClear => {
            let AtomicTarget { address, how } = target(s, 0)?;
            let value = if s.op == Op::AtomicStore { s.value(3)? } else { Value::i32(0) };
            checked(value.ty())?;
            e.atomic_store(address, value, how);
        }
        Op::MemoryBarrier => e.atomic_fence(fence(s, 0)?),
        Op::ControlBarrier => {
            let execution = s.scalar(0, Class::Integer)?;
            e.fenced(fence(s, 1)?, || barrier(e, execution));
        }
        _ => return Ok(Translated::Declined),
    }
    Ok(Translated::Statement)
}

/// Emits the barrier for an execution scope, which unoptimised code may hide in a variable.
fn barrier(e: &Emitter, scope: Value) {
    let barriers = [
        (spirv::Scope::CrossDevice, ops::Op::GridBarrier),
        (spirv::Scope::Device, ops::Op::GridBarrier),
        (spirv::Scope::Workgroup, ops::Op::Barrier),
        (spirv::Scope::Subgroup, ops::Op::SubGroup(Collective::Barrier)),
    ];
    for (wanted, barrier) in barriers {
        let is_wanted = e.equal(scope, Value::int(scope.ty(), wanted as i64));
        match is_wanted.as_u64() {
            Some(0) => {}
            Some(_) => {
                e.op(barrier, &[]);
            }
            None => e.when(is_wanted, |e| {
                e.op(barrier, &[]);
            }),
        }
    }
}
