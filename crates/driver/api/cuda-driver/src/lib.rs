//! CUDA's driver API and the management library, NVML. Each is one table, whose calls are exported functions.

#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals, reason = "the names are CUDA's")]
#![allow(clippy::too_many_arguments, reason = "so are the signatures")]

pub mod driver;
mod edges;
mod forms;
mod graph_nodes;
mod kernels;
mod mappings;
pub mod nvml;
mod queries;
mod texels;
pub mod types;
mod values;
