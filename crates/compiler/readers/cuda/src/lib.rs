//! Converts clang's bitcode for HIP's device code to the form that it would have for OpenCL C.

#![forbid(unsafe_code)]

mod casts;
mod constants;
mod launch_bounds;
mod precision;
mod shifts;

use keel_abi::program::HEAP_POINTER;
use keel_ir::kernel::{UNIFORM_GROUPS, WARP_SYNCHRONOUS, kernels, type_name};
use keel_ir::{DYNAMIC_LOCAL, space};
use keel_llvm::{AttributePlace, Builder, Linkage, Module, Opcode, Type, Value};

use crate::constants::FILE_ID_PREFIX;

const WARP: i32 = 32;

pub fn read(bitcode: &[u8], options: &[u8]) -> Result<Module, String> {
    let module = Module::from_bitcode(bitcode)?;
    if !module.triple().starts_with("spirv64") {
        return Err(format!("the device code is for {}, and must be for spirv64", module.triple()));
    }
    let portable = keel_ir::new_module();
    module.set_triple(&portable.triple());
    module.set_layout_text(&portable.layout_text());
    constants::copy_for_host(&module);
    module.globals().into_iter().for_each(|variable| adopt_variable(&module, variable));
    kernels(&module).into_iter().for_each(adopt_kernel);
    launch_bounds::adopt(&module);
    casts::saturate(&module);
    shifts::clamp_counts(&module);
    precision::relax(&module, options);
    keel_ir::supply_missing_returns(&module);
    Ok(module)
}

fn adopt_variable(module: &Module, variable: Value) {
    let name = variable.name();
    if variable.is_declaration() && variable.ty().address_space() == space::LOCAL {
        let memory = dynamic_local_memory(module);
        variable.replace_uses_with(memory.set_alignment(memory.alignment().max(variable.alignment())));
        variable.erase();
    } else if name == HEAP_POINTER {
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

/// The one variable that every `extern __shared__` array stands for.
fn dynamic_local_memory(module: &Module) -> Value {
    module.global(DYNAMIC_LOCAL).unwrap_or_else(|| {
        let ty = Type::i8().array(0);
        let variable = module.add_global(DYNAMIC_LOCAL, ty, space::LOCAL).set_alignment(16);
        variable.set_initializer(Value::undef(ty));
        variable.set_linkage(Linkage::LLVMLinkOnceODRLinkage);
        variable
    })
}

fn adopt_kernel(kernel: Value) {
    let parameters = kernel.parameters();
    let describe = |kind: &str, text: &dyn Fn(Type) -> String| {
        let texts: Vec<_> = parameters.iter().map(|it| Value::node_text(&text(it.ty()))).collect();
        kernel.set_global_metadata(&format!("kernel_arg_{kind}"), &texts);
    };
    for kind in ["type", "base_type"] {
        describe(kind, &|ty| if ty.is_pointer() { "void*".into() } else { type_name(ty, true) });
    }
    for kind in ["name", "type_qual", "access_qual"] {
        describe(kind, &|_| String::new());
    }
    kernel.set_global_metadata("intel_reqd_sub_group_size", &[Value::i32(WARP)]);
    kernel.set_text_attribute(UNIFORM_GROUPS, "true");
    kernel.set_text_attribute(WARP_SYNCHRONOUS, "true");
    kernel.remove_attribute(AttributePlace::Function, "norecurse");
    if kernel.linkage() == Linkage::LLVMLinkOnceODRLinkage {
        kernel.set_linkage(Linkage::LLVMWeakODRLinkage);
    }
    parameters.into_iter().for_each(store_as_generic);
}

/// Clang stores a pointer argument as global and loads it as generic, which would hide where it points.
fn store_as_generic(parameter: Value) {
    if parameter.ty() != Type::pointer(space::GLOBAL) {
        return;
    }
    for store in
        parameter.users().into_iter().filter(|it| it.is(Opcode::LLVMStore) && it.operand(0) == parameter)
    {
        store.set_operand(
            0,
            Builder::before(store).address_space_cast(parameter, Type::pointer(space::GENERIC)),
        );
    }
}
