//! The compiler's half of kernel fusion, for every device: see [`keel_abi::fusion`].
//!
//! Both jobs start from a [`flat`] kernel. [`footprint`] describes it in [`terms`], and [`fuse`] joins several.

#![forbid(unsafe_code)]

mod flat;
mod footprint;
mod guards;
mod intermediates;
mod joining;
mod terms;

pub use footprint::footprint;
pub use joining::fuse;
