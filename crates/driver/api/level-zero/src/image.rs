//! Images and their views.

use std::sync::Arc;

use keel_abi::image::ImageKind;
use keel_core::device::image::{Layout, pixel_bytes};
use keel_core::error::Result;
use keel_core::memory::{Home, Memory};
use keel_core::{error, require};
use keel_ffi::{Handles, Out};
use keel_platform::root;

use crate::bindless::{self, Bindless};
use crate::errors::{Code, check_enumeration};
use crate::image_format::{self, Format};
use crate::structure::{self, Descriptor, Properties, structure};
use crate::{Handle, context, device};

pub static IMAGES: Handles<Image> = Handles::new("image");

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

pub fn bindless_handle(image: Handle, handle: Out<u64>) -> Result {
    let image = IMAGES.get(image)?;
    let bound = || error!(Code::InvalidArgument, "the image was not created as bindless");
    handle.give("pDeviceOffset", || Ok(image.bindless.as_ref().ok_or_else(bound)?.handle))
}
