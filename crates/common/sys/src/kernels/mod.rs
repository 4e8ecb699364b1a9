//! Runs generated code on a stack of its own, so that a fault or a time-out ends the kernel and not the process.

mod alarm;
mod collectors;
mod faults;
mod stack;

pub use alarm::Alarm;
pub use collectors::may_run_on_host_thread;
pub use stack::{Interruption, KernelStack};
