//! Floating-point operations. Half precision is computed in single precision and rounded.

use keel_llvm::FloatPredicate::{
    LLVMRealOEQ, LLVMRealOGT, LLVMRealOLE, LLVMRealOLT, LLVMRealONE, LLVMRealUNO,
};
use keel_llvm::{Type, Value};

use super::convert::precision;
use super::emitter::{Emitter, integer_like};
use crate::library::is_library_operation;

/// How much accuracy a function may give up for speed. Where nothing would be gained, it gives up none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Accuracy {
    Full,
    /// The accuracy that `-cl-fast-relaxed-math` allows.
    Relaxed,
    /// The accuracy of OpenCL's `half_*` functions.
    Coarse,
    /// The accuracy of OpenCL's `native_*` functions.
    Native,
}

/// The name of the library operation for scalars of type `ty`, without `keel.`.
fn operation(function: &str, accuracy: Accuracy, ty: Type) -> String {
    let named = |prefix: &str| format!("math.{prefix}{function}.f{}", ty.bits());
    let quick = named(match accuracy {
        Accuracy::Full => return named(""),
        Accuracy::Relaxed => "relaxed_",
        Accuracy::Coarse => "coarse_",
        Accuracy::Native => "native_",
    });
    if is_library_operation(&format!("keel.{quick}")) { quick } else { named("") }
}

/// The results of a function such as `modf`, which returns one and stores the other through a pointer.
pub struct TwoResults {
    pub returned: Value,
    pub stored: Value,
}

