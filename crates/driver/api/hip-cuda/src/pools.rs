//! Stream-ordered allocation, and its pools.

use std::sync::Arc;

use keel_core::error::{Cause, Result};
use keel_core::{bail, error, require};
use keel_ffi::{Address, Handles, In, Out};
use keel_objects::memory::no_allocation_starts_at;
use keel_objects::pool::Pool;

use crate::caller::Caller;
use crate::device::{self, Device};
use crate::memory::owner_of;
use crate::structs::{AccessDescription, Location, PoolProperties};

/// Those that the application has created.
static POOLS: Handles<Pool> = Handles::new("memory pool");

const PINNED: i32 = 1;
const ON_DEVICE: i32 = 1;

const FOLLOWS_EVENT_DEPENDENCIES: i32 = 1;
const REUSES_OPPORTUNISTICALLY: i32 = 2;
const INSERTS_DEPENDENCIES: i32 = 3;
const RELEASE_THRESHOLD: i32 = 4;
const RESERVED: i32 = 5;
const RESERVED_HIGH: i32 = 6;
const USED: i32 = 7;
const USED_HIGH: i32 = 8;

fn named(handle: usize) -> Result<Arc<Pool>> {
    let default =
        device::all().iter().map(|device| &device.primary.default_pool).find(|pool| pool.id == handle);
    default.cloned().map_or_else(|| POOLS.get(handle).map_err(|error| error.with_cause(Cause::Value)), Ok)
}

fn device_of(pool: &Pool) -> &'static Device {
    Device::with_context(pool.context.id()).expect("a pool is a device's")
}

pub fn allocate(caller: Caller, pointer: Out<usize>, size: usize, stream: usize) -> Result {
    let (_, device) = caller.stream_and_device(stream)?;
    allocate_from(caller, pointer, size, device.first().primary.current_pool().id, stream)
}

pub fn allocate_from(caller: Caller, pointer: Out<usize>, size: usize, pool: usize, stream: usize) -> Result {
    let stream = caller.stream(stream)?;
    let pool = named(pool)?;
    pointer.required("pointer")?.write(0);
    if size > 0 {
        pointer.write(caller.usable(device_of(&pool))?.primary.allocate_in_order(size, &pool, &stream)?);
    }
    Ok(())
}

pub fn free(caller: Caller, pointer: Address, stream: usize) -> Result {
    let stream = caller.stream(stream)?;
    let address = pointer.get();
    if address == 0 {
        return Ok(());
    }
    owner_of(address).ok_or_else(|| no_allocation_starts_at(address))?.primary.free_in_order(address, &stream)
}

/// The device that the properties name.
pub(crate) fn read_properties(caller: Caller, properties: &PoolProperties) -> Result<&'static Device> {
    require!(
        properties.allocType == PINNED,
        Cause::Value,
        "allocType is {}, and must be pinned",
        properties.allocType
    );
    require!(properties.handleTypes == 0, Cause::Unsupported, "a pool cannot be shared with another process");
    caller.usable(located(caller, properties.location)?)
}

pub(crate) fn properties_of(ordinal: i32) -> PoolProperties {
    let location = Location { r#type: ON_DEVICE, id: ordinal };
    PoolProperties {
        allocType: PINNED,
        handleTypes: 0,
        location,
        win32SecurityAttributes: 0,
        reserved: [0; 64],
    }
}

fn located(caller: Caller, location: Location) -> Result<&'static Device> {
    require!(
        location.r#type == ON_DEVICE,
        Cause::Value,
        "the location's type is {}, and must be a device",
        location.r#type
    );
    caller.numbered(location.id)
}

pub fn create(caller: Caller, pool: Out<usize>, properties: In<PoolProperties>) -> Result {
    let new = read_properties(caller, &properties.read("the pool's properties")?)?.primary.new_pool();
    pool.give("pool", || Ok(POOLS.add_as(new.id, new)))
}

/// Its memory goes when its last allocation has been freed.
pub fn destroy(_: Caller, pool: usize) -> Result {
    let pool = named(pool)?;
    POOLS.remove(pool.id).map_err(|_| error!(Cause::Value, "a device's default pool cannot be destroyed"))?;
    let primary = &device_of(&pool).primary;
    if primary.current_pool().id == pool.id {
        primary.set_current_pool(primary.default_pool.clone());
    }
    Ok(())
}

