//! CUDA's driver API and the management library, NVML. Each is one table, whose calls are exported functions.

#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals, reason = "the names are CUDA's")]

pub mod driver;
pub mod nvml;
mod queries;
