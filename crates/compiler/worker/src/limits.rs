//! A job's limits, and the message that says how a job died.

use std::alloc::{GlobalAlloc, Layout, System};
use std::io;
use std::process::ExitStatus;

use keel_sys::{deep_stack, limits, process};

const OUT_OF_MEMORY_STATUS: i32 = 77;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub seconds: u64,
    pub mib: u64,
}

impl Limits {
    /// Bounds this process's heap. A tighter limit that was inherited from the application is kept.
    pub fn bound_memory(self) -> io::Result<()> {
        limits::limit_data(self.data_bytes())
    }

    /// The stack's size. Clang recurses as deeply as the source nests, in time that grows with the square of
    /// the depth. The default size is enough for nesting that takes it seconds, so deeper source fails at
    /// once.
    pub fn stack_bytes(self) -> usize {
        ((self.mib / 64).clamp(128, 2048) as usize) << 20
    }

    /// Linux counts a thread's stack as data.
    fn data_bytes(self) -> u64 {
        (self.mib << 20) + self.stack_bytes() as u64
    }

    pub fn timeout_report(self) -> String {
        format!("the compiler passed its time limit of {} s, which KEEL_BUILD_SECONDS raises", self.seconds)
    }

    /// Describes how a job died, or returns `None` if it replied.
    pub fn crash_report(self, status: ExitStatus) -> Option<String> {
        let is_inherited = limits::mapped_bytes().is_some_and(|bytes| bytes < self.data_bytes());
        Some(match (status.code(), process::ending_signal(status)) {
            (Some(0), _) => return None,
            (Some(OUT_OF_MEMORY_STATUS), _) if is_inherited => {
                "the compiler passed the memory limit that it inherited from the application (see ulimit)"
                    .into()
            }
            (Some(OUT_OF_MEMORY_STATUS), _) => {
                format!(
                    "the compiler passed its memory limit of {} MiB, which KEEL_BUILD_MIB raises",
                    self.mib
                )
            }
            (Some(deep_stack::OVERFLOW_STATUS), _) => format!(
                "the source nests too deeply for the compiler's stack of {} MiB, which grows with KEEL_BUILD_MIB",
                self.stack_bytes() >> 20
            ),
            _ if process::was_killed(status) => {
                "the compiler was killed, perhaps for the system's lack of memory".into()
            }
            (_, Some(signal)) => {
                format!("the compiler crashed with signal {signal} ({})", process::signal_name(signal))
            }
            (status, None) => format!("the compiler crashed with status {}", status.unwrap_or(-1)),
        })
    }
}

extern "C" fn out_of_memory() -> ! {
    process::exit_at_once(OUT_OF_MEMORY_STATUS)
}

/// Makes a failed allocation in C++ end the job as one in Rust does.
pub fn watch_allocations() {
    keel_shim::on_exhausted_memory(out_of_memory);
}

/// An allocator that exits with a distinct status when memory runs out. Rust's default is to abort, which
/// looks like any other crash.
struct ExitOnExhaustion;

#[global_allocator]
static ALLOCATOR: ExitOnExhaustion = ExitOnExhaustion;

fn or_exit(memory: *mut u8) -> *mut u8 {
    if memory.is_null() { out_of_memory() } else { memory }
}

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for ExitOnExhaustion {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        or_exit(unsafe { System.alloc(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}
