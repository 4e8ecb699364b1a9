//! The OpenCL API. It checks arguments and translates them. Every rule that other APIs share is in the object
//! layer.
//!
//! An entry point is an ordinary function that returns a `Result`. [`table`] names them all, and [`entry`]
//! makes their C stubs. Only C can make a [`handle::Handle`] or one of the [`pointers`], so holding one
//! stands for the caller's promise that it is what the specification says.

#![allow(clippy::too_many_arguments, reason = "the signatures are OpenCL's")]
#![allow(non_upper_case_globals, reason = "so are the constants")]

mod buffer;
mod buffer_commands;
mod building;
mod capabilities;
mod command_buffer;
mod context;
mod device;
mod device_info;
mod enqueue;
mod entry;
mod errors;
mod event;
mod handle;
mod image;
mod image_commands;
mod image_format;
mod info;
pub mod interop;
mod kernel;
mod kernel_info;
mod launch;
mod map_commands;
mod mapped_region;
mod memory;
mod platform;
mod pointers;
mod program;
mod queue;
mod sampler;
mod specialisation;
mod spirv;
mod svm;
mod table;
mod unsupported;
mod usm;
mod variables;

pub use table::entry_point;
