//! Event pools and events. An event is a latch of the core.

use std::sync::Arc;
use std::time::Duration;

use keel_core::command::latch::Latch;
use keel_core::error::{Error, Result};
use keel_core::require;
use keel_core::schedule::event;
use keel_core::schedule::timing::Moment;
use keel_ffi::{Handles, In, Out};

use crate::context::{CONTEXTS, listed_devices};
use crate::errors::{Code, check_enumeration};
use crate::structure::{self, Descriptor, structure};
use crate::{Handle, device};

static POOLS: Handles<Pool> = Handles::new("event pool");
pub static EVENTS: Handles<Event> = Handles::new("event");

struct Pool {
    context: Handle,
    descriptor: PoolDescriptor,
}

pub struct Event {
    pub latch: Arc<Latch>,
    pub is_timed: bool,
    pool: Handle,
    descriptor: EventDescriptor,
}

structure!(PoolDescriptor = 0x10 { flags: u32, count: u32 });
structure!(EventDescriptor = 0x11 { index: u32, signal_scope: u32, wait_scope: u32 });

structure!(TimestampResults = 0x1_0012 { places: [Out<Timestamps>; 2] });

/// `ze_kernel_timestamp_result_t`: a start and an end, by the wall's clock and by the context's.
pub type Timestamps = [[u64; 2]; 2];

/// Waits for an event of the core, for at most `timeout` nanoseconds.
pub fn await_end(event: &event::Event, timeout: u64) -> Result {
    if timeout == u64::MAX {
        event.wait()
    } else {
        event.wait_for(Duration::from_nanos(timeout))
    }
    if event.is_finished() { Ok(()) } else { Err(Error::NOT_READY) }
}

/// Waits until a latch is set. Fails if the command that set it failed.
pub fn await_latch(latch: &Arc<Latch>, timeout: u64) -> Result {
    let setter = if timeout == 0 { latch.poll().ok_or(Error::NOT_READY)? } else { latch.awaited_by_host() };
    await_end(&setter, timeout)?;
    setter.report().map_or(Ok(()), |report| Err(report.error))
}

impl Event {
    /// Returns `None` until the event is signalled. The timestamps are zero if the host signalled it.
    pub fn timestamps(&self) -> Option<Timestamps> {
        let setter = self.latch.poll()?;
        Some(
            [[Moment::Started, Moment::Ended].map(|moment| setter.times().map_or(0, |it| it.get(moment))); 2],
        )
    }

    pub fn check_timed(&self) -> Result {
        require!(
            self.is_timed,
            Code::InvalidSynchronizationObject,
            "the event's pool was made without timestamps"
        );
        Ok(())
    }
}

pub fn create_pool(
    context: Handle,
    descriptor: Descriptor<PoolDescriptor>,
    device_count: u32,
    devices: In<Handle>,
    pool: Out<Handle>,
) -> Result {
    CONTEXTS.get(context)?;
    let body = structure::read(descriptor, "desc")?;
    structure::refuse_extensions(descriptor)?;
    check_enumeration(body.flags, 0xF, "flags")?;
    require!(body.count > 0, Code::InvalidSize, "count is 0");
    listed_devices(device_count, devices)?;
    pool.give("phEventPool", || Ok(POOLS.add(Arc::new(Pool { context, descriptor: body }))))
}

pub fn destroy_pool(pool: Handle) -> Result {
    POOLS.remove(pool).map(drop)
}

pub fn pool_context(pool: Handle, context: Out<Handle>) -> Result {
    context.give("phContext", || Ok(POOLS.get(pool)?.context))
}

pub fn pool_flags(pool: Handle, flags: Out<u32>) -> Result {
    flags.give("pFlags", || Ok(POOLS.get(pool)?.descriptor.flags))
}

/// Every event has the widest scope.
pub fn create(pool: Handle, descriptor: Descriptor<EventDescriptor>, event: Out<Handle>) -> Result {
    const TIMESTAMPS: u32 = 0xC;
    let PoolDescriptor { flags, count } = POOLS.get(pool)?.descriptor;
    let descriptor = structure::read(descriptor, "desc")?;
    check_enumeration(descriptor.signal_scope, 0x7, "signal")?;
    check_enumeration(descriptor.wait_scope, 0x7, "wait")?;
    require!(
        descriptor.index < count,
        Code::InvalidArgument,
        "index is {}, but the pool has {count} events",
        descriptor.index
    );
    let new = Event { latch: Arc::default(), is_timed: flags & TIMESTAMPS != 0, pool, descriptor };
    event.give("phEvent", || Ok(EVENTS.add(Arc::new(new))))
}

pub fn destroy(event: Handle) -> Result {
    EVENTS.remove(event).map(drop)
}

pub fn signal(event: Handle) -> Result {
    EVENTS.get(event)?.latch.set();
    device::flush_all();
    Ok(())
}

pub fn reset(event: Handle) -> Result {
    EVENTS.get(event)?.latch.clear();
    Ok(())
}

pub fn synchronise(event: Handle, timeout: u64) -> Result {
    await_latch(&EVENTS.get(event)?.latch, timeout)
}

pub fn query(event: Handle) -> Result {
    synchronise(event, 0)
}

pub fn timestamps(event: Handle, timestamps: Out<Timestamps>) -> Result {
    let event = EVENTS.get(event)?;
    timestamps
        .give("dstptr", || event.check_timed().and_then(|()| event.timestamps().ok_or(Error::NOT_READY)))
}

/// A device's clock is the host's, so both kinds of result are the same.
pub fn all_timestamps(
    event: Handle,
    device: Handle,
    count: Out<u32>,
    results: Descriptor<TimestampResults>,
) -> Result {
    let event = EVENTS.get(event)?;
    device::named(device)?;
    let room = count.as_input().read("pCount")?;
    event.check_timed()?;
    let timestamps = event.timestamps().ok_or(Error::NOT_READY)?;
    if room > 0 && !results.is_null() {
        for place in structure::read(results, "pResults")?.places {
            place.write(timestamps);
        }
    }
    count.write(1);
    Ok(())
}

pub fn pool(event: Handle, pool: Out<Handle>) -> Result {
    pool.give("phEventPool", || Ok(EVENTS.get(event)?.pool))
}

pub fn signal_scope(event: Handle, scope: Out<u32>) -> Result {
    scope.give("pSignalScope", || Ok(EVENTS.get(event)?.descriptor.signal_scope))
}

pub fn wait_scope(event: Handle, scope: Out<u32>) -> Result {
    scope.give("pWaitScope", || Ok(EVENTS.get(event)?.descriptor.wait_scope))
}
