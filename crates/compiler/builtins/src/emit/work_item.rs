//! Work-item queries that are derived from Keel's own operations, and address space queries.

use keel_ir::ops::{Op, Query, Range};
use keel_ir::space;
use keel_llvm::{Type, Value};

use super::emitter::{Emitter, Sign};

impl Emitter<'_> {
    pub fn query(&self, query: Query) -> Value {
        self.op(Op::Query(query), &[])
    }

    pub fn ranges(&self, range: Range) -> [Value; 3] {
        [0, 1, 2].map(|dimension| self.op(Op::Range(range, dimension), &[]))
    }

    /// A range query in any dimension. Beyond the third, sizes are one and IDs and offsets are zero.
    pub fn range(&self, range: Range, dimension: Value) -> Value {
        let is_position =
            matches!(range, Range::GlobalId | Range::LocalId | Range::GroupId | Range::GlobalOffset);
        let beyond = Value::i64((!is_position).into());
        match dimension.as_u64() {
            Some(known @ 0..3) => self.op(Op::Range(range, known as usize), &[]),
            Some(_) => beyond,
            None => (0..).zip(self.ranges(range)).fold(beyond, |other, (n, value)| {
                self.select(self.equal(dimension, Value::int(dimension.ty(), n)), value, other)
            }),
        }
    }

    /// The linear index of up to three `i64` coordinates within `sizes`, with dimension 0 fastest.
    pub fn linear(&self, coordinates: &[Value], sizes: Range) -> Value {
        let outer_first = coordinates.iter().zip(self.ranges(sizes)).rev();
        outer_first.fold(Value::i64(0), |outer, (&inner, size)| self.add(self.mul(outer, size), inner))
    }

    pub fn global_linear_id(&self) -> Value {
        let ids = self.ranges(Range::GlobalId);
        let offsets = self.ranges(Range::GlobalOffset);
        self.linear(&[0, 1, 2].map(|n| self.sub(ids[n], offsets[n])), Range::GlobalSize)
    }

    /// The local linear ID, as an `i64`.
    pub fn local_linear_id(&self) -> Value {
        self.zext(self.query(Query::LocalLinearId), Type::i64())
    }

    /// The `i64` product of a size's three dimensions.
    pub(super) fn volume(&self, size: Range) -> Value {
        let [x, y, z] = self.ranges(size);
        self.mul(self.mul(x, y), z)
    }

    /// The number of sub-groups in a work-group of the local size or of the enqueued size, as an `i32`.
    pub fn sub_group_count(&self, size: Range) -> Value {
        let items = self.trunc(self.volume(size), Type::i32());
        let most = self.query(Query::SubGroupMaxSize);
        self.udiv(self.add(items, self.sub(most, Value::i32(1))), most)
    }

    /// The `i32` size of this sub-group, which may be smaller if it is the work-group's last.
    pub fn sub_group_size(&self) -> Value {
        let items = self.trunc(self.volume(Range::LocalSize), Type::i32());
        let most = self.query(Query::SubGroupMaxSize);
        self.min(Sign::Unsigned, most, self.sub(items, self.mul(self.query(Query::SubGroupId), most)))
    }

    /// Whether a generic pointer that is not null points into an address space.
    pub fn points_into(&self, pointer: Value, address_space: u32) -> Value {
        match address_space {
            space::LOCAL => self.op(Op::IsLocal, &[pointer]),
            space::PRIVATE => self.op(Op::IsPrivate, &[pointer]),
            _ => self.not(self.or(self.op(Op::IsLocal, &[pointer]), self.op(Op::IsPrivate, &[pointer]))),
        }
    }

    /// Casts a generic pointer to an address space. The result is null if it points elsewhere.
    pub fn narrow_pointer(&self, pointer: Value, address_space: u32) -> Value {
        let to = Type::pointer(address_space);
        self.select(
            self.points_into(pointer, address_space),
            self.address_space_cast(pointer, to),
            Value::zero(to),
        )
    }
}
