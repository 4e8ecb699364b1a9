//! What a thread needs to run kernels: a stack between guards, and the memory of one work-group.

use std::io;
use std::ops::Range;

use keel_abi::frame::{Entry, Frame};
use keel_sys::races;

use crate::collectors::Deferral;
use crate::faults;
use crate::group_memory::GroupMemory;
use crate::pages::Guarded;
use crate::x86::{self, Landing};

const STACK_BYTES: usize = 8 << 20;

/// Maps nothing until its first kernel.
#[derive(Default)]
pub struct Workspace {
    fixed: Option<&'static Fixed>,
    /// A group that is set aside takes it along.
    pub memory: GroupMemory,
}

struct Fixed {
    stack: Guarded,
}

/// How a kernel ended that did not return.
pub enum Crash {
    NoMemory(io::Error),
    StackOverflow,
    /// With the address, if the processor gave one.
    BadAccess(Option<usize>),
    Signal(i32),
    OutOfTime,
}

impl Fixed {
    fn new() -> io::Result<&'static Self> {
        let stack = Guarded::new(STACK_BYTES)?;
        let fixed = Box::leak(Box::new(Self { stack }));
        faults::register(fixed.stack.with_guards(), fixed.landing());
        races::register_stack(fixed.stack.usable());
        Ok(fixed)
    }

    fn landing(&self) -> *mut Landing {
        (self.stack.usable().end - size_of::<Landing>()) as *mut Landing
    }
}

impl Workspace {
    fn fixed(&mut self) -> Result<&'static Fixed, Crash> {
        match self.fixed {
            Some(fixed) => Ok(fixed),
            None => Ok(self.fixed.insert(Fixed::new().map_err(Crash::NoMemory)?)),
        }
    }

    /// Runs groups of a kernel, whose code lies at the addresses `code`.
    ///
    /// # Safety
    /// `frame` and `scratch_bytes` must be what `entry` was made for.
    pub unsafe fn run(
        &mut self,
        (entry, code): (Entry, Range<usize>),
        frame: &Frame,
        scratch_bytes: usize,
        groups: Range<u64>,
    ) -> Result<(), Crash> {
        let fixed = self.fixed()?;
        let local = self.memory.local().map_err(Crash::NoMemory)?;
        let scratch = self.memory.scratch(scratch_bytes).map_err(Crash::NoMemory)?;
        let landing = fixed.landing();
        faults::prepare_thread();
        let _deferral = Deferral::begin();
        // SAFETY: the stack and its landing are this workspace's alone, and the caller vouches for the rest.
        let Landing { signal, fault_address, .. } = races::unreported(|| unsafe {
            landing.write(Landing::new(entry, code));
            x86::enter(frame, local, scratch, groups.start, groups.end, landing);
            landing.read()
        });
        let below_stack = fixed.stack.with_guards().start..fixed.stack.usable().start;
        match signal {
            0 => Ok(()),
            libc::SIGALRM => Err(Crash::OutOfTime),
            libc::SIGSEGV if below_stack.contains(&fault_address) => Err(Crash::StackOverflow),
            libc::SIGSEGV | libc::SIGBUS => {
                Err(Crash::BadAccess(Some(fault_address).filter(|&it| it != usize::MAX)))
            }
            _ => Err(Crash::Signal(signal)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;

    fn run(workspace: &mut Workspace, entry: Entry, value: u64) -> Result<(), Crash> {
        // SAFETY: zeros are a valid frame, and the entries below do not read it.
        unsafe { workspace.run((entry, 0..0), &std::mem::zeroed(), 0, value..value) }
    }

    unsafe extern "C" fn store(_: *const Frame, _: *mut u8, _: *mut u8, address: u64, _: u64) {
        // SAFETY: the address is the test's variable, or one that faults.
        unsafe { (address as *mut u8).write_volatile(7) };
    }

    unsafe extern "C" fn recurse(_: *const Frame, _: *mut u8, _: *mut u8, depth: u64, _: u64) {
        if black_box(depth) != u64::MAX {
            // SAFETY: the function touches only its stack.
            unsafe { recurse(std::ptr::null(), std::ptr::null_mut(), std::ptr::null_mut(), depth + 1, 0) };
        }
        black_box(depth);
    }

    #[test]
    fn a_fault_is_told_apart_and_leaves_the_workspace_usable() {
        let (mut workspace, mut byte) = (Workspace::default(), 0u8);
        assert!(matches!(run(&mut workspace, store, 8), Err(Crash::BadAccess(Some(8)))));
        assert!(matches!(run(&mut workspace, recurse, 0), Err(Crash::StackOverflow)));
        assert!(run(&mut workspace, store, &raw mut byte as u64).is_ok());
        assert_eq!(byte, 7);
    }
}
