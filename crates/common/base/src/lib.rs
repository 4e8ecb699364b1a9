//! Settings and the log, for every part of Keel.

pub mod log;
pub mod settings;
