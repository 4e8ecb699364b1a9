//! The CPU target.

mod atomics;
mod passes;
mod x86;

use keel_abi::variant::{Remark, Scratch, Variant};
use keel_ir::kernel::NO_OPTIMISATION;
use keel_llvm::{Builder, FileKind, Module};

use keel_ir::inline_all_but_recursion;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Object,
    Assembly,
    /// LLVM IR as text, as it goes to the code generator.
    Ir,
}

pub struct Generated {
    pub bytes: Vec<u8>,
    pub scratch: Scratch,
    pub remarks: Vec<Remark>,
}

pub fn generate(bitcode: &[u8], variant: &Variant, output: Output) -> Result<Generated, String> {
    let processor = x86::Processor::new(variant.target)?;
    let (module, function) = keel_ir::load_kernel(bitcode, &variant.kernel)?;
    let optimises = function.text_attribute(NO_OPTIMISATION).is_none();
    keel_builtins::link(&module, keel_builtins::Features { fma: processor.has_fma, is_gpu: false })?;
    decide_contraction(&module, processor.has_fma);
    atomics::widen_device_scope(&module);
    let kernel = keel_spmd::bind(&module, function, variant)?;

    processor.adopt(&module);
    inline_all_but_recursion(&module, function);
    module.run_passes(&passes::scalar(optimises), Some(&processor.target))?;
    let keel_spmd::Vectorised { module, scratch, lanes, remarks } =
        keel_spmd::vectorise(module, &kernel, processor.machine)?;
    module.strip_debug_info();
    module.verify().map_err(|fault| format!("internal error: the vectoriser wrote invalid code: {fault}"))?;
    processor.adopt(&module);
    module.run_passes(&passes::vector(optimises, lanes), Some(&processor.target))?;

    atomics::test_before_exchanging(&module);

    let bytes = match output {
        Output::Object => processor.target.emit(&module, FileKind::Object)?,
        Output::Assembly => processor.target.emit(&module, FileKind::Assembly)?,
        Output::Ir => module.to_string().into_bytes(),
    };
    Ok(Generated { bytes, scratch, remarks })
}

/// Fuses every multiply-add that the source allows to be, or none. Left to the code generator, the choice
/// could differ from one width to another.
fn decide_contraction(module: &Module, fuses: bool) {
    for declaration in module.functions().into_iter().filter(|it| it.name().starts_with("llvm.fmuladd.")) {
        for call in declaration.users() {
            let (b, operands, flags) = (Builder::before(call), call.arguments(), call.fast_math());
            let result = match fuses {
                true => b.intrinsic("llvm.fma", &[call.ty()], &operands),
                false => b.fadd(b.fmul(operands[0], operands[1]).add_fast_math(flags), operands[2]),
            };
            call.replace_uses_with(result.add_fast_math(flags));
            call.erase();
        }
    }
}
