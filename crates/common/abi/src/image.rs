//! Images and samplers as kernels see them.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ImageKind {
    D1,
    D1Buffer,
    D1Array,
    D2,
    D2Array,
    D3,
    D2Depth,
    D2ArrayDepth,
}

/// Pixel (x, y, z) is at `data + x * pixel size + y * row_pitch + z * slice_pitch`.
///
/// An array's layers, in one dimension too, lie `slice_pitch` apart and number `depth`.
/// Unused extents are 1.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ImageDescriptor {
    pub data: *mut u8,
    pub row_pitch: u64,
    pub slice_pitch: u64,
    pub width: u32,
    pub height: u32,
    pub depth: u32,
}

/// The values are OpenCL's channel orders minus `CL_R`.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChannelOrder {
    R = 0x0,
    A = 0x1,
    Rg = 0x2,
    Ra = 0x3,
    Rgba = 0x5,
    Bgra = 0x6,
    Argb = 0x7,
    Intensity = 0x8,
    Luminance = 0x9,
    Depth = 0xD,
    Srgba = 0x11,
    Sbgra = 0x12,
    Abgr = 0x13,
}

/// The values are OpenCL's channel data types minus `CL_SNORM_INT8`.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ChannelType {
    Snorm8 = 0x0,
    Snorm16 = 0x1,
    Unorm8 = 0x2,
    Unorm16 = 0x3,
    Signed8 = 0x7,
    Signed16 = 0x8,
    Signed32 = 0x9,
    Unsigned8 = 0xA,
    Unsigned16 = 0xB,
    Unsigned32 = 0xC,
    Half = 0xD,
    Float = 0xE,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageFormat {
    pub order: ChannelOrder,
    pub channel: ChannelType,
}

/// The bits of a handle that hold the format.
pub const FORMAT_MASK: u64 = 0xFFFF << 48;

/// Returns an image argument, which has the descriptor's address in its low bits and the format in its high bits.
///
/// The format travels in the handle so that a variant which knows it keeps no other format's code.
pub fn handle(descriptor: *const ImageDescriptor, format: ImageFormat) -> u64 {
    (format.order as u64) << 56 | (format.channel as u64) << 48 | descriptor as u64
}

/// The values are those of OpenCL C's `CLK_ADDRESS_*`.
#[repr(u8)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Addressing {
    None = 0,
    ClampToEdge = 2,
    Clamp = 4,
    Repeat = 6,
    MirroredRepeat = 8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampler {
    pub normalized: bool,
    pub addressing: Addressing,
    pub linear: bool,
}

impl Sampler {
    /// The sampler that a read without one behaves like.
    pub const NONE: Self = Self { normalized: false, addressing: Addressing::None, linear: false };

    /// Returns the value that OpenCL C's `CLK_*` constants give for this sampler.
    pub fn bits(self) -> u64 {
        u64::from(self.normalized) | self.addressing as u64 | if self.linear { 0x20 } else { 0x10 }
    }
}
