//! The driver's half of `keel check`: see [`keel_abi::check`].
//!
//! One run of a launch is a [`Session`]. Each of its threads has a [`Checker`], which checked code calls. That
//! looks pointers up in [`objects`], and keeps in a [`shadow`] who has touched each byte.

mod checker;
mod compare;
mod objects;
mod order;
mod report;
mod session;
mod shadow;

pub use checker::Checker;
pub use compare::Outcome;
pub use session::{Session, Subject};
