//! Turns a kernel's fault into an early return. Every other signal goes to the handler that was there.
//!
//! A fault is a kernel's if the processor raised it on a kernel's stack. Generated code holds no lock, so nothing is
//! lost by leaving it. The hooks of `keel check` run there too, and make sure of enough stack before they take one.

use std::cell::OnceCell;
use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicPtr, Ordering};

use super::alarm::Alarm;
use crate::pages::Guarded;
use crate::x86::stack_switch::{self, SwitchRecord};
use crate::{PerThread, fork};

const SIGNALS: [c_int; 4] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE];
static PREVIOUS: [OnceLock<libc::sigaction>; 4] = [const { OnceLock::new() }; 4];

/// A list that only grows, so that the handler needs neither a lock nor thread-local storage.
static STACKS: AtomicPtr<RegisteredStack> = AtomicPtr::new(null_mut());

struct RegisteredStack {
    addresses: Range<usize>,
    record: *mut SwitchRecord,
    next: *mut RegisteredStack,
}

/// Faults on this stack return to `record` from now on. The stack must never be unmapped.
pub fn register(addresses: Range<usize>, record: *mut SwitchRecord) {
    static INSTALLED: OnceLock<()> = OnceLock::new();
    fork::once(&INSTALLED, install);
    let stack =
        Box::leak(Box::new(RegisteredStack { addresses, record, next: STACKS.load(Ordering::Acquire) }));
    while let Err(head) = STACKS.compare_exchange(stack.next, stack, Ordering::AcqRel, Ordering::Acquire) {
        stack.next = head;
    }
}

fn install() {
    for (signal, previous) in SIGNALS.into_iter().zip(&PREVIOUS) {
        // SAFETY: zeros are a valid action, and `handle` has the signature that `SA_SIGINFO` asks for.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, null(), &mut action);
            previous.get_or_init(|| action);
            // The mask and the other flags stay, so the previous handler runs as it asked to. The
            // alternate stack is for a kernel that has used up its own.
            action.sa_flags = action.sa_flags & !libc::SA_RESETHAND | libc::SA_SIGINFO | libc::SA_ONSTACK;
            action.sa_sigaction = handle as *const () as usize;
            libc::sigaction(signal, &action, null_mut());
        }
    }
}

unsafe extern "C" fn handle(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the system passes a valid record and context. The list's nodes and stacks are never freed,
    // and only the interrupted thread uses the record of the stack that it is on.
    unsafe {
        let is_fault = (*info).si_code > 0;
        let registers = &mut *context.cast();
        let mut next = STACKS.load(Ordering::Acquire);
        let is_alarm = Alarm::has_sent(&*info);
        while let Some(stack) = next.as_ref() {
            let is_in_use = stack.addresses.contains(&stack_switch::stack_pointer(registers));
            if is_in_use
                && is_alarm
                && (*stack.record).code.contains(&stack_switch::instruction_pointer(registers))
            {
                (*stack.record).signal = libc::SIGALRM;
                return stack_switch::abandon(registers, stack.record);
            }
            if is_in_use && is_fault {
                // The processor gives no address for one that is misaligned or outside the 48 bits.
                let is_known = (*info).si_code != libc::SI_KERNEL;
                (*stack.record).signal = signal;
                (*stack.record).fault_address =
                    if is_known { (*info).si_addr() as usize } else { usize::MAX };
                return stack_switch::abandon(registers, stack.record);
            }
            next = stack.next;
        }
        if !is_alarm {
            forward(signal, info, context, is_fault);
        }
    }
}

/// Does what would have happened without Keel.
unsafe fn forward(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void, is_fault: bool) {
    let index = SIGNALS.iter().position(|&handled| handled == signal);
    let Some(previous) = index.and_then(|index| PREVIOUS[index].get()) else { return };
    // SAFETY: these calls are allowed in a handler, and the flags say which signature the previous one has.
    unsafe {
        match previous.sa_sigaction {
            libc::SIG_IGN if !is_fault => {}
            libc::SIG_DFL | libc::SIG_IGN => {
                libc::signal(signal, libc::SIG_DFL);
                // A fault comes again by itself, with its true origin for the core dump.
                if !is_fault {
                    libc::raise(signal);
                }
            }
            handler => {
                if previous.sa_flags & libc::SA_RESETHAND != 0 {
                    libc::signal(signal, libc::SIG_DFL);
                }
                if previous.sa_flags & libc::SA_SIGINFO == 0 {
                    std::mem::transmute::<usize, extern "C" fn(c_int)>(handler)(signal);
                } else {
                    type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);
                    std::mem::transmute::<usize, Handler>(handler)(signal, info, context);
                }
            }
        }
    }
}

/// An alternate stack for signals that Keel gave to a thread which had none.
struct SignalStack(Guarded);

/// Lets the calling thread survive a kernel that overflows its stack.
pub fn prepare_thread() {
    static STACK: PerThread<OnceCell<Option<SignalStack>>> = PerThread::new();
    STACK.with(|stack| {
        stack.get_or_init(SignalStack::install);
    });
}

impl SignalStack {
    /// The stack is generous, since the host's own handlers may come to run on it.
    const BYTES: usize = 256 << 10;

    fn current() -> libc::stack_t {
        let mut current = libc::stack_t { ss_sp: null_mut(), ss_flags: 0, ss_size: 0 };
        // SAFETY: this only reads the setting.
        unsafe { libc::sigaltstack(null(), &mut current) };
        current
    }

    fn install() -> Option<Self> {
        if Self::current().ss_flags & libc::SS_DISABLE == 0 {
            return None;
        }
        let memory = Guarded::new(Self::BYTES).ok()?;
        let stack =
            libc::stack_t { ss_sp: memory.usable().start as *mut _, ss_flags: 0, ss_size: Self::BYTES };
        // SAFETY: the memory stays until `drop` has taken it from the thread.
        unsafe { libc::sigaltstack(&stack, null_mut()) };
        Some(Self(memory))
    }
}

impl Drop for SignalStack {
    fn drop(&mut self) {
        if Self::current().ss_sp as usize == self.0.usable().start {
            let none = libc::stack_t { ss_sp: null_mut(), ss_flags: libc::SS_DISABLE, ss_size: 0 };
            // SAFETY: a thread that is ending is in no handler.
            unsafe { libc::sigaltstack(&none, null_mut()) };
        }
    }
}
