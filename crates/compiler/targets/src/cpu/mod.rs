//! The CPU target.

mod amx;
mod atomics;
mod casts;
mod constants;
mod denormals;
mod dots;
mod doubles;
mod extremes;
mod factors;
mod lowering;
mod mask_extensions;
mod masks;
mod passes;
mod permutes;
mod prefix_masks;
mod registers;
mod swaps;
mod x86;

use crate::rounding::{self, Fusion};
use keel_abi::check::{CheckMetadata, Checks};
use keel_abi::choices::{Adjustment, Alternatives};
use keel_abi::messages::Listing;
use keel_abi::passes::Pass;
use keel_abi::variant::{Code, Mode, Variant};
use keel_ir::arguments::specialisable;
use keel_ir::kernel::{IS_EXPLICIT_SIMD, NO_OPTIMISATION};
use keel_ir::ops::Op;
use keel_llvm::{Declaration, FileKind, Module, Value};
use keel_vectoriser::{Kernel, Printer, Vectorised};

use passes::Effort;
use x86::Processor;

/// A kernel with more instructions than this gets quick code, until it has proved hot.
const HUGE_KERNEL: usize = 40_000;

/// The code's `library` is an object that has yet to be linked, or else the listing.
pub fn generate(bitcode: &[u8], variant: &Variant, listing: Option<Listing>) -> Result<Code, String> {
    let processor = Processor::new(variant.target)?;
    crate::expand_wide_integers();
    let printer = Printer::new(if let Some(Listing::Ir(pass)) = listing { Some(pass) } else { None });
    let Scalar { module, mut kernel, is_scalar, effort, flushes, check_metadata } =
        scalar_code(bitcode, variant, &processor, &printer)?;
    let may_choose = effort == Effort::Full && variant.mode == Mode::Plain;
    let suits_amx = effort == Effort::Full && amx::may_apply(&module, &processor);
    let may_be_quick = may_choose && !variant.choices.is_hot && !suits_amx;
    let is_quick = may_be_quick && size(&module) > HUGE_KERNEL;
    let sums = if may_choose { keel_vectoriser::mark_sums(&module, &kernel) } else { Default::default() };
    let mut alternatives = Alternatives { is_quick, ..Alternatives::default() };
    let mut may_unroll = false;
    if is_quick {
        kernel.prefer_quick_code(&module);
    } else if may_choose {
        alternatives.integers = specialisable(keel_vectoriser::integer_arguments(&module, &kernel));
        alternatives.buffers =
            keel_vectoriser::buffer_arguments(&module, &kernel).into_iter().map(|(field, _)| field).collect();
        if flushes && variant.choices.makes_constants() {
            keel_ir::denormals::flush_results(&module);
        }
        if keel_vectoriser::specialise(&module, &kernel, &variant.choices) {
            passes::simplify(&module, effort, variant.passes, &processor)?;
        }
        may_unroll = module.functions().into_iter().any(|it| keel_ir::has_loop(it) || has_barrier(it));
        if variant.choices.unrolls_further {
            passes::unroll_further(&module, &processor.target)?;
        }
    }
    if flushes {
        keel_ir::denormals::drop_repeated_flushes(&module);
        keel_ir::denormals::expand_flushes(&module);
    }
    printer.after(Pass::KeepLoops, &module);
    printer.after(Pass::Simplify, &module);
    printer.after(Pass::PrivatiseSums, &module);

    let Vectorised {
        module,
        scratch,
        may_suspend,
        polls,
        waits_for_groups,
        factor,
        observes_factor,
        groups_at_once,
        remarks,
        estimates,
        plain_factors,
    } = keel_vectoriser::vectorise(module, &kernel, processor.machine, &printer)?;
    // A suspended work-group is resumed alone, and may run for long without returning to the search.
    if may_suspend && (is_quick || kernel.merges_groups()) {
        let mut variant = Variant { has_many_groups: false, ..variant.clone() };
        variant.choices.is_hot = true;
        return generate(bitcode, &variant, listing);
    }
    if may_choose && !is_quick && !is_scalar && variant.width.is_none() && !observes_factor {
        alternatives.adjustments = factors::promising(&estimates, &plain_factors, factor)
            .into_iter()
            .map(Adjustment::Factor)
            .collect();
    }
    if may_unroll {
        alternatives.adjustments.insert(alternatives.adjustments.len().min(2), Adjustment::UnrollFurther);
    }
    if polls {
        alternatives = Alternatives::default();
    }
    let effort = if is_quick { Effort::Little } else { effort };
    // AMX rounds a long sum in its own way, so the first code decides on it for all candidates.
    let may_use_amx = suits_amx && !variant.choices.is_candidate();
    let uses_amx = lowering::finish(&module, &processor, variant, effort, factor, flushes, may_use_amx)?;
    if uses_amx {
        alternatives = Alternatives::default();
    }
    printer.after(Pass::Optimise, &module);

    processor.choose_schedulers(&module);
    let quick_target = is_quick.then(|| processor.quick_target()).transpose()?;
    let target = quick_target.as_ref().unwrap_or(&processor.target);
    let library = match listing {
        None => target.emit(&module, FileKind::Object)?,
        Some(Listing::Assembly) => target.emit(&module, FileKind::Assembly)?,
        Some(Listing::Ir(_)) => printer.into_text().unwrap_or_default().into_bytes(),
    };
    Ok(Code {
        library,
        scratch,
        polls,
        waits_for_groups,
        groups_at_once,
        remarks,
        estimates,
        alternatives,
        sums,
        uses_amx,
        check_metadata,
    })
}

