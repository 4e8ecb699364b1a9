//! Completes masked collectives whose members are suspended, perhaps at different calls.

use keel_llvm::{Block, IntPredicate, Type, Value};

use super::mailbox::{Mailbox, kinds};
use super::state::{AT_BARRIER, AT_MASKED, PAST_CALL, RETURNED, States, YIELDED};
use crate::emit::arithmetic::masked::evaluate_masked;
use crate::emit::context::EmitContext;
use crate::emit::lanes::lane_count;
use crate::emit::tiles::SimdPosition;

pub struct Rendezvous<'a> {
    cx: &'a EmitContext<'a>,
    tile: SimdPosition,
    /// The block that completes the collective for the lanes in its phi, `members`.
    completion: Block,
    members: Value,
}

impl<'a> Rendezvous<'a> {
    /// Returns `None` if no masked collective suspends. After a completion, the code continues at `next`.
    pub fn new(cx: &'a EmitContext<'a>, tile: SimdPosition, next: Block) -> Option<Self> {
        let b = cx.b;
        let lanes = cx.lanes();
        let kinds = kinds(cx.plan.structure);
        if kinds.is_empty() {
            return None;
        }
        let caller = b.block();
        let completion = b.new_block();
        b.move_to_end(completion);
        let members = b.phi(Type::bool().vector(cx.plan.vf.tile_items()));
        let states = States::of_tile(cx, tile);
        let released = b.or(states.without(AT_MASKED), states.splat(PAST_CALL));
        states.store(b.select(members, released, states.values));

        let mailbox = Mailbox::new(cx, tile);
        let choice = b.switch(lanes.first_active(mailbox.kinds(), members), next);
        for (kind, &call) in kinds.iter().enumerate() {
            let start = b.new_block();
            choice.add_case(Value::i32(kind as i32), start);
            b.move_to_end(start);
            if let Some(result) = evaluate_masked(lanes, call, &mailbox.arguments(call), false, members) {
                mailbox.set_result(members, result);
            }
            b.jump(next);
        }
        b.move_to_end(caller);
        Some(Self { cx, tile, completion, members })
    }

    /// Examines each set of lanes that wait with the same operation and mask, and completes the first whose
    /// members have all arrived.
    pub fn complete_if_all_members_wait(&self, states: States) {
        let b = self.cx.b;
        let lanes = self.cx.lanes();
        let waiting = states.have_any(AT_MASKED);
        let before = b.block();
        let [top, look, end] = [(); 3].map(|()| b.new_block());
        b.jump(top);
        b.move_to_end(top);
        let pending = b.phi(waiting.ty());
        b.branch(lanes.any(pending), look, end);

        b.move_to_end(look);
        let mailbox = Mailbox::new(self.cx, self.tile);
        let as_first = |values: Value| {
            let first = b.splat(lanes.first_active(values, pending), lane_count(values));
            b.icmp(IntPredicate::LLVMIntEQ, values, first)
        };
        let masks = mailbox.member_masks();
        let alike = lanes.narrow_mask(pending, b.and(as_first(masks), as_first(mailbox.kinds())));
        // A member at a barrier will never arrive, since the barrier waits for these lanes.
        let accounted_for = lanes.bits(b.or(alike, states.have_any(RETURNED | AT_BARRIER)));
        let wanted = b.trunc(lanes.first_active(masks, pending), accounted_for.ty());
        let missing = b.and(wanted, b.not(accounted_for));
        pending.add_incoming(waiting, before);
        pending.add_incoming(b.xor(pending, alike), look);
        self.members.add_incoming(alike, look);
        b.branch(b.icmp(IntPredicate::LLVMIntEQ, missing, Value::zero(missing.ty())), self.completion, top);
        b.move_to_end(end);
    }

    /// Handles a tile in which no lane is ready. A mask that names lanes which wait for something else is a
    /// bug that GPUs often tolerate, so the earliest call completes with the lanes that have arrived.
    pub fn complete_if_deadlocked(&self, states: States) {
        let b = self.cx.b;
        let lanes = self.cx.lanes();
        let waiting = states.have_any(AT_MASKED);
        let earliest = b.splat(states.least(waiting), lane_count(waiting));
        self.members.add_incoming(b.icmp(IntPredicate::LLVMIntEQ, states.values, earliest), b.block());
        let is_deadlocked = b.and(lanes.any(waiting), b.not(lanes.any(states.have_any(YIELDED))));
        let next = b.new_block();
        b.branch(is_deadlocked, self.completion, next);
        b.move_to_end(next);
    }
}
