//! Computes the active-lane mask for a comparison of an ID with a limit, in scalar code.
//!
//! Without mask registers, the results of several vectors' comparisons would have to be combined before it is known
//! whether any lane is active, or all are.

use keel_llvm::{IntPredicate, Type, Value};

use crate::analysis::monotone::MonotoneTest;
use crate::emit::widener::Widener;

impl Widener<'_> {
    /// Computes one row's mask. Returns `None` unless one operand has stride 1 and the other is uniform.
    pub fn active_lane_mask(&mut self, comparison: Value) -> Option<Value> {
        use IntPredicate::*;
        let b = self.b;
        let predicate = comparison.int_predicate();
        let columns = self.plan.vf.columns;
        let test = MonotoneTest::of(comparison, |it| self.shape(it).is_uniform())?;
        let (linear, shape) = (test.side, self.shape(test.moving));
        if shape.stride != Some(1) || shape.by_row {
            return None;
        }
        let id = comparison.operand(0).ty();
        let machine = self.cx.machine;
        let pays =
            id.is_int() && id.bits() >= 32 && columns >= 8 && columns * id.bits() > machine.vector_bits;
        if !pays || id.bits() > 64 || machine.has_mask_registers() {
            return None;
        }
        let constant = |number| Value::int(id, number);
        let mut sides = [0, 1].map(|n| b.trunc(self.parts(comparison.operand(n))[0], id));
        let first = sides[linear];
        let limit = sides[1 - linear];
        let above = b.add(limit, constant(1));
        // As the ID grows, the result flips at two points: at the limit or just above it, and where the ID
        // wraps.
        let changes = test.order.map_or([limit, above], |order| {
            [
                if order.flips_at_limit { limit } else { above },
                constant(if order.is_signed { -1 << (id.bits() - 1) } else { 0 }),
            ]
        });
        let ty = Type::int(columns);
        let lanes_from = |number: Value| {
            let column = b.sub(number, first);
            let is_in_row = b.icmp(LLVMIntULT, column, constant(columns.into()));
            b.select(is_in_row, b.shl(Value::int(ty, -1), b.resize(column, ty, false)), Value::zero(ty))
        };
        sides[linear] = b.sub(first, constant(1));
        let before = b.sext(b.icmp(predicate, sides[0], sides[1]), ty);
        let bits = changes.into_iter().fold(before, |bits, number| b.xor(bits, lanes_from(number)));
        Some(b.bitcast(bits, Type::bool().vector(columns)))
    }
}
