//! The state of emission inside one region, and the reloading of values from other regions.

use keel_llvm::{Builder, Value};
use rustc_hash::FxHashMap;

use super::branches::if_else;
use super::context::EmitContext;
use super::lanes::{Lanes, Parts, part_types};
use super::tiles::SimdPosition;
use crate::analysis::live_across::SpillKind;
use crate::analysis::shape::Shape;
use crate::analysis::structure::Schedule;
use crate::plan::Plan;

pub struct Widener<'a> {
    pub cx: &'a EmitContext<'a>,
    pub plan: &'a Plan<'a>,
    pub b: &'a Builder,
    pub lanes: Lanes<'a>,
    pub position: SimdPosition,
    /// The active lanes. At least one is active wherever the code has side effects.
    pub mask: Value,
    /// Whether the current block's emulated gathers and scatters are calls.
    pub shares_scattered: bool,
    /// An insertion point before the loop over the tiles, where no SIMD group has yet overwritten the
    /// work-group-uniform spills.
    before_tiles: Value,
    /// An insertion point before the outermost loop that is being emitted.
    pub before_loop: Option<Value>,
    values: FxHashMap<Value, Parts>,
    /// The values from other regions that have been reloaded at a point which dominates the current one.
    reloaded: FxHashMap<Value, Parts>,
    in_choice: bool,
}

/// Where one part of a spilled value is stored.
struct PartAddress {
    address: Value,
    alignment: u32,
}

impl<'a> Widener<'a> {
    pub fn new(cx: &'a EmitContext<'a>, position: SimdPosition, mask: Value, before_tiles: Value) -> Self {
        let plan = cx.plan;
        let b = cx.b;
        let lanes = cx.lanes();

        Self {
            cx,
            plan,
            b,
            lanes,
            position,
            mask,
            shares_scattered: false,
            before_tiles,
            before_loop: None,
            values: FxHashMap::default(),
            reloaded: FxHashMap::default(),
            in_choice: false,
        }
    }

    pub fn shape(&self, value: Value) -> Shape {
        self.plan.shape(value)
    }

    pub fn parts(&mut self, value: Value) -> Parts {
        if !value.is_instruction() {
            return self.cx.arguments.get(&value).cloned().unwrap_or_else(|| vec![value]);
        }
        if let Some(parts) = self.values.get(&value).or_else(|| self.reloaded.get(&value)) {
            return parts.clone();
        }
        let parts = match self.before_loop.take() {
            Some(jump) => {
                let block = self.b.block();
                let location = self.b.location();
                self.b.move_before(jump);
                let parts = self.reload(value);
                self.b.move_to_end(block);
                self.b.set_location(location);
                self.before_loop = Some(jump);
                parts
            }
            None => self.reload(value),
        };
        if !self.in_choice {
            self.reloaded.insert(value, parts.clone());
        }
        parts
    }

    pub fn parts_as(&mut self, value: Value, shape: Shape) -> Parts {
        if value.is_undefined() {
            return part_types(self.plan.vf, shape, value.ty()).into_iter().map(Value::undef).collect();
        }
        let parts = self.parts(value);
        self.lanes.convert(&parts, self.shape(value), shape, value.ty())
    }

    /// The scalar that holds a uniform value.
    pub fn scalar(&mut self, value: Value) -> Value {
        self.parts(value)[0]
    }

    /// The value as a vector of one row's lanes or, with `by_row`, of all rows' lanes.
    pub fn vector(&mut self, value: Value, by_row: bool) -> Value {
        self.parts_as(value, Shape::varying(by_row))[0]
    }

    pub fn all_lanes(&mut self, value: Value) -> Value {
        self.vector(value, self.plan.vf.rows > 1)
    }

