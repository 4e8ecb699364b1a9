//! A pool of CUDA events, and the conversion of their timestamps to the host's clock.

use keel_core::error::Result;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::schedule::timing::now;

use crate::api::{self, Handle, fetch};
use crate::context::Context;

/// Events are reused and never destroyed, so a handle stays valid.
#[derive(Clone, Copy)]
pub struct PooledEvent {
    pub handle: Handle,
    is_timed: bool,
}

pub struct EventPool {
    context: &'static Context,
    untimed: Mutex<Vec<Handle>>,
    timed: Mutex<Vec<Handle>>,
    anchor: Mutex<Anchor, { rank::LIST }>,
}

/// The end event of the last task that was measured, with its time on the host's clock.
struct Anchor {
    event: PooledEvent,
    time: u64,
}

impl EventPool {
    /// The GPU must be idle, so that the first anchor completes at once.
    pub fn new(context: &'static Context) -> Result<Self> {
        // SAFETY: the first calls get valid out-pointers, and the stream is destroyed after its last use.
        let anchor = context.with(|cuda| unsafe {
            let event = fetch(|event| cuda.create_event(event, 0))?;
            let stream = fetch(|stream| cuda.create_stream(stream, api::STREAM_NON_BLOCKING))?;
            cuda.finish_stream(stream)?;
            let time = now();
            cuda.record_event(event, stream)?;
            cuda.finish_stream(stream)?;
            cuda.destroy_stream(stream)?;
            Ok(Anchor { event: PooledEvent { handle: event, is_timed: true }, time })
        })?;
        Ok(Self { context, untimed: Mutex::default(), timed: Mutex::default(), anchor: Mutex::new(anchor) })
    }

    fn free_list(&self, is_timed: bool) -> &Mutex<Vec<Handle>> {
        if is_timed { &self.timed } else { &self.untimed }
    }

    pub fn record(&self, stream: Handle, is_timed: bool) -> Result<PooledEvent> {
        let spare = lock(self.free_list(is_timed)).pop();
        let flags = if is_timed { 0 } else { api::EVENT_DISABLE_TIMING };
        // SAFETY: the event and the stream are never destroyed.
        self.context.with(|cuda| unsafe {
            let event = spare.map_or_else(|| fetch(|event| cuda.create_event(event, flags)), Ok)?;
            cuda.record_event(event, stream).map(|()| PooledEvent { handle: event, is_timed })
        })
    }

    /// Whether the GPU has reached the event. On a lost device, every event counts as complete.
    pub fn is_complete(&self, event: PooledEvent) -> bool {
        // SAFETY: the event is never destroyed.
        let asked = self.context.with(|cuda| match unsafe { cuda.query_event(event.handle) } {
            Err(status) if status.code == api::NOT_READY => Ok(false),
            outcome => outcome.map(|()| true),
        });
        asked.unwrap_or_else(|_| self.context.is_lost())
    }

    pub fn recycle(&self, event: PooledEvent) {
        lock(self.free_list(event.is_timed)).push(event.handle);
    }

    /// Returns the host times of two timed events that are complete, neither before `earliest`, and recycles the
    /// events.
    ///
    /// CUDA gives only the time between two events. The start is therefore estimated from the previous end, and clamped
    /// to the interval that the host knows it to lie in, which also cancels any drift between the clocks.
    pub fn measure(&self, start: PooledEvent, end: PooledEvent, earliest: u64) -> Result<[u64; 2]> {
        let nanoseconds = |from: PooledEvent, to: PooledEvent| {
            let time = self.context.with(|cuda| {
                // SAFETY: events are never destroyed, and the call gets a valid out-pointer.
                fetch(|time| unsafe { cuda.elapsed_time(time, from.handle, to.handle) })
            });
            time.map(|milliseconds| (f64::from(milliseconds) * 1e6).round() as i64)
        };
        let mut anchor = lock(&self.anchor);
        let length = nanoseconds(start, end)?.max(1) as u64;
        let estimate = anchor.time.saturating_add_signed(nanoseconds(anchor.event, start)?);
        let began = estimate.min(now().saturating_sub(length)).max(earliest);
        let previous = std::mem::replace(&mut *anchor, Anchor { event: end, time: began + length });
        self.recycle(previous.event);
        self.recycle(start);
        Ok([began, began + length])
    }
}
