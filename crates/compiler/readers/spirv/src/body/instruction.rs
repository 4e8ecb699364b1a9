//! One instruction that is being translated, with type-checked access to its operands.

use keel_builtins::emit::{Emitter, Sign};
use keel_builtins::{Lowered, Named, emit_named};
use keel_llvm::{Type, Value, sys};
use spirv::{Decoration, FPFastMathMode, Op};

use crate::error::{Result, ensure, invalid};
use crate::operands::{Id, Operands};
use crate::table::{SpirvType, Table, Typed};

pub enum Translated {
    /// The instruction belongs to another family.
    Declined,
    Statement,
    Value(Value),
}

impl From<Value> for Translated {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

pub type Family = fn(&SpirvInstruction) -> Result<Translated>;

/// What a scalar, or each element of a vector, must be.
#[derive(Clone, Copy, Debug)]
pub enum Class {
    Integer,
    Float,
    Boolean,
    Pointer,
    /// An integer or a float of a width that OpenCL C has.
    Number,
}

impl Class {
    pub fn has(self, ty: Type) -> bool {
        let element = if ty.is_vector() { ty.element() } else { ty };
        match self {
            Self::Integer => element.is_int(),
            Self::Float => element.is_float(),
            Self::Boolean => element == Type::bool(),
            Self::Pointer => element.is_pointer(),
            Self::Number => {
                (element.is_int() || element.is_float()) && matches!(element.bits(), 8 | 16 | 32 | 64)
            }
        }
    }
}

/// Operands are numbered as in the specification's tables: the result's type and ID, if any, are 0 and 1.
pub struct SpirvInstruction<'a> {
    pub e: &'a Emitter<'a>,
    pub table: &'a Table<'a>,
    pub op: Op,
    pub operands: Operands<'a>,
}

impl SpirvInstruction<'_> {
    pub fn dispatch(&self, families: &[Family]) -> Result<Translated> {
        let mut outcomes = families.iter().map(|family| family(self));
        outcomes
            .find(|outcome| !matches!(outcome, Ok(Translated::Declined)))
            .unwrap_or(Ok(Translated::Declined))
    }

    pub fn word(&self, index: usize) -> Result<u32> {
        self.operands.word(index)
    }

    pub fn id(&self) -> Result<Id> {
        self.word(1)
    }

    pub fn result_shape(&self) -> Result<SpirvType> {
        self.table.data_shape(self.word(0)?)
    }

    pub fn result(&self) -> Result<Type> {
        Ok(self.result_shape()?.ty)
    }

    pub fn result_of(&self, class: Class) -> Result<Type> {
        let ty = self.result()?;
        ensure!(class.has(ty), invalid!("its result is not of the class {class:?}"));
        Ok(ty)
    }

    pub fn typed(&self, index: usize) -> Result<Typed> {
        self.table.typed(self.word(index)?)
    }

    pub fn value(&self, index: usize) -> Result<Value> {
        Ok(self.typed(index)?.value)
    }

    pub fn values_from(&self, index: usize) -> Result<Vec<Value>> {
        (index..self.operands.0.len()).map(|index| self.value(index)).collect()
    }

    pub fn of_type(&self, index: usize, ty: Type) -> Result<Value> {
        self.table.value_of_type(self.word(index)?, ty)
    }

    /// Reads an operand that is a scalar or a vector of this class.
    pub fn of_class(&self, index: usize, class: Class) -> Result<Value> {
        let value = self.value(index)?;
        ensure!(class.has(value.ty()), invalid!("operand {index} is not of the class {class:?}"));
        Ok(value)
    }

    /// Reads an operand that has as many elements as `like`.
    pub fn in_shape_of(&self, index: usize, class: Class, like: Type) -> Result<Value> {
        let value = self.of_class(index, class)?;
        ensure!(
            value.ty().count() == like.count(),
            invalid!("operand {index} has a wrong number of elements")
        );
        Ok(value)
    }

    pub fn scalar(&self, index: usize, class: Class) -> Result<Value> {
        self.in_shape_of(index, class, Type::bool())
    }

    pub fn pointer(&self, index: usize) -> Result<Value> {
        self.scalar(index, Class::Pointer)
    }

    /// Reads an integer operand of any width, and truncates or zero-extends it to `ty`.
    pub fn resized(&self, index: usize, ty: Type) -> Result<Value> {
        Ok(self.e.resize(self.in_shape_of(index, Class::Integer, ty)?, ty, false))
    }

    /// Reads two consecutive operands of the same type.
    pub fn pair(&self, index: usize, class: Class) -> Result<(Value, Value)> {
        let first = self.of_class(index, class)?;
        Ok((first, self.of_type(index + 1, first.ty())?))
    }

    pub fn has(&self, decoration: Decoration) -> Result<bool> {
        Ok(self.table.annotations.has(self.id()?, decoration))
    }

    /// LLVM's flags for what the result's decoration and the build's options allow.
    pub fn fast_math(&self) -> Result<u32> {
        let stated = self.table.annotations.number(self.id()?, Decoration::FPFastMathMode).unwrap_or(0);
        let flags = [
            (FPFastMathMode::NOT_NAN, sys::LLVMFastMathNoNaNs),
            (FPFastMathMode::NOT_INF, sys::LLVMFastMathNoInfs),
            (FPFastMathMode::NSZ, sys::LLVMFastMathNoSignedZeros),
            (FPFastMathMode::ALLOW_RECIP, sys::LLVMFastMathAllowReciprocal),
            (FPFastMathMode::ALLOW_CONTRACT, sys::LLVMFastMathAllowContract),
            (FPFastMathMode::ALLOW_REASSOC, sys::LLVMFastMathAllowReassoc),
        ];
        let allowed = flags.iter().filter(|(mode, _)| stated & (*mode | FPFastMathMode::FAST).bits() != 0);
        Ok(allowed.fold(self.table.options.fast_math, |all, (_, flag)| all | flag))
    }

    /// Emits the OpenCL C built-in function that the instruction is defined to be.
    pub fn built_in(&self, name: &str, sign: Sign, arguments: &[Value], result: Type) -> Result<Translated> {
        let fast_math = if Class::Float.has(result) { self.fast_math()? } else { 0 };
        if result.is_vector() && result.count() == 1 {
            let scalars: Vec<_> = arguments.iter().map(|&it| self.e.element(it, 0)).collect();
            return Ok(match self.built_in(name, sign, &scalars, result.element())? {
                Translated::Value(value) => self.e.splat(value, 1).into(),
                other => other,
            });
        }
        let emitted = emit_named(self.e, Named { name, sign, arguments, result, fast_math });
        match emitted.ok_or_else(|| invalid!("its operands do not suit {name}"))? {
            Lowered(Some(value)) if !result.is_void() => Ok(value.into()),
            _ => Ok(Translated::Statement),
        }
    }
}
