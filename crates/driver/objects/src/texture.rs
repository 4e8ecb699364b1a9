//! Textures and surfaces. Each is a descriptor in device memory, which `include/keel/device/sampling.h` reads.

use std::sync::Arc;

use keel_core::device::Purpose;
use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_platform::root;

use crate::array::{Array, ChannelKind, TexelFormat};
use crate::context::Context;
use crate::memory::{Allocate, allocation_at};
use crate::transfer::Span;

/// The most texels along a side of linear or pitched memory.
const MAX_SIDE: usize = 1 << 30;

#[derive(Clone)]
pub enum Resource {
    Array(Arc<Array>),
    /// The levels, from the largest on.
    Mipmap(Vec<Arc<Array>>),
    Linear {
        address: usize,
        format: TexelFormat,
        bytes: usize,
    },
    Pitched {
        address: usize,
        format: TexelFormat,
        width: usize,
        height: usize,
        pitch: usize,
    },
}

#[repr(i32)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AddressMode {
    #[default]
    Wrap,
    Clamp,
    Mirror,
    Border,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Sampler {
    pub address_modes: [AddressMode; 3],
    pub filters_linearly: bool,
    /// Integers are read as floats from 0, or -1, to 1.
    pub normalises_texels: bool,
    pub has_normalised_coordinates: bool,
    pub is_srgb: bool,
    pub border: [f32; 4],
    /// The linear filter's weights have 8 fractional bits, as NVIDIA's hardware has them.
    pub rounds_weights: bool,
    pub filters_levels_linearly: bool,
    pub level_bias: f32,
    /// The least and the greatest level that is read.
    pub level_limits: [f32; 2],
    /// A cubemap's filter takes texels beyond an edge from the next face.
    pub is_seamless: bool,
}

/// `keel::texture_descriptor`. Stored modules have its layout compiled in, so it grows only at its end.
#[repr(C)]
struct Descriptor {
    data: usize,
    row_pitch: usize,
    slice_pitch: usize,
    size: [i32; 3],
    address_modes: [AddressMode; 3],
    kind: i32,
    channels: i32,
    channel_bytes: i32,
    filters_linearly: i32,
    has_normalised_coordinates: i32,
    is_srgb: i32,
    border: [f32; 4],
    normalises_texels: i32,
    rounds_weights: i32,
    /// The descriptors of a mipmap's levels follow each other at this distance.
    level_stride: i32,
    filters_levels_linearly: i32,
    level_bias: f32,
    level_limits: [f32; 2],
    is_seamless: i32,
}

/// Returns the address of the descriptor, which the context frees like any other allocation.
pub fn create(context: &Context, resource: &Resource, sampler: &Sampler) -> Result<usize> {
    let levels = match resource {
        Resource::Mipmap(levels) => levels.iter().cloned().map(Resource::Array).collect(),
        _ => vec![resource.clone()],
    };
    let last_level = levels.len() - 1;
    let descriptors =
        levels.iter().map(|level| describe(level, sampler, last_level)).collect::<Result<Vec<_>>>()?;
    let size = size_of_val(&descriptors[..]);
    let device = &context.devices()[0];
    let address = context.allocate(Allocate {
        size,
        alignment: 0,
        purpose: Purpose::Device,
        device: Some(device),
        may_exceed_limit: false,
        device_handle: 0,
        flags: 0,
    })?;
    // SAFETY: a descriptor has no padding, and the allocation is new and has this size.
    let uploaded =
        unsafe { device.upload(address, std::slice::from_raw_parts(descriptors.as_ptr().cast(), size)) };
    root().runtime.allocations.note_written(address..address + size);
    uploaded.map(|()| address).inspect_err(|_| _ = context.free(address))
}

fn describe(resource: &Resource, sampler: &Sampler, last_level: usize) -> Result<Descriptor> {
    let (data, format, size, row_pitch) = match *resource {
        Resource::Array(ref array) => (array.address, array.format, array.size(), array.row_pitch()),
        Resource::Mipmap(_) => unreachable!("each level is described by itself"),
        Resource::Linear { address, format, bytes } => {
            // CUDA accepts a size that reaches past the allocation. The texture ends with the memory.
            let bytes = allocation_at(address).map_or(bytes, |it| bytes.min(it.address + it.size - address));
            (address, format, [bytes / format.bytes(), 1, 1], bytes)
        }
        Resource::Pitched { address, format, width, height, pitch } => {
            (address, format, [width, height, 1], pitch)
        }
    };
    require!(data != 0, Cause::Value, "the resource has no memory");
    require!(
        size.iter().all(|side| (1..=MAX_SIDE).contains(side)),
        Cause::Value,
        "the resource has {size:?} texels, and a side must have from 1 to {MAX_SIDE}"
    );
    let slice_pitch = row_pitch.saturating_mul(size[1]);
    let place = keel_core::device::operation::PitchedAddress { start: data, row_pitch, slice_pitch };
    // SAFETY: no command is made of it.
    unsafe { Span::at(Some(place), [size[0] * format.bytes(), size[1], size[2]], "the resource") }?;
    // Only normalised coordinates wrap or mirror.
    let effective = |mode| {
        if sampler.has_normalised_coordinates || mode == AddressMode::Border {
            mode
        } else {
            AddressMode::Clamp
        }
    };
    Ok(Descriptor {
        data,
        row_pitch,
        slice_pitch,
        size: size.map(|side| side as i32),
        address_modes: sampler.address_modes.map(effective),
        kind: format.kind as i32,
        channels: format.channels as i32,
        channel_bytes: format.channel_bytes as i32,
        filters_linearly: sampler.filters_linearly.into(),
        has_normalised_coordinates: sampler.has_normalised_coordinates.into(),
        is_srgb: (sampler.is_srgb && format.channel_bytes == 1 && format.kind == ChannelKind::Unsigned)
            .into(),
        border: sampler.border,
        normalises_texels: sampler.normalises_texels.into(),
        rounds_weights: sampler.rounds_weights.into(),
        level_stride: size_of::<Descriptor>() as i32,
        filters_levels_linearly: sampler.filters_levels_linearly.into(),
        level_bias: sampler.level_bias,
        level_limits: sampler.level_limits.map(|level| level.max(0.0).min(last_level as f32)),
        is_seamless: sampler.is_seamless.into(),
    })
}
