//! The dependency graph of submitted commands, and the threads that run callbacks.

pub mod callbacks;
pub mod event;
mod failure;
pub mod timing;
pub(crate) mod tracing;
