//! Atomic updates at addresses on which lanes may collide.
//!
//! The lanes go one after another, so none makes another's compare-and-swap fail. A run of neighbouring lanes with
//! the same address is applied in a register, and needs one atomic. The result is that of the lanes' serial order.

use keel_llvm::{IntPredicate, Ordering, Type, Value};

use super::atomics::{combination, exchange_or_retry};
use super::wide_exchange::{LaneUpdates, Step};
use crate::analysis::objects::is_local;
use crate::emit::branches::if_then;
use crate::emit::per_lane::StackVector;
use crate::emit::widener::Widener;

/// How a run's result gets into memory.
#[derive(Clone, Copy)]
enum Commit {
    /// The run starts from the value in memory, and is repeated if another thread has changed that.
    Exchange,
    /// The run starts from this identity, and its total is the operand of one such atomic.
    Total { identity: Value },
}

impl Widener<'_> {
    /// See [`crate::instruction::UPDATE`].
    pub fn update(&mut self, call: Value) {
        let b = self.b;
        let arguments = call.arguments();
        let step = |old, operands: &[Value]| b.call(arguments[0], &[&[old], operands].concat());
        self.update_in_runs(call, arguments[1], &arguments[2..], Commit::Exchange, &step);
    }

    /// Returns false, and emits nothing, unless the instruction is an atomic that gains from this.
    pub fn combine_collisions(&mut self, atomic: Value) -> bool {
        let b = self.b;
        let Some(how) = self.plan.combines_collisions(atomic).then(|| combination(atomic)).flatten() else {
            return false;
        };
        // The processor has no atomic for floating point, and rounding makes the order of such a sum matter.
        let ty = atomic.ty();
        let commit =
            if ty.is_float() { Commit::Exchange } else { Commit::Total { identity: how.identity(ty) } };
        let step = |old, operands: &[Value]| how.emit(b, old, operands[0]);
        self.update_in_runs(atomic, atomic.operand(0), &[atomic.operand(1)], commit, &step);
        true
    }

    fn update_in_runs(
        &mut self,
        atomic: Value,
        pointer: Value,
        operands: &[Value],
        commit: Commit,
        step: Step,
    ) {
        use IntPredicate::{LLVMIntEQ, LLVMIntNE};
        let (b, lanes, ty) = (self.b, self.lanes, atomic.ty());
        let mask = self.mask;
        let count = self.plan.vf.lanes();
        let by_row = self.plan.vf.rows > 1;
        let pointers = self.lane_operand_of(atomic, pointer, by_row);
        let operands: Vec<_> = operands.iter().map(|&it| self.lane_operand(it, by_row)).collect();
        let results = atomic.is_used().then(|| StackVector::new(b, ty, count));
        let word = if ty.is_float() { Type::int(ty.bits()) } else { ty };
        let alignment = self.plan.structure.layout.size(ty) as u32;
        let (none, last_lane) = (Value::i64(0), Value::i64(1 << (count - 1)));
        let bits = |mask| b.zext(lanes.bits(mask), Type::i64());
        let mut all = bits(mask);
        if self.plan.widens_exchange(atomic) {
            // The host's own memory need not be aligned.
            let addresses = b.ptrtoint(self.all_lanes(pointer), Type::i64().vector(count));
            let excess = b.and(addresses, Value::int(addresses.ty(), i64::from(alignment) - 1));
            let aligned = bits(lanes.narrow_mask(mask, b.icmp(LLVMIntEQ, excess, Value::zero(excess.ty()))));
            LaneUpdates { ty, pointers: &pointers, operands: &operands, results: results.as_ref(), step }
                .exchange_in_blocks(lanes, aligned);
            all = b.xor(all, aligned);
        }

        if_then(b, b.icmp(LLVMIntNE, all, none), || {
            let entry = b.block();
            let [run, attempt, lane_step, end_run, next_run, done] = [(); 6].map(|()| b.new_block());
            b.jump(run);

            b.move_to_end(run);
            let waiting = b.phi(Type::i64());
            let address = pointers.read(lanes, lanes.lowest(waiting));
            let first = match commit {
                Commit::Exchange => {
                    b.load(word, address, alignment).set_ordering(Ordering::LLVMAtomicOrderingMonotonic)
                }
                Commit::Total { identity } => identity,
            };
            b.jump(attempt);

            b.move_to_end(attempt);
            let expected = b.phi(word);
            expected.add_incoming(first, run);
            let initial = b.bitcast(expected, ty);
            b.jump(lane_step);

            b.move_to_end(lane_step);
            let [remaining, old] = [Type::i64(), ty].map(|ty| b.phi(ty));
            let lane = lanes.lowest(remaining);
            results.iter().for_each(|results| results.write(lanes, old, Some(lane)));
            let new = step(old, &operands.iter().map(|it| it.read(lanes, lane)).collect::<Vec<_>>());
            let rest = b.and(remaining, b.sub(remaining, Value::i64(1)));
            let has_rest = b.icmp(LLVMIntNE, rest, none);
            let collides =
                b.icmp(LLVMIntEQ, pointers.read(lanes, lanes.lowest(b.or(rest, last_lane))), address);
            for (phi, start, next) in [(remaining, waiting, rest), (old, initial, new)] {
                phi.add_incoming(start, attempt);
                phi.add_incoming(next, b.block());
            }
            b.branch(b.select(has_rest, collides, has_rest), lane_step, end_run);

            b.move_to_end(end_run);
            match commit {
                Commit::Total { .. } => {
                    self.copy(atomic, &[address, new]);
                    b.jump(next_run);
                }
                // One thread runs a whole work-group.
                Commit::Exchange if is_local(pointer) => {
                    b.store(new, address, alignment);
                    b.jump(next_run);
                }
                Commit::Exchange => exchange_or_retry(b, address, expected, b.bitcast(new, word), next_run),
            }

            b.move_to_end(next_run);
            waiting.add_incoming(all, entry);
            waiting.add_incoming(rest, next_run);
            b.branch(has_rest, run, done);
            b.move_to_end(done);
        });
        match results {
            Some(results) if count == 1 => {
                self.define(atomic, &[results.read(lanes, Some(Value::i32(0)))], self.shape(atomic))
            }
            Some(results) => self.define_all_lanes(atomic, results.read(lanes, None)),
            None => {}
        }
    }
}
