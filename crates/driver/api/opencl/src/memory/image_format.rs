//! The image formats and sizes that the device supports.

use keel_abi::image::{ChannelOrder, ChannelType, ImageFormat};
use keel_abi::language::supports;
use keel_core::error::Result;
use keel_core::{bail, error, require};
use opencl_sys::*;

use crate::common::handle::Handle;
use crate::common::pointers::{In, Out, OutList};
use crate::devices::context::Context;
use crate::memory::mem_object::check_flags;

/// A `cl_image_format`: the channel order and the data type.
pub type RawFormat = [u32; 2];

pub fn raw(format: ImageFormat) -> RawFormat {
    [CL_R + format.order as u32, CL_SNORM_INT8 + format.channel as u32]
}

/// Whether the specification defines the pair.
fn is_defined([order, channel]: RawFormat) -> bool {
    let is_packed = matches!(channel, CL_UNORM_SHORT_565..=CL_UNORM_INT_101010);
    let is_integer = matches!(channel, CL_SIGNED_INT8..=CL_UNSIGNED_INT32);
    let is_plain = matches!(channel, CL_SNORM_INT8..=CL_FLOAT) && !is_packed;
    match order {
        CL_R | CL_A | CL_RG | CL_RA | CL_Rx | CL_RGx => is_plain,
        CL_RGBA => is_plain || channel == CL_UNORM_INT_101010_2,
        CL_RGB | CL_RGBx => is_packed,
        CL_INTENSITY | CL_LUMINANCE => is_plain && !is_integer,
        CL_BGRA | CL_ARGB | CL_ABGR => {
            matches!(channel, CL_SNORM_INT8 | CL_UNORM_INT8 | CL_SIGNED_INT8 | CL_UNSIGNED_INT8)
        }
        CL_DEPTH => matches!(channel, CL_UNORM_INT16 | CL_FLOAT),
        CL_sRGB | CL_sRGBx | CL_sRGBA | CL_sBGRA => channel == CL_UNORM_INT8,
        _ => false,
    }
}

/// The formats that kernels can read from an image of this type.
fn supported(kind: cl_mem_object_type) -> impl Iterator<Item = ImageFormat> {
    use {ChannelOrder::*, ChannelType::*};
    let orders = [R, A, Rg, Ra, Rgba, Bgra, Argb, Abgr, Intensity, Luminance, Depth, Srgba, Sbgra];
    let channels = [
        Snorm8, Snorm16, Unorm8, Unorm16, Signed8, Signed16, Signed32, Unsigned8, Unsigned16, Unsigned32,
        Half, Float,
    ];
    let has_depth = matches!(kind, CL_MEM_OBJECT_IMAGE2D | CL_MEM_OBJECT_IMAGE2D_ARRAY)
        && supports("cl_khr_depth_images");
    let pairs =
        orders.into_iter().flat_map(move |order| channels.map(|channel| ImageFormat { order, channel }));
    pairs.filter(move |&format| is_defined(raw(format)) && (format.order != Depth || has_depth))
}

pub fn read(format: In<RawFormat>) -> Result<RawFormat> {
    let Some(format) = format.get() else {
        bail!(CL_INVALID_IMAGE_FORMAT_DESCRIPTOR, "image_format is NULL")
    };
    let [order, channel] = format;
    require!(
        is_defined(format),
        CL_INVALID_IMAGE_FORMAT_DESCRIPTOR,
        "image_format pairs order {order:#x} with data type {channel:#x}"
    );
    Ok(format)
}

pub fn find(format: RawFormat, kind: cl_mem_object_type) -> Result<ImageFormat> {
    supported(kind).find(|&candidate| raw(candidate) == format).ok_or_else(|| {
        let [order, channel] = format;
        error!(
            CL_IMAGE_FORMAT_NOT_SUPPORTED,
            "images of type {kind:#x} cannot have order {order:#x} with data type {channel:#x}"
        )
    })
}

pub fn is_image_type(kind: cl_mem_object_type) -> bool {
    matches!(kind, CL_MEM_OBJECT_IMAGE2D..=CL_MEM_OBJECT_IMAGE1D_BUFFER)
}

pub fn list(
    context: Handle<Context>,
    flags: cl_mem_flags,
    kind: cl_mem_object_type,
    capacity: u32,
    formats: Out<RawFormat>,
    count: Out<u32>,
) -> Result {
    context.get()?;
    check_flags(flags & !CL_MEM_KERNEL_READ_AND_WRITE)?;
    require!(is_image_type(kind), CL_INVALID_VALUE, "image_type {kind:#x} is not a type of image");
    let is_offered = flags & CL_MEM_KERNEL_READ_AND_WRITE == 0 || supports("__opencl_c_read_write_images");
    let has_srgb = flags & CL_MEM_READ_ONLY != 0 || supports("cl_khr_srgb_image_writes");
    let is_srgb = |format: &ImageFormat| matches!(format.order, ChannelOrder::Srgba | ChannelOrder::Sbgra);
    let listed = supported(kind).filter(|format| is_offered && (has_srgb || !is_srgb(format)));
    formats.write_list(capacity, count, &listed.map(raw).collect::<Vec<_>>())
}
