//! A group whose work-items each keep a place of resumption.
//!
//! A work-item's state is its next region times four, plus the reason for which it waits. A tile runs
//! the least region that has lanes ready, which brings lanes together again as masks do, until none is.
//! When all tiles have had a turn, those that yielded are ready again; if there are none, every
//! work-item has returned or is at a barrier, and the barriers open.

use keel_llvm::{IntPredicate, Type, Value};

use super::collectives::evaluate;
use super::control::{anchor, when};
use super::flow::emit_region;
use super::lanes::full_mask;
use super::storage::Slot;
use super::surroundings::Surroundings;
use super::tiles::Place;
use super::widener::Widener;
use crate::analysis::regions::Entry;
use crate::instruction::Call;

const YIELDED: i64 = 1;
const AT_BARRIER: i64 = 2;
const REASONS: i64 = YIELDED | AT_BARRIER;
const RETURNED: i64 = 1 << 30;

struct Scheduler<'a> {
    around: &'a Surroundings<'a>,
    slot: Slot,
    before_tiles: Value,
}

pub fn emit_group(around: &Surroundings) {
    let b = around.b;
    let slot = around.storage.state.expect("independent work-items have a state");
    let scheduler = Scheduler { around, slot, before_tiles: anchor(b) };
    let states = Type::i32().vector(around.plan.step.tile_items());
    around.for_each_tile(|tile| {
        scheduler
            .store(tile, b.select(around.tile_mask(tile), Value::zero(states), Value::int(states, RETURNED)));
    });

    let (reasons, turn, finished) = (b.variable(Type::i32(), 4), b.new_block(), b.new_block());
    b.store(Value::i32(0), reasons, 4);
    b.jump(turn);
    b.move_to_end(turn);
    let any_yielded = b.trunc(b.load(Type::i32(), reasons, 4), Type::bool());
    let kept = b.splat(
        b.select(any_yielded, Value::i32(!YIELDED as i32), Value::i32(!REASONS as i32)),
        states.count() as u32,
    );
    b.store(Value::i32(0), reasons, 4);
    around.for_each_tile(|tile| {
        scheduler.store(tile, b.and(scheduler.load(tile, states), kept));
        scheduler.run_tile(tile, states);
        let own = b.intrinsic("llvm.vector.reduce.or", &[states], &[scheduler.load(tile, states)]);
        b.store(b.or(b.load(Type::i32(), reasons, 4), own), reasons, 4);
    });
    let waiting = b.and(b.load(Type::i32(), reasons, 4), Value::i32(REASONS as i32));
    b.branch(b.icmp(IntPredicate::LLVMIntNE, waiting, Value::i32(0)), turn, finished);
    b.move_to_end(finished);
}

impl Scheduler<'_> {
    fn load(&self, place: Place, ty: Type) -> Value {
        self.around.b.load(ty, self.around.slot_address(place, self.slot), self.slot.alignment)
    }

    fn store(&self, place: Place, states: Value) {
        self.around.b.store(states, self.around.slot_address(place, self.slot), self.slot.alignment);
    }

    fn run_tile(&self, tile: Place, ty: Type) {
        let (b, lanes, regions) = (self.around.b, self.around.lanes(), &self.around.plan.structure.regions);
        let (choose, stopped) = (b.new_block(), b.new_block());
        b.jump(choose);
        b.move_to_end(choose);
        let states = self.load(tile, ty);
        let waits_for = |reason| {
            b.icmp(IntPredicate::LLVMIntEQ, b.and(states, Value::int(ty, REASONS)), Value::int(ty, reason))
        };
        let ready = b.select(waits_for(0), states, Value::int(ty, RETURNED));
        let choice = b.switch(b.intrinsic("llvm.vector.reduce.umin", &[ty], &[ready]), stopped);

        for region in regions.all() {
            let (start, own) = (b.new_block(), ready_state(region));
            choice.add_case(Value::i32(own as i32), start);
            b.move_to_end(start);
            if let Some(Entry::Collective(call)) = regions.entry[region] {
                // Lanes that poll in an earlier loop are still on their way here.
                let earlier = b.icmp(IntPredicate::LLVMIntULT, states, Value::int(ty, own));
                let complete = b.new_block();
                b.branch(lanes.any(b.and(earlier, waits_for(YIELDED))), stopped, complete);
                b.move_to_end(complete);
                self.exchange(tile, call, b.icmp(IntPredicate::LLVMIntEQ, states, Value::int(ty, own)));
            }
            self.around.for_each_step(tile, |place| self.run_step(place, region));
            b.jump(choose);
        }
        b.move_to_end(stopped);
    }

    fn run_step(&self, place: Place, region: usize) {
        let (b, lanes, regions) = (self.around.b, self.around.lanes(), &self.around.plan.structure.regions);
        let (count, ty) = (lanes.step.lanes(), Type::i32().vector(lanes.step.lanes()));
        let mask = b.icmp(IntPredicate::LLVMIntEQ, self.load(place, ty), Value::int(ty, ready_state(region)));
        let set =
            |mask, state| self.store(place, b.select(mask, Value::int(ty, state), self.load(place, ty)));
        let leave = |next: usize, mask: Value| {
            let reason = match regions.entry[next] {
                Some(Entry::Barrier) => AT_BARRIER,
                Some(Entry::Yield) => YIELDED,
                _ => 0,
            };
            set(mask, ready_state(next) | reason);
        };
        when(b, lanes.any(mask), || {
            let mask = if count == 1 { full_mask(1) } else { mask };
            set(mask, RETURNED);
            emit_region(&mut Widener::new(self.around, place, mask, self.before_tiles), region, &leave);
        });
    }

    /// Evaluates a collective for a whole tile, from and to the slots of its steps, which adjoin.
    fn exchange(&self, tile: Place, call: Value, mask: Value) {
        let (around, b) = (self.around, self.around.b);
        let Some(Call::Collective(collective)) = Call::of(call) else {
            unreachable!("{call} is a collective")
        };
        let items = around.plan.step.tile_items();
        let slot =
            |value| around.storage.slot(value).map(|slot| (around.slot_address(tile, slot), slot.alignment));
        let read = |value: Value| match slot(value) {
            // A vector of truth values is packed, so the steps' slots do not make one.
            Some((address, _)) if value.ty() == Type::bool() => {
                let (step, ty) = (around.plan.step, Type::bool().vector(around.plan.step.lanes()));
                let stored = if step.lanes() == 1 { Type::bool() } else { ty };
                let of_step = |n: u32| {
                    b.bitcast(b.load(stored, b.gep(stored, address, &[Value::i64(n.into())]), 1), ty)
                };
                around.lanes().concat(&(0..step.per_tile).map(of_step).collect::<Vec<_>>())
            }
            Some((address, alignment)) => b.load(value.ty().vector(items), address, alignment),
            None => b.splat(value, items),
        };
        let operands: Vec<_> = call.arguments().into_iter().map(read).collect();
        if let (Some(result), Some((address, alignment))) =
            (evaluate(around.lanes(), collective, call, &operands, mask), slot(call))
        {
            b.store(b.select(mask, result, read(call)), address, alignment);
        }
    }
}

fn ready_state(region: usize) -> i64 {
    region as i64 * 4
}
