//! Conversions with a rounding mode or saturation. `to` has the shape of the operand.

use keel_llvm::FloatPredicate::{LLVMRealOGE, LLVMRealOGT, LLVMRealOLT, LLVMRealUNO};
use keel_llvm::{Type, Value};

use super::emitter::{Emitter, Sign, integer_like};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    NearestEven,
    TowardZero,
    Up,
    Down,
}

/// The least and the greatest integer of a type.
pub(super) struct Limits {
    pub least: i128,
    pub greatest: i128,
}

pub(super) fn limits(bits: u32, sign: Sign) -> Limits {
    match sign {
        Sign::Signed => Limits { least: -1 << (bits - 1), greatest: (1 << (bits - 1)) - 1 },
        Sign::Unsigned => Limits { least: 0, greatest: (1 << bits) - 1 },
    }
}

/// The bits of precision of a float type.
pub(super) fn precision(ty: Type) -> u32 {
    match ty.bits() {
        16 => 11,
        32 => 24,
        _ => 53,
    }
}

impl Emitter<'_> {
    /// Extends half precision to single precision. Any other value is returned unchanged.
    pub fn promote(&self, value: Value) -> Value {
        let ty = value.ty();
        if ty.element() == Type::f16() { self.fpext(value, ty.with_element(Type::f32())) } else { value }
    }

    /// Undoes [`Self::promote`] for a result of any shape, if `like` has half precision.
    pub fn demote(&self, value: Value, like: Type) -> Value {
        let ty = value.ty();
        let was_promoted = like.element() == Type::f16() && ty.element() == Type::f32();
        if was_promoted { self.fptrunc(value, ty.with_element(Type::f16())) } else { value }
    }

    pub fn saturate_integer(&self, value: Value, from: Sign, to: Type, to_sign: Sign) -> Value {
        let ty = value.ty();
        let has = limits(ty.bits(), from);
        let wanted = limits(to.bits(), to_sign);
        let mut value = value;
        if has.least < wanted.least {
            value = self.max(from, value, Value::int(ty, wanted.least as i64));
        }
        if has.greatest > wanted.greatest {
            value = self.min(from, value, Value::int(ty, wanted.greatest as i64));
        }
        self.resize(value, to, from == Sign::Signed)
    }

    /// With saturation a NaN gives zero. Without it, a value out of range gives some integer.
    pub fn float_to_integer(
        &self,
        value: Value,
        to: Type,
        sign: Sign,
        rounding: Rounding,
        saturate: bool,
    ) -> Value {
        let value = self.promote(value);
        let x = match rounding {
            Rounding::NearestEven => self.elementwise("llvm.rint", &[value]),
            Rounding::TowardZero => value,
            Rounding::Up => self.elementwise("llvm.ceil", &[value]),
            Rounding::Down => self.elementwise("llvm.floor", &[value]),
        };
        if !saturate {
            return self.trunc(self.freeze(self.native_cast(x, to, sign)), to);
        }
        // For an unsigned type a NaN needs no test, since it gives the least integer, which is zero.
        let x = sign.choose(self.select(self.fcmp(LLVMRealUNO, x, x), Value::zero(x.ty()), x), x);
        self.clamp_to_integer(x, to, sign)
    }

    /// Casts to at least 32 bits, since processors convert to nothing narrower.
    fn native_cast(&self, x: Value, to: Type, sign: Sign) -> Value {
        let wide = to.with_element(Type::int(to.bits().max(32)));
        if sign == Sign::Unsigned && wide == to { self.fptoui(x, to) } else { self.fptosi(x, wide) }
    }

    /// Rounds single or double precision toward zero, and saturates. A NaN gives the least integer.
    pub fn clamp_to_integer(&self, x: Value, to: Type, sign: Sign) -> Value {
        let cast = |x| self.native_cast(x, to, sign);
        let Limits { least, greatest } = limits(to.bits(), sign);
        let number = |n: i128| Value::float(x.ty(), n as f64);
        let x = self.select(self.fcmp(LLVMRealOGT, x, number(least)), x, number(least));
        if to.bits() <= precision(x.ty()) {
            return self.trunc(
                cast(self.select(self.fcmp(LLVMRealOLT, x, number(greatest)), x, number(greatest))),
                to,
            );
        }
        self.select(self.fcmp(LLVMRealOLT, x, number(greatest + 1)), cast(x), Value::int(to, greatest as i64))
    }

    pub fn integer_to_float(&self, value: Value, sign: Sign, to: Type, rounding: Rounding) -> Value {
        let ty = value.ty();
        if to.bits() == 16 {
            // Rounding twice in one direction is harmless, and single precision holds all that half does.
            let single = self.integer_to_float(value, sign, to.with_element(Type::f32()), rounding);
            return self.float_to_float(single, to, rounding);
        }
        let nearest = if sign == Sign::Signed { self.sitofp(value, to) } else { self.uitofp(value, to) };
        if rounding == Rounding::NearestEven || ty.bits() <= precision(to) {
            return nearest;
        }
        let past_greatest = Value::float(to, (limits(ty.bits(), sign).greatest + 1) as f64);
        let overflows = self.fcmp(LLVMRealOGE, nearest, past_greatest);
        let back = self.float_to_integer(nearest, ty, sign, Rounding::TowardZero, false);
        let is_above = self.or(overflows, self.less(sign, value, back));
        let is_below = self.and(self.not(overflows), self.less(sign, back, value));
        self.redirect(nearest, is_above, is_below, rounding)
    }

    pub fn float_to_float(&self, value: Value, to: Type, rounding: Rounding) -> Value {
        if to.bits() >= value.ty().bits() {
            return self.fpext(value, to);
        }
        let nearest = self.fptrunc(value, to);
        if rounding == Rounding::NearestEven {
            return nearest;
        }
        let back = self.fpext(nearest, value.ty());
        self.redirect(
            nearest,
            self.fcmp(LLVMRealOGT, back, value),
            self.fcmp(LLVMRealOLT, back, value),
            rounding,
        )
    }

    /// The `i16` bits of the nearest bfloat16 to a float, ties to even.
    pub fn to_bfloat16(&self, value: Value) -> Value {
        let bits = self.bits_of(value);
        let number = |n| Value::int(bits.ty(), n);
        let upper = self.lshr(bits, number(16));
        let rounded =
            self.lshr(self.add(bits, self.add(self.and(upper, number(1)), number(0x7FFF))), number(16));
        // Rounding could turn a NaN into an infinity or a zero.
        let result = self.select(self.fcmp(LLVMRealUNO, value, value), self.or(upper, number(0x40)), rounded);
        self.trunc(result, bits.ty().with_element(Type::i16()))
    }

    pub fn widen_bfloat16(&self, bits: Value) -> Value {
        let single = bits.ty().with_element(Type::f32());
        self.bitcast(self.upsample(bits, Value::zero(bits.ty())), single)
    }

    /// Turns round-to-nearest into a directed rounding, by moving to the neighbouring number if the result
    /// lies on the wrong side of the exact value.
    fn redirect(&self, nearest: Value, is_above: Value, is_below: Value, rounding: Rounding) -> Value {
        let ty = integer_like(nearest.ty());
        let is_negative = self.top_bit(nearest);
        let outward = Value::int(ty, 1);
        let inward = Value::int(ty, -1);
        let (is_wrong, step) = match rounding {
            Rounding::NearestEven => return nearest,
            Rounding::TowardZero => (self.select(is_negative, is_below, is_above), inward),
            Rounding::Up => (is_below, self.select(is_negative, inward, outward)),
            Rounding::Down => (is_above, self.select(is_negative, outward, inward)),
        };
        let step = self.select(is_wrong, step, Value::zero(ty));
        self.bitcast(self.add(self.bits_of(nearest), step), nearest.ty())
    }
}
