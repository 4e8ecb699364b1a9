//! The independent schedule, in which each work-item records where it resumes: see [`super::state`].
//!
//! A tile repeatedly runs the earliest region that has ready lanes, which reconverges lanes as masking does,
//! until no lane is ready. After a pass over all tiles, the lanes that yielded become ready again. If none
//! yielded, every work-item has returned or is at a barrier, and the barriers open.

use keel_abi::variant::EntryKind;
use keel_ir::ops::Collective;
use keel_llvm::{Block, IntPredicate, Type, Value};

use super::flow::emit_region;
use super::mailbox::Mailbox;
use super::rendezvous::Rendezvous;
use super::side_exits;
use super::stalls::Stalls;
use super::state::{
    AT_BARRIER, AT_MASKED, BLOCKED, PAST_CALL, RETURNED, States, WAITS, YIELD_BITS, YIELDED, ready_at,
};
use crate::analysis::regions::{Entry, SuspensionPoints};
use crate::analysis::writers::relies_on_convergence_after_polling;
use crate::emit::branches::{has_bits, if_then, insertion_point};
use crate::emit::context::EmitContext;
use crate::emit::lanes::full_mask;
use crate::emit::tiles::SimdPosition;
use crate::emit::widener::Widener;
use crate::instruction::Call;
use crate::waiting::Yield;

struct Scheduler<'a> {
    cx: &'a EmitContext<'a>,
    before_tiles: Value,
    /// This is present only if work-items can yield.
    stalls: Option<Stalls<'a>>,
}

pub fn emit_group(cx: &EmitContext, entry: EntryKind) {
    let b = cx.b;
    let structure = cx.plan.structure;
    let stalls =
        (structure.suspension_points == SuspensionPoints::All && structure.polls()).then(|| Stalls::new(cx));
    let scheduler = Scheduler { cx, before_tiles: insertion_point(b), stalls };
    if entry == EntryKind::Start {
        cx.for_each_tile(|tile| {
            let states = States::of_tile(cx, tile);
            states.store(b.select(cx.tile_mask(tile), states.splat(ready_at(0)), states.splat(RETURNED)));
        });
    }

    // This holds the union of all states after the previous pass. Its initial value keeps the barriers
    // closed.
    let union = b.variable(Type::i32(), 4);
    b.store(Value::i32(YIELDED), union, 4);
    let pass = b.new_block();
    b.jump(pass);
    b.move_to_end(pass);
    let any_yielded = has_bits(b, b.load(Type::i32(), union, 4), YIELDED);
    let kept = b.select(any_yielded, Value::i32(!YIELD_BITS), Value::i32(!AT_BARRIER));
    b.store(Value::i32(0), union, 4);
    cx.for_each_tile(|tile| {
        let before = States::of_tile(cx, tile);
        before.store(b.and(before.values, b.splat(kept, cx.plan.vf.tile_items())));
        scheduler.run_tile(tile);
        let after = States::of_tile(cx, tile);
        b.store(b.or(b.load(Type::i32(), union, 4), after.union()), union, 4);
        if let Some(stalls) = &scheduler.stalls {
            stalls.compare(before, after);
        }
    });
    side_exits::transfer_independent(cx);
    let union = b.load(Type::i32(), union, 4);
    if let Some(stalls) = &scheduler.stalls {
        stalls.end_pass(union);
    }
    let finished = b.new_block();
    b.branch(has_bits(b, union, YIELDED | AT_BARRIER), pass, finished);
    b.move_to_end(finished);
}

