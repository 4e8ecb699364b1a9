//! `mbarrier`: a barrier in a word of shared memory, at which threads arrive and wait separately.
//!
//! The word is opaque to programs. Here its top bit is the phase's parity, the bits from 32 up are the arrivals that
//! a phase takes, and the low 32 bits are those that are still pending. An arrival's state is the word before it.

use keel_builtins::emit::{Consistency, Emitter, Scope};
use keel_llvm::Ordering::{LLVMAtomicOrderingAcquire, LLVMAtomicOrderingRelease};
use keel_llvm::{Type, Value};

use super::atomic::replace;
use crate::Result;
use crate::addresses::{SHARED, Space};
use crate::lowering::Lowering;
use crate::types::{PREDICATE, U32};

const PARITY: i64 = i64::MIN;

pub fn operate(l: &Lowering) -> Result {
    let operation = l.take_one_of("init inval arrive arrive_drop test_wait pending_count")?;
    let ty = l.take_type("b64")?;
    let space = Space::take(l, SHARED);
    match operation {
        "init" => {
            let count = l.read_u32(1)?;
            l.store(l.join(&[count, count]), l.address(0, space)?, 8);
            Ok(())
        }
        "inval" => l.address(0, space).map(drop),
        "pending_count" => l.write(l.trunc(l.read(1, ty)?, Type::i32()), U32),
        "test_wait" => {
            l.take("acquire");
            l.take("cta");
            let parity = if l.take("parity") {
                l.trunc(l.read_u32(2)?, Type::bool())
            } else {
                l.top_bit(l.read(2, ty)?)
            };
            let how = Consistency { order: LLVMAtomicOrderingAcquire, scope: Scope::WorkGroup };
            let word = l.atomic_load(Type::i64(), l.address(1, space)?, how);
            l.write(l.xor(l.top_bit(word), parity), PREDICATE)
        }
        _ => {
            l.take("release");
            l.take("cta");
            let has_count = l.take("noComplete") || l.operand_count() > 2;
            let count = if has_count { l.read_u32(2)? } else { Value::i32(1) };
            l.write(arrive(l, l.address(1, space)?, count, operation == "arrive_drop"), ty)
        }
    }
}

/// `cp.async.mbarrier.arrive`. Without `.noinc` it first adds the arrival that it then makes.
pub fn arrive_after_copies(l: &Lowering) -> Result {
    l.take_one_of("arrive")?;
    l.take_type("b64")?;
    let count = Value::i32(l.take("noinc").into());
    arrive(l, l.address(0, Space::take(l, SHARED))?, count, false);
    Ok(())
}

fn arrive(e: &Emitter, address: Value, count: Value, leaves: bool) -> Value {
    let how = Consistency { order: LLVMAtomicOrderingRelease, scope: Scope::WorkGroup };
    replace(e, Type::i64(), address, how, |e, old| {
        let word = e.sub(old, e.join(&[count, if leaves { count } else { Value::i32(0) }]));
        let expected = e.lshr(e.and(word, Value::i64(!PARITY)), Value::i64(32));
        let next_phase = e.or(e.xor(word, Value::i64(PARITY)), expected);
        e.select(e.is_not_zero(e.trunc(word, Type::i32())), word, next_phase)
    })
}
