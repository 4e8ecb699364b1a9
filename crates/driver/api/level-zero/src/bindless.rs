//! Bindless images, which kernels find by a number in their data.
//!
//! The number is the address of a descriptor in the host's memory, so only a device that uses that memory has them.

use std::sync::Arc;

use keel_abi::image::{self, ImageDescriptor};
use keel_core::device::image::Layout;
use keel_core::error::Result;
use keel_core::memory::{Access, Home, Memory};
use keel_core::{error, require};
use keel_ffi::{In, Out};
use keel_objects::memory::allocation_at;
use keel_platform::root;

use crate::device::Device;
use crate::errors::{Code, check_enumeration};
use crate::memory::required;
use crate::sampler::SamplerDescriptor;
use crate::structure::{self, Descriptor, structure};
use crate::{Handle, context};

structure!(BindlessDescriptor = 0x2_001E { flags: u32 });
structure!(PitchedDescriptor = 0x2_001F { start: In<u8> });
structure!(CustomPitch = 0x2_0042 { row: usize, slice: usize });

pub struct Bindless {
    pub handle: u64,
    _descriptor: Box<Aligned>,
}

/// The alignment leaves the low bits of a handle free for a sampler, where the SPIR-V reader looks for one.
#[repr(C, align(64))]
struct Aligned(ImageDescriptor);

// SAFETY: the descriptor never changes, and only kernels follow its pointer.
unsafe impl Send for Aligned {}
// SAFETY: as above.
unsafe impl Sync for Aligned {}

fn check(device: &Device) -> Result {
    let name = &device.core.properties().name;
    require!(device.has_bindless_images(), Code::UnsupportedFeature, "{name} has no bindless images");
    Ok(())
}

impl Bindless {
    /// Returns `None` unless the descriptor asks for a bindless image.
    pub fn new<T: Copy>(
        device: &Device,
        descriptor: Descriptor<T>,
        layout: Layout,
        memory: &Arc<Memory>,
    ) -> Result<Option<Self>> {
        const SAMPLED: u32 = 0x2;
        let flags = structure::extension::<BindlessDescriptor, _>(descriptor).map_or(0, |it| it.flags);
        check_enumeration(flags, 0x3, "the bindless flags")?;
        if flags == 0 {
            return Ok(None);
        }
        check(device)?;
        let mut sampler = 0;
        if flags & SAMPLED != 0 {
            let missing =
                || error!(Code::InvalidArgument, "a sampled image needs a sampler's descriptor in pNext");
            let described = structure::extension::<SamplerDescriptor, _>(descriptor).ok_or_else(missing)?;
            sampler = described.sampler()?.bits();
        }
        let pixels = memory.address(&device.core, Access::Write)?;
        // The checker does not track single texels, and no launch says that it writes this image.
        root().runtime.allocations.note_written(pixels..pixels + memory.size());
        let descriptor = Box::new(Aligned(layout.descriptor(pixels)));
        Ok(Some(Self {
            handle: image::handle(&descriptor.0, layout.format) | sampler,
            _descriptor: descriptor,
        }))
    }
}

/// Returns the allocation's bytes that the descriptor wants the image to lie in, if it names any.
pub fn pitched_memory<T: Copy>(
    device: &Device,
    descriptor: Descriptor<T>,
    bytes: usize,
) -> Result<Option<Arc<Memory>>> {
    let Some(PitchedDescriptor { start }) = structure::extension(descriptor) else { return Ok(None) };
    check(device)?;
    let has_own_pitch = structure::extension::<CustomPitch, _>(descriptor).is_some();
    require!(!has_own_pitch, Code::UnsupportedFeature, "an image's rows must have the pitch that Keel gives");
    let start = required(start, "the pitched image's ptr")?;
    require!(
        allocation_at(start).is_some_and(|it| it.contains(start, bytes)),
        Code::InvalidArgument,
        "the image's {bytes} bytes at {start:#x} do not lie in one allocation"
    );
    // SAFETY: the application keeps the allocation for as long as it uses the image.
    Ok(Some(unsafe { Memory::adopt(root().runtime, Home::On(device.core.clone()), start, bytes) }))
}

/// Rows have no gaps between them.
pub fn pitch(
    context: Handle,
    device: Handle,
    width: usize,
    _height: usize,
    pixel_bytes: u32,
    pitch: Out<usize>,
) -> Result {
    check(context::with_device(context, device)?.1)?;
    let bytes = width.checked_mul(pixel_bytes as usize).filter(|&it| it > 0);
    let invalid = || error!(Code::UnsupportedSize, "no row has {width} pixels of {pixel_bytes} bytes");
    pitch.give("rowPitch", || bytes.ok_or_else(invalid))
}
