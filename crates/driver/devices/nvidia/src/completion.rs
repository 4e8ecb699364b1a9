//! The thread that retires tasks for which no other thread waits. It sleeps while the GPU is idle.

use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Condvar, OnceLock, PoisonError, RwLock};
use std::time::{Duration, Instant};

use keel_core::device::Device;
use keel_core::locks::{Mutex, lock};

use crate::streams::Streams;

const TICK: Duration = Duration::from_millis(1);
/// After so many ticks with nothing in flight, it is worth a submission's while to wake the thread.
const IDLE_TICKS: u32 = 50;

#[derive(Default)]
pub struct CompletionThread {
    is_asleep: AtomicBool,
    is_polling: AtomicBool,
    was_woken: Mutex<bool>,
    wakeup: Condvar,
}

/// Read for as long as a watchman is inside CUDA. False once the process exits, and CUDA comes down.
static IS_RUNNING: RwLock<bool> = RwLock::new(true);

/// Stops the watchmen at the process's exit. CUDA's own handlers were installed earlier, and so run later.
pub fn stop_at_exit() {
    static PROCESS: OnceLock<u32> = OnceLock::new();
    extern "C" fn stop() {
        if PROCESS.get() == Some(&std::process::id()) {
            *IS_RUNNING.write().unwrap_or_else(PoisonError::into_inner) = false;
        }
    }
    if PROCESS.set(std::process::id()).is_ok() {
        keel_sys::process::at_exit(stop);
    }
}

impl CompletionThread {
    /// To be called after a task was submitted.
    pub fn notify(&self) {
        if self.is_asleep.load(SeqCst) {
            self.wake();
        }
    }

    /// To be called after a task was attended to.
    pub fn expedite(&self) {
        if !self.is_polling.load(SeqCst) {
            self.wake();
        }
    }

    fn wake(&self) {
        *lock(&self.was_woken) = true;
        self.wakeup.notify_one();
    }

    pub fn run(&self, streams: &Streams, host: &dyn Device) {
        let mut idle_ticks = 0;
        let mut backoff = Backoff::new(Duration::from_micros(200));
        loop {
            let was_requested = streams.has_completion_request();
            // While other threads poll, it would only be in their way.
            let others_poll = streams.take_was_polled() && !was_requested;
            let has_retired = match IS_RUNNING.read().unwrap_or_else(PoisonError::into_inner) {
                is_running if *is_running => !others_poll && streams.poll(),
                _ => return,
            };
            streams.take_was_polled();
            if was_requested && has_retired {
                // No thread may come to help with what has become ready.
                host.flush();
                backoff.reset();
            }
            self.is_polling.store(false, SeqCst);
            if streams.has_completion_request() {
                self.is_polling.store(true, SeqCst);
                backoff.pause();
                continue;
            }
            idle_ticks = if streams.is_idle() && !has_retired && !others_poll { idle_ticks + 1 } else { 0 };
            self.is_asleep.store(idle_ticks >= IDLE_TICKS, SeqCst);
            let timeout = if idle_ticks >= IDLE_TICKS && streams.is_idle() { Duration::MAX } else { TICK };
            if std::mem::take(&mut *lock(&self.was_woken).wait_timeout_while(
                &self.wakeup,
                timeout,
                |woken| !*woken,
            )) {
                idle_ticks = 0;
            }
            self.is_asleep.store(false, SeqCst);
            backoff.reset();
        }
    }
}

/// The pauses between looks at the GPU: none at first, and later a small share of the time so far.
pub struct Backoff {
    since: Instant,
    spin: Duration,
}

impl Backoff {
    pub fn new(spin: Duration) -> Self {
        Self { since: Instant::now(), spin }
    }

    fn reset(&mut self) {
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
