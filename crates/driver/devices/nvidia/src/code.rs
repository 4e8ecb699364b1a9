//! The code of one variant of a kernel: how it is made and loaded, and what its launches must supply.

use std::sync::Arc;

use keel_abi::divisors::Divisor;
use keel_abi::program::Module;
use keel_abi::ptx::{CONSTANT_BANK, GpuVariant, OLDEST_ARCHITECTURE, Ptx, entry_name};
use keel_build::Builder;
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock};

use crate::api::Handle;
use crate::context::Context;
use crate::function::{Function, Image};

const MAX_PRIVATE_BYTES: u32 = 511 << 10;

#[derive(Clone)]
pub struct CodeSource {
    pub context: &'static Context,
    pub builder: &'static Builder,
    pub module: Arc<Module>,
}

pub struct Code {
    pub function: Function,
    pub divisors: Vec<Divisor>,
    pub may_wait: bool,
    pub bank: Option<ConstantBank>,
}

/// A module has only one, so launches that use it must not overlap.
pub struct ConstantBank {
    pub address: usize,
    /// The stream of the last launch, and a token of which each launch in flight holds a clone.
    user: Mutex<(Handle, Arc<()>)>,
}

impl ConstantBank {
    /// Returns `None` if a launch in another stream is in flight.
    pub fn claim(&self, stream: Handle) -> Option<Arc<()>> {
        let (last_stream, token) = &mut *lock(&self.user);
        (*last_stream == stream || Arc::strong_count(token) == 1).then(|| {
            *last_stream = stream;
            token.clone()
        })
    }
}

impl CodeSource {
    pub fn generate(&self, variant: &GpuVariant) -> Result<Ptx> {
        self.builder.ptx(&self.module, OLDEST_ARCHITECTURE, vec![variant.clone()]).map_err(|error| {
            Error::new(
                Cause::Resources,
                format!("cannot make the code of kernel {}: {error}", variant.kernel),
            )
        })
    }

    pub fn load(&self, variant: &GpuVariant, ptx: &Ptx, image: &Image) -> Result<Code> {
        let name = &variant.kernel;
        let function = Function::load(self.context, image, &entry_name(name)).map_err(|error| {
            Error::new(error.cause, format!("cannot load the code of kernel {name}: {error}"))
        })?;
        let bytes = function.private_bytes()?;
        if bytes > MAX_PRIVATE_BYTES {
            let needs = format!("{bytes} bytes of private memory for each work-item");
            let message = format!("kernel {name} needs {needs}; the limit is {MAX_PRIVATE_BYTES}");
            return Err(Error::new(Cause::Resources, message));
        }
        let address =
            (!variant.choices.gpu.tables.is_empty()).then(|| function.variable(CONSTANT_BANK)).transpose()?;
        let bank = address.map(|address| ConstantBank { address, user: Mutex::default() });
        let entry = &ptx.entries[0];
        Ok(Code { function, divisors: entry.divisors.clone(), may_wait: entry.may_wait, bank })
    }
}
