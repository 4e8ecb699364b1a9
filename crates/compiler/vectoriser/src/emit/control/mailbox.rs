//! The mailbox is where lanes that are suspended at a call leave its arguments and later find its result.
//!
//! Each word holds one `i64` for each lane. The words of a tile's SIMD groups are adjacent, so the whole tile
//! can read them as one vector.

use keel_llvm::{Type, Value};

use crate::analysis::regions::Entry;
use crate::analysis::structure::Structure;
use crate::emit::arithmetic::collectives::evaluate;
use crate::emit::context::EmitContext;
use crate::emit::tiles::SimdPosition;
use crate::emit::widener::Widener;
use crate::instruction::Call;

/// The indices of the words that have a fixed use.
const KIND: usize = 4;
const RESULT: usize = 0;

#[derive(Clone, Copy)]
pub struct Mailbox<'a> {
    cx: &'a EmitContext<'a>,
    position: SimdPosition,
    lanes: u32,
}

impl<'a> Mailbox<'a> {
    /// The mailbox of a whole tile.
    pub fn new(cx: &'a EmitContext<'a>, tile: SimdPosition) -> Self {
        Self { cx, position: tile, lanes: cx.plan.vf.tile_items() }
    }

    /// Reads argument `n`, with the type that it has in `call`.
    pub fn argument(self, call: Value, n: usize) -> Value {
        self.read(n, call.operand(n as u32).ty())
    }

    pub fn arguments(self, call: Value) -> Vec<Value> {
        (0..call.arguments().len()).map(|n| self.argument(call, n)).collect()
    }

    pub fn member_masks(self) -> Value {
        self.read(0, Type::i32())
    }

    pub fn kinds(self) -> Value {
        self.read(KIND, Type::i32())
    }

    pub fn set_result(self, mask: Value, result: Value) {
        self.write(RESULT, mask, result);
    }

    pub fn evaluate_collective(self, call: Value, mask: Value) {
        let Some(Call::Collective(collective)) = Call::of(call) else {
            unreachable!("{call} is a collective")
        };
        if let Some(result) = evaluate(self.cx.lanes(), collective, call, &self.arguments(call), mask) {
            self.set_result(mask, result);
        }
    }

    fn read(self, word: usize, ty: Type) -> Value {
        let b = self.cx.b;
        let slot = self.cx.storage.mailbox[word];
        let words =
            b.load(Type::i64().vector(self.lanes), self.cx.slot_address(self.position, slot), slot.alignment);
        b.bitcast(b.trunc(words, Type::int(ty.bits()).vector(self.lanes)), ty.vector(self.lanes))
    }

    fn write(self, word: usize, mask: Value, values: Value) {
        let b = self.cx.b;
        let slot = self.cx.storage.mailbox[word];
        let bits = b.bitcast(b.freeze(values), Type::int(values.ty().bits()).vector(self.lanes));
        let words = b.zext(bits, Type::i64().vector(self.lanes));
        let address = self.cx.slot_address(self.position, slot);
        b.store(b.select(mask, words, b.load(words.ty(), address, slot.alignment)), address, slot.alignment);
    }
}

impl Widener<'_> {
    fn mailbox(&self) -> Mailbox<'_> {
        Mailbox { cx: self.cx, position: self.position, lanes: self.plan.vf.lanes() }
    }

    pub fn deposit(&mut self, call: Value) {
        for (n, argument) in call.arguments().into_iter().enumerate() {
            let values = self.all_lanes(argument);
            self.mailbox().write(n, self.mask, values);
        }
        if matches!(Call::of(call), Some(Call::Masked(_))) {
            let kind = Value::i32(kind_of(self.plan.structure, call) as i32);
            self.mailbox().write(KIND, self.mask, self.b.splat(kind, self.plan.vf.lanes()));
        }
    }

    pub fn receive(&mut self, call: Value) {
        if !call.ty().is_void() {
            self.define_result(call, self.mailbox().read(RESULT, call.ty()));
        }
    }
}

/// One call of each distinct masked operation in the kernel. Lanes at different calls of the same operation
/// can meet.
pub fn kinds(structure: &Structure) -> Vec<Value> {
    let mut kinds: Vec<Value> = Vec::new();
    for entry in structure.regions.entry.iter().flatten() {
        if let &Entry::Masked(call) = entry
            && kinds.iter().all(|other| other.callee() != call.callee())
        {
            kinds.push(call);
        }
    }
    kinds
}

fn kind_of(structure: &Structure, call: Value) -> usize {
    kinds(structure)
        .iter()
        .position(|other| other.callee() == call.callee())
        .expect("the call begins a region")
}
