//! Transfers a work-group from the fast form of its kernel to the general form: see
//! [`crate::analysis::exits`].
//!
//! Both forms come from one function, and share its private arrays. So a transfer only stores each live value
//! in the general form's spill slot, and records the block that each lane has reached. The SIMD group that
//! takes a side exit does that at once. The others follow when they reach the end of a region, and then the
//! work-group is suspended.

use keel_abi::frame::GroupStatus;
use keel_llvm::{IntPredicate, Type, Value};
use rustc_hash::FxHashSet;

use super::state::{AT_BARRIER, RETURNED, States, WAITS, ready_at};
use crate::analysis::regions::Entry;
use crate::analysis::structure::Schedule;
use crate::emit::arithmetic::masked::masks_agree;
use crate::emit::branches::{if_then, insertion_point};
use crate::emit::context::EmitContext;
use crate::emit::general_form::GeneralForm;
use crate::emit::lanes::{Parts, full_mask};
use crate::emit::tiles::SimdPosition;
use crate::emit::widener::Widener;

/// Lanes of one SIMD group that are at the start of a block when a side exit is taken.
pub struct ExitingLanes {
    pub block: usize,
    pub mask: Value,
    /// Their incoming values for the block's phis.
    pub phis: Vec<Parts>,
}

impl<'a> GeneralForm<'a> {
    fn context(&'a self, fast: &EmitContext<'a>) -> EmitContext<'a> {
        EmitContext {
            plan: self.plan,
            storage: self.storage,
            general: None,
            variables: &self.variables,
            ..*fast
        }
    }

    fn state_at(&self, region: usize, waits: bool) -> i32 {
        let entry = self.plan.structure.regions.entry[region].expect("the general form has a region there");
        ready_at(region) | if waits && entry == Entry::Barrier { AT_BARRIER } else { 0 }
    }
}

/// Initialises a new work-group, none of whose work-items is in the general form yet.
pub fn begin_group(cx: &EmitContext) {
    let Some(general) = cx.general else { return };
    cx.b.store(Value::bool(false), general.is_needed, 1);
    let slow = &general.context(cx);
    cx.for_each_tile(|tile| {
        let states = States::of_tile(slow, tile);
        states.store(states.splat(RETURNED));
    });
}

/// Ends a region under the lockstep schedule. `next` is the region that the SIMD groups which took no side
/// exit have reached.
pub fn transfer_lockstep(cx: &EmitContext, next: Value, successors: impl Iterator<Item = usize>) {
    let b = cx.b;
    let lanes = cx.lanes();
    let general = cx.general.expect("a region with side exits has one");
    let slow = &general.context(cx);
    if_then(b, general.is_needed(b), || {
        for region in successors {
            if_then(b, b.icmp(IntPredicate::LLVMIntEQ, next, Value::i32(region as i32)), || {
                let before_tiles = insertion_point(b);
                cx.for_each_tile(|position| {
                    let states = States::of_simd_group(slow, position);
                    let mask = b.and(cx.remaining_lanes(position), states.equal(RETURNED));
                    if_then(b, lanes.any(mask), || copy_region(cx, position, mask, region, before_tiles));
                    states.set(mask, general.state_at(region, true));
                });
            });
        }
        cx.suspend(Value::i32(GroupStatus::SUSPENDED as i32));
    });
}

/// Ends a pass over a work-group under the independent schedule.
pub fn transfer_independent(cx: &EmitContext) {
    let b = cx.b;
    let lanes = cx.lanes();
    let Some(general) = cx.general else { return };
    let slow = &general.context(cx);
    if_then(b, general.is_needed(b), || {
        let before_tiles = insertion_point(b);
        cx.for_each_tile(|position| {
            let fast = States::of_simd_group(cx, position);
            for region in cx.plan.structure.regions.all() {
                let ready = fast.equal(ready_at(region));
                let waiting = fast.equal(ready_at(region) | AT_BARRIER);
                let mask = b.or(ready, waiting);
                if_then(b, lanes.any(mask), || {
                    copy_region(cx, position, mask, region, before_tiles);
                    States::of_simd_group(slow, position).set(ready, general.state_at(region, false));
                    States::of_simd_group(slow, position).set(waiting, general.state_at(region, true));
                });
            }
        });
        cx.suspend(Value::i32(GroupStatus::SUSPENDED as i32));
    });
}