impl Emitter<'_> {
    /// Runs `compute` on operands of at least single precision. Scalars are broadcast to the longest
    /// operand's length.
    pub fn promoted(&self, arguments: &[Value], compute: impl FnOnce(&[Value]) -> Value) -> Value {
        let shape = arguments.iter().map(|argument| argument.ty()).max_by_key(|ty| ty.count());
        let shape = shape.expect("an operation has operands");
        let wide: Vec<Value> =
            arguments.iter().map(|&value| self.spread(self.promote(value), shape)).collect();
        self.demote(compute(&wide), arguments[0].ty())
    }

    /// Emits a function of C's or OpenCL's maths library that returns one number of its first operand's type.
    pub fn math(&self, function: &str, accuracy: Accuracy, arguments: &[Value]) -> Value {
        self.promoted(arguments, |arguments| {
            let intrinsic = match function {
                "ceil" | "copysign" | "fabs" | "floor" | "rint" | "sqrt" | "trunc" => function,
                "fmax" => "maxnum",
                "fmin" => "minnum",
                _ => {
                    return self
                        .per_element(arguments, |scalars| self.scalar_math(function, accuracy, scalars));
                }
            };
            self.elementwise(&format!("llvm.{intrinsic}"), arguments)
        })
    }

    fn scalar_math(&self, function: &str, accuracy: Accuracy, arguments: &[Value]) -> Value {
        let x = arguments[0];
        if let ("pow" | "pown", &[_, y]) = (function, arguments) {
            // A few products are well within these functions' bounds, and meet all their special cases.
            let exponent = y.as_f64().or(y.as_i64().map(|n| n as f64));
            if let Some(n) = (1..=8).find(|&n| exponent == Some(n.into())) {
                return (1..n).fold(x, |product, _| self.fmul(product, x));
            }
        }
        self.pure_call(&operation(function, accuracy, x.ty()), x.ty(), arguments)
    }

    /// Emits `sincos`, `frexp`, `lgamma_r` or `remquo`. The second result is an `i32`, except for `sincos`.
    pub fn math_pair(&self, function: &str, accuracy: Accuracy, arguments: &[Value]) -> TwoResults {
        let ty = arguments[0].ty();
        let pair_at = |index| {
            let scalars: Vec<Value> =
                arguments.iter().map(|&x| self.promote(self.element(x, index))).collect();
            let scalar = scalars[0].ty();
            self.pure_call(&operation(function, accuracy, scalar), scalar.vector(2), &scalars)
        };
        let pairs: Vec<Value> = (0..ty.count()).map(pair_at).collect();
        let side =
            |side| self.gather(&pairs.iter().map(|&pair| self.element(pair, side)).collect::<Vec<_>>());
        let second = match function {
            "sincos" => self.demote(side(1), ty),
            _ => self.fptosi(side(1), ty.with_element(Type::i32())),
        };
        TwoResults { returned: self.demote(side(0), ty), stored: second }
    }

    /// The library operation that keeps CUDA's error bound for `function`, or `None` if there is none.
    ///
    /// The first operand in floating point gives the precision. A relaxed form comes first, where it is allowed.
    pub fn cuda_math(
        &self,
        function: &str,
        accuracy: Accuracy,
        result: Type,
        arguments: &[Value],
    ) -> Option<Value> {
        let bits = arguments.iter().map(|it| it.ty().element()).find(|ty| ty.is_float())?.bits();
        let prefixes: &[&str] =
            if accuracy == Accuracy::Relaxed { &["relaxed_", "cuda_", ""] } else { &["cuda_", ""] };
        let name = prefixes
            .iter()
            .map(|prefix| format!("math.{prefix}{function}.f{bits}"))
            .find(|name| is_library_operation(&format!("keel.{name}")))?;
        Some(self.pure_call(&name, result, arguments))
    }

    pub fn ilogb(&self, x: Value) -> Value {
        let x = self.promote(x);
        self.per_element(&[x], |x| {
            self.pure_call(&operation("ilogb", Accuracy::Full, x[0].ty()), Type::i32(), x)
        })
    }

    pub fn fabs(&self, x: Value) -> Value {
        self.math("fabs", Accuracy::Full, &[x])
    }

    fn copysign(&self, x: Value, sign: Value) -> Value {
        self.math("copysign", Accuracy::Full, &[x, sign])
    }

    /// `x * y + z`, fused or not as the target prefers.
    pub fn mad(&self, x: Value, y: Value, z: Value) -> Value {
        self.elementwise("llvm.fmuladd", &[x, y, z])
    }

    pub fn fma(&self, x: Value, y: Value, z: Value) -> Value {
        if x.ty().bits() > 16 {
            return self.elementwise("llvm.fma", &[x, y, z]);
        }
        // In double precision the product is exact, and so is the sum wherever it could be a tie.
        let wide = |value| self.fpext(value, x.ty().with_element(Type::f64()));
        self.fptrunc(self.mad(wide(x), wide(y), wide(z)), x.ty())
    }

    /// Rounds to the nearest integer, ties away from zero.
    pub fn round(&self, x: Value) -> Value {
        self.promoted(&[x], |x| {
            let x = x[0];
            let ty = x.ty();
            let under_half = Value::float(ty, 0.5 - 0.5f64.powi(precision(ty) as i32 + 1));
            self.elementwise("llvm.trunc", &[self.fadd(x, self.copysign(under_half, x))])
        })
    }

    pub fn fdim(&self, x: Value, y: Value) -> Value {
        self.select(self.fcmp(LLVMRealOLE, x, y), Value::zero(x.ty()), self.fsub(x, y))
    }

    /// Emits `maxmag` or `minmag`.
    pub fn by_magnitude(&self, x: Value, y: Value, greater: bool) -> Value {
        let (wins, tie) = if greater { (LLVMRealOGT, "fmax") } else { (LLVMRealOLT, "fmin") };
        let x_size = self.fabs(x);
        let y_size = self.fabs(y);
        let otherwise =
            self.select(self.fcmp(wins, y_size, x_size), y, self.math(tie, Accuracy::Full, &[x, y]));
        self.select(self.fcmp(wins, x_size, y_size), x, otherwise)
    }

    pub fn is_infinite(&self, x: Value) -> Value {
        self.fcmp(LLVMRealOEQ, self.fabs(x), Value::float(x.ty(), f64::INFINITY))
    }

    pub fn is_finite(&self, x: Value) -> Value {
        self.fcmp(LLVMRealOLT, self.fabs(x), Value::float(x.ty(), f64::INFINITY))
    }

    pub fn is_normal(&self, x: Value) -> Value {
        let least = Value::int(integer_like(x.ty()), 1 << (precision(x.ty()) - 1));
        self.and(self.is_finite(x), self.fcmp(LLVMRealOLE, self.bitcast(least, x.ty()), self.fabs(x)))
    }

    /// The fraction in `[0, 1)`, and the floor.
    pub fn fract(&self, x: Value) -> TwoResults {
        let ty = x.ty();
        let whole = self.math("floor", Accuracy::Full, &[x]);
        let under_one = Value::float(ty, 1.0 - 0.5f64.powi(precision(ty) as i32));
        let rest = self.fsub(x, whole);
        let rest = self.select(self.fcmp(LLVMRealOGT, rest, under_one), under_one, rest);
        let keeps_sign = self.or(self.is_infinite(x), self.fcmp(LLVMRealOEQ, x, Value::zero(ty)));
        TwoResults {
            returned: self.select(keeps_sign, self.copysign(Value::zero(ty), x), rest),
            stored: whole,
        }
    }

    /// The fraction and the whole part, both with the sign of `x`.
    pub fn modf(&self, x: Value) -> TwoResults {
        let whole = self.math("trunc", Accuracy::Full, &[x]);
        let fraction =
            self.copysign(self.select(self.is_infinite(x), Value::zero(x.ty()), self.fsub(x, whole)), x);
        TwoResults { returned: fraction, stored: whole }
    }

    pub fn nextafter(&self, x: Value, y: Value) -> Value {
        let ty = x.ty();
        let bits = integer_like(x.ty());
        let inward = self.equal(self.fcmp(LLVMRealOLT, x, y), self.top_bit(x));
        let stepped =
            self.add(self.bits_of(x), self.select(inward, Value::int(bits, -1), Value::int(bits, 1)));
        let least = self.copysign(self.bitcast(Value::int(bits, 1), ty), y);
        let next = self.select(self.fcmp(LLVMRealOEQ, x, Value::zero(ty)), least, self.bitcast(stepped, ty));
        let otherwise = self.select(self.fcmp(LLVMRealUNO, x, y), self.fadd(x, y), y);
        self.select(self.fcmp(LLVMRealONE, x, y), next, otherwise)
    }

    /// A quiet NaN as wide as the integer `payload`.
    pub fn nan(&self, payload: Value) -> Value {
        let element = [Type::f16(), Type::f32()].into_iter().find(|ty| ty.bits() == payload.ty().bits());
        let ty = payload.ty().with_element(element.unwrap_or(Type::f64()));
        self.bitcast(self.or(payload, self.bits_of(Value::float(ty, f64::NAN))), ty)
    }

    /// The sign: one or minus one, the operand itself for a zero, and zero for a NaN.
    pub fn sign(&self, x: Value) -> Value {
        let zero = Value::zero(x.ty());
        let one = Value::float(x.ty(), 1.0);
        let otherwise = self.select(self.fcmp(LLVMRealUNO, x, x), zero, x);
        self.select(self.fcmp(LLVMRealONE, x, zero), self.copysign(one, x), otherwise)
    }

    pub fn clamp(&self, x: Value, low: Value, high: Value) -> Value {
        self.math("fmin", Accuracy::Full, &[self.math("fmax", Accuracy::Full, &[x, low]), high])
    }

    pub fn mix(&self, x: Value, y: Value, share: Value) -> Value {
        self.promoted(&[x, y, share], |v| self.mad(self.fsub(v[1], v[0]), v[2], v[0]))
    }

    pub fn step(&self, edge: Value, x: Value) -> Value {
        let is_below = self.fcmp(LLVMRealOLT, x, self.spread(edge, x.ty()));
        self.select(is_below, Value::zero(x.ty()), Value::float(x.ty(), 1.0))
    }

    pub fn smoothstep(&self, start: Value, end: Value, x: Value) -> Value {
        self.promoted(&[start, end, x], |v| {
            let number = |n| Value::float(v[0].ty(), n);
            let t =
                self.clamp(self.fdiv(self.fsub(v[2], v[0]), self.fsub(v[1], v[0])), number(0.0), number(1.0));
            self.fmul(self.fmul(t, t), self.mad(t, number(-2.0), number(3.0)))
        })
    }

    /// `x` times a constant, such as the degrees in a radian.
    pub fn scaled(&self, x: Value, factor: f64) -> Value {
        self.promoted(&[x], |x| self.fmul(x[0], Value::float(x[0].ty(), factor)))
    }
}
