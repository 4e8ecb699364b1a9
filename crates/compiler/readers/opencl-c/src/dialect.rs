//! Removes from a module what is peculiar to clang.

use keel_ir::convention;
use keel_ir::kernel::{BODY_PREFIX, NO_OPTIMISATION, is_kernel, kernels};
use keel_llvm::{AttributePlace, Builder, Linkage, Module, Opcode, Type, Value};

pub fn normalise(module: &Module, optimise: bool) {
    for function in module.functions() {
        // Clang marks every function `norecurse`, since OpenCL C forbids recursion. Keel allows it.
        function.remove_attribute(AttributePlace::Function, "norecurse");
        // By C99's rule a plain `inline` defines nothing, but programs count on its being inlined.
        if function.linkage() == Linkage::LLVMAvailableExternallyLinkage {
            function.internalize();
        }
        if function.name().starts_with(BODY_PREFIX) {
            function.remove_attribute(AttributePlace::Function, "noinline");
        }
        if is_kernel(function) && !optimise {
            function.set_text_attribute(NO_OPTIMISATION, "");
        }
    }
    fold_sampler_literals(module);
    replace_poison_quotients(module);
    keel_ir::supply_missing_returns(module);
}

/// Replaces poison integers by zero. Clang folds `1 / 0` to poison, which would turn an unspecified value
/// into undefined behaviour.
fn replace_poison_quotients(module: &Module) {
    for instruction in module.functions().into_iter().flat_map(Value::instructions) {
        // These instructions legitimately build a vector up from poison.
        if instruction.is(Opcode::LLVMInsertElement) || instruction.is(Opcode::LLVMShuffleVector) {
            continue;
        }
        for (index, operand) in (0..).zip(instruction.operands()) {
            if operand.is_undefined() && operand.ty().element().is_int() {
                instruction.set_operand(index, Value::zero(operand.ty()));
            }
        }
    }
}

fn fold_sampler_literals(module: &Module) {
    let Some(translate) = module.function("__translate_sampler_initializer") else { return };
    for call in translate.users() {
        call.replace_uses_with(Builder::before(call).resize(call.operand(0), Type::i64(), false));
        call.erase();
    }
    translate.erase();
}

/// Makes calls of a kernel call its body. One object may declare as a plain function what another defines as
/// a kernel.
pub fn redirect_kernel_calls(module: &Module) {
    for kernel in kernels(module) {
        let Some(body) = module.function(&format!("{BODY_PREFIX}{}", kernel.name())) else { continue };
        for call in kernel.users().into_iter().filter(|user| user.callee() == Some(kernel)) {
            call.set_operand(call.operand_count() - 1, body);
            call.set_calling_convention(convention::FUNCTION);
        }
    }
}
