//! Streams, and the functions that they call on the host.

use std::sync::Arc;

use keel_core::error;
use keel_core::error::{Cause, Result};
use keel_ffi::{Address, Out};
use keel_objects::capture::check_unsafe_call;
use keel_objects::host_function::HostFunction;
use keel_objects::stream::{Kind, Stream};

use crate::caller::{Api, Caller, STREAMS, check_flags};
use crate::device::was_destroyed_by_reset;
use crate::structs::{self, StreamCallback};

const NON_BLOCKING: u32 = 1;

pub fn create(caller: Caller, stream: Out<usize>) -> Result {
    create_with_flags(caller, stream, 0)
}

pub fn create_with_flags(caller: Caller, stream: Out<usize>, flags: u32) -> Result {
    check_flags(flags, NON_BLOCKING)?;
    let kind = if flags == NON_BLOCKING { Kind::NonBlocking } else { Kind::Blocking };
    stream.give("stream", || {
        let new = Stream::new(&caller.device()?.primary.context, kind);
        Ok(STREAMS.add_as(new.id, Arc::new(new)))
    })
}

/// A priority outside the device's range is clamped, and that range has only zero.
pub fn create_with_priority(caller: Caller, stream: Out<usize>, flags: u32, _priority: i32) -> Result {
    create_with_flags(caller, stream, flags)
}

/// Its work goes on, and the device's next wait reports a failure of it.
pub fn destroy(caller: Caller, stream: usize) -> Result {
    let usable = caller.stream(stream).map(drop);
    match STREAMS.remove(stream) {
        Ok(_) => usable,
        Err(_) if was_destroyed_by_reset(stream) => Ok(()),
        Err(error) => Err(error),
    }
}

pub fn flags(caller: Caller, stream: usize, flags: Out<u32>) -> Result {
    flags.give("flags", || Ok((caller.stream(stream)?.kind == Kind::NonBlocking).into()))
}

pub fn priority(caller: Caller, stream: usize, priority: Out<i32>) -> Result {
    priority.give("priority", || caller.stream(stream).map(|_| 0))
}

pub fn id(caller: Caller, stream: usize, id: Out<u64>) -> Result {
    id.give("the ID", || Ok(caller.stream(stream)?.id as u64))
}

pub fn device(caller: Caller, stream: usize, ordinal: Out<i32>) -> Result {
    ordinal.give("device", || Ok(caller.ordinal_of(caller.stream_and_device(stream)?.1).unwrap_or(0)))
}

pub fn synchronise(caller: Caller, stream: usize) -> Result {
    let (stream, device) = caller.stream_and_device(stream)?;
    stream.check_not_captured()?;
    check_unsafe_call()?;
    caller.after_wait(device, stream.synchronise())
}

pub fn query(caller: Caller, stream: usize) -> Result {
    let stream = caller.stream(stream)?;
    stream.check_not_captured()?;
    check_unsafe_call()?;
    stream.query()
}

pub fn add_callback<A: Api>(
    caller: Caller,
    stream: usize,
    callback: StreamCallback,
    data: Address,
    flags: u32,
) -> Result {
    check_flags(flags, 0)?;
    let callback = callback.ok_or_else(|| error!(Cause::NullPointer, "callback is NULL"))?;
    caller.stream(stream)?.add_callback(move |failure| {
        callback(stream, failure.map_or(0, |failure| A::code(failure.cause)), data.get());
    })
}

pub(crate) fn host_function(function: structs::HostFunction, data: usize) -> Result<HostFunction> {
    Ok(HostFunction {
        function: function.ok_or_else(|| error!(Cause::NullPointer, "the function is NULL"))?,
        data,
    })
}

pub fn launch_host_function(
    caller: Caller,
    stream: usize,
    function: structs::HostFunction,
    data: Address,
) -> Result {
    caller.stream(stream)?.launch_host_function(host_function(function, data.get())?)
}
