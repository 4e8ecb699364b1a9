//! Graphs of typed nodes, and their executable form.

pub mod condition;
pub mod executable;
pub mod memory;
mod schedule;
pub mod topology;
pub mod user_object;
