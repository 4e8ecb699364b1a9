//! The driver's half of `keel check`: see [`keel_abi::check`].
//!
//! One run of a launch is a [`Session`]. Each of its threads has a [`Checker`], which instrumented code calls. The
//! checker looks pointers up in [`objects`], records each byte's last accesses in [`shadow`] memory, and asks
//! [`happens_before`] whether two accesses race.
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
