//! Plain loads and stores: dispatches on the kind of access, and emits the run-time tests of speculated
//! strides.

use keel_llvm::{IntPredicate, Opcode, Type, Value};

use crate::analysis::indices::address::Term;
use crate::analysis::shape::Shape;
use crate::emit::branches::if_then;
use crate::emit::lanes::{Parts, in_row, is_full, lane_count, sequence};
use crate::emit::widener::Widener;
use crate::instruction::{accessed_address, accessed_type};
use crate::plan::interleave::{AccessKind, InterleaveGroup, InterleaveGroups, Member, Prediction};

/// An interleave group that is ready to be emitted. Each vector holds one of its elements for all lanes.
pub struct VectorAccess<'a> {
    pub group: &'a InterleaveGroup,
    /// The leader's address in the scalar kernel.
    pub pointer: Value,
    pub element: Type,
    pub by_row: bool,
    pub mask: Value,
    /// For a store, the vector to store in each slot, with `None` for a gap.
    pub stored: Option<Vec<Option<Value>>>,
}

pub struct RowStarts {
    /// The address in each row's first lane.
    pub firsts: Parts,
    /// An `i1` that says whether the other lanes' addresses are as predicted.
    pub holds: Value,
}

impl Widener<'_> {
    /// Emits a load or a store. Returns false if it has no vector form.
    pub fn access(&mut self, access: Value, groups: &InterleaveGroups) -> bool {
        let pointer = accessed_address(access).expect("an access has an address");
        if let Some(array) = self.plan.structure.private.accessed(access) {
            self.interleaved_access(access, pointer, array);
        } else if let Some(group) = groups.of(access) {
            if group.leader == access {
                self.emit_interleave_group(group, pointer);
            }
        } else if !self.shape(pointer).is_row_uniform() {
            return false;
        } else if access.is(Opcode::LLVMLoad) {
            let pointers = self.parts(pointer);
            let by_row = self.shape(pointer).by_row;
            let parts = self.load_row_uniform(access, &pointers, self.mask);
            self.define(access, &parts, Shape { by_row, ..Shape::UNIFORM });
        } else {
            return self.store_row_uniform(access, pointer);
        }
        true
    }

    /// Emits one scalar load for each pointer. There is either one pointer for all rows, or one for each row.
    fn load_row_uniform(&self, load: Value, pointers: &[Value], mask: Value) -> Parts {
        self.without_inactive_rows(pointers, mask)
            .into_iter()
            .map(|pointer| self.copy(load, &[pointer]))
            .collect()
    }

    /// An inactive row's address can be anything, so that row gets an active row's.
    pub fn without_inactive_rows(&self, pointers: &[Value], mask: Value) -> Parts {
        let b = self.b;
        if pointers.len() == 1 || is_full(mask) {
            return pointers.to_vec();
        }
        let active: Vec<_> = (0..self.plan.vf.rows).map(|row| self.lanes.row_is_active(mask, row)).collect();
        let rows = || pointers.iter().zip(&active);
        let safe = rows()
            .skip(1)
            .fold(pointers[0], |safe, (&pointer, &is_active)| b.select(is_active, pointer, safe));
        rows().map(|(&pointer, &is_active)| b.select(is_active, pointer, safe)).collect()
    }

    /// Emits a store to row-uniform addresses. When several lanes store to one address, any of them may win.
    fn store_row_uniform(&mut self, store: Value, pointer: Value) -> bool {
        let lanes = self.lanes;
        let value = store.operand(0);
        let vf = self.plan.vf;
        let pointers = self.parts(pointer);
        let shape = self.shape(value);
        if pointers.len() == 1 && shape.is_uniform() {
            let value = self.scalar(value);
            self.copy(store, &[value, pointers[0]]);
            return true;
        }
        if !value.ty().is_scalar() {
            return false;
        }
        let vector = self.all_lanes(value);
        let length = vf.lanes() / pointers.len() as u32;
        for (row, &pointer) in (0..).zip(&pointers) {
            let values = lanes.slice(vector, row, length);
            let mask = lanes.slice(self.mask, row, length);
            if_then(self.b, lanes.any(mask), || {
                self.copy(store, &[lanes.first_active(values, mask), pointer]);
            });
        }
        true
    }

    fn emit_interleave_group(&mut self, group: &InterleaveGroup, pointer: Value) {
        let is_store = group.leader.is(Opcode::LLVMStore);
        let addresses =
            group.address.terms.iter().map(|term| term.value).chain([group.address.base, pointer]);
        let by_row = if is_store {
            self.plan.vf.rows > 1
        } else {
            addresses.into_iter().any(|it| self.shape(it).by_row)
        };
        let element = accessed_type(group.leader);
        let stored = is_store.then(|| {
            let mut slots = vec![None; group.span() as usize];
            for &Member { instruction: store, slot } in &group.members {
                slots[slot as usize] =
                    Some(self.lanes.retype(self.vector(store.operand(0), by_row), element));
            }
            slots
        });
        let access = VectorAccess {
            group,
            pointer,
            element,
            by_row,
            mask: self.lanes.mask_for(self.mask, by_row),
            stored,
        };
        let loaded = match group.kind {
            AccessKind::Speculated(Prediction::Runs(length)) => self.access_runs(&access, length),
            AccessKind::Scattered => self.emit_scattered(&access),
            AccessKind::Speculated(Prediction::Window(ref window)) => self.load_window(&access, window),
            AccessKind::Speculated(Prediction::Uniform(part)) => self.load_if_uniform(&access, part),
            AccessKind::Strided(stride) | AccessKind::Speculated(Prediction::Stride(stride)) => {
                let starts = self.first_addresses(&access);
                self.prefetch(group, starts.firsts[0], stride.saturating_mul(self.plan.vf.columns.into()));
                if stride == 0 {
                    self.load_by_row(&access, &starts)
                } else {
                    self.emit_strided(&access, &starts, stride)
                }
            }
        };
        for (&Member { instruction: load, .. }, &vector) in group.members.iter().zip(&loaded) {
            self.define(load, &[self.lanes.retype(vector, load.ty())], Shape::varying(by_row));
        }
    }

    /// Emits a load whose address is predicted to be the same within each row.
    fn load_by_row(&mut self, access: &VectorAccess, starts: &RowStarts) -> Vec<Value> {
        let VectorAccess { group, element, by_row, .. } = *access;
        self.if_likely(starts.holds, |this, holds| {
            if !holds {
                return this.emit_unpredicted(access);
            }
            let parts = this.load_row_uniform(group.leader, &starts.firsts, this.mask);
            this.lanes.convert(&parts, Shape { by_row, ..Shape::UNIFORM }, Shape::varying(by_row), element)
        })
    }

    /// Computes the leader's address in each row's first lane, and tests whether the group's stride or
    /// pattern holds from there.
    pub fn first_addresses(&mut self, access: &VectorAccess) -> RowStarts {
        let b = self.b;
        let rows = 0..self.lanes.rows(access.by_row);
        let mut holds = Value::bool(true);
        if !self.shape(access.pointer).is_varying() {
            let parts = self.parts(access.pointer);
            return RowStarts { firsts: rows.map(|row| in_row(&parts, row)).collect(), holds };
        }
        let address = &access.group.address;
        let base = self.parts(address.base);
        let mut firsts: Parts =
            rows.map(|row| b.offset(in_row(&base, row), Value::i64(address.constant))).collect();
        for &term in &address.terms {
            let values = self.first_values(term, &access.group.kind, &mut holds);
            for (row, first) in (0..).zip(&mut firsts) {
                *first = b.offset(*first, b.mul(in_row(&values, row), Value::i64(term.scale)));
            }
        }
        RowStarts { firsts, holds }
    }

    /// Computes a term's extended value in each row's first lane. Any run-time tests that this needs are
    /// and-ed into `holds`.
    fn first_values(
        &mut self,
        Term { value, signed, .. }: Term,
        kind: &AccessKind,
        holds: &mut Value,
    ) -> Parts {
        let b = self.b;
        let lanes = self.lanes;
        let shape = self.shape(value);
        let ty = value.ty();
        let extend = |narrow| b.resize(narrow, Type::i64(), signed);
        if shape.stride.is_some() && shape.survives_extension(signed) {
            return self.parts(value).into_iter().map(extend).collect();
        }
        let columns = self.plan.vf.columns;
        let offsets = match kind {
            AccessKind::Speculated(Prediction::Window(window)) => window.pattern.offsets(value),
            _ => {
                let stride =
                    self.plan.indices.of(value).lane.likely().expect("a speculated access has a stride");
                (0..columns.into()).map(|column: i64| column * stride).collect()
            }
        };
        let firsts: Parts = if shape.is_varying() {
            let vector = b.freeze(self.vector(value, shape.by_row));
            let first = |row: u32| b.extract_element(vector, Value::i64((row * columns).into()));
            let firsts: Parts = (0..lanes.rows(shape.by_row)).map(first).collect();
            let row_uniform = lanes.convert(&firsts, Shape { stride: Some(0), ..shape }, shape, ty)[0];
            let lane_offsets =
                sequence(ty, lane_count(vector), |lane| offsets[lane as usize % offsets.len()]);
            let differs = b.icmp(IntPredicate::LLVMIntNE, vector, b.add(row_uniform, lane_offsets));
            *holds = b.and(
                *holds,
                b.not(lanes.any(lanes.narrow_mask(lanes.mask_for(self.mask, shape.by_row), differs))),
            );
            firsts
        } else {
            self.parts(value).into_iter().map(|first| b.freeze(b.trunc(first, ty))).collect()
        };
        let firsts: Parts = firsts.into_iter().map(extend).collect();
        let ends = offsets.iter().min().into_iter().chain(offsets.iter().max());
        for &offset in ends.filter(|&&offset| offset != 0 && ty.bits() < 64) {
            for &first in &firsts {
                let far = b.add(first, Value::i64(offset));
                *holds = b.and(*holds, b.icmp(IntPredicate::LLVMIntEQ, far, extend(b.trunc(far, ty))));
            }
        }
        firsts
    }
}
