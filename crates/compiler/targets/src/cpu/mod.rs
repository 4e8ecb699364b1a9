//! The CPU target.

mod atomics;
mod casts;
mod denormals;
mod doubles;
mod masks;
mod passes;
mod x86;

use keel_abi::check::{CheckMetadata, Checks};
use keel_abi::variant::{Mode, Remark, Scratch, Variant};
use keel_ir::inline_all_but_recursion;
use keel_ir::kernel::NO_OPTIMISATION;
use keel_llvm::{AttributePlace, Builder, Declaration, FileKind, Module};

use passes::Effort;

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
    pub waits_for_groups: bool,
    pub remarks: Vec<Remark>,
    pub check_metadata: CheckMetadata,
}

pub fn generate(bitcode: &[u8], variant: &Variant, output: Output) -> Result<Generated, String> {
    let processor = x86::Processor::new(variant.target)?;
    crate::expand_wide_integers();
    let (module, function) = keel_ir::load_kernel(bitcode, &variant.kernel)?;
    let effort = match variant.mode {
        Mode::Debugged if describes_variables(&module) => Effort::Debuggable,
        Mode::Reference => Effort::Little,
        _ if function.text_attribute(NO_OPTIMISATION).is_some() => Effort::Little,
        _ => Effort::Full,
    };
    let is_scalar = effort == Effort::Debuggable || variant.mode == Mode::Reference;
    let variant = &Variant { width: if is_scalar { Some(1) } else { variant.width }, ..variant.clone() };
    let check_metadata = match variant.mode {
        Mode::Checked(checks) => keel_check::instrument(&module, function, checks)?,
        Mode::Reference => keel_check::instrument(&module, function, Checks::Bounds)?,
        Mode::Plain | Mode::Debugged => CheckMetadata::default(),
    };
    let features = keel_builtins::Features {
        fma: processor.has_fma,
        has_slow_divider: processor.has_slow_divider,
        is_gpu: false,
    };
    let flushes = denormals::prepare(&module, function, effort)?;
    let has_pairs = effort == Effort::Full && keel_builtins::pair_sines(&module);
    casts::expand(&module);
    keel_builtins::link(&module, features)?;
    decide_contraction(&module, processor.has_fma);
    atomics::widen_device_scope(&module);
    let mut kernel = keel_vectoriser::bind(&module, function, variant)?;
    kernel.is_debuggable = effort == Effort::Debuggable;

    processor.adopt(&module);
    inline_all_but_recursion(&module, function);
    if has_pairs {
        module.run_passes("function(sroa,early-cse)", None)?;
    }
    module.run_passes(&passes::scalar(effort), Some(&processor.target))?;
    if flushes {
        keel_ir::denormals::drop_repeated_flushes(&module);
        keel_ir::denormals::expand_flushes(&module);
    }
    let keel_vectoriser::Vectorised { module, scratch, waits_for_groups, lanes, remarks } =
        keel_vectoriser::vectorise(module, &kernel, processor.machine)?;
    if effort != Effort::Debuggable {
        module.strip_debug_info();
    }
    keel_check::define_hooks(&module);
    module.verify().map_err(|fault| format!("internal error: the vectoriser wrote invalid code: {fault}"))?;
    processor.adopt(&module);
    if flushes {
        denormals::set_mode(&module, &variant.kernel);
    }
    module.run_passes(&passes::vector(effort, lanes), Some(&processor.target))?;
    if effort == Effort::Debuggable {
        for function in module.functions().into_iter().filter(|it| !it.is_declaration()) {
            function.add_attribute(AttributePlace::Function, "noinline", 0);
            function.add_attribute(AttributePlace::Function, "optnone", 0);
        }
    }

    if effort == Effort::Full && !processor.machine.has_mask_registers() {
        masks::widen_carried(&module, processor.machine.vector_bits / 32);
        module.run_passes("function(adce)", None)?;
    }
    atomics::test_before_locking(&module);
    x86::expand_clock_reads(&module);

    let bytes = match output {
        Output::Object => processor.target.emit(&module, FileKind::Object)?,
        Output::Assembly => processor.target.emit(&module, FileKind::Assembly)?,
        Output::Ir => module.to_string().into_bytes(),
    };
    Ok(Generated { bytes, scratch, waits_for_groups, remarks, check_metadata })
}

fn describes_variables(module: &Module) -> bool {
    module.functions().into_iter().any(|function| !Declaration::all(function).is_empty())
}

/// Fuses either every multiply-add that the source allows to be fused, or none. The code generator's own
/// choice could differ between vector widths.
fn decide_contraction(module: &Module, fuses: bool) {
    for declaration in module.functions().into_iter().filter(|it| it.name().starts_with("llvm.fmuladd.")) {
        for call in declaration.users() {
            let b = Builder::before(call);
            let operands = call.arguments();
            let flags = call.fast_math();
            let result = if fuses {
                b.intrinsic("llvm.fma", &[call.ty()], &operands)
            } else {
                b.fadd(b.fmul(operands[0], operands[1]).add_fast_math(flags), operands[2])
            };
            call.replace_uses_with(result.add_fast_math(flags));
            call.erase();
        }
    }
}
