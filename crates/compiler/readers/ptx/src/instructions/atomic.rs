//! Atomic operations and fences.

use keel_builtins::emit::{Consistency, Emitter, Scope};
use keel_ir::space;
use keel_llvm::AtomicOp::*;
use keel_llvm::FloatPredicate::LLVMRealOLT;
use keel_llvm::Ordering::*;
use keel_llvm::{Type, Value};

use super::memory::{take_cache_policy, take_order, take_scope};
use crate::Result;
use crate::addresses::{Space, cast};
use crate::lowering::Lowering;
use crate::reals::Real;
use crate::types::PtxType;

/// `atom`, and `red`, which has no result.
pub fn update(l: &Lowering) -> Result {
    let has_result = l.instruction.opcode() == "atom";
    let order = take_order(l, if has_result { "relaxed acquire release acq_rel" } else { "relaxed release" });
    let how = Consistency {
        order: order.unwrap_or(LLVMAtomicOrderingMonotonic),
        scope: take_scope(l).unwrap_or(Scope::Device),
    };
    let operation = l.take_one_of(match has_result {
        true => "add inc dec min max and or xor exch cas",
        false => "add inc dec min max and or xor",
    })?;
    let ty = l.take_type(match operation {
        "add" => "u32 s32 u64 f16 f16x2 f32 f64",
        "inc" | "dec" => "u32",
        "min" | "max" => "u32 s32 u64 s64",
        "cas" => "b16 b32 b64",
        _ => "b32 b64",
    })?;
    let first = usize::from(has_result);
    let address = l.address(first, Space::take(l, "global shared shared::cta"))?;
    let b = l.read(first + 1, ty)?;
    let apply = |op| l.atomic_update(op, address, b, how);
    let old = match operation {
        "add" if ty.is_float() => add_real(l, ty, address, b, how)?,
        "add" => apply(LLVMAtomicRMWBinOpAdd),
        // With this limit they wrap as sums do, and sums can be combined.
        "inc" | "dec" if b.as_i64() == Some(-1) => l.atomic_update(
            LLVMAtomicRMWBinOpAdd,
            address,
            Value::i32(if operation == "inc" { 1 } else { -1 }),
            how,
        ),
        "inc" => apply(LLVMAtomicRMWBinOpUIncWrap),
        "dec" => apply(LLVMAtomicRMWBinOpUDecWrap),
        "min" => apply(ty.sign().choose(LLVMAtomicRMWBinOpMin, LLVMAtomicRMWBinOpUMin)),
        "max" => apply(ty.sign().choose(LLVMAtomicRMWBinOpMax, LLVMAtomicRMWBinOpUMax)),
        "and" => apply(LLVMAtomicRMWBinOpAnd),
        "or" => apply(LLVMAtomicRMWBinOpOr),
        "xor" => apply(LLVMAtomicRMWBinOpXor),
        "exch" => apply(LLVMAtomicRMWBinOpXchg),
        _ => l.atomic_compare_exchange(address, b, l.read(3, ty)?, how, how.order).old,
    };
    take_cache_policy(l, first + 2)?;
    if has_result { l.write(old, ty) } else { Ok(()) }
}

fn add_real(l: &Lowering, ty: PtxType, address: Value, addend: Value, how: Consistency) -> Result<Value> {
    let real = Real::exact(ty);
    let add = |e: &Emitter| {
        e.bits_of(e.atomic_update(LLVMAtomicRMWBinOpFAdd, address, real.decode(e, addend), how))
    };
    if ty.bits == 64 || ty.bits == 32 && address.ty().address_space() == space::LOCAL {
        return Ok(add(l));
    }
    if ty.bits == 32 {
        // In global memory denormals are flushed. That changes a sum only if the addend is tiny too.
        let real = Real { flushes: true, ..real };
        let is_tiny =
            l.fcmp(LLVMRealOLT, l.fabs(real.decode(l, addend)), Value::float(Type::f32(), 2f64.powi(-99)));
        let is_shared = l.points_into(cast(l, address, Space::Generic), space::LOCAL);
        let sum = |e: &Emitter, old| real.encode(e, e.fadd(real.decode(e, old), real.decode(e, addend)));
        let (flushes, old) = (l.and(is_tiny, l.not(is_shared)), l.variable(ty.storage(), 4));
        l.when(flushes, |e| _ = e.store(replace(e, ty.storage(), address, how, sum), old, 4));
        l.when(l.not(flushes), |e| _ = e.store(add(e), old, 4));
        return Ok(l.load(ty.storage(), old, 4));
    }
    l.take_one_of("noftz")?;
    Ok(replace(l, ty.storage(), address, how, |e, old| {
        let number = |packed, index| real.decode(e, e.packed_element(packed, ty.bits, index));
        let sums: Vec<_> =
            (0..ty.count).map(|n| real.encode(e, e.fadd(number(old, n), number(addend, n)))).collect();
        e.join(&sums)
    }))
}

/// Replaces a word by a function of it, in a compare-and-swap loop. Returns the old word.
pub fn replace(
    e: &Emitter,
    ty: Type,
    address: Value,
    how: Consistency,
    update: impl FnOnce(&Emitter, Value) -> Value,
) -> Value {
    let bytes = ty.bits() / 8;
    let seen = e.variable(ty, bytes);
    e.store(
        e.atomic_load(ty, address, Consistency { order: LLVMAtomicOrderingMonotonic, ..how }),
        seen,
        bytes,
    );
    e.repeat_while(|e| {
        let expected = e.load(ty, seen, bytes);
        let exchange = e.atomic_compare_exchange(address, expected, update(e, expected), how, how.order);
        e.store(exchange.old, seen, bytes);
        e.not(exchange.succeeded)
    });
    e.load(ty, seen, bytes)
}

pub fn fence(l: &Lowering) -> Result {
    // Two mappings of the same memory are coherent on a CPU.
    if l.take("proxy") {
        return l.take_one_of("alias").map(drop);
    }
    let order = match l.instruction.opcode() {
        "membar" => LLVMAtomicOrderingSequentiallyConsistent,
        _ => take_order(l, "sc acq_rel acquire release").unwrap_or(LLVMAtomicOrderingAcquireRelease),
    };
    l.atomic_fence(Consistency { order, scope: take_scope(l).ok_or("it needs a scope, such as .gpu")? });
    Ok(())
}
