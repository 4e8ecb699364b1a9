//! The memory of a running work-group: its status, its local memory and its scratch memory, each between guards.

use std::io;

use keel_abi::frame::{GROUP_STATUS_DISTANCE, GroupStatus, LOCAL_MEMORY_BYTES};
use keel_sys::pages::{Guarded, page_size};

/// Scratch memory beyond this goes back to the system after its launch.
const KEPT_SCRATCH_BYTES: usize = 32 << 20;

/// The memory is mapped lazily, on first use.
#[derive(Default)]
pub struct GroupMemory {
    local: Option<Guarded>,
    scratch: Option<Guarded>,
}

impl GroupMemory {
    pub fn local(&mut self) -> io::Result<*mut u8> {
        // The padding holds the margins that generated code uses, and makes a short overrun of any local array harmless.
        let local = match &mut self.local {
            Some(local) => local,
            empty => empty.insert(Guarded::new(GROUP_STATUS_DISTANCE + LOCAL_MEMORY_BYTES + page_size())?),
        };
        Ok((local.usable().start + GROUP_STATUS_DISTANCE) as *mut u8)
    }

    /// Returns the scratch memory. Its contents are preserved as long as `bytes` is no larger than before.
    pub fn scratch(&mut self, bytes: usize) -> io::Result<*mut u8> {
        let scratch =
            match self.scratch.take().filter(|scratch| scratch.usable().len() >= bytes + page_size()) {
                Some(scratch) => scratch,
                None => Guarded::new((bytes + page_size()).max(1 << 20))?,
            };
        Ok(self.scratch.insert(scratch).usable().start as *mut u8)
    }

    pub fn status(&self) -> GroupStatus {
        // SAFETY: the status lies at the start of this memory.
        let read = |local: &Guarded| unsafe { (local.usable().start as *const GroupStatus).read_volatile() };
        self.local.as_ref().map(read).unwrap_or_default()
    }

    pub fn set_status(&mut self, status: GroupStatus) -> io::Result<()> {
        // SAFETY: the status lies at the start of the mapping, and no kernel runs in this memory while it is borrowed.
        unsafe { self.local()?.sub(GROUP_STATUS_DISTANCE).cast::<GroupStatus>().write(status) };
        Ok(())
    }

    pub fn trim(&mut self) {
        self.scratch.take_if(|scratch| scratch.usable().len() > KEPT_SCRATCH_BYTES);
    }
}
