//! Where the CPU's machine code comes from: the compiler, or its cache.

use std::sync::Arc;

use keel_abi::program::Module;
use keel_abi::variant::{self, CpuTarget, Variant};
use keel_build::Builder;
use keel_core::error::{Cause, Error, Result};
use keel_sys::loader::Library;

#[derive(Clone)]
pub struct CodeSource {
    pub builder: &'static Builder,
    pub target: CpuTarget,
    pub module: Arc<Module>,
}

impl CodeSource {
    pub fn generate(&self, variant: &Variant) -> Result<(variant::Code, Library)> {
        let name = &variant.kernel;
        let to_error = |verb: &str, cause: &dyn std::fmt::Display| {
            Error::new(Cause::Resources, format!("cannot {verb} the code of kernel {name}: {cause}"))
        };
        let code = self.builder.generate(&self.module, variant).map_err(|error| to_error("make", &error))?;
        if code.uses_amx && !keel_sys::processor::request_amx() {
            keel_base::log::line(format_args!(
                "kernel {name} runs without AMX, which the system has refused"
            ));
            let mut variant = variant.clone();
            variant.target.dot_products.of_tiles = false;
            return self.generate(&variant);
        }
        let library = Library::load(&code.library, &format!("{}{name}", variant::ENTRY_PREFIX))
            .map_err(|error| to_error("load", &error))?;
        Ok((code, library))
    }
}
