//! What the compiler does with a request, apart from the process that it does it in.

mod local_values;
pub mod pipeline;
