//! First- and last-lane range checks. If a linear value is compared with a row-uniform one, the two ends of a
//! row decide the comparison for all its lanes.

use keel_exact::Exact;
use keel_llvm::{IntPredicate, Opcode, Value};

use crate::analysis::monotone::MonotoneTest;
use crate::emit::lanes::in_row;
use crate::emit::widener::Widener;

impl Widener<'_> {
    /// Emits a scalar that is true only if the condition equals `wanted` in every lane. Returns `None` if the
    /// condition has no such form.
    pub fn holds_in_all_lanes(&mut self, condition: Value, wanted: bool, region: usize) -> Option<Value> {
        let b = self.b;
        if self.shape(condition).is_row_uniform() {
            let in_row = |row| b.icmp(IntPredicate::LLVMIntEQ, b.freeze(row), Value::bool(wanted));
            return self.parts(condition).into_iter().map(in_row).reduce(|all, row| b.and(all, row));
        }
        // An instruction's operands are certain to be available only in its own region.
        if !condition.is_instruction() || self.plan.region_of(condition) != region {
            return None;
        }
        let is_select_of = |n: u32| condition.operand(n) == Value::bool(!wanted);
        let both = match condition.opcode()? {
            Opcode::LLVMICmp => return self.compare_ends(condition, wanted),
            Opcode::LLVMAnd if wanted => [0, 1],
            Opcode::LLVMOr if !wanted => [0, 1],
            Opcode::LLVMSelect if wanted && is_select_of(2) => [0, 1],
            Opcode::LLVMSelect if !wanted && is_select_of(1) => [0, 2],
            _ => return None,
        };
        let [first, second] = both.map(|n| self.holds_in_all_lanes(condition.operand(n), wanted, region));
        Some(b.and(first?, second?))
    }

    fn compare_ends(&mut self, comparison: Value, wanted: bool) -> Option<Value> {
        use IntPredicate::*;
        let b = self.b;
        let predicate = comparison.int_predicate();
        let ty = comparison.operand(0).ty();
        let test = MonotoneTest::of(comparison, |it| self.shape(it).is_row_uniform())?;
        let in_order = if test.order?.is_signed { LLVMIntSLE } else { LLVMIntULE };
        let (linear, stride) = (test.side, self.shape(test.moving).stride?);
        // A longer span could wrap in 32 bits and still have its ends in order.
        let span = i64::from(((Exact::from(self.plan.vf.columns) - 1) * stride).get::<i32>()?);
        if ty.bits() < 32 {
            return None;
        }
        let parts = [0, 1].map(|n| self.parts(comparison.operand(n)));
        let mut holds = Value::bool(true);
        for row in 0..parts[0].len().max(parts[1].len()) as u32 {
            let mut sides = parts.each_ref().map(|it| b.freeze(b.trunc(in_row(it, row), ty)));
            let ends = [span.min(0), span.max(0)].map(|offset| b.add(sides[linear], Value::int(ty, offset)));
            // The value must not wrap between the first lane and the last.
            holds = b.and(holds, b.icmp(in_order, ends[0], ends[1]));
            for end in ends {
                sides[linear] = end;
                let result = b.icmp(predicate, sides[0], sides[1]);
                holds = b.and(holds, if wanted { result } else { b.not(result) });
            }
        }
        Some(holds)
    }
}
