//! One call to what may be a built-in function.

use keel_llvm::{Type, Value, sys};

use super::demangle::Parameter;
use crate::emit::{Accuracy, Sign, integer_like};

/// The outcome of lowering a call: the value that replaces it, unless it returns nothing.
pub struct Lowered(pub Option<Value>);

impl From<Value> for Lowered {
    fn from(value: Value) -> Self {
        Self(Some(value))
    }
}

pub struct Call<'a> {
    pub name: &'a str,
    pub parameters: &'a [Parameter<'a>],
    pub arguments: Vec<Value>,
    pub result: Type,
    /// LLVM's fast-math flags.
    pub fast_math: u32,
}

impl Call<'_> {
    /// The signedness of an argument, or of what it points to.
    pub fn sign(&self, index: usize) -> Sign {
        self.parameters.get(index).map_or(Sign::Unsigned, |parameter| parameter.sign)
    }

    /// The accuracy that the build's options allow, which clang records on each call.
    pub fn accuracy(&self) -> Accuracy {
        let relaxed = sys::LLVMFastMathApproxFunc | sys::LLVMFastMathNoNaNs | sys::LLVMFastMathNoInfs;
        if self.fast_math & relaxed == relaxed { Accuracy::Relaxed } else { Accuracy::Full }
    }

    /// Whether the arguments fit a pattern, since a program may declare other functions of the same name.
    ///
    /// A pattern has a letter for each argument, and those after a `|` are optional. The first capital
    /// settles the generic type T.
    ///
    /// | Letter | Type |
    /// |---|---|
    /// | `F`, `I`, `G` | T, which is of floats, of integers, or of either |
    /// | `s` | T, or its element |
    /// | `m` | integers of T's shape and width |
    /// | `n` | `i32`, or a vector of them in T's shape |
    /// | `u`, `z`, `p` | `i32`, `i64`, a pointer |
    /// | `*` | any scalar or vector of numbers |
    pub fn fits(&self, pattern: &str) -> bool {
        let letters = || pattern.chars().filter(|&letter| letter != '|');
        let types = || letters().zip(self.arguments.iter().map(|argument| argument.ty()));
        let generic =
            types().find(|(letter, _)| letter.is_uppercase()).map(|(_, ty)| ty).filter(|&ty| is_number(ty));
        let is = |ty, related: fn(Type) -> Type| generic.map(related) == Some(ty);
        let required = pattern.find('|').unwrap_or(pattern.len());
        (required..=letters().count()).contains(&self.arguments.len())
            && types().all(|(letter, ty)| match letter {
                'F' => generic == Some(ty) && ty.element().is_float(),
                'I' => generic == Some(ty) && ty.element().is_int(),
                'G' => generic == Some(ty),
                's' => generic == Some(ty) || is(ty, Type::element),
                'm' => is(ty, integer_like),
                'n' => ty == Type::i32() || is(ty, |generic| generic.with_element(Type::i32())),
                'u' => ty == Type::i32(),
                'z' => ty == Type::i64(),
                'p' => ty.is_pointer(),
                _ => is_number(ty),
            })
    }
}

/// Whether it is a scalar or a vector of OpenCL C's numbers. Explicit SIMD code has vectors of any length.
pub fn is_number(ty: Type) -> bool {
    let is_element = |ty: Type| (ty.is_int() || ty.is_float()) && matches!(ty.bits(), 8 | 16 | 32 | 64);
    is_element(ty) || ty.is_vector() && is_element(ty.element()) && ty.count() > 1
}
