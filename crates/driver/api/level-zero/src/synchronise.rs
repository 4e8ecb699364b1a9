//! A list's barriers, signals, waits and timestamps.

use std::sync::Arc;

use keel_core::error::Result;
use keel_core::schedule::timing::{Moment, now};
use keel_ffi::In;

use crate::Handle;
use crate::event::{EVENTS, Timestamps};
use crate::list::{LISTS, Order, events};
use crate::memory::required;
use crate::script::{Action, Entry, Events};
use crate::transfer::{load, store};

pub fn barrier(list: Handle, order: Order) -> Result {
    LISTS.get(list)?.append(Action::Nothing, order)
}

pub fn ranges_barrier(list: Handle, _count: u32, sizes: In<u8>, ranges: In<u8>, order: Order) -> Result {
    required(sizes, "pRangeSizes")?;
    required(ranges, "pRanges")?;
    barrier(list, order)
}

pub fn signal(list: Handle, event: Handle) -> Result {
    let signals = Events::from_iter([EVENTS.get(event)?]);
    LISTS.get(list)?.push(Entry { signals, ..Entry::of(Action::Nothing) })
}

pub fn wait(list: Handle, count: u32, handles: In<Handle>) -> Result {
    let list = LISTS.get(list)?;
    required(handles, "phEvents")?;
    list.push(Entry { waits: events(count, handles, "phEvents")?, ..Entry::of(Action::Nothing) })
}

pub fn reset(list: Handle, event: Handle) -> Result {
    LISTS.get(list)?.push(Entry::of(Action::Reset(EVENTS.get(event)?)))
}

pub fn write_timestamp(list: Handle, to: In<u8>, order: Order) -> Result {
    let list = LISTS.get(list)?;
    let to = required(to, "dstptr")?;
    let write = move |turn: &keel_core::schedule::event::Event| {
        // SAFETY: the application lends its memory for as long as the list may run.
        unsafe { store(to, &turn.times().map_or_else(now, |it| it.get(Moment::Ended))) }
    };
    list.append(Action::Late(Arc::new(write)), order)
}

pub fn query_timestamps(
    list: Handle,
    count: u32,
    handles: In<Handle>,
    to: In<u8>,
    offsets: In<u8>,
    order: Order,
) -> Result {
    let list = LISTS.get(list)?;
    let to = required(to, "dstptr")?;
    let offsets = offsets.address();
    required(handles, "phEvents")?;
    let events = events(count, handles, "phEvents")?;
    events.iter().try_for_each(|event| event.check_timed())?;
    let offset = |index: usize| match offsets {
        0 => Ok(index * size_of::<Timestamps>()),
        // SAFETY: the application lends its memory for as long as the list may run.
        _ => unsafe { load::<usize>(offsets + index * size_of::<usize>()) },
    };
    let places =
        (0..events.len()).map(|index| Ok(to.wrapping_add(offset(index)?))).collect::<Result<Vec<_>>>()?;
    let write = move |_: &keel_core::schedule::event::Event| {
        events
            .iter()
            .zip(&places)
            // SAFETY: the application lends its memory for as long as the list may run.
            .try_for_each(|(event, &place)| unsafe { store(place, &event.timestamps().unwrap_or_default()) })
    };
    list.append(Action::Late(Arc::new(write)), order)
}
