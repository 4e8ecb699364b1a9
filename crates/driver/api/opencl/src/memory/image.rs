//! Making images, and their queries.

use std::sync::Arc;

use keel_abi::image::{ChannelOrder, ImageFormat, ImageKind};
use keel_core::device::image::{Layout, pixel_bytes};
use keel_core::device::operation::PitchedAddress;
use keel_core::error::{Error, Result};
use keel_core::{bail, error, require};
use opencl_sys::*;

use crate::common::handle::{Created, Handle, Object, created};
use crate::common::info::{Info, unknown_query};
use crate::common::pointers::{In, Properties};
use crate::devices::context::Context;
use crate::memory::image_format::{self, RawFormat};
use crate::memory::mem_object::{Mem, allocate_storage, check_flags, check_host_pointer};

/// A `cl_image_desc`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Description {
    kind: cl_mem_object_type,
    width: usize,
    height: usize,
    depth: usize,
    layers: usize,
    row_pitch: usize,
    slice_pitch: usize,
    mip_levels: u32,
    samples: u32,
    parent: Handle<Mem>,
}

/// Whether images of this type have a slice pitch.
pub fn has_slices(kind: cl_mem_object_type) -> bool {
    matches!(kind, CL_MEM_OBJECT_IMAGE3D | CL_MEM_OBJECT_IMAGE2D_ARRAY | CL_MEM_OBJECT_IMAGE1D_ARRAY)
}

impl Description {
    fn plain(
        kind: cl_mem_object_type,
        [width, height, depth]: [usize; 3],
        row_pitch: usize,
        slice_pitch: usize,
    ) -> Self {
        let parent = Handle::NULL;
        Self {
            kind,
            width,
            height,
            depth,
            layers: 0,
            row_pitch,
            slice_pitch,
            mip_levels: 0,
            samples: 0,
            parent,
        }
    }

    /// Returns the image's size, which some device of the context must support.
    fn size(&self, context: &Context) -> Result<[usize; 3]> {
        let Self { width, height, depth, layers, .. } = *self;
        let (kind, size) = match self.kind {
            CL_MEM_OBJECT_IMAGE1D => (ImageKind::D1, [width, 1, 1]),
            CL_MEM_OBJECT_IMAGE1D_BUFFER => (ImageKind::D1Buffer, [width, 1, 1]),
            CL_MEM_OBJECT_IMAGE1D_ARRAY => (ImageKind::D1Array, [width, 1, layers]),
            CL_MEM_OBJECT_IMAGE2D => (ImageKind::D2, [width, height, 1]),
            CL_MEM_OBJECT_IMAGE2D_ARRAY => (ImageKind::D2Array, [width, height, layers]),
            _ => (ImageKind::D3, [width, height, depth]),
        };
        let limits =
            context.devices.iter().map(|device| device.properties().capabilities.images.max_size(kind));
        let limit = limits.max().unwrap_or_default();
        let fits = (0..3).all(|d| (1..=limit[d]).contains(&size[d]));
        require!(
            fits,
            CL_INVALID_IMAGE_SIZE,
            "the image's size is {size:?}, and must be from 1 to {limit:?}"
        );
        Ok(size)
    }

    /// The layout of the memory that the application gave, or a packed one if it gave none.
    fn layout(&self, context: &Context, format: ImageFormat, has_memory: bool) -> Result<Layout> {
        let size = self.size(context)?;
        let pixel = pixel_bytes(format);
        let pitch = |name: &str, given: usize, least: usize, unit: usize| {
            let code = CL_INVALID_IMAGE_DESCRIPTOR;
            require!(has_memory || given == 0, code, "{name} is {given}, but host_ptr is NULL");
            let is_valid = given == 0 || (given >= least && given.is_multiple_of(unit));
            require!(is_valid, code, "{name} is {given}, and must be a multiple of {unit} from {least} up");
            Ok(given.max(least))
        };
        let row_pitch = pitch("image_row_pitch", self.row_pitch, size[0] * pixel, pixel)?;
        let given = if has_slices(self.kind) { self.slice_pitch } else { 0 };
        let slice_pitch = pitch("image_slice_pitch", given, row_pitch.saturating_mul(size[1]), row_pitch)?;
        Ok(Layout { format, size, row_pitch, slice_pitch })
    }
}

fn bytes_of(layout: &Layout) -> usize {
    layout.slice_pitch.saturating_mul(layout.size[2])
}

