//! A list's barriers, signals, waits and timestamps.

use std::sync::Arc;

use keel_core::error::Result;
use keel_core::schedule::timing::{Moment, now};
use keel_ffi::In;

use crate::Handle;
use crate::event::{EVENTS, Timestamps};
use crate::list::{LISTS, SyncEvents, events};
use crate::list_entry::{Action, Entry, Events};
use crate::memory::required;
use crate::transfer::{load, store};

pub fn barrier(list: Handle, sync: SyncEvents) -> Result {
    LISTS.get(list)?.append(Action::NoOp, sync)
}

pub fn ranges_barrier(list: Handle, _count: u32, sizes: In<u8>, ranges: In<u8>, sync: SyncEvents) -> Result {
    required(sizes, "pRangeSizes")?;
    required(ranges, "pRanges")?;
    barrier(list, sync)
}

pub fn signal(list: Handle, event: Handle) -> Result {
    let signals = Events::from_iter([EVENTS.get(event)?]);
    LISTS.get(list)?.push(Entry { signals, ..Entry::of(Action::NoOp) })
}

pub fn wait(list: Handle, count: u32, handles: In<Handle>) -> Result {
    let list = LISTS.get(list)?;
    required(handles, "phEvents")?;
    list.push(Entry { waits: events(count, handles, "phEvents")?, ..Entry::of(Action::NoOp) })
}

pub fn reset(list: Handle, event: Handle) -> Result {
    LISTS.get(list)?.push(Entry::of(Action::Reset(EVENTS.get(event)?)))
}

pub fn write_timestamp(list: Handle, to: In<u8>, sync: SyncEvents) -> Result {
    let list = LISTS.get(list)?;
    let to = required(to, "dstptr")?;
    let write = move |marker: &keel_core::schedule::event::Event| {
        // SAFETY: `dstptr` has room for a `u64` for as long as the list may run.
        unsafe { store(to, &marker.times().map_or_else(now, |it| it.get(Moment::Ended))) }
    };
    list.append(Action::Deferred(Arc::new(write)), sync)
}

pub fn query_timestamps(
    list: Handle,
    count: u32,
    handles: In<Handle>,
    to: In<u8>,
    offsets: In<u8>,
    sync: SyncEvents,
) -> Result {
    let list = LISTS.get(list)?;
    let to = required(to, "dstptr")?;
    let offsets = offsets.address();
    required(handles, "phEvents")?;
    let events = events(count, handles, "phEvents")?;
    events.iter().try_for_each(|event| event.check_timed())?;
    let offset = |index: usize| match offsets {
        0 => Ok(index * size_of::<Timestamps>()),
        // SAFETY: `pOffsets` has an element for each event, and is read during this call.
        _ => unsafe { load::<usize>(offsets + index * size_of::<usize>()) },
    };
    let places =
        (0..events.len()).map(|index| Ok(to.wrapping_add(offset(index)?))).collect::<Result<Vec<_>>>()?;
    let write = move |_: &keel_core::schedule::event::Event| {
        for (event, &place) in events.iter().zip(&places) {
            let timestamps = event.timestamps().unwrap_or_default();
            // SAFETY: `dstptr` has room for a result at each offset, for as long as the list may run.
            unsafe { store(place, &timestamps) }?;
        }
        Ok(())
    };
    list.append(Action::Deferred(Arc::new(write)), sync)
}
