//! What a thread needs to run kernels: a stack, and the memory of one work-group.

use std::io;
use std::ops::Range;

use keel_abi::frame::Frame;
use keel_sys::kernels::{Interruption, KernelStack};
use keel_sys::loader::Library;

use crate::group_memory::GroupMemory;
use crate::partial_sums::Copies;

const STACK_BYTES: usize = 8 << 20;

/// A workspace maps no memory until it runs its first kernel.
#[derive(Default)]
pub struct Workspace {
    stack: Option<KernelStack>,
    /// A parked work-group takes this memory with it.
    pub memory: GroupMemory,
    pub copies: Copies,
    /// Counts launches, in a cycle.
    pub launches: u32,
    /// The thread's slot in the pool.
    pub slot: usize,
}

/// Why a kernel did not return.
pub enum Crash {
    NoMemory(io::Error),
    Interrupted(Interruption),
}

impl Workspace {
    /// Runs work-groups of a kernel.
    ///
    /// # Safety
    /// The library's entry must be a [`keel_abi::frame::Entry`] that was made for `frame` and `scratch_bytes`.
    pub unsafe fn run(
        &mut self,
        library: &Library,
        frame: &Frame,
        scratch_bytes: usize,
        groups: Range<u64>,
    ) -> Result<(), Crash> {
        let stack = match &mut self.stack {
            Some(stack) => stack,
            empty => empty.insert(KernelStack::new(STACK_BYTES).map_err(Crash::NoMemory)?),
        };
        let local = self.memory.local().map_err(Crash::NoMemory)?;
        let scratch = self.memory.scratch(scratch_bytes).map_err(Crash::NoMemory)?;
        let frame = std::ptr::from_ref(frame);
        let arguments =
            [frame as usize, local as usize, scratch as usize, groups.start as usize, groups.end as usize];
        // SAFETY: the caller guarantees the entry's signature. Generated code holds no lock, so it can be abandoned.
        unsafe { stack.call(library.entry, library.addresses(), arguments) }.map_err(Crash::Interrupted)
    }
}
