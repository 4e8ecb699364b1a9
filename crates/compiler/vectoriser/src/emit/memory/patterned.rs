//! Loads whose lanes are predicted to read a short window of memory in a known pattern. They become one load
//! and a shuffle.

use keel_llvm::Value;

use super::access::{RowStarts, VectorAccess};
use crate::emit::lanes::lane_count;
use crate::emit::widener::Widener;
use crate::plan::interleave::{Member, Window};

impl Widener<'_> {
    /// Returns a vector for each member of the interleave group.
    pub fn load_patterned(&mut self, access: &VectorAccess, window: &Window) -> Vec<Value> {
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
            let all = this.lanes.concat(&firsts.iter().map(load).collect::<Vec<_>>());
            let position =
                |lane: u32| lane / columns * window.length + window.starts[(lane % columns) as usize];
            let member = |&Member { slot, .. }: &Member| {
                b.permute(all, (0..lane_count(access.mask)).map(|lane| (position(lane) + slot) as i32))
            };
            group.members.iter().map(member).collect()
        })
    }
}
