//! Annotations for ThreadSanitizer and Helgrind. Without either, each costs one load and one branch.
//!
//! Neither tool understands Keel's atomics and futexes. Describing every lock would also order threads that merely
//! call Keel at the same time, and so hide the application's races. So Keel hides its own memory from the tools, and
//! declares only the order that the APIs promise, with [`release`] and [`acquire`].
//!
//! The tools differ in what can be hidden. ThreadSanitizer sees only Keel's calls of libc, and can ignore a thread for
//! a while: [`unchecked`]. Helgrind sees every instruction, and can ignore addresses: [`hide`].

use std::cell::Cell;
use std::ffi::{c_char, c_int};
use std::ops::Range;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use crate::x86::{valgrind_request, weak_symbol};

static TOOL: AtomicU8 = AtomicU8::new(NONE);
const NONE: u8 = 0;
const THREAD_SANITIZER: u8 = 1;
const HELGRIND: u8 = 2;

// Valgrind's client requests, whose numbers are a stable interface.
const STACK_REGISTER: usize = 0x1501;
const CHANGE_ERROR_DISABLEMENT: usize = 0x1801;
const CLEAN_MEMORY: usize = 0x4847_0000;
const HAPPENS_BEFORE: usize = 0x4847_0121;
const HAPPENS_AFTER: usize = 0x4847_0122;
const HAPPENS_BEFORE_FORGET_ALL: usize = 0x4847_0123;
const DISABLE_CHECKING: usize = 0x4847_0127;
const COUNT_ADDRESSABLE_BYTES: usize = 0x4847_012E;

thread_local! {
    static IS_UNCHECKED: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn detect_tool() {
    if weak_symbol!("__tsan_acquire") != 0 && weak_symbol!("AnnotateIgnoreReadsBegin") != 0 {
        TOOL.store(THREAD_SANITIZER, Relaxed);
    } else if valgrind_request(0, COUNT_ADDRESSABLE_BYTES, [TOOL.as_ptr().addr(), 0, 1]) == 1 {
        TOOL.store(HELGRIND, Relaxed);
        hide_own_variables();
    }
}

fn hide_own_variables() {
    unsafe extern "C" {
        /// The linker's name for the header of the file that holds this code.
        static __ehdr_start: libc::Elf64_Ehdr;
    }
    let header = &raw const __ehdr_start;
    // SAFETY: the header and the table of segments that it describes are mapped.
    let segments: &[libc::Elf64_Phdr] = unsafe {
        let first = header.byte_add((*header).e_phoff as usize).cast();
        std::slice::from_raw_parts(first, (*header).e_phnum.into())
    };
    for segment in segments.iter().filter(|it| it.p_type == libc::PT_LOAD && it.p_flags & libc::PF_W != 0) {
        let start = header.addr() + segment.p_vaddr as usize;
        hide(start..start + segment.p_memsz as usize);
    }
}

#[inline]
pub fn is_detector_present() -> bool {
    TOOL.load(Relaxed) != NONE
}

/// What this thread has done so far happens before whatever follows a later [`acquire`] of `key`.
#[inline]
pub fn release<T: ?Sized>(key: &T) {
    if is_detector_present() {
        annotate(weak_symbol!("__tsan_release"), HAPPENS_BEFORE, std::ptr::from_ref(key).addr());
    }
}

#[inline]
pub fn acquire<T: ?Sized>(key: &T) {
    if is_detector_present() {
        annotate(weak_symbol!("__tsan_acquire"), HAPPENS_AFTER, std::ptr::from_ref(key).addr());
    }
}

/// Drops the releases of an earlier object at this address. ThreadSanitizer does that itself when memory is freed.
#[inline]
pub fn forget<T>(key: &T) {
    if TOOL.load(Relaxed) == HELGRIND {
        valgrind_request(0, HAPPENS_BEFORE_FORGET_ALL, [std::ptr::from_ref(key).addr(), 0, 0]);
    }
}

#[cold]
fn annotate(function: usize, request: usize, key: usize) {
    if TOOL.load(Relaxed) == HELGRIND {
        valgrind_request(0, request, [key, 0, 0]);
    } else {
        // SAFETY: ThreadSanitizer is present, and both of its functions take an address.
        unsafe { std::mem::transmute::<usize, extern "C" fn(usize)>(function)(key) };
    }
}

/// Has Helgrind check this memory as new. It does not do so by itself for pages that `mprotect` has opened.
pub fn track(memory: Range<usize>) {
    if TOOL.load(Relaxed) == HELGRIND {
        valgrind_request(0, CLEAN_MEMORY, [memory.start, memory.len(), 0]);
    }
}

/// Keeps Helgrind from checking this memory, until it is allocated or mapped anew.
#[inline]
pub fn hide(memory: Range<usize>) {
    if TOOL.load(Relaxed) == HELGRIND {
        valgrind_request(0, DISABLE_CHECKING, [memory.start, memory.len(), 0]);
    }
}

/// Tells Valgrind's tools that a jump of the stack pointer into this range is a stack switch, not a huge frame.
pub fn register_stack(stack: Range<usize>) {
    valgrind_request(0, STACK_REGISTER, [stack.start, stack.end - 1, 0]);
}

/// Runs a kernel. Helgrind records its accesses, and so finds the host's later races with them. It reports none of the
/// kernel's own, since it knows nothing of the atomics and fences that order work-groups.
#[inline]
pub fn unreported<T>(kernel: impl FnOnce() -> T) -> T {
    let is_helgrind = TOOL.load(Relaxed) == HELGRIND;
    if is_helgrind {
        valgrind_request(0, CHANGE_ERROR_DISABLEMENT, [1, 0, 0]);
    }
    let result = kernel();
    if is_helgrind {
        valgrind_request(0, CHANGE_ERROR_DISABLEMENT, [1usize.wrapping_neg(), 0, 0]);
    }
    result
}

/// Runs Keel's own code, whose accesses ThreadSanitizer is to ignore.
#[inline]
pub fn unchecked<T>(action: impl FnOnce() -> T) -> T {
    let _scope = Scope::enter(true);
    action()
}

/// Runs the application's code, or a transfer on its behalf, inside [`unchecked`] code.
#[inline]
pub fn checked<T>(action: impl FnOnce() -> T) -> T {
    let _scope = Scope::enter(false);
    action()
}

struct Scope {
    was_unchecked: bool,
}

impl Scope {
    #[inline]
    fn enter(is_unchecked: bool) -> Option<Self> {
        if TOOL.load(Relaxed) == THREAD_SANITIZER {
            Some(Self { was_unchecked: set_unchecked(is_unchecked) })
        } else {
            None
        }
    }
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        set_unchecked(self.was_unchecked);
    }
}

/// Returns the earlier state.
#[cold]
fn set_unchecked(is_unchecked: bool) -> bool {
    let was_unchecked = IS_UNCHECKED.replace(is_unchecked);
    if was_unchecked != is_unchecked {
        // Despite their names, these cover writes too.
        let function = if is_unchecked {
            weak_symbol!("AnnotateIgnoreReadsBegin")
        } else {
            weak_symbol!("AnnotateIgnoreReadsEnd")
        };
        // SAFETY: ThreadSanitizer is present, and both of its functions take a file and a line.
        unsafe {
            std::mem::transmute::<usize, extern "C" fn(*const c_char, c_int)>(function)(c"keel".as_ptr(), 0)
        };
    }
    was_unchecked
}
