//! The types of elements, and single values.

use half::{bf16, f16};
use keel_core::error::Result;

use crate::kernels::Words;
use crate::memory::{check_range, download};

/// `library.h` has the same numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Element {
    I8,
    I32,
    I64,
    F16,
    Bf16,
    F32,
    F64,
    C32,
    C64,
}

impl Element {
    pub fn bytes(self) -> usize {
        match self {
            Self::I8 => 1,
            Self::F16 | Self::Bf16 => 2,
            Self::I32 | Self::F32 => 4,
            Self::I64 | Self::F64 | Self::C32 => 8,
            Self::C64 => 16,
        }
    }

    pub fn is_complex(self) -> bool {
        matches!(self, Self::C32 | Self::C64)
    }

    pub fn real(self) -> Self {
        match self {
            Self::C32 => Self::F32,
            Self::C64 => Self::F64,
            _ => self,
        }
    }

    /// The type in which its arithmetic is done.
    pub fn widened(self) -> Self {
        match self {
            Self::F16 | Self::Bf16 => Self::F32,
            Self::I8 => Self::I32,
            _ => self,
        }
    }

    pub fn in_kernels(self) -> &'static str {
        [
            "Int8",
            "int",
            "long",
            "_Float16",
            "BFloat16",
            "float",
            "double",
            "Complex<float>",
            "Complex<double>",
        ][self as usize]
    }

    /// The real and the imaginary part of the value at the start of `bytes`.
    pub fn decode(self, bytes: &[u8]) -> [f64; 2] {
        fn first<const N: usize>(bytes: &[u8]) -> [u8; N] {
            *bytes.first_chunk().expect("they hold an element")
        }
        let real = match self.real() {
            Self::I8 => i8::from_le_bytes(first(bytes)).into(),
            Self::I32 => i32::from_le_bytes(first(bytes)).into(),
            Self::I64 => i64::from_le_bytes(first(bytes)) as f64,
            Self::F16 => f16::from_le_bytes(first(bytes)).into(),
            Self::Bf16 => bf16::from_le_bytes(first(bytes)).into(),
            Self::F32 => f32::from_le_bytes(first(bytes)).into(),
            _ => f64::from_le_bytes(first(bytes)),
        };
        [real, if self.is_complex() { self.real().decode(&bytes[self.bytes() / 2..])[0] } else { 0.0 }]
    }
}

/// A factor, or the place of a single result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    Known([f64; 2]),
    /// It is read or written when the commands run.
    At {
        name: &'static str,
        element: Element,
        address: usize,
    },
}

impl Scalar {
    pub const ZERO: Self = Self::Known([0.0; 2]);
    pub const ONE: Self = Self::Known([1.0, 0.0]);
    pub const MINUS_ONE: Self = Self::Known([-1.0, 0.0]);

    pub fn check(self) -> Result {
        let Self::At { name, element, address } = self else { return Ok(()) };
        check_range(name, address, element, 0..1)
    }

    /// For native code, while it runs.
    pub fn value(self) -> Result<[f64; 2]> {
        match self {
            Self::Known(value) => Ok(value),
            Self::At { element, address, .. } => Ok(element.decode(&download(address, element.bytes())?)),
        }
    }
}

impl Words for Scalar {
    fn append_to(&self, words: &mut Vec<u64>) -> Result {
        words.extend(match *self {
            Self::Known([real, imaginary]) => [0, 0, real.to_bits(), imaginary.to_bits()],
            Self::At { element, address, .. } => [address as u64, element as u64, 0, 0],
        });
        self.check()
    }
}
