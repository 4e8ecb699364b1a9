//! The state that all devices and front ends of a process share.

use crate::memory::allocation::Allocations;
use crate::schedule::callbacks::Callbacks;

#[derive(Default)]
pub struct Runtime {
    pub allocations: Allocations,
    pub callbacks: Callbacks,
}

impl Runtime {
    /// A runtime is never dropped: its threads run until the process ends.
    pub fn start() -> &'static Self {
        Box::leak(Box::default())
    }
}
