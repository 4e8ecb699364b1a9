//! Making buffers and sub-buffers.

use keel_core::device::MIN_ALIGNMENT;
use keel_core::device::operation::PitchedAddress;
use keel_core::error::Result;
use keel_core::require;
use keel_objects::transfer::Span;
use opencl_sys::*;

use crate::common::handle::{Created, Handle, created};
use crate::common::pointers::{In, Properties};
use crate::devices::context::Context;
use crate::memory::mem_object::{Mem, allocate_storage, check_flags, check_host_pointer};

pub fn create(context: Handle<Context>, flags: cl_mem_flags, size: usize, host: In<u8>) -> Result<Created> {
    new(context, Properties::default(), flags, size, host)
}

pub fn create_with_properties(
    context: Handle<Context>,
    properties: In<u64>,
    flags: cl_mem_flags,
    size: usize,
    host: In<u8>,
) -> Result<Created> {
    let properties = Properties::read(properties, &[CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT], CL_INVALID_PROPERTY)?;
    let value = properties.get(CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT).unwrap_or(0);
    require!(
        value <= 1,
        CL_INVALID_PROPERTY,
        "CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT is {value}, which is no cl_bool"
    );
    new(context, properties, flags, size, host)
}

fn new(
    context: Handle<Context>,
    properties: Properties,
    flags: cl_mem_flags,
    size: usize,
    host: In<u8>,
) -> Result<Created> {
    let context = context.get()?;
    check_flags(flags)?;
    context.check_size(size)?;
    check_host_pointer(flags, host)?;
    if !host.is_null() {
        // SAFETY: the span is only validated here. No command uses it.
        let span = unsafe { Span::linear(host.address(), size, "host_ptr") };
        span.map_err(|it| it.with_cause(CL_INVALID_BUFFER_SIZE))?;
    }
    let source = PitchedAddress::linear(host.address());
    let has_address = properties.get(CL_MEM_DEVICE_PRIVATE_ADDRESS_EXT).is_some_and(|value| value != 0);
    // SAFETY: `host_ptr` has `size` bytes, which stay valid for as long as the flags require.
    let core = unsafe { allocate_storage(&context, flags, size, source, [size, 1, 1], has_address) }?;
    if has_address {
        core.expose();
    }
    created(Mem { properties, ..Mem::new(context, core, flags) })
}

pub fn create_sub_buffer(
    buffer: Handle<Mem>,
    flags: cl_mem_flags,
    kind: cl_buffer_create_type,
    region: In<[usize; 2]>,
) -> Result<Created> {
    let parent = buffer.named(&"buffer")?;
    let is_whole = parent.layout.is_none() && parent.parent.is_none();
    require!(is_whole, CL_INVALID_MEM_OBJECT, "buffer is an image or a sub-buffer");
    let flags = parent.inherited_flags(flags)?;
    require!(
        kind == CL_BUFFER_CREATE_TYPE_REGION,
        CL_INVALID_VALUE,
        "buffer_create_type {kind:#x} is not a region"
    );
    let [origin, size] = region.read("buffer_create_info")?;
    require!(size > 0, CL_INVALID_BUFFER_SIZE, "the region's size is 0");
    check_bounds(&parent, "buffer", "origin", origin, size)?;
    require!(
        origin.is_multiple_of(MIN_ALIGNMENT),
        CL_MISALIGNED_SUB_BUFFER_OFFSET,
        "origin is {origin}, and must be a multiple of {MIN_ALIGNMENT}"
    );
    let view = Mem::new(parent.context.clone(), parent.core.view(origin, size), flags);
    created(Mem { parent: Some(parent), ..view })
}

/// Fails unless `size` bytes at `offset` lie in the buffer. The names are those of the arguments, for the error
/// message.
pub fn check_bounds(buffer: &Mem, name: &str, offset_name: &str, offset: usize, size: usize) -> Result {
    let limit = buffer.core.size();
    let fits = offset <= limit && size <= limit - offset;
    require!(
        fits,
        CL_INVALID_VALUE,
        "{size} bytes at {offset_name} {offset} do not fit in {name}, which has {limit}"
    );
    Ok(())
}
