//! Every call to the operating system, and all code for one processor family. A port starts and ends here.
//!
//! - Memory: [`pages`] and [`limits`].
//! - Running generated code: [`loader`] maps it, and [`kernels`] runs it on a stack of its own.
//! - Living in another program's process: [`fork`], [`PerProcess`], [`PerThread`], [`threads`], [`last_thread`],
//!   [`races`], [`libraries`] and [`stdio`].
//! - Other processes: [`process`], [`supervisor`], [`channel`] and [`datagram`].

pub mod channel;
pub mod clock;
pub mod datagram;
pub mod deep_stack;
pub mod files;
pub mod fork;
pub mod kernels;
pub mod last_thread;
pub mod libraries;
pub mod limits;
pub mod loader;
pub mod machine;
pub mod pages;
mod per_process;
mod per_thread;
pub mod process;
pub mod races;
pub mod shared_memory;
pub mod stdio;
pub mod supervisor;
pub mod threads;
mod x86;

pub use per_process::PerProcess;
pub use per_thread::PerThread;
pub use x86::{prefetch_for_write, probe_stack, processor};

/// Runs when the library is loaded, so neither step can race with a first call.
#[used]
#[unsafe(link_section = ".init_array")]
static CONSTRUCTOR: extern "C" fn() = {
    extern "C" fn construct() {
        fork::install_handlers();
        races::detect_tool();
    }
    construct
};
