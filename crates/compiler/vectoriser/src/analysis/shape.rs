//! Shapes: how a value differs among the active lanes of a step.

use keel_exact::Exact;
use keel_llvm::Value;
use rustc_hash::FxHashMap;

/// Every computed stride passes through here. It is then so small that later stages may negate it, and multiply it
/// by a column or by an element's size.
pub fn checked_stride(stride: Exact) -> Option<i64> {
    const MAX_STRIDE: u64 = 1 << 40;
    stride.get().filter(|stride: &i64| stride.unsigned_abs() < MAX_STRIDE)
}

/// Along a row, a value is linear (`first + column * stride`, perhaps with stride 0) or it varies freely.
/// Rows are either all alike or unrelated.
///
/// Generated code keeps a linear value as its `first` alone. For an integer with a stride that is an
/// `i64`, whose low bits are the value; the two flags say when the high bits are right as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// For a pointer, in bytes. `None` if the value varies freely.
    pub stride: Option<i64>,
    pub by_row: bool,
    /// The low bits of `first` that are known to be zero.
    pub zeros: u32,
    /// The sign-extended value is linear too.
    pub signed: bool,
    /// The zero-extended value is linear too. With stride 0: the value is not negative.
    pub unsigned: bool,
}

impl Shape {
    pub const UNIFORM: Self =
        Self { stride: Some(0), by_row: false, zeros: 0, signed: true, unsigned: false };

    pub const fn varying(by_row: bool) -> Self {
        Self { stride: None, by_row, zeros: 0, signed: false, unsigned: false }
    }

    /// The same in every lane.
    pub fn is_uniform(self) -> bool {
        self.is_row_uniform() && !self.by_row
    }

    /// The same along each row.
    pub fn is_row_uniform(self) -> bool {
        self.stride == Some(0)
    }

    pub fn is_varying(self) -> bool {
        self.stride.is_none()
    }

    /// Whether extending the value to 64 bits keeps it linear.
    pub fn survives_extension(self, signed: bool) -> bool {
        self.is_row_uniform() || if signed { self.signed } else { self.unsigned }
    }

    /// What holds of a value that may have either shape.
    pub fn join(self, other: Self) -> Self {
        let by_row = self.by_row || other.by_row;
        if self.stride != other.stride {
            return Self::varying(by_row);
        }
        Self {
            stride: self.stride,
            by_row,
            zeros: self.zeros.min(other.zeros),
            signed: self.signed && other.signed,
            unsigned: self.unsigned && other.unsigned,
        }
    }
}

/// The shape of every value in a kernel.
#[derive(Default)]
pub struct Shapes(FxHashMap<Value, Shape>);

impl Shapes {
    pub fn of(&self, value: Value) -> Shape {
        self.known(value).unwrap_or(Shape::UNIFORM)
    }

    /// `None` for an instruction that the analysis has not reached yet.
    pub fn known(&self, value: Value) -> Option<Shape> {
        if value.is_instruction() {
            return self.0.get(&value).copied();
        }
        Some(match value.as_i64() {
            Some(number) => Shape { zeros: number.trailing_zeros(), unsigned: number >= 0, ..Shape::UNIFORM },
            None => Shape::UNIFORM,
        })
    }

    /// Joins `shape` into what is known, and says whether that changed.
    pub fn weaken(&mut self, value: Value, shape: Shape) -> bool {
        let joined = self.0.get(&value).map_or(shape, |old| old.join(shape));
        self.0.insert(value, joined) != Some(joined)
    }
}
