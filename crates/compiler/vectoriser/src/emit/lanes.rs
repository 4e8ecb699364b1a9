//! How generated code represents a SIMD group's values, and converts them between shapes.

use keel_llvm::{Builder, IntPredicate, Type, Value};

use crate::analysis::shape::Shape;
use crate::vector_factor::VectorFactor;

/// The representation of one value of the scalar kernel. A linear value is each row's `first`, or a single
/// `first` for all rows. A varying value is one vector, which holds all rows, or only one if the rows are
/// equal.
pub type Parts = Vec<Value>;

/// The type that holds `count` values of `ty`. Vectors, arrays and structs are widened member by member
/// (SoA).
pub fn widened(ty: Type, count: u32) -> Type {
    if ty.is_scalar() {
        ty.vector(count)
    } else if ty.is_struct() {
        Type::structure(
            &(0..ty.count() as u32).map(|n| widened(ty.member(n), count)).collect::<Vec<_>>(),
            false,
        )
    } else {
        widened(ty.element(), count).array(ty.count())
    }
}

/// The type of a linear value's `first`.
pub fn first_type(shape: Shape, ty: Type) -> Type {
    if ty.is_int() && !shape.is_row_uniform() { Type::i64() } else { ty }
}

pub fn part_types(vf: VectorFactor, shape: Shape, ty: Type) -> Vec<Type> {
    let rows = if shape.by_row { vf.rows } else { 1 };
    if shape.is_varying() {
        vec![widened(ty, vf.columns * rows)]
    } else {
        vec![first_type(shape, ty); rows as usize]
    }
}

/// The part for one row. A single part serves all rows.
pub fn in_row(parts: &[Value], row: u32) -> Value {
    parts[if parts.len() == 1 { 0 } else { row as usize }]
}

pub fn lane_count(vector: Value) -> u32 {
    vector.ty().count() as u32
}

pub fn full_mask(count: u32) -> Value {
    Value::int(Type::bool().vector(count), 1)
}

pub fn is_full(mask: Value) -> bool {
    mask == full_mask(lane_count(mask))
}

/// Builds a constant vector from each lane's index.
pub fn sequence(element: Type, count: u32, value: impl Fn(i64) -> i64) -> Value {
    Value::vector(&(0..count).map(|lane| Value::int(element, value(lane.into()))).collect::<Vec<_>>())
}

#[derive(Clone, Copy)]
pub struct Lanes<'a> {
    pub b: &'a Builder,
    pub vf: VectorFactor,
    /// Whether masks are bits in mask registers. LLVM shuffles those badly but shifts them well.
    pub masks_are_bits: bool,
}

