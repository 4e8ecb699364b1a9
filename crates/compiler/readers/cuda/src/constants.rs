//! `__device__ const` variables, which the host may read as symbols.
//!
//! The driver knows only writable variables, and clang does not say which constant ones the host uses. So each gets a
//! writable copy, and kernels still fold the values of the original.

use keel_abi::program::CONSTANT_COPY_INFIX;
use keel_ir::space;
use keel_llvm::{Linkage, Module, Value};

/// Clang gives each file a variable with this name and then the file's ID.
pub const FILE_ID_PREFIX: &str = "__hip_cuid_";

/// Those of mangled names that are not the program's variables at namespace scope: a function's own, virtual tables,
/// temporaries, and those of the standard library and of Keel's headers.
const FOREIGN_PREFIXES: [&str; 6] = ["_ZZ", "_ZT", "_ZG", "_ZSt", "_ZNSt", "_ZN4keel"];

pub fn copy_for_host(module: &Module) {
    let variables = module.globals();
    let file_id = variables.iter().find_map(|it| it.name().strip_prefix(FILE_ID_PREFIX).map(String::from));
    for variable in variables.into_iter().filter(|&it| host_may_read(it)) {
        let Some(initializer) = variable.initializer().filter(|it| !it.is_undefined()) else { continue };
        // A constant that no kernel uses may hold addresses of the host's functions.
        if !variable.is_used() && has_addresses(initializer) {
            continue;
        }
        // Static variables of two files that are linked together may have one name.
        let name =
            format!("{}{CONSTANT_COPY_INFIX}{}", variable.name(), file_id.as_deref().unwrap_or_default());
        let copy = module.add_global(&name, variable.value_type(), space::GLOBAL);
        copy.set_alignment(variable.alignment()).set_initializer(initializer);
    }
}

fn host_may_read(variable: Value) -> bool {
    let name = variable.name();
    variable.is_read_only()
        && !variable.is_externally_initialized()
        && variable.ty().address_space() == space::GLOBAL
        && matches!(variable.linkage(), Linkage::LLVMInternalLinkage | Linkage::LLVMExternalLinkage)
        && !FOREIGN_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

fn has_addresses(constant: Value) -> bool {
    constant.is_function() || constant.is_global_variable() || constant.operands().any(has_addresses)
}
