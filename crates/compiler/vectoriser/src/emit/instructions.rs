//! Dispatches each instruction of a block to the emitter for its kind.

use keel_llvm::{Opcode, Value};

use super::widener::Widener;
use crate::analysis::regions::Entry;
use crate::analysis::shape::Shape;
use crate::analysis::transfer::value_operands;
use crate::instruction::{Call, intrinsic_name, is_division, is_plain_access, is_speculable};
use crate::plan::interleave::InterleaveGroups;

impl Widener<'_> {
    pub fn emit_body(&mut self, block: usize) {
        let structure = self.plan.structure;
        let groups = &self.plan.accesses[block];
        self.shares_scattered = self.plan.shares_scattered[block];
        for &instruction in structure.graph.body(block) {
            self.b.set_location(instruction.location());
            match structure.regions.entry[block] {
                // A collective that begins a region has been evaluated before the region runs.
                Some(Entry::Collective(call) | Entry::Masked(call)) if call == instruction => {
                    self.receive(call)
                }
                _ if Call::of(instruction).is_some_and(Call::is_marker) => {}
                _ => self.emit_instruction(instruction, groups),
            }
        }
    }

    fn emit_instruction(&mut self, instruction: Value, groups: &InterleaveGroups) {
        let is_uniform = || value_operands(instruction).into_iter().all(|it| self.shape(it).is_uniform());
        if is_speculable(instruction) || is_division(instruction) {
            let (parts, shape) = self.compute(instruction);
            self.define(instruction, &parts, shape);
        } else if let Some(Call::Collective(collective)) = Call::of(instruction) {
            self.collective(collective, instruction);
        } else if let Some(Call::Masked(_)) = Call::of(instruction) {
            self.masked_collective(instruction);
        } else if let Some(&form) = self.plan.calls.get(&instruction) {
            self.call_form(instruction, form);
        } else if Call::of(instruction) == Some(Call::Update) {
            self.update(instruction);
        } else if self.plan.vf.lanes() == 1 || (is_idempotent(instruction) && is_uniform()) {
            let operands = self.row_operands(instruction, 0);
            let result = self.run_scalar(instruction, &operands);
            if !instruction.ty().is_void() {
                self.define(instruction, &[result], Shape::UNIFORM);
            }
        } else if !((is_plain_access(instruction) && self.access(instruction, groups))
            || self.combine_atomic(instruction)
            || self.add_lanes_to_partial_sum(instruction)
            || self.combine_collisions(instruction))
        {
            let by_row = if is_plain_access(instruction) && instruction.is(Opcode::LLVMLoad) {
                self.shape(instruction).by_row
            } else {
                self.plan.vf.rows > 1
            };
            if let Some(result) = self.repeat_per_lane(instruction, by_row) {
                self.define(instruction, &[result], Shape::varying(by_row));
            }
        }
    }
}

/// Whether executing an instruction once is enough for all lanes that have the same operands.
fn is_idempotent(instruction: Value) -> bool {
    let is_access = instruction.is(Opcode::LLVMLoad) || instruction.is(Opcode::LLVMStore);
    (is_access && !is_plain_access(instruction))
        || instruction.is(Opcode::LLVMFence)
        || Call::of(instruction) == Some(Call::Function)
        || intrinsic_name(instruction).is_some_and(|name| name == "memcpy" || name == "memset")
}
