//! A build's second stage: from one kernel of a portable module to a processor's code.

#![forbid(unsafe_code)]

pub mod cpu;
pub mod ptx;
