//! Settings, the log, findings and traces, for every part of Keel.

pub mod findings;
pub mod ledger;
pub mod log;
pub mod refusals;
pub mod settings;
pub mod spool;
pub mod trace;
