//! Accesses at unrelated addresses: gathers and scatters, or one access for each lane.

use keel_ir::space;
use keel_llvm::{AttributePlace, IntPredicate, Type, Value};

use super::access::VectorAccess;
use super::addresses::Addresses;
use super::transpose::AosAccess;
use crate::emit::branches::if_else;
use crate::emit::lanes::{full_mask, in_row, lane_count};
use crate::emit::per_lane::{StackVector, for_each_active, indexed};
use crate::emit::widener::Widener;

/// With at most this share of the lanes active, a loop over them is faster than a load for every lane.
const SPARSE_SHARE: u32 = 4;
/// A store for each of this many lanes is faster than the mispredicted end of a loop over the active ones.
const FEW_LANES: u32 = 8;

/// Some of the elements that follow each lane's address.
#[derive(Clone)]
pub struct Scattered {
    pub addresses: Addresses,
    pub mask: Value,
    pub element: Type,
    pub alignment: u32,
    /// The indices of the elements, ascending from 0.
    pub slots: Vec<u32>,
    /// A vector for each of them, unless the access is a load.
    pub stored: Vec<Value>,
}

impl Scattered {
    fn span(&self) -> u32 {
        self.slots.last().expect("an access has an element") + 1
    }

    fn offset_of(&self, slot: u32) -> i64 {
        (slot * self.element.bits() / 8).into()
    }

    /// The elements that are loaded as one word, if they are.
    fn word(&self) -> Option<Type> {
        let bits = self.span() * self.element.bits();
        (self.stored.is_empty() && self.span() > 1 && [16, 32, 64].contains(&bits)).then(|| Type::int(bits))
    }

    /// Whether each lane's elements are accessed together, and transposed.
    fn is_transposed(&self) -> bool {
        let share = if self.stored.is_empty() { 2 } else { 1 };
        self.word().is_none() && self.slots.len() > 1 && self.span() as usize <= share * self.slots.len()
    }
}

