//! The files that users store: [`binary`] and [`recording`], both in one [`container`].
//!
//! A payload is written field by field with no names, so any change to its types would make old files unreadable. Each
//! version therefore has frozen types of its own in a module `vN`, which nothing may change once it is released. A new
//! version gets a new module, a converter from the one before, and a sample in the tests.

#![forbid(unsafe_code)]

pub mod binary;
pub mod container;
pub mod ptx;
pub mod recording;
