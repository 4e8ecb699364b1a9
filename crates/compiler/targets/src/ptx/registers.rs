//! PTX's special registers, and the IDs and sizes that are computed from them.

use keel_llvm::{Builder, Value};

/// Reads one component of a special register that has an `x`, a `y` and a `z`.
pub fn register(b: &Builder, name: &str, dimension: usize) -> Value {
    b.intrinsic(&format!("llvm.nvvm.read.ptx.sreg.{name}.{}", ["x", "y", "z"][dimension]), &[], &[])
}

pub fn linear_id(b: &Builder) -> Value {
    let linearise = |id, d| b.add(b.mul(id, register(b, "ntid", d)), register(b, "tid", d));
    [1, 0].into_iter().fold(register(b, "tid", 2), linearise)
}

pub fn group_items(b: &Builder) -> Value {
    [1, 2].into_iter().fold(register(b, "ntid", 0), |items, d| b.mul(items, register(b, "ntid", d)))
}
