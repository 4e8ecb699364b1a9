//! Moves a module from NVPTX's address spaces and conventions to those of the portable module.

use keel_ir::{convention, space};
use keel_llvm::{AttributePlace, Builder, Module, Type, Value};

use crate::calling;

pub const TRIPLE: &str = "nvptx64";
const KERNEL_CONVENTION: u32 = 71;

/// The portable space of each of NVPTX's: generic, global, an unused one, shared, constant and local. The host
/// may write a `__constant__` variable, so it is a global one.
const SPACES: [u32; 6] =
    [space::GENERIC, space::GLOBAL, space::GLOBAL, space::LOCAL, space::GLOBAL, space::PRIVATE];

pub fn convert(module: &Module) {
    let portable = keel_ir::new_module();
    module.set_triple(&portable.triple());
    // Clang has laid out structures with this alignment, which OpenCL C has no type for.
    module.set_layout_text(&format!("{}-i128:128", portable.layout_text()));
    // Files that differ in it could not be linked. Each function has its own denormal mode.
    module.set_flag("nvvm-reflect-ftz", Value::i32(0));

    let constructors = take_constructors(module);
    calling::return_aggregates_in_memory(module);
    calling::copy_aggregate_parameters(module, |function| !is_kernel(function));
    keel_shim::renumber_spaces(module, &SPACES, space::GLOBAL);
    for function in module.functions() {
        for key in ["target-cpu", "target-features", "frame-pointer"] {
            function.remove_text_attribute(key);
        }
        if is_kernel(function) {
            convert_kernel(module, function);
        }
    }
    for constructor in constructors.iter().filter_map(|name| module.function(name)) {
        keel_ir::add_constructor(module, constructor);
    }
}

fn is_kernel(function: Value) -> bool {
    function.calling_convention() == KERNEL_CONVENTION
}

/// Returns their names, in the order in which they run. LLVM's lists must hold plain pointers to functions, so
/// they cannot be renumbered.
fn take_constructors(module: &Module) -> Vec<String> {
    if let Some(list) = module.global("llvm.global_dtors") {
        list.erase();
    }
    let Some(list) = module.global("llvm.global_ctors") else { return Vec::new() };
    let mut entries: Vec<_> = list.initializer().into_iter().flat_map(Value::operands).collect();
    entries.sort_by_key(|entry| entry.operand(0).as_u64());
    let names = entries.into_iter().map(|entry| entry.operand(1).name()).collect();
    list.erase();
    names
}

/// A kernel's pointers point to global memory, and its aggregates lie in private memory.
fn convert_kernel(module: &Module, old: Value) {
    let parameter_type = |(index, parameter): (u32, Value)| {
        if old.has_attribute(AttributePlace::Parameter(index), "byval") {
            Type::pointer(space::PRIVATE)
        } else if parameter.ty().is_pointer() {
            Type::pointer(space::GLOBAL)
        } else {
            parameter.ty()
        }
    };
    let types: Vec<_> = (0..).zip(old.parameters()).map(parameter_type).collect();
    let kernel = keel_ir::signatures::redeclare(module, old, Type::function(Type::void(), &types), 0);
    kernel.set_calling_convention(convention::KERNEL);
    kernel.remove_attribute(AttributePlace::Function, "noinline");
    if !kernel.is_declaration() {
        let b = calling::after_variables(kernel);
        for (before, after) in old.parameters().into_iter().zip(kernel.parameters()) {
            before.replace_uses_with(cast_to(&b, after, before.ty()));
        }
    }
    old.erase();
}

fn cast_to(b: &Builder, value: Value, ty: Type) -> Value {
    if value.ty() == ty { value } else { b.address_space_cast(value, ty) }
}