pub fn default_of(caller: Caller, pool: Out<usize>, ordinal: i32) -> Result {
    pool.give("pool", || Ok(caller.numbered(ordinal)?.primary.default_pool.id))
}

pub fn current_of(caller: Caller, pool: Out<usize>, ordinal: i32) -> Result {
    pool.give("pool", || Ok(caller.numbered(ordinal)?.primary.current_pool().id))
}

pub fn make_current(caller: Caller, ordinal: i32, pool: usize) -> Result {
    let device = caller.numbered(ordinal)?;
    let pool = named(pool)?;
    require!(std::ptr::eq(device_of(&pool), device), Cause::Value, "the pool is another device's");
    device.primary.set_current_pool(pool);
    Ok(())
}

pub fn trim(_: Caller, pool: usize, kept_bytes: usize) -> Result {
    named(pool)?.trim(kept_bytes as u64);
    Ok(())
}

pub unsafe fn attribute(_: Caller, pool: usize, attribute: i32, value: Address) -> Result {
    let attributes = named(pool)?.attributes();
    let address = value.required("value")?;
    // SAFETY: the caller's promise. A policy is an `int`, and the others have 64 bits.
    let (policy, bytes) = unsafe { (Out::<i32>::new(address), Out::<u64>::new(address)) };
    match attribute {
        FOLLOWS_EVENT_DEPENDENCIES => policy.write(attributes.follows_event_dependencies.into()),
        REUSES_OPPORTUNISTICALLY => policy.write(attributes.reuses_opportunistically.into()),
        INSERTS_DEPENDENCIES => policy.write(attributes.inserts_dependencies.into()),
        RELEASE_THRESHOLD => bytes.write(attributes.release_threshold),
        RESERVED => bytes.write(attributes.reserved.current),
        RESERVED_HIGH => bytes.write(attributes.reserved.high),
        USED => bytes.write(attributes.used.current),
        USED_HIGH => bytes.write(attributes.used.high),
        _ => bail!(Cause::Value, "attribute {attribute} is unknown"),
    }
    Ok(())
}

pub unsafe fn set_attribute(_: Caller, pool: usize, attribute: i32, value: Address) -> Result {
    let pool = named(pool)?;
    // SAFETY: the caller's promise. A policy is an `int`, and the others have 64 bits.
    let value = unsafe {
        if attribute < RELEASE_THRESHOLD {
            In::<u32>::new(value.get()).read("value")?.into()
        } else {
            In::<u64>::new(value.get()).read("value")?
        }
    };
    pool.change_attributes(|attributes| {
        match attribute {
            FOLLOWS_EVENT_DEPENDENCIES => attributes.follows_event_dependencies = value != 0,
            REUSES_OPPORTUNISTICALLY => attributes.reuses_opportunistically = value != 0,
            INSERTS_DEPENDENCIES => attributes.inserts_dependencies = value != 0,
            RELEASE_THRESHOLD => attributes.release_threshold = value,
            RESERVED_HIGH if value == 0 => attributes.reserved.high = attributes.reserved.current,
            USED_HIGH if value == 0 => attributes.used.high = attributes.used.current,
            _ => bail!(Cause::Value, "attribute {attribute} cannot be set to {value}"),
        }
        Ok(())
    })
}

const READ_AND_WRITE: i32 = 3;

/// A pool's own device has access, and no other can get it.
fn access_from(caller: Caller, pool: &Pool, location: Location) -> Result<i32> {
    Ok(if std::ptr::eq(located(caller, location)?, device_of(pool)) { READ_AND_WRITE } else { 0 })
}

pub fn access(caller: Caller, flags: Out<i32>, pool: usize, location: Out<Location>) -> Result {
    flags.give("flags", || access_from(caller, &*named(pool)?, location.as_input().read("location")?))
}

pub unsafe fn set_access(caller: Caller, pool: usize, list: In<AccessDescription>, count: usize) -> Result {
    let pool = named(pool)?;
    // SAFETY: the caller's promise.
    for wanted in unsafe { list.slice(count, "the list of descriptions") }? {
        let is_so = access_from(caller, &pool, wanted.location)? == wanted.flags;
        require!(is_so, Cause::PeerAccess, "a pool's memory is reached by its own device, and by no other");
    }
    Ok(())
}
