//! HIP's runtime. It checks arguments and translates: scheduling, memory and compiling are the core's.
//!
//! It serves the calls of `include/keel/calls.h`, from which the headers put the others together.

#![allow(clippy::too_many_arguments, reason = "the signatures are HIP's")]

mod blas;
mod devices;
mod events;
mod graphs;
mod launch;
mod memory;
mod modules;
mod properties;
mod refusal;
mod registry;
mod rtc;
mod streams;
mod table;
mod transfer;

pub use table::entry_point;
