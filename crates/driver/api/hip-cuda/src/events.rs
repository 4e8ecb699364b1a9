//! Events.

use std::sync::Arc;

use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_ffi::{Handles, Out};
use keel_objects::capture::check_unsafe_call;
use keel_objects::context;
use keel_objects::event::Event;
use keel_objects::interprocess::SharedEvent;
use keel_objects::stream::{self, submission_of};

use crate::caller::{Caller, check_flags};
use crate::device::was_destroyed_by_reset;

const BLOCKING_SYNC: u32 = 1;
const DISABLE_TIMING: u32 = 2;
const INTERPROCESS: u32 = 4;
/// Of a record or a wait: in a capture, it becomes a node.
const EXTERNAL: u32 = 1;

pub(crate) static EVENTS: Handles<Event> = Handles::new("event");

pub fn create(caller: Caller, event: Out<usize>) -> Result {
    create_with_flags(caller, event, 0)
}

pub fn create_with_flags(caller: Caller, event: Out<usize>, flags: u32) -> Result {
    check_flags(flags, BLOCKING_SYNC | DISABLE_TIMING | INTERPROCESS)?;
    let context = caller.device()?.primary.context.id();
    let is_timed = flags & DISABLE_TIMING == 0;
    let new = if flags & INTERPROCESS == 0 {
        Event::new(context, is_timed)
    } else {
        require!(!is_timed, Cause::Value, "an event for other processes must have its timing disabled");
        Event::between_processes(context, SharedEvent::new()?)
    };
    event.give("event", || Ok(EVENTS.add_as(new.id, Arc::new(new))))
}

pub fn destroy(caller: Caller, event: usize) -> Result {
    if let Err(error) = EVENTS.remove(event) {
        return if was_destroyed_by_reset(event) { Ok(()) } else { Err(error) };
    }
    caller.device().map(drop)
}

pub fn record(caller: Caller, event: usize, stream: usize) -> Result {
    record_with_flags(caller, event, stream, 0)
}

pub fn record_with_flags(caller: Caller, event: usize, stream: usize, flags: u32) -> Result {
    check_flags(flags, EXTERNAL)?;
    let stream = caller.stream(stream)?;
    require!(
        flags == 0 || stream.capture().is_some(),
        Cause::State,
        "an external record needs a stream that is being captured"
    );
    stream.record(&EVENTS.get(event)?, flags == EXTERNAL)
}

pub fn wait_in_stream(caller: Caller, stream: usize, event: usize, flags: u32) -> Result {
    check_flags(flags, EXTERNAL)?;
    let stream = caller.stream(stream)?;
    let event = EVENTS.get(event)?;
    // No launch of the graph can start before work that has ended already, so the wait has no effect.
    if let Some(capture) = stream.capture()
        && !caller.dialect.has_strict_graphs
        && flags != EXTERNAL
        && event.has_completed()
    {
        return capture.check_valid();
    }
    stream.wait_for(&event, flags == EXTERNAL)
}

pub fn synchronise(caller: Caller, event: usize) -> Result {
    let device = caller.device()?;
    let submission = submission_of(&*EVENTS.get(event)?)?;
    check_unsafe_call()?;
    caller.after_wait(device, context::wait_for(submission.as_slice()))
}

pub fn query(caller: Caller, event: usize) -> Result {
    caller.device()?;
    let submission = submission_of(&*EVENTS.get(event)?)?;
    check_unsafe_call()?;
    context::query(submission.as_slice())
}

pub fn elapsed_time(caller: Caller, milliseconds: Out<f32>, start: usize, end: usize) -> Result {
    caller.device()?;
    milliseconds.give("milliseconds", || {
        let nanoseconds = stream::elapsed_time(&*EVENTS.get(start)?, &*EVENTS.get(end)?)?;
        Ok((nanoseconds as f64 / 1e6) as f32)
    })
}
