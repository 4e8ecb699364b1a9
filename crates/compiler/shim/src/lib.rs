//! Clang and lld as libraries, and the few other things that only LLVM's C++ interface offers.

pub mod clang;
mod ffi;
pub mod headers;
mod lld;

pub use lld::link_shared;

/// A symbol as its source spelled it, with the parameters' types if it is overloaded.
pub fn demangle(symbol: &str) -> String {
    ffi::with_sink(|name| ffi::keel_demangle(ffi::Bytes::new(symbol.as_bytes()), name)).1
}

/// Moves every pointer in a module from space `n` to `numbers[n]`, and the variables of space 0 to
/// `default_variable_space`. Functions and allocas stay in space 0, and aliases are resolved. Handles to
/// functions and variables do not survive it.
pub fn renumber_spaces(module: &keel_llvm::Module, numbers: &[u32], default_variable_space: u32) {
    // SAFETY: the module is live, and the slice has this length.
    unsafe {
        ffi::keel_renumber_spaces(module.raw(), numbers.as_ptr(), numbers.len(), default_variable_space)
    };
}

/// Withdraws a loop's request to be unrolled if its body has more than `small_body` instructions, and would grow to
/// more than `unrolled`. Such a loop gets the hint `mark`.
pub fn limit_unrolling(module: &keel_llvm::Module, small_body: u64, unrolled: u64, mark: &str) {
    let mark = std::ffi::CString::new(mark).expect("a hint's name has no zero");
    // SAFETY: the module is live, and the name is a C string.
    unsafe { ffi::keel_limit_unrolling(module.raw(), small_body, unrolled, mark.as_ptr()) };
}

/// Asks for loops with constant trip counts to be fully unrolled, from the inside out, until they would add `growth`
/// instructions. Returns whether there are any.
pub fn request_unrolling(module: &keel_llvm::Module, growth: u64) -> bool {
    // SAFETY: the module is live.
    unsafe { ffi::keel_request_unrolling(module.raw(), growth) }
}

/// The fewest bits that are known to hold an integer of the module, as a signed or an unsigned number.
pub fn significant_bits(module: &keel_llvm::Module, value: keel_llvm::Value, is_signed: bool) -> u32 {
    // SAFETY: both are live.
    unsafe { ffi::keel_significant_bits(module.raw(), value.raw(), is_signed) }
}

/// Makes every allocation that fails in C++ call `handler`. Call it at most once.
pub fn on_exhausted_memory(handler: extern "C" fn() -> !) {
    ffi::keel_on_exhausted_memory(handler);
}
