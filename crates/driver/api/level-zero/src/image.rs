//! Images, their copies, and samplers.

use std::sync::Arc;

use keel_abi::image::{Addressing, ImageKind, Sampler};
use keel_core::command::Side;
use keel_core::device::image::{Layout, pixel_bytes};
use keel_core::device::operation::{Extent, PitchedAddress};
use keel_core::error::Result;
use keel_core::memory::{Home, Memory};
use keel_core::{error, require};
use keel_ffi::{Handles, In, Out};
use keel_objects::transfer::Span;
use keel_platform::root;

use crate::bindless::{self, Bindless};
use crate::errors::{Code, check_enumeration};
use crate::image_format::{self, Format};
use crate::list::{LISTS, SyncEvents};
use crate::list_entry::Action;
use crate::memory::required;
use crate::structure::{self, Descriptor, Properties, structure};
use crate::transfer::{Region, append_copy};
use crate::{Handle, context, device};

pub static IMAGES: Handles<Image> = Handles::new("image");
pub static SAMPLERS: Handles<Sampler> = Handles::new("sampler");

pub struct Image {
    pub kind: ImageKind,
    pub layout: Layout,
    pub memory: Arc<Memory>,
    pub bindless: Option<Bindless>,
}

structure!(ImageDescriptor = 0x13 {
    flags: u32,
    kind: u32,
    format: Format,
    width: usize,
    height: u32,
    depth: u32,
    layers: u32,
    mip_levels: u32,
});
structure!(ImageProperties = 0x14 { filters: u32 });
structure!(SamplerDescriptor = 0x1F { addressing: u32, filter: u32, is_normalized: u8 });

fn describe(device: &device::Device, descriptor: Descriptor<ImageDescriptor>) -> Result<(ImageKind, Layout)> {
    let it = structure::read(descriptor, "desc")?;
    structure::refuse_extensions(descriptor)?;
    check_enumeration(it.flags, 0x3, "flags")?;
    check_enumeration(it.kind, 5, "type")?;
    let [height, depth, layers] = [it.height, it.depth, it.layers].map(|size| size as usize);
    let (kind, size) = match it.kind {
        0 => (ImageKind::D1, [it.width, 1, 1]),
        1 => (ImageKind::D1Array, [it.width, 1, layers]),
        2 => (ImageKind::D2, [it.width, height, 1]),
        3 => (ImageKind::D2Array, [it.width, height, layers]),
        4 => (ImageKind::D3, [it.width, height, depth]),
        _ => (ImageKind::D1Buffer, [it.width, 1, 1]),
    };
    let most = device.core.properties().capabilities.images.max_size(kind);
    let format = image_format::translate(it.format)?;
    let fits = (0..3).all(|d| (1..=most[d]).contains(&size[d]));
    require!(fits, Code::UnsupportedSize, "the image's size is {size:?}, and must be from 1 to {most:?}");
    // DPC++ counts the image itself as a level.
    require!(
        it.mip_levels <= 1,
        Code::UnsupportedFeature,
        "miplevels is {}, and Keel has no mipmaps",
        it.mip_levels
    );
    let row_pitch = size[0] * pixel_bytes(format);
    Ok((kind, Layout { format, size, row_pitch, slice_pitch: row_pitch * size[1] }))
}

pub fn properties(
    device: Handle,
    descriptor: Descriptor<ImageDescriptor>,
    properties: Properties<ImageProperties>,
) -> Result {
    describe(device::named(device)?, descriptor)?;
    structure::fill(properties, "pImageProperties", ImageProperties { filters: 0x3 }).map(drop)
}

pub fn create(
    context: Handle,
    device: Handle,
    descriptor: Descriptor<ImageDescriptor>,
    image: Out<Handle>,
) -> Result {
    let (_, device) = context::with_device(context, device)?;
    let (kind, layout) = describe(device, descriptor)?;
    let bytes = layout.slice_pitch * layout.size[2];
    let limit = device.core.properties().max_allocation_bytes;
    require!(
        bytes as u64 <= limit,
        Code::OutOfDeviceMemory,
        "the image needs {bytes} bytes, and the limit is {limit}"
    );
    image.give("phImage", || {
        let memory = match bindless::pitched_memory(device, descriptor, bytes)? {
            Some(memory) => memory,
            None => Memory::allocate(root().runtime, Home::On(device.core.clone()), bytes)?,
        };
        let bindless = Bindless::new(device, descriptor, layout, &memory)?;
        Ok(IMAGES.add(Arc::new(Image { kind, layout, memory, bindless })))
    })
}

