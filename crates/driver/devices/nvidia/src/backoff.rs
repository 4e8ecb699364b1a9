//! The pauses between polls of the GPU.

use std::time::{Duration, Instant};

const MAX_SLEEP: Duration = Duration::from_millis(1);

/// Spins at first, then yields until `spin` has passed, and then sleeps for a small fraction of the time waited so far.
pub struct Backoff {
    since: Instant,
    spin: Duration,
}

impl Backoff {
    pub fn new(spin: Duration) -> Self {
        Self { since: Instant::now(), spin }
    }

    pub fn reset(&mut self) {
        self.since = Instant::now();
    }

    pub fn pause(&self) {
        match self.since.elapsed() {
            waited if waited < Duration::from_micros(50) => std::hint::spin_loop(),
            waited if waited < self.spin => std::thread::yield_now(),
            waited => std::thread::sleep((waited / 256).min(MAX_SLEEP)),
        }
    }
}
