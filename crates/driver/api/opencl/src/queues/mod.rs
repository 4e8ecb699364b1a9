//! Command-queues, events, and what all `clEnqueue*` calls share.

pub mod enqueue;
pub mod event;
pub mod queue;
