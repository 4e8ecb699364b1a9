//! A value's shape says how it differs among the active lanes of a SIMD group.

use keel_exact::Exact;
use keel_llvm::Value;
use rustc_hash::FxHashMap;

/// Bounds a computed stride. Every stride passes through here, so later stages can negate it, or multiply it
/// by a column or an element size, without overflow.
pub fn checked_stride(stride: Exact) -> Option<i64> {
    const MAX_STRIDE: u64 = 1 << 40;
    stride.get().filter(|stride: &i64| stride.unsigned_abs() < MAX_STRIDE)
}

/// Along a row, a value is either linear (`first + column * stride`, where the stride may be 0) or varying.
/// The rows are either all equal or unrelated.
///
/// Generated code holds a linear value as its `first` alone. For an integer with a non-zero stride, `first`
/// is an `i64` whose low bits are the value. The flags `signed` and `unsigned` say when its high bits are
/// valid too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The stride, which is in bytes for a pointer. It is `None` if the value is varying.
    pub stride: Option<i64>,
    pub by_row: bool,
    /// The number of low bits of `first` that are known to be zero.
    pub zeros: u32,
    /// Whether the sign-extended value is linear too.
    pub signed: bool,
    /// Whether the zero-extended value is linear too. With stride 0, this means that the value is not
    /// negative.
    pub unsigned: bool,
}

impl Shape {
    pub const UNIFORM: Self =
        Self { stride: Some(0), by_row: false, zeros: 0, signed: true, unsigned: false };

    pub const fn varying(by_row: bool) -> Self {
        Self { stride: None, by_row, zeros: 0, signed: false, unsigned: false }
    }

    /// Whether the value is the same in every lane.
    pub fn is_uniform(self) -> bool {
        self.is_row_uniform() && !self.by_row
    }

    /// Whether the value is the same along each row. Different rows may still differ.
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

    /// The lattice join: what holds for a value that may have either shape.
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

    /// Returns `None` for an instruction that the analysis has not reached yet.
    pub fn known(&self, value: Value) -> Option<Shape> {
        if value.is_instruction() {
            return self.0.get(&value).copied();
        }
        if let Some(&of_parameter) = self.0.get(&value) {
            return Some(of_parameter);
        }
        Some(match value.as_i64() {
            Some(number) => Shape { zeros: number.trailing_zeros(), unsigned: number >= 0, ..Shape::UNIFORM },
            None => Shape::UNIFORM,
        })
    }

    /// Joins `shape` into the value's known shape, and returns whether that changed.
    pub fn weaken(&mut self, value: Value, shape: Shape) -> bool {
        let joined = self.0.get(&value).map_or(shape, |old| old.join(shape));
        self.0.insert(value, joined) != Some(joined)
    }
}
