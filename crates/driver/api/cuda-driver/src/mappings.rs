//! Virtual memory.

use std::os::fd::{BorrowedFd, IntoRawFd};
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use keel_core::device::is_same;
use keel_core::device::virtual_memory::{GRANULARITY, Protection};
use keel_core::error::{Cause, Result};
use keel_core::{bail, require};
use keel_ffi::{Address, Handles, In, Out};
use keel_hip_cuda::{Caller, contexts};
use keel_objects::primary::PrimaryContext;
use keel_objects::virtual_memory::{self, Physical};

use crate::types::*;

static MEMORIES: Handles<Held> = Handles::new("physical memory");

/// Mappings keep the memory after the application's last release.
struct Held {
    memory: Arc<Physical>,
    references: AtomicU32,
}

fn hold(memory: Arc<Physical>) -> usize {
    match MEMORIES.get(memory.id) {
        Ok(held) => _ = held.references.fetch_add(1, Relaxed),
        Err(_) => {
            _ = MEMORIES.add_as(memory.id, Arc::new(Held { memory: memory.clone(), references: 1.into() }))
        }
    }
    memory.id
}

fn held(handle: usize) -> Result<Arc<Held>> {
    MEMORIES.get(handle).map_err(|error| error.with_cause(Cause::Value))
}

fn check_zero(name: &str, number: u64) -> Result {
    require!(number == 0, Cause::Value, "{name} is {number}, and must be 0");
    Ok(())
}

fn located(caller: Caller, location: CUmemLocation) -> Result<&'static PrimaryContext> {
    let kind = location.r#type;
    require!(
        kind == CU_MEM_LOCATION_TYPE_DEVICE,
        Cause::Unsupported,
        "the location's type is {kind}, and must be a device"
    );
    caller.context_of(location.id)
}

/// These calls need no current context.
fn any_context(caller: Caller) -> Result<&'static PrimaryContext> {
    caller.context_of(contexts::ordinal_of(caller, caller.context().map_or(0, |it| it.context.id())))
}

pub fn granularity(
    caller: Caller,
    bytes: Out<usize>,
    properties: In<CUmemAllocationProp>,
    option: i32,
) -> Result {
    require!(matches!(option, 0 | 1), Cause::Value, "option {option} is unknown");
    located(caller, properties.read("the properties")?.location)?;
    bytes.give("the granularity", || Ok(GRANULARITY))
}

pub fn reserve(
    caller: Caller,
    pointer: Out<usize>,
    size: usize,
    alignment: usize,
    hint: Address,
    flags: u64,
) -> Result {
    check_zero("flags", flags)?;
    pointer.give("pointer", || {
        virtual_memory::reserve(any_context(caller)?.device(), size, alignment, hint.get())
    })
}

pub fn free(_: Caller, pointer: Address, size: usize) -> Result {
    virtual_memory::free(pointer.get(), size)
}

