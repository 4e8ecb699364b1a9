//! Instructions that compute, and the collectives.

mod active_lane_mask;
pub mod collectives;
mod compute;
mod division;
pub mod masked;
