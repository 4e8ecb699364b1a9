//! One call of an intrinsic, with type-checked access to its arguments.

use keel_builtins::emit::Emitter;
use keel_llvm::{Module, Type, Value};

use super::local::LocalMemory;
use crate::error::{Result, ensure, invalid};

pub const PREFIX: &str = "llvm.genx.";

/// The name by which the module imports a function. LLVM reserves those that start with `llvm.`.
pub fn import_name(function: Value) -> String {
    let name = function.name();
    name.strip_prefix("spirv.").map_or_else(|| name.clone(), String::from)
}

/// The intrinsic that an instruction calls, without its prefix and its types: `svm.gather` for `llvm.genx.svm.gather.v8i32`.
pub fn intrinsic_of(instruction: Value) -> Option<String> {
    let name = import_name(instruction.callee().filter(|it| it.is_declaration())?);
    let is_type = |word: &&str| {
        let width = word.strip_prefix(['v', 'i', 'f', 'p']);
        width.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
    };
    Some(
        name.strip_prefix(PREFIX)?.split('.').take_while(|word| !is_type(word)).collect::<Vec<_>>().join("."),
    )
}

pub fn length(vector: Value) -> u32 {
    vector.ty().count() as u32
}

pub fn total_bits(ty: Type) -> u64 {
    ty.count() * u64::from(ty.bits())
}

/// Whether it is a scalar or a vector of integers or floats of whole bytes.
fn is_data(ty: Type) -> bool {
    let element = if ty.is_vector() { ty.element() } else { ty };
    (element.is_int() || element.is_float()) && matches!(element.bits(), 8 | 16 | 32 | 64)
}

/// A scalar may stand for a vector of one element, so the methods give vectors and take either.
pub struct Call<'a> {
    pub e: &'a Emitter<'a>,
    pub module: &'a Module,
    pub name: &'a str,
    pub instruction: Value,
    pub arguments: Vec<Value>,
    pub local: &'a LocalMemory<'a>,
    /// For a region at a variable offset, the private variable through which it is reached.
    pub slot: Option<Value>,
}

impl Call<'_> {
    pub fn check(&self, holds: bool, complaint: &str) -> Result {
        ensure!(holds, invalid!("in a call of {PREFIX}{}, {complaint}", self.name));
        Ok(())
    }

    fn argument(&self, index: usize) -> Result<Value> {
        self.check(index < self.arguments.len(), "arguments are missing")?;
        let value = self.arguments[index];
        Ok(if value.ty().is_scalar() { self.e.splat(value, 1) } else { value })
    }

    pub fn data(&self, index: usize) -> Result<Value> {
        let value = self.argument(index)?;
        self.check(is_data(value.ty()), &format!("argument {index} holds no numbers")).map(|()| value)
    }

    pub fn integers(&self, index: usize) -> Result<Value> {
        let value = self.data(index)?;
        self.check(value.ty().element().is_int(), &format!("argument {index} holds no integers"))
            .map(|()| value)
    }

    pub fn floats(&self, index: usize) -> Result<Value> {
        let value = self.data(index)?;
        self.check(value.ty().element().is_float(), &format!("argument {index} holds no floats"))
            .map(|()| value)
    }

    /// An argument with as many bits as `ty`, as that type.
    pub fn bits_as(&self, index: usize, ty: Type) -> Result<Value> {
        let value = self.data(index)?;
        self.check(total_bits(value.ty()) == total_bits(ty), &format!("argument {index} has a wrong size"))?;
        Ok(self.e.bitcast(value, ty))
    }

    /// A scalar integer, resized to `ty` without its sign.
    pub fn integer(&self, index: usize, ty: Type) -> Result<Value> {
        Ok(self.e.resize(self.e.element(self.integers(index)?, 0), ty, false))
    }

    pub fn constant(&self, index: usize) -> Result<u32> {
        let number = self.arguments.get(index).filter(|it| it.ty().is_int()).and_then(|it| it.as_u64());
        self.check(number.is_some(), &format!("argument {index} is no constant"))?;
        Ok(number.unwrap_or_default() as u32)
    }

    /// A predicate for this many lanes. One of a single element holds for all.
    pub fn mask(&self, index: usize, lanes: u32) -> Result<Value> {
        let value = self.argument(index)?;
        let fits =
            value.ty().is_vector() && value.ty().element().is_int() && [1, lanes].contains(&length(value));
        self.check(fits, &format!("argument {index} is no predicate for {lanes} lanes"))?;
        let truths = if value.ty().bits() == 1 { value } else { self.e.is_not_zero(value) };
        Ok(if length(value) == lanes { truths } else { self.e.permute(truths, (0..lanes).map(|_| 0)) })
    }

    pub fn result(&self) -> Result<Type> {
        let ty = self.instruction.ty();
        self.check(is_data(ty), "the result holds no numbers")?;
        Ok(if ty.is_vector() { ty } else { ty.vector(1) })
    }

    /// Replaces the call by a value with the bits of its result.
    pub fn replace_with(&self, value: Option<Value>) -> Result {
        let ty = self.instruction.ty();
        self.check(value.is_some() != ty.is_void(), "the result has a wrong type")?;
        if let Some(value) = value {
            let is_same = value.ty() == ty;
            let has_same_bits =
                || is_data(ty) && is_data(value.ty()) && total_bits(ty) == total_bits(value.ty());
            self.check(is_same || has_same_bits(), "the result has a wrong size")?;
            self.instruction.replace_uses_with(if is_same { value } else { self.e.bitcast(value, ty) });
        }
        self.instruction.erase();
        Ok(())
    }

    /// The vector of these integers.
    pub fn sequence(&self, element: Type, numbers: impl IntoIterator<Item = i64>) -> Value {
        Value::vector(&numbers.into_iter().map(|it| Value::int(element, it)).collect::<Vec<_>>())
    }

    /// `count` neighbouring elements.
    pub fn part(&self, vector: Value, first: u32, count: u32) -> Value {
        self.e.permute(vector, (first..first + count).map(|it| it as i32))
    }

    /// The elements of vectors of one type, and no others.
    pub fn joined(&self, parts: &[Value]) -> Value {
        self.part(self.e.concat(parts), 0, parts.len() as u32 * length(parts[0]))
    }

    /// Consecutive elements. The others are those of `inactive`.
    pub fn masked_load(&self, address: Value, mask: Value, inactive: Value) -> Value {
        self.masked("llvm.masked.load", inactive.ty(), 0, &[address, mask, inactive])
    }

    pub fn masked_store(&self, values: Value, address: Value, mask: Value) {
        self.masked("llvm.masked.store", values.ty(), 1, &[values, address, mask]);
    }

    pub fn gather(&self, addresses: Value, mask: Value, inactive: Value) -> Value {
        self.masked("llvm.masked.gather", inactive.ty(), 0, &[addresses, mask, inactive])
    }

    /// Where lanes have the same address, the last one's value stays.
    pub fn scatter(&self, values: Value, addresses: Value, mask: Value) {
        self.masked("llvm.masked.scatter", values.ty(), 1, &[values, addresses, mask]);
    }

    fn masked(&self, name: &str, ty: Type, address: usize, arguments: &[Value]) -> Value {
        self.e.intrinsic(name, &[ty, arguments[address].ty()], arguments)
    }
}
