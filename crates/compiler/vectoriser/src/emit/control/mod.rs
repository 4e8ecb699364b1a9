//! Control flow: masked regions, the two schedules, and work-items that wait for each other.

pub mod flow;
pub mod independent;
pub mod lockstep;
mod mailbox;
mod range_check;
mod rendezvous;
pub mod side_exits;
mod stalls;
mod state;
