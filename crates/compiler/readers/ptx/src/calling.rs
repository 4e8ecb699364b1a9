//! The calling convention.
//!
//! A scalar is passed as an integer. An array is passed by a private pointer, and so is each result unless there is only a
//! scalar one. The results' pointers come first, as in C++.

use keel_ir::space;
use keel_llvm::Type;

fn passed_type(ty: Type) -> Type {
    if ty.is_array() { Type::pointer(space::PRIVATE) } else { ty }
}

/// The only result, if it is returned as a value.
pub fn returned_type(results: &[Type]) -> Option<Type> {
    if let [only] = results { Some(*only).filter(|ty| !ty.is_array()) } else { None }
}

/// From the types of the variables that hold the results and the parameters.
pub fn function_type(results: &[Type], parameters: &[Type]) -> Type {
    let returned = returned_type(results);
    let pointers = results.iter().filter(|_| returned.is_none()).map(|_| Type::pointer(space::PRIVATE));
    let all: Vec<_> = pointers.chain(parameters.iter().copied().map(passed_type)).collect();
    Type::function(returned.unwrap_or(Type::void()), &all)
}
