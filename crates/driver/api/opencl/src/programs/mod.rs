//! Programs, their builds, and their variables.

pub mod building;
pub mod program;
pub mod specialisation;
pub mod spirv;
pub mod variables;