impl Scheduler<'_> {
    fn run_tile(&self, tile: SimdPosition) {
        let cx = self.cx;
        let b = self.cx.b;
        let choose = b.new_block();
        let stopped = b.new_block();
        b.jump(choose);
        b.move_to_end(choose);
        if let Some(general) = cx.general {
            leave_if(cx, general.is_needed(b), stopped);
        }
        let states = States::of_tile(cx, tile);
        let rendezvous = Rendezvous::new(cx, tile, choose);
        if let Some(rendezvous) = &rendezvous {
            rendezvous.complete_if_all_members_wait(states);
        }
        let least = states.least(b.not(states.have_any(WAITS)));
        let none_ready = b.new_block();
        leave_if(cx, b.icmp(IntPredicate::LLVMIntEQ, least, Value::i32(RETURNED)), none_ready);
        if let Some(stalls) = &self.stalls
            && cx.is_warp_synchronous
            && relies_on_convergence_after_polling(&cx.plan.structure.graph)
        {
            leave_if(cx, stalls.holds(cx.lanes().any(states.yielded_before(least))), stopped);
        }

        let choice = b.switch(least, stopped);
        let case = |state: i32, body: &dyn Fn()| {
            let start = b.new_block();
            choice.add_case(Value::i32(state), start);
            b.move_to_end(start);
            body();
            b.jump(choose);
        };
        let regions = &cx.plan.structure.regions;
        for region in regions.all() {
            let own = ready_at(region);
            let run = |state: i32| self.run_simd_groups(tile, region, state);
            match regions.entry[region] {
                Some(Entry::Collective(call)) => case(own, &|| {
                    self.wait_for_pollers(states, own, call, choose);
                    self.deposit(tile, own, call);
                    Mailbox::new(cx, tile).evaluate_collective(call, states.equal(own));
                    run(own);
                }),
                Some(Entry::Masked(call)) => case(own, &|| {
                    self.deposit(tile, own, call);
                    states.set(states.equal(own), own | AT_MASKED);
                }),
                Some(Entry::Yield(call)) => case(own, &|| self.yield_if_all_stall(tile, states, own, call)),
                Some(Entry::Release) => case(own, &|| {
                    let woken = states.yielded_before(Value::i32(own));
                    let others = b.select(woken, states.without(YIELD_BITS), states.values);
                    states.store(b.select(states.equal(own), states.splat(own | PAST_CALL), others));
                }),
                _ => case(own, &|| run(own)),
            }
            if matches!(regions.entry[region], Some(Entry::Masked(_) | Entry::Yield(_) | Entry::Release)) {
                case(own | PAST_CALL, &|| run(own | PAST_CALL));
            }
        }

        b.move_to_end(none_ready);
        if let Some(rendezvous) = &rendezvous {
            rendezvous.complete_if_deadlocked(states);
        }
        b.jump(stopped);
        b.move_to_end(stopped);
    }

    /// Blocks a collective while lanes are polling in an earlier loop, since they are still on their way to
    /// it.
    fn wait_for_pollers(&self, states: States, own: i32, call: Value, choose: Block) {
        let b = self.cx.b;
        let Some(stalls) = &self.stalls else { return };
        if Call::of(call) == Some(Call::Collective(Collective::ActiveMask)) {
            return;
        }
        let blocked = b.new_block();
        let complete = b.new_block();
        let has_pollers = self.cx.lanes().any(states.yielded_before(Value::i32(own)));
        b.branch(stalls.blocks(has_pollers), blocked, complete);
        b.move_to_end(blocked);
        states.set(states.equal(own), own | YIELDED | BLOCKED);
        b.jump(choose);
        b.move_to_end(complete);
    }

    /// Lanes yield only if all lanes of the iteration stall. They must stay together, because the loop may
    /// contain collectives.
    fn yield_if_all_stall(&self, tile: SimdPosition, states: States, own: i32, call: Value) {
        let b = self.cx.b;
        let lanes = self.cx.lanes();
        self.deposit(tile, own, call);
        let reasons = Mailbox::new(self.cx, tile).argument(call, 0);
        let arriving = states.equal(own);
        let advances =
            lanes.any(lanes.narrow_mask(arriving, b.icmp(IntPredicate::LLVMIntEQ, reasons, states.splat(0))));
        let past_call = states.splat(own | PAST_CALL);
        let next = b.select(advances, past_call, b.or(past_call, reasons));
        states.store(b.select(arriving, next, states.values));
        if Yield::of(call).is_some_and(|it| !it.is_covered) {
            self.stalls.as_ref().expect("a kernel that yields has them").note_iteration(advances);
        }
    }

    /// Runs `body` for each SIMD group that has lanes in the given state.
    fn for_simd_groups_in(&self, tile: SimdPosition, state: i32, body: impl FnOnce(SimdPosition, Value)) {
        let cx = self.cx;
        let lanes = self.cx.lanes();
        cx.for_each_simd_group(tile, |position| {
            let mask = States::of_simd_group(cx, position).equal(state);
            if_then(cx.b, lanes.any(mask), || {
                body(position, if lanes.vf.lanes() == 1 { full_mask(1) } else { mask })
            });
        });
    }

    fn deposit(&self, tile: SimdPosition, state: i32, call: Value) {
        self.for_simd_groups_in(tile, state, |position, mask| {
            Widener::new(self.cx, position, mask, self.before_tiles).deposit(call);
        });
    }

    fn run_simd_groups(&self, tile: SimdPosition, region: usize, state: i32) {
        let cx = self.cx;
        if let Some(stalls) = &self.stalls {
            stalls.note_region(region);
        }
        self.for_simd_groups_in(tile, state, |position, mask| {
            let leave = |next: usize, mask: Value| {
                let is_barrier = cx.plan.structure.regions.entry[next] == Some(Entry::Barrier);
                States::of_simd_group(cx, position)
                    .set(mask, ready_at(next) | if is_barrier { AT_BARRIER } else { 0 });
            };
            States::of_simd_group(cx, position).set(mask, RETURNED);
            emit_region(&mut Widener::new(cx, position, mask, self.before_tiles), region, &leave);
        });
    }
}

fn leave_if(cx: &EmitContext, condition: Value, target: Block) {
    let next = cx.b.new_block();
    cx.b.branch(condition, target, next);
    cx.b.move_to_end(next);
}
