//! PTX's fundamental types and its state spaces.

use keel_builtins::emit::Sign;
use keel_llvm::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bits,
    Unsigned,
    Signed,
    /// IEEE 754, with 16, 32 or 64 bits.
    Float,
    BFloat,
    /// A float of which only the upper 19 bits count.
    TensorFloat,
    Predicate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PtxType {
    pub kind: Kind,
    /// The bits of one element.
    pub bits: u32,
    /// 2 for a packed type such as `f16x2`.
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    Generic,
    /// Constant memory too, since the host may write it.
    Global,
    Shared,
    /// PTX's `.local`, and its parameters.
    Private,
}

pub const INTEGERS: &str = "u16 u32 u64 s16 s32 s64";
pub const PREDICATE: PtxType = PtxType::scalar(Kind::Predicate, 1);
pub const U32: PtxType = PtxType::scalar(Kind::Unsigned, 32);
pub const S32: PtxType = PtxType::scalar(Kind::Signed, 32);
pub const U64: PtxType = PtxType::scalar(Kind::Unsigned, 64);
pub const F32: PtxType = PtxType::scalar(Kind::Float, 32);

impl PtxType {
    pub const fn scalar(kind: Kind, bits: u32) -> Self {
        Self { kind, bits, count: 1 }
    }

    pub fn parse(name: &str) -> Option<Self> {
        let (kind, bits) = match name {
            "pred" => return Some(PREDICATE),
            "f16x2" | "bf16x2" => return Some(Self { count: 2, ..Self::parse(&name[..name.len() - 2])? }),
            "bf16" => (Kind::BFloat, "16"),
            "tf32" => (Kind::TensorFloat, "32"),
            _ => match name.split_at_checked(1)? {
                ("b", bits @ ("1" | "8" | "16" | "32" | "64" | "128")) => (Kind::Bits, bits),
                ("u", bits @ ("2" | "4" | "8" | "16" | "32" | "64")) => (Kind::Unsigned, bits),
                ("s", bits @ ("2" | "4" | "8" | "16" | "32" | "64")) => (Kind::Signed, bits),
                ("f", bits @ ("16" | "32" | "64")) => (Kind::Float, bits),
                _ => return None,
            },
        };
        Some(Self::scalar(kind, bits.parse().ok()?))
    }

    /// The bits of a whole value.
    pub fn width(self) -> u32 {
        self.bits * self.count
    }

    /// The integer type that holds a value.
    pub fn storage(self) -> Type {
        Type::int(self.width())
    }

    pub fn with_bits(self, bits: u32) -> Self {
        Self::scalar(self.kind, bits)
    }

    pub fn is_float(self) -> bool {
        matches!(self.kind, Kind::Float | Kind::BFloat | Kind::TensorFloat)
    }

    pub fn is_signed(self) -> bool {
        self.kind == Kind::Signed
    }

    pub fn sign(self) -> Sign {
        if self.is_signed() { Sign::Signed } else { Sign::Unsigned }
    }
}
