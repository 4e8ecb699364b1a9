//! Arrays: texels in rows without gaps, in device memory.

use keel_core::device::Purpose;
use keel_core::error::{Cause, Result};
use keel_core::ids::new_id;
use keel_core::require;

use crate::context::Context;
use crate::memory::Allocate;

/// The most texels along each side.
pub const MAX_SIZE: [usize; 3] = [1 << 27, 1 << 16, 1 << 14];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChannelKind {
    Signed,
    Unsigned,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TexelFormat {
    pub kind: ChannelKind,
    pub channels: usize,
    pub channel_bytes: usize,
}

impl TexelFormat {
    /// `bits` has zero for each channel that is absent.
    pub fn new(kind: ChannelKind, bits: [i32; 4]) -> Result<Self> {
        let channels = bits.iter().take_while(|&&it| it == bits[0]).count();
        let is_even = bits[channels..].iter().all(|&it| it == 0);
        let is_known = matches!(bits[0], 16 | 32) || (bits[0] == 8 && kind != ChannelKind::Float);
        require!(
            is_even && is_known,
            Cause::Value,
            "the channels have {bits:?} bits, but must all have 8, 16 or 32, and floats at least 16"
        );
        Ok(Self { kind, channels, channel_bytes: bits[0] as usize / 8 })
    }

    pub fn bits(self) -> [i32; 4] {
        std::array::from_fn(|channel| if channel < self.channels { 8 * self.channel_bytes as i32 } else { 0 })
    }

    pub fn bytes(self) -> usize {
        self.channels * self.channel_bytes
    }
}

pub struct Array {
    pub id: usize,
    /// Of an allocation, which its context frees like any other.
    pub address: usize,
    pub format: TexelFormat,
    /// As it was asked for, with zero in the dimensions that it lacks. Layers are the third.
    pub extent: [usize; 3],
    /// The front end's own.
    pub flags: u32,
}

impl Array {
    pub fn new(context: &Context, format: TexelFormat, extent: [usize; 3], flags: u32) -> Result<Self> {
        require!(
            extent[0] > 0 && (0..3).all(|d| extent[d] <= MAX_SIZE[d]),
            Cause::Value,
            "the extent is {extent:?}, but must have a width and be at most {MAX_SIZE:?}"
        );
        let mut array = Self { id: new_id(), address: 0, format, extent, flags };
        array.address = context.allocate(Allocate {
            size: format.bytes() * array.size().iter().product::<usize>(),
            alignment: 0,
            purpose: Purpose::Device,
            device: context.devices().first(),
            may_exceed_limit: true,
            device_handle: 0,
            flags: 0,
        })?;
        Ok(array)
    }

    /// In texels, with 1 in the dimensions that it lacks.
    pub fn size(&self) -> [usize; 3] {
        self.extent.map(|side| side.max(1))
    }

    pub fn row_pitch(&self) -> usize {
        self.extent[0] * self.format.bytes()
    }
}
