//! A command's time stamps.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub use keel_sys::clock::now;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    Queued,
    Submitted,
    Started,
    Ended,
}

/// The stamps of one command, or of a chain of them: the first start and the last end.
#[derive(Debug, Default)]
pub struct Times([AtomicU64; 4]);

impl Times {
    pub(crate) fn stamp(&self, moment: Moment, time: u64) {
        if moment == Moment::Ended || self.get(moment) == 0 {
            self.0[moment as usize].store(time, Relaxed);
        }
    }

    pub fn get(&self, moment: Moment) -> u64 {
        self.0[moment as usize].load(Relaxed)
    }
}
