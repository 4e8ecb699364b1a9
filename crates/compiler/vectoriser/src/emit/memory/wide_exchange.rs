//! Atomic updates of neighbouring elements. One compare-and-swap of an aligned block of 16 bytes costs about as much as
//! that of one element, and serves all the lanes whose elements lie in the block.

use keel_llvm::IntPredicate::{LLVMIntEQ, LLVMIntNE, LLVMIntUGT, LLVMIntULT};
use keel_llvm::{Type, Value};

use super::atomics::exchange_or_retry;
use crate::emit::branches::if_then;
use crate::emit::lanes::{Lanes, sequence};
use crate::emit::per_lane::{LaneOperand, StackVector};

const BLOCK_BYTES: u32 = 16;

/// Computes the value after one lane's update, from that before it and from the lane's operands.
pub type Step<'a> = &'a dyn Fn(Value, &[Value]) -> Value;

pub struct LaneUpdates<'a> {
    pub ty: Type,
    pub pointers: &'a LaneOperand,
    pub operands: &'a [LaneOperand],
    /// Receives the value that each lane has found.
    pub results: Option<&'a StackVector>,
    pub step: Step<'a>,
}

impl LaneUpdates<'_> {
    /// `all` is an `i64` with a bit for each lane to update. Their elements must be aligned, and may lie anywhere.
    pub fn exchange_in_blocks(&self, lanes: Lanes, all: Value) {
        let (b, ty) = (lanes.b, self.ty);
        let element_bytes = ty.bits() / 8;
        let length = BLOCK_BYTES / element_bytes;
        let (block_type, whole) = (ty.vector(length), Type::int(8 * BLOCK_BYTES));
        let (none, last_lane) = (Value::i64(0), Value::i64(1 << (lanes.vf.lanes() - 1)));
        let pointer_of = |bits| self.pointers.read(lanes, lanes.lowest(bits));
        // Each lane reads its element from here, and so need not wait for the lane before it.
        let found = b.variable(block_type, BLOCK_BYTES);

        if_then(b, b.icmp(LLVMIntNE, all, none), || {
            let entry = b.block();
            let [block, attempt, lane_step, commit, next_block, done] = [(); 6].map(|()| b.new_block());
            b.jump(block);

            b.move_to_end(block);
            let waiting = b.phi(Type::i64());
            let first = pointer_of(waiting);
            let first_offset = b.and(b.ptrtoint(first, Type::i64()), Value::i64((BLOCK_BYTES - 1).into()));
            let start = b.offset(first, b.sub(none, first_offset));
            // The exchange fails if this load is torn.
            let guess = b.bitcast(b.freeze(b.load(block_type, start, BLOCK_BYTES).set_volatile(true)), whole);
            b.jump(attempt);

            b.move_to_end(attempt);
            let expected = b.phi(whole);
            expected.add_incoming(guess, block);
            let initial = b.bitcast(expected, block_type);
            b.store(initial, found, BLOCK_BYTES);
            b.jump(lane_step);

            b.move_to_end(lane_step);
            let [remaining, offset, before] = [Type::i64(), Type::i64(), block_type].map(|ty| b.phi(ty));
            let lane = lanes.lowest(remaining);
            let old = b.load(ty, b.offset(found, offset), element_bytes);
            self.results.iter().for_each(|results| results.write(lanes, old, Some(lane)));
            let operands: Vec<_> = self.operands.iter().map(|it| it.read(lanes, lane)).collect();
            let new = b.splat((self.step)(old, &operands), length);
            let index = Type::int(ty.bits());
            let offsets = sequence(index, length, |n| n * i64::from(element_bytes));
            let is_own = b.icmp(LLVMIntEQ, offsets, b.splat(b.resize(offset, index, false), length));
            let after = b.select(is_own, new, before);

            let rest = b.and(remaining, b.sub(remaining, Value::i64(1)));
            let has_rest = b.icmp(LLVMIntNE, rest, none);
            let [next, base] =
                [pointer_of(b.or(rest, last_lane)), start].map(|it| b.ptrtoint(it, Type::i64()));
            let next_offset = b.sub(next, base);
            let is_later_in_block = b.and(
                b.icmp(LLVMIntUGT, next_offset, offset),
                b.icmp(LLVMIntULT, next_offset, Value::i64(BLOCK_BYTES.into())),
            );
            for (phi, start, next) in
                [(remaining, waiting, rest), (offset, first_offset, next_offset), (before, initial, after)]
            {
                phi.add_incoming(start, attempt);
                phi.add_incoming(next, b.block());
            }
            b.branch(b.select(has_rest, is_later_in_block, has_rest), lane_step, commit);

            b.move_to_end(commit);
            exchange_or_retry(b, start, expected, b.bitcast(after, whole), next_block);

            b.move_to_end(next_block);
            waiting.add_incoming(all, entry);
            waiting.add_incoming(rest, next_block);
            b.branch(has_rest, block, done);
            b.move_to_end(done);
        });
    }
}
