//! The driver's descriptions of arrays, textures and surfaces.

use keel_core::error::{Cause, Result};
use keel_core::{bail, error, require};
use keel_ffi::{Address, In, Out};
use keel_hip_cuda::Caller;
use keel_hip_cuda::arrays::{self, ARRAYS, MIPMAPS, describe_format};
use keel_hip_cuda::structs::*;
use keel_hip_cuda::textures::{self, Descriptions, TEXTURES};

use crate::types::*;

/// Each format with the runtime's kind of its channels, and their bits.
const FORMATS: [(CUarray_format, i32, i32); 8] = [
    (CU_AD_FORMAT_SIGNED_INT8, 0, 8),
    (CU_AD_FORMAT_SIGNED_INT16, 0, 16),
    (CU_AD_FORMAT_SIGNED_INT32, 0, 32),
    (CU_AD_FORMAT_UNSIGNED_INT8, 1, 8),
    (CU_AD_FORMAT_UNSIGNED_INT16, 1, 16),
    (CU_AD_FORMAT_UNSIGNED_INT32, 1, 32),
    (CU_AD_FORMAT_HALF, FLOAT, 16),
    (CU_AD_FORMAT_FLOAT, FLOAT, 32),
];
const FLOAT: i32 = 2;

const READ_AS_INTEGER: u32 = 0x1;
const NORMALISED_COORDINATES: u32 = 0x2;
const SRGB: u32 = 0x10;
const NO_TRILINEAR_OPTIMISATION: u32 = 0x20;
const SEAMLESS: u32 = 0x40;

fn channels(format: CUarray_format, count: u32) -> Result<ChannelFormat> {
    let found = FORMATS.iter().find(|it| it.0 == format);
    let &(_, f, bits) =
        found.ok_or_else(|| error!(Cause::Value, "format {format} is none of 8, 16 or 32 bits"))?;
    require!(matches!(count, 1 | 2 | 4), Cause::Value, "there are {count} channels, and must be 1, 2 or 4");
    let [x, y, z, w] = [0, 1, 2, 3].map(|channel| if channel < count { bits } else { 0 });
    Ok(ChannelFormat { x, y, z, w, f })
}

fn format_of(ChannelFormat { x, y, z, w, f }: ChannelFormat) -> (CUarray_format, u32) {
    let format = FORMATS.iter().find(|it| (it.1, it.2) == (f, x)).map_or(0, |it| it.0);
    (format, [x, y, z, w].iter().filter(|&&bits| bits > 0).count() as u32)
}

impl From<CUDA_ARRAY_DESCRIPTOR> for CUDA_ARRAY3D_DESCRIPTOR {
    fn from(CUDA_ARRAY_DESCRIPTOR { Width, Height, Format, NumChannels }: CUDA_ARRAY_DESCRIPTOR) -> Self {
        Self { Width, Height, Depth: 0, Format, NumChannels, Flags: 0 }
    }
}

impl From<CUDA_ARRAY3D_DESCRIPTOR> for CUDA_ARRAY_DESCRIPTOR {
    fn from(
        CUDA_ARRAY3D_DESCRIPTOR { Width, Height, Format, NumChannels, .. }: CUDA_ARRAY3D_DESCRIPTOR,
    ) -> Self {
        Self { Width, Height, Format, NumChannels }
    }
}

pub fn create_array<Own: Copy + Into<CUDA_ARRAY3D_DESCRIPTOR>>(
    caller: Caller,
    array: Out<usize>,
    given: In<Own>,
) -> Result {
    let CUDA_ARRAY3D_DESCRIPTOR { Width, Height, Depth, Format, NumChannels, Flags } =
        given.read("the description")?.into();
    array.give("array", || {
        Ok(arrays::create(caller, channels(Format, NumChannels)?, [Width, Height, Depth], Flags)?.id)
    })
}

pub fn create_mipmap(
    caller: Caller,
    mipmap: Out<usize>,
    given: In<CUDA_ARRAY3D_DESCRIPTOR>,
    levels: u32,
) -> Result {
    let CUDA_ARRAY3D_DESCRIPTOR { Width, Height, Depth, Format, NumChannels, Flags } =
        given.read("the description")?;
    mipmap.give("the mipmap", || {
        arrays::create_mipmap(caller, channels(Format, NumChannels)?, [Width, Height, Depth], levels, Flags)
    })
}

pub fn describe_array<Own: Copy + From<CUDA_ARRAY3D_DESCRIPTOR>>(
    _: Caller,
    description: Out<Own>,
    array: usize,
) -> Result {
    let array = ARRAYS.get(array)?;
    let ([Width, Height, Depth], (Format, NumChannels)) =
        (array.extent, format_of(describe_format(array.format)));
    description.give("the description", || {
        Ok(CUDA_ARRAY3D_DESCRIPTOR { Width, Height, Depth, Format, NumChannels, Flags: array.flags }.into())
    })
}

