//! The layout of an image in its memory, and the bytes of a pixel.

use keel_abi::image::{ChannelOrder, ChannelType, ImageDescriptor, ImageFormat};

use crate::device::operation::{Extent, PitchedAddress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub format: ImageFormat,
    /// The size in pixels. An array's layers are the third dimension, and unused dimensions have size 1.
    pub size: [usize; 3],
    pub row_pitch: usize,
    pub slice_pitch: usize,
}

impl Layout {
    /// Returns where a region of pixels lies in the image's memory, or `None` if it is not inside the image.
    pub fn locate(&self, origin: [usize; 3], region: [usize; 3]) -> Option<(PitchedAddress, Extent)> {
        if (0..3).any(|d| origin[d] > self.size[d] || region[d] > self.size[d] - origin[d]) {
            return None;
        }
        let pixel = pixel_bytes(self.format);
        let whole = PitchedAddress { start: 0, row_pitch: self.row_pitch, slice_pitch: self.slice_pitch };
        Some((
            whole.at([origin[0] * pixel, origin[1], origin[2]])?,
            [region[0] * pixel, region[1], region[2]],
        ))
    }

    pub fn descriptor(&self, address: usize) -> ImageDescriptor {
        let [width, height, depth] = self.size.map(|size| size as u32);
        let row_pitch = self.row_pitch as u64;
        let slice_pitch = self.slice_pitch as u64;
        ImageDescriptor { data: address as *mut u8, row_pitch, slice_pitch, width, height, depth }
    }
}

/// The components of an RGBA colour that a pixel stores, in their order in memory.
fn components(order: ChannelOrder) -> &'static [usize] {
    use ChannelOrder::*;
    match order {
        R | Intensity | Luminance | Depth => &[0],
        A => &[3],
        Rg => &[0, 1],
        Ra => &[0, 3],
        Rgba | Srgba => &[0, 1, 2, 3],
        Bgra | Sbgra => &[2, 1, 0, 3],
        Argb => &[3, 0, 1, 2],
        Abgr => &[3, 2, 1, 0],
    }
}

fn channel_bytes(channel: ChannelType) -> usize {
    use ChannelType::*;
    match channel {
        Snorm8 | Unorm8 | Signed8 | Unsigned8 => 1,
        Snorm16 | Unorm16 | Signed16 | Unsigned16 | Half => 2,
        Signed32 | Unsigned32 | Float => 4,
    }
}

pub fn pixel_bytes(format: ImageFormat) -> usize {
    components(format.order).len() * channel_bytes(format.channel)
}

/// Encodes an RGBA colour as a pixel. The colour holds the bits of floats or of integers, as the format requires.
pub fn encode(format: ImageFormat, colour: [u32; 4]) -> Box<[u8]> {
    let is_srgb = matches!(format.order, ChannelOrder::Srgba | ChannelOrder::Sbgra);
    let stored = components(format.order).iter().flat_map(|&component| {
        let bits = if is_srgb && component < 3 { to_srgb(colour[component]) } else { colour[component] };
        encode_channel(format.channel, bits).to_le_bytes().into_iter().take(channel_bytes(format.channel))
    });
    stored.collect()
}

fn to_srgb(bits: u32) -> u32 {
    let linear = f64::from(f32::from_bits(bits));
    let curved = if linear > 0.0031308 { 1.055 * linear.powf(1.0 / 2.4) - 0.055 } else { 12.92 * linear };
    (curved as f32).to_bits()
}

fn encode_channel(channel: ChannelType, bits: u32) -> u32 {
    use ChannelType::*;
    // The casts saturate, and turn NaN into zero.
    let scaled = |scale: f32| (f32::from_bits(bits) * scale).round_ties_even();
    match channel {
        Snorm8 => scaled(127.0) as i8 as u32,
        Snorm16 => scaled(32767.0) as i16 as u32,
        Unorm8 => (scaled(255.0) as u8).into(),
        Unorm16 => (scaled(65535.0) as u16).into(),
        Signed8 => (bits as i32).clamp(-128, 127) as u32,
        Signed16 => (bits as i32).clamp(-32768, 32767) as u32,
        Unsigned8 => bits.min(255),
        Unsigned16 => bits.min(65535),
        Half => half::f16::from_f32(f32::from_bits(bits)).to_bits().into(),
        Signed32 | Unsigned32 | Float => bits,
    }
}
