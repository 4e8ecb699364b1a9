//! Accesses at unrelated addresses: gathers and scatters, or one access for each lane.

use keel_ir::space;
use keel_llvm::{AttributePlace, Type, Value};

use super::access::VectorAccess;
use super::transpose::AosAccess;
use crate::analysis::indices::address::Term;
use crate::emit::lanes::{in_row, is_full, lane_count, sequence};
use crate::emit::widener::Widener;

/// Every lane's address, in the form that is cheapest to use.
#[derive(Clone)]
pub enum Addresses {
    /// `base + index * scale`. Gathers take twice as many 32-bit indices as pointers.
    Indexed {
        base: Value,
        index: Value,
        signed: bool,
        scale: i64,
    },
    /// All lanes are active, and each row has this stride.
    Linear {
        firsts: Vec<Value>,
        stride: i64,
    },
    Pointers(Value),
}

impl Widener<'_> {
    /// Emits a gather or a scatter. For loads, returns a vector for each member of the interleave group.
    pub fn emit_scattered(&mut self, access: &VectorAccess) -> Vec<Value> {
        let VectorAccess { group, element, mask, .. } = *access;
        let addresses = self.addresses(access);
        let alignment = group.leader.alignment().min(group.element_bytes);
        let offset =
            |slot: u32| (i64::from(slot) - i64::from(group.leader_slot())) * i64::from(group.element_bytes);
        let span = group.span();
        let members = group.members.iter().map(|member| member.slot);
        let aos = || {
            let pointers = self.lane_pointers(&addresses, offset(0), mask).collect();
            AosAccess { lanes: self.lanes, pointers, element, alignment }
        };
        match &access.stored {
            Some(stored) if span > 1 && group.members.len() == span as usize => {
                let filled: Vec<_> =
                    stored.iter().flatten().map(|&it| self.lanes.fill_inactive(it, mask)).collect();
                aos().store(&filled);
                Vec::new()
            }
            Some(stored) => {
                for slot in members {
                    let data = stored[slot as usize].expect("a member has a value");
                    self.scatter(data, &addresses, offset(slot), mask, alignment);
                }
                Vec::new()
            }
            None if span > 1 && [16, 32, 64].contains(&(span * element.bits())) => {
                let words =
                    self.gather(Type::int(span * element.bits()), &addresses, offset(0), mask, alignment);
                let part =
                    |slot: u32| self.b.lshr(words, Value::int(words.ty(), (slot * element.bits()).into()));
                let bits =
                    |slot| self.b.trunc(part(slot), words.ty().with_element(Type::int(element.bits())));
                members.map(|slot| self.lanes.retype(bits(slot), element)).collect()
            }
            None if group.members.len() > 1 && span as usize <= 2 * group.members.len() => {
                let columns = aos().load(span);
                members.map(|slot| columns[slot as usize]).collect()
            }
            None => {
                members.map(|slot| self.gather(element, &addresses, offset(slot), mask, alignment)).collect()
            }
        }
    }

    pub fn gather(
        &self,
        element: Type,
        addresses: &Addresses,
        offset: i64,
        mask: Value,
        alignment: u32,
    ) -> Value {
        let b = self.b;
        if !self.cx.machine.gathers || element.bits() < 32 {
            let pointers = self.lane_pointers(addresses, offset, mask);
            let is_indirect = !matches!(addresses, Addresses::Linear { .. });
            let empty = Value::poison(element.vector(lane_count(mask)));
            return (0..).zip(pointers).fold(empty, |vector, (lane, pointer)| {
                // The load is volatile because LLVM would otherwise move a load from a constant table far
                // from the load of its index.
                let load = b.load(element, pointer, alignment).set_volatile(is_indirect);
                b.insert_element(vector, load, Value::i64(lane))
            });
        }
        let ty = element.vector(lane_count(mask));
        let pointers = self.pointer_vector(addresses, offset, mask);
        let gather =
            b.intrinsic("llvm.masked.gather", &[ty, pointers.ty()], &[pointers, mask, Value::poison(ty)]);
        gather.add_attribute(AttributePlace::Parameter(0), "align", alignment.into());
        gather
    }

    pub fn scatter(&self, data: Value, addresses: &Addresses, offset: i64, mask: Value, alignment: u32) {
        let b = self.b;
        if !self.cx.machine.scatters || data.ty().bits() < 32 {
            let data = self.lanes.fill_inactive(data, mask);
            for (lane, pointer) in (0..).zip(self.lane_pointers(addresses, offset, mask)) {
                b.store(b.extract_element(data, Value::i64(lane)), pointer, alignment);
            }
            return;
        }
        let pointers = self.pointer_vector(addresses, offset, mask);
        let scatter =
            b.intrinsic("llvm.masked.scatter", &[data.ty(), pointers.ty()], &[data, pointers, mask]);
        scatter.add_attribute(AttributePlace::Parameter(1), "align", alignment.into());
    }

    fn addresses(&mut self, access: &VectorAccess) -> Addresses {
        let b = self.b;
        let address = &access.group.address;
        let by_row = access.by_row;
        if let Some(stride) = self.shape(access.pointer).stride
            && is_full(access.mask)
        {
            return Addresses::Linear { firsts: self.parts(access.pointer), stride };
        }
        let (uniform, others): (Vec<&Term>, Vec<&Term>) =
            address.terms.iter().partition(|term| self.shape(term.value).is_uniform());
        if !self.shape(address.base).is_uniform() {
            return Addresses::Pointers(self.vector(access.pointer, by_row));
        }
        let base = self.scalar(address.base);
        if base.ty().address_space() == space::LOCAL {
            // Any distance within local memory fits in 32 bits.
            let ty = Type::i32().vector(lane_count(access.mask));
            let mut index = Value::int(ty, address.constant);
            for term in &address.terms {
                index = b.add(
                    index,
                    b.mul(
                        b.resize(self.vector(term.value, by_row), ty, term.signed),
                        Value::int(ty, term.scale),
                    ),
                );
            }
            return Addresses::Indexed { base, index, signed: true, scale: 1 };
        }
        let &[&Term { value, signed, scale }] = others.as_slice() else {
            return Addresses::Pointers(self.vector(access.pointer, by_row));
        };
        let mut base = b.offset(base, Value::i64(address.constant));
        for term in uniform {
            base = b.offset(
                base,
                b.mul(b.resize(self.scalar(term.value), Type::i64(), term.signed), Value::i64(term.scale)),
            );
        }
        // The lanes will be read back from memory, where a vector of booleans or odd-sized integers would be
        // packed.
        let index = self.vector(value, by_row);
        let whole_bytes = Type::int(value.ty().bits().next_power_of_two().max(8));
        let index = b.resize(index, index.ty().with_element(whole_bytes), signed);
        Addresses::Indexed { base, index, signed, scale }
    }

    fn indexed(&self, base: Value, index: Value, signed: bool, scale: i64) -> Value {
        let wide = self.b.resize(index, index.ty().with_element(Type::i64()), signed);
        match u64::try_from(scale) {
            Ok(size) => self.b.gep(Type::i8().array(size), base, &[wide]),
            Err(_) => self.b.offset(base, self.b.mul(wide, Value::int(wide.ty(), scale))),
        }
    }

    fn pointer_vector(&self, addresses: &Addresses, offset: i64, mask: Value) -> Value {
        let moved = |pointer| self.b.offset(pointer, Value::i64(offset));
        match *addresses {
            Addresses::Indexed { base, index, signed, scale } => {
                self.indexed(moved(base), index, signed, scale)
            }
            Addresses::Pointers(pointers) => moved(pointers),
            Addresses::Linear { ref firsts, stride } => {
                let columns = self.plan.vf.columns;
                let ty = Type::i64();
                let lane_offsets = sequence(ty, columns, |column| column * stride + offset);
                let rows = (0..lane_count(mask) / columns)
                    .map(|row| self.b.offset(in_row(firsts, row), lane_offsets));
                self.lanes.concat(&rows.collect::<Vec<_>>())
            }
        }
    }

    /// Yields each lane's pointer. Inactive lanes repeat an active one, so that no branch is needed. The
    /// pointers are computed lazily, since they would not all fit in registers.
    fn lane_pointers<'s>(
        &'s self,
        addresses: &'s Addresses,
        offset: i64,
        mask: Value,
    ) -> impl Iterator<Item = Value> {
        let b = self.b;
        let columns = self.plan.vf.columns;
        let moved = move |pointer, bytes| b.offset(pointer, Value::i64(offset + bytes));
        // Lanes are extracted through memory, since extracting them from a register would compete for the
        // shuffle unit with inserting the results. The loads are volatile only so that LLVM does not undo
        // this.
        let spill = |vector: Value| {
            let element = vector.ty().element();
            let spill = b.variable(vector.ty(), 64);
            b.store(self.lanes.fill_inactive(vector, mask), spill, 64);
            move |lane: u32| {
                b.load(element, b.gep(element, spill, &[Value::i64(lane.into())]), 1).set_volatile(true)
            }
        };
        let pointer: Box<dyn Fn(u32) -> Value> = match *addresses {
            Addresses::Indexed { base, index, signed, scale } => {
                let base = moved(base, 0);
                let index = spill(index);
                Box::new(move |lane| self.indexed(base, index(lane), signed, scale))
            }
            Addresses::Pointers(pointers) => {
                let pointer = spill(pointers);
                Box::new(move |lane| moved(pointer(lane), 0))
            }
            Addresses::Linear { ref firsts, stride } => Box::new(move |lane| {
                moved(in_row(firsts, lane / columns), i64::from(lane % columns) * stride)
            }),
        };
        (0..lane_count(mask)).map(pointer)
    }
}
