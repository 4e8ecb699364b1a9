//! Between the bits of a number in floating point and its value. One of 16 bits is computed in single precision.

use keel_builtins::emit::{Emitter, Rounding};
use keel_llvm::FloatPredicate::{LLVMRealOGT, LLVMRealOLT, LLVMRealONE, LLVMRealUNO};
use keel_llvm::{Type, Value};

use crate::Result;
use crate::lowering::Lowering;
use crate::types::{Kind, PtxType};

/// A type, with the modifiers that change how its elements are read and written.
#[derive(Clone, Copy)]
pub struct Real {
    pub ty: PtxType,
    /// How a value that has more precision is written.
    pub rounding: Rounding,
    /// `.ftz`: a denormal counts as a zero of its sign.
    pub flushes: bool,
    /// `.sat`: a result is clamped to `[0, 1]`, and a NaN gives zero.
    pub saturates: bool,
    /// `.relu`: a negative result gives zero.
    pub is_rectified: bool,
    /// Every NaN is written as the GPU's own.
    pub has_one_nan: bool,
}

impl Real {
    pub fn exact(ty: PtxType) -> Self {
        let (rounding, has_one_nan) = (Rounding::NearestEven, ty.bits < 64);
        Self { ty, rounding, flushes: false, saturates: false, is_rectified: false, has_one_nan }
    }

    /// Takes one of the types, and `.ftz` if that type can have it.
    pub fn take(l: &Lowering, types: &str) -> Result<Self> {
        let ty = l.take_type(types)?;
        let flushes = ty.kind == Kind::Float && ty.bits < 64 && l.take("ftz");
        // All the arithmetic of a whole module passes here, and the test for a NaN would double its cost.
        let has_one_nan = ty.bits < if l.environment.function.is_some() { 32 } else { 64 };
        Ok(Self { flushes, has_one_nan, ..Self::exact(ty) })
    }

    /// The value of one element.
    pub fn decode(self, e: &Emitter, bits: Value) -> Value {
        let bits = self.flush(e, bits);
        match (self.ty.kind, self.ty.bits) {
            (Kind::BFloat, _) => e.widen_bfloat16(bits),
            (Kind::TensorFloat, _) => e.bitcast(e.and(bits, Value::i32(-1 << 13)), Type::f32()),
            _ => e.promote(e.bitcast(bits, self.llvm_type())),
        }
    }

    /// The bits of one element. Below double precision, a GPU gives only one NaN.
    pub fn encode(self, e: &Emitter, mut x: Value) -> Value {
        let zero = Value::zero(x.ty());
        if self.saturates {
            let one = Value::float(x.ty(), 1.0);
            x = e.select(e.fcmp(LLVMRealOGT, x, zero), e.select(e.fcmp(LLVMRealOLT, x, one), x, one), zero);
        }
        let mut bits = match (self.ty.kind, self.rounding) {
            (Kind::BFloat, Rounding::NearestEven) => e.to_bfloat16(x),
            (Kind::BFloat, _) => e.trunc(e.lshr(e.bits_of(x), Value::i32(16)), Type::i16()),
            _ => e.bits_of(e.float_to_float(x, self.llvm_type(), self.rounding)),
        };
        if self.is_rectified {
            bits = e.select(e.top_bit(bits), Value::zero(bits.ty()), bits);
        }
        if self.has_one_nan {
            bits = e.select(is_nan(e, x), Value::int(bits.ty(), i64::MAX >> (64 - self.ty.bits)), bits);
        }
        self.flush(e, bits)
    }

    pub fn llvm_type(self) -> Type {
        match self.ty.bits {
            16 => Type::f16(),
            32 => Type::f32(),
            _ => Type::f64(),
        }
    }

    fn flush(self, e: &Emitter, bits: Value) -> Value {
        if !self.flushes {
            return bits;
        }
        let exponent = e.and(bits, e.bits_of(Value::float(self.llvm_type(), f64::INFINITY)));
        e.select(e.is_not_zero(exponent), bits, e.and(bits, Value::int(bits.ty(), -1 << (self.ty.bits - 1))))
    }
}

pub fn is_nan(e: &Emitter, x: Value) -> Value {
    e.fcmp(LLVMRealUNO, x, x)
}

/// Rounds a double toward zero, and sets the last bit if anything was lost.
pub fn to_odd_single(e: &Emitter, x: Value) -> Value {
    let truncated = e.float_to_float(x, Type::f32(), Rounding::TowardZero);
    let is_inexact = e.fcmp(LLVMRealONE, e.fpext(truncated, x.ty()), x);
    e.bitcast(e.or(e.bits_of(truncated), e.zext(is_inexact, Type::i32())), Type::f32())
}
