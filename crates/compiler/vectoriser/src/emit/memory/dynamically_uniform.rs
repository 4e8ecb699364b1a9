//! Dynamically uniform loads: gathers in a loop whose only varying term is loop-invariant, as in
//! `table[kind * n + i]`.
//!
//! That term is often equal in all lanes, and the gather is then a scalar load and a broadcast. LLVM hoists
//! the run-time test out of the loop.

use keel_llvm::{IntPredicate, Opcode, Type, Value};

use super::access::VectorAccess;
use crate::emit::lanes::lane_count;
use crate::emit::widener::Widener;
use crate::plan::interleave::{InterleaveGroup, Member};

impl Widener<'_> {
    /// Returns a vector for each member, or `None` if the interleave group is not such a load.
    pub fn load_if_dynamically_uniform(&mut self, access: &VectorAccess) -> Option<Vec<Value>> {
        if access.stored.is_some() {
            return None;
        }
        let selector = self.invariant_varying_part(access.group)?;
        let b = self.b;
        let lanes = self.lanes;
        let group = access.group;
        let mask = access.mask;
        let selectors = b.freeze(self.vector(selector, access.by_row));
        let common = lanes.first_active(selectors, mask);
        let differs = b.icmp(IntPredicate::LLVMIntNE, selectors, b.splat(common, lane_count(mask)));
        Some(self.if_else(lanes.any(lanes.narrow_mask(mask, differs)), None, |this, differs| {
            if differs {
                return this.emit_scattered(access);
            }
            let mut scalar = |value: Value| if value == selector { common } else { this.scalar(value) };
            let mut pointer = b.offset(scalar(group.address.base), Value::i64(group.address.constant));
            for term in &group.address.terms {
                let index = b.resize(scalar(term.value), Type::i64(), term.signed);
                pointer = b.offset(pointer, b.mul(index, Value::i64(term.scale)));
            }
            let load = |&Member { slot, .. }: &Member| {
                let bytes =
                    (i64::from(slot) - i64::from(group.leader_slot())) * i64::from(group.element_bytes);
                let alignment = group.leader.alignment().min(group.element_bytes);
                b.splat(
                    b.load(access.element, b.offset(pointer, Value::i64(bytes)), alignment),
                    lane_count(mask),
                )
            };
            group.members.iter().map(load).collect()
        }))
    }

    /// The only non-uniform part of an address, if it depends on loaded data, is invariant in the loop, and
    /// all lanes leave that loop together.
    fn invariant_varying_part(&self, group: &InterleaveGroup) -> Option<Value> {
        let graph = &self.plan.structure.graph;
        let address = &group.address;
        let enclosing = graph.loop_of[graph.block_of(group.leader)]?;
        let parts = address.terms.iter().map(|term| term.value).chain([address.base]);
        let [part] = parts.filter(|&it| !self.shape(it).is_uniform()).collect::<Vec<_>>()[..] else {
            return None;
        };
        let is_invariant = !enclosing.contains(graph.block_of(part))
            && !self.plan.divergence.waiting_exits.contains_key(&enclosing.header);
        (is_invariant && self.plan.varying_sources(part).iter().any(|it| it.is(Opcode::LLVMLoad)))
            .then_some(part)
    }
}