/// Copies the live values of lanes that are at the start of one of the fast form's regions.
fn copy_region(cx: &EmitContext, position: SimdPosition, mask: Value, region: usize, before_tiles: Value) {
    let general = cx.general.expect("there is a form to copy to");
    let general_cx = &general.context(cx);
    let slow = Widener::new(general_cx, position, mask, before_tiles);
    let mut fast = Widener::new(cx, position, mask, before_tiles);
    for value in general.liveness.at(region).iter().copied().chain(cx.plan.structure.graph.phis(region)) {
        slow.spill(value, &fast.parts_as(value, slow.shape(value)));
    }
}

impl Widener<'_> {
    /// Tests whether every active lane wants to yield. It is false if some of the lanes in `entered_with`
    /// left the loop in this iteration, since the others may then find a lock free in the next.
    pub fn all_stall(&mut self, call: Value, entered_with: Option<Value>) -> Value {
        let b = self.b;
        let lanes = self.lanes;
        let reasons = self.all_lanes(call.operand(0));
        let advancing =
            lanes.narrow_mask(self.mask, b.icmp(IntPredicate::LLVMIntEQ, reasons, Value::zero(reasons.ty())));
        let left = entered_with.map_or(Value::zero(self.mask.ty()), |mask| b.xor(mask, self.mask));
        b.not(lanes.any(b.or(advancing, left)))
    }

    /// Tests whether a masked collective lacks members. The lanes of the masks in `elsewhere` may still reach
    /// one.
    pub fn lacks_members(&mut self, call: Value, elsewhere: impl Iterator<Item = Value>) -> Value {
        let b = self.b;
        let lanes = self.lanes;
        let mut others = elsewhere.fold(Value::zero(self.mask.ty()), |so_far, mask| b.or(so_far, mask));
        if self.plan.structure.schedule == Schedule::Independent {
            others = b.or(others, b.not(States::of_simd_group(self.cx, self.position).have_any(WAITS)));
        }
        let others = b.zext(lanes.bits(others), Type::i32());
        let members = call.operand(0);
        if self.shape(members).is_uniform() {
            let missing = b.and(b.freeze(self.scalar(members)), others);
            return b.icmp(IntPredicate::LLVMIntNE, missing, Value::i32(0));
        }
        let masks = b.freeze(self.all_lanes(members));
        let missing = b.and(masks, b.splat(others, lanes.vf.lanes()));
        let misses = b.and(self.mask, b.icmp(IntPredicate::LLVMIntNE, missing, Value::zero(missing.ty())));
        b.or(lanes.any(misses), b.not(masks_agree(lanes, masks, self.mask)))
    }

    /// Transfers the lanes of this SIMD group that are inside the current region.
    pub fn transfer(&mut self, all_exiting: &[ExitingLanes]) {
        let general = self.cx.general.expect("a side exit leads to one");
        let general_cx = &general.context(self.cx);
        // A value that is live at several blocks is the same for all of them, so it is stored without a mask.
        let mut slow =
            Widener::new(general_cx, self.position, full_mask(self.plan.vf.lanes()), self.cx.prologue);
        let mut live: Vec<Value> = Vec::new();
        let mut seen = FxHashSet::default();
        for exiting in all_exiting {
            live.extend(general.liveness.at(exiting.block).iter().filter(|&&value| seen.insert(value)));
        }
        self.in_exit_block(|fast| {
            for &value in &live {
                slow.spill(value, &fast.parts_as(value, slow.shape(value)));
            }
        });
        for exiting in all_exiting {
            slow.mask = exiting.mask;
            for (phi, parts) in self.plan.structure.graph.phis(exiting.block).zip(&exiting.phis) {
                slow.spill(phi, &self.lanes.convert(parts, self.shape(phi), slow.shape(phi), phi.ty()));
            }
            States::of_simd_group(general_cx, self.position)
                .set(exiting.mask, general.state_at(exiting.block, false));
        }
        self.b.store(Value::bool(true), general.is_needed, 1);
    }
}
