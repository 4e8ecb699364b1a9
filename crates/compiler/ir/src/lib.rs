//! The portable module: LLVM IR with spir64's address spaces and Keel's own operations.
//!
//! A front end hands over linked IR in which kernels have the `spir_kernel` convention and are never
//! called. The passes here, in the order of the worker's pipeline, make it an executable module:
//! [`close`], [`number_functions`], [`withdraw_kernels`], [`guard_divisions`], [`check_calls`],
//! [`denormals::resolve_denormal_modes`], [`privatise_local_addresses`], [`extract_globals`] and
//! [`describe_kernels`]. [`verify`] defines the result. A target starts from [`load_kernel`].

#![forbid(unsafe_code)]

pub mod access;
pub mod arguments;
mod assumptions;
mod block_moves;
mod calls;
pub mod casts;
mod closing;
pub mod denormals;
mod division;
pub mod dots;
mod globals;
mod graph;
mod grid_barrier;
mod initializer;
mod inlining;
pub mod kernel;
mod local;
mod local_addresses;
mod loops;
pub mod native;
pub mod ops;
mod pointers;
mod returns;
pub mod signatures;
mod unsupported;
mod variables;
mod verifier;
pub mod warp_sync;
mod writes;

pub use assumptions::{apply_known_arguments, forget_restrict_if_synchronising};
pub use block_moves::expand_block_moves;
pub use calls::{UndefinedSymbol, check_calls, replace_by_error, undefined_symbols};
pub use closing::{CONSTRUCTOR, add_constructor, close, load_kernel};
pub use division::guard_divisions;
pub use globals::{export_to_host, extract_globals};
pub use graph::Graph;
pub use grid_barrier::expand_grid_barriers;
pub use inlining::{callees_first, inline_all_but_recursion, inline_by_cost, inline_unless_huge};
pub use kernel::describe_kernels;
pub use local::{DYNAMIC_LOCAL, LocalLayout, LocalSlot, dynamic_local_memory, local_layout};
pub use local_addresses::privatise_local_addresses;
pub use loops::has_loop;
pub use pointers::{export_function_pointers, number_functions};
pub use returns::supply_missing_returns;
pub use unsupported::{mark_unsupported, withdraw_kernels};
pub use variables::replace_variables;
pub use verifier::verify;
pub use writes::may_write_through;

/// An empty module with the target and the layout that clang gives spir64.
pub fn new_module() -> keel_llvm::Module {
    let module = keel_llvm::Module::new("");
    module.set_triple("spir64-unknown-unknown");
    module.set_layout_text(
        "e-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-G1",
    );
    module
}

/// The address spaces of the portable module, which are those of spir64.
pub mod space {
    pub const PRIVATE: u32 = 0;
    pub const GLOBAL: u32 = 1;
    pub const CONSTANT: u32 = 2;
    pub const LOCAL: u32 = 3;
    pub const GENERIC: u32 = 4;
}

/// The calling conventions of the portable module, which are those of spir64.
pub mod convention {
    pub const FUNCTION: u32 = 75;
    pub const KERNEL: u32 = 76;
}
