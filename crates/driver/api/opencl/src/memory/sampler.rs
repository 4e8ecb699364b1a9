//! Samplers.

use std::sync::Arc;

use keel_abi::image::{self, Addressing};
use keel_core::error::Result;
use keel_core::{bail, require};
use opencl_sys::*;

use crate::common::errors::ErrorCallback;
use crate::common::handle::{Created, Handle, Id, Object, created};
use crate::common::info::{Info, unknown_query};
use crate::common::pointers::{In, Properties};
use crate::devices::context::Context;

const MODES: [(cl_addressing_mode, Addressing); 5] = [
    (CL_ADDRESS_NONE, Addressing::None),
    (CL_ADDRESS_CLAMP_TO_EDGE, Addressing::ClampToEdge),
    (CL_ADDRESS_CLAMP, Addressing::Clamp),
    (CL_ADDRESS_REPEAT, Addressing::Repeat),
    (CL_ADDRESS_MIRRORED_REPEAT, Addressing::MirroredRepeat),
];

pub struct Sampler {
    id: Id<Self>,
    pub context: Arc<Context>,
    pub state: image::Sampler,
    properties: Properties,
}

impl Object for Sampler {
    const INVALID: cl_int = CL_INVALID_SAMPLER;
    const NAME: &'static str = "sampler";

    fn id(&self) -> &Id<Self> {
        &self.id
    }

    fn error_callback(&self) -> Option<ErrorCallback> {
        self.context.error_callback()
    }
}

fn new(
    context: Handle<Context>,
    [normalized, mode, filter]: [u64; 3],
    properties: Properties,
) -> Result<Created> {
    let context = context.get()?;
    require!(normalized <= 1, CL_INVALID_VALUE, "normalized_coords is {normalized}, which is no cl_bool");
    let Some(&(_, addressing)) = MODES.iter().find(|row| u64::from(row.0) == mode) else {
        bail!(CL_INVALID_VALUE, "addressing_mode {mode:#x} is not a mode of addressing")
    };
    let linear = filter == u64::from(CL_FILTER_LINEAR);
    require!(
        linear || filter == u64::from(CL_FILTER_NEAREST),
        CL_INVALID_VALUE,
        "filter_mode {filter:#x} is not a filter"
    );
    let state = image::Sampler { normalized: normalized == 1, addressing, linear };
    created(Sampler { id: Id::new(), context, state, properties })
}

pub fn create(
    context: Handle<Context>,
    normalized: cl_bool,
    mode: cl_addressing_mode,
    filter: cl_filter_mode,
) -> Result<Created> {
    new(context, [normalized, mode, filter].map(u64::from), Properties::default())
}

pub fn create_with_properties(context: Handle<Context>, list: In<u64>) -> Result<Created> {
    let defaults = [
        (CL_SAMPLER_NORMALIZED_COORDS, CL_TRUE),
        (CL_SAMPLER_ADDRESSING_MODE, CL_ADDRESS_CLAMP),
        (CL_SAMPLER_FILTER_MODE, CL_FILTER_NEAREST),
    ];
    let properties = Properties::read(list, &defaults.map(|row| row.0.into()), CL_INVALID_VALUE)?;
    new(context, defaults.map(|(name, default)| properties.get(name).unwrap_or(default.into())), properties)
}

pub fn info(sampler: Handle<Sampler>, name: cl_sampler_info) -> Result<Info> {
    let sampler = sampler.get()?;
    let image::Sampler { normalized, addressing, linear } = sampler.state;
    Ok(match name {
        CL_SAMPLER_REFERENCE_COUNT => Info::of(sampler.id.references()),
        CL_SAMPLER_CONTEXT => Info::of(sampler.context.handle()),
        CL_SAMPLER_NORMALIZED_COORDS => Info::of(normalized),
        CL_SAMPLER_ADDRESSING_MODE => {
            Info::list(MODES.iter().filter(|row| row.1 == addressing).map(|row| row.0))
        }
        CL_SAMPLER_FILTER_MODE => Info::of(if linear { CL_FILTER_LINEAR } else { CL_FILTER_NEAREST }),
        CL_SAMPLER_PROPERTIES => Info::list(sampler.properties.words.iter().copied()),
        _ => return Err(unknown_query(name)),
    })
}
