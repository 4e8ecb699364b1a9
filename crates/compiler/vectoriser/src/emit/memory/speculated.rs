//! Loads that are predicted to read a short window of memory, or one address. Each has a run-time test, and falls back
//! on a gather.

use keel_llvm::{IntPredicate, Type, Value};

use super::access::{RowStarts, VectorAccess};
use crate::emit::lanes::lane_count;
use crate::emit::widener::Widener;
use crate::plan::interleave::{Member, Window};

impl Widener<'_> {
    /// Returns a vector for each member of the interleave group.
    pub fn load_window(&mut self, access: &VectorAccess, window: &Window) -> Vec<Value> {
        let b = self.b;
        let group = access.group;
        let columns = self.plan.vf.columns;
        let RowStarts { firsts, holds } = self.first_addresses(access);
        // Both ends of the window are known to be readable only if all lanes are active.
        self.if_likely(b.and(holds, self.lanes.all(access.mask)), |this, holds| {
            if !holds {
                return this.emit_scattered(access);
            }
            let back = i64::from((window.starts[0] + group.leader_slot()) * group.element_bytes);
            let ty = access.element.vector(window.length);
            let alignment = group.leader.alignment().min(group.element_bytes);
            let load = |&first: &Value| b.load(ty, b.offset(first, Value::i64(-back)), alignment);
            let all = this.lanes.b.concat(&firsts.iter().map(load).collect::<Vec<_>>());
            let position =
                |lane: u32| lane / columns * window.length + window.starts[(lane % columns) as usize];
            let member = |&Member { slot, .. }: &Member| {
                b.permute(all, (0..lane_count(access.mask)).map(|lane| (position(lane) + slot) as i32))
            };
            group.members.iter().map(member).collect()
        })
    }

    /// The same for a load whose address has one varying part, which may be equal in all lanes.
    pub fn load_if_uniform(&mut self, access: &VectorAccess, part: Value) -> Vec<Value> {
        let b = self.b;
        let lanes = self.lanes;
        let VectorAccess { group, mask, .. } = *access;
        let parts = b.freeze(self.vector(part, access.by_row));
        let common = lanes.first_active(parts, mask);
        let differs = b.icmp(IntPredicate::LLVMIntNE, parts, b.splat(common, lane_count(mask)));
        self.if_else(lanes.any(lanes.narrow_mask(mask, differs)), None, |this, differs| {
            if differs {
                return this.emit_scattered(access);
            }
            let mut scalar = |value: Value| if value == part { common } else { this.scalar(value) };
            let mut pointer = b.offset(scalar(group.address.base), Value::i64(group.address.constant));
            for term in &group.address.terms {
                let index = b.resize(scalar(term.value), Type::i64(), term.signed);
                pointer = b.offset(pointer, b.mul(index, Value::i64(term.scale)));
            }
            let load = |&Member { slot, .. }: &Member| {
                let bytes = group.offset_of(slot);
                let alignment = group.leader.alignment().min(group.element_bytes);
                b.splat(
                    b.load(access.element, b.offset(pointer, Value::i64(bytes)), alignment),
                    lane_count(mask),
                )
            };
            group.members.iter().map(load).collect()
        })
    }
}
