//! Collectives with a member mask, on vectors that hold exactly one sub-group, once all members have arrived.

use keel_ir::ops::{Masked, ShuffleMode};
use keel_llvm::{Builder, IntPredicate, Type, Value};

use super::collectives::{ballot, reduce, shuffle};
use crate::emit::lanes::{Lanes, lane_count, sequence};
use crate::emit::widener::Widener;
use crate::instruction::Call;

impl Widener<'_> {
    pub fn masked_collective(&mut self, call: Value) {
        let operands: Vec<_> =
            call.arguments().into_iter().map(|argument| self.all_lanes(argument)).collect();
        let is_uniform = self.shape(call.operand(0)).is_uniform();
        if let Some(result) = evaluate_masked(self.lanes, call, &operands, is_uniform, self.mask) {
            self.define_result(call, result);
        }
    }
}

/// Computes the result of each active lane. `is_uniform` says that all lanes have the same member mask.
pub fn evaluate_masked(
    lanes: Lanes,
    call: Value,
    operands: &[Value],
    is_uniform: bool,
    active: Value,
) -> Option<Value> {
    let Some(Call::Masked(masked)) = Call::of(call) else { unreachable!("{call} is a masked collective") };
    let b = lanes.b;
    let masks = operands[0];
    Some(match masked {
        Masked::Barrier => return None,
        Masked::Ballot => b.and(ballot(lanes, operands[1], active), masks),
        Masked::Shuffle(mode) => shuffle(b, operands[1], source_lanes(b, mode, operands[2], operands[3])),
        Masked::Match => {
            let alike =
                for_each_distinct(lanes, operands[1], active, |_, alike| ballot(lanes, alike, active));
            b.and(alike, masks)
        }
        Masked::Reduce(how) => {
            let count = lane_count(active);
            let among = |mask: Value| {
                let members = b.bitcast(b.trunc(mask, Type::int(count)), active.ty());
                reduce(b, how, operands[1], b.and(active, members), count)
            };
            if is_uniform {
                among(b.extract_element(masks, Value::i32(0)))
            } else {
                for_each_distinct(lanes, masks, active, |mask, _| among(mask))
            }
        }
    })
}

/// Tests whether each active lane has the same member mask as all the active lanes that its mask names.
///
/// It is enough that every lane agrees with the lowest lane that it names, and that the masks of those lowest
/// lanes add up to the active mask. No two different masks can then overlap.
pub fn masks_agree(lanes: Lanes, masks: Value, active: Value) -> Value {
    let b = lanes.b;
    let count = lane_count(active);
    let active_bits = ballot(lanes, active, active);
    let masks = b.freeze(masks);
    let present = b.and(masks, active_bits);
    let lowest = b.intrinsic("llvm.cttz", &[masks.ty()], &[present, Value::bool(false)]);
    let disagrees = b.icmp(IntPredicate::LLVMIntNE, shuffle(b, masks, lowest), masks);

    let is_lowest = b.icmp(IntPredicate::LLVMIntEQ, lowest, sequence(Type::i32(), count, |lane| lane));
    let counted = b.select(b.and(is_lowest, active), present, Value::zero(masks.ty()));
    let wide = b.zext(counted, Type::i64().vector(count));
    let sum = b.intrinsic("llvm.vector.reduce.add", &[wide.ty()], &[wide]);
    let adds_up = b.icmp(IntPredicate::LLVMIntEQ, sum, b.zext(lanes.bits(active), Type::i64()));
    b.and(adds_up, b.not(lanes.any(b.and(disagrees, active))))
}

fn source_lanes(b: &Builder, mode: ShuffleMode, operand: Value, width: Value) -> Value {
    let number = |value: i64| Value::int(operand.ty(), value);
    let own = sequence(Type::i32(), lane_count(operand), |lane| lane);
    let operand = b.and(b.freeze(operand), number(31));
    let within = b.and(b.sub(b.freeze(width), number(1)), number(31));
    let first = b.and(own, b.not(within));
    let unless_past_segment =
        |source: Value| b.select(b.icmp(IntPredicate::LLVMIntSGT, source, b.or(own, within)), own, source);
    match mode {
        ShuffleMode::Index => b.or(first, b.and(operand, within)),
        ShuffleMode::Up => {
            let source = b.sub(own, operand);
            b.select(b.icmp(IntPredicate::LLVMIntSLT, source, first), own, source)
        }
        ShuffleMode::Down => unless_past_segment(b.add(own, operand)),
        ShuffleMode::Xor => unless_past_segment(b.xor(own, operand)),
    }
}

/// Gives each active lane its `i32` from `body`, which runs once for each distinct key, with the lanes that have it.
fn for_each_distinct(
    lanes: Lanes,
    keys: Value,
    active: Value,
    body: impl FnOnce(Value, Value) -> Value,
) -> Value {
    let b = lanes.b;
    let count = lane_count(active);
    let keys = b.freeze(keys);
    let before = b.block();
    let [top, after] = [(); 2].map(|()| b.new_block());
    b.jump(top);
    b.move_to_end(top);
    let pending = b.phi(active.ty());
    let earlier = b.phi(Type::i32().vector(count));
    let key = lanes.first_active(keys, pending);
    let alike = b.and(pending, b.icmp(IntPredicate::LLVMIntEQ, keys, b.splat(key, count)));
    let results = b.select(alike, body(key, alike), earlier);
    let remaining = b.xor(pending, alike);
    pending.add_incoming(active, before);
    pending.add_incoming(remaining, b.block());
    earlier.add_incoming(Value::zero(earlier.ty()), before);
    earlier.add_incoming(results, b.block());
    b.branch(lanes.any(remaining), top, after);
    b.move_to_end(after);
    results
}
