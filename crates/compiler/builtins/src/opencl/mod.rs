//! OpenCL C's built-in functions, by the names that clang gives them.
//!
//! Each family looks at a call and either emits its replacement or, having emitted nothing, declines.

mod atomic;
mod call;
mod demangle;
mod group;
mod image;
mod integer;
mod math;
mod print;
mod vector;
mod work_item;

use keel_llvm::{Module, Value};

use self::call::{Call, Lowered};
use crate::emit::Emitter;

/// OpenCL C that declares the built-in functions which clang does not know.
pub const DECLARATIONS: &str = include_str!("declarations.h");

type Family = fn(&Emitter, &Call) -> Option<Lowered>;

const FAMILIES: [Family; 8] = [
    work_item::lower,
    math::lower,
    integer::lower,
    vector::lower,
    atomic::lower,
    group::lower,
    image::lower,
    print::lower,
];

/// Replaces the calls to built-in functions in clang's unoptimised output for spir64, in which images,
/// samplers and events have become `i64`.
///
/// A function that has a body, or whose name and parameters are no built-in's, is left alone.
pub fn lower(module: &Module) -> Result<(), String> {
    for function in module.functions().into_iter().filter(|function| function.is_declaration()) {
        let symbol = function.name();
        let Some(signature) = demangle::signature(&symbol) else { continue };
        let mut was_called = false;
        for instruction in function.users().into_iter().filter(|user| user.callee() == Some(function)) {
            was_called |= replace(module, &Call::new(&signature, instruction))?;
        }
        if was_called && !function.is_used() {
            function.erase();
        }
    }
    Ok(())
}

/// Whether the call was one to a built-in.
fn replace(module: &Module, call: &Call) -> Result<bool, String> {
    let emitter = Emitter::before(module, call.instruction);
    let Some(Lowered(result)) = FAMILIES.iter().find_map(|family| family(&emitter, call)) else {
        return Ok(false);
    };
    if !call.result.is_void() {
        let misdeclared =
            || format!("the built-in function {} is declared with a wrong result type", call.name);
        let result: Value = result.filter(|value| value.ty() == call.result).ok_or_else(misdeclared)?;
        call.instruction.replace_uses_with(result);
    }
    call.instruction.erase();
    Ok(true)
}
