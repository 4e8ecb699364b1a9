//! What the driver and the compiler agree on.
//!
//! [`program`] describes the result of a build's first stage, and is stored in program binaries.
//! [`variant`] describes the second stage. [`frame`] and [`image`] are read by generated code.

pub mod frame;
pub mod image;
pub mod print;
pub mod program;
pub mod variant;
