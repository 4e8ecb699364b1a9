//! Gathers in a loop along a row that each work-item chose before it, as in `table[kind * n + i]`.
//!
//! Neighbours often choose alike, and one load then serves all. The test for that leaves the loop.

use keel_llvm::{IntPredicate, Opcode, Type, Value};

use super::lanes::lane_count;
use super::memory::Movement;
use super::widener::Widener;
use crate::analysis::runs::{Member, Run};

impl Widener<'_> {
    /// Gives a vector for each member. `None` if the run is no such load.
    pub fn load_if_shared(&mut self, movement: &Movement) -> Option<Vec<Value>> {
        if movement.stored.is_some() {
            return None;
        }
        let choice = self.steady_part(movement.run)?;
        let b = self.b;
        let lanes = self.lanes;
        let run = movement.run;
        let mask = movement.mask;
        let choices = b.freeze(self.vector(choice, movement.by_row));
        let common = lanes.first_active(choices, mask);
        let differs = b.icmp(IntPredicate::LLVMIntNE, choices, b.splat(common, lane_count(mask)));
        Some(self.choose(lanes.any(lanes.narrow_mask(mask, differs)), None, |this, differs| {
            if differs {
                return this.move_scattered(movement);
            }
            let mut scalar = |value: Value| if value == choice { common } else { this.scalar(value) };
            let mut pointer = b.offset(scalar(run.address.base), Value::i64(run.address.constant));
            for term in &run.address.terms {
                let index = b.resize(scalar(term.value), Type::i64(), term.signed);
                pointer = b.offset(pointer, b.mul(index, Value::i64(term.scale)));
            }
            let load = |&Member { slot, .. }: &Member| {
                let bytes = (i64::from(slot) - i64::from(run.leader_slot())) * i64::from(run.element_bytes);
                let alignment = run.leader.alignment().min(run.element_bytes);
                b.splat(
                    b.load(movement.element, b.offset(pointer, Value::i64(bytes)), alignment),
                    lane_count(mask),
                )
            };
            run.members.iter().map(load).collect()
        }))
    }

    /// The one part of an address that is not uniform, if it comes from data before a loop that lanes leave together.
    fn steady_part(&self, run: &Run) -> Option<Value> {
        let graph = &self.plan.structure.graph;
        let address = &run.address;
        let around = graph.loop_of[graph.block_of(run.leader)]?;
        let parts = address.terms.iter().map(|term| term.value).chain([address.base]);
        let [part] = parts.filter(|&it| !self.shape(it).is_uniform()).collect::<Vec<_>>()[..] else {
            return None;
        };
        let is_steady = !around.contains(graph.block_of(part))
            && !self.plan.divergence.waiting_exits.contains_key(&around.header);
        (is_steady && self.plan.varying_sources(part).iter().any(|it| it.is(Opcode::LLVMLoad)))
            .then_some(part)
    }
}
