//! How the compiler answers a request, separate from the process that it runs in.

#![forbid(unsafe_code)]

mod local_values;
pub mod pipeline;
