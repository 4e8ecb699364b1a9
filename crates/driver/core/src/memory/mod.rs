//! Allocations, which have one address, and memory objects, which move between devices.

pub mod allocation;
mod object;
pub mod runtime;
mod validity;
pub mod written;

pub use object::{Access, Home, Memory};
