//! Vector integer division, for which processors have no instruction.

use keel_llvm::{IntPredicate, Opcode, Type, Value};

use crate::emit::widener::Widener;
use crate::instruction::is_speculable;

impl Widener<'_> {
    pub fn divide(&mut self, instruction: Value, by_row: bool) -> Value {
        use Opcode::*;
        let b = self.b;
        let opcode = instruction.opcode().expect("an instruction has an opcode");
        let dividend = self.vector(instruction.operand(0), by_row);
        let divisor = self.vector(instruction.operand(1), by_row);
        if is_speculable(instruction) {
            // LLVM multiplies by the constant's reciprocal.
            return b.binary(opcode, dividend, divisor);
        }
        let ty = dividend.ty();
        let signed = matches!(opcode, LLVMSDiv | LLVMSRem);
        // A uniform divisor stays a scalar.
        let is_uniform = self.shape(instruction.operand(1)).is_uniform();
        let given = if is_uniform { self.scalar(instruction.operand(1)) } else { divisor };
        let finish = |quotient| {
            if matches!(opcode, LLVMURem | LLVMSRem) {
                b.sub(dividend, b.mul(quotient, divisor))
            } else {
                quotient
            }
        };
        if ty.bits() <= 32 {
            return finish(self.quotient_by_floats(dividend, given, signed));
        }
        let is_large =
            b.icmp(IntPredicate::LLVMIntUGT, b.or(dividend, divisor), Value::int(ty, i32::MAX.into()));
        let any_large = self
            .lanes
            .any(self.lanes.narrow_mask(self.lanes.mask_for(self.mask, by_row), b.freeze(is_large)));
        self.if_likely(b.not(any_large), |this, is_small| {
            if !is_small {
                return Vec::from_iter(this.repeat_per_lane_without_remark(instruction, by_row));
            }
            let narrow = |value: Value| b.trunc(value, value.ty().with_element(Type::i32()));
            vec![finish(b.zext(this.quotient_by_floats(narrow(dividend), narrow(given), true), ty))]
        })[0]
    }

    /// Divides in floating point. This is exact, because a non-integer quotient is further from any integer
    /// than the rounding error. It cannot trap either, so inactive lanes need no masking.
    fn quotient_by_floats(&self, dividend: Value, divisor: Value, signed: bool) -> Value {
        let b = self.b;
        let ty = dividend.ty();
        let (float, epsilon) =
            if ty.bits() <= 16 { (Type::f32(), f32::EPSILON.into()) } else { (Type::f64(), f64::EPSILON) };
        let convert = |value: Value| {
            let float = value.ty().with_element(float);
            if signed { b.sitofp(value, float) } else { b.uitofp(value, float) }
        };
        let quotient = if divisor.ty().is_vector() {
            b.fdiv(convert(dividend), convert(divisor))
        } else {
            // The reciprocal is slightly too large, so that the two roundings never leave an exact quotient
            // below its integer.
            let reciprocal = b.fdiv(Value::float(float, 1.0 + 4.0 * epsilon), convert(divisor));
            b.fmul(convert(dividend), b.splat(reciprocal, ty.count() as u32))
        };
        if signed { b.fptosi(quotient, ty) } else { b.fptoui(quotient, ty) }
    }
}
