//! Builds a fused kernel, in which values pass from part to part in registers.

use keel_abi::fusion::{Fusion, Parameter, Part, Sharing};
use keel_abi::program::ARGUMENT_ALIGNMENT;
use keel_ir::denormals::{assumes_flushing, flush_in_software};
use keel_ir::kernel::FLUSHES_DENORMALS;
use keel_ir::{convention, space};
use keel_llvm::{AttributePlace, Builder, Module, Opcode, Type, Value};

use crate::flat::Flat;
use crate::intermediates::{self, forward};

/// Returns a module with one kernel, which has yet to be described.
pub fn fuse(modules: &[&[u8]], fusion: &Fusion) -> Result<Module, String> {
    let mut module = keel_ir::new_module();
    let kernel = declare(&module, fusion);
    let b = Builder::at_end(kernel.append_block());
    let parameters = kernel.parameters();
    let flats = fusion.parts.iter().map(|part| Flat::new(modules[part.module], &part.kernel));
    let flats = flats.collect::<Result<Vec<_>, _>>()?;
    agree_on_denormals(kernel, &flats);
    for (index, (part, flat)) in fusion.parts.iter().zip(flats).enumerate() {
        let name = format!("keel_part_{index}");
        module.link(linked_part(flat, part, &name, kernel.value_type()))?;
        let mut arguments = parameters.clone();
        let block = arguments.last_mut().expect("the block is a parameter");
        *block = b.offset(*block, Value::i64(part.block_offset.into()));
        b.call(module.function(&name).expect("it was linked"), &arguments);
    }
    b.ret(None);
    keel_ir::inline_all_but_recursion(&module, kernel);
    module.run_passes("always-inline,globaldce", None)?;
    forward(&module)?;
    let name = kernel.name();
    for (index, &parameter) in fusion.parameters.iter().enumerate() {
        if parameter == Parameter::Pointer(Sharing::Unobserved) {
            module = intermediates::drop_stores(module, &name, index)?;
        }
    }
    module.run_passes("function(adce),globaldce", None)?;
    Ok(module)
}

/// Chooses the fused kernel's denormal mode. If the parts differ, those that flush do so in software.
fn agree_on_denormals(kernel: Value, parts: &[Flat]) {
    let flushing: Vec<_> = parts.iter().filter(|part| assumes_flushing(part.function)).collect();
    if flushing.len() == parts.len() {
        kernel.set_text_attribute(FLUSHES_DENORMALS, "");
        return;
    }
    for part in flushing {
        part.module.functions().into_iter().filter(|it| !it.is_declaration()).for_each(flush_in_software);
    }
}

fn declare(module: &Module, fusion: &Fusion) -> Value {
    let types = fusion.parameters.iter().map(|parameter| match parameter {
        Parameter::Integer { bytes } => Type::int(8 * bytes),
        Parameter::Pointer(_) => Type::pointer(space::GLOBAL),
    });
    let types: Vec<_> = types.chain([Type::pointer(space::PRIVATE)]).collect();
    let names: Vec<_> = fusion.parts.iter().map(|part| part.kernel.as_str()).collect();
    let kernel = module.add_function(&names.join("+"), Type::function(Type::void(), &types));
    kernel.set_calling_convention(convention::KERNEL);
    for (n, parameter) in (0..).zip(&fusion.parameters) {
        if let Parameter::Pointer(Sharing::Exclusive | Sharing::Unobserved) = parameter {
            kernel.add_attribute(AttributePlace::Parameter(n), "noalias", 0);
        }
    }
    let block = AttributePlace::Parameter(fusion.parameters.len() as u32);
    kernel.add_type_attribute(block, "byval", Type::i8().array(fusion.block_bytes.into()));
    kernel.add_attribute(block, "align", ARGUMENT_ALIGNMENT as u64);
    for kind in ["name", "type", "base_type", "type_qual", "access_qual"] {
        kernel.set_global_metadata(&format!("kernel_arg_{kind}"), &vec![Value::node_text(""); types.len()]);
    }
    kernel
}

/// Returns a module whose function `name` has the fused kernel's type, and takes the part's own argument
/// block.
fn linked_part(flat: Flat, part: &Part, name: &str, ty: Type) -> Module {
    let function = flat.module.add_function(name, ty);
    let parameters = function.parameters();
    for instruction in flat.function.instructions() {
        if let Some((_, index)) =
            flat.word(instruction).and_then(|word| part.links.iter().find(|it| it.0 == word))
        {
            instruction.replace_uses_with(converted(
                &Builder::before(instruction),
                parameters[*index],
                instruction.ty(),
            ));
        } else if instruction.is(Opcode::LLVMStore) {
            keep_rounding(instruction);
        }
    }
    flat.block().replace_uses_with(parameters[parameters.len() - 1]);
    flat.function.blocks().into_iter().for_each(|block| block.move_to(function));
    flat.function.erase();
    flat.module
}

fn converted(b: &Builder, word: Value, to: Type) -> Value {
    match (word.ty().is_pointer(), to.is_pointer()) {
        (true, true) => b.address_space_cast(word, to),
        (true, false) => b.ptrtoint(word, to),
        (false, true) => b.inttoptr(word, to),
        (false, false) => b.resize(word, to, false),
    }
}

/// Fences a stored value, since relaxed maths may reassociate within a kernel but must round what it stores.
fn keep_rounding(store: Value) {
    let value = store.operand(0);
    let element = if value.ty().is_vector() { value.ty().element() } else { value.ty() };
    let is_relaxed = || store.block().function().instructions().into_iter().any(|it| it.fast_math() != 0);
    if element.is_float() && value.is_instruction() && is_relaxed() {
        store.set_operand(
            0,
            Builder::before(store).intrinsic("llvm.arithmetic.fence", &[value.ty()], &[value]),
        );
    }
}
