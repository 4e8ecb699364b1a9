//! The state of a work-item that keeps its own place: its next region, and below that why it waits.
//!
//! States compare as their regions do, so the least state is that of the work-items which are furthest behind.

use keel_llvm::{IntPredicate, Type, Value};

use super::surroundings::Surroundings;
use super::tiles::Place;
use crate::waiting::reason;

/// The call at which its region begins is over.
pub const PAST_CALL: i32 = 1;
pub const AT_BARRIER: i32 = 1 << 1;
pub const AT_MASKED: i32 = 1 << 2;
pub const YIELDED: i32 = reason::YIELDED;
/// It has yielded at a collective, because lanes that poll are still on their way there.
pub const BLOCKED: i32 = 1 << 9;
pub const RETURNED: i32 = 1 << 30;

pub const YIELD_BITS: i32 = reason::ALL | BLOCKED;
/// A work-item with none of these can run.
pub const WAITS: i32 = AT_BARRIER | AT_MASKED | YIELDED | RETURNED;

pub fn ready_at(region: usize) -> i32 {
    (region as i32) << 10
}

/// The states of a step or of a whole tile, as they were loaded.
#[derive(Clone, Copy)]
pub struct States<'a> {
    around: &'a Surroundings<'a>,
    place: Place,
    pub values: Value,
}

impl<'a> States<'a> {
    pub fn of_tile(around: &'a Surroundings<'a>, tile: Place) -> Self {
        Self::load(around, tile, around.plan.step.tile_items())
    }

    pub fn of_step(around: &'a Surroundings<'a>, place: Place) -> Self {
        Self::load(around, place, around.plan.step.lanes())
    }

    fn load(around: &'a Surroundings<'a>, place: Place, count: u32) -> Self {
        let slot = around.storage.state.expect("independent work-items have a state");
        let values =
            around.b.load(Type::i32().vector(count), around.slot_address(place, slot), slot.alignment);
        Self { around, place, values }
    }

    pub fn splat(self, state: i32) -> Value {
        Value::int(self.values.ty(), state.into())
    }

    pub fn store(self, values: Value) {
        let slot = self.around.storage.state.expect("independent work-items have a state");
        self.around.b.store(values, self.around.slot_address(self.place, slot), slot.alignment);
    }

    pub fn set(self, mask: Value, state: i32) {
        self.store(self.around.b.select(mask, self.splat(state), self.values));
    }

    pub fn without(self, bits: i32) -> Value {
        self.around.b.and(self.values, self.splat(!bits))
    }

    pub fn equal(self, state: i32) -> Value {
        self.around.b.icmp(IntPredicate::LLVMIntEQ, self.values, self.splat(state))
    }

    pub fn have_any(self, bits: i32) -> Value {
        let b = self.around.b;
        b.icmp(IntPredicate::LLVMIntNE, b.and(self.values, self.splat(bits)), self.splat(0))
    }

    /// The lanes that have yielded in a region before that of `state`, an `i32`.
    pub fn yielded_before(self, state: Value) -> Value {
        let b = self.around.b;
        let limit = b.splat(state, self.values.ty().count() as u32);
        b.and(self.have_any(YIELDED), b.icmp(IntPredicate::LLVMIntULT, self.values, limit))
    }

    /// The least state among some lanes, or `RETURNED`.
    pub fn least(self, mask: Value) -> Value {
        let b = self.around.b;
        let chosen = b.select(mask, self.values, self.splat(RETURNED));
        b.intrinsic("llvm.vector.reduce.umin", &[chosen.ty()], &[chosen])
    }

    /// The bits that any lane has.
    pub fn union(self) -> Value {
        self.around.b.intrinsic("llvm.vector.reduce.or", &[self.values.ty()], &[self.values])
    }
}
