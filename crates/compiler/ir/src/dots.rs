//! Dot products of the small numbers that a word holds, for which most processors have an instruction.

use keel_llvm::{Builder, Module, Type, Value};

/// `sum (i32 x, i32 y, sum)`: adds the products of the elements of `x` and `y`. Program binaries store the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dot {
    /// Of four bytes, with a sum of `i32` that wraps.
    Signed,
    Unsigned,
    /// `x` is unsigned, and `y` signed.
    Mixed,
    /// Of two `bfloat16`s, with a sum of `float`. The order is not specified, and denormals may be flushed.
    BFloat,
}

impl Dot {
    const ALL: [Self; 4] = [Self::Signed, Self::Unsigned, Self::Mixed, Self::BFloat];

    fn name(self) -> &'static str {
        match self {
            Self::Signed => "keel.dot.s8",
            Self::Unsigned => "keel.dot.u8",
            Self::Mixed => "keel.dot.u8s8",
            Self::BFloat => "keel.dot.bf16",
        }
    }

    /// The name of a form for vectors continues with their length.
    pub fn parse(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| name.split(".v").next() == Some(it.name()))
    }

    pub fn of(instruction: Value) -> Option<Self> {
        Self::parse(&instruction.callee()?.name())
    }

    /// Every call in a module.
    fn all(module: &Module) -> Vec<(Self, Value)> {
        let declared = module.functions().into_iter().filter_map(|it| Some((Self::parse(&it.name())?, it)));
        declared
            .flat_map(|(dot, function)| function.users().into_iter().map(move |call| (dot, call)))
            .collect()
    }

    /// The operands are scalars, or vectors with an element for each work-item.
    pub fn emit(self, b: &Builder, [x, y, sum]: [Value; 3]) -> Value {
        let length = if x.ty().is_vector() { format!(".v{}", x.ty().count()) } else { String::new() };
        b.call_pure(&format!("{}{length}", self.name()), sum.ty(), &[x, y, sum], true)
    }

    /// The product of two words of bytes, each of which comes with whether it is signed.
    pub fn of_bytes(b: &Builder, x: (Value, bool), y: (Value, bool), sum: Value) -> Value {
        match (x.1, y.1) {
            (true, true) => Self::Signed.emit(b, [x.0, y.0, sum]),
            (false, false) => Self::Unsigned.emit(b, [x.0, y.0, sum]),
            (false, true) => Self::Mixed.emit(b, [x.0, y.0, sum]),
            (true, false) => Self::Mixed.emit(b, [y.0, x.0, sum]),
        }
    }

    /// Whether the bytes of `x` and of `y` are signed.
    pub fn signs(self) -> [bool; 2] {
        [self == Self::Signed, self != Self::Unsigned]
    }

    /// Computes it element by element. The products of `bfloat16`s are exact, so `fuses` changes no usual result.
    pub fn expand(self, b: &Builder, [x, y, sum]: [Value; 3], fuses: bool) -> Value {
        let number = |n: i64| Value::int(x.ty(), n);
        if self == Self::BFloat {
            let halves = |word| [b.shl(word, number(16)), b.and(word, number(-1 << 16))];
            let floats = |word| halves(word).map(|it| b.bitcast(it, x.ty().with_element(Type::f32())));
            return floats(x).into_iter().zip(floats(y)).fold(sum, |sum, (x, y)| {
                if fuses {
                    b.intrinsic("llvm.fma", &[sum.ty()], &[x, y, sum])
                } else {
                    b.fadd(b.fmul(x, y), sum)
                }
            });
        }
        let byte = |word, is_signed, n: i64| {
            let top = b.shl(word, number(24 - 8 * n));
            if is_signed { b.ashr(top, number(24)) } else { b.lshr(top, number(24)) }
        };
        let [is_x_signed, is_y_signed] = self.signs();
        (0..4).fold(sum, |sum, n| b.add(sum, b.mul(byte(x, is_x_signed, n), byte(y, is_y_signed, n))))
    }
}

/// Replaces each dot product by what `lower` makes of it.
pub fn lower_all(module: &Module, lower: impl Fn(&Builder, Dot, [Value; 3]) -> Value) {
    for (dot, call) in Dot::all(module) {
        call.replace_uses_with(lower(&Builder::before(call), dot, [0, 1, 2].map(|n| call.operand(n))));
        call.erase();
    }
}
