//! Analyses. They return facts about a prepared kernel and change nothing.

pub mod acquires;
pub mod address;
pub mod bounds;
pub mod chains;
pub mod choice;
pub mod cost;
pub mod crossing;
pub mod divergence;
pub mod exits;
pub mod graph;
pub mod in_place;
pub mod leaps;
pub mod liveness;
pub mod pattern;
pub mod plan;
pub mod polling;
pub mod private;
pub mod regions;
pub mod retries;
pub mod runs;
pub mod shape;
pub mod traffic;
pub mod transfer;
pub mod writers;
