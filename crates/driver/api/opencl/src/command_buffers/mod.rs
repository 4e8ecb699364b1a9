//! Commands that are recorded once and enqueued many times.

pub mod command_buffer;
pub mod dispatch;
pub mod mutable;
