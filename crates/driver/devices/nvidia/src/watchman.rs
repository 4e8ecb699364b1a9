//! The thread that retires tasks for which no other thread waits. It sleeps while the GPU is idle.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Condvar, OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

use keel_core::device::Device;
use keel_core::locks::{Mutex, lock};

use crate::streams::Streams;

const TICK: Duration = Duration::from_millis(1);
/// After so many ticks with nothing in flight, it is worth a submission's while to wake the thread.
const QUIET_TICKS: u32 = 50;

#[derive(Default)]
pub struct Watchman {
    is_asleep: AtomicBool,
    is_hurried: AtomicBool,
    was_called: Mutex<bool>,
    call: Condvar,
}

/// Read for as long as a watchman is inside CUDA. False once the process exits, and CUDA comes down.
static ON_DUTY: RwLock<bool> = RwLock::new(true);

/// Stops the watchmen at the process's exit. CUDA's own handlers were installed earlier, and so run later.
pub fn dismiss_at_exit() {
    static PROCESS: OnceLock<u32> = OnceLock::new();
    extern "C" fn dismiss() {
        if PROCESS.get() == Some(&std::process::id()) {
            *ON_DUTY.write().unwrap_or_else(PoisonError::into_inner) = false;
        }
    }
    if PROCESS.set(std::process::id()).is_ok() {
        keel_sys::process::at_exit(dismiss);
    }
}

impl Watchman {
    /// To be called after a task was submitted.
    pub fn notify(&self) {
        if self.is_asleep.load(SeqCst) {
            self.wake();
        }
    }

    /// To be called after a task was attended to.
    pub fn hurry(&self) {
        if !self.is_hurried.load(SeqCst) {
            self.wake();
        }
    }

    fn wake(&self) {
        *lock(&self.was_called) = true;
        self.call.notify_one();
    }

    pub fn serve(&self, streams: &Streams, host: &dyn Device) {
        let mut quiet_ticks = 0;
        let mut patience = Patience::new(Duration::from_micros(200));
        loop {
            let was_needed = streams.needs_attention();
            // While other threads poll, it would only be in their way.
            let is_relieved = streams.take_was_polled() && !was_needed;
            let has_retired = match ON_DUTY.read().unwrap_or_else(PoisonError::into_inner) {
                is_on_duty if *is_on_duty => !is_relieved && streams.poll(),
                _ => return,
            };
            streams.take_was_polled();
            if was_needed && has_retired {
                // No thread may come to help with what has become ready.
                host.flush();
                patience.renew();
            }
            self.is_hurried.store(false, SeqCst);
            if streams.needs_attention() {
                self.is_hurried.store(true, SeqCst);
                patience.pause();
                continue;
            }
            quiet_ticks = if streams.is_idle() && !has_retired && !is_relieved { quiet_ticks + 1 } else { 0 };
            self.is_asleep.store(quiet_ticks >= QUIET_TICKS, SeqCst);
            let rest = if quiet_ticks >= QUIET_TICKS && streams.is_idle() { Duration::MAX } else { TICK };
            if std::mem::take(&mut *lock(&self.was_called).nap_while(&self.call, rest, |called| !*called)) {
                quiet_ticks = 0;
            }
            self.is_asleep.store(false, SeqCst);
            patience.renew();
        }
    }
}

/// The pauses between looks at the GPU: none at first, and later a small share of the time so far.
pub struct Patience {
    since: Instant,
    spin: Duration,
}

impl Patience {
    pub fn new(spin: Duration) -> Self {
        Self { since: Instant::now(), spin }
    }

    fn renew(&mut self) {
        self.since = Instant::now();
    }

    pub fn pause(&self) {
        match self.since.elapsed() {
            waited if waited < Duration::from_micros(50) => std::hint::spin_loop(),
            waited if waited < self.spin => std::thread::yield_now(),
            waited => std::thread::sleep((waited / 256).min(TICK)),
        }
    }
}
