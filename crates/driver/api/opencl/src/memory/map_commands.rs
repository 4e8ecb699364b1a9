//! The commands that map and unmap buffers and images. A map returns the object's backing on the host, so on the
//! CPU it copies nothing.

use std::ops::Range;
use std::sync::Arc;

use keel_core::command::{Command, Side};
use keel_core::device::operation::{Extent, PitchedAddress};
use keel_core::error::Result;
use keel_core::locks::lock;
use keel_core::memory::Access;
use keel_core::{bail, require};
use opencl_sys::*;

use crate::common::handle::{Created, Handle, Object};
use crate::common::pointers::{In, Out};
use crate::devices::device::host;
use crate::memory::buffer::check_bounds;
use crate::memory::buffer_commands::Triple;
use crate::memory::image::has_slices;
use crate::memory::image_commands::Region;
use crate::memory::mapped_region::MappedRegion;
use crate::memory::mem_object::{Mem, buffer_for};
use crate::queues::enqueue::{PendingCommand, wait_list};
use crate::queues::event::Event;
use crate::queues::queue::Queue;

impl Mem {
    /// Returns a box in the coordinates of [`Mem::mapping_owner`], so that the maps of different views can be
    /// compared.
    fn box_at(&self, place: PitchedAddress, extent: Extent) -> [Range<usize>; 3] {
        let start = place.start + self.core.offset() - self.mapping_owner().core.offset();
        let origin = match self.mapping_owner().layout {
            None => [start, 0, 0],
            Some(_) => {
                let PitchedAddress { row_pitch, slice_pitch, .. } = place;
                // The layers of a 1D array are its rows.
                let in_slice =
                    if self.kind == CL_MEM_OBJECT_IMAGE1D_ARRAY { start } else { start % slice_pitch };
                [start % row_pitch, in_slice / row_pitch, (start - in_slice) / slice_pitch]
            }
        };
        std::array::from_fn(|d| origin[d]..origin[d] + extent[d])
    }
}

/// What the host will do with a mapped region.
pub struct HostAccess {
    reads: bool,
    writes: bool,
}

pub fn read_flags(flags: cl_map_flags) -> Result<HostAccess> {
    let is_valid = flags & !(CL_MAP_READ | CL_MAP_WRITE) == 0 || flags == CL_MAP_WRITE_INVALIDATE_REGION;
    require!(is_valid, CL_INVALID_VALUE, "map_flags {flags:#x} is not a valid combination");
    Ok(HostAccess { reads: flags & CL_MAP_READ != 0, writes: flags & !CL_MAP_READ != 0 })
}

fn map(
    queue: Arc<Queue>,
    memory: &Mem,
    place: PitchedAddress,
    extent: Extent,
    flags: cl_map_flags,
    submit: impl FnOnce(PendingCommand) -> Result,
) -> Result<Created> {
    let (name, kind) = if memory.layout.is_some() {
        ("image", CL_COMMAND_MAP_IMAGE)
    } else {
        ("buffer", CL_COMMAND_MAP_BUFFER)
    };
    let HostAccess { reads, writes } = read_flags(flags)?;
    memory.check_host_access(name, reads, writes)?;
    let mappings = &memory.mapping_owner().mappings;
    let written = writes.then(|| memory.box_at(place, extent));
    if let Some(other) =
        lock(mappings).iter().find(|it| written.as_ref().is_some_and(|own| it.writes_in(own)))
    {
        bail!(
            CL_INVALID_OPERATION,
            "the region of {name} overlaps the map for writing at {:#x}",
            other.pointer
        );
    }
    let mut command = Command::new(host());
    let access = match flags {
        CL_MAP_READ => Access::Read,
        CL_MAP_WRITE_INVALIDATE_REGION => Access::Replace,
        _ => Access::Write,
    };
    let pointer = command.uses_box(Side::within(&memory.core, place), extent, access)?.start;
    submit(PendingCommand::run(queue, kind, command))?;
    lock(mappings).push(MappedRegion { object: memory.handle().address(), pointer, place, extent, written });
    Ok(Created(pointer))
}

pub fn map_buffer(
    queue: Handle<Queue>,
    buffer: Handle<Mem>,
    blocking: cl_bool,
    flags: cl_map_flags,
    offset: usize,
    size: usize,
    count: u32,
    list: In<Handle<Event>>,
    event: Out<Handle<Event>>,
) -> Result<Created> {
    let queue = queue.get()?;
    let buffer = buffer_for(&queue, buffer, "buffer")?;
    require!(size > 0, CL_INVALID_VALUE, "size is 0");
    check_bounds(&buffer, "buffer", "offset", offset, size)?;
    map(queue, &buffer, PitchedAddress::linear(offset), [size, 1, 1], flags, |pending| {
        pending.blocking(blocking).submit(count, list, event)
    })
}

pub fn map_image(
    queue: Handle<Queue>,
    image: Handle<Mem>,
    blocking: cl_bool,
    flags: cl_map_flags,
    origin: Triple,
    region: Triple,
    row_pitch: Out<usize>,
    slice_pitch: Out<usize>,
    count: u32,
    list: In<Handle<Event>>,
    event: Out<Handle<Event>>,
) -> Result<Created> {
    let queue = queue.get()?;
    let Region { image, layout, place, extent } = Region::new(&queue, "", image, origin, region)?;
    row_pitch.required("image_row_pitch")?;
    if has_slices(image.kind) {
        slice_pitch.required("image_slice_pitch")?;
    }
    let pointer = map(queue, &image, place, extent, flags, |pending| {
        pending.blocking(blocking).submit(count, list, event)
    })?;
    row_pitch.write(layout.row_pitch);
    slice_pitch.write(if has_slices(image.kind) { layout.slice_pitch } else { 0 });
    Ok(pointer)
}

pub fn unmap(
    queue: Handle<Queue>,
    memory: Handle<Mem>,
    pointer: usize,
    count: u32,
    list: In<Handle<Event>>,
    event: Out<Handle<Event>>,
) -> Result {
    let queue = queue.get()?;
    let memory = memory.get()?;
    queue.context.check_same(&memory.context, &"memobj")?;
    let after = wait_list(&queue, count, list)?;
    let mut mappings = lock(&memory.mapping_owner().mappings);
    let Some(index) =
        mappings.iter().rposition(|it| it.object == memory.handle().address() && it.pointer == pointer)
    else {
        bail!(CL_INVALID_VALUE, "mapped_ptr {pointer:#x} is not a map of memobj")
    };
    let MappedRegion { place, extent, written, .. } = mappings.swap_remove(index);
    drop(mappings);
    // The host's bytes are the newest, even if a kernel has since used another part of the object.
    let mut command = Command::new(host());
    let side = Side::within(&memory.core, place);
    match written {
        Some(_) => command.uses_box(side, extent, Access::Replace)?,
        None => command.uses_box(
            Side::within(&memory.core, PitchedAddress::linear(0)),
            [0, 1, 1],
            Access::Read,
        )?,
    };
    PendingCommand::run(queue, CL_COMMAND_UNMAP_MEM_OBJECT, command).submit_after(&after, Some(event))
}
