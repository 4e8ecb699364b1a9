//! CUDA's runtime and NVRTC. Each is one table, whose calls are exported functions.

#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals, reason = "the names are CUDA's")]
#![allow(clippy::too_many_arguments, reason = "so are the signatures")]

mod device_attributes;
pub mod dialect;
pub mod entry_points;
pub mod rtc;
pub mod runtime;
