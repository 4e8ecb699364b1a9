//! Functions that need a feature which Keel lacks. Only the kernels that reach them fail.

use keel_abi::program::Withdrawn;
use keel_llvm::{Builder, Module, Value};

use crate::Graph;
use crate::kernel::is_kernel;

const CAUSE: &str = "keel-unsupported";

/// Drops the function's code and records why. `cause` is printed after a kernel's name, as in "needs X".
pub fn mark_unsupported(function: Value, cause: &str) {
    function.clear_body();
    Builder::at_end(function.append_block()).unreachable();
    function.set_text_attribute(CAUSE, cause);
}

/// Removes from a closed module the kernels that reach such a function.
pub fn withdraw_kernels(module: &Module) -> Result<Vec<Withdrawn>, String> {
    let cause_of = |symbol: Value| if symbol.is_function() { symbol.text_attribute(CAUSE) } else { None };
    let unsupported: Vec<Value> =
        module.functions().into_iter().filter(|&it| cause_of(it).is_some()).collect();
    if unsupported.is_empty() {
        return Ok(Vec::new());
    }
    let graph = Graph::new(module);
    let mut withdrawn = Vec::new();
    for kernel in graph.reaching(unsupported).into_iter().filter(|&it| it.is_function() && is_kernel(it)) {
        let cause =
            graph.reached_from([kernel]).into_iter().find_map(cause_of).expect("the kernel reaches one");
        withdrawn.push(Withdrawn { name: kernel.name(), cause });
        kernel.internalize();
    }
    module.run_passes("globaldce", None)?;
    Ok(withdrawn)
}
