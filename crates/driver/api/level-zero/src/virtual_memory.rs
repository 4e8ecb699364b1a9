//! Reserved ranges of addresses, and physical memory.

use std::sync::Arc;

use keel_core::device::virtual_memory::{GRANULARITY, Protection};
use keel_core::error::Result;
use keel_core::{error, require};
use keel_ffi::{Address, Handles, Out};
use keel_objects::virtual_memory::{self, Physical};

use crate::Handle;
use crate::context::{self, CONTEXTS};
use crate::errors::{Code, check_enumeration};
use crate::structure::{self, Descriptor, structure};

static MEMORIES: Handles<Physical> = Handles::new("physical memory");

/// In the order of `ze_memory_access_attribute_t`.
const PROTECTIONS: [Protection; 3] = [Protection::None, Protection::ReadWrite, Protection::Read];

structure!(PhysicalDescriptor = 0x20 { flags: u32, size: usize });

fn check_size(name: &str, size: usize) -> Result {
    require!(
        size > 0 && size <= isize::MAX as usize && size.is_multiple_of(GRANULARITY),
        Code::UnsupportedSize,
        "{name} is {size:#x}, and must be a positive multiple of the page size, {GRANULARITY:#x}"
    );
    Ok(())
}

fn check_alignment(name: &str, number: usize) -> Result {
    require!(
        number.is_multiple_of(GRANULARITY),
        Code::UnsupportedAlignment,
        "{name} is {number:#x}, and must be a multiple of the page size, {GRANULARITY:#x}"
    );
    Ok(())
}

fn protection(access: u32) -> Result<Protection> {
    check_enumeration(access, 2, "access")?;
    Ok(PROTECTIONS[access as usize])
}

/// Returns the start of a range of whole pages that the context has reserved.
fn pages(context: Handle, pointer: Address, size: usize) -> Result<usize> {
    let context = CONTEXTS.get(context)?;
    let address = pointer.required("ptr")?;
    check_size("size", size)?;
    check_alignment("ptr", address)?;
    require!(
        context.reservations.cover(address, size),
        Code::InvalidArgument,
        "the context has not reserved {size} bytes at {address:#x}"
    );
    Ok(address)
}

/// The size does not matter. Programs pass even zero, although the specification lets a driver refuse that.
pub fn page_size(context: Handle, device: Handle, _size: usize, page: Out<usize>) -> Result {
    context::with_device(context, device)?;
    page.give("pagesize", || Ok(GRANULARITY))
}

/// The call names no device, so the range is the first one's.
pub fn reserve(context: Handle, hint: Address, size: usize, pointer: Out<usize>) -> Result {
    let context = CONTEXTS.get(context)?;
    pointer.give("pptr", || {
        check_size("size", size)?;
        let hint = hint.get() / GRANULARITY * GRANULARITY;
        context.reservations.add(&context.devices[0].core, size, hint)
    })
}

pub fn free(context: Handle, pointer: Address, size: usize) -> Result {
    let address = pages(context, pointer, size)?;
    CONTEXTS.get(context)?.reservations.free(address, size)
}

pub fn create_physical(
    context: Handle,
    device: Handle,
    descriptor: Descriptor<PhysicalDescriptor>,
    memory: Out<Handle>,
) -> Result {
    const ON_HOST: u32 = 0x2;
    let PhysicalDescriptor { flags, size } = structure::read(descriptor, "desc")?;
    structure::refuse_extensions(descriptor)?;
    check_enumeration(flags, 0x3, "flags")?;
    if flags & ON_HOST != 0 {
        return memory.give("phPhysicalMemory", || Ok(MEMORIES.add(host_memory(context, size)?)));
    }
    let (context, device) = context::with_device(context, device)?;
    memory.give("phPhysicalMemory", || {
        check_size("desc's size", size)?;
        Ok(MEMORIES.add(Arc::new(Physical::new(&context.core, &device.core, size, false)?)))
    })
}

/// Its size need only be a multiple of the system's pages, although it is mapped in the usual ones.
fn host_memory(context: Handle, size: usize) -> Result<Arc<Physical>> {
    let context = CONTEXTS.get(context)?;
    let device = &context.devices[0].core;
    let name = &device.properties().name;
    require!(
        !device.properties().has_own_memory(),
        Code::UnsupportedFeature,
        "the host's physical memory cannot be mapped for {name}"
    );
    let page = keel_sys::pages::page_size();
    require!(
        (1..=isize::MAX as usize).contains(&size) && size.is_multiple_of(page),
        Code::UnsupportedSize,
        "desc's size is {size:#x}, and must be a positive multiple of the system's page size, {page:#x}"
    );
    let memory = Arc::new(Physical::new(&context.core, device, size.next_multiple_of(GRANULARITY), false)?);
    context.reservations.note_host_memory(&memory);
    Ok(memory)
}

fn physical(context: Handle, memory: Handle) -> Result<Arc<Physical>> {
    let context = CONTEXTS.get(context)?;
    Some(MEMORIES.get(memory)?)
        .filter(|it| it.context.id() == context.core.id())
        .ok_or_else(|| error!(Code::InvalidArgument, "the physical memory is another context's"))
}

/// The memory lasts for as long as it is mapped.
pub fn destroy_physical(context: Handle, memory: Handle) -> Result {
    physical(context, memory)?;
    MEMORIES.remove(memory).map(drop)
}

pub fn map(
    context: Handle,
    pointer: Address,
    size: usize,
    memory: Handle,
    offset: usize,
    access: u32,
) -> Result {
    let memory = physical(context, memory)?;
    let address = pages(context, pointer, size)?;
    let protection = protection(access)?;
    check_alignment("offset", offset)?;
    let device = memory.device.clone();
    virtual_memory::map(address, size, memory, offset)?;
    virtual_memory::protect(address, size, &device, protection)
        .inspect_err(|_| _ = virtual_memory::unmap(address, size))
}

/// Pages that are not mapped stay so.
pub fn unmap(context: Handle, pointer: Address, size: usize) -> Result {
    let address = pages(context, pointer, size)?;
    virtual_memory::split_mappings(address, size);
    let is_mapped = |page: &usize| virtual_memory::mapping_at(*page).is_ok();
    let mut pages = (address..address + size).step_by(GRANULARITY);
    while let Some(start) = pages.find(is_mapped) {
        let end = pages.find(|page| !is_mapped(page)).unwrap_or(address + size);
        virtual_memory::unmap(start, end - start)?;
    }
    Ok(())
}

pub fn set_access(context: Handle, pointer: Address, size: usize, access: u32) -> Result {
    let address = pages(context, pointer, size)?;
    let protection = protection(access)?;
    let (memory, _) = virtual_memory::mapping_at(address)?;
    virtual_memory::split_mappings(address, size);
    virtual_memory::protect(address, size, &memory.device, protection)
}

pub fn access(context: Handle, pointer: Address, size: usize, access: Out<u32>, same: Out<usize>) -> Result {
    let address = pages(context, pointer, size)?;
    let access = access.required("access")?;
    let same = same.required("outSize")?;
    let (protection, bytes) = virtual_memory::leading_protection(address, size);
    access.write(PROTECTIONS.iter().position(|&it| it == protection).expect("all are listed") as u32);
    same.write(bytes);
    Ok(())
}