/// With the format of its texels.
fn read_resource(given: In<CUDA_RESOURCE_DESC>) -> Result<(ResourceDescription, ChannelFormat)> {
    let CUDA_RESOURCE_DESC { resType, res: own, .. } = given.read("the resource")?;
    // SAFETY: each member is plain numbers, and the type says which one the application has set.
    let (res, format) = unsafe {
        match resType {
            CU_RESOURCE_TYPE_ARRAY => {
                let array = own.array.hArray;
                (AnyResource { array: ArrayResource { array } }, describe_format(ARRAYS.get(array)?.format))
            }
            CU_RESOURCE_TYPE_MIPMAPPED_ARRAY => {
                let mipmap = own.mipmap.hMipmappedArray;
                (
                    AnyResource { mipmap: MipmapResource { mipmap } },
                    describe_format(MIPMAPS.get(mipmap)?[0].format),
                )
            }
            CU_RESOURCE_TYPE_LINEAR => {
                let __CUlinearResource { devPtr, format, numChannels, sizeInBytes } = own.linear;
                let desc = channels(format, numChannels)?;
                (AnyResource { linear: LinearResource { devPtr, desc, sizeInBytes } }, desc)
            }
            CU_RESOURCE_TYPE_PITCH2D => {
                let __CUpitchedResource { devPtr, format, numChannels, width, height, pitchInBytes } =
                    own.pitch2D;
                let desc = channels(format, numChannels)?;
                (AnyResource { pitch2D: PitchedResource { devPtr, desc, width, height, pitchInBytes } }, desc)
            }
            _ => bail!(Cause::Value, "resType {resType} is unknown"),
        }
    };
    Ok((ResourceDescription { resType, res }, format))
}

pub fn create_texture(
    caller: Caller,
    texture: Out<usize>,
    resource: In<CUDA_RESOURCE_DESC>,
    given: In<CUDA_TEXTURE_DESC>,
    view: Address,
) -> Result {
    require!(view.get() == 0, Cause::Unsupported, "Keel's textures have no views");
    let ((resource, format), own) = (read_resource(resource)?, given.read("the texture's description")?);
    let has = |flag| i32::from(own.flags & flag != 0);
    let description = TextureDescription {
        addressMode: own.addressMode,
        filterMode: own.filterMode,
        // Only narrow integers become floats.
        readMode: (has(READ_AS_INTEGER) == 0 && format.f != FLOAT && format.x < 32).into(),
        sRGB: has(SRGB),
        borderColor: own.borderColor,
        normalizedCoords: has(NORMALISED_COORDINATES),
        maxAnisotropy: own.maxAnisotropy,
        mipmapFilterMode: own.mipmapFilterMode,
        mipmapLevelBias: own.mipmapLevelBias,
        minMipmapLevelClamp: own.minMipmapLevelClamp,
        maxMipmapLevelClamp: own.maxMipmapLevelClamp,
        disableTrilinearOptimization: has(NO_TRILINEAR_OPTIMISATION),
        seamlessCubemap: has(SEAMLESS),
    };
    texture.give("the texture", || textures::create(caller, Descriptions { resource, texture: description }))
}

pub fn create_surface(caller: Caller, surface: Out<usize>, resource: In<CUDA_RESOURCE_DESC>) -> Result {
    let descriptions =
        Descriptions { resource: read_resource(resource)?.0, texture: TextureDescription::default() };
    surface.give("the surface", || textures::create(caller, descriptions))
}

pub fn resource(_: Caller, resource: Out<CUDA_RESOURCE_DESC>, object: usize) -> Result {
    let ResourceDescription { resType, res: shared } = TEXTURES.get(object)?.resource;
    let mut res = __CUresource { reserved: [0; 32] };
    // SAFETY: the type says which member is set. A mipmap's is like an array's.
    unsafe {
        match resType {
            CU_RESOURCE_TYPE_LINEAR => {
                let LinearResource { devPtr, desc, sizeInBytes } = shared.linear;
                let (format, numChannels) = format_of(desc);
                res.linear = __CUlinearResource { devPtr, format, numChannels, sizeInBytes };
            }
            CU_RESOURCE_TYPE_PITCH2D => {
                let PitchedResource { devPtr, desc, width, height, pitchInBytes } = shared.pitch2D;
                let (format, numChannels) = format_of(desc);
                res.pitch2D =
                    __CUpitchedResource { devPtr, format, numChannels, width, height, pitchInBytes };
            }
            _ => res.array.hArray = shared.array.array,
        }
    }
    resource.give("the resource", || Ok(CUDA_RESOURCE_DESC { resType, res, flags: 0 }))
}

pub fn description(_: Caller, description: Out<CUDA_TEXTURE_DESC>, texture: usize) -> Result {
    let shared = TEXTURES.get(texture)?.texture;
    let flags = [
        (READ_AS_INTEGER, 1 - shared.readMode),
        (NORMALISED_COORDINATES, shared.normalizedCoords),
        (SRGB, shared.sRGB),
        (NO_TRILINEAR_OPTIMISATION, shared.disableTrilinearOptimization),
        (SEAMLESS, shared.seamlessCubemap),
    ];
    let own = CUDA_TEXTURE_DESC {
        addressMode: shared.addressMode,
        filterMode: shared.filterMode,
        flags: flags.iter().filter(|it| it.1 != 0).map(|it| it.0).sum(),
        maxAnisotropy: shared.maxAnisotropy,
        mipmapFilterMode: shared.mipmapFilterMode,
        mipmapLevelBias: shared.mipmapLevelBias,
        minMipmapLevelClamp: shared.minMipmapLevelClamp,
        maxMipmapLevelClamp: shared.maxMipmapLevelClamp,
        borderColor: shared.borderColor,
        reserved: [0; 12],
    };
    description.give("the description", || Ok(own))
}
