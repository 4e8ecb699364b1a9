//! HIP's runtime and hiprtc. Each is one table, whose calls are exported functions.

#![allow(non_camel_case_types, non_snake_case, non_upper_case_globals, reason = "the names are HIP's")]
#![allow(clippy::too_many_arguments, reason = "so are the signatures")]

pub mod dialect;
pub mod registration;
pub mod rtc;
pub mod runtime;
