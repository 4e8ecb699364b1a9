//! Settings, the log and findings, for every part of Keel.

pub mod findings;
pub mod ledger;
pub mod log;
pub mod settings;
