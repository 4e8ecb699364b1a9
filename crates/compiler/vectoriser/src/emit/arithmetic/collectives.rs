//! Sub-group collectives, on vectors that hold exactly one sub-group.

use keel_ir::ops::{Collective, Combine};
use keel_llvm::{Builder, Type, Value};

use crate::analysis::shape::Shape;
use crate::emit::lanes::{Lanes, lane_count};
use crate::emit::widener::Widener;
use crate::instruction::PERMUTE;

impl Widener<'_> {
    pub fn collective(&mut self, collective: Collective, call: Value) {
        let operands: Vec<_> =
            call.arguments().into_iter().map(|argument| self.all_lanes(argument)).collect();
        if let Some(result) = evaluate(self.lanes, collective, call, &operands, self.mask) {
            self.define_result(call, result);
        }
    }

    /// Records a collective's result, of which every lane has its own copy.
    pub fn define_result(&mut self, call: Value, result: Value) {
        if self.shape(call).is_uniform() {
            self.define(call, &[self.b.extract_element(result, Value::i64(0))], Shape::UNIFORM);
        } else {
            self.define_all_lanes(call, result);
        }
    }
}

/// Computes every lane's result, including the inactive lanes'. Returns `None` for a barrier, which lanes of
/// one vector do not need.
pub fn evaluate(
    lanes: Lanes,
    collective: Collective,
    call: Value,
    operands: &[Value],
    mask: Value,
) -> Option<Value> {
    let b = lanes.b;
    let count = lane_count(mask);
    Some(match collective {
        Collective::Barrier => return None,
        Collective::Ballot => ballot(lanes, operands[0], mask),
        Collective::ActiveMask => ballot(lanes, mask, mask),
        Collective::Shuffle => shuffle(b, operands[0], operands[1]),
        Collective::Reduce(how) => {
            let cluster = call
                .operand(1)
                .as_u64()
                .filter(|&size| size != 0)
                .map_or(count, |size| count.min(size as u32));
            reduce(b, how, operands[0], mask, cluster)
        }
        Collective::ScanInclusive(how) => scan(b, how, operands[0], mask, true),
        Collective::ScanExclusive(how) => scan(b, how, operands[0], mask, false),
    })
}

/// Gives each lane an `i32` with a bit for each active lane that passes true.
pub fn ballot(lanes: Lanes, truths: Value, mask: Value) -> Value {
    let b = lanes.b;
    let votes = lanes.narrow_mask(mask, b.freeze(truths));
    b.splat(b.zext(lanes.bits(votes), Type::i32()), lane_count(mask))
}

pub fn shuffle(b: &Builder, values: Value, from: Value) -> Value {
    let count = lane_count(values);
    let values = b.freeze(values);
    let from = b.and(from, Value::int(from.ty(), (count - 1).into()));
    let name = format!("{PERMUTE}{}.{}", values.ty(), from.ty());
    b.call_pure(&name, values.ty(), &[values, from], true)
}

/// Gives each lane the reduction over its cluster.
pub fn reduce(b: &Builder, how: Combine, values: Value, mask: Value, cluster: u32) -> Value {
    let count = lane_count(values) as i32;
    let mut partial = b.select(mask, values, how.identity(values.ty()));
    for distance in (0..cluster.trailing_zeros()).rev().map(|bit| 1 << bit) {
        partial = how.emit(b, partial, b.permute(partial, (0..count).map(|lane| lane ^ distance)));
    }
    partial
}

pub fn scan(b: &Builder, how: Combine, values: Value, mask: Value, inclusive: bool) -> Value {
    let count = lane_count(values) as i32;
    let neutral = how.identity(values.ty());
    let shifted = |vector, by: i32| {
        b.shuffle(vector, neutral, (0..count).map(|lane| if lane < by { count } else { lane - by }))
    };
    let mut partial = b.select(mask, values, neutral);
    for distance in (0..count.trailing_zeros()).map(|bit| 1 << bit) {
        partial = how.emit(b, shifted(partial, distance), partial);
    }
    if inclusive { partial } else { shifted(partial, 1) }
}
