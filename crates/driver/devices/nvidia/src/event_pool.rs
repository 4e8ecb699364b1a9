//! CUDA's events, which mark places in a stream, and the host's time at which the GPU passed them.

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
    /// The untimed ones, and the timed ones.
    spare: [Mutex<Vec<Handle>>; 2],
    /// The end of the last task that was measured, and its time.
    anchor: Mutex<(PooledEvent, u64), { rank::LIST }>,
}

impl EventPool {
    /// The GPU must be idle, so that the first anchor is passed at once.
    pub fn new(context: &'static Context) -> Result<Self> {
        // SAFETY: the first calls get places for their results, and the stream is destroyed after its last use.
        let anchor = context.with(|cuda| unsafe {
            let event = fetch(|event| cuda.create_event(event, 0))?;
            let stream = fetch(|stream| cuda.create_stream(stream, api::STREAM_NON_BLOCKING))?;
            cuda.finish_stream(stream)?;
            let time = now();
            cuda.record_event(event, stream)?;
            cuda.finish_stream(stream)?;
            cuda.destroy_stream(stream).map(|()| (PooledEvent { handle: event, is_timed: true }, time))
        })?;
        Ok(Self { context, spare: Default::default(), anchor: Mutex::new(anchor) })
    }

    pub fn record(&self, stream: Handle, is_timed: bool) -> Result<PooledEvent> {
        let spare = lock(&self.spare[usize::from(is_timed)]).pop();
        let flags = if is_timed { 0 } else { api::EVENT_DISABLE_TIMING };
        // SAFETY: the event and the stream are never destroyed.
        self.context.with(|cuda| unsafe {
            let event = spare.map_or_else(|| fetch(|event| cuda.create_event(event, flags)), Ok)?;
            cuda.record_event(event, stream).map(|()| PooledEvent { handle: event, is_timed })
        })
    }

    /// A lost device has passed every mark.
    pub fn is_complete(&self, event: PooledEvent) -> bool {
        // SAFETY: the event is never destroyed.
        let asked = self.context.with(|cuda| match unsafe { cuda.query_event(event.handle) } {
            Err(status) if status.code == api::NOT_READY => Ok(false),
            outcome => outcome.map(|()| true),
        });
        asked.unwrap_or_else(|_| self.context.is_lost())
    }

    pub fn recycle(&self, event: PooledEvent) {
        lock(&self.spare[usize::from(event.is_timed)]).push(event.handle);
    }

    /// The times of two timed marks that have been passed, neither before `earliest`. Recycles them.
    ///
    /// CUDA gives only the time between two marks. So a start is reckoned from the last end, and kept
    /// between what the host knows to be too early and too late, which also undoes any drift of the clocks.
    pub fn measure(&self, start: PooledEvent, end: PooledEvent, earliest: u64) -> Result<[u64; 2]> {
        let nanoseconds = |from: PooledEvent, to: PooledEvent| {
            // SAFETY: the call gets a place for its result.
            let time = self
                .context
                .with(|cuda| fetch(|time| unsafe { cuda.elapsed_time(time, from.handle, to.handle) }));
            time.map(|milliseconds| (f64::from(milliseconds) * 1e6).round() as i64)
        };
        let mut anchor = lock(&self.anchor);
        let length = nanoseconds(start, end)?.max(1) as u64;
        let estimate = anchor.1.saturating_add_signed(nanoseconds(anchor.0, start)?);
        let began = estimate.min(now().saturating_sub(length)).max(earliest);
        self.recycle(std::mem::replace(&mut *anchor, (end, began + length)).0);
        self.recycle(start);
        Ok([began, began + length])
    }
}