/// A view has its image's pixels, in any format of their size.
pub fn create_view(
    context: Handle,
    device: Handle,
    descriptor: Descriptor<ImageDescriptor>,
    image: Handle,
    view: Out<Handle>,
) -> Result {
    let (_, device) = context::with_device(context, device)?;
    let image = IMAGES.get(image)?;
    let (kind, layout) = describe(device, descriptor)?;
    let shape = |it: Layout| (it.size, pixel_bytes(it.format));
    require!(
        shape(layout) == shape(image.layout),
        Code::InvalidArgument,
        "the view's size and the bytes of its pixels are {:?}, and must be the image's {:?}",
        shape(layout),
        shape(image.layout)
    );
    let memory = image.memory.clone();
    let bindless = Bindless::new(device, descriptor, layout, &memory)?;
    view.give("phImageView", || Ok(IMAGES.add(Arc::new(Image { kind, layout, memory, bindless }))))
}

pub fn destroy(image: Handle) -> Result {
    IMAGES.remove(image).map(drop)
}

/// Images are always resident.
pub fn change_residency(context: Handle, device: Handle, image: Handle) -> Result {
    context::with_device(context, device)?;
    IMAGES.get(image).map(drop)
}

impl Image {
    /// The layers of a 1D array are its rows.
    fn in_core_order(&self, [x, y, z]: [u32; 3]) -> [usize; 3] {
        if self.kind == ImageKind::D1Array { [x, z, y] } else { [x, y, z] }.map(|it| it as usize)
    }

    fn is_empty(&self, region: Option<Region>) -> bool {
        let dimensions = match self.kind {
            ImageKind::D1 | ImageKind::D1Buffer => 1,
            ImageKind::D1Array | ImageKind::D2 | ImageKind::D2Depth => 2,
            ImageKind::D2Array | ImageKind::D2ArrayDepth | ImageKind::D3 => 3,
        };
        region.is_some_and(|it| self.in_core_order(it.size)[..dimensions].contains(&0))
    }

    /// Returns the bytes of a region, or of the whole image if there is none. A size of zero in a dimension that
    /// the image lacks counts as 1.
    fn span_of(&self, region: Option<Region>) -> Result<(Span<'_>, Extent)> {
        let (origin, size) = region.map_or(([0; 3], self.layout.size), |Region { origin, size }| {
            (self.in_core_order(origin), self.in_core_order(size).map(|it| it.max(1)))
        });
        let (place, extent) =
            self.layout.locate(origin, size).filter(|_| !self.is_empty(region)).ok_or_else(|| {
                error!(
                    Code::InvalidArgument,
                    "{size:?} pixels at {origin:?} are no part of an image of {:?}", self.layout.size
                )
            })?;
        Ok((Side::within(&self.memory, place).into(), extent))
    }

    /// Returns the span that the same pixels take up in the application's memory. A pitch of zero means that they
    /// are packed.
    ///
    /// # Safety
    /// The memory must be valid, as for [`Span::at`].
    unsafe fn memory_span(
        &self,
        start: usize,
        pitches: [u32; 2],
        extent: Extent,
        name: &str,
    ) -> Result<Span<'static>> {
        let row_pitch = if pitches[0] == 0 { extent[0] } else { pitches[0] as usize };
        let is_packed = pitches[1] == 0 || self.kind == ImageKind::D1Array || extent[2] == 1;
        let slice_pitch = if is_packed { row_pitch * extent[1] } else { pitches[1] as usize };
        let fits = row_pitch >= extent[0] && slice_pitch >= row_pitch * extent[1];
        require!(
            fits,
            Code::InvalidArgument,
            "{name}'s pitches {pitches:?} are too small for {extent:?} bytes"
        );
        // SAFETY: the caller's promise.
        unsafe { Span::at(Some(PitchedAddress { start, row_pitch, slice_pitch }), extent, name) }
    }
}

