//! What every API and every device share: memory, programs, commands and events.
//!
//! A front end checks its arguments, records a [`command::Command`] and submits it to a
//! [`queue::Queue`]. Submissions form one graph of [`event::Event`]s, which hands each command to its
//! [`device::Device`] when it may start. A device sees addresses, never objects.
//! [`locks`] has the order in which locks are taken. No application code runs under any of them.

pub mod allocation;
pub mod backlog;
pub mod callbacks;
pub mod command;
pub mod device;
pub mod error;
pub mod event;
mod failure;
pub mod fault;
pub mod grouping;
pub mod image;
pub mod kernel;
mod last_thread;
pub mod latch;
pub mod locks;
pub mod memory;
pub mod operation;
pub mod print;
pub mod program;
pub mod properties;
pub mod queue;
pub mod runtime;
pub mod threads;
pub mod timing;
mod tracing;
mod validity;
pub mod written;

#[cfg(test)]
mod tests;
