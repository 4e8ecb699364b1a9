//! Integer operations. None uses a type wider than 64 bits, which vectors could not hold.

use keel_ir::dots::Dot;
use keel_llvm::{Type, Value};

use super::convert::limits;
use super::emitter::{Emitter, Sign};

impl Emitter<'_> {
    pub fn min(&self, sign: Sign, x: Value, y: Value) -> Value {
        self.elementwise(sign.choose("llvm.smin", "llvm.umin"), &[x, y])
    }

    pub fn max(&self, sign: Sign, x: Value, y: Value) -> Value {
        self.elementwise(sign.choose("llvm.smax", "llvm.umax"), &[x, y])
    }

    pub fn abs(&self, sign: Sign, x: Value) -> Value {
        if sign == Sign::Signed { self.elementwise("llvm.abs", &[x, Value::bool(false)]) } else { x }
    }

    pub fn abs_diff(&self, sign: Sign, x: Value, y: Value) -> Value {
        self.sub(self.max(sign, x, y), self.min(sign, x, y))
    }

    pub fn add_sat(&self, sign: Sign, x: Value, y: Value) -> Value {
        self.elementwise(sign.choose("llvm.sadd.sat", "llvm.uadd.sat"), &[x, y])
    }

    pub fn sub_sat(&self, sign: Sign, x: Value, y: Value) -> Value {
        self.elementwise(sign.choose("llvm.ssub.sat", "llvm.usub.sat"), &[x, y])
    }

    /// The mean, rounded down or up.
    pub fn average(&self, sign: Sign, x: Value, y: Value, rounds_up: bool) -> Value {
        let half_difference = self.shift_right(sign, self.xor(x, y), 1);
        if rounds_up {
            self.sub(self.or(x, y), half_difference)
        } else {
            self.add(self.and(x, y), half_difference)
        }
    }

    /// Counts leading zeros. The result for zero is the type's width.
    pub fn leading_zeros(&self, x: Value) -> Value {
        self.elementwise("llvm.ctlz", &[x, Value::bool(false)])
    }

    /// Counts trailing zeros. The result for zero is the type's width.
    pub fn trailing_zeros(&self, x: Value) -> Value {
        self.elementwise("llvm.cttz", &[x, Value::bool(false)])
    }

    fn shift_right(&self, sign: Sign, x: Value, bits: u32) -> Value {
        let bits = Value::int(x.ty(), bits.into());
        if sign == Sign::Signed { self.ashr(x, bits) } else { self.lshr(x, bits) }
    }

    fn doubled(&self, sign: Sign, x: Value) -> Value {
        self.resize(x, x.ty().with_element(Type::int(2 * x.ty().bits())), sign == Sign::Signed)
    }

    /// The upper half of the full product.
    pub fn mul_hi(&self, sign: Sign, x: Value, y: Value) -> Value {
        let ty = x.ty();
        if ty.bits() < 64 {
            let product = self.mul(self.doubled(sign, x), self.doubled(sign, y));
            return self.trunc(self.shift_right(sign, product, ty.bits()), ty);
        }
        let low = |value| self.and(value, Value::int(ty, 0xFFFF_FFFF));
        let high = |value| self.shift_right(Sign::Unsigned, value, 32);
        let first = self.add(self.mul(high(x), low(y)), high(self.mul(low(x), low(y))));
        let second = self.add(self.mul(low(x), high(y)), low(first));
        let unsigned = self.add(self.mul(high(x), high(y)), self.add(high(first), high(second)));
        if sign == Sign::Unsigned {
            return unsigned;
        }
        let excess = |factor, other| self.and(self.shift_right(sign, factor, 63), other);
        self.sub(unsigned, self.add(excess(x, y), excess(y, x)))
    }

    pub fn mad_sat(&self, sign: Sign, x: Value, y: Value, z: Value) -> Value {
        let ty = x.ty();
        if ty.bits() < 64 {
            let product = self.mul(self.doubled(sign, x), self.doubled(sign, y));
            return self.saturate_integer(self.add(product, self.doubled(sign, z)), sign, ty, sign);
        }
        let extension = |value| sign.choose(self.shift_right(sign, value, 63), Value::zero(ty));
        let low = self.add(self.mul(x, y), z);
        let carry = self.zext(self.less(Sign::Unsigned, low, z), ty);
        let high = self.add(self.add(self.mul_hi(sign, x, y), extension(z)), carry);
        let limit = self.xor(Value::int(ty, limits(64, sign).greatest as i64), extension(high));
        self.select(self.equal(high, extension(low)), low, limit)
    }

    /// Joins two halves.
    pub fn upsample(&self, high: Value, low: Value) -> Value {
        let wide = self.doubled(Sign::Unsigned, high);
        self.or(
            self.shl(wide, Value::int(wide.ty(), high.ty().bits().into())),
            self.doubled(Sign::Unsigned, low),
        )
    }

    /// Packs scalar integers of one width into a wider one, with the first in its low bits.
    pub fn join(&self, elements: &[Value]) -> Value {
        let bits = elements[0].ty().bits();
        let ty = Type::int(bits * elements.len() as u32);
        let placed = |(n, &element): (i64, &Value)| {
            self.shl(self.zext(element, ty), Value::int(ty, n * i64::from(bits)))
        };
        (1..).zip(&elements[1..]).map(placed).fold(self.zext(elements[0], ty), |all, it| self.or(all, it))
    }

    /// The inverse of [`Self::join`], for one element.
    pub fn packed_element(&self, packed: Value, bits: u32, index: u32) -> Value {
        let shifted =
            if index == 0 { packed } else { self.shift_right(Sign::Unsigned, packed, bits * index) };
        self.trunc(shifted, Type::int(bits))
    }

    /// Converts a scalar bit count to a shift amount for `ty`, modulo the type's width.
    fn shift_amount(&self, bits: Value, ty: Type) -> Value {
        let bits = self.resize(bits, ty.element(), false);
        self.spread(self.and(bits, Value::int(bits.ty(), i64::from(ty.bits()) - 1)), ty)
    }

    /// `offset` and `count` are scalars.
    pub fn bitfield_insert(&self, base: Value, field: Value, offset: Value, count: Value) -> Value {
        let ty = base.ty();
        let offset = self.shift_amount(offset, ty);
        let ones = self.bitfield_extract(Sign::Unsigned, Value::int(ty, -1), Value::i32(0), count);
        self.bitselect(base, self.shl(field, offset), self.shl(ones, offset))
    }

    /// `offset` and `count` are scalars.
    pub fn bitfield_extract(&self, sign: Sign, base: Value, offset: Value, count: Value) -> Value {
        let ty = base.ty();
        let count = self.resize(count, Type::i32(), false);
        let spare = self.sub(Value::i32(ty.bits() as i32), count);
        let above = self.sub(spare, self.resize(offset, Type::i32(), false));
        let at_top = self.shl(base, self.shift_amount(above, ty));
        let down = self.shift_amount(spare, ty);
        let field = if sign == Sign::Signed { self.ashr(at_top, down) } else { self.lshr(at_top, down) };
        self.select(self.is_not_zero(count), field, Value::zero(ty))
    }

    /// The `i32` dot product of two vectors of four bytes, each of which may come packed in an `i32`.
    pub fn byte_dot(&self, x: (Value, Sign), y: (Value, Sign)) -> Value {
        let word = |(value, sign): (Value, Sign)| (self.bitcast(value, Type::i32()), sign == Sign::Signed);
        Dot::of_bytes(self, word(x), word(y), Value::i32(0))
    }
}
