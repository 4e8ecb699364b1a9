//! Allocations of every kind.

use std::sync::Arc;

use keel_core::command::Command;
use keel_core::command::queue::Step;
use keel_core::device::Purpose;
use keel_core::locks::lock;
use keel_core::memory::allocation::{Allocation, Owner, Request};
use keel_core::schedule::event::Status;
use keel_ffi::Out;
use keel_platform::root;

use crate::devices::{self, Device};
use crate::refusal::{Result, refusal, require};
use crate::streams::Stream;

/// What CUDA promises of every allocation.
const ALIGNMENT: usize = 256;
/// An owner's flag for memory that is the application's own.
const REGISTERED: u64 = 1;

fn allocate(pointer: Out<usize>, size: usize, purpose: Purpose) -> Result {
    let device = devices::current()?;
    let limit = device.core.properties().memory_bytes;
    pointer.required("pointer")?.write(0);
    require!(size as u64 <= limit, OutOfMemory, "size is {size}, and the device has {limit} bytes");
    if size > 0 {
        let request = Request { size, alignment: ALIGNMENT, purpose, owner: device.owner() };
        pointer.write(root().runtime.allocations.allocate(&device.core, request)?);
    }
    Ok(())
}

pub fn allocate_on_device(pointer: Out<usize>, size: usize) -> Result {
    allocate(pointer, size, Purpose::Device)
}

/// It is always mapped, portable and coherent.
pub fn allocate_on_host(pointer: Out<usize>, size: usize, _flags: u32) -> Result {
    allocate(pointer, size, Purpose::Host)
}

pub fn allocate_managed(pointer: Out<usize>, size: usize, _flags: u32) -> Result {
    allocate(pointer, size, Purpose::Shared)
}

pub fn allocation_at(address: usize) -> Option<Arc<Allocation>> {
    root().runtime.allocations.find(address)
}

/// Of the allocation that starts here.
fn owner_with(pointer: usize, flags: u64) -> Option<&'static Device> {
    Device::of(&*allocation_at(pointer).filter(|it| it.address == pointer && it.owner.flags == flags)?)
}

pub fn register(pointer: usize, size: usize, _flags: u32) -> Result {
    let (device, allocations) = (devices::current()?, &root().runtime.allocations);
    let end = pointer.checked_add(size).filter(|_| pointer != 0 && size > 0);
    let end =
        end.ok_or_else(|| refusal!(InvalidValue, "{size} bytes at {pointer:#x} are no range of memory"))?;
    require!(
        !allocations.overlap(pointer..end),
        HostMemoryAlreadyRegistered,
        "{size} bytes at {pointer:#x} overlap an allocation"
    );
    // SAFETY: the application's promise.
    Ok(unsafe {
        allocations.pin(&device.core, pointer, size, Owner { flags: REGISTERED, ..device.owner() })
    }?)
}

pub fn unregister(pointer: usize) -> Result {
    let owner = owner_with(pointer, REGISTERED);
    let waited = owner
        .ok_or_else(|| refusal!(HostMemoryNotRegistered, "no registered range starts at {pointer:#x}"))?
        .synchronise();
    root().runtime.allocations.remove(pointer);
    waited
}

pub fn prefetch(pointer: usize, size: usize, target: i32, stream: usize) -> Result {
    const HOST: i32 = -1;
    let (stream, within) = (Stream::named(stream)?, allocation_at(pointer));
    let fits = within.as_ref().is_some_and(|it| it.contains(pointer, size));
    require!(fits, InvalidValue, "{size} bytes at {pointer:#x} do not lie in one allocation");
    if target != HOST {
        devices::numbered(target)?;
    }
    let command =
        Command::prefetch(&stream.device.core, within.as_deref(), pointer..pointer + size, target == HOST);
    stream.run(&[Arc::new(command)]).map(drop)
}

pub fn range(start: Out<usize>, size: Out<usize>, pointer: usize) -> Result {
    let allocation =
        allocation_at(pointer).ok_or_else(|| refusal!(NotFound, "{pointer:#x} is in no allocation"))?;
    start.write(allocation.address);
    size.write(allocation.size);
    Ok(())
}

fn owner_of(pointer: usize) -> Result<&'static Device> {
    let owner = owner_with(pointer, 0);
    owner.ok_or_else(|| refusal!(InvalidValue, "pointer {pointer:#x} is not the start of an allocation"))
}

/// Waits for the device first, as programs expect.
pub fn free(pointer: usize) -> Result {
    if pointer == 0 {
        return devices::current().map(drop);
    }
    let was_reset = devices::all().iter().any(|device| lock(&device.freed_by_reset).remove(&pointer));
    let waited = match owner_of(pointer) {
        Err(_) if was_reset => return Ok(()),
        owner => owner?.synchronise(),
    };
    root().runtime.allocations.remove(pointer);
    waited
}

pub fn free_in_order(pointer: usize, stream: usize) -> Result {
    let (stream, runtime) = (Stream::named(stream)?, root().runtime);
    if pointer != 0 {
        owner_of(pointer)?;
        let allocation = runtime.allocations.remove(pointer);
        if let Some(allocation) = allocation.clone().filter(|_| stream.active_capture().is_some()) {
            return stream.run(&[Arc::new(Command::new(&root().cpu).freeing(allocation))]).map(drop);
        }
        stream
            .submit(Step::Marker, None)?
            .watch(Status::Complete, &runtime.callbacks, move || drop(allocation));
    }
    Ok(())
}

/// Only this process's own allocations count as used.
pub fn info(free: Out<usize>, total: Out<usize>) -> Result {
    let device = devices::current()?;
    let bytes = device.core.properties().memory_bytes as usize;
    free.write(bytes.saturating_sub(root().runtime.allocations.total_size(device.owner().context)));
    total.write(bytes);
    Ok(())
}

/// `hipPointerAttribute_t`
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Attributes {
    kind: u32,
    device: i32,
    on_device: usize,
    on_host: usize,
    is_managed: i32,
    flags: u32,
}

pub fn attributes(attributes: Out<Attributes>, pointer: usize) -> Result {
    let describe = |allocation: Arc<Allocation>| {
        let (kind, on_host) = match allocation.purpose {
            Purpose::Host => (1, pointer),
            Purpose::Shared => (3, pointer),
            _ => (2, 0),
        };
        let device = allocation.owner.device as i32;
        Attributes { kind, device, on_device: pointer, on_host, is_managed: (kind == 3).into(), flags: 0 }
    };
    let unregistered = Attributes { device: -2, on_host: pointer, ..Attributes::default() };
    attributes.give("attributes", || Ok(allocation_at(pointer).map_or(unregistered, describe)))
}

pub fn device_pointer(on_device: Out<usize>, on_host: usize, _flags: u32) -> Result {
    let is_reached =
        allocation_at(on_host).is_some() || (on_host != 0 && devices::current()?.core.properties().is_host());
    require!(
        is_reached,
        InvalidValue,
        "a kernel cannot reach {on_host:#x}, which is neither from hipHostMalloc nor registered"
    );
    on_device.give("the device pointer", || Ok(on_host))
}
