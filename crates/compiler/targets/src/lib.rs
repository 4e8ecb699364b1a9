//! A build's second stage: from one kernel of a portable module to a processor's code.

#![forbid(unsafe_code)]

pub mod cpu;
pub mod ptx;
mod rounding;

/// Makes LLVM divide and convert integers of 128 bits in line, since generated code has no run-time library.
fn expand_wide_integers() {
    keel_llvm::set_options(&["-expand-div-rem-bits=64", "-expand-fp-convert-bits=64"]);
}
