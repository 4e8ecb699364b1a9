//! `cp.async`. The portable code copies at once, so there is never anything to wait for.

use keel_builtins::emit::Sign;
use keel_llvm::{Type, Value};

use super::mbarrier;
use super::memory::take_cache_policy;
use crate::Result;
use crate::addresses::{SHARED, Space};
use crate::lowering::Lowering;
use crate::syntax::Operand;
use crate::types::PREDICATE;

pub fn copy(l: &Lowering) -> Result {
    l.take_one_of("async")?;
    match l.take_one_of("ca cg commit_group wait_group wait_all mbarrier")? {
        "commit_group" | "wait_all" => Ok(()),
        "wait_group" => l.read_u32(0).map(drop),
        "mbarrier" => mbarrier::arrive_after_copies(l),
        _ => start(l),
    }
}

/// What the source does not supply is filled with zeros.
fn start(l: &Lowering) -> Result {
    l.take_one_of(SHARED)?;
    l.take_one_of("global")?;
    let to = l.address(0, Space::Shared)?;
    let from = l.address(1, Space::Global)?;
    let size = l.read_u32(2)?;
    let bytes =
        size.as_u64().filter(|it| matches!(it, 4 | 8 | 16)).ok_or("its size must be 4, 8 or 16")? as u32;
    let count = l.operand_count() - usize::from(l.instruction.has("L2::cache_hint"));
    take_cache_policy(l, count)?;
    let supplied = match l.instruction.operands[..count].get(3) {
        None => size,
        Some(Operand::Name(name)) if l.register(name)?.bits() == 1 => {
            l.select(l.read(3, PREDICATE)?, Value::i32(0), size)
        }
        Some(_) => l.read_u32(3)?,
    };

    let words = Type::i32().vector(bytes / 4);
    let is_partial = l.less(Sign::Unsigned, supplied, size);
    l.when(l.not(is_partial), |e| {
        e.store(e.load(words, from, bytes), to, bytes);
    });
    l.when(is_partial, |e| {
        e.store(Value::zero(words), to, bytes);
        e.count(Value::i32(0), supplied, Value::i32(1), |e, n| {
            e.store(e.load(Type::i8(), e.offset(from, n), 1), e.offset(to, n), 1);
        });
    });
    Ok(())
}
