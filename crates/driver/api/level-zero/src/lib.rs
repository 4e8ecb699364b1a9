//! The Level Zero API. It checks arguments and translates them. Every rule that other APIs share is in the object
//! layer.
//!
//! The loader asks for the [`table`]s of entry points. The application's handles are numbers, and not pointers.

#![allow(clippy::too_many_arguments, reason = "the signatures are Level Zero's")]

mod bindless;
mod context;
mod device;
mod device_info;
mod driver;
mod errors;
mod event;
mod fence;
mod flags;
mod image;
mod image_copies;
mod image_format;
mod import;
mod kernel;
mod launch;
mod linking;
mod list;
mod list_entry;
mod log;
mod management;
mod memory;
mod module;
mod mutable_command;
mod mutable_list;
mod old_loader;
mod queue;
mod recorded_launch;
mod reservations;
mod sampler;
mod structure;
mod synchronise;
mod table;
mod transfer;
mod version;
mod virtual_memory;

pub use table::fill_table;

type Handle = usize;