fn new(
    context: Handle<Context>,
    flags: cl_mem_flags,
    format: In<RawFormat>,
    description: Option<Description>,
    host: In<u8>,
) -> Result<Mem> {
    let context = context.get()?;
    check_flags(flags)?;
    let format = image_format::read(format)?;
    let Some(description) = description else { bail!(CL_INVALID_IMAGE_DESCRIPTOR, "image_desc is NULL") };
    let Description { kind, mip_levels, samples, parent, .. } = description;
    require!(
        image_format::is_image_type(kind),
        CL_INVALID_IMAGE_DESCRIPTOR,
        "image_type {kind:#x} is not a type of image"
    );
    require!(
        mip_levels == 0 && samples == 0,
        CL_INVALID_IMAGE_DESCRIPTOR,
        "num_mip_levels is {mip_levels} and num_samples is {samples}, and both must be 0"
    );
    let format = image_format::find(format, kind)?;
    if kind == CL_MEM_OBJECT_IMAGE1D_BUFFER || !parent.is_null() {
        return derive(context, flags, format, &description, host);
    }
    check_host_pointer(flags, host)?;
    let given = description.layout(&context, format, !host.is_null())?;
    let extent = [given.size[0] * pixel_bytes(format), given.size[1], given.size[2]];
    let PitchedAddress { row_pitch, slice_pitch, .. } = PitchedAddress::packed(0, extent);
    let layout =
        if flags & CL_MEM_USE_HOST_PTR == 0 { Layout { row_pitch, slice_pitch, ..given } } else { given };
    let bytes = bytes_of(&layout);
    let limit = context.max_allocation();
    require!(
        bytes <= limit,
        CL_MEM_OBJECT_ALLOCATION_FAILURE,
        "the image has {bytes} bytes, and the limit is {limit}"
    );
    require!(bytes_of(&given) <= isize::MAX as usize, CL_INVALID_IMAGE_SIZE, "the image's pitches overflow");
    let source =
        PitchedAddress { start: host.address(), row_pitch: given.row_pitch, slice_pitch: given.slice_pitch };
    // SAFETY: `host_ptr` holds an image of the given layout, and stays valid for as long as the flags require.
    let core = unsafe { allocate_storage(&context, flags, bytes, source, extent, false) }?;
    Ok(Mem { kind, layout: Some(layout), ..Mem::new(context, core, flags) })
}

/// Creates an image that shares the bytes of a buffer, or of another image.
fn derive(
    context: Arc<Context>,
    flags: cl_mem_flags,
    format: ImageFormat,
    description: &Description,
    host: In<u8>,
) -> Result<Mem> {
    let kind = description.kind;
    let code = CL_INVALID_IMAGE_DESCRIPTOR;
    let parent = description.parent.named(&"mem_object").map_err(|error| error.with_cause(code))?;
    context.check_same(&parent.context, &"mem_object")?;
    let inherited = parent.inherited_flags(flags)?;
    check_host_pointer(flags, host)?;
    let layout = match (kind, parent.kind, parent.layout) {
        (CL_MEM_OBJECT_IMAGE1D_BUFFER | CL_MEM_OBJECT_IMAGE2D, _, None) => {
            description.layout(&context, format, true)?
        }
        (CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D, Some(theirs)) => {
            let fits = description.size(&context)? == theirs.size
                && [0, theirs.row_pitch].contains(&description.row_pitch);
            require!(
                fits,
                code,
                "mem_object has size {:?} and row pitch {}, and so must the image",
                theirs.size,
                theirs.row_pitch
            );
            let is_alike = format.channel == theirs.format.channel
                && linear(format.order) == linear(theirs.format.order);
            require!(
                is_alike,
                CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                "{format:?} cannot view mem_object's {:?}",
                theirs.format
            );
            Layout { format, ..theirs }
        }
        _ => bail!(
            code,
            "an image of type {kind:#x} cannot be made from a mem_object of type {:#x}",
            parent.kind
        ),
    };
    let bytes = bytes_of(&layout);
    let limit = parent.core.size();
    require!(
        bytes <= limit,
        CL_INVALID_IMAGE_SIZE,
        "the image has {bytes} bytes, but mem_object only {limit}"
    );
    let view = Mem::new(context, parent.core.view(0, bytes), inherited);
    Ok(Mem { kind, layout: Some(layout), parent: Some(parent), ..view })
}

/// Returns the channel order that has the same channels, without sRGB or depth.
fn linear(order: ChannelOrder) -> ChannelOrder {
    match order {
        ChannelOrder::Srgba => ChannelOrder::Rgba,
        ChannelOrder::Sbgra => ChannelOrder::Bgra,
        ChannelOrder::Depth => ChannelOrder::R,
        other => other,
    }
}

