//! Emits a kernel's entry function from its [`crate::plan::Plan`]. The scalar kernel is only read.

mod arithmetic;
mod branches;
mod calls;
mod context;
mod control;
mod entry;
mod general_form;
mod instructions;
mod lanes;
mod memory;
mod per_lane;
mod storage;
mod tiles;
mod widener;

pub use entry::{EmittedEntry, emit_entry};
