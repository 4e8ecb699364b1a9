//! Clang as a command, which `keel hipcc` and `keel nvcc` run as `keel-compiler --clang`.
//!
//! | File in `cpp/` | Its job |
//! |---|---|
//! | `command.cpp` | Clang's driver and its compiler, in one process |
//! | `dialect.cpp` | The declarations and statements that nvcc accepts and clang does not |
//! | `launch_syntax.cpp` | The same for `<<<...>>>` |

use std::ffi::{CString, c_char, c_int};

// They link the archives of LLVM and clang.
use keel_llvm as _;
use keel_shim as _;

/// The driver finds clang's own headers and run-time libraries from this path. The file need not exist.
const INSTALLED_CLANG: &str = env!("INSTALLED_CLANG");

unsafe extern "C" {
    fn keel_run_clang(arguments: *const *const c_char, count: usize) -> c_int;
    safe fn keel_accept_nvcc_dialect();
}

/// Makes every later run of clang in this process accept nvcc's dialect.
pub fn accept_nvcc_dialect() {
    keel_accept_nvcc_dialect();
}

/// Runs `clang++` with these arguments, and returns its exit status. Call it at most once in a process.
pub fn run(arguments: &[CString]) -> i32 {
    let name = CString::new(INSTALLED_CLANG).expect("a path has no NUL");
    let pointers: Vec<_> = [&name].into_iter().chain(arguments).map(|it| it.as_ptr()).collect();
    // SAFETY: the arguments end in NUL, and outlive the call.
    unsafe { keel_run_clang(pointers.as_ptr(), pointers.len()) }
}
