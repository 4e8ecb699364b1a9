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

use keel_llvm::{Module, Type, Value};

use self::call::Call;
pub use self::call::Lowered;
use self::demangle::{Parameter, Signature};
use crate::emit::{Emitter, Sign};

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

/// A use of a built-in function by a language that has no overloading.
#[derive(Clone, Copy)]
pub struct Named<'a> {
    /// The function's name in OpenCL C.
    pub name: &'a str,
    /// The signedness of all its integers.
    pub sign: Sign,
    pub arguments: &'a [Value],
    pub result: Type,
    /// LLVM's fast-math flags.
    pub fast_math: u32,
}

/// Emits the function, or returns `None` if no function of this name takes such arguments.
pub fn emit_named(e: &Emitter, Named { name, sign, arguments, result, fast_math }: Named) -> Option<Lowered> {
    let parameters = &vec![Parameter { sign, bytes: 0, name: "" }; arguments.len()];
    emit(e, &Call { name, parameters, arguments: arguments.into(), result, fast_math })
}

fn emit(e: &Emitter, call: &Call) -> Option<Lowered> {
    FAMILIES.iter().find_map(|family| family(e, call))
}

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
            was_called |= replace(module, &signature, instruction)?;
        }
        if was_called && !function.is_used() {
            function.erase();
        }
    }
    Ok(())
}

/// Returns whether the call was to a built-in.
fn replace(module: &Module, signature: &Signature, instruction: Value) -> Result<bool, String> {
    let name = signature.name;
    let parameters = &signature.parameters[..];
    let fast_math = instruction.fast_math();
    let call =
        Call { name, parameters, arguments: instruction.arguments(), result: instruction.ty(), fast_math };
    let Some(Lowered(result)) = emit(&Emitter::before(module, instruction), &call) else { return Ok(false) };
    if !call.result.is_void() {
        let misdeclared = || format!("the built-in function {name} is declared with a wrong result type");
        instruction
            .replace_uses_with(result.filter(|value| value.ty() == call.result).ok_or_else(misdeclared)?);
    }
    instruction.erase();
    Ok(true)
}
