//! The built-in library and its lowering.
//!
//! In a build's first stage, [`lower`] replaces OpenCL C's built-in functions by plain IR, by the
//! operations of [`keel_ir::ops`], and by calls to *library operations* such as `keel.math.sin.f32`.
//! It only reads names: the code comes from [`emit`], which any front end can call. In the second stage,
//! [`link`] gives the library operations their bodies.

#![forbid(unsafe_code)]

pub mod emit;
mod hip;
mod library;
mod link;
mod opencl;

pub use hip::lower_hip;
pub use library::is_library_operation;
pub use link::{Features, IMAGE_TABLE, link, pair_sines};
pub use opencl::{DECLARATIONS, Lowered, Named, emit_named, lower};
