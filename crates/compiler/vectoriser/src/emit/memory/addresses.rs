//! The addresses of an access whose lanes are not adjacent in memory.

use keel_ir::space;
use keel_llvm::{Builder, IntPredicate, Type, Value};

use crate::analysis::indices::address::{Address, Term};
use crate::emit::lanes::{in_row, is_full, lane_count, sequence};
use crate::emit::per_lane::{LaneOperand, StackVector, indexed};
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

impl Addresses {
    pub fn moved(&self, b: &Builder, bytes: i64) -> Self {
        let moved = |pointer| if bytes == 0 { pointer } else { b.offset(pointer, Value::i64(bytes)) };
        match *self {
            Self::Indexed { base, index, signed, scale } => {
                Self::Indexed { base: moved(base), index, signed, scale }
            }
            Self::Linear { ref firsts, stride } => {
                Self::Linear { firsts: firsts.iter().copied().map(moved).collect(), stride }
            }
            Self::Pointers(pointers) => Self::Pointers(moved(pointers)),
        }
    }
}

impl Widener<'_> {
    /// `address` is the decomposition of `pointer`.
    pub fn addresses(&mut self, pointer: Value, address: &Address, by_row: bool, mask: Value) -> Addresses {
        let b = self.b;
        if let Some(stride) = self.shape(pointer).stride
            && is_full(mask)
        {
            return Addresses::Linear { firsts: self.parts(pointer), stride };
        }
        let (uniform, others): (Vec<&Term>, Vec<&Term>) =
            address.terms.iter().partition(|term| self.shape(term.value).is_uniform());
        if !self.shape(address.base).is_uniform() {
            return Addresses::Pointers(self.vector(pointer, by_row));
        }
        let base = self.scalar(address.base);
        if base.ty().address_space() == space::LOCAL {
            // Any distance within local memory fits in 32 bits.
            let ty = Type::i32().vector(lane_count(mask));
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
        let mut base = b.offset(base, Value::i64(address.constant));
        for term in uniform {
            base = b.offset(
                base,
                b.mul(b.resize(self.scalar(term.value), Type::i64(), term.signed), Value::i64(term.scale)),
            );
        }
        let &[&Term { value, signed, scale }] = others.as_slice() else {
            // Where a loop moves only the base, the offsets are then computed and tested before it.
            let ty = Type::i64().vector(lane_count(mask));
            let index = others.into_iter().fold(Value::zero(ty), |sum, term| {
                let index = b.resize(self.vector(term.value, by_row), ty, term.signed);
                b.add(sum, b.mul(index, Value::int(ty, term.scale)))
            });
            return Addresses::Indexed { base, index, signed: true, scale: 1 };
        };
        // The lanes will be read back from memory, where a vector of booleans or odd-sized integers would be
        // packed.
        let index = self.vector(value, by_row);
        let whole_bytes = Type::int(value.ty().bits().next_power_of_two().max(8));
        let index = b.resize(index, index.ty().with_element(whole_bytes), signed);
        Addresses::Indexed { base, index, signed, scale }
    }

    pub fn pointer_vector(&self, addresses: &Addresses, mask: Value) -> Value {
        match *addresses {
            Addresses::Indexed { base, index, signed, scale } => indexed(self.b, base, index, signed, scale),
            Addresses::Pointers(pointers) => pointers,
            Addresses::Linear { ref firsts, stride } => {
                let columns = self.plan.vf.columns;
                let ty = Type::i64();
                let lane_offsets = sequence(ty, columns, |column| column * stride);
                let rows = (0..lane_count(mask) / columns)
                    .map(|row| self.b.offset(in_row(firsts, row), lane_offsets));
                self.lanes.b.concat(&rows.collect::<Vec<_>>())
            }
        }
    }

    /// For a loop over the lanes. An index stays narrow, since an addressing mode extends and scales it for free.
    pub fn lane_addresses(&self, addresses: &Addresses, mask: Value) -> LaneOperand {
        match *addresses {
            Addresses::Indexed { base, index, signed, scale } => {
                LaneOperand::Indexed { base, index: StackVector::holding(self.lanes, index), signed, scale }
            }
            _ => LaneOperand::Varying(StackVector::holding(self.lanes, self.pointer_vector(addresses, mask))),
        }
    }
}

/// An `i1` that says whether the `length` bytes which start `back` before the pointer lie in one page.
pub fn in_one_page(b: &Builder, pointer: Value, back: u32, length: u32) -> Value {
    const PAGE: i64 = 4096;
    let start = b.sub(b.freeze(b.ptrtoint(pointer, Type::i64())), Value::i64(back.into()));
    b.icmp(IntPredicate::LLVMIntSLE, b.and(start, Value::i64(PAGE - 1)), Value::i64(PAGE - i64::from(length)))
}
