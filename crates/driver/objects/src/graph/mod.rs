//! Graphs of typed nodes, and their executable form.

pub mod executable;
pub mod memory;
mod schedule;
pub mod topology;
