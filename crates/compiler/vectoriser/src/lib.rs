//! Keel's vectoriser turns the code of one work-item into loops over SIMD groups: sets of work-items that run
//! together, one in each vector lane.
//!
//! [`bind`] runs before scalar optimisation, so that the optimiser knows the variant. [`vectorise`] runs
//! after it, in four stages: `prepare` canonicalises the kernel, `analysis` finds facts about it, `plan`
//! chooses the vectorisation factor and the form of each access, and `emit` writes a new function.
//! `docs/vectoriser.md` follows one kernel through them.

#![forbid(unsafe_code)]

mod analysis;
mod emit;
mod input;
mod instruction;
mod kernel;
mod machine;
mod plan;
mod prepare;
mod printer;
mod remark;
mod vector_factor;
mod waiting;

use keel_abi::passes::Pass;
use keel_abi::variant::{ENTRY_PREFIX, Estimate, Remark, Scratch};
use keel_abi::vector_factor::VectorFactor;
use keel_llvm::Module;

use analysis::regions::SuspensionPoints;
use analysis::structure::Structure;
pub use instruction::PERMUTE;
pub use kernel::Kernel;
pub use machine::Machine;
use plan::Plan;
use plan::choice::{Choice, cheapest};
pub use prepare::bind::bind;
pub use prepare::specialise::{buffer_arguments, integer_arguments, specialise};
pub use prepare::sums::mark_sums;
pub use prepare::{make_reducible, reconverge_after_polling};
pub use printer::Printer;
pub use remark::KEPT_LOOP;
use vector_factor::RUNS_IN_STEP;

pub struct Vectorised {
    /// The module with the entry function. All of Keel's own operations have been lowered.
    pub module: Module,
    pub scratch: Scratch,
    /// Whether a work-group may have to be resumed: its work-items poll, or wait at different collectives.
    pub may_suspend: bool,
    /// Whether a work-item may poll memory that another one writes, and whether that may be in another work-group.
    pub polls: bool,
    pub waits_for_groups: bool,
    pub factor: VectorFactor,
    /// Whether the kernel could tell another factor from this one.
    pub observes_factor: bool,
    pub groups_at_once: u32,
    pub remarks: Vec<Remark>,
    pub estimates: Vec<Estimate>,
    /// See [`vector_factor::plain_factors`].
    pub plain_factors: Vec<VectorFactor>,
}

/// A copy of the module that has been prepared for scalar code or for SIMD code.
struct Prepared {
    structure: Structure,
    module: Module,
    is_scalar: bool,
}

pub fn vectorise(
    module: Module,
    kernel: &Kernel,
    machine: Machine,
    printer: &Printer,
) -> Result<Vectorised, String> {
    prepare::callees::inline_where_polling(&module, kernel)?;
    prepare::recursion::flatten_if_polling(&module, kernel)?;
    let exchanges = kernel.may_rely_on_running_in_step(&module);
    prepare::detach_from_launch(&module, kernel)?;
    let size = module.functions().iter().map(|it| it.instructions().len()).sum();
    let all_candidates =
        |is_scalar, size| vector_factor::candidates(kernel.geometry, kernel.width, is_scalar, size, machine);
    let plain_factors = vector_factor::plain_factors(kernel.geometry, size, machine);
    let in_step_for = |length| {
        let mut factors = all_candidates(false, 0);
        factors.retain(|&vf| exchanges && kernel.geometry.keeps_in_step(vf, length));
        factors
    };
    let in_step = RUNS_IN_STEP.map(in_step_for).into_iter().find(|it| !it.is_empty()).unwrap_or_default();
    let candidates = |is_scalar: bool| {
        let mut factors =
            if is_scalar || in_step.is_empty() { all_candidates(is_scalar, size) } else { in_step.clone() };
        // A measured factor need not be one that the cost model compares.
        if let Some(forced) = kernel.factor.filter(|it| !is_scalar && it.lanes() > 1 && !factors.contains(it))
        {
            factors.insert(factors.partition_point(|it| it.lanes() <= forced.lanes()), forced);
        }
        factors
    };
    let may_be_scalar =
        kernel.width.map_or(kernel.geometry.sub_group.is_none() && in_step.is_empty(), |width| width == 1);
    let is_tried = |is_scalar: bool| match kernel.factor {
        Some(factor) => (factor.lanes() == 1) == is_scalar,
        None if is_scalar => may_be_scalar,
        None => kernel.width != Some(1) && !candidates(false).is_empty(),
    };
    // Scalar code keeps the kernel's own vector types, while SIMD code splits them. So each needs its own
    // copy of the module.
    let modules = match [false, true].map(is_tried) {
        [true, true] => vec![(module.clone(), false), (module, true)],
        [_, is_scalar] => vec![(module, is_scalar)],
    };
    let mut forms = Vec::new();
    for (module, is_scalar) in modules {
        let structure = prepare::structure(&module, kernel, is_scalar, printer)?;
        forms.insert(0, Prepared { module, structure, is_scalar });
    }
    let mut choices = Vec::new();
    for Prepared { structure, is_scalar, .. } in &forms {
        let may_mix = may_be_scalar && !is_scalar;
        choices.push(Choice::new(
            structure,
            &candidates(*is_scalar),
            kernel.factor,
            may_mix,
            kernel.geometry,
            machine,
        ));
    }
    let (chosen, _) = cheapest(choices.iter().map(|choice| choice.cycles).enumerate());
    let (choice, Prepared { module, is_scalar, .. }) = (&choices[chosen], &forms[chosen]);
    let function = kernel.function(module);
    let general = (!choice.main.exits.is_empty())
        .then(|| Structure::new(module, function, kernel.passes, SuspensionPoints::All, *is_scalar))
        .transpose()?;
    let general = general.as_ref().map(|structure| Plan::new(structure, choice.main.vf));
    let emit::EmittedEntry { function: entry, scratch, scalarised } =
        emit::emit_entry(module, kernel, choice, general.as_ref(), machine);

    let factor = choice.main.vf;
    let remarks =
        remark::explain(kernel, choice, choices.get(chosen + 1).map(|wide| &wide.main), &scalarised);
    let estimates = choices.iter().flat_map(|choice| choice.estimates.clone()).collect();
    let polls = choice.main.structure.polls();
    let may_suspend = polls || general.is_some();
    let waits_for_groups = function.instructions().into_iter().any(waiting::polls_global_memory);
    drop(choices);
    function.erase();
    // Recursive functions still contain markers.
    keel_ir::warp_sync::remove_markers(module);
    entry.set_name(&format!("{ENTRY_PREFIX}{}", kernel.name));
    printer.after(Pass::Vectorise, module);
    Ok(Vectorised {
        module: forms.swap_remove(chosen).module,
        scratch,
        may_suspend,
        polls,
        waits_for_groups,
        factor,
        observes_factor: exchanges,
        groups_at_once: kernel.geometry.groups_in(factor),
        remarks,
        estimates,
        plain_factors,
    })
}
