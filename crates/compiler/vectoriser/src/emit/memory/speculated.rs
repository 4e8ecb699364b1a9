//! Loads that are predicted to read a short window of memory, or one address. Each has a run-time test, and falls back
//! on a gather.

use keel_llvm::{IntPredicate, Type, Value};

use super::access::{RowStarts, VectorAccess};
use super::addresses::in_one_page;
use crate::emit::lanes::{is_full, lane_count};
use crate::emit::widener::Widener;
use crate::plan::interleave::{Member, Window};

impl Widener<'_> {
    /// Returns a vector for each member of the interleave group.
    pub fn load_window(&mut self, access: &VectorAccess, window: &Window) -> Vec<Value> {
        let b = self.b;
        let group = access.group;
        let columns = self.plan.vf.columns;
        let RowStarts { firsts, holds } = self.first_addresses(access);
        let back = (window.starts[0] + group.leader_slot()) * group.element_bytes;
        self.prefetch(group, firsts[0], (window.length * group.element_bytes).into());
        // Both ends of the window are readable if all lanes are active, or if one is and the window lies in one page.
        let mut is_readable = self.lanes.all(access.mask);
        if let [first] = firsts[..]
            && !is_full(access.mask)
        {
            let is_in_page = in_one_page(b, first, back, window.length * group.element_bytes);
            is_readable = b.or(is_readable, b.and(is_in_page, self.lanes.any(access.mask)));
        }
        self.if_likely(b.and(holds, is_readable), |this, holds| {
            if !holds {
                return this.emit_scattered(access);
            }
            let ty = access.element.vector(window.length);
            let alignment = group.leader.alignment().min(group.element_bytes);
            let load = |&first: &Value| b.load(ty, b.offset(first, Value::i64(-i64::from(back))), alignment);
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
