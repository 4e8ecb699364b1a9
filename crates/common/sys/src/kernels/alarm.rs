//! Interrupts the calling thread once a kernel's time is up, and again each millisecond until it has ended.

use std::io;
use std::time::{Duration, Instant};

/// The alarm uses a signal that Keel handles anyway.
const SIGNAL: libc::c_int = libc::SIGILL;
/// The address of this byte tells Keel's timers from the application's.
static TAG: u8 = 0;

pub struct Alarm(libc::timer_t);

impl Alarm {
    pub fn set(deadline: Instant) -> io::Result<Self> {
        let time = |span: Duration| libc::timespec {
            tv_sec: span.as_secs() as _,
            tv_nsec: span.subsec_nanos().into(),
        };
        let again = Duration::from_millis(1);
        let left = deadline.saturating_duration_since(Instant::now());
        let times = libc::itimerspec { it_value: time(left + again), it_interval: time(again) };
        // SAFETY: zeros are a valid event, and the timer is deleted when the alarm is dropped.
        unsafe {
            let mut event: libc::sigevent = std::mem::zeroed();
            let mut timer = std::ptr::null_mut();
            event.sigev_notify = libc::SIGEV_THREAD_ID;
            event.sigev_notify_thread_id = libc::gettid();
            event.sigev_signo = SIGNAL;
            event.sigev_value.sival_ptr = (&raw const TAG).cast_mut().cast();
            if libc::timer_create(libc::CLOCK_MONOTONIC, &mut event, &mut timer) != 0 {
                return Err(io::Error::last_os_error());
            }
            libc::timer_settime(timer, 0, &times, std::ptr::null_mut());
            Ok(Self(timer))
        }
    }

    pub fn has_sent(signal: &libc::siginfo_t) -> bool {
        if signal.si_code != libc::SI_TIMER {
            return false;
        }
        // SAFETY: a timer's signal has a value.
        let value = unsafe { signal.si_value() };
        std::ptr::addr_eq(value.sival_ptr, &raw const TAG)
    }
}

impl Drop for Alarm {
    fn drop(&mut self) {
        // SAFETY: the timer is this alarm's.
        unsafe { libc::timer_delete(self.0) };
    }
}
