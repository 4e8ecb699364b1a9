//! Emits a kernel's entry function from its [`crate::analysis::plan::Plan`]. The scalar kernel is only read.

mod atomics;
mod collectives;
mod compute;
mod control;
mod division;
mod entry;
mod extremes;
mod flow;
mod independent;
mod instructions;
mod interleaved;
mod lanes;
mod lockstep;
mod lookahead;
mod mailbox;
mod masked;
mod memory;
mod patterned;
mod per_lane;
mod records;
mod rendezvous;
mod scattered;
mod side_exits;
mod stalls;
mod state;
mod steady;
mod storage;
mod streaming;
mod strided;
mod surroundings;
mod thresholds;
mod tiles;
mod widener;

pub use entry::{EmittedEntry, emit_entry};
