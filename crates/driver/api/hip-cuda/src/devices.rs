//! Choosing a device, waiting for it, and its settings and limits.

use std::sync::atomic::Ordering::Relaxed;

use keel_core::error::{Cause, Result};
use keel_core::locks::lock;
use keel_core::{bail, require};
use keel_ffi::Out;
use keel_objects::capture::check_unsafe_call;
use keel_objects::limits::Limit;

use crate::caller::{Caller, check_flags};
use crate::device::Device;

pub fn count(caller: Caller, count: Out<i32>) -> Result {
    count.required("count")?.write(caller.visible().len() as i32);
    caller.numbered(0).map(drop)
}

/// For the calls that only need there to be a device.
pub fn check_any(caller: Caller) -> Result {
    caller.numbered(0).map(drop)
}

pub fn initialise(caller: Caller, flags: u32) -> Result {
    check_flags(flags, 0)?;
    check_any(caller)
}

pub fn get(caller: Caller, device: Out<i32>) -> Result {
    check_any(caller)?;
    device.give("device", || Ok(caller.current_ordinal()))
}

pub fn set(caller: Caller, ordinal: i32) -> Result {
    caller.make_current(ordinal)
}

/// A device's handle is its ordinal.
pub fn handle(caller: Caller, device: Out<i32>, ordinal: i32) -> Result {
    device.give("device", || caller.numbered(ordinal).map(|_| ordinal))
}

pub fn version(caller: Caller, version: Out<i32>) -> Result {
    version.give("version", || Ok(caller.dialect.version))
}

pub fn synchronise(caller: Caller) -> Result {
    caller.device()?.primary.synchronise()
}

/// Host memory is always mapped.
const MAP_HOST: u32 = 0x8;

pub fn set_flags(caller: Caller, flags: u32) -> Result {
    check_flags(flags, 0xFF)?;
    caller.numbered(caller.current_ordinal())?.hints.flags.store(flags, Relaxed);
    Ok(())
}

pub fn flags(caller: Caller, flags: Out<u32>) -> Result {
    flags
        .give("flags", || Ok(caller.numbered(caller.current_ordinal())?.hints.flags.load(Relaxed) | MAP_HOST))
}

pub fn set_cache_config(caller: Caller, config: i32) -> Result {
    require!((0..=3).contains(&config), Cause::Value, "the cache configuration {config} is unknown");
    caller.device()?.hints.cache_config.store(config, Relaxed);
    Ok(())
}

pub fn cache_config(caller: Caller, config: Out<i32>) -> Result {
    config.give("the configuration", || Ok(caller.device()?.hints.cache_config.load(Relaxed)))
}

/// The width of a bank is fixed, as on all current GPUs.
pub fn set_bank_width(caller: Caller, config: i32) -> Result {
    require!((0..=2).contains(&config), Cause::Value, "the shared memory configuration {config} is unknown");
    check_any(caller)
}

pub fn bank_width(caller: Caller, config: Out<i32>) -> Result {
    const FOUR_BYTES: i32 = 1;
    config.give("the configuration", || check_any(caller).map(|()| FOUR_BYTES))
}

/// The numbers and the defaults of the limits that change nothing in Keel: the depth of synchronisation and the number of
/// pending launches in kernels, and two settings of the L2 cache.
const HINTS: [(i32, usize); 4] = [(3, 2), (4, 2048), (5, 64), (6, 0)];

fn limit_named(number: i32) -> Result<Limit> {
    match number {
        0 => Ok(Limit::Stack),
        1 => Ok(Limit::Print),
        2 => Ok(Limit::Heap),
        _ => bail!(Cause::Limit, "there is no limit {number}"),
    }
}

pub fn limit(caller: Caller, value: Out<usize>, limit: i32) -> Result {
    let device = caller.device()?;
    value.give("value", || match HINTS.iter().find(|it| it.0 == limit) {
        Some(&(_, default)) => Ok(lock(&device.hints.limits).get(&limit).copied().unwrap_or(default)),
        None => Ok(device.primary.limits.get(limit_named(limit)?)),
    })
}

pub fn set_limit(caller: Caller, limit: i32, value: usize) -> Result {
    let Device { primary, hints, .. } = caller.device()?;
    check_unsafe_call()?;
    if HINTS.iter().any(|it| it.0 == limit) {
        lock(&hints.limits).insert(limit, value);
        return Ok(());
    }
    primary.limits.set(limit_named(limit)?, value, primary.device().properties().memory_bytes)
}

pub fn start(caller: Caller, ordinal: i32, _device_flags: u32, flags: u32) -> Result {
    check_flags(flags, 0x1)?;
    caller.usable(caller.numbered(ordinal)?).map(drop)
}

/// Devices have no link, so each attribute of one is zero.
pub fn link_attribute(caller: Caller, value: Out<i32>, attribute: i32, from: i32, to: i32) -> Result {
    require!((1..=4).contains(&attribute), Cause::Value, "attribute {attribute} is unknown");
    require!(from != to, Cause::Device, "both devices are {to}");
    can_access_peer(caller, value, from, to)
}

pub fn can_access_peer(caller: Caller, answer: Out<i32>, device: i32, peer: i32) -> Result {
    caller.numbered(device)?;
    caller.numbered(peer)?;
    answer.give("the answer", || Ok(0))
}

pub fn enable_peer_access(caller: Caller, peer: i32, _flags: u32) -> Result {
    disable_peer_access(caller, peer)
}

pub fn disable_peer_access(_: Caller, _peer: i32) -> Result {
    bail!(Cause::PeerAccess, "kernels reach only their own device's memory")
}

/// All streams have one priority.
pub fn priority_range(caller: Caller, least: Out<i32>, greatest: Out<i32>) -> Result {
    least.write(0);
    greatest.write(0);
    check_any(caller)
}
