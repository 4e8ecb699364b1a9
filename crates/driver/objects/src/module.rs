//! Loading a module on a device, and finding its kernels.

use std::sync::Arc;

use keel_abi::program::Module;
use keel_core::device::Device;
use keel_core::error::{Cause, Result};
use keel_core::program::Program;
use keel_core::{bail, error};
use keel_platform::root;

/// Fails, with the feature's name, if a kernel needs what the device lacks. Adds to `log` what `KEEL_EXPLAIN` asks for.
pub fn load(device: &Arc<dyn Device>, module: Arc<Module>, log: &mut String) -> Result<Arc<Program>> {
    let properties = device.properties();
    for kernel in &module.kernels {
        if let Some(feature) = properties.capabilities.missing_for(kernel) {
            bail!(Cause::Build, "kernel {} needs {feature}, which {} lacks", kernel.name, properties.name);
        }
    }
    if keel_base::settings::get().explain && properties.capabilities.explains_code {
        *log +=
            &keel_build::explain(root().builder, &module).map_err(|cause| error!(Cause::Build, "{cause}"))?;
    }
    Program::load(root().runtime, device, module)
}

/// Fails with [`Cause::Build`] for a kernel that the compiler left out, and says why it did.
pub fn kernel_index(module: &Module, name: &str) -> Result<usize> {
    if let Some(withdrawn) = module.withdrawn.iter().find(|kernel| kernel.name == name) {
        bail!(Cause::Build, "{withdrawn}");
    }
    let index = module.kernels.iter().position(|kernel| kernel.name == name);
    index.ok_or_else(|| error!(Cause::NotFound, "the module has no kernel named {name:?}"))
}
