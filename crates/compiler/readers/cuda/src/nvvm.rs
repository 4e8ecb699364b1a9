//! The intrinsics that clang makes of its built-in functions for NVPTX.

use keel_ir::ops::Op;
use keel_llvm::{Builder, Module};

/// Only `__syncthreads` is among CUDA's documented functions. Any other is an error if a kernel reaches it.
pub fn lower_intrinsics(module: &Module) {
    for function in module.functions() {
        let name = function.name();
        let Some(operation) = name.strip_prefix("llvm.nvvm.") else { continue };
        for call in function.users() {
            if operation == "barrier.cta.sync.aligned.all" {
                Op::Barrier.emit(&Builder::before(call), &[]);
                call.erase();
            } else {
                let message =
                    format!("clang's built-in function for '{name}' is not supported: use inline PTX");
                keel_ir::replace_by_error(call, &message);
            }
        }
        function.erase();
    }
}