impl Widener<'_> {
    /// Emits a gather or a scatter. For loads, returns a vector for each member of the interleave group.
    pub fn emit_scattered(&mut self, access: &VectorAccess) -> Vec<Value> {
        let scattered = self.describe(access);
        self.access_lanes(&scattered)
    }

    /// The same where a prediction has failed. If that is rare, little code is spent on it.
    pub fn emit_unpredicted(&mut self, access: &VectorAccess) -> Vec<Value> {
        let scattered = self.describe(access);
        if self.is_native(&scattered) || self.shares_scattered || access.group.may_often_scatter(self.plan) {
            self.access_lanes(&scattered)
        } else {
            self.lane_loop(&scattered)
        }
    }

    pub fn describe(&mut self, access: &VectorAccess) -> Scattered {
        let VectorAccess { group, pointer, element, by_row, mask, .. } = *access;
        let addresses = self.addresses(pointer, &group.address, by_row, mask);
        Scattered {
            addresses: addresses.moved(self.b, group.offset_of(0)),
            mask,
            element,
            alignment: group.leader.alignment().min(group.element_bytes),
            slots: group.members.iter().map(|member| member.slot).collect(),
            stored: access.stored.iter().flatten().flatten().copied().collect(),
        }
    }

    fn is_native(&self, access: &Scattered) -> bool {
        let bits = access.word().unwrap_or(access.element).bits();
        self.cx.machine.has_indexed(!access.stored.is_empty(), bits) && !access.is_transposed()
    }

    pub fn access_lanes(&self, access: &Scattered) -> Vec<Value> {
        if self.is_native(access) {
            self.by_slot(access, |element, offset, data| self.native(access, element, offset, data))
        } else if self.shares_scattered {
            self.call_shared(access, |access| self.emulated(access, true))
        } else {
            self.emulated(access, false)
        }
    }

    /// `is_shared` says that the code's size hardly matters.
    fn emulated(&self, access: &Scattered, is_shared: bool) -> Vec<Value> {
        let (b, lanes, mask) = (self.b, self.lanes, access.mask);
        let count = lane_count(mask);
        if !access.stored.is_empty() && count <= FEW_LANES && !is_shared {
            let stored = access.stored.iter().map(|&data| lanes.fill_inactive(data, mask)).collect();
            return self.unrolled(&Scattered { stored, ..access.clone() });
        }
        if !access.stored.is_empty() {
            let full = Scattered { mask: full_mask(count), ..access.clone() };
            return if_else(b, lanes.all(mask), None, |is_full| {
                if is_full { self.unrolled(&full) } else { self.lane_loop(access) }
            });
        }
        if !is_shared {
            return self.unrolled(access);
        }
        let active = b.intrinsic("llvm.ctpop", &[Type::i64()], &[b.zext(lanes.bits(mask), Type::i64())]);
        let is_sparse = b.icmp(IntPredicate::LLVMIntULE, active, Value::i64((count / SPARSE_SHARE).into()));
        if_else(
            b,
            is_sparse,
            None,
            |is_sparse| if is_sparse { self.lane_loop(access) } else { self.unrolled(access) },
        )
    }

    fn lane_loop(&self, access: &Scattered) -> Vec<Value> {
        let (b, lanes) = (self.b, self.lanes);
        let Scattered { mask, element, alignment, .. } = *access;
        let pointers = self.lane_addresses(&access.addresses, mask);
        let on_stack = |n| match access.stored.get(n) {
            Some(&data) => StackVector::holding(lanes, data),
            None => StackVector::new(b, element, lane_count(mask)),
        };
        let vectors: Vec<_> = (0..access.slots.len()).map(on_stack).collect();
        let is_load = access.stored.is_empty();
        for_each_active(lanes, mask, |lane| {
            let first = pointers.read(lanes, lane);
            for (&slot, vector) in access.slots.iter().zip(&vectors) {
                let pointer = b.offset(first, Value::i64(access.offset_of(slot)));
                if is_load {
                    vector.write(lanes, b.load(element, pointer, alignment), Some(lane));
                } else {
                    b.store(vector.read(lanes, Some(lane)), pointer, alignment);
                }
            }
        });
        vectors.iter().filter(|_| is_load).map(|it| it.read(lanes, None)).collect()
    }

    /// Inactive lanes repeat an active one's access, so a store must have that lane's values in them.
    fn unrolled(&self, access: &Scattered) -> Vec<Value> {
        let b = self.b;
        let Scattered { ref addresses, mask, element, alignment, .. } = *access;
        if access.is_transposed() {
            let pointers: Vec<_> = self.lane_pointers(addresses, 0, mask).collect();
            let is_local = pointers[0].ty().address_space() == space::LOCAL;
            let aos = AosAccess { lanes: self.lanes, pointers, element, alignment };
            if !access.stored.is_empty() {
                aos.store(&access.stored);
                return Vec::new();
            }
            let columns = aos.load(access.span(), |_| is_local);
            return access.slots.iter().map(|&slot| columns[slot as usize]).collect();
        }
        // The loads are volatile because LLVM would otherwise move a load from a constant table far from the load of
        // its index.
        let is_indirect = !matches!(addresses, Addresses::Linear { .. });
        self.by_slot(access, |element, offset, data| {
            let pointers = (0..).map(Value::i64).zip(self.lane_pointers(addresses, offset, mask));
            pointers.fold(Value::poison(element.vector(lane_count(mask))), |vector, (lane, pointer)| {
                match data {
                    Some(data) => b.store(b.extract_element(data, lane), pointer, alignment),
                    None => b.insert_element(
                        vector,
                        b.load(element, pointer, alignment).set_volatile(is_indirect),
                        lane,
                    ),
                }
            })
        })
    }

    /// Calls `each` with the type, the offset and the stored vector of each element, or once for a word of elements.
    fn by_slot(&self, access: &Scattered, each: impl Fn(Type, i64, Option<Value>) -> Value) -> Vec<Value> {
        let (b, element) = (self.b, access.element);
        if let Some(word) = access.word() {
            let words = each(word, 0, None);
            let part = |&slot: &u32| {
                let shifted = b.lshr(words, Value::int(words.ty(), (slot * element.bits()).into()));
                self.lanes
                    .retype(b.trunc(shifted, words.ty().with_element(Type::int(element.bits()))), element)
            };
            return access.slots.iter().map(part).collect();
        }
        let slots = access.slots.iter().enumerate();
        let results: Vec<_> = slots
            .map(|(n, &slot)| each(element, access.offset_of(slot), access.stored.get(n).copied()))
            .collect();
        if access.stored.is_empty() { results } else { Vec::new() }
    }

    fn native(&self, access: &Scattered, element: Type, offset: i64, data: Option<Value>) -> Value {
        let mask = access.mask;
        let ty = element.vector(lane_count(mask));
        let pointers = self.pointer_vector(&access.addresses.moved(self.b, offset), mask);
        let (name, arguments) = match data {
            Some(data) => ("llvm.masked.scatter", [data, pointers, mask]),
            None => ("llvm.masked.gather", [pointers, mask, Value::poison(ty)]),
        };
        let call = self.b.intrinsic(name, &[ty, pointers.ty()], &arguments);
        call.add_attribute(
            AttributePlace::Parameter(data.is_some().into()),
            "align",
            access.alignment.into(),
        );
        call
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
                Box::new(move |lane| indexed(b, base, index(lane), signed, scale))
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