pub fn create(
    context: Handle<Context>,
    flags: cl_mem_flags,
    format: In<RawFormat>,
    description: In<Description>,
    host: In<u8>,
) -> Result<Created> {
    created(new(context, flags, format, description.get(), host)?)
}

pub fn create_with_properties(
    context: Handle<Context>,
    properties: In<u64>,
    flags: cl_mem_flags,
    format: In<RawFormat>,
    description: In<Description>,
    host: In<u8>,
) -> Result<Created> {
    let properties = Properties::read(properties, &[], CL_INVALID_PROPERTY)?;
    created(Mem { properties, ..new(context, flags, format, description.get(), host)? })
}

/// The calls of OpenCL 1.1 have no descriptor, so they report a bad pitch as a bad size.
fn as_size_error(error: Error) -> Error {
    if error.cause == CL_INVALID_IMAGE_DESCRIPTOR.into() {
        error.with_cause(CL_INVALID_IMAGE_SIZE)
    } else {
        error
    }
}

pub fn create_2d(
    context: Handle<Context>,
    flags: cl_mem_flags,
    format: In<RawFormat>,
    width: usize,
    height: usize,
    row_pitch: usize,
    host: In<u8>,
) -> Result<Created> {
    let description = Description::plain(CL_MEM_OBJECT_IMAGE2D, [width, height, 1], row_pitch, 0);
    created(new(context, flags, format, Some(description), host).map_err(as_size_error)?)
}

pub fn create_3d(
    context: Handle<Context>,
    flags: cl_mem_flags,
    format: In<RawFormat>,
    width: usize,
    height: usize,
    depth: usize,
    row_pitch: usize,
    slice_pitch: usize,
    host: In<u8>,
) -> Result<Created> {
    require!(depth > 1, CL_INVALID_IMAGE_SIZE, "image_depth is {depth}, and must be at least 2");
    let description =
        Description::plain(CL_MEM_OBJECT_IMAGE3D, [width, height, depth], row_pitch, slice_pitch);
    created(new(context, flags, format, Some(description), host).map_err(as_size_error)?)
}

/// The image that an argument names, and its layout.
pub fn named(handle: Handle<Mem>, name: &str) -> Result<(Arc<Mem>, Layout)> {
    let image = handle.named(&name)?;
    let layout = image
        .layout
        .ok_or_else(|| error!(CL_INVALID_MEM_OBJECT, "{name} is a buffer, and must be an image"))?;
    Ok((image, layout))
}

pub fn info(image: Handle<Mem>, name: cl_image_info) -> Result<Info> {
    let (image, layout) = named(image, "image")?;
    let only_for = |kinds: &[cl_mem_object_type], value: usize| {
        Info::of(if kinds.contains(&image.kind) { value } else { 0 })
    };
    Ok(match name {
        CL_IMAGE_FORMAT => Info::list(image_format::raw(layout.format)),
        CL_IMAGE_ELEMENT_SIZE => Info::of(pixel_bytes(layout.format)),
        CL_IMAGE_ROW_PITCH => Info::of(layout.row_pitch),
        CL_IMAGE_SLICE_PITCH => Info::of(if has_slices(image.kind) { layout.slice_pitch } else { 0 }),
        CL_IMAGE_WIDTH => Info::of(layout.size[0]),
        CL_IMAGE_HEIGHT => only_for(
            &[CL_MEM_OBJECT_IMAGE2D, CL_MEM_OBJECT_IMAGE2D_ARRAY, CL_MEM_OBJECT_IMAGE3D],
            layout.size[1],
        ),
        CL_IMAGE_DEPTH => only_for(&[CL_MEM_OBJECT_IMAGE3D], layout.size[2]),
        CL_IMAGE_ARRAY_SIZE => {
            only_for(&[CL_MEM_OBJECT_IMAGE1D_ARRAY, CL_MEM_OBJECT_IMAGE2D_ARRAY], layout.size[2])
        }
        CL_IMAGE_BUFFER => Info::of(
            image.parent.as_ref().filter(|it| it.layout.is_none()).map_or(Handle::NULL, |it| it.handle()),
        ),
        CL_IMAGE_NUM_MIP_LEVELS | CL_IMAGE_NUM_SAMPLES => Info::of(0u32),
        _ => return Err(unknown_query(name)),
    })
}
