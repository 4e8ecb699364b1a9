//! What the compiler does with a request, apart from the process that it does it in.

#![forbid(unsafe_code)]

mod local_values;
pub mod pipeline;
