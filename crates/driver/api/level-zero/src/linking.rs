//! Dynamic linking. The importing modules and the modules that they may need are linked into one program.
//!
//! An exporter's code is copied into that program. An exporter that has variables switches to that program too, so
//! that each variable exists only once.

use std::sync::Arc;

use keel_abi::program::{ModuleKind, POINTER_PREFIX};
use keel_core::error::Result;
use keel_core::locks::lock;
use keel_core::{error, require};
use keel_ffi::{In, Out};
use keel_platform::root;

use crate::Handle;
use crate::errors::Code;
use crate::log::with_build_log;
use crate::memory::required;
use crate::module::{self, MODULES, Module};

fn has_variables(module: &Module) -> bool {
    let state = lock(&module.state);
    let mut variables = state.program.iter().flat_map(|program| &program.module.globals.variables);
    variables.any(|variable| !variable.name.starts_with(POINTER_PREFIX))
}

/// Returns the listed modules and those that they were linked with before, without duplicates.
fn with_providers(listed: &[Arc<Module>]) -> Vec<Arc<Module>> {
    let mut all: Vec<Arc<Module>> = Vec::new();
    for module in listed {
        for it in [module].into_iter().chain(&lock(&module.state).providers) {
            if !all.iter().any(|known| Arc::ptr_eq(known, it)) {
                all.push(it.clone());
            }
        }
    }
    all
}

fn link(listed: &[Arc<Module>], log: &mut String) -> Result {
    let is_importer = |module: &&Arc<Module>| lock(&module.state).program.is_err();
    let Some(device) = listed.iter().find(is_importer).map(|it| it.device) else { return Ok(()) };
    let mut objects = Vec::new();
    let mut linked = Vec::new();
    let mut relinked = Vec::new();
    for module in with_providers(listed) {
        require!(
            module.device.handle == device.handle,
            Code::ModuleLinkFailure,
            "the modules are for different devices"
        );
        let object = module.linkable()?;
        if object.kind == ModuleKind::Executable {
            *log += "warning: a module that was made from an executable binary exports nothing\n";
            continue;
        }
        if is_importer(&&module) || has_variables(&module) {
            require!(
                !lock(&module.state).is_used,
                Code::ModuleLinkFailure,
                "a module with variables can be linked only once, and before its kernels or pointers are asked for"
            );
            relinked.push(module.clone());
        }
        objects.push(object);
        linked.push(module);
    }
    let built = root().builder.link(&objects.iter().collect::<Vec<_>>(), b"");
    let built = built.map_err(|error| error!(Code::ModuleLinkFailure, "{error}"))?;
    *log += &built.log;
    let program = module::load(device, built.module, log)?;
    for module in &relinked {
        let mut state = lock(&module.state);
        if state.program.is_err() {
            state.providers = linked.iter().filter(|it| !Arc::ptr_eq(it, module)).cloned().collect();
        }
        state.program = Ok(program.clone());
        state.is_used = true;
    }
    Ok(())
}

pub fn link_dynamically(count: u32, modules: In<Handle>, log: Out<Handle>) -> Result {
    required(modules, "phModules")?;
    // SAFETY: `phModules` has `numModules` elements.
    let handles = unsafe { modules.slice(count as usize, "phModules") }?;
    let listed = handles.iter().map(|&it| MODULES.get(it)).collect::<Result<Vec<_>>>()?;
    with_build_log(log, |log| link(&listed, log))
}
