//! A group whose work-items each keep a place of resumption: see [`super::state`].
//!
//! A tile runs the least region that has lanes ready, which brings lanes together again as masks do, until none
//! is. After a pass over all tiles, the lanes that yielded are ready again. If there are none, every work-item has
//! returned or is at a barrier, and the barriers open.

use keel_abi::variant::EntryKind;
use keel_ir::ops::Collective;
use keel_llvm::{Block, IntPredicate, Type, Value};

use super::control::{anchor, has_bits, when};
use super::flow::emit_region;
use super::lanes::full_mask;
use super::mailbox::Mailbox;
use super::rendezvous::Rendezvous;
use super::side_exits;
use super::stalls::Stalls;
use super::state::{
    AT_BARRIER, AT_MASKED, BLOCKED, PAST_CALL, RETURNED, States, WAITS, YIELD_BITS, YIELDED, ready_at,
};
use super::surroundings::Surroundings;
use super::tiles::Place;
use super::widener::Widener;
use crate::analysis::regions::{Cuts, Entry};
use crate::analysis::writers::relies_on_step_after_polling;
use crate::instruction::Call;
use crate::waiting::Yield;

struct Scheduler<'a> {
    around: &'a Surroundings<'a>,
    before_tiles: Value,
    /// Only if work-items can yield.
    stalls: Option<Stalls<'a>>,
}

pub fn emit_group(around: &Surroundings, entry: EntryKind) {
    let b = around.b;
    let structure = around.plan.structure;
    let stalls = (structure.cuts == Cuts::All && structure.polls()).then(|| Stalls::new(around));
    let scheduler = Scheduler { around, before_tiles: anchor(b), stalls };
    if entry == EntryKind::Start {
        around.for_each_tile(|tile| {
            let states = States::of_tile(around, tile);
            states.store(b.select(around.tile_mask(tile), states.splat(ready_at(0)), states.splat(RETURNED)));
        });
    }

    // The union of all states after the last pass. At first no barrier may open.
    let union = b.variable(Type::i32(), 4);
    b.store(Value::i32(YIELDED), union, 4);
    let pass = b.new_block();
    b.jump(pass);
    b.move_to_end(pass);
    let any_yielded = has_bits(b, b.load(Type::i32(), union, 4), YIELDED);
    let kept = b.select(any_yielded, Value::i32(!YIELD_BITS), Value::i32(!AT_BARRIER));
    b.store(Value::i32(0), union, 4);
    around.for_each_tile(|tile| {
        let before = States::of_tile(around, tile);
        before.store(b.and(before.values, b.splat(kept, around.plan.step.tile_items())));
        scheduler.run_tile(tile);
        let after = States::of_tile(around, tile);
        b.store(b.or(b.load(Type::i32(), union, 4), after.union()), union, 4);
        if let Some(stalls) = &scheduler.stalls {
            stalls.compare(before, after);
        }
    });
    side_exits::hand_over_independent(around);
    let union = b.load(Type::i32(), union, 4);
    if let Some(stalls) = &scheduler.stalls {
        stalls.end_pass(union);
    }
    let finished = b.new_block();
    b.branch(has_bits(b, union, YIELDED | AT_BARRIER), pass, finished);
    b.move_to_end(finished);
}

impl Scheduler<'_> {
    fn run_tile(&self, tile: Place) {
        let around = self.around;
        let b = self.around.b;
        let choose = b.new_block();
        let stopped = b.new_block();
        b.jump(choose);
        b.move_to_end(choose);
        if let Some(general) = around.general {
            leave_if(around, general.is_needed(b), stopped);
        }
        let states = States::of_tile(around, tile);
        let rendezvous = Rendezvous::new(around, tile, choose);
        if let Some(rendezvous) = &rendezvous {
            rendezvous.complete_if_all_members_wait(states);
        }
        let least = states.least(b.not(states.have_any(WAITS)));
        let none_ready = b.new_block();
        leave_if(around, b.icmp(IntPredicate::LLVMIntEQ, least, Value::i32(RETURNED)), none_ready);
        if let Some(stalls) = &self.stalls
            && around.runs_in_step
            && relies_on_step_after_polling(&around.plan.structure.graph)
        {
            leave_if(around, stalls.holds(around.lanes().any(states.yielded_before(least))), stopped);
        }

        let choice = b.switch(least, stopped);
        let case = |state: i32, body: &dyn Fn()| {
            let start = b.new_block();
            choice.add_case(Value::i32(state), start);
            b.move_to_end(start);
            body();
            b.jump(choose);
        };
        let regions = &around.plan.structure.regions;
        for region in regions.all() {
            let own = ready_at(region);
            let run = |state: i32| self.run_steps(tile, region, state);
            match regions.entry[region] {
                Some(Entry::Collective(call)) => case(own, &|| {
                    self.wait_for_pollers(states, own, call, choose);
                    self.deposit(tile, own, call);
                    Mailbox::new(around, tile).evaluate_collective(call, states.equal(own));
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

    /// Lanes that poll in an earlier loop are still on their way to a collective.
    fn wait_for_pollers(&self, states: States, own: i32, call: Value, choose: Block) {
        let b = self.around.b;
        let Some(stalls) = &self.stalls else { return };
        if Call::of(call) == Some(Call::Collective(Collective::ActiveMask)) {
            return;
        }
        let blocked = b.new_block();
        let complete = b.new_block();
        let has_pollers = self.around.lanes().any(states.yielded_before(Value::i32(own)));
        b.branch(stalls.blocks(has_pollers), blocked, complete);
        b.move_to_end(blocked);
        states.set(states.equal(own), own | YIELDED | BLOCKED);
        b.jump(choose);
        b.move_to_end(complete);
    }

    /// The lanes of an iteration stay together, since it may have collectives.
    fn yield_if_all_stall(&self, tile: Place, states: States, own: i32, call: Value) {
        let b = self.around.b;
        let lanes = self.around.lanes();
        self.deposit(tile, own, call);
        let reasons = Mailbox::new(self.around, tile).argument(call, 0);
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

    /// Runs `body` for each step that has lanes in a state.
    fn for_steps_in(&self, tile: Place, state: i32, body: impl FnOnce(Place, Value)) {
        let around = self.around;
        let lanes = self.around.lanes();
        around.for_each_step(tile, |place| {
            let mask = States::of_step(around, place).equal(state);
            when(around.b, lanes.any(mask), || {
                body(place, if lanes.step.lanes() == 1 { full_mask(1) } else { mask })
            });
        });
    }

    fn deposit(&self, tile: Place, state: i32, call: Value) {
        self.for_steps_in(tile, state, |place, mask| {
            Widener::new(self.around, place, mask, self.before_tiles).deposit(call);
        });
    }

    fn run_steps(&self, tile: Place, region: usize, state: i32) {
        let around = self.around;
        if let Some(stalls) = &self.stalls {
            stalls.note_region(region);
        }
        self.for_steps_in(tile, state, |place, mask| {
            let leave = |next: usize, mask: Value| {
                let is_barrier = around.plan.structure.regions.entry[next] == Some(Entry::Barrier);
                States::of_step(around, place)
                    .set(mask, ready_at(next) | if is_barrier { AT_BARRIER } else { 0 });
            };
            States::of_step(around, place).set(mask, RETURNED);
            emit_region(&mut Widener::new(around, place, mask, self.before_tiles), region, &leave);
        });
    }
}

fn leave_if(around: &Surroundings, condition: Value, target: Block) {
    let next = around.b.new_block();
    around.b.branch(condition, target, next);
    around.b.move_to_end(next);
}
