//! Inlining, of which every target does as much as it can.

use keel_llvm::{AttributePlace, Module, Value};

use crate::denormals::{assume_flushing, is_flushing};

/// Marks every non-recursive function for inlining into `kernel`, which may be a wrapper. It also gives every
/// function the kernel's denormal mode.
pub fn inline_all_but_recursion(module: &Module, kernel: Value) {
    if is_flushing(module) {
        assume_flushing(module);
    }
    let graph = crate::Graph::new(module);
    for function in module.functions().into_iter().filter(|&it| it != kernel && !it.is_declaration()) {
        function.internalize();
        function.remove_attribute(AttributePlace::Function, "noinline");
        function
            .users()
            .into_iter()
            .filter(|it| it.is_call())
            .for_each(|call| call.remove_attribute(AttributePlace::Function, "noinline"));
        if graph.is_recursive(function) {
            function.remove_attribute(AttributePlace::Function, "alwaysinline");
        } else {
            function.add_attribute(AttributePlace::Function, "alwaysinline", 0);
        }
    }
}
