//! Kernels, their queries, and their launches.

pub mod kernel;
pub mod kernel_info;
pub mod launch;
