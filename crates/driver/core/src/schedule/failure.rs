//! A command's failure, and whether it has been reported to the application.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use crate::error::Error;

/// Counts reported failures, which orders each report against each submission.
static REPORTS: AtomicU64 = AtomicU64::new(0);

/// A moment in the order of all reports.
#[derive(Clone, Copy)]
pub struct Epoch(u64);

impl Epoch {
    pub fn now() -> Self {
        Self(REPORTS.load(SeqCst))
    }
}

pub struct Failure {
    pub error: Error,
    /// The sequence number of its first report, or `u64::MAX` if there was none.
    reported: AtomicU64,
}

impl Failure {
    pub fn new(error: Error) -> Arc<Self> {
        Arc::new(Self { error, reported: AtomicU64::new(u64::MAX) })
    }

    pub fn is_unreported(&self) -> bool {
        self.reported.load(SeqCst) == u64::MAX
    }

    pub fn was_unreported_at(&self, epoch: Epoch) -> bool {
        epoch.0 < self.reported.load(SeqCst)
    }

    /// Returns whether this is its first report.
    pub fn report(&self) -> bool {
        self.reported.fetch_min(REPORTS.fetch_add(1, SeqCst) + 1, SeqCst) == u64::MAX
    }
}
