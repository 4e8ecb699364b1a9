//! The atomic functions of OpenCL C 1 and of C11, and fences.

use keel_llvm::AtomicOp::{self, *};
use keel_llvm::Ordering::{self, *};
use keel_llvm::{Type, Value};

use super::call::{Call, Lowered, is_number};
use crate::emit::{Consistency, Emitter, Exchange, Scope, Sign};

pub fn lower(e: &Emitter, call: &Call) -> Option<Lowered> {
    fence(e, call).or_else(|| legacy(e, call).map(Lowered::from)).or_else(|| c11(e, call))
}

/// The ordering that a `memory_order` asks for. One that is absent, or known only at run time, counts as the
/// strongest.
fn order(argument: Option<&Value>) -> Ordering {
    match argument.and_then(|order| order.as_u64()) {
        Some(0) => LLVMAtomicOrderingMonotonic,
        Some(2) => LLVMAtomicOrderingAcquire,
        Some(3) => LLVMAtomicOrderingRelease,
        Some(4) => LLVMAtomicOrderingAcquireRelease,
        _ => LLVMAtomicOrderingSequentiallyConsistent,
    }
}

/// Converts a `memory_order` and a `memory_scope`. The default scope is the device.
pub fn consistency(order_argument: Option<&Value>, scope: Option<&Value>) -> Consistency {
    let scope = match scope.map_or(Some(2), |scope| scope.as_u64()) {
        // These are the scopes of a work-item, a work-group and a sub-group.
        Some(0 | 1 | 4) => Scope::WorkGroup,
        Some(2) => Scope::Device,
        _ => Scope::System,
    };
    Consistency { order: order(order_argument), scope }
}

fn fence(e: &Emitter, call: &Call) -> Option<Lowered> {
    const LOCAL_MEMORY_ALONE: u64 = 1;
    // The old fences promise only work-group scope, but programs use them to order a whole launch.
    let is_local = call.arguments.first().and_then(|flags| flags.as_u64()) == Some(LOCAL_MEMORY_ALONE);
    let old = |order| Consistency { order, scope: if is_local { Scope::WorkGroup } else { Scope::Device } };
    let how = match call.name {
        "atomic_work_item_fence" if call.fits("uuu") => {
            consistency(call.arguments.get(1), call.arguments.get(2))
        }
        "mem_fence" if call.fits("u") => old(LLVMAtomicOrderingAcquireRelease),
        "read_mem_fence" if call.fits("u") => old(LLVMAtomicOrderingAcquire),
        "write_mem_fence" if call.fits("u") => old(LLVMAtomicOrderingRelease),
        _ => return None,
    };
    e.atomic_fence(how);
    Some(Lowered(None))
}

/// Whether an atomic object can have this type.
fn is_atomic(ty: Type) -> bool {
    is_number(ty) && !ty.is_vector()
}

fn update(name: &str, ty: Type, sign: Sign) -> Option<AtomicOp> {
    Some(match (name, ty.is_float()) {
        _ if !is_atomic(ty) => return None,
        ("xchg" | "exchange", _) => LLVMAtomicRMWBinOpXchg,
        ("add", false) => LLVMAtomicRMWBinOpAdd,
        ("sub", false) => LLVMAtomicRMWBinOpSub,
        ("and", false) => LLVMAtomicRMWBinOpAnd,
        ("or", false) => LLVMAtomicRMWBinOpOr,
        ("xor", false) => LLVMAtomicRMWBinOpXor,
        ("min", false) => sign.choose(LLVMAtomicRMWBinOpMin, LLVMAtomicRMWBinOpUMin),
        ("max", false) => sign.choose(LLVMAtomicRMWBinOpMax, LLVMAtomicRMWBinOpUMax),
        ("add", true) => LLVMAtomicRMWBinOpFAdd,
        ("sub", true) => LLVMAtomicRMWBinOpFSub,
        ("min", true) => LLVMAtomicRMWBinOpFMin,
        ("max", true) => LLVMAtomicRMWBinOpFMax,
        _ => return None,
    })
}

fn legacy(e: &Emitter, call: &Call) -> Option<Value> {
    let name = call.name.strip_prefix("atomic_").or(call.name.strip_prefix("atom_"))?;
    // These functions promise no ordering, but programs build locks from the exchanges.
    let order =
        if name.ends_with("xchg") { LLVMAtomicOrderingAcquireRelease } else { LLVMAtomicOrderingMonotonic };
    let how = Consistency { order, scope: Scope::Device };
    let ty = call.result;
    Some(match (name, &call.arguments[..]) {
        ("inc" | "dec", &[address]) if call.fits("p") && ty.is_int() && is_atomic(ty) => e.atomic_update(
            LLVMAtomicRMWBinOpAdd,
            address,
            Value::int(ty, if name == "inc" { 1 } else { -1 }),
            how,
        ),
        ("cmpxchg", &[address, expected, desired]) if call.fits("pGG") && is_atomic(expected.ty()) => {
            e.atomic_compare_exchange(address, expected, desired, how, order).old
        }
        (_, &[address, operand]) if name != "exchange" && call.fits("pG") => {
            e.atomic_update(update(name, operand.ty(), call.sign(0))?, address, operand, how)
        }
        _ => return None,
    })
}

fn c11(e: &Emitter, call: &Call) -> Option<Lowered> {
    let name = call.name.strip_prefix("atomic_")?;
    let name = name.strip_suffix("_explicit").unwrap_or(name);
    let how = |first: usize| consistency(call.arguments.get(first), call.arguments.get(first + 1));
    let result = match (name, &call.arguments[..]) {
        ("load", &[address, ..]) if call.fits("p|uu") && is_atomic(call.result) => {
            e.atomic_load(call.result, address, how(1))
        }
        ("flag_clear", &[address, ..]) if call.fits("p|uu") => e.atomic_store(address, Value::i32(0), how(1)),
        ("flag_test_and_set", &[address, ..]) if call.fits("p|uu") => {
            e.is_not_zero(e.atomic_update(LLVMAtomicRMWBinOpXchg, address, Value::i32(1), how(1)))
        }
        ("compare_exchange_strong" | "compare_exchange_weak", &[address, slot, desired, ref rest @ ..])
            if call.fits("ppG|uuu") && is_atomic(desired.ty()) =>
        {
            let how = consistency(rest.first(), rest.get(2));
            let alignment = desired.ty().bits() / 8;
            let expected = e.load(desired.ty(), slot, alignment);
            let Exchange { old, succeeded } =
                e.atomic_compare_exchange(address, expected, desired, how, order(rest.get(1)));
            e.when(e.not(succeeded), |e| {
                e.store(old, slot, alignment);
            });
            succeeded
        }
        (_, &[address, value, ..]) if call.fits("pG|uu") && is_atomic(value.ty()) => match name {
            "init" => e.store(value, address, value.ty().bits() / 8),
            "store" => e.atomic_store(address, value, how(2)),
            _ => {
                let name = if name == "exchange" { name } else { name.strip_prefix("fetch_")? };
                e.atomic_update(update(name, value.ty(), call.sign(0))?, address, value, how(2))
            }
        },
        _ => return None,
    };
    Some(result.into())
}
