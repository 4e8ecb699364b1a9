//! What every API and every device share: memory, programs, commands and their scheduling.
//!
//! The object layer makes a [`command::Command`] and submits it to a [`command::queue::Queue`]. Submissions form one
//! graph of [`schedule::event::Event`]s, which hands each command to its [`device::Device`] when it may start. A device
//! sees addresses, never objects. [`locks`] has the order in which locks are taken. No application code runs under any
//! of them.

pub mod command;
pub mod device;
pub mod error;
pub mod ids;
pub mod locks;
pub mod memory;
pub mod program;
pub mod schedule;
pub mod threads;

#[cfg(test)]
mod tests;
