//! Converts clang's NVPTX bitcode of HIP's and CUDA's device code to the form that it would have for OpenCL C.

#![forbid(unsafe_code)]

mod alignment;
mod calling;
mod casts;
mod constants;
mod launch_bounds;
mod launches;
mod nvptx;
mod nvvm;
mod options;
mod precision;
mod shifts;

use keel_abi::program::{HEAP_POINTER, LAUNCH_QUEUE_POINTER};
use keel_ir::kernel::{kernels, mark_as_cuda};
use keel_ir::space;
use keel_llvm::{AttributePlace, Linkage, Module, Value};

use crate::constants::FILE_ID_PREFIX;
use crate::options::Options;

/// The headers give this to the name of a `__shared__` variable that must start as zeros.
const ZEROED_PREFIX: &str = "keel.zeroed.";

pub fn read(bitcode: &[u8], options: &[u8]) -> Result<Module, String> {
    convert(Module::from_bitcode(bitcode)?, options)
}

pub fn convert(module: Module, options: &[u8]) -> Result<Module, String> {
    if !module.triple().starts_with(nvptx::TRIPLE) {
        return Err(format!("the device code is for {}, and must be for {}", module.triple(), nvptx::TRIPLE));
    }
    let options = Options::parse(options);
    launches::join_calls(&module);
    alignment::limit(&module);
    nvptx::convert(&module);
    constants::copy_for_host(&module);
    module.globals().into_iter().for_each(|variable| adopt_variable(&module, variable, &options));
    kernels(&module).into_iter().for_each(|kernel| adopt_kernel(kernel, &options));
    launch_bounds::adopt(&module);
    casts::saturate(&module);
    shifts::clamp_counts(&module);
    precision::relax(&module, &options);
    keel_ir::supply_missing_returns(&module);
    nvvm::lower_intrinsics(&module);
    keel_ptx::lower_inline_assembly(&module)?;
    Ok(module)
}

fn adopt_variable(module: &Module, variable: Value, options: &Options) {
    let name = variable.name();
    if variable.is_declaration() && variable.ty().address_space() == space::LOCAL {
        // Another file defines it.
        if options.is_relocatable && module.layout().size(variable.value_type()) > 0 {
            return;
        }
        let memory = keel_ir::dynamic_local_memory(module);
        variable.replace_uses_with(memory.set_alignment(memory.alignment().max(variable.alignment())));
        variable.erase();
    } else if name.starts_with(ZEROED_PREFIX) {
        variable.set_initializer(Value::zero(variable.value_type()));
    } else if name == HEAP_POINTER || name == LAUNCH_QUEUE_POINTER {
        variable.set_initializer(Value::zero(variable.value_type()));
        variable.set_externally_initialized(false);
        variable.set_linkage(Linkage::LLVMWeakODRLinkage);
    } else if variable.is_declaration() {
        // Clang renames a static variable that the host uses, and relocatable code may still refer to its old
        // name.
        let is_renamed =
            |other: &Value| other.name().strip_prefix(&name).is_some_and(|it| it.starts_with(".static."));
        if let Some(renamed) = module.globals().into_iter().find(is_renamed) {
            variable.replace_uses_with(renamed);
        }
    } else if name.starts_with(FILE_ID_PREFIX) {
        variable.internalize();
    } else if variable.is_externally_initialized() {
        // The host may write it, even if it is `__constant__` or no kernel uses it.
        variable.set_externally_initialized(false);
        variable.set_read_only(false);
        if variable.linkage() == Linkage::LLVMLinkOnceODRLinkage {
            variable.set_linkage(Linkage::LLVMWeakODRLinkage);
        }
    }
}

fn adopt_kernel(kernel: Value, options: &Options) {
    mark_as_cuda(kernel, options.architecture);
    kernel.remove_attribute(AttributePlace::Function, "norecurse");
    if kernel.linkage() == Linkage::LLVMLinkOnceODRLinkage {
        kernel.set_linkage(Linkage::LLVMWeakODRLinkage);
    }
}
