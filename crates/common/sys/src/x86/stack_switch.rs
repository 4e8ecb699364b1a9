//! Entering and leaving a kernel's stack on x86-64 Linux.

use std::arch::naked_asm;
use std::ops::Range;

/// Round to nearest, keep denormals, mask every exception.
const DEFAULT_MXCSR: u32 = 0x1F80;

/// What a switch of stacks saves, and what a signal's handler reports. It lies just above the kernel's stack.
#[repr(C, align(64))]
pub struct SwitchRecord {
    host_stack: usize,
    entry: usize,
    /// The signal that ended the kernel, or zero.
    pub signal: i32,
    pub fault_address: usize,
    /// The kernel's code, in which it can be stopped at any time.
    pub code: Range<usize>,
}

impl SwitchRecord {
    pub fn new(entry: usize, code: Range<usize>) -> Self {
        Self { host_stack: 0, entry, signal: 0, fault_address: 0, code }
    }
}

/// Calls the record's entry with the other arguments, on the stack below the record.
///
/// # Safety
/// The arguments must be right for the entry, and no other thread may use the stack.
#[unsafe(naked)]
pub unsafe extern "C" fn enter(
    first: usize,
    second: usize,
    third: usize,
    fourth: usize,
    fifth: usize,
    record: *mut SwitchRecord,
) {
    // Every register that a callee must keep is saved here, since a kernel that faults restores none.
    naked_asm!(
        "push rbp",
        "mov rbp, rsp",
        "push rbx",
        "push r12",
        "push r13",
        "push r14",
        "push r15",
        "push {mxcsr}",
        "stmxcsr [rsp + 4]",
        "ldmxcsr [rsp]",
        "mov [r9], rsp",
        "mov rsp, r9",
        "call [r9 + 8]",
        "jmp {leave}",
        mxcsr = const DEFAULT_MXCSR,
        leave = sym leave,
    )
}

/// The second half of [`enter`], reached with the stack pointer at the record.
#[unsafe(naked)]
unsafe extern "C" fn leave() {
    naked_asm!(
        // The kernel may have made non-temporal stores.
        "sfence",
        "mov rsp, [rsp]",
        "ldmxcsr [rsp + 4]",
        "pop rax",
        "pop r15",
        "pop r14",
        "pop r13",
        "pop r12",
        "pop rbx",
        "pop rbp",
        "ret",
    )
}

pub fn stack_pointer(context: &libc::ucontext_t) -> usize {
    context.uc_mcontext.gregs[libc::REG_RSP as usize] as usize
}

pub fn instruction_pointer(context: &libc::ucontext_t) -> usize {
    context.uc_mcontext.gregs[libc::REG_RIP as usize] as usize
}

/// Makes an interrupted kernel return from [`enter`] when the signal's handler does.
pub fn abandon(context: &mut libc::ucontext_t, record: *mut SwitchRecord) {
    context.uc_mcontext.gregs[libc::REG_RSP as usize] = record as i64;
    context.uc_mcontext.gregs[libc::REG_RIP as usize] = leave as *const () as i64;
}