fn copy_parts(
    list: Handle,
    to: Handle,
    from: Handle,
    regions: [Option<Region>; 2],
    sync: SyncEvents,
) -> Result {
    let list = LISTS.get(list)?;
    let to = IMAGES.get(to)?;
    let from = IMAGES.get(from)?;
    if to.is_empty(regions[0]) && from.is_empty(regions[1]) {
        return list.append(Action::NoOp, sync);
    }
    let (to, room) = to.span_of(regions[0])?;
    let (from, extent) = from.span_of(regions[1])?;
    require!(
        room == extent,
        Code::InvalidArgument,
        "the source has {extent:?} bytes, but the destination has {room:?}"
    );
    append_copy(&list, from, to, extent, sync)
}

pub fn copy(list: Handle, to: Handle, from: Handle, sync: SyncEvents) -> Result {
    copy_parts(list, to, from, [None; 2], sync)
}

pub fn copy_region(
    list: Handle,
    to: Handle,
    from: Handle,
    to_region: In<Region>,
    from_region: In<Region>,
    sync: SyncEvents,
) -> Result {
    copy_parts(list, to, from, [to_region.get(), from_region.get()], sync)
}

pub fn read(list: Handle, to: In<u8>, image: Handle, region: In<Region>, sync: SyncEvents) -> Result {
    read_pitched(list, to, image, region, 0, 0, sync)
}

pub fn read_pitched(
    list: Handle,
    to: In<u8>,
    image: Handle,
    region: In<Region>,
    row: u32,
    slice: u32,
    sync: SyncEvents,
) -> Result {
    let list = LISTS.get(list)?;
    let image = IMAGES.get(image)?;
    let to = required(to, "dstptr")?;
    if image.is_empty(region.get()) {
        return list.append(Action::NoOp, sync);
    }
    let (from, extent) = image.span_of(region.get())?;
    // SAFETY: the application keeps `dstptr` valid for as long as the list may run.
    let to = unsafe { image.memory_span(to, [row, slice], extent, "the destination") }?;
    append_copy(&list, from, to, extent, sync)
}

pub fn write(list: Handle, image: Handle, from: In<u8>, region: In<Region>, sync: SyncEvents) -> Result {
    write_pitched(list, image, from, region, 0, 0, sync)
}

pub fn write_pitched(
    list: Handle,
    image: Handle,
    from: In<u8>,
    region: In<Region>,
    row: u32,
    slice: u32,
    sync: SyncEvents,
) -> Result {
    let list = LISTS.get(list)?;
    let image = IMAGES.get(image)?;
    let from = required(from, "srcptr")?;
    if image.is_empty(region.get()) {
        return list.append(Action::NoOp, sync);
    }
    let (to, extent) = image.span_of(region.get())?;
    // SAFETY: the application keeps `srcptr` valid for as long as the list may run.
    let from = unsafe { image.memory_span(from, [row, slice], extent, "the source") }?;
    append_copy(&list, from, to, extent, sync)
}

impl SamplerDescriptor {
    pub fn sampler(self) -> Result<Sampler> {
        use Addressing::*;
        check_enumeration(self.addressing, 4, "addressMode")?;
        check_enumeration(self.filter, 1, "filterMode")?;
        let addressing = [None, Repeat, ClampToEdge, Clamp, MirroredRepeat][self.addressing as usize];
        Ok(Sampler { normalized: self.is_normalized != 0, addressing, linear: self.filter == 1 })
    }
}

pub fn create_sampler(
    context: Handle,
    device: Handle,
    descriptor: Descriptor<SamplerDescriptor>,
    sampler: Out<Handle>,
) -> Result {
    context::with_device(context, device)?;
    let new = structure::read(descriptor, "desc")?.sampler()?;
    sampler.give("phSampler", || Ok(SAMPLERS.add(Arc::new(new))))
}

pub fn destroy_sampler(sampler: Handle) -> Result {
    SAMPLERS.remove(sampler).map(drop)
}
