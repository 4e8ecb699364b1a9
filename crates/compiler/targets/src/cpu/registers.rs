//! Applies the processor's own intrinsics, which take whole registers, to vectors of any length.

use keel_llvm::{Builder, Type, Value};

/// Calls an intrinsic on operands that have the sizes of its parameters, and gives the result the type `result`.
pub fn call(b: &Builder, name: &str, result: Type, operands: &[Value]) -> Value {
    let function = b.declare_intrinsic(&format!("llvm.x86.{name}"), &[]);
    let typed = operands.iter().zip(function.value_type().parameters()).map(|(&it, ty)| b.bitcast(it, ty));
    b.bitcast(b.call(function, &typed.collect::<Vec<_>>()), result)
}

/// Cuts a vector into ones of `lanes` elements. The last one is filled up with repeats.
pub fn split(b: &Builder, vector: Value, lanes: u32) -> Vec<Value> {
    let count = vector.ty().count() as u32;
    let part = |first: u32| b.permute(vector, (first..first + lanes).map(|lane| (lane % count) as i32));
    (0..count).step_by(lanes as usize).map(part).collect()
}

/// The first `count` elements of some vectors of one length.
pub fn join(b: &Builder, parts: Vec<Value>, count: u32) -> Value {
    b.permute(b.concat(&parts), 0..count as i32)
}