impl Lanes<'_> {
    pub fn rows(self, by_row: bool) -> u32 {
        if by_row { self.vf.rows } else { 1 }
    }

    /// The most general shape, to which any value can be converted.
    pub fn any_shape(self) -> Shape {
        Shape::varying(self.vf.rows > 1)
    }

    /// Converts a value to a more general shape.
    pub fn convert(self, parts: &[Value], from: Shape, to: Shape, ty: Type) -> Parts {
        let rows = self.rows(to.by_row);
        if !to.is_varying() {
            assert_eq!(from.stride, to.stride, "a linear value cannot change its stride");
            return (0..rows).map(|row| in_row(parts, row)).collect();
        }
        let columns = self.vf.columns;
        let count = self.vf.columns * rows;
        if ty == Type::bool()
            && self.masks_are_bits
            && from != to
            && !parts.iter().all(|part| part.is_constant())
        {
            return vec![self.broadcast_mask(parts, count)];
        }
        let Some(stride) = from.stride else {
            let repeat = |vectors: &[Value]| {
                self.b.permute(vectors[0], (0..count).map(|lane| (lane % columns) as i32))
            };
            return if from.by_row == to.by_row {
                parts.to_vec()
            } else {
                vec![self.by_member(ty, parts, &repeat)]
            };
        };
        let narrow = |&first: &Value| if ty.is_int() { self.b.trunc(first, ty) } else { first };
        let broadcast = |firsts: &[Value]| {
            let each = count / firsts.len() as u32;
            self.b.concat(&firsts.iter().map(|&first| self.b.splat(first, each)).collect::<Vec<_>>())
        };
        let broadcast_firsts = self.by_member(ty, &parts.iter().map(narrow).collect::<Vec<_>>(), &broadcast);
        let lane_offsets = |element| sequence(element, count, |lane| lane % i64::from(columns) * stride);
        vec![match stride {
            0 => broadcast_firsts,
            _ if ty.is_int() => self.b.add(broadcast_firsts, lane_offsets(ty)),
            _ => self.b.offset(broadcast_firsts, lane_offsets(Type::i64())),
        }]
    }

    /// Builds a mask of `count` lanes from one boolean for each row, or from one row's mask.
    fn broadcast_mask(self, parts: &[Value], count: u32) -> Value {
        let b = self.b;
        let bits = Type::int(count);
        let mask = Type::bool().vector(count);
        if parts[0].ty() == mask {
            return parts[0];
        }
        let is_row_mask = parts[0].ty().is_vector();
        let rows = if is_row_mask { self.vf.rows } else { parts.len() as u32 };
        let length = count / rows;
        let placed = |row: u32| {
            // One poison lane would make the whole integer poison.
            let part = b.freeze(in_row(parts, row));
            let own = if is_row_mask { self.bits(part) } else { b.sext(part, Type::int(length)) };
            b.shl(b.zext(own, bits), Value::int(bits, (row * length).into()))
        };
        b.bitcast(
            (0..rows).map(placed).reduce(|low, high| b.or(low, high)).expect("a SIMD group has a row"),
            mask,
        )
    }

    /// Builds a widened `ty` by applying `leaf` to each scalar member of the inputs.
    fn by_member(self, ty: Type, inputs: &[Value], leaf: &dyn Fn(&[Value]) -> Value) -> Value {
        if ty.is_scalar() {
            return leaf(inputs);
        }
        let member = |n: u32| {
            let members: Vec<_> = inputs.iter().map(|&input| self.member(input, n)).collect();
            self.by_member(ty.member(n), &members, leaf)
        };
        self.assemble(ty, &(0..ty.count() as u32).map(member).collect::<Vec<_>>())
    }

    pub fn member(self, composite: Value, index: u32) -> Value {
        if composite.ty().is_vector() {
            self.b.extract_element(composite, Value::i64(index.into()))
        } else {
            self.b.extract_value(composite, index)
        }
    }

    /// Builds a widened `ty` from its widened members.
    pub fn assemble(self, ty: Type, members: &[Value]) -> Value {
        let types: Vec<_> = members.iter().map(|member| member.ty()).collect();
        let whole = if ty.is_struct() { Type::structure(&types, false) } else { types[0].array(ty.count()) };
        (0..).zip(members).fold(Value::poison(whole), |all, (n, &member)| self.b.insert_value(all, member, n))
    }

    /// Selects `new` in the lanes of `mask`, and `old` in the others.
    pub fn blend(self, mask: Value, new: Value, old: Value, ty: Type) -> Value {
        if is_full(mask) || old.is_undefined() {
            return new;
        }
        self.by_member(ty, &[new, old], &|pair| self.b.select(mask, pair[0], pair[1]))
    }

    /// Extracts the `index`th slice of `length` lanes.
    pub fn slice(self, vector: Value, index: u32, length: u32) -> Value {
        let start = (index * length) as i32;
        if length == lane_count(vector) {
            vector
        } else {
            self.b.permute(vector, start..start + length as i32)
        }
    }

    /// Reinterprets the elements as another scalar type of the same width.
    pub fn retype(self, vector: Value, element: Type) -> Value {
        let from = vector.ty();
        let to = vector.ty().with_element(element);
        let integers = from.with_element(Type::int(element.bits()));
        if from == to {
            return vector;
        }
        let bits = if from.element().is_pointer() { self.b.ptrtoint(vector, integers) } else { vector };
        if element.is_pointer() {
            self.b.inttoptr(self.b.bitcast(bits, integers), to)
        } else {
            self.b.bitcast(bits, to)
        }
    }

    /// The lanes of `mask` in which `condition` holds. Poison in inactive lanes does not propagate.
    pub fn narrow_mask(self, mask: Value, condition: Value) -> Value {
        if is_full(mask) { condition } else { self.b.select(mask, condition, Value::zero(mask.ty())) }
    }

    /// The mask of a vector that all rows may share: a column is active if any of its rows is.
    pub fn mask_for(self, mask: Value, by_row: bool) -> Value {
        if by_row {
            return mask;
        }
        let rows = (0..self.vf.rows).map(|row| self.slice(mask, row, self.vf.columns));
        rows.reduce(|a, b| self.b.or(a, b)).expect("a SIMD group has a row")
    }

    pub fn bits(self, mask: Value) -> Value {
        let ty = Type::int(lane_count(mask));
        if is_full(mask) { Value::int(ty, -1) } else { self.b.bitcast(mask, ty) }
    }

    pub fn any(self, mask: Value) -> Value {
        let bits = self.bits(mask);
        self.b.icmp(IntPredicate::LLVMIntNE, bits, Value::zero(bits.ty()))
    }

    pub fn all(self, mask: Value) -> Value {
        let bits = self.bits(mask);
        self.b.icmp(IntPredicate::LLVMIntEQ, bits, Value::int(bits.ty(), -1))
    }

    pub fn row_is_active(self, mask: Value, row: u32) -> Value {
        self.any(self.slice(mask, row, self.vf.columns))
    }

    /// The index of the lowest set bit, which must exist.
    pub fn lowest(self, bits: Value) -> Value {
        let count = self.b.intrinsic("llvm.cttz", &[bits.ty()], &[bits, Value::bool(true)]);
        self.b.resize(count, Type::i32(), false)
    }

    /// The value in the first active lane. The mask must not be empty.
    pub fn first_active(self, vector: Value, mask: Value) -> Value {
        let lane = if is_full(mask) { Value::i32(0) } else { self.lowest(self.bits(mask)) };
        self.b.extract_element(vector, lane)
    }

    /// Fills the inactive lanes with a copy of an active one.
    pub fn fill_inactive(self, vector: Value, mask: Value) -> Value {
        if is_full(mask) {
            return vector;
        }
        self.b.select(mask, vector, self.b.splat(self.first_active(vector, mask), lane_count(vector)))
    }
}
