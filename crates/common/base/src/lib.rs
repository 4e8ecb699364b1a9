//! Settings, the log, findings and traces, for every part of Keel.

pub mod call_errors;
pub mod findings;
pub mod leak_counters;
pub mod log;
pub mod names;
pub mod settings;
pub mod spool;
pub mod trace;
