//! Takes the vectoriser's output to the code generator.

use keel_abi::variant::{ENTRY_PREFIX, Variant};
use keel_abi::vector_factor::VectorFactor;
use keel_llvm::{AttributePlace, Module};

use super::passes::{self, Effort};
use super::x86::{self, Processor};
use super::{
    amx, atomics, constants, denormals, dots, mask_extensions, masks, permutes, prefix_masks, swaps,
};

/// Returns whether the code uses AMX.
pub fn finish(
    module: &Module,
    processor: &Processor,
    variant: &Variant,
    effort: Effort,
    factor: VectorFactor,
    flushes: bool,
    may_use_amx: bool,
) -> Result<bool, String> {
    if effort != Effort::Debuggable {
        module.strip_debug_info();
    }
    keel_check::define_hooks(module);
    module.verify().map_err(|fault| format!("internal error: the vectoriser wrote invalid code: {fault}"))?;
    processor.adopt(module);
    let entry =
        module.function(&format!("{ENTRY_PREFIX}{}", variant.kernel)).expect("the vectoriser wrote an entry");
    if flushes {
        denormals::set_mode(module, entry);
    }
    // A matrix product shows only once the shuffles' indices are known, so its dot products wait until then.
    if !may_use_amx {
        dots::lower(module, processor);
    }
    module.run_passes(&passes::vector(effort, factor.lanes()), Some(&processor.target))?;
    // A constant ID could fold a product away, and its flush with it.
    if variant.choices.unrolls_further && !flushes {
        passes::unroll_simd_groups(module, &processor.target)?;
    }
    let has_short_accesses = effort == Effort::Full && prefix_masks::shorten_accesses(module);
    let has_permutes = permutes::lower(module, processor.machine.vector_bits);
    if effort == Effort::Full && (has_short_accesses || has_permutes) {
        module.run_passes(passes::AFTER_PERMUTES, Some(&processor.target))?;
    }
    let uses_amx = may_use_amx && amx::lower(module, entry);
    if may_use_amx {
        module.run_passes("function(adce)", None)?;
        dots::lower(module, processor);
        module.run_passes(passes::AFTER_PERMUTES, Some(&processor.target))?;
    }
    if effort == Effort::Debuggable {
        for function in module.functions().into_iter().filter(|it| !it.is_declaration()) {
            function.add_attribute(AttributePlace::Function, "noinline", 0);
            function.add_attribute(AttributePlace::Function, "optnone", 0);
        }
    }

    if effort == Effort::Full && !processor.machine.has_mask_registers() {
        masks::keep_blends(module);
        masks::widen_carried(module, processor.machine.vector_bits / 32);
        module.run_passes("function(adce)", None)?;
        constants::load_at_each_use(module, processor.machine.vector_bits);
    }
    if processor.machine.has_mask_registers() {
        mask_extensions::hide_constant_lanes(module);
    }
    if effort == Effort::Full && factor.lanes() == 1 && swaps::remove_branches(module) {
        module.run_passes("function(simplifycfg)", None)?;
    }
    atomics::test_before_locking(module);
    x86::expand_clock_reads(module);
    Ok(uses_amx)
}
