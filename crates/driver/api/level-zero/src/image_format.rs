//! Translates Level Zero's layout, type and swizzle into one of the core's formats.

use keel_abi::image::{ChannelOrder, ChannelType, ImageFormat};
use keel_core::error;
use keel_core::error::Result;

use crate::errors::{Code, check_enumeration};

/// `ze_image_format_t`
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Format {
    layout: u32,
    kind: u32,
    swizzle: [u32; 4],
}

/// A swizzle's values after the four stored channels.
const ZERO: u32 = 4;
const ONE: u32 = 5;
const ANY: u32 = 6;

/// The number of channels and the bits of each, by the layout.
const LAYOUTS: [(u32, u32); 9] =
    [(1, 8), (1, 16), (1, 32), (2, 8), (4, 8), (2, 16), (4, 16), (2, 32), (4, 32)];

/// Each order with its number of channels, and what a read gives as red, green, blue and alpha.
const ORDERS: [(ChannelOrder, u32, [u32; 4]); 10] = [
    (ChannelOrder::R, 1, [0, ZERO, ZERO, ONE]),
    (ChannelOrder::A, 1, [ZERO, ZERO, ZERO, 0]),
    (ChannelOrder::Intensity, 1, [0, 0, 0, 0]),
    (ChannelOrder::Luminance, 1, [0, 0, 0, ONE]),
    (ChannelOrder::Rg, 2, [0, 1, ZERO, ONE]),
    (ChannelOrder::Ra, 2, [0, ZERO, ZERO, 1]),
    (ChannelOrder::Rgba, 4, [0, 1, 2, 3]),
    (ChannelOrder::Bgra, 4, [2, 1, 0, 3]),
    (ChannelOrder::Argb, 4, [1, 2, 3, 0]),
    (ChannelOrder::Abgr, 4, [3, 2, 1, 0]),
];

fn channel_type(kind: u32, bits: u32) -> Option<ChannelType> {
    use ChannelType::*;
    let by_width = [
        [Some(Unsigned8), Some(Unsigned16), Some(Unsigned32)],
        [Some(Signed8), Some(Signed16), Some(Signed32)],
        [Some(Unorm8), Some(Unorm16), None],
        [Some(Snorm8), Some(Snorm16), None],
        [None, Some(Half), Some(Float)],
    ];
    by_width[kind as usize][bits as usize / 16]
}

pub fn translate(Format { layout, kind, swizzle }: Format) -> Result<ImageFormat> {
    check_enumeration(layout, 45, "format.layout")?;
    check_enumeration(kind, 4, "format.type")?;
    swizzle.iter().try_for_each(|&it| check_enumeration(it, 7, "a swizzle"))?;
    let found = LAYOUTS.get(layout as usize).and_then(|&(count, bits)| {
        // A channel that is not stored reads as 0, or for alpha as 1.
        let source =
            |it: u32| if (count..ZERO).contains(&it) { if it == 3 { ONE } else { ZERO } } else { it };
        let fits =
            |reads: [u32; 4]| swizzle.iter().zip(reads).all(|(&it, read)| it == ANY || source(it) == read);
        let order = ORDERS.iter().find(|row| row.1 == count && fits(row.2))?.0;
        Some(ImageFormat { order, channel: channel_type(kind, bits)? })
    });
    found.ok_or_else(|| {
        error!(
            Code::UnsupportedImageFormat,
            "Keel has no format with layout {layout}, type {kind} and swizzle {swizzle:?}"
        )
    })
}
