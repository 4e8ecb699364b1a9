//! The entry points that HIP's and CUDA's runtimes share. They check arguments, and translate to the object layer.
//!
//! Each API is a table in a crate of its own, with its own names, numbers and structures. A table's function gets a
//! [`Caller`], which says where that API's documentation differs from the other's. The two share devices, streams and
//! the last error, so that one program can call both.

#![allow(clippy::too_many_arguments, reason = "the signatures are the APIs'")]
#![allow(
    clippy::missing_safety_doc,
    reason = "an unsafe entry point needs its arguments as the API documents them"
)]

pub mod arrays;
pub mod attributes;
pub mod byte_copies;
mod caller;
pub mod capture;
pub mod contexts;
pub mod copies;
mod device;
pub mod devices;
pub mod events;
pub mod executables;
pub mod fills;
pub mod functions;
pub mod graphs;
mod images;
pub mod interprocess;
mod jit_options;
pub mod last_error;
pub mod launch;
pub mod linking;
pub mod loading;
mod managed;
pub mod memory;
pub mod modules;
pub mod nodes;
pub mod pools;
pub mod profiler;
pub mod properties;
mod registry;
pub mod reset;
pub mod rtc;
pub mod staged_launch;
pub mod streams;
pub mod structs;
pub mod tagged_nodes;
pub mod textures;
pub mod user_objects;
mod visibility;

pub use caller::{Api, Caller, Dialect, Library, Runtime, check_flags};
