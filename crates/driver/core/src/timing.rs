//! The clock that hosts and devices share, and a command's time stamps.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Nanoseconds of the system's monotonic clock.
pub fn now() -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is a valid place for the result.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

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
