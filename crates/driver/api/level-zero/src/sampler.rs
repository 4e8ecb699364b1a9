//! Samplers.

use std::sync::Arc;

use keel_abi::image::{Addressing, Sampler};
use keel_core::error::Result;
use keel_ffi::{Handles, Out};

use crate::errors::check_enumeration;
use crate::structure::{self, Descriptor, structure};
use crate::{Handle, context};

pub static SAMPLERS: Handles<Sampler> = Handles::new("sampler");

structure!(SamplerDescriptor = 0x1F { addressing: u32, filter: u32, is_normalized: u8 });

impl SamplerDescriptor {
    pub fn sampler(self) -> Result<Sampler> {
        use Addressing::*;
        check_enumeration(self.addressing, 4, "addressMode")?;
        check_enumeration(self.filter, 1, "filterMode")?;
        let addressing = [None, Repeat, ClampToEdge, Clamp, MirroredRepeat][self.addressing as usize];
        Ok(Sampler { normalized: self.is_normalized != 0, addressing, linear: self.filter == 1 })
    }
}

pub fn create(
    context: Handle,
    device: Handle,
    descriptor: Descriptor<SamplerDescriptor>,
    sampler: Out<Handle>,
) -> Result {
    context::with_device(context, device)?;
    let new = structure::read(descriptor, "desc")?.sampler()?;
    sampler.give("phSampler", || Ok(SAMPLERS.add(Arc::new(new))))
}

pub fn destroy(sampler: Handle) -> Result {
    SAMPLERS.remove(sampler).map(drop)
}
