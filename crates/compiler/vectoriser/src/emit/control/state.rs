//! The state of a work-item that keeps its own place: its next region, and below that why it waits.
//!
//! States compare as their regions do, so the least state is that of the work-items which are furthest behind.

use keel_llvm::{IntPredicate, Type, Value};

use crate::emit::context::EmitContext;
use crate::emit::tiles::SimdPosition;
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
    cx: &'a EmitContext<'a>,
    position: SimdPosition,
    pub values: Value,
}

impl<'a> States<'a> {
    pub fn of_tile(cx: &'a EmitContext<'a>, tile: SimdPosition) -> Self {
        Self::load(cx, tile, cx.plan.vf.tile_items())
    }

    pub fn of_simd_group(cx: &'a EmitContext<'a>, position: SimdPosition) -> Self {
        Self::load(cx, position, cx.plan.vf.lanes())
    }

    fn load(cx: &'a EmitContext<'a>, position: SimdPosition, count: u32) -> Self {
        let slot = cx.storage.state.expect("independent work-items have a state");
        let values = cx.b.load(Type::i32().vector(count), cx.slot_address(position, slot), slot.alignment);
        Self { cx, position, values }
    }

    pub fn splat(self, state: i32) -> Value {
        Value::int(self.values.ty(), state.into())
    }

    pub fn store(self, values: Value) {
        let slot = self.cx.storage.state.expect("independent work-items have a state");
        self.cx.b.store(values, self.cx.slot_address(self.position, slot), slot.alignment);
    }

    pub fn set(self, mask: Value, state: i32) {
        self.store(self.cx.b.select(mask, self.splat(state), self.values));
    }

    pub fn without(self, bits: i32) -> Value {
        self.cx.b.and(self.values, self.splat(!bits))
    }

    pub fn equal(self, state: i32) -> Value {
        self.cx.b.icmp(IntPredicate::LLVMIntEQ, self.values, self.splat(state))
    }

    pub fn have_any(self, bits: i32) -> Value {
        let b = self.cx.b;
        b.icmp(IntPredicate::LLVMIntNE, b.and(self.values, self.splat(bits)), self.splat(0))
    }

    /// The lanes that have yielded in a region before that of `state`, an `i32`.
    pub fn yielded_before(self, state: Value) -> Value {
        let b = self.cx.b;
        let limit = b.splat(state, self.values.ty().count() as u32);
        b.and(self.have_any(YIELDED), b.icmp(IntPredicate::LLVMIntULT, self.values, limit))
    }

    /// The least state among some lanes, or `RETURNED`.
    pub fn least(self, mask: Value) -> Value {
        let b = self.cx.b;
        let chosen = b.select(mask, self.values, self.splat(RETURNED));
        b.intrinsic("llvm.vector.reduce.umin", &[chosen.ty()], &[chosen])
    }

    /// The bits that any lane has.
    pub fn union(self) -> Value {
        self.cx.b.intrinsic("llvm.vector.reduce.or", &[self.values.ty()], &[self.values])
    }
}