/// Compression is a hint, and is not used.
pub fn create(
    caller: Caller,
    memory: Out<usize>,
    size: usize,
    properties: In<CUmemAllocationProp>,
    flags: u64,
) -> Result {
    check_zero("flags", flags)?;
    let CUmemAllocationProp { r#type: kind, requestedHandleTypes: handles, location, .. } =
        properties.read("the properties")?;
    require!(kind == CU_MEM_ALLOCATION_TYPE_PINNED, Cause::Value, "the type is {kind}, and must be pinned");
    if handles != CU_MEM_HANDLE_TYPE_NONE {
        check_descriptor(handles)?;
    }
    memory.give("the handle", || {
        let primary = located(caller, location)?;
        Ok(hold(Arc::new(Physical::new(&primary.context, primary.device(), size, handles != 0)?)))
    })
}

pub fn release(_: Caller, memory: usize) -> Result {
    if held(memory)?.references.fetch_sub(1, Relaxed) == 1 {
        MEMORIES.remove(memory)?;
    }
    Ok(())
}

pub fn retain(_: Caller, memory: Out<usize>, pointer: Address) -> Result {
    memory.give("the handle", || Ok(hold(virtual_memory::mapping_at(pointer.get())?.0)))
}

pub fn properties(caller: Caller, properties: Out<CUmemAllocationProp>, memory: usize) -> Result {
    let memory = &held(memory)?.memory;
    let described = CUmemAllocationProp {
        r#type: CU_MEM_ALLOCATION_TYPE_PINNED,
        requestedHandleTypes: memory.is_shared.into(),
        location: CUmemLocation {
            r#type: CU_MEM_LOCATION_TYPE_DEVICE,
            id: contexts::ordinal_of(caller, memory.context.id()),
        },
        win32HandleMetaData: 0,
        allocFlags: __CUallocationFlags {
            compressionType: 0,
            gpuDirectRDMACapable: 0,
            usage: 0,
            reserved: [0; 4],
        },
    };
    properties.give("the properties", || Ok(described))
}

fn check_descriptor(kind: i32) -> Result {
    require!(
        kind == CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR,
        Cause::Unsupported,
        "processes share memory only by file descriptors"
    );
    Ok(())
}

/// # Safety
/// `descriptor` must have room for an `int`.
pub unsafe fn export(_: Caller, descriptor: Address, memory: usize, kind: i32, flags: u64) -> Result {
    check_zero("flags", flags)?;
    check_descriptor(kind)?;
    // SAFETY: the caller's promise.
    unsafe { Out::new(descriptor.get()) }
        .give("the descriptor", || Ok(held(memory)?.memory.export()?.into_raw_fd()))
}

pub fn import(caller: Caller, memory: Out<usize>, descriptor: Address, kind: i32) -> Result {
    check_descriptor(kind)?;
    let number = descriptor.get() as i32;
    require!(number >= 0, Cause::Value, "the descriptor is {number}");
    // SAFETY: it is only duplicated, which fails if it is not open.
    let descriptor = unsafe { BorrowedFd::borrow_raw(number) };
    memory.give("the handle", || {
        Ok(hold(Arc::new(Physical::import(&any_context(caller)?.context, descriptor)?)))
    })
}

pub fn map(_: Caller, pointer: Address, size: usize, offset: usize, memory: usize, flags: u64) -> Result {
    check_zero("flags", flags)?;
    check_zero("offset", offset as u64)?;
    virtual_memory::map(pointer.get(), size, held(memory)?.memory.clone(), 0)
}

pub fn unmap(_: Caller, pointer: Address, size: usize) -> Result {
    contexts::wait_until_idle(&virtual_memory::mapping_at(pointer.get())?.0.device);
    virtual_memory::unmap(pointer.get(), size)
}

/// # Safety
/// The list must have this length.
pub unsafe fn set_access(
    caller: Caller,
    pointer: Address,
    size: usize,
    list: In<CUmemAccessDesc>,
    count: usize,
) -> Result {
    // SAFETY: the caller's promise.
    for wanted in unsafe { list.slice(count, "the list of descriptions") }? {
        let protection = match wanted.flags {
            CU_MEM_ACCESS_FLAGS_PROT_NONE => Protection::None,
            CU_MEM_ACCESS_FLAGS_PROT_READ => Protection::Read,
            CU_MEM_ACCESS_FLAGS_PROT_READWRITE => Protection::ReadWrite,
            flags => bail!(Cause::Value, "the access flags {flags} are unknown"),
        };
        virtual_memory::protect(pointer.get(), size, located(caller, wanted.location)?.device(), protection)?;
    }
    Ok(())
}

pub fn access(caller: Caller, flags: Out<u64>, location: In<CUmemLocation>, pointer: Address) -> Result {
    let (memory, protection) = virtual_memory::mapping_at(pointer.get())?;
    let is_own = is_same(located(caller, location.read("location")?)?.device(), &memory.device);
    let answer = match protection {
        Protection::Read if is_own => CU_MEM_ACCESS_FLAGS_PROT_READ,
        Protection::ReadWrite if is_own => CU_MEM_ACCESS_FLAGS_PROT_READWRITE,
        _ => CU_MEM_ACCESS_FLAGS_PROT_NONE,
    };
    flags.give("flags", || Ok(answer as u64))
}
