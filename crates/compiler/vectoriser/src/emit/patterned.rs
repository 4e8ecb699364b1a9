//! Loads whose lanes probably pick from a short stretch of memory in a known pattern: one load, and a shuffle.

use keel_llvm::Value;

use super::lanes::lane_count;
use super::memory::{Movement, RowStarts};
use super::widener::Widener;
use crate::analysis::runs::{Member, Stretch};

impl Widener<'_> {
    /// Gives a vector for each member of the run.
    pub fn load_patterned(&mut self, movement: &Movement, stretch: &Stretch) -> Vec<Value> {
        let b = self.b;
        let run = movement.run;
        let columns = self.plan.step.columns;
        let RowStarts { firsts, holds } = self.first_addresses(movement);
        // Only lanes that are active show that both ends of the stretch may be read.
        self.usually(b.and(holds, self.lanes.all(movement.mask)), |this, holds| {
            if !holds {
                return this.move_scattered(movement);
            }
            let back = i64::from((stretch.places[0] + run.leader_slot()) * run.element_bytes);
            let ty = movement.element.vector(stretch.length);
            let alignment = run.leader.alignment().min(run.element_bytes);
            let load = |&first: &Value| b.load(ty, b.offset(first, Value::i64(-back)), alignment);
            let all = this.lanes.concat(&firsts.iter().map(load).collect::<Vec<_>>());
            let position =
                |lane: u32| lane / columns * stretch.length + stretch.places[(lane % columns) as usize];
            let member = |&Member { slot, .. }: &Member| {
                b.permute(all, (0..lane_count(movement.mask)).map(|lane| (position(lane) + slot) as i32))
            };
            run.members.iter().map(member).collect()
        })
    }
}
