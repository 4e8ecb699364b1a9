//! The state word of a work-item under the independent schedule. The high bits are its next region, and the
//! low bits say why it waits.
//!
//! States compare as their regions do, so the smallest state belongs to the work-items that are furthest
//! behind.

use keel_llvm::{IntPredicate, Type, Value};

use crate::emit::context::EmitContext;
use crate::emit::tiles::SimdPosition;
use crate::waiting::reason;

/// The call that begins the work-item's region has completed.
pub const PAST_CALL: i32 = 1;
pub const AT_BARRIER: i32 = 1 << 1;
pub const AT_MASKED: i32 = 1 << 2;
pub const YIELDED: i32 = reason::YIELDED;
/// The work-item has yielded at a collective, because polling lanes are still on their way there.
pub const BLOCKED: i32 = 1 << 9;
pub const RETURNED: i32 = 1 << 30;

pub const YIELD_BITS: i32 = reason::ALL | BLOCKED;
/// A work-item that has none of these bits is ready to run.
pub const WAITS: i32 = AT_BARRIER | AT_MASKED | YIELDED | RETURNED;

pub fn ready_at(region: usize) -> i32 {
    (region as i32) << 10
}

/// The states of a SIMD group or of a whole tile, at the time when they were loaded.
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

    /// The smallest state among the lanes of `mask`, or `RETURNED` if there are none.
    pub fn least(self, mask: Value) -> Value {
        let b = self.cx.b;
        let chosen = b.select(mask, self.values, self.splat(RETURNED));
        b.intrinsic("llvm.vector.reduce.umin", &[chosen.ty()], &[chosen])
    }

    /// The bitwise or of all lanes' states.
    pub fn union(self) -> Value {
        self.cx.b.intrinsic("llvm.vector.reduce.or", &[self.values.ty()], &[self.values])
    }
}
