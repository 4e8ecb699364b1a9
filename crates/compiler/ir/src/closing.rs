//! Closes a linked module by internalising its symbols, and later extracts single kernels from it.

use keel_llvm::{AttributePlace, Builder, Linkage, Module, Opcode, Type, Value};

use crate::kernel::{is_kernel, kernels};
use crate::{convention, space};

/// The name of the kernel that runs a program's C++ constructors, if it has any.
pub const CONSTRUCTOR: &str = "__keel_construct";

const CONSTRUCTORS: &str = "llvm.global_ctors";

/// Keeps the kernels, the program-scope variables and what they use. Everything else is internalised or
/// deleted.
pub fn close(module: &Module) -> Result<(), String> {
    for alias in module.aliases() {
        alias.replace_uses_with(alias.operand(0));
        alias.set_linkage(Linkage::LLVMInternalLinkage);
    }
    gather_constructors(module);
    for name in ["llvm.used", "llvm.compiler.used", "llvm.global.annotations", "llvm.global_dtors"] {
        if let Some(list) = module.global(name) {
            list.erase();
        }
    }
    for function in module.functions().into_iter().filter(|function| !function.is_declaration()) {
        function.internalize();
        function.remove_attribute(AttributePlace::Function, "optnone");
        if is_kernel(function) {
            function.set_linkage(Linkage::LLVMExternalLinkage);
        }
    }
    for variable in module.globals().into_iter().filter(|variable| !variable.is_declaration()) {
        if variable.is_read_only() || variable.ty().address_space() != space::GLOBAL {
            variable.internalize();
        }
    }
    module.run_passes("globaldce", None)
}

/// Makes a function without parameters run before the program's first kernel.
pub fn add_constructor(module: &Module, function: Value) {
    let pointer = Type::pointer(0);
    let ty = Type::structure(&[Type::i32(), pointer, pointer], false);
    let mut entries = vec![Value::composite(ty, &[Value::i32(0xFFFF), function, Value::zero(pointer)])];
    if let Some(list) = module.global(CONSTRUCTORS) {
        entries.splice(..0, list.initializer().into_iter().flat_map(Value::operands));
        list.erase();
    }
    let list = module.add_global(CONSTRUCTORS, ty.array(entries.len() as u64), space::GLOBAL);
    list.set_initializer(Value::array(ty, &entries));
    list.set_linkage(Linkage::LLVMAppendingLinkage);
}

fn gather_constructors(module: &Module) {
    let Some(list) = module.global(CONSTRUCTORS) else { return };
    let entries = list.initializer().into_iter().flat_map(Value::operands);
    let mut constructors: Vec<_> =
        entries.map(|entry| (entry.operand(0).as_u64(), entry.operand(1))).collect();
    constructors.sort_by_key(|&(priority, _)| priority);
    list.erase();
    let kernel = module.add_function(CONSTRUCTOR, Type::function(Type::void(), &[]));
    kernel.set_calling_convention(convention::KERNEL);
    let builder = Builder::at_end(kernel.append_block());
    for (_, constructor) in constructors {
        constructor.set_calling_convention(convention::FUNCTION);
        builder.call(constructor, &[]);
    }
    builder.ret(None);
}

/// Extracts one kernel, with what it reaches, from an executable module. No other function's body is read.
pub fn load_kernel(bitcode: &[u8], name: &str) -> Result<(Module, Value), String> {
    let whole = Module::from_bitcode_lazily(bitcode)?;
    // The linker takes an internal function only if something uses it.
    kernels(&whole).into_iter().filter(|kernel| kernel.name() != name).for_each(Value::internalize);
    let module = Module::new(name);
    module.link(whole)?;
    drop_type_based_aliasing(&module);
    allow_undefined_values(&module);
    let kernel = module.function(name).filter(|&function| is_kernel(function));
    Ok((module, kernel.ok_or_else(|| format!("the program has no kernel '{name}'"))?))
}

/// Drops type-based alias metadata, because GPU programs read memory as other types than they wrote. Stored
/// binaries may still have it.
fn drop_type_based_aliasing(module: &Module) {
    let instructions = module.functions().into_iter().flat_map(Value::instructions);
    for access in
        instructions.filter(|it| it.is(Opcode::LLVMLoad) || it.is(Opcode::LLVMStore) || it.is_call())
    {
        access.set_metadata("tbaa", None);
        access.set_metadata("tbaa.struct", None);
    }
}

/// Drops the attributes that make undefined values undefined behaviour. Work-items may pass an uninitialised
/// variable to a shuffle if no lane reads their value, and a function that lacks its `return` may give a null
/// reference. From clang's attributes, LLVM would conclude that such paths are never taken.
fn allow_undefined_values(module: &Module) {
    for function in module.functions().into_iter().filter(|&it| !is_kernel(it)) {
        let parameters =
            (0..function.parameters().len() as u32).map(|n| (AttributePlace::Parameter(n), "noundef"));
        let result = ["noundef", "nonnull", "dereferenceable"].map(|name| (AttributePlace::Result, name));
        for (place, name) in
            parameters.chain(result).filter(|&(place, name)| function.has_attribute(place, name))
        {
            let calls = function.users().into_iter().filter(|user| user.is_call());
            calls.chain([function]).for_each(|owner| owner.remove_attribute(place, name));
        }
    }
}
