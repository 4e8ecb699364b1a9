//! Where a tile keeps its private arrays, its saved values and its state.

use keel_llvm::{Type, Value};
use rustc_hash::FxHashMap;

use super::lanes::part_types;
use crate::analysis::crossing::Carriage;
use crate::analysis::plan::{Plan, Schedule};

/// Private arrays up to this size stay on the stack when no tile has to keep them.
const STACK_BYTES: u64 = 64 << 10;
const LINE: u64 = 64;

/// A piece of a tile's memory, with one copy for each step.
#[derive(Clone, Copy)]
pub struct Slot {
    pub offset: u64,
    pub step_bytes: u64,
    pub alignment: u32,
}

#[derive(Default)]
pub struct Storage {
    /// For each saved value, and each private array that is not on the stack.
    slots: FxHashMap<Value, Slot>,
    /// The lanes that remain, or each lane's place of resumption.
    pub state: Option<Slot>,
    pub tile_bytes: u64,
    /// Whether tiles keep anything while others run. If not, they all use the same memory.
    pub per_tile: bool,
}

impl Storage {
    pub fn new(plan: &Plan) -> Self {
        let (structure, step) = (plan.structure, plan.step);
        let per_tile = structure.regions.all().count() > 1 || structure.schedule == Schedule::Independent;
        let mut storage = Self { per_tile, ..Self::default() };
        let mut pieces = Vec::new();
        let lanes = u64::from(step.lanes());

        let mut on_stack = 0u64;
        for array in &structure.private.all {
            let bytes = array.size * lanes;
            if !per_tile && on_stack + bytes <= STACK_BYTES {
                on_stack += bytes;
            } else {
                pieces.push((
                    Some(array.variable),
                    bytes,
                    natural_alignment(bytes).max(array.alignment.into()),
                ));
            }
        }
        let types = |value: Value| part_types(step, plan.shape(value), value.ty());
        let mut heirs = Vec::new();
        for &value in &structure.crossing.values {
            if let Some(&old) = structure.updates.get(&value).filter(|&&old| types(old) == types(value)) {
                heirs.push((value, old));
            } else if structure.crossing.carriage(value) == Some(Carriage::Saved) {
                let types = types(value);
                let part_bytes = structure.layout.size(types[0]);
                pieces.push((Some(value), part_bytes * types.len() as u64, natural_alignment(part_bytes)));
            }
        }
        let state = match structure.schedule {
            Schedule::Lockstep { retires } => retires.then(Type::i64),
            Schedule::Independent => Some(Type::i32().vector(step.lanes())),
        };
        pieces.extend(
            state.map(|ty| structure.layout.size(ty)).map(|bytes| (None, bytes, natural_alignment(bytes))),
        );

        pieces.sort_by_key(|&(_, _, alignment)| std::cmp::Reverse(alignment));
        for &(owner, step_bytes, alignment) in &pieces {
            let slot = Slot {
                offset: storage.tile_bytes.next_multiple_of(alignment),
                step_bytes,
                alignment: alignment as u32,
            };
            storage.tile_bytes = slot.offset + step_bytes * u64::from(step.per_tile);
            match owner {
                Some(value) => _ = storage.slots.insert(value, slot),
                None => storage.state = Some(slot),
            }
        }
        heirs.into_iter().for_each(|(new, old)| _ = storage.slots.insert(new, storage.slots[&old]));
        storage.tile_bytes = storage.tile_bytes.next_multiple_of(pieces.first().map_or(1, |piece| piece.2));
        storage
    }

    pub fn slot(&self, value: Value) -> Option<Slot> {
        self.slots.get(&value).copied()
    }
}

/// The largest power of two, up to a cache line, that divides a size.
pub fn natural_alignment(bytes: u64) -> u64 {
    1 << (bytes | LINE).trailing_zeros()
}
