//! Atomic updates. The active lanes make theirs one after another.

use keel_builtins::emit::{Consistency, Emitter, Scope};
use keel_ir::space;
use keel_llvm::{AtomicOp, FloatPredicate, Ordering, Type, Value};

use super::Lowered;
use super::accesses::{Message, global_pointers, surface_pointers};
use super::call::{Call, length};
use crate::error::{Result, unsupported};

/// The operations' older names, in the order of the LSC's codes.
const NAMES: &str =
    "inc dec load xchg add sub imin imax min max cmpxchg fadd fsub fmin fmax fcmpwr and or xor";
const FIRST_CODE: u32 = 8;

pub fn lower(c: &Call) -> Option<Result<Lowered>> {
    let words: Vec<_> = c.name.split('.').collect();
    Some(match words[..] {
        ["svm", "atomic", name] => c.integers(1).and_then(|it| older(c, name, global_pointers(c, it), 2)),
        ["dword", "atomic", name] => {
            c.integers(2).and_then(|it| surface_pointers(c, 1, it)).and_then(|it| older(c, name, it, 3))
        }
        ["lsc", "xatomic", memory] => Message::read(c, memory).and_then(|it| of_lsc(c, it)),
        _ => return None,
    })
}

fn older(c: &Call, name: &str, pointers: Value, first: usize) -> Result<Lowered> {
    // Only this comparison of integers takes the new value first.
    let sources = if name == "cmpxchg" { [first + 1, first] } else { [first, first + 1] };
    let bits = c.result()?.bits();
    update_all(c, name, pointers, c.mask(0, length(pointers))?, sources, [bits; 2])
}

fn of_lsc(c: &Call, Message { lanes, .. }: Message) -> Result<Lowered> {
    let code = c.constant(1)?;
    let name = NAMES.split(' ').nth(code.wrapping_sub(FIRST_CODE) as usize);
    let name = name.ok_or_else(|| unsupported!("the atomic operation {code} of explicit SIMD code"))?;
    update_all(c, name, lanes.pointers, lanes.mask, [11, 12], [lanes.bits_in_memory, lanes.bits_in_register])
}

/// `sources` are the positions of the operands. A comparison has its expected value first.
fn update_all(
    c: &Call,
    name: &str,
    pointers: Value,
    mask: Value,
    sources: [usize; 2],
    bits: [u32; 2],
) -> Result<Lowered> {
    let (e, count) = (c.e, length(pointers));
    let [in_memory, in_register] = bits.map(|it| Type::int(it).vector(count));
    c.check(NAMES.split(' ').any(|it| it == name) && bits[0] >= 16, "the operation is unknown")?;
    let used = match name {
        "inc" | "dec" | "load" => 0,
        "cmpxchg" | "fcmpwr" => 2,
        _ => 1,
    };
    let operand = |&index: &usize| Ok(e.resize(c.bits_as(index, in_register)?, in_memory, false));
    let operands = sources[..used].iter().map(operand).collect::<Result<Vec<_>>>()?;
    let is_local = pointers.ty().element().address_space() == space::LOCAL;
    let scope = if is_local { Scope::WorkGroup } else { Scope::System };
    let how = Consistency { order: Ordering::LLVMAtomicOrderingMonotonic, scope };
    let (ty, mut olds) = (in_memory.element(), Vec::new());
    for lane in 0..count.into() {
        let old = e.variable(ty, 8);
        e.store(Value::zero(ty), old, 8);
        e.when(e.element(mask, lane), |e| {
            let own: Vec<_> = operands.iter().map(|&it| e.element(it, lane)).collect();
            e.store(update(e, name, ty, e.element(pointers, lane), &own, how), old, 8);
        });
        olds.push(e.load(ty, old, 8));
    }
    Ok(Some(e.resize(e.pack(&olds), in_register, false)))
}

/// The operands and the old value are integers, whatever the operation takes them for.
fn update(e: &Emitter, name: &str, ty: Type, pointer: Value, operands: &[Value], how: Consistency) -> Value {
    use AtomicOp::*;
    let float = [Type::f16(), Type::f32(), Type::f64()][ty.bits() as usize / 32];
    let operation = match name {
        "load" => return e.atomic_load(ty, pointer, how),
        "cmpxchg" => return e.atomic_compare_exchange(pointer, operands[0], operands[1], how, how.order).old,
        "fcmpwr" => {
            let expected = e.bitcast(operands[0], float);
            let is_equal =
                |e: &Emitter, old| e.fcmp(FloatPredicate::LLVMRealOEQ, e.bitcast(old, float), expected);
            return replace(e, ty, pointer, how, |e, old| e.select(is_equal(e, old), operands[1], old));
        }
        "inc" | "add" => LLVMAtomicRMWBinOpAdd,
        "dec" | "sub" => LLVMAtomicRMWBinOpSub,
        "xchg" => LLVMAtomicRMWBinOpXchg,
        "imin" => LLVMAtomicRMWBinOpMin,
        "imax" => LLVMAtomicRMWBinOpMax,
        "min" => LLVMAtomicRMWBinOpUMin,
        "max" => LLVMAtomicRMWBinOpUMax,
        "fadd" => LLVMAtomicRMWBinOpFAdd,
        "fsub" => LLVMAtomicRMWBinOpFSub,
        "fmin" => LLVMAtomicRMWBinOpFMin,
        "fmax" => LLVMAtomicRMWBinOpFMax,
        "and" => LLVMAtomicRMWBinOpAnd,
        "or" => LLVMAtomicRMWBinOpOr,
        _ => LLVMAtomicRMWBinOpXor,
    };
    let operand = operands.first().copied().unwrap_or(Value::int(ty, 1));
    let operand = if name.starts_with('f') { e.bitcast(operand, float) } else { operand };
    e.bits_of(e.atomic_update(operation, pointer, operand, how))
}

/// Atomically replaces an integer by a function of it, and returns the old one.
pub fn replace(
    e: &Emitter,
    ty: Type,
    pointer: Value,
    how: Consistency,
    step: impl Fn(&Emitter, Value) -> Value,
) -> Value {
    let seen = e.variable(ty, 8);
    e.store(
        e.atomic_load(ty, pointer, Consistency { order: Ordering::LLVMAtomicOrderingMonotonic, ..how }),
        seen,
        8,
    );
    e.repeat_while(|e| {
        let old = e.load(ty, seen, 8);
        let exchange = e.atomic_compare_exchange(pointer, old, step(e, old), how, how.order);
        e.store(exchange.old, seen, 8);
        e.not(exchange.succeeded)
    });
    e.load(ty, seen, 8)
}
