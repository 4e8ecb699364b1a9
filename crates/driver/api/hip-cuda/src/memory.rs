//! Allocations of every kind, and what can be asked of a pointer.

use keel_core::device::Purpose;
use keel_core::device::capabilities::Sharing;
use keel_core::error::{Cause, Result};
use keel_core::{error, require};
use keel_ffi::{Address, Out};
use keel_objects::capture::check_unsafe_call;
use keel_objects::context::wait_for;
use keel_objects::graph::topology::NodeKind;
use keel_objects::memory::{self, allocation_at, no_allocation_starts_at};
use keel_objects::transfer;

use crate::caller::{Caller, check_flags};
use crate::device::{self, Device};
use crate::structs::{Extent, Location, PitchedPointer, PointerAttributes};

const PITCH_ALIGNMENT: usize = 128;
/// The ordinal that stands for the host.
const HOST: i32 = -1;

fn allocate(caller: Caller, pointer: Out<usize>, size: usize, purpose: Purpose, flags: u32) -> Result {
    let device = caller.device()?;
    pointer.required("pointer")?.write(0);
    if size > 0 {
        pointer.write(device.primary.allocate(size, purpose, flags)?);
    }
    Ok(())
}

pub fn allocate_on_device(caller: Caller, pointer: Out<usize>, size: usize) -> Result {
    allocate(caller, pointer, size, Purpose::Device, 0)
}

/// It is always mapped, portable and coherent.
pub fn allocate_on_host(caller: Caller, pointer: Out<usize>, size: usize, flags: u32) -> Result {
    allocate(caller, pointer, size, Purpose::Host, flags)
}

/// The same, with only the flags that CUDA documents.
pub fn allocate_on_host_strictly(caller: Caller, pointer: Out<usize>, size: usize, flags: u32) -> Result {
    check_flags(flags, 0x7)?;
    allocate_on_host(caller, pointer, size, flags)
}

pub fn allocate_on_host_plainly(caller: Caller, pointer: Out<usize>, size: usize) -> Result {
    allocate_on_host(caller, pointer, size, 0)
}

pub fn allocate_managed(caller: Caller, pointer: Out<usize>, size: usize, flags: u32) -> Result {
    require!(
        matches!(flags, 1 | 2),
        Cause::Value,
        "flags is {flags:#x}, and must attach globally or to the host"
    );
    allocate(caller, pointer, size, Purpose::Shared, flags)
}

fn pitched(caller: Caller, Extent { width, height, depth }: Extent) -> Result<PitchedPointer> {
    let pitch = width.checked_next_multiple_of(PITCH_ALIGNMENT);
    let size = pitch.and_then(|pitch| pitch.checked_mul(height)?.checked_mul(depth));
    let (pitch, size) = pitch.zip(size).ok_or_else(|| error!(Cause::Value, "the size overflows"))?;
    let primary = &caller.device()?.primary;
    let address = if size == 0 { 0 } else { primary.allocate(size, Purpose::Device, 0)? };
    Ok(PitchedPointer { ptr: address, pitch, xsize: width, ysize: height })
}

pub fn allocate_3d(caller: Caller, volume: Out<PitchedPointer>, extent: Extent) -> Result {
    volume.give("the result's pointer", || pitched(caller, extent))
}

pub fn allocate_2d(
    caller: Caller,
    pointer: Out<usize>,
    pitch: Out<usize>,
    width: usize,
    height: usize,
) -> Result {
    pointer.required("pointer")?;
    pitch.required("pitch")?;
    let plane = pitched(caller, Extent { width, height, depth: 1 })?;
    pointer.write(plane.ptr);
    pitch.write(plane.pitch);
    Ok(())
}

/// The device whose call made the allocation that `address` points into.
pub(crate) fn owner_of(address: usize) -> Option<&'static Device> {
    Device::with_context(allocation_at(address)?.owner.context)
}

pub fn free(caller: Caller, pointer: Address) -> Result {
    free_address(caller, pointer.get())
}

