//! Events. Each stands for the latest place at which it was recorded.

use std::sync::Arc;

use keel_core::command::queue::Step;
use keel_core::locks::{Mutex, lock, rank};
use keel_core::schedule::event;
use keel_core::schedule::timing::Moment;
use keel_ffi::{Handles, Out};

use crate::devices::wait_for;
use crate::refusal::{Result, refusal, require};
use crate::streams::{Capture, Stream, query_all};

const BLOCKING_SYNC: u32 = 1;
const DISABLE_TIMING: u32 = 2;

static EVENTS: Handles<Event> = Handles::new("event");

struct Event {
    is_timed: bool,
    place: Mutex<Place, { rank::OWNER }>,
}

#[derive(Clone)]
enum Place {
    Nowhere,
    Submitted(Arc<event::Event>),
    Captured(Arc<Capture>),
}

/// `None` if it was never recorded.
fn submitted(handle: usize) -> Result<Option<Arc<event::Event>>> {
    match &*lock(&EVENTS.get(handle)?.place) {
        Place::Nowhere => Ok(None),
        Place::Submitted(event) => Ok(Some(event.clone())),
        Place::Captured(_) => {
            Err(refusal!(StreamCaptureUnsupported, "the event was last recorded in a capture"))
        }
    }
}

pub fn create(event: Out<usize>, flags: u32) -> Result {
    require!(
        flags & !(BLOCKING_SYNC | DISABLE_TIMING) == 0,
        InvalidValue,
        "flags {flags:#x} are not an event's"
    );
    let made = Event { is_timed: flags & DISABLE_TIMING == 0, place: Mutex::new(Place::Nowhere) };
    event.give("event", || Ok(EVENTS.add(Arc::new(made))))
}

pub fn destroy(event: usize) -> Result {
    Ok(EVENTS.remove(event).map(drop)?)
}

pub fn record(event: usize, stream: usize) -> Result {
    let (event, stream) = (EVENTS.get(event)?, Stream::named(stream)?);
    let place = match stream.active_capture() {
        Some(capture) => Place::Captured(capture),
        None => {
            Place::Submitted(stream.submit(if event.is_timed { Step::Stamp } else { Step::Marker }, None)?)
        }
    };
    *lock(&event.place) = place;
    Ok(())
}

/// A stream that waits for a captured event joins the capture.
pub fn await_in(stream: usize, event: usize, flags: u32) -> Result {
    require!(flags == 0, InvalidValue, "flags is {flags:#x}, and must be 0");
    let (stream, place) = (Stream::named(stream)?, lock(&EVENTS.get(event)?.place).clone());
    match (place, stream.active_capture()) {
        (Place::Nowhere, _) => {}
        (Place::Submitted(event), _) => _ = stream.submit(Step::Marker, Some(event))?,
        (Place::Captured(theirs), Some(own)) => {
            require!(Arc::ptr_eq(&own, &theirs), StreamCaptureUnsupported, "the event is of another capture");
        }
        (Place::Captured(capture), None) => {
            require!(!stream.is_null(), StreamCaptureUnsupported, "the null stream cannot be captured");
            *lock(&stream.capture) = Some((capture, false));
        }
    }
    Ok(())
}

pub fn synchronise(event: usize) -> Result {
    wait_for(submitted(event)?.as_slice())
}

pub fn query(event: usize) -> Result {
    query_all(submitted(event)?.as_slice())
}

pub fn elapsed_time(milliseconds: Out<f32>, start: usize, end: usize) -> Result {
    let time = |handle, name| {
        let event = submitted(handle)?.ok_or_else(|| refusal!(InvalidHandle, "{name} was never recorded"))?;
        query_all(std::slice::from_ref(&event))?;
        let times =
            event.times().ok_or_else(|| refusal!(InvalidHandle, "{name} has hipEventDisableTiming"))?;
        Result::Ok(times.get(Moment::Ended) as i64)
    };
    milliseconds
        .give("milliseconds", || Ok(((time(end, "end")? - time(start, "start")?) as f64 / 1e6) as f32))
}
