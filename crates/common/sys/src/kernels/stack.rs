//! A stack between guard pages, and the call of a kernel on it.

use std::io;
use std::ops::Range;

use super::collectors::BlockedSignals;
use super::faults;
use crate::pages::Guarded;
use crate::races;
use crate::x86::stack_switch::{self, SwitchRecord};

/// A kernel's stack is never unmapped, since the fault handler keeps a list of all of them.
pub struct KernelStack(&'static Guarded);

/// How a kernel ended that did not return.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interruption {
    StackOverflow,
    /// The kernel made an invalid access, at this address if the processor reported one.
    BadAccess(Option<usize>),
    Signal(i32),
    /// An [`super::Alarm`] went off.
    Timeout,
}

impl KernelStack {
    pub fn new(bytes: usize) -> io::Result<Self> {
        let stack = Self(Box::leak(Box::new(Guarded::new(bytes)?)));
        faults::register(stack.0.with_guards(), stack.record());
        races::register_stack(stack.0.usable());
        Ok(stack)
    }

    fn record(&self) -> *mut SwitchRecord {
        (self.0.usable().end - size_of::<SwitchRecord>()) as *mut SwitchRecord
    }

    /// Calls the function at `entry` in the default floating-point mode. An alarm can stop it while it runs in `code`.
    ///
    /// # Safety
    /// It must be a C function that takes these arguments, and that can be abandoned at any instruction.
    #[inline]
    pub unsafe fn call(
        &mut self,
        entry: usize,
        code: Range<usize>,
        arguments: [usize; 5],
    ) -> Result<(), Interruption> {
        let record = self.record();
        let [first, second, third, fourth, fifth] = arguments;
        faults::prepare_thread();
        let _blocked = BlockedSignals::begin();
        // SAFETY: the stack and its record are borrowed exclusively, and the caller vouches for the rest.
        let SwitchRecord { signal, fault_address, .. } = races::unreported(|| unsafe {
            record.write(SwitchRecord::new(entry, code));
            stack_switch::enter(first, second, third, fourth, fifth, record);
            record.read()
        });
        let below_stack = self.0.with_guards().start..self.0.usable().start;
        match signal {
            0 => Ok(()),
            libc::SIGALRM => Err(Interruption::Timeout),
            libc::SIGSEGV if below_stack.contains(&fault_address) => Err(Interruption::StackOverflow),
            libc::SIGSEGV | libc::SIGBUS => {
                Err(Interruption::BadAccess(Some(fault_address).filter(|&it| it != usize::MAX)))
            }
            _ => Err(Interruption::Signal(signal)),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;

    use super::*;

    fn run(
        stack: &mut KernelStack,
        entry: unsafe extern "C" fn(usize),
        value: usize,
    ) -> Result<(), Interruption> {
        // SAFETY: the entries below take one argument, and hold nothing that needs releasing.
        unsafe { stack.call(entry as usize, 0..0, [value, 0, 0, 0, 0]) }
    }

    unsafe extern "C" fn store(address: usize) {
        // SAFETY: the address is the test's variable, or one that faults.
        unsafe { (address as *mut u8).write_volatile(7) };
    }

    extern "C" fn recurse(depth: usize) {
        if black_box(depth) != usize::MAX {
            recurse(depth + 1);
        }
        black_box(depth);
    }

    #[test]
    fn a_fault_is_told_apart_and_leaves_the_stack_usable() {
        let mut stack = KernelStack::new(1 << 20).unwrap();
        let mut byte = 0u8;
        assert_eq!(run(&mut stack, store, 8), Err(Interruption::BadAccess(Some(8))));
        assert_eq!(run(&mut stack, recurse, 0), Err(Interruption::StackOverflow));
        assert_eq!(run(&mut stack, store, &raw mut byte as usize), Ok(()));
        assert_eq!(byte, 7);
    }
}