/// CUDA has one call for pinned memory, and another for the other kinds.
pub fn free_kind<const IS_PINNED: bool>(caller: Caller, pointer: Address) -> Result {
    let address = pointer.get();
    let is_other_kind = allocation_at(address).is_some_and(|it| (it.purpose == Purpose::Host) != IS_PINNED);
    let other_call = if IS_PINNED { "cudaFree" } else { "cudaFreeHost" };
    require!(!is_other_kind, Cause::Value, "pointer {address:#x} must be freed by {other_call}");
    free_address(caller, address)
}

/// Fails if a free of this address would be refused, so that an object need not give up its handle first.
pub(crate) fn check_may_free(address: usize) -> Result {
    owner_of(address).map_or(Ok(()), |owner| owner.primary.check_may_free())
}

pub(crate) fn free_address(caller: Caller, address: usize) -> Result {
    if address == 0 {
        return caller.device().map(drop);
    }
    let was_reset =
        device::all_contexts().iter().any(|it| it.primary.take_freed_by_reset(address) && it.is_first());
    let owner =
        owner_of(address).filter(|owner| owner.primary.context.allocation_starting_at(address).is_ok());
    match owner {
        Some(owner) => owner.primary.free(address).and(caller.usable(owner).map(drop)),
        None if was_reset => Ok(()),
        None => Err(no_allocation_starts_at(address)),
    }
}

pub unsafe fn register(caller: Caller, pointer: Address, size: usize, flags: u32) -> Result {
    let primary = &caller.device()?.primary;
    check_unsafe_call()?;
    // SAFETY: the caller's promise.
    unsafe { memory::pin(primary.device(), pointer.get(), size, primary.context.owner(0, flags.into())) }
}

pub fn unregister(caller: Caller, pointer: Address) -> Result {
    let address = pointer.get();
    let pinned =
        allocation_at(address).filter(|it| it.is_pinned && it.address == address).zip(owner_of(address));
    let (pinned, owner) =
        pinned.ok_or_else(|| error!(Cause::NotPinned, "no registered range starts at {address:#x}"))?;
    check_unsafe_call()?;
    let users = owner.primary.context.outstanding();
    memory::unpin(&pinned, &users);
    caller.after_wait(owner, wait_for(&users))
}

pub fn host_flags(_: Caller, flags: Out<u32>, pointer: Address) -> Result {
    let found = allocation_at(pointer.get()).filter(|allocation| allocation.purpose == Purpose::Host);
    let found = found.ok_or_else(|| error!(Cause::Value, "{:#x} is in no pinned memory", pointer.get()))?;
    flags.give("flags", || Ok(found.owner.flags as u32))
}

pub fn device_pointer(caller: Caller, on_device: Out<usize>, on_host: Address, flags: u32) -> Result {
    check_flags(flags, 0)?;
    let address = on_host.required("the host's pointer")?;
    require!(
        allocation_at(address).is_none_or(|it| it.purpose != Purpose::Device),
        Cause::Value,
        "{address:#x} lies in device memory"
    );
    let system = caller.device()?.primary.device().properties().capabilities.memory.system;
    require!(
        system != Sharing::None || allocation_at(address).is_some(),
        Cause::Value,
        "a kernel cannot reach {address:#x}, which is neither pinned nor registered"
    );
    on_device.give("the device's pointer", || Ok(address))
}

fn check_one_allocation(address: usize, size: usize) -> Result {
    let fits = allocation_at(address).is_some_and(|allocation| allocation.contains(address, size));
    require!(fits, Cause::Value, "{size} bytes at {address:#x} do not lie in one allocation");
    Ok(())
}

pub fn prefetch(caller: Caller, pointer: Address, size: usize, target: i32, stream: usize) -> Result {
    let stream = caller.stream(stream)?;
    check_one_allocation(pointer.get(), size)?;
    if target != HOST {
        caller.numbered(target)?;
    }
    let command = transfer::prefetch(stream.device(), pointer.get(), size, target == HOST)?;
    stream.run(command, || NodeKind::Empty).map(drop)
}

