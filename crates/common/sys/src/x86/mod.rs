//! All that is particular to x86-64.

pub mod processor;
pub mod stack_switch;

use std::arch::asm;

/// Makes a client request of Valgrind. Without Valgrind, or if its tool does not know the request, the result is
/// `default`.
pub fn valgrind_request(default: usize, request: usize, [first, second, third]: [usize; 3]) -> usize {
    let words = [request, first, second, third, 0, 0];
    let result;
    // SAFETY: the rotations add up to 128 bits and the exchange is with itself, so a processor changes only flags.
    unsafe {
        asm!(
            "rol rdi, 3",
            "rol rdi, 13",
            "rol rdi, 61",
            "rol rdi, 51",
            "xchg rbx, rbx",
            in("rax") words.as_ptr(),
            inout("rdx") default => result,
            options(nostack),
        );
    }
    result
}

/// The address of a symbol that the process may lack, or zero. Stable Rust has no weak linkage.
macro_rules! weak_symbol {
    ($name:literal) => {{
        let address: usize;
        // SAFETY: this only reads an entry of the global offset table.
        unsafe {
            std::arch::asm!(
                concat!(".weak ", $name),
                concat!("mov {}, qword ptr [rip + ", $name, "@GOTPCREL]"),
                out(reg) address,
                options(nostack, pure, readonly, preserves_flags),
            );
        }
        address
    }};
}

pub(crate) use weak_symbol;

/// Faults now, unless the stack has `bytes` more room. The stack's guard must be at least that wide.
#[inline(always)]
pub fn probe_stack(bytes: usize) {
    // SAFETY: the instruction only reads, from the stack or from its guard.
    unsafe { asm!("cmp byte ptr [rsp + {}], 0", in(reg) bytes.wrapping_neg(), options(nostack, readonly)) };
}

/// Starts to move a cache line to this core, for writing. Any address is allowed.
#[inline(always)]
pub fn prefetch_for_write(address: usize) {
    // SAFETY: a hint, which every x86-64 processor accepts for any address.
    unsafe { asm!("prefetchw [{}]", in(reg) address, options(nostack, readonly, preserves_flags)) };
}

/// The ELF relocations that generated code has.
pub mod relocation {
    /// `R_X86_64_64`
    pub const ABSOLUTE: u32 = 1;
    /// `R_X86_64_GLOB_DAT`
    pub const GLOBAL_DATA: u32 = 6;
    /// `R_X86_64_JUMP_SLOT`
    pub const JUMP_SLOT: u32 = 7;
    /// `R_X86_64_RELATIVE`
    pub const RELATIVE: u32 = 8;
}
