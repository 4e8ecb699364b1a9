//! What every API and every device share: memory, programs, commands and events.
//!
//! A front end checks its arguments, records a [`command::Command`] and submits it to a
//! [`queue::Queue`]. Submissions form one graph of [`event::Event`]s, which hands each command to its
//! [`device::Device`] when it may start. A device sees addresses, never objects.
//!
//! Locks are taken in this order: a queue, a memory, an event, a device's own. No application code runs
//! under any of them.

pub mod allocation;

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
pub mod memory;
pub mod operation;
pub mod print;
pub mod program;
pub mod properties;
pub mod queue;
pub mod runtime;
pub mod threads;
pub mod timing;
mod validity;
pub mod written;

#[cfg(test)]
mod tests;
