//! `__launch_bounds__`. Clang ignores its own attribute for this target, so the headers make it an annotation.

use keel_ir::kernel::{MAX_GROUP_ITEMS, is_kernel};
use keel_llvm::{Module, Value};

const ANNOTATION: &[u8] = b"keel.launch_bounds\0";

/// Turns each annotation of a kernel into its attribute.
pub fn adopt(module: &Module) {
    let Some(list) = module.global("llvm.global.annotations").and_then(Value::initializer) else { return };
    for entry in list.operands() {
        let function = without_casts(entry.operand(0));
        if function.is_function()
            && is_kernel(function)
            && let Some(threads) = max_threads(entry)
        {
            function.set_text_attribute(MAX_GROUP_ITEMS, &threads.to_string());
        }
    }
}

/// An entry holds the annotated value, the annotation's text, a file, a line, and a structure of the arguments.
fn max_threads(entry: Value) -> Option<u64> {
    let member =
        |index| Some(without_casts(entry.operand(index))).filter(|it| it.is_global_variable())?.initializer();
    if member(1)?.as_bytes()? != ANNOTATION {
        return None;
    }
    // Zero states no bound.
    member(4)?.constant_member(0)?.as_u64().filter(|&threads| threads > 0 && threads <= u32::MAX.into())
}

fn without_casts(mut value: Value) -> Value {
    while value.is_constant_expression() {
        value = value.operand(0);
    }
    value
}
