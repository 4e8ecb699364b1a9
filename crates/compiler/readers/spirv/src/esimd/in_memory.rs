//! Keeps a vector in memory if a loop reaches its regions at variable offsets.
//!
//! Such a region is read or written by storing the whole vector, and making an ordinary access. If a chain of writes and
//! its phis all use one variable, each of those stores puts back what has just been loaded, and LLVM removes it.

use keel_llvm::{Block, Builder, Value};
use rustc_hash::FxHashMap;

use super::call::intrinsic_of;

const ALIGNMENT: u32 = 64;

/// The variable of each call that needs one.
pub struct Slots(FxHashMap<Value, Value>);

/// Whether the call writes, if it is for a region whose offset is no constant.
fn variable_region(instruction: Value) -> Option<bool> {
    let name = intrinsic_of(instruction)?;
    let writes = name.starts_with("wrregion");
    let arguments = instruction.arguments();
    let offset =
        arguments.get(if writes { 5 } else { 4 }).filter(|_| writes || name.starts_with("rdregion"))?;
    let is_whole = arguments[0].ty().is_vector() && (!writes || instruction.ty() == arguments[0].ty());
    (!offset.is_constant() && is_whole).then_some(writes)
}

/// The vectors that are versions of this one: those that are linked to it by phis and by writes at variable offsets.
fn versions(vector: Value) -> Vec<Value> {
    let is_write = |it: Value| it.is_instruction() && variable_region(it) == Some(true);
    let mut all = vec![vector];
    let mut seen = rustc_hash::FxHashSet::from_iter([vector]);
    let mut next = 0;
    while let Some(&value) = all.get(next).filter(|it| it.is_instruction()) {
        let users =
            value.users().into_iter().filter(|&it| it.is_phi() || is_write(it) && it.operand(0) == value);
        let sources = value.operands().take(if value.is_phi() { usize::MAX } else { is_write(value).into() });
        all.extend(
            users.chain(sources).filter(|it| it.is_instruction() && seen.insert(*it)).collect::<Vec<_>>(),
        );
        next += 1;
    }
    all
}

impl Slots {
    pub fn assign(function: Value) -> Self {
        let (mut of_vectors, mut of_calls, mut phis) =
            (FxHashMap::default(), FxHashMap::default(), Vec::new());
        for call in function.instructions().into_iter().filter(|&it| variable_region(it).is_some()) {
            let vector = call.operand(0);
            if !of_vectors.contains_key(&vector) {
                let slot = Builder::before(call).variable(vector.ty(), ALIGNMENT);
                let all = versions(vector);
                phis.push((
                    all.iter().copied().filter(|it| it.is_instruction() && it.is_phi()).collect::<Vec<_>>(),
                    slot,
                ));
                of_vectors.extend(all.into_iter().map(|it| (it, slot)));
            }
            of_calls.insert(call, of_vectors[&vector]);
        }
        phis.into_iter().for_each(|(phis, slot)| demote(&phis, slot));
        Self(of_calls)
    }

    pub fn of(&self, call: Value) -> Option<Value> {
        self.0.get(&call).copied()
    }
}

/// Passes the phis' values through the variable, unless a block would have to leave two different ones there.
fn demote(phis: &[Value], slot: Value) {
    let mut leaving: FxHashMap<Block, Value> = FxHashMap::default();
    let mut edges = Vec::new();
    for (value, from) in phis.iter().flat_map(|phi| phi.incoming()) {
        match leaving.insert(from, value) {
            None => edges.push((value, from)),
            Some(other) if other != value => return,
            Some(_) => {}
        }
    }
    for (value, from) in edges {
        Builder::before(from.terminator().expect("a block has a terminator")).store(value, slot, ALIGNMENT);
    }
    for &phi in phis {
        let first =
            phi.block().instructions().into_iter().find(|it| !it.is_phi()).expect("a block has a terminator");
        phi.replace_uses_with(Builder::before(first).load(phi.ty(), slot, ALIGNMENT));
        phi.erase();
    }
}
