//! Reading, writing, copying and filling images.

use std::sync::Arc;

use keel_abi::image::ChannelOrder;
use keel_core::command::{Command, Side};
use keel_core::device::image::{Layout, encode};
use keel_core::device::operation::{Extent, PitchedAddress};
use keel_core::error::Result;
use keel_core::{error, require};
use opencl_sys::*;

use crate::common::handle::{Handle, Object};
use crate::common::pointers::In;
use crate::memory::buffer::check_bounds;
use crate::memory::buffer_commands::{Triple, device_copy, host_copy, pitched, read_region};
use crate::memory::image::{self, has_slices};
use crate::memory::mem_object::{Mem, buffer_for};
use crate::queues::enqueue::{Enqueued, PendingCommand};
use crate::queues::queue::Queue;

/// A box of pixels in an image, with its rows and slices as the call's `region` counts them.
pub struct Region {
    pub image: Arc<Mem>,
    pub layout: Layout,
    pub place: PitchedAddress,
    pub extent: Extent,
}

impl Region {
    /// `side` is the prefix of the names of the image and origin arguments.
    pub fn new(
        queue: &Queue,
        side: &str,
        image: Handle<Mem>,
        origin: Triple,
        region: Triple,
    ) -> Result<Self> {
        let name = format!("{side}image");
        let (image, layout) = image::named(image, &name)?;
        queue.context.check_same(&image.context, &name)?;
        let origin = origin.get().ok_or_else(|| error!(CL_INVALID_VALUE, "{side}origin is NULL"))?;
        let region = read_region(region)?;
        // The calls count the layers of a one-dimensional array as rows.
        let [width, _, layers] = layout.size;
        let seen = match image.kind {
            CL_MEM_OBJECT_IMAGE1D_ARRAY => {
                Layout { size: [width, layers, 1], row_pitch: layout.slice_pitch, ..layout }
            }
            _ => layout,
        };
        let (place, extent) = seen.locate(origin, region).ok_or_else(|| {
            error!(
                CL_INVALID_VALUE,
                "region {region:?} at {side}origin {origin:?} is not inside {name}, of size {:?}", seen.size
            )
        })?;
        Ok(Self { image, layout, place, extent })
    }

    fn side(&self) -> Side<'_> {
        Side::within(&self.image.core, self.place)
    }

    /// Returns where the region's bytes lie if they are packed at `offset` in a buffer.
    fn packed_in<'a>(&self, buffer: &'a Mem, side: &str, offset: usize) -> Result<Side<'a>> {
        let is_own = self.image.kind == CL_MEM_OBJECT_IMAGE1D_BUFFER
            && self.image.parent.as_ref().is_some_and(|it| it.is(buffer));
        require!(!is_own, CL_INVALID_MEM_OBJECT, "the image was created from {side}buffer");
        check_bounds(
            buffer,
            &format!("{side}buffer"),
            &format!("{side}offset"),
            offset,
            self.extent.iter().product(),
        )?;
        Ok(Side::within(&buffer.core, PitchedAddress::packed(offset, self.extent)))
    }
}

pub fn transfer<const READS: bool>(
    queue: Handle<Queue>,
    image: Handle<Mem>,
    blocking: cl_bool,
    origin: Triple,
    region: Triple,
    row_pitch: usize,
    slice_pitch: usize,
    pointer: usize,
) -> Enqueued {
    let queue = queue.get()?;
    let Region { image, place, extent, .. } = Region::new(&queue, "", image, origin, region)?;
    require!(
        slice_pitch == 0 || has_slices(image.kind),
        CL_INVALID_VALUE,
        "slice_pitch is {slice_pitch}, but image has no slices"
    );
    let host = if image.kind == CL_MEM_OBJECT_IMAGE1D_ARRAY {
        let layers = pitched("", row_pitch, slice_pitch, [extent[0], 1, extent[1]])?;
        PitchedAddress { row_pitch: layers.slice_pitch, ..layers }
    } else {
        pitched("", row_pitch, slice_pitch, extent)?
    };
    let command = host_copy(&queue, READS, (&image, "image", place), (pointer, host), extent)?;
    let kind = if READS { CL_COMMAND_READ_IMAGE } else { CL_COMMAND_WRITE_IMAGE };
    Ok(PendingCommand::run(queue, kind, command).blocking(blocking))
}

pub fn copy(
    queue: Handle<Queue>,
    source: Handle<Mem>,
    target: Handle<Mem>,
    source_origin: Triple,
    target_origin: Triple,
    region: Triple,
) -> Enqueued {
    let queue = queue.get()?;
    let from = Region::new(&queue, "src_", source, source_origin, region)?;
    let to = Region::new(&queue, "dst_", target, target_origin, region)?;
    let theirs = from.layout.format;
    let ours = to.layout.format;
    require!(theirs == ours, CL_IMAGE_FORMAT_MISMATCH, "src_image has {theirs:?}, but dst_image {ours:?}");
    let command = device_copy(queue.target(), from.side(), to.side(), from.extent)?;
    Ok(PendingCommand::run(queue, CL_COMMAND_COPY_IMAGE, command))
}

pub fn copy_to_buffer(
    queue: Handle<Queue>,
    image: Handle<Mem>,
    buffer: Handle<Mem>,
    origin: Triple,
    region: Triple,
    offset: usize,
) -> Enqueued {
    let queue = queue.get()?;
    let from = Region::new(&queue, "src_", image, origin, region)?;
    let buffer = buffer_for(&queue, buffer, "dst_buffer")?;
    let command =
        Command::copy(queue.target(), from.side(), from.packed_in(&buffer, "dst_", offset)?, from.extent)?;
    Ok(PendingCommand::run(queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, command))
}

pub fn copy_from_buffer(
    queue: Handle<Queue>,
    buffer: Handle<Mem>,
    image: Handle<Mem>,
    offset: usize,
    origin: Triple,
    region: Triple,
) -> Enqueued {
    let queue = queue.get()?;
    let buffer = buffer_for(&queue, buffer, "src_buffer")?;
    let to = Region::new(&queue, "dst_", image, origin, region)?;
    let command =
        Command::copy(queue.target(), to.packed_in(&buffer, "src_", offset)?, to.side(), to.extent)?;
    Ok(PendingCommand::run(queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, command))
}

pub fn fill(
    queue: Handle<Queue>,
    image: Handle<Mem>,
    colour: In<u32>,
    origin: Triple,
    region: Triple,
) -> Enqueued {
    let queue = queue.get()?;
    let to = Region::new(&queue, "", image, origin, region)?;
    let colour = match to.layout.format.order {
        ChannelOrder::Depth => [colour.read("fill_color")?; 4],
        // SAFETY: for any format but depth, `fill_color` points to four 32-bit components.
        _ => unsafe { colour.cast() }.read("fill_color")?,
    };
    let command = Command::fill(queue.target(), to.side(), to.extent, encode(to.layout.format, colour))?;
    Ok(PendingCommand::run(queue, CL_COMMAND_FILL_IMAGE, command))
}
