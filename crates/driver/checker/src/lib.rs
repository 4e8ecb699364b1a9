//! The driver's half of `keel check`: see [`keel_abi::check`].
//!
//! One run of a launch is a [`Session`]. Each of its threads has a [`Checker`], which checked code calls. That
//! looks pointers up in [`objects`], and keeps in a [`shadow`] who has touched each byte.
//!
//! [`compare`] and [`capture`] run a launch on one thread, and look at its memory before and after.

pub mod capture;
mod checker;
mod compare;
mod difference;
mod happens_before;
mod objects;
mod report;
mod session;
mod shadow;

pub use checker::Checker;
pub use compare::ReferenceResult;
pub use difference::{first_difference, name_of};
pub use session::{CheckedLaunch, Session};
