//! The layout of a tile's scratch memory: its private arrays, its spilled values and its state.

use keel_llvm::{Builder, Type, Value};
use rustc_hash::FxHashMap;

use super::lanes::part_types;
use crate::analysis::live_across::SpillKind;
use crate::analysis::regions::SuspensionPoints;
use crate::analysis::structure::Schedule;
use crate::plan::Plan;

/// Private arrays up to this total size stay on the stack, unless they must survive while other tiles run.
const STACK_BYTES: u64 = 64 << 10;
const LINE: u64 = 64;
/// The mailbox has room for four arguments, and for the kind of a masked collective.
const MAILBOX_WORDS: usize = 5;

/// A piece of a tile's memory, with one copy for each SIMD group.
#[derive(Clone, Copy)]
pub struct Slot {
    pub offset: u64,
    pub simd_group_bytes: u64,
    pub alignment: u32,
}

#[derive(Default)]
pub struct Storage {
    /// The slot of each spilled value, and of each private array that is not on the stack.
    slots: FxHashMap<Value, Slot>,
    /// The mask of the lanes that have not returned or, under the independent schedule, each lane's state.
    pub state: Option<Slot>,
    /// The words of the mailbox, which only the general form has.
    pub mailbox: Vec<Slot>,
    pub tile_bytes: u64,
    alignment: u64,
    /// Whether tiles keep anything while others run. If not, they all use the same memory.
    pub per_tile: bool,
}

#[derive(Clone, Copy)]
enum Owner {
    Value(Value),
    State,
    Mailbox,
}

/// The size and alignment that one SIMD group needs for a slot.
struct Request {
    owner: Owner,
    bytes: u64,
    alignment: u64,
}

impl Request {
    fn new(owner: Owner, bytes: u64) -> Self {
        Self { owner, bytes, alignment: natural_alignment(bytes) }
    }
}

impl Storage {
    pub fn new(plan: &Plan) -> Self {
        let structure = plan.structure;
        let per_tile = structure.regions.all().count() > 1
            || structure.schedule == Schedule::Independent
            || !plan.exits.is_empty();
        let mut requests = Vec::new();
        let mut on_stack = 0u64;
        for array in structure.private.of_function(structure.function) {
            let bytes = array.size * u64::from(plan.vf.lanes());
            if !per_tile && on_stack + bytes <= STACK_BYTES {
                on_stack += bytes;
            } else {
                let alignment = natural_alignment(bytes).max(array.alignment.into());
                requests.push(Request { owner: Owner::Value(array.variable), bytes, alignment });
            }
        }
        let mut storage = Self { per_tile, alignment: 1, ..Self::default() };
        storage.lay_out(plan, requests);
        storage
    }

    /// Makes room in each tile for the general form of the same kernel, which shares the private arrays.
    pub fn add_general(&mut self, plan: &Plan) -> Self {
        let arrays = plan
            .structure
            .private
            .of_function(plan.structure.function)
            .map(|array| (array.variable, self.slots[&array.variable]));
        let mut general = Self { slots: arrays.collect(), state: None, mailbox: Vec::new(), ..*self };
        general.lay_out(plan, Vec::new());
        self.tile_bytes = general.tile_bytes;
        general
    }

    /// Adds slots for these requests, for the spilled values and for the schedule.
    fn lay_out(&mut self, plan: &Plan, mut requests: Vec<Request>) {
        let structure = plan.structure;
        let vf = plan.vf;
        let types = |value: Value| part_types(vf, plan.shape(value), value.ty());
        let mut coalesced = Vec::new();
        for &value in &structure.live_across.values {
            if let Some(&old) =
                structure.coalesced_slots.get(&value).filter(|&&old| types(old) == types(value))
            {
                coalesced.push((value, old));
            } else if structure.live_across.spill_kind(value) == Some(SpillKind::Spilled) {
                let types = types(value);
                let part = Request::new(Owner::Value(value), structure.layout.size(types[0]));
                requests.push(Request { bytes: part.bytes * types.len() as u64, ..part });
            }
        }
        let lanes = u64::from(vf.lanes());
        match structure.schedule {
            Schedule::Lockstep { retires: false } => {}
            Schedule::Lockstep { retires: true } => requests.push(Request::new(Owner::State, 8)),
            Schedule::Independent => requests.push(Request::new(Owner::State, 4 * lanes)),
        }
        if structure.suspension_points == SuspensionPoints::All {
            requests.extend((0..MAILBOX_WORDS).map(|_| Request::new(Owner::Mailbox, 8 * lanes)));
        }

        requests.sort_by_key(|request| std::cmp::Reverse(request.alignment));
        for Request { owner, bytes, alignment } in requests {
            let offset = self.tile_bytes.next_multiple_of(alignment);
            let slot = Slot { offset, simd_group_bytes: bytes, alignment: alignment as u32 };
            self.tile_bytes = offset + bytes * u64::from(vf.per_tile);
            self.alignment = self.alignment.max(alignment);
            match owner {
                Owner::Value(value) => {
                    self.slots.insert(value, slot);
                }
                Owner::State => self.state = Some(slot),
                Owner::Mailbox => self.mailbox.push(slot),
            }
        }
        for (new, old) in coalesced {
            self.slots.insert(new, self.slots[&old]);
        }
        self.tile_bytes = self.tile_bytes.next_multiple_of(self.alignment);
    }

    pub fn slot(&self, value: Value) -> Option<Slot> {
        self.slots.get(&value).copied()
    }
}

/// The largest power of two, up to a cache line, that divides a size.
fn natural_alignment(bytes: u64) -> u64 {
    1 << (bytes | LINE).trailing_zeros()
}

/// Makes a variable for each work-group-uniform spill, and for each private array that has no slot.
pub fn stack_variables(b: &Builder, plan: &Plan, storage: &Storage) -> FxHashMap<Value, Value> {
    let structure = plan.structure;
    let shared = structure
        .live_across
        .values
        .iter()
        .filter(|&&it| structure.live_across.spill_kind(it) == Some(SpillKind::SpilledUniform));
    let shared = shared.map(|&value| (value, b.variable(value.ty(), structure.layout.alignment(value.ty()))));
    let arrays = structure
        .private
        .of_function(structure.function)
        .filter(|array| storage.slot(array.variable).is_none())
        .map(|array| {
            let bytes = array.size * u64::from(plan.vf.lanes());
            (
                array.variable,
                b.variable(Type::i8().array(bytes), array.alignment.max(natural_alignment(bytes) as u32)),
            )
        });
    shared.chain(arrays).collect()
}
