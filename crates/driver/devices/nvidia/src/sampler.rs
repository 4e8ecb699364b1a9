//! Picks the launches that are timed to estimate a kernel's run time.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// Timing a launch costs a few microseconds, so outside a trial one is timed only this often.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(1);
const MOST_SKIPPED: u32 = 255;
/// A launch that takes less consists mostly of its start, which no candidate shortens.
const SHORTEST: Duration = Duration::from_micros(20);

#[derive(Default)]
pub struct Sampler {
    skipped: AtomicU32,
    /// It is 0 until a time is known.
    period: AtomicU32,
    last_nanos: AtomicU64,
}

impl Sampler {
    /// Returns the number of launches that this one stands for, or 0 if it is not timed.
    pub fn count(&self) -> u32 {
        const FIRST_PERIOD: u32 = 8;
        let period = Some(self.period.load(Relaxed)).filter(|&it| it > 0).unwrap_or(FIRST_PERIOD);
        if self.skipped.fetch_add(1, Relaxed) + 1 < period { 0 } else { self.skipped.swap(0, Relaxed) }
    }

    /// Takes a launch's time, and returns the estimate for each of those that it stands for.
    pub fn estimate(&self, time: Duration) -> Duration {
        // A single time may include another process's turn on the GPU.
        let usual = time.min(Duration::from_nanos(self.last_nanos.swap(time.as_nanos() as u64, Relaxed)));
        let skips =
            if time < SHORTEST { MOST_SKIPPED } else { SAMPLE_INTERVAL.div_duration_f32(time) as u32 };
        self.period.store(1 + skips, Relaxed);
        if usual < SHORTEST { Duration::ZERO } else { usual }
    }
}
