//! The OpenCL API. It checks arguments and translates them. Every rule that other APIs share is in the object
//! layer.
//!
//! An entry point is an ordinary function that returns a `Result`. [`table`] names them all, and [`entry`]
//! makes their C stubs. Only C can make a [`common::handle::Handle`] or one of the [`common::pointers`], so
//! holding one stands for the caller's promise that it is what the specification says.
//!
//! The objects are grouped in folders, each of which imports only from earlier ones: [`common`], [`devices`],
//! [`queues`], [`memory`], [`programs`] and [`kernels`].

#![allow(clippy::too_many_arguments, reason = "the signatures are OpenCL's")]
#![allow(non_upper_case_globals, reason = "so are the constants")]

mod command_buffers;
mod common;
mod devices;
mod entry;
mod kernels;
mod memory;
mod programs;
mod queues;
mod table;
mod unsupported;

pub use table::entry_point;
