//! Texture objects and surface objects. The handle of each is the address of its descriptor on the device.

use std::sync::Arc;

use keel_core::error::{Cause, Result};
use keel_core::{bail, require};
use keel_ffi::{Address, Handles, In, Out};
use keel_objects::texture::{self, AddressMode, Resource, Sampler};

use crate::arrays::{ARRAYS, MIPMAPS, read_format};
use crate::caller::Caller;
use crate::device::was_destroyed_by_reset;
use crate::memory::{check_may_free, free_address};
use crate::structs::{ResourceDescription, TextureDescription};

pub static TEXTURES: Handles<Descriptions> = Handles::new("texture or surface");

/// As the application gave them.
pub struct Descriptions {
    pub resource: ResourceDescription,
    pub texture: TextureDescription,
}

fn read_resource(ResourceDescription { resType: kind, res }: ResourceDescription) -> Result<Resource> {
    // SAFETY: each member is plain numbers, and the type says which one the application has set.
    unsafe {
        Ok(match kind {
            0 => Resource::Array(ARRAYS.get(res.array.array)?),
            1 => Resource::Mipmap(MIPMAPS.get(res.mipmap.mipmap)?.to_vec()),
            2 => Resource::Linear {
                address: res.linear.devPtr,
                format: read_format(res.linear.desc)?,
                bytes: res.linear.sizeInBytes,
            },
            3 => Resource::Pitched {
                address: res.pitch2D.devPtr,
                format: read_format(res.pitch2D.desc)?,
                width: res.pitch2D.width,
                height: res.pitch2D.height,
                pitch: res.pitch2D.pitchInBytes,
            },
            _ => bail!(
                Cause::Value,
                "resType is {kind}, and must be an array, a mipmap, linear memory or pitched memory"
            ),
        })
    }
}

fn read_sampler(caller: Caller, description: &TextureDescription) -> Result<Sampler> {
    let mut address_modes = [AddressMode::default(); 3];
    for (mode, number) in address_modes.iter_mut().zip(description.addressMode) {
        *mode = match number {
            0 => AddressMode::Wrap,
            1 => AddressMode::Clamp,
            2 => AddressMode::Mirror,
            3 => AddressMode::Border,
            _ => bail!(Cause::Value, "address mode {number} is unknown"),
        };
    }
    Ok(Sampler {
        address_modes,
        filters_linearly: description.filterMode == 1,
        normalises_texels: description.readMode == 1,
        has_normalised_coordinates: description.normalizedCoords != 0,
        is_srgb: description.sRGB != 0,
        border: description.borderColor,
        rounds_weights: caller.dialect.rounds_filter_weights,
        filters_levels_linearly: description.mipmapFilterMode == 1,
        level_bias: description.mipmapLevelBias,
        level_limits: [description.minMipmapLevelClamp, description.maxMipmapLevelClamp],
        is_seamless: description.seamlessCubemap != 0,
    })
}

pub fn create(caller: Caller, descriptions: Descriptions) -> Result<usize> {
    let primary = &caller.device()?.primary;
    let resource = read_resource(descriptions.resource)?;
    let sampler = read_sampler(caller, &descriptions.texture)?;
    let address = primary.with_room(|| texture::create(&primary.context, &resource, &sampler))?;
    // The address may be that of an object which a reset has destroyed.
    was_destroyed_by_reset(address);
    Ok(TEXTURES.add_as(address, Arc::new(descriptions)))
}

pub fn create_texture<D: Copy + Into<TextureDescription>>(
    caller: Caller,
    texture: Out<usize>,
    resource: In<ResourceDescription>,
    description: In<D>,
    view: Address,
) -> Result {
    require!(view.get() == 0, Cause::Unsupported, "Keel's textures have no views");
    let descriptions = Descriptions {
        resource: resource.read("the resource")?,
        texture: description.read("the texture's description")?.into(),
    };
    texture.give("the texture", || create(caller, descriptions))
}

pub fn create_surface(caller: Caller, surface: Out<usize>, resource: In<ResourceDescription>) -> Result {
    let descriptions =
        Descriptions { resource: resource.read("the resource")?, texture: TextureDescription::default() };
    surface.give("the surface", || create(caller, descriptions))
}

pub fn destroy(caller: Caller, object: usize) -> Result {
    if was_destroyed_by_reset(object) {
        return free_address(caller, 0);
    }
    if object != 0 {
        check_may_free(object)?;
        TEXTURES.remove(object).map_err(|error| error.with_cause(Cause::Value))?;
    }
    free_address(caller, object)
}

pub fn resource(_: Caller, resource: Out<ResourceDescription>, object: usize) -> Result {
    resource.give("the resource", || Ok(TEXTURES.get(object)?.resource))
}

pub fn description<D: Copy + From<TextureDescription>>(
    _: Caller,
    description: Out<D>,
    texture: usize,
) -> Result {
    description.give("the description", || Ok(TEXTURES.get(texture)?.texture.into()))
}