/// The optimised code of one work-item.
struct Scalar {
    module: Module,
    kernel: Kernel,
    /// Whether one work-item must run at a time.
    is_scalar: bool,
    effort: Effort,
    /// Whether the processor must flush denormals.
    flushes: bool,
    check_metadata: CheckMetadata,
}

fn scalar_code(
    bitcode: &[u8],
    variant: &Variant,
    processor: &Processor,
    printer: &Printer,
) -> Result<Scalar, String> {
    let (module, function) = keel_ir::load_kernel(bitcode, &variant.kernel)?;
    let effort = match variant.mode {
        Mode::Debugged if describes_variables(&module) => Effort::Debuggable,
        Mode::Reference => Effort::Little,
        _ if function.text_attribute(NO_OPTIMISATION).is_some() => Effort::Little,
        _ => Effort::Full,
    };
    let is_explicit = function.text_attribute(IS_EXPLICIT_SIMD).is_some();
    let is_scalar = effort == Effort::Debuggable || variant.mode == Mode::Reference || is_explicit;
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
    rounding::decide_contraction(&module, processor.has_fma);
    atomics::widen_device_scope(&module);
    let mut kernel = keel_vectoriser::bind(&module, function, variant, processor.machine)?;
    kernel.is_debuggable = effort == Effort::Debuggable;
    processor.adopt(&module);
    printer.after(Pass::Bind, &module);

    if effort != Effort::Debuggable {
        module.run_passes(passes::BEFORE_INLINING, None)?;
    }
    if has_pairs {
        module.run_passes("function(early-cse)", None)?;
    }
    if effort != Effort::Debuggable && variant.passes.has(Pass::KeepCalls) {
        keel_ir::inline_by_cost(&module, function);
    } else {
        keel_ir::inline_all_but_recursion(&module, function);
    }
    module.run_passes(passes::INLINE, Some(&processor.target))?;
    printer.after(Pass::KeepCalls, &module);
    passes::simplify(&module, effort, variant.passes, processor)?;
    let fusion = if processor.has_fma { Fusion::UnsharedProducts } else { Fusion::Never };
    rounding::settle_fast_math(&module, fusion);
    extremes::expand(&module, flushes);
    Ok(Scalar { module, kernel, is_scalar, effort, flushes, check_metadata })
}

fn has_barrier(function: Value) -> bool {
    function.instructions().into_iter().any(|it| Op::of(it) == Some(Op::Barrier))
}

fn size(module: &Module) -> usize {
    module.functions().iter().map(|it| it.instructions().len()).sum()
}

fn describes_variables(module: &Module) -> bool {
    module.functions().into_iter().any(|function| !Declaration::all(function).is_empty())
}
