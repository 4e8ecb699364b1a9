//! The Level Zero driver. It checks arguments and translates: every rule that other APIs have too is the object layer's.
//!
//! The loader asks for the [`table`]s of calls. Each object is known to the application by a number.

#![allow(clippy::too_many_arguments, reason = "the signatures are Level Zero's")]

mod context;
mod device;
mod device_info;
mod driver;
mod errors;
mod event;
mod fence;
mod flags;
mod image;
mod image_format;
mod import;
mod kernel;
mod launch;
mod linking;
mod list;
mod list_entry;
mod log;
mod memory;
mod module;
mod old_loader;
mod queue;
mod structure;
mod synchronise;
mod table;
mod transfer;

pub use table::fill_table;

type Handle = usize;
