//! The portable module: LLVM IR with spir64's address spaces and Keel's own operations.
//!
//! A front end hands over linked IR in which kernels have the `spir_kernel` convention and are never
//! called. The steps here, in the order of the worker's pipeline, make it an executable module:
//! [`close`], [`guard_divisions`], [`check_calls`], [`extract_globals`] and [`describe_kernels`].
//! [`verify`] defines the result. A target starts from [`load_kernel`].

mod calls;
mod closing;
mod division;
mod globals;
mod graph;
mod initializer;
pub mod kernel;
mod local;
pub mod ops;
mod variables;
mod verifier;

pub use calls::check_calls;
pub use closing::{CONSTRUCTOR, close, load_kernel};
pub use division::guard_divisions;
pub use globals::extract_globals;
pub use graph::Graph;
pub use kernel::describe_kernels;
pub use local::{LocalLayout, local_layout};
pub use variables::replace_variables;
pub use verifier::verify;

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
