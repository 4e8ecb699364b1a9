//! Geometric operations, on scalars and on vectors of up to four floats.

use keel_llvm::{FloatPredicate, Value};

use super::emitter::Emitter;
use super::math::Accuracy;

impl Emitter<'_> {
    /// The dot product, for vectors of any length.
    pub fn dot(&self, x: Value, y: Value) -> Value {
        self.promoted(&[x, y], |v| {
            let x = self.elements(v[0]);
            let y = self.elements(v[1]);
            (1..x.len()).fold(self.fmul(x[0], y[0]), |sum, n| self.mad(x[n], y[n], sum))
        })
    }

    /// The cross product. A fourth element of the result is zero.
    pub fn cross(&self, x: Value, y: Value) -> Value {
        self.promoted(&[x, y], |v| {
            let x = self.elements(v[0]);
            let y = self.elements(v[1]);
            let component = |n: usize| {
                let a = (n + 1) % 3;
                let b = (n + 2) % 3;
                if n == 3 {
                    Value::zero(x[0].ty())
                } else {
                    self.mad(x[a], y[b], self.fneg(self.fmul(x[b], y[a])))
                }
            };
            self.pack(&(0..x.len()).map(component).collect::<Vec<_>>())
        })
    }

    /// `elements` as a vector of four, with zeros for those that are missing.
    pub fn padded(&self, elements: &[Value]) -> Value {
        let zero = Value::zero(elements[0].ty());
        self.pack(&[0, 1, 2, 3].map(|n| elements.get(n).copied().unwrap_or(zero)))
    }

    /// Only full accuracy guards against overflow and underflow.
    pub fn length(&self, accuracy: Accuracy, x: Value) -> Value {
        self.promoted(&[x], |x| {
            let x = x[0];
            let ty = x.ty();
            match accuracy {
                _ if !ty.is_vector() => self.fabs(x),
                Accuracy::Full | Accuracy::Relaxed => self.pure_call(
                    &format!("math.length.f{}", ty.bits()),
                    ty.element(),
                    &[self.padded(&self.elements(x))],
                ),
                Accuracy::Coarse | Accuracy::Native => self.math("sqrt", accuracy, &[self.dot(x, x)]),
            }
        })
    }

    pub fn distance(&self, accuracy: Accuracy, x: Value, y: Value) -> Value {
        self.promoted(&[x, y], |v| self.length(accuracy, self.fsub(v[0], v[1])))
    }

    pub fn normalize(&self, accuracy: Accuracy, x: Value) -> Value {
        self.promoted(&[x], |x| {
            let x = x[0];
            let ty = x.ty();
            if matches!(accuracy, Accuracy::Full | Accuracy::Relaxed) {
                let four = self.padded(&self.elements(x));
                let unit = self.pure_call(&format!("math.normalize.f{}", ty.bits()), four.ty(), &[four]);
                return self.gather(&self.elements(unit)[..ty.count() as usize]);
            }
            let square = self.dot(x, x);
            let unit = self.fmul(x, self.spread(self.math("rsqrt", accuracy, &[square]), ty));
            self.select(self.fcmp(FloatPredicate::LLVMRealOEQ, square, Value::zero(square.ty())), x, unit)
        })
    }
}
