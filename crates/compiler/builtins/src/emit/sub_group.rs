//! Operations among the active work-items of a sub-group. Lanes and masks of lanes are `i32`.

use keel_ir::ops::{Collective, Combine, Op, Query};
use keel_llvm::{FloatPredicate, Type, Value};

use super::emitter::{Emitter, Sign};

/// The work-items whose values are combined for each work-item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    All,
    /// The earlier work-items, and the work-item itself.
    Inclusive,
    /// The earlier work-items only.
    Exclusive,
}

impl Emitter<'_> {
    pub fn lane(&self) -> Value {
        self.query(Query::SubGroupLocalId)
    }

    /// The mask of the lanes below `end`, which is at most 32.
    pub fn lanes_below(&self, end: Value) -> Value {
        let past = self.shl(Value::i64(1), self.zext(end, Type::i64()));
        self.trunc(self.sub(past, Value::i64(1)), Type::i32())
    }

    /// The mask of the lanes that a span includes.
    pub fn span_mask(&self, span: Span) -> Value {
        self.lanes_below(match span {
            Span::All => self.query(Query::SubGroupMaxSize),
            Span::Inclusive => self.add(self.lane(), Value::i32(1)),
            Span::Exclusive => self.lane(),
        })
    }

    /// The mask of the lanes that a span excludes.
    pub fn mask_beyond(&self, span: Span) -> Value {
        self.xor(self.span_mask(Span::All), self.span_mask(span))
    }

    pub fn ballot(&self, truth: Value) -> Value {
        self.op(Op::SubGroup(Collective::Ballot), &[truth])
    }

    pub fn sub_group_any(&self, truth: Value) -> Value {
        self.is_not_zero(self.ballot(truth))
    }

    pub fn first_active_lane(&self) -> Value {
        self.trailing_zeros(self.ballot(Value::bool(true)))
    }

    /// Floats are compared as numbers, so a NaN equals nothing.
    pub fn sub_group_all_equal(&self, value: Value) -> Value {
        let first = self.value_of_lane(value, self.first_active_lane());
        let is_float = value.ty().element().is_float();
        let same = if is_float {
            self.fcmp(FloatPredicate::LLVMRealOEQ, value, first)
        } else {
            self.equal(value, first)
        };
        self.not(self.sub_group_any(self.any(self.not(same))))
    }

    /// Another work-item's value. The lane counts modulo the sub-group size.
    pub fn value_of_lane(&self, value: Value, lane: Value) -> Value {
        self.per_element(&[value, lane], |arguments| self.op(Op::SubGroup(Collective::Shuffle), arguments))
    }

    /// The value of `lane` in the concatenation of two sub-groups' values, `first` and then `second`.
    pub fn value_of_either(&self, first: Value, second: Value, lane: Value) -> Value {
        let is_first = self.less(Sign::Unsigned, lane, self.query(Query::SubGroupMaxSize));
        self.select(is_first, self.value_of_lane(first, lane), self.value_of_lane(second, lane))
    }

    /// The value from `delta` lanes further on, wrapping within aligned clusters of `cluster` lanes.
    pub fn rotate_in_cluster(&self, value: Value, delta: Value, cluster: Value) -> Value {
        let lane = self.lane();
        self.value_of_lane(
            value,
            self.bitselect(lane, self.add(lane, delta), self.sub(cluster, Value::i32(1))),
        )
    }

    /// Emits a reduction or a scan. A reduction stays within aligned clusters of `cluster` lanes, unless that
    /// is zero.
    pub fn sub_group_combine(&self, how: Combine, span: Span, value: Value, cluster: u32) -> Value {
        let combined = self.per_element(&[self.promote(value)], |x| match span {
            Span::All => self.op(Op::SubGroup(Collective::Reduce(how)), &[x[0], Value::i32(cluster as i32)]),
            Span::Inclusive => self.op(Op::SubGroup(Collective::ScanInclusive(how)), x),
            Span::Exclusive => self.op(Op::SubGroup(Collective::ScanExclusive(how)), x),
        });
        self.demote(combined, value.ty())
    }

    /// `cluster` should be a literal, but unoptimised code may hide it in a variable. In that case the code
    /// for every size is emitted.
    pub fn reduce_in_clusters(&self, how: Combine, value: Value, cluster: Value) -> Value {
        let is_possible = |&size: &u32| cluster.as_u64().is_none_or(|known| known.min(32) == size.into());
        [2, 4, 8, 16, 32].into_iter().filter(is_possible).fold(value, |smaller, size| {
            let is_smaller = self.less(Sign::Unsigned, cluster, Value::i32(size as i32));
            self.select(is_smaller, smaller, self.sub_group_combine(how, Span::All, value, size))
        })
    }

    /// The addresses of this work-item's elements in a block that the sub-group shares.
    fn block_addresses(&self, ty: Type, base: Value) -> Vec<Value> {
        let lane = self.lane();
        let size = self.query(Query::SubGroupMaxSize);
        let index = |row| self.zext(self.add(lane, self.mul(size, Value::i32(row as i32))), Type::i64());
        (0..ty.count()).map(|row| self.gep(ty.element(), base, &[index(row)])).collect()
    }

    pub fn block_read(&self, ty: Type, base: Value) -> Value {
        let addresses = self.block_addresses(ty, base).into_iter();
        self.gather(
            &addresses.map(|address| self.load(ty.element(), address, ty.bits() / 8)).collect::<Vec<_>>(),
        )
    }

    pub fn block_write(&self, base: Value, value: Value) {
        for (element, address) in self.elements(value).into_iter().zip(self.block_addresses(value.ty(), base))
        {
            self.store(element, address, value.ty().bits() / 8);
        }
    }
}
