//! PTX's special registers, and the IDs and sizes that are computed from them.

use keel_llvm::{Builder, Value};

/// Reads one component of a special register that has an `x`, a `y` and a `z`.
pub fn register(b: &Builder, name: &str, dimension: usize) -> Value {
    b.intrinsic(&format!("llvm.nvvm.read.ptx.sreg.{name}.{}", ["x", "y", "z"][dimension]), &[], &[])
}

/// The name and the dimension of the special register that an instruction reads.
pub fn read_by(instruction: Value) -> Option<(String, usize)> {
    let callee = instruction.callee()?.name();
    let register = callee.strip_prefix("llvm.nvvm.read.ptx.sreg.")?;
    let (name, component) = register.split_once('.').unwrap_or((register, "x"));
    Some((name.into(), "xyz".find(component).unwrap_or(0)))
}

pub fn linear_id(b: &Builder) -> Value {
    let linearise = |id, d| b.add(b.mul(id, register(b, "ntid", d)), register(b, "tid", d));
    [1, 0].into_iter().fold(register(b, "tid", 2), linearise)
}

pub fn group_items(b: &Builder) -> Value {
    [1, 2].into_iter().fold(register(b, "ntid", 0), |items, d| b.mul(items, register(b, "ntid", d)))
}
