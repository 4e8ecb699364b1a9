//! The completion thread retires the tasks for which no other thread waits. It sleeps while the GPU is idle.

use std::sync::Condvar;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

use keel_core::device::Device;
use keel_core::locks::{Mutex, lock};

use crate::backoff::Backoff;
use crate::exit::unless_exiting;
use crate::streams::Streams;

const TICK: Duration = Duration::from_millis(1);
/// After this many ticks with nothing in flight, the thread sleeps until a submission wakes it.
const IDLE_TICKS: u32 = 50;

#[derive(Default)]
pub struct CompletionThread {
    is_asleep: AtomicBool,
    is_polling: AtomicBool,
    was_woken: Mutex<bool>,
    wakeup: Condvar,
}

impl CompletionThread {
    /// Wakes the thread if it is asleep. Call this after submitting a task.
    pub fn notify(&self) {
        if self.is_asleep.load(SeqCst) {
            self.wake();
        }
    }

    /// Makes the thread poll without waiting for its next tick. Call this after requesting a task's completion.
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
            // While other threads poll, this one would only contend with them.
            let others_poll = streams.take_was_polled() && !was_requested;
            let Some(has_retired) = unless_exiting(|| !others_poll && streams.poll()) else { return };
            streams.take_was_polled();
            if was_requested && has_retired {
                // No application thread may ever assist with the tasks that have become ready, so start them now.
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
