//! What Keel needs to live in another program's process.
//!
//! [`fork`] keeps a child from inheriting a held lock. [`PerProcess`] and [`PerThread`] hold state that must not
//! outlive a fork, or must outlive thread-local storage. [`races`] tells race detectors what Keel orders.

pub mod fork;
mod per_process;
mod per_thread;
pub mod races;
mod x86;

pub use per_process::PerProcess;
pub use per_thread::PerThread;
pub use x86::probe_stack;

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
