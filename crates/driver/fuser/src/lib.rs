//! The driver's half of kernel fusion, for every device: see [`keel_abi::fusion`].
//!
//! A [`Recording`] gathers consecutive launches into a [`chain`]. Their arguments turn the compiler's terms into
//! [`affine`] addresses, and [`footprint`] proves that no work-item depends on the accesses of another.

#![forbid(unsafe_code)]

mod affine;
mod chain;
mod footprint;
mod fuser;
mod member;
mod recording;

pub use fuser::Fuser;
pub use recording::Recording;