/// Advice changes no result, and is not used.
pub fn advise(caller: Caller, pointer: Address, size: usize, advice: i32, device: i32) -> Result {
    require!(pointer.get() != 0 && size > 0, Cause::Value, "the range is empty");
    // HIP's advice about coherence is 100 and 101.
    require!(matches!(advice, 1..=6 | 100 | 101), Cause::Value, "advice {advice} is unknown");
    let names_a_device = matches!(advice, 3 | 5 | 6);
    if names_a_device && device != HOST {
        caller.numbered(device)?;
    }
    caller.device().map(drop)
}

/// The ordinal of a device, or that of the host for any of the host's kinds of location.
fn ordinal_at(Location { r#type: kind, id }: Location) -> i32 {
    if kind == 1 { id } else { HOST }
}

pub fn prefetch_to(
    caller: Caller,
    pointer: Address,
    size: usize,
    target: Location,
    flags: u32,
    stream: usize,
) -> Result {
    check_flags(flags, 0)?;
    prefetch(caller, pointer, size, ordinal_at(target), stream)
}

pub fn advise_about(
    caller: Caller,
    pointer: Address,
    size: usize,
    advice: i32,
    location: Location,
) -> Result {
    advise(caller, pointer, size, advice, ordinal_at(location))
}

/// The host and every stream may use managed memory at any time, so there is nothing to change.
pub fn attach(caller: Caller, stream: usize, pointer: Address, size: usize, flags: u32) -> Result {
    check_flags(flags, 0x7)?;
    check_one_allocation(pointer.get(), size)?;
    caller.stream(stream).map(drop)
}

pub fn range(_: Caller, start: Out<usize>, size: Out<usize>, pointer: Address) -> Result {
    let address = pointer.get();
    let allocation =
        allocation_at(address).ok_or_else(|| error!(Cause::NotFound, "{address:#x} is in no allocation"))?;
    start.write(allocation.address);
    size.write(allocation.size);
    Ok(())
}

pub fn info(caller: Caller, free: Out<usize>, total: Out<usize>) -> Result {
    let primary = &caller.device()?.primary;
    free.write(primary.context.free_bytes(primary.device())? as usize);
    total.write(primary.device().properties().memory_bytes as usize);
    Ok(())
}

/// The free and the total bytes of any device, for a library that has no current one.
pub fn usage(caller: Caller, ordinal: i32) -> Result<[u64; 2]> {
    let primary = &caller.usable(caller.numbered(ordinal)?)?.primary;
    Ok([primary.context.free_bytes(primary.device())?, primary.device().properties().memory_bytes])
}

pub fn attributes<P: Copy + From<PointerAttributes>>(
    caller: Caller,
    attributes: Out<P>,
    pointer: Address,
) -> Result {
    attributes.give("attributes", || Ok(describe_pointer(caller, pointer.get()).into()))
}

pub fn describe_pointer(caller: Caller, address: usize) -> PointerAttributes {
    const NO_DEVICE: i32 = -2;
    match allocation_at(address) {
        None => PointerAttributes { device: NO_DEVICE, hostPointer: address, ..PointerAttributes::default() },
        Some(allocation) => {
            let (kind, on_host) = match allocation.purpose {
                Purpose::Host => (1, address),
                Purpose::Shared => (3, address),
                _ => (2, 0),
            };
            let is_it = |it: &&Device| keel_core::device::is_same(it.primary.device(), &allocation.device);
            PointerAttributes {
                r#type: kind,
                device: device::all().iter().find(is_it).and_then(|it| caller.ordinal_of(it)).unwrap_or(0),
                devicePointer: address,
                hostPointer: on_host,
                isManaged: (allocation.purpose == Purpose::Shared).into(),
                allocationFlags: allocation.owner.flags as u32,
            }
        }
    }
}
