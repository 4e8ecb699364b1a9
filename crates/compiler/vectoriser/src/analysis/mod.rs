//! Analyses. They return facts about a prepared kernel and change nothing.

pub mod acquires;
pub mod bounds;
pub mod buffers;
pub mod divergence;
pub mod exchanges;
pub mod exits;
pub mod graph;
pub mod grid_stride;
pub mod indices;
pub mod induction;
pub mod live_across;
pub mod liveness;
pub mod monotone;
pub mod objects;
pub mod polling;
pub mod private;
pub mod regions;
pub mod retries;
pub mod shape;
pub mod slot_coalescing;
pub mod structure;
pub mod transfer;
pub mod writers;