    /// Records an instruction's result, which was computed in `shape`.
    pub fn define(&mut self, instruction: Value, parts: &[Value], shape: Shape) {
        let parts = self.lanes.convert(parts, shape, self.shape(instruction), instruction.ty());
        if self.plan.structure.live_across.is_stored(instruction) {
            // The old value is reloaded before its slot is overwritten, because a store of it may have been
            // sunk to the end of its interleave group.
            if let Some(&old) = self.plan.structure.coalesced_slots.get(&instruction) {
                self.parts(old);
            }
            self.spill(instruction, &parts);
        }
        self.values.insert(instruction, parts);
    }

    pub fn define_all_lanes(&mut self, instruction: Value, vector: Value) {
        self.define(instruction, &[vector], self.lanes.any_shape());
    }

    /// This is called at each block, because a value that was reloaded in another block may not dominate this
    /// one.
    pub fn forget_reloaded(&mut self) {
        if self.before_loop.is_none() {
            self.reloaded.clear();
        }
    }

    pub fn if_likely(
        &mut self,
        condition: Value,
        arm: impl FnMut(&mut Self, bool) -> Vec<Value>,
    ) -> Vec<Value> {
        self.if_else(condition, Some(true), arm)
    }

    /// Like [`if_else`], for arms that read the kernel's values.
    pub fn if_else(
        &mut self,
        condition: Value,
        expected: Option<bool>,
        mut arm: impl FnMut(&mut Self, bool) -> Vec<Value>,
    ) -> Vec<Value> {
        let outer = std::mem::replace(&mut self.in_choice, true);
        let values = if_else(self.b, condition, expected, |truth| arm(self, truth));
        self.in_choice = outer;
        values
    }

    /// Runs `body` in a block that never rejoins the main path, so its reloads are neither cached nor hoisted
    /// out of loops.
    pub fn in_exit_block(&mut self, body: impl FnOnce(&mut Self)) {
        let before_loop = self.before_loop.take();
        let reloaded = self.reloaded.clone();
        body(self);
        self.before_loop = before_loop;
        self.reloaded = reloaded;
    }

    /// Spills a value for other regions.
    pub fn spill(&self, value: Value, parts: &[Value]) {
        if let Some(&variable) = self.cx.variables.get(&value) {
            self.b.store(parts[0], variable, variable.alignment());
            return;
        }
        // Lanes that wait in other regions still need what they spilled.
        let keeps_others = self.plan.structure.schedule == Schedule::Independent;
        for (&part, PartAddress { address, alignment }) in parts.iter().zip(self.part_addresses(value)) {
            let merged = if keeps_others && self.shape(value).is_varying() {
                self.lanes.blend(self.mask, part, self.b.load(part.ty(), address, alignment), value.ty())
            } else {
                part
            };
            self.b.store(merged, address, alignment);
        }
    }

    fn reload(&mut self, value: Value) -> Parts {
        match self.plan.structure.live_across.spill_kind(value) {
            Some(SpillKind::Rematerialised) => {
                let (parts, shape) = self.compute(value);
                self.lanes.convert(&parts, shape, self.shape(value), value.ty())
            }
            Some(SpillKind::SpilledUniform) => {
                let variable = self.cx.variables[&value];
                vec![Builder::before(self.before_tiles).load(value.ty(), variable, variable.alignment())]
            }
            Some(SpillKind::Spilled) => {
                let ty = part_types(self.plan.vf, self.shape(value), value.ty())[0];
                self.part_addresses(value)
                    .into_iter()
                    .map(|PartAddress { address, alignment }| self.b.load(ty, address, alignment))
                    .collect()
            }
            None => panic!("{value} is used before it is computed"),
        }
    }

    fn part_addresses(&self, value: Value) -> Vec<PartAddress> {
        let slot = self.cx.storage.slot(value).expect("a spilled value has a slot");
        let count = part_types(self.plan.vf, self.shape(value), value.ty()).len() as u64;
        let start = self.cx.slot_address(self.position, slot);
        (0..count)
            .map(|n| PartAddress {
                address: self.b.offset(start, Value::i64((n * slot.simd_group_bytes / count) as i64)),
                alignment: slot.alignment,
            })
            .collect()
    }
}
